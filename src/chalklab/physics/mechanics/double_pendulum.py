"""One pendulum hung from another: about the simplest chaotic system (College Physics 2e §34.5)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chalklab.physics.mechanics.momentum import PointMasses
from chalklab.physics.model import Occurrence, State, Step
from chalklab.physics.numerics.curves import Slopes
from chalklab.physics.numerics.flow import SmallFlow
from chalklab.physics.vectors import Array, dot, perpendicular

Pair = tuple[float, float]

_WAKE_TICKS = 360


@dataclass(frozen=True)
class DoublePendulum(SmallFlow, PointMasses):
    """Two double pendulums, alike but that the second's lower rod starts `nudge` farther round.

    Each pair of values is (upper, lower), and angles are anticlockwise from straight down. Newton's
    second law across each rod, with Δ = θ₁ - θ₂ and μ = m₂ / (m₁ + m₂), gives

        L₁ θ̈₁ + μ L₂ θ̈₂ cos Δ = -μ L₂ θ̇₂² sin Δ - g sin θ₁
        L₂ θ̈₂ +   L₁ θ̈₁ cos Δ =    L₁ θ̇₁² sin Δ - g sin θ₂

    The coordinates have a row for each twin. Bodies and energies are those of the first.
    `state["wake"]` is where the two lower bobs have lately been: (ticks, twins, dimensions).
    """

    lengths: Pair
    masses: Pair
    angles: Pair
    nudge: float = 0.0
    gravity: float = 9.81

    any_step = ("adaptive",)
    traces = ("wake",)

    @cached_property
    def mass(self) -> Array:  # type: ignore[override]
        return np.array(self.masses)

    @cached_property
    def _lower_share(self) -> float:
        return self.masses[1] / sum(self.masses)

    def start(self) -> State:
        upper, lower = self.angles
        state = self.new_state([(upper, lower), (upper, lower + self.nudge)], np.zeros((2, 2)))
        return state | {"wake": self.bobs(state)[None, :, 1]}

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        happened = super().advance(state, step)
        state["wake"] = np.vstack([state["wake"][-_WAKE_TICKS:], self.bobs(state)[None, :, 1]])
        return happened

    def plain_rates(
        self, state: State, time: float, q: list[float], rate: list[float]
    ) -> tuple[list[float], list[float]]:
        if not math.isfinite(sum(q)):
            return [math.nan] * 4, [0.0, 0.0]
        first = self._accelerations(q[0], q[1], rate[0], rate[1])
        return [*first, *self._accelerations(q[2], q[3], rate[2], rate[3])], [0.0, 0.0]

    def slopes(self, state: State) -> Slopes:
        """The same with fewer calls, since a whipping bob takes 200,000 samples in a run."""
        law = self._accelerations

        def slopes(time: float, row: Array) -> list[float]:
            a, b, c, d, rate_a, rate_b, rate_c, rate_d, _, _ = row.tolist()
            first, second = law(a, b, rate_a, rate_b), law(c, d, rate_c, rate_d)
            return [rate_a, rate_b, rate_c, rate_d, *first, *second, 0.0, 0.0]

        return slopes

    def _accelerations(self, above: float, below: float, rate_1: float, rate_2: float) -> Pair:
        (upper, lower), share, g = self.lengths, self._lower_share, self.gravity
        cos, sin = math.cos(above - below), math.sin(above - below)
        first = -share * lower * rate_2 * rate_2 * sin - g * math.sin(above)
        second = upper * rate_1 * rate_1 * sin - g * math.sin(below)
        determinant = 1 - share * cos * cos
        return (
            (first - share * cos * second) / (determinant * upper),
            (second - cos * first) / (determinant * lower),
        )

    def _rods(self, state: State) -> Array:
        angles, lengths, rods = state["coordinates"], np.array(self.lengths), np.empty((2, 2, 2))
        rods[..., 0], rods[..., 1] = np.sin(angles) * lengths, -np.cos(angles) * lengths
        return rods

    def bobs(self, state: State) -> Array:
        """Where they all are: (twins, bobs, dimensions)."""
        return self._rods(state).cumsum(axis=1)

    def position(self, state: State) -> Array:
        return self.bobs(state)[0]

    def velocity(self, state: State) -> Array:
        return (perpendicular(self._rods(state)[0]) * state["rates"][0, :, None]).cumsum(axis=0)

    def acceleration(self, state: State, time: float) -> Array:
        """Each rod adds a tangential part, L α, and a centripetal one, L ω² (§10.1)."""
        rods, rate = self._rods(state)[0], state["rates"]
        alpha = self.rates(state, time, state["coordinates"], rate)[0][0, :, None]
        return (perpendicular(rods) * alpha - rods * rate[0, :, None] ** 2).cumsum(axis=0)

    def kinetic_energy(self, state: State) -> float:
        velocity = self.velocity(state)
        return 0.5 * float(dot(velocity, velocity) @ self.masses)

    def potential_energy(self, state: State) -> float:
        """Zero when both hang straight down. Each rod lifts its end by 2 L sin² ½θ."""
        rises = 2 * np.sin(state["coordinates"][0] / 2) ** 2 * self.lengths
        return self.gravity * float(rises.cumsum() @ self.masses)

    @cached_property
    def normal_modes(self) -> tuple[Array, Array]:
        """The angular frequencies of small swings, slow then fast, and a column of angles for each.

        With θ for sin θ and 1 for cos Δ, the equations are A θ̈ = -g θ. A normal mode keeps its
        shape, so it is an eigenvector of A, and its eigenvalue is g / ω².
        """
        upper, lower = self.lengths
        values, shapes = np.linalg.eig([[upper, self._lower_share * lower], [upper, lower]])
        order = np.argsort(-values.real)
        return np.sqrt(self.gravity / values.real[order]), shapes.real[:, order]

    def small_swing(self, time: float) -> Array:
        """The first twin's angles at a time, as a sum of the two normal modes."""
        frequencies, shapes = self.normal_modes
        return shapes @ (np.linalg.solve(shapes, self.angles) * np.cos(frequencies * time))

    def small_swing_error(self, time: float) -> float:
        """Roughly how far out `small_swing` is, as a share of the swing: (2θ)² (1 + ω t).

        The rods can be 2θ apart, and the terms left out shift each frequency by about its square.
        """
        return (2 * max(map(abs, self.angles))) ** 2 * (1 + self.normal_modes[0][1] * time)
