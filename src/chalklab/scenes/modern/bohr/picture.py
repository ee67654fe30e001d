"""Bohr's atom three ways: its orbits, its ladder of levels, and its spectrum."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View, standard
from chalklab.drawing.canvas import Given
from chalklab.drawing.props.charges import draw_charges
from chalklab.drawing.props.photons import ELECTRON, NIGHT, NIGHT_LINE, NIGHT_TEXT, draw_photon
from chalklab.drawing.spectral import VISIBLE, band_name, draw_rainbow, spectral_role
from chalklab.physics.quantum.bohr import Orbit, orbit
from chalklab.physics.vectors import Point
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

if TYPE_CHECKING:
    from chalklab.scenes.modern.bohr.scene import Bohr

ATOM, LADDER, STRIP = Box(0, 2.3, 10, 9.6), Box(12, 2.5, 17.6, 9.2), Box(0, 0.5, 20, 1.75)
CENTRE, OUTERMOST = (3.8, 5.95), 3.4
#: Levels that are always on the ladder.
RUNGS = 7
#: Where the jump's arrow stands.
ARROW = LADDER.left + 1.6

frame = standard.fixed_frame(Box(0, 0, 20, 9.6))
#: The orbits and the ladder can be touched, and so stay. The spectrum takes the spare height.
narrow_frame = standard.fixed_frame(Box(0.2, -4, 20.4, 11.5))
_TALL_STRIP = Box(0, -3, 20.6, 1.2)


def rung(level: float) -> float:
    """A level's height. It is true to energy from level 2 up; the long drop to 1 is cut short."""
    return LADDER.bottom if level == 1 else LADDER.top - 4 / level**2 * 5.6


def _is_small(canvas: Canvas) -> bool:
    return canvas.point > 1 / 30


def _around_atom(canvas: Canvas) -> tuple[Point, Point]:
    """The corners of its dark ground. Large lettering needs a line above the orbits."""
    return ATOM[:2], (ATOM.right, ATOM.top + 22 * canvas.point * _is_small(canvas))


def draw_orbits(canvas: Canvas, radii: dict[int, float], chosen: Sequence[int]) -> None:
    canvas.rectangle(*_around_atom(canvas), NIGHT)
    for level, radius in radii.items():
        role = NIGHT_TEXT if level in chosen else NIGHT_LINE
        canvas.circles(CENTRE, radius, role, ring=1.3)
        if radius - radii.get(level - 1, 0) > 17 * canvas.point and radius > 24 * canvas.point:
            canvas.text(
                (CENTRE[0] - radius, CENTRE[1]), Given(str(level)), role, side=(1, 0), size=13
            )
    canvas.circles(CENTRE, 0, "#ff8a66", at_least=3)


def draw_electron(canvas: Canvas, radius: float, angle: float, swept: float) -> None:
    """With a tail over the angle that it has just `swept`."""
    turn = angle - np.linspace(0, min(swept, 2 * math.pi), 30)
    tail = CENTRE + radius * np.column_stack([np.cos(turn), np.sin(turn)])
    canvas.line(tail, ELECTRON, width=2.5, opacity=0.6)
    canvas.circles(tail[0], 0, ELECTRON, at_least=5.5)


def draw_ladder(canvas: Canvas, energies: dict[int, float], chosen: Sequence[int]) -> None:
    left, right = LADDER.left, LADDER.right
    canvas.line([(left, LADDER.top), (right, LADDER.top)], "muted", width=1, dashed=True)
    canvas.text((right, LADDER.top), Given(tr("0 eV: free")), "muted", side=(1, 0.3), size=13)
    labelled = [LADDER.top + 3 * canvas.point]
    for level in sorted(energies, key=lambda level: (level not in chosen, level)):
        y, role = rung(level), "text" if level in chosen else "muted"
        canvas.line([(left, y), (right, y)], role, width=2.2 if level in chosen else 1.2)
        if min(abs(y - other) for other in labelled) > 15 * canvas.point:
            labelled.append(y)
            canvas.text((left, y), Given(f"n = {level}"), role, side=(-1, 0), size=13)
            energy = quantity(energies[level], "J", 3, "eV")
            canvas.text((right, y), energy, role, side=(1, 0), size=13)
    if _is_small(canvas):
        under = (left + right) / 2, rung(1) - 9 * canvas.point
        canvas.text(under, tr("(gap not to scale)"), "muted", side=(0, 0), size=12)
    else:
        beside = right, (rung(1) + rung(2)) / 2
        canvas.text(beside, tr("(gap not to scale)"), "muted", side=(1, 0), size=12)


