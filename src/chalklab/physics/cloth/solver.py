"""A tick of cloth: many small substeps, in each of which every spring and contact acts once.

`xpbd` is extended position-based dynamics (Macklin, Müller and Chentanez, "XPBD: Position-Based
Simulation of Compliant Constrained Dynamics", 2016), with one pass in each substep (Macklin and
others, "Small Steps in Physics Simulation", 2019). `semi-implicit` is Euler's method with the
velocity changed first. `reference` has both steps in NumPy.

Substeps come in rounds. Before each, `narrow_phase` and `hinges` bring the contacts up to date.
"""

import numpy as np

from chalklab.errors import BlowUpError
from chalklab.physics.cloth.air import apply_drag
from chalklab.physics.cloth.contact_solver import note_free_moves, solve_contacts
from chalklab.physics.cloth.hinges import find_hinge_contacts
from chalklab.physics.cloth.narrow_phase import (
    find_mesh_contacts,
    find_self_contacts,
    touching_range,
)
from chalklab.physics.cloth.neighbours import SHARES, Pairs
from chalklab.physics.cloth.octree import STACK, Octree
from chalklab.physics.cloth.prediction import (
    drop_stirred,
    largest_displacement,
    mark_stirred,
    predict_positions,
)
from chalklab.physics.cloth.records import (
    CONTACT,
    REACH,
    ROUND,
    Clearances,
    Contacts,
    Hand,
    Particles,
    Rules,
    Spring,
    signed,
)
from chalklab.physics.cloth.springs import apply_springs
from chalklab.physics.cloth.sweep import move_particles
from chalklab.physics.cloth.tiles import find_near_pairs
from chalklab.physics.cloth.vec3 import along, at_most, dot, load, minus, plus, store, times
from chalklab.physics.cloth.weave import Weave
from chalklab.physics.compiled import Threaded, inline, kernel, prange, use_threads
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: With fewer particles, threads spend longer meeting than they save.
WORTH_SHARING = 6000
#: A hand closes on its target with this time constant (s), and no faster than this (m/s).
HAND_LAG, HAND_SPEED = 0.04, 3.0
#: In units of a particle's mass and the substep, and small enough to upset neither method.
FINGER_STIFFNESS, FINGER_DAMPING = 0.08, 0.1


