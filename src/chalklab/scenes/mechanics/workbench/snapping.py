"""Where a part lands when it is let go: on a surface, against a wall, in line, or on the grid."""

import cmath
import math
from collections.abc import Mapping, Sequence

from chalklab.physics.mechanics.mechanism.poses import dot
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, Side, pair_of
from chalklab.scenes.mechanics.workbench.parts import Body, End, Pulley

#: A side whose normal rises by less than this is a wall, and nothing is laid flat on it.
_STEEP = 0.35


def shifted(body: Body, by: complex) -> Body:
    return body.changed(position=pair_of(complex(*body.position) + by))


def distance_outside(body: Body, place: complex) -> float:
    """Negative inside."""
    if body.radius:
        return abs(place - body.centre) - body.radius
    sides = [
        Side("", a, b)
        for a, b in zip(body.outline, body.outline[1:] + body.outline[:1], strict=True)
        if a != b
    ]
    depth = max((side.measure(place)[1] for side in sides), default=math.inf)
    return (
        depth
        if depth <= 0 or not sides
        else min(abs(place - side.nearest(place)) for side in sides)
    )


def clearance(body: Body, side: Side) -> float:
    """How far the body is out from a side. Infinite, if it is behind it or past its ends."""
    along, out = zip(*map(side.measure, body.outline), strict=True)
    length, lowest = abs(side.end - side.start), min(out)
    feet = [a for a, height in zip(along, out, strict=True) if height <= lowest + 1e-9 * length]
    if (
        side.measure(body.centre)[1] < 0
        or max(feet) < 1e-6 * length
        or min(feet) > length * (1 - 1e-6)
    ):
        return math.inf
    return lowest - (body.radius or 0.0)


def supports(layout: Layout, body: Body, board: Board) -> list[Side]:
    """The sides that it touches, the most level first."""
    touched = [s for s in layout.sides(body.name) if abs(clearance(body, s)) < 1e-6 * board.width]
    return sorted(touched, key=lambda side: -side.normal.imag)


def seated(body: Body, sides: Sequence[Side]) -> Body:
    """Moved straight onto the first side, and then along that to the second."""
    way = sides[0].normal if sides else 0j
    for side in sides[:2]:
        gap = min(side.measure(corner)[1] for corner in body.outline) - (body.radius or 0.0)
        if abs(slant := dot(way, side.normal)) > 0.1:
            body = shifted(body, -way * gap / slant)
        way = side.along
    return body


def _laid_on(body: Body, side: Side, quarter_turns: int) -> Body:
    slope = math.degrees(cmath.phase(-side.along))
    return body.changed(angle=round(slope + 90 * quarter_turns, 12) + 0.0)


def dropped(layout: Layout, body: Body, at: complex, board: Board) -> Body:
    """With its `position` at about this place. One that was square, or lay flat, is laid flat."""
    slopes = [
        0.0,
        *(math.degrees(cmath.phase(-s.along)) for s in supports(layout, body, board)[:1]),
    ]
    turns = [(body.angle - slope) / 90 for slope in slopes]
    flat = next((round(each) for each in turns if abs(each - round(each)) < 1e-9), None)
    lies = flat is not None and not body.radius
    loose = body.changed(
        position=pair_of(board.on_grid(at)), angle=90 * (flat or 0) if lies else body.angle
    )
    options = []
    for side in layout.sides(body.name):
        if side.normal.imag > _STEEP:
            trial = _laid_on(loose, side, flat or 0) if lies else loose
            # One that is dropped a little too low was still meant to be on top.
            lift = (
                max(board.reach - side.measure(trial.centre)[1], 0)
                if side.measure(trial.centre)[1] > -board.reach
                else 0
            )
            if (gap := clearance(shifted(trial, lift * side.normal), side) - lift) < board.reach:
                options.append((gap, seated(trial, [side]), side))
    if not options:
        return _beside_a_wall(layout, loose, [], board)
    _, resting, floor = min(options, key=lambda option: option[0])
    return _beside_a_wall(layout, resting, [floor], board)


def _beside_a_wall(layout: Layout, body: Body, floors: list[Side], board: Board) -> Body:
    walls = [s for s in layout.sides(body.name) if abs(s.normal.imag) <= _STEEP]
    wall = min(walls, key=lambda side: clearance(body, side), default=None)
    return (
        seated(body, [*floors, wall]) if wall and clearance(body, wall) < board.reach / 2 else body
    )


