"""Bounces at the contacts of the `direct_solver`, one after another as in `contact_solver.bounce`.

A hinge pushes back during a blow, so the struck point feels the mass of the whole linkage. The
impulse is found with that mass, and the linkage takes it as one (College Physics 2e §10.6).
"""

from chalklab.physics.collisions.contact_laws import bounce_impulse
from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid import joints as joint_laws
from chalklab.physics.collisions.rigid.contact_solver import solve_two_points
from chalklab.physics.collisions.rigid.direct_solver import SLACK
from chalklab.physics.collisions.rigid.equations import (
    change_along,
    clear_changes,
    factor,
    mobility,
    push,
    read_velocities,
    respond,
    speed_along,
    write_velocities,
)
from chalklab.physics.collisions.rigid.records import FIXED
from chalklab.physics.collisions.rigid.systems import parts
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: A joint's gain in a blow, as a multiple of its system's mass; and at most of its own.
GAIN, MOST_GAIN = 1e9, 1e12
#: Joints bend a body's path, so it is bounced if it would hit within this many substeps.
LOOK_AHEAD = 1.25

#: The speeds along a contact's three constraints.
Speeds = tuple[float, float, float]


@inline
def _hold_joints(
    bodies: Array, joints: Array, freedoms: Array, rows: Array, matrix: Array, mass: float
) -> None:
    for row in rows:
        joint = joints[row.source]
        a, b = bodies[joint.first], bodies[joint.second]
        joint_laws.aim(joint, a, b)
        row.nx, row.ny, row.arm_a, row.arm_b = joint.nx, joint.ny, joint.arm_a, joint.arm_b
        row.gain, row.side = min(GAIN * mass, MOST_GAIN / mobility(row, row, a, b)), 0
    factor(freedoms, rows, matrix)


@inline
def _changes(freedoms: Array, rows: Array) -> Speeds:
    one, two = change_along(rows[0], freedoms), change_along(rows[1], freedoms)
    return one, two, change_along(rows[2], freedoms)


@kernel
def _response(freedoms: Array, rows: Array, matrix: Array, a: Row, b: Row, pushed: int) -> Speeds:
    """To a unit impulse along one of a contact's three `rows`."""
    row = rows[pushed]
    if not (a.is_jointed or b.is_jointed):
        one, two = mobility(rows[0], row, a, b), mobility(rows[1], row, a, b)
        return one, two, mobility(rows[2], row, a, b)
    clear_changes(freedoms)
    push(row, freedoms, 1.0)
    respond(freedoms, matrix)
    return _changes(freedoms, rows)


@inline
def _kicks(
    freedoms: Array, joined: Array, rows: Array, matrix: Array, a: Row, b: Row, fall: float
) -> Speeds:
    """What gravity and the joints add in a substep, in which a free body gains the speed `fall`."""
    if not (a.is_jointed or b.is_jointed):
        kick = fall * rows[0].ny * (int(a.mass > 0) - int(b.mass > 0))
        return kick, kick, 0.0
    for index in range(len(freedoms)):
        freedoms[index].change = -fall * freedoms[index].mass * (index % 3 == 1)
    for row in joined:  # Half of a kick would bring the velocities into line with the joints.
        push(row, freedoms, -2 * row.gain * speed_along(row, freedoms))
    respond(freedoms, matrix)
    return _changes(freedoms, rows)


@inline
def _strike(freedoms: Array, rows: Array, matrix: Array, jointed: bool, impulses: Speeds) -> None:
    if jointed:
        clear_changes(freedoms)
    else:
        for axis in range(3):
            freedoms[rows[0].a + axis].change = freedoms[rows[0].b + axis].change = 0.0
    for index in range(3):
        push(rows[index], freedoms, impulses[index])
    if jointed:
        respond(freedoms, matrix)
        for freedom in freedoms:
            freedom.velocity += freedom.change
    else:
        for place in (rows[0].a, rows[0].b):
            for freedom in freedoms[place : place + 3 * (place >= FIXED)]:
                freedom.velocity += freedom.change / freedom.mass


