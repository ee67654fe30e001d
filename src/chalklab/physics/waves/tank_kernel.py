"""The leapfrog step of `tank`, compiled (Yee, IEEE Trans. Antennas Propag. 14, 302, 1966).

It is for a browser, whose NumPy takes one number at a time. Elsewhere `tank.leapfrog` is quick
enough, and needs no wait for a compiler. A test holds the two together.
"""

import numpy as np

from chalklab.physics.compiled import kernel
from chalklab.physics.vectors import Array
from chalklab.physics.waves.tank import Pair


@kernel
def _twist(height: Array, corners: Array) -> Array:
    """How the slope changes round each corner of a cell, with noughts all round the edge."""
    rows, columns = height.shape
    twist = np.zeros((rows + 1, columns + 1), np.float32)
    for i in range(rows - 1):
        for j in range(columns - 1):
            below, above = height[i, j + 1] - height[i, j], height[i + 1, j + 1] - height[i + 1, j]
            twist[i + 1, j + 1] = corners[i, j] * (above - below)
    return twist


@kernel
def leapfrog(
    parts: Pair, flows: Pair, stiffness: Pair, corners: Array,
    centres: Pair, faces: Pair, dt: float, spacing: float,
) -> None:  # fmt: skip
    (hx, hy), (qx, qy) = parts, flows
    (rows, columns), step, per_cell = hx.shape, np.float32(dt), np.float32(dt / spacing)
    height = np.empty((rows, columns), np.float32)
    for i in range(rows):
        for j in range(columns):
            height[i, j] = hx[i, j] + hy[i, j]
    twist = _twist(height, corners)

    moved = np.zeros(columns + 1, np.float32)
    for i in range(rows):
        for j in range(columns - 1):
            push = (height[i, j + 1] - height[i, j]) * stiffness[0][i, j]
            push = push + twist[i + 1, j + 1] - twist[i, j + 1]
            qx[i, j] = flow = (qx[i, j] * faces[0][j] - step * push) * faces[0][j]
            moved[j + 1] = flow * per_cell
        for j in range(columns):
            hx[i, j] = (hx[i, j] * centres[0][j] - moved[j + 1] + moved[j]) * centres[0][j]

    leaving, arriving = np.zeros(columns, np.float32), np.zeros(columns, np.float32)
    for i in range(rows):
        if i < rows - 1:
            left = faces[1][i]
            for j in range(columns):
                push = (height[i + 1, j] - height[i, j]) * stiffness[1][i, j]
                push = push + twist[i + 1, j + 1] - twist[i + 1, j]
                qy[i, j] = flow = (qy[i, j] * left - step * push) * left
                leaving[j] = flow * per_cell
        else:
            leaving[:] = 0
        left = centres[1][i]
        for j in range(columns):
            hy[i, j] = (hy[i, j] * left - leaving[j] + arriving[j]) * left
            arriving[j] = leaving[j]
