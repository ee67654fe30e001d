"""The ball and its ledge, beside an axis of time along which the strobe marks are spread."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing.canvas import Given
from chalklab.physics.vectors import Point
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, round_step, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.free_fall.scene import FreeFall


def _x_of_time(scene: "FreeFall", time: float) -> float:
    """Where a moment is drawn, to the right of the ball."""
    return scene.extent * (0.2 + 1.5 * time / scene.flight)


def tracked(scene: "FreeFall", now: View) -> list[Point]:
    return [(_x_of_time(scene, now.time), scene.y(now))]


def frame(scene: "FreeFall", now: View) -> Box:
    size = scene.extent
    top = max(1.08 * size, scene.y(now))
    return Box(-0.6 * size, min(-0.02 * size, scene.tip[1]), 1.85 * size, top)


def narrow_frame(scene: "FreeFall", now: View) -> Box:
    return frame(scene, now)._replace(left=-0.36 * scene.extent, right=1.8 * scene.extent)


def draw(scene: "FreeFall", now: View, canvas: Canvas) -> None:
    size, ball = scene.extent, now.position[0]
    canvas.ground()
    canvas.rectangle((-0.34 * size, 0), (-0.06 * size, scene.height), "solid", opacity=0.55)
    canvas.line([(-0.34 * size, scene.height), (-0.03 * size, scene.height)], "solid", width=4)
    label = quantity(scene.height, "m", trim=True)
    # In a narrow pane there is no room to the left of the ledge.
    across, side = (-0.2 * size, (0, 1)) if canvas.narrow else (-0.34 * size, (-1, 1))
    lift = 5 * canvas.point * canvas.narrow
    canvas.text((across, scene.height + lift), Given(label), "muted", side=side)
    canvas.line([(0, scene.height), scene.tip], "muted", width=1, dashed=True)
    if canvas.shows("strobe"):
        _draw_time_axis(scene, canvas)
        canvas.line([ball, *scene.tracked(now)], "muted", width=1, dashed=True)
        canvas.circles(scene.tracked(now), 0, at_least=5, opacity=0.6)
    canvas.circles(ball, 0, at_least=9)


def _draw_time_axis(scene: "FreeFall", canvas: Canvas) -> None:
    for time in np.arange(0, 1.05 * scene.flight, round_step(scene.flight / 8)):
        x = _x_of_time(scene, time)
        canvas.line([(x, 0), (x, scene.extent)], "muted", width=1, opacity=0.25)
        canvas.text((x, 0), quantity(time, "s", trim=True), "muted", side=(0, -1), size=14)


def description(scene: "FreeFall", now: View) -> str:
    velocity = scene.vy(now)
    start = tr("A ball starts {height} above the ground.", height=spoken(scene.height, "m"))
    if now.count("landing"):
        return " ".join([start, tr("It has landed.")])
    if abs(velocity) <= 1e-9 * abs(scene.initial_velocity):
        motion = tr_later("It is {height} up, and its velocity is zero.")
    elif velocity > 0:
        motion = tr_later("It is {height} up, and rising at {speed}.")
    else:
        motion = tr_later("It is {height} up, and falling at {speed}.")
    ball = tr(motion, height=spoken(scene.y(now), "m"), speed=spoken(abs(velocity), "m/s"))
    rate = spoken(abs(scene.ay(now)), "m/s^2")
    return " ".join([start, ball, tr("Its acceleration is {rate} downward.", rate=rate)])
