"""A letter chart as a blurred eye sees it, and the ruler along which it is held."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from chalklab.drawing.camera import Point
from chalklab.drawing.canvas import Canvas, Given
from chalklab.drawing.shapes import Array

#: The angle from side to side of the chart, in radians.
CHART_ANGLE = 0.07

_PIXELS = 240
_LETTERS = {
    "C": "01111 10000 10000 10000 01111",
    "E": "11111 10000 11110 10000 11111",
    "F": "11111 10000 11110 10000 10000",
    "H": "10001 10001 11111 10001 10001",
    "L": "10000 10000 10000 10000 11111",
    "T": "11111 00100 00100 00100 00100",
    "U": "10001 10001 10001 10001 11111",
}
# Each line's letters, the width of their strokes, and its top, in pixels.
_LINES = [("E", 13, 14), ("TF", 8, 94), ("HLEU", 5, 148), ("FUTHEL", 3, 186), ("ELHTUFEH", 2, 214)]


@cache
def _ink() -> Array:
    """The chart's Fourier transform, with a margin that keeps a blur from wrapping round."""
    ink = np.zeros((_PIXELS, _PIXELS))
    for letters, stroke, top in _LINES:
        left = (_PIXELS - stroke * (8 * len(letters) - 3)) // 2
        for place, letter in enumerate(letters):
            cells = [[int(cell) for cell in row] for row in _LETTERS[letter].split()]
            x = left + 8 * stroke * place
            ink[top : top + 5 * stroke, x : x + 5 * stroke] = np.kron(cells, np.ones((stroke,) * 2))
    return np.fft.rfft2(ink[::-1], (384, 384))


@lru_cache(maxsize=2)
def seen_chart(blur: float) -> Array:
    """A letter chart in which each point has spread to a disc of this angular diameter."""
    radius = min(blur / 2 / CHART_ANGLE * _PIXELS, 140)
    offsets = np.fft.fftfreq(384, 1 / 384)
    disc = np.clip(radius + 0.5 - np.hypot(*np.meshgrid(offsets, offsets)), 0, 1)
    ink = np.fft.irfft2(_ink() * np.fft.rfft2(disc / disc.sum()))[:_PIXELS, :_PIXELS, None]
    return np.asarray((0.98, 0.97, 0.93) - ink * (0.9, 0.88, 0.8), np.float32)


class DistanceScale:
    """A ruler from infinity, on the left, to 5 cm. It is spaced by the root of 1 / distance."""

    NEAREST = 0.05

    def __init__(self, left: float, right: float, level: float) -> None:
        self.left, self.length, self.level = left, right - left, level

    def place(self, distance: float, above: float = 0.0) -> Point:
        return self.left + self.length * min(self.NEAREST / distance, 1) ** 0.5, self.level + above

    def distance(self, x: float) -> float:
        """To two figures."""
        along = min(max((x - self.left) / self.length, 0.007), 1)
        return float(f"{self.NEAREST / along**2:.2g}")

    def samples(self) -> list[float]:
        return list(self.NEAREST / np.linspace(1e-3, 1, 120) ** 2)

    def draw(self, canvas: Canvas, sharp: Sequence[float], sparse: bool) -> None:
        """`sharp` are those of its samples that can be seen clearly. `sparse` drops some labels."""
        canvas.line([self.place(np.inf), self.place(self.NEAREST)], "solid", width=2)
        if sharp:
            ends = np.array([self.place(max(sharp)), self.place(min(sharp))])
            canvas.line(ends, "velocity", width=7)
        marks = {"∞": np.inf, "6 m": 6, "2 m": 2, "1 m": 1, "50 cm": 0.5, "25 cm": 0.25}
        for name, distance in (marks | {"15 cm": 0.15, "10 cm": 0.1, "5 cm": 0.05}).items():
            foot = self.place(distance, -9 * canvas.point)
            canvas.line([self.place(distance), foot], "solid", width=1.5)
            if not (sparse and distance in (2, 0.5, 0.15)):
                canvas.text(foot, Given(name), "muted", side=(0, -1), size=13)
