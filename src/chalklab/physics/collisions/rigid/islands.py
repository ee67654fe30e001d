"""Choose which contacts are swept, and which are left to the `direct_solver`.

An island is a set of moving bodies that touch or are joined. A sweep's contact is a spring that is
tuned to the two bodies' own masses, whatever they carry. That will do for a low pile of like
bodies. A tall stack would buckle on such springs, and a heavy body would crush a light one, so
those islands are solved directly. That costs too much in a heap or a bonded wall, where a load can
take many paths. Those get shorter substeps instead, which make their springs stiffer.
"""

import math

import numpy as np

from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.records import ISLAND
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: Sweeps will do up to this ratio of masses, and this `_sway`. A column buckles at a sway of 4.
MOST_MASS_RATIO, MOST_SWAY, MOST_SWAY_OF_A_HEAP = 6.0, 0.15, 0.5
#: A heap has closed loops of contacts: more than this many, and some to each body; or a great many.
FEW_LOOPS, LOOPS_TO_A_BODY, MOST_LOOPS = 12, 0.15, 48
#: The share of its half-width by which a body in a heap may be squashed by a heavier one.
MOST_SQUASH = 0.02


@inline
def _root(parents: Array, body: int) -> int:
    """The body that stands for an island. This is the union-find method, with path halving."""
    while parents[body] != body:
        parents[body] = parents[parents[body]]
        body = parents[body]
    return body


@inline
def _bears_weight(contact: Row) -> bool:
    return abs(contact.ny) > 0.3


@inline
def _sum_up(bodies: Array, parents: Array, islands: Array) -> None:
    """An island's root is its first body, so this also leaves every parent a root."""
    for index in range(len(bodies)):
        one_at_a_time()
        parents[index] = parents[parents[index]]
        body, island = bodies[index], islands[parents[index]]
        if parents[index] == index:
            island.mass = island.moment = island.heights = island.give = island.heaviest = 0.0
            island.bodies = island.jointed = 0
            island.lightest, island.bottom, island.top = body.mass, body.bottom, body.top
        island.bodies += 1
        island.mass += body.mass
        island.jointed += body.is_jointed
        island.moment += body.mass * body.y
        island.heights += body.top - body.bottom
        island.give += body.inverse_mass / (body.thickness * body.thickness)
        island.lightest = min(island.lightest, body.mass)
        island.heaviest = max(island.heaviest, body.mass)
        island.bottom, island.top = min(island.bottom, body.bottom), max(island.top, body.top)


@inline
def _abreast(island: Row) -> float:
    return max(island.heights / (island.top - island.bottom), 1.0)


@inline
def _sway(island: Row, gravity: float, omega: float) -> float:
    """The torque M g H θ that tips a leaning stack, over the torque of the springs that right it.

    Under a box of mass m and half-width t, springs of angular frequency ω give 0.4 m ω² t² θ.
    """
    tipping = gravity * (island.moment - island.mass * island.bottom)
    return tipping * island.give / (_abreast(island) * 0.4 * omega * omega)


@inline
def _squash(contact: Row, a: Row, b: Row, gravity: float, omega: float) -> float:
    """Of the lower body by the upper one's weight, as a share of its half-width.

    It goes by masses and not by forces, since springs that stiffen under a load would throw it.
    """
    if contact.ny > 0:
        return 2 * gravity * contact.ny * b.mass * a.inverse_mass / (a.thickness * omega * omega)
    return -2 * gravity * contact.ny * a.mass * b.inverse_mass / (b.thickness * omega * omega)


@inline
def _is_uneven(one: Row, two: Row) -> bool:
    return max(one.heaviest, two.heaviest) > MOST_MASS_RATIO * min(one.lightest, two.lightest)


@inline
def _is_heap(island: Row, loops: int) -> bool:
    return loops > min(max(FEW_LOOPS, LOOPS_TO_A_BODY * island.bodies), MOST_LOOPS)


