"""Find where cloth is about to touch: point against triangle, and edge against edge.

Two triangles can first meet in only those ways (Provot, "Collision and Self-Collision Handling in
Cloth Model Dedicated to Design Garments", 1997). Each of a pair of near particles is tried against
the triangles round the other, as `fans` explains. `hinges` sees to triangles that share a corner.

A contact keeps its normal and its weights until one of its pair stirs, so cloth that lies still is
searched only once in a tick. A search adds to a list that holds `count`, and returns its new count.
"""

import numpy as np

from chalklab.physics.cloth.contact_solver import blend
from chalklab.physics.cloth.fans import (
    BATCH,
    HALFWAY,
    POINT,
    add_fan,
    examine_fans,
    nearest_place,
    new_batch,
    passing_place,
    vector,
)
from chalklab.physics.cloth.neighbours import squared_distance
from chalklab.physics.cloth.records import (
    ONE,
    ROUND,
    TINY,
    ZERO,
    Clearances,
    Particles,
    Rules,
    Triple,
    single,
    unsigned,
)
from chalklab.physics.cloth.vec3 import along, dot, load, times
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: A contact is kept if it is heading to within so many times its gap.
MARGIN = single(1.2)
#: The gaps between two edges, and from a point of the mesh, as fractions of a particle's. They are
#: less, so that these contacts come into play only where the particles' own have missed something.
EDGE_GAP, MESH_POINT_GAP = 0.5, 0.8
ORIGIN = ZERO, ZERO, ZERO


@inline
def touching_range(rules: Rules) -> float:
    """The farthest that a touching particle is from a hub, and a little for their motion."""
    return np.sqrt(rules.layer_gap**2 + rules.spacing**2 / 2) + 0.12 * rules.spacing


@inline
def keep_contact(
    last_move: Array, ends: tuple[int, ...], weights: tuple[float, ...], anchor: Triple,
    apart: Triple, gap: float, contacts: Array, count: int,
) -> int:  # fmt: skip
    """List a contact if `apart`, which is Σ weight x - anchor, may shrink to `gap`.

    One that has no room is still counted.
    """
    contact = contacts[unsigned(min(count, len(contacts) - 1))]
    contact.a, contact.b, contact.c, contact.d = ends
    contact.weight_a, contact.weight_b, contact.weight_c, contact.weight_d = weights
    distance = np.sqrt(dot(apart, apart) + TINY)
    normal = times(apart, ONE / distance)
    contact.normal_x, contact.normal_y, contact.normal_z = normal
    contact.offset = dot(normal, anchor) + gap
    closing = min(dot(normal, blend(last_move, contact)), ZERO)
    return count + (distance + single(ROUND) * closing < MARGIN * gap)


@inline
def _keep_nearest(
    last_move: Array, fans: Array, batch: Array, slot: int, parts: int,
    particle: int, hub: int, anchor: Triple, gap: float, contacts: Array, count: int,
) -> int:  # fmt: skip
    """The fan's point is `particle`, or the fixed `anchor` if that particle is the hub itself."""
    while parts:
        spoke, following, u, v, apart = nearest_place(batch, slot, parts)
        ends = particle, hub, fans[hub, spoke], fans[hub, following]
        weights = -single(particle != hub), ONE - u - v, u, v
        count = keep_contact(last_move, ends, weights, anchor, apart, gap, contacts, count)
        parts &= parts - 1
    return count


@inline
def _keep_passing(
    last_move: Array, fans: Array, batch: Array, slot: int,
    i: int, j: int, gap: float, contacts: Array, count: int,
) -> int:  # fmt: skip
    """The spokes of i, which are in `slot`, against those of j, which are in the next."""
    r = vector(batch, slot, POINT)
    for mine in range(6):
        e = vector(batch, slot, mine)
        for theirs in range(6):
            passes, u, v, apart = passing_place(r, e, vector(batch, slot + 1, theirs), HALFWAY)
            if passes:
                ends, weights = (i, j, fans[i, mine], fans[j, theirs]), (ONE - u, v - ONE, u, -v)
                count = keep_contact(last_move, ends, weights, ORIGIN, apart, gap, contacts, count)
    return count


