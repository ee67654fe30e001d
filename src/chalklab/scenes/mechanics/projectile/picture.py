"""The cannon and the rings that aim it, the ball, and its path with no air."""

from math import atan2, degrees, hypot, radians
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View, handle
from chalklab.physics.vectors import Array, Transform
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.projectile.scene import Projectile


def frame(scene: "Projectile", now: View) -> Box:
    points = [(0, 0), scene.aim_point, now.position[0]]
    if scene.gravity:
        reach = scene.drag.reach(scene.mass, abs(scene.vacuum.range))
        reach = min(abs(scene.vacuum.range), 1.35 * reach) * np.sign(scene.vacuum.range)
        climb = scene.drag.reach(scene.mass, scene.vacuum.top - scene.height)
        points.append((reach, scene.height + climb))
    box = Box.around(points)
    pad = 0.05 * max(box.size, 8)
    return Box(box.left - pad, 0, box.right + pad, box.top + 1.5 * pad)


def draw(scene: "Projectile", now: View, canvas: Canvas) -> None:
    canvas.ground()
    if canvas.shows("no-air path") and scene.gravity and scene.air_density:
        path = scene.vacuum.path()
        canvas.line(path, "theory", width=1.5, dashed=True)
        canvas.text(path[len(path) * 2 // 3], tr("with no air"), "theory", side=(1, 1), size=14)
    _draw_cannon(scene, canvas)
    ball, (vx, vy) = now.position[0], now.velocity[0]
    if canvas.shows("components") and vx and vy:
        scale = scene.arrow_scales["velocity"]
        canvas.arrow(ball, (scale * vx, 0), "velocity", "v_x", width=1.5, opacity=0.8)
        canvas.arrow(ball, (0, scale * vy), "velocity", "v_y", width=1.5, opacity=0.8)
    canvas.circles(ball, scene.diameter / 2, at_least=6.5)
    if now.count("landing"):
        canvas.text(ball + (0, 5 * canvas.point), quantity(abs(ball[0]), "m"), side=(1, 1))


def description(scene: "Projectile", now: View) -> str:
    (x, y), rising = now.position[0], now.velocity[0, 1] > 0
    cannon = tr(
        "A cannon {height} above the ground aims {angle} above the level.",
        height=spoken(scene.height, "m"),
        angle=spoken(scene.angle, "deg"),
    )
    if now.count("landing"):
        ball = tr_later("The ball has landed {distance} away.")
    elif rising:
        ball = tr_later("The ball is rising, {distance} away and {height} up.")
    else:
        ball = tr_later("The ball is falling, {distance} away and {height} up.")
    return " ".join([cannon, tr(ball, distance=spoken(abs(x), "m"), height=spoken(y, "m"))])


def _draw_cannon(scene: "Projectile", canvas: Canvas) -> None:
    size = canvas.point
    canvas.rectangle((-9 * size, 0), (9 * size, scene.height), "control")
    barrel = np.array([(-8, -9), (34, -7), (34, -9), (39, -9), (39, 9), (34, 9), (34, 7), (-8, 9)])
    canvas.polygon(Transform(scene.muzzle, radians(scene.angle)).apply(barrel * size))
    canvas.circles(scene.muzzle, 13 * size, "solid")
    canvas.line([scene.muzzle, scene.aim_point], "muted", width=1, dashed=True)


def arrow_seconds(scene: "Projectile") -> float:
    """A velocity arrow spans this many seconds: more where flights are longer."""
    return min(0.35 * 9.81 / scene.gravity, 3.5) if scene.gravity else 0.35


def aim_point(scene: "Projectile") -> Array:
    return scene.muzzle + arrow_seconds(scene) * scene.launch


@handle(at="aim_point")
def aim(scene: "Projectile", x: float, y: float) -> dict[str, float]:
    """Drag the ring to aim"""
    rise = max(y - scene.height, 0.0)
    return {
        "speed": round(hypot(x, rise) / arrow_seconds(scene), 1),
        "angle": round(degrees(atan2(rise, x))),
    }


@handle(at="muzzle")
def lift(scene: "Projectile", x: float, y: float) -> dict[str, float]:
    """Drag the cannon to raise it"""
    return {"height": round(y, 1)}
