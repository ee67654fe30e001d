"""What a press on the board takes hold of: a part, or one of the grips that reshape it."""

import cmath
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from chalklab.scenes.mechanics.workbench import snapping
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, Side
from chalklab.scenes.mechanics.workbench.parts import Body, Force, Pulley, Rod, Surface

#: In reaches of the hand: how near a grip takes it, and the length of any applied force's arrow.
#: Those are all alike, since a lab may be hiding a force's size.
_GRIP, _ARROW = 0.7, 4.0


class Hold(NamedTuple):
    """A part that a press has taken, by one of its `grips`, or else as a whole."""

    name: str
    grip: int | None = None
    #: From the pointer to the part's own place.
    offset: complex = 0j


def grips(
    layout: Layout, part: Any, board: Board, moved: Mapping[str, Moved] = {}
) -> list[complex]:
    """The places by which it can be reshaped."""
    if isinstance(part, Surface):
        return [complex(*point) for point in part.points]
    if isinstance(part, Rod):
        return [_end_grip(layout, part, which, board, moved) for which in (0, -1)]
    if isinstance(part, Force):
        start = layout.place(part.end, moved)
        return [start + cmath.rect(_ARROW * board.reach, cmath.phase(complex(*part.force)))]
    if isinstance(part, Body) and not part.corners:
        corner = part.centre + (1 + 1j) * part.radius if part.radius else part.outline[2]
        out = (1 + 1j) * part.turn * board.reach / 3
        return [moved.get(part.name, Moved())(corner + out)]
    return []


def _end_grip(
    layout: Layout, link: Rod, which: int, board: Board, moved: Mapping[str, Moved]
) -> complex:
    """It is just outside a small body, so that a drag of a bob moves the bob and unties nothing."""
    end = link.ends[which]
    body, place = layout.find(end.body, Body), layout.place(end)
    toward = layout.lines(link)[which][which + 1] - place
    if not (body and toward and snapping.is_small(body, board)):
        return layout.place(end, moved)
    way = toward / abs(toward)
    out = snapping.depth_inside(body, place, way) + _GRIP * board.reach
    return moved.get(body.name, Moved())(place + min(out, 0.45 * abs(toward)) * way)


def hold_at(
    layout: Layout, selected: Any, at: complex, board: Board, moved: Mapping[str, Moved]
) -> Hold | None:
    """A grip of the selected part comes first, and then whatever is smallest."""
    for grip, place in enumerate(grips(layout, selected, board, moved)):
        if abs(place - at) < _GRIP * board.reach:
            return Hold(selected.name, grip, 0j if isinstance(selected, Rod) else place - at)
    for hinge in layout.hinges:
        if abs(layout.place(hinge.end, moved) - at) < board.reach / 2:
            return Hold(hinge.name)
    for pulley in layout.pulleys:
        centre = layout.place(pulley.axle, moved)
        if abs(centre - at) < max(pulley.radius, board.reach / 2):
            return Hold(pulley.name, None, centre - at)
    if not (bodies := snapping.bodies_at(layout, at, board, moved)):
        return _nearest_line(layout, at, board, moved, board.reach)
    body = bodies[0]
    on_body = moved.get(body.name, Moved()).undone(at)
    is_outside = snapping.distance_outside(body, on_body) >= 0
    line = _nearest_line(layout, at, board, moved, 0.3 * board.reach) if is_outside else None
    return line or Hold(body.name, None, complex(*body.position) - on_body)


def _nearest_line(
    layout: Layout, at: complex, board: Board, moved: Mapping[str, Moved], within: float
) -> Hold | None:
    lines = list(layout.fixed_sides())
    for link in layout.links:
        lines += [Side(link.name, *line) for line in layout.lines(link, moved)]
    for force in layout.forces:
        start = layout.place(force.end, moved)
        lines.append(Side(force.name, start, grips(layout, force, board, moved)[0]))
    gaps = [(line.distance(at), line.owner) for line in lines if line.length]
    gap, name = min(gaps, default=(math.inf, ""))
    if gap > within:
        return None
    places = grips(layout, part := layout.find(name), board, moved)
    for grip, place in enumerate(places):
        if isinstance(part, Force) or abs(place - at) < board.reach:
            return Hold(name, grip)
    return Hold(name, None, places[0] - at)


def pulley_under(layout: Layout, at: complex, board: Board) -> Pulley | None:
    for pulley in layout.pulleys:
        if abs(complex(*pulley.position) - at) < pulley.radius + board.reach / 3:
            return pulley
    return None