@kernel
def _close_pairs(ahead: Array, pairs: Array, stirred: Array, reach: float) -> Array:
    close, kept, limit = np.empty(pairs.shape, np.uint32), 0, single(reach * reach)
    for pair in range(len(pairs)):
        one_at_a_time()
        i, j = pairs[pair, 0], pairs[pair, 1]
        if stirred[i] | stirred[j]:
            close[unsigned(kept), 0], close[unsigned(kept), 1] = i, j
            kept += squared_distance(ahead, i, j) < limit
    return close[:kept]


@kernel
def find_self_contacts(
    particles: Particles, rules: Rules, fans: Array, ahead: Array, pairs: Array,
    stirred: Array, contacts: Array, count: int,
) -> int:  # fmt: skip
    position, last_move = particles.position, particles.last_move
    gap, edge_gap = single(rules.layer_gap), single(EDGE_GAP * rules.layer_gap)
    close = _close_pairs(ahead, pairs, stirred, touching_range(rules)).reshape(-1)
    batch, parts, creased = new_batch()
    for first in range(0, len(close), BATCH):
        # A pair takes two slots, with each of its particles as the hub in turn.
        hubs = close[first : first + BATCH]
        for slot in range(len(hubs)):
            one_at_a_time()
            add_fan(batch, slot, position, fans, hubs[slot], load(position, hubs[slot ^ 1]))
        examine_fans(batch, len(hubs), rules.spacing, parts, creased)
        for slot in range(len(hubs)):
            count = _keep_nearest(
                last_move, fans, batch, slot, parts[slot], hubs[slot ^ 1], hubs[slot],
                ORIGIN, gap, contacts, count,
            )  # fmt: skip
        for slot in range(0, len(hubs), 2):
            i, j = hubs[slot], hubs[slot + 1]
            # An edge whose ends are held off smooth cloth cannot reach it in between.
            if creased[slot] and creased[slot + 1]:
                count = _keep_passing(last_move, fans, batch, slot, i, j, edge_gap, contacts, count)
    return count


@inline
def _mesh_point(origin: Array, wall: Array, i: int, radius: float) -> Triple:
    return along(load(origin, i), load(wall, i), -wall[3, i] - radius)


@kernel
def find_mesh_contacts(
    particles: Particles, known: Clearances, rules: Rules, fans: Array, start: int, end: int,
    stirred: Array, contacts: Array, count: int,
) -> int:  # fmt: skip
    """Hold the fans of some particles off the point of the mesh that is nearest to each.

    Otherwise a spike or a sharp rim would poke between the particles.
    """
    position, last_move = particles.position, particles.last_move
    origin, leeway, wall, _ = known
    radius, gap = single(rules.radius), single(MESH_POINT_GAP * rules.radius)
    near, held = np.empty(end - start, np.uint32), 0
    for i in range(unsigned(start), unsigned(end)):
        one_at_a_time()
        near[unsigned(held)] = i
        held += stirred[i] & (leeway[i] > 0) & (wall[3, i] < single(rules.spacing))
    batch, parts, creased = new_batch()
    for first in range(0, held, BATCH):
        hubs = near[first : min(first + BATCH, held)]
        for slot, hub in enumerate(hubs):
            one_at_a_time()
            add_fan(batch, slot, position, fans, hub, _mesh_point(origin, wall, hub, radius))
        examine_fans(batch, len(hubs), rules.spacing, parts, creased)
        for slot, hub in enumerate(hubs):
            count = _keep_nearest(
                last_move, fans, batch, slot, parts[slot], hub, hub,
                _mesh_point(origin, wall, hub, radius), gap, contacts, count,
            )  # fmt: skip
    return count
