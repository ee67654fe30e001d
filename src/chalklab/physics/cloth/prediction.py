"""Where particles are about to be, and which lists of neighbours and contacts still hold there."""

import numpy as np

from chalklab.physics.cloth.records import ROUND, ZERO, Contacts, Particles, Rules, single, unsigned
from chalklab.physics.cloth.vec3 import along, dot, load, load_row, minus, plus, times
from chalklab.physics.compiled import kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: In spacings: a particle that has gone so far has its contacts found again.
STIR = 0.08


@kernel
def predict_positions(particles: Particles, start: int, end: int, ahead: Array) -> None:
    """Where particles will be halfway through a round, a row each, if nothing stops them."""
    position, last_move = particles.position, particles.last_move
    for i in range(unsigned(start), unsigned(end)):
        one_at_a_time()
        ahead[i, 0], ahead[i, 1], ahead[i, 2] = along(
            load(position, i), load(last_move, i), single(ROUND / 2)
        )


@kernel
def largest_displacement(points: Array, listed: Array) -> float:
    """How far any point has gone from where it was listed, apart from the drift of them all."""
    drift, farthest, sample = (ZERO, ZERO, ZERO), ZERO, range(0, len(points), 13)
    for i in sample:
        drift = plus(drift, minus(load_row(points, i), load_row(listed, i)))
    drift = times(drift, single(1 / len(sample)))
    for i in range(len(points)):
        one_at_a_time()
        gone = minus(minus(load_row(points, i), load_row(listed, i)), drift)
        farthest = max(farthest, dot(gone, gone))
    return np.sqrt(farthest)


@kernel
def mark_stirred(ahead: Array, rules: Rules, contacts: Contacts) -> None:
    """Mark the particles whose contacts must be found again."""
    searched, stirred = contacts.searched, contacts.stirred
    limit = single((STIR * rules.spacing) ** 2)
    for i in range(len(ahead)):
        one_at_a_time()
        gone = minus(load_row(ahead, i), load_row(searched, i))
        stirred[i] = dot(gone, gone) > limit
        if stirred[i]:
            searched[i, 0], searched[i, 1], searched[i, 2] = load_row(ahead, i)


@kernel
def drop_stirred(stirred: Array, contacts: Array, count: int) -> int:
    """Close up the contacts that still hold, and count them."""
    kept = 0
    for slot in range(count):
        one_at_a_time()
        holds = not stirred[contacts[slot].a] | stirred[contacts[slot].b]
        contacts[unsigned(kept)] = contacts[slot]
        kept += holds
    return kept
