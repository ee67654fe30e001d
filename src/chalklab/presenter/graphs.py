"""The plots under a scene: any readout against any other, or one of the scene's own charts."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from chalklab.authoring.members import Chart, Curve
from chalklab.authoring.offers import Simple
from chalklab.authoring.scene import Plot, Scene
from chalklab.authoring.wording import unit_message
from chalklab.physics.vectors import Array
from chalklab.presenter import plotting, widgets
from chalklab.presenter.histories import history_plot
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.plot_table import show_table
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Button, Choice, Option, Text
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr

#: Each readout that can be plotted, and whether it is a single number.
_Columns = tuple[tuple[str, bool], ...]


class Graphs:
    def __init__(self, shell: Shell, scene: Scene) -> None:
        self._shell, self._scene, self._defaults = shell, scene, list(scene.plots)
        self.chosen = list(self._defaults)
        #: In a lesson, the history of the step before, which is drawn faintly.
        self.last_run: Mapping[str, Array] = {}
        self._whole: Kept[Node] = Kept()
        self._pickers: dict[int, Kept[list[Node]]] = defaultdict(Kept)
        self._charts: dict[int, Kept[Node]] = defaultdict(Kept)
        #: The latest of each, for its table.
        self._plots: dict[int, Node] = {}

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
        return self._whole.get(self._build, frame, shown, bool(simple), self.last_run)

    def _build(
        self,
        frame: Frame,
        shown: tuple[tuple[int, Plot | str], ...],
        brief: bool,
        _last_run: object,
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

    def _show_table(self, index: int) -> None:
        plot = self._plots[index]
        assert isinstance(plot.widget, widgets.Plot)
        show_table(self._shell, plot.widget, plot.data or ())

    def _parts(
        self, index: int, choice: Plot | str, frame: Frame, columns: _Columns, brief: bool
    ) -> list[Node]:
        id = f"plot {index}"
        if isinstance(choice, str):
            curves, working = frame.charts.get(choice, ()), choice in frame.charting
            chart, alone = frame.scene.charts[choice], len(frame.methods) == 1
            plot = self._charts[index].get(_chart_plot, id, chart, curves, alone, working)
        elif {choice.x, choice.y, *choice.also} <= dict(columns).keys():
            plot = history_plot(id, choice, frame, self.last_run)
        else:  # Its readout has gone, or has no rows yet.
            self.chosen[index] = self._defaults[index]
            return []
        self._plots[index] = plot
        menus = self._pickers[index].get(self._menus, index, choice, frame.scene, columns, brief)
        return [*menus, plot]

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
            f"plot {index} table", tr("Open it large, with a table"), "table", icon_only=True
        )
        return [*menus, Node(table, partial(self._show_table, index))]


def _chart_plot(id: str, chart: Chart, curves: list[Curve], alone: bool, working: bool) -> Node:
    x = Axis((tr(chart.x),), log=bool(chart.log))
    # Where there is no room for it all, the menu above names it, so the unit is enough.
    y = Axis((tr(chart.y), tr(unit_message(chart.y) or chart.y)), log=chart.log is True)
    legend = alone and sum(bool(curve.label) for curve in curves) > 1
    return plotting.plot(id, curves, x, y, legend, working)
