"""From curves to a plot that a front end can draw as it is: few points, with limits and ticks."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from chalklab.authoring.members import Curve
from chalklab.drawing.colours import DARK
from chalklab.drawing.shapes import Array
from chalklab.presenter.nodes import Node
from chalklab.presenter.widgets import Axis, Line, Plot
from chalklab.text.messages import tr
from chalklab.text.numbers import number, round_step

_MOST_POINTS = 900


def plot(
    id: str, curves: Sequence[Curve], x: Axis, y: Axis, legend: bool, working: bool = False
) -> Node:
    """The axes come with no scales. With no points it has none, and may be `working` on them."""
    for curve in curves:  # A colour that does not exist is the scene's fault, not the front end's.
        DARK.colour(curve.role)
    label = tr("{y} against {x}", y=y.wordings[0], x=x.wordings[0])
    lines = tuple([Line(str(curve.label or ""), curve.role, curve.style) for curve in curves])
    points = [_drawable(curve, x.log, y.log) for curve in curves]
    if not (drawn := [pair for pair in points if len(pair[0])]):
        blank = tr("Working it out…") if working else tr("Nothing to plot yet")
        return Node(Plot(id, label, x, y, (), legend, blank))
    across, up = ([end for pair in drawn for end in _ends(pair[n])] for n in (0, 1))
    up += [0.0] * any(line.style in ("bars", "area") for line in lines)
    x, y = _scaled(x, across, 0.025, 7), _scaled(y, up, 0.08, 5)
    return Node(Plot(id, label, x, y, lines, legend), data=points)


def zoomed_plot(
    whole: Plot, curves: Sequence[Curve], limits: Sequence[float], height: float, interactive: bool
) -> Node:
    """Between these left, right, bottom and top limits, with all the detail that they can show."""
    x, y = (
        _scaled(whole.x, limits[:2], 0, 8),
        _scaled(whole.y, limits[2:], 0, 6 if height > 200 else 4),
    )
    lines = tuple([Line(str(curve.label or ""), curve.role, curve.style) for curve in curves])
    points = [_drawable(curve, x.log, y.log, (x.low, x.high)) for curve in curves]
    return Node(
        whole._replace(x=x, y=y, lines=lines, height=height, interactive=interactive), data=points
    )


def thinned(x: Array, y: Array) -> tuple[Array, Array]:
    """Fewer points, keeping each stretch's highest and lowest so that no peak is lost.

    >>> spike = np.where(np.arange(10_000) == 4321, 7.0, 0.0)
    >>> float(thinned(np.arange(10_000.0), spike)[1].max())
    7.0
    """
    if len(x) <= _MOST_POINTS:
        return x, y
    stretch = 1 << (2 * len(x) // _MOST_POINTS).bit_length()
    whole = len(x) // stretch * stretch
    table, starts = y[:whole].reshape(-1, stretch), np.arange(0, whole, stretch)
    picks = [starts + table.argmin(axis=1), starts + table.argmax(axis=1), [0, len(x) - 1]]
    keep = np.unique(np.concatenate([*picks, np.arange(whole, len(x), stretch // 8 + 1)]))
    return x[keep], y[keep]


def _drawable(
    curve: Curve, log_x: bool, log_y: bool, across: tuple[float, float] | None = None
) -> tuple[Array, Array]:
    x, y = np.asarray(curve.x, float), np.asarray(curve.y, float)
    if log_x or log_y:
        with np.errstate(all="ignore"):
            x, y = np.log10(x) if log_x else x, np.log10(y) if log_y else y
    good = (np.abs(x) < 1e100) & (np.abs(y) < 1e100)
    x, y = x[good], y[good]
    if across and len(x) > _MOST_POINTS and curve.style != "segments":
        crossing = np.flatnonzero(
            (np.fmax(x[:-1], x[1:]) >= across[0]) & (np.fmin(x[:-1], x[1:]) <= across[1])
        )
        seen = slice(crossing[0], crossing[-1] + 2) if len(crossing) else slice(0)
        x, y = x[seen], y[seen]
    return (x, y) if curve.style == "segments" else thinned(x, y)


def _ends(values: Array) -> tuple[float, float]:
    return float(np.minimum.reduce(values)), float(np.maximum.reduce(values))


def _scaled(axis: Axis, values: Sequence[float], padding: float, most_ticks: int) -> Axis:
    """Few enough ticks for a small plot, and never zoomed in on rounding."""
    low, high = min(values), max(values)
    if high - low <= 1e-8 * max(abs(low), abs(high)):
        low, high = low - (abs(low) * 0.1 or 1), high + (abs(high) * 0.1 or 1)
    margin = padding * (high - low)
    low, high = low - margin, high + margin
    step = round_step((high - low) / most_ticks)
    step = max(step, 1.0) if axis.log and high - low > 1.2 else step
    ticks = _ticks(math.ceil(low / step), math.floor(high / step), step, axis.log)
    return Axis(axis.wordings, low, high, *ticks, axis.log)


@lru_cache(64)
def _ticks(
    first: int, last: int, step: float, log: bool
) -> tuple[tuple[float, ...], tuple[str, ...]]:
    ticks = tuple(count * step for count in range(first, last + 1))
    if log:
        return ticks, tuple(number(10**tick, 2, trim=True) for tick in ticks)
    return ticks, tuple(number(tick, 11, trim=True) for tick in ticks)
