"""How a string finds its way over pulleys, and is straightened as a careful hand would set it."""

import math
from collections.abc import Sequence
from itertools import pairwise, permutations

from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.edits import carried
from chalklab.scenes.mechanics.workbench.layout import Layout, Side, pair_of
from chalklab.scenes.mechanics.workbench.parts import Body, End, Pulley, String
from chalklab.scenes.mechanics.workbench.snapping import (
    distance_outside,
    floors_under,
    overlapped,
    shifted,
)

_MOST_TRIED = 4


def _awkwardness(layout: Layout, string: String, pulleys: Sequence[Pulley]) -> tuple[int, float]:
    """It should hang from a fixed pulley, hold up a carried one, and pull no body down."""
    places = [
        layout.place(string.ends[0]),
        *(complex(*p.position) for p in pulleys),
        layout.place(string.ends[1]),
    ]
    ways = [(b - a) / (abs(b - a) or 1) for a, b in pairwise(places)]
    pulls = [after - before for before, after in pairwise(ways)]
    wrong = sum((pull.imag > 0) != bool(p.on) for pull, p in zip(pulls, pulleys, strict=True))
    leaving = zip(string.ends, (ways[0], -ways[-1]), strict=True)
    wrong += sum(bool(end.body) and way.imag < -0.7 for end, way in leaving)
    return wrong, sum(abs(b - a) for a, b in pairwise(places))


def threaded(layout: Layout, string: String, pulleys: Sequence[Pulley]) -> String:
    """Over all of these, in the order that makes most sense."""
    orders = permutations(pulleys) if len(pulleys) <= _MOST_TRIED else [tuple(pulleys)]
    best = min(orders, key=lambda order: _awkwardness(layout, string, order))
    return string.changed(over=[pulley.name for pulley in best], length=None)


def spare_pulleys(layout: Layout, string: String) -> list[Pulley]:
    """Those that no string is over yet, and that this one would not pull the wrong way."""
    used = [layout.find(name) for each in layout.strings for name in each.over]
    spare = [pulley for pulley in layout.pulleys if pulley not in used][:_MOST_TRIED]
    for count in range(len(spare), 0, -1):
        scored = [
            (_awkwardness(layout, string, order), order) for order in permutations(spare, count)
        ]
        (wrong, _), order = min(scored, key=lambda each: each[0])
        if not wrong:
            return list(order)
    return []


def string_for(layout: Layout, pulley: Pulley, board: Board) -> String | None:
    """One that a new pulley is on, or else that runs through a surface for want of one."""
    centre = complex(*pulley.position)
    surfaces = list(layout.fixed_sides())
    for string in layout.strings:
        for start, end in layout.lines(string):
            if start == end:
                continue
            line = Side("", start, end)
            if line.distance(centre) < pulley.radius + board.reach / 2:
                return string
            if not string.over and any(
                _separates(line, side) and _separates(side, line) for side in surfaces
            ):
                return string
    return None


def _separates(line: Side, other: Side) -> bool:
    """Whether the other's ends are on opposite sides of the line."""
    first, second = (line.measure(end)[1] for end in other[1:])
    return first * second < -1e-12 * line.length**2


def fitted(layout: Layout, name: str, board: Board) -> Layout:
    """Set up a string that has just been put over its pulleys."""
    within = 3 * board.reach
    layout = _with_room_to_pass(layout, layout.find(name), board, within)
    # One body may be in the other's way, until it has been moved itself.
    return straightened(straightened(layout, name, board, within), name, board, within)


def _with_room_to_pass(layout: Layout, string: String, board: Board, within: float) -> Layout:
    """The pulley of an Atwood machine is made wide enough for its two bodies to pass."""
    bodies = [layout.find(end.body, Body) for end in string.ends]
    pulley = layout.find(string.over[0], Pulley)
    if string.over[1:] or not all(bodies):
        return layout
    widths = []
    for body in bodies:
        offset = body.centre - complex(*pulley.position)
        if abs(offset.real) > min(-offset.imag, pulley.radius + within):
            return layout
        widths.append(body.radius or max(abs((c - body.centre).real) for c in body.outline))
    steps = math.floor(sum(widths) / 2 / board.step + 1e-6) + 1
    return layout.swapped(pulley, pulley.changed(radius=max(pulley.radius, steps * board.step)))


def straightened(layout: Layout, name: str, board: Board, within: float) -> Layout:
    """A hanging end is made plumb, and a resting body is pulled along its surface, if nearly so."""
    for which in (0, -1) if layout.find(name).over else ():
        string = layout.find(name)
        end, (centres, radii) = string.ends[which], layout.bends(string)
        neighbour = 1 if which == 0 else -2
        place, centre, radius = centres[which], centres[neighbour], abs(radii[neighbour])
        body = layout.find(end.body, Body)
        floors = floors_under(layout, body, board) if body else []
        rim = layout.lines(string)[which][which + 1]
        is_beside = floors and abs(((rim - place) / floors[0].along).imag) < abs(rim - place) / 2
        across = floors[0].normal if is_beside else 1
        out = radius if ((rim - centre) / across).real > 0 else -radius
        shift = (((centre - place) / across).real + out) * across
        if abs(shift) > within or abs(rim - place) < 1.5 * abs(shift) or abs(shift) < 1e-9 * radius:
            continue
        if body and not is_beside:
            if not overlapped(layout, plumb := shifted(body, shift)):
                layout = carried(layout, body, plumb)
        elif not body or distance_outside(body, place + shift) < 1e-9:
            ends = list(string.ends)
            ends[which] = End(body=end.body, at=pair_of(place + shift))
            layout = layout.swapped(string, string.changed(ends=ends))
    return layout
