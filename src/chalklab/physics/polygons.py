"""Convex polygons whose corners are complex numbers, x + iy."""

from collections.abc import Sequence


def clipped(corners: Sequence[complex], through: complex, inward: complex) -> list[complex]:
    """The part on the `inward` side of a line.

    >>> clipped([0j, 2 + 0j, 2j], through=1 + 0j, inward=1 + 0j)
    [(1+0j), (2+0j), (1+1j)]
    """
    depths = [((corner - through) * inward.conjugate()).real for corner in corners]
    kept = []
    for index, (corner, depth) in enumerate(zip(corners, depths, strict=True)):
        following = (index + 1) % len(corners)
        if depth >= 0:
            kept.append(corner)
        if depth * depths[following] < 0:
            kept.append(
                corner + (corners[following] - corner) * depth / (depth - depths[following])
            )
    return kept


def area_and_centre(corners: Sequence[complex]) -> tuple[float, complex]:
    """Summed over a fan of triangles, whose corners run anticlockwise.

    >>> area_and_centre([0j, 3 + 0j, 3j])
    (4.5, (1+1j))
    """
    area, moment = 0.0, 0j
    for index in range(2, len(corners)):
        a, b = corners[index - 1] - corners[0], corners[index] - corners[0]
        triangle = (a.conjugate() * b).imag / 2
        area, moment = area + triangle, moment + triangle * (a + b) / 3
    return (area, corners[0] + moment / area) if area else (0.0, 0j)
