"""Taylor's series, for a law that is linear and does not change with time.

    y(t + dt) = y + ẏ dt + ÿ dt²/2 + …

If ẏ = A y + b, each derivative is A times the one before, so one more term costs one more sample
of the slopes. Terms are added until they are lost in rounding, and a step can be half a turn long.
"""

import math

import numpy as np

from chalklab.physics.numerics.curves import MOST_TERMS, Attempt, Curve, CurveMethod, Slopes
from chalklab.physics.vectors import Array

#: A step should need about so many terms, which is half a turn. More would cancel, and lose digits.
_USUAL_TERMS = 32


class Taylor(CurveMethod):
    def attempt(self, slopes: Slopes, time: float, start: Array, dt: float, count: int) -> Attempt:
        terms = np.zeros((MOST_TERMS, len(start)))
        steady = np.asarray(slopes(time, terms[0]))
        terms[0] = term = np.multiply(slopes(time, start), dt)
        largest, earlier = 0.0, math.inf
        for order in range(1, MOST_TERMS):
            # The coordinates' next term comes from the rates', so those tell when to stop.
            # In a sine, every other term is zero, so it takes two in a row.
            size = max(map(abs, term[count : 2 * count].tolist()))
            largest = max(largest, size)
            terms[order] = term = (slopes(time, term) - steady) * (dt / (order + 1))
            if max(size, earlier) <= 1e-16 * largest:
                curve = Curve(dt, start, terms[: order + 1], start + terms[::-1].sum(axis=0))
                return Attempt(curve, _USUAL_TERMS / order)
            earlier = size
        return Attempt(None, 0.5)

    def retake(self, slopes: Slopes, time: float, curve: Curve, delay: float) -> None:
        """A shorter step has the very same series."""
