"""Solve for all the forces in a system at once, so that no load is too great for what carries it.

Each round hands `active_set` a law for every constraint, and improves the laws from its answer.

- A contact may close its gap and no more. Its impulse is the last round's, and a large gain times
  what it still closes too fast (the augmented Lagrangian method). Under a steady load it is rigid.
- Friction stops the sliding in the same way, up to μ times the last round's normal impulse.
- A joint's law is that of `joints`, made straight about the last round's motion.
"""

from chalklab.physics.collisions.rigid import joints as joint_laws
from chalklab.physics.collisions.rigid.active_set import settle, side_at
from chalklab.physics.collisions.rigid.equations import (
    clear_changes,
    mobility,
    push,
    read_velocities,
    speed_along,
    write_velocities,
)
from chalklab.physics.collisions.rigid.overlaps import plan_nudges
from chalklab.physics.collisions.rigid.records import FIXED
from chalklab.physics.collisions.rigid.systems import parts
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: A contact's gain, as a multiple of its system's mass; and at most of its own, or rounding wins.
GAIN, MOST_GAIN = 1e4, 1e12
#: Where there are more contacts than bodies, a high gain makes the search for those that hold long.
GAIN_WITH_LOOPS = 100.0
#: The most rounds that improve every law, and then just the joints'.
CONTACT_ROUNDS, LAST_ROUNDS = 12, 8
#: Rounds end when contacts' forces change by less than this share.
CLOSE = 1e-5
#: The same for joints, whose stretch is minute already. At the last, so many times more will do.
CLOSE_FOR_JOINTS, _TOLERABLE = 1e-3, 30.0
#: A speed that is only rounding, in half-widths of the thinnest body to a longest substep.
SLACK = 1e-10
_NO_LIMIT = 1e300


@inline
def _load_joints(
    bodies: Array, joints: Array, rows: Array, mass: float, h: float, longest: float
) -> None:
    for row in rows:
        joint = joints[row.source]
        joint_laws.stiffen(joint, mass, longest)
        row.nx, row.ny, row.arm_a, row.arm_b = joint.nx, joint.ny, joint.arm_a, joint.arm_b
        row.gain, row.mass = joint_laws.gain(joint, h, longest), 0.0
        row.impulse, row.low, row.high, row.side = joint.force * h, -_NO_LIMIT, _NO_LIMIT, 0


@inline
def _load_contacts(
    bodies: Array, contacts: Array, freedoms: Array, rows: Array,
    mass: float, h: float, friction: float, slack: float,
) -> None:  # fmt: skip
    gain = GAIN if len(rows) <= len(freedoms) else GAIN_WITH_LOOPS
    # With no forces to go by, the best guess is that whatever touches will press.
    near = slack
    for row in rows:
        near = -slack if contacts[row.source].force_1 + contacts[row.source].force_2 > 0 else near
    for index in range(len(rows)):
        row, point = rows[index], index % 3
        contact = contacts[row.source]
        row.mass = 1 / mobility(row, row, bodies[contact.first], bodies[contact.second])
        row.gain = min(gain * mass, MOST_GAIN * row.mass)
        if point < 2:
            row.impulse = (contact.force_2 if point else contact.force_1) * h
            row.target = -max(contact.gap_2 if point else contact.gap_1, 0.0) / h
            row.low, row.high = 0.0, _NO_LIMIT if point < contact.points else 0.0
            presses = row.impulse > 0 or speed_along(row, freedoms) < row.target + near
            row.side = 0 if presses and point < contact.points else -1
        else:
            row.impulse, row.target = contact.friction * h, 0.0
            row.high = friction * (contact.force_1 + contact.force_2) * h
            row.low, sticks = -row.high, abs(row.impulse) < (1 - 10 * CLOSE) * row.high
            row.side = 0 if sticks else 1 if row.impulse > 0 else -1
        row.base, row.trend = row.impulse, 0.0


@inline
def _find_unaided(freedoms: Array, rows: Array) -> float:
    """The velocities without these constraints' present impulses. Returns the greatest."""
    clear_changes(freedoms)
    for row in rows:
        push(row, freedoms, row.impulse)
    greatest = 0.0
    for index in range(len(freedoms)):
        freedom = freedoms[index]
        freedom.unaided = freedom.velocity - freedom.change / freedom.mass if index >= FIXED else 0
        greatest = max(greatest, abs(freedom.unaided) * (index % 3 < 2))
    return greatest


@inline
def _improve_joints(
    bodies: Array, joints: Array, freedoms: Array, rows: Array, h: float, longest: float
) -> float:
    """Returns how far the impulses were from the joints' true law. Up to 1 is close enough."""
    greatest = worst = 0.0
    for row in rows:
        greatest = max(greatest, abs(row.impulse))
    for row in rows:
        joint = joints[row.source]
        a, b = bodies[joint.first], bodies[joint.second]
        row.base, row.target = (
            joint_laws.impulse(joint, a, b, h, longest),
            speed_along(row, freedoms),
        )
        rounding = row.gain * joint_laws.rounding(joint, a, b) / h
        worst = max(worst, abs(row.base - row.impulse) / (CLOSE_FOR_JOINTS * greatest + rounding))
    return worst


