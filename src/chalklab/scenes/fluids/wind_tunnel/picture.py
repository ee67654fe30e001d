"""The wind in colour and smoke, the shapes that stand in it, and the forces on them."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View, standard
from chalklab.drawing.canvas import Given
from chalklab.drawing.streamlines import draw_lines, trace
from chalklab.physics.fluids.tunnel import BOUNDS, CELL, SPEED
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.fluids.wind_tunnel.scene import WindTunnel

GRID = Box(*BOUNDS)
#: A force arrow's length in metres, for a coefficient of one.
ARROW = 0.14
_SHAPES = {
    "cylinder": tr_later("A cylinder {size} across stands in a wind from the left."),
    "square": tr_later("A square {size} across stands at {angle} in a wind from the left."),
    "plate": tr_later("A plate {size} long stands at {angle} in a wind from the left."),
    "wing": tr_later("A wing {size} long stands at {angle} in a wind from the left."),
    "none": tr_later("Wind blows through a tunnel from the left."),
}

frame = standard.fixed_frame(Box(-0.3, -0.35, 1.25, 0.35))
narrow_frame = standard.fixed_frame(Box(-0.24, -0.35, 0.7, 0.35))


def draw(scene: "WindTunnel", now: View, canvas: Canvas) -> None:
    _draw_field(scene, now, canvas)
    if canvas.shows("streamlines"):
        seeds = np.stack([np.full(23, GRID.left + 0.15), np.linspace(-0.44, 0.44, 23)], axis=1)
        draw_lines(canvas, trace(now.model.wind(now.state), seeds, GRID, 0.02, 110), "text")
    if canvas.shows("smoke"):
        smoke = now.state["smoke"].reshape(-1, 2)
        smoke = smoke.compress((smoke[:, 0] < GRID.right) & (np.abs(smoke[:, 1]) < GRID.top), 0)
        canvas.circles(smoke, 0, "text", at_least=1.1, opacity=0.55)
    scene.draw_paint(canvas, scene.drawn, GRID, "solid", "solid")
    if len(scene.outline):
        canvas.polygon(scene.outline, "solid")
        canvas.line(scene.outline, "text", width=1.2, closed=True)
    if canvas.shows("drag and lift") and now.model.solid.any():
        _draw_forces(scene, now, canvas)
    scene.draw_brush(canvas)
    canvas.note(Given(tr("Wind {speed} m/s, from the left", speed=SPEED)), "muted")
    if now.time < 2 and scene.shape != "none":
        canvas.note(tr("One eddy is put in at the start, to upset the wake"), "muted")
    if now.model.choked(now.state):
        canvas.note(tr("A jet is too fast for the grid, and is held back"), "warning")
    elif scene.reynolds * CELL / scene.size > 25:
        canvas.note(tr("The finest eddies are smaller than the grid"), "warning")


def _draw_forces(scene: "WindTunnel", now: View, canvas: Canvas) -> None:
    drag, lift = scene.drag_coefficient(now) or 0, scene.lift_coefficient(now) or 0
    middle = now.model.middle
    scale = ARROW / max(1, np.hypot(drag, lift) / 2)
    for name, x, y in ((tr("drag"), scale * drag, 0), (tr("lift"), 0, scale * lift)):
        canvas.arrow(middle, (x, y), "force")
        if abs(x + y) > 0.06:
            side = np.sign(x), np.sign(y)
            canvas.text(middle + (x, y), name, "force", side=side, size=14, plate=True)


def _draw_field(scene: "WindTunnel", now: View, canvas: Canvas) -> None:
    ramp, limits, label, unit = {
        "vorticity": ("signed", (-10, 10), tr("Vorticity"), "1/s"),
        "speed": ("size", (0, 2 * SPEED), tr("Speed"), "m/s"),
        "pressure": ("signed", (-0.12, 0.12), tr("Pressure"), "Pa"),
    }[scene.colour]
    values = getattr(now.model, scene.colour)(now.state)
    canvas.heatmap(values, GRID, ramp, limits, label, unit)


def description(scene: "WindTunnel", now: View) -> str:
    size, angle = spoken(scene.size, "m"), spoken(scene.angle, "deg")
    said = [tr(_SHAPES[scene.shape], size=size, angle=angle)]
    if not now.model.solid.any():
        return " ".join([*said, tr("Nothing is in its way.")])
    if scene.drawn.any():
        said.append(tr("A shape that you drew is in the wind."))
    if rate := now.model.shedding_frequency(now.state, scene.size):
        words = tr_later("The wake swings from side to side, shedding vortices at {frequency}.")
        said.append(tr(words, frequency=spoken(rate, "Hz")))
    else:
        said.append(tr("No regular shedding of vortices has been measured."))
    drag, lift = scene.drag_coefficient(now), scene.lift_coefficient(now)
    if drag is not None and lift is not None:
        words = tr_later("The drag coefficient is {drag}, and the lift coefficient is {lift}.")
        said.append(tr(words, drag=spoken(drag, ""), lift=spoken(round(lift, 2), "")))
    return " ".join(said)
