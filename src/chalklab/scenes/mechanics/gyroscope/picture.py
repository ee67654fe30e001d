"""A gyroscope's parts and arrows. A body's `axes` are the columns of its rotation matrix."""

from math import hypot, sqrt
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Canvas, View, Volume
from chalklab.drawing.canvas import Given
from chalklab.drawing.meshes import (
    BALL,
    ROD,
    Array,
    Material,
    Surface,
    grid_triangles,
    lathe,
    placement,
    rod_placement,
)
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.gyroscope.scene import Gyroscope

#: A book's height, thickness and width, in radii. The axle, z, is its middle axis.
BOOK = np.array([1.6, 0.26, 1.1])


def _wedge(start: float, end: float) -> Surface:
    """Paint on both faces of the wheel, between two angles in degrees."""
    turn = np.radians(np.linspace(start, end, 13))
    face = [(r * np.cos(a), r * np.sin(a)) for r in (0.1, 0.95) for a in turn]
    vertices = np.array([(x, y, z) for z in (-0.024, 0.024) for x, y in face])
    triangles = grid_triangles(2, len(turn))
    return Surface(vertices, np.vstack([triangles[:, ::-1], triangles + len(face)]))


def _cube() -> Surface:
    corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 2
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return Surface(corners, np.array(faces)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3))


_ROUND = np.linspace(-np.pi, np.pi, 13)
_RIM = lathe(np.stack([0.965 + 0.04 * np.cos(_ROUND), 0.05 * np.sin(_ROUND)], axis=1), 64, True)
_FACE = lathe([(0, -0.02), (0.96, -0.02), (0.96, 0.02), (0, 0.02)], 64)
_HUB = lathe([(0, -0.09), (0.08, -0.09), (0.16, -0.02), (0.16, 0.02), (0.08, 0.09), (0, 0.09)], 24)
_STAND = lathe(
    [(0.3, -1), (0.3, -0.97), (0.27, -0.95), (0.07, -0.92), (0.03, -0.84), (0.02, -0.1), (0, 0)]
)
# One broad mark and one thin: evenly spaced spokes would seem to stand still, or to run back.
_BROAD, _THIN = _wedge(20, 80), _wedge(224, 236)
_CUBE = _cube()

_PAINT = Material("fluid", gloss=0.35)
_BRASS = Material(colour=(0.93, 0.72, 0.32), gloss=0.8)
_STEEL = Material(colour=(0.78, 0.81, 0.86), gloss=0.8)
_IRON = Material(colour=(0.45, 0.5, 0.58), gloss=0.5)
_PAGES = Material(colour=(0.98, 0.95, 0.86), gloss=0.05)
_FRONT, _BACK = Material(colour=(0.85, 0.3, 0.24)), Material("fluid")


def _reach(scene: "Gyroscope") -> float:
    return max(scene.axle_length, hypot(scene.arm, scene.radius))


def frame(scene: "Gyroscope", now: View) -> Volume:
    reach = _reach(scene)
    return Volume((0, 0, 0.06 * reach), 1.52 * reach, azimuth=-55, elevation=20)


def draw(scene: "Gyroscope", now: View, canvas: Canvas) -> None:
    reach = _reach(scene)
    centre, axes, height = now.position[0], now.model.axes(now.state), 1.1 * reach
    canvas.ground(-height)
    if scene.arm or scene.gravity:
        # The stand's top, the pivot, is at the origin.
        canvas.solid(_STAND, _IRON, placement(scale=height))
        canvas.solid(BALL, _BRASS, placement(scale=0.04 * height))
    tip, thickness = scene.tip(now), 0.016 * reach
    canvas.solid(ROD, _STEEL, rod_placement((0, 0, 0), tip, thickness))
    canvas.solid(BALL, _BRASS, placement(tip, scale=1.8 * thickness))
    if scene.shape == "book":
        _draw_book(canvas, centre, axes, BOOK * scene.radius)
    else:
        _draw_wheel(canvas, centre, axes, scene.radius)
    if canvas.shows("vectors"):
        _draw_vectors(scene, now, canvas)
    if (pace := scene.timing.pace) < 1:
        canvas.note(
            Given(tr("Slow motion: {factor} times slower", factor=f"{1 / pace:,.0f}")), "warning"
        )
    if scene.top.greatest_torque and scene.spin and scene.shape == "disc":
        rate = quantity(scene.top.fast_precession, "rad/s", 3)
        canvas.note(tr("Fast-wheel law: mgd/Iω = {rate}", rate=rate), "muted")


