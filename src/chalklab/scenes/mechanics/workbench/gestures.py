"""What a tap or a drag on the board comes to. Nothing is changed, so it serves as a preview."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from chalklab.errors import InputError
from chalklab.scenes.mechanics.workbench import routing, snapping
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.edits import (
    load_of,
    moved_with_load,
    reshaped,
    surface_moved,
)
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, pair_of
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
from chalklab.scenes.mechanics.workbench.picking import Hold, pulley_under
from chalklab.text.messages import tr

#: The tools that need two ends.
LINKS: dict[str, type[Rod]] = {"string": String, "rod": Rod, "spring": Spring}


class Edit(NamedTuple):
    layout: Layout
    #: The part to select.
    name: str


def dragged(layout: Layout, hold: Hold, to: complex, board: Board) -> Edit:
    part, at = layout.find(hold.name), to + hold.offset
    if isinstance(part, Body):
        change = _moved_body if hold.grip is None else _resized
        after = change(layout, part, at, board)
    elif isinstance(part, Surface) and hold.grip is None:
        shift = board.on_grid(at - complex(*part.points[0]))
        after = surface_moved(layout, part, Moved(shift=shift), board)
    else:
        after = layout.swapped(part, _adjusted(layout, part, hold.grip, at, board))
    return Edit(after, part.name)


def _adjusted(layout: Layout, part: Any, grip: int | None, at: complex, board: Board) -> Any:
    """For the drags that move nothing but the part itself."""
    if isinstance(part, Pulley):
        return snapping.pulley_at(layout, part, at, board)
    if isinstance(part, Hinge):
        return _hinge(layout, at, board).changed(name=part.name)
    if isinstance(part, Force):
        way = _way(at - layout.place(part.end))
        return part.changed(force=_components(abs(complex(*part.force)) * way))
    if grip is None:
        return part
    if isinstance(part, Surface):
        points = list(part.points)
        points[grip] = pair_of(snapping.on_the_wall(layout.swapped(part), at, board))
        return part.changed(points=points)
    ends = list(part.ends)
    ends[grip] = snapping.end_at(layout, at, board)
    return part.changed(ends=ends if getattr(part, "over", ()) else _lined_up(layout, ends, board))


def _moved_body(layout: Layout, body: Body, at: complex, board: Board) -> Layout:
    load = load_of(layout, body, board)
    rest = replace(layout, bodies=tuple(each for each in layout.bodies if each not in load))
    landed = snapping.dropped(rest, body, at, board)
    for spring in layout.springs:  # Else it would grow to fit, and a pull would not stretch it.
        if spring.length is None and any(layout.find(end.body) is body for end in spring.ends):
            length = float(f"{layout.path_length(spring):.13g}")
            layout = layout.swapped(spring, spring.changed(length=length))
    layout = moved_with_load(layout, body, landed, board)
    for string in layout.strings:
        if any(layout.find(end.body) is landed for end in string.ends):
            layout = routing.straightened(layout, string.name, board, 0.7 * board.reach)
            layout = _within_its_length(layout, string.name, body.name, board)
    return layout


def _within_its_length(layout: Layout, string_name: str, body_name: str, board: Board) -> Layout:
    """A bob that is drawn aside stays on the end of a string whose length has been typed."""
    string, body = layout.find(string_name), layout.find(body_name)
    if string.length is None or string.over:
        return layout
    far, near = map(layout.place, sorted(string.ends, key=lambda e: layout.find(e.body) is body))
    spare = string.length - abs(near - far)
    if near == far or spare > (0 if snapping.floors_under(layout, body, board) else board.reach):
        return layout
    taut = snapping.shifted(body, spare * (near - far) / abs(near - far))
    return moved_with_load(layout, body, taut, board)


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
        layout = layout.added(_surface(layout, first, last, board).changed(name=name))
        return Edit(_settled_on(layout, name, board), name)
    if tool == "pulley":
        part = snapping.pulley_at(layout, Pulley(name=name, radius=2 * board.step), last, board)
        if string := routing.string_for(layout, part, board):
            layout = layout.added(part)
            over = [*filter(None, (layout.find(each, Pulley) for each in string.over)), part]
            layout = layout.swapped(string, routing.threaded(layout, string, over))
            return Edit(routing.fitted(layout, string.name, board), name)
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


def _surface(layout: Layout, first: complex, last: complex, board: Board) -> Surface:
    start, end = (snapping.on_the_wall(layout, each, board) for each in (first, last))
    if start == end:
        half = board.rounded(board.width / 4)
        start, end = board.on_grid(last) - half, board.on_grid(last) + half
    end = snapping.in_line(end, start, 1, 0.6 * board.reach)
    return Surface(points=[pair_of(start), pair_of(end)])


def _settled_on(layout: Layout, surface: str, board: Board) -> Layout:
    """A loose body lands on a floor that is drawn just under it, as if that had come first."""
    held = [end.body for link in layout.links for end in link.ends]
    held += [name for hinge in layout.hinges for name in hinge.bodies]
    for name in [body.name for body in layout.bodies if body.name not in held]:
        body = layout.find(name)
        if not snapping.floors_under(layout, body, board):
            after = _moved_body(layout, body, complex(*body.position), board)
            floors = snapping.floors_under(after, after.find(name), board)
            layout = after if any(side.owner == surface for side in floors) else layout
    return layout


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
    if ends[0].body == ends[1].body:
        raise InputError(tr("Tie one end to a body, and the other to a second body or the wall."))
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
    pulleys = []
    if isinstance(link, String):
        chosen = (pulley_under(layout, place, board) for place in places[1:-1])
        pulleys = list(filter(None, chosen)) or routing.spare_pulleys(layout, link)
    if pulleys and (ends[0].body or ends[1].body or any(pulley.on for pulley in pulleys)):
        layout = layout.added(link.changed(over=[pulley.name for pulley in pulleys]))
        return Edit(routing.fitted(layout, name, board), name)
    return Edit(layout.added(link.changed(ends=_lined_up(layout, ends, board))), name)
