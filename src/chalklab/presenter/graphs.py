"""The plots under a scene: any readout against any other, or one of the scene's own charts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from chalklab.authoring.members import Chart, Curve
from chalklab.authoring.offers import Simple
from chalklab.authoring.scene import Plot, Scene
from chalklab.authoring.wording import unit_message
from chalklab.drawing.colours import series_role
from chalklab.physics.vectors import Array
from chalklab.presenter import plotting
from chalklab.presenter.graph import Graph, Scale
from chalklab.presenter.histories import Other, history_graph
from chalklab.presenter.large_graph import LargeGraph
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Button, Choice, Option, Text
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr

#: Each readout that can be plotted, and whether it is a single number.
_Columns = tuple[tuple[str, bool], ...]
_MOST_KEPT = 4


class Graphs:
    def __init__(self, shell: Shell, scene: Scene) -> None:
        self._shell, self._scene, self._defaults = shell, scene, list(scene.plots)
        self.chosen = list(self._defaults)
        #: In a lesson, the history of the step before, which is drawn faintly.
        self.last_run: Mapping[str, Array] = {}
        #: Measurements, by the names of their readouts. They are drawn as points.
        self.measured: Mapping[str, Array] = {}
        #: Runs that were kept, to compare with the next.
        self._kept: tuple[Other, ...] = ()
        self._kept_count = 0
        self._whole: Kept[Node] = Kept()
        self._pickers: dict[int, Kept[list[Node]]] = defaultdict(Kept)
        self._charts: dict[int, Kept[Node]] = defaultdict(Kept)
        self._pressable: dict[int, Kept[Node]] = defaultdict(Kept)
        self._frame: Frame | None = None

    def _shown(self, simple: Simple | None) -> list[tuple[int, Plot | str]]:
        return [pair for pair in enumerate(self.chosen) if not simple or simple.plot == pair[0]]

    def charts(self, simple: Simple | None) -> tuple[str, ...]:
        return tuple([choice for _, choice in self._shown(simple) if isinstance(choice, str)])

    def node(self, frame: Frame, simple: Simple | None) -> Node | None:
        if frame.scene is not self._scene:
            if (defaults := list(frame.scene.plots)) != self._defaults:
                self._defaults, self.chosen = defaults, list(defaults)
            self._scene = frame.scene
        if not (shown := tuple(self._shown(simple))):
            return None
        self._frame, beside = (
            frame,
            (self.last_run, self.measured, self._kept_count, len(self._kept)),
        )
        return self._whole.get(self._build, frame, shown, bool(simple), *beside)

    def _build(
        self,
        frame: Frame,
        shown: tuple[tuple[int, Plot | str], ...],
        brief: bool,
        *_beside: object,
    ) -> Node:
        history, unlisted = frame.methods[0].history, frame.scene._unlisted_readouts
        columns = tuple(
            [
                (name, history[name].ndim == 1)
                for name in ("time", *frame.scene.all_readouts)
                if name not in unlisted and name in history and history[name].dtype != object
            ]
        )
        plots = [
            group(f"plot {index} place", "plot", self._parts(index, choice, frame, columns, brief))
            for index, choice in shown
        ]
        return group("plots", "plots", plots, title=tr("Plots"))

    def _graph(self, choice: Plot | str, frame: Frame) -> Graph:
        if isinstance(choice, str):
            return _chart_graph(
                frame.scene.charts[choice], frame.charts.get(choice, ()), len(frame.methods) == 1
            )
        measured = Other(tr("Measured"), self.measured, "text", "dots")
        return history_graph(
            choice, frame, [Other("", self.last_run, "solid"), *self._kept, measured]
        )

    def _open_large(self, index: int) -> None:
        frame, choice = self._frame, self.chosen[index]
        assert frame is not None

        def keep(kept: tuple[Other, ...]) -> None:
            self._kept = kept
            large.show(self._graph(choice, frame))

        def keep_this_run() -> None:
            self._kept_count += 1
            label, role = (
                tr("Run {number}", number=self._kept_count),
                series_role(self._kept_count % 5 + 1),
            )
            history = frame.methods[0].history.items()
            columns = {n: c.copy() for n, c in history if c.ndim == 1 and c.dtype != object}
            self._kept = (*self._kept, Other(label, columns, role, "dashed"))[-_MOST_KEPT:]
            self._shell.close_dialog()
            self._shell.say(
                tr("Kept. Change something, and it stays on the graph to compare with.")
            )

        def buttons() -> list[Node]:
            if isinstance(choice, str):
                return []
            forget = Node(Button("forget runs", tr("Forget the kept runs")), partial(keep, ()))
            return [
                Node(Button("keep run", tr("Keep this run")), keep_this_run),
                *[forget] * bool(self._kept),
            ]

        large = LargeGraph(self._shell, buttons=buttons)
        large.show(self._graph(choice, frame))

    def _parts(
        self, index: int, choice: Plot | str, frame: Frame, columns: _Columns, brief: bool
    ) -> list[Node]:
        id = f"plot {index}"
        if isinstance(choice, str):
            curves, working = frame.charts.get(choice, ()), choice in frame.charting
            chart, alone = frame.scene.charts[choice], len(frame.methods) == 1
            plot = self._charts[index].get(_chart_plot, id, chart, curves, alone, working)
        elif {choice.x, choice.y, *choice.also} <= dict(columns).keys():
            plot = _small_plot(id, self._graph(choice, frame))
        else:  # Its readout has gone, or has no rows yet.
            self.chosen[index] = self._defaults[index]
            return []
        menus = self._pickers[index].get(self._menus, index, choice, frame.scene, columns, brief)
        return [*menus, self._pressable[index].get(self._opening, plot, index)]

    def _opening(self, plot: Node, index: int) -> Node:
        return plot._replace(press=partial(self._open_large, index))

    def _menus(
        self, index: int, choice: Plot | str, scene: Scene, columns: _Columns, brief: bool
    ) -> list[Node]:
        def choose(new: Plot | str) -> None:
            self.chosen[index] = new

        def pick_y(name: str) -> None:
            x, last = getattr(choice, "x", "time"), getattr(choice, "last", None)
            choose(name if name in scene.charts else Plot(name, x, last=last))

        def menu(axis: str, label: str, words: dict[str, str], current: str) -> Choice:
            options = tuple(Option(*pair) for pair in words.items())
            return Choice(f"plot {index} {axis}", label, words.get(current, ""), options, current)

        labels = {name: tr(scene.all_readouts[name].label) for name, _ in columns if name != "time"}
        upward = labels | {name: tr(chart.title) for name, chart in scene.charts.items()}
        current = choice if isinstance(choice, str) else choice.y
        menus = [Node(menu("y", tr("What to plot"), upward, current), set=pick_y)]
        if isinstance(plot := choice, Plot) and not brief:
            across = {name: labels.get(name, tr("Time")) for name, single in columns if single}
            against = menu("x", tr("What to plot it against"), across, plot.x)
            log = Button(f"plot {index} log", tr("log"), "", tr("A logarithmic scale"), plot.log)
            menus += [
                Node(Text(f"plot {index} vs", tr("vs"), role="muted")),
                Node(against, set=lambda name: choose(plot._replace(x=name))),
                Node(log, lambda: choose(plot._replace(log=not plot.log))),
            ]
        table = Button(
            f"plot {index} table", tr("Open it large, to measure it"), "zoom in", icon_only=True
        )
        return [*menus, Node(table, partial(self._open_large, index))]


def _small_plot(id: str, graph: Graph, working: bool = False) -> Node:
    return plotting.plot(id, graph.curves, graph.x.axis, graph.y.axis, graph.legend, working)


def _chart_plot(id: str, chart: Chart, curves: list[Curve], alone: bool, working: bool) -> Node:
    return _small_plot(id, _chart_graph(chart, curves, alone), working)


def _chart_graph(chart: Chart, curves: Sequence[Curve], alone: bool) -> Graph:
    x = Axis((tr(chart.x),), log=bool(chart.log))
    # Where there is no room for it all, the menu above names it, so the unit is enough.
    y = Axis((tr(chart.y), tr(unit_message(chart.y) or chart.y)), log=chart.log is True)
    legend = alone and sum(bool(curve.label) for curve in curves) > 1
    shading = [
        n
        for n, (a, b) in enumerate(pairwise(curves), 1)
        if b.style == "area" and np.array_equal(a.y, b.y)
    ]
    data = [n for n, curve in enumerate(curves) if np.size(curve.x) and n not in shading]
    data.sort(key=lambda n: np.size(curves[n].x) < 3)  # A marker is not what is to be measured.
    scales = Scale(x, unit_message(chart.x) or ""), Scale(y, unit_message(chart.y) or "")
    return Graph(curves, *scales, legend, tuple(data))
