"""Any column of the table of trials against any other, with error bars."""

import numpy as np

from chalklab.analysis.formulas import Column
from chalklab.authoring.members import Curve
from chalklab.errors import InputError
from chalklab.presenter.data_columns import DataColumns
from chalklab.presenter.graph import Graph, Scale
from chalklab.presenter.large_graph import LargeGraph
from chalklab.presenter.nodes import Node
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Choice, Option, Text
from chalklab.text.messages import tr
from chalklab.text.numbers import unit_text
from chalklab.text.unit_algebra import Unit

#: Options that are no column. None has a name that starts so.
_ORDER, _USUAL = "#trial", "#usual"


class TrialGraph:
    def __init__(self, shell: Shell, columns: DataColumns) -> None:
        self._columns, self._large = columns, LargeGraph(shell, self._menus)
        self._chosen = {"x": "", "y": "", "bars": _USUAL}
        self._names: list[str] = []

    def open(self) -> None:
        """At first, and when there is a new column, the last against the first."""
        before, self._names = self._names, self._columns.graphable(hidden_too=True)
        if not (shown := self._columns.graphable() or self._names):
            raise InputError(tr("The table has no numbers to graph yet."))
        self._numbers = self._columns.numbers()
        self._numbers[_ORDER] = Column(np.arange(len(self._numbers[shown[0]].values)) + 1.0, Unit())
        if self._chosen["y"] not in self._names or shown[-1] not in before:
            self._chosen["y"] = shown[-1]
        if self._chosen["x"] not in self._names or shown[0] not in before:
            self._chosen["x"] = shown[0] if shown[1:] else _ORDER
        self._show()

    def _label(self, name: str) -> str:
        return (
            tr("Trial")
            if name == _ORDER
            else unit_text(name)
            if "^" in name and "deg" not in name
            else name
        )

    def _scale(self, name: str) -> Scale:
        unit, label = str(self._numbers[name].unit), self._label(name)
        return Scale(Axis((f"{label} ({unit_text(unit)})" if unit else label,)), unit)

    def _error_columns(self) -> list[str]:
        y = self._chosen["y"]
        return [
            n
            for n in self._names
            if n != y and self._numbers[n].unit.is_like(self._numbers[y].unit)
        ]

    def _show(self) -> None:
        chosen = self._chosen
        chosen["bars"] = chosen["bars"] if chosen["bars"] in self._error_columns() else _USUAL
        x, y = (self._numbers[chosen[axis]] for axis in "xy")
        bars = (
            y.errors if chosen["bars"] == _USUAL else np.abs(self._numbers[chosen["bars"]].values)
        )
        curve = Curve("", x.values, y.values, "accent", "dots")
        self._large.show(
            Graph(
                [curve],
                self._scale(chosen["x"]),
                self._scale(chosen["y"]),
                False,
                (0,),
                (x.errors, bars),
            )
        )

    def _menus(self) -> list[Node]:
        def menu(which: str, label: str, words: dict[str, str], width: float = 170) -> Node:
            def pick(name: str) -> None:
                self._chosen[which] = name
                self._show()

            options, current = tuple(Option(*pair) for pair in words.items()), self._chosen[which]
            return Node(
                Choice(f"graph {which}", label, words[current], options, current, label, width),
                set=pick,
            )

        names = {name: self._label(name) for name in (*self._names, _ORDER)}
        menus = [
            menu("y", tr("What to plot"), names),
            Node(Text("graph vs", tr("vs"), role="muted")),
            menu("x", tr("What to plot it against"), names),
        ]
        if others := self._error_columns():
            usual = (
                tr("Error bars: the instruments'")
                if self._numbers[self._chosen["y"]].doubts
                else tr("No error bars")
            )
            bars = {_USUAL: usual} | {
                n: tr("Error bars: {column}", column=self._label(n)) for n in others
            }
            menus.append(menu("bars", tr("Error bars"), bars, 230))
        return menus
