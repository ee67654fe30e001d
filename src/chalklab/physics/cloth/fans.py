"""The places on a fan of triangles that are nearest to a point, for a batch of fans at a time.

Six triangles fan out from each particle, the hub, with a spoke between each and the next. A hub
answers for the part of its fan that is nearer to it than to the other corners. So every place on a
cloth belongs to one hub, which is no more than half a diagonal from it.

A batch holds seven vectors from each hub: its six spokes, and r, to the point. They are copied
side by side, so that the compiler can test several fans at once.
"""

import numpy as np

from chalklab.physics.cloth.records import TINY, ZERO, Triple, single, unsigned
from chalklab.physics.cloth.vec3 import along, dot, load, minus, plus, times
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

BATCH = 64
#: How far along a spoke its hub answers for. Over a half, so that rounding leaves no crack.
HALFWAY = single(0.501)
#: In spacings: the bow of three particles in a line that makes a crease. It is about 30°.
CREASE = 0.5
#: Where r comes among a fan's vectors.
POINT = 6
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(64)], np.int64)


@inline
def new_batch() -> tuple[Array, Array, Array]:
    """Room for the vectors, and for what `examine_fans` finds."""
    return np.empty(21 * BATCH, np.float32), np.empty(BATCH, np.uint32), np.empty(BATCH, np.bool_)


@inline
def _write(batch: Array, slot: int, which: int, vector: Triple) -> None:
    for axis in range(3):
        batch[unsigned((3 * which + axis) * BATCH + slot)] = vector[axis]


@inline
def vector(batch: Array, slot: int, which: int) -> Triple:
    at = 3 * which * BATCH + slot
    return batch[unsigned(at)], batch[unsigned(at + BATCH)], batch[unsigned(at + 2 * BATCH)]


@inline
def add_fan(batch: Array, slot: int, position: Array, fans: Array, hub: int, point: Triple) -> None:
    centre = load(position, hub)
    for spoke in range(6):
        _write(batch, slot, spoke, minus(load(position, fans[hub, spoke]), centre))
    _write(batch, slot, POINT, minus(point, centre))


@inline
def _foot(r: Triple, e: Triple, f: Triple) -> Triple:
    """The foot of r on the plane of e and f is at (u e + v f) / scale. Returns u, v and scale."""
    ee, ef, ff, re, rf = dot(e, e), dot(e, f), dot(f, f), dot(r, e), dot(r, f)
    return re * ff - rf * ef, rf * ee - re * ef, ee * ff - ef * ef


@inline
def _is_nearest(r: Triple, before: Triple, e: Triple, f: Triple) -> bool:
    """Whether r is nearest, locally, to the hub's part of spoke e or of the triangle after it."""
    u, v, scale = _foot(r, e, f)
    on_face = (min(u, v) > ZERO) & (u + v <= scale) & (dot(r, f) <= HALFWAY * dot(f, f))
    on_spoke = (max(_foot(r, before, e)[0], v) <= ZERO) & (dot(r, e) > ZERO)
    return (on_face | on_spoke) & (dot(r, e) <= HALFWAY * dot(e, e))


@kernel
def examine_fans(batch: Array, count: int, spacing: float, parts: Array, creased: Array) -> None:
    """Give `parts` a bit for each spoke that `_is_nearest`. The first also stands for the hub.

    A fan is `creased` if the cloth turns sharply at its hub, or ends there.
    """
    sharp = single((CREASE * spacing) ** 2)
    for slot in range(count):
        a, b, c = vector(batch, slot, 0), vector(batch, slot, 1), vector(batch, slot, 2)
        d, e, f = vector(batch, slot, 3), vector(batch, slot, 4), vector(batch, slot, 5)
        r, weft, warp = vector(batch, slot, POINT), plus(a, d), plus(c, f)
        on_hub = max(dot(r, a), dot(r, b), dot(r, c), dot(r, d), dot(r, e), dot(r, f)) <= ZERO
        parts[slot] = (
            (_is_nearest(r, f, a, b) | on_hub)
            | _is_nearest(r, a, b, c) << 1
            | _is_nearest(r, b, c, d) << 2
            | _is_nearest(r, c, d, e) << 3
            | _is_nearest(r, d, e, f) << 4
            | _is_nearest(r, e, f, a) << 5
        )
        creased[slot] = max(dot(weft, weft), dot(warp, warp)) > sharp


@inline
def nearest_place(batch: Array, slot: int, parts: int) -> tuple[int, int, float, float, Triple]:
    """For the first of `parts`: two spokes, how far along each it is, and the way there from r."""
    spoke = _LOWEST_BIT[unsigned(parts)]
    following = spoke + 1 if spoke < 5 else 0
    r = vector(batch, slot, POINT)
    e, f = vector(batch, slot, spoke), vector(batch, slot, following)
    u, v, scale = _foot(r, e, f)
    if min(u, v) <= ZERO:
        u, v, scale = max(dot(r, e), ZERO), ZERO, dot(e, e) + TINY
    u, v = u / scale, v / scale
    return unsigned(spoke), unsigned(following), u, v, minus(along(times(e, u), f, v), r)


@inline
def passing_place(
    r: Triple, e: Triple, f: Triple, reach: float
) -> tuple[bool, float, float, Triple]:
    """Where an edge e passes nearest to an edge f that starts at r from its own start.

    Returns whether that is within `reach` along both, how far along each, and the way from f to e.
    """
    u, v, scale = _foot(r, e, times(f, single(-1)))
    if (min(u, v) <= ZERO) | (max(u, v) > reach * scale):
        return False, u, v, r
    u, v = u / scale, v / scale
    return True, u, v, minus(times(e, u), along(r, f, v))
