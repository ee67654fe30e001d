"""A track too long for the budget is fitted over its first part, which beats no answer at all."""

from dataclasses import replace

import numpy as np

from chalklab.analysis.fitting.budget import SlowRunError
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Search
from chalklab.runtime.slow_work import Slices

#: A search needs about this many passes over the table. A shortened one gets half as many again.
_PASSES = 20
_FEWEST_ROWS = 20


def affordable_search(predictor: Predictor) -> Slices[Search]:
    """Of the whole table if the budget allows. Its `predictor` has the rows that were kept."""
    budget = predictor.budget
    try:
        search = yield from Search.begin(predictor)
    except SlowRunError as error:
        if (shorter := _shortened(predictor, error.progress / budget.used)) is None:
            raise
        return (yield from Search.begin(shorter))
    if budget.used * _PASSES > 1 and (shorter := _shortened(predictor, 1 / budget.used)):
        return (yield from Search.begin(shorter))
    return search


def _shortened(predictor: Predictor, passes: float) -> Predictor | None:
    """`passes` is how many of the whole table the budget would pay for."""
    data = predictor.data
    if data.times is None or data.varied:
        return None
    start = 0.0 if predictor.has_own_clock else data.times.min()
    span = (np.ptp(data.times) + start) * passes / (1.5 * _PASSES)
    rows = np.flatnonzero(data.times - data.times.min() + start <= span)
    if np.isfinite(data.values[rows]).sum(axis=0).min() < _FEWEST_ROWS + len(predictor.free):
        return None
    settings = [data.settings[row] for row in rows]
    kept = replace(data, values=data.values[rows], times=data.times[rows], settings=settings)
    return replace(predictor, data=kept)
