"""Many explicit steps along a rod, taken as one stride.

A fine rod needs thousands of steps in a tick. The flows are linear in the temperatures, so over n
steps they carry just what they would at the mean of those steps' temperatures. One step of length h
turns the rates of warming r into (1 + hA) r, where A ties each cell to its two neighbours. So

    mean T = T + (h/n) Σ (n - 1 - k) (1 + hA)^k r,    for k = 0 to n - 2

News travels one cell in a step, so the sum is a band of weights, n - 2 cells to either side. It is
the same scheme, and blows up past the same limit.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from chalklab.physics.vectors import Array


class Stride:
    """`ties` are A's entries for the cell to the left, the cell itself and the one to the right.

    A lone cell whose rate halves at each step goes by 0, 8, 12 and 14 degrees, whose mean is:

    >>> Stride(np.array([[0], [-0.5], [0]]), dt=1, steps=4).mean_rise(np.array([8.0]))
    array([8.5])
    """

    def __init__(self, ties: Array, dt: float, steps: int) -> None:
        left, own, right = dt * ties[:, :, None]
        self._reach = reach = steps - 2
        # Entry (i, reach + d) is what cell i takes from cell i + d. The sum is nested, by Horner.
        band = np.zeros((len(own), 2 * reach + 1))
        for weight in range(1, steps):
            earlier, band = band, band + own * band
            band[1:, :-1] += left[1:] * earlier[:-1, 1:]
            band[:-1, 1:] += right[:-1] * earlier[1:, :-1]
            band[:, reach] += weight
        self._band = band * (dt / steps)

    def mean_rise(self, rate: Array) -> Array:
        """How far the steps' mean temperature is above the first, given the rates at the first."""
        margin = np.zeros(self._reach)
        around = sliding_window_view(np.concatenate([margin, rate, margin]), 2 * self._reach + 1)
        return np.asarray(np.vecdot(self._band, around))
