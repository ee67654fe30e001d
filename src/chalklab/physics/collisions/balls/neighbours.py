"""List the pairs of balls that are near, stripe by stripe, from the broad phase's grid."""

import numpy as np

from chalklab.physics.collisions.balls.records import LANES, PAIR, STRIPE
from chalklab.physics.collisions.broad_phase import Sorted
from chalklab.physics.collisions.records import Row, table
from chalklab.physics.compiled import Threaded, inline, kernel, one_at_a_time, prange
from chalklab.physics.vectors import Array

#: The least that a stripe holds. More of them would only lengthen the seams.
FEWEST_BALLS, FEWEST_COLUMNS = 1200, 6
#: The most pairs that a ball usually comes first in. More are allowed, and only slower.
USUAL_PAIRS = 4
#: How many batches hand on their forces at one go.
SHARE = 64

# An index that cannot be negative spares Numba a test.
unsigned = np.uint64


def find_pairs(
    order: Sorted, skin: float, old: Array, old_stripes: Array, roped: bool, shared: bool
) -> tuple[Array, Array]:
    """A row of near pairs for each stripe, and the stripes. Pairs keep their `old` force."""
    balls, grid = order.circles, order.grid
    stripes = table(STRIPE, _stripe_count(len(balls), grid.columns))
    spans = np.empty((len(balls), 2), np.uint32)
    room = max(_most_pairs(old_stripes) * 6 // 5, len(balls) // len(stripes)) + 256
    while True:
        pairs = np.empty((len(stripes), room), PAIR)
        _list_pairs[shared](balls, order.starts, grid.rows, skin, roped, stripes, pairs, spans)
        if _most_pairs(stripes) < room:
            break
        room *= 2
    _carry_forces[shared](old, order.moved_to, pairs.reshape(-1), spans)
    return pairs, stripes


def _stripe_count(balls: int, columns: int) -> int:
    """1, 2, 4, 8, …, which threads can share evenly."""
    most = max(1, min(balls // FEWEST_BALLS, columns // FEWEST_COLUMNS))
    return 1 << (most.bit_length() - 1)


def _most_pairs(stripes: Array) -> int:
    return max(stripes["pairs"].tolist())


@inline
def _cell_of_each(starts: Array) -> Array:
    """Mark each cell at its first ball, and then hand the mark on to its others."""
    cells, latest = np.zeros(starts[-1] + 1, np.uint32), np.uint32(0)
    for cell in range(len(starts)):
        cells[starts[cell]] = cell
    for index in range(len(cells)):
        latest = cells[index] = max(latest, cells[index])
    return cells


@inline
def _can_collide(a: Row, b: Row) -> bool:
    """Whatever touches a rope is listed by `ropes`, and solved along with its tensions."""
    return a.rope == 0 and b.rope == 0


@kernel
def _list_stripe(
    balls: Array, cells: Array, starts: Array, rows: int, skin: float, roped: bool,
    stripe: Row, pairs: Array, offset: int, spans: Array,
) -> int:  # fmt: skip
    """Returns how many pairs, or all the room if it ran out. `spans` says where each ball's are."""
    count = unsigned(0)
    for first in range(unsigned(stripe.first_ball), unsigned(stripe.end_ball)):
        a, cell, start = balls[first], cells[first], count
        x, y, reach = a.x, a.y, a.radius + skin
        # Each pair is listed once: look only up this column, and at three cells of the next.
        above, beside = first + unsigned(1), starts[unsigned(cell + rows - 1)]
        in_column = starts[unsigned(cell + 2)] - above
        candidates = in_column + starts[unsigned(cell + rows + 2)] - beside
        if count + candidates + unsigned(USUAL_PAIRS) >= unsigned(len(pairs)):
            return len(pairs)
        for turn in range(candidates):
            one_at_a_time()
            second = turn + (above if turn < in_column else beside - in_column)
            b = balls[second]
            # Always writing, and counting only the near ones, spares a wayward branch.
            pairs[count].second = second
            dx, dy, near = b.x - x, b.y - y, reach + b.radius
            count += unsigned(dx * dx + dy * dy < near * near)
        if roped:
            end, count = count, start
            for index in range(start, end):
                second = pairs[count].second = pairs[index].second
                count += unsigned(_can_collide(a, balls[second]))
        for index in range(start, max(count, start + unsigned(USUAL_PAIRS))):
            one_at_a_time()
            pairs[index].first, pairs[index].force = first, 0.0
        spans[first, 0], spans[first, 1] = unsigned(offset) + start, unsigned(offset) + count
    return np.int64(count)  # type: ignore[return-value]


@Threaded
def _list_pairs(
    balls: Array, starts: Array, rows: int, skin: float, roped: bool,
    stripes: Array, pairs: Array, spans: Array,
) -> None:  # fmt: skip
    """Give each stripe an equal share of the sorted balls, and list their pairs."""
    cells = _cell_of_each(starts)
    for index in prange(len(stripes)):
        stripe, before = stripes[index], np.int64(index)
        stripe.first_ball = before * len(balls) // len(stripes)
        stripe.end_ball = (before + 1) * len(balls) // len(stripes)
        offset = before * pairs.shape[1]
        stripe.pairs = _list_stripe(
            balls, cells, starts, rows, skin, roped, stripe, pairs[index], offset, spans
        )


@inline
def _first_not_below(pairs: Array, start: unsigned, end: unsigned, second: int) -> unsigned:
    """A ball's pairs are in rising order. Counting among the first few needs no branch."""
    at = start
    for turn in range(USUAL_PAIRS):
        index = start + unsigned(turn)
        at += unsigned((index < end) & (pairs[index].second < second))
    while (pairs[at].second < second) & (at < end):
        at += unsigned(1)
    return at


@inline
def _carry_share(old: Array, moved_to: Array, pairs: Array, spans: Array) -> None:
    pressed, count = np.empty(len(old) * LANES, PAIR), unsigned(0)
    for batch in old:
        for lane in range(LANES):
            one_at_a_time()
            a, b = moved_to[batch.first[lane]], moved_to[batch.second[lane]]
            pair = pressed[count]
            pair.first, pair.second, pair.force = min(a, b), max(a, b), batch.force[lane]
            count += unsigned(pair.force > 0)
    for pair in pressed[:count]:
        start, end = unsigned(spans[pair.first, 0]), unsigned(spans[pair.first, 1])
        at = _first_not_below(pairs, start, end, pair.second)
        if (at < end) & (pairs[at].second == pair.second):
            pairs[at].force = pair.force


@Threaded
def _carry_forces(old: Array, moved_to: Array, pairs: Array, spans: Array) -> None:
    for share in prange(len(old) // SHARE + 1):
        start = np.int64(share) * SHARE
        _carry_share(old[start : start + SHARE], moved_to, pairs, spans)
