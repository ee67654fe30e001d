"""What lies on and round a circuit diagram: moving charge, meters, a pegboard and a parts tray."""

import math

import numpy as np

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.props.circuit_symbols import draw_part
from chalklab.drawing.shapes import Array

#: From a probe's tip, or the middle of the clamp, to where it is held. A part is 1 long.
PROBE_GRIP, CLAMP_GRIP = np.array((-0.42, -0.26)), np.array((0.42, -0.2))
#: Past this length of a screen point, a part is no larger than on a phone.
SMALL = 1 / 50
_DOTS_A_LENGTH, _MOST_DOTS = 4, 4000
_TURN, _T = np.linspace(0, math.pi / 2, 6), np.linspace(0, 1, 20)[:, None]
_QUARTER_CIRCLE = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1)
#: The weights of a quadratic Bézier curve's three points, all along it.
_BEZIER = np.hstack([(1 - _T) ** 2, 2 * _T * (1 - _T), _T**2])


def rounded(box: Box, radius: float) -> Array:
    half = np.subtract(box[2:], box[:2]) / 2
    quarter = half - radius + radius * _QUARTER_CIRCLE
    outline = np.vstack([quarter, quarter[::-1] * (-1, 1), -quarter, quarter[::-1] * (1, -1)])
    return np.asarray(outline + half + box[:2])


def draw_pegboard(canvas: Canvas, board: Box) -> None:
    xs, ys = np.arange(board.left, board.right + 1), np.arange(board.bottom, board.top + 1)
    pegs = np.stack(np.meshgrid(xs, ys), axis=-1)
    canvas.circles(pegs, 0, "solid", at_least=min(2.2, 0.1 / canvas.point), opacity=0.7)


def draw_tile(canvas: Canvas, tile: Box, symbol: str, title: str, chosen: bool, over: bool) -> None:
    """One kind of part in the tray. The pointer may be `over` it."""
    outline = rounded(tile, 0.09)
    canvas.polygon(outline, "control" if over or chosen else "panel")
    if chosen:
        canvas.line(outline, "accent", closed=True)
    height = tile.top - tile.bottom
    x, y = (tile.left + tile.right) / 2, tile.top - 0.38 * height
    draw_part(canvas, symbol, (x - 0.45 * height, y), (x + 0.45 * height, y))
    size = min(14, 0.2 * height / canvas.point)
    if size >= 10:
        role = "text" if chosen else "muted"
        canvas.text(
            (x, tile.bottom + 0.2 * height), title, role, side=(0, 0), size=max(round(size), 12)
        )


def draw_charge(canvas: Canvas, spans: Array, drift: Array, bodies: Array, role: str) -> None:
    """Dots along (n, 2, 2) spans, each moved on by its `drift`. Parts with `bodies` hide them."""
    lengths = np.hypot(*(spans[:, 1] - spans[:, 0]).T)
    counts = np.maximum(np.rint(lengths * _DOTS_A_LENGTH), 1).astype(int)
    if counts.sum() > _MOST_DOTS:
        return
    which = np.repeat(np.arange(len(spans)), counts)
    order = np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts)
    along = (order + (drift[which] * _DOTS_A_LENGTH + 0.5) % 1) / counts[which]
    body = np.minimum(0.26 * lengths, 36 * canvas.point)[which]
    seen = ~bodies[which] | (np.abs(along - 0.5) * lengths[which] > body)
    places = spans[which, 0] + along[:, None] * (spans[which, 1] - spans[which, 0])
    radius = min(3.8, 0.055 / canvas.point)
    canvas.circles(places[seen], 0, "background", at_least=radius + 1.3)
    canvas.circles(places[seen], 0, role, at_least=radius)


def draw_direction(canvas: Canvas, start: Array, end: Array) -> None:
    """An arrowhead on a part's lead, pointing from `start` to `end`."""
    span = end - start
    along = span / np.hypot(*span) * min(6.5 * canvas.point, 0.08 * np.hypot(*span))
    across, middle = 0.8 * along[::-1] * (-1, 1), start + 0.89 * span
    canvas.polygon([middle + along, middle - along + across, middle - along - across], "current")


def draw_voltmeter(canvas: Canvas, probes: tuple[Point, Point], reading: str) -> None:
    """Two probes, the positive first, with the meter on the lead between them."""
    tips = np.array(probes)
    grips = tips + PROBE_GRIP
    across = np.abs(tips[0] - tips[1])[::-1] + 1e-9
    middle = grips.mean(axis=0) - across / np.hypot(*across) * _point(canvas) * (44, 34)
    for tip, grip, role in zip(tips, grips, ("positive", "negative"), strict=True):
        lead = _BEZIER @ np.array([grip, grip + (grip - tip) * 0.7, middle])
        canvas.line(lead, role, width=1.5, opacity=0.7)
        canvas.line([tip, grip], "muted", width=2)
        canvas.line([tip + 0.4 * (grip - tip), grip], role, width=7 * _point(canvas) / canvas.point)
        canvas.circles(tip, 0, role, at_least=3)
    _display(canvas, middle, reading, "electric")


def draw_clamp(canvas: Canvas, at: Point, reading: str, hanging: bool) -> None:
    """An ammeter that closes round a wire. Its display is beside it, or `hanging` under it."""
    grip = at + CLAMP_GRIP
    canvas.circles(at, 0.13, "magnetic", ring=3)
    canvas.line(
        [at + 0.36 * (grip - at), grip], "magnetic", width=7 * _point(canvas) / canvas.point
    )
    offset = np.array((0, -28) if hanging else (52, 0)) * _point(canvas)
    _display(canvas, grip + offset, reading, "magnetic")


def _point(canvas: Canvas) -> float:
    """The meters keep their size on screen, until that would dwarf the parts."""
    point = min(canvas.point, 1 / 54)
    # Their lettering stops at 12 points, and then gives way to a dial.
    return max(point, 0.75 * canvas.point) if point > 0.6 * canvas.point else point


def _display(canvas: Canvas, at: Array | Point, reading: str, role: str) -> None:
    point = _point(canvas)
    if (size := round(16 * point / canvas.point)) < 10:  # Too small to read, so it is only a dial.
        canvas.circles(at, 0.3, "panel")
        canvas.circles(at, 0.3, role, ring=1.5)
        canvas.line(np.add(at, [(-0.06, -0.14), (0.12, 0.16)]), role, width=1.5)
        return
    half = np.array([39, 13]) * point
    outline = rounded(Box.around([at - half, at + half]), 5 * point)
    canvas.polygon(outline, "panel")
    canvas.line(outline, role, width=1.5, closed=True)
    canvas.text(at, reading, role, side=(0, 0), size=size)
