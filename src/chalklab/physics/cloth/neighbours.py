"""List the pairs of particles that are near each other, through either grid.

Cells are as wide as the reach, so a particle's neighbours are all in the 27 cells round it. Each
pair is wanted once, so it looks only at the later particles of its own cell, and at 13 cells ahead.
"""

from typing import NamedTuple

import numpy as np

from chalklab.physics.cloth import dense_grid, hashed_grid
from chalklab.physics.cloth.records import signed, single, unsigned
from chalklab.physics.compiled import Threaded, inline, kernel, one_at_a_time, prange
from chalklab.physics.vectors import Array

GRIDS = {"dense": dense_grid.locate, "hashed": hashed_grid.locate}
#: Pairs are kept in this many lists, however many threads fill them.
SHARES = 8
_AHEAD = np.indices((3, 3, 3)).reshape(3, -1)[:, 14:].T - 1


class Cells(NamedTuple):
    """Each particle's cell is a number: x + y·strides[1] + z·strides[2], counted from `origin`."""

    keys: Array
    strides: Array
    size: int
    origin: Array
    width: float

    def occupied(self) -> tuple[Array, Array]:
        """The low and high corners of the cells that hold particles."""
        z, rest = np.divmod(np.unique(self.keys), self.strides[2])
        y, x = np.divmod(rest, self.strides[1])
        low = self.origin + self.width * np.transpose([x, y, z])
        return low, low + self.width


class Pairs(NamedTuple):
    """`ends` is (shares, room, 2), and each share uses the first of its `counts`."""

    ends: Array
    counts: Array


def place_in_cells(points: Array, reach: float, grid: str) -> Cells:
    """`points` has a row for each particle."""
    low, extent = _bounds(points)
    # Cloths that are very far apart get wider cells, which finds the same pairs more slowly.
    most, width = 2**22 + 128 * len(points) if grid == "dense" else 2**60, reach
    while (extent / width + 4).prod() > most:
        width *= 1.5
    # A border of empty cells spares tests at the edges.
    x, y, z = (int(count) + 4 for count in extent / width)
    origin, strides = low - 1.5 * width, np.array([1, x, x * y], np.int64)
    return Cells(_keys(points, origin, 1 / width, strides), strides, x * y * z, origin, width)


def find_pairs(
    points: Array, reach: float, grid: str, labels: Array,
    shared: bool = False, room: int = 64, among: Array | None = None,
) -> Pairs:  # fmt: skip
    """All within `reach`, except those whose `labels` (row, column) are next to each other.

    If `among` lists some of the points, the others are left out.
    """
    if among is not None and not len(among):
        return Pairs(np.empty((SHARES, room, 2), np.uint32), np.zeros(SHARES, np.int64))
    cells = place_in_cells(points if among is None else points.take(among, 0), reach, grid)
    home, ahead = GRIDS[grid](cells.keys, cells.size, _AHEAD @ cells.strides)
    starts, members = _sort_by_cell(home, len(ahead))
    if among is not None:
        members = among.take(members)
    while True:
        pairs = Pairs(np.empty((SHARES, room, 2), np.uint32), np.empty(SHARES, np.int64))
        _list_all[shared](points, labels, reach, ahead, starts, members, *pairs)
        if (needed := int(pairs.counts.max())) < room:
            return pairs
        room = 2 * needed


@kernel
def _bounds(points: Array) -> tuple[Array, Array]:
    west = east = points[0, 0]
    south = north = points[0, 1]
    bottom = top = points[0, 2]
    for i in range(len(points)):
        one_at_a_time()
        west, east = min(west, points[i, 0]), max(east, points[i, 0])
        south, north = min(south, points[i, 1]), max(north, points[i, 1])
        bottom, top = min(bottom, points[i, 2]), max(top, points[i, 2])
    low = np.array([west, south, bottom], np.float64)
    return low, np.array([east, north, top], np.float64) - low


