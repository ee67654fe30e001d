"""A bob on a light, rigid rod, at any amplitude (College Physics 2e §16.4)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chalklab.physics.model import State
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import SmallFlow
from chalklab.physics.numerics.integrators import Phase
from chalklab.physics.vectors import Array, polar


def small_angle_period(length: float, gravity: float) -> float:
    """T₀ = 2π √(L / g) (§16.4)"""
    return 2 * math.pi * math.sqrt(length / gravity) if gravity else math.inf


def exact_period(length: float, gravity: float, amplitude: float) -> float:
    """T = T₀ / M(1, cos ½θ₀), which is the elliptic integral 4 √(L / g) K(sin ½θ₀).

    M is Gauss's arithmetic-geometric mean: replace two numbers by their two means until they agree.

    >>> round(exact_period(1, 9.8, math.pi / 2) / small_angle_period(1, 9.8), 5)
    1.18034
    """
    arithmetic, geometric = 1.0, abs(float(polar(1, amplitude / 2)[0]))
    if not geometric:
        return math.inf
    while arithmetic - geometric > 1e-15 * arithmetic:
        arithmetic, geometric = (arithmetic + geometric) / 2, math.sqrt(arithmetic * geometric)
    return small_angle_period(length, gravity) / arithmetic


def hanging(length: float, angle: float) -> Array:
    """From the top of a rod to its end. The angle is anticlockwise from straight down."""
    cos, sin = polar(length, angle)
    return np.array([sin, -cos])


@dataclass(frozen=True)
class SimplePendulum(SmallFlow):
    """Let go from rest at `amplitude`, with the pivot on the origin and a drag of -b v (§16.7).

        θ̈ = -(g / L) sin θ - (b / m) θ̇

    The second coordinate is a pendulum that obeys the small-angle law, with θ for sin θ. It is
    there for comparison, and has no part in the ledger. The event "swing" comes once a period, as
    the bob passes the bottom going the way that it first went.
    """

    length: float
    amplitude: float
    mass: float = 1.0
    damping: float = 0.0
    gravity: float = 9.81

    any_step = ("adaptive",)

    @cached_property
    def events(self) -> list[Event]:  # type: ignore[override]
        return [Event("swing", self._short_of_bottom, when=self._below_pivot)]

    def _short_of_bottom(self, now: Phase, state: State) -> float:
        return math.copysign(1, self.amplitude) * math.sin(now.position[0])

    @staticmethod
    def _below_pivot(now: Phase, state: State) -> bool:
        return math.cos(now.position[0]) > 0

    def start(self) -> State:
        return self.new_state([self.amplitude] * 2, [0, 0])

    def plain_rates(
        self, state: State, time: float, q: list[float], rate: list[float]
    ) -> tuple[list[float], list[float]]:
        if not math.isfinite(q[0]):
            return [math.nan] * 2, [0.0, 0.0]
        # The float nearest π has a sine that is not quite 0, which would topple a balanced rod.
        sine = 0.0 if abs(q[0]) == math.pi else math.sin(q[0])
        pull, drag, speed = (
            self.gravity / self.length,
            self.damping / self.mass,
            self.length * rate[0],
        )
        change = [-sine * pull - drag * rate[0], -q[1] * pull - drag * rate[1]]
        return change, [self.damping * (speed * speed), 0.0]

    def position(self, state: State) -> Array:
        return hanging(self.length, state["coordinates"][0])[None]

    def velocity(self, state: State) -> Array:
        return polar(self.length * state["rates"][0], state["coordinates"][0])[None]

    def acceleration(self, state: State, time: float) -> Array:
        return np.sum(list(self.forces(state, time).values()), axis=0) / self.mass

    def tension(self, state: State) -> float:
        """T - m g cos θ = m L ω², the centripetal force (§6.3). Below zero, the rod pushes."""
        angle, rate = state["coordinates"][0], state["rates"][0]
        return float(self.mass * (self.gravity * polar(1, angle)[0] + self.length * rate**2))

    def forces(self, state: State, time: float) -> dict[str, Array]:
        forces = {
            "w": np.array([[0.0, -self.mass * self.gravity]]),
            "F_T": -self.tension(state) * self.position(state) / self.length,
        }
        return forces | ({"F_D": -self.damping * self.velocity(state)} if self.damping else {})

    def momentum(self, state: State) -> Array:
        """p = m v (§8.1)"""
        return self.mass * self.velocity(state)[0]

    def angular_momentum(self, state: State) -> float:
        """About the pivot: m L² ω (§10.5)."""
        return float(self.mass * self.length**2 * state["rates"][0])

    def kinetic_energy(self, state: State) -> float:
        return float(0.5 * self.mass * (self.length * state["rates"][0]) ** 2)

    def potential_energy(self, state: State) -> float:
        """m g L (1 - cos θ), as 2 m g L sin² ½θ, which keeps its digits in a tiny swing."""
        rise = 2 * self.length * math.sin(state["coordinates"][0] / 2) ** 2
        return self.mass * self.gravity * rise
