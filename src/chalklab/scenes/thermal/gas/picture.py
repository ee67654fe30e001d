"""A box closed by a piston, in 2D or 3D, with its controls and a chart of the speeds.

Its `size` is the space that the centres can reach.
"""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, Changes, Curve, View, action, chart, handle
from chalklab.authoring.histograms import histogram
from chalklab.drawing.orbit import Volume
from chalklab.drawing.wireframes import box_edges
from chalklab.physics.thermal import kinetic_theory
from chalklab.physics.thermal.gas import TIGHTEST_PACKING
from chalklab.physics.vectors import Array, Point, length
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.thermal.gas.scene import Gas

#: How far out the piston can be dragged, in its starting distance.
FARTHEST = 1.3

#: In heights of the box.
_WALL, _ROD = 0.035, 0.2

#: From blue to orange, brightening all the way, so that it needs neither red nor green.
SLOW_TO_FAST = ("#2a62e0", "#5a72d0", "#8a80b0", "#bd8a78", "#e8923a", "#ffa800")


def frame(scene: "Gas", now: View) -> Box | Volume:
    height = now.model.starting_size[1]
    pad = scene.particle_radius + 0.1 * height
    right = _reach(scene, now) + 2 * pad
    if scene.dimensions == 3:
        return Volume((0.45 * right, height / 2, height / 2), 0.33 * right + pad, -72, 16)
    return Box(-pad, -1.6 * pad, right, height + 1.6 * pad)


def narrow_frame(scene: "Gas", now: View) -> Box | Volume:
    """The 3D box is longer than it is tall, and relies on a wide pane for its ends."""
    wide = frame(scene, now)
    return wide._replace(radius=1.4 * wide.radius) if isinstance(wide, Volume) else wide


def draw(scene: "Gas", now: View, canvas: Canvas) -> None:
    gas, radius = now.model, scene.particle_radius
    warm = scene.heater_temperature >= scene.measured_temperature(now)
    floor = ("heat" if warm else "potential") if scene.heater else "solid"
    draw_cylinder(canvas, gas.size(now.state), radius, _reach(scene, now), scene.grip, floor)
    places = now.state["position"][:, : scene.dimensions]
    pace = length(now.state["velocity"]) / gas.starting_speed
    coloured = canvas.shows("colour by speed")
    draw_particles(canvas, places, radius, pace if coloured else None)
    caption = tr("Blue is slow, orange is fast.") + " " if coloured else ""
    if scene.heater:
        kelvin = quantity(scene.heater_temperature, "K", trim=True)
        caption += tr("The floor is at {temperature}.", temperature=kelvin)
    if caption and scene.dimensions == 2:
        below = (gas.starting_size[0] * FARTHEST / 2, -radius - 0.05 * gas.starting_size[1])
        canvas.text(below, caption, "muted", side=(0, -1), size=14)
    elif caption:
        canvas.note(caption.strip(), "muted")


def _reach(scene: "Gas", now: View) -> float:
    start = now.model.starting_size[0]
    return max(max(FARTHEST, scene.piston) * start, now.model.size(now.state)[0])


def handle_place(size: Array, radius: float, piston: float) -> Array:
    """The end of the rod, with the piston at so many times the box's length."""
    return np.array([piston * size[0] + radius + _ROD * size[1], *size[1:] / 2])


def draw_cylinder(
    canvas: Canvas, size: Array, radius: float, reach: float, grip: Array, floor: str
) -> None:
    """The walls run on to `reach`. The piston is on its way to `grip`. `floor` is a colour role."""
    wall, rod_end = _WALL * size[1], handle_place(size, radius, 1)
    low, face, top, end = -radius, size[0] + radius, size[1] + radius, reach + radius + 2 * wall
    if len(size) == 2:
        canvas.rectangle((low, low), (face, top), "panel")
        canvas.rectangle((low - wall, low - wall), (low, top + wall))
        canvas.rectangle((low - wall, top), (end, top + wall))
        canvas.rectangle((low, low - wall), (end, low), floor)
        canvas.rectangle(
            (face, rod_end[1] - wall / 2), (rod_end[0], rod_end[1] + wall / 2), "muted"
        )
        canvas.rectangle((face, low), (face + 2 * wall, top), "muted")
    else:
        canvas.ground(low - wall)
        edges = box_edges(np.full((1, 3), low), np.array([[end, top, top]]))
        canvas.segments(*edges, "solid", width=1.5)
        plate = box_edges(np.array([[face, low, low]]), np.array([[face + wall, top, top]]))
        canvas.segments(*plate, "muted", width=3)
        square = np.array([(face, low, low), (face, top, low), (face, top, top), (face, low, top)])
        canvas.segments(square[:2], square[2:], "muted", width=3)
        canvas.line([(face, *rod_end[1:]), rod_end], "muted", width=7)
        if floor != "solid":
            coil = [(x, (low, top)[n % 2], low) for n, x in enumerate(np.linspace(low, face, 25))]
            canvas.line(coil, floor, width=3)
    canvas.line([rod_end, grip], "accent", width=1.5, dashed=True)