@kernel
def _keys(points: Array, origin: Array, per_metre: float, strides: Array) -> Array:
    keys = np.empty(len(points), np.int64)
    for i in range(len(points)):
        one_at_a_time()
        key = 0
        for axis in range(3):
            key += strides[axis] * signed((points[i, axis] - origin[axis]) * per_metre)
        keys[i] = key
    return keys


@kernel
def _sort_by_cell(home: Array, cells: int) -> tuple[Array, Array]:
    """Cell c holds `members[starts[c]:starts[c + 1]]`. There are spares at the end to over-read."""
    starts, members = np.zeros(cells + 2, np.uint32), np.zeros(len(home) + 8, np.uint32)
    for cell in home:
        starts[cell + unsigned(2)] += 1
    for cell in range(2, len(starts)):
        starts[cell] += starts[cell - 1]
    for i in range(len(home)):
        following = home[i] + unsigned(1)
        members[starts[following]] = i
        starts[following] += 1
    return starts, members


@inline
def _gather(block: Array, held: int, starts: Array, members: Array, cell: int) -> int:
    first = signed(starts[unsigned(cell)])
    count = signed(starts[unsigned(cell + 1)]) - first
    # Most cells hold a few or none. Always copying eight spares a wayward branch.
    for k in range(8):
        block[unsigned(held + k)] = members[unsigned(first + k)]
    for k in range(8, count):
        one_at_a_time()
        block[unsigned(held + k)] = members[unsigned(first + k)]
    return held + count


@inline
def squared_distance(points: Array, i: int, j: int) -> float:
    x, y, z = points[i, 0] - points[j, 0], points[i, 1] - points[j, 1], points[i, 2] - points[j, 2]
    return x * x + y * y + z * z


@inline
def steps_apart(labels: Array, i: int, j: int) -> int:
    """Through the weave, where a step may be along a row, a column or a diagonal."""
    return max(abs(labels[0, i] - labels[0, j]), abs(labels[1, i] - labels[1, j]))


@kernel
def _list_share(
    points: Array, labels: Array, reach: float, ahead: Array, starts: Array, members: Array,
    first: int, end: int, ends: Array,
) -> int:  # fmt: skip
    """How many pairs it has listed in `ends`, or at least its length if they may not fit."""
    block, limit = np.empty(len(members), np.uint32), single(reach * reach)
    count = 0
    for cell in range(first, end):
        own = held = _gather(block, 0, starts, members, cell)
        for side in range(13):
            held = _gather(block, held, starts, members, signed(ahead[cell, side]))
        if count + own * held >= len(ends):
            return max(len(ends), count + own * held)
        for slot in range(own):
            i = block[slot]
            x, y, z = points[i, 0], points[i, 1], points[i, 2]
            for other in range(unsigned(slot + 1), unsigned(held)):
                one_at_a_time()
                j, at = block[other], unsigned(count)
                dx, dy, dz = points[j, 0] - x, points[j, 1] - y, points[j, 2] - z
                # Always writing, and counting only the near ones, spares another.
                ends[at, 0], ends[at, 1] = i, j
                count += dx * dx + dy * dy + dz * dz < limit
    kept = 0
    for pair in range(count):
        i, j = ends[unsigned(kept), 0], ends[unsigned(kept), 1] = ends[pair, 0], ends[pair, 1]
        kept += steps_apart(labels, i, j) > 1
    return kept


@Threaded
def _list_all(
    points: Array, labels: Array, reach: float, ahead: Array, starts: Array, members: Array,
    ends: Array, counts: Array,
) -> None:  # fmt: skip
    # Each share takes whole cells, and a like number of particles.
    cuts = np.empty(SHARES + 1, np.int64)
    for cut in range(SHARES + 1):
        cuts[cut] = np.searchsorted(starts, np.uint32(cut * signed(starts[-1]) // SHARES))
    for share in prange(SHARES):
        first, end = cuts[share], cuts[share + 1]
        counts[share] = _list_share(
            points, labels, reach, ahead, starts, members, first, end, ends[share]
        )
