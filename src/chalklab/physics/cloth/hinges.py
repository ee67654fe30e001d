"""Keep the triangles round one particle from passing through each other where it folds sharply.

They share a corner, so they cannot be held a gap apart. Instead the particle's neighbours keep some
way from each other, as threads that lock together do, and each spoke of its fan keeps off the rim.
"""

import numpy as np

from chalklab.physics.cloth.fans import passing_place
from chalklab.physics.cloth.narrow_phase import EDGE_GAP, ORIGIN, keep_contact
from chalklab.physics.cloth.records import ONE, ZERO, Particles, Rules, single, unsigned
from chalklab.physics.cloth.vec3 import dot, load, minus
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: In spacings: the least distance across a square, and between a particle's opposite neighbours.
DIAGONAL, FOLD = 0.9, 1.2
#: In spacings: a hinge is looked into when it is within this of either limit.
WARNING = 0.25


@inline
def _squared_span(position: Array, i: int, j: int) -> float:
    apart = minus(load(position, i), load(position, j))
    return dot(apart, apart)


@kernel
def _closing_hinges(
    position: Array, fans: Array, rules: Rules, start: int, end: int, stirred: Array
) -> Array:
    """Of some particles, those that are sheared or folded, and have a neighbour that stirred."""
    sheared = single(((DIAGONAL + WARNING) * rules.spacing) ** 2)
    folded = single(((FOLD + WARNING) * rules.spacing) ** 2)
    hubs, count = np.empty(end - start, np.uint32), 0
    for hub in range(unsigned(start), unsigned(end)):
        one_at_a_time()
        right, across, below = fans[hub, 0], fans[hub, 1], fans[hub, 2]
        left, behind, above = fans[hub, 3], fans[hub, 4], fans[hub, 5]
        moved = stirred[hub] | stirred[across] | stirred[behind]
        if moved | stirred[right] | stirred[below] | stirred[left] | stirred[above]:
            diagonal = _squared_span(position, hub, across)
            diagonal = min(diagonal, _squared_span(position, right, below))
            fold = min(_squared_span(position, left, right), _squared_span(position, above, below))
            hubs[unsigned(count)] = hub
            count += (diagonal < sheared) | (fold < folded)
    return hubs[:count]


@inline
def _keep_ends_apart(
    position: Array, last_move: Array, i: int, j: int, gap: float, contacts: Array, count: int
) -> int:
    apart, weights = minus(load(position, i), load(position, j)), (ONE, -ONE, ZERO, ZERO)
    return keep_contact(last_move, (i, j, i, j), weights, ORIGIN, apart, gap, contacts, count)


@kernel
def _keep_spokes_off_rim(
    position: Array, last_move: Array, fans: Array, hub: int, stirred: Array,
    gap: float, contacts: Array, count: int,
) -> int:  # fmt: skip
    centre = load(position, hub)
    for side in range(6):
        first, second = fans[hub, side], fans[hub, (side + 1) % 6]
        if first == hub or second == hub or not stirred[hub] | stirred[first]:
            continue
        corner = load(position, first)
        r, rim = minus(corner, centre), minus(load(position, second), corner)
        for turn in range(2, 6):
            tip = fans[hub, (side + turn) % 6]
            passes, u, v, apart = passing_place(r, minus(load(position, tip), centre), rim, ONE)
            if passes:
                ends, weights = (hub, first, tip, second), (ONE - u, v - ONE, u, -v)
                count = keep_contact(last_move, ends, weights, ORIGIN, apart, gap, contacts, count)
    return count


@kernel
def find_hinge_contacts(
    particles: Particles, rules: Rules, fans: Array, start: int, end: int,
    stirred: Array, contacts: Array, count: int,
) -> int:  # fmt: skip
    """Add those of some particles to a list that holds `count`, and return its new count."""
    position, last_move = particles.position, particles.last_move
    diagonal, fold = single(DIAGONAL * rules.spacing), single(FOLD * rules.spacing)
    edge_gap = single(EDGE_GAP * rules.layer_gap)
    folded = single(((FOLD + WARNING) * rules.spacing) ** 2)
    for hub in _closing_hinges(position, fans, rules, start, end, stirred):
        right, across, below = fans[hub, 0], fans[hub, 1], fans[hub, 2]
        is_folded = False
        for i, j in ((hub, across), (right, below)):
            if across != hub and stirred[i] | stirred[j]:
                count = _keep_ends_apart(position, last_move, i, j, diagonal, contacts, count)
        for i, j in ((fans[hub, 3], right), (fans[hub, 5], below)):
            if i != hub != j and _squared_span(position, i, j) < folded:
                is_folded = True
                if stirred[i] | stirred[j]:
                    count = _keep_ends_apart(position, last_move, i, j, fold, contacts, count)
        if is_folded:
            count = _keep_spokes_off_rim(
                position, last_move, fans, hub, stirred, edge_gap, contacts, count
            )
    return count
