"""Draw part of a flat picture somewhere else, and larger or smaller, as a narrow pane needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.shapes import (
    Arrow,
    Circles,
    Heatmap,
    Polygon,
    Polygons,
    Segments,
    Shape,
    Text,
)


@contextmanager
def inset(canvas: Canvas, origin: Point, zoom: float = 1.0) -> Iterator[None]:
    """What is drawn meanwhile has its (0, 0) at `origin`. Lines and lettering keep their size.

    >>> canvas = Canvas(point=0.01)
    >>> with inset(canvas, (10, 0), zoom=2):
    ...     canvas.circles((1, 1), 5 * canvas.point)
    >>> canvas.shapes[0].centres, float(canvas.shapes[0].radius), canvas.point
    (array([[12.,  2.]]), 0.05, 0.01)
    """
    first, point = len(canvas.shapes), canvas.point
    canvas.point = point / zoom
    try:
        yield
    finally:
        canvas.point = point
    canvas.shapes[first:] = [_moved(shape, origin, zoom) for shape in canvas.shapes[first:]]


def _moved(shape: Shape, origin: Point, zoom: float) -> Shape:
    match shape:
        case Circles(centres, radius):
            return shape._replace(centres=centres * zoom + origin, radius=radius * zoom)
        case Segments(starts, ends):
            return shape._replace(starts=starts * zoom + origin, ends=ends * zoom + origin)
        case Arrow(start, end):
            return shape._replace(start=start * zoom + origin, end=end * zoom + origin)
        case Polygon(points):
            return shape._replace(points=points * zoom + origin)
        case Polygons(corners):
            return shape._replace(corners=corners * zoom + origin)
        case Text(at):
            return shape._replace(at=at * zoom + origin)
        case Heatmap(box=box):
            edges = (edge * zoom + shift for edge, shift in zip(box, origin * 2, strict=True))
            return shape._replace(box=Box(*edges))
    raise TypeError(type(shape).__name__)
