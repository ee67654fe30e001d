"""Pictures and movies of a run, with no display."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image

from chalklab.drawing.camera import Rect
from chalklab.drawing.colours import DARK
from chalklab.drawing.layout import Panes
from chalklab.drawing.orbit import Volume
from chalklab.drawing.saved_pictures import for_saving
from chalklab.drawing.shapes import Note
from chalklab.errors import InputError, UnavailableError
from chalklab.formats import movies
from chalklab.formats.files import replacing
from chalklab.render.context import Target, offscreen_context
from chalklab.runtime.batch import Report
from chalklab.runtime.replay import Replay
from chalklab.runtime.runner import Runner
from chalklab.runtime.session import MethodRun
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity

#: The picture in points, and in pixels for each kind of file.
_POINTS = Rect(0, 0, 960, 540)
_PIXELS = {".png": (1280, 720), ".mp4": (1280, 720), ".gif": (800, 450)}
#: A longer run is speeded up to fit.
LONGEST_MOVIE = 30.0
FIGURES = (".svg", ".pdf")
_NOT_FLAT = tr_later(
    "Cannot write {path}: a vector figure is for a 2D scene, and this one is 3D. Use .png."
)

Shoot = Callable[[Panes], Image.Image]


def captioned(replay: Replay) -> Panes:
    method_run, panes = replay.method_runs[0], for_saving(replay.canvases(_POINTS))
    runner, time = (
        method_run.runner,
        method_run.shown_time(bool(method_run.stopped_by) or method_run.runner.finished),
    )
    clock = f"   t = {quantity(time, 's', 3)}" if runner.model.methods else ""
    for _, canvas, _ in panes:
        canvas.notes.insert(0, Note(tr(runner.scene.title) + clock, "text", False))
    return panes


def check_figure(path: Path, setup: Setup) -> None:
    """Refuse a vector figure of a 3D scene."""
    if path.suffix.lower() in FIGURES and _is_3d(setup):
        raise InputError(tr(_NOT_FLAT, path=path))


def _is_3d(setup: Setup) -> bool:
    return isinstance(setup.scene.frame(Runner(setup).view()), Volume)


def save_figure(path: Path, panes: Panes) -> None:
    from chalklab.render.figures import write_figure

    if panes[0][1].dimensions == 3:
        raise InputError(tr(_NOT_FLAT, path=path))
    with replacing(path) as scratch:
        write_figure(scratch, panes)


@contextmanager
def studio(suffix: str, setup: Setup) -> Iterator[Shoot]:
    """OpenGL where there is any, and otherwise Matplotlib, which is slower and only flat."""
    size = _PIXELS[suffix]
    with ExitStack() as stack:
        try:
            context = stack.enter_context(offscreen_context())
        except UnavailableError as error:
            if _is_3d(setup):
                raise UnavailableError(
                    tr("{scene} is drawn in 3D here. {error}", scene=setup.scene.id, error=error)
                ) from None
            context = None
        if context is None:
            from chalklab.render.figures import paint_pixels

            yield lambda panes: paint_pixels(panes, DARK, size)
            return
        from chalklab.render.painter import Painter

        # A still can afford to be drawn large and shrunk, which smooths the edges of 3D surfaces.
        painter, oversampling = Painter(context), 2 if suffix == ".png" else 1
        target = Target.offscreen(context, (size[0] * oversampling, size[1] * oversampling))
        yield lambda panes: painter.photograph(target, panes, DARK).reduce(oversampling)


def save_picture(
    path: Path,
    setup: Setup,
    methods: Sequence[str],
    end: float,
    done: MethodRun | None,
    report: Report,
) -> None:
    """The end of a run as a PNG, an SVG or a PDF, or all of it as a GIF or an MP4."""

    def finish() -> Panes:
        replay = Replay(setup, methods, done)
        replay.run_to(end, last=True, report=report)
        return captioned(replay)

    suffix = path.suffix.lower()
    if suffix in FIGURES:
        check_figure(path, setup)
        save_figure(path, finish())
        return
    with studio(suffix, setup) as shoot:
        frames = map(shoot, _moments(setup, methods, end, report))
        if suffix == ".png":
            with replacing(path) as scratch:
                shoot(finish()).save(scratch, "PNG")
        elif suffix == ".gif":
            movies.write_gif(path, frames, shoot(finish()))
        else:
            movies.write_mp4(path, frames, _PIXELS[suffix])


def _moments(setup: Setup, methods: Sequence[str], end: float, report: Report) -> Iterator[Panes]:
    replay = Replay(setup, methods)
    spacing = max(setup.scene.timing.pace, end / LONGEST_MOVIE) / movies.FRAME_RATE
    count = math.ceil(end / spacing - 1e-9)
    for frame in range(count + 1):
        replay.run_to(min(frame * spacing, end), last=frame == count)
        yield captioned(replay)
        report(frame + 1, count + 1)
