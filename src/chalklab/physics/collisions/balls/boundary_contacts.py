"""Sweeps over the balls that touch an obstacle or a rope.

They mirror those of `ball_contacts`. There are few such balls, so one thread serves.
"""

from chalklab.physics.collisions.balls.ball_contacts import may_meet
from chalklab.physics.collisions.contact_laws import bounce_impulse, normal_force
from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array


@inline
def _normal_velocity(contact: Row, ball: Row, a: Row, b: Row) -> float:
    vx = ball.vx - contact.first_share * a.vx - contact.second_share * b.vx
    vy = ball.vy - contact.first_share * a.vy - contact.second_share * b.vy
    return vx * contact.nx + vy * contact.ny


@inline
def _push(contact: Row, body: Row, impulse: float, move_for: float) -> None:
    dvx, dvy = impulse * body.inverse_mass * contact.nx, impulse * body.inverse_mass * contact.ny
    body.vx, body.vy = body.vx + dvx, body.vy + dvy
    body.x, body.y = body.x + dvx * move_for, body.y + dvy * move_for


@inline
def _apply_impulse(
    contact: Row, ball: Row, a: Row, b: Row, impulse: float, move_for: float
) -> None:
    """Share out an impulse, and move each body as far as its new speed goes in `move_for`."""
    _push(contact, ball, impulse, move_for)
    if contact.first != contact.ball:  # An obstacle names the ball in place of beads.
        _push(contact, a, -impulse * contact.first_share, move_for)
        _push(contact, b, -impulse * contact.second_share, move_for)


@kernel
def bounce(
    balls: Array, contacts: Array, h: float, restitution: float, gravity: float, doubt: float
) -> None:
    """`gravity` is the ball's relative to what it hits: none for a rope, which may fall too."""
    for contact in contacts:
        ball, a, b = balls[contact.ball], balls[contact.first], balls[contact.second]
        normal_velocity, kick = _normal_velocity(contact, ball, a, b), -gravity * h * contact.ny
        if contact.force == 0 and may_meet(contact.gap, normal_velocity + kick, h, doubt):
            # Velocities lag positions by half a kick. Ignoring that would shorten every bounce.
            impulse = bounce_impulse(normal_velocity + kick / 2, contact.mass, restitution)
            _apply_impulse(contact, ball, a, b, impulse, 0.0)


@kernel
def warm_start(balls: Array, contacts: Array, h: float) -> None:
    for contact in contacts:
        ball, a, b = balls[contact.ball], balls[contact.first], balls[contact.second]
        _apply_impulse(contact, ball, a, b, contact.force * h, 0.0)


@inline
def _solve_contact(
    contact: Row, ball: Row, a: Row, b: Row, h: float, recovery: float, softness: float
) -> None:
    gap, mass, normal_velocity = contact.gap, contact.mass, _normal_velocity(contact, ball, a, b)
    force = normal_force(contact.force, gap, normal_velocity, mass, 1 / h, recovery, softness)
    _apply_impulse(contact, ball, a, b, (force - contact.force) * h, 0.0)
    contact.force = force


@kernel
def solve(balls: Array, contacts: Array, h: float, recovery: float, softness: float) -> None:
    for contact in contacts:
        ball, a, b = balls[contact.ball], balls[contact.first], balls[contact.second]
        _solve_contact(contact, ball, a, b, h, recovery, softness)


@kernel
def relax(balls: Array, contacts: Array, h: float) -> None:
    for contact in contacts:
        if contact.force > 0:
            ball, a, b = balls[contact.ball], balls[contact.first], balls[contact.second]
            _solve_contact(contact, ball, a, b, h, 0.0, 0.0)


@inline
def separate_one(contact: Row, ball: Row, h: float) -> None:
    impulse = max(-contact.gap, 0.0) * contact.mass / h
    _push(contact, ball, impulse, h)
    contact.force += impulse / h


@inline
def solve_moved(
    contact: Row, ball: Row, a: Row, b: Row, h: float, recovery: float, softness: float
) -> None:
    """What `solve` does, for bodies that have moved already. Their positions are corrected too.

    It is how `verlet` treats whatever touches a rope. Tensions are carried from one substep to the
    next, and a contact that began anew each time would lag behind them and feed the rope energy.
    """
    mass, normal_velocity = contact.mass, _normal_velocity(contact, ball, a, b)
    gap_before = contact.gap - normal_velocity * h
    force = normal_force(
        contact.force, gap_before, normal_velocity, mass, 1 / h, recovery, softness
    )
    _apply_impulse(contact, ball, a, b, (force - contact.force) * h, h)
    contact.force = force


@kernel
def warm_start_beads(balls: Array, contacts: Array, h: float) -> None:
    """Under `verlet` an obstacle keeps its force on a bead. That on a free ball starts anew."""
    for contact in contacts:
        ball = balls[contact.ball]
        if ball.rope:
            _push(contact, ball, contact.force * h, 0.0)
        else:
            contact.force = 0.0


@kernel
def damp(balls: Array, contacts: Array, h: float) -> None:
    """Stop the balls just separated from an obstacle from moving along its normal. Relax beads."""
    for contact in contacts:
        ball = balls[contact.ball]
        if contact.force > 0 and ball.rope:
            _solve_contact(contact, ball, ball, ball, h, 0.0, 0.0)
        elif contact.force > 0:
            impulse = -_normal_velocity(contact, ball, ball, ball) * contact.mass
            _push(contact, ball, impulse, 0.0)
            contact.force = max(contact.force + impulse / h, 1e-30)


@kernel
def carry_forces(old: Array, new: Array, moved_to: Array, scratch: Array) -> None:
    """Hand each lasting force on to a new list. Both lists are in order of `other`."""
    start = index = 0
    while start < len(old):
        other, end = old[start].other, start
        while end < len(old) and old[end].other == other:
            scratch[moved_to[old[end].ball]] = old[end].force
            end += 1
        while index < len(new) and new[index].other <= other:
            if new[index].other == other:
                new[index].force = scratch[new[index].ball]
            index += 1
        for done in range(start, end):
            scratch[moved_to[old[done].ball]] = 0.0
        start = end
