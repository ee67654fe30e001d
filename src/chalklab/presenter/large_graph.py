"""A plot opened large, as an instrument: it zooms and pans, reads its curves, and fits them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chalklab.authoring.members import Curve
from chalklab.authoring.units import to_number
from chalklab.drawing.colours import LIGHT
from chalklab.errors import InputError
from chalklab.presenter import plotting
from chalklab.presenter.graph import Graph, Scale, found_text
from chalklab.presenter.graph_findings import FIT_NAMES, Finding, Stretch
from chalklab.presenter.graph_picture import graph_panes
from chalklab.presenter.graph_window import GraphWindow, Limits
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.plot_table import data_rows, plot_table
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Button, Choice, Option, Plot, Text, TextBox, Widget
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity

_HEIGHT, _RESIDUAL_HEIGHT = 300.0, 105.0
_FILES = {
    ".png": tr_later("Picture"),
    ".svg": "SVG",
    ".pdf": "PDF",
    ".csv": tr_later("Table (CSV)"),
}


class Analysis(NamedTuple):
    """Of the selected stretch, or else of the whole curve."""

    summary: list[Finding]
    equation: str = ""
    values: Sequence[Finding] = ()
    curve: Curve | None = None
    residuals: Curve | None = None
    problem: str = ""


class LargeGraph:
    """It shows the data as they were when it opened, and the clock waits for it.

    `menus` go above it, and `buttons` below. They may give it another graph to `show`.
    """

    def __init__(
        self,
        shell: Shell,
        menus: Callable[[], list[Node]] = list,
        buttons: Callable[[], list[Node]] = list,
    ) -> None:
        self._shell, self._menus, self._buttons = shell, menus, buttons
        self._shape = "none"
        self._analysis: Kept[Analysis] = Kept()
        self._summary: Kept[Analysis] = Kept()
        self._settled = Analysis([])

    def show(self, graph: Graph) -> None:
        self._graph, self._index = graph, next(iter(graph.data), 0)
        self._analysis, self._summary = Kept(), Kept()
        curves = [*graph.curves, *_error_bars(graph)]
        whole = plotting.plot("large plot", curves, graph.x.axis, graph.y.axis, graph.legend).widget
        assert isinstance(whole, Plot)
        self._whole = whole
        self._window = GraphWindow(Limits(whole.x.low, whole.x.high, whole.y.low, whole.y.high))
        self._refresh()

    def _then_refresh(self, act: Callable[..., object]) -> Callable[..., None]:
        def both(*given: object) -> None:
            act(*given)
            self._refresh()

        return both

    def _refresh(self) -> None:
        close = Node(Button("close table", tr("Close"), primary=True), self._shell.close_dialog)
        menus = self._menus()
        parts: list[Node | Widget | None] = [group("graph menus", "row", menus) if menus else None]
        buttons = [close, *self._buttons()]
        if self._whole.blank or not self._graph.data:
            parts.append(
                Text(
                    "plot table note", self._whole.blank or tr("Nothing to plot yet"), role="muted"
                )
            )
        else:
            parts += self._instrument()
            buttons.append(
                Node(Button("export graph", tr("Export"), "export"), self._ask_to_export)
            )
        parts.append(group("graph buttons", "row", buttons))
        self._shell.show_dialog(
            group("plot table box", "dialog", parts, title=self._whole.label, width=900)
        )

    def _analysed(self) -> Analysis:
        """During a drag the last fit stays, so that nothing moves under the hand."""
        ends = self._index, self._window.stretch
        if not self._window.is_selecting:
            self._settled = self._analysis.get(self._analyse, *ends, self._shape)
            return self._settled
        return self._settled._replace(
            summary=self._summary.get(self._analyse, *ends, "none").summary
        )

    def _analyse(self, index: int, ends: tuple[float, float] | None, shape: str) -> Analysis:
        x, y = self._graph.x, self._graph.y
        stretch = Stretch(
            self._graph, index, ends and (float(x.value(ends[0])), float(x.value(ends[1])))
        )
        summary = stretch.summary()
        if shape == "none":
            return Analysis(summary)
        try:
            fit, equation, values = stretch.fitted(shape)
        except InputError as error:
            return Analysis(summary, problem=str(error))
        low, high = x.place(np.array([stretch.x.min(), stretch.x.max()]) / x.size)
        along = x.value(np.linspace(low, high, 600))
        curve = Curve(tr("Fit"), along, fit.curve(along * x.size) / y.size, "warning", "line")
        style = "dots" if len(stretch.x) < 200 else "line"
        misses = Curve(
            "",
            stretch.x / x.size,
            (stretch.y - fit.curve(stretch.x)) * (fit.scatter > 0) / y.size,
            "error",
            style,
        )
        return Analysis(summary, equation, values, curve, misses)

    def _plot(self, with_cursor: bool) -> Node:
        graph, window, found = self._graph, self._window, self._analysed()
        curves = [*graph.curves, *_error_bars(graph), *filter(None, [found.curve])]
        tall = graph.y.value(np.array(window.limits[2:]))
        if window.stretch:
            curves.append(
                Curve("", graph.x.value(np.array(window.stretch)), tall, "accent", "band")
            )
        if with_cursor and (at := self._reading()):
            curves += [
                Curve("", [at[0]] * 2, tall, "muted", "segments"),
                Curve("", at[:1], at[1:], "text", "dots"),
            ]
        return plotting.zoomed_plot(self._whole, curves, window.limits, _HEIGHT, True)

    def _instrument(self) -> Iterator[Node | Widget]:
        found, plot = self._analysed(), self._plot(with_cursor=True)
        yield group("graph tools", "row", self._tools())
        yield plot._replace(point=self._then_refresh(self._window.point))
        if found.residuals:
            axis = Axis((tr("Residual"),))
            whole = plotting.plot(
                "residuals", [found.residuals], self._graph.x.axis, axis, False
            ).widget
            assert isinstance(whole, Plot)
            reach = max(abs(whole.y.low), abs(whole.y.high))
            limits = self._window.limits._replace(bottom=-reach, top=reach)
            yield plotting.zoomed_plot(whole, [found.residuals], limits, _RESIDUAL_HEIGHT, False)
        yield Text(
            "graph cursor", self._cursor_words(), role="text" if self._window.cursor else "muted"
        )
        yield Text("graph summary", self._summary_words(found))
        if found.problem or found.equation:
            words = found.problem or _fit_words(found)
            yield Text("graph fit", words, role="warning")
        section = self._shell.section("numbers", tr("As numbers"), self._numbers)
        assert section.press is not None
        yield section._replace(press=self._then_refresh(section.press))

    def _tools(self) -> Iterator[Node]:
        window, graph, then = self._window, self._graph, self._then_refresh

        def choice(
            id: str,
            label: str,
            words: dict[str, str],
            current: str,
            width: float,
            spread: bool = False,
        ) -> Choice:
            options = tuple(Option(*pair) for pair in words.items())
            return Choice(id, label, words[current], options, current, label, width, spread)

        drags = {"select": tr("Select"), "pan": tr("Pan")}
        drag = choice(
            "graph drag",
            tr("What a drag does"),
            drags,
            "pan" if window.pans else "select",
            124,
            True,
        )
        yield Node(drag, set=then(lambda picked: setattr(window, "pans", picked == "pan")))
        for id, label, notches in (("zoom in", tr("Zoom in"), 3), ("zoom out", tr("Zoom out"), -3)):
            yield Node(
                Button(f"graph {id}", label, id, width=34, icon_only=True),
                then(partial(self._zoom, notches)),
            )
        whole = Button(
            "graph whole", tr("Show it all, and select nothing"), "fit", width=34, icon_only=True
        )
        yield Node(whole, then(self._go_home))
        if graph.data[1:]:
            names = {str(n): graph.curves[n].label or tr("This run") for n in graph.data}
            line = choice("graph line", tr("The curve to measure"), names, str(self._index), 200)
            yield Node(line, set=then(lambda picked: setattr(self, "_index", int(picked))))
        shapes = {shape: tr(name) for shape, name in FIT_NAMES.items()}
        yield Node(
            choice("graph shape", tr("Best fit"), shapes, self._shape, 190),
            set=then(partial(setattr, self, "_shape")),
        )

    def _zoom(self, notches: int) -> None:
        """About the point that was last read, which a finger has just tapped."""
        (left, right, bottom, top), at = self._window.limits, self._reading()
        about = (0.5, 0.5)
        if at:
            x, y = float(self._graph.x.place(at[0])), float(self._graph.y.place(at[1]))
            share = (x - left) / (right - left), (y - bottom) / (top - bottom)
            about = share if 0 <= min(share) <= max(share) <= 1 else about
        self._window.zoom(notches, about)

    def _go_home(self) -> None:
        self._window.limits, self._window.stretch = self._window.whole, None

    def _reading(self) -> tuple[float, float] | None:
        """The point of the curve that is above or below the cursor, or else nearest to it."""
        graph, (left, right, bottom, top) = self._graph, self._window.limits
        x, y = graph.points(self._index)
        if not self._window.cursor or not len(x):
            return None
        across, up = self._window.cursor
        if graph.curves[self._index].style not in ("dots", "bars") and (np.diff(x) >= 0).all():
            at = min(max(float(graph.x.value(across)), x[0]), x[-1])
            return at, float(np.interp(at, x, y))
        apart = np.hypot(
            3 * (graph.x.place(x) - across) / (right - left),
            (graph.y.place(y) - up) / (top - bottom),
        )
        return float(x[apart.argmin()]), float(y[apart.argmin()])

    def _cursor_words(self) -> str:
        if not (at := self._reading()):
            return tr("Point at the graph to read it. Drag across it to select a stretch.")
        return tr("At {x}: {y}", x=_written(self._graph.x, at[0]), y=_written(self._graph.y, at[1]))

    def _summary_words(self, found: Analysis) -> str:
        values = ";  ".join(f"{each.label} {each.words}" for each in found.summary) or tr(
            "There are no points here."
        )
        if not (ends := self._window.stretch):
            return tr("All of it: {values}", values=values)
        low, high = (_written(self._graph.x, float(self._graph.x.value(end))) for end in ends)
        return tr("From {low} to {high}: {values}", low=low, high=high, values=values)

    def _numbers(self) -> Iterator[Node | Widget]:
        """For a keyboard, a screen reader, or an exact stretch."""
        window, x = self._window, self._graph.x
        points = x.place(self._graph.points(self._index)[0])
        low, high = window.stretch or (
            float(points.min(initial=np.inf)),
            float(points.max(initial=-np.inf)),
        )

        def box(id: str, label: str, place: float | None, use: Callable[[float], object]) -> Node:
            def typed(text: str) -> None:
                if not np.isfinite(along := float(x.place(_typed(text, x, label)))):
                    raise InputError(tr("On a logarithmic axis it must be above 0."))
                use(along)

            shown = "" if place is None else _written(x, float(x.value(place)))
            return Node(TextBox(id, label, (shown,)), set=self._then_refresh(typed))

        def select(one: float, other: float) -> None:
            window.stretch = min(one, other), max(one, other)

        yield box(
            "graph at",
            tr("Read it at"),
            window.cursor and window.cursor[0],
            lambda at: setattr(window, "cursor", (at, window.limits.top)),
        )
        yield box("graph from", tr("Select from"), low, partial(select, high))
        yield box("graph to", tr("Select to"), high, partial(select, low))
        yield Text(
            "plot table note",
            tr("Evenly spread points, with the highest and the lowest."),
            "caption",
            "muted",
        )
        yield plot_table(self._graph, self._whole.label)

    def _ask_to_export(self) -> None:
        storage = self._shell.host.storage

        def export(path: Path) -> None:
            if path.suffix.lower() == ".csv":
                storage.save_trials(path, data_rows(self._graph), False)
            else:
                found = self._analysed()
                notes = [self._summary_words(found)] * bool(self._window.stretch) + [
                    _fit_words(found)
                ] * bool(found.equation)
                storage.save_picture(path, graph_panes(self._plot(with_cursor=False), notes), LIGHT)
            self._shell.say(tr("Saved {file}.", file=path.name))

        kinds = {suffix: name for suffix, name in _FILES.items() if storage.can_write(suffix)}
        self._shell.ask_for_file(tr("Export"), kinds, export, "graph.png")


def _fit_words(found: Analysis) -> str:
    values = ";  ".join(f"{each.label} = {each.words}" for each in found.values)
    return f"{found.equation}:  {values}"


def _written(scale: Scale, value: float) -> str:
    if scale.size == 1 and scale.unit not in ("s", "m"):
        return found_text(float(f"{value:.4g}"), 0.0, scale.unit)
    return quantity(value * scale.size, scale.unit, trim=True)


def _typed(text: str, scale: Scale, name: str) -> float:
    """A bare number is in the axis's own unit."""
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return to_number(text, scale.unit, name) / scale.size


def _error_bars(graph: Graph) -> list[Curve]:
    if not graph.errors or not np.nanmax([*graph.errors[0], *graph.errors[1], 0]):
        return []
    curve, (across, up) = graph.curves[graph.data[0]], np.nan_to_num(graph.errors)
    x, y = np.asarray(curve.x, float), np.asarray(curve.y, float)
    ends = np.array([[x - across, x + across, x, x], [y, y, y - up, y + up]])
    drawable = np.isfinite([graph.x.place(ends[0]), graph.y.place(ends[1])]).all(axis=(0, 1))
    xs, ys = (each[:, drawable].T.ravel() for each in ends)
    return [Curve("", xs, ys, curve.role, "segments")]
