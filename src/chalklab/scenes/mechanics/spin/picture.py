"""The skater from the side and from above, beside a rectangle that keeps its area."""

from math import tanh
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View, standard
from chalklab.drawing import props
from chalklab.physics.mechanics.rotation.spinner import STROKE
from chalklab.physics.vectors import Point
from chalklab.scenes.mechanics.spin import figure_skater
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import number, quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.spin.scene import Spin

frame = standard.fixed_frame(Box(-2.3, -0.15, 2.4, 1.85))
#: The view from above goes over the rectangle, and she has the left half to herself.
narrow_frame = standard.fixed_frame(Box(-0.9, -0.15, 2.25, 2.85))

_TURN = np.linspace(0, 2 * np.pi, 49)
#: A circle on the ice, seen from the side.
_RING = np.stack([np.cos(_TURN), 0.11 * np.sin(_TURN)], axis=1)


def draw(scene: "Spin", now: View, canvas: Canvas) -> None:
    (angle, _), spin = now.state["coordinates"], scene.angular_velocity(now)
    spread = min(max(float(now.state["coordinates"][STROKE]), 0.0), 1.0)
    canvas.ground(0.1)
    for size in (0.25, 0.45, 0.7):
        canvas.line(size * _RING, "muted", width=1, opacity=0.9 - size)
    figure_skater.from_the_side(canvas, angle, spread, tanh(abs(spin) / 14))

    above = (1.6, 2.1) if canvas.narrow else (-1.65, 1.05)
    canvas.circles(above, 0.6, "ground")
    figure_skater.from_above(canvas, above, 0.62, angle, spread, min(max(spin / 5, -6), 6))
    canvas.text((above[0], above[1] + 0.61), tr("From above"), "muted")
    words = tr("{rate} turns a second", rate=number(abs(spin) / (2 * np.pi), 3))
    canvas.text((above[0], above[1] - 0.62), words, "velocity", side=(0, -1))
    corner, side = ((1.15, 0.36), 0.8) if canvas.narrow else ((1.2, 0.45), 1.1)
    _draw_rectangle(scene, now, canvas, corner, side)
    if (pace := scene.timing.pace) < 1:
        props.pace_note(canvas, pace)
    if scene.inertia_in > scene.inertia_out:
        canvas.note(tr("A real skater has less inertia with her arms in"), "warning")


def _draw_rectangle(scene: "Spin", now: View, canvas: Canvas, corner: Point, side: float) -> None:
    """Angular momentum as an area, I wide and ω tall, within a square of this `side`.

    The dashed curve is where its corner stays if the angular momentum is kept.
    """
    inertia, spin = scene.inertia(now), scene.angular_velocity(now)
    momentum = scene.inertia_out * scene.initial_spin
    (left, bottom), (least, most) = corner, sorted((scene.inertia_in, scene.inertia_out))
    widths = least * (most / least) ** (np.arange(40) / 39)
    scale = side * np.array([1 / most, least / (abs(momentum) or 1)])
    path = corner + scale * np.stack([widths, abs(momentum) / widths], axis=1)
    x, y = corner + scale * (inertia, abs(spin))
    canvas.rectangle(corner, (x, y), "accent", opacity=0.35)
    canvas.line(path, "theory", width=1.5, dashed=True)
    canvas.line([corner, (x, bottom)], "accent", width=3)
    canvas.line([(x, bottom), (x, y)], "velocity", width=3)
    canvas.text((x, (y + bottom) / 2), "ω", "velocity", side=(1, 0), size=18)
    canvas.text(((x + left) / 2, bottom), "I", "accent", side=(0, -1), size=18)
    words = tr("Area: L = Iω = {momentum}", momentum=quantity(inertia * spin, "kg*m^2/s"))
    level = -0.13 if canvas.narrow else bottom + 1.1 * side
    canvas.text((left + side / 2, level), words, "muted")


def description(scene: "Spin", now: View) -> str:
    spread, spin = now.state["coordinates"][STROKE], scene.angular_velocity(now)
    pose = tr("A skater has her arms part of the way out.")
    if spread > 0.99:
        pose = tr("A skater has her arms out.")
    elif spread < 0.01:
        pose = tr("A skater has her arms pulled in.")
    words = tr_later("She is not spinning.")
    if spin > 0:
        words = tr_later("Seen from above, she spins anticlockwise at {rate}.")
    elif spin < 0:
        words = tr_later("Seen from above, she spins clockwise at {rate}.")
    totals = tr(
        "Her angular momentum is {momentum}, and her kinetic energy is {energy}.",
        momentum=spoken(abs(scene.inertia(now) * spin), "kg*m^2/s"),
        energy=spoken(now.energy.kinetic, "J"),
    )
    return " ".join([pose, tr(words, rate=spoken(abs(spin), "rad/s")), totals])
