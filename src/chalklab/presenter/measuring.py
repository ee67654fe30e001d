"""The hand on a ruler or a protractor. It only looks at the scene, and sends it nothing."""

from collections.abc import Sequence

import numpy as np

from chalklab.drawing import shapes
from chalklab.drawing.camera import Point
from chalklab.drawing.colours import Theme
from chalklab.drawing.gauge_marks import gauge_marks
from chalklab.drawing.gauges import Face, Protractor, Ruler
from chalklab.drawing.labels import Measure
from chalklab.drawing.marks import Mark
from chalklab.drawing.orbit import AnyCamera, Array, OrbitCamera
from chalklab.drawing.perspective import pick
from chalklab.presenter.intents import Pointer
from chalklab.presenter.nodes import Kept
from chalklab.presenter.viewport import Viewport
from chalklab.runtime.frames import Frame

#: In points: how near an end the pointer takes it, and how near a body the end jumps to it.
_REACH, _FINGER_REACH, _SNAP = 13.0, 24.0, 7.0
#: In a crowd there is always a body near, so an end could be put nowhere else.
_CROWD = 64
_WHOLE = -1


class Gauge:
    def __init__(
        self,
        kind: type[Ruler | Protractor],
        viewport: Viewport,
        measure: Measure,
        tint: str,
        opacity: float,
    ) -> None:
        self._kind, self._viewport, self._measure = kind, viewport, measure
        self._paint = tint, opacity
        self.out = False
        self.instrument: Ruler | Protractor | None = None
        self.face: Face | None = None
        #: An end, or the whole of it.
        self._held: int | None = None
        self._hovered: int | None = None
        self._offset, self._at = np.zeros(2), np.zeros(2)
        self._marks: Kept[Sequence[Mark]] = Kept()

    @property
    def lit(self) -> int | None:
        return self._hovered if self._held is None else self._held

    def toggle(self) -> None:
        self.out, self.instrument, self.face = not self.out, None, None
        self._held = self._hovered = None

    def take(self, frame: Frame, given: Pointer) -> Pointer:
        """Returns what is left for the scene."""
        camera, self._hovered = self._viewport.camera, None
        if not (camera and self.instrument and self.face):
            return given
        at, before = np.array(given.at or self._at), self._at
        self._at = at
        if self._held is not None:
            if (at != before).any():
                self._drag(self.instrument, camera, frame, at + self._offset)
            self._held = self._held if "left" in given.down else None
        elif given.at and given.free and not given.shift:
            self._hovered = self._under(self.face, given.at, given.finger)
            if self._hovered is not None and "left" in given.pressed:
                self._held, self._offset = self._hovered, self.face.ends[max(self._hovered, 0)] - at
        if self.lit is None:
            return given
        return given._replace(pressed=tuple(name for name in given.pressed if name != "left"))

    def nudge(self, frame: Frame, end: int, by: Point) -> None:
        if (camera := self._viewport.camera) and self.instrument and self.face:
            self._held, at = end, camera.to_screen(self.instrument.ends[end])
            self._drag(self.instrument, camera, frame, at + by)
            self._held, self._hovered = None, end

    def _under(self, face: Face, at: Point, finger: bool) -> int | None:
        if not self._viewport.panes[0].contains(at):
            return None
        if (apart := np.hypot(*(face.ends - at).T)).min() < (_FINGER_REACH if finger else _REACH):
            return int(apart.argmin())
        return _WHOLE if face.covers(at) and not self._viewport.on_a_grip else None

    def _drag(
        self, instrument: Ruler | Protractor, camera: AnyCamera, frame: Frame, at: Array
    ) -> None:
        ends, held, point = instrument.ends, self._held, (float(at[0]), float(at[1]))
        assert held is not None
        if held == _WHOLE:
            ends += _level_with(camera, point, ends[0]) - ends[0]
        elif held == 0 and isinstance(instrument, Protractor):
            ends += _resting_place(camera, frame, point, ends[0]) - ends[0]
        else:
            fixed = ends[0 if held else 1]
            place = _resting_place(camera, frame, point, fixed)
            if isinstance(instrument, Ruler) and len(axis := frame.scene.to_scale) == 1:
                place = _along_axis(camera, point, fixed, "xy".index(axis), place)
            if np.hypot(*(camera.to_screen(place) - camera.to_screen(fixed))) > _SNAP:
                ends[held] = place

    def marks(self, frame: Frame, theme: Theme) -> Sequence[Mark]:
        camera, to_scale = self._viewport.camera, frame.scene.to_scale if self.out else ""
        if not (self.out and camera):
            return ()
        if self.instrument is None or self._is_lost(self.instrument.ends, camera):
            self.instrument, self._held = self._kind.laid(camera, to_scale), None
        if isinstance(self.instrument, Protractor) and self._held is None:
            self.instrument.keep_arms_in_view(camera)
        placed = self.instrument, tuple(self.instrument.ends.flat)
        return self._marks.get(self._draw, camera, to_scale, theme, self.lit, *placed)

    def _draw(
        self, camera: AnyCamera, to_scale: str, theme: Theme, lit: int | None, *_placed: object
    ) -> Sequence[Mark]:
        assert self.instrument is not None
        if np.abs(camera.to_screen(self.instrument.ends)).max() >= 9e6:  # Behind the eye.
            self.face = None
            return ()
        self.face, tint = self.instrument.face(camera, to_scale), theme.colour(*self._paint)
        return gauge_marks(self.face, camera.size, theme, self._measure, tint, lit)

    def _is_lost(self, ends: Array, camera: AnyCamera) -> bool:
        """Whether the scene, and not the user, has moved the view so that it cannot be taken."""
        if ends.shape[1] != 2 + isinstance(camera, OrbitCamera):
            return True
        if self._held is not None or not self._viewport.following:
            return False
        seen = camera.to_screen(ends)
        in_view = ((seen > 0) & (seen < camera.size)).all(axis=1).any()
        is_speck = np.linalg.norm(np.ptp(ends, axis=0)) * camera.scale < _SNAP / 2
        return bool(is_speck or not in_view)


