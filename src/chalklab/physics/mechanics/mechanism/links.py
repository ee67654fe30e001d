"""The equation that a rod, a pin or a string adds to Newton's laws.

Each keeps some `gap` at zero, and so keeps the gap's second derivative at zero too:

    gap'' = J · (the bodies' accelerations) + bias = 0

The bias gathers the centripetal terms. The same J also says how the link's force is shared among
the bodies, because a constraint does no work. So one list of pushes serves for both.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chalklab.physics.mechanics.mechanism.poses import (
    Anchor,
    PlanePose,
    Pose,
    Push,
    Spot,
    Vector,
    dot,
)


class Row(NamedTuple):
    #: What a force of one newton in it does to the bodies.
    pushes: list[Push]
    gap: float
    bias: float


class Line(NamedTuple):
    """A straight stretch, as `line_between` finds it."""

    direction: Vector
    length: float
    #: How fast it would gain length, per second per second, if no body accelerated.
    bias: float


def line_between(start: Spot, end: Spot, offset: float = 0.0) -> Line:
    """From one point to another, or from rim to rim of two wheels centred on them.

    A wheel's radius counts as positive if the line passes it anticlockwise, and `offset` is the
    second radius less the first. The line and the offset are at right angles, so the centres are
    (ℓ + i offset) times its direction apart. Swinging at the sideways speed v adds v² / ℓ (§6.2).
    """
    apart, closing = end.place - start.place, end.velocity - start.velocity
    length = math.sqrt(max(dot(apart, apart) - offset * offset, 1e-200))
    direction = apart / complex(length, offset) if offset else apart / length
    sideways = closing - dot(direction, closing) * direction
    inward = dot(direction, end.centripetal - start.centripetal)
    return Line(direction, length, inward + dot(sideways, sideways) / length)


def pull(start: Spot, end: Spot, force: Vector) -> list[Push]:
    """Newton's third law (§4.4)."""
    return [Push(start.body, start.arm, force), Push(end.body, end.arm, -force)]


class Rod(NamedTuple):
    """Its force is its tension."""

    part: int
    start: Anchor
    end: Anchor
    length: float

    def rows(self, pose: Pose) -> list[Row]:
        start, end = pose.spot(self.start), pose.spot(self.end)
        line = line_between(start, end)
        return [Row(pull(start, end, line.direction), self.length - line.length, -line.bias)]


class Pin(NamedTuple):
    """Its forces are those on the first body, along each axis."""

    part: int
    first: Anchor
    second: Anchor
    axes: Sequence[Vector]

    def rows(self, pose: Pose) -> list[Row]:
        first, second = pose.spot(self.first), pose.spot(self.second)
        apart, bias = first.place - second.place, first.centripetal - second.centripetal
        return [Row(pull(first, second, e), dot(e, apart), dot(e, bias)) for e in self.axes]


class Weld(NamedTuple):
    """Two bodies that have stuck together. Its forces are the normal one and the sideways one."""

    part: int
    first: Anchor
    second: Anchor
    #: Along the second body's own axes.
    normal: complex
    angle: float
    #: The arm at which its torque counts as a force. It is 0 if neither body can turn.
    lever: float

    def rows(self, pose: Pose) -> list[Row]:
        assert isinstance(pose, PlanePose)
        first, second, lever = self.first.body, self.second.body, self.lever
        normal = self.normal * pose.turn[second]
        rows = Pin(self.part, self.first, self.second, (normal, 1j * normal)).rows(pose)
        twist = [Push(first, 0j, 0j, lever), Push(second, 0j, 0j, -lever)]
        bent = lever * (pose.angle[first] - pose.angle[second] - self.angle)
        return [*rows, Row(twist, bent, 0.0)] if lever else rows


Joint = Rod | Pin | Weld


class Bend(NamedTuple):
    """An end of a string, or a pulley on its way, with the signed radius of `line_between`."""

    centre: Anchor
    radius: float = 0.0
    #: Whether it is a pulley with mass, which is a body of its own and turns with the string.
    turns: bool = False


class Strand(NamedTuple):
    """As much of a string as has one tension: up to an end, or to a pulley with mass (§4.5).

    The string on a wheel is r times the angle through which it turns. So each line adds its own
    length, less its offset times its heading. The headings are counted on from `headings`, through
    any number of turns.
    """

    part: int
    bends: Sequence[Bend]
    #: Where its lines' headings are, in the list for all strings.
    first_line: int
    length: float

    def lines(self, pose: Pose, headings: Sequence[float]) -> list[tuple[Spot, Spot, Line, float]]:
        spots, found = [pose.spot(bend.centre) for bend in self.bends], []
        for index, (start, end) in enumerate(pairwise(spots)):
            line = line_between(start, end, self.bends[index + 1].radius - self.bends[index].radius)
            heading = headings[self.first_line + index]
            if type(line.direction) is complex:
                heading += cmath.phase(line.direction * cmath.rect(1, -heading))
            found.append((start, end, line, heading))
        return found

    def row(self, pose: Pose, headings: Sequence[float]) -> Row:
        """Its gap is the slack, and its force is the tension."""
        pushes, slack, bias = [], self.length, 0.0
        for index, (start, end, line, heading) in enumerate(self.lines(pose, headings)):
            pushes += pull(start, end, line.direction)
            slack -= (
                line.length - (self.bends[index + 1].radius - self.bends[index].radius) * heading
            )
            bias -= line.bias
        for bend, sign in ((self.bends[0], 1), (self.bends[-1], -1)):
            if bend.turns:  # It pays the string out, or takes it in.
                assert isinstance(pose, PlanePose)
                pushes.append(Push(bend.centre.body, 0j, 0j, sign * bend.radius))
                slack += sign * bend.radius * pose.angle[bend.centre.body]
        return Row(pushes, slack, bias)


class Floor(NamedTuple):
    """The `Ground` under one body's centre of mass."""

    part: int
    centre: Anchor
    up: Vector
    restitution: float
    event: str

    def row(self, pose: Pose, headings: Sequence[float]) -> Row:
        centre = pose.spot(self.centre)
        return Row([Push(centre.body, centre.arm, self.up)], dot(self.up, centre.place), 0.0)


#: Its gap may open, and its force may not be negative.
Limit = Strand | Floor
