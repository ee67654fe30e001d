"""Where a diagram's labels go: beside what they name, and clear of wires, meters and each other.

A part that has no room for all of its label gets less of it. Zooming in brings back the rest.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.labels import LINE_HEIGHT
from chalklab.drawing.shapes import Array

#: The lines that a label may have. A part's `TITLE` is its `NAME` and its `VALUE` together.
TITLE, NAME, VALUE, READING = range(4)
_WORDINGS = [
    (TITLE, READING),
    (NAME, VALUE, READING),
    (VALUE, READING),
    (TITLE,),
    (NAME, VALUE),
    (VALUE,),
    (NAME,),
]
#: In screen points: the clear space round a label, and how far `Canvas.text` stands off its place.
_MARGIN, _STAND_OFF = 2.5, 7
_SIDES = [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (0, -1)]


class Subject(NamedTuple):
    """A part's body or a node, the width in points of each line or 0, and the sides to try."""

    box: Box
    widths: tuple[int, ...]
    sides: tuple[Point, ...]


class Spot(NamedTuple):
    """A line's place and side for `Canvas.text`, and the room that it takes."""

    line: int
    at: Point
    side: Point
    box: Box


def width_of(text: str, size: float) -> int:
    """A little over the truth. A scene has no font to measure with."""
    ems = sum(
        0.3 if letter in " .,:il" else 0.9 if letter in "mwMW" or letter > "\u2e80" else
        0.6 if letter.isdigit() or letter.islower() else 0.72
        for letter in text
    )  # fmt: skip
    return int(np.ceil(ems * size))


def node_subject(at: Point, title: str, name: str, size: float) -> Subject:
    """Where its name and voltage have no room, its name alone may have."""
    widths = width_of(title, size), width_of(name, size), 0, 0
    return Subject(Box(*at, *at), widths, tuple(_SIDES))


@lru_cache(maxsize=8)
def place(
    subjects: tuple[Subject, ...],
    obstacles: tuple[Box, ...],
    view: Box | None,
    point: float,
    size: float,
) -> list[list[Spot]]:
    """For each subject, the lines of its label that have room. The first are served first."""
    taken = np.array(obstacles, float).reshape(-1, 4)
    placed: list[list[Spot]] = []
    for subject in subjects:
        placed.append([])
        if not _are_clear(np.array([subject.box]), taken[:0], view)[0]:
            continue
        for spots in _choices(subject, point, size):
            boxes = np.array([spot.box for spot in spots])
            if _are_clear(boxes, taken, view).all():
                placed[-1], taken = spots, np.vstack([taken, boxes])
                break
    return placed


def first_clear(choices: Sequence[Box], taken: Sequence[Box], view: Box | None) -> Box:
    """The first that is in view and covers nothing, or else the very first."""
    return choices[int(_are_clear(np.array(choices), np.array(taken), view).argmax())]


def _are_clear(boxes: Array, taken: Array, view: Box | None) -> Array:
    low, high = boxes[:, :2], boxes[:, 2:]
    apart = (taken[:, 2:] <= low[:, None]) | (high[:, None] <= taken[:, :2])
    return np.all(apart[..., 0] | apart[..., 1], axis=1) & np.array(
        ((low >= view[:2]) & (high <= view[2:])).all(axis=1) if view else True
    )


def _choices(subject: Subject, point: float, size: float) -> Iterator[list[Spot]]:
    """The fullest wording first, and for each the nearest place first."""
    wordings = (tuple(line for line in each if subject.widths[line]) for each in _WORDINGS)
    for lines in filter(None, dict.fromkeys(wordings)):
        for slide, side in product((0, 9, -9, 18, -18, 27, -27), subject.sides):
            if len(lines) > 1 and not side[0]:  # A level part has its reading on its other side.
                name = _stacked(subject, lines[:-1], side, slide, point, size)
                yield name + _stacked(subject, lines[-1:], (0, -side[1]), slide, point, size)
            yield _stacked(subject, lines, side, slide, point, size)


def _stacked(
    subject: Subject, lines: Sequence[int], side: Point, slide: float, point: float, size: float
) -> list[Spot]:
    """One under another on a `side` of the subject, and slid along that side by so many points."""
    left, bottom, right, top = subject.box
    pitch, gap = LINE_HEIGHT * size * point, (_MARGIN + 2) * point
    x = (left + right) / 2 + side[0] * ((right - left) / 2 + gap)
    y = (bottom + top) / 2 + side[1] * ((top - bottom + len(lines) * pitch) / 2 + gap)
    x, y = (x + slide * point, y) if side[1] else (x, y + slide * point / 2)
    spots = []
    for row, line in enumerate(lines):
        level, half = y + ((len(lines) - 1) / 2 - row) * pitch, subject.widths[line] * point / 2
        middle, reach = x + side[0] * half, half + _MARGIN * point
        box = Box(middle - reach, level - pitch / 2, middle + reach, level + pitch / 2)
        spots.append(Spot(line, (x - side[0] * _STAND_OFF * point, level), (side[0], 0), box))
    return spots
