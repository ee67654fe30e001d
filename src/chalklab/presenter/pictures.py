"""From a frame's canvases to the panes of the stage, laid out only when something has changed."""

from collections.abc import Iterable, Sequence
from itertools import chain

from chalklab.drawing.camera import Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import NIGHT, Theme
from chalklab.drawing.labels import Measure
from chalklab.drawing.layout import lay_out
from chalklab.drawing.marks import Mark
from chalklab.drawing.orbit import AnyCamera
from chalklab.drawing.shapes import Ink
from chalklab.drawing.space import space_of
from chalklab.presenter.differences import Picture
from chalklab.presenter.nodes import Kept
from chalklab.presenter.screen import Pane
from chalklab.presenter.viewport import Viewport
from chalklab.runtime.frames import Frame


def shown_canvases(frame: Frame, hidden: bool) -> list[Canvas]:
    return [_without_answers(canvas) for canvas in frame.canvases] if hidden else frame.canvases


def _without_answers(canvas: Canvas) -> Canvas:
    """No numbers but the givens, no verdicts in the corner, and no paths that theory expects."""
    bare = canvas.without_figures(keep_givens=True)
    bare.shapes = [shape for shape in bare.shapes if getattr(shape, "role", "") != "theory"]
    bare.notes = [n for n in bare.notes if n.given or (n.swatch and n.role != "theory")]
    return bare


def picture_of(
    place: Rect,
    canvas: Canvas,
    camera: AnyCamera,
    theme: Theme,
    measure: Measure,
    on_top: Iterable[Mark] = (),
) -> Picture:
    colours, space = NIGHT if canvas.dark else theme, space_of(canvas)
    marks = (*lay_out(canvas, camera, colours, measure, canvas.shows("grid")), *on_top)
    return Pane(place, camera, marks, canvas.dark, (), space.floor, space.grid), space.solids


class Pictures:
    def __init__(self, viewport: Viewport, measure: Measure) -> None:
        self._viewport, self._measure = viewport, measure
        self._kept: Kept[list[Picture]] = Kept()

    def of(
        self,
        frame: Frame,
        hidden: bool,
        theme: Theme,
        notes: list[str],
        over: list[Sequence[Mark]],
        ink: Sequence[Sequence[Ink]],
    ) -> list[Picture]:
        """The `notes` go in each pane's corner, and the marks `over` on top of the first."""
        camera, lit = self._viewport.camera, self._viewport.lit_grip
        return self._kept.get(
            self._build, frame, hidden, theme, tuple(notes), camera, lit, ink, *over
        )

    def _build(
        self,
        frame: Frame,
        hidden: bool,
        theme: Theme,
        notes: Sequence[str],
        camera: AnyCamera,
        lit: tuple[str, int | None] | None,
        ink: Sequence[Sequence[Ink]],
        *over: Sequence[Mark],
    ) -> list[Picture]:
        pictures: list[Picture] = []
        for place, drawn in zip(self._viewport.panes, shown_canvases(frame, hidden), strict=True):
            canvas = drawn.copy()
            if frame.grips:
                canvas.circles([grip.at for grip in frame.grips], 0, "accent", at_least=8, ring=2)
            for grip in frame.grips if lit else ():
                if grip[:2] == lit:
                    canvas.circles(grip.at, 0, "accent", at_least=14, opacity=0.3)
            for note in notes:
                canvas.note(note, "muted")
            canvas.shapes += ink[len(pictures)] if ink else ()
            on_top = () if pictures else chain(*over)
            pictures.append(picture_of(place, canvas, camera, theme, self._measure, on_top))
        return pictures
