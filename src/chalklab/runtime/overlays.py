"""What is drawn round every scene: trails, arrows, handles, and other methods beside it."""

import inspect
from collections import deque
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.scene import Scene
from chalklab.authoring.view import View
from chalklab.drawing.camera import Box
from chalklab.drawing.canvas import Canvas, Given
from chalklab.drawing.colours import series_role
from chalklab.drawing.orbit import Region, Volume
from chalklab.physics.vectors import Array, length
from chalklab.runtime.runner import Runner
from chalklab.runtime.session import as_points, leaves_marks
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity, round_step

_LONGEST_ARROW = 80.0  # points
_MOST_TRAIL_POINTS = 1500
_MOST_ARROWS_WITH_HEADS, _MOST_ARROWS = 24, 400


class MethodView(NamedTuple):
    """One method's part in a picture. `trail` is (rows, points, 2)."""

    runner: Runner
    now: View
    trail: Array | None


class Grip(NamedTuple):
    """A place that can be dragged: a handle, and which of its points if it has several."""

    handle: str
    which: int | None
    at: tuple[float, ...]


def default_overlays(scene: Scene) -> set[str]:
    return {name for name, is_on in scene.overlays.items() if is_on}


def method_role(runner: Runner) -> str:
    return series_role(runner.model.methods.index(runner.method))


def pane_count(scene: Scene, methods: int) -> int:
    """Methods share one view if they leave trails to tell them by. Crowds get a view each."""
    return 1 if leaves_marks(scene) else methods


def grips(scene: Scene, now: View) -> list[Grip]:
    found: list[Grip] = []
    for name, handle in scene.handles.items():
        place = getattr(scene, handle.at)
        place = place(now) if inspect.ismethod(place) else place
        if place is not None:
            place = np.asarray(place)
            single, points = place.ndim == 1, enumerate(as_points(place).tolist())
            found += [Grip(name, None if single else index, tuple(at)) for index, at in points]
    return found


