"""Test charges let go from rest among conductors (College Physics 2e §19.1)."""

import math

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.constants import ELECTRON_MASS, ELEMENTARY_CHARGE, PROTON_MASS
from chalklab.physics.fields.coulomb import ElectricForce
from chalklab.physics.fields.laplace import Conductors
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.mechanics.world import World
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import HEAT, time_to_cover
from chalklab.physics.numerics.integrators import Phase
from chalklab.physics.numerics.spans import Course
from chalklab.physics.vectors import Array, length
from chalklab.text.messages import tr

MOST_SUBSTEPS = 20_000
#: Charge and mass.
SPECIES = {
    "electron": (-ELEMENTARY_CHARGE, ELECTRON_MASS),
    "positron": (ELEMENTARY_CHARGE, ELECTRON_MASS),
    "proton": (ELEMENTARY_CHARGE, PROTON_MASS),
    "alpha": (2 * ELEMENTARY_CHARGE, 6.644_657_345e-27),
}


def speed_from_rest(species: str, rise: float) -> float:
    """After a `rise` in potential, or 0 if it cannot climb so far: ½ m v² = −q ΔV (§19.1).

    >>> round(speed_from_rest("electron", 100) / 1e6, 2)
    5.93
    """
    charge, mass = SPECIES[species]
    return math.sqrt(max(-2 * charge * rise / mass, 0))


def crossing_time(species: str, voltage: float, distance: float) -> float:
    """At the top speed that a voltage of either sign can give."""
    return distance / max(speed_from_rest(species, rise) for rise in (voltage, -voltage))


class Released(World):
    """Each flies until its "arrival" at a conductor, where its kinetic energy becomes heat.

    One that is placed inside the metal starts from the surface, unless the field `held` it there.
    The default method looks for arrivals at least once in every `longest_step`.
    """

    any_step = ("adaptive",)

    def __init__(
        self,
        conductors: Conductors,
        places: Array,
        charge: float,
        mass: float,
        longest_step: float = math.inf,
    ) -> None:
        on_metal = conductors.clearance(places) < 0
        places = conductors.surfaced(places)
        super().__init__(Particles(places, mass=mass), [ElectricForce(conductors.outside, charge)])
        self.conductors, self.places, self.longest_step = conductors, places, longest_step
        nearest = length(places[:, None] - conductors.surface.places).argmin(axis=1)
        pressed = charge * conductors.surface_field[nearest] <= 0
        self.held = (on_metal & pressed) | (np.ptp(conductors.voltages) == 0)
        self.events = [Event("arrival", self._nearest, self._stop)]

    def start(self) -> State:
        state = super().start() | {"impact": np.zeros(len(self.places))}
        state["flying"][self.held] = 0.0
        return state

    def is_smooth(self, course: Course) -> bool:
        """A vast tick is taken in pieces instead, which give up on a charge that never arrives."""
        return course.tick <= MOST_SUBSTEPS * self.longest_step

    def longest_span(self, state: State) -> float:
        """A span looks for arrivals four times. Far from the metal, it need not look so often."""
        if self.finished(state):
            return math.inf
        q, rate = state["coordinates"], state["rates"]
        speed, push = (length(each).max() for each in (rate, self.rates(state, 0.0, q, rate)[0]))
        clear = time_to_cover(max(self._gaps(q, state).min(), 0.0), speed, push)
        return float(max(4 * self.longest_step, clear))

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if self.takes_spans(step):
            return super().advance(state, step)
        needed = max(math.ceil(step.dt / self.longest_step - 1e-9), 1)
        pieces = needed if step.method in self.any_step else 1
        dt = step.dt / pieces
        happened: list[Occurrence] = []
        for piece in range(pieces):
            if self.finished(state):
                break
            if piece == MOST_SUBSTEPS:
                raise OutOfReachError(tr("a charge is still flying. Follow it for a shorter time"))
            happened += super().advance(state, step._replace(time=step.time + piece * dt, dt=dt))
        return happened

    def adopt(self, state: State, earlier: Model) -> None:
        """Those that were let go before carry on."""
        assert isinstance(earlier, Released)
        fresh, count = self.start(), min(len(self.places), len(earlier.places))
        same = np.flatnonzero((self.places[:count] == earlier.places[:count]).all(axis=1))
        for name in ("coordinates", "rates", "flying", "impact"):
            fresh[name][same] = state[name][same]
            state[name] = fresh[name]

    def speeds(self, state: State) -> Array:
        """One that has arrived keeps the speed that it struck with."""
        return length(state["rates"]) + state["impact"]

    def _gaps(self, position: Array, state: State) -> Array:
        return np.where(state["flying"][:, 0], self.conductors.clearance(position), math.inf)

    def _nearest(self, now: Phase, state: State) -> float:
        return float(self._gaps(now.position, state).min())

    def _stop(self, state: State, time: float) -> None:
        index = self._gaps(state["coordinates"], state).argmin()
        state["impact"][index] = speed = length(state["rates"][index])
        state["accounts"][HEAT] += 0.5 * self.mass[index] * speed**2
        state["rates"][index] = state["flying"][index] = 0.0
