"""From the world, in metres with y up, to the screen, in points with y down."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float]
#: One point or many, as arrays, tuples or any mix of them.
Places = ArrayLike | Sequence[Any]
#: In points. A run that blows up must not overflow the renderer's single precision.
FARTHEST = 1e7


def is_narrow(pane: Point) -> bool:
    """Whether a picture should stack what it would otherwise put side by side."""
    return pane[0] < 1.3 * pane[1]


def is_small(pane: Point) -> bool:
    """Whether it is about as wide as a phone, so that margins and lettering have to give way."""
    return pane[0] < 520


def margin_in(pane: Point) -> float:
    return 14.0 if is_small(pane) else 34.0


class Box(NamedTuple):
    """A region of the world."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Places, margin: float = 0.0) -> "Box":
        # NumPy reduces along a row in memory many times faster than down a column.
        columns = np.asarray(points).reshape(-1, 2).T.copy()
        (left, bottom), (right, top) = columns.min(axis=1).tolist(), columns.max(axis=1).tolist()
        return cls(left - margin, bottom - margin, right + margin, top + margin)

    @property
    def size(self) -> float:
        return max(self.right - self.left, self.top - self.bottom)

    def union(self, other: "Box") -> "Box":
        xs, ys = self[::2] + other[::2], self[1::2] + other[1::2]
        return Box(float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys)))


class Rect(NamedTuple):
    """A region of the screen, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    def scaled(self, factor: float) -> "Rect":
        return Rect(*(value * factor for value in self))

    def columns(self, count: int, gap: float = 0.0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [self._replace(x=self.x + n * (width + gap), width=width) for n in range(count)]


@dataclass(frozen=True)
class Camera:
    """Looks at (x, y) through a pane of `size` points, at `scale` points to the metre."""

    x: float
    y: float
    scale: float
    size: Point

    @classmethod
    def fit(cls, box: Box, size: Point, margin: float = 34.0) -> "Camera":
        left, bottom, right, top = map(float, box)
        width, height = (max(side - 2 * margin, side / 2) for side in size)
        metres = max((right - left) / width, (top - bottom) / height) or 1 / width
        return cls((left + right) / 2, (bottom + top) / 2, 1 / metres, size)

    def to_screen(self, points: Places) -> NDArray[Any]:
        screen = np.array(points, float)
        across, down = screen[..., 0], screen[..., 1]
        across -= self.x
        down -= self.y
        across *= self.scale
        down *= -self.scale
        screen.clip(-FARTHEST, FARTHEST, out=screen)
        across += self.size[0] / 2
        down += self.size[1] / 2
        return screen

    def point_to_screen(self, point: Sequence[float]) -> Point:
        """For a single point, plain numbers cost a tenth as much as an array."""
        across = min(max((point[0] - self.x) * self.scale, -FARTHEST), FARTHEST)
        down = min(max((self.y - point[1]) * self.scale, -FARTHEST), FARTHEST)
        return across + self.size[0] / 2, down + self.size[1] / 2

    def to_world(self, point: Point) -> Point:
        return (
            self.x + (point[0] - self.size[0] / 2) / self.scale,
            self.y - (point[1] - self.size[1] / 2) / self.scale,
        )

    def visible(self) -> Box:
        (left, top), (right, bottom) = self.to_world((0, 0)), self.to_world(self.size)
        return Box(left, bottom, right, top)

    def panned(self, dx: float, dy: float) -> "Camera":
        return Camera(self.x - dx / self.scale, self.y + dy / self.scale, self.scale, self.size)

    def zoomed(self, factor: float, about: Point) -> "Camera":
        """The place under `about` stays under it."""
        x, y = self.to_world(about)
        return Camera(
            x + (self.x - x) / factor, y + (self.y - y) / factor, self.scale * factor, self.size
        )

    def toward(self, goal: Any, fraction: float) -> "Camera":
        metres = (1 - fraction) / self.scale + fraction / goal.scale
        x, y = self.x + (goal.x - self.x) * fraction, self.y + (goal.y - self.y) * fraction
        return Camera(x, y, 1 / metres, goal.size)
