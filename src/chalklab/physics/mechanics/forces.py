"""Force laws. A `World` adds up any number of them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np

from chalklab.errors import InputError, quoted
from chalklab.physics.constants import GRAVITATIONAL_CONSTANT
from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array, length
from chalklab.text.messages import tr

#: A vector, axis by axis. Each is a float for one particle, or an array with an entry for each.
Components = Any


class Force:
    """A force on every particle. Positions, velocities and forces are (particles, dimensions).

    The ledger must know where its work goes. Either it has a `potential`, and `account` is None,
    or its work is totted up as "heat" or as outside "work".
    """

    #: Its label in a free-body diagram.
    symbol: ClassVar[str] = "F"
    account: ClassVar[Literal["heat", "work"] | None] = "work"

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        raise NotImplementedError

    def potential(self, position: Array, mass: Array) -> float:
        return 0.0

    def _is_smooth(self) -> bool:
        """Whether it is known never to come and go between the samples of a long step."""
        return is_ours(self)


def wrong_shape(law: Force, force: object, shape: tuple[int, ...]) -> InputError:
    problem = tr(
        "{law}.force must return an array of shape {shape}, a row for each particle, not {given}.",
        law=type(law).__name__,
        shape=shape,
        given=getattr(force, "shape", None) or quoted(force),
    )
    return InputError(problem)


class ComponentForce(Force):
    """A law that is written axis by axis, so that it serves a crowd and a lone particle alike.

    The crowd gets arrays. The lone particle gets plain floats, which are several times quicker.
    """

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        raise NotImplementedError

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        force = np.empty(position.shape)
        for axis, part in enumerate(self._components(time, position.T, velocity.T, mass)):
            force[:, axis] = part
        return force


def _size(vector: Components) -> Any:
    return math.hypot(*vector) if isinstance(vector, list) else length(vector.T)


@dataclass(frozen=True)
class UniformGravity(ComponentForce):
    """Weight near a planet's surface (College Physics 2e §4.3, §7.3). The last axis is up.

    w = m g        PE = m g h
    """

    gravity: float = 9.81
    symbol = "w"
    account = None

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        return [0.0] * (len(position) - 1) + [-self.gravity * mass]

    def potential(self, position: Array, mass: Array) -> float:
        return self.gravity * float(mass @ position[:, -1])


@dataclass(frozen=True)
class CentralGravity(ComponentForce):
    """The pull of a mass M held at the origin (College Physics 2e §6.5).

    F = G M m / r²        PE = -G M m / r
    """

    mass: float
    gravitational_constant: float = GRAVITATIONAL_CONSTANT
    symbol = "F_g"
    account = None

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        pull = self.gravitational_constant * self.mass * mass / _size(position) ** 3
        return [-pull * x for x in position]

    def potential(self, position: Array, mass: Array) -> float:
        return -self.gravitational_constant * self.mass * float((mass / length(position)).sum())


@dataclass(frozen=True)
class LinearDrag(ComponentForce):
    """Resistance of a thick fluid to a small, slow body (College Physics 2e §5.2).

        F = -b v

    For a sphere of radius r in a fluid of viscosity η, Stokes' law gives b = 6π r η.
    """

    coefficient: float
    symbol = "F_D"
    account = "heat"

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        return -self.coefficient * velocity

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        return [self.force(time, position, v, mass) for v in velocity]


@dataclass(frozen=True)
class QuadraticDrag(ComponentForce):
    """Resistance of a still fluid to a fast, blunt body (College Physics 2e §5.2).

        F = -½ ρ C A |v| v

    Each second the body shoves aside a mass of fluid proportional to its speed, and gives it a
    velocity also proportional to its speed. For a sphere, C is steady only for Re from 1e3 to 2e5.

    Twice the speed meets four times the force:

    >>> drag = QuadraticDrag(density=1, area=2, coefficient=0.5)
    >>> drag.force(0, np.zeros((2, 1)), velocity=np.array([[1.0], [2.0]]), mass=np.ones(2))
    array([[-0.5],
           [-2. ]])
    """

    density: float
    area: float
    coefficient: float = 0.47
    symbol = "F_D"
    account = "heat"

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        resistance = self._strength * _size(velocity)
        return [-resistance * v for v in velocity]

    def terminal_speed(self, weight: float) -> float:
        """The speed at which drag balances a weight: v = √(2 m g / ρ C A)."""
        return math.sqrt(weight / self._strength) if self._strength else math.inf

    def reach(self, mass: float, distance: float) -> float:
        """How far a body coasts in the time that it would cover `distance` with no drag."""
        slowing = self._strength * distance / mass
        return distance * math.log1p(slowing) / slowing if slowing > 0 else distance

    @cached_property
    def _strength(self) -> float:
        return 0.5 * self.density * self.coefficient * self.area
