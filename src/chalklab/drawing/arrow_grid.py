"""Small arrows in a crowd, such as a field of force drawn on a grid."""

from collections.abc import Callable

import numpy as np

from chalklab.drawing.camera import Box
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.shapes import Array

_SPACING = 34.0  # points
_COLUMNS, _ROWS = 45, 25


def many_arrows(
    canvas: Canvas, tails: Array, vectors: Array, role: str, width: float, opacity: float
) -> None:
    """Far cheaper than one `Canvas.arrow` each. In 3D their heads spread along x."""
    sizes = np.sqrt(np.vecdot(vectors, vectors))[:, None]
    if not (shown := sizes[:, 0] > 2 * canvas.point).any():
        return
    tails, tips, sizes = tails[shown], (tails + vectors)[shown], sizes[shown]
    along, head = vectors[shown] / sizes, np.minimum(8 * canvas.point, 0.7 * sizes)
    across = along[:, ::-1] * (-1, 1) if canvas.dimensions == 2 else np.array([1, 0, 0])
    barbs = [tips - head * (along + side * across) for side in (-0.45, 0.45)]
    starts, ends = np.concatenate([tails, *barbs]), np.concatenate([tips] * 3)
    canvas.segments(starts, ends, role, width=width, opacity=opacity)


def arrow_grid(
    canvas: Canvas, around: Box, field: Callable[[Array], Array], role: str = "acceleration"
) -> None:
    """`field` gives a vector at each row of places.

    Strengths span decades, so lengths go as the square root, and stop short of the next arrow.
    """
    gap = _SPACING * canvas.point
    middle = np.round(np.add(around[:2], around[2:]) / (2 * gap))
    cells = np.indices((_COLUMNS, _ROWS)).reshape(2, -1).T - (_COLUMNS // 2, _ROWS // 2)
    places = (middle + cells + 0.5) * gap
    vectors = field(places)
    sizes = np.hypot(*vectors.T)
    if not (shown := (sizes > 0) & (sizes < np.inf)).any():
        return
    places, vectors, sizes = places[shown], vectors[shown], sizes[shown, None]
    arrows = vectors / sizes * 0.8 * gap * np.minimum(np.sqrt(sizes / np.quantile(sizes, 0.96)), 1)
    tips, across = places + arrows / 2, arrows[:, ::-1] * (-0.16, 0.16)
    tails = [tips - arrows, tips - 0.3 * arrows + across, tips - 0.3 * arrows - across]
    canvas.segments(np.vstack(tails), np.tile(tips, (3, 1)), role, width=1.3, opacity=0.55)
