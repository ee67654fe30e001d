"""Where the walls, slits, lenses and sources stand on the tank's grid, and moving them by hand."""

from math import dist
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Changes, View, action, handle
from chalklab.authoring.brush import RUB_OUT, painted
from chalklab.authoring.editor import Thing
from chalklab.authoring.offers import TouchControl
from chalklab.errors import InputError
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.scenes.waves.ripple_tank.scene import RippleTank

TANK, CELL, SHAPE = Box(0, 0, 0.6, 0.3), 0.002, (150, 300)
X, Y = (np.arange(SHAPE[1]) + 0.5) * CELL, (np.arange(SHAPE[0])[:, None] + 0.5) * CELL
MIDDLE, AMPLITUDE = TANK.top / 2, 0.001
PAINTS = ("wall", "shallows", "source")
#: A lens's half height and half thickness, and the radius at which the first minimum is sought.
LENS_HEIGHT, LENS_BULGE, ARC = 0.12, 0.032, 0.25
TOUCH_CONTROLS = (
    TouchControl("S", "Add or remove a source"),
    TouchControl("L", "Add or remove a lens"),
    RUB_OUT,
)


def check_inside(place: Point) -> None:
    if not (0 <= place[0] <= TANK.right and 0 <= place[1] <= TANK.top):
        raise InputError(
            tr("{place} is outside the tank, which runs from (0, 0) to (0.6, 0.3) m.", place=place)
        )


def painted_cells(scene: "RippleTank", paint: str) -> Array:
    return painted(scene.strokes, PAINTS, TANK, SHAPE) == PAINTS.index(paint)


def shallow_cells(scene: "RippleTank") -> Array:
    shallow = painted_cells(scene, "shallows")
    for x, y in scene.lenses:
        shallow |= np.abs(X - x) < LENS_BULGE * (1 - ((Y - y) / LENS_HEIGHT) ** 2)
    return shallow


def wall_cells(scene: "RippleTank") -> Array:
    wall = painted_cells(scene, "wall")
    if scene.slits:
        centres = MIDDLE + scene.slit_spacing * (np.arange(scene.slits) - (scene.slits - 1) / 2)
        closed = np.abs(Y - centres).min(axis=1, keepdims=True) > scene.slit_width / 2 + 1e-9
        wall |= closed & (np.abs(X - scene.barrier + CELL / 4) < CELL)
    return wall


def origin(scene: "RippleTank") -> Point | None:
    """Where a pattern fans out from: the slits, or between two sources in a column."""
    if scene.slits:
        return scene.barrier, MIDDLE
    if len(scene.sources) == 2 and abs(scene.sources[0][0] - scene.sources[1][0]) < 2.5 * CELL:
        return scene.sources[0][0], (scene.sources[0][1] + scene.sources[1][1]) / 2
    return None


@handle(at="sources")
def move_source(scene: "RippleTank", index: int, x: float, y: float) -> Changes:
    """Drag a source"""
    return scene.editor.replace(Thing("sources", index), within(x, y))


@handle(at="lenses")
def move_lens(scene: "RippleTank", index: int, x: float, y: float) -> Changes:
    """Drag a lens"""
    return scene.editor.replace(Thing("lenses", index), within(x, y))


@handle(at="probe")
def move_probe(scene: "RippleTank", x: float, y: float) -> Changes:
    """Drag the probe"""
    return {"probe": within(x, y)}


def barrier_grips(scene: "RippleTank") -> list[Point]:
    return [(scene.barrier, 0.03)] if scene.slits else []


@handle(at="barrier_grips")
def move_barrier(scene: "RippleTank", index: int, x: float, y: float) -> Changes:
    """Drag the slits"""
    return {"barrier": round(x, 3)}


@action("S", "L")
def place(scene: "RippleTank", now: View, at: Point, key: str) -> Changes:
    """Add or remove a source, a lens"""
    name = "sources" if key == "S" else "lenses"
    places = getattr(scene, name)
    kept = [place for place in places if dist(place, at) > 0.015]
    return {name: kept} if len(kept) < len(places) else scene.editor.add(name, within(*at))


def within(x: float, y: float) -> Point:
    """The nearest whole millimetre that is in the tank."""
    return round(min(max(x, 0), TANK.right), 3), round(min(max(y, 0), TANK.top), 3)