def draw_spectrum(canvas: Canvas, lines: Sequence[tuple[float, int]], marked: float | None) -> None:
    """What an eye would see through a grating. A line grows stronger with its photons."""

    strip, band = (_TALL_STRIP, 0.35) if canvas.narrow else (STRIP, 0.1)

    def across(wavelength: float) -> float:
        return float(np.interp(wavelength, VISIBLE, (strip.left, strip.right)))

    canvas.rectangle(strip[:2], strip[2:], NIGHT)
    draw_rainbow(canvas, strip._replace(top=strip.bottom + band), *VISIBLE)
    for nanometres in range(400, 701, 100 if _is_small(canvas) else 50):
        foot = across(nanometres * 1e-9), strip.bottom
        canvas.text(foot, Given(f"{nanometres} nm"), "muted", side=(0, -1), size=13)
    for wavelength, photons in lines:
        if VISIBLE[0] <= wavelength <= VISIBLE[1]:
            x, strength = across(wavelength), 1 - 0.4 * 0.7**photons
            for width, opacity in ((0.16, 0.16), (0.09, 0.25), (0.04, 1)):
                corners = (x - width, strip.bottom + band), (x + width, strip.top)
                canvas.rectangle(*corners, spectral_role(wavelength), opacity=opacity * strength)
    if marked and VISIBLE[0] <= marked <= VISIBLE[1]:
        tip = np.array([across(marked), strip.top + 0.05])
        canvas.polygon(tip + np.array([(0, 0), (-0.16, 0.28), (0.16, 0.28)]), "text")


def orbits(scene: "Bohr") -> dict[int, Orbit]:
    levels = {*range(1, RUNGS + 1), scene.lower, scene.upper}
    return {level: orbit(level, scene.atomic_number) for level in sorted(levels)}


def radii(scene: "Bohr") -> dict[int, float]:
    """As drawn: to scale, out to the highest in use."""
    last = max(scene.upper, scene.lower, 4)
    scale = OUTERMOST / scene.orbits[last].radius
    return {n: each.radius * scale for n, each in scene.orbits.items() if n <= last}


def level_at(scene: "Bohr", at: Point) -> int | None:
    if (out := math.dist(at, CENTRE)) < OUTERMOST + 0.3:
        return min(scene.radii, key=lambda level: abs(scene.radii[level] - out))
    left, bottom, right, top = LADDER
    inside = left - 1.5 < at[0] < right + 2 and bottom - 0.5 < at[1] < top + 0.3
    return rung_at(scene, at[1]) if inside else None


def rung_at(scene: "Bohr", y: float) -> int:
    return min(scene.orbits, key=lambda level: abs(rung(level) - y))


def ends(scene: "Bohr") -> list[Point]:
    return [(ARROW, rung(scene.upper)), (ARROW, rung(scene.lower))]


def draw(scene: "Bohr", now: View, canvas: Canvas) -> None:
    level, length = scene.level(now), scene.wavelength(now)
    pointed = level_at(scene, canvas.pointer) if canvas.pointer else None
    chosen = [scene.upper, scene.lower, pointed or scene.upper]
    draw_orbits(canvas, scene.radii, chosen)
    draw_ladder(canvas, {n: each.energy for n, each in scene.orbits.items()}, chosen)
    draw_charges(canvas, (LADDER.left + 0.6, rung(level)), -1, radius=7)
    draw_spectrum(canvas, now.model.spectrum(now.state), length)
    swept = 0.6 * now.model.wait / scene.orbits[level].period
    draw_electron(canvas, scene.radii[level], float(now.state["angle"]), swept)
    words = f"r = {quantity(scene.radius(now), 'm', 3, 'nm')}"
    canvas.text((ATOM.right, ATOM.bottom), words, NIGHT_TEXT, side=(-1, 1), size=14)
    if length is None:
        return
    (_, top), (_, bottom) = scene.ends
    canvas.arrow((ARROW, top), (0, bottom - top), spectral_role(length), width=4)
    words = f"{quantity(length, 'm')}, {band_name(length)}"
    canvas.text(_around_atom(canvas)[1], words, NIGHT_TEXT, side=(-1, -1))
    words = quantity(scene.photon_energy(now) or 0, "J", 3, "eV")
    canvas.text((ARROW + 0.2, (top + bottom) / 2), words, side=(1, 0), plate=True)
    if level == scene.lower:
        x, y = CENTRE
        x += 4.2 * float(now.state["waited"])
        draw_photon(canvas, (x, y), (x + 2, y), length)