def bodies_at(
    layout: Layout, at: complex, board: Board, moved: Mapping[str, Moved] = {}
) -> list[Body]:
    """Those that are there or close by.

    The smallest comes first, so that a bullet can be picked.
    """

    def gap(body: Body) -> float:
        turn, shift = moved.get(body.name, Moved())
        return distance_outside(body, (at - shift) / turn)

    near = [body for body in layout.bodies if gap(body) < board.reach * 0.7]
    return sorted(
        near,
        key=lambda body: (
            gap(body) > (0 if reach_of(body) > board.reach else board.reach / 2),
            reach_of(body),
        ),
    )


def reach_of(body: Body) -> float:
    return body.radius or max(abs(corner - body.centre) for corner in body.outline)


def point_on(body: Body, at: complex, board: Board, to_centre: bool = True) -> complex:
    """A small body is taken by its centre.

    A beam is taken on its middle line, in steps from an end.
    """
    if abs(at - body.centre) < board.reach * 0.7 or (
        to_centre and reach_of(body) < 2.6 * board.reach
    ):
        return body.centre
    if not (box := body.box):
        corners = [c for c in body.outline if abs(c - at) < board.reach]
        return corners[0] if corners else board.on_grid(at)
    local = (at - body.centre) / body.turn
    x, y = (
        0.0
        if size < 2 * board.reach and size < max(box)
        else math.copysign(size / 2, value)
        if abs(value) > size / 2 - board.step / 2
        else board.rounded(value + size / 2) - size / 2
        for value, size in zip((local.real, local.imag), box, strict=True)
    )
    return body.centre + body.turn * complex(x, y)


def end_at(layout: Layout, at: complex, board: Board) -> End:
    if not (found := bodies_at(layout, at, board)):
        return End(at=pair_of(on_the_wall(layout, at, board)))
    place = point_on(found[0], at, board)
    return End(body=found[0].name, at=None if place == found[0].centre else pair_of(place))


def on_the_wall(layout: Layout, at: complex, board: Board) -> complex:
    """At a corner of a surface, on a surface, or on the grid."""
    sides = [side for side in layout.sides() if layout.find(side.owner, Body) is None]
    corners = sorted((side.start for side in sides), key=lambda corner: abs(corner - at))
    if corners and abs(corners[0] - at) < board.reach * 0.7:
        return corners[0]
    near = [side for side in sides if abs(side.nearest(at) - at) < board.reach / 2]
    return near[0].nearest(board.on_grid(at)) if near else board.on_grid(at)


def in_line(place: complex, other: complex, turn: complex, within: float) -> complex:
    """Moved onto one of two crossed lines through the other place, if it is nearly on one."""
    local = (place - other) / turn
    if min(abs(local.real), abs(local.imag)) > within:
        return place
    return other + turn * (local.real if abs(local.real) > abs(local.imag) else 1j * local.imag)


def pulley_at(layout: Layout, pulley: Pulley, at: complex, board: Board) -> Pulley:
    """On a body that it is just above, or out from the edge of a table, or on the grid."""
    for body in layout.bodies:
        lift = max(corner.imag for corner in body.outline) + (body.radius or 0) - body.centre.imag
        above = body.centre + 1j * (lift + 1.5 * pulley.radius)
        if abs(at - above) < board.reach + pulley.radius / 2 or distance_outside(body, at) < 0:
            small = reach_of(body) < 2.6 * board.reach or distance_outside(body, at) > 0
            return pulley.changed(
                position=pair_of(above if small else point_on(body, at, board)), on=body.name
            )
    tops = [
        s for s in layout.sides() if s.normal.imag > _STEEP and layout.find(s.owner, Body) is None
    ]
    edges = [
        end + 2 * pulley.radius * way
        for s in tops
        for end, way in ((s.start, -s.along), (s.end, s.along))
    ]
    edge = min(edges, key=lambda place: abs(place - at), default=math.inf)
    place = (
        complex(edge) if abs(edge - at) < board.reach + 1.5 * pulley.radius else board.on_grid(at)
    )
    return pulley.changed(position=pair_of(place), on=None)
