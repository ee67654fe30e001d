"""Dry friction between two surfaces (College Physics 2e §5.1)."""

import math
from dataclasses import dataclass
from numbers import Real

from chalklab.errors import InputError
from chalklab.text.messages import tr

#: A pull that equals the limit on paper may pass it by rounding, and must still be held.
_ROUNDING = 1e-12
#: Motion that has died away ends here, in newtons, before its numbers underflow into noise.
_NEGLIGIBLE_FORCE = 1e-100


@dataclass(frozen=True, init=False)
class Friction:
    """At rest, friction matches the pull up to a limit. Sliding, it has one size.

        f_s ≤ μ_s N        f_k = μ_k N

    If μ_k is the larger, a pull between the two would start a slide that friction at once ended.
    So the larger coefficient sets the limit:

    >>> Friction(0.5, 0.25).limit(normal=100), Friction(0.25, 0.5).limit(normal=100)
    (50.0, 50.0)
    """

    static: float
    kinetic: float

    def __init__(self, static: float = 0.0, kinetic: float | None = None) -> None:
        """One coefficient serves for both."""
        for name, value in (
            ("static", static),
            ("kinetic", static if kinetic is None else kinetic),
        ):
            if not (isinstance(value, Real) and 0 <= value < math.inf):
                raise InputError(
                    tr("A coefficient of friction must be a finite number, 0 or more.")
                )
            object.__setattr__(self, name, float(value))

    def limit(self, normal: float) -> float:
        return max(self.static, self.kinetic) * normal

    def margin(self, pull: float, normal: float) -> float:
        """How much more pull it could hold. This is below zero only past the limit."""
        return self.limit(normal) * (1 + _ROUNDING) + _NEGLIGIBLE_FORCE - pull

    def direction(self, velocity: float, pull: float, normal: float) -> int:
        """Which way a body slides: +1, -1, or 0 if it is held."""
        if not velocity and self.margin(abs(pull), normal) >= 0:
            return 0
        return 1 if (velocity or pull) > 0 else -1


@dataclass(frozen=True)
class SteadySlide:
    """The exact motion under a constant pull (§2.5): slow to a stop, then stay or set off again.

    `pull` and `normal` are per kilogram.
    """

    friction: Friction
    pull: float
    normal: float

    def acceleration(self, velocity: float) -> float:
        direction = self.friction.direction(velocity, self.pull, self.normal)
        return self.pull - direction * self.friction.kinetic * self.normal if direction else 0.0

    def stopping_time(self, velocity: float) -> float:
        acceleration = self.acceleration(velocity)
        return -velocity / acceleration if velocity * acceleration < 0 else math.inf

    def distance(self, velocity: float, time: float) -> float:
        """x = v₀ t + ½ a t², for each of the two stretches."""
        first = min(time, self.stopping_time(velocity))
        before = velocity * first + self.acceleration(velocity) * first**2 / 2
        return before + self.acceleration(0.0) * (time - first) ** 2 / 2
