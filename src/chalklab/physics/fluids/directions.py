"""The nine ways to go from a cell of a square lattice: nowhere, to a side, or to a corner."""

import numpy as np

from chalklab.physics.vectors import Array

ACROSS = np.array([0, 1, 0, -1, 0, 1, -1, -1, 1])
UP = np.array([0, 0, 1, 0, -1, 1, 1, -1, -1])
OPPOSITE = np.array([0, 3, 4, 1, 2, 7, 8, 5, 6])
#: The share of a still fluid that goes each way.
WEIGHT = np.array([16, 4, 4, 4, 4, 1, 1, 1, 1]) / 36
#: In cells a step. Nearer to the speed of sound, 0.58, the method is unstable.
FASTEST = 0.35


def equilibrium(density: Array, vx: Array, vy: Array) -> Array:
    """The lattice's Maxwell-Boltzmann distribution (College Physics 2e §13.4), for a grid of cells.

        f = w ρ [1 + 3 c·v + 9/2 (c·v)² - 3/2 v²]

    >>> f = equilibrium(*np.reshape([2, 0.1, 0], (3, 1, 1))).ravel()
    >>> np.round([f.sum(), f @ ACROSS], 5).tolist()
    [2.0, 0.2]
    """
    along = np.multiply.outer(ACROSS, vx) + np.multiply.outer(UP, vy)
    shares = 1 + 3 * along + 4.5 * along**2 - 1.5 * (vx**2 + vy**2)
    return (WEIGHT[:, None, None] * density * shares).astype(np.float32)


def links_into(solid: Array) -> Array:
    """Every (direction, row, column) that leads from an inner cell of fluid into a solid."""
    rows, columns = solid.shape
    fluid = ~solid[1:-1, 1:-1]
    blocked = [
        fluid & solid[1 + up : rows - 1 + up, 1 + across : columns - 1 + across]
        for across, up in zip(ACROSS, UP, strict=True)
    ]
    return np.ascontiguousarray(np.argwhere(blocked) + (0, 1, 1), np.int64)