def _draw_wheel(canvas: Canvas, centre: Array, axes: Array, radius: float) -> None:
    for surface, material in (
        (_FACE, _PAINT),
        (_BROAD, _PAGES),
        (_THIN, _FRONT),
        (_RIM, _BRASS),
        (_HUB, _BRASS),
    ):
        canvas.solid(surface, material, placement(centre, axes, radius))


def _draw_book(canvas: Canvas, centre: Array, axes: Array, sides: Array) -> None:
    """Its covers face along its y axis, and differ, so that a flip shows."""
    for material, shift, size in (
        (_PAGES, (0, 0, 0), (0.96, 0.8, 0.95)),
        (_FRONT, (0, 0.45, 0), (1, 0.1, 1)),
        (_BACK, (0, -0.45, 0), (1, 0.1, 1)),
        (_FRONT, (0, 0, -0.49), (1, 0.8, 0.02)),
    ):
        canvas.solid(
            _CUBE, material, placement(centre + axes @ (sides * shift), axes, sides * size)
        )


def _draw_vectors(scene: "Gyroscope", now: View, canvas: Canvas) -> None:
    """L from the axle's tip, or else from the pivot, at a scale that suits its usual size.

    The torque, as a share of its greatest, starts from the head of L, which moves that way.
    """
    top, reach, momentum = scene.top, _reach(scene), now.model.angular_momentum(now.state)
    falling = 2 * sqrt(top.greatest_torque * top.transverse_inertia)
    usual = hypot(top.axial_inertia * scene.spin, top.transverse_inertia * scene.push, falling)
    arrow = momentum * reach / (max(usual, float(np.linalg.norm(momentum)) / 1.1) or 1)
    tail, arrow = (scene.tip(now), 0.42 * arrow) if scene.arm else (np.zeros(3), 1.25 * arrow)
    canvas.arrow(tail, arrow, "momentum", "L", width=4)
    if top.greatest_torque:
        torque = top.torque(now.state) / top.greatest_torque
        canvas.arrow(tail + arrow, 0.42 * reach * torque, "acceleration", "τ")
    if scene.gravity:
        canvas.arrow(now.position[0], (0, 0, -0.7 * reach), "force", "mg")


def description(scene: "Gyroscope", now: View) -> str:
    body = tr_later("A wheel spins at {rate}, on an axle that is {angle} from upright.")
    if scene.shape == "book":
        body = tr_later("A book spins at {rate}, about an axis that is {angle} from upright.")
    rate, turned = spoken(abs(scene.axial_spin(now)), "rad/s"), scene.azimuth(now)
    said = [tr(body, rate=rate, angle=spoken(scene.lean(now), "deg"))]
    if scene.top.greatest_torque:
        said.append(
            tr(
                "It is held at one end, on a pivot {arm} from its centre.",
                arm=spoken(scene.arm, "m"),
            )
        )
    else:
        said.append(tr("No torque acts on it."))
    if abs(turned) > 0.01:
        words = tr_later("Seen from above, the axis has gone {angle} round anticlockwise.")
        if turned < 0:
            words = tr_later("Seen from above, the axis has gone {angle} round clockwise.")
        said.append(tr(words, angle=spoken(abs(turned), "deg")))
    return " ".join(said)
