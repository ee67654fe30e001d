"""A plot opened large, with a table for whoever cannot see it or wants its numbers."""

from collections.abc import Sequence

import numpy as np

from chalklab.drawing.shapes import Array
from chalklab.presenter.nodes import Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Button, Plot, Table, Text, Widget
from chalklab.text.messages import tr
from chalklab.text.numbers import number

_ROWS, _HEIGHT = 21, 340.0


def show_table(shell: Shell, plot: Plot, points: Sequence[tuple[Array, Array]]) -> None:
    drawn: list[tuple[str, Array, Array]] = []
    for line, (x, y) in zip(plot.lines, points, strict=True):
        shades_the_last = line.style == "area" and drawn and np.array_equal(y, drawn[-1][2])
        if len(x) and not shades_the_last:
            unnamed = tr("Line {number}", number=len(drawn) + 1) if drawn else plot.y.wordings[0]
            drawn.append((line.label or unnamed, x, y))
    parts: list[Node | Widget] = [Text("plot table note", plot.blank, role="muted")]
    if drawn:
        note = tr("Evenly spread points, with the highest and the lowest.")
        parts = [
            Node(plot._replace(id="large plot", height=_HEIGHT), data=points),
            Text("plot table note", note, "caption", "muted"),
            _table(plot, drawn),
        ]
    parts.append(Node(Button("close table", tr("Close"), primary=True), shell.close_dialog))
    shell.show_dialog(group("plot table box", "dialog", parts, title=plot.label, width=900))


def _table(plot: Plot, drawn: list[tuple[str, Array, Array]]) -> Table:
    """Lines that were taken at the same moments are columns. Others follow one another."""
    across, up, first_x = plot.x.wordings[0], plot.y.wordings[0], drawn[0][1]
    if all(np.array_equal(x, first_x) for _, x, _ in drawn):
        picked = _picked([y for _, _, y in drawn])
        columns = [_cells(first_x[picked], plot.x), *(_cells(y[picked], plot.y) for *_, y in drawn)]
        headings = (across, *(label for label, _, _ in drawn))
        return Table("plot table", plot.label, headings, tuple(zip(*columns, strict=True)))
    rows: list[tuple[str, ...]] = []
    for label, x, y in drawn:
        picked = _picked([y])
        pairs = zip(_cells(x[picked], plot.x), _cells(y[picked], plot.y), strict=True)
        rows += [(label, *pair) for pair in pairs]
    return Table("plot table", plot.label, (tr("Line"), across, up), tuple(rows))


def _picked(columns: list[Array]) -> Array:
    even = np.linspace(0, len(columns[0]) - 1, _ROWS).round().astype(int)
    return np.unique([*even, *(end for y in columns for end in (y.argmin(), y.argmax()))])


def _cells(values: Array, axis: Axis) -> list[str]:
    return [number(value) for value in (10**values if axis.log else values)]
