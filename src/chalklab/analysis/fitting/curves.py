"""What to plot a table against, and what the scene gives between its rows."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from chalklab.analysis.fitting.budget import SpentError
from chalklab.analysis.fitting.data import Observations
from chalklab.analysis.fitting.runs import Predictor
from chalklab.authoring.entries import Entry, Steps
from chalklab.errors import InputError
from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices
from chalklab.text.messages import tr


class Across(NamedTuple):
    """What goes across a plot, and each row's value of it."""

    name: str
    unit: str
    values: Array
    #: The parameter, if it is one.
    entry: Entry | None = None


#: For each, its points across, and its values there: (points, measured).
Curves = list[tuple[Array, Array]]


def across(data: Observations, repeats: int = 1) -> Across:
    """With no more than `repeats` times for each value of a parameter, the rows are trials."""
    settings = _settings(data)
    varying = [e for e in data.varied if len({s[e.steps] for s in settings}) > 1]
    entry = varying[0] if len(varying) == 1 and varying[0].numeric else None
    most = len(settings) * (repeats if entry else 1)
    if data.times is not None and len(np.unique(data.times)) > most:
        return Across(tr("time"), "s", data.times)
    if not entry:
        return Across(tr("row, in order of the parameters"), "", np.arange(1, len(data.values) + 1))
    values = np.array([setting[entry.steps] for setting in data.settings])
    return Across(entry.name, entry.declared.unit, values, entry)


def model_curves(predictor: Predictor, place: Array, x: Across) -> Slices[Curves]:
    """There are none if it cannot be run between the rows, where it may be impossible."""
    data, curves = predictor.data, []
    with suppress(InputError, SpentError):
        if x.values is data.times:
            starts = [o.value(at) for o, at in predictor.offsets(place) if o.column is None]
            first = min([x.values.min(), *(at for at in starts if is_near(at, x.values))])
            times = np.linspace(first, x.values.max(), 500)
            for setting in _settings(data):
                curves.append((times, (yield from predictor.curve(place, setting, times))))
            return curves
        if x.entry and data.times is None and x.entry.declared.kind is not int:
            count, runs = 25 if predictor.setup.model.methods else 200, []
            for at in (along := np.linspace(x.values.min(), x.values.max(), count)):
                setting = data.settings[0] | {x.entry.steps: at}
                runs.append((yield from predictor.curve(place, setting, None)))
            return [(along, np.vstack(runs))]
    return []


def _settings(data: Observations) -> list[dict[Steps, Any]]:
    return list({tuple(each.items()): each for each in data.settings}.values())


def is_near(value: float, values: Any) -> bool:
    low, high = np.nanmin(values), np.nanmax(values)
    return bool(low - 1.5 * (high - low) <= value <= high + 1.5 * (high - low))
