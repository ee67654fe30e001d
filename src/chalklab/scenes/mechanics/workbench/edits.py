"""Changes to a build that have to reach further than one part: moving, renaming and deleting."""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import Any

from chalklab.errors import InputError, quoted
from chalklab.physics.vectors import Point
from chalklab.scenes.mechanics.workbench.board import Board
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved, check_name, pair_of
from chalklab.scenes.mechanics.workbench.parts import (
    Body,
    End,
    Force,
    Hinge,
    Pulley,
    Rod,
    String,
    Surface,
)
from chalklab.scenes.mechanics.workbench.snapping import floors_under, seated, supports
from chalklab.text.messages import tr


def _each(layout: Layout, change: Callable[[Any], Any]) -> Layout:
    """`change` may give None, to take a part away."""
    lists = layout.lists().items()
    return Layout(**{name: tuple(filter(None, map(change, parts))) for name, parts in lists})


def carried(layout: Layout, old: Body, new: Body) -> Layout:
    """Swap a body for one that is elsewhere, or of another size. What is tied to it goes too."""
    if old.box and new.box:
        stretch = [after / before for before, after in zip(old.box, new.box, strict=True)]
    else:
        stretch = [new.radius / old.radius if old.radius and new.radius else 1.0] * 2

    def moved(at: Point) -> Point:
        local = (complex(*at) - old.centre) / old.turn
        return pair_of(
            new.centre + new.turn * complex(local.real * stretch[0], local.imag * stretch[1])
        )

    def is_on_it(name: str | None) -> bool:
        return layout.find(name) is old

    def change(part: Any) -> Any:
        if isinstance(part, Rod):
            ends = [
                e.changed(at=moved(e.at)) if e.at and is_on_it(e.body) else e for e in part.ends
            ]
            return part.changed(ends=ends)
        if isinstance(part, Pulley) and is_on_it(part.on):
            return part.changed(position=moved(part.position))
        if isinstance(part, Force) and part.at and is_on_it(part.body):
            return part.changed(at=moved(part.at))
        if isinstance(part, Hinge) and any(map(is_on_it, part.bodies[:1])):
            return part.changed(at=moved(part.at))
        return new if part is old else part

    return _each(layout, change)


def load_of(layout: Layout, part: Body | Surface, board: Board) -> list[Body]:
    """The bodies that go where it goes: those that stand on it alone, or are hinged to it."""
    floors = {
        body.name: {side.owner for side in floors_under(layout, body, board)}
        for body in layout.bodies
    }
    hinged = [
        {body.name for name in hinge.bodies if (body := layout.find(name, Body))}
        for hinge in layout.hinges
    ]
    names = {part.name}
    for _ in layout.bodies:
        names |= {name for name, under in floors.items() if under and under <= names}
        names = names.union(*(pair for pair in hinged if pair & names))
    return [body for body in layout.bodies if body.name in names and body is not part]


def _all_moved(layout: Layout, bodies: Sequence[Body], move: Moved) -> Layout:
    degrees = math.degrees(cmath.phase(move.turn))
    for body in bodies:
        position, angle = pair_of(move(complex(*body.position))), round(body.angle + degrees, 12)
        layout = carried(layout, body, body.changed(position=position, angle=angle + 0.0))
    return layout


def moved_with_load(layout: Layout, old: Body, new: Body, board: Board) -> Layout:
    """As `carried`, for a body that keeps its shape. Its load goes too."""
    turn = new.turn / old.turn
    move = Moved(turn, new.centre - turn * old.centre)
    return _all_moved(carried(layout, old, new), load_of(layout, old, board), move)


def reshaped(layout: Layout, old: Body, new: Body, board: Board) -> Layout:
    """As `carried`, but it stays on what held it up, and so does whatever stood on it."""
    if not (sides := [side for side in supports(layout, old, board) if side.normal.imag > -0.1]):
        after = carried(layout, old, new)
    else:
        fixed = [side for side in sides[1:] if not layout.find(side.owner, Body)]
        after = carried(layout, old, seated(new, [sides[0], *fixed]))
    return _restacked(layout, after, old.name, board, len(layout.bodies))


def _restacked(before: Layout, after: Layout, name: str, board: Board, depth: int) -> Layout:
    for rider in before.bodies if depth else ():
        held = floors_under(before, rider, board)
        tops = [side for side in after.sides() if side.owner == name]
        if held and held[0].owner == name and tops:
            top = min(tops, key=lambda side: abs(side.normal - held[0].normal))
            now = after.find(rider.name)
            after = carried(after, now, seated(now, [top]))
            after = _restacked(before, after, rider.name, board, depth - 1)
    return after


def renamed(layout: Layout, old: Any, name: str) -> Layout:
    def new(each: str | None) -> str | None:
        return name if layout.find(each) is old else each

    def change(part: Any) -> Any:
        values: dict[str, Any] = {"name": name} if part is old else {}
        for key, value in part.values().items():
            if key in ("body", "on"):
                values[key] = new(value)
            elif key in ("between", "bodies", "over"):
                values[key] = list(map(new, value))
            elif key == "ends":
                values[key] = [end.changed(body=new(end.body)) for end in value]
        return part.changed(**values)

    check_name(name)
    if layout.find(name) not in (None, old):
        raise InputError(tr("Two parts are named {name}.", name=quoted(name)))
    return _each(layout, change)


def without(layout: Layout, gone: Any) -> Layout:
    """What needed the part goes with it. A string only comes off a pulley."""

    def change(part: Any) -> Any:
        ends: tuple[End, ...] = getattr(part, "ends", ())
        needs = [getattr(part, "body", None), *(end.body for end in ends)]
        needs += [*getattr(part, "bodies", ()), *getattr(part, "between", ())]
        if part is gone or any(layout.find(name) is gone for name in needs):
            return None
        if isinstance(part, String):
            over = [name for name in part.over if layout.find(name) is not gone]
            return part.changed(
                over=over, length=part.length if len(over) == len(part.over) else None
            )
        if isinstance(part, Pulley) and layout.find(part.on) is gone:
            return part.changed(on=None)
        return part

    return _each(layout, change)


def with_contact(layout: Layout, contact: Any) -> Layout:
    old = layout.contact(*contact.between)
    return layout.swapped(old, contact) if old else layout.added(contact)


def surface_moved(layout: Layout, surface: Surface, move: Moved, board: Board) -> Layout:
    """With whatever is stacked on it."""
    points = [pair_of(move(complex(*point))) for point in surface.points]
    after = layout.swapped(surface, surface.changed(points=points))
    return _all_moved(after, load_of(layout, surface, board), move)
