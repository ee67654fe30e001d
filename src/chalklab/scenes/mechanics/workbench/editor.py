"""Building by hand. The hand holds a "tool" from the tray, and any ends that it has set so far.

Nothing changes until a gesture is let go. Till then the picture shows what it would come to.
"""

from functools import cached_property
from typing import Any

from chalklab.authoring.editor import (
    Drag,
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
from chalklab.scenes.mechanics.workbench import gestures, picking
from chalklab.scenes.mechanics.workbench.board import Board, Extent, extent_around
from chalklab.scenes.mechanics.workbench.edits import without
from chalklab.scenes.mechanics.workbench.gestures import LINKS, Edit
from chalklab.scenes.mechanics.workbench.layout import LISTS, Layout
from chalklab.scenes.mechanics.workbench.machine import Machine
from chalklab.scenes.mechanics.workbench.picking import Hold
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
            changes["selected"] = layout.index(part)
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
            self._note_the_way(now, drag)
            return None
        return self._release(now, drag)

    def _press(self, now: View, at: Point) -> Changes | None:
        if tool := self._tile_at(complex(*at)):
            now.hand["tool"] = "" if tool == tool_of(now) else tool
            drop_sketch(now)
            press(now, at, tool)
            return None
        hold = None if tool_of(now) else self._hold_at(now, at, self.selection)
        press(now, at, hold)
        return self.changes_for(self.layout, hold.name) if hold else None

    def _tile_at(self, at: complex) -> str | None:
        return None if self._has_fixed_parts else self.bench.tool_at(at)

    def _hold_at(self, now: View, at: Point, selected: Any) -> Hold | None:
        moved = self.machine.moved(now.state)
        return picking.hold_at(self.layout, selected, complex(*at), self.bench, moved)

    def _note_the_way(self, now: View, drag: Drag) -> None:
        """Whether the press has become a drag, and which pulleys a string has been led over."""
        at = complex(*drag.end)
        if abs(at - complex(*drag.start)) > self.bench.reach / 2 and (drag.held or tool_of(now)):
            now.hand["moving"] = True
            if isinstance(drag.held, str):
                now.hand["tool"] = drag.held
        if isinstance(drag.held, str) and not self._tile_at(at):
            now.hand["off the tray"] = True
        if tool_of(now) == "string" and not drag.held and now.hand.get("moving"):
            points = sketch_of(now) or (drag.start,)
            pulley = picking.pulley_under(self.layout, at, self.bench)
            if pulley and pulley.position not in points:
                points = (*points, pulley.position)
            now.hand["sketch"] = points

    def _release(self, now: View, drag: Drag) -> Changes | None:
        at = complex(*drag.end)
        try:
            edit = self.outcome(now, at)
        except InputError:
            drop_sketch(now)
            raise
        finally:
            let_go(now, drag.end)
            moved, left_the_tray = (now.hand.pop(key, False) for key in ("moving", "off the tray"))
        if edit or (left_the_tray and self._tile_at(at)):
            now.hand.pop("tool", None)
            drop_sketch(now)
            return self.changes_for(*edit) if edit else None
        if tool_of(now) in LINKS and not self._tile_at(at) and not (moved and sketch_of(now)):
            now.hand["sketch"] = (*sketch_of(now), drag.end)
        elif not moved and isinstance(drag.held, Hold) and drag.held.grip is not None:
            # A tap on a grip is for what is under it.
            hold = self._hold_at(now, drag.end, None)
            return self.changes_for(self.layout, hold.name) if hold else None
        return None

    def outcome(self, now: View, at: complex) -> Edit | None:
        """What letting go here would make. None, if it would make nothing yet."""
        drag, tool, board = drag_of(now), tool_of(now), self.bench
        start = complex(*drag.start) if drag else at
        is_a_drag = abs(at - start) > board.reach / 2 or now.hand.get("moving")
        if self._tile_at(at):
            return None
        # What is off the board would be hidden on a phone, or behind the free-body diagram.
        is_from_the_tray = drag and isinstance(drag.held, str)
        if is_from_the_tray or board.kept_on(start) == start:
            at = board.kept_on(at)
        if drag and isinstance(drag.held, Hold):
            return gestures.dragged(self.layout, drag.held, at, board) if is_a_drag else None
        places = [complex(*each) for each in sketch_of(now)]
        if drag and is_a_drag and not (drag.held or places):
            places = [start]
        if not tool or (tool in LINKS and not places):
            return None
        if tool == "string" and picking.pulley_under(self.layout, at, board):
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
