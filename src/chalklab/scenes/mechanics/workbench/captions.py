"""Putting each name where it lies across no string, arrow or other name."""

import cmath
from collections.abc import Iterable, Sequence
from itertools import pairwise

from chalklab.drawing.canvas import Canvas, Given

_SIZE = 13
#: In points: about what a letter takes, and the room that is left round a caption.
_LETTER, _HEIGHT, _ROOM = 6.3, 15.0, 5.0


class Captions:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._lines: list[tuple[complex, complex]] = []

    def avoid(self, *points: complex) -> None:
        self._lines += pairwise(points)

    def half_size(self, words: str) -> complex:
        return complex(_LETTER * len(words.replace("_", "", 1)), _HEIGHT) * self._canvas.point / 2

    def around(self, words: str, corners: Sequence[complex]) -> list[complex]:
        """Places for it just outside a shape: above, off the upper corners, beside and below."""
        half = self.half_size(words) + (1 + 0.6j) * _ROOM * self._canvas.point
        middle = sum(corners) / len(corners)
        places = []
        for way in (1j, -1 + 1j, 1 + 1j, -1, 1, -1j, 1 - 1j, -1 - 1j):
            if way.real and way.imag:
                edge = max(corners, key=lambda c: c.imag * way.imag + 1e-6 * c.real * way.real)
                edge = complex(middle.real + way.real * 2 * _ROOM * self._canvas.point, edge.imag)
            else:
                edge = middle + way * max(((corner - middle) / way).real for corner in corners)
            places.append(edge + complex(way.real * half.real, way.imag * half.imag))
        return places

    def beyond(self, words: str, tip: complex, way: complex) -> list[complex]:
        """Places round an arrow's tip, those ahead of it first."""
        places = self.around(words, [tip])
        return sorted(places, key=lambda place: abs(cmath.phase((place - tip) / way)))

    def write(self, words: str, role: str, places: Iterable[complex]) -> None:
        """At the first place that is clear, or else at the least crowded."""
        half, best = self.half_size(words), (len(self._lines) + 1, 0j)
        for place in places:
            count = sum(_crosses(start - place, end - place, half) for start, end in self._lines)
            best = min(best, (count, place), key=lambda each: each[0])
            if not count:
                break
        place, other = best[1], half.conjugate()
        self._canvas.text((place.real, place.imag), Given(words), role, side=(0, 0), size=_SIZE)
        self.avoid(place - half, place + other, place + half, place - other, place - half)


def _crosses(start: complex, end: complex, half: complex) -> bool:
    """Whether a line meets a rectangle that is centred on the origin."""
    middle, span = (start + end) / 2, (end - start) / 2
    beside = abs(middle.real) > half.real + abs(span.real)
    above = abs(middle.imag) > half.imag + abs(span.imag)
    across = half.real * abs(span.imag) + half.imag * abs(span.real)
    return not (beside or above) and abs((span.conjugate() * middle).imag) <= across
