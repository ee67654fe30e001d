"""A gas of hard discs or spheres in a cylinder with a piston (College Physics 2e §13.4, §15.1).

    P = (impulse on the walls) / (area × time)        ΔU = Q - W

Nothing here knows the gas law. Lengths, areas and volumes are those that the centres can reach.
"""

from dataclasses import dataclass
from functools import cached_property
from math import copysign, exp, prod, sqrt

import numpy as np

from chalklab.errors import BlowUpError, InputError, OutOfReachError
from chalklab.physics.constants import BOLTZMANN
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.thermal.gas_records import GAUGE, VESSEL
from chalklab.physics.thermal.kinetic_theory import particle_volume, rms_speed
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

MOST_PARTICLES = 1_000_000
#: By dimensions. The starting lattices would be full at π/4 and π/6.
TIGHTEST_PACKING = {2: 0.75, 3: 0.5}
_MOST_SWEEPS = 20_000
_FEWEST_TO_SHARE = 2000


@dataclass(frozen=True)
class HardGas(Model):
    """It starts at equal speeds in a box twice as long as it is high.

    The piston travels to `piston` times its starting distance, at `piston_speed` times the starting
    speed. The floor is at the temperature `heater`, or is insulated like the rest if that is None.
    """

    dimensions: int
    count: int
    packing: float
    temperature: float
    mass: float
    radius: float
    piston: float = 1.0
    piston_speed: float = 0.3
    heater: float | None = None
    seed: int = 0

    methods = ("exact",)
    compiled = True

    def __post_init__(self) -> None:
        limit = TIGHTEST_PACKING[self.dimensions]
        if self.packing > limit:
            raise InputError(
                tr(
                    "The gas is packed too tightly to place: in {dimensions}D the limit for "
                    "packing is {limit}, not {packing:g}.",
                    dimensions=self.dimensions,
                    limit=limit,
                    packing=self.packing,
                )
            )
        if self.piston < self.packing / limit:
            raise InputError(
                tr(
                    "The piston would pack the gas past the limit of {limit}: "
                    "piston must be at least {least:g}.",
                    limit=limit,
                    least=np.ceil(1000 * self.packing / limit) / 1000,
                )
            )

    @cached_property
    def spacing(self) -> float:
        """The side of the square or cube that each particle starts with to itself."""
        share = particle_volume(self.radius, self.dimensions) / self.packing
        return float(share ** (1 / self.dimensions))

    @cached_property
    def starting_size(self) -> Array:
        height = self.spacing * (self.count / 2) ** (1 / self.dimensions)
        return height * np.array([2.0, 1.0, 1.0][: self.dimensions])

    @property
    def wall_share(self) -> float:
        """Roughly the share of the starting box that is within a diameter of a wall."""
        return float(np.sum(4 * self.radius / self.starting_size))

    @cached_property
    def starting_speed(self) -> float:
        return rms_speed(self.temperature, self.mass, self.dimensions)

    def start(self) -> State:
        random, d = np.random.default_rng(self.seed), self.dimensions
        position, velocity = np.zeros((2, self.count, 3))
        position[:, :d] = self._scatter(random)
        heading = random.normal(size=(self.count, d))
        velocity[:, :d] = self.starting_speed * heading / np.linalg.norm(heading, axis=1)[:, None]
        vessel = np.zeros(1, VESSEL)
        vessel["size"][0, :d] = self.starting_size
        vessel["random"] = random.integers(1, 2**31 - 1)
        return {
            "position": position,
            "velocity": velocity,
            "identity": np.arange(self.count, dtype=np.uint32),
            "vessel": vessel,
            "gauge": np.zeros(1, GAUGE),
        }

    def _scatter(self, random: np.random.Generator) -> Array:
        """Sites of a lattice, each shaken as far as it can be without touching the next."""
        size, diameter = self.starting_size, 2 * self.radius
        shape = np.ceil(size / self.spacing).astype(int)
        pitch = np.maximum(size / shape, (self.spacing + diameter) / 2)
        chosen = np.sort(random.choice(shape.prod(), self.count, replace=False))
        index = np.column_stack(np.unravel_index(chosen, shape, order="F"))
        sites, play = size / 2 + (index - (shape - 1) / 2) * pitch, (pitch - diameter) / 2
        return random.uniform(np.maximum(sites - play, 0), np.minimum(sites + play, size))

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        from chalklab.physics.compiled import use_threads

        shared = self.count >= _FEWEST_TO_SHARE and use_threads(step.threads)
        heater = rms_speed(self.heater or 0, self.mass, 1)
        state["vessel"]["heater_speed"], left = heater, step.dt
        while left > 0:
            left -= self._sweep(state, left, shared)
        return []

    def _sweep(self, state: State, left: float, shared: bool) -> float:
        """Move on by as much of the time `left` as one sorting into cells allows."""
        from chalklab.physics.thermal import gas_impacts as impacts

        vessels, vessel, diameter = state["vessel"], state["vessel"][0], 2 * self.radius
        size, target = vessel["size"], self.piston * self.starting_size[0]
        fastest, total = impacts.speeds_squared(state["velocity"])
        spacing = (self.volume(state) / self.count) ** (1 / self.dimensions)
        speed_limit = 1.2 * sqrt(fastest)
        span = min(left, spacing / (2 * speed_limit))
        if left > _MOST_SWEEPS * span:
            raise BlowUpError(tr("one step holds too many impacts"))
        distance, speed = target - size[0], self.piston_speed * self.starting_speed
        arrival = abs(distance) / speed
        if distance:
            span = min(span, arrival, size[0] / (4 * speed))
        vessel["piston_velocity"] = copysign(speed, distance) if distance else 0.0
        vessel["impulse"] = 0.0
        side = max(diameter + 2 * speed_limit * span, 0.7 * spacing)
        cells = impacts.sort(state["position"], state["velocity"], state["identity"], size, side)
        predicted = impacts.predict_impacts[shared](cells, vessels, diameter, span)
        span = impacts.sweep(cells, vessels, predicted, diameter, span, speed_limit)
        if span < 0:
            raise OutOfReachError(
                tr("the particles have jammed. Start again, and compress them less")
            )
        state["position"], state["velocity"], state["identity"] = cells[:3]
        self._read_gauge(state, span, total, changing=bool(distance or self.heater))
        size[0] = target if span >= arrival else size[0] + vessel["piston_velocity"] * span
        return span

    def _read_gauge(self, state: State, span: float, speeds_squared: float, changing: bool) -> None:
        gauge, size = state["gauge"][0], self.size(state).tolist()
        volume = prod(size)
        push = self.mass * state["vessel"][0]["impulse"] / sum(2 * volume / side for side in size)
        # While the gas is being changed, older impacts fade, so that the gauge keeps up.
        kept = exp(-span * self.starting_speed / (4 * self.spacing)) if changing else 1.0
        gauge["pressure"] = kept * gauge["pressure"] + push
        gauge["time"] = kept * gauge["time"] + span
        gauge["pressure_volume"] += push * volume
        gauge["ideal_pressure_volume"] += self.mass * speeds_squared / self.dimensions * span

    def size(self, state: State) -> Array:
        return state["vessel"]["size"][0, : self.dimensions]

    def volume(self, state: State) -> float:
        return float(prod(self.size(state).tolist()))

    def pressure(self, state: State) -> float | None:
        """The mean push on the walls since the gas was last changed. In 2D it is per length."""
        gauge = state["gauge"][0]
        return gauge["pressure"] / gauge["time"] if gauge["time"] else None

    def compressibility(self, state: State) -> float | None:
        """The mean so far of PV, over that of NkT."""
        gauge = state["gauge"][0]
        return gauge["pressure_volume"] / gauge["ideal_pressure_volume"] if gauge["time"] else None

    def temperature_of(self, kinetic_energy: float) -> float:
        return 2 * kinetic_energy / (self.dimensions * self.count * BOLTZMANN)

    def energy(self, state: State, time: float) -> Energy:
        """The ledger's heat is what has left the gas, so a heater makes it negative."""
        vessel, velocity = state["vessel"][0], state["velocity"]
        kinetic = self.mass * float(np.einsum("ij,ij", velocity, velocity)) / 2
        heat, work = self.mass * float(vessel["heat"]), self.mass * float(vessel["work"])
        return Energy(kinetic, 0.0, 0.0 - heat, work)

    def position(self, state: State) -> Array:
        return self._in_order_of_creation(state, "position")

    def velocity(self, state: State) -> Array:
        return self._in_order_of_creation(state, "velocity")

    def _in_order_of_creation(self, state: State, name: str) -> Array:
        rows = np.empty((self.count, self.dimensions))
        rows[state["identity"]] = state[name][:, : self.dimensions]
        return rows
