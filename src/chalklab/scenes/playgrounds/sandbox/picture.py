"""The box, its obstacles, balls and ropes, and what is holding up the pour."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.authoring.editor import sketch_of
from chalklab.drawing import props
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.playgrounds.sandbox.scene import Sandbox


def frame(scene: "Sandbox", now: View) -> Box:
    return Box(0, 0, now.model.width, scene.height)


def draw(scene: "Sandbox", now: View, canvas: Canvas) -> None:
    world, state, balls = now.model, now.state, now.state["balls"]
    props.box_walls(canvas, world.width, scene.height, scene.lid)
    pegs = [block for block in world.blocks if block.is_disc]
    canvas.circles([peg.centre for peg in pegs], [peg.rounding for peg in pegs], "solid")
    for block in world.blocks:
        if not block.is_disc:
            canvas.polygon(block.outline())
    _draw_balls(canvas, balls, state["links"], world.mass)
    props.pending_line(canvas, sketch_of(now))
    poured = tr_count("{count:,} ball", "{count:,} balls", scene.ball_count(now))
    placed = tr_count("{count} obstacle", "{count} obstacles", len(scene.obstacles))
    canvas.note(f"{poured} · {placed}")
    weight = quantity(world.total_mass(state) * scene.gravity, "N")
    canvas.note(tr("Total weight {weight}", weight=weight), "force")
    if world.full(state):
        canvas.alert(tr("The box is full, so no more balls will come. Clear the balls to go on."))
    elif world.pointer_blocked(state, now.time):
        canvas.alert(tr("There is no room for a ball at the pointer."))
    elif world.stream_blocked(state, now.time) and not scene.problem:
        canvas.alert(tr("The stream is blocked. Make the balls smaller, or clear their way."))


def _draw_balls(canvas: Canvas, balls: Array, links: Array, usual_mass: float) -> None:
    """`balls` and `links` are the ball engine's tables."""
    places, free = np.stack([balls["x"], balls["y"]], axis=1), balls["rope"] == 0
    canvas.circles(places[free], balls["radius"][free], hue=balls["hue"][free] / 65536)
    canvas.segments(places[links["first"]], places[links["second"]], "muted")
    # Drawn a little larger for its mass, so that a heavy end looks it.
    lightness = usual_mass * balls["inverse_mass"][~free]
    heft = np.where(lightness > 0, np.maximum(lightness, 0.01) ** -0.25, 1.5)
    beads = heft * balls["radius"][~free]
    canvas.circles(places[~free], beads + canvas.point, "trail", at_least=2.5)
    canvas.circles(places[~free], beads, "rope", at_least=1.5)


def description(scene: "Sandbox", now: View) -> str:
    balls, obstacles, ropes = scene.ball_count(now), len(scene.obstacles), len(scene.ropes)
    said = [tr_count("The box holds {count:,} ball.", "The box holds {count:,} balls.", balls)]
    if obstacles:
        said.append(tr_count("It has {count} obstacle.", "It has {count} obstacles.", obstacles))
    if ropes:
        said.append(tr_count("{count} rope hangs in it.", "{count} ropes hang in it.", ropes))
    if balls or ropes:
        words = tr_later("The load weighs {weight} and is moving, with {support} of support.")
        if scene.weight(now) is not None:
            words = tr_later("The load weighs {weight} and has settled, with {support} of support.")
        weight = spoken(now.model.total_mass(now.state) * scene.gravity, "N")
        said.append(tr(words, weight=weight, support=spoken(scene.support_force(now), "N")))
    return " ".join(said)
