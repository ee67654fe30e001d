"""A fit's picture: each readout's data and model, with the residuals beneath."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from chalklab.analysis.fitting.budget import Budget
from chalklab.analysis.fitting.curves import across, is_near, model_curves
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Solution
from chalklab.formats.tables import with_unit
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import finish
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_READOUTS = 6
_DATA, _MODEL, _OFFSET = "#0072B2", "#D55E00", "#555555"


def draw(figure: "Figure", predictor: Predictor, found: Solution, title: Sequence[str]) -> None:
    data = predictor.data
    shown = data.measured[:_MOST_READOUTS]
    wide = min(len(shown), 3) if len(shown) != 4 else 2
    down = -(-len(shown) // wide)
    figure.set_layout_engine("constrained")
    figure.set_size_inches(2.5 + 4.2 * wide, 0.7 + 4.3 * down + 0.2 * len(title))
    figure.suptitle("\n".join(title), fontsize=11, parse_math=False)
    grid = figure.add_gridspec(2 * down, wide, height_ratios=[2.4, 1] * down)
    predictor = replace(predictor, budget=Budget(predictor.budget.time_limit))
    against = across(data)
    label, x = with_unit(against.name, against.unit), against.values
    curves = finish(model_curves(predictor, found.place, against))
    for n, item in enumerate(shown):
        row, column = divmod(n, wide)
        top = figure.add_subplot(grid[2 * row, column])
        below = figure.add_subplot(grid[2 * row + 1, column], sharex=top)
        size = 4 if len(x) < 200 else 1.5
        top.plot(x, data.values[:, n], "o", color=_DATA, markersize=size, label=tr("data"))
        for k, (along, values) in enumerate(curves):
            top.plot(along, values[:, n], color=_MODEL, label="_" if k else tr("fit"))
        if not curves:
            top.plot(x, found.predicted[:, n], "_", color=_MODEL, markersize=14, label=tr("fit"))
        _mark_offsets(top, predictor, found.place, n, against_time=x is data.times)
        below.axhline(0, color=_MODEL)
        below.plot(x, data.values[:, n] - found.predicted[:, n], "o", color=_DATA, markersize=size)
        top.set_ylabel(with_unit(item.name, item.unit), parse_math=False)
        below.set_ylabel(with_unit(tr("data − fit"), item.unit), parse_math=False)
        below.set_xlabel(label, parse_math=False)
        top.tick_params(labelbottom=False)
        top.grid(alpha=0.3)
        below.grid(alpha=0.3)
        if not n or predictor.offsets(found.place):
            for text in top.legend().get_texts():
                text.set_parse_math(False)
    figure.align_ylabels()


def _mark_offsets(
    axes: "Axes", predictor: Predictor, place: Array, column: int, against_time: bool
) -> None:
    """A line at each of the scene's zeros. One far from the data is only named in the key."""
    for offset, at in predictor.offsets(place):
        value = offset.value(at)
        if offset.column == column:
            style, near = "--", is_near(value, predictor.data.values[:, column])
        elif offset.column is None and against_time:
            style, near = ":", is_near(value, predictor.data.times)
        else:
            continue
        label = f"{offset.name} = {quantity(value, offset.unit)}"
        if near:
            mark = axes.axvline if offset.column is None else axes.axhline
            mark(value, color=_OFFSET, linestyle=style, linewidth=1.2, label=label)
        else:
            axes.plot([], [], " ", label=label)
