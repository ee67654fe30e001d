"""Equations in which each unknown is tied only to its two neighbours, solved by NumPy alone."""

import numpy as np

from chalklab.physics.vectors import Array

#: With fewer unknowns than this, dropping half of them costs more calls than it saves sums.
_WORTH_HALVING = 600


class Tridiagonal:
    """below[i] x[i − 1] + diagonal[i] x[i] + above[i] x[i + 1] = b[i], for one b after another.

    Cyclic reduction: each row takes away its neighbours' rows, which ties it to unknowns twice as
    far off. That is repeated until the ties are lost in rounding, or reach past the ends. After
    one round the even unknowns are tied only to each other, so a long system solves just those.

    >>> Tridiagonal(np.ones(3), np.full(3, 4.0), np.ones(3)).solve(np.array([6.0, 12, 14]))
    array([1., 2., 3.])
    """

    def __init__(self, below: Array, diagonal: Array, above: Array) -> None:
        self._halved = _Halved(below, diagonal, above) if len(diagonal) > _WORTH_HALVING else None
        if self._halved:
            return
        self._rounds: list[tuple[int, Array, Array]] = []
        below, above, diagonal, reach = below[1:], above[:-1], diagonal.copy(), 1
        while reach < len(diagonal):
            left, right = below / diagonal[:-reach], above / diagonal[reach:]
            if max(np.abs(left).max(), np.abs(right).max()) < 1e-18:
                break
            self._rounds.append((reach, left, right))
            diagonal[reach:] -= left * above
            diagonal[:-reach] -= right * below
            below, above = -left[reach:] * below[:-reach], -right[:-reach] * above[reach:]
            reach *= 2
        self._inverse = 1 / diagonal

    def solve(self, b: Array) -> Array:
        if self._halved:
            return self._halved.solve(b)
        b = b.astype(self._inverse.dtype)
        for reach, left, right in self._rounds:
            from_left, from_right = left * b[:-reach], right * b[reach:]
            b[reach:] -= from_left
            b[:-reach] -= from_right
        return np.asarray(b * self._inverse)


class _Halved:
    """Each odd unknown follows from the even ones beside it, and is put into their rows."""

    def __init__(self, below: Array, diagonal: Array, above: Array) -> None:
        # Every odd row has an even one before it, and all but perhaps the last have one after.
        self._odd, self._inner = odd, inner = len(diagonal) // 2, (len(diagonal) - 1) // 2
        self._inverse = 1 / diagonal[1::2]
        self._before = below[1::2] * self._inverse
        self._after = (above[1::2] * self._inverse)[:inner]
        self._left, self._right = below[2::2].copy(), above[:-1:2].copy()
        lower, middle, upper = np.zeros((3, inner + 1), np.result_type(below, diagonal, above))
        middle += diagonal[::2]
        middle[1:] -= self._left * self._after
        middle[:odd] -= self._right * self._before
        lower[1:] = -self._left * self._before[:inner]
        upper[:inner] = -self._right[:inner] * self._after
        self._evens = Tridiagonal(lower, middle, upper)

    def solve(self, b: Array) -> Array:
        odds = b[1::2] * self._inverse
        evens = b[::2].astype(odds.dtype)
        evens[1:] -= self._left * odds[: self._inner]
        evens[: self._odd] -= self._right * odds
        evens = self._evens.solve(evens)
        odds -= self._before * evens[: self._odd]
        odds[: self._inner] -= self._after * evens[1:]
        x = np.empty(len(b), odds.dtype)
        x[::2], x[1::2] = evens, odds
        return x
