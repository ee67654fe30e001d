"""Pins and rods, and the hand.

Each substep finds the joint forces that leave every joint whole once the bodies have moved. The
forces act along the directions that the joints had before the move, so a pendulum does not run
down. This is SHAKE (Ryckaert, Ciccotti and Berendsen, J. Comput. Phys. 23, 327, 1977). All are
found at once, so a long chain does not stretch. A row is one direction that a joint forbids.
"""

import math

import numpy as np

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.flight import apply_impulse, work_and_speed
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: The hand is a critically damped spring of this angular frequency, in rad/s. It can give a body
#: this acceleration at most, in m/s², and calms its spin at this rate, in 1/s.
HAND_FREQUENCY, HAND_STRENGTH, HAND_SPIN_DAMPING = 25.0, 300.0, 8.0


@inline
def _point_ahead(body: Row, x: float, y: float, ahead: float) -> tuple[float, float]:
    """Where a point of a body will be, a time `ahead`."""
    angle = body.angle + body.spin * ahead
    cos, sin = math.cos(angle), math.sin(angle)
    centre_x, centre_y = body.x + body.vx * ahead, body.y + body.vy * ahead
    return centre_x + cos * x - sin * y, centre_y + sin * x + cos * y


@inline
def _apply_along(row: Row, bodies: Array, impulse: float) -> None:
    apply_impulse(bodies[row.first], -impulse * row.nx, -impulse * row.ny, -impulse * row.arm_a)
    apply_impulse(bodies[row.second], impulse * row.nx, impulse * row.ny, impulse * row.arm_b)


@inline
def _aim(row: Row, a: Row, b: Row) -> None:
    ax, ay = _point_ahead(a, row.ax, row.ay, 0.0)
    bx, by = _point_ahead(b, row.bx, row.by, 0.0)
    if row.length > 0:
        span = math.hypot(bx - ax, by - ay) + 1e-300
        row.nx, row.ny = (bx - ax) / span, (by - ay) / span
    row.arm_a = (ax - a.x) * row.ny - (ay - a.y) * row.nx
    row.arm_b = (bx - b.x) * row.ny - (by - b.y) * row.nx


@inline
def _parting_velocity(row: Row, bodies: Array) -> float:
    a, b = bodies[row.first], bodies[row.second]
    centres = (b.vx - a.vx) * row.nx + (b.vy - a.vy) * row.ny
    return centres + b.spin * row.arm_b - a.spin * row.arm_a


@inline
def _coupling(one: Row, two: Row, bodies: Array) -> float:
    """The speed along one row that a unit impulse along another gives."""
    total, aligned = 0.0, one.nx * two.nx + one.ny * two.ny
    for index, sign, arm in ((one.first, -1.0, one.arm_a), (one.second, 1.0, one.arm_b)):
        for other, its_sign, its_arm in (
            (two.first, -1.0, two.arm_a),
            (two.second, 1.0, two.arm_b),
        ):
            if index == other:
                body = bodies[index]
                response = aligned * body.inverse_mass + arm * its_arm * body.inverse_inertia
                total += sign * its_sign * response
    return total


@kernel
def prepare(bodies: Array, rows: Array, cholesky: Array, h: float) -> None:
    """Aim the rows, apply their last forces, and put their couplings in Cholesky's form, L Lᵀ."""
    for i in range(len(rows)):
        row = rows[i]
        a, b = bodies[row.first], bodies[row.second]
        if row.force == 0:  # A new row has no aim yet, and any motion along it is a jolt.
            _aim(row, a, b)
        centres = (b.last_vx - a.last_vx) * row.nx + (b.last_vy - a.last_vy) * row.ny
        row.jolt = centres + b.last_spin * row.arm_b - a.last_spin * row.arm_a - row.velocity
        _aim(row, a, b)
        _apply_along(row, bodies, row.force * h)
        for j in range(row.earliest, i + 1):
            remainder = coupling = _coupling(row, rows[j], bodies)
            for k in range(max(row.earliest, rows[j].earliest), j):
                remainder -= cholesky[i, k] * cholesky[j, k]
            if j < i:
                cholesky[i, j] = remainder / cholesky[j, j]
            else:
                # A row that only repeats the others, as a second pin's does, is left slack.
                cholesky[i, i] = math.sqrt(remainder) if remainder > 1e-7 * coupling else 1e100


