"""What a tap or a drag on the board comes to.

It changes nothing, so it serves for a preview too.
"""

import cmath
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chalklab.errors import InputError
from chalklab.scenes.mechanics.workbench import routing, snapping
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.edits import carried, reshaped
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, Side, pair_of
from chalklab.scenes.mechanics.workbench.parts import (
    Body,
    End,
    Force,
    Hinge,
    Pulley,
    Rod,
    Spring,
    String,
    Surface,
)
from chalklab.text.messages import tr

#: The tools that need two ends.
LINKS: dict[str, type[Rod]] = {"string": String, "rod": Rod, "spring": Spring}


class Edit(NamedTuple):
    layout: Layout
    #: The part to select.
    name: str


class Hold(NamedTuple):
    """A part that a press has taken, by one of its `grips`, or else as a whole."""

    name: str
    grip: int | None = None
    #: From the pointer to the part's own place.
    offset: complex = 0j


def arrow_length(board: Board) -> float:
    """That of any applied force, whose size a lab may be hiding."""
    return 4 * board.reach


def grips(
    layout: Layout, part: Any, board: Board, moved: Mapping[str, Moved] = {}
) -> list[complex]:
    """The places by which it can be reshaped."""
    if isinstance(part, Surface):
        return [complex(*point) for point in part.points]
    if isinstance(part, Rod):
        return [layout.place(end, moved) for end in part.ends]
    if isinstance(part, Force):
        start = layout.place(End(body=part.body, at=part.at), moved)
        return [start + cmath.rect(arrow_length(board), cmath.phase(complex(*part.force)))]
    if isinstance(part, Body) and not part.corners:
        corner = part.centre + (1 + 1j) * part.radius if part.radius else part.outline[2]
        out = (1 + 1j) * part.turn * board.reach / 3
        return [moved.get(part.name, Moved())(corner + out)]
    return []


def hold_at(
    layout: Layout, selected: Any, at: complex, board: Board, moved: Mapping[str, Moved]
) -> Hold | None:
    """A grip of the selected part comes first, and then whatever is smallest."""
    for grip, place in enumerate(grips(layout, selected, board, moved)):
        if abs(place - at) < 0.7 * board.reach:
            return Hold(selected.name, grip, place - at)
    for hinge in layout.hinges:
        if (
            abs(layout.place(End(body=(*hinge.bodies, None)[0], at=hinge.at), moved) - at)
            < board.reach / 2
        ):
            return Hold(hinge.name)
    for pulley in layout.pulleys:
        centre = layout.place(End(body=pulley.on, at=pulley.position), moved)
        if abs(centre - at) < max(pulley.radius, board.reach / 2):
            return Hold(pulley.name, None, centre - at)
    for body in snapping.bodies_at(layout, at, board, moved)[:1]:
        turn, shift = moved.get(body.name, Moved())
        inside = snapping.distance_outside(body, (at - shift) / turn) < 0
        if inside or not (line := _nearest_line(layout, at, board, moved, 0.3)):
            return Hold(body.name, None, complex(*body.position) - (at - shift) / turn)
        return line
    return _nearest_line(layout, at, board, moved, 1.0)


def _nearest_line(
    layout: Layout, at: complex, board: Board, moved: Mapping[str, Moved], share: float
) -> Hold | None:
    lines = [side for side in layout.sides() if layout.find(side.owner, Surface)]
    for link in (*layout.strings, *layout.rods, *layout.springs):
        lines += [Side(link.name, *line) for line in layout.lines(link, moved)]
    for force in layout.forces:
        start = layout.place(End(body=force.body, at=force.at), moved)
        lines.append(Side(force.name, start, grips(layout, force, board, moved)[0]))
    gaps = [(abs(line.nearest(at) - at), line.owner) for line in lines if line.start != line.end]
    gap, name = min(gaps, default=(math.inf, ""))
    if gap > share * board.reach:
        return None
    places = grips(layout, part := layout.find(name), board, moved)
    near = [
        n
        for n, place in enumerate(places)
        if abs(place - at) < board.reach or isinstance(part, Force)
    ]
    return Hold(name, near[0]) if near else Hold(name, None, places[0] - at)


def dragged(layout: Layout, hold: Hold, to: complex, board: Board) -> Edit:
    part, at = layout.find(hold.name), to + hold.offset
    if isinstance(part, Body):
        return Edit(
            _moved_body(layout, part, at, board)
            if hold.grip is None
            else _resized(layout, part, at, board),
            part.name,
        )
    if isinstance(part, Surface):
        points = [complex(*point) for point in part.points]
        if hold.grip is None:
            points = [point + board.on_grid(at - points[0]) for point in points]
        else:
            points[hold.grip] = snapping.on_the_wall(layout.swapped(part), at, board)
        new: Any = part.changed(points=list(map(pair_of, points)))
    elif isinstance(part, Pulley):
        new = snapping.pulley_at(layout, part, at, board)
    elif isinstance(part, Hinge):
        new = _hinge(layout, at, board).changed(name=part.name)
    elif isinstance(part, Force):
        way = _way(at - layout.place(End(body=part.body, at=part.at)))
        new = part.changed(force=_components(abs(complex(*part.force)) * way))
    elif hold.grip is not None:
        ends = list(part.ends)
        ends[hold.grip] = snapping.end_at(layout, at, board)
        new = part.changed(
            ends=_lined_up(layout, ends, board) if not getattr(part, "over", ()) else ends
        )
    else:
        return Edit(layout, part.name)
    return Edit(layout.swapped(part, new), part.name)


def _moved_body(layout: Layout, body: Body, at: complex, board: Board) -> Layout:
    layout = carried(layout, body, snapping.dropped(layout, body, at, board))
    for string in layout.strings:
        if any(end.body == body.name for end in string.ends):
            layout = routing.straightened(layout, string.name, board, board.reach * 0.7)
    return layout


