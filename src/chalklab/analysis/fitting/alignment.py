"""First guesses at the offset of time, by sliding the track along one long run of the scene.

A descent cannot do this: a swing has a false minimum in each period, and a fall that has not begun
has no slope.
"""

import numpy as np

from chalklab.analysis.fitting.offsets import half_swings
from chalklab.analysis.fitting.runs import Predictor
from chalklab.errors import InputError
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices

_SAMPLES, _SHIFTS, _ROWS = 400, 1200, 60
#: How much faster than the data the scene may be swinging.
_PACES = np.geomspace(1 / 4, 4, 29)


def alignments(
    predictor: Predictor, place: Array, scales: Array, by_shape: bool
) -> Slices[list[Array]]:
    """`place` with each promising offset of time. Of swings that match alike, the first leads.

    Matching `by_shape` finds the phase even if the guessed period and amplitude are far out.
    """
    data, n = predictor.data, predictor.clock
    assert data.times is not None and n is not None
    rows = np.flatnonzero([setting == data.settings[0] for setting in data.settings])
    swings = half_swings(data.values[rows][:, ~np.isnan(data.values[rows]).all(axis=0)])
    rows = rows[: max(12, len(rows) * (3 if by_shape else 8) // max(swings, 1))]
    rows = rows[:: -(-len(rows) // _ROWS)]
    since, observed = data.times[rows] - data.times[rows[0]], data.values[rows] / scales
    clock, span = predictor.free[n], since[-1]
    unshifted = np.where(np.arange(len(place)) == n, 0.0, place)
    for wait in (max(predictor.duration(place), span), span):
        grid = np.linspace(0, wait + span, _SAMPLES)
        try:
            run = yield from predictor.curve(unshifted, data.settings[0], clock.value(0) + grid)
            break
        except (InputError, ArithmeticError):  # It may blow up, or be too slow, only later on.
            continue
    else:
        return []

    run = run / scales
    # A shift is the scene's time at the first row. Below zero, the track begins before the motion.
    shifts = np.linspace(0 if by_shape else -0.9 * span, wait, _SHIFTS)
    floating = [offset.column for _, offset in predictor.lifts]
    costs = np.full(_SHIFTS, np.inf)
    for pace in _PACES if by_shape else [1.0]:
        times = shifts[:, None] + since / pace
        cost = np.zeros(_SHIFTS)
        for column, (measured, scene) in enumerate(zip(observed.T, run.T, strict=True)):
            if (known := ~np.isnan(measured)).any():
                slid = np.interp(times[:, known], grid, scene)
                cost += _mismatch(measured[known], slid, column in floating, by_shape)
        costs = np.minimum(costs, cost)
        yield
    padded = np.pad(costs, 1, constant_values=np.inf)
    dips = np.flatnonzero((costs < padded[:-2]) & (costs <= padded[2:]))
    if not len(dips):
        return []
    best = dips[costs[dips].argmin()]
    first = dips[costs[dips] <= 1.2 * costs[best] + (0.02 if by_shape else 0.003)][0]
    starts = data.times[rows[0]] - clock.value(0) - shifts[list(dict.fromkeys([first, best]))]
    return [np.where(np.arange(len(place)) == n, start / clock.size, place) for start in starts]


def _mismatch(measured: Array, slid: Array, floating: bool, by_shape: bool) -> Array:
    """The mean square miss at each shift, after the best offset and gain if those are allowed."""
    if floating or by_shape:
        measured, slid = measured - measured.mean(), slid - slid.mean(axis=1, keepdims=True)
    if by_shape:
        gain = slid @ measured / ((slid**2).sum(axis=1) + 1e-30)
        slid = slid * np.clip(gain, 0, 100)[:, None]
    return np.asarray(np.nan_to_num((slid - measured) ** 2, nan=9.0).mean(axis=1))
