"""A step that knows the motion all the way along it, and not only at its end."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalklab.physics.vectors import Array

#: (time, row) -> how fast each entry grows. A row is the coordinates, their rates and the accounts.
Slopes = Callable[[float, Array], ArrayLike]

#: The highest power that a curve may have.
MOST_TERMS = 40
_POWERS = np.arange(1.0, MOST_TERMS + 1)
_QUARTERS = np.array([[0.25], [0.5], [0.75], [1.0]]) ** _POWERS


class Curve(NamedTuple):
    """A polynomial for each entry of a row, in the share s of the step that has gone by:

        y = start + terms[0] s + terms[1] s² + …

    >>> fall = Curve(2.0, np.array([20.0]), np.array([[0.0], [-20.0]]), np.array([0.0]))
    >>> fall.at(1.0).tolist()
    [15.0]
    """

    length: float
    start: Array
    terms: Array
    end: Array

    def at(self, delay: float) -> Array:
        if delay >= self.length:
            return self.end.copy()
        return self.start + ((delay / self.length) ** _POWERS[: len(self.terms)]).dot(self.terms)

    def quarters(self) -> Array:
        """The rows after each quarter of the step."""
        rows = self.start + _QUARTERS[:, : len(self.terms)].dot(self.terms)
        rows[3] = self.end
        return rows

    def through(self, delay: float, row: Array) -> "Curve":
        """The same curve, tilted about its start so that it passes through a row."""
        terms, tilt = self.terms.copy(), (row - self.at(delay)) * (self.length / delay)
        terms[0] += tilt
        return Curve(self.length, self.start, terms, self.end + tilt)


class Attempt(NamedTuple):
    """A step that was tried: its curve if it was good enough, and by what to scale the next."""

    curve: Curve | None
    scale: float


class CurveMethod:
    """An integrator that chooses its own steps, and gives the curve of each."""

    def attempt(self, slopes: Slopes, time: float, start: Array, dt: float, count: int) -> Attempt:
        """`count` is how many coordinates there are."""
        raise NotImplementedError

    def retake(self, slopes: Slopes, time: float, curve: Curve, delay: float) -> Array | None:
        """The end of the same step, taken again but only `delay` long. None if the curve has it."""
        raise NotImplementedError
