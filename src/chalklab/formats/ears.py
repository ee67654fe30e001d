"""Cutting a flat, concave outline into triangles, for where mapbox-earcut is not to be had."""

import numpy as np

from chalklab.drawing.meshes import Array


def clip_ears(outline: Array) -> Array:
    """Rows of three places in `outline`, which is (corners, 2) and may touch itself.

    An ear is a corner that bulges, and whose triangle holds no dented corner. Every simple polygon
    has two (Meisters, 1975), and cutting one off leaves a smaller polygon.

    >>> clip_ears(np.array([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], float)).tolist()
    [[1, 2, 3], [3, 4, 0], [0, 1, 3]]
    """
    points = outline[:, 0] + 1j * outline[:, 1]
    if _turn(0, points, np.roll(points, -1)).sum() < 0:
        points = points.conj()  # So that it runs anticlockwise.
    count = len(points)
    before, after = [count - 1, *range(count - 1)], [*range(1, count), 0]
    turns = _turn(points[before], points, points[after])
    dented = turns <= 0
    ears, corner, passed = [], 0, 0
    while count > 2:
        left, right = before[corner], after[corner]
        # An outline that crosses itself may have no ear. After a lap any bulge will do, and
        # after two, any corner.
        laps = passed // count
        if turns[corner] > 0:
            cut = laps > 0 or not _holds(points[[left, corner, right]], points[dented])
        else:
            cut = laps > 1 or (turns[corner] == 0 and _is_spike(points[[left, corner, right]]))
        if not cut:
            corner, passed = right, passed + 1
            continue
        ears += [(left, corner, right)] if turns[corner] > 0 else []
        after[left], before[right], dented[corner] = right, left, False
        for end in (left, right):
            turns[end] = _turn(points[before[end]], points[end], points[after[end]])
            dented[end] = turns[end] <= 0
        # Passing over a corner avoids a fan of slivers.
        corner, passed, count = after[right], 0, count - 1
    return np.array(ears, np.int64).reshape(-1, 3)


def _turn(first: Array | complex, second: Array, third: Array) -> Array:
    """Twice the triangle's area, which is positive if it runs anticlockwise."""
    one, other = second - first, third - first
    return one.real * other.imag - one.imag * other.real


def _holds(triangle: Array, points: Array) -> bool:
    """Its edges count, but not its corners, where the two sides of a slit meet."""
    corners = triangle[:, None]
    inside = (_turn(corners, corners[[1, 2, 0]], points) >= 0) & (points != corners)
    return bool(inside.all(axis=0).any())


def _is_spike(line: Array) -> bool:
    """Of three points in a line: whether the path stops at the second, or turns back there."""
    return bool(((line[1] - line[0]) * (line[2] - line[1]).conjugate()).real <= 0)
