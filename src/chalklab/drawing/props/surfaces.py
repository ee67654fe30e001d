"""An endless surface with distances marked on it, for a view that rides along with a body."""

import math

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.canvas import Canvas, Given
from chalklab.text.numbers import quantity, round_step


def ruled_surface(canvas: Canvas, through: ArrayLike, along: ArrayLike, reading: float) -> None:
    """Ground to the right of the unit vector `along`. At `through` its ruler shows `reading`."""
    origin, ahead = np.asarray(through, float), np.asarray(along, float)
    point, into = canvas.point, np.array([ahead[1], -ahead[0]])
    ends = origin + np.outer([-3000, 3000], point * ahead)
    canvas.polygon([*ends, *(ends[::-1] + 3000 * point * into)], "ground")
    canvas.line(ends, "solid", width=2.5)
    step = round_step(75 * point) / 5
    counts = math.floor(reading / step) + np.arange(-75, 76)
    offsets, major = counts * step - reading, counts % 5 == 0
    places = origin + np.outer(offsets, ahead)
    feet = places + np.outer(np.where(major, 13, 6), point * into)
    canvas.segments(places, feet, "solid", width=1.5)
    numbered = major & (np.abs(offsets) > 70 * point)
    for count, foot in zip(counts[numbered], feet[numbered], strict=True):
        label = quantity(count * step, "m", 7, trim=True)
        canvas.text(foot + 12 * point * into, Given(label), "muted", side=(0, 0), size=13)


def braced_crate(canvas: Canvas, centre: ArrayLike, along: ArrayLike, size: float) -> None:
    """A square packing case whose base lies `along` a unit vector."""
    x, y = np.asarray(along, float) * size / 2
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) @ np.array([[x, y], [-y, x]])
    outer, inner = (np.asarray(centre, float) + share * corners for share in (1, 0.8))
    canvas.polygon(outer, "hover")
    canvas.polygon(inner, "control")
    canvas.segments(inner[:2], inner[2:], "hover", width=7)
    canvas.line(outer, "trail", width=1.5, closed=True)
