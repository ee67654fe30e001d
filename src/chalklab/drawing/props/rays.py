"""Rays of light on a dark table, and the glass, mirrors and lamps among them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.canvas import Canvas, Given
from chalklab.drawing.colours import NIGHT
from chalklab.drawing.shapes import Array

# Light shows only against the dark, so these are the same in both themes.
INK, FAINT, CHOSEN = "#e8ecf2", "#98a5b8", "#5cb3ff"
_GLASS, _RIM, _SILVER, _CASE = "#5aa0e0", "#8fbde6", "#d5dce6", "#46536a"


def draw_glass(canvas: Canvas, outline: ArrayLike, index: float, chosen: bool = False) -> None:
    """The higher its index, the deeper its tint. It hides the glass beneath."""
    depth = 0.42 * math.tanh(max(index - 1, 0) * 0.9)
    dark, tint = (255 * np.array(NIGHT.colour(role)[:3]) for role in ("background", _GLASS))
    canvas.polygon(outline, "#" + bytes((dark + depth * (tint - dark)).astype(np.uint8)).hex())
    role, width = (CHOSEN, 2.2) if chosen else (_RIM, 1.2)
    canvas.line(outline, role, width=width, closed=True, opacity=1 if chosen else 0.7)


def draw_mirror(canvas: Canvas, path: Array, chosen: bool = False) -> None:
    canvas.line(path, CHOSEN if chosen else _CASE, width=6)
    canvas.line(path, _SILVER, width=2.5)


def draw_source(
    canvas: Canvas, at: ArrayLike, aim: Array, width: float, role: str, chosen: bool = False
) -> None:
    """A laser, or a box as wide as its beam, with the mouth at `at`."""
    half, back = max(width / 2, 0) + 7 * canvas.point, (14 if width else 34) * canvas.point
    frame = np.array([aim, (-aim[1], aim[0])])
    case = at + np.array([(0, half), (-back, half), (-back, -half), (0, -half)]) @ frame
    canvas.polygon(case, _CASE)
    canvas.line(case, CHOSEN if chosen else FAINT, width=2 if chosen else 1.2, closed=True)
    mouth = half - 3 * canvas.point
    canvas.line(at + np.array([(0, mouth), (0, -mouth)]) @ frame, role, width=3)


def draw_lamp(canvas: Canvas, at: ArrayLike, role: str, chosen: bool = False) -> None:
    canvas.circles(at, 0, role, at_least=13, opacity=0.3)
    canvas.circles(at, 0, "#ffffff", at_least=6)
    if chosen:
        canvas.circles(at, 0, CHOSEN, at_least=14, ring=2)


def draw_rays(canvas: Canvas, starts: Array, ends: Array, colours: Array) -> None:
    """Each with a halo."""
    canvas.light(starts, ends, 0.2 * colours, 8)
    canvas.light(starts, ends, colours, 2.2)


def seen(power: Array | float) -> Array:
    """How bright a share of the light looks: the eye makes much of a little."""
    return np.asarray(power**0.55)


def draw_virtual_rays(canvas: Canvas, starts: Array, ends: Array, role: str) -> None:
    for start, end in zip(starts, ends, strict=True):
        canvas.line([start, end], role, width=1.3, dashed=True, opacity=0.7)


def draw_protractor(canvas: Canvas, radius: float) -> None:
    """Round the origin, and marked in degrees from the y axis."""
    degrees = np.arange(360)
    spokes = np.stack([np.sin(np.radians(degrees)), np.cos(np.radians(degrees))], axis=1)
    ticks = np.select([degrees % 10 == 0, degrees % 5 == 0], [0.93, 0.955], 0.975)
    canvas.circles((0, 0), radius, INK, opacity=0.04)
    canvas.segments(radius * spokes, radius * ticks[:, None] * spokes, FAINT, width=1, opacity=0.7)
    canvas.line(radius * spokes[::3], FAINT, width=1, closed=True, opacity=0.7)
    for angle in range(0, 360, 30):
        if angle % 90:
            words = f"{min(angle % 180, -angle % 180)}°"
            canvas.text(0.83 * radius * spokes[angle], Given(words), FAINT, side=(0, 0), size=12)


def draw_angle(canvas: Canvas, aim: Array, radius: float, words: str) -> None:
    """An arc round the origin, from the y axis to a direction."""
    turns = np.linspace(0, math.atan2(aim[0], abs(aim[1])), 25)
    arc = np.stack([np.sin(turns), math.copysign(1, aim[1]) * np.cos(turns)], axis=1)
    canvas.line(radius * arc, INK, width=1.4, opacity=0.8)
    if abs(turns[-1]) > 0.55:
        canvas.text(radius * arc[12], words, INK, side=tuple(arc[12]))
    else:  # There is no room between the ray and the axis.
        canvas.text(1.15 * radius * arc[-1], words, INK, side=(math.copysign(1, aim[0]), 0))