@inline
def _improve_contacts(
    rows: Array, friction: float, turn: int, small_speed: float
) -> tuple[bool, bool]:
    """Returns whether they were right already, and whether the same constraints still hold."""
    were_right = same_hold = True
    for index in range(len(rows)):
        row = rows[index]
        # Past the first few rounds, what is left is the slow swaying of a slender stack.
        if row.side == 0 and turn < 3:
            were_right &= abs(row.impulse - row.base) <= row.gain * small_speed
        row.base = row.impulse
        if index % 3 == 2:
            limit = friction * (rows[index - 2].impulse + rows[index - 1].impulse)
            error = abs(limit - row.high) if row.side else abs(row.impulse) - limit
            were_right &= error <= CLOSE * limit + row.mass * small_speed
            # Friction can tip a load back and forth. The balance then lies between the last two.
            step, last = limit - row.high, row.trend * (turn > 1)
            row.high += step * (last / (last - step) if step * last < 0 else 1.0)
            row.trend = step
            row.low, held = -row.high, row.side == 0
            row.base = row.high * row.side if row.side and row.base else row.base
            row.base = min(max(row.base, row.low), row.high)
            if not held or abs(row.impulse) >= row.high:
                row.side = side_at(row, row.speed)
            same_hold &= held == (row.side == 0)
    return were_right, same_hold


@inline
def _store(
    bodies: Array, contacts: Array, joints: Array, rows: Array, count: int, h: float
) -> None:
    for row in rows[:count]:
        joint_laws.accept(joints[row.source], bodies, row.impulse, h)
    for index in range(count, len(rows), 3):
        contact = contacts[rows[index].source]
        contact.force_1, contact.force_2 = rows[index].impulse / h, rows[index + 1].impulse / h
        contact.friction = rows[index + 2].impulse / h


@inline
def _give_up(bodies: Array, contacts: Array, freedoms: Array, rows: Array, turn: int) -> None:
    """Keep an earlier round's motion, or else the nearest found, with no gain in energy.

    Half-found forces can be vast, and must not be the next substep's first guess.
    """
    found = allowed = 1e-300
    for freedom in freedoms:
        found += freedom.mass * freedom.velocity**2
        allowed += freedom.mass * freedom.unaided**2
    for freedom in freedoms:
        freedom.velocity, freedom.nudge = freedom.velocity * min(allowed / found, 1.0) ** 0.5, 0.0
    if turn == 0:
        write_velocities(bodies, freedoms)
    for row in rows:
        contact = contacts[row.source]
        contact.force_1 = contact.force_2 = contact.friction = 0.0


@kernel
def solve(
    bodies: Array, contacts: Array, joints: Array,
    systems: Array, all_freedoms: Array, constraints: Array, matrix: Array,
    h: float, longest: float, thinnest: float, friction: float,
) -> tuple[bool, bool, float]:  # fmt: skip
    """Correct the forces, which the velocities already include, for a substep h.

    Returns whether the joints' were found, whether the contacts' were, and the `quickest_wave`.
    """
    slack, all_settled = SLACK * thinnest / longest, True
    for system in systems:
        freedoms, rows = parts(system, all_freedoms, constraints)
        joined, touching = rows[: system.joints], rows[system.joints :]
        read_velocities(bodies, freedoms)
        _load_joints(bodies, joints, joined, system.mass, h, longest)
        _load_contacts(bodies, contacts, freedoms, touching, system.mass, h, friction, slack)
        small_speed = slack + 0.01 * CLOSE * _find_unaided(freedoms, rows)
        _improve_joints(bodies, joints, freedoms, joined, h, longest)
        is_factored, settled, error, worst = False, True, 0.0, 0.0
        for turn in range(CONTACT_ROUNDS + LAST_ROUNDS):
            settled = settle(freedoms, rows, matrix, is_factored, slack)
            if not settled:
                _give_up(bodies, contacts, freedoms, touching, turn)
                break
            write_velocities(bodies, freedoms)
            error = _improve_joints(bodies, joints, freedoms, joined, h, longest)
            were_right = is_factored = True
            if turn < CONTACT_ROUNDS:
                were_right, is_factored = _improve_contacts(touching, friction, turn, small_speed)
            diverges = were_right and turn > 2 and error > worst > _TOLERABLE
            if (were_right and error <= 1) or diverges:
                break
            worst = max(worst, error)
        all_settled &= settled
        if not settled:
            continue
        if not error <= _TOLERABLE:
            return False, False, 0.0
        _store(bodies, contacts, joints, rows, system.joints, h)
        plan_nudges(bodies, contacts, freedoms, rows, system.joints, matrix, h / longest, thinnest)
    return True, all_settled, joint_laws.quickest_wave(bodies, joints)
