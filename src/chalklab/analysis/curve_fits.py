"""The best line or curve through some points, and the slope, area and mean of a stretch of them.

A fit makes the sum of the squared residuals least, with every point counting alike, as a
spreadsheet's does. Its uncertainties are standard errors, which come from the scatter about it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.numerics.roots import bisect
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: How many numbers each shape has to find.
SHAPES = {"line": 2, "parabola": 3, "power": 2, "exponential": 2, "levelling": 3, "sine": 4}
#: A first guess is sought among so many of the points.
_SAMPLE = 500


class CurveFit(NamedTuple):
    """The `values` are in the order in which they are written:

    line  m x + b            parabola     a x² + b x + c       sine  A sin(ω x + φ) + C
    power  A xⁿ              exponential  A exp(k x)           levelling  A exp(k x) + C
    """

    values: Array
    #: NaN, if there are no more points than values.
    errors: Array
    curve: Callable[[Array], Array]
    #: The usual size of a residual.
    scatter: float


def fit_curve(shape: str, x: Array, y: Array) -> CurveFit:
    """
    >>> fit_curve("line", np.array([0.0, 1, 2]), np.array([1.0, 3, 5])).values.round(9).tolist()
    [2.0, 1.0]
    """
    if len(np.unique(x)) < SHAPES[shape]:
        problem = tr(
            "This fit needs points at {count} different places or more.", count=SHAPES[shape]
        )
        raise InputError(problem)
    if shape == "power" and x.min() <= 0:
        raise InputError(tr("A power needs every x to be above 0. Select a stretch where it is."))
    # The sums are made in u, which runs from −1 to 1, so that no digits are lost to a large x.
    along = np.log if shape == "power" else np.asarray
    middle, half = (along(x).max() + along(x).min()) / 2, float(np.ptp(along(x))) / 2
    u = (along(x) - middle) / half
    with np.errstate(all="ignore"):
        rate = _best_rate(shape, u, y)
        columns = _columns(shape, u, rate)
        amounts = np.linalg.lstsq(columns, y)[0]
        residuals, spare = y - columns @ amounts, len(x) - SHAPES[shape]
        scatter = math.sqrt(residuals @ residuals / spare) if spare else math.nan
        found, slopes = amounts, columns
        if rate is not None:
            found = np.append(amounts, rate)
            slopes = np.column_stack([columns, _change_with_rate(shape, u, rate, amounts)])
        values, mixing = _as_written(shape, found, middle, half)
        sizes = np.linalg.norm(slopes, axis=0) + 1e-300
        errors = scatter * np.linalg.norm(
            mixing / sizes @ np.linalg.pinv(slopes / sizes, 1e-13), axis=1
        )
    if not np.isfinite(values).all():
        raise InputError(tr("No such curve comes near these points."))
    return CurveFit(
        values,
        errors,
        lambda at: _columns(shape, (along(at) - middle) / half, rate) @ amounts,
        scatter,
    )


def _columns(shape: str, u: Array, rate: float | None) -> Array:
    """Once its rate is chosen, each shape is a sum of these, which linear algebra can weigh."""
    if rate is None:
        return np.vander(u, SHAPES[shape])
    waves = [np.sin(rate * u), np.cos(rate * u)] if shape == "sine" else [np.exp(rate * u)]
    return np.column_stack(waves + [np.ones(len(u))] * (shape in ("sine", "levelling")))


def _change_with_rate(shape: str, u: Array, rate: float, amounts: Array) -> Array:
    if shape == "sine":
        return u * (amounts[0] * np.cos(rate * u) - amounts[1] * np.sin(rate * u))
    return u * amounts[0] * np.exp(rate * u)


def _best_rate(shape: str, u: Array, y: Array) -> float | None:
    """The best of many trials, and then the bottom of the hollow that it lies in."""
    if shape in ("line", "parabola"):
        return None

    def fitted(rate: float, some: Array | slice = slice(None)) -> tuple[Array, Array]:
        columns = _columns(shape, u[some], rate)
        amounts = np.linalg.lstsq(columns, y[some])[0]
        return amounts, y[some] - columns @ amounts

    def is_past(rate: float) -> bool:
        amounts, residuals = fitted(rate)
        return bool(residuals @ _change_with_rate(shape, u, rate, amounts) < 0)

    trials = _frequencies(u, y) if shape == "sine" else np.sinh(np.linspace(-5.5, 5.5, 80)) / 3
    # Even spacing could hide a wave, so the sample is spaced by the golden ratio.
    some = (
        (np.arange(_SAMPLE) * 0.6180339887 % 1 * len(u)).astype(np.int64)
        if len(u) > _SAMPLE
        else slice(None)
    )
    misfits = np.array([np.sum(fitted(rate, some)[1] ** 2) for rate in trials])
    best = int(np.argmin(misfits))
    low, high = trials[max(best - 1, 0)], trials[min(best + 1, len(trials) - 1)]
    return bisect(is_past, low, high, halvings=45).after


def _frequencies(u: Array, y: Array) -> Array:
    """Those to try: all that a few points could show, or those near the peak of a spectrum."""
    count = len(np.unique(u))
    if count < 60:
        return np.arange(0.2, math.pi * (count - 1) / 2, 0.2)
    order = np.argsort(u)
    even = np.interp(np.linspace(-1, 1, count), u[order], y[order])
    peak = int(np.abs(np.fft.rfft(even - even.mean(), 4 * count)).argmax())
    guess = math.pi * peak / 4 * (count - 1) / count
    return np.arange(max(guess - 3, 0.1), guess + 3, 0.2)


def _as_written(shape: str, found: Array, middle: float, half: float) -> tuple[Array, Array]:
    """The values in terms of x, and how each changes with each of those that were found."""
    if shape in ("line", "parabola"):
        a, b = 1 / half, -middle / half
        mixing = np.array(
            [[a, 0], [b, 1]]
            if shape == "line"
            else [[a * a, 0, 0], [2 * a * b, a, 0], [b * b, b, 1]]
        )
        return mixing @ found, mixing
    rate = found[-1] / half
    if shape == "sine":
        s, c, level = found[:3]
        size = np.hypot(s, c)
        phase = (math.atan2(c, s) - rate * middle + math.pi) % math.tau - math.pi
        rows = [
            [s / size, c / size, 0, 0],
            [0, 0, 0, 1 / half],
            [-c / size**2, s / size**2, 0, -middle / half],
            [0, 0, 1, 0],
        ]
        return np.array([size, rate, phase, level]), np.array(rows)
    back = np.exp(-rate * middle)
    size, swing = found[0] * back, -found[0] * back * middle / half
    if shape == "levelling":
        return np.array([size, rate, found[1]]), np.array(
            [[back, 0, swing], [0, 0, 1 / half], [0, 1, 0]]
        )
    return np.array([size, rate]), np.array([[back, swing], [0, 1 / half]])


def area_under(x: Array, y: Array, low: float, high: float) -> float:
    """∫ y dx along the points in their order, so that a loop gives the area inside it.

    >>> area_under(np.array([0.0, 2.0]), np.array([0.0, 4.0]), 1, 5)
    3.0
    """
    start, end, run = x[:-1].clip(low, high), x[1:].clip(low, high), np.diff(x)
    slope = np.divide(np.diff(y), run, out=np.zeros(len(run)), where=run != 0)
    return float((y[:-1] + slope * ((start + end) / 2 - x[:-1])) @ (end - start))
