"""The free-body diagram: an inset that does not move with the camera.

It is at the right of the pane, except that in a narrow pane a lone one goes to the bottom corner.
"""

import math

import numpy as np

from chalklab.drawing.camera import Box, Point, Rect, is_narrow, is_small
from chalklab.drawing.colours import Theme
from chalklab.drawing.labels import Labels
from chalklab.drawing.marks import Discs, Label, Mark, arrow_marks
from chalklab.drawing.shapes import FreeBody
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

_WIDTH, _TALLEST, _TOP = 240.0, 200.0, 44.0
#: The shares of a narrow pane's height that go to the diagram, and to a line of notes.
_BELOW, _ABOVE = 0.31, 0.08


def above_free_body(box: Box) -> Box:
    """The frame that keeps this box clear of the notes and a lone diagram, in a narrow pane."""
    whole = (box.top - box.bottom) / (1 - _BELOW - _ABOVE)
    return box._replace(bottom=box.bottom - _BELOW * whole, top=box.top + _ABOVE * whole)


def _plate(pane: Point, place: int, count: int) -> Rect:
    width, tallest, top = _WIDTH, _TALLEST, _TOP
    if is_small(pane):
        width, tallest, top = (176.0, 140.0, 40.0) if count == 1 else (140.0, 140.0, 8.0)
    if is_narrow(pane) and count == 1:
        height = min(max(_BELOW * pane[1], 96), _TALLEST)
        return Rect(pane[0] - width - 8, pane[1] - height - 6, width, height)
    height = min(tallest, (pane[1] - top - 20) / count - 6)
    return Rect(pane[0] - width - 8, top + place * (height + 6), width, height)


def draw_free_body(page: Labels, body: FreeBody, theme: Theme, place: int, count: int) -> None:
    plate = _plate(page.size, place, count)
    width, height = plate[2:]
    # The size of its type, the room for its title, and that for the title and two captions.
    letters, title, spare = (12, 16, 56) if is_small(page.size) else (14, 20, 72)
    page.plate(plate, theme.colour("panel", 0.92))
    inset, paint = Labels((width, height), page.measure), theme.colour("force")
    corner = title - 18
    inset.beside((2, corner), body.title, letters, theme.colour("muted"), (1, 1))
    forces = {symbol: force.tolist() for symbol, force in body.forces.items()}
    net = math.hypot(*map(sum, zip(*forces.values(), strict=True)))
    words = tr("net {force}", force=quantity(net, "N", 3) if net > 1e-9 * body.largest else "0")
    inset.beside((width - 2, corner), words, letters, theme.colour("text"), (-1, 1))

    def on_page(x: float, y: float) -> Point:
        return plate.x + x, plate.y + y

    centre_x, centre_y = width / 2, (height + title) / 2
    scale = (height - spare) / 2 / (body.largest or 1.0)
    inset.reserve(Rect(centre_x - 6, centre_y - 6, 12, 12))
    headings: list[Point] = []
    arrows: list[Mark] = []
    captions, titles = [], len(inset.marks)
    for symbol, force in sorted(forces.items(), key=lambda item: -math.hypot(*item[1])):
        if (size := math.hypot(*force)) > 1e-9 * body.largest:
            dx, dy = force[0] / size, -force[1] / size
            # Forces that point the same way are set side by side.
            lane = sum(dx * other[0] + dy * other[1] > 0.98 for other in headings)
            headings.append((dx, dy))
            aside = (-dy, dx) if lane % 2 else (dy, -dx)
            shift, length = 10 * ((lane + 1) // 2), max(size * scale, 9)
            tail_x, tail_y = centre_x + shift * aside[0], centre_y + shift * aside[1]
            x, y = tail_x + dx * length, tail_y + dy * length
            arrows += arrow_marks(on_page(tail_x, tail_y), on_page(x, y), 3, paint)
            if max(abs(dx), abs(dy)) > 0.98:
                left, top = min(tail_x, x) - 2, min(tail_y, y) - 2
                inset.reserve(Rect(left, top, max(tail_x, x) + 2 - left, max(tail_y, y) + 2 - top))
            side = aside if lane else (dx, dy)
            if abs(dy) < 0.3 and abs(x - centre_x) > 25:  # No room beyond its tip.
                side = (0, side[1] or -1)
                y += math.copysign(3, side[1])
            captions.append(((x, y), f"{symbol} {quantity(size, 'N', 3)}", side))
    for tip, words, side in captions:
        inset.beside(tip, words, letters, paint, side)

    labels = [
        Label(on_page(*mark.corner), *mark[1:]) for mark in inset.marks if type(mark) is Label
    ]
    dot = Discs(np.array([on_page(centre_x, centre_y)]), 5, theme.colour("body"))
    page.marks += [*labels[:titles], *arrows, *labels[titles:], dot]