def _level_with(camera: AnyCamera, point: Point, beside: Array) -> Array:
    if isinstance(camera, OrbitCamera):
        return np.array(camera.to_world(point, beside))
    return np.array(camera.to_world(point))


def _resting_place(camera: AnyCamera, frame: Frame, point: Point, beside: Array) -> Array:
    """The centre of a body that is near, or a surface under the point, or as deep as `beside`."""
    canvas = frame.canvases[0]
    most = np.inf if isinstance(camera, OrbitCamera) else _CROWD
    centres = [
        shape.centres
        for shape in canvas.shapes
        if isinstance(shape, shapes.Circles) and 0 < len(shape.centres) <= most
    ]
    if centres:
        places = np.vstack(centres)
        apart = np.nan_to_num(np.hypot(*(camera.to_screen(places) - point).T), nan=np.inf)
        if apart.min() < _SNAP:
            return places[apart.argmin()]
    if isinstance(camera, OrbitCamera) and (hit := pick(canvas, camera, point, any_surface=True)):
        return np.array(hit)
    return _level_with(camera, point, beside)


def _along_axis(camera: AnyCamera, point: Point, start: Array, axis: int, other: Array) -> Array:
    """The place on an axis through `start` that is at a point, if one nearly is, or the `other`."""
    direction = np.eye(len(start))[axis]
    if isinstance(camera, OrbitCamera):
        lines = np.stack([direction, camera.eye - camera.to_world(point)], axis=1)
        lines /= np.linalg.norm(lines, axis=0)
        distance = np.linalg.lstsq(lines, camera.eye - start)[0][0]
    else:
        distance = (camera.to_world(point) - start)[axis]
    place = start + direction * distance
    return place if np.hypot(*(camera.to_screen(place) - point)) < 3 * _SNAP else other
