"""Find the velocities at which all of a system's constraints agree, by Newton's method.

A constraint whose speed is u gives the impulse

    p(u) = base - G (u - target),  kept between `low` and `high`

and the velocities must satisfy M (v - unaided) = Σ J p. That is the lowest point of a convex bowl.
It is a linear equation once it is known which constraints are at a limit, so the search is for that
set: an active-set method.
"""

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.equations import (
    change_along,
    factor,
    push,
    respond,
    speed_along,
)
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: Whole steps usually find the set at once, but can go round in a circle. Later ones go downhill.
WHOLE_STEPS, MOST_STEPS = 6, 200


@inline
def _unlimited(row: Row, speed: float) -> float:
    return row.base - row.gain * (speed - row.target)


@inline
def _limited(row: Row, speed: float) -> float:
    return min(max(_unlimited(row, speed), row.low), row.high)


@inline
def side_at(row: Row, speed: float) -> int:
    """-1 at the low limit, 1 at the high one, and 0 between."""
    impulse = _unlimited(row, speed)
    return -1 if impulse <= row.low else int(impulse >= row.high)


@inline
def _next_side(row: Row, speed: float, slack: float) -> int:
    """What slid one way sticks before it slides the other. A speed under `slack` is rounding."""
    impulse = _unlimited(row, speed)
    if row.low == row.high:
        return row.side
    if row.side == 0:
        margin = slack * row.mass
        return -1 if impulse < row.low - margin else int(impulse > row.high + margin)
    inside = impulse - row.low if row.side < 0 else row.high - impulse
    return 0 if inside > slack * row.gain else row.side


@inline
def _find_step(freedoms: Array, rows: Array, matrix: Array) -> None:
    for freedom in freedoms:
        one_at_a_time()
        freedom.change = freedom.mass * (freedom.unaided - freedom.velocity)
    for row in rows:
        row.speed = speed_along(row, freedoms)
        at_limit = row.low if row.side < 0 else row.high
        push(row, freedoms, at_limit if row.side else _unlimited(row, row.speed))
    respond(freedoms, matrix)
    for row in rows:
        row.change = change_along(row, freedoms)


@inline
def _best_share(freedoms: Array, rows: Array) -> float:
    """The share of the step that reaches the lowest point along it. The slope only rises."""
    start = inertia = 0.0
    for freedom in freedoms:
        start += freedom.mass * (freedom.velocity - freedom.unaided) * freedom.change
        inertia += freedom.mass * freedom.change * freedom.change
    short, long, share = 0.0, 1.0, 1.0
    for _ in range(60):
        slope, curvature = start + share * inertia, inertia
        for row in rows:
            speed = row.speed + share * row.change
            slope -= _limited(row, speed) * row.change
            curvature += row.gain * row.change * row.change * (side_at(row, speed) == 0)
        short, long = (share, long) if slope < 0 else (short, share)
        if abs(slope) <= 1e-9 * share * inertia or long - short < 1e-14 * long:
            break
        guess = share - slope / curvature
        if abs(guess - share) < 1e-14 * share:
            break
        share = guess if short < guess < long else (short + long) / 2
    return share


@kernel
def settle(freedoms: Array, rows: Array, matrix: Array, is_factored: bool, slack: float) -> bool:
    """Find each `velocity`, `speed` and `impulse`. Returns whether it did, and left H factored."""
    for step in range(MOST_STEPS):
        if not is_factored:
            factor(freedoms, rows, matrix)
        _find_step(freedoms, rows, matrix)
        is_factored = True
        for row in rows:
            is_factored &= _next_side(row, row.speed + row.change, slack) == row.side
        is_whole = is_factored or step < WHOLE_STEPS - 1
        share = 1.0 if is_whole or step < WHOLE_STEPS else _best_share(freedoms, rows)
        for freedom in freedoms:
            one_at_a_time()
            freedom.velocity += share * freedom.change
        for row in rows:
            row.speed += share * row.change
            row.side = _next_side(row, row.speed, slack) if is_whole else side_at(row, row.speed)
            at_limit = row.low if row.side < 0 else row.high
            row.impulse = at_limit if row.side else _limited(row, row.speed)
        if is_factored:
            return True
    return False
