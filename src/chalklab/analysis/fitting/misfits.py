"""Whether residuals are more than noise, judged with no knowledge of how large the noise is."""

import numpy as np

from chalklab.analysis.fitting.data import Observations
from chalklab.analysis.fitting.statistics import rms, unexplained
from chalklab.physics.vectors import Array

#: How often noise may pass for each of the six trends that are looked for.
_FALSE_ALARMS = 0.001
#: A trend that holds less than this share of the sum of squares is let be, however sure it is.
_LEAST_TREND = 0.4


def misfits(
    data: Observations,
    rows: Array,
    predicted: Array,
    origins: Array,
    scales: Array,
    close: float,
    slopes: Array | None = None,
) -> dict[int, str]:
    """The columns with "large" or "patterned" misses. One below `close` of the scale passes."""
    found = {}
    observed, predicted = data.values[rows] - origins, predicted - origins
    residuals, along = observed - predicted, _abscissa(data)[rows]
    sizes = np.maximum(scales, 0.5 * rms(observed))
    spreads = np.nanstd(data.values, axis=0)
    units = np.array([item.unit or item.readout for item in data.measured])
    for n, miss in enumerate(rms(residuals)):
        if not miss > close * scales[n]:
            continue
        known = ~np.isnan(residuals[:, n])
        run, model = residuals[known, n], predicted[known, n]
        # With several columns, none has to itself the freedom that the parameters give.
        used = np.empty((len(run), 0)) if slopes is None or len(scales) > 1 else slopes[known, n]
        # Trials of a period may differ by less than a stopwatch can show, and still fit well.
        spread = scales[n] if data.times is None else spreads[units == units[n]].max()
        if miss > 0.5 * sizes[n] or _outweighs(run, model, used, spread):
            found[n] = "large"
        elif _runs_together(run) or _has_trend(run, along[known], model, used, len(scales)):
            found[n] = "patterned"
    return found


def _abscissa(data: Observations) -> Array:
    if data.times is not None:
        return data.times
    for entry in data.varied:
        values = [setting[entry.steps] for setting in data.settings]
        if entry.numeric and len(set(values)) > 1:
            return np.array(values, float)
    return np.arange(len(data.values), dtype=float)


def _outweighs(run: Array, model: Array, used: Array, spread: float) -> bool:
    """Whether the misses rival the change that the scene claims to explain.

    The fewer the rows, the less a pattern can show, and so the smaller the miss that is let pass.
    """
    spare = max(len(run) - unexplained(run, used)[1], 1)
    allowed = min(0.12 + 0.03 * spare, 0.5) * spread
    return bool(model.std() > 0.5 * spread and np.sqrt(run @ run / spare) > allowed)


def _runs_together(run: Array) -> bool:
    """Neighbours' correlation is about 1/√N for independent noise."""
    return bool(run[1:] @ run[:-1] > min(max(0.4, 3.3 / len(run) ** 0.5), 0.9) * (run @ run))


def _has_trend(run: Array, along: Array, model: Array, used: Array, columns: int) -> bool:
    """F tests for a polynomial up to a cubic, a wrong gain, and a gain that drifts."""
    x = (along - along.mean()) / (np.ptp(along) or 1)
    swing = model - model.mean()
    trends = [[x**power for power in range(terms)] for terms in range(1, 5)]
    trends += [[x**0, swing], [x**0, swing, swing * x]]
    before, taken = unexplained(run, used)
    for trend in trends:
        after, count = unexplained(run, np.column_stack([used, *trend]))
        testable = taken < count < len(run) and after < (1 - _LEAST_TREND) * before
        if testable and (
            chance(after / before, count - taken, len(run) - count) < _FALSE_ALARMS / columns
        ):
            return True
    return False


def chance(left: float, added: int, spare: int) -> float:
    """How often `added` terms leave no more than the share `left` of noise's sum of squares.

    Noise points anywhere alike. Its angle θ from the terms' span has sin²θ = left, and a density
    that goes as sin^(spare − 1) θ cos^(added − 1) θ.

    >>> round(chance(0.25, added=2, spare=4), 4)
    0.0625
    """

    def area(end: float) -> float:
        angles = (np.arange(400) + 0.5) * end / 400
        return float(end * (np.sin(angles) ** (spare - 1) * np.cos(angles) ** (added - 1)).sum())

    return area(np.arcsin(np.sqrt(left))) / area(np.pi / 2)
