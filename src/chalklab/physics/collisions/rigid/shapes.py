"""Flat rigid bodies, the joints between them, and where their mass lies."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.vectors import Array, Point, Transform, cross, dot, length, perpendicular
from chalklab.text.messages import tr, tr_later

MOST_CORNERS = 64


class Shape(NamedTuple):
    """Corners, anticlockwise round the centre of mass, and padded all round by `rounding`.

    One corner makes a disc, and two a segment. `centre` is where the centre of mass was in the
    coordinates given, `gyration` is I / m, and `thickness` the distance from it to the outside.
    """

    corners: Array
    normals: Array
    rounding: float
    centre: Array
    area: float
    gyration: float
    thickness: float
    reach: float
    is_rectangle: bool = False

    def outline(self) -> Array:
        if not self.rounding:
            return self.corners
        x, y = self.normals[-1]
        turn = math.atan2(y, x) + np.linspace(0, math.tau, 49)
        rim = self.rounding * np.stack([np.cos(turn), np.sin(turn)], axis=1)
        return np.vstack([self.corners[0] + rim[:25], self.corners[-1] + rim[24:]])

    def covers(self, point: Array) -> bool:
        """Whether a point, measured from the centre of mass, is in it or on its edge."""
        if not self.rounding:
            return bool(dot(point - self.corners, self.normals).max() <= 1e-6 * self.reach)
        end = self.corners[0]
        along = np.clip(dot(point, end) / (dot(end, end) or 1), -1, 1)
        return bool(length(point - along * end) <= self.rounding + 1e-6 * self.reach)


@lru_cache(maxsize=1024)
def disc(radius: float) -> Shape:
    """I = ½ m R² (College Physics 2e §10.3)."""
    centre, up, area = np.zeros((1, 2)), np.array([(0.0, 1.0)]), math.pi * radius**2
    return Shape(centre, up, radius, centre[0], area, radius**2 / 2, radius, radius)


@lru_cache(maxsize=1024)
def segment(start: Point, end: Point, radius: float) -> Shape:
    """A bar with round ends: a rectangle, and two half discs moved out by the parallel-axis rule.

    A thin one has I = m L² / 12 (§10.3):

    >>> round(segment((0, 0), (6, 0), 1e-9).gyration, 6)
    3.0
    """
    ends, span = np.array([start, end], float), math.dist(start, end)
    if span == 0:
        raise InputError(tr("A segment needs two different ends."))
    bar, caps = 2 * radius * span, math.pi * radius**2
    moment = bar * (span**2 + 4 * radius**2) / 12
    moment += caps * (radius**2 / 2 + span**2 / 4 + 4 * radius * span / (3 * math.pi))
    centre, area, reach = ends.mean(axis=0), bar + caps, span / 2 + radius
    normals = -perpendicular(ends[::-1] - ends) / span
    return Shape(ends - centre, normals, radius, centre, area, moment / area, radius, reach)


@lru_cache(maxsize=1024)
def polygon(points: tuple[Point, ...]) -> Shape:
    """A convex plate, summed as a fan of triangles. A rectangle has I = m (a² + b²) / 12 (§10.3).

    >>> round(polygon(((0, 0), (2, 0), (2, 4), (0, 4))).gyration * 12, 9)
    20.0
    """
    corners = np.array(points, float)
    corners = corners[length(corners - np.roll(corners, 1, axis=0)) > 0]
    if len(corners) > MOST_CORNERS:
        words = tr_later("A polygon may have {most} corners, not {count:,}.")
        raise InputError(tr(words, most=MOST_CORNERS, count=len(corners)))
    if len(corners) < 3 or np.linalg.matrix_rank(corners - corners[0], rtol=1e-6) < 2:
        raise InputError(tr("A polygon needs three corners that are not in a straight line."))
    middle = corners.mean(axis=0)
    corners -= middle
    if cross(corners, np.roll(corners, -1, axis=0)).sum() < 0:
        corners = corners[::-1]
    following = np.roll(corners, -1, axis=0)
    normals = -perpendicular(following - corners) / length(following - corners)[:, None]
    beyond = dot(corners[:, None] - corners, normals)
    winding = np.arctan2(cross(corners, following), dot(corners, following)).sum()
    if beyond.max() > 1e-9 * length(corners).max() or winding > 3 * math.pi:
        words = tr(
            "That polygon is concave: it has a dent, or its sides cross. "
            "Make it from convex pieces, with every corner pointing outwards."
        )
        raise InputError(words)
    areas = cross(corners, following) / 2
    area = float(areas.sum())
    centre = areas @ (corners + following) / (3 * area)
    moment = areas @ (dot(corners, corners + following) + dot(following, following)) / 6
    corners = corners - centre
    gyration = float(moment / area - dot(centre, centre))
    thickness, reach = float(dot(corners, normals).min()), float(length(corners).max())
    all_square = bool(abs(dot(normals, np.roll(normals, 1, axis=0))).max() < 1e-12)
    centre += middle
    return Shape(corners, normals, 0.0, centre, area, gyration, thickness, reach, all_square)


def rectangle(width: float, height: float) -> Shape:
    x, y = width / 2, height / 2
    return polygon(((-x, -y), (x, -y), (x, y), (-x, y)))


@dataclass(frozen=True, eq=False)
class Body:
    """A shape, and how it starts. Its `position` is that of its centre of mass."""

    shape: Shape
    position: Point
    angle: float = 0.0
    velocity: Point = (0.0, 0.0)
    spin: float = 0.0
    fixed: bool = False

    @property
    def identity(self) -> tuple[object, ...]:
        """The same for two bodies that are alike and start alike."""
        start = (self.position, self.angle, self.velocity, self.spin, self.fixed)
        return (self.shape.corners.tobytes(), self.shape.rounding, *start)

    def outline(self) -> Array:
        return Transform(self.position, self.angle).apply(self.shape.outline())

    def own(self, point: Point) -> Array:
        """A point of the world at the start, in this body's coordinates."""
        return Transform(self.position, self.angle).inverse().apply(point)

    def covers(self, point: Point) -> bool:
        near = math.dist(point, self.position) <= 1.001 * self.shape.reach
        return near and self.shape.covers(self.own(point))


@dataclass(frozen=True)
class Joint:
    """A massless rod between two points, or a pin if they are the same.

    Each end holds the body that it starts on, or else the wall behind.
    """

    start: Point
    end: Point