class Overlays:
    """Remembers, from one picture to the next, what must not jump: the frame and arrows' scales."""

    def __init__(self) -> None:
        self._ghosts: deque[Array] = deque(maxlen=5)
        self._box: Any = None
        #: How many times wider the view may grow, to keep the last run in it.
        self.widening = 2.5
        self._peaks: dict[str, float] = {}
        self._narrow = False

    def new_run(self, trail: Array | None = None) -> None:
        """Start again, and keep the last run's trail as a faint one."""
        if trail is not None and len(trail) > 10:
            self._ghosts.append(_thinned(trail).copy())
        self._box, self._peaks = None, {}

    def watch(self, scene: Scene, now: View, narrow: bool = False) -> Region:
        """Take note of a moment, and return the region to show."""
        wanted: Any = scene._narrow_frame(now) if narrow else scene.frame(now)
        afresh = scene.follows or type(self._box) is not type(wanted) or narrow != self._narrow
        self._narrow = narrow
        self._box = box = wanted if afresh else wanted.union(self._box)
        for kind, arrows in _arrows(now, scene.overlays).items():
            sizes = [float(length(vectors).max(initial=0)) for vectors in arrows.values()]
            self._peaks[kind] = max([self._peaks.get(kind, 0.0), *sizes])
        # The last run stays in view for comparison, unless it would dwarf this one.
        if (
            self._ghosts
            and not scene.follows
            and isinstance(box, Box)
            and self._ghosts[-1].shape[-1] == 2
            and len(points := _finite(self._ghosts[-1].reshape(-1, 2)))
        ):
            both = box.union(Box.around(points))
            box = both if both.size < self.widening * box.size else box
        return box

    def draw(
        self,
        method_views: Sequence[MethodView],
        point: float,
        overlays: Collection[str],
        pointer: tuple[float, ...] | None = None,
        hurried: bool = False,
        view: Box | None = None,
    ) -> list[Canvas]:
        count = pane_count(method_views[0].runner.scene, len(method_views))
        panes = [method_views] if count == 1 else [[each] for each in method_views]
        dimensions = 2 + isinstance(self._box, Volume)
        canvases = [
            Canvas(point, pointer, overlays, dimensions, hurried, view, self._narrow) for _ in panes
        ]
        for sharing, canvas in zip(panes, canvases, strict=True):
            self._draw_pane(sharing, canvas, comparing=len(method_views) > 1)
        return canvases

    def _draw_pane(self, sharing: Sequence[MethodView], canvas: Canvas, comparing: bool) -> None:
        scene, now = sharing[0].runner.scene, sharing[0].now
        if problem := scene.problem:
            canvas.alert(problem)
        for each in sharing:
            if comparing:
                runner = each.runner
                canvas.note(tr(runner.method), method_role(runner), swatch=True)
            if each.runner.failure:
                canvas.alert(each.runner.failure)
        if canvas.shows("trails"):
            for ghost in self._ghosts if not comparing else ():
                _draw_trail(canvas, ghost, "trail", 1.5, 0.3)
            for each in reversed(sharing):
                if each.trail is not None:
                    role = method_role(each.runner) if comparing else "trail"
                    _draw_trail(canvas, _up_to_now(each), role, 1.8, 1.0)
        if canvas.shows("strobe") and sharing[0].trail is not None:
            _draw_strobe(canvas, sharing[0].runner, sharing[0].trail)
        scene.draw(now, canvas)
        for each in sharing[1:]:
            places = as_points(each.runner.scene.tracked(each.now))
            canvas.circles(places, 0, method_role(each.runner), at_least=5.5)
        self._draw_arrows(scene, now, canvas)
        if canvas.shows("free-body diagram"):
            for body, name in enumerate(scene.body_names[: len(now.position)]):
                forces = {symbol: vectors[body] for symbol, vectors in now.forces.items()}
                canvas.free_body(tr(name), forces)

    def _draw_arrows(self, scene: Scene, now: View, canvas: Canvas) -> None:
        shown = [kind for kind in scene.overlays if canvas.shows(kind)]
        for kind, arrows in _arrows(now, shown).items():
            peak = self._peaks.get(kind) or 1.0
            scale = scene.arrow_scales.get(kind) or _LONGEST_ARROW * canvas.point / peak
            role, count = kind.removesuffix("s"), len(now.position)
            for label, vectors in arrows.items():
                if count <= _MOST_ARROWS_WITH_HEADS:
                    for place, vector in zip(now.position, vectors, strict=True):
                        canvas.arrow(place, vector * scale, role, label if count <= 4 else "")
                else:
                    some = slice(None, None, count // _MOST_ARROWS + 1)
                    starts = now.position[some]
                    canvas.segments(starts, starts + vectors[some] * scale / 2, role, width=1.5)


def _arrows(now: View, kinds: Collection[str]) -> dict[str, dict[str, Array]]:
    arrows = {}
    if "forces" in kinds:
        arrows["forces"] = now.forces
    if "acceleration" in kinds and now.acceleration is not None:
        arrows["acceleration"] = {"a": now.acceleration}
    if "velocity" in kinds:
        arrows["velocity"] = {"v": now.velocity}
    return arrows


def _finite(points: Array) -> Array:
    finite = np.isfinite(points)
    return points if finite.all() else points[finite.all(axis=1)]


def _thinned(trail: Array) -> Array:
    """The latest stretch, with few enough points to draw at once and enough to stay smooth."""
    recent = trail[-4 * _MOST_TRAIL_POINTS :]
    stride = len(recent) // _MOST_TRAIL_POINTS + 1
    return np.concatenate([recent[(len(recent) - len(trail)) % stride : -1 : stride], recent[-1:]])


def _up_to_now(each: MethodView) -> Array:
    """The trail ends on the body, which is drawn between two ticks."""
    assert each.trail is not None
    trail = _thinned(each.trail)
    places = as_points(each.runner.scene.tracked(each.now))[: trail.shape[1]]
    trail[-1:, : len(places)] = places
    return trail


def _draw_strobe(canvas: Canvas, runner: Runner, trail: Array) -> None:
    """Marks at equal times, so that their spacing shows the speed."""
    timing = runner.scene.timing
    ticks = max(1, round((timing.strobe or round_step(timing.duration / 40)) / runner.dt))
    last = len(trail) - 1 - runner.tick % ticks
    if last >= 0:
        marks = _finite(trail[last::-ticks][:80].reshape(-1, canvas.dimensions))
        canvas.circles(marks, 0, "trail", at_least=5, ring=1.5)
    interval = quantity(ticks * runner.dt, "s", 3, trim=True)
    canvas.note(Given(tr("Strobe: every {interval}", interval=interval)), "muted")


def _draw_trail(canvas: Canvas, trail: Array, role: str, width: float, opacity: float) -> None:
    for index in range(trail.shape[1] if trail.shape[2] == canvas.dimensions else 0):
        canvas.line(_finite(trail[:, index]), role, width=width, opacity=opacity)
