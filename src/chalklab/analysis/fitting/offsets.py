"""Where the data's zeros are: measured = the scene's + offset, for the time and each readout."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from chalklab.analysis.fitting.data import Observations
from chalklab.authoring.scene import Scene
from chalklab.authoring.units import to_number
from chalklab.errors import InputError, choose, quoted
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

SUFFIX = "_offset"
TIME_OFFSET = "time" + SUFFIX


@dataclass(frozen=True)
class Offset:
    """Like a `Free` parameter, but its place counts steps of `size` from `origin`."""

    name: str
    unit: str
    #: Which measured column it raises. None is the column of times.
    column: int | None
    origin: float
    size: float
    #: Whether the origin is the user's value.
    given: bool
    start = 0.0
    low, high = -math.inf, math.inf

    def value(self, place: float) -> float:
        return self.origin + self.size * place

    def slope(self, place: float) -> float:
        return self.size

    def guesses(self) -> list[float]:
        return []


def offset_name(name: object, scene: Scene) -> str | None:
    """Its usual spelling, if it names an offset. A scene's own parameter comes first."""
    typed = name.strip().replace("-offset", SUFFIX) if isinstance(name, str) else ""
    if not typed.lower().endswith(SUFFIX) or typed.lower() in map(str.lower, scene.params):
        return None
    stem = typed[: -len(SUFFIX)]
    if stem in scene.all_readouts:
        return stem + SUFFIX
    if stem.lower() in ("t", "time"):
        return TIME_OFFSET
    readout, bracket, entry = stem.partition("[")
    return choose("readout", readout, ["time", *scene.all_readouts]) + bracket + entry + SUFFIX


def offset_columns(data: Observations) -> dict[str, int | None]:
    """The offsets that these data can have, and the `column` of each."""
    clock: dict[str, int | None] = {} if data.times is None else {TIME_OFFSET: None}
    return clock | {item.name + SUFFIX: n for n, item in enumerate(data.measured)}


def make_offsets(
    names: Iterable[str], given: Mapping[str, Any], data: Observations
) -> dict[str, Offset]:
    columns, offsets = offset_columns(data), {}
    for name in names:
        if name not in columns:
            problem = tr(
                "The data have no column for {name}. Their offsets are: {names}.",
                name=quoted(name),
                names=", ".join(columns),
            )
            raise InputError(problem)
        if (column := columns[name]) is None:
            assert data.times is not None
            unit, origin = "s", float(data.times.min())
            size = float(np.ptp(data.times)) / (2 + 3 * half_swings(data.values))
        else:
            unit, origin = data.measured[column].unit, 0.0
            size = float(np.nanstd(data.values[:, column]))
            size = max(size, 1e-6 * np.nanmax(np.abs(data.values[:, column])))
        if name in given:
            origin = to_number(given[name], unit, name)
        offsets[name] = Offset(name, unit, column, origin, size or 1.0, name in given)
    return offsets


def half_swings(values: Array) -> int:
    """The most times that a column passes from well above its mean to well below, or back."""
    counts = []
    for column in values.T:
        swing = column - np.nanmean(column)
        sides = np.sign(swing[np.abs(swing) > 0.5 * np.nanstd(swing)])
        counts.append(int(np.count_nonzero(np.diff(sides))))
    return max(counts)
