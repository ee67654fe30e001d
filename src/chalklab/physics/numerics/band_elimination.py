"""Gaussian elimination within a band, compiled: A = L U, and then L y = b and U x = y.

Row i of a `band` holds A[i, i - w] to A[i, i + w], so its middle column is the diagonal. No rows
are swapped, so nothing spreads outside the band. `banded.py` says when that is safe.
"""

from chalklab.physics.compiled import inline, kernel, lane_sum
from chalklab.physics.vectors import Array


@kernel
def factor(band: Array) -> None:
    """In place: U takes the diagonal and what is right of it, and L the rest."""
    count, width = len(band), band.shape[1] // 2
    for pivot in range(count):
        upper = band[pivot, width + 1 :]
        for below in range(1, min(width + 1, count - pivot)):
            row = band[pivot + below, width - below :]
            multiple = row[0] = row[0] / band[pivot, width]
            if multiple != 0:
                rest = row[1:]
                for column in range(len(upper)):
                    rest[column] -= multiple * upper[column]


@inline
def _dot(a: Array, b: Array) -> float:
    total = 0.0
    for i in range(len(a)):
        total = lane_sum(total, a[i] * b[i])
    return total


@kernel
def substitute(band: Array, padded: Array) -> None:
    """Turn b into x, in place. It has w zeros before it and after it."""
    count, width = len(band), band.shape[1] // 2
    for i in range(count):
        padded[width + i] -= _dot(band[i, :width], padded[i:])
    for i in range(count - 1, -1, -1):
        known = _dot(band[i, width + 1 :], padded[width + i + 1 :])
        padded[width + i] = (padded[width + i] - known) / band[i, width]
