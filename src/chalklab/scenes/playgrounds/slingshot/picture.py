"""The box of balls, and the sling while it is pulled."""

from math import hypot
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.authoring.editor import drag_of
from chalklab.drawing.canvas import Given
from chalklab.drawing.props import box_walls
from chalklab.physics.vectors import Array, length
from chalklab.text.messages import tr, tr_count
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.playgrounds.slingshot.scene import Slingshot

#: In m/s: too slow to see.
_STILL = 1e-3


def frame(scene: "Slingshot", now: View) -> Box:
    return Box(0, 0, scene.width, 1.08 * scene.height)  # With room for the scale bar.


def draw(scene: "Slingshot", now: View, canvas: Canvas) -> None:
    box_walls(canvas, scene.width, scene.height)
    radius = now.state["radius"]
    canvas.circles(now.position, radius, hue=_hues(scene, radius), at_least=2)
    if canvas.shows("masses") and len(radius) <= 12:
        for place, size, mass in zip(now.position, radius, now.state["mass"], strict=True):
            label = quantity(mass, "kg", 2, trim=True)
            canvas.text(place + (0, size), Given(label), "muted", size=13)
    if sling := drag_of(now):
        place, loaded = np.array(sling.held.position), sling.held.radius
        aim, hue = np.subtract(sling.start, sling.end), _hues(scene, np.append(radius, loaded))[-1]
        canvas.line([place, place - aim], "accent", dashed=True)
        canvas.circles(place - aim, 0, "accent", at_least=4)
        canvas.circles(place, loaded, hue=hue, opacity=0.75)
        canvas.arrow(place, aim, "velocity", quantity(hypot(*scene.velocity_of(sling)), "m/s", 2))
    if not scene.gravity:
        canvas.note(tr("Gravity is off"), "muted")


def _hues(scene: "Slingshot", radius: Array) -> Array:
    """A colour that looks random, and stays with a ball as others come and go."""
    return (997.13 * radius + 0.618 * np.arange(len(radius)) + scene.first_hue) % 1


def description(scene: "Slingshot", now: View) -> str:
    masses, speeds = now.state["mass"], length(now.velocity)
    said = [
        tr_count("The box holds {count} ball.", "The box holds {count} balls.", len(masses)),
        tr("Gravity is on.") if scene.gravity else tr("Gravity is off."),
    ]
    if len(masses) and speeds.max() < _STILL:
        said.append(tr("Nothing is moving."))
    elif len(masses):
        fastest = speeds.argmax()
        x, y = now.position[fastest]
        said.append(
            tr(
                "The fastest, of {mass}, goes at {speed}, {across} from the left and {height} up.",
                mass=spoken(masses[fastest], "kg"),
                speed=spoken(speeds[fastest], "m/s"),
                across=spoken(x, "m"),
                height=spoken(y, "m"),
            )
        )
    if sling := drag_of(now):
        speed = spoken(hypot(*scene.velocity_of(sling)), "m/s")
        said.append(tr("The sling is pulled back to launch at {speed}.", speed=speed))
    return " ".join(said)
