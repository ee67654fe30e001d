"""A rod or a plate between two reservoirs. A `span` is the scale of temperatures, in kelvin."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.drawing.inset_graph import InsetGraph
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.thermal.conduction.scene import Conduction

#: What the thermometers at the ends span, in kelvin.
SCALE = (173.15, 473.15)


def frame(scene: "Conduction", now: View) -> Box:
    return Box(*(scene.length * np.array([-0.22, -0.14, 1.22, 0.57])))


def narrow_frame(scene: "Conduction", now: View) -> Box:
    """With room for the colour bar below, and for a taller graph."""
    top = 0.9 if scene.dimensions == 1 else 0.65
    return Box(*(scene.length * np.array([-0.2, -0.33, 1.2, top])))


def draw(scene: "Conduction", now: View, canvas: Canvas) -> None:
    model, (low, high) = now.model, now.model.span
    span, grid = (low, max(high, low + 1e-3)), now.state["temperature"].reshape(model.shape)
    draw_bar(canvas, scene.body, grid, scene.paints, model.ends, span)
    for level, kelvin in zip(scene.levels, model.ends, strict=True):
        draw_thermometer(canvas, level, scene.length / 2, kelvin)
    if scene.dimensions == 1:
        series = canvas.shows("theory") and scene.exact_profile(now, np.linspace(0, 1, 41))
        exact = series[0] if series else None
        draw_profile(canvas, scene.length, grid[0], model.ends, span, exact)
    if step := float(now.state["explicit step"]):
        role = "warning" if step > model.limit else "muted"
        words = tr_later("The explicit step is {share:.0%} of its limit")
        if model.substeps > 1:
            words = tr_later(
                "The explicit step is {share:.0%} of its limit, and {steps} of them make one dt"
            )
        canvas.note(tr(words, share=step / model.limit, steps=model.substeps), role)
    scene.draw_brush(canvas)


def body(scene: "Conduction") -> Box:
    return Box(0, 0, scene.length, scene.length * (0.1 if scene.dimensions == 1 else 0.5))


def levels(scene: "Conduction") -> Array:
    heights = np.interp([scene.left_temperature, scene.right_temperature], SCALE, (0, 0.5))
    return scene.length * np.column_stack([(-0.13, 1.13), heights])


def draw_bar(
    canvas: Canvas, body: Box, grid: Array, paints: Array, ends: Point, span: Point
) -> None:
    """Its lower left corner is the origin. A line runs wherever two `paints` meet."""
    length, top = body[2:]
    canvas.heatmap(grid, body, "heat", span, tr("Temperature"), "K", smooth=grid.size > 60)
    for left, kelvin in zip((-0.06, 1), ends, strict=True):
        canvas.heatmap([[kelvin]], Box(left * length, 0, (left + 0.06) * length, top), "heat", span)
    for left, right in ((-0.06 * length, 1.06 * length), (0, length)):
        canvas.line([(left, 0), (right, 0), (right, top), (left, top)], "solid", closed=True)
    cell = np.divide(body[2:], paints.shape[::-1])
    for axis, across in enumerate(np.eye(2)):
        starts = np.argwhere(np.diff(paints, axis=axis))[:, ::-1] + across[::-1]
        if len(starts):
            canvas.segments(starts * cell, (starts + across) * cell, "#7fd4ff", width=1.5)
    below = -0.03 * length
    props.dimension(canvas, (length, below), (0, below), Given(quantity(length, "m", trim=True)))


def draw_thermometer(canvas: Canvas, level: Point, height: float, kelvin: float) -> None:
    bulb, top = (level[0], 0), (level[0], height)
    canvas.line([bulb, top], "control", width=9)
    canvas.line([bulb, level], "heat", width=5)
    canvas.circles(bulb, 0, "heat", at_least=8)
    canvas.text(top, Given(f"{kelvin:.5g} K"), size=14)


def draw_profile(
    canvas: Canvas, length: float, cells: Array, ends: Point, span: Point, exact: Array | None
) -> None:
    """A graph above a rod, with dots for any `exact` values, evenly spaced from end to end."""
    panel = Box(0, 0.16 * length, length, (0.76 if canvas.narrow else 0.49) * length)
    # The scale goes inside, where the thermometer leaves it no room.
    inside = length < 400 * canvas.point

    def placed(along: Array, kelvin: Array) -> Array:
        return InsetGraph(panel).place(
            along, np.clip((kelvin - span[0]) / (span[1] - span[0]), -0.15, 1.15)
        )

    for kelvin in np.linspace(*span, 3):
        rule = placed(np.array([0, 1]), np.full(2, kelvin))
        canvas.line(rule, "control", width=1)
        label = f"{kelvin:.{0 if span[1] - span[0] > 20 else 1}f} K"
        canvas.text(
            rule[0],
            Given(label),
            "muted",
            side=(1, 1) if inside else (-1, 0),
            size=13,
            plate=inside,
        )
    along = np.r_[0, (np.arange(len(cells)) + 0.5) / len(cells), 1]
    canvas.line(placed(along, np.r_[ends[0], cells, ends[1]]), "heat", width=3)
    if exact is not None:
        canvas.circles(placed(np.linspace(0, 1, len(exact)), exact), 0, "text", at_least=2)
        corner = length, panel.top + 0.01 * length
        canvas.text(corner, tr("dots: Fourier series"), "muted", side=(-1, 1), size=13)


def description(scene: "Conduction", now: View) -> str:
    body = tr_later("A rod {length} long has its left end at {left} and its right at {right}.")
    if scene.dimensions == 2:
        body = tr_later(
            "A plate {length} long has its left edge at {left} and its right at {right}."
        )
    left, right = (spoken(kelvin, "K") for kelvin in now.model.ends)
    said = [tr(body, length=spoken(scene.length, "m"), left=left, right=right)]
    if scene.paints.max() >= 0:
        said.append(tr("Parts of it are painted over."))
    middle, power = spoken(scene.mid_temperature(now), "K"), scene.heat_rate(now)
    said.append(tr("Its middle is at {temperature}.", temperature=middle))
    if power > 0:
        said.append(tr("Heat leaves on the right at {power}.", power=spoken(power, "W")))
    elif power < 0:
        said.append(tr("Heat enters on the right at {power}.", power=spoken(-power, "W")))
    return " ".join(said)
