"""A ripple tank from above, and the things that stand in it."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View, standard
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.drawing.heatmaps import cell_runs
from chalklab.physics.vectors import Array, Point
from chalklab.physics.waves.tank import COURANT_LIMIT
from chalklab.scenes.waves.ripple_tank import layout
from chalklab.scenes.waves.ripple_tank.layout import AMPLITUDE, ARC, CELL, TANK, X
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.waves.ripple_tank.scene import RippleTank

frame = standard.fixed_frame(Box(-0.04, 0, 0.76, TANK.top))  # With room for the colour bar.
narrow_frame = standard.fixed_frame(Box(0.01, -0.09, 0.59, TANK.top + 0.03))


def draw(scene: "RippleTank", now: View, canvas: Canvas) -> None:
    tank = now.model
    if canvas.shows("amplitude"):
        limits = 0.0, 2 * AMPLITUDE
        canvas.heatmap(tank.amplitudes(now.state), TANK, "size", limits, tr("Amplitude"), "m")
    else:
        limit = (1.0 if scene.slits else 1.5) * AMPLITUDE
        canvas.heatmap(tank.heights(now.state), TANK, "signed", (-limit, limit), tr("Height"), "m")
    _draw_rim(canvas)
    for rectangles, role, opacity in scene.filled_cells:
        canvas.polygons(rectangles, role, opacity=opacity)
    for centre in scene.lenses:
        _draw_lens(canvas, centre)
    if scene.plane_wave:
        canvas.line([(X[1], 0), (X[1], TANK.top)], "accent", width=5)
    if canvas.shows("first minimum") and scene.origin and (angle := scene.first_minimum(now)):
        _draw_bearing(canvas, scene.origin, ARC, angle)
    canvas.circles([*scene.sources, scene.probe], 0, "text", at_least=4.5)
    below = np.subtract(scene.probe, (0, 10 * canvas.point))
    canvas.text(below, tr("probe"), side=(0, -1), plate=True)
    if scene.courant > COURANT_LIMIT:
        words = tr("Courant number {courant:g} is past the limit, 0.866", courant=scene.courant)
        canvas.note(words, "warning")
    if scene.wave_speed / scene.frequency < 6 * CELL:
        canvas.alert(tr("These waves are too short for the 2 mm grid. Lower the frequency."))
    scene.draw_brush(canvas)


def filled_cells(scene: "RippleTank") -> list[tuple[Array, str, float]]:
    """The rectangles, role and opacity of the shallows, the painted sources and the walls."""
    layers = []
    if scene.strokes:
        layers.append((layout.painted_cells(scene, "shallows"), "fluid", 0.3))
        layers.append((layout.painted_cells(scene, "source"), "accent", 1.0))
    if scene.strokes or scene.slits:
        layers.append((layout.wall_cells(scene), "text", 1.0))
    return [(cell_runs(cells, TANK), role, opacity) for cells, role, opacity in layers]


def _draw_rim(canvas: Canvas) -> None:
    props.border(canvas, TANK)
    left, bottom, right, top = TANK
    gap = (top - bottom) / 30
    if canvas.narrow or right - left < 400 * canvas.point:  # No room for a label at the side.
        start, end, size = (left, top + gap), (right, top + gap), right - left
    else:
        start, end, size = (left - gap, bottom), (left - gap, top), top - bottom
    props.dimension(canvas, start, end, Given(quantity(size, "m", shown="cm", trim=True)))


def _draw_lens(canvas: Canvas, centre: Point) -> None:
    """Two parabolas, cut off at the rim."""
    turn = np.linspace(0, 2 * np.pi, 60)
    shape = np.column_stack([np.cos(turn) * np.abs(np.cos(turn)), np.sin(turn)])
    shape *= layout.LENS_BULGE, layout.LENS_HEIGHT
    canvas.line(np.clip(centre + shape, TANK[:2], TANK[2:]), "text")


def _draw_bearing(canvas: Canvas, origin: Point, reach: float, degrees: float) -> None:
    """An angle from +x."""
    tip = origin + reach * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    canvas.line([tip, origin, np.add(origin, (reach, 0))], width=1.5, dashed=True)
    canvas.text(tip, f"{degrees:.1f}°", side=(1, 0), plate=True)


def description(scene: "RippleTank", now: View) -> str:
    said, sources, lenses = [], len(scene.sources), len(scene.lenses)
    if sources or not scene.plane_wave:
        said.append(
            tr_count(
                "A tank has {count} point source of ripples.",
                "A tank has {count} point sources of ripples.",
                sources,
            )
        )
    if scene.plane_wave:
        said.append(tr("Straight ripples come from the left of the tank."))
    if slits := scene.slits:
        said.append(tr_count("A wall has {count} slit.", "A wall has {count} slits.", slits))
    if lenses:
        said.append(tr_count("There is {count} lens.", "There are {count} lenses.", lenses))
    if scene.strokes:
        said.append(tr("Parts of it are painted."))
    if wavelength := scene.wavelength(now):
        apart = spoken(wavelength, "m", "cm")
        said.append(tr("At the probe, the crests are {distance} apart.", distance=apart))
    else:
        said.append(tr("No regular ripples are passing the probe."))
    if angle := scene.first_minimum(now):
        words = tr_later("The first calm line is {angle} from straight ahead.")
        said.append(tr(words, angle=spoken(angle, "deg")))
    return " ".join(said)
