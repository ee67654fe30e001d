"""Equations that algebra cannot solve, solved by closing in on the answer from both sides.

Both methods keep the answer inside a bracket, so neither can wander off as Newton's method may.
`bisect` needs only a yes or a no at each trial. `false_position` uses the values of a smooth
function too, and so needs fewer trials: often ten, where `bisect` needs fifty.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

#: Enough to take the widest bracket of floats down to two neighbours.
_EVERY_BIT = 2100


class Bracket(NamedTuple):
    """The nearest values found on each side of the answer."""

    before: float
    after: float


def bisect(
    passed: Callable[[float], bool],
    before: float,
    after: float,
    *,
    halvings: int = _EVERY_BIT,
    logarithmic: bool = False,
) -> Bracket:
    """Where `passed` turns from false to true, on the way from `before` to `after`.

    Either end may be the larger. Each trial halves the bracket, until rounding leaves nothing
    between its ends. A `logarithmic` search halves their ratio's logarithm, which suits positive
    ends that are many powers of ten apart.

    >>> bisect(lambda x: x * x >= 2, 1, 2, halvings=3)
    Bracket(before=1.375, after=1.5)
    >>> round(bisect(lambda x: x * x >= 2, 1e-20, 1e20, logarithmic=True).after, 12)
    1.414213562373
    """
    for _ in range(halvings):
        middle = math.sqrt(before * after) if logarithmic else (before + after) / 2
        exhausted = middle in (before, after)
        before, after = (before, middle) if passed(middle) else (middle, after)
        if exhausted:
            break
    return Bracket(float(before), float(after))


def false_position(
    function: Callable[[float], float], low: float, high: float, above: float, below: float
) -> float:
    """Where a function falls through zero: a point on or just past the root, never before it.

    It has the value `above` > 0 at `low`, and `below` ≤ 0 at `high`, where 0 ≤ low < high.
    Each trial is where the straight line between the two ends crosses zero:

        x = low + (high - low) above / (above - below)

    On a curve that bends one way, the same end would move every time, and slowly. So when an end
    stays twice running, its value is halved, which draws the line's crossing towards it. This is
    the Illinois method.

    >>> round(false_position(math.cos, 0, 2, above=1, below=math.cos(2)), 12)
    1.570796326795
    """
    moved = None
    for _ in range(100):
        if below == 0 or high - low <= 1e-14 * high:
            break
        trial = low + (high - low) * above / (above - below)
        if not low < trial < high:
            trial = (low + high) / 2
        if (value := function(trial)) > 0:
            if moved == "low":
                below /= 2
            low, above, moved = trial, value, "low"
        else:
            if moved == "high":
                above /= 2
            high, below, moved = trial, value, "high"
    return high


def dip(function: Callable[[float], float], low: float, high: float, rounds: int = 36) -> float:
    """Where a function with one hollow between `low` and `high` is least, or is first seen ≤ 0.

    Two trials divide the bracket in the golden ratio. The end beyond the higher one is cut off,
    which leaves the lower one dividing the rest in that same ratio.

    >>> round(dip(lambda x: (x - 2) ** 2 + 0.001, 0, 5), 6)
    2.0
    """
    share = (math.sqrt(5) - 1) / 2
    left, right = high - share * (high - low), low + share * (high - low)
    at_left, at_right = function(left), function(right)
    for _ in range(rounds):
        if min(at_left, at_right) <= 0:
            break
        if at_left < at_right:
            high, right, at_right = right, left, at_left
            at_left = function(left := high - share * (high - low))
        else:
            low, left, at_left = left, right, at_right
            at_right = function(right := low + share * (high - low))
    return left if at_left < at_right else right