def draw_particles(canvas: Canvas, places: Array, radius: float, pace: Array | None) -> None:
    """`pace` is each one's speed over a typical one, if they are to be coloured by it."""
    least = 2.0 if len(places) <= 5000 else 0.7
    if pace is None:
        canvas.circles(places, radius, at_least=least)
        return
    shades = np.minimum((pace * len(SLOW_TO_FAST) / 1.9).astype(int), len(SLOW_TO_FAST) - 1)
    for shade in np.unique(shades):
        canvas.circles(places[shades == shade], radius, SLOW_TO_FAST[shade], at_least=least)


def grip(scene: "Gas") -> Array:
    return handle_place(scene.build().starting_size, scene.particle_radius, scene.piston)


@handle(at="grip")
def push(scene: "Gas", x: float, y: float, z: float = 0.0) -> Changes:
    """Drag the ring to move the piston"""
    asked = round(scene.piston + (x - scene.grip[0]) / scene.build().starting_size[0], 2)
    nearest = max(0.1, scene.packing / TIGHTEST_PACKING[scene.dimensions])
    return {"piston": max(nearest, min(asked, max(FARTHEST, scene.piston)))}


@action("H")
def switch(scene: "Gas", now: View, at: Point) -> Changes:
    """Switch the heater"""
    return {"heater": not scene.heater}


@chart("Speeds", "Speed (m/s)", "Particles")
def speeds(scene: "Gas", now: View) -> list[Curve]:
    """The speeds, beside the curve that theory gives for the present temperature."""
    rms, start = scene.rms_speed(now), now.model.starting_speed
    # The bins widen in steps, so that a warming gas is seen to move along them.
    top = 3.05 * start * 1.5 ** round(np.log(rms / start) / np.log(1.5))

    def theory(speed: Array) -> Array:
        return kinetic_theory.maxwell_boltzmann(speed, rms, scene.dimensions)

    speeds, bins = length(now.state["velocity"]), 20 if scene.count < 2000 else 41
    theories = [(tr("Maxwell–Boltzmann"), theory)]
    return histogram(tr("simulated"), speeds, (0, top), theories, bins=bins, role="velocity")


def energy_bars(scene: "Gas") -> list[tuple[str, str]]:
    labels = tr("Kinetic"), tr("Potential"), tr("Heat given out"), tr("Piston's work")
    return list(zip(labels, ("kinetic", "potential", "heat", "work"), strict=True))


def description(scene: "Gas", now: View) -> str:
    share = now.model.size(now.state)[0] / now.model.starting_size[0]
    if abs(share - scene.piston) < 0.005:
        piston = tr_later("The piston stands at {share:.0%} of the starting volume.")
    elif share > scene.piston:
        piston = tr_later("The piston is moving in, at {share:.0%} of the starting volume.")
    else:
        piston = tr_later("The piston is moving out, at {share:.0%} of the starting volume.")
    said = [
        tr_count(
            "{count:,} particle flies about a box.",
            "{count:,} particles fly about a box.",
            scene.count,
        ),
        tr(
            "The gas is at {temperature}, with an rms speed of {speed}.",
            temperature=spoken(scene.measured_temperature(now), "K"),
            speed=spoken(scene.rms_speed(now), "m/s"),
        ),
        tr(piston, share=share),
    ]
    if scene.heater:
        kelvin = spoken(scene.heater_temperature, "K")
        said.append(tr("The floor is at {temperature}.", temperature=kelvin))
    return " ".join(said)
