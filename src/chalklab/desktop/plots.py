"""Plots, by ImPlot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot

from chalklab.desktop.layout import first_that_fits, font, room, shortened, text_width
from chalklab.desktop.style import colour, look, px
from chalklab.drawing.shapes import Array
from chalklab.presenter.widgets import Plot

_AXIS = implot.AxisFlags_.no_highlight


def plot(widget: Plot, points: Sequence[tuple[Array, Array]]) -> None:
    """With no height of its own, it fills what is left of the region."""
    flags = implot.Flags_.no_title | implot.Flags_.no_menus | implot.Flags_.no_box_select
    flags |= implot.Flags_.no_mouse_text if widget.x.log or widget.y.log else 0
    flags |= 0 if widget.legend else implot.Flags_.no_legend
    with font(13.5):
        key_width = sum(text_width(line.label) + px(22) for line in widget.lines if line.label)
        in_a_row = key_width < room() - px(20)
        height = px(widget.height) or imgui.get_content_region_avail().y
        tallest = height - px(16 if widget.legend and in_a_row else 32)
        y_label = shortened(first_that_fits(widget.y.wordings, tallest), tallest)
        if not implot.begin_plot(
            f"##{widget.id}", imgui.ImVec2(-1, px(widget.height) or -1), flags
        ):
            return
        if widget.blank:
            _blank(widget.blank, widget.x.wordings[0], y_label)
            implot.end_plot()
            return
        implot.setup_axes(widget.x.wordings[0], y_label, _AXIS, _AXIS)
        for which, axis in ((implot.ImAxis_.x1, widget.x), (implot.ImAxis_.y1, widget.y)):
            implot.setup_axis_limits(which, axis.low, axis.high, implot.Cond_.always)
            implot.setup_axis_ticks(which, list(axis.ticks), list(axis.numbers))
        # Outside the axes, where it can hide no data: above them if it fits, or else beside them.
        implot.setup_legend(
            implot.Location_.north if in_a_row else implot.Location_.north_east,
            implot.LegendFlags_.outside | implot.LegendFlags_.horizontal * in_a_row,
        )
        for index, (line, (x, y)) in enumerate(zip(widget.lines, points, strict=True)):
            if len(x):
                _draw(f"{line.label}##{index}", x, y, colour(line.role), line.style)
        implot.end_plot()


def _blank(words: str, x_label: str, y_label: str) -> None:
    bare = _AXIS | implot.AxisFlags_.no_grid_lines | implot.AxisFlags_.no_tick_labels
    implot.setup_axes(x_label, y_label, bare, bare)
    implot.setup_axes_limits(0, 1, 0, 1, implot.Cond_.always)
    implot.plot_text(words, 0.5, 0.5)


def _draw(label: str, x: Array, y: Array, paint: Any, style: str) -> None:
    spec = implot.Spec()
    spec.line_color = spec.fill_color = spec.marker_fill_color = spec.marker_line_color = paint
    spec.line_weight, spec.marker_size = (
        (1.3 if style == "dashed" else 2) * look.scale,
        3 * look.scale,
    )
    if style == "bars":
        spec.fill_alpha, spec.line_weight = 0.75, 0.0
        implot.plot_bars(label, x, y, 0.86 * (x[1] - x[0] if len(x) > 1 else 1), spec)
        return
    if style == "area":
        spec.fill_alpha = 0.25
        implot.plot_shaded(label, x, y, 0.0, spec)
        return
    if style == "dashed":
        # Every other stretch is drawn, so the stretches are made equal.
        steps = np.hypot(np.diff(x) / (np.ptp(x) or 1), np.diff(y) / (np.ptp(y) or 1) / 3)
        gone = np.append(0, steps.cumsum())
        even = np.linspace(0, gone[-1], 2 * min(int(35 * gone[-1]) + 1, 400))
        x, y = np.interp(even, gone, x), np.interp(even, gone, y)
        spec.flags = implot.LineFlags_.segments
    if style in ("points", "dots"):
        spec.marker = implot.Marker_.circle
    if style != "dots":
        implot.plot_line(label, x, y, spec)
    if style in ("history", "dots"):
        spec.marker, start = implot.Marker_.circle, -1 if style == "history" else 0
        implot.plot_scatter(label, x[start:], y[start:], spec)
