"""The camera, and the hand on the stage: drags, pans, zooms and the scene's own input."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from chalklab.authoring.scene import Scene
from chalklab.drawing.camera import Camera, Point, Rect, margin_in
from chalklab.drawing.orbit import AnyCamera, OrbitCamera, Region, camera_for
from chalklab.drawing.perspective import pick
from chalklab.errors import InputError
from chalklab.presenter.intents import Pointer
from chalklab.runtime.frames import Frame, takes_now
from chalklab.runtime.overlays import Grip
from chalklab.runtime.player import Player
from chalklab.runtime.runner import is_live

#: In points: how near a grip a mouse and a finger take it, and a move too small to see.
_GRIP_REACH, _FINGER_REACH, _UNSEEN = 16.0, 24.0, 1e-6
#: A press that has moved further than this, in points, is a drag.
_SLIP = 8.0

Place = tuple[float, ...]


class Viewport:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.camera: AnyCamera | None = None
        #: The stage's size, and the places on it of the pictures, in points.
        self.size: Point = (0.0, 0.0)
        self.panes: list[Rect] = []
        #: The camera follows the scene until the user pans or zooms.
        self.following = True
        #: The pointer's place in the world, while it is over the scene.
        self.pointer: Place | None = None
        #: Whether a drag is restarting the run.
        self.holding = False
        #: The last that was heard of the pointer.
        self.given = Pointer()
        #: The input that a click gives instead of its usual one, for a hand with no keys.
        self.tap = ""
        #: The grip that the keys would move.
        self.focused_grip: tuple[str, int | None] | None = None
        self._goal: tuple[Region, AnyCamera] | None = None
        self._drag: str | Grip | None = None
        #: In 3D, a place whose depth the pointer keeps to during a drag.
        self._grabbed: Place | None = None
        self._grab_offset = np.zeros(2)
        self._hovered: Grip | None = None
        #: A press that may yet be a `tap`.
        self._tapped: Pointer | None = None
        self._pane, self._turn_back = 0, False
        self._at: Point = (0.0, 0.0)

    def go_home(self) -> None:
        self.following = self._turn_back = True

    @property
    def is_down(self) -> bool:
        return "left" in self.given.down

    @property
    def on_a_grip(self) -> bool:
        return self._hovered is not None

    @property
    def lit_grip(self) -> tuple[str, int | None] | None:
        grip = self._drag if isinstance(self._drag, Grip) else self._hovered
        return grip[:2] if grip else self.focused_grip

    @property
    def grabbable(self) -> bool:
        return isinstance(self._drag, Grip) or self.on_a_grip

    def follow(self, size: Point, frame: Frame, elapsed: float) -> None:
        """Ease the camera toward what the scene wants in view. At rest, it stays the same one."""
        if (size, len(frame.canvases)) != (self.size, len(self.panes)):
            self.size, self._goal = size, None
            self.panes = Rect(0, 0, *size).columns(len(frame.canvases), gap=2)
        pane = max(self.panes[0].width, 1.0), self.panes[0].height
        if not self._goal or self._goal[0] is not frame.box:
            self._goal = frame.box, camera_for(frame.box, pane, margin_in(pane))
        goal = self._goal[1]
        camera = self.camera if self.camera and type(self.camera) is type(goal) else goal
        if self._turn_back and isinstance(camera, OrbitCamera):
            camera = goal
        elif self.following and not self._drag:
            if camera.size != pane:
                camera = camera.toward(goal, 1)
            elif _gap(camera, goal) > _UNSEEN:
                camera = camera.toward(goal, 1 - math.exp(-9 * elapsed))
        self.camera = camera if camera.size == pane else replace(camera, size=pane)
        self._turn_back = False
        self._locate(frame)

    def point(self, frame: Frame, given: Pointer) -> None:
        before, self.given = self.given.at, given
        if not (self.camera and self._goal):
            return
        if (over := self._locate(frame)) and given.wheel:
            self.zoom(given.wheel, self._at)
        if self._tapped:
            self._continue_tap(frame, self._tapped, given)
        elif self.tap and over and "left" in given.pressed and not (self._drag or given.shift):
            self._tapped = given
        elif self._drag:
            moved = np.subtract(given.at, before) if given.at and before else (0.0, 0.0)
            self._continue_drag(frame.scene, float(moved[0]), float(moved[1]))
        elif over:
            self._press(frame, given)

    def _continue_tap(self, frame: Frame, pressed: Pointer, given: Pointer) -> None:
        """One that moves is a drag after all, and does what a drag usually does."""
        assert pressed.at is not None
        if math.dist(given.at or pressed.at, pressed.at) > _SLIP:
            self._tapped, self.given = None, pressed
            self._locate(frame)
            self._press(frame, pressed)
            self.point(frame, given._replace(wheel=0.0))
        elif "left" not in given.down:
            self._tapped = None
            self._player.send(self.tap, self.place())

    def zoom(self, notches: float, about: Point | None = None) -> None:
        if (camera := self.camera) and self._goal:
            usual, notches = self._goal[1].scale, min(max(notches, -100), 100)
            scale = min(max(camera.scale * 1.15**notches, usual / 300), usual * 1000)
            about = about or (camera.size[0] / 2, camera.size[1] / 2)
            self.camera, self.following = camera.zoomed(scale / camera.scale, about), False

    def shift(self, dx: float, dy: float) -> None:
        """As a drag on the empty stage would."""
        if isinstance(self.camera, OrbitCamera):
            self.camera = self.camera.orbited(dx, dy)
        elif self.camera:
            self.camera, self.following = self.camera.panned(dx, dy), False

    def move_grip(self, scene: Scene, grip: Grip, by: Point) -> None:
        """As a whole drag of so many points would."""
        assert self.camera is not None
        x, y = self.camera.point_to_screen(grip.at)
        depth = [grip.at] * isinstance(self.camera, OrbitCamera)
        self._drag_grip(scene, grip, self.camera.to_world((x + by[0], y + by[1]), *depth))
        self.holding = False

    def _locate(self, frame: Frame) -> bool:
        """Find what the pointer is on. Returns whether it is over a pane."""
        at, self.pointer, self._hovered = self.given.at, None, None
        if at is None:
            return False
        over = [n for n, pane in enumerate(self.panes) if self.given.free and pane.contains(at)]
        self._pane = over[0] if over and not self._drag else min(self._pane, len(self.panes) - 1)
        self._at = at[0] - self.panes[self._pane].x, at[1]
        if over or self._drag:
            self.pointer = self._under_pointer()
        # A finger that has lifted hovers over nothing.
        if over and not self._drag and (self.given.down or not self.given.finger):
            self._hovered = self._nearest_grip(frame)
        return bool(over)

    def _under_pointer(self) -> Place:
        assert self.camera is not None
        if isinstance(self.camera, OrbitCamera):
            return self.camera.to_world(self._at, self._grabbed)
        return self.camera.to_world(self._at)

    def _picked(self) -> Place | None:
        """In 2D the pointer is always on something. In 3D it has to be on a surface."""
        frame = self._player.frame
        if isinstance(self.camera, OrbitCamera) and frame and self.pointer:
            canvas = frame.canvases[min(self._pane, len(frame.canvases) - 1)]
            return pick(canvas, self.camera, self._at)
        return self.pointer

    def _nearest_grip(self, frame: Frame) -> Grip | None:
        if self.camera is None or not frame.grips:
            return None
        apart = np.hypot(*(self.camera.to_screen([grip.at for grip in frame.grips]) - self._at).T)
        reach = _FINGER_REACH if self.given.finger else _GRIP_REACH
        return frame.grips[apart.argmin()] if apart.min() < reach else None

    def _press(self, frame: Frame, given: Pointer) -> None:
        if "right" in given.pressed and frame.scene.action_for("right click"):
            self._player.send("right click", self.place())
        if "middle" in given.pressed or ("left" in given.pressed and given.shift):
            self._drag = "pan"
        elif "left" in given.pressed and (grip := self._hovered):
            self._drag, self._grabbed = grip, grip.at
            self._grab_offset = np.subtract(grip.at, self._under_pointer())
        elif "left" in given.pressed:
            self._grabbed = self._picked() if frame.scene.action_for("left press") else None
            if self._grabbed:
                self._drag = "scene"
                self._player.send("left press", self._grabbed)
            else:
                self._drag = "orbit" if isinstance(self.camera, OrbitCamera) else "pan"

    def _continue_drag(self, scene: Scene, dx: float, dy: float) -> None:
        assert self.camera is not None
        moved = bool(dx or dy)
        if moved and self._drag == "pan":
            self.camera, self.following = self.camera.panned(dx, dy), False
        elif moved and self._drag == "orbit":
            self.shift(dx, dy)
        elif moved and self._drag == "scene":
            self._send(scene, "left drag")
        elif moved and isinstance(self._drag, Grip):
            assert self.pointer is not None
            self._drag_grip(scene, self._drag, (self.pointer + self._grab_offset).tolist())
        if not {"left", "middle"}.intersection(self.given.down):
            if self._drag == "scene":
                self._send(scene, "left release")
            self._drag, self._grabbed, self.holding = None, None, False

    def _drag_grip(self, scene: Scene, grip: Grip, to: Sequence[float]) -> None:
        which = () if grip.which is None else (grip.which,)
        frame = self._player.frame
        now = [frame.now] if frame and takes_now(scene, grip.handle) else []
        try:
            changes: dict[str, Any] = getattr(scene, grip.handle)(*which, *to, *now) or {}
        except (InputError, IndexError):  # Past a limit, or its part has just been deleted.
            return
        except Exception as error:
            self._player.on_fault(error, False)
            return
        for name, value in changes.items():
            if scene.params[name].numeric:
                low, high = scene.params[name].limits
                changes[name] = min(max(value, low), high)
        if changes:
            self.holding = not is_live(scene, changes)
            self._player.change(changes)

    def _send(self, scene: Scene, input: str) -> None:
        if scene.action_for(input):
            self._player.send(input, self.pointer or self.middle())

    def place(self) -> Place:
        """Where an action happens: at the pointer, or else in the middle of the view."""
        return self._picked() or self.pointer or self.middle()

    def middle(self) -> Place:
        if self.camera is None:
            return 0.0, 0.0
        return self.camera.to_world((self.camera.size[0] / 2, self.camera.size[1] / 2))


def _gap(camera: AnyCamera, goal: AnyCamera) -> float:
    """About how many points anything in view would move, on going from one to the other."""
    here, there = ((c.x, c.y) if isinstance(c, Camera) else c.focus for c in (camera, goal))
    return math.dist(here, there) * goal.scale + abs(camera.scale / goal.scale - 1) * max(goal.size)
