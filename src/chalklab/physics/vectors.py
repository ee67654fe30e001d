"""Vectors and their transforms (College Physics 2e §3.2, §3.3).

A vector is a tuple, a list or a NumPy array whose last axis holds its components, so every function
here works on one vector or on a whole table of them.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chalklab.errors import InputError
from chalklab.text.messages import tr

__all__ = ["cross", "dot", "length", "perpendicular", "polar", "rotate", "unit"]

Array = NDArray[Any]
Point = tuple[float, float]

#: For each of x, y and z, the axis that follows it, and the one that follows that.
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])
_CLOCKWISE = np.array([1, -1])


def dot(a: ArrayLike, b: ArrayLike) -> Array:
    """a · b = |a| |b| cos θ"""
    return np.vecdot(a, b)


def cross(a: ArrayLike, b: ArrayLike) -> Array:
    """a × b. In the plane this is its one component, out of the page."""
    a, b = np.asarray(a), np.asarray(b)
    if (axes := a.shape[-1:] + b.shape[-1:]) == (2, 2):
        return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    if axes != (3, 3):
        raise InputError(tr("A cross product needs two vectors in the plane, or two in space."))
    # On a few vectors this is several times quicker than NumPy's own.
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def deflection(a: Array, b: Array) -> Array:
    """a × b, as a vector like a. If a is in the plane, b has three components and points out of it.

    >>> deflection(np.array([2.0, 1.0]), np.array([0.0, 0.0, 3.0])).tolist()
    [3.0, -6.0]
    """
    if a.shape[-1] == 2:
        return a[..., ::-1] * b[..., 2:] * _CLOCKWISE
    return cross(a, b)


def length(a: ArrayLike) -> Array:
    """|a|, by Pythagoras.

    >>> float(length(np.array([3.0, 4.0])))
    5.0
    """
    return np.sqrt(np.vecdot(a, a))


def unit(a: ArrayLike) -> Array:
    """The direction of a. The zero vector has none, and stays zero."""
    size = length(a)[..., None]
    return np.asarray(a) / np.where(size > 0, size, 1.0)


def perpendicular(a: ArrayLike) -> Array:
    """A plane vector turned a quarter turn anticlockwise."""
    turned = _in_the_plane(a)[..., ::-1].copy()
    turned[..., 0] *= -1
    return turned


def _in_the_plane(a: ArrayLike) -> Array:
    if (a := np.asarray(a)).shape[-1:] != (2,):
        raise InputError(tr("This turns a vector in the plane, which has two components."))
    return a


def distance_to_segment(point: ArrayLike, start: Array, end: Array) -> Array:
    """
    >>> float(distance_to_segment((5, 4), np.array([0.0, 0.0]), np.array([2.0, 0.0])))
    5.0
    """
    offset, span = np.asarray(point, float) - start, end - start
    along = np.clip(dot(offset, span) / (dot(span, span) + 1e-300), 0, 1)
    return length(offset - along[..., None] * span)


def polar(size: float, angle: float) -> Array:
    """The plane vector (A cos θ, A sin θ), with θ anticlockwise from +x.

    Whole quarter turns are exact, so a level throw has no upward speed at all:

    >>> polar(2, math.pi).tolist()
    [-2.0, 0.0]
    """
    return size * np.array(_direction(angle))


def _direction(angle: float) -> Point:
    cos, sin = math.cos(angle), math.sin(angle)
    return (float(round(cos)), float(round(sin))) if angle % (math.pi / 2) == 0 else (cos, sin)


def rotate(a: ArrayLike, angle: float) -> Array:
    """Plane vectors turned anticlockwise about the origin."""
    cos, sin = _direction(angle)
    return _in_the_plane(np.asarray(a, float)) @ np.array([[cos, sin], [-sin, cos]])


@dataclass(frozen=True)
class Transform:
    """A rigid move in the plane: turn by `angle` about the origin, then shift by `offset`."""

    offset: Point = (0.0, 0.0)
    angle: float = 0.0

    def apply(self, points: ArrayLike) -> Array:
        """From a body's own coordinates to the world's."""
        return rotate(points, self.angle) + self.offset

    def inverse(self) -> "Transform":
        x, y = -rotate(self.offset, -self.angle)
        return Transform((x, y), -self.angle)

    def __matmul__(self, first: "Transform") -> "Transform":
        """One move that does `first`, and then this one."""
        x, y = self.apply(first.offset)
        return Transform((x, y), self.angle + first.angle)
