"""Plots that set methods side by side."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from chalklab.drawing.colours import LIGHT, series_role
from chalklab.errors import InputError, quoted
from chalklab.export.results import Run
from chalklab.export.run_plots import finish_axes, plot_readouts
from chalklab.physics.mechanics.comparison import Comparison
from chalklab.physics.vectors import Array
from chalklab.runtime.jupyter import new_figure
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def plot(
    results: Comparison | Mapping[str, Run] | Run, /, *names: str, against: str = "time"
) -> "Figure":
    """Plot what `World.compare` found, or readouts of several runs: those of `compare`, or any."""
    if isinstance(results, Comparison):
        if names or against != "time":
            raise InputError(tr("A World's comparison has no readouts to name. Plot it by itself."))
        return _plot_comparison(results)
    runs = {"": results} if isinstance(results, Run) else results
    if not (isinstance(runs, Mapping) and runs and all(isinstance(r, Run) for r in runs.values())):
        problem = tr(
            "plot takes what `compare` or `World.compare` returns, or a dictionary of runs, "
            "not {value}.",
            value=quoted(results),
        )
        raise InputError(problem)
    return plot_readouts({str(label): run._data for label, run in runs.items()}, names, against)


def _plot_comparison(comparison: Comparison) -> "Figure":
    from matplotlib.ticker import LogLocator

    figure = new_figure(figsize=(11, 3.8), layout="constrained")
    motion, drift, cost = figure.subplots(1, 3)
    paths: list[Array] = []
    for index, (method, each) in enumerate(comparison.items()):
        colour, path = LIGHT.colour(series_role(index + 1)), each.trajectory
        flat = path.position.shape[2] == 1
        across = path.time[:, None] if flat else path.position[:, :, 0]
        paths.append(np.stack(np.broadcast_arrays(across, path.position[:, :, 1 - flat]), axis=-1))
        motion.plot(across, paths[-1][..., 1], color=colour, linewidth=1.2)
        drift.plot(path.time, _positive(path.energy_error), color=colour, linewidth=1.2)
        label = tr(method)
        if each.order is not None:
            label = tr("{method}, order {order:.1f}", method=label, order=each.order)
        cost.plot(each.evaluations, _positive(each.errors), "o-", color=colour, label=label)
    best = int(np.argmin([each.errors[0] for each in comparison.values()]))
    _frame(motion, paths, paths[best], same_scale=not flat)
    for axis in (drift, cost):
        if any(np.isfinite(line.get_ydata()).any() for line in axis.lines):
            axis.set_yscale("log")
    cost.set_xscale("log")
    low, high = cost.get_xlim()
    cost.xaxis.set_major_locator(LogLocator(subs=(1, 3) if high < 100 * low else (1,)))
    cost.xaxis.set_major_formatter("{x:,.0f}")
    cost.tick_params("x", which="minor", labelbottom=False)
    titles = tr("Motion"), tr("Energy drift"), tr("Accuracy and cost")
    for axis, title in zip((motion, drift, cost), titles, strict=True):
        axis.set_title(title, loc="left", fontsize=11)
    finish_axes(motion, *((tr("time (s)"), "x (m)") if flat else ("x (m)", "y (m)")))
    finish_axes(drift, tr("time (s)"), tr("size of drift (J)"))
    finish_axes(cost, tr("force evaluations"), tr("error in position (m)"))
    figure.legend(loc="outside lower center", ncols=len(comparison), frameon=False)
    return figure


def _positive(values: Array) -> Array:
    """Sizes for a logarithmic axis, with a gap for any that it cannot show."""
    return np.where(np.isfinite(values) & (values != 0), np.abs(values), np.nan)


def _frame(axis: "Axes", paths: list[Array], best: Array, same_scale: bool) -> None:
    """Keep the best path large, however far another strays."""
    points, kept = np.concatenate([path.reshape(-1, 2) for path in paths]), best.reshape(-1, 2)
    size = np.ptp(kept, axis=0)
    size = np.where(size > 0, size, 1.0) if not same_scale else np.full(2, size.max() or 1.0)
    low = np.maximum(points.min(axis=0), kept.min(axis=0) - size)
    high = np.minimum(points.max(axis=0), kept.max(axis=0) + size)
    reach = 0.54 * np.maximum(high - low, size)
    if same_scale:
        reach[:] = reach.max()
        axis.set_aspect("equal")
    (left, bottom), (right, top) = (low + high) / 2 - reach, (low + high) / 2 + reach
    axis.set(xlim=(left, right), ylim=(bottom, top))
