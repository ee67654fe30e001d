"""A wave's fields along a bench that runs along x, the polarisers on it, and their charts."""

from math import radians
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Canvas, Curve, View, Volume, chart
from chalklab.drawing.arrow_grid import many_arrows
from chalklab.drawing.canvas import Given
from chalklab.drawing.meshes import Material, lathe, placement
from chalklab.physics.vectors import Array, length
from chalklab.physics.waves.maxwell import CELLS, FINENESS, direction
from chalklab.text.messages import tr
from chalklab.text.numbers import number, quantity

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.em_wave.scene import EmWave

#: A polariser's radius in wavelengths, and the field in V/m that reaches its rim.
RIM, FULL = 0.56, 1000.0

_ROUND = np.linspace(-np.pi, np.pi, 9)
_RING = lathe(np.stack([1 + 0.028 * np.cos(_ROUND), 0.028 * np.sin(_ROUND)], axis=1), 56, True)
_Z_TO_X = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0)])
_STEEL = Material(colour=(0.66, 0.71, 0.8), gloss=0.6)
_TURN = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.stack([0 * _TURN, np.cos(_TURN), np.sin(_TURN)], axis=1)
#: How far each line on a polariser is from its middle, in radii.
_RULINGS = np.linspace(-1, 1, 11)[1:-1, None]


def frame(scene: "EmWave", now: View) -> Volume:
    middle = (0.565 * CELLS / FINENESS * scene.size, 0, 0.02 * scene.size)
    return Volume(middle, 1.14 * scene.size, azimuth=-58, elevation=20)


def narrow_frame(scene: "EmWave", now: View) -> Volume:
    """From more nearly end on, so that the whole bench fits."""
    middle = (0.54 * CELLS / FINENESS * scene.size, 0, 0)
    return Volume(middle, 1.5 * scene.size, azimuth=-40, elevation=26)


def draw(scene: "EmWave", now: View, canvas: Canvas) -> None:
    rim, peak = RIM * scene.size, scene.electric_amplitude
    scale = 0.96 * rim / (FULL if not peak or 0.1 * FULL <= peak <= FULL else peak)
    stretches, shares = now.model.stretches(now.state), now.model.shares(now.state)
    canvas.arrow((0, 0, 0), (stretches[-1][0][-1] + 0.35 * rim, 0, 0), "muted", "c", width=1.5)
    canvas.line(rim * _CIRCLE, "muted", width=1, closed=True, opacity=0.6)
    for index, (name, (places, electric, magnetic)) in enumerate(
        zip(("source_angle", *scene.angles), stretches, strict=True)
    ):
        if index:
            polariser(canvas, places[0], rim, direction(scene.angles[name]))
            angle = quantity(getattr(scene, name), "deg", 3, trim=True)
            canvas.text((places[0], 0, 1.15 * rim), Given(angle), plate=True)
        if canvas.shows("magnetic field"):
            field_comb(canvas, places, scale * magnetic, "magnetic")
        if canvas.shows("electric field"):
            field_comb(canvas, places, scale * electric, "electric")
        share = "–" if shares is None else number(100 * shares[index], 3, trim=True)
        label = tr("{share}% left", share=share) if index else tr("source")
        canvas.text((places[0], 0, -1.08 * rim), label, side=(0, -1), plate=True)
    canvas.note(tr("Electric field E"), "electric", swatch=True)
    canvas.note(tr("Magnetic field B"), "magnetic", swatch=True)


def knobs(scene: "EmWave", now: View) -> Array:
    angles = radians(scene.source_angle), *scene.angles.values()
    places = now.model.places[now.model.stations]
    rims = (RIM * scene.size * direction(angle) for angle in angles)
    return np.array([(x, *rim) for x, rim in zip(places, rims, strict=False)])


def field_comb(canvas: Canvas, places: Array, field: Array, role: str) -> None:
    """Arrows from the axis, and the curve through their tips. `field` is (y, z), in metres."""
    if np.abs(field).max() < 0.3 * canvas.point:
        return
    feet, reach = np.zeros((2, len(places), 3))
    feet[:, 0], reach[:, 1:] = places, field
    canvas.line(feet + reach, role, width=2.5)
    many_arrows(canvas, feet[3::3], reach[3::3], role, width=1.4, opacity=0.75)


def polariser(canvas: Canvas, x: float, radius: float, axis: Array) -> None:
    """It is ruled along the `axis` (y, z) that it passes."""
    centre, along = np.array([x, 0, 0]), radius * np.array([0, *axis])
    across = np.array([0, -along[2], along[1]])
    canvas.solid(_RING, _STEEL, placement(centre, _Z_TO_X, radius))
    canvas.polygon(centre + radius * _CIRCLE, "solid", opacity=0.22)
    middles, halves = centre + _RULINGS * across, np.sqrt(1 - _RULINGS**2) * along
    canvas.segments(middles - halves, middles + halves, "muted", width=1, opacity=0.55)
    canvas.line([centre - along, centre + along], "text", width=2)


def malus_curve(scene: "EmWave") -> tuple[str, Curve]:
    name, label = {
        2: ("last_angle", tr("theory, last polariser")),
        3: ("middle_angle", tr("theory, middle polariser")),
    }.get(scene.polarisers, ("first_angle", tr("theory, first polariser")))
    sweep = np.arange(-90, 91, 3)
    shares = [100 * scene.share_passed(scene.angles | {name: radians(angle)}) for angle in sweep]
    return name, Curve(label, sweep, shares, "theory")


@chart("Malus's law", "Angle of the polariser (°)", "Share passed (%)")
def malus_law(scene: "EmWave", now: View) -> list[Curve]:
    """Against the second polariser's angle, or the first's if it is alone."""
    name, theory = scene.malus_curve
    curves = [theory]
    if scene.polarisers and (share := scene.transmittance(now)) is not None:
        angle = _folded(getattr(scene, name))
        curves.append(Curve(tr("measured"), [angle], [100 * share], "accent", "points"))
    return curves


@chart("Size of the fields now", "Distance (wavelengths)", "Field (V/m)")
def snapshot(scene: "EmWave", now: View) -> list[Curve]:
    parts = zip(*now.model.stretches(now.state), strict=True)
    places, electric, magnetic = map(np.concatenate, parts)
    return [
        Curve("E", places / scene.size, length(electric), "electric"),
        Curve("cB", places[1::3] / scene.size, length(magnetic[1::3]), "magnetic", "dots"),
    ]


def _folded(angle: float) -> float:
    """An axis is the same after half a turn."""
    return angle if abs(angle) <= 90 else (angle + 90) % 180 - 90
