"""A brush to paint on a grid. The strokes are a parameter, so what is painted is saved."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from chalklab.authoring.editor import drag_of, drag_to, press
from chalklab.authoring.members import action
from chalklab.authoring.offers import TouchControl
from chalklab.authoring.params import Changes, Part, param
from chalklab.authoring.scene import Scene
from chalklab.authoring.view import View
from chalklab.drawing.camera import Box
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.heatmaps import cell_runs
from chalklab.errors import choose
from chalklab.physics.vectors import Array, Point, distance_to_segment

ERASER = "eraser"
RUB_OUT = TouchControl("right click", "Rub out")


class Stroke(Part):
    """A straight dab of some paint, with round ends."""

    paint: str = param()
    start: Point = param(unit="m", limits=(-1e30, 1e30))
    end: Point = param(unit="m", limits=(-1e30, 1e30))
    radius: float = param(unit="m", limits=(0, 1e30))

    def scaled(self, by: float) -> "Stroke":
        start, end = np.multiply((self.start, self.end), by)
        return self.changed(start=start, end=end, radius=self.radius * by)


def painted(
    strokes: Sequence[Stroke], paints: Sequence[str], box: Box, shape: tuple[int, int]
) -> Array:
    """Each cell's paint, by its index in `paints`, or -1 where there is none. Row 0 is the lowest.

    >>> dab = Stroke(paint="wall", start=(0.5, 0.5), end=(1.5, 0.5), radius=0.1)
    >>> painted([dab], ["wall"], Box(0, 0, 3, 2), (2, 3)).tolist()
    [[0, 0, -1], [-1, -1, -1]]
    """
    cells = np.full(shape, -1, np.int8)
    for stroke in strokes:
        paint = choose("paint", stroke.paint, [*paints, ERASER])
        # A stroke never changes, so its cells are found once, however often the model is rebuilt.
        known = vars(stroke).setdefault("_cells", {})
        if (box, shape) not in known:
            known[box, shape] = _covered(stroke, box, shape)
        cells.flat[known[box, shape]] = -1 if paint == ERASER else paints.index(paint)
    return cells


def _covered(stroke: Stroke, box: Box, shape: tuple[int, int]) -> Array:
    size = np.subtract(box[2:], box[:2]) / shape[::-1]
    radius = max(stroke.radius, 0.71 * size.max())  # Any thinner, and a slanting wall would leak.
    near = Box.around([stroke.start, stroke.end], radius)
    low, high = (
        np.clip((corner - np.array(box[:2])) / size, 0, shape[::-1])
        for corner in (near[:2], near[2:])
    )
    columns, rows = np.meshgrid(
        *(np.arange(int(a), np.ceil(b), dtype=int) for a, b in zip(low, high, strict=True))
    )
    centres = (np.stack([columns, rows], axis=-1) + 0.5) * size + box[:2]
    inside = distance_to_segment(centres, np.array(stroke.start), np.array(stroke.end)) <= radius
    return (rows * shape[1] + columns)[inside]


class Painted(Scene):
    """A scene to paint on. It gives the `brush`, and builds from `painted(strokes, …)`."""

    strokes: tuple[Stroke, ...] = param([], live=True)
    _touch_controls: Sequence[TouchControl] = (RUB_OUT,)

    @property
    def brush(self) -> tuple[str, float]:
        """The paint and the radius that a drag lays down now."""
        raise NotImplementedError

    @action("left press", "left drag")
    def lay_paint(self, now: View, at: Point, key: str) -> Changes | None:
        """Paint"""
        paint, radius = self.brush
        if pressed := key == "left press":
            press(now, at)
        drag = drag_of(now)
        if not drag or (not pressed and np.hypot(*np.subtract(at, drag.end)) < radius / 2):
            return None
        drag_to(now, at)
        stroke = Stroke(paint=paint, start=drag.end, end=at, radius=radius)
        return {"strokes": [*self.strokes, stroke]}

    @action("right click")
    def rub_out(self, now: View, at: Point) -> Changes:
        """Rub out"""
        dab = Stroke(paint=ERASER, start=at, end=at, radius=2.5 * self.brush[1])
        return {"strokes": [*self.strokes, dab]}

    @action("Backspace", button="Clear painting")
    def clear_painting(self, now: View, at: Point) -> Changes:
        """Clear"""
        return {"strokes": []}

    def draw_brush(self, canvas: Canvas) -> None:
        if canvas.pointer:
            canvas.circles(canvas.pointer, self.brush[1], "text", ring=1.5, at_least=3, opacity=0.7)

    def draw_paint(self, canvas: Canvas, cells: Array, box: Box, paint: str, role: str) -> None:
        """Fill the `cells` that hold a paint, and smooth their steps with its latest strokes."""
        size = np.subtract(box[2:], box[:2]) / cells.shape[::-1]
        if not cells.any():
            return
        canvas.polygons(cell_runs(cells, box), role)
        # An earlier stroke may have been partly rubbed out or painted over.
        latest = list(takewhile(lambda stroke: stroke.paint == paint, reversed(self.strokes)))
        for radius in {stroke.radius for stroke in latest}:
            ends = np.array([(s.start, s.end) for s in latest if s.radius == radius])
            width = (2 * radius + size.max()) / canvas.point
            canvas.segments(ends[:, 0], ends[:, 1], role, width=width)