@inline
def _would_hit(contact: Row, point: int, speed: float, ahead: float) -> bool:
    gap = contact.gap_2 if point else contact.gap_1
    return point < contact.points and gap + speed * ahead < 0


@kernel
def bounce(
    bodies: Array, contacts: Array, joints: Array,
    systems: Array, all_freedoms: Array, constraints: Array, matrix: Array,
    h: float, longest: float, thinnest: float, friction: float, restitution: float, gravity: float,
) -> tuple[int, float]:  # fmt: skip
    """Bounce whatever would hit in this substep. Returns how many, and the heat."""
    count, heat, slack = 0, 0.0, SLACK * thinnest / longest
    for system in systems:
        freedoms, every_row = parts(system, all_freedoms, constraints)
        read_velocities(bodies, freedoms)
        joined, is_factored = every_row[: system.joints], False
        for index in range(system.joints, len(every_row), 3):
            rows = every_row[index : index + 3]
            contact = contacts[rows[0].source]
            a, b = bodies[contact.first], bodies[contact.second]
            before_1, before_2 = speed_along(rows[0], freedoms), speed_along(rows[1], freedoms)
            closing, jointed = -min(before_1, before_2), a.is_jointed + b.is_jointed > 0
            # Balls that hang side by side press on each other by no more than rounding.
            pressing = (contact.force_1 + contact.force_2) * h * mobility(rows[0], rows[0], a, b)
            ahead = h * LOOK_AHEAD if jointed else h
            reach = (closing + 2 * gravity * h) * ahead
            if closing <= slack + 1e6 * pressing or min(contact.gap_1, contact.gap_2) > reach:
                continue
            if jointed and not is_factored:
                _hold_joints(bodies, joints, freedoms, joined, matrix, system.mass)
                is_factored = True
            kick_1, kick_2, kick_along = _kicks(freedoms, joined, rows, matrix, a, b, gravity * h)
            own_1, coupling, slip_1 = _response(freedoms, rows, matrix, a, b, 0)
            _, own_2, slip_2 = _response(freedoms, rows, matrix, a, b, 1)
            mass_1 = _would_hit(contact, 0, before_1 + kick_1, ahead) / own_1
            mass_2 = _would_hit(contact, 1, before_2 + kick_2, ahead) / own_2
            # Velocities lag positions by half a kick. Ignoring that would shorten every bounce.
            alone_1 = bounce_impulse(before_1 + kick_1 / 2, mass_1, restitution)
            alone_2 = bounce_impulse(before_2 + kick_2 / 2, mass_2, restitution)
            if alone_1 + alone_2 == 0:
                continue
            relief_1, relief_2 = (
                coupling * mass_1 * (alone_1 > 0),
                coupling * mass_2 * (alone_2 > 0),
            )
            push_1, push_2 = solve_two_points(alone_1, alone_2, relief_1, relief_2, 0.0, 0.0)
            sliding, limit = speed_along(rows[2], freedoms), friction * (push_1 + push_2)
            slip = sliding + kick_along / 2 + push_1 * slip_1 + push_2 * slip_2
            grip = min(max(-slip / _response(freedoms, rows, matrix, a, b, 2)[2], -limit), limit)
            _strike(freedoms, rows, matrix, jointed, (push_1, push_2, grip))
            sum_1 = before_1 + speed_along(rows[0], freedoms) + kick_1
            sum_2 = before_2 + speed_along(rows[1], freedoms) + kick_2
            sum_sliding = sliding + speed_along(rows[2], freedoms) + kick_along
            heat -= (push_1 * sum_1 + push_2 * sum_2 + grip * sum_sliding) / 2
            count += 1
        write_velocities(bodies, freedoms)
    return count, heat
