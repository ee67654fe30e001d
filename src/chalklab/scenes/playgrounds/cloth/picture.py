"""The cloths, drawn or exported, with the model under them, their pins and the pulling hand."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Canvas, View, Volume
from chalklab.drawing.meshes import ROD, Array, Material, Surface, rod_placement
from chalklab.drawing.wireframes import box_edges
from chalklab.formats.obj import write_obj, y_up
from chalklab.physics.cloth.layouts import SIDE
from chalklab.scenes.playgrounds.cloth.fabric import cloth_surface, fabric
from chalklab.scenes.playgrounds.cloth.statues import STATUES
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.playgrounds.cloth.scene import Cloth

#: A typical strain past which it is more rubber than cloth. The greatest is too fitful to go by.
RUBBERY = 0.05
_STONE = Material(colour=(0.80, 0.78, 0.74), gloss=0.45)
_STEEL = Material(colour=(0.62, 0.65, 0.70), gloss=0.8)
_POLE_RADIUS = 0.012
_BELOW = {
    "pawn": tr_later("A chess pawn stands on the floor."),
    "sphere": tr_later("A sphere stands on the floor."),
    "torus": tr_later("A thick ring lies on the floor."),
    "table": tr_later("A table stands on the floor."),
    "bowl": tr_later("A bowl stands on the floor."),
    "none": tr_later("The floor is bare."),
}


def _surfaces(scene: "Cloth", now: View) -> list[Surface]:
    grids = now.state["position"].T.reshape(now.model.places.shape)
    return [cloth_surface(grid, scene.thickness, SIDE) for grid in grids]


def export(scene: "Cloth", now: View, path: Path) -> None:
    surfaces = enumerate(_surfaces(scene, now), 1)
    write_obj(path, {f"cloth{number}": y_up(surface) for number, surface in surfaces})


def frame(scene: "Cloth", now: View) -> Volume:
    top = float(now.model.places[..., 2].max())
    if scene.layout == "flag":
        return Volume((0.4, 0, 0.55 * top), max(0.55 * top, 0.6), -75, 10)
    wide = max(0.6 * SIDE, 1.08 * scene.obstacle.spread)
    return Volume((0, 0, 0.42 * top), max(0.6 * top, wide), -20, 18)


def draw(scene: "Cloth", now: View, canvas: Canvas) -> None:
    canvas.ground()
    if scene.has_mesh:
        parts = scene.file.parts if scene.file else [(STATUES[scene.mesh](), Material())]
        _draw_statue(canvas, parts, scene.placed_mesh[1])
    refine = canvas.shows("tessellation") or None
    for number, surface in enumerate(_surfaces(scene, now)):
        canvas.solid(surface, fabric(number), refine=refine, grab=True)
    pins = now.position.compress(now.state["pinned"], 0)
    pole = now.model.places[..., 2].max() if scene.layout == "flag" else None
    _draw_fastenings(canvas, pins, scene.thickness, pole)
    if len(held := now.position[now.state["held"]]):
        canvas.line([held.mean(axis=0), now.state["hand"]], "accent")
        canvas.circles(now.state["hand"], 0, "accent", at_least=6)
    if np.square(scene.weave.strains(now.state["position"])).mean() > RUBBERY**2:
        canvas.note(tr("This is more rubber than cloth: stiffen the stretch springs"), "warning")
    if canvas.shows("octree"):
        edges = box_edges(*scene.obstacle.octree.boxes(3))
        canvas.segments(*edges, "accent", width=1, opacity=0.8)
    if canvas.shows("particle grid"):
        edges = box_edges(*now.model.occupied_cells(now.state))
        canvas.segments(*edges, "velocity", width=1, opacity=0.5)


def _draw_statue(
    canvas: Canvas, parts: Iterable[tuple[Surface, Material]], placement: Array
) -> None:
    """A part with no colour of its own is stone."""
    for surface, material in parts:
        if material.colour is None:
            material = replace(material, colour=_STONE.colour, gloss=_STONE.gloss)
        canvas.solid(surface, material, placement)


def _draw_fastenings(canvas: Canvas, pins: Array, thickness: float, hoist: float | None) -> None:
    """With a flag's `hoist`, the height of its top, a pole stands for the pins on the z axis."""
    if hoist is not None:
        foot, top = (-_POLE_RADIUS, 0, 0), (-_POLE_RADIUS, 0, hoist + 0.03)
        canvas.solid(ROD, _STEEL, rod_placement(foot, top, _POLE_RADIUS))
        canvas.circles(top, 0.022, "accent")
        pins = pins[np.hypot(*pins.T[:2]) > 1e-6]
    canvas.circles(pins, 0.005 + thickness, "force")


def description(scene: "Cloth", now: View) -> str:
    if scene.layout == "flag":
        said = [tr_count("A pole has {count} flag.", "A pole has {count} flags.", scene.cloths)]
    else:
        dropped = tr_count("{count} cloth is dropped.", "{count} cloths are dropped.", scene.cloths)
        below = (
            tr_later("Your own model stands on the floor.") if scene.file else _BELOW[scene.mesh]
        )
        said = [dropped, tr(below)]
    if scene.wind:
        said.append(tr("The wind blows at {speed}.", speed=spoken(abs(scene.wind), "m/s")))
    words = tr_later("The cloth is moving, {height} up on average, with {support} of support.")
    if scene.weight(now) is not None:
        words = tr_later(
            "The cloth has settled, {height} up on average, with {support} of support."
        )
    height, support = spoken(scene.height(now), "m"), spoken(scene.support_force(now), "N")
    return " ".join([*said, tr(words, height=height, support=support)])
