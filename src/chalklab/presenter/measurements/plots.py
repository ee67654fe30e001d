"""The dialog's own plots: one measured readout against the scene's curve, and its residuals."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from chalklab.analysis.fitting.curves import Curves, across
from chalklab.analysis.fitting.data import Observations
from chalklab.authoring.members import Curve
from chalklab.physics.vectors import Array
from chalklab.presenter import plotting
from chalklab.presenter.graph import Graph, Scale
from chalklab.presenter.large_graph import LargeGraph
from chalklab.presenter.measurements.analysis import REPEATS, Analysis
from chalklab.presenter.nodes import Node
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Axis, Plot
from chalklab.text.messages import tr
from chalklab.text.numbers import fitting_unit, unit_text

#: Heights, in points.
_MAIN, _RESIDUALS = 190.0, 110.0
_MOST_CURVES = 12


def plots(shell: Shell, analysis: Analysis, data: Observations, n: int) -> Iterator[Node]:
    """Of the measured column `n`."""
    fitted, item = analysis.fitted, data.measured[n]
    data = fitted.predictor.data if fitted else data
    name, x_unit, x, _ = across(data, REPEATS)
    x_scale = _scale(name, x_unit, x)
    y_scale = _scale(item.name, item.unit, data.values[:, n])
    x_size, y_size = x_scale.size, y_scale.size

    def lines(label: str, curves: Curves | None, role: str, style: str) -> list[Curve]:
        return [
            Curve(label * (k == 0), along / x_size, values[:, n] / y_size, role, style)
            for k, (along, values) in enumerate((curves or [])[:_MOST_CURVES])
        ]

    if fitted:
        predicted = fitted.found.predicted[:, n]
        model = lines(tr("Fit"), analysis.curves, "accent", "line")
        model = model or [Curve(tr("Fit"), x / x_size, predicted / y_size, "accent")]
    else:
        label = tr("First guess") if analysis.setup.hidden or analysis.values else tr("Simulation")
        model = lines(label, analysis.preview, "accent", "dashed")
    points = Curve(tr("Measured"), x / x_size, data.values[:, n] / y_size, "text", "dots")
    graph = Graph([*model, points], x_scale, y_scale, True, (len(model), *range(len(model))))
    yield _node(shell, "measured plot", graph, _MAIN)
    if fitted:
        misses = data.values[:, n] - predicted
        y_scale = _scale(tr("Data − fit"), item.unit, misses)
        zero = Curve("", np.array([x.min(), x.max()]) / x_size, np.zeros(2), "accent")
        points = Curve("", x / x_size, misses / y_scale.size, "text", "dots")
        graph = Graph([zero, points], x_scale, y_scale, False, (1,))
        yield _node(shell, "misses plot", graph, _RESIDUALS)


def _scale(name: str, unit: str, values: Array) -> Scale:
    shown, size = fitting_unit(float(np.fmax.reduce(np.abs(values), initial=0.0)), unit)
    return Scale(Axis((f"{name} ({unit_text(shown)})" if shown else name,)), unit, size)


def _node(shell: Shell, id: str, graph: Graph, height: float) -> Node:
    node = plotting.plot(id, graph.curves, graph.x.axis, graph.y.axis, graph.legend)
    assert isinstance(node.widget, Plot)
    widget = node.widget._replace(height=height)
    return node._replace(widget=widget, press=partial(LargeGraph(shell).show, graph))
