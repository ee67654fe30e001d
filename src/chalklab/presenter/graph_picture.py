"""A large graph as a picture for a report. It is drawn as a scene is, with a point for a metre."""

import textwrap
from collections.abc import Sequence

import numpy as np

from chalklab.drawing.camera import Box, Camera, Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.layout import Panes
from chalklab.drawing.props import border
from chalklab.drawing.shapes import Array
from chalklab.presenter.nodes import Node
from chalklab.presenter.widgets import Line, Plot

_WIDTH, _HEIGHT, _LINE = 800, 500, 22


def graph_panes(node: Node, notes: Sequence[str]) -> Panes:
    plot, canvas = node.widget, Canvas(1.0)
    assert isinstance(plot, Plot)
    notes = [line for words in notes for line in textwrap.wrap(words, 110)]
    box = Box(80, 60 + _LINE * len(notes), _WIDTH - 30, _HEIGHT - 45)
    low, size = (
        np.array([plot.x.low, plot.y.low]),
        np.array([plot.x.high - plot.x.low, plot.y.high - plot.y.low]),
    )

    def placed(x: Array | float, y: Array | float) -> Array:
        shares = (np.column_stack(np.broadcast_arrays(x, y)) - low) / size
        return box[:2] + shares * np.subtract(box[2:], box[:2])

    for tick, words in zip(plot.x.ticks, plot.x.numbers, strict=True):
        canvas.line(ends := placed(tick, np.array([plot.y.low, plot.y.high])), "control", width=1)
        canvas.text(ends[0], words, side=(0, -1), size=14)
    for tick, words in zip(plot.y.ticks, plot.y.numbers, strict=True):
        canvas.line(ends := placed(np.array([plot.x.low, plot.x.high]), tick), "control", width=1)
        canvas.text(ends[0], words, side=(-1, 0), size=14)
    border(canvas, box, "muted")
    zero = float(placed(0.0, 0.0)[0, 1].clip(box.bottom, box.top))
    for line, (x, y) in zip(plot.lines, node.data, strict=True):
        if len(x):
            _draw(canvas, line, placed(x, y), box, zero)
        if line.label and plot.legend:
            canvas.note(line.label, line.role, swatch=True)
    names, canvas.notes = canvas.notes, []
    for index, note in enumerate(names):
        canvas.text(
            (box.right - 6, box.top - 14 - 18 * index),
            note.text,
            note.role,
            side=(-1, 0),
            size=14,
            plate=True,
        )
    canvas.text(((box.left + box.right) / 2, box.bottom - 26), plot.x.wordings[0], side=(0, -1))
    canvas.text((10, box.top + 20), plot.y.wordings[0], side=(1, 0))
    for index, words in enumerate(notes):
        canvas.text(
            (10, _LINE * (len(notes) - index) - 6),
            words,
            side=(1, 0),
            size=14,
        )
    return [
        (
            Rect(0, 0, _WIDTH, _HEIGHT),
            canvas,
            Camera(_WIDTH / 2, _HEIGHT / 2, 1.0, (_WIDTH, _HEIGHT)),
        )
    ]


def _draw(canvas: Canvas, line: Line, points: Array, box: Box, zero: float) -> None:
    held = points.clip(box[:2], box[2:])
    if line.style == "band":
        canvas.rectangle(tuple(held[0]), tuple(held[-1]), line.role, opacity=0.12)
    elif line.style in ("bars", "area"):
        half = 0.43 * (points[1, 0] - points[0, 0]) if len(points) > 1 else 6
        sides = (points[:, :1] + (-half, half)).clip(box.left, box.right)
        is_bars = line.style == "bars"
        lefts, rights = sides.T if is_bars else (held[:-1, 0], held[1:, 0])
        tops = (held[:, 1],) * 2 if is_bars else (held[:-1, 1], held[1:, 1])
        corners = [
            (lefts, 0 * lefts + zero),
            (rights, 0 * lefts + zero),
            (rights, tops[1]),
            (lefts, tops[0]),
        ]
        canvas.polygons(
            np.transpose(corners, (2, 0, 1)), line.role, opacity=0.75 if is_bars else 0.25
        )
    elif line.style != "dots":
        pairs = (
            (points[:-1:2], points[1::2]) if line.style == "segments" else (points[:-1], points[1:])
        )
        canvas.segments(
            *_clipped(*pairs, box),
            line.role,
            width=1.3 if line.style in ("dashed", "segments") else 2,
        )
    if line.style in ("dots", "points"):
        canvas.circles(points[(held == points).all(axis=1)], 3.5, line.role)


def _clipped(starts: Array, ends: Array, box: Box) -> tuple[Array, Array]:
    """The part of each line that is in the box."""
    run = np.where(ends == starts, 1e-12, ends - starts)
    first, second = (box[:2] - starts) / run, (box[2:] - starts) / run
    enters = np.minimum(first, second).max(axis=1, initial=0)[:, None]
    leaves = np.maximum(first, second).min(axis=1, initial=1)[:, None]
    kept = (enters < leaves)[:, 0]
    return (starts + enters * run)[kept], (starts + leaves * run)[kept]
