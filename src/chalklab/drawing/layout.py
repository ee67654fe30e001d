"""Turn a display list into marks: apply the camera and the theme, and add the grid and captions."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from chalklab.drawing import heatmaps, perspective, shapes
from chalklab.drawing.camera import FARTHEST, Camera, Rect, is_small
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import NIGHT, Colour, Theme
from chalklab.drawing.free_body import draw_free_body
from chalklab.drawing.labels import LINE_HEIGHT, Labels, Measure
from chalklab.drawing.marks import (
    Discs,
    Fill,
    Glows,
    Label,
    Mark,
    Picture,
    Strokes,
    arrow_marks,
    polygon_marks,
)
from chalklab.drawing.orbit import AnyCamera, OrbitCamera
from chalklab.text.numbers import quantity, round_step

#: The parts of a picture, left to right. Their places are in any unit, from its top left corner.
Panes = Sequence[tuple[Rect, Canvas, AnyCamera]]

_ToScreen = Callable[[shapes.Array], shapes.Array]
_CAPTION, _LEAST_SIZE = 15.0, 12


def extent(panes: Panes) -> tuple[float, float]:
    last = panes[-1][0]
    return last.x + last.width, last.y + last.height


def grid_step(scale: float) -> float:
    return round_step(55 / scale)


def lay_out(
    canvas: Canvas,
    camera: AnyCamera,
    theme: Theme,
    measure: Measure,
    grid: bool,
    captions: bool = True,
) -> list[Mark]:
    """Without `captions` there is no text but headlines, as a thumbnail wants."""
    page = _Page(camera, NIGHT if canvas.dark else theme, Labels(camera.size, measure))
    if page.theme is not theme:
        theme, corners = page.theme, np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        page.marks.append(Fill(corners * camera.size, theme.colour("background")))
    lines, numbers = _grid(camera, theme, measure) if grid and type(camera) is Camera else ((), ())
    page.marks += lines
    page.notes(canvas.notes)
    maps = [shape for shape in canvas.shapes if isinstance(shape, shapes.Heatmap) and shape.label]
    page.alerts(canvas.alerts, above=72 if maps else 30)
    insets = [shape for shape in canvas.shapes if isinstance(shape, shapes.FreeBody)]
    largest = max((inset.largest for inset in insets), default=0.0)
    for place, inset in enumerate(insets):
        draw_free_body(page.labels, inset._replace(largest=largest), theme, place, len(insets))
    if grid:
        page.scale_bar(grid_step(camera.scale))
    for place, heatmap in enumerate(maps):
        heatmaps.draw_colour_bar(page.labels, heatmap, theme, place)
    page.add(canvas.shapes)
    for label, width in numbers:
        page.labels.put(label, width)
    if captions:
        return page.marks + page.labels.marks + page.ink
    headlines = [mark for mark in page.labels.marks if isinstance(mark, Label) and mark.size >= 24]
    return [*page.marks, *headlines]


def _to_screen_together(listed: Sequence[shapes.Shape], camera: AnyCamera) -> _ToScreen:
    """`to_screen` for the points of these lines, circles and polygons, worked out in one go.

    A picture has dozens of short arrays, and NumPy takes about as long over each as over them all.
    """
    if isinstance(camera, OrbitCamera):  # Its lines and balls need their depths too.
        return camera.to_screen
    parts: list[shapes.Array] = []
    tables = []
    for shape in listed:
        if type(shape) is shapes.Segments:
            parts += shape.starts, shape.ends
        elif type(shape) is shapes.Circles or type(shape) is shapes.Polygon:
            parts.append(shape[0])
        elif type(shape) is shapes.Polygons:
            parts.append(rows := shape.corners.reshape(-1, 2))
            tables.append((shape.corners, rows))
    placed, first = {}, 0
    together = camera.to_screen(np.concatenate(parts) if parts else np.empty((0, 2)))
    for part in parts:
        placed[id(part)] = together[first : (first := first + len(part))]
    for corners, rows in tables:
        placed[id(corners)] = placed[id(rows)].reshape(corners.shape)
    return lambda points: placed[id(points)]


class _Page:
    def __init__(self, camera: AnyCamera, theme: Theme, labels: Labels) -> None:
        self.camera, self.theme, self.labels = camera, theme, labels
        self.marks: list[Mark] = []
        self.ink: list[Mark] = []
        self._small = is_small(camera.size)

    def _lettering(self, size: float) -> float:
        """In a small pane it is smaller, but never too small to read."""
        return min(size, max(round(0.85 * size), _LEAST_SIZE)) if self._small else size

    def add(self, listed: Sequence[shapes.Shape]) -> None:
        camera, marks, colour = self.camera, self.marks, self.theme.colour
        screen, in_space = _to_screen_together(listed, camera), isinstance(camera, OrbitCamera)
        if isinstance(camera, OrbitCamera):
            lines = perspective.strokes([s for s in listed if type(s) is shapes.Segments], camera)
            balls = perspective.balls([s for s in listed if type(s) is shapes.Circles], camera)
        for shape in listed:
            match shape:
                case shapes.Segments():
                    starts, ends, role, width, dashed, opacity = shape
                    paint = colour(role, opacity)
                    if in_space:
                        starts, ends, depth = next(lines)
                        marks.append(Strokes(starts, ends, width, paint, dashed, depth))
                    else:
                        marks.append(Strokes(screen(starts), screen(ends), width, paint, dashed))
                case shapes.Text():
                    at, text, role, (right, up), size, plate, _ = shape
                    backing = colour("background") if plate else None
                    spot = camera.point_to_screen(at.tolist())
                    size = self._lettering(size)
                    self.labels.beside(spot, text, size, colour(role), (right, -up), backing)
                case shapes.Circles() if in_space:
                    centres, radii, front = next(balls)
                    marks.append(Discs(centres, radii, self._paint(shape), shape.ring, front))
                case shapes.Circles():
                    marks.append(self._discs(shape, screen))
                case shapes.Polygon():
                    marks += polygon_marks(screen(shape.points), colour(shape.role, shape.opacity))
                case shapes.Arrow():
                    self._arrow(shape)
                case shapes.Light(starts, ends, colours, width, spread):
                    starts, ends = camera.to_screen(starts), camera.to_screen(ends)
                    marks.append(Glows(starts, ends, width, colours, spread * camera.scale))
                case shapes.Polygons(corners, role, opacity) if len(corners):
                    marks.append(Fill(screen(corners), colour(role, opacity)))
                case shapes.Heatmap(box=box, smooth=smooth):
                    picture = heatmaps.pixels(shape, self.theme)
                    marks.append(Picture(camera.to_screen([box[:2], box[2:]]), picture, smooth))
                case shapes.Ground(level) if isinstance(camera, Camera):
                    width, height = camera.size
                    y = min(max(camera.point_to_screen((0, level))[1], -9), height + 9)
                    edge = np.array([(0, y), (width, y), (width, height + 9), (0, height + 9)])
                    marks.append(Fill(edge, colour("ground")))
                    marks.append(Strokes(edge[:1], edge[1:2], 2, colour("solid")))
                case shapes.Ink(ends, role, width):
                    starts, ends = ends.swapaxes(0, 1).clip(-FARTHEST, FARTHEST).copy()
                    # An edge of the ground's colour sets it off from whatever is under it.
                    self.ink.insert(0, Strokes(starts, ends, width + 2.5, colour("background")))
                    self.ink.append(Strokes(starts, ends, width, colour(role)))

    def _paint(self, circles: shapes.Circles) -> shapes.Array | Colour:
        if circles.hue is None:
            return self.theme.colour(circles.role, circles.opacity)
        return self.theme.rainbow(circles.hue)

    def _discs(self, circles: shapes.Circles, screen: _ToScreen) -> Discs:
        centres, radius, _, _, at_least, ring, _ = circles
        size: shapes.Array | float
        if radius.ndim:
            size = np.minimum(np.maximum(radius * self.camera.scale, at_least), FARTHEST)
        else:
            size = float(min(max(radius.item() * self.camera.scale, at_least), FARTHEST))
        return Discs(screen(centres), size, self._paint(circles), ring)

    def _arrow(self, arrow: shapes.Arrow) -> None:
        tail = self.camera.point_to_screen(arrow.start.tolist())
        tip = self.camera.point_to_screen(arrow.end.tolist())
        paint = self.theme.colour(arrow.role, arrow.opacity)
        marks = arrow_marks(tail, tip, arrow.width, paint)
        self.marks += marks
        if marks and arrow.label:
            # In 3D a label may lie over a surface of any colour.
            plate = self.theme.colour("background", 0.75) if len(arrow.start) == 3 else None
            side = (tip[0] - tail[0], tip[1] - tail[1])
            self.labels.beside(tip, arrow.label, self._lettering(16), paint, side, plate=plate)

    def scale_bar(self, step: float) -> None:
        width, paint = self.camera.size[0], self.theme.colour("muted")
        right, left, y = width - 14, width - 14 - step * self.camera.scale, 30.0
        if self._small and not self.labels.is_free(left, y - 20, right, y + 4):
            return
        starts = np.array([(left, y), (left, y - 4), (right, y - 4)])
        ends = np.array([(right, y), (left, y + 4), (right, y + 4)])
        self.labels.marks.append(Strokes(starts, ends, 1.5, paint))
        text = quantity(step, "m", trim=True)
        length = self.labels.measure(text, 13)
        corner = ((left + right - length) / 2, y - 4 - 13 * LINE_HEIGHT)
        self.labels.put(Label(corner, text, 13, paint), length)
        self.labels.reserve(Rect(left, y - 4, right - left, 8))

    def notes(self, notes: list[shapes.Note]) -> None:
        if not notes:
            return
        size, inset, pitch = (_LEAST_SIZE, 4, 16.0) if self._small else (_CAPTION, 8, 20.25)
        left, top, room = 2 + 2 * inset, 2 + 1.5 * inset, self.camera.size[0] - 4 - 4 * inset
        marks: list[Mark] = []
        row, end, width, in_key = -1, 0.0, 0.0, False
        for text, role, swatch, _ in notes:
            paint, indent = self.theme.colour(role), (size + 1) * swatch
            for index, line in enumerate(self.labels.wrap(text, size, room - indent)):
                length = indent + self.labels.measure(line, size)
                # In a small pane the entries of a key share a line, so as to cover less.
                shares = (
                    self._small and in_key and swatch and not index and end + 10 + length < room
                )
                row, start = (row, end + 10) if shares else (row + 1, 0.0)
                x, y, end = left + start, top + row * pitch, start + length
                if swatch and not index:
                    marks.append(Discs(np.array([(x + 5, y + size * 19 / 30)]), 4.5, paint))
                marks.append(Label((x + indent, y), line, size, paint))
                width, in_key = max(width, end), swatch and self._small
        plate = Rect(inset, inset, width + 2 * (left - inset), pitch * (row + 1) + 3 + inset)
        self.labels.plate(plate, self.theme.colour("panel", 0.86))
        self.labels.marks += marks

    def alerts(self, alerts: list[str], above: float) -> None:
        bottom, size = self.camera.size[1] - above, self._lettering(_CAPTION)
        for alert in alerts:
            lines = self.labels.wrap(alert, size, min(self.camera.size[0] - 60, 640))
            width = max(self.labels.measure(line, size) for line in lines)
            height, left = len(lines) * size * LINE_HEIGHT, (self.camera.size[0] - width) / 2
            bottom -= height + 20
            plate = Rect(left - 12, bottom, width + 24, height + 14)
            self.labels.plate(plate, self.theme.colour("control", 0.95))
            for row, line in enumerate(lines):
                corner = (left, bottom + 7 + row * size * LINE_HEIGHT)
                self.labels.marks.append(Label(corner, line, size, self.theme.colour("warning")))


@lru_cache(maxsize=4)
def _grid(
    camera: Camera, theme: Theme, measure: Measure
) -> tuple[Sequence[Mark], Sequence[tuple[Label, float]]]:
    """The lines of a 2D picture's grid, and the numbers along its edges, each with its width.

    They are kept while the camera is still. Metres are written alike in every language.
    """
    step, (left, bottom, right, top) = grid_step(camera.scale), camera.visible()
    xs, ys = _ticks(left, right, step), _ticks(bottom, top, step)
    lines = [(x, bottom, x, top) for x in xs] + [(left, y, right, y) for y in ys]
    if not lines:
        return (), ()
    ends = camera.to_screen(np.array(lines).reshape(-1, 2))
    paint, height, numbers = theme.colour("muted", 0.75), 12 * LINE_HEIGHT, []
    for index, (value, (x, y)) in enumerate(zip(xs + ys, ends[::2].tolist(), strict=True)):
        text = quantity(value, "m", 6, trim=True)
        width = measure(text, 12)
        if index < len(xs):
            corner = (x - width / 2, camera.size[1] - 4 - height)
        else:
            corner = (7.0, y - 8 - height / 2)
        numbers.append((Label(corner, text, 12, paint), width))
    ends = np.floor(ends) + 0.5  # On whole points, so that they stay sharp.
    ends.flags.writeable = False
    return [Strokes(ends[::2], ends[1::2], 1, theme.colour("grid"))], numbers


def _ticks(low: float, high: float, step: float) -> list[float]:
    first, count = math.ceil(low / step), int(min((high - low) // step + 1, 200))
    return [(first + n) * step for n in range(count)]