@inline
def _is_hard(island: Row, gravity: float, omega: float) -> bool:
    return (
        island.jointed > 0
        or _is_uneven(island, island)
        or _sway(island, gravity, omega) > MOST_SWAY
    )


@inline
def _link(parents: Array, loops: Array, moves: Array, first: int, second: int) -> None:
    if moves[first] and moves[second]:
        one, two = _root(parents, first), _root(parents, second)
        low, high = min(one, two), max(one, two)
        loops[low] += 1 if low == high else loops[high]
        parents[high] = low


@kernel
def choose(
    bodies: Array, contacts: Array, joints: Array, is_direct: Array, gravity: float, omega: float
) -> tuple[int, float]:
    """Mark the contacts to solve directly, in `is_direct`, which comes all false.

    Returns how many, and the factor by which the springs' `omega` must rise to carry the heaps.
    """
    count = len(bodies)
    stack_of, island_of = np.empty(count, np.uint32), np.empty(count, np.uint32)
    loops, moves = np.zeros(count, np.int64), np.empty(count, np.bool_)
    stacks, islands = np.empty(count, ISLAND), np.empty(count, ISLAND)
    for index in range(count):
        one_at_a_time()
        stack_of[index], moves[index] = index, bodies[index].mass > 0
    # Stacks are found first, so that one which only brushes a heap is not lost in it.
    for joint in joints:
        _link(stack_of, loops, moves, joint.first, joint.second)
    for index in range(count):
        loops[index] = 0
    for contact in contacts:
        # A chain that lies on itself has no springs to stiffen, and so is no heap.
        in_linkage = bodies[contact.first].is_jointed * bodies[contact.second].is_jointed > 0
        if contact.points and _bears_weight(contact) and not in_linkage:
            _link(stack_of, loops, moves, contact.first, contact.second)
    _sum_up(bodies, stack_of, stacks)

    in_heap, is_hard = np.zeros(count, np.bool_), np.zeros(count, np.bool_)
    stiffer, all_are_even_heaps = 1.0, len(joints) == 0
    for index in range(count):
        stack, island_of[index] = stacks[index], stack_of[index]
        if stack_of[index] == index and moves[index]:
            in_heap[index] = _is_heap(stack, loops[index])
            is_hard[index] = not in_heap[index] and _is_hard(stack, gravity, omega)
            all_are_even_heaps &= in_heap[index] and not _is_uneven(stack, stack)
            if in_heap[index]:
                # A wall's stiffness against bending goes as the cube of its thickness.
                sway = _sway(stack, gravity, omega) * min(3 / _abreast(stack) ** 3, 1.0)
                stiffer = max(stiffer, sway / MOST_SWAY_OF_A_HEAP)
        moves[index] &= not in_heap[stack_of[index]]
    if all_are_even_heaps:
        return 0, math.sqrt(stiffer)

    for contact in contacts:
        if contact.points and not _bears_weight(contact):
            _link(island_of, loops, moves, contact.first, contact.second)
    _sum_up(bodies, island_of, islands)
    is_hard_island = np.zeros(count, np.bool_)
    for index in range(count):
        if (
            island_of[index] == index
            and moves[index]
            and not _is_heap(islands[index], loops[index])
        ):
            is_hard_island[index] = _is_hard(islands[index], gravity, omega)

    chosen = 0
    for row in range(len(contacts)):
        contact = contacts[row]
        if contact.points == 0:
            continue
        a, b = bodies[contact.first], bodies[contact.second]
        one = contact.first if a.mass > 0 else contact.second
        two = contact.second if b.mass > 0 else contact.first
        in_stack = stack_of[one] == stack_of[two] and is_hard[stack_of[one]]
        in_island = island_of[one] == island_of[two] and is_hard_island[island_of[one]]
        if in_stack or in_island or a.is_jointed + b.is_jointed > 0:
            is_direct[row] = True
            chosen += 1
        elif _is_uneven(islands[island_of[one]], islands[island_of[two]]):
            stiffer = max(stiffer, _squash(contact, a, b, gravity, omega) / MOST_SQUASH)
    return chosen, math.sqrt(stiffer)
