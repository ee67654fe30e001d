"""Stock pieces of a physics diagram, for any scene to draw."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas, Given
from chalklab.drawing.shapes import Array
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) / 2


def _frame(start: ArrayLike, end: ArrayLike) -> tuple[Array, Array, float]:
    """A line's start, two rows that are its direction and the one to its left, and its length."""
    origin = np.asarray(start, float)
    dx, dy = (np.asarray(end, float) - origin).tolist()
    length = math.hypot(dx, dy)
    x, y = (dx / length, dy / length) if length else (1.0, 0.0)
    return origin, np.array([(x, y), (-y, x)]), length


def _evenly(first: float, last: float, count: int) -> Array:
    """As `np.linspace`, which takes four times as long."""
    return np.arange(count) * ((last - first) / max(count - 1, 1)) + first


def spring(
    canvas: Canvas, start: ArrayLike, end: ArrayLike, role: str = "potential", coils: int = 10
) -> None:
    origin, axes, length = _frame(start, end)
    lead = min(12 * canvas.point, length / 4)
    zigzag = np.zeros((4 * coils + 3, 2))  # Along the line, and to its left.
    zigzag[1:-1, 0], zigzag[-1, 0] = _evenly(lead, length - lead, 4 * coils + 1), length
    zigzag[2:-1:4, 1], zigzag[4:-1:4, 1] = 10 * canvas.point, -10 * canvas.point
    canvas.line(origin + zigzag @ axes, role, width=2.2)


def wall(canvas: Canvas, start: ArrayLike, end: ArrayLike) -> None:
    """A fixed surface, hatched on its right as you go from start to end."""
    origin, axes, length = _frame(start, end)
    count = int(min(length / (9 * canvas.point), 300)) + 1
    roots = origin + _evenly(0, length, count)[:, None] * axes[0]
    canvas.segments(roots, roots - (axes[0] + axes[1]) * (7 * canvas.point), "solid", width=1.3)
    canvas.line([start, end], "solid", width=2.5)


def crate(
    canvas: Canvas, centre: ArrayLike, size: ArrayLike, angle: float = 0.0, role: str = "solid"
) -> None:
    """A box with a rim, turned by `angle` radians."""
    cos, sin = math.cos(angle), math.sin(angle)
    corners = _SQUARE * np.asarray(size, float)
    outline = corners @ np.array([[cos, sin], [-sin, cos]]) + np.asarray(centre, float)
    canvas.polygon(outline, role)
    canvas.line(outline, "trail", width=1.5, closed=True)


def angle_mark(
    canvas: Canvas, at: ArrayLike, start: float, end: float, label: str = "", radius: float = 46
) -> None:
    """An arc between two directions, in radians from +x. Its `radius` is in screen points."""
    turn = _evenly(start, end, 25)
    directions = np.array([np.cos(turn), np.sin(turn)]).T
    arc = np.asarray(at, float) + radius * canvas.point * directions
    canvas.line(arc, "muted", width=1.5)
    if label:
        canvas.text(arc[12], label, "muted", side=tuple(directions[12].tolist()))


def dimension(
    canvas: Canvas, start: ArrayLike, end: ArrayLike, label: str, role: str = "muted"
) -> None:
    """A measured length: a line with end ticks, labelled on its left."""
    origin, axes, length = _frame(start, end)
    ends, tick = np.array([origin, origin + axes[0] * length]), 5 * canvas.point * axes[1]
    canvas.line(ends, role, width=1.3)
    canvas.segments(ends - tick, ends + tick, role, width=1.3)
    canvas.text((ends[0] + ends[1]) / 2, label, role, side=tuple(axes[1].tolist()), size=14)


def bearing(canvas: Canvas, at: ArrayLike, rolls: bool = False) -> None:
    """A support under a point: a pin, or one on rollers."""
    top, size = np.asarray(at, float), canvas.point
    canvas.polygon(top + size * np.array([(0, 0), (-14, -22), (14, -22)]), "solid")
    if rolls:
        canvas.circles(top + size * np.array([(-8, -27), (8, -27)]), 4.5 * size, "muted")
    depth = -33 if rolls else -23
    wall(canvas, top + size * np.array((-22, depth)), top + size * np.array((22, depth)))


def halo(canvas: Canvas, place: ArrayLike) -> None:
    """Marks the thing whose values the panel is showing."""
    canvas.circles(place, 0, "text", at_least=20, ring=1.5, opacity=0.6)


def pending_line(canvas: Canvas, sketch: Sequence[Point]) -> None:
    """The first of two clicks, if there has been one, joined to the pointer."""
    for start in sketch:
        canvas.circles(start, 0, "accent", at_least=5)
        if canvas.pointer:
            canvas.line([start, canvas.pointer], "accent", dashed=True)


def border(canvas: Canvas, box: Box, role: str = "solid", width: float = 1.5) -> None:
    left, bottom, right, top = box
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    canvas.line(corners, role, width=width, closed=True)


def box_walls(canvas: Canvas, width: float, height: float, lid: bool = True) -> None:
    canvas.line([(0, height), (0, 0), (width, 0), (width, height)], "solid", width=3, closed=lid)


def pace_note(canvas: Canvas, pace: float) -> None:
    """For a scene that does not play in real time."""
    canvas.note(
        Given(tr("Each second shows {time}", time=quantity(pace, "s", 2, trim=True))), "muted"
    )
