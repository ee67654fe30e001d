"""Pins and rods. A row is one direction that a joint forbids.

A joint's force acts along the direction that it had before a substep, and answers to its stretch
at the end of it. So a pendulum does not run down. This is SHAKE (Ryckaert, Ciccotti and Berendsen,
J. Comput. Phys. 23, 327, 1977).

Joints in a straight line can hold up a load only by sagging, since T = w / 2 sin θ (College Physics
2e §4.5). Were they quite rigid, no force would do. So each is a very stiff spring with a damper:

    F = -k (x + τ dx/dt)

A weight that hangs from one stretches it by under a millionth of the thinnest body's half-width.
"""

import math

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.flight import apply_impulse, point_ahead, work_and_speed
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: In units of the longest substep: √(k / M), where M is all that the joint moves with; and τ.
FREQUENCY, DAMPING_TIME = 16.0, 16.0
#: A joint is strained by a force of this many times its load's weight. A swing gives at most 5.
STRAINING = 10.0


@inline
def _stretch(row: Row, a: Row, b: Row, ahead: float) -> float:
    ax, ay = point_ahead(a, row.ax, row.ay, ahead)
    bx, by = point_ahead(b, row.bx, row.by, ahead)
    if row.length > 0:
        return math.hypot(bx - ax, by - ay) - row.length
    return (bx - ax) * row.nx + (by - ay) * row.ny


@inline
def rounding(row: Row, a: Row, b: Row) -> float:
    """How much of a stretch may be only rounding."""
    places = abs(a.x + row.ax) + abs(a.y + row.ay) + abs(b.x + row.bx) + abs(b.y + row.by)
    turns = a.reach * (1 + abs(a.angle)) * (a.mass > 0) + b.reach * (1 + abs(b.angle)) * (
        b.mass > 0
    )
    return 4e-16 * (places + turns + row.length)


@inline
def aim(row: Row, a: Row, b: Row) -> None:
    ax, ay = point_ahead(a, row.ax, row.ay, 0.0)
    bx, by = point_ahead(b, row.bx, row.by, 0.0)
    if row.length > 0:
        span = math.hypot(bx - ax, by - ay) + 1e-300
        row.nx, row.ny, row.stretch = (bx - ax) / span, (by - ay) / span, span - row.length
    else:
        row.stretch = (bx - ax) * row.nx + (by - ay) * row.ny
    row.arm_a = (ax - a.x) * row.ny - (ay - a.y) * row.nx
    row.arm_b = (bx - b.x) * row.ny - (by - b.y) * row.nx


@inline
def stiffen(row: Row, mass: float, longest: float) -> None:
    """Suit k to the greatest mass that the joint has moved with. Its force stays as it was."""
    row.mass = max(row.mass, mass)
    stiffness = row.mass * (FREQUENCY / longest) ** 2
    if row.stiffness > 0:
        row.rest += (row.stretch - row.rest) * (1 - row.stiffness / stiffness)
    row.stiffness = stiffness


@inline
def impulse(row: Row, a: Row, b: Row, h: float, longest: float) -> float:
    """F h, if the bodies keep their present velocities for the substep."""
    stretch = _stretch(row, a, b, h)
    row.rate = (stretch - row.stretch) / h
    return -row.stiffness * (stretch - row.rest + DAMPING_TIME * longest * row.rate) * h


@inline
def gain(row: Row, h: float, longest: float) -> float:
    """How much that impulse falls for each unit of speed along the row."""
    return row.stiffness * (h + DAMPING_TIME * longest) * h


@inline
def _parting_velocity(row: Row, a: Row, b: Row) -> float:
    centres = (b.vx - a.vx) * row.nx + (b.vy - a.vy) * row.ny
    return centres + b.spin * row.arm_b - a.spin * row.arm_a


@inline
def accept(row: Row, bodies: Array, impulse: float, h: float) -> None:
    """Note an impulse that the velocities include already, so that it is not taken for contact."""
    a, b, more = bodies[row.first], bodies[row.second], impulse - row.force * h
    for body, along, arm in ((a, -more, row.arm_a), (b, more, row.arm_b)):
        body.free_vx += along * row.nx * body.inverse_mass
        body.free_vy += along * row.ny * body.inverse_mass
        body.free_spin += along * arm * body.inverse_inertia
    row.force, row.solved_velocity = impulse / h, _parting_velocity(row, a, b)


@kernel
def prepare(bodies: Array, rows: Array, h: float) -> None:
    """Aim the rows, and apply their last forces as a first guess."""
    for row in rows:
        a, b, push = bodies[row.first], bodies[row.second], row.force * h
        aim(row, a, b)
        centres = (b.last_vx - a.last_vx) * row.nx + (b.last_vy - a.last_vy) * row.ny
        row.jolt = centres + b.last_spin * row.arm_b - a.last_spin * row.arm_a - row.steering
        apply_impulse(a, -push * row.nx, -push * row.ny, -push * row.arm_a)
        apply_impulse(b, push * row.nx, push * row.ny, push * row.arm_b)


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
def work_and_speed_with_joints(
    bodies: Array, rows: Array, h: float, gravity: float
) -> tuple[float, float]:
    """As `work_and_speed`, less the heat made in joints that were jerked or strained.

    A joint's ends were parting at the speed u before its impulse J, and at u′ after (§8.5):

        heat = -J (u + u′) / 2

    What a swing alone adds to u is left out, so any energy that it loses stays a numerical error.
    """
    work, speed = work_and_speed(bodies, h)
    for row in rows:
        a, b = bodies[row.first], bodies[row.second]
        is_strained = abs(row.force) > STRAINING * row.mass * gravity
        parting = _parting_velocity(row, a, b) - row.solved_velocity + row.rate * is_strained
        work += row.force * h * (row.jolt + parting) / 2
        aim(row, a, b)
        row.steering = _parting_velocity(row, a, b) - parting
    return work, speed
