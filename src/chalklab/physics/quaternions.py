"""Turns in three dimensions, as quaternions (w, x, y, z).

A turn by θ about the unit vector n, by the right-hand rule (College Physics 2e §10.7), is

    q = (cos ½θ, n sin ½θ)

Unlike three angles, these four numbers change smoothly however a body tumbles. Any multiple of q,
even −q, is the same turn.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.arguments import vector as vector_of
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

__all__ = ["about", "inverse", "matrix", "product", "rotate"]


def about(axis: ArrayLike, angle: float) -> Array:
    """The turn by `angle` about an axis of any length but zero."""
    direction = vector_of("axis", axis, 3)
    if not (size := math.hypot(*direction)):
        raise InputError(tr("A turn needs an axis, and (0, 0, 0) has no direction."))
    return np.array([math.cos(angle / 2), *direction / size * math.sin(angle / 2)])


def _four(q: ArrayLike) -> list[float]:
    if (q := np.asarray(q)).shape != (4,):
        raise InputError(tr("A quaternion has four numbers: w, x, y and z."))
    return q.tolist()


def product(second: ArrayLike, first: ArrayLike) -> Array:
    """One turn that does `first`, and then `second`. It follows from i² = j² = k² = ijk = −1.

    >>> i, j = np.array([0, 1, 0, 0]), np.array([0, 0, 1, 0])
    >>> product(i, j).tolist(), product(j, i).tolist()
    ([0, 0, 0, 1], [0, 0, 0, -1])
    """
    return np.array(plain_product(_four(second), _four(first)))


def plain_product(second: Sequence[float], first: Sequence[float]) -> list[float]:
    """The same in plain numbers, which are far quicker than arrays of four."""
    (a, b, c, d), (w, x, y, z) = second, first
    return [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]


def inverse(q: ArrayLike) -> Array:
    """The turn that undoes q."""
    return np.array(plain_inverse(_four(q)))


def plain_inverse(q: Sequence[float]) -> list[float]:
    w, x, y, z = q
    square = (w * w + x * x + y * y + z * z) or math.nan
    return [w / square, -x / square, -y / square, -z / square]


def pure(vector: Array) -> Array:
    """A vector as the quaternion (0, x, y, z)."""
    return np.array([0.0, *vector.tolist()])


def rotate(q: ArrayLike, vector: ArrayLike) -> Array:
    """v' = q v q⁻¹

    >>> (rotate(about((0, 0, 1), math.pi / 2), (1, 0, 0)).round(12) + 0).tolist()
    [0.0, 1.0, 0.0]
    """
    vector = np.asarray(vector, float)
    if vector.shape[-1:] != (3,):
        raise InputError(tr("A quaternion turns a vector in space, which has three components."))
    if vector.ndim > 1:
        return vector @ matrix(q).T
    return product(product(q, pure(vector)), inverse(q))[1:]


def matrix(q: ArrayLike) -> Array:
    """The same turn as a 3×3 matrix, whose columns are where the x, y and z axes go."""
    w, x, y, z = turn = _four(q)
    square = (w * w + x * x + y * y + z * z) or math.nan
    first = w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)
    second = 2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)
    return np.array([each / square for each in first + second] + upward(turn)).reshape(3, 3)


def upward(q: Sequence[float]) -> list[float]:
    """The matrix's last row: the z axis, as the body that has been turned sees it."""
    w, x, y, z = q
    square = (w * w + x * x + y * y + z * z) or math.nan
    return [
        2 * (x * z - w * y) / square,
        2 * (y * z + w * x) / square,
        (w * w - x * x - y * y + z * z) / square,
    ]
