"""Dormand and Prince's method of eighth order, known as DOP853.

Twelve samples of the slopes give the step and an estimate of its error. Four more give a curve of
seventh order between its ends. Since the error goes as dt⁹, a step can be long: some thirty of them
follow a whole swing or orbit to ten digits.

The source is Hairer, Nørsett and Wanner, *Solving Ordinary Differential Equations I*, §II.10.
"""

import math

import numpy as np

from chalklab.physics.numerics.curves import Attempt, Curve, CurveMethod, Slopes
from chalklab.physics.numerics.dop853_table import BENDS, ERRORS, MIXES, TIMES
from chalklab.physics.vectors import Array

#: The error allowed in one step, as a share of the motion's own size.
TOLERANCE = 2e-11
#: The samples that lead to the step's answer.
_FOR_THE_STEP = 12

_ANSWER, _LAST = MIXES[_FOR_THE_STEP], np.eye(16)[_FOR_THE_STEP]
#: The curve is y₀ + s (F₀ + (1 − s) (F₁ + s (F₂ + (1 − s) (F₃ + …)))). These give F₀ to F₆.
#: The first three make it meet both ends of the step, with the right slope at each.
_NESTED = np.vstack([_ANSWER, -_ANSWER, 2 * _ANSWER - _LAST, BENDS])
#: Multiplied out: how much of each F goes with s, s², … s⁷.
_POWERS = np.array(
    [
        [1, 1, 0, 0, 0, 0, 0],
        [0, -1, 1, 1, 0, 0, 0],
        [0, 0, -1, -2, 1, 1, 0],
        [0, 0, 0, 1, -2, -3, 1],
        [0, 0, 0, 0, 1, 3, -3],
        [0, 0, 0, 0, 0, -1, 3],
        [0, 0, 0, 0, 0, 0, -1],
    ],
    float,
)
_ANSWER_AND_ERRORS = np.vstack([_ANSWER, ERRORS])
_MIXES = np.pad(MIXES, ((0, 0), (0, 1)))


class Dop853(CurveMethod):
    """Sums are made of each sample less the first, so that a steady slope leaves no rounding."""

    def __init__(self, tolerance: float = TOLERANCE, least_reach: float = 0.0) -> None:
        """`least_reach` is the system's size, for when it rests on the origin and shows none."""
        self._tolerance, self._least_reach = tolerance, least_reach

    def within(self, tolerance: float) -> "Dop853":
        return type(self)(tolerance, self._least_reach)

    def attempt(self, slopes: Slopes, time: float, start: Array, dt: float, count: int) -> Attempt:
        samples = _Samples(slopes, time, start, dt)
        changes = samples.take(0, _FOR_THE_STEP)
        sums = _ANSWER_AND_ERRORS.dot(changes) * dt
        end = start + (samples.first * dt + sums[0])
        error = _error(start, end, sums[1:], dt, count, self._least_reach) / self._tolerance
        scale = 0.9 * max(error, 1e-10) ** -0.125
        if not error <= 1:
            return Attempt(None, scale)
        terms = _POWERS.dot(_NESTED.dot(samples.take(_FOR_THE_STEP, 16)))
        terms[0] = samples.first
        return Attempt(Curve(dt, start, terms * dt, end), scale)

    def retake(self, slopes: Slopes, time: float, curve: Curve, delay: float) -> Array | None:
        samples = _Samples(slopes, time, curve.start, delay)
        changes = samples.take(0, _FOR_THE_STEP)
        return curve.start + (samples.first + _ANSWER.dot(changes)) * delay


class ThriftyDop853(Dop853):
    """For dear slopes. A curve whose highest term is below the tolerance needs no second take."""

    def retake(self, slopes: Slopes, time: float, curve: Curve, delay: float) -> Array | None:
        if np.abs(curve.terms[-1]).max() < self._tolerance * np.abs(curve.terms[0]).max():
            return None
        return super().retake(slopes, time, curve, delay)


class _Samples:
    """The slopes at sixteen places in a step. Each place is y + dt Σ (mix × earlier sample)."""

    def __init__(self, slopes: Slopes, time: float, start: Array, dt: float) -> None:
        self._slopes, self._time, self._dt = slopes, time, dt
        # With y as a last row, one product gives each place.
        self._rows, self._mixes = np.zeros((17, len(start))), _MIXES * dt
        self._rows[16], self._mixes[:, 16] = start, 1.0
        self.first = self._rows[0]

    def take(self, begin: int, end: int) -> Array:
        """Take these, and return all sixteen, each less the first."""
        rows, mixes, slopes, time, dt = self._rows, self._mixes, self._slopes, self._time, self._dt
        for stage in range(begin, end):
            rows[stage] = slopes(time + TIMES[stage] * dt, mixes[stage].dot(rows))
        return rows[:16] - self.first


def _error(
    start: Array, end: Array, differences: Array, dt: float, count: int, least_reach: float
) -> float:
    """It is judged against the system's own sizes, so atoms and galaxies fare alike.

    The fifth-order answer differs by dt⁶ and the third-order one by dt⁴, so the square of the one
    over the other goes as dt⁸.
    """
    sizes = np.abs(np.concatenate((start[None], end[None], differences)))
    largest = np.maximum.reduceat(sizes, (0, count, 2 * count), axis=1)
    before, after, fifth, third = largest.tolist()  # Each is of coordinates, rates and accounts.
    reach = max(after[0], before[0], least_reach) + 1e-300
    # Below this speed, an error in it would move nothing by more than rounding does.
    speed = max(after[1], before[1], 1e-3 * reach / dt) + 1e-300
    fine, rough = fifth[0] / reach + fifth[1] / speed, third[0] / reach + third[1] / speed
    return fine * fine / math.hypot(fine, 0.1 * rough) if fine else 0.0
