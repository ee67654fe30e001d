"""A ball beside an upright rule, with its figures in large type."""

import math
from math import isfinite
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing.canvas import Given
from chalklab.physics.fluids.sphere_drag import REGIMES, regime_of
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, round_step, spoken

if TYPE_CHECKING:
    from chalklab.scenes.playgrounds.drop.scene import Drop

#: Familiar balls, to give a feel for a mass, and the mass in kg that each stays under.
BALLS = {
    tr_later("Ping pong"): 0.003,
    tr_later("Racquet ball"): 0.05,
    tr_later("Tennis ball"): 0.065,
    tr_later("Baseball"): 0.16,
    tr_later("Soccer ball"): 0.5,
    tr_later("Basketball"): 0.7,
    tr_later("Bowling ball"): 8,
    tr_later("Light medicine ball"): 20,
    tr_later("Heavy medicine ball"): 50,
    tr_later("Industrial ball"): math.inf,
}


def ball_type(mass: float) -> str:
    """
    >>> ball_type(0.145)
    'Baseball'
    """
    return next(name for name, limit in BALLS.items() if mass < limit)


def frame(scene: "Drop", now: View) -> Box:
    top = _top(scene)
    return Box(-0.85 * top, 0, 0.75 * top, 1.03 * top)


def narrow_frame(scene: "Drop", now: View) -> Box:
    """The rule is at the left edge, and the figures go above the free-body diagram."""
    top = _top(scene)
    return Box(-_side(scene) - 0.1 * top, 0, _side(scene) + 0.75 * top, 1.14 * top)


def _side(scene: "Drop") -> float:
    """From the ball's path to the rule."""
    return max(0.16 * _top(scene), 1.3 * scene.radius)


def _top(scene: "Drop") -> float:
    return scene.height + 2 * scene.radius + scene.buoyancy


def draw(scene: "Drop", now: View, canvas: Canvas) -> None:
    top, height, radius = _top(scene), scene.y(now), scene.radius
    point, side = canvas.point, _side(scene)
    if scene.buoyancy:
        canvas.rectangle((-side, 0), (side, top), "fluid", opacity=0.3)
        canvas.line([(-side, 0), (-side, top), (side, top), (side, 0)], "solid")
    canvas.ground()
    canvas.line([(-side, 0), (-side, top)], "solid")
    for mark in np.arange(0, top + 1e-9, round_step(max(top / 12, 24 * point)))[1:]:
        canvas.line([(-side, mark), (-side + 7 * point, mark)], "solid")
        canvas.text((-side, mark), Given(f"{mark:g} m"), "muted", side=(-1, 0), size=13)
    canvas.line([(-side, height), (0, height)], "muted", width=1, dashed=True)
    canvas.circles((0, height + radius), radius, at_least=8)
    for row, (words, role, size) in enumerate(_captions(scene, now)):
        if canvas.narrow:
            place = side + 6 * point, top - 21 * row * point
            canvas.text(place, words, role, side=(1, 0), size=min(size, 17))
        elif top < 300 * point:
            place = -side - 42 * point, 0.5 * top + (85 - 23 * row) * point
            canvas.text(place, words, role, side=(-1, 0), size=min(size - 2, 17))
        else:
            place = -side - 70 * point, 0.5 * top + (115 - 32 * row) * point
            canvas.text(place, words, role, side=(-1, 0), size=size)


def _captions(scene: "Drop", now: View) -> list[tuple[str, str, float]]:
    """Each is its words, role and size."""
    terminal, factor = scene.sphere.terminal_speed, scene.drag_multiplier
    limit = tr("Terminal speed none")
    if isfinite(terminal):
        limit = tr("Terminal speed {speed}", speed=quantity(terminal, "m/s", 3))
    captions = [
        (tr(scene.ball_type(now)), "body", 22.0),
        (tr("Time {time:.2f} s", time=now.time), "text", 19),
        (tr("Height {height}", height=quantity(scene.y(now), "m", 3)), "text", 19),
        (tr("Velocity {velocity}", velocity=quantity(scene.vy(now), "m/s", 3)), "velocity", 19),
        (limit, "theory", 16),
    ]
    if factor > 1:
        captions.append((tr("Drag is exaggerated: {times:g} × real", times=factor), "warning", 16))
    elif factor < 1:
        captions.append((tr("Drag is reduced: {times:g} × real", times=factor), "warning", 16))
    if scene.sphere.load >= 0:
        captions.append((tr("It floats"), "muted", 15))
    if reynolds := scene.reynolds(now):
        captions.append((tr(REGIMES[regime_of(reynolds)]), "muted", 15))
    return captions


def description(scene: "Drop", now: View) -> str:
    height, velocity, terminal = scene.y(now), scene.vy(now), scene.sphere.terminal_speed
    if velocity < 0:
        ball = tr_later("A ball of {mass} is {height} up, and falling at {speed}.")
    elif velocity > 0:
        ball = tr_later("A ball of {mass} is {height} up, and rising at {speed}.")
    elif height > 0:
        ball = tr_later("A ball of {mass} is at rest, {height} up.")
    else:
        ball = tr_later("A ball of {mass} is at rest on the floor.")
    mass, speed = spoken(scene.mass, "kg"), spoken(abs(velocity), "m/s")
    said = [tr(ball, mass=mass, height=spoken(height, "m"), speed=speed)]
    if scene.sphere.load >= 0:
        said.append(tr("The fluid can hold it up, so it floats."))
    elif isfinite(terminal):
        said.append(tr("Its terminal speed is {speed}.", speed=spoken(terminal, "m/s")))
    else:
        said.append(tr("With no drag, it has no terminal speed."))
    return " ".join(said)
