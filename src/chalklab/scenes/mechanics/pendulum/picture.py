"""The bob on its rod, beside the twin that obeys the small-angle law."""

from math import atan2, cos, pi, radians, remainder, sin
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import (
    Box,
    Canvas,
    View,
)
from chalklab.drawing import props
from chalklab.drawing.free_body import above_free_body
from chalklab.physics.mechanics.pendulum import (
    hanging,
    small_angle_period,
)
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.pendulum.scene import Pendulum


def frame(scene: "Pendulum", now: View) -> Box:
    widest = max(abs(radians(scene.amplitude)), *np.abs(now.state["coordinates"]))
    top = max(0.08, 0.08 - cos(min(widest, pi)))
    aside = 0.08 + max(0.8, sin(min(widest, pi / 2)))
    # The free-body diagram takes the right of the pane: over two fifths of it in large type.
    return Box(*(scene.length * side for side in (-1.15 * aside, -1.1, 2.7 * aside, top)))


def narrow_frame(scene: "Pendulum", now: View) -> Box:
    box = frame(scene, now)
    return above_free_body(box._replace(right=-box.left))


def draw(scene: "Pendulum", now: View, canvas: Canvas) -> None:
    small_angle = now.state["coordinates"][1]
    size, bob = canvas.point, now.position[0]
    radius = float(np.clip(14 * scene.mass ** (1 / 3), 9, 26))
    swept = np.linspace(-1, 1, 91) * radians(scene.amplitude)
    arc = scene.length * np.stack([np.sin(swept), -np.cos(swept)], axis=1)
    canvas.line(arc, "theory", width=1.2, opacity=0.6)
    canvas.line([(0, 0), (0, -scene.length)], "theory", width=1.2, dashed=True)
    if abs(scene.amplitude) < 90:
        props.wall(canvas, (45 * size, 0), (-45 * size, 0))
    if canvas.shows("small-angle pendulum"):
        twin = hanging(scene.length, small_angle)
        canvas.line([(0, 0), twin], "second body", width=2, opacity=0.5)
        canvas.circles(twin, 0, "second body", at_least=radius, opacity=0.6)
        period = quantity(small_angle_period(scene.length, scene.gravity), "s")
        law = tr("Small-angle law: 2π√(L/g) = {period}", period=period)
        canvas.note(law if scene.gravity else tr("Small-angle law"), "second body", swatch=True)
    angle = atan2(bob[0], -bob[1])
    props.angle_mark(canvas, (0, 0), -pi / 2, angle - pi / 2, "θ" if abs(angle) > 0.35 else "")
    canvas.line([(0, 0), bob], "trail", width=3.5)
    canvas.circles((0, 0), 0, "solid", at_least=6)
    canvas.circles(bob, 0, at_least=radius)


def description(scene: "Pendulum", now: View) -> str:
    angle, rate = remainder(scene.angle(now), 360), scene.angular_velocity(now)
    length, start = spoken(scene.length, "m"), spoken(abs(scene.amplitude), "deg")
    said = [tr("A bob on a rod {length} long is let go from {angle}.", length=length, angle=start)]
    if abs(angle) < 1e-6:
        place = tr_later("It is straight below the pivot.")
    elif angle > 0:
        place = tr_later("It is {angle} to the right of straight down.")
    else:
        place = tr_later("It is {angle} to the left of straight down.")
    said.append(tr(place, angle=spoken(abs(angle), "deg")))
    if rate:
        way = (
            tr_later("It is rising at {speed}.")
            if rate * angle >= 0
            else tr_later("It is falling at {speed}.")
        )
        said.append(tr(way, speed=spoken(abs(rate) * scene.length, "m/s")))
    if (period := scene.period(now)) and scene.gravity:
        law = spoken(small_angle_period(scene.length, scene.gravity), "s")
        words = tr_later("Its period is {period}, where the small-angle law gives {law}.")
        said.append(tr(words, period=spoken(period, "s"), law=law))
    return " ".join(said)
