"""Pouring balls, hanging ropes and placing obstacles by hand."""

from math import radians

import numpy as np

from chalklab.authoring import Changes, View, action
from chalklab.authoring.editor import Editable, drop_sketch, sketch
from chalklab.authoring.offers import TouchControl
from chalklab.authoring.params import Part, param
from chalklab.errors import InputError
from chalklab.physics.collisions.balls.shapes import Block, Chain
from chalklab.physics.vectors import Point
from chalklab.text.messages import tr

PLACES = (-1e4, 1e4)


class Obstacle(Part):
    position: Point = param(unit="m", limits=PLACES)
    size: Point = param((1, 1), "m", limits=(0.001, 1e4))
    angle: float = param(0, "deg")
    round: bool = param(False)

    @property
    def block(self) -> Block:
        return Block(self.position, self.size, radians(self.angle), self.round * min(self.size) / 2)


class Rope(Part):
    """With an `end_mass`, in beads, the far end swings free. `radius` is that of the beads."""

    start: Point = param(unit="m", limits=PLACES)
    end: Point = param(unit="m", limits=PLACES)
    slack: float = param(0.1, limits=(0, 3))
    link_gap: float = param(0.02, "m", limits=(0, 1))
    radius: float = param(0.07, "m", limits=(0.005, 1))
    end_mass: float = param(0, limits=(0, 1000))

    @property
    def chain(self) -> Chain:
        spacing = 2 * self.radius + self.link_gap
        return Chain(self.start, self.end, self.radius, spacing, self.slack, self.end_mass)


class SandboxEditor(Editable):
    height: float
    lid: bool
    rope_slack: float
    link_gap: float

    edited_lists = {"obstacles": "", "ropes": ""}
    _touch_controls = (
        TouchControl("right click", "Place one end of a rope"),
        TouchControl("1", "Place a small square"),
        TouchControl("2", "Place a medium square"),
        TouchControl("3", "Place a large square"),
        TouchControl("4", "Place a level bar"),
        TouchControl("5", "Place an upright bar"),
    )

    @action("left press", "left drag")
    def pour(self, now: View, at: Point) -> None:
        """Pour balls"""
        now.model.pour_at(now.state, at)

    @action("left release")
    def stop_pouring(self, now: View, at: Point) -> None:
        now.model.pour_at(now.state, None)

    @action("right click")
    def hang_rope(self, now: View, at: Point) -> Changes | None:
        """Twice, to hang a rope"""
        x, y = np.clip(at, 0, (now.model.width, self.height if self.lid else PLACES[1])).tolist()
        if not (start := sketch(now, (x, y))):
            return None
        rope = Rope(start=start[0], end=(x, y), slack=self.rope_slack, link_gap=self.link_gap)
        return self.editor.add("ropes", rope)

    @action("1", "2", "3")
    def place_square(self, now: View, at: Point, key: str) -> Changes:
        """Squares"""
        side = {"1": 0.5, "2": 1.0, "3": 2.0}[key]
        return self._place(now, Obstacle(position=at, size=(side, side)))

    @action("4", "5")
    def place_bar(self, now: View, at: Point, key: str) -> Changes:
        """Bars"""
        return self._place(now, Obstacle(position=at, size=(3, 0.3) if key == "4" else (0.3, 3)))

    def _place(self, now: View, obstacle: Obstacle) -> Changes:
        x, y = obstacle.position
        if not (0 <= x <= now.model.width and y >= 0 and (y <= self.height or not self.lid)):
            raise InputError(tr("Point inside the box to place an obstacle."))
        return self.editor.add("obstacles", obstacle)

    @action(button="Clear balls")
    def clear_only_balls(self, now: View, at: Point) -> None:
        """Delete the balls, and leave the ropes"""
        now.model.remove_free_balls(now.state)

    @action("Backspace", button="Clear balls and ropes")
    def clear_balls(self, now: View, at: Point) -> Changes:
        """Delete balls and ropes"""
        now.model.remove_free_balls(now.state)
        drop_sketch(now)
        return {"ropes": []}

    @action("Enter", button="Clear obstacles")
    def clear_obstacles(self, now: View, at: Point) -> Changes:
        """Delete obstacles"""
        return {"obstacles": []}