@kernel
def solve(bodies: Array, rows: Array, cholesky: Array, h: float) -> None:
    """One step of Newton's method towards whole joints at the end of the substep."""
    impulses = np.empty(len(rows))
    for i in range(len(rows)):
        row = rows[i]
        ax, ay = _point_ahead(bodies[row.first], row.ax, row.ay, h)
        bx, by = _point_ahead(bodies[row.second], row.bx, row.by, h)
        if row.length > 0:
            remainder = (row.length - math.hypot(bx - ax, by - ay)) / h
        else:
            remainder = ((ax - bx) * row.nx + (ay - by) * row.ny) / h
        for j in range(row.earliest, i):
            remainder -= cholesky[i, j] * impulses[j]
        impulses[i] = remainder / cholesky[i, i]
    for i in range(len(rows) - 1, -1, -1):
        row, impulse = rows[i], impulses[i] / cholesky[i, i]
        for j in range(row.earliest, i):
            impulses[j] -= cholesky[i, j] * impulse
        row.force += impulse / h
        _apply_along(row, bodies, impulse)
    for row in rows:
        row.velocity = _parting_velocity(row, bodies)


@inline
def _jolt_heat(bodies: Array, rows: Array, h: float) -> float:
    """The heat made in joints that were jerked in this substep (College Physics 2e §8.5).

    A blow sets a joint's ends parting at the speed u, and the joint's impulse J stops them dead.
    That is a perfectly inelastic collision. Contacts may part them again, at u′, by the end:

        heat = -J (u + u′) / 2

    A joint that only steers a swing has no u, so any energy that it loses stays a numerical error.
    """
    heat = 0.0
    for row in rows:
        heat -= row.force * h * (row.jolt + _parting_velocity(row, bodies) - row.velocity) / 2
    return heat


@kernel
def quickest_wave(bodies: Array, rows: Array) -> float:
    """The angular frequency at which the joints' forces could shake a body, in rad/s."""
    squared = 0.0
    for row in rows:
        a, b = bodies[row.first], bodies[row.second]
        mobility = a.inverse_inertia * math.hypot(row.ax, row.ay)
        mobility += b.inverse_inertia * math.hypot(row.bx, row.by)
        if row.length > 0:
            mobility += (a.inverse_mass + b.inverse_mass) / row.length
        squared = max(squared, 2 * abs(row.force) * mobility)
    return math.sqrt(squared)


@kernel
def work_speed_and_wave(bodies: Array, rows: Array, h: float) -> tuple[float, float, float]:
    """All that is wanted after a substep with joints, for the cost of one call."""
    work, speed = work_and_speed(bodies, h)
    return work - _jolt_heat(bodies, rows, h), speed, quickest_wave(bodies, rows)


@kernel
def pull_by_hand(
    bodies: Array, held: int, grip: Array, to: Array, h: float
) -> tuple[float, float, float]:
    """Draw a body's point `grip` towards the hand. Returns the impulse, and its moment."""
    body = bodies[held]
    x, y = _point_ahead(body, grip[0], grip[1], 0.0)
    rx, ry = x - body.x, y - body.y
    # Pulling off centre also turns the body, so the point feels lighter than the whole.
    mass = 1 / (body.inverse_mass + (rx * rx + ry * ry) * body.inverse_inertia)
    vx, vy = body.last_vx - body.last_spin * ry, body.last_vy + body.last_spin * rx
    gain = mass * h * HAND_FREQUENCY / (1 + HAND_FREQUENCY * h) ** 2
    px = gain * (HAND_FREQUENCY * (to[0] - x) - 2 * vx)
    py = gain * (HAND_FREQUENCY * (to[1] - y) - 2 * vy)
    share = min(1.0, body.mass * HAND_STRENGTH * h / (math.hypot(px, py) + 1e-300))
    px, py = px * share, py * share
    moment = rx * py - ry * px - body.inertia * body.last_spin * min(HAND_SPIN_DAMPING * h, 1.0)
    apply_impulse(body, px, py, moment)
    return px, py, moment
