"""Solving A x = b many times over, where A has entries only near its diagonal.

Cut into blocks as wide as its band, A is tridiagonal: L_k x_{k-1} + D_k x_k + U_k x_{k+1} = b_k.
Thomas's algorithm eliminates downward, and then substitutes back up:

    S_k = D_k - L_k S_{k-1}⁻¹ U_{k-1}
    y_k = S_k⁻¹ (b_k - L_k y_{k-1})        x_k = y_k - S_k⁻¹ U_k x_{k+1}

No rows are swapped between blocks, which is safe if each row's diagonal outweighs the rest of it.
"""

import sys
from collections.abc import Callable

import numpy as np

from chalklab.physics.vectors import Array

Solver = Callable[[Array], Array]

#: Smaller blocks would spend their time in Python's loop.
_SMALLEST_BLOCK = 32


def sparse_solver(rows: Array, columns: Array, entries: Array, order: Array) -> Solver:
    """For A[rows, columns] = entries, which is banded once the unknowns are put in `order`."""
    # A browser's NumPy multiplies matrices slowly, and its kernels need no compiling.
    if sys.platform == "emscripten":
        return compiled_solver(rows, columns, entries, order)
    try:
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu
    except ImportError:
        return banded_solver(rows, columns, entries, order)
    matrix = csc_array((entries, (rows, columns)))
    matrix.eliminate_zeros()
    return splu(matrix, permc_spec="MMD_AT_PLUS_A").solve


def compiled_solver(rows: Array, columns: Array, entries: Array, order: Array) -> Solver:
    """The same with kernels."""
    from chalklab.physics.numerics.band_elimination import factor, substitute

    place = np.argsort(order)
    i, j = place[rows], place[columns]
    width = int(np.abs(i - j).max())
    band = np.zeros((len(order), 2 * width + 1))
    band[i, width + j - i] = entries
    factor(band)

    def solve(b: Array) -> Array:
        padded = np.zeros(len(order) + 2 * width)
        padded[width + place] = b
        substitute(band, padded)
        return padded[width + place]

    return solve


def banded_solver(rows: Array, columns: Array, entries: Array, order: Array) -> Solver:
    """The same with NumPy alone."""
    place = np.argsort(order)
    i, j = place[rows], place[columns]
    size = max(np.abs(i - j).max(), _SMALLEST_BLOCK)
    count = -(-len(order) // size)
    lower, inverse, upper = blocks = np.zeros((3, count, size, size))
    inverse[:] = np.eye(size)  # The last block is filled out with equations 1 x = 0.
    blocks[1 + j // size - i // size, i // size, i % size, j % size] = entries
    for k in range(count):  # In place, D becomes S⁻¹, and L and U are multiplied by it.
        inverse[k] = np.linalg.inv(inverse[k] - lower[k] @ upper[k - 1])
        lower[k], upper[k] = inverse[k] @ lower[k], inverse[k] @ upper[k]

    def solve(b: Array) -> Array:
        padded = np.zeros(count * size)
        padded[place] = b
        x = inverse @ padded.reshape(count, size, 1)
        for k in range(1, count):
            x[k] -= lower[k] @ x[k - 1]
        for k in reversed(range(count - 1)):
            x[k] -= upper[k] @ x[k + 1]
        return x.ravel()[place]

    return solve
