"""Vectors as three plain numbers, which a kernel keeps in registers."""

import numpy as np

from chalklab.physics.cloth.records import ONE, TINY, Triple, unsigned
from chalklab.physics.compiled import inline
from chalklab.physics.vectors import Array


@inline
def load(vectors: Array, index: int) -> Triple:
    at = unsigned(index)
    return vectors[0, at], vectors[1, at], vectors[2, at]


@inline
def load_row(points: Array, index: int) -> Triple:
    """From an array that has a row for each particle."""
    at = unsigned(index)
    return points[at, 0], points[at, 1], points[at, 2]


@inline
def store(vectors: Array, index: int, a: Triple) -> None:
    at = unsigned(index)
    vectors[0, at], vectors[1, at], vectors[2, at] = a


@inline
def widened(a: Triple) -> Triple:
    """In double precision."""
    return np.float64(a[0]), np.float64(a[1]), np.float64(a[2])


@inline
def plus(a: Triple, b: Triple) -> Triple:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@inline
def minus(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inline
def times(a: Triple, factor: float) -> Triple:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inline
def along(a: Triple, b: Triple, factor: float) -> Triple:
    """a + factor b"""
    return a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]


@inline
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline
def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inline
def at_most(a: Triple, length: float) -> Triple:
    """The same direction, and no longer than `length`."""
    return times(a, min(ONE, length / np.sqrt(dot(a, a) + TINY)))
