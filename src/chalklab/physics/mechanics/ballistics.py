"""What can be said of a throw without stepping it (College Physics 2e §3.4, §5.2)."""

import math
from dataclasses import dataclass

import numpy as np

from chalklab.physics.vectors import Array


@dataclass(frozen=True)
class Parabola:
    """From `height` above level ground, at x = 0. Motion across and motion up are independent:

    x = vx t        y = y₀ + vy t - ½ g t²
    """

    height: float
    velocity: Array
    gravity: float

    @property
    def flight_time(self) -> float:
        """The later root of y = 0."""
        climb = float(self.velocity[1])
        return (climb + math.sqrt(climb**2 + 2 * self.gravity * self.height)) / self.gravity

    @property
    def range(self) -> float:
        return float(self.velocity[0]) * self.flight_time

    @property
    def top(self) -> float:
        return self.height + max(float(self.velocity[1]), 0.0) ** 2 / (2 * self.gravity)

    def path(self, points: int = 120) -> Array:
        t = np.linspace(0, self.flight_time, points)
        return np.outer(t, self.velocity) + np.outer(self.height - self.gravity * t**2 / 2, (0, 1))


def climb_in_air(speed: float, terminal_speed: float, gravity: float) -> float:
    """Straight up against quadratic drag: h = (v_t² / 2g) ln(1 + v₀² / v_t²) (§5.2)."""
    return terminal_speed**2 / (2 * gravity) * math.log1p((speed / terminal_speed) ** 2)


def bouncing_velocity(
    height: float, gravity: float, restitution: float, time: float, briefest: float = 0.1
) -> float | None:
    """Upward, for a ball dropped on a floor (§2.7, §8.5). Each bounce keeps e of the speed.

    It is None at the instant of a bounce, and once a flight lasts under `briefest` seconds.

    >>> bouncing_velocity(height=5, gravity=10, restitution=0.5, time=1.25)
    2.5
    """
    if not gravity:
        return 0.0
    # The fall is the second half of a flight that left the floor before the clock began.
    speed = math.sqrt(2 * gravity * max(height, 0))
    time += speed / gravity
    while (flight := 2 * speed / gravity) >= briefest and not math.isclose(time, flight):
        if time < flight:
            return speed - gravity * time
        time, speed = time - flight, restitution * speed
    return None
