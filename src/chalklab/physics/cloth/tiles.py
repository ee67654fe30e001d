"""Pick out the parts of a cloth that other cloth is near, so that only those are searched.

Smooth cloth cannot touch itself close by (Volino and Magnenat-Thalmann, "Efficient Self-Collision
Detection on Smoothly Discretized Surface Animations using Geometrical Shape Regularity", 1994). So
a square tile of particles is passed over if it and the tiles round it are smooth, and its bounding
sphere is out of reach of all the others. The finer the cloth, the more of it that spares.
"""

import numpy as np

from chalklab.physics.cloth.neighbours import Pairs, find_pairs
from chalklab.physics.cloth.records import REACH, ZERO, single, unsigned
from chalklab.physics.cloth.vec3 import dot, load_row, minus, plus, times
from chalklab.physics.cloth.weave import Weave, grid_labels
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: Particles along a tile's side.
TILE = 4
#: With fewer particles in a row, so few tiles are alone that it saves nothing.
WORTH_TILING = 80
#: In spacings: the most that three particles in a line may bow, and still be smooth. It is 23°.
SMOOTH = 0.4


def find_near_pairs(points: Array, weave: Weave, grid: str, shared: bool, room: int) -> Pairs:
    """The pairs of particles that may touch before any has gone far."""
    among = crowded_particles(points, weave, grid) if weave.columns >= WORTH_TILING else None
    return find_pairs(points, REACH * weave.spacing, grid, weave.labels, shared, room, among)


def crowded_particles(points: Array, weave: Weave, grid: str) -> Array:
    """Those whose tiles cannot be passed over."""
    shape = weave.cloths, -(-weave.rows // TILE), -(-weave.columns // TILE)
    cloths, reach = points.reshape(weave.cloths, -1, 3), REACH * weave.spacing
    spheres, crowded = np.empty((*shape, 4), np.float32), np.zeros(shape, np.bool_)
    _measure_tiles(cloths, weave.rows, weave.columns, float(weave.spacing), spheres, crowded)
    listed = spheres.reshape(-1, 4)
    centres, widest = np.ascontiguousarray(listed[:, :3]), 2 * float(listed[:, 3].max())
    near = find_pairs(centres, widest + reach, grid, grid_labels(*shape), room=4 * len(centres))
    _mark_near_tiles(listed, *near, reach, crowded.reshape(-1))
    spread = crowded.repeat(TILE, 1).repeat(TILE, 2)[:, : weave.rows, : weave.columns]
    return np.flatnonzero(spread).astype(np.uint32)


@inline
def _is_rough(points: Array, i: int, offset: int, spacing: float) -> bool:
    before, after = load_row(points, i - offset), load_row(points, i + offset)
    chord = minus(after, before)
    bow = minus(plus(before, after), times(load_row(points, i), single(2)))
    bent = dot(bow, bow) > single((SMOOTH * spacing) ** 2)
    return bent | (dot(chord, chord) < single((REACH * spacing) ** 2))


@inline
def _measure_tile(
    points: Array, rows: int, columns: int, top: int, left: int, spacing: float, sphere: Array
) -> bool:
    """Write its centre and radius in `sphere`, and say whether it is rough."""
    bottom, right = min(top + TILE, rows), min(left + TILE, columns)
    first, last = top * columns + left, (bottom - 1) * columns + right - 1
    centre = times(plus(load_row(points, first), load_row(points, last)), single(0.5))
    farthest, rough = ZERO, False
    for row in range(top, bottom):
        for column in range(left, right):
            one_at_a_time()
            i = row * columns + column
            out = minus(load_row(points, i), centre)
            farthest = max(farthest, dot(out, out))
            if 0 < column < columns - 1:
                rough |= _is_rough(points, i, 1, spacing)
            if 0 < row < rows - 1:
                rough |= _is_rough(points, i, columns, spacing)
    sphere[0], sphere[1], sphere[2] = centre
    sphere[3] = np.sqrt(farthest)
    return rough


@kernel
def _measure_tiles(
    cloths: Array, rows: int, columns: int, spacing: float, spheres: Array, crowded: Array
) -> None:
    """Find the bounding spheres. A rough tile crowds itself, and those round it."""
    for cloth in range(len(cloths)):
        points, marks = cloths[cloth], crowded[cloth]
        for down, across in np.ndindex(marks.shape):
            sphere = spheres[cloth, down, across]
            if _measure_tile(points, rows, columns, TILE * down, TILE * across, spacing, sphere):
                marks[max(down - 1, 0) : down + 2, max(across - 1, 0) : across + 2] = True


@kernel
def _mark_near_tiles(
    spheres: Array, ends: Array, counts: Array, reach: float, crowded: Array
) -> None:
    for share in range(len(counts)):
        for pair in range(unsigned(counts[share])):
            i, j = ends[share, pair, 0], ends[share, pair, 1]
            apart = minus(load_row(spheres, i), load_row(spheres, j))
            if dot(apart, apart) < (spheres[i, 3] + spheres[j, 3] + reach) ** 2:
                crowded[i] = crowded[j] = True
