"""Where a part lands when it is let go: on a surface, against a wall, in line, or on the grid."""

import cmath
import math
from collections.abc import Mapping, Sequence

from chalklab.physics.mechanics.mechanism.poses import dot
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, Side, pair_of, sides_of
from chalklab.scenes.mechanics.workbench.parts import Body, End, Pulley, Surface

#: A side whose normal rises by less than this is a wall, and nothing is laid flat on it.
_STEEP = 0.35
#: In reaches of the hand: how far a body that is let go will settle, and the size of a small one.
_SETTLES, _SMALL = 2.0, 2.6


def shifted(body: Body, by: complex) -> Body:
    return body.changed(position=pair_of(complex(*body.position) + by))


def distance_outside(body: Body, place: complex) -> float:
    """Negative inside."""
    if body.radius:
        return abs(place - body.centre) - body.radius
    sides = sides_of(body)
    depth = max((side.measure(place)[1] for side in sides), default=math.inf)
    return depth if depth <= 0 or not sides else min(side.distance(place) for side in sides)


def depth_inside(body: Body, place: complex, way: complex) -> float:
    """About how far it is from a place to the body's edge, going this way."""
    depth = 0.0
    for _ in range(6):
        depth += max(-distance_outside(body, place + depth * way), 0)
    return depth


def is_small(body: Body, board: Board) -> bool:
    """Whether a hand could not well pick out one place on it from another."""
    return body.reach < _SMALL * board.reach


def _gap_between(body: Body, other: Body) -> float:
    """Negative if they overlap. Two convex polygons that do not have a side between them."""
    for disc, rest in ((body, other), (other, body)):
        if disc.radius:
            return distance_outside(rest, disc.centre) - disc.radius
    gaps = (
        min(side.measure(corner)[1] for corner in second.outline)
        for first, second in ((body, other), (other, body))
        for side in sides_of(first)
    )
    return max(gaps, default=math.inf)


def overlapped(layout: Layout, body: Body) -> list[Body]:
    """The other bodies that are in its way."""
    others = (other for other in layout.bodies if other.name != body.name)
    return [other for other in others if _gap_between(body, other) < -1e-9 * body.reach]


def clearance(body: Body, side: Side) -> float:
    """How far the body is out from a side. Infinite, if it is behind it or past its ends."""
    along, out = zip(*map(side.measure, body.outline), strict=True)
    length, lowest = side.length, min(out)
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


def floors_under(layout: Layout, body: Body, board: Board) -> list[Side]:
    """Those of its supports that can bear its weight."""
    return [side for side in supports(layout, body, board) if side.normal.imag > 0.1]


def neighbours(layout: Layout, part: Body | Surface, board: Board) -> list[str]:
    """The bodies and surfaces that it has a contact with, or starts by touching, but at a hinge."""
    pairs = [contact.between for contact in layout.contacts]
    for body in layout.bodies:
        hinges = [complex(*h.at) for h in layout.hinges if body in map(layout.find, h.bodies)]
        for side in supports(layout, body, board):
            if all(side.distance(hinge) > board.reach for hinge in hinges):
                pairs.append((body.name, side.owner))
    found = [
        layout.find(other, Body | Surface)
        for pair in pairs
        for one, other in (pair, pair[::-1])
        if layout.find(one) is part
    ]
    return list(dict.fromkeys(other.name for other in found if other and other is not part))


def seated(body: Body, sides: Sequence[Side]) -> Body:
    """Moved straight onto the first side, and then along that to the second."""
    way = sides[0].normal if sides else 0j
    for side in sides[:2]:
        gap = min(side.measure(corner)[1] for corner in body.outline) - (body.radius or 0.0)
        if abs(slant := dot(way, side.normal)) > 0.1:
            body = shifted(body, -way * gap / slant)
        way = side.along
    return body


def _slope(side: Side) -> float:
    return math.degrees(cmath.phase(-side.along))


def _quarter_turns(layout: Layout, body: Body, board: Board) -> int | None:
    """From level, or from what it lies on. None for a disc, or a body that was set at an angle."""
    slopes = [0.0, *map(_slope, supports(layout, body, board)[:1])]
    turns = [] if body.radius else [(body.angle - slope) / 90 for slope in slopes]
    return next((round(each) for each in turns if abs(each - round(each)) < 1e-9), None)


def dropped(layout: Layout, body: Body, at: complex, board: Board) -> Body:
    """With its `position` at about this place. One that was square, or lay flat, is laid flat."""
    turns = _quarter_turns(layout, body, board)

    def laid(slope: float) -> Body:
        angle = body.angle if turns is None else round(slope + 90 * turns, 12) + 0.0
        return body.changed(position=pair_of(board.on_grid(at)), angle=angle)

    landings = []
    for side in layout.sides(body.name):
        if side.normal.imag > _STEEP:
            trial = laid(_slope(side))
            height = side.measure(trial.centre)[1]
            # One that is dropped a little too low was still meant to be on top.
            lift = board.reach - height if abs(height) < board.reach else 0
            gap = clearance(shifted(trial, lift * side.normal), side) - lift
            if gap < _SETTLES * board.reach:
                landings.append((gap, seated(trial, [side]), [side]))
    _, landed, floors = min(landings, key=lambda each: each[0], default=(0, laid(0), []))
    return _clear_of_bodies(layout, _beside_a_wall(layout, landed, floors, board), floors)


