"""Matplotlib plots of runs: readouts that were asked for, or those that the scene opens with."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.authoring.members import Chart, Curve
from chalklab.authoring.scene import Plot, Scene
from chalklab.authoring.view import View
from chalklab.drawing.colours import LIGHT, series_role
from chalklab.errors import InputError, choose
from chalklab.export.plot_text import AS_TYPED, add_legend
from chalklab.formats.runs import RunData
from chalklab.formats.tables import flat_columns, with_unit
from chalklab.runtime.frames import chart_slices, follows_the_state
from chalklab.runtime.jupyter import new_figure
from chalklab.runtime.slow_work import finish
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr
from chalklab.text.numbers import FRIENDLY_UNITS, fitting_unit, unit_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: A readout that is an array has a line for each of its first so many entries.
_MOST_LINES = 12
_STYLES: dict[str, dict[str, Any]] = {
    "dashed": {"linestyle": "--", "linewidth": 1.2},
    "points": {"marker": "o", "markersize": 4},
    "dots": {"marker": "o", "markersize": 4, "linestyle": ""},
}


def plot_readouts(runs: Mapping[str, RunData], names: Sequence[str], against: str) -> "Figure":
    """One readout above another, in the units of `series`, with a line for each labelled run."""
    first = next(iter(runs.values()))
    numeric = [n for n in _numeric(first) if all(n in run.series for run in runs.values())]
    against = choose("readout", against, (n for n in numeric if first.series[n].ndim == 1))
    if not (chosen := [choose("readout", name, numeric) for name in names or numeric[1:2]]):
        problem = tr("{scene} has no readout that is a number to plot.", scene=first.setup.scene)
        raise InputError(problem)
    figure = new_figure(layout="constrained", figsize=(6.4, 2 + 1.6 * len(chosen)))
    axes = figure.subplots(len(chosen), sharex=True, squeeze=False)[:, 0]
    for name, axis in zip(chosen, axes, strict=True):
        lines = []
        for title, run in runs.items():
            x, column = run.series[against], run.series[name]
            for part, values in flat_columns(name, column):
                label = f"{title} {part}".strip() if column.ndim > 1 else title or name
                lines += axis.plot(x, values, label=label, marker="o" if len(x) == 1 else "")
        x_label = with_unit(against, first.units[against]) if axis is axes[-1] else ""
        finish_axes(axis, x_label, with_unit(name, first.units[name]), lines)
    return figure


def overview(run: RunData, scene: Scene | None, end: View | None) -> "Figure | None":
    """The scene's own plots, as far as they can be drawn without running it again.

    It is not a pyplot figure, so nothing but its caller shows it.
    """
    from chalklab.render.plot_fonts import AnyScriptFigure

    numeric, moved = _numeric(run), len(run.series["time"]) > 1
    chosen: list[Plot | tuple[Chart, Sequence[Curve]]] = []
    for choice in scene.plots if scene else ():
        if isinstance(choice, Plot):
            if moved and {choice.x, choice.y, *choice.also} <= set(numeric):
                chosen.append(choice)
        elif scene and (curves := _curves(scene, choice, end)):
            chosen.append((scene.charts[choice], curves))
    if moved and not chosen:
        chosen += [Plot(name) for name in numeric[1:3]]
    if not chosen:
        return None
    figure = AnyScriptFigure(figsize=(max(4.6 * len(chosen), 6), 3.1), layout="constrained")
    for each, axis in zip(chosen, figure.subplots(1, len(chosen), squeeze=False)[0], strict=True):
        if isinstance(each, Plot):
            _history(axis, each, run, scene)
        else:
            _chart(axis, *each)
    return figure


def finish_axes(axis: "Axes", x_label: str, y_label: str, named: Sequence[Any] = ()) -> None:
    """What is `named` goes in the legend, if there are a few."""
    axis.set_xlabel(x_label, **AS_TYPED)
    axis.set_ylabel(y_label, **AS_TYPED)
    axis.grid(alpha=0.25)
    axis.spines[["top", "right"]].set_visible(False)
    if 1 < len(named) <= _MOST_LINES:
        beside = {"loc": "upper left", "bbox_to_anchor": (1, 1)}  # Where it hides no data.
        add_legend(axis, named, **beside, frameon=False, fontsize=8, handlelength=1.4)


def _numeric(run: RunData) -> list[str]:
    return [name for name, column in run.series.items() if column.dtype.kind != "U"]


def _curves(scene: Scene, chart: str, end: View | None) -> Sequence[Curve]:
    if isinstance(scene, StandIn):  # A chart may be drawn from theory, and give them away.
        return ()
    if follows_the_state(scene, chart):
        return getattr(scene, chart)(end) if end else ()
    return finish(chart_slices(scene, chart))


def _history(axis: "Axes", plot: Plot, run: RunData, scene: Scene | None) -> None:
    declared, time = scene.all_readouts if scene else {}, run.series["time"]
    rows = slice(int(np.searchsorted(time, time[-1] - plot.last)) if plot.last else 0, None)

    def scale(name: str) -> tuple[str, str, float]:
        """Its label, a unit in which it reads well, and the size of that."""
        largest = float(np.fmax.reduce(np.abs(run.series[name]), axis=None, initial=0.0))
        unit, size = fitting_unit(largest, run.units[name])
        if name in declared and (shown := declared[name].shown) in FRIENDLY_UNITS:
            unit, size = shown, FRIENDLY_UNITS[shown][1]
        if name in declared:
            return tr(declared[name].label), unit, size
        return tr("Time") if name == "time" else name.capitalize(), unit, size

    (x_name, x_unit, x_size), (y_name, y_unit, y_size) = scale(plot.x), scale(plot.y)
    lines = []
    for name in (plot.y, *plot.also):
        column, readout = run.series[name][rows], declared.get(name)
        if column.ndim == 1:
            lines.append((scale(name)[0], column, readout.role if readout else "accent"))
            continue
        parts = list(getattr(scene, readout.parts)) if readout and readout.parts else []
        for index, (part, values) in enumerate(islice(flat_columns(name, column), _MOST_LINES)):
            lines.append((tr(parts[index]) if index < len(parts) else part, values, ""))
    roles = [role for _, _, role in lines]
    if "" in roles or len(set(roles)) < len(roles):
        roles = [series_role(index + 1) for index in range(len(lines))]
    x = run.series[plot.x][rows] / x_size
    for (label, values, _), role in zip(lines, roles, strict=True):
        y = np.abs(values / y_size) if plot.log else values / y_size
        axis.plot(x, y, label=label, color=LIGHT.colour(role))
    if plot.log and any((np.asarray(line.get_ydata()) > 0).any() for line in axis.lines):
        axis.set_yscale("log", nonpositive="mask")
    elif 0 < axis.dataLim.height < 1e-9 * abs(level := axis.dataLim.y1):  # It is only rounding.
        axis.set_ylim(level - abs(level) / 10, level + abs(level) / 10)
    y_label = unit_text(y_unit) if plot.also else with_unit(y_name, y_unit)
    finish_axes(axis, with_unit(x_name, x_unit), y_label, list(axis.lines))


def _chart(axis: "Axes", chart: Chart, curves: Sequence[Curve]) -> None:
    named = []
    for curve in curves:
        drawn: Any
        x, y = np.asarray(curve.x, float), np.asarray(curve.y, float)
        look: dict[str, Any] = {"label": curve.label, "color": LIGHT.colour(curve.role)}
        if curve.style == "bars":
            drawn = axis.bar(x, y, 0.86 * (x[1] - x[0] if len(x) > 1 else 1), alpha=0.75, **look)
        elif curve.style == "area":
            drawn = axis.fill_between(x, y, alpha=0.25, **look)
        else:
            (drawn,) = axis.plot(x, y, **look, **_STYLES.get(curve.style, {}))
        if curve.label:
            named.append(drawn)
    if chart.log and axis.dataLim.x1 > 0:
        axis.set_xscale("log", nonpositive="mask")
        low, high = axis.get_xlim()
        axis.tick_params("x", which="minor", labelbottom=high < 10 * low)  # More would overlap.
    if chart.log is True and axis.dataLim.y1 > 0:
        axis.set_yscale("log", nonpositive="mask")
    axis.set_title(tr(chart.title), loc="left", fontsize=10, **AS_TYPED)
    finish_axes(axis, tr(chart.x), tr(chart.y), named)
