"""The errors of a fit of a random scene.

One seed gives one history, whose accidents last from row to row and may change at the least touch
of a parameter. Its slopes and residuals then give errors that are far too small. So the slopes are
taken over wide steps and several seeds, and each seed's accidents are turned into the shift that
they would give the values.
"""

from typing import NamedTuple

import numpy as np

from chalklab.analysis.fitting.search import Search, Solution
from chalklab.analysis.fitting.statistics import rms, uncertainty
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices

_SEEDS, _SEEDS_FOR_SLOPES = 8, 3
_WIDE_STEPS = (0.1, 0.3, 0.9)


class Luck(NamedTuple):
    #: Of each place, with luck allowed for.
    errors: Array
    #: For each column, the root mean square difference between two seeds.
    scatter: Array
    #: Whether a touch of a parameter changes the history much as a new seed does.
    reshuffles: bool


def measure_luck(search: Search, found: Solution) -> Slices[Luck | None]:
    """None if the seed makes no difference, or the data were plainly made with this very seed."""
    place, rows, scales = found.place, search.some, search.scales
    if (other := (yield from search.other_luck(place))) is None:
        return None
    residuals = search.observed[rows] - found.predicted[rows]
    spare = np.isfinite(residuals).sum() - len(place)
    if spare > 3 and _size(residuals / scales) < 0.1 * np.linalg.norm(other / scales):
        return None
    runs = yield from _histories(search, place, _SEEDS)
    mean = runs.mean(axis=0)
    scatter = np.sqrt(2) * rms((runs - mean).reshape(-1, len(scales)))
    noise = float(np.linalg.norm(scatter / scales))
    slopes = np.empty((*residuals.shape, len(place)))
    for n in range(len(place)):
        slopes[..., n] = yield from _wide_slope(search, place, n, noise)
    slopes *= np.isfinite(residuals)[..., None]
    inverse = np.linalg.pinv((slopes / scales[:, None]).reshape(-1, len(place)))

    def shift(change: Array) -> Array:
        return np.asarray(inverse @ np.nan_to_num(change / scales).ravel())

    # The data have had luck of their own, and this seed's has already moved the values.
    theirs = np.std([shift(run - mean) for run in runs], axis=0, ddof=1)
    ours = shift(search.observed[rows] - mean)
    errors = np.sqrt(uncertainty(residuals, slopes, scales).errors ** 2 + theirs**2 + ours**2)
    bends = []
    for n in range(len(place)):
        bends.append((yield from search.bend(place, n, 0.01)))
    return Luck(errors, scatter, max(bends) > 0.5 * noise)


def _size(values: Array) -> float:
    return float(np.linalg.norm(rms(values)))


def _histories(search: Search, place: Array, count: int) -> Slices[Array]:
    known = []
    for seed in range(count):
        if (run := (yield from search.predict(place, search.some, seed))) is not None:
            known.append(run)
    return np.array(known or [search.observed[search.some] * np.nan])


def _wide_slope(search: Search, place: Array, n: int, noise: float) -> Slices[Array]:
    """Over the shortest step whose effect stands clear of the luck."""
    for step in _WIDE_STEPS:
        along = step * (np.arange(len(place)) == n)
        low, high = (np.clip(place + side * along, search.low, search.high) for side in (-1, 1))
        below = (yield from _histories(search, low, _SEEDS_FOR_SLOPES)).mean(0)
        above = (yield from _histories(search, high, _SEEDS_FOR_SLOPES)).mean(0)
        if _size((above - below) / search.scales) > 2 * noise:
            break
    return np.asarray(np.nan_to_num(above - below) / (high - low)[n])
