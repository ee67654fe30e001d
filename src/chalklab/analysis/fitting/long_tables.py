"""Predicting a table whose rows are far closer together than its curve needs.

The run is read at even knots, and at one row between each pair. Where a polynomial through the
nearest knots gives that row and its neighbours, it serves for the others there. Everywhere else,
as round a bounce, each row is read from the run.
"""

from collections.abc import Callable

import numpy as np

from chalklab.physics.vectors import Array

#: A table with fewer rows is read row by row.
LONG = 3000
_ROWS_A_KNOT = 12
#: How many knots on each side of a row its polynomial passes through.
_SIDE = 6
#: How closely it has to agree, as a share of the column's range.
_AGREEMENT = 1e-7


def read_long(read: Callable[[Array], Array], times: Array, most_knots: int) -> Array:
    """What `read` would give for rising `times`: (rows, columns). Each call of it is a new run."""
    if len(times) < LONG or not times[-1] > times[0]:
        return read(times)
    gaps = min(len(times) // _ROWS_A_KNOT, most_knots)
    knots = np.linspace(times[0], times[-1], gaps + 1)
    place = (times - times[0]) * (gaps / (times[-1] - times[0]))
    gap = np.minimum(place.astype(np.int64), gaps - 1)
    inner = (gap >= _SIDE) & (gap < gaps - _SIDE)

    # The golden ratio keeps the rows that are tried out of step with any swing.
    _, firsts, counts = np.unique(gap, return_index=True, return_counts=True)
    tried = firsts + (counts * (np.arange(len(firsts)) * 0.618034 % 1)).astype(np.int64)
    known = ~inner
    known[tried] = True
    wanted, order = np.unique(np.concatenate([knots, times[known]]), return_inverse=True)
    at_knots, at_rows = np.split(read(wanted)[order], [len(knots)])

    values = np.empty((len(times), at_knots.shape[1]))
    values[inner] = _interpolated(at_knots, gap[inner], (place - gap)[inner])
    tried = tried[inner[tried]]
    guesses = values[tried]
    values[known] = at_rows
    spread = np.fmax.reduce(at_knots) - np.fmin.reduce(at_knots)
    size = _AGREEMENT * spread + 1e-14 * np.abs(values[tried])
    neither = np.isnan(guesses) & np.isnan(values[tried]) & np.isnan(at_knots[gap[tried]])
    wrong = ~((np.abs(guesses - values[tried]) <= size) | neither).all(axis=1)
    doubted = np.isin(gap, gap[tried[wrong], None] + np.arange(-2, 3)) & ~known
    if doubted.any():
        values[doubted] = read(times[doubted])
    return values


def _interpolated(at_knots: Array, gap: Array, share: Array) -> Array:
    """Lagrange's polynomial, for rows that are each a `share` of the way across their `gap`."""
    nodes = range(1 - _SIDE, _SIDE + 1)
    total = np.zeros((len(gap), at_knots.shape[1]))
    for node in nodes:
        weight = np.prod([(share - other) / (node - other) for other in nodes if other != node], 0)
        total += weight[:, None] * at_knots[gap + node]
    return total
