"""Rigid bodies, which turn as well as move (College Physics 2e §10.3), and points on them."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError, quoted
from chalklab.physics.arguments import finite, positive, vector
from chalklab.physics.collisions.rigid import shapes
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.vectors import Array, rotate
from chalklab.text.messages import tr


class Named:
    """A part of a world, which prints as its kind and any name that it was given."""

    def __repr__(self) -> str:
        name = vars(self).get("name") or vars(self).get("_name")
        return f"{type(self).__name__}({f'name={name!r}' if name else '...'})"


class RigidBody2D(Named):
    """Where a flat body starts: a box of this `size`, a disc of this `radius`, or a polygon.

    Its `corners` are measured from `position`, and must make a convex shape. It is uniform, unless
    it is given an `inertia` about its centre of mass. A disc has I = ½ M R²:

    >>> RigidBody2D(mass=4, position=(0, 0), radius=0.5).inertia
    0.5
    """

    mass: float
    inertia: float
    name: str

    def __init__(
        self,
        mass: float,
        position: ArrayLike,
        *,
        size: ArrayLike | None = None,
        radius: float | None = None,
        corners: ArrayLike | None = None,
        angle: float = 0.0,
        velocity: ArrayLike = (0, 0),
        spin: float = 0.0,
        inertia: float | None = None,
        turns: bool = True,
        name: str = "",
    ) -> None:
        self.mass, self.name, self._turns = positive("mass", mass), name, bool(turns)
        self._shape = _flat_shape(size, radius, corners)
        self._angle, self._spin = finite("angle", angle), finite("spin", spin) * self._turns
        self._centre = vector("position", position, 2) + rotate(self._shape.centre, self._angle)
        self._velocity = vector("velocity", velocity, 2)
        usual = self.mass * self._shape.gyration
        self.inertia = usual if inertia is None else positive("inertia", inertia)

    def at(self, place: ArrayLike) -> "BodyPoint":
        """The point of it that is at this place at the start."""
        return BodyPoint(self, vector("place", place, 2))


def _flat_shape(
    size: ArrayLike | None, radius: float | None, corners: ArrayLike | None
) -> shapes.Shape:
    if sum(each is not None for each in (size, radius, corners)) != 1:
        raise InputError(tr("Give a body just one of size, radius and corners."))
    if size is not None:
        return shapes.rectangle(*(positive("size", x) for x in vector("size", size, 2).tolist()))
    if radius is not None:
        return shapes.disc(positive("radius", radius))
    return shapes.polygon(tuple((x, y) for x, y in points_of("corners", corners, 3).tolist()))


def points_of(name: str, points: object, least: int) -> Array:
    rows = list(points) if isinstance(points, list | tuple | np.ndarray) else []
    if len(rows) < least:
        problem = tr("{name} must be a list of {least} points or more.", name=name, least=least)
        raise InputError(problem)
    return np.array([vector(name, row, 2) for row in rows])


class RigidBody3D(Named):
    """Where a solid body starts: a box of this `size`, or a ball of this `radius`.

    Any other is given by its `inertia`: the moments about its own three axes, through its centre of
    mass. The quaternion `orientation` turns those axes into the world's. `spin` is its angular
    velocity, along the world's axes. A ball has I = ⅖ M R²:

    >>> RigidBody3D(mass=5, position=(0, 0, 0), radius=1).inertia.tolist()
    [2.0, 2.0, 2.0]
    """

    mass: float
    inertia: Array
    name: str

    def __init__(
        self,
        mass: float,
        position: ArrayLike,
        *,
        size: ArrayLike | None = None,
        radius: float | None = None,
        inertia: ArrayLike | None = None,
        orientation: ArrayLike = (1, 0, 0, 0),
        velocity: ArrayLike = (0, 0, 0),
        spin: ArrayLike = (0, 0, 0),
        name: str = "",
    ) -> None:
        self.mass, self.name = positive("mass", mass), name
        self._centre = vector("position", position, 3)
        self._velocity, self._spin = vector("velocity", velocity, 3), vector("spin", spin, 3)
        turn = vector("orientation", orientation, 4)
        if not turn.any():
            raise InputError(tr("An orientation of (0, 0, 0, 0) is no turn at all."))
        self._orientation = turn / np.linalg.norm(turn)
        if sum(each is not None for each in (size, radius, inertia)) != 1:
            raise InputError(tr("Give a body just one of size, radius and inertia."))
        if size is not None:
            squares = np.square([positive("size", x) for x in vector("size", size, 3)])
            self.inertia = self.mass * (squares.sum() - squares) / 12
        elif inertia is not None:
            self.inertia = np.array([positive("inertia", x) for x in vector("inertia", inertia, 3)])
        else:
            self.inertia = np.full(3, 0.4 * self.mass * positive("radius", radius) ** 2)

    def at(self, place: ArrayLike) -> "BodyPoint":
        """The point of it that is at this place at the start."""
        return BodyPoint(self, vector("place", place, 3))


#: A rigid body, a lone particle, or the number of either in its world's order.
Body = RigidBody2D | RigidBody3D | Particles | int


class BodyPoint(NamedTuple):
    """With no body, it is fixed. With no place, it is the body's centre of mass."""

    body: Body | None
    place: Array | None


#: What a spring, a string or a rod can be tied to: a body, a point on one, or a fixed place.
End = Body | BodyPoint | ArrayLike


def as_body(name: str, body: object) -> Body:
    if isinstance(body, RigidBody2D | RigidBody3D):
        return body
    if isinstance(body, Particles):
        if len(body.mass) > 1:
            raise InputError(tr("{name} is several particles. Give the number of one.", name=name))
        return body
    if isinstance(body, Integral) and not isinstance(body, bool):
        return int(body)
    problem = tr(
        "{name} must be a body, or a particle's number, not {value}.", name=name, value=quoted(body)
    )
    raise InputError(problem)


def as_point(name: str, end: End) -> BodyPoint:
    if isinstance(end, BodyPoint):
        return end
    if isinstance(end, list | tuple | np.ndarray):
        return BodyPoint(None, vector(name, end))
    return BodyPoint(as_body(name, end), None)
