"""The parts that a build is made of, as people write them. Every place is one at the start."""

import cmath
import math
from functools import cached_property

from chalklab.authoring.params import Part, param
from chalklab.physics.polygons import area_and_centre
from chalklab.physics.vectors import Point

PLACES, SIZES, MASSES = (-1e6, 1e6), (1e-6, 1e6), (1e-12, 1e15)
_USUAL_SIZE = (0.2, 0.2)


class Named(Part):
    name: str = param("", label="Name")


class Body(Named):
    """A box of this `size`, a disc of this `radius`, or `corners` measured from `position`."""

    mass: float = param(1, "kg", "Mass", slider=(0.01, 1000), limits=MASSES, log=True)
    position: Point = param((0, 0), "m", limits=PLACES)
    size: Point | None = param(None, "m", limits=SIZES)
    radius: float | None = param(None, "m", "Radius", limits=SIZES)
    corners: tuple[Point, ...] = param((), "m", limits=PLACES)
    angle: float = param(0, "deg", "Angle", slider=(-90, 90), limits=(-1e4, 1e4))
    velocity: Point = param((0, 0), "m/s", limits=(-1e5, 1e5))
    spin: float = param(0, "rad/s", "Spin at the start", slider=(-20, 20), limits=(-1e5, 1e5))
    inertia: float | None = param(None, "kg*m^2", "Moment of inertia", limits=(1e-30, 1e30))
    turns: bool = param(True, label="It can turn")

    @property
    def box(self) -> Point | None:
        return self.size or (None if self.radius or self.corners else _USUAL_SIZE)

    @cached_property
    def turn(self) -> complex:
        return cmath.rect(1, math.radians(self.angle))

    @cached_property
    def outline(self) -> list[complex]:
        """Its corners, anticlockwise, or a disc's centre."""
        corners = [complex(*each) for each in self.corners] or [0j]
        if box := self.box:
            corners = [
                complex(x * box[0], y * box[1]) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            ]
        way = -1 if area_and_centre(corners)[0] < 0 else 1
        return [complex(*self.position) + self.turn * each for each in corners[::way]]

    @cached_property
    def centre(self) -> complex:
        """Of mass."""
        area, centre = area_and_centre(self.outline)
        return centre if area and self.corners else complex(*self.position)

    @property
    def reach(self) -> float:
        """From its centre to its farthest point."""
        return self.radius or max(abs(corner - self.centre) for corner in self.outline)


class Surface(Named):
    points: tuple[Point, ...] = param(unit="m", limits=PLACES)


class Contact(Part):
    """One coefficient of friction serves for both."""

    between: tuple[str, str] = param()
    static_friction: float | None = param(None, slider=(0, 1.2), limits=(0, 100))
    kinetic_friction: float | None = param(None, slider=(0, 1.2), limits=(0, 100))
    restitution: float = param(0, limits=(0, 1))
    sticky: bool = param(False)

    @property
    def coefficients(self) -> Point:
        """The static and the kinetic."""
        given = [each for each in (self.static_friction, self.kinetic_friction) if each is not None]
        return (given[0], given[-1]) if given else (0.0, 0.0)


class End(Part):
    """With no `body` it is on the wall. With no `at` it is at the body's centre of mass."""

    body: str | None = param(None)
    at: Point | None = param(None, "m", limits=PLACES)


class Rod(Named):
    ends: tuple[End, End] = param()


class String(Rod):
    over: tuple[str, ...] = param(())
    length: float | None = param(None, "m", "Length", limits=SIZES)


class Spring(Rod):
    stiffness: float = param(100, "N/m", "Stiffness", slider=(1, 1e4), limits=(0, 1e15), log=True)
    length: float | None = param(None, "m", "Length at rest", limits=(0, 1e6))
    damping: float = param(0, "N*s/m", "Damping", slider=(0, 20), limits=(0, 1e15))
    push_only: bool = param(False, label="It only pushes")


class Pulley(Named):
    position: Point = param((0, 0), "m", limits=PLACES)
    radius: float = param(0.1, "m", "Radius", limits=SIZES)
    mass: float = param(0, "kg", "Mass", slider=(0, 10), limits=(0, 1e15))
    on: str | None = param(None)

    @cached_property
    def axle(self) -> End:
        return End(body=self.on, at=self.position)


class Hinge(Named):
    at: Point = param(unit="m", limits=PLACES)
    bodies: tuple[str, ...] = param()

    @cached_property
    def end(self) -> End:
        return End(body=self.bodies[0] if self.bodies else None, at=self.at)


class Force(Named):
    body: str = param()
    force: Point = param(unit="N", limits=(-1e18, 1e18))
    at: Point | None = param(None, "m", limits=PLACES)
    start: float = param(0, "s", "Starts at", slider=(0, 5), limits=(0, 1e9))
    stop: float | None = param(None, "s", "Stops at", slider=(0, 5), limits=(0, 1e9))

    @cached_property
    def end(self) -> End:
        return End(body=self.body, at=self.at)
