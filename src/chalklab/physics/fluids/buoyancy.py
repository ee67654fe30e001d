"""The upward push of a fluid on a body inside it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.arguments import finite, not_negative
from chalklab.physics.mechanics.forces import Force, UniformGravity
from chalklab.physics.polygons import area_and_centre, clipped
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr


@dataclass(frozen=True)
class Buoyancy(Force):
    """Archimedes' principle (College Physics 2e §11.7).

    Give a volume for each body, or one for all.

        F_B = ρ V g        PE = -ρ V g h

    The push equals the weight of the fluid displaced. As the body rises, that much fluid sinks to
    take its place, which is why the force has a potential. A litre of water holds up a kilogram:

    >>> Buoyancy(density=1000, volume=0.001).force(0, np.zeros((1, 2)), np.zeros((1, 2)), [1])
    array([[0.  , 9.81]])

    If the fluid has a surface at some `level`, only the part of V that is under it counts. A
    `RigidBody2D` has its own shape. Anything else is taken for an upright block of this `height`.
    With no `gravity`, it takes that of its world's `UniformGravity`, or else 9.81 m/s².
    """

    density: float
    volume: ArrayLike
    gravity: float | None = None
    level: float | None = None
    height: float = 0.0
    symbol = "F_B"
    account = None

    def __post_init__(self) -> None:
        for name in ("density", "height"):
            not_negative(name, getattr(self, name))
        for volume in np.array(self.volume, object).flat:
            not_negative("volume", volume)
        for name in ("gravity", "level"):
            finite(name, 0.0 if getattr(self, name) is None else getattr(self, name))

    def _weights(self, count: int) -> Array:
        """Of the fluid that each body would displace, wholly under."""
        if np.shape(self.volume) not in ((), (count,)):
            raise InputError(
                tr("Give one volume for all the bodies, or one for each of {count}.", count=count)
            )
        gravity = UniformGravity.gravity if self.gravity is None else self.gravity
        return self.density * np.asarray(self.volume) * gravity * np.ones(count)

    def _depths(self, position: Array) -> Array:
        """Of the underside of each."""
        assert self.level is not None
        if not self.height:
            raise InputError(
                tr(
                    "To float at a level, a particle or a solid body needs a height. "
                    "Give Buoyancy one."
                )
            )
        return self.level - position[:, -1] + self.height / 2

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        push = np.zeros(position.shape)
        push[:, -1] = self._weights(len(position))
        if self.level is not None:
            push[:, -1] *= np.clip(self._depths(position) / self.height, 0, 1)
        return push

    def potential(self, position: Array, mass: Array) -> float:
        weights = self._weights(len(position))
        if self.level is None:
            return -float(weights @ position[:, -1])
        depth = self._depths(position)
        under = np.clip(depth, 0, self.height)
        return float(weights @ (under / self.height * (depth - under / 2)))

    def _is_smooth(self) -> bool:
        return self.level is None and super()._is_smooth()


def submerged_polygon(corners: Sequence[complex], level: float) -> tuple[float, complex]:
    """The share of it that is under a level, and the centre of that part."""
    area, centre = area_and_centre(clipped(corners, 1j * level, -1j))
    return area / area_and_centre(corners)[0], centre


def submerged_disc(centre: complex, radius: float, level: float) -> tuple[float, complex]:
    """The same for a disc, of which a segment of half-angle θ is under.

    >>> submerged_disc(0j, radius=1, level=0)[0]
    0.5
    """
    angle = math.acos(min(max((centre.imag - level) / radius, -1), 1))
    area = angle - math.sin(2 * angle) / 2
    drop = 2 / 3 * radius * math.sin(angle) ** 3 / area if area > 0 else radius
    return area / math.pi, centre - 1j * drop
