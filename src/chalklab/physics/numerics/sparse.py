"""Solving A x = b many times over with NumPy alone, where most of A is zero.

This is Gaussian elimination, on many unknowns at a time. Take pivots that have no entry in each
other's rows and columns, so that together they make a diagonal block D:

    D y + U z = c        (B - L D⁻¹ U) z = d - L D⁻¹ c
    L y + B z = d        y = D⁻¹ (c - U z)

What is left is a smaller system for z. That is reduced in turn, until it is small or mostly full.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chalklab.physics.vectors import Array

#: A pivot is at least this share of the largest entry in its column, so rounding errors stay small.
_THRESHOLD = 0.1
#: The rest is solved as a dense matrix once it has this few rows, or this share of it is filled.
_FEWEST, _FULLEST = 64, 0.2


class Sparse(NamedTuple):
    """A matrix, as a list of entries. Those in the same place add up."""

    rows: Array
    columns: Array
    values: Array

    def where(self, chosen: Array) -> "Sparse":
        return Sparse(self.rows[chosen], self.columns[chosen], self.values[chosen])

    def add_product(self, x: Array, total: Array) -> Array:
        """Add A x to `total`, in place."""
        np.add.at(total, self.rows, self.values * x[self.columns])
        return total


class _Round(NamedTuple):
    """D, -L D⁻¹ and -D⁻¹ U, with rows and columns numbered as in the whole matrix."""

    pivots: Sparse
    lower: Sparse
    upper: Sparse


def elimination_solver(matrix: Sparse, size: int) -> Callable[[Array], Array]:
    """Raises `LinAlgError` if A is singular."""
    rounds: list[_Round] = []
    rows = columns = np.arange(size)
    matrix = _merged([matrix], size)
    while len(rows) > _FEWEST and 0 < len(matrix.values) < _FULLEST * len(rows) ** 2:
        pivots = _choose_pivots(matrix, size)
        done, matrix = _eliminate(matrix, pivots, size)
        rounds.append(done)
        rows, columns = (
            rows[~np.isin(rows, pivots.rows)],
            columns[~np.isin(columns, pivots.columns)],
        )
    if len(matrix.values) < len(rows):
        raise np.linalg.LinAlgError
    dense, kind = np.zeros((len(rows), len(rows)), matrix.values.dtype), matrix.values.dtype
    dense[rows.searchsorted(matrix.rows), columns.searchsorted(matrix.columns)] = matrix.values
    inverse = np.linalg.inv(dense)

    def solve(b: Array) -> Array:
        b = b.astype(np.result_type(b, kind))
        x = np.zeros_like(b)
        for _, lower, _ in rounds:
            lower.add_product(b, b)
        x[columns] = inverse @ b[rows]
        for pivots, _, upper in reversed(rounds):
            x[pivots.columns] = b[pivots.rows] / pivots.values
            upper.add_product(x, x)
        return x

    return solve


def _merged(parts: list[Sparse], size: int) -> Sparse:
    """The sum, in order of rows, with at most one entry in each place and no zeros."""
    rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
    places = rows.astype(np.int64) * size + columns
    order = np.argsort(places, kind="stable")
    starts = np.flatnonzero(np.diff(places[order], prepend=-1))
    first = order[starts]
    total = Sparse(rows[first], columns[first], np.add.reduceat(values[order], starts))
    return total.where(total.values != 0)


def _choose_pivots(matrix: Sparse, size: int) -> Sparse:
    """Those that add the fewest entries come first, which is Markowitz's rule."""
    rows, columns, values = matrix
    sizes, largest = np.abs(values), np.zeros(size)
    np.maximum.at(largest, columns, sizes)
    if not np.isfinite(largest).all():
        raise np.linalg.LinAlgError
    usable = np.flatnonzero(sizes >= _THRESHOLD * largest[columns])
    added = (np.bincount(rows)[rows[usable]] - 1.0) * (np.bincount(columns)[columns[usable]] - 1.0)
    order = np.argsort(added, kind="stable")
    usable = usable[order[added[order] <= 4 * added.min() + 4]]
    by_column = np.argsort(columns, kind="stable")
    row_starts = rows.searchsorted(np.arange(size + 1))
    column_starts = columns[by_column].searchsorted(np.arange(size + 1))
    chosen, (barred_rows, barred_columns) = [], np.zeros((2, size), bool)
    for entry, row, column in np.transpose([usable, rows[usable], columns[usable]]).tolist():
        if not (barred_rows[row] or barred_columns[column]):
            chosen.append(entry)
            barred_columns[columns[row_starts[row] : row_starts[row + 1]]] = True
            barred_rows[rows[by_column[column_starts[column] : column_starts[column + 1]]]] = True
    return matrix.where(np.array(chosen))


def _eliminate(matrix: Sparse, pivots: Sparse, size: int) -> tuple[_Round, Sparse]:
    """One round, and the matrix B - L D⁻¹ U that it leaves."""
    pivot_of_row, pivot_of_column = np.full((2, size), -1)
    pivot_of_row[pivots.rows] = pivot_of_column[pivots.columns] = np.arange(len(pivots.rows))
    in_row, in_column = pivot_of_row[matrix.rows] >= 0, pivot_of_column[matrix.columns] >= 0
    below, beside = matrix.where(in_column & ~in_row), matrix.where(in_row & ~in_column)
    above, left = pivot_of_column[below.columns], pivot_of_row[beside.rows]
    lower = Sparse(below.rows, pivots.rows[above], -below.values / pivots.values[above])
    upper = Sparse(pivots.columns[left], beside.columns, -beside.values / pivots.values[left])
    # Each entry below a pivot meets each entry beside it.
    starts = beside.rows.searchsorted(lower.columns)
    counts = beside.rows.searchsorted(lower.columns, "right") - starts
    i = np.repeat(np.arange(len(counts)), counts)
    j = np.arange(len(i)) + (starts + counts - counts.cumsum())[i]
    added = Sparse(lower.rows[i], beside.columns[j], lower.values[i] * beside.values[j])
    return _Round(pivots, lower, upper), _merged([matrix.where(~in_row & ~in_column), added], size)
