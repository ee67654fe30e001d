"""Inelastic contact with friction (College Physics 2e §5.1, §8.5), between places on triangles.

A place moves as the weighted sum of its corners, v = Σ w vₖ. An impulse J there gives each corner
the share w J, and so changes v by J Σ w² / m (Bridson, Fedkiw and Anderson, "Robust Treatment of
Collisions, Contact and Friction for Cloth Animation", 2002). Between two pieces of cloth the
weights add up to nothing, so momentum is kept.

Contacts act one after another, in an order that the number of threads does not change.
"""

from typing import Any

from chalklab.physics.cloth.records import ONE, ZERO, Particles, Rules, Triple, single, unsigned
from chalklab.physics.cloth.vec3 import along, at_most, dot, load, minus, store, times
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: The fraction of an overlap or a slip that is undone in a substep. All of it would fling cloth.
RECOVERY = single(0.5)


@inline
def blend(vectors: Array, contact: Any) -> Triple:
    """Σ w v, over a contact's four particles."""
    total = times(load(vectors, contact.a), contact.weight_a)
    total = along(total, load(vectors, contact.b), contact.weight_b)
    total = along(total, load(vectors, contact.c), contact.weight_c)
    return along(total, load(vectors, contact.d), contact.weight_d)


@inline
def _share_out(move: Array, contact: Any, change: Triple) -> None:
    a, b, c, d = contact.a, contact.b, contact.c, contact.d
    w, x, y, z = contact.weight_a, contact.weight_b, contact.weight_c, contact.weight_d
    impulse = times(change, ONE / (w * w + x * x + y * y + z * z))
    store(move, a, along(load(move, a), impulse, w))
    store(move, b, along(load(move, b), impulse, x))
    store(move, c, along(load(move, c), impulse, y))
    store(move, d, along(load(move, d), impulse, z))


@inline
def _clipped(a: Triple, most: float) -> Triple:
    return min(max(a[0], -most), most), min(max(a[1], -most), most), min(max(a[2], -most), most)


@inline
def _solve(position: Array, move: Array, contact: Any, friction: float) -> None:
    normal = contact.normal_x, contact.normal_y, contact.normal_z
    apart, relative = blend(position, contact), blend(move, contact)
    height = dot(normal, apart)
    gap = height - contact.offset
    push = -max(gap, RECOVERY * gap) - dot(relative, normal)
    if push > ZERO:
        # One pass leaves a little sliding, so a stack would creep. Friction therefore also draws
        # back what two pieces of cloth have slipped since their contact was found.
        grip = friction * push
        slipped = _clipped(along(apart, normal, -height), grip * single(contact.a != contact.b))
        sliding = along(relative, slipped, RECOVERY)
        sliding = along(sliding, normal, -dot(sliding, normal))
        _share_out(move, contact, minus(times(normal, push), at_most(sliding, grip)))


@kernel
def solve_contacts(particles: Particles, rules: Rules, contacts: Array, counts: Array) -> None:
    """Change the moves so that no gap closes in this substep."""
    position, move, friction = particles.position, particles.move, single(rules.friction)
    # Contacts in different lists seldom share a particle, so the processor can overlap them.
    for slot in range(counts.max()):
        for share in range(len(counts)):
            if slot < counts[share]:
                _solve(position, move, contacts[share, slot], friction)


@kernel
def note_free_moves(particles: Particles, start: int, end: int) -> None:
    move, free_move = particles.move, particles.free_move
    for axis in range(3):
        for i in range(unsigned(start), unsigned(end)):
            free_move[axis, i] = move[axis, i]
