"""Predicting a table whose rows are far closer together than its curve needs.

The run is read at even knots. Where their high differences show it to be smooth, a polynomial
through the nearest serves for the rows between. Everywhere else, as round a bounce, each row is
read from the run. A few rows are always read as a trial, in case something hides between knots.
"""

import math
from collections.abc import Callable

import numpy as np

from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices

#: A table with fewer rows is read row by row.
LONG = 3000
#: Each knot stands for at least so many rows. One on a tick costs next to nothing.
_ROWS_A_KNOT, _ROWS_A_TICK = 12, 3
_FEWEST_KNOTS, _TRIALS = 100, 40
#: How many knots on each side of a row its polynomial passes through.
_SIDE = 6
#: In so many gaps at each end, a polynomial would be too lopsided to trust.
_ENDS = 2
#: How closely it has to agree, as a share of the column's range.
_AGREEMENT = 1e-6
#: A run need be no finer than that, so its steps may each err by this much.
LONG_TOLERANCE = 1e-8


def read_long(
    read: Callable[[Array], Slices[Array]], times: Array, tick: float | None = None
) -> Slices[Array]:
    """What `read` would give for rising `times`: (rows, columns). Each call of it is a new run.

    Give the `tick` if a time between ticks is dear to read.
    """
    if len(times) < LONG or not times[-1] > times[0]:
        return (yield from read(times))
    knots = _knots(times, tick)
    gaps = len(knots) - 1
    place = (times - knots[0]) * (gaps / (knots[-1] - knots[0]))
    gap = np.floor(place).astype(np.int64)
    inner = np.flatnonzero((gap >= _ENDS) & (gap < gaps - _ENDS))
    # The golden ratio keeps the trials out of step with any swing.
    trials = np.unique((np.arange(_TRIALS) * 0.618034 % 1 * len(inner)).astype(np.int64))
    known = np.ones(len(times), bool)
    known[np.delete(inner, trials[: len(inner)])] = False
    wanted, order = np.unique(np.concatenate([knots, times[known]]), return_inverse=True)
    at_knots, at_rows = np.split((yield from read(wanted))[order], [len(knots)])

    spread = np.fmax.reduce(at_knots) - np.fmin.reduce(at_knots)
    allowed = np.nan_to_num(_AGREEMENT * spread + 1e-12 * np.fmax.reduce(np.abs(at_knots)))
    middle = np.clip(gap[inner], _SIDE - 1, gaps - _SIDE)
    guesses, values = np.empty((2, len(times), at_knots.shape[1]))
    guesses[inner] = values[inner] = _interpolated(at_knots, middle, place[inner] - middle)
    values[known] = at_rows
    smooth = np.zeros(len(times), bool)
    smooth[inner] = _smooth_gaps(at_knots, allowed)[middle]
    tried = smooth & known
    if not np.allclose(guesses[tried], values[tried], 0, allowed, equal_nan=True):
        smooth[:] = False
    if (doubted := ~(smooth | known)).any():
        values[doubted] = yield from read(times[doubted])
    return values


def _knots(times: Array, tick: float | None) -> Array:
    if tick:
        first, last = math.ceil(times[0] / tick), math.floor(times[-1] / tick)
        if last - first >= _FEWEST_KNOTS:
            stride = math.ceil((last - first) * _ROWS_A_TICK / len(times))
            return np.arange(first, last + 1, stride) * tick
    return np.linspace(times[0], times[-1], _FEWEST_KNOTS if tick else len(times) // _ROWS_A_KNOT)


def _smooth_gaps(at_knots: Array, allowed: Array) -> Array:
    """A polynomial errs by under a thousandth of the next higher difference, even at a jump."""
    runs = np.lib.stride_tricks.sliding_window_view(at_knots, 2 * _SIDE + 1, axis=0)
    error = 1e-3 * np.abs(np.diff(runs, 2 * _SIDE)[..., 0])
    smooth = ((error <= allowed) | np.isnan(runs).all(axis=-1)).all(axis=1)
    padded = np.pad(smooth, _SIDE, "edge")
    return padded[:-1] & padded[1:]


def _interpolated(at_knots: Array, gap: Array, share: Array) -> Array:
    """Lagrange's polynomial, through the knots round each `gap`, a `share` of the way across it."""
    nodes = range(1 - _SIDE, _SIDE + 1)
    total = np.zeros((len(gap), at_knots.shape[1]))
    for node in nodes:
        weight = np.prod([(share - other) / (node - other) for other in nodes if other != node], 0)
        total += weight[:, None] * at_knots[gap + node]
    return total
