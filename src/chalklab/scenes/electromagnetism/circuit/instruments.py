"""What lies on and round a circuit diagram: moving charge, meters, a pegboard and a parts tray."""

import math
from itertools import product

import numpy as np

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.props.circuit_symbols import draw_part
from chalklab.drawing.shapes import Array

#: From a probe's tip, or the middle of the clamp, to where it is held. A part is 1 long.
PROBE_GRIP, CLAMP_GRIP = np.array((-0.42, -0.26)), np.array((0.42, -0.2))
#: Past this length of a screen point, a part is no larger than on a phone.
SMALL = 1 / 50
#: In points, the moves that a display may make from its usual place, the shortest first.
_SHIFTS = np.array(
    sorted(product(range(-144, 145, 12), range(-72, 73, 12)), key=lambda xy: math.hypot(*xy))
)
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


def voltmeter_places(point: float, probes: tuple[Point, Point]) -> list[Box]:
    """Where its display may go, the best first, if a screen point is so long."""
    tips, size = np.array(probes), _meter_point(point)
    across = np.abs(tips[0] - tips[1])[::-1] + 1e-9
    middle = (tips + PROBE_GRIP).mean(axis=0) - across / np.hypot(*across) * size * (44, 34)
    return _displays(middle, point, 39)


def clamp_places(point: float, at: Point) -> list[Box]:
    return _displays(at + CLAMP_GRIP + (58 * _meter_point(point), 0), point, 46)


def _displays(best: Array, point: float, half_width: float) -> list[Box]:
    size = _meter_point(point)
    half = np.array([half_width, 13]) * size if _is_legible(point) else np.array([0.3, 0.3])
    return [Box(*(at - half).tolist(), *(at + half).tolist()) for at in best + _SHIFTS * size]


def probe_boxes(point: float, probes: tuple[Point, Point], display: Box) -> list[Box]:
    """What the probes and their leads cover."""
    spots = [tip + share * PROBE_GRIP for tip in np.array(probes) for share in np.linspace(0, 1, 5)]
    leads = [spot for tip in np.array(probes) for spot in _lead(tip, display)[::2]]
    return [Box.around(s, 4 * point) for s in spots] + [Box.around(s, 2 * point) for s in leads]


def clamp_boxes(point: float, at: Point, display: Box) -> list[Box]:
    along = np.linspace(0, 1, 6)[:, None]
    spots = [
        *(at + along * CLAMP_GRIP),
        *(at + CLAMP_GRIP + along * (_middle(display) - at - CLAMP_GRIP)),
    ]
    return [Box.around(np.array(at), 0.13 + 2 * point), *(Box.around(s, 4 * point) for s in spots)]


def _lead(tip: Array, display: Box) -> Array:
    return _BEZIER @ np.array([tip + PROBE_GRIP, tip + 1.7 * PROBE_GRIP, _middle(display)])


def _middle(box: Box) -> Array:
    return np.add(box[:2], box[2:]) / 2


def draw_voltmeter(canvas: Canvas, probes: tuple[Point, Point], display: Box, reading: str) -> None:
    """Two probes, the positive first, with the meter on the lead between them."""
    tips = np.array(probes)
    for tip, grip, role in zip(tips, tips + PROBE_GRIP, ("positive", "negative"), strict=True):
        canvas.line(_lead(tip, display), role, width=1.5, opacity=0.7)
        canvas.line([tip, grip], "muted", width=2)
        canvas.line(
            [tip + 0.4 * (grip - tip), grip],
            role,
            width=7 * _meter_point(canvas.point) / canvas.point,
        )
        canvas.circles(tip, 0, role, at_least=3)
    _display(canvas, display, reading, "electric")


def draw_clamp(canvas: Canvas, at: Point, display: Box, reading: str, way: Point | None) -> None:
    """An ammeter that closes round a wire. An arrow shows which `way` counts as positive."""
    grip, point = at + CLAMP_GRIP, _meter_point(canvas.point)
    canvas.circles(at, 0.13, "magnetic", ring=3)
    canvas.line([at + 0.36 * (grip - at), grip], "magnetic", width=7 * point / canvas.point)
    canvas.line([grip, _middle(display)], "magnetic", width=1.5, opacity=0.7)
    if not (way and _is_legible(canvas.point)):
        _display(canvas, display, reading, "magnetic")
        return
    _display(canvas, display, reading, "magnetic", indent=8 * point)
    axes = np.array([way, way[::-1]]) * point
    centre = _middle(display) - (35 * point, 0)
    canvas.line(centre + np.array([(-7, 0), (2, 0)]) @ axes, "magnetic", width=2)
    canvas.polygon(centre + np.array([(8, 0), (0, 4.5), (0, -4.5)]) @ axes, "magnetic")


def _meter_point(point: float) -> float:
    """The meters keep their size on screen, until that would dwarf the parts."""
    shrunk = min(point, 1 / 54)
    # Their lettering stops at 12 points, and then gives way to a dial.
    return max(shrunk, 0.75 * point) if shrunk > 0.6 * point else shrunk


def _is_legible(point: float) -> bool:
    return round(16 * _meter_point(point) / point) >= 10


def _display(canvas: Canvas, box: Box, reading: str, role: str, indent: float = 0.0) -> None:
    at, point = _middle(box), _meter_point(canvas.point)
    if not _is_legible(canvas.point):
        canvas.circles(at, 0.3, "panel")
        canvas.circles(at, 0.3, role, ring=1.5)
        canvas.line(np.add(at, [(-0.06, -0.14), (0.12, 0.16)]), role, width=1.5)
        return
    outline = rounded(box, 5 * point)
    canvas.polygon(outline, "panel")
    canvas.line(outline, role, width=1.5, closed=True)
    canvas.text(at + (indent, 0), reading, role, side=(0, 0), size=round(16 * point / canvas.point))
