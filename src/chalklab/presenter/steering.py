"""Moving things a step at a time, by keys or by buttons, for whoever cannot drag."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from chalklab.authoring.scene import Scene
from chalklab.drawing.camera import Point
from chalklab.drawing.colours import Theme
from chalklab.drawing.marks import Discs, Mark, Strokes
from chalklab.presenter.intents import Key, Nudge, Pointer
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.tools import Tools
from chalklab.presenter.viewport import Viewport
from chalklab.presenter.widgets import Button, Choice, Option
from chalklab.runtime.frames import Frame
from chalklab.runtime.overlays import Grip
from chalklab.text.messages import tr, tr_later

#: In points.
_STEP, _FINE_STEP = 10.0, 2.0
_POINTER, _VIEW = "pointer", "view"
_ARROWS = {
    "Left": (-1, 0, tr_later("Move left")),
    "Up": (0, -1, tr_later("Move up")),
    "Down": (0, 1, tr_later("Move down")),
    "Right": (1, 0, tr_later("Move right")),
}
_ENDS = {
    "ruler": tr_later("Ruler, end {number}"),
    "protractor": tr_later("Protractor, point {number}"),
}


class Steering:
    """Its handles are the scene's grips, a pointer, the ends of the gauges, and the view."""

    def __init__(self, viewport: Viewport, tools: Tools, point: Callable[[Pointer], None]) -> None:
        self._viewport, self._point = viewport, point
        self._gauges = {"ruler": tools.ruler, "protractor": tools.protractor}
        #: Whether the pad of buttons is out, and the handle that has been taken up.
        self.out, self.chosen = False, ""
        self._cursor: Point | None = None
        self._holding = False
        #: Steps that a grip has not answered to add up, or one that snaps would never move.
        self._owed: tuple[Grip | None, Point] = (None, (0.0, 0.0))
        self._handles: Kept[tuple[Option, ...]] = Kept()
        self._pad: Kept[Node] = Kept()
        self._marks: Kept[Sequence[Mark]] = Kept()

    def toggle(self) -> None:
        self.out = not self.out
        self._choose("")

    def handles(self, frame: Frame) -> tuple[Option, ...]:
        grips = tuple([grip[:2] for grip in frame.grips])
        ends = tuple([len(each.face.ends) if each.face else 0 for each in self._gauges.values()])
        return self._handles.get(_handles, frame.scene, grips, ends)

    def nudge(self, frame: Frame, given: Nudge) -> None:
        self._choose(given.handle)
        step, viewport = _FINE_STEP if given.fine else _STEP, self._viewport
        by = step * given.right, step * given.down
        gauge, _, end = given.handle.partition(" ")
        if not viewport.camera:
            return
        if given.handle == _POINTER:
            self._move_pointer(by, given.press)
        elif given.handle == _VIEW and any(by):
            viewport.shift(-2 * by[0], -2 * by[1])
        elif gauge in self._gauges and any(by):
            self._gauges[gauge].nudge(frame, int(end), by)
        elif grip := next((g for g in frame.grips if _id(*g[:2]) == given.handle), None):
            viewport.focused_grip = grip[:2]
            if any(by):
                stuck, owed = self._owed
                by = (owed[0] + by[0], owed[1] + by[1]) if stuck == grip else by
                self._owed = grip, by
                viewport.move_grip(frame.scene, grip, by)

    def as_nudge(self, key: Key) -> Nudge | None:
        """While the pad is out, the arrow keys and Enter work it."""
        if self.out and key.name in _ARROWS:
            return Nudge(self.chosen, *_ARROWS[key.name][:2], key.shift)
        if self.out and key.name == "Enter" and self.chosen == _POINTER:
            return Nudge(_POINTER, press="hold" if key.shift else "click")
        return None

    def _choose(self, handle: str) -> None:
        if handle != self.chosen:
            if self._holding:
                self._move_pointer((0, 0), "hold")
            self.chosen, self._viewport.focused_grip = handle, None
            self._owed = None, (0.0, 0.0)

    def _move_pointer(self, by: Point, press: str) -> None:
        _, _, width, height = self._viewport.panes[0]
        x, y = self._cursor or (width / 2, height / 2)
        self._cursor = at = min(max(x + by[0], 0), width - 1), min(max(y + by[1], 0), height - 1)
        if press and not self._holding:
            self._point(Pointer(at, down=("left",), pressed=("left",)))
        if press:
            self._holding = press == "hold" and not self._holding
        self._point(Pointer(at, down=("left",) * self._holding))

    def marks(self, theme: Theme) -> Sequence[Mark]:
        at = self._cursor if self.chosen == _POINTER else None
        return self._marks.get(_cross_hairs, at, self._holding, theme) if at else ()

    def node(self, frame: Frame, send: Callable[[Nudge], None]) -> Node | None:
        if not self.out:
            return None
        handles = self.handles(frame)
        if all(self.chosen != each.id for each in handles):
            send(Nudge(handles[0].id))
        return self._pad.get(partial(self._buttons, send), handles, self.chosen, self._holding)

    def _buttons(
        self, send: Callable[[Nudge], None], handles: tuple[Option, ...], chosen: str, holding: bool
    ) -> Node:
        def button(id: str, label: str, icon: str, use: Callable[[], object]) -> Node:
            return Node(
                Button(f"pad {id}", label, icon, width=34 * bool(icon), icon_only=bool(icon)), use
            )

        shown = next(each.label for each in handles if each.id == chosen)
        choice = Choice("pad handle", tr("What to move"), shown, handles, chosen, shown, 239)
        arrows = [
            button(
                name, tr(label), f"move {name.lower()}", partial(send, Nudge(chosen, right, down))
            )
            for name, (right, down, label) in _ARROWS.items()
        ]
        arrows += [
            button("in", tr("Zoom in"), "zoom in", partial(self._viewport.zoom, 2)),
            button("out", tr("Zoom out"), "zoom out", partial(self._viewport.zoom, -2)),
        ]
        hold = tr("Let go") if holding else tr("Hold")
        presses = [
            button("click", tr("Click"), "", partial(send, Nudge(chosen, press="click"))),
            button("hold", hold, "", partial(send, Nudge(chosen, press="hold"))),
        ] * (chosen == _POINTER)
        parts = [
            group("pad choice", "row", [Node(choice, set=lambda picked: send(Nudge(picked)))]),
            group("pad arrows", "row", arrows),
            group("pad presses", "row", [*presses, button("close", tr("Close"), "", self.toggle)]),
        ]
        return group("pad", "floating", parts, title=tr("Move with buttons"))