def _resized(layout: Layout, body: Body, at: complex, board: Board) -> Layout:
    at -= (1 + 1j) * body.turn * board.reach / 3
    if body.radius:
        radius = max(board.rounded(abs(at - body.centre) / math.sqrt(2)), board.step / 2)
        return reshaped(layout, body, body.changed(radius=radius), board)
    span = (at - body.outline[0]) / body.turn
    size = complex(*(max(board.rounded(each), board.step) for each in (span.real, span.imag)))
    centre = body.outline[0] + body.turn * size / 2
    return reshaped(layout, body, body.changed(size=pair_of(size), position=pair_of(centre)), board)


def made(layout: Layout, tool: str, places: Sequence[complex], board: Board) -> Edit:
    """A new part, from one place that was tapped, or the two ends of a drag.

    A string may have pulleys' places between its ends.
    """
    first, last, name = places[0], places[-1], layout.free_name(tool)
    part: Any
    if tool in LINKS:
        return _linked(layout, tool, name, places, board)
    if tool == "surface":
        half = board.rounded(board.width / 4)
        ends = [snapping.on_the_wall(layout, each, board) for each in (first, last)]
        ends = ends if ends[0] != ends[1] else [board.on_grid(last) + way * half for way in (-1, 1)]
        part = Surface(
            points=[
                pair_of(ends[0]),
                pair_of(snapping.in_line(ends[1], ends[0], 1, board.reach * 0.6)),
            ]
        )
    elif tool == "pulley":
        part = snapping.pulley_at(layout, Pulley(name=name, radius=2 * board.step), last, board)
        if string := routing.string_for(layout, part, board):
            layout = layout.added(part)
            over = [*filter(None, (layout.find(each, Pulley) for each in string.over)), part]
            layout = layout.swapped(string, routing.threaded(layout, string, over))
            return Edit(routing.straightened(layout, string.name, board, 3 * board.reach), name)
    elif tool == "hinge":
        part = _hinge(layout, last, board)
    elif tool == "force":
        if not (end := snapping.end_at(layout, first, board)).body:
            raise InputError(tr("A force acts on a body. Start it on one."))
        size = float(f"{5 * layout.find(end.body).mass:.1g}")
        part = Force(body=end.body, at=end.at, force=_components(size * _way(last - first)))
    else:
        part = _body(layout, tool, first, last, board)
    return Edit(layout.added(part.changed(name=name)), name)


def _body(layout: Layout, tool: str, first: complex, last: complex, board: Board) -> Body:
    span, step, far = board.on_grid(last) - board.on_grid(first), board.step, (1e6, 1e6)
    if tool == "disc":
        disc = Body(position=far, radius=board.rounded(abs(span)) or 2 * step)
        return snapping.dropped(layout, disc, first, board)
    size = (max(abs(span.real), step), max(abs(span.imag), step)) if span else (6 * step, 4 * step)
    box, centre = Body(position=far, size=pair_of(complex(*size))), board.on_grid(first) + span / 2
    landed = snapping.dropped(layout, box, centre, board)
    # The corners that were drawn are on the grid, so its centre may be between the lines.
    exact = snapping.shifted(landed, centre - board.on_grid(centre))
    return snapping.seated(exact, snapping.supports(layout, landed, board))


def _hinge(layout: Layout, at: complex, board: Board) -> Hinge:
    if not (bodies := snapping.bodies_at(layout, at, board)[:2]):
        raise InputError(tr("A hinge goes on a body, or where two bodies meet."))
    place = snapping.point_on(bodies[0], at, board, to_centre=False)
    return Hinge(at=pair_of(place), bodies=[body.name for body in bodies])


def _way(drag: complex) -> complex:
    """To the nearest 15°. With no drag, it is to the right."""
    return cmath.rect(1, round(cmath.phase(drag) / (math.pi / 12)) * math.pi / 12)


def _components(force: complex) -> tuple[float, float]:
    x, y = (part if abs(part) > 1e-12 * abs(force) else 0.0 for part in pair_of(force))
    return x, y


def _lined_up(layout: Layout, ends: list[End], board: Board) -> list[End]:
    """An end on the wall is put in line with the other body's axes, if it nearly is."""
    for which in (0, 1):
        if ends[which].body is None and (body := layout.find(ends[1 - which].body, Body)):
            place, other = layout.place(ends[which]), layout.place(ends[1 - which])
            ends[which] = End(
                at=pair_of(snapping.in_line(place, other, body.turn, board.reach * 1.1))
            )
    return ends


def _linked(layout: Layout, tool: str, name: str, places: Sequence[complex], board: Board) -> Edit:
    ends = [snapping.end_at(layout, place, board) for place in (places[0], places[-1])]
    link = LINKS[tool](name=name, ends=ends)
    pulleys = [p for place in places[1:-1] if (p := pulley_under(layout, place, board))]
    pulleys = pulleys or routing.spare_pulleys(layout, link) if isinstance(link, String) else []
    if pulleys and (ends[0].body or ends[1].body or any(pulley.on for pulley in pulleys)):
        layout = layout.added(link.changed(over=[pulley.name for pulley in pulleys]))
        return Edit(routing.straightened(layout, name, board, 3 * board.reach), name)
    if ends[0].body == ends[1].body:
        raise InputError(tr("Tie one end to a body, and the other to a second body or the wall."))
    return Edit(layout.added(link.changed(ends=_lined_up(layout, ends, board))), name)


def pulley_under(layout: Layout, at: complex, board: Board) -> Pulley | None:
    near = (
        p for p in layout.pulleys if abs(complex(*p.position) - at) < p.radius + board.reach / 3
    )
    return next(near, None)
