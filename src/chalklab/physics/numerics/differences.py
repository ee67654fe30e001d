"""Finite differences on a grid."""

import numpy as np

from chalklab.physics.vectors import Array


def central_differences(grid: Array, axis: int) -> Array:
    """The change from the cell before to the cell after: twice `np.gradient`, and much quicker.

    >>> central_differences(np.array([[0.0, 1.0, 4.0, 9.0]]), 1)
    array([[ 2.,  4.,  8., 10.]])
    """
    grid = np.ascontiguousarray(grid)
    change, step = np.empty_like(grid), grid[(0,) * (axis + 1)].size
    # One long loop beats many short ones. It goes wrong only at the ends, which are done again.
    flat = grid.ravel()
    np.subtract(flat[2 * step :], flat[: -2 * step], out=change.ravel()[step:-step])
    lines, ends = grid.swapaxes(0, axis), change.swapaxes(0, axis)
    ends[0], ends[-1] = 2 * (lines[1] - lines[0]), 2 * (lines[-1] - lines[-2])
    return change
