"""All the data of a plot, with its units. A small plot and a large one are both made from it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from chalklab.authoring.members import Curve
from chalklab.drawing.shapes import Array
from chalklab.presenter.widgets import Axis
from chalklab.text.numbers import number, unit_text, with_error


class Scale(NamedTuple):
    """Its curves' numbers are in the unit that the axis names, which is `size` of this `unit`."""

    axis: Axis
    unit: str = ""
    size: float = 1.0

    def place(self, values: Array | float) -> Array:
        """Along the axis, which may be logarithmic."""
        with np.errstate(all="ignore"):
            return np.log10(values) if self.axis.log else np.asarray(values, float)

    def value(self, place: Array | float) -> Array:
        return 10.0 ** np.asarray(place) if self.axis.log else np.asarray(place, float)


class Graph(NamedTuple):
    curves: Sequence[Curve]
    x: Scale
    y: Scale
    legend: bool = False
    #: The numbers of the curves that are data, the one of most interest first. The rest adorn them.
    data: tuple[int, ...] = ()
    #: The standard errors in x and y of the first of those.
    errors: tuple[Array, Array] | None = None

    def points(self, index: int) -> tuple[Array, Array]:
        """Those of a curve that the axes can show."""
        x, y = (np.asarray(each, float) for each in self.curves[index][1:3])
        good = (np.abs(self.x.place(x)) < 1e100) & (np.abs(self.y.place(y)) < 1e100)
        return x[good], y[good]


def found_text(value: float, error: float, unit: str) -> str:
    """A value read from a graph. An error that is only rounding, or unknown, is left out.

    >>> found_text(4.0312, 0.0274, "s^2/m"), found_text(9.81, 1e-15, "")
    ('4.031 ± 0.027 s²/m', '9.81')
    """
    if 1e-9 * abs(value) < error < np.inf:
        words = with_error(value, error, "")
    else:
        words = number(value, 5, trim=True)
    return f"{words}{' ' * (unit != 'deg')}{unit_text(unit)}".rstrip()
