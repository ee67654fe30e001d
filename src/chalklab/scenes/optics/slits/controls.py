"""Dragging the probe and the slits, and keeping the slits from overlapping."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from chalklab.authoring import Changes, View, handle
from chalklab.authoring.params import Control
from chalklab.physics.vectors import Point
from chalklab.scenes.optics.slits.picture import SCREEN, SLITS, drawn_length, true_length

if TYPE_CHECKING:
    from chalklab.scenes.optics.slits.scene import Slits


def linked_changes(scene: "Slits", changes: Changes) -> Changes:
    """The width and the spacing push each other on meeting. A spacing needs a second slit."""
    if changes.keys() == {"spacing"} and scene.count == 1:
        changes = changes | {"count": 2}
    if not changes.keys() & {"count", "width", "spacing"}:
        return changes
    new = scene.changed(**changes)
    if new.count > 1 and new.width > new.spacing and "spacing" not in changes:
        return changes | {"width": new.width, "spacing": new.width * (1 + ("count" in changes))}
    return changes | {"width": min(new.width, new.spacing) if new.count > 1 else new.width}


def more_controls(scene: "Slits", now: View) -> list[Control]:
    probe = replace(scene.params["probe"], slider=(-scene.widest, scene.widest))
    return [Control(probe, scene.probe, lambda angle: {"probe": angle})]


def probe_place(scene: "Slits") -> Point:
    return min(max(scene.probe / scene.widest, -1), 1), SCREEN.top


@handle(at="probe_place")
def measure(scene: "Slits", x: float, y: float) -> Changes:
    """Drag the probe"""
    angle = min(max(x, -1), 1) * scene.widest
    # A grating's line is too narrow to hit by hand.
    for mark in filter(None, scene.extremes):
        if abs(abs(angle) - mark) < scene.widest / 150:
            return {"probe": math.copysign(mark, angle)}
    return {"probe": float(f"{angle:.3g}")}


def _pitches(scene: "Slits") -> float:
    """How many spacings from the middle the slit with the handles is."""
    return 1 if scene.count % 2 else 0.5


def slit_place(scene: "Slits") -> Point | None:
    x = SLITS[0] + _pitches(scene) * drawn_length(scene.spacing)
    return (x, SLITS[1] + 0.16) if scene.count > 1 else None


def edge_place(scene: "Slits") -> Point:
    (x, y), width = SLITS, scene.width
    if not scene.slit_place:
        return x + drawn_length(width) / 2, y - 0.1
    half = drawn_length(scene.spacing) * width / scene.spacing / 2
    return scene.slit_place[0] + half, y - 0.1


@handle(at="slit_place")
def part(scene: "Slits", x: float, y: float) -> Changes:
    """Drag a slit"""
    return {"spacing": true_length((x - SLITS[0]) / _pitches(scene))}


@handle(at="edge_place")
def widen(scene: "Slits", x: float, y: float) -> Changes:
    """Drag a slit's edge"""
    if not scene.slit_place:
        return {"width": true_length(2 * (x - SLITS[0]))}
    share = 2 * (x - scene.slit_place[0]) / drawn_length(scene.spacing)
    return {"width": scene.spacing * min(max(round(share, 2), 0.02), 1)}
