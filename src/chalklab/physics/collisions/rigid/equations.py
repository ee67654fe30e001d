"""The linear algebra of one system of the `direct_solver`.

A constraint has the row J = (n, r × n) for its second body, and the opposite for its first. Its
speed is u = J · v, and its impulse p gives the bodies the momentum J p. One that is `side` 0 holds:
its impulse falls by its `gain` G for each unit of speed. So the matrix of the bodies' response is

    H = M + Σ G J Jᵀ

It has an inverse even if constraints repeat one another, as the legs of a table do. It is kept in
Cholesky's form, L Lᵀ, with just the entries from each freedom's earliest neighbour to the diagonal.
"""

import math

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.records import FIXED
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array


@inline
def speed_along(row: Row, freedoms: Array) -> float:
    a, b = row.a, row.b
    x = freedoms[b].velocity - freedoms[a].velocity
    y = freedoms[b + 1].velocity - freedoms[a + 1].velocity
    turning = freedoms[b + 2].velocity * row.arm_b - freedoms[a + 2].velocity * row.arm_a
    return x * row.nx + y * row.ny + turning


@inline
def change_along(row: Row, freedoms: Array) -> float:
    a, b = row.a, row.b
    x, y = freedoms[b].change - freedoms[a].change, freedoms[b + 1].change - freedoms[a + 1].change
    turning = freedoms[b + 2].change * row.arm_b - freedoms[a + 2].change * row.arm_a
    return x * row.nx + y * row.ny + turning


@inline
def clear_changes(freedoms: Array) -> None:
    for freedom in freedoms:
        one_at_a_time()
        freedom.change = 0.0


@inline
def push(row: Row, freedoms: Array, impulse: float) -> None:
    """Add an impulse's momentum to the `change`s, which `respond` turns into velocities."""
    freedoms[row.a].change -= impulse * row.nx
    freedoms[row.a + 1].change -= impulse * row.ny
    freedoms[row.a + 2].change -= impulse * row.arm_a
    freedoms[row.b].change += impulse * row.nx
    freedoms[row.b + 1].change += impulse * row.ny
    freedoms[row.b + 2].change += impulse * row.arm_b


@inline
def mobility(one: Row, two: Row, a: Row, b: Row) -> float:
    """The speed along one row that a unit impulse along another gives, if a and b are free."""
    linear = (one.nx * two.nx + one.ny * two.ny) * (a.inverse_mass + b.inverse_mass)
    turning = one.arm_a * two.arm_a * a.inverse_inertia + one.arm_b * two.arm_b * b.inverse_inertia
    return linear + turning


@inline
def read_velocities(bodies: Array, freedoms: Array) -> None:
    for i in range(FIXED, len(freedoms), 3):
        one_at_a_time()
        body = bodies[freedoms[i].body]
        freedoms[i].velocity, freedoms[i + 1].velocity = body.vx, body.vy
        freedoms[i + 2].velocity = body.spin


@inline
def write_velocities(bodies: Array, freedoms: Array) -> None:
    for i in range(FIXED, len(freedoms), 3):
        one_at_a_time()
        body = bodies[freedoms[i].body]
        body.vx, body.vy = freedoms[i].velocity, freedoms[i + 1].velocity
        body.spin = freedoms[i + 2].velocity


@inline
def _add_block(
    freedoms: Array, matrix: Array, down: int, across: int,
    row: Row, gain: float, arm_down: float, arm_across: float,
) -> None:  # fmt: skip
    for axis, entry in ((0, row.nx), (1, row.ny), (2, arm_down)):
        at = freedoms[down + axis].offset + across
        matrix[at] += gain * entry * row.nx
        if axis > 0 or down != across:
            matrix[at + 1] += gain * entry * row.ny
        if axis > 1 or down != across:
            matrix[at + 2] += gain * entry * arm_across


@kernel
def factor(freedoms: Array, rows: Array, matrix: Array) -> None:
    """Sum H, and turn it into L in place. The diagonal is kept as its reciprocal."""
    for i in range(FIXED, len(freedoms)):
        freedom = freedoms[i]
        for j in range(freedom.earliest, i):
            matrix[freedom.offset + j] = 0.0
        matrix[freedom.offset + i] = freedom.mass
    for row in rows:
        if row.side == 0:
            low, high = min(row.a, row.b), max(row.a, row.b)
            arm_low = row.arm_a if row.a < row.b else row.arm_b
            arm_high = row.arm_b if row.a < row.b else row.arm_a
            _add_block(freedoms, matrix, high, high, row, row.gain, arm_high, arm_high)
            if low >= FIXED:
                _add_block(freedoms, matrix, low, low, row, row.gain, arm_low, arm_low)
                _add_block(freedoms, matrix, high, low, row, -row.gain, arm_high, arm_low)
    for i in range(FIXED, len(freedoms)):
        one = freedoms[i]
        for j in range(one.earliest, i + 1):
            two, remainder = freedoms[j], matrix[one.offset + j]
            for k in range(max(one.earliest, two.earliest), j):
                remainder -= matrix[one.offset + k] * matrix[two.offset + k]
            if j < i:
                matrix[one.offset + j] = remainder * matrix[two.offset + j]
            else:  # Only rounding could leave less than the body's own mass.
                matrix[one.offset + i] = 1 / math.sqrt(max(remainder, one.mass))


@kernel
def respond(freedoms: Array, matrix: Array) -> None:
    """Turn the `change`s from momenta into velocities: solve H Δv = p."""
    for i in range(FIXED):
        freedoms[i].change = 0.0
    for i in range(FIXED, len(freedoms)):
        one = freedoms[i]
        remainder = one.change
        for j in range(one.earliest, i):
            remainder -= matrix[one.offset + j] * freedoms[j].change
        one.change = remainder * matrix[one.offset + i]
    for i in range(len(freedoms) - 1, FIXED - 1, -1):
        one = freedoms[i]
        change = one.change = one.change * matrix[one.offset + i]
        for j in range(one.earliest, i):
            one_at_a_time()
            freedoms[j].change -= matrix[one.offset + j] * change
