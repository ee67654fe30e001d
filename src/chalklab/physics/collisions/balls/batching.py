"""Deal the listed pairs of balls into batches, in which no two share a ball."""

import numpy as np

from chalklab.physics.collisions.balls.ball_contacts import measure_gaps
from chalklab.physics.collisions.balls.records import BATCH, LANES
from chalklab.physics.collisions.records import Row, table
from chalklab.physics.compiled import Threaded, gather, inline, kernel, prange, store
from chalklab.physics.vectors import Array

#: Neighbours in the list share a ball, so pairs are dealt in turn from this many parts of it. Then
#: several batches in a row are seldom linked, and the processor need not wait for one to finish.
PARTS = 32
#: Each part is gone through this many times, skipping pairs. A sweep that went through neighbours
#: in order would pass each over-relaxed correction on to the next, and a patch could start to boil.
PASSES = 2
NO_ROOM = -1

unsigned = np.uint64


def deal(balls: Array, pairs: Array, stripes: Array, old: Array, shared: bool) -> Array:
    """The table of batches, from each stripe's row of `pairs`. Stripes are told where theirs are.

    It is written over the `old` table if that is of a fit size, since fresh memory is slow.
    """
    room = pairs.shape[1]
    while True:
        dealt = np.empty((len(stripes), room), np.uint32)
        if (count := _deal_stripes[shared](pairs, stripes, dealt)) != NO_ROOM:
            break
        room *= 2
    batches = old if count <= len(old) <= 2 * count else table(BATCH, count + count // 8)
    _fill_stripes[shared](balls, pairs, dealt, stripes, batches)
    return batches


@inline
def _close_batch(dealt: Array, count: unsigned) -> unsigned:
    """Fill its spare lanes with its first pair, whose correction is then only written twice."""
    used = count % unsigned(LANES)
    spare = (unsigned(LANES) - used) % unsigned(LANES)
    for index in range(count, count + spare):
        dealt[index] = dealt[count - used]
    return count + spare


@kernel
def _deal(pairs: Array, waiting: Array, ball_range: tuple[int, int], dealt: Array) -> int:
    """Put the `waiting` indices of pairs into `dealt`, lane by lane, and return how many batches.

    A pair waits for another round if one of its balls is in the batch that is being filled.
    """
    parts, lowest = min(PARTS, len(waiting)), unsigned(ball_range[0])
    heads, ends = np.zeros(PARTS, np.uint32), np.zeros(PARTS, np.uint32)
    last_batch = np.zeros(ball_range[1] - ball_range[0], np.uint32)
    count, lanes, one = unsigned(0), unsigned(LANES), unsigned(1)
    for skipped in range(PASSES):
        left = 0
        for part in range(parts):
            start, end = part * len(waiting) // parts, (part + 1) * len(waiting) // parts
            heads[part], ends[part] = start + skipped, end
            left += (end - start - skipped + PASSES - 1) // PASSES
        while left:
            if np.int64(count) + PARTS + 2 * LANES > len(dealt):
                return NO_ROOM
            before = left
            for part in range(parts):
                head, batch = heads[part], count // lanes + one
                if head < ends[part]:
                    index = waiting[head]
                    first, second = pairs[index].first - lowest, pairs[index].second - lowest
                    if last_batch[first] != batch and last_batch[second] != batch:
                        last_batch[first] = last_batch[second] = batch
                        dealt[count], heads[part] = index, head + unsigned(PASSES)
                        count, left = count + one, left - 1
            if left == before:
                count = unsigned(_close_batch(dealt, count))
    return np.int64(_close_batch(dealt, count) // lanes)  # type: ignore[return-value]


@inline
def _deal_stripe(pairs: Array, stripe: Row, dealt: Array) -> tuple[int, int]:
    """Deal the pairs within a stripe, and after them those of its seam."""
    within, seam = np.empty(stripe.pairs, np.uint32), np.empty(stripe.pairs, np.uint32)
    inside = outside = unsigned(0)
    end_ball = highest = stripe.end_ball
    for index in range(stripe.pairs):
        second = pairs[index].second
        within[inside] = seam[outside] = index
        crosses, highest = unsigned(second >= end_ball), max(highest, np.int64(second))
        inside, outside = inside + unsigned(1) - crosses, outside + crosses
    ball_range = stripe.first_ball, highest + 1
    count = _deal(pairs, within[:inside], ball_range, dealt)
    return count, _deal(pairs, seam[:outside], ball_range, dealt[max(count, 0) * LANES :])


@inline
def _lay_out(stripes: Array, sizes: Array) -> int:
    """Give out the rows of the table, and return how many there are."""
    used = 0
    for index, stripe in enumerate(stripes):
        if min(sizes[index, 0], sizes[index, 1]) == NO_ROOM:
            return NO_ROOM
        stripe.first_batch, used = used, used + sizes[index, 0]
        stripe.end_batch = used
    for index, stripe in enumerate(stripes):
        stripe.first_seam, used = used, used + sizes[index, 1]
        stripe.end_seam = used
    return used


@Threaded
def _deal_stripes(pairs: Array, stripes: Array, dealt: Array) -> int:
    sizes = np.empty((len(stripes), 2), np.int64)
    for index in prange(len(stripes)):
        sizes[index, 0], sizes[index, 1] = _deal_stripe(pairs[index], stripes[index], dealt[index])
    return _lay_out(stripes, sizes)


@kernel
def _fill(balls: Array, pairs: Array, dealt: Array, batches: Array) -> None:
    for index in range(len(batches)):
        batch = batches[index]
        for lane in range(LANES):
            pair = pairs[dealt[index * LANES + lane]]
            batch.first[lane], batch.second[lane] = pair.first, pair.second
            batch.force[lane] = pair.force
        a_inverse, a_radius = gather(balls, batch.first, "inverse_mass", "radius")
        b_inverse, b_radius = gather(balls, batch.second, "inverse_mass", "radius")
        store(batch.first_inverse_mass, a_inverse)
        store(batch.second_inverse_mass, b_inverse)
        store(batch.mass, 1 / (a_inverse + b_inverse))
        store(batch.reach, a_radius + b_radius)
        measure_gaps(balls, batch)


@Threaded
def _fill_stripes(balls: Array, pairs: Array, dealt: Array, stripes: Array, batches: Array) -> None:
    for index in prange(len(stripes)):
        stripe = stripes[index]
        within = batches[stripe.first_batch : stripe.end_batch]
        seam = batches[stripe.first_seam : stripe.end_seam]
        _fill(balls, pairs[index], dealt[index], within)
        _fill(balls, pairs[index], dealt[index, len(within) * LANES :], seam)