def _id(handle: str, which: int | None) -> str:
    return f"grip {handle} {which or 0}"


def _handles(
    scene: Scene, grips: tuple[tuple[str, int | None], ...], ends: tuple[int, ...]
) -> tuple[Option, ...]:
    counts, options = Counter(handle for handle, _ in grips), []
    for handle, which in grips:
        label = tr(scene.handles[handle].about) or tr("A handle")
        if (count := counts[handle]) > 1:
            number = (which or 0) + 1
            label = tr("{handle} ({number} of {count})", handle=label, number=number, count=count)
        options.append(Option(_id(handle, which), label))
    if any(action.on and not action.button for action in scene.offered_actions):
        options.append(Option(_POINTER, tr("The pointer: Enter clicks, and Shift+Enter holds")))
    for (name, message), count in zip(_ENDS.items(), ends, strict=True):
        options += [Option(f"{name} {n}", tr(message, number=n + 1)) for n in range(count)]
    return (*options, Option(_VIEW, tr("The view")))


def _cross_hairs(at: Point, holding: bool, theme: Theme) -> list[Mark]:
    ways, paint = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]), theme.colour("accent")
    return [
        Strokes(at + 5 * ways, at + 16 * ways, 5, theme.colour("background")),
        Strokes(at + 5 * ways, at + 16 * ways, 2.5, paint),
        Discs(np.array([at]), 9.0, paint, 0.0 if holding else 1.5),
    ]
