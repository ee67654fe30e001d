"""The pulley, the two blocks, and the forces on them."""

from math import pi
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.physics.vectors import Array, polar
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.atwood.scene import Atwood

#: Sizes, in units of the travel: the pulley's radius and height, a block's height, and the half
#: width of a block of 1 kg.
RADIUS, AXLE, TALL, WIDE = 0.42, 2.66, 0.3, 0.1
_OVER_THE_TOP = np.array([polar(1, angle) for angle in np.linspace(pi, 0, 33)])


def _half_widths(scene: "Atwood") -> Array:
    return WIDE * scene.travel * np.sqrt(np.clip([scene.mass_1, scene.mass_2], 0.1, 14))


def edges(scene: "Atwood", now: View) -> Array:
    return now.position + np.outer(_half_widths(scene) * (-1, 1), (1, 0))


def frame(scene: "Atwood", now: View) -> Box:
    return Box(*(scene.travel * np.array([-2.1, -0.65, 3.3, AXLE + RADIUS + 0.02])))


def narrow_frame(scene: "Atwood", now: View) -> Box:
    """The two free-body diagrams take the right."""
    return frame(scene, now)._replace(left=-1.42 * scene.travel, right=3.05 * scene.travel)


def draw(scene: "Atwood", now: View, canvas: Canvas) -> None:
    unit = scene.travel
    radius, tall, axle = RADIUS * unit, TALL * unit, np.array([0, AXLE * unit])
    base = -0.3 * unit
    canvas.rectangle((-0.03 * unit, base), (0.03 * unit, axle[1]), "control")
    left = (-1.4 if canvas.narrow else -1.8) * unit
    canvas.line([(left, 0), (2 * radius, 0)], "accent", width=1.5)
    canvas.line([(left, unit), (2 * radius, unit)], "theory", width=1, dashed=True)
    # Its label is on the left of this way, which in a narrow pane must be the inner side.
    ends = [(left, 0), (left, unit)][:: -1 if canvas.narrow else 1]
    props.dimension(canvas, ends[0], ends[1], Given(quantity(unit, "m", trim=True)))

    canvas.circles(axle, radius, "solid", opacity=0.35 + 0.65 * bool(scene.pulley_mass))
    turn = scene.distance(now) / radius
    spots = [axle + polar(0.62 * radius, turn + n * 2 * pi / 5) for n in range(5)]
    canvas.circles(spots, 0.11 * radius, "background")
    canvas.circles(axle, 0.13 * radius, "trail")
    canvas.line(
        [now.position[0], *(axle + radius * _OVER_THE_TOP), now.position[1]], "trail", width=2
    )
    words = f"M = {quantity(scene.pulley_mass, 'kg', trim=True)}"
    aside = -1 if canvas.narrow else 1
    canvas.text(axle + (1.1 * radius * aside, 0), Given(words), "muted", side=(aside, 0))

    widths, outer_edges = 2 * _half_widths(scene), edges(scene, now)
    for index, (side, role) in enumerate([(-1, "body"), (1, "second body")]):
        props.crate(canvas, now.position[index], (widths[index], tall), role=role)
        mass = quantity(now.model.masses[index], "kg", trim=True)
        words = mass if canvas.narrow else f"m_{index + 1} = {mass}"
        at = outer_edges[index] + (side * 8 * canvas.point, 0)
        canvas.text(at, Given(words), role, side=(side, 0), plate=True)
    if canvas.shows("force arrows"):
        _draw_forces(scene, now, canvas)


def _draw_forces(scene: "Atwood", now: View, canvas: Canvas) -> None:
    scale = 0.55 * scene.travel / (max(scene.mass_1, scene.mass_2) * scene.gravity or 1)
    for symbol, forces in now.forces.items():
        for index, side in enumerate((-1, 1)):
            place, arrow = now.position[index], scale * forces[index]
            tail = place + np.sign(arrow) * TALL * scene.travel / 2
            canvas.arrow(tail, arrow, "force")
            # On the outer side, since the string runs on past the tip.
            at = tail + arrow + (side * 5 * canvas.point, 0)
            if arrow.any():
                canvas.text(at, f"{symbol}_{index + 1}", "force", side=(side, 0))


def description(scene: "Atwood", now: View) -> str:
    machine = tr(
        "Mass 1, of {left}, and mass 2, of {right}, hang from a string over a pulley of {pulley}.",
        left=spoken(scene.mass_1, "kg"),
        right=spoken(scene.mass_2, "kg"),
        pulley=spoken(scene.pulley_mass, "kg"),
    )
    drop, speed = scene.distance(now), abs(scene.velocity(now))
    motion = tr("They are at rest.")
    if speed:
        words = tr_later("Mass {number} has fallen {drop}, and is falling at {speed}.")
        number = 1 if scene.velocity(now) > 0 else 2
        motion = tr(words, number=number, drop=spoken(abs(drop), "m"), speed=spoken(speed, "m/s"))
    tensions = tr(
        "The string pulls mass 1 with {left}, and mass 2 with {right}.",
        left=spoken(scene.tension_1(now), "N"),
        right=spoken(scene.tension_2(now), "N"),
    )
    return " ".join([machine, motion, tensions])
