"""A pen and an eraser, over any scene. The ink is no part of the run."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import numpy as np

from chalklab.drawing.camera import Camera, Point
from chalklab.drawing.orbit import AnyCamera
from chalklab.drawing.shapes import Array, Ink
from chalklab.presenter.intents import Key, Pointer
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.viewport import Viewport
from chalklab.presenter.widgets import Button, Choice, Option
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr, tr_later

_COLOURS = {"series 1": tr_later("Red"), "accent": tr_later("Blue"), "series 5": tr_later("Green")}
_ERASER = "eraser"
#: In points: the length of a piece of a stroke, and the eraser's radius.
_PIECE, _REACH = 3.0, 16.0
MOST_PIECES, MOST_UNDONE = 15_000, 30
#: A piece's ends are x + iy: in metres, or if it is on the `glass` of a 3D view, in its heights.
_PIECES = np.dtype([("ends", complex, 2), ("pane", "u1"), ("colour", "u1"), ("glass", bool)])


class Pen:
    def __init__(self, shell: Shell, viewport: Viewport) -> None:
        self._shell, self._viewport = shell, viewport
        self.in_hand, self._tip = False, next(iter(_COLOURS))
        #: It is replaced, and never changed.
        self.pieces: Array = np.empty(0, _PIECES)
        self._earlier: deque[Array] = deque(maxlen=MOST_UNDONE)
        #: During a stroke: the ink before it, its last few places, and how much ink is final.
        self._before, self._settled = self.pieces, 0
        self._path: list[complex] = []
        self._pane, self._panning = 0, False
        self._at: Point | None = None
        self._ink: Kept[Sequence[Sequence[Ink]]] = Kept()
        self._tray: Kept[Node] = Kept()

    def toggle(self) -> None:
        self.in_hand, self._path, self._at = not self.in_hand, [], None
        self._tip = next(iter(_COLOURS)) if self._tip == _ERASER else self._tip

    def undo(self) -> None:
        self.pieces, self._path = self._earlier.pop() if self._earlier else self.pieces, []

    def clear(self) -> None:
        self._earlier.extend([self.pieces] * bool(len(self.pieces)))
        self.pieces, self._path = np.empty(0, _PIECES), []

    def key(self, key: Key) -> bool:
        """Returns whether it is the pen's."""
        if self.in_hand and key.name == "Escape":
            self.toggle()
            return True
        if self.in_hand and key.control and key.name == "Z" and not key.shift:
            self.undo()
        return self.in_hand and key.control and key.name in ("Z", "Y")

    def point(self, frame: Frame, given: Pointer) -> None:
        """The view can still be zoomed and panned. The scene is told nothing."""
        viewport, at, pressed = self._viewport, given.at, "left" in given.pressed
        self._panning |= "middle" in given.pressed or (pressed and given.shift)
        if self._panning or given.wheel:
            viewport.point(frame, given._replace(pressed=("middle",) * self._panning))
        self._panning &= bool(given.down)
        if not self._panning:
            viewport.point(frame, Pointer())
        over = [n for n, pane in enumerate(viewport.panes) if at and pane.contains(at)]
        self._at = at if over and given.free and (given.down or not given.finger) else None
        if pressed and self._at and not self._panning:
            self._before, self._path = self.pieces, []
        elif not self._path:
            return
        if at and viewport.camera and not self._panning:
            # A stroke that runs into the next pane carries on there.
            if over and (over[0] != self._pane or not self._path):
                self._pane, self._path, self._settled = over[0], [], len(self.pieces)
            self._stroke(frame, viewport.camera, complex(at[0], at[1]))
        if "left" not in given.down:
            self._path = []

    def _stroke(self, frame: Frame, camera: AnyCamera, at: complex) -> None:
        origin, scale = _placing(frame, camera)
        place = ((at - self._viewport.panes[self._pane].x - origin) / scale).conjugate()
        if self._path and abs(place - self._path[-1]) * scale < _PIECE / 2:
            return
        self._path = [*(self._path[-2:] or [place, place]), place]
        (first, middle, last), pieces = self._path, self.pieces
        glass = not isinstance(camera, Camera)
        if self._tip == _ERASER:
            ends, rubbed = pieces["ends"], np.zeros(len(pieces), bool)
            along = ends[:, 1] - ends[:, 0]
            for spot in _curve(middle, (middle + last) / 2, last, _REACH / 2 / scale):
                nearest = along * ((spot - ends[:, 0]) / along).real.clip(0, 1)
                rubbed |= np.abs(ends[:, 0] + nearest - spot) * scale < _REACH
            rubbed &= (pieces["pane"] == self._pane) & (pieces["glass"] == glass)
            pieces = pieces[~rubbed] if rubbed.any() else pieces
        else:
            # Each corner is rounded off between the middles of its sides. The last half side is
            # drawn straight, until the next place is known.
            start, end, step = (first + middle) / 2, (middle + last) / 2, _PIECE / scale
            bend, rest = _curve(start, middle, end, step), _curve(end, (end + last) / 2, last, step)
            line = np.concatenate([bend, rest[1:]])
            if self._settled + len(line) > MOST_PIECES:
                self._shell.say(tr("There is no room for more ink. Erase some, or clear it."))
                return
            new = np.zeros(len(line) - 1, _PIECES)
            # The slight offset gives a dot a direction.
            new["ends"] = np.column_stack([line[:-1], line[1:] + step / 1000])
            new["pane"], new["glass"] = self._pane, glass
            new["colour"] = list(_COLOURS).index(self._tip)
            pieces = np.concatenate([pieces[: self._settled], new])
            self._settled += len(bend) - 1
        if self.pieces is self._before and pieces is not self._before:
            self._earlier.append(self._before)
        self.pieces = pieces

    def ink(self, frame: Frame, camera: AnyCamera | None) -> Sequence[Sequence[Ink]]:
        """For each pane. There are none at all while the pen is unused."""
        eraser = self._at if self._tip == _ERASER else None
        if not (camera and (len(self.pieces) or eraser)):
            return ()
        shown = _placing(frame, camera), not isinstance(camera, Camera), tuple(self._viewport.panes)
        return self._ink.get(self._lay_out, self.pieces, eraser, *shown)

    def _lay_out(
        self,
        pieces: Array,
        eraser: Point | None,
        placing: tuple[complex, float],
        glass: bool,
        _panes: object,
    ) -> list[list[Ink]]:
        panes: list[list[Ink]] = []
        for number, pane in enumerate(self._viewport.panes):
            own = pieces[(pieces["pane"] == number) & (pieces["glass"] == glass)]
            ends = placing[0] + placing[1] * own["ends"].conj()
            lines = [(ends[own["colour"] == n], role, 4.0) for n, role in enumerate(_COLOURS)]
            if eraser and pane.contains(eraser):
                turns = np.exp(1j * np.pi / 12 * (np.arange(24)[:, None] + (0, 1)))
                lines.append((complex(eraser[0] - pane.x, eraser[1]) + _REACH * turns, "text", 1.5))
            panes.append(
                [
                    Ink(np.dstack([z.real, z.imag]), role, width)
                    for z, role, width in lines
                    if len(z)
                ]
            )
        return panes

    def node(self) -> Node | None:
        return self._tray.get(self._buttons, self._tip) if self.in_hand else None

    def _buttons(self, tip: str) -> Node:
        tips = {**_COLOURS, _ERASER: tr_later("Eraser")}
        options = tuple(Option(name, tr(message)) for name, message in tips.items())
        choice = Choice("pen tip", tr("Pen"), tr(tips[tip]), options, tip, "", 248, True)
        buttons = [
            Node(Button("pen undo", tr("Undo"), tip="Ctrl Z", width=56), self.undo),
            Node(Button("pen clear", tr("Clear"), width=56), self.clear),
            Node(Button("pen down", tr("Put pen down"), "", "Esc", True, 122), self.toggle),
        ]
        parts = [
            group("pen tips", "row", [Node(choice, set=partial(setattr, self, "_tip"))]),
            group("pen buttons", "row", buttons),
        ]
        return group("pen", "floating", parts, title=tr("Pen"))


def _placing(frame: Frame, camera: AnyCamera) -> tuple[complex, float]:
    """Where in a pane the ink's origin is, and how many points its unit is."""
    if not isinstance(camera, Camera):
        return complex(*camera.size) / 2, max(camera.size[1], 1.0)
    x, y = camera.x, camera.y
    if frame.scene._travels:  # The ink goes along, or it would be out of sight at once.
        left, bottom, right, top = np.array(frame.box).tolist()
        x, y = x - (left + right) / 2, y - (bottom + top) / 2
    return complex(*camera.size) / 2 + complex(-x, y) * camera.scale, camera.scale


def _curve(start: complex, corner: complex, end: complex, step: float) -> Array:
    """Places about a `step` apart along a quadratic Bézier curve."""
    count = min((abs(corner - start) + abs(end - corner)) / step, 500)
    share = np.linspace(0, 1, max(round(count), 1) + 1)
    return (1 - share) ** 2 * start + 2 * share * (1 - share) * corner + share**2 * end
