"""List the pairs of bodies that are near, from the broad phase's grid. A list lasts many ticks."""

import numpy as np

from chalklab.physics.collisions.broad_phase import sort_into_cells
from chalklab.physics.collisions.records import Row, table
from chalklab.physics.collisions.rigid.records import BOUND, CONTACT
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array


def list_contacts(bodies: Array, skin: float, hinged: Array, old: Array) -> Array:
    """Pairs within `skin`, but for those whose `pair_key` is `hinged`. Old forces carry over."""
    is_moving = bodies["inverse_mass"] > 0
    moving, fixed = np.flatnonzero(is_moving), np.flatnonzero(~is_moving).astype(np.int64)
    bounds = table(BOUND, len(moving))
    bounds["x"], bounds["y"] = bodies["x"][moving], bodies["y"][moving]
    bounds["radius"], bounds["body"] = bodies["reach"][moving], moving
    order, count = sort_into_cells(bounds, skin), len(old)
    while True:
        keys = np.empty(2 * count + 4 * len(bodies), np.int64)
        count = _list_near_pairs(
            bodies, order.circles, order.starts, order.grid.rows, fixed, skin, keys
        )
        if count < len(keys):
            break
    keys = np.sort(keys[:count])
    keys = keys[~np.isin(keys, hinged)]
    keys = keys[np.argsort(_colour_pairs(keys, is_moving), kind="stable")]
    contacts = table(CONTACT, len(keys))
    contacts["first"], contacts["second"] = np.divmod(keys, len(bodies))
    old_keys = pair_key(old["first"], old["second"], len(bodies))
    _, now, before = np.intersect1d(keys, old_keys, assume_unique=True, return_indices=True)
    for name in ("force_1", "force_2", "friction", "was_direct"):
        contacts[name][now] = old[name][before]
    return contacts


def pair_key(first: Array, second: Array, count: int) -> Array:
    return np.minimum(first, second).astype(np.int64) * count + np.maximum(first, second)


@inline
def _boxes_meet(a: Row, b: Row, skin: float) -> bool:
    return max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top) < skin


@kernel
def _list_near_pairs(
    bodies: Array, bounds: Array, starts: Array, rows: int, fixed: Array, skin: float, keys: Array
) -> int:
    count, last = 0, len(keys) - 1
    for cell in range(len(starts) - rows - 2):
        for slot in range(starts[cell], starts[cell + 1]):
            a = bounds[slot].body
            above = (np.uint32(slot + 1), starts[cell + 2])
            beside = (starts[cell + rows - 1], starts[cell + rows + 2])
            for start, end in (above, beside):
                for other in range(start, end):
                    b = bounds[other].body
                    keys[min(count, last)] = min(a, b) * len(bodies) + max(a, b)
                    count += _boxes_meet(bodies[a], bodies[b], skin)
            # Fixed bodies are few and can be vast, so they stay out of the grid.
            for b in fixed:
                keys[min(count, last)] = min(a, b) * len(bodies) + max(a, b)
                count += _boxes_meet(bodies[a], bodies[b], skin)
    return count


@kernel
def _colour_pairs(keys: Array, is_moving: Array) -> Array:
    """Number the pairs so that two of one number share no moving body: a graph colouring.

    Solved in that order, none waits on the one before, and the processor overlaps them.
    """
    taken, colours = np.zeros(len(is_moving), np.int64), np.zeros(len(keys), np.int64)
    for index in range(len(keys)):
        a, b = divmod(keys[index], len(is_moving))
        colour = 0
        while colour < 62 and (taken[a] | taken[b]) >> colour & 1:
            colour += 1
        taken[a] |= is_moving[a] << colour
        taken[b] |= is_moving[b] << colour
        colours[index] = colour
    return colours
