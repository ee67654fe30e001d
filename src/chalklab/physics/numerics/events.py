"""Moments inside a step: a landing, the top of a throw, the instant that a crate slips.

The moment is found by taking the same step again, shorter, with the same method. That keeps the
method's order, which interpolating between the step's two ends would not.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from chalklab.physics.model import State
from chalklab.physics.numerics.integrators import Phase
from chalklab.physics.numerics.roots import dip, false_position


@dataclass(frozen=True)
class Event:
    """Happens when `guard` falls through zero. For a rising quantity, negate it.

    `jump` may then change the state: reverse a velocity, post heat, or switch a mode. A jump should
    leave the guards of the new mode at or above zero. `when` can veto a crossing. An event whose
    name starts with an underscore is the model's own business, and is not reported.
    """

    name: str
    guard: Callable[[Phase, State], float]
    jump: Callable[[State, float], None] | None = None
    when: Callable[[Phase, State], bool] | None = None


#: An event, with the values that its guard had at some moments of a step.
Look = tuple[Event, list[float]]


def crossing(
    guard: Callable[[float], float],
    dt: float,
    before: float,
    after: float,
    must_hold: bool,
    halvings: int = 30,
) -> float | None:
    """How far into a step a guard falls through zero, or None if it does not.

    `guard(h)` is its value after a step of length h; `before` and `after` are those at 0 and `dt`.
    A guard that `must_hold`, and sinks without ever rising, crosses at once: that is how a bounce
    too small to resolve becomes lasting contact.

    >>> crossing(lambda h: 1 - 4 * h, 1.0, before=1, after=-3, must_hold=False)
    0.25
    """
    if before > 0:
        return false_position(guard, 0.0, dt, before, after) if after <= 0 else None
    if not after < before or (before < 0 and not must_hold):
        return None
    # It began on the boundary, and may have hopped up and come down again within the step.
    high = dt
    for _ in range(halvings):
        low = high / 2
        if (value := guard(low)) > 0:
            return false_position(guard, low, high, value, after)
        high, after = low, value
    return 0.0 if must_hold else None


def earliest(found: list[tuple[float, Event]]) -> tuple[float, list[Event]] | None:
    """Of events with their delays, the first, and any that come with it."""
    if not found:
        return None
    first = min(delay for delay, _ in found)
    together = [(delay, event) for delay, event in found if delay <= first * (1 + 1e-12)]
    return max(delay for delay, _ in together), [event for _, event in together]


def is_near_zero(event: Event, values: list[float]) -> bool:
    """Whether a guard that had these values in a step is worth a closer look."""
    low, high = min(values), max(values)
    if low == high:
        return False
    return not (low > high - low or (-high > high - low and event.jump is None))


def first_crossing(
    event: Event,
    state: State,
    phase: Callable[[float], Phase],
    delays: list[float],
    values: list[float],
    tick: float,
) -> float | None:
    """When an event first comes in a long step, given its guard's values at even `delays`."""

    def guard_from(low: float, delay: float) -> float:
        return event.guard(phase(low + delay), state)

    seen = list(zip(delays, values, strict=True))
    if near := near_misses(partial(guard_from, 0.0), delays, values):
        seen = sorted(seen + near)
    for (low, before), (high, after) in pairwise(seen):
        if after > 0 and (before > 0 or after >= before):
            continue
        # A hop is followed down to the same small share of a tick, however long the step.
        halvings = 30 + max(math.frexp((high - low) / tick)[1], 0)
        must_hold = event.jump is not None
        delay = crossing(partial(guard_from, low), high - low, before, after, must_hold, halvings)
        if delay is not None and (event.when is None or event.when(phase(low + delay), state)):
            return low + delay
    return None


def earliest_of_few(
    looks: list[Look],
    state: State,
    phase: Callable[[float], Phase],
    delays: list[float],
    tick: float,
) -> tuple[float, list[Event]] | None:
    """The first in a long step, from the values that each guard had at even `delays`."""
    found = [
        (first_crossing(event, state, phase, delays, seen, tick), event) for event, seen in looks
    ]
    return earliest([(delay, event) for delay, event in found if delay is not None])


def earliest_of_many(
    looks: list[Look],
    state: State,
    phase: Callable[[float], Phase],
    delays: list[float],
    tick: float,
) -> tuple[float, list[Event]] | None:
    """The same for dear guards. Once one is found, one look shows which others could be earlier."""

    def guess(look: Look) -> float:
        for n, (before, after) in enumerate(pairwise(look[1])):
            if after <= 0:
                return n + (before / (before - after) if before > 0 else 0)
        return math.inf

    found: list[tuple[float, Event]] = []
    first, just_before = math.inf, None
    for event, seen in sorted(looks, key=guess):
        sunk = next((n for n, value in enumerate(seen) if value <= 0), None)
        if just_before and sunk and delays[sunk] >= first and event.guard(just_before, state) > 0:
            continue
        if (delay := first_crossing(event, state, phase, delays, seen, tick)) is not None:
            found.append((delay, event))
            if delay < first:
                first, just_before = delay, phase(delay * (1 - 1e-12))
    return earliest(found)


def near_misses(
    guard: Callable[[float], float], delays: list[float], values: list[float]
) -> list[tuple[float, float]]:
    """Where a guard turns back close to zero between two looks, with its value there.

    It may have crossed and come back unseen. A parabola through three looks says where to search.

    >>> def graze(delay): return (delay - 0.6) ** 2 - 1e-6
    >>> [value < 0 for _, value in near_misses(graze, [0, 0.5, 1], [graze(h) for h in (0, 0.5, 1)])]
    [True]
    """
    found = []
    for first in range(len(values) - 2):
        sign = 1 if values[first + 1] > 0 else -1
        a, b, c = sign * values[first], sign * values[first + 1], sign * values[first + 2]
        bend = a - 2 * b + c
        if not (0 < bend < math.inf and a > 0 and c > 0 and abs(a - c) < 2 * bend):
            continue
        # The parabola's lowest value. It may be out by a good part of the bend.
        if b - (a - c) ** 2 / (8 * bend) < bend / 2:
            at = dip(partial(_times, sign, guard), delays[first], delays[first + 2])
            found.append((at, guard(at)))
    return found


def _times(sign: int, guard: Callable[[float], float], delay: float) -> float:
    return sign * guard(delay)
