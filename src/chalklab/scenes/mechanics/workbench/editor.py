"""Building by hand. The hand holds a "tool" from the tray, and any ends that it has set so far.

Nothing changes until a gesture is let go. Till then the picture shows what it would come to.
"""

from functools import cached_property
from typing import Any

from chalklab.authoring.editor import (
    Editable,
    drag_of,
    drag_to,
    drop_sketch,
    let_go,
    press,
    sketch_of,
)
from chalklab.authoring.members import Action, action
from chalklab.authoring.params import Changes
from chalklab.authoring.scene import Mechanical
from chalklab.authoring.view import View
from chalklab.errors import InputError
from chalklab.physics.vectors import Point
from chalklab.scenes.mechanics.workbench import gestures
from chalklab.scenes.mechanics.workbench.board import Board, Extent, extent_around
from chalklab.scenes.mechanics.workbench.edits import without
from chalklab.scenes.mechanics.workbench.gestures import LINKS, Edit, Hold
from chalklab.scenes.mechanics.workbench.layout import LISTS, Layout
from chalklab.scenes.mechanics.workbench.machine import Machine
from chalklab.text.messages import tr


def tool_of(now: View) -> str:
    return now.hand.get("tool", "")


class WorkbenchEditor(Editable, Mechanical):
    gravity: float
    board: tuple[float, float, float] | None

    edited_lists = dict.fromkeys(LISTS.values(), "")

    @cached_property
    def layout(self) -> Layout:
        return Layout(**{name: getattr(self, name) for name in Layout().lists()})

    @cached_property
    def machine(self) -> Machine:
        return Machine(self.layout, self.gravity)

    @cached_property
    def bench(self) -> Board:
        usable = self.board and self.board[2] > 0
        return Board(Extent(*self.board) if self.board and usable else extent_around(self.layout))

    @property
    def selection(self) -> Any:
        return self.editor.item(thing) if (thing := self.editor.selected) else None

    def changes_for(self, layout: Layout, name: str = "") -> Changes:
        """What turns this build into another, with the part of that name selected."""
        changes: Changes = {
            k: parts for k, parts in layout.lists().items() if parts != getattr(self, k)
        }
        if changes and not self.board:  # Else the board would move under the hand.
            changes["board"] = tuple(self.bench.extent)
        if part := layout.find(name):
            changes["selected"] = next(n for n, each in enumerate(layout.parts) if each is part)
        return changes

    @property
    def offered_actions(self) -> list[Action]:
        """In a lab, parts can be moved but not taken away."""
        removing = ("delete", "clear") if self._has_fixed_parts else ()
        return [each for name, each in self.actions.items() if name not in removing]

    def _is_being_built(self, now: View) -> bool:
        return bool(tool_of(now) or now.hand.get("moving"))

    @action("left press", "left drag", "left release")
    def build_by_hand(self, now: View, at: Point, key: str) -> Changes | None:
        """Select, move or place a part"""
        if key == "left press":
            return self._press(now, at)
        if not (drag := drag_to(now, at)):
            return None
        if key == "left drag":
            self._note_the_way(now, complex(*at))
            return None
        try:
            edit = self.outcome(now, complex(*at))
        except InputError:
            drop_sketch(now)
            raise
        finally:
            let_go(now, at)
            moved = now.hand.pop("moving", False)
        if edit:
            now.hand.pop("tool", None)
            drop_sketch(now)
            return self.changes_for(*edit)
        is_an_end = tool_of(now) in LINKS and not self.bench.tool_at(complex(*at))
        if is_an_end and not (moved and sketch_of(now)):
            now.hand["sketch"] = (*sketch_of(now), at)
        elif (
            not moved and isinstance(drag.held, Hold) and drag.held.grip is not None
        ):  # A tap on a grip is for what is under it.
            hold = gestures.hold_at(
                self.layout, None, complex(*at), self.bench, self.machine.moved(now.state)
            )
            return self.changes_for(self.layout, hold.name) if hold else None
        return None

    def _press(self, now: View, at: Point) -> Changes | None:
        place = complex(*at)
        if (tool := self.bench.tool_at(place)) and not self._has_fixed_parts:
            now.hand["tool"] = "" if tool == tool_of(now) else tool
            drop_sketch(now)
            press(now, at, tool)
        elif tool_of(now):
            press(now, at)
        else:
            moved = self.machine.moved(now.state)
            hold = gestures.hold_at(self.layout, self.selection, place, self.bench, moved)
            press(now, at, hold)
            return self.changes_for(self.layout, hold.name) if hold else None
        return None

    def _note_the_way(self, now: View, at: complex) -> None:
        """Whether the press has become a drag, and which pulleys a string has been led over."""
        drag = drag_of(now)
        assert drag is not None
        if abs(at - complex(*drag.start)) > self.bench.reach / 2 and (drag.held or tool_of(now)):
            now.hand["moving"] = True
            if isinstance(drag.held, str):
                now.hand["tool"] = drag.held
        if tool_of(now) == "string" and not drag.held and now.hand.get("moving"):
            points = sketch_of(now) or (drag.start,)
            pulley = gestures.pulley_under(self.layout, at, self.bench)
            now.hand["sketch"] = (
                (*points, pulley.position) if pulley and pulley.position not in points else points
            )

    def outcome(self, now: View, at: complex) -> Edit | None:
        """What letting go here would make. None, if it would make nothing yet."""
        drag, tool, board = drag_of(now), tool_of(now), self.bench
        far = drag and abs(at - complex(*drag.start)) > board.reach / 2
        start = complex(*drag.start) if drag and (far or now.hand.get("moving")) else None
        if board.tool_at(at):
            return None
        if drag and isinstance(drag.held, Hold):
            return (
                gestures.dragged(self.layout, drag.held, at, board) if start is not None else None
            )
        places = [complex(*each) for each in sketch_of(now)]
        places = places or ([start] if drag and start is not None and not drag.held else [])
        if not tool or (tool in LINKS and not places):
            return None
        if tool == "string" and gestures.pulley_under(self.layout, at, board):
            return None
        return gestures.made(self.layout, tool, [*places, at], board)

    @action("Delete", "Backspace", button="Delete", then="reset")
    def delete(self, now: View, at: Point) -> Changes:
        """Delete"""
        if not self.selection:
            raise InputError(tr("Click or tap a part first, to select it."))
        return self.changes_for(without(self.layout, self.selection))

    @action("Z", button="Undo", then="undo")
    def undo(self, now: View, at: Point) -> None:
        """Undo"""

    @action(button="Clear the board", then="reset")
    def clear(self, now: View, at: Point) -> Changes:
        """Take everything off the board"""
        return self.changes_for(Layout())
