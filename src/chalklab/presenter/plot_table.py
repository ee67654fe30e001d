"""A graph as a table: a short one for whoever cannot see it, and a whole one to export."""

import numpy as np

from chalklab.drawing.shapes import Array
from chalklab.formats.trials import Value
from chalklab.presenter.graph import Graph
from chalklab.presenter.widgets import Table
from chalklab.text.messages import tr
from chalklab.text.numbers import number

_ROWS = 21


def plot_table(graph: Graph, label: str) -> Table:
    headings, *rows = data_rows(graph, _ROWS)
    cells = [tuple(number(c) if isinstance(c, float) else str(c) for c in row) for row in rows]
    return Table("plot table", label, tuple(map(str, headings)), tuple(cells))


def data_rows(graph: Graph, most: int | None = None) -> list[list[Value]]:
    """Lines that were taken at the same moments are columns. Others follow one another."""
    across, up = graph.x.axis.wordings[0], graph.y.axis.wordings[0]
    drawn: list[tuple[str, Array, Array]] = []
    for index in graph.data:
        if len((points := graph.points(index))[0]):
            unnamed = tr("Line {number}", number=len(drawn) + 1) if drawn else up
            label = graph.curves[index].label
            drawn.append(
                (f"{label} ({up})" if label and most is None else label or unnamed, *points)
            )
    if all(np.array_equal(x, drawn[0][1]) for _, x, _ in drawn):
        columns = [x for _, x, _ in drawn[:1]] + [y for _, _, y in drawn]
        rows = np.transpose(columns)[_picked(columns[1:], most)].tolist() if drawn else []
        return [[across, *(label for label, _, _ in drawn)], *rows]
    table: list[list[Value]] = [[tr("Line"), across, up]]
    for label, x, y in drawn:
        table += [[label, *pair] for pair in np.c_[x, y][_picked([y], most)].tolist()]
    return table


def _picked(columns: list[Array], most: int | None) -> Array | slice:
    if most is None:
        return slice(None)
    even = np.linspace(0, len(columns[0]) - 1, most).round().astype(int)
    return np.unique([*even, *(end for y in columns for end in (y.argmin(), y.argmax()))])
