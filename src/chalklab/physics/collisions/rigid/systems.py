"""Lay out the equations of the `direct_solver`: a system for each group of linked bodies.

A system has three freedoms for each body (x, y and turning), after three that stand for all that
is fixed. It has a constraint for each joint row, and then three for each contact: a normal one at
each point, and friction. Bodies are numbered in the reverse of a breadth-first search, which keeps
neighbours' numbers close and so the matrix narrow (the reverse Cuthill-McKee order).
"""

from typing import NamedTuple

import numpy as np

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.records import CONSTRAINT, FIXED, FREEDOM, SYSTEM
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array


class Systems(NamedTuple):
    """Each of the `systems` has a stretch of the next two tables. They take turns at `matrix`."""

    systems: Array
    freedoms: Array
    constraints: Array
    matrix: Array


def lay_out(
    bodies: Array, contacts: Array, joints: Array, is_direct: Array, chosen: int
) -> tuple[Systems, bool]:
    """The systems, and whether any of their bodies also has a contact that is swept.

    It adds the lasting forces of these contacts to the first guess for the next substep.
    """
    most = min(len(bodies), 2 * (chosen + len(joints)))
    systems, freedoms = np.empty(most, SYSTEM), np.empty(6 * most, FREEDOM)
    constraints = np.empty(len(joints) + 3 * chosen, CONSTRAINT)
    count, entries, is_mixed = _fill(
        bodies, contacts, joints, is_direct, systems, freedoms, constraints
    )
    return Systems(systems[:count], freedoms, constraints, np.empty(entries)), is_mixed


@inline
def parts(system: Row, freedoms: Array, constraints: Array) -> tuple[Array, Array]:
    return (
        freedoms[system.first_freedom : system.first_freedom + system.freedoms],
        constraints[system.first_constraint : system.first_constraint + system.constraints],
    )


@inline
def _list_links(contacts: Array, joints: Array, is_direct: Array) -> Array:
    """Two bodies and a row, for each joint row and then each direct contact."""
    links, count = np.empty((len(joints) + len(contacts), 3), np.int64), len(joints)
    for row in range(len(joints)):
        links[row, 0], links[row, 1], links[row, 2] = joints[row].first, joints[row].second, row
    for row in range(len(contacts)):
        if is_direct[row]:
            links[count, 0], links[count, 1] = contacts[row].first, contacts[row].second
            links[count, 2] = row
            count += 1
    return links[:count]


