"""How the universe expands (College Physics 2e §34.1, §34.4).

Every distance between galaxies is its value today times the scale factor a. Matter slows the
growth of a, and dark energy speeds it up. With their densities today as fractions Ω of the
critical density, Friedmann's two equations are

    ȧ² = H₀² (Ωm / a + Ωk + ΩΛ a²)        where Ωk = 1 − Ωm − ΩΛ
    ä  = H₀² (−Ωm / 2a² + ΩΛ a)
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import acos, acosh, asinh, cbrt, sinh, sqrt

import numpy as np

from chalklab.physics.model import State
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import Flow
from chalklab.physics.numerics.roots import bisect
from chalklab.physics.vectors import Array
from chalklab.text.numbers import FRIENDLY_UNITS

#: A collapse is followed down to this scale factor, below which radiation would take over.
CRUNCH = 1e-4
#: A universe that grows past this one before it turns round is not followed all the way.
LARGEST = 1e3
#: By this one there is little more to see.
GROWN = 4.0
#: The units in which Hubble's constant and the age of the universe are usually given.
KM_S_MPC, GYR = FRIENDLY_UNITS["km/s/Mpc"][1], FRIENDLY_UNITS["Gyr"][1]

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)


@dataclass(frozen=True)
class Universe:
    """
    With just enough matter to be flat, its age is two thirds of 1 / H₀:

    >>> round(Universe(hubble=1, matter=1, dark_energy=0).age, 9)
    0.666666667
    """

    hubble: float
    matter: float
    dark_energy: float

    @cached_property
    def curvature(self) -> float:
        """Ωk: above zero if space is open, and below if it is closed."""
        rest = 1 - self.matter - self.dark_energy
        return rest if abs(rest) > 1e-12 else 0.0

    def rate_squared(self, a: float | Array) -> Array:
        """(ȧ / H₀)². The universe never has a size at which this is negative."""
        return np.asarray(self.matter / a + self.curvature + self.dark_energy * a**2)

    @cached_property
    def slowest(self) -> float | None:
        """The scale factor at which dark energy's push balances matter's pull."""
        return (self.matter / 2 / self.dark_energy) ** (1 / 3) if self.dark_energy > 0 else None

    @cached_property
    def smallest(self) -> float | None:
        """Where it bounced, or 0 if it only tends to that. None if there was a big bang."""
        if self.slowest is None or self.slowest >= 1:
            return None
        if not self.matter:
            return sqrt(abs(self.curvature) / self.dark_energy) if self.curvature <= 0 else None
        return self._halt(self.slowest) if self.rate_squared(self.slowest) <= 0 else None

    @cached_property
    def largest(self) -> float | None:
        """Where it turns round. None if it expands for ever."""
        far = min(1e150 if self.slowest is None else self.slowest, 1e150)
        return self._halt(far) if far > 1 and self.rate_squared(far) < 0 else None

    def _halt(self, barred: float) -> float:
        """Where ȧ = 0, between today and a size that is never reached."""
        return bisect(lambda a: not self.rate_squared(a) > 0, 1, barred, logarithmic=True).before

    def time_between(self, first: float, last: float) -> float:
        """∫ da / ȧ: how long it takes to grow from one size to another."""
        if self.slowest and first < self.slowest < last:
            return sum(self._lapse(*ends) for ends in pairwise((first, self.slowest, last)))
        return self._lapse(first, last)

    def _lapse(self, first: float, last: float) -> float:
        # Where ȧ is 0 the integrand is infinite. Putting a = first + (last − first) sin²θ makes
        # it finite, and Gauss's rule on panels that narrow toward each end resolves a near halt.
        rising = np.geomspace(1e-4 if first else 1e-20, np.pi / 4, 20 if first else 80)
        falling = np.pi / 2 - np.geomspace(np.pi / 4, 1e-4, 20)[1:]
        edges = np.array([0, *rising, *falling, np.pi / 2])
        half = np.diff(edges)[:, None] / 2
        angle = edges[:-1, None] + half * (1 + _NODES)
        a = first + (last - first) * np.sin(angle) ** 2
        rate = self.hubble * np.sqrt(np.maximum(self.rate_squared(a), 1e-16 * a**2))
        return float((half * _WEIGHTS * (last - first) * np.sin(2 * angle) / rate).sum())

    @cached_property
    def age(self) -> float | None:
        """The time since the big bang, if there was one."""
        return self.time_between(0, 1) if self.smallest is None else None

    @property
    def flat_age(self) -> float | None:
        """The closed form for a flat universe with both matter and dark energy (§34.4):

        t₀ = 2 sinh⁻¹ √(ΩΛ / Ωm) / 3H₀√ΩΛ
        """
        matter, dark = self.matter, self.dark_energy
        if self.curvature or matter <= 0 or dark <= 0:
            return None
        return 2 * asinh(sqrt(dark / matter)) / (3 * self.hubble * sqrt(dark))

    def flat_size(self, start: float, time: float) -> float | None:
        """The scale factor of that universe, a `time` after it was `start`:

        a³ = (Ωm / ΩΛ) sinh² (3H₀√ΩΛ t / 2), with t counted from the big bang
        """
        if self.flat_age is None:
            return None
        ratio, rate = self.matter / self.dark_energy, 1.5 * self.hubble * sqrt(self.dark_energy)
        phase = asinh(sqrt(start**3 / ratio)) + rate * time
        return cbrt(ratio) * cbrt(sinh(phase)) ** 2 if phase < 700 else None

    @property
    def matter_age(self) -> float | None:
        """The closed form with no dark energy: 2/3H₀ if it is flat, and 1/H₀ if empty (§34.1)."""
        matter, rest = self.matter, 1 - self.matter
        if self.dark_energy:
            return None
        if abs(rest) < 1e-5 or matter < 1e-12:
            return (2 / 3 + 2 * rest / 15 if matter > 0.5 else 1) / self.hubble
        angle = (acosh if rest > 0 else acos)(2 / matter - 1)
        return (1 - matter * angle / (2 * sqrt(abs(rest)))) / (rest * self.hubble)

    @property
    def turns_in_sight(self) -> bool:
        return self.largest is not None and self.largest <= LARGEST

    @cached_property
    def history(self) -> tuple[Array, Array]:
        """Times from today, and the scale factor at each."""
        low = 0.0 if self.smallest is None else self.smallest or 0.05
        high = self.largest if self.largest and self.turns_in_sight else GROWN
        spread = np.sin(np.linspace(0, np.pi / 2, 25)) ** 2
        sizes = np.append(low + (1 - low) * spread, 1 + (high - 1) * spread[1:])
        times = np.cumsum([0, *(self.time_between(*ends) for ends in pairwise(sizes))])
        times -= times[24]
        # The equations run the same way backward, so a halt is a mirror.
        if self.turns_in_sight:
            return np.append(times, 2 * times[-1] - times[::-1]), np.append(sizes, sizes[::-1])
        if self.smallest:
            return np.append(2 * times[0] - times[24::-1], times), np.append(sizes[24::-1], sizes)
        return times, sizes


def knife_edge(a: Array) -> Array:
    """The (Ωm, ΩΛ) of universes that hang still at the size a, where ȧ and ä are both zero.

    For a below 1 they border those with no big bang, and above 1 those that recollapse.
    """
    dark_energy = 1 / ((1 - a) ** 2 * (1 + 2 * a))
    return np.column_stack([2 * a**3 * dark_energy, dark_energy])


class FriedmannExpansion(Flow):
    """The scale factor, stepped by Friedmann's second equation. The first sets only its start.

    It starts at the size `start`, or at its bounce if it was never that small.
    """

    def __init__(self, universe: Universe, start: float) -> None:
        self.universe, self.first = universe, max(start, universe.smallest or 0)
        #: From the start to today.
        self.wait = universe.time_between(self.first, 1)
        self.events = [
            Event("today", lambda now, _: 1 - now.position[0]),
            Event(
                "turnaround",
                lambda now, _: now.velocity[0],
                when=lambda now, _: now.position[0] > 1,
            ),
            Event("crunch", lambda now, _: now.position[0] - CRUNCH, self._crunch),
        ]

    def start(self) -> State:
        rate = self.universe.hubble * sqrt(max(float(self.universe.rate_squared(self.first)), 0))
        return self.new_state([self.first], [rate], crunched=False)

    @staticmethod
    def _crunch(state: State, time: float) -> None:
        state.update(coordinates=np.array([CRUNCH]), rates=np.zeros(1), crunched=np.array(True))

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        universe = self.universe
        push = universe.dark_energy * q - universe.matter / (2 * q**2)
        return (0 * q if state["crunched"] else universe.hubble**2 * push), np.zeros(2)

    def kinetic_energy(self, state: State) -> float:
        """For each kilogram of a galaxy that is a metre away today. So is the potential energy."""
        return float(state["rates"][0] ** 2 / 2)

    def potential_energy(self, state: State) -> float:
        universe, a = self.universe, state["coordinates"][0]
        return float(universe.hubble**2 * (universe.curvature - universe.rate_squared(a)) / 2)

    @cached_property
    def span(self) -> float:
        """How long it takes to reach its crunch, or else to be `GROWN`."""
        universe = self.universe
        if not (universe.largest and universe.turns_in_sight):
            return self.wait + universe.time_between(1, GROWN)
        rise = universe.time_between(1, universe.largest)
        return self.wait + 2 * rise + universe.time_between(0, 1)

    def finished(self, state: State) -> bool:
        grown = not self.universe.turns_in_sight and state["coordinates"][0] >= GROWN
        return bool(state["crunched"] or grown)

    def position(self, state: State) -> Array:
        """Of a galaxy that is a metre away today."""
        return np.outer(state["coordinates"], (1, 0))

    def velocity(self, state: State) -> Array:
        return np.outer(state["rates"], (1, 0))

    def acceleration(self, state: State, time: float) -> Array:
        return np.outer(self.rates(state, time, state["coordinates"], state["rates"])[0], (1, 0))
