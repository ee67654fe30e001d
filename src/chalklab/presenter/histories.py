"""A plot of one readout's history against another's, with its tangent and area if asked for."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from chalklab.authoring.members import Curve
from chalklab.authoring.scene import Plot
from chalklab.drawing.colours import series_role
from chalklab.physics.vectors import Array
from chalklab.presenter.graph import Graph, Scale
from chalklab.presenter.widgets import Axis
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr
from chalklab.text.numbers import (
    FRIENDLY_UNITS,
    fitting_unit,
    per_second,
    quantity,
    times_second,
    unit_text,
)

_MOST_COMPONENTS = 8
#: A curve against anything but time goes over itself, so only its latest rows are drawn.
_RECENT = 3600


class Other(NamedTuple):
    """Columns to draw beside the present run's: those of an earlier run, or measurements."""

    label: str
    columns: Mapping[str, Array]
    role: str
    style: str = "line"


def history_graph(choice: Plot, frame: Frame, offered: Sequence[Other]) -> Graph:
    others = [
        each
        for each in offered
        if choice.x in each.columns and (each.label or not (choice.last or choice.also))
        if any(np.ndim(each.columns.get(name, 0)) == 1 for name in (choice.y, *choice.also))
    ]
    (x_axis, x_name, x_unit), (y_axis, y_name, y_unit) = (
        _scale(choice.x, frame, others),
        _scale(choice.y, frame, others, choice.log),
    )
    recent = slice(None) if choice.x == "time" else slice(-_RECENT, None)
    if choice.last:
        times = frame.methods[0].history["time"]
        recent = slice(int(np.searchsorted(times, times[-1] - choice.last)), None)

    def curve(label: str, x: Array, y: Array, role: str, style: str = "history") -> Curve:
        y = y[recent] / y_unit
        return Curve(label, x[recent] / x_unit, np.abs(y) if choice.log else y, role, style)

    alone = len(frame.methods) == 1
    if choice.also and alone:
        history, y_axis = frame.methods[0].history, y_axis._replace(wordings=y_axis.wordings[1:])
        curves = [
            curve(label, history[choice.x], history[name], role)
            for name, label, role in _traces(choice, frame)
        ]
    else:
        curves = [
            curve(
                label if alone else label or tr(each.method),
                each.history[choice.x],
                column,
                role if alone else each.role,
            )
            for each in reversed(frame.methods)
            for label, column, role in _components(frame, choice.y, each.history[choice.y])
        ]
    data = list(range(len(curves)))[:: 1 if alone else -1]
    if len(curves) == 1 and not choice.log and (choice.area or choice.slope):
        curves += _calculus(choice, frame, curves[0], x_unit, y_unit)
    legend = (alone and len(curves) > 1) or any(each.label for each in others)
    behind = [
        Curve(
            each.label * (n == 0),
            each.columns[choice.x] / x_unit,
            column / y_unit,
            each.role,
            each.style,
        )
        for each in others
        for n, column in enumerate(
            each.columns[name] for name in (choice.y, *choice.also) if name in each.columns
        )
    ]
    behind = [each._replace(y=np.abs(each.y)) for each in behind] if choice.log else behind
    data = [index + len(behind) for index in data] + [
        n for n, each in enumerate(behind) if each.label
    ]
    x_scale = Scale(x_axis._replace(wordings=x_axis.wordings[:1]), x_name, x_unit)
    return Graph([*behind, *curves], x_scale, Scale(y_axis, y_name, y_unit), legend, tuple(data))


def _scale(name: str, frame: Frame, others: Sequence[Other], log: bool = False) -> Scale:
    """Its axis is worded in full, and then as just its unit."""
    declared = frame.scene.all_readouts.get(name)
    if declared and declared.shown in FRIENDLY_UNITS:
        unit, size = declared.shown, FRIENDLY_UNITS[declared.shown][1]
    else:
        columns = [
            rows[name]
            for rows in (frame.methods[0].history, *(each.columns for each in others))
            if name in rows
        ]
        largest = max(float(np.fmax.reduce(np.abs(c), axis=None, initial=0.0)) for c in columns)
        unit, size = fitting_unit(1 if log else largest, declared.unit if declared else "s")
    label, unit = tr(declared.label) if declared else tr("Time"), unit_text(unit)
    axis = Axis((f"{label} ({unit})" if unit else label, unit), log=log)
    return Scale(axis, declared.unit if declared else "s", size)


def _traces(choice: Plot, frame: Frame) -> list[tuple[str, str, str]]:
    """The name, label and role of each readout that shares the plot."""
    traces = [frame.scene.all_readouts[name] for name in (choice.y, *choice.also)]
    if len({trace.role for trace in traces}) == len(traces):
        return [(trace.name, tr(trace.label), trace.role) for trace in traces]
    return [(trace.name, tr(trace.label), series_role(n)) for n, trace in enumerate(traces, 1)]


def _components(frame: Frame, name: str, column: Array) -> list[tuple[str, Array, str]]:
    """The label, values and role of each line. Of an array, only the first few are drawn."""
    declared = frame.scene.all_readouts[name]
    if column.ndim == 1:
        return [("", column, declared.role)]
    shape = column.shape[1:]
    if declared.parts:
        labels = [tr(part) for part in getattr(frame.scene, declared.parts)][:_MOST_COMPONENTS]
    else:
        last = "xyz" if shape[-1] in (2, 3) else [str(n + 1) for n in range(_MOST_COMPONENTS)]
        labels = [
            " ".join([*(str(n + 1) for n in index[:-1]), last[index[-1]]])
            for index in islice(np.ndindex(shape), _MOST_COMPONENTS)
        ]
    lines = zip(labels, column.reshape(len(column), np.prod(shape)).T, strict=False)
    return [(label, values, series_role(n)) for n, (label, values) in enumerate(lines, 1)]


def _calculus(
    choice: Plot, frame: Frame, curve: Curve, x_unit: float, y_unit: float
) -> list[Curve]:
    """The tangent at the latest point and the area so far, measured from the curve itself."""
    x, y = np.asarray(curve.x), np.asarray(curve.y)
    if choice.x != "time" or len(x) < 3 or not np.isfinite(y).all():
        return []
    unit, extras = frame.scene.all_readouts[choice.y].unit, []
    if choice.area:
        area = quantity(float(np.trapezoid(y, x)) * x_unit * y_unit, times_second(unit), 3)
        extras.append(Curve(tr("area {value}", value=area), x, y, curve.role, "area"))
    # The last row of a finished run lies past its end.
    x, y = (x[:-1], y[:-1]) if frame.finished and len(x) > 3 else (x, y)
    if choice.slope and not _has_just_jumped(y):
        slope = float(np.gradient(y[-3:], x[-3:], edge_order=2)[-1])
        reach = min(0.12 * (x[-1] - x[0]), 0.5 * np.ptp(y) / abs(slope) if slope else np.inf)
        span = np.array([-reach, reach])
        words = tr("slope {value}", value=quantity(slope * y_unit / x_unit, per_second(unit), 3))
        extras.append(Curve(words, x[-1] + span, y[-1] + slope * span, "text"))
    return extras


def _has_just_jumped(y: Array) -> bool:
    if len(y) < 12:
        return False
    earlier, latest = np.diff(y[-3:])
    usual = 20 * np.abs(np.diff(y[-12:-3], 2)).max() + 1e-9 * np.ptp(y)
    return bool(abs(latest - earlier) > usual)
