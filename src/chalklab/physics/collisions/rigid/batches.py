"""Pack the contacts that touch into batches, in which no two share a moving body.

Those of a batch cannot affect one another. So the processor's vector unit can solve several at
once, and the result is the same as if they had taken turns.
"""

import numpy as np

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.contact_solver import add_forces
from chalklab.physics.collisions.rigid.records import BATCH, LANES
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array


def pack(
    bodies: Array, contacts: Array, room: Array, left_out: Array | None = None
) -> tuple[Array, Array]:
    """The batches, and the table that they are the start of: `room`, unless that is too short.

    It also sums the lasting forces on each body, which are the first guess for the next substep.
    """
    left_out = np.zeros(len(contacts), bool) if left_out is None else left_out
    while (count := _fill(bodies, contacts, left_out, room)) > len(room):
        room = np.empty(count + 8, BATCH)
    return room[:count], room


@inline
def _copy_to_lane(contact: Row, batch: Row, lane: int) -> None:
    batch.first[lane], batch.second[lane] = contact.first, contact.second
    batch.nx[lane], batch.ny[lane] = contact.nx, contact.ny
    batch.arm_a1[lane], batch.arm_b1[lane] = contact.arm_a1, contact.arm_b1
    batch.arm_a2[lane], batch.arm_b2[lane] = contact.arm_a2, contact.arm_b2
    batch.lever_a[lane], batch.lever_b[lane] = contact.lever_a, contact.lever_b
    batch.gap_1[lane], batch.gap_2[lane] = contact.gap_1, contact.gap_2
    batch.force_1[lane], batch.force_2[lane] = contact.force_1, contact.force_2
    batch.friction[lane] = contact.friction


@inline
def _find_masses(contact: Row, a: Row, b: Row, batch: Row, lane: int) -> None:
    """An impulse J at a point changes its speed by J (1/m + arm²/I) (College Physics 2e §10.6)."""
    a1, b1, a2, b2 = contact.arm_a1, contact.arm_b1, contact.arm_a2, contact.arm_b2
    lever_a, lever_b = contact.lever_a, contact.lever_b
    linear, turn_a, turn_b = a.inverse_mass + b.inverse_mass, a.inverse_inertia, b.inverse_inertia
    batch.mass_1[lane] = 1 / (linear + turn_a * a1 * a1 + turn_b * b1 * b1)
    batch.mass_2[lane] = (contact.points > 1) / (linear + turn_a * a2 * a2 + turn_b * b2 * b2)
    batch.coupling[lane] = linear + turn_a * a1 * a2 + turn_b * b1 * b2
    batch.sliding_mass[lane] = 1 / (linear + turn_a * lever_a**2 + turn_b * lever_b**2)
    batch.slip_1[lane] = turn_a * a1 * lever_a + turn_b * b1 * lever_b
    batch.slip_2[lane] = turn_a * a2 * lever_a + turn_b * b2 * lever_b


@inline
def _forget_forces(bodies: Array) -> None:
    for body in bodies:
        one_at_a_time()
        body.contact_ax = body.contact_ay = body.contact_alpha = 0.0


@kernel
def _fill(bodies: Array, contacts: Array, left_out: Array, batches: Array) -> int:
    """Returns how many batches it takes. The contacts come sorted by colour, so most are full."""
    _forget_forces(bodies)
    count, filled, latest_batch = 0, LANES, np.zeros(len(bodies), np.int64)
    for row in range(len(contacts)):
        contact = contacts[row]
        if contact.was_direct != left_out[row]:
            # The direct solver stops a blow with a force that no sweep could take back in time.
            if contact.was_direct:
                contact.force_1 = contact.force_2 = contact.friction = 0.0
            contact.was_direct = left_out[row]
        if contact.points == 0 or left_out[row]:
            continue
        a, b = bodies[contact.first], bodies[contact.second]
        clashes = max(latest_batch[contact.first], latest_batch[contact.second]) == count
        if clashes or filled == LANES:
            count, filled = count + 1, 0
        latest_batch[contact.first] = count * (a.inverse_mass > 0)
        latest_batch[contact.second] = count * (b.inverse_mass > 0)
        lane, filled = filled, filled + 1
        if count <= len(batches):
            batch = batches[count - 1]
            batch.count, batch.row[lane] = filled, row
            _copy_to_lane(contact, batch, lane)
            _find_masses(contact, a, b, batch, lane)
            add_forces(batch, lane, a, b)
    return count


@kernel
def unpack(batches: Array, contacts: Array) -> None:
    """Copy back all that sweeps change."""
    for batch in batches:
        for lane in range(batch.count):
            one_at_a_time()
            contact = contacts[batch.row[lane]]
            contact.gap_1, contact.gap_2 = batch.gap_1[lane], batch.gap_2[lane]
            contact.force_1, contact.force_2 = batch.force_1[lane], batch.force_2[lane]
            contact.friction = batch.friction[lane]
