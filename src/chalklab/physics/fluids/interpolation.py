"""Bilinear interpolation of a wind between the centres of square cells, compiled."""

from chalklab.physics.compiled import kernel, one_at_a_time, unfused
from chalklab.physics.vectors import Array


@unfused
def _locate(place: float, edge: float, cell: float, cells: int) -> tuple[int, float]:
    """The last centre before a place, and the share of the way to the next. NaN is at the first."""
    along = (place - edge) / cell - 0.5
    along = min(along, cells - 1.001) if along > 0 else 0.0
    return int(along), along - int(along)


@unfused
def _blend(grid: Array, row: int, column: int, up: float, right: float) -> float:
    return (
        grid[row, column] * ((1 - right) * (1 - up))
        + grid[row, column + 1] * (right * (1 - up))
        + grid[row + 1, column] * ((1 - right) * up)
        + grid[row + 1, column + 1] * (right * up)
    )


@kernel
def interpolate(
    vx: Array, vy: Array, left: float, bottom: float, cell: float, places: Array, found: Array
) -> None:
    """Fill each row of `found` with the wind at that row of `places`."""
    for n in range(len(places)):
        one_at_a_time()
        column, right = _locate(places[n, 0], left, cell, vx.shape[1])
        row, up = _locate(places[n, 1], bottom, cell, vx.shape[0])
        found[n, 0] = _blend(vx, row, column, up, right)
        found[n, 1] = _blend(vy, row, column, up, right)
