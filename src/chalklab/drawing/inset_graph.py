"""A graph that is part of a scene's picture, so that things on it can be dragged."""

from collections.abc import Mapping
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.canvas import Canvas, Given
from chalklab.drawing.shapes import Array
from chalklab.text.numbers import round_step


class InsetGraph(NamedTuple):
    """It fills `box` in the world, and shows the values within `spans`: by default, 0 to 1."""

    box: Box
    spans: Box = Box(0, 0, 1, 1)

    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Where values are drawn.

        >>> InsetGraph(Box(1, 1, 3, 2), Box(0, 0, 100, 10)).place(50, 10)
        array([2., 2.])
        """
        across, up = _mapped(np.asarray(x), np.asarray(y), self.spans, self.box)
        places = np.empty((*np.broadcast(across, up).shape, 2))
        places[..., 0], places[..., 1] = across, up
        return places

    def read(self, x: float, y: float) -> Point:
        """The values at a place."""
        across, up = _mapped(np.asarray(x), np.asarray(y), self.box, self.spans)
        return float(across), float(up)

    def draw_backing(self, canvas: Canvas, title: str) -> None:
        """A tinted panel, for a graph that needs no axes."""
        canvas.rectangle(self.box[:2], self.box[2:], "muted", opacity=0.1)
        canvas.text((self.box.left, self.box.top), title, "muted", side=(1, 1), size=14)

    def draw_scale(self, canvas: Canvas) -> None:
        """Round numbers along its bottom edge."""
        left, bottom, right, _ = self.spans
        step = round_step((right - left) / 5)
        for tick in step * np.arange(ceil(left / step), floor(right / step) + 1):
            foot = self.place(tick, bottom)
            canvas.line([foot, foot - (0, 4 * canvas.point)], "muted", width=1)
            canvas.text(foot, Given(f"{tick:.10g}"), "muted", side=(0, -1), size=13)

    def draw_axes(
        self,
        canvas: Canvas,
        title: str,
        x_label: str,
        x_ticks: Mapping[float, str],
        y_ticks: Mapping[float, str],
    ) -> None:
        left, bottom, right, top = self.spans
        for x, words in x_ticks.items():
            canvas.line(self.place(x, [bottom, top]), "control", width=1)
            canvas.text(self.place(x, bottom), Given(words), "muted", side=(0, -1), size=13)
        for y, words in y_ticks.items():
            canvas.line(self.place([left, right], y), "control", width=1)
            canvas.text(self.place(left, y), Given(words), "muted", side=(-1, 0), size=13)
        canvas.line(self.place([left, left, right], [top, bottom, bottom]), "solid", width=1.5)
        middle = (left + right) / 2
        if title:
            canvas.text(self.place(middle, top), title)
        below = self.place(middle, bottom) - (0, 20 * canvas.point)
        canvas.text(below, x_label, "muted", side=(0, -1), size=14)


def _mapped(x: Array, y: Array, source: Box, target: Box) -> tuple[Array, Array]:
    across = (x - source.left) / (source.right - source.left) * (target.right - target.left)
    up = (y - source.bottom) / (source.top - source.bottom) * (target.top - target.bottom)
    return target.left + across, target.bottom + up
