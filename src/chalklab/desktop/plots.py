"""Plots, by ImPlot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot

from chalklab.desktop.layout import first_that_fits, font, places, room, shortened, text_width
from chalklab.desktop.style import colour, look, px
from chalklab.drawing.camera import Rect
from chalklab.drawing.shapes import Array
from chalklab.presenter.intents import PlotPointer, Press
from chalklab.presenter.widgets import Plot

_AXIS = implot.AxisFlags_.no_highlight


def plot(
    widget: Plot, points: Sequence[tuple[Array, Array]], was_held: bool
) -> PlotPointer | Press | None:
    """With no height of its own, it fills what is left of the region.

    Returns what the mouse did.
    """
    flags = implot.Flags_.no_title | implot.Flags_.no_menus | implot.Flags_.no_box_select
    flags |= implot.Flags_.no_mouse_text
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
            return None
        if widget.blank:
            _blank(widget.blank, widget.x.wordings[0], y_label)
            implot.end_plot()
            return None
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
        done = _mouse_on(widget, was_held)
        implot.end_plot()
        return done


def _mouse_on(widget: Plot, was_held: bool) -> PlotPointer | Press | None:
    io, (left, top), (width, height) = imgui.get_io(), implot.get_plot_pos(), implot.get_plot_size()
    places[widget.id] = area = Rect(left, top, max(width, 1), max(height, 1))
    over = area.contains((io.mouse_pos.x, io.mouse_pos.y)) and imgui.is_window_hovered(
        imgui.HoveredFlags_.allow_when_blocked_by_active_item
    )
    if not widget.interactive:
        if over:
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
        return Press(widget.id) if over and imgui.is_mouse_clicked(0) else None
    if over:  # The wheel zooms, and must not scroll the dialog too.
        imgui.internal.set_key_owner(imgui.Key.mouse_wheel_y, imgui.get_id(widget.id))
    pressed, ended = over and imgui.is_mouse_clicked(0), was_held and not imgui.is_mouse_down(0)
    moved = io.mouse_delta.x or io.mouse_delta.y or io.mouse_wheel
    if not (pressed or ended or (moved and (over or was_held))):
        return None
    at = (io.mouse_pos.x - left) / area.width, 1 - (io.mouse_pos.y - top) / area.height
    return PlotPointer(
        widget.id, at, pressed or (was_held and not ended), io.mouse_wheel, io.key_shift
    )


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
    if style == "band":
        spec.fill_alpha = 0.4
        implot.plot_shaded(label, x, np.full(len(x), y.max()), float(y.min()), spec)
        return
    if style == "segments":
        spec.flags, spec.line_weight = implot.LineFlags_.segments, 1.3 * look.scale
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