def _beside_a_wall(layout: Layout, body: Body, floors: list[Side], board: Board) -> Body:
    walls = [side for side in layout.sides(body.name) if abs(side.normal.imag) <= _STEEP]
    wall = min(walls, key=lambda side: clearance(body, side), default=None)
    if wall and clearance(body, wall) < board.reach / 2:
        return seated(body, [*floors, wall])
    return body


def _clear_of_bodies(layout: Layout, body: Body, floors: list[Side]) -> Body:
    """Let go inside another, it climbs onto that. It would roll off a disc, so goes beside one."""
    along, up = (floors[0].along, floors[0].normal) if floors else (1 + 0j, 1j)
    aside = 0j
    for _ in layout.bodies:
        if not (others := overlapped(layout, body)):
            break
        if others[0].radius:  # It keeps to one way, or it would shuttle between two discs.
            aside = aside or math.copysign(1, dot(along, body.centre - others[0].centre)) * along
        body = _slid_off(body, others[0], aside or up)
    return body


def _slid_off(body: Body, other: Body, way: complex) -> Body:
    """Until they only touch, by bisection."""
    inside, outside = 0.0, 2 * (body.reach + other.reach)
    for _ in range(44):
        middle = (inside + outside) / 2
        is_clear = _gap_between(shifted(body, middle * way), other) >= 0
        inside, outside = (inside, middle) if is_clear else (middle, outside)
    return shifted(body, round(outside, 11) * way)


def bodies_at(
    layout: Layout, at: complex, board: Board, moved: Mapping[str, Moved] = {}
) -> list[Body]:
    """Those there or close by, the smallest first, so that a bullet can be picked."""
    ranked = []
    for body in layout.bodies:
        gap = distance_outside(body, moved.get(body.name, Moved()).undone(at))
        is_missed = gap > (0 if body.reach > board.reach else board.reach / 2)
        if gap < 0.7 * board.reach:
            ranked.append(((is_missed, body.reach), body))
    return [body for _, body in sorted(ranked, key=lambda each: each[0])]


def point_on(body: Body, at: complex, board: Board, to_centre: bool = True) -> complex:
    """A small body is taken by its centre, and a beam on its middle line, in steps from an end."""
    if abs(at - body.centre) < 0.7 * board.reach or (to_centre and is_small(body, board)):
        return body.centre
    if not (box := body.box):
        corners = [corner for corner in body.outline if abs(corner - at) < board.reach]
        return corners[0] if corners else board.on_grid(at)

    def snapped(offset: float, size: float) -> float:
        if size < min(2 * board.reach, max(box)):
            return 0.0
        if abs(offset) > size / 2 - board.step / 2:
            return math.copysign(size / 2, offset)
        return board.rounded(offset + size / 2) - size / 2

    local = (at - body.centre) / body.turn
    x, y = snapped(local.real, box[0]), snapped(local.imag, box[1])
    return body.centre + body.turn * complex(x, y)


def end_at(layout: Layout, at: complex, board: Board) -> End:
    if not (found := bodies_at(layout, at, board)):
        return End(at=pair_of(on_the_wall(layout, at, board)))
    place = point_on(found[0], at, board)
    return End(body=found[0].name, at=None if place == found[0].centre else pair_of(place))


def on_the_wall(layout: Layout, at: complex, board: Board) -> complex:
    """At a corner of a surface, on a surface, or on the grid."""
    sides = list(layout.fixed_sides())
    corners = sorted((side.start for side in sides), key=lambda corner: abs(corner - at))
    if corners and abs(corners[0] - at) < board.reach * 0.7:
        return corners[0]
    near = [side for side in sides if side.distance(at) < board.reach / 2]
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
            is_on_top = is_small(body, board) or distance_outside(body, at) > 0
            place = above if is_on_top else point_on(body, at, board)
            return pulley.changed(position=pair_of(place), on=body.name)
    # Each runs from a table's edge out to where a weight would hang clear of the table.
    brackets = [
        Side(side.owner, edge, edge + 2 * pulley.radius * way)
        for side in layout.fixed_sides()
        if side.normal.imag > _STEEP
        for edge, way in ((side.start, -side.along), (side.end, side.along))
    ]
    near = [each for each in brackets if each.distance(at) < board.reach + pulley.radius]
    place = min(near, key=lambda each: each.distance(at)).end if near else board.on_grid(at)
    return pulley.changed(position=pair_of(place), on=None)
