"""Flat bodies on a floor, their joints and footings, and a hand at work among them."""

from collections.abc import Sequence
from math import cos, sin
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.authoring.editor import drag_of, sketch_of
from chalklab.drawing.colours import series_role
from chalklab.physics.collisions.rigid.doubts import doubt
from chalklab.physics.collisions.rigid.stability import footings
from chalklab.physics.vectors import Array, length
from chalklab.scenes.mechanics.stacking.parts import drawn
from chalklab.text.messages import tr, tr_count
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.stacking.scene import Stacking

#: A gap that counts as touching, as a share of the thinnest body.
_NEAR = 0.05


def frame(scene: "Stacking", now: View) -> Box:
    left, bottom, right, top = now.model.extent
    room = 0.08 * max(right - left, top - bottom)
    return Box(left - room, bottom - room / 2, right + room, top + room)


def draw(scene: "Stacking", now: View, canvas: Canvas) -> None:
    world, state = now.model, now.state
    _draw_floor(canvas, world.slope, float(np.abs(world.extent).max()))
    _draw_bodies(canvas, world.outlines(state), state["bodies"][:-1])
    joints = world.joint_ends(state)
    canvas.segments(joints[:, 0], joints[:, 1], "body", width=2.5)
    canvas.circles(joints, 0, "body", at_least=3.5)
    if canvas.shows("centre of mass"):
        under = canvas.pointer and world.body_at(state, canvas.pointer)
        found = footings(state, _NEAR * world.thinnest, under)
        largest = sorted(found, key=lambda footing: -len(footing.members))[:16]
        _draw_footings(canvas, [footing[1:] for footing in largest])
    if words := doubt(state):
        canvas.note(words, "warning")
    if (held := int(state["held"])) >= 0:
        grip = world.pose(state, held).apply(state["grip"])
        canvas.line([grip, state["hand"]], "force", width=3)
        canvas.circles([grip, state["hand"]], 0, "force", at_least=4)
    if corners := sketch_of(now):
        _draw_sketch(canvas, np.array(corners))
    if (stroke := drag_of(now)) and canvas.pointer:
        outline = np.array([stroke.start, canvas.pointer])
        if scene.tool != "rod":
            block = drawn(scene.tool, outline[0], outline[1], world.slope)
            outline = block.body(world.slope).outline()
        canvas.line(outline, "accent", closed=True)


def _draw_floor(canvas: Canvas, slope: float, reach: float) -> None:
    """Through the origin, and well past `reach` on either side."""
    if not slope:
        canvas.ground()
        return
    axes = np.array([(cos(slope), sin(slope)), (-sin(slope), cos(slope))])
    floor = (1e4 * canvas.point + reach) * np.array([(-1, 0), (1, 0), (1, -1), (-1, -1)]) @ axes
    canvas.polygon(floor, "ground")
    canvas.line(floor[:2], "solid")


def _draw_bodies(canvas: Canvas, outlines: Sequence[Array], rows: Array) -> None:
    """`rows` is the engine's table of bodies. A disc gets a spoke, to show it turning."""
    alike: dict[tuple[str, int], list[Array]] = {}
    for index, (mass, outline) in enumerate(zip(rows["mass"].tolist(), outlines, strict=True)):
        role = series_role(1 + index % 4) if mass else "solid"
        alike.setdefault((role, len(outline)), []).append(outline)
    for (role, _), group in alike.items():
        canvas.polygons(group, role, opacity=0.62)
    for index in np.flatnonzero(rows["corners"] == 1).tolist():
        canvas.line([outlines[index][:-1].mean(axis=0), outlines[index][0]], "trail", width=1.2)
    if outlines:
        ends = np.vstack([part for points in outlines for part in (points[1:], points[:1])])
        canvas.segments(np.vstack(outlines), ends, "trail", width=1.2)


def _draw_footings(canvas: Canvas, found: Sequence[Sequence[Array]]) -> None:
    """Each is a centre of mass, and the left and right ends of the base under it."""
    for (x, y), left, right in found:
        role = "accent" if left[0] - canvas.point < x < right[0] + canvas.point else "warning"
        foot = np.interp(x, (left[0], right[0]), (left[1], right[1]))
        canvas.line([left, right], role, width=5)
        canvas.line([(x, y), (x, foot)], "text", width=1.5, dashed=True)
        canvas.circles((x, y), 0, "text", at_least=6)
        canvas.circles((x, y), 0, role, at_least=4)
    if found:
        canvas.note(tr("Centre of mass over its base"), "accent", swatch=True)
        canvas.note(tr("Beyond it: toppling"), "warning", swatch=True)


def _draw_sketch(canvas: Canvas, corners: Array) -> None:
    """A polygon that is not yet closed."""
    canvas.line([*corners, canvas.pointer or corners[-1]], "accent", dashed=True)
    canvas.circles(corners, 0, "accent", at_least=4)
    canvas.note(tr("Mark the first corner again to finish"))


def description(scene: "Stacking", now: View) -> str:
    floor = tr("The floor is level.")
    if scene.slope:
        floor = tr("The floor slopes at {angle}.", angle=spoken(abs(scene.slope), "deg"))
    free = now.state["bodies"][:-1]["mass"] > 0
    if not free.any():
        return " ".join([floor, tr("There is no body that can move.")])
    count = tr_count(
        "There is {count:,} body that can move.",
        "There are {count:,} bodies that can move.",
        int(free.sum()),
    )
    # Slower than this, a body takes over a minute to move by the thickness of the thinnest.
    moving = int((length(now.velocity) > 0.01 * now.model.thinnest).sum())
    motion = (
        tr_count("{count:,} is moving.", "{count:,} are moving.", moving)
        if moving
        else tr("All is still.")
    )
    said = [floor, count, motion]
    if any(
        footing.margin < -_NEAR * now.model.thinnest
        for footing in footings(now.state, _NEAR * now.model.thinnest)
    ):
        said.append(tr("The centre of mass of a heap is beyond its base."))
    if words := doubt(now.state):
        said.append(words)
    return " ".join(said)
