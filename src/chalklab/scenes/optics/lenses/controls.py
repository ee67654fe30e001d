"""Dragging the object, the lenses and their foci, and adding and removing lenses."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from chalklab.authoring import Changes, View, action, handle
from chalklab.authoring.editor import Thing
from chalklab.authoring.members import Action
from chalklab.authoring.offers import Simple
from chalklab.authoring.params import Control
from chalklab.errors import InputError
from chalklab.physics.vectors import Point
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import round_step

if TYPE_CHECKING:
    from chalklab.scenes.optics.lenses.scene import Lenses

_NUMBERED = {
    "focal_length": tr_later("Focal length {number}"),
    "position": tr_later("Position {number}"),
}


def more_controls(scene: "Lenses", now: View) -> list[Control]:
    """For several lenses at once, so none is ever selected."""
    editor, several = scene.editor, len(scene.lenses) > 1
    names, rows = list(_NUMBERED)[: 1 + several], []
    for place, index in enumerate(scene.order[:4], 1):
        for name, row in zip(names, editor.rows(Thing("lenses", index), names), strict=True):
            declared = replace(row.declared, name=f"{name} {place}")
            label = tr(_NUMBERED[name], number=place) if several else ""
            rows.append(row._replace(declared=declared, label=label))
    return rows


def simple(scene: "Lenses") -> Simple:
    is_telescope = len(scene.lenses) > 1 and scene.diagram.distant
    size = "angular_magnification" if is_telescope else "magnification"
    return Simple(("object_distance", "mirror"), ("image", "image_distance", size), plot=None)


def offered_actions(scene: "Lenses") -> list[Action]:
    return [a for a in scene.actions.values() if a.name != "remove" or len(scene.lenses) > 1]


def _rounded(scene: "Lenses", length: float) -> float:
    step = round_step(scene.diagram.size / 600)
    return float(f"{round(length / step) * step:.12g}")


def tip(scene: "Lenses") -> Point | None:
    return None if scene.diagram.distant else scene.diagram.tip


def centres(scene: "Lenses") -> list[Point]:
    return [(x, 0) for x in scene.train.positions]


def foci(scene: "Lenses") -> list[Point]:
    return [(x, 0) for _, _, x in scene.diagram.foci]


@handle(at="tip")
def place(scene: "Lenses", x: float, y: float) -> Changes:
    """Drag the object"""
    distance, size = _rounded(scene, scene.train.positions[0] - x), scene.diagram.size
    focus, (low, high) = scene.lenses[scene.order[0]].focal_length, scene.diagram.true_heights
    distance = focus if abs(distance - focus) < focus / 40 else max(distance, size / 100)
    true_height = "y" in scene.to_scale
    height = min(max(_rounded(scene, y), low), high) if true_height else scene.object_height
    return {"object_distance": distance, "object_height": height}


@handle(at="centres")
def slide(scene: "Lenses", index: int, x: float, y: float) -> Changes:
    """Drag a lens"""
    # A lens stops at its neighbours, and the object stays where it is.
    stands, gap = scene.diagram.tip[0], scene.diagram.size / 100
    stops = [stands + gap if scene.object_distance > 0 else -math.inf]
    stops += [*scene.train.positions, math.inf]
    x = min(max(_rounded(scene, x), stops[index]), stops[index + 2])
    moved = scene.editor.edit(Thing("lenses", scene.order[index]), position=x)
    return moved if index else moved | {"object_distance": float(f"{x - stands:.12g}")}


@handle(at="foci")
def refocus(scene: "Lenses", index: int, x: float, y: float) -> Changes:
    """Drag a focus"""
    which, side, _ = scene.diagram.foci[index]
    length = side * (x - scene.train.positions[which])
    if abs(length) < scene.diagram.size / 100:
        return {}
    lens = Thing("lenses", scene.order[which])
    return scene.editor.edit(lens, focal_length=_rounded(scene, length))


@action("L", button="Add a lens")
def add(scene: "Lenses", now: View, at: Point) -> Changes:
    """Add a lens"""
    last = scene.lenses[scene.order[-1]]
    length = _rounded(scene, scene.diagram.size / 5)
    new = last.changed(focal_length=length, position=last.position + length)
    return scene.editor.add("lenses", new)


@action("Backspace", button="Remove the last")
def remove(scene: "Lenses", now: View, at: Point) -> Changes:
    """Remove the last"""
    if len(scene.lenses) == 1:
        raise InputError(tr("One lens or mirror must stay."))
    return scene.editor.delete(Thing("lenses", scene.order[-1]))
