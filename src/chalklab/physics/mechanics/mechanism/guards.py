"""Noticing the moment at which a mechanism's mode stops holding.

A guard is a number that the mode needs to stay above zero: a normal force, a tension, the friction
still to spare, the speed of a slide, or a gap. One that starts at zero may dip just below it, since
rounding alone could do that.

Two shapes that are apart have a line between them, and their guards say how far each corner is from
that line. Such a guard changes sign however fast a body comes, so nothing can jump through
anything.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from chalklab.physics.mechanics.mechanism.balance import Balance
from chalklab.physics.mechanics.mechanism.links import Strand
from chalklab.physics.mechanics.mechanism.loads import SpringLoad
from chalklab.physics.mechanics.mechanism.pairing import FarPairs
from chalklab.physics.mechanics.mechanism.pivoting import DISAGREEMENT, leeway, spare_friction
from chalklab.physics.mechanics.mechanism.poses import WALL, Anchor, dot
from chalklab.physics.mechanics.mechanism.reactions import SLIDING, STUCK, Grip
from chalklab.physics.mechanics.mechanism.touching import (
    Feature,
    Pair,
    corner_of,
    features_on,
    nearest_to_disc,
    parting_speed,
    sides_by_gap,
)
from chalklab.physics.model import State
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import time_to_cover
from chalklab.physics.numerics.integrators import Phase
from chalklab.physics.vectors import Array

Guard = Callable[[Balance], float]
#: The two kinds of event. A line that is crossed may only need drawing again.
MODE_BROKEN, LINE_CROSSED = "_mode broken", "_line crossed"


def _nothing(state: State, time: float) -> None:
    """The mechanism settles after every event, so these need no jump of their own."""


class Guards:
    """Those for a step that starts `now`."""

    def __init__(self, now: Balance) -> None:
        self.now = now
        #: Whether the mode has stopped holding already, and whether a gap has only just closed.
        self.broken = self.meeting = False
        #: The longest step in which they can be trusted to see all that happens.
        self.longest = math.inf
        #: Each with its event's name, and the value at which it fires.
        self._guards: list[tuple[str, Guard, float]] = []
        self._far: FarPairs | None = None
        self._watch_loads()
        if now.mode.still:
            return
        self._watch_forces()
        self._watch_limits()
        if now.assembly.pairs:
            self._watch_shapes()

    def events(self, phases: Sequence[Phase]) -> list[Event]:
        """Those that come near to firing at these moments, the first of which is the start."""
        seen = {id(phase): self.now.at(*phase[:3]) for phase in phases[1:]} | {
            id(phases[0]): self.now
        }

        kept: list[Phase] = []

        def value(guard: Guard, floor: float, phase: Phase, state: State) -> float:
            if id(phase) not in seen:  # The phase is kept too, or another could take its id.
                seen[id(phase)] = self.now.at(*phase[:3])
                kept.append(phase)
            return guard(seen[id(phase)]) - floor

        found = [
            Event(name, partial(value, guard, floor), _nothing)
            for name, guard, floor in self._guards
        ]
        if far := self._far:
            gaps = np.array([far.gaps(phase.position) for phase in phases])
            for index in np.flatnonzero(2 * gaps.min(axis=0) <= gaps.max(axis=0)).tolist():
                found.append(Event(LINE_CROSSED, partial(_far_gap, far, index), _nothing))
        return found

    def _add(self, guard: Guard, small: float, exact: bool = False) -> None:
        """It fires at zero if it is `exact` and can, and otherwise a few times `small` below."""
        start = guard(self.now)
        self.broken |= start < -3 * small
        floor = 0.0 if exact and start > 2 * small else min(-4 * small, start - small)
        self._guards.append((MODE_BROKEN, guard, floor))

    def _add_gap(self, guard: Guard, skin: float, speed: Callable[[], float]) -> None:
        """`speed` is how fast it opens, which matters only if it starts shut."""
        if (start := guard(self.now)) > 2 * skin:
            self._guards.append((LINE_CROSSED, guard, 0.0))
        elif speed() > self.now.slow:
            self.broken |= start < -3 * skin
            self._guards.append((MODE_BROKEN, guard, min(start, 0) - skin / 1000))
        else:
            self.meeting = True
            self._add(guard, skin)

    def _watch_forces(self) -> None:
        now = self.now
        problem, answer = now.equations.problem, now.answer
        small = leeway(problem, answer, now.usual_acceleration)
        for row in problem.limits:
            self._add(partial(_force, row), small.force[row])
        for grip, state in zip(problem.grips, answer.choice.grips, strict=True):
            if state == STUCK:
                self._add(partial(_spare_friction, grip), small.force[grip.row])
                continue
            if abs(state) == SLIDING and (most := now.crushing_force):
                self._add(partial(_uncrushed, grip, most), most / 100)
            for way in (state,) if abs(state) == SLIDING else (1, -1):
                self._add(partial(_slip, grip.row, way), now.slow, exact=True)
        if answer.rank < len(answer.held):
            self._add(partial(_agreement, DISAGREEMENT * small.acceleration[answer.held]), 1.0)

    def _watch_limits(self) -> None:
        now = self.now
        for number, limit in enumerate(now.assembly.limits):
            if number in now.mode.limits or number in now.mode.landed:
                continue
            self._add_gap(partial(_slack, number), now.skin, partial(_slackening, number, now))
            if isinstance(limit, Strand):
                self._limit_turning([bend.centre for bend in limit.bends])

    def _watch_loads(self) -> None:
        now = self.now
        for number, load in enumerate(now.assembly.loads):
            small = 1e-15 * now.time + 1e-100
            if isinstance(load, SpringLoad) and load.push_only:
                small = now.skin / 1000
                room = max(load.stretch(now.pose)[0], 0) + load.length / 2
                self._limit_travel(load.start, load.end, room or math.inf)
                self._limit_turning([load.start, load.end])
            for index, _ in enumerate(load.switches(now.pose, now.time)):
                sign = 1 if now.mode.switches[number][index] else -1
                self._add(partial(_switch, number, index, sign), small)

    def _watch_shapes(self) -> None:
        now = self.now
        near, self._far = now.assembly.pairs.sorted_out(now.plane, now.skin)
        closed: dict[int, list[Feature]] = {}
        for number, feature in now.mode.contacts:
            closed.setdefault(number, []).append(feature)
        for number in near:
            if number in now.mode.welds:
                continue
            pair = now.assembly.pairs[number]
            self._limit_turning([Anchor(shape.body, shape.corners[0]) for shape in pair[:2]])
            if number in closed:
                self._watch_touching(pair, closed[number])
            elif pair.second.radius:
                self._watch_disc(pair)
            else:
                self._watch_polygons(pair)

    def _watch_touching(self, pair: Pair, features: Sequence[Feature]) -> None:
        """A point may slide off the end of its side, and another corner may come down."""
        for flipped, corner, side, on_corner in features:
            base, other = pair.base_and_other(flipped)
            if not base.normals:
                continue
            along = 1j * base.normals[side]
            if on_corner:
                bounds = [(side, -along), (side, 1j * base.normals[side - 1])]
            else:
                bounds = [(side, along), (side + 1, -along)]
            for end, way in bounds:
                self._add(partial(_beyond, pair, flipped, corner, end, way), self.now.skin)
            if len(features) == 1 and other.normals:
                neighbours = {(corner + step) % len(other.corners) for step in (-1, 1)}
                self._watch_corners(pair, flipped, side, sorted(neighbours))

    def _watch_corners(self, pair: Pair, flipped: int, side: int, corners: Sequence[int]) -> None:
        now, (base, other) = self.now, pair.base_and_other(flipped)
        # The far end of a long floor magnifies the slightest tilt.
        skin = now.skin * (max(1.0, other.reach / base.reach) if other.body == WALL else 1.0)
        for corner in corners:
            guard = partial(_height, pair, flipped, corner, side, base.normals[side])
            speed = partial(parting_speed, now.plane, pair, [Feature(flipped, corner, side)])
            self._add_gap(guard, skin, speed)

    def _watch_polygons(self, pair: Pair) -> None:
        now = self.now
        gap, sides = sides_by_gap(now.plane, pair, now.skin)
        flipped, side = sides[0]
        if sides[1:] and gap <= 2 * now.skin:
            ways = [features_on(now.plane, pair, *each, now.skin) for each in sides]
            speeds = [
                parting_speed(now.plane, pair, way) + now.slow * (n == 0)
                for n, way in enumerate(ways)
            ]
            flipped, side = sides[speeds.index(max(speeds))]
        self._watch_corners(
            pair, flipped, side, range(len(pair.base_and_other(flipped)[1].corners))
        )

    def _watch_disc(self, pair: Pair) -> None:
        now, base, disc = self.now, pair.first, pair.second
        gap, feature = nearest_to_disc(now.plane, pair)
        speed = partial(parting_speed, now.plane, pair, [feature])
        if not feature.on_corner:
            self._watch_corners(pair, 0, feature.side, [0])
        elif gap > (radii := base.radius + disc.radius) / 4:
            apart = corner_of(now.plane, disc, 0) - corner_of(now.plane, base, feature.side)
            facing = apart / abs(apart) / (now.plane.turn[base.body] if base.normals else 1)
            self._add_gap(partial(_height, pair, 0, 0, feature.side, facing), now.skin, speed)
        else:  # A straight line would be crossed over and over by a disc that only skims past.
            self._add_gap(lambda then: nearest_to_disc(then.plane, pair)[0], now.skin, speed)
            ends = Anchor(base.body, base.corners[feature.side]), Anchor(disc.body, disc.corners[0])
            self._limit_travel(*ends, radii / 2)

    def _limit_travel(self, first: Anchor, second: Anchor, distance: float) -> None:
        now, freedoms = self.now, self.now.assembly.freedoms
        closing = now.pose.spot(first).velocity - now.pose.spot(second).velocity
        pushed = np.vstack([now.accelerations, np.zeros(now.coordinates.shape[1])])
        acceleration = math.hypot(
            *(pushed[first.body] - pushed[second.body])[: freedoms.dimensions]
        )
        if distance < math.inf:
            time = time_to_cover(distance, math.sqrt(dot(closing, closing)), acceleration)
            self.longest = min(self.longest, time)

    def _limit_turning(self, anchors: Sequence[Anchor]) -> None:
        """A body that spins freely is followed exactly by any step, but its corners go round."""
        now, dimensions = self.now, max(self.now.assembly.freedoms.dimensions, 2)
        for body, offset in anchors:
            if body != WALL and dot(offset, offset):
                turning = (
                    math.hypot(*each[body, dimensions:]) for each in (now.rates, now.accelerations)
                )
                self.longest = min(self.longest, time_to_cover(1.0, *turning))


def _force(row: int, then: Balance) -> float:
    return then.answer.forces[row]


def _spare_friction(grip: Grip, then: Balance) -> float:
    return spare_friction(grip, then.answer.forces.tolist())


def _uncrushed(grip: Grip, most: float, then: Balance) -> float:
    return most - abs(then.answer.forces[list(grip.normals)].sum())


def _slip(row: int, way: int, then: Balance) -> float:
    return way * then.row_speeds[row]


def _agreement(allowed: Array, then: Balance) -> float:
    problem, answer = then.equations.problem, then.answer
    return -float(
        np.abs((problem.jacobian @ answer.change + problem.bias)[answer.held] / allowed).max()
    )


def _slack(number: int, then: Balance) -> float:
    return then.assembly.limits[number].row(then.pose, then.headings).gap


def _slackening(number: int, now: Balance) -> float:
    pushes = now.assembly.limits[number].row(now.pose, now.headings).pushes
    return float(now.assembly.freedoms.table(now.pose, [pushes])[0] @ now.speeds)


def _switch(number: int, index: int, sign: int, then: Balance) -> float:
    return sign * then.assembly.loads[number].switches(then.pose, then.time)[index]


def _beyond(pair: Pair, flipped: int, corner: int, end: int, way: complex, then: Balance) -> float:
    """How far the other's corner is past one of the base's, along a way that turns with it."""
    (base, other), pose = pair.base_and_other(flipped), then.plane
    way = way * pose.turn[base.body] if base.normals else way
    return dot(way, corner_of(pose, other, corner) - corner_of(pose, base, end))


def _height(pair: Pair, flipped: int, corner: int, end: int, way: complex, then: Balance) -> float:
    return _beyond(pair, flipped, corner, end, way, then) - pair.first.radius - pair.second.radius


def _far_gap(far: FarPairs, index: int, phase: Phase, state: State) -> float:
    return float(far.gaps(phase.position)[index])