@inline
def _search(
    bodies: Array, links: Array, latest: Array, earlier: Array,
    start: int, mark: int, marks: Array, queue: Array,
) -> int:  # fmt: skip
    """Queue and mark the moving bodies that are linked to one, nearest first. Returns how many."""
    queue[0], marks[start], done, found = start, mark, 0, 1
    while done < found:
        end = latest[queue[done]]
        done += 1
        while end >= 0:
            other = links[end // 2, 1 - end % 2]
            if marks[other] != mark and bodies[other].mass > 0:
                queue[found], marks[other] = other, mark
                found += 1
            end = earlier[end]
    return found


@inline
def _add_body(system: Row, freedoms: Array, index: int, mass: float, inertia: float) -> None:
    place = system.freedoms
    for axis in range(3):
        freedom = freedoms[system.first_freedom + place + axis]
        freedom.body, freedom.earliest, freedom.mass = index, place, inertia if axis == 2 else mass
        freedom.velocity = freedom.change = freedom.nudge = 0.0
    system.freedoms += 3
    system.mass += mass


@inline
def _add_constraint(
    system: Row, constraints: Array, source: int, a: int, b: int,
    nx: float, ny: float, arm_a: float, arm_b: float,
) -> None:  # fmt: skip
    row = constraints[system.first_constraint + system.constraints]
    row.source, row.a, row.b = source, a, b
    row.nx, row.ny, row.arm_a, row.arm_b = nx, ny, arm_a, arm_b
    system.constraints += 1


@inline
def _add_contact(system: Row, constraints: Array, c: Row, source: int, a: int, b: int) -> None:
    _add_constraint(system, constraints, source, a, b, c.nx, c.ny, c.arm_a1, c.arm_b1)
    _add_constraint(system, constraints, source, a, b, c.nx, c.ny, c.arm_a2, c.arm_b2)
    _add_constraint(system, constraints, source, a, b, -c.ny, c.nx, c.lever_a, c.lever_b)


@inline
def _add_forces(c: Row, a: Row, b: Row) -> None:
    normal = c.force_1 + c.force_2
    x, y = normal * c.nx - c.friction * c.ny, normal * c.ny + c.friction * c.nx
    about_a = c.force_1 * c.arm_a1 + c.force_2 * c.arm_a2 + c.friction * c.lever_a
    about_b = c.force_1 * c.arm_b1 + c.force_2 * c.arm_b2 + c.friction * c.lever_b
    for body, sign, moment in ((a, -1.0, about_a), (b, 1.0, about_b)):
        body.contact_ax += sign * x * body.inverse_mass
        body.contact_ay += sign * y * body.inverse_mass
        body.contact_alpha += sign * moment * body.inverse_inertia


@inline
def _place_entries(freedoms: Array, rows: Array) -> int:
    """A freedom's row of the matrix runs from its `earliest` neighbour to the diagonal."""
    for row in rows:
        low, high = min(row.a, row.b), max(row.a, row.b)
        for axis in range(3 if low >= FIXED else 0):
            freedoms[high + axis].earliest = min(freedoms[high + axis].earliest, low)
    entries = 0
    for index in range(FIXED, len(freedoms)):
        freedom = freedoms[index]
        freedom.offset = entries - freedom.earliest
        entries += index + 1 - freedom.earliest
    return entries


@kernel
def _fill(
    bodies: Array, contacts: Array, joints: Array, is_direct: Array,
    systems: Array, freedoms: Array, constraints: Array,
) -> tuple[int, int, bool]:  # fmt: skip
    """Returns the number of systems, the entries of the largest matrix, and whether it is mixed."""
    links = _list_links(contacts, joints, is_direct)
    # Each body has a chain of the ends of links that are on it, from the latest back.
    latest, earlier = np.empty(len(bodies), np.int64), np.empty(2 * len(links), np.int64)
    owners, places = np.empty(len(bodies), np.int64), np.zeros(len(bodies), np.int64)
    for index in range(len(bodies)):
        latest[index] = owners[index] = -1
    for end in range(2 * len(links)):
        index = links[end // 2, end % 2]
        earlier[end], latest[index] = latest[index], end

    queue, count, used = np.empty(len(bodies), np.int64), 0, 0
    for index in range(len(bodies)):
        if latest[index] < 0 or owners[index] >= 0 or bodies[index].mass == 0:
            continue
        # The first search only finds a far end to start from.
        found = _search(bodies, links, latest, earlier, index, -2, owners, queue)
        _search(bodies, links, latest, earlier, queue[found - 1], count, owners, queue)
        system = systems[count]
        system.first_freedom, system.mass = used, 0.0
        system.freedoms = system.constraints = system.joints = 0
        _add_body(system, freedoms, -1, 0.0, 0.0)
        for turn in range(found - 1, -1, -1):
            member = queue[turn]
            places[member] = system.freedoms
            _add_body(system, freedoms, member, bodies[member].mass, bodies[member].inertia)
        count, used = count + 1, used + system.freedoms

    for link in range(len(links)):
        system = systems[max(owners[links[link, 0]], owners[links[link, 1]])]
        system.joints += link < len(joints)
        system.constraints += 1 if link < len(joints) else 3
    used = 0
    for system in systems[:count]:
        system.first_constraint, used = used, used + system.constraints
        system.constraints = 0
    for link in range(len(links)):
        first, second, source = links[link, 0], links[link, 1], links[link, 2]
        system, a, b = systems[max(owners[first], owners[second])], places[first], places[second]
        if link < len(joints):
            _add_constraint(system, constraints, source, a, b, 0.0, 0.0, 0.0, 0.0)
        else:
            _add_contact(system, constraints, contacts[source], source, a, b)
            _add_forces(contacts[source], bodies[first], bodies[second])

    entries, is_mixed = 0, False
    for system in systems[:count]:
        own_freedoms, rows = parts(system, freedoms, constraints)
        entries = max(entries, _place_entries(own_freedoms, rows))
    for row in range(len(contacts)):
        contact = contacts[row]
        if contact.points and not is_direct[row]:
            is_mixed |= max(owners[contact.first], owners[contact.second]) >= 0
    return count, entries, is_mixed