def take_tick(
    particles: Particles, clearances: Clearances, rules: Rules, weave: Weave,
    springs: tuple[Spring, Spring, Spring], tree: Octree, hand: Hand, grid: str | None,
    time: float, rounds: int, threads: int | None,
) -> None:  # fmt: skip
    """Take so many rounds of substeps. With no `grid`, particles do not meet each other."""
    shared = weave.count >= WORTH_SHARING and use_threads(threads)
    bands, done = -(-weave.count // rules.band), 0
    near = Pairs(np.empty((SHARES, 0, 2), np.uint32), np.zeros(SHARES, np.int64))
    scratch = np.empty((bands, 4, rules.band + 4 * rules.columns), np.float32)
    stacks, ahead = np.empty((bands, STACK), np.uint32), np.empty((weave.count, 3), np.float32)
    contacts = _no_contacts(weave.count, weave.count // 2)
    predict_positions(particles, 0, weave.count, ahead)
    while done < rounds:
        if not -1e6 < ahead.min() <= ahead.max() < 1e6:
            raise BlowUpError(tr("The cloth has flown apart."))
        if grid:
            room = max(near.ends.shape[1], 3 * weave.count)
            near = find_near_pairs(ahead, weave, grid, shared, room)
        if (needed := int(contacts.counts.max())) >= contacts.lists.shape[1]:
            contacts = _no_contacts(weave.count, 2 * needed)
        done = _take_rounds[shared](
            particles, clearances, rules, *springs, weave.woven, weave.fans, tree.nodes,
            tree.corners, hand, ahead, *near, contacts, scratch, stacks, time, done, rounds,
        )  # fmt: skip


def _no_contacts(particles: int, room: int) -> Contacts:
    lists, counts = np.empty((SHARES, room), CONTACT), np.zeros(SHARES, np.int64)
    far_away = np.full((particles, 3), 1e9, np.float32)
    return Contacts(lists, counts, far_away, np.empty(particles, np.bool_))


@kernel
def _pull_by_hand(particles: Particles, rules: Rules, hand: Hand) -> None:
    for slot in range(len(hand.held)):
        i = hand.held[slot]
        finger, last = load(hand.fingers, slot), load(particles.last_move, i)
        speed = at_most(times(minus(load(hand.targets, slot), finger), 1 / HAND_LAG), HAND_SPEED)
        glide = times(speed, rules.substep)
        store(hand.fingers, slot, plus(finger, glide))
        pull = times(minus(finger, load(particles.position, i)), FINGER_STIFFNESS)
        kick = at_most(along(pull, minus(glide, last), FINGER_DAMPING), hand.grip)
        store(particles.move, i, plus(load(particles.move, i), kick))
        particles.work[i] += dot(kick, last)
        particles.support[i] += kick[2]


@inline
def _band_range(band: int, rules: Rules, count: int) -> tuple[int, int]:
    start = signed(band) * rules.band
    return start, min(start + rules.band, count)


@kernel
def _renew_contacts(
    particles: Particles, clearances: Clearances, rules: Rules, fans: Array, ahead: Array,
    near: Array, near_counts: Array, stirred: Array, share: int, contacts: Array, count: int,
) -> int:  # fmt: skip
    """Bring one share's list up to date where particles have stirred, and return its count."""
    start, end = share * len(ahead) // SHARES, (share + 1) * len(ahead) // SHARES
    count = drop_stirred(stirred, contacts, count)
    count = find_mesh_contacts(
        particles, clearances, rules, fans, start, end, stirred, contacts, count
    )
    if not near.shape[1]:
        return count
    count = find_hinge_contacts(particles, rules, fans, start, end, stirred, contacts, count)
    pairs = near[share, : near_counts[share]]
    return find_self_contacts(particles, rules, fans, ahead, pairs, stirred, contacts, count)


@inline
def _most(counts: Array) -> int:
    """In a function of its own, so that Numba does not share it among threads."""
    return counts.max()


@Threaded
def _take_rounds(
    particles: Particles, clearances: Clearances, rules: Rules,
    stretch: Spring, shear: Spring, bend: Spring, woven: Array, fans: Array,
    nodes: Array, corners: Array, hand: Hand, ahead: Array, near: Array, near_counts: Array,
    contacts: Contacts, scratch: Array, stacks: Array,
    time: float, first: int, rounds: int,
) -> int:  # fmt: skip
    """Go on from round `first`, and return the next.

    It stops early if the `near` pairs may miss one, or the lists of `contacts` fill up.
    """
    count, bands = len(ahead), len(scratch)
    lists, found, _, stirred = contacts
    listed, skin = ahead.copy(), REACH * rules.spacing - touching_range(rules)
    for current in range(first, rounds):
        if near.shape[1] and 2 * largest_displacement(ahead, listed) > skin:
            return current
        mark_stirred(ahead, rules, contacts)
        for share in prange(SHARES):
            found[share] = _renew_contacts(
                particles, clearances, rules, fans, ahead, near, near_counts,
                stirred, signed(share), lists[share], found[share],
            )  # fmt: skip
        if _most(found) >= lists.shape[1]:
            return current
        if rules.drag > 0:
            for band in prange(bands):
                start, end = _band_range(band, rules, count)
                apply_drag(particles, rules, start, end, time + current * ROUND * rules.substep)
        for substep in range(ROUND):
            _pull_by_hand(particles, rules, hand)
            for parity in range(2):
                for half in prange((bands + 1 - parity) // 2):
                    start, end = _band_range(2 * signed(half) + parity, rules, count)
                    apply_springs(
                        particles, rules, stretch, shear, bend, woven,
                        start, end, scratch[2 * signed(half)], substep,
                    )  # fmt: skip
            for band in prange(bands):
                start, end = _band_range(band, rules, count)
                note_free_moves(particles, start, end)
            solve_contacts(particles, rules, lists, found)
            for band in prange(bands):
                start, end = _band_range(band, rules, count)
                stack, mine = stacks[band], scratch[band]
                move_particles(
                    particles, clearances, rules, start, end, nodes, corners, stack, mine
                )
                if substep == ROUND - 1:
                    predict_positions(particles, start, end, ahead)
    return rounds
