"""Least squares within limits, by a reflective trust region.

Coleman and Li, SIAM J. Optim. 6, 418 (1996); Branch, Coleman and Li, SIAM J. Sci. Comput. 21, 1
(1999). The residuals r are taken to be linear in a step p, which makes ½|r + J p|² a bowl. We go
to its lowest point within a radius, which grows while the bowl proves true and shrinks when it
does not. Each axis is stretched by the root of the room that it has downhill, so that steps
shorten near a limit and never quite reach it.
"""

from collections.abc import Callable

import numpy as np

from chalklab.physics.vectors import Array
from chalklab.runtime.slow_work import Slices

#: A stretched gradient smaller than this is level.
_LEVEL = 1e-13
#: A gain smaller than this share of the sum is lost in rounding.
_ROUNDING = 1e-15
#: How far inside its limits a descent starts.
_INSIDE = 1e-9


def least_squares(
    residuals: Callable[[Array], Slices[Array]],
    jacobian: Callable[[Array], Slices[Array]],
    start: Array,
    low: Array,
    high: Array,
    tolerance: float,
    most: int,
) -> Slices[Array]:
    """The nearest minimum. The first step is about 1 along each axis, at most.

    It ends when a step gains less than `tolerance` of the sum, or after `most` trials. Residuals
    that are not finite mark a place to keep out of.
    """
    place = np.clip(start, low + _INSIDE, high - _INSIDE)
    misses = yield from residuals(place)
    if not np.isfinite(misses).all():
        return start
    bowl, radius = None, 0.0
    for _ in range(most - 1):
        if bowl is None:
            bowl = _Bowl(misses, (yield from jacobian(place)), low - place, high - place)
            radius = radius or _length(1 / bowl.stretch)
            if not bowl.steepness >= _LEVEL:
                break
        step = bowl.step(radius)
        move = bowl.stretch * step
        trial = np.clip(place + move, np.nextafter(low, high), np.nextafter(high, low))
        there = yield from residuals(trial)
        if not np.isfinite(there).all():
            radius = _length(step) / 4
            continue
        cost = misses @ misses / 2
        gain, promised = cost - there @ there / 2, -bowl.rise(step)
        is_true = promised > 0 and gain > promised / 4
        if not is_true:
            radius = _length(step) / 4
        elif gain > 0.75 * promised and _length(step) > 0.95 * radius:
            radius *= 2
        if gain > 0:
            place, misses, bowl = trial, there, None
        if (is_true and gain < tolerance * cost) or _length(move) < tolerance / 100:
            break
        if abs(promised) < _ROUNDING * cost:
            break
    return place


class _Bowl:
    """Half the sum of squares round one place, in stretched steps.

    `below` and `above` are the moves that would reach the limits.
    """

    def __init__(self, misses: Array, slopes: Array, below: Array, above: Array) -> None:
        gradient = misses @ slopes
        room = np.where(gradient > 0, -below, above)
        is_limited = np.isfinite(room) & (gradient != 0)
        self.stretch = np.sqrt(np.where(is_limited, room, 1))
        self.steepness = float(np.abs(gradient * self.stretch**2).max())
        self._gradient = gradient * self.stretch
        self._below, self._above = below / self.stretch, above / self.stretch
        # The stretch itself changes along a step, which curves the bowl a little more.
        curved = np.diag(np.sqrt(np.abs(gradient) * is_limited))
        self._matrix = np.vstack([slopes * self.stretch, curved])

    def rise(self, step: Array) -> float:
        return float(self._gradient @ step + _length(self._matrix @ step) ** 2 / 2)

    def step(self, radius: float) -> Array:
        """If the best step passes a limit: stop short, bounce off it, or go straight downhill."""
        best, here = self._lowest_within(radius), np.zeros_like(self._gradient)
        shares = self._shares(here, best)
        if shares.min() >= 1:
            return best
        short = max(0.995, 1 - self.steepness)
        wall, bounce = shares.min() * best, np.where(shares == shares.min(), -best, best)
        steps = [
            short * wall,
            self._lowest_along(wall, bounce, (1 - short) * shares.min(), radius, short),
            self._lowest_along(here, -self._gradient, 0.0, radius, short),
        ]
        return min((step for step in steps if step is not None), key=self.rise)

    def _lowest_within(self, radius: float) -> Array:
        """(JᵀJ + λ) p = −Jᵀr, with the least damping λ that keeps |p| within the radius.

        1/|p| is nearly linear in λ, so Newton's method finds it in a few turns (Moré, 1978).
        """
        _, sizes, axes = np.linalg.svd(self._matrix, full_matrices=False)
        squares, pull = np.maximum(sizes, 1e-15 * sizes[0]) ** 2, axes @ self._gradient
        damping = 0.0
        for _ in range(30):
            step = -pull / (squares + damping)
            if (length := _length(step)) <= 1.01 * radius:
                break
            damping += (length / radius - 1) * length**2 / (step**2 / (squares + damping)).sum()
        return np.asarray(step @ axes * (radius / max(length, radius)))

    def _shares(self, start: Array, way: Array) -> Array:
        """How many times `way` each axis can go before its limit."""
        room = np.where(way > 0, self._above, self._below) - start
        return np.asarray(np.divide(room, way, out=np.full(len(way), np.inf), where=way != 0))

    def _lowest_along(
        self, start: Array, way: Array, least: float, radius: float, short: float
    ) -> Array | None:
        """On a line, from `least` times `way` to the radius or just `short` of a limit."""
        square, toward = way @ way, start @ way
        rim = (np.sqrt(max(toward**2 + square * (radius**2 - start @ start), 0)) - toward) / square
        if not least <= (most := min(rim, short * self._shares(start, way).min())):
            return None
        bent = self._matrix @ way
        slope = self._gradient @ way + self._matrix @ start @ bent
        return np.asarray(start + way * np.clip(-slope / max(bent @ bent, 1e-300), least, most))


def _length(vector: Array) -> float:
    return float(np.linalg.norm(vector))
