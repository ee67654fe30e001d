"""How well a fit fits, and how far its values can be trusted.

Residuals are (rows, measured), with NaN for a blank. Slopes are (rows, measured, free).
"""

from typing import NamedTuple

import numpy as np

from chalklab.analysis.fitting.data import Observations
from chalklab.physics.vectors import Array

#: No column is trusted to better than this part of its scale, since the solver is not exact.
_FINEST = 1e-7
#: Slopes that are parallel to within this angle, in radians, differ only by their own error.
_PARALLEL = 1e-4


class Uncertainty(NamedTuple):
    #: Infinite for what the data do not decide.
    errors: Array
    correlation: Array
    #: Groups of parameters in which a change in one can be undone by the others.
    tangled: list[list[int]]


def rms(values: Array) -> Array:
    """Of each column, without its blanks."""
    counts = np.maximum((~np.isnan(values)).sum(axis=0), 1)
    return np.asarray(np.sqrt(np.nansum(values**2, axis=0) / counts))


def column_scales(data: Observations, guessed: Array, origins: Array) -> Array:
    """How much each column varies. Those with one unit share the largest, since some are zero."""
    own = np.maximum(np.nanstd(data.values, axis=0), 0.02 * rms(data.values - origins))
    units = np.array([item.unit or item.readout for item in data.measured])
    return np.array([own[units == u].max() or rms(guessed)[units == u].max() or 1 for u in units])


def column_noise(residuals: Array, slopes: Array | None, scales: Array) -> Array:
    """Each column's scatter, allowing for the share of the parameters that it has used up.

    A column with too few rows to show its own is given the whole table's, in proportion to scale.
    """
    known = ~np.isnan(residuals)
    squares, counts = np.nansum((residuals / scales) ** 2, axis=0), known.sum(axis=0)
    variances, spare = squares / np.maximum(counts, 1), counts.astype(float)
    for _ in range(3):
        if slopes is not None:
            weights = known / (scales * np.maximum(np.sqrt(variances), _FINEST))
            weighted = (slopes * weights[..., None]).reshape(known.size, -1)
            basis, _, _, kept = _directions(weighted)
            spare = counts - (basis[:, kept] ** 2).sum(axis=1).reshape(known.shape).sum(axis=0)
        pooled = squares.sum() / max(spare.sum(), 1)
        variances = np.where(counts < 5, pooled, squares / np.maximum(spare, 1))
    return np.asarray(scales * np.maximum(np.sqrt(variances), _FINEST))


def _directions(matrix: Array, least: float = 1e-12) -> tuple[Array, Array, Array, Array]:
    """Singular vectors and values, once each column has unit length, and which of them count."""
    lengths = np.linalg.norm(matrix, axis=0)
    left, sizes, right = np.linalg.svd(matrix / np.where(lengths, lengths, 1), full_matrices=False)
    return left, sizes, right, sizes > least


def uncertainty(residuals: Array, slopes: Array, scales: Array) -> Uncertainty:
    """The covariance is (JᵀJ)⁻¹, where J is the slopes over their columns' scatter."""
    count = slopes.shape[-1]
    slopes = slopes * ~np.isnan(residuals)[..., None]
    even = (slopes / scales[:, None]).reshape(-1, count)
    _, _, right, kept = _directions(even, _PARALLEL)
    active = np.linalg.norm(even, axis=0) > 0
    # Two parameters are tangled if a change that the data cannot see moves them both.
    unseen = (np.abs(right[~kept].T @ right[~kept]) > 1e-3) & active & active[:, None]
    groups = {tuple(np.flatnonzero(row).tolist()) for row in unseen if row.sum() > 1}
    tangled = [list(g) for g in sorted(groups) if not any(set(g) < set(o) for o in groups)]

    weighted = (slopes / column_noise(residuals, slopes, scales)[:, None]).reshape(-1, count)
    _, sizes, right, counted = _directions(weighted)
    counted &= np.arange(len(sizes)) < kept.sum()
    factor = right[counted] / sizes[counted, None]
    spread = np.linalg.norm(factor, axis=0)
    with np.errstate(all="ignore"):
        errors = spread / np.linalg.norm(weighted, axis=0)
        correlation = np.nan_to_num(factor.T @ factor / np.outer(spread, spread))
    errors[~active | unseen.diagonal() & (unseen.sum(axis=0) > 1)] = np.inf
    return Uncertainty(errors, correlation, tangled)


def decisive(residuals: Array, slopes: Array, scales: Array) -> Array:
    """The measurements that each settle something alone, and so are matched whatever they are."""
    even = (slopes * ~np.isnan(residuals)[..., None] / scales[:, None]).reshape(residuals.size, -1)
    basis, _, _, kept = _directions(even, _PARALLEL)
    return np.asarray((basis[:, kept] ** 2).sum(axis=1).reshape(residuals.shape) > 1 - 1e-6)


def unexplained(values: Array, shapes: Array) -> tuple[float, int]:
    """The sum of squares that no mix of the columns of `shapes` removes, and how many count."""
    if not shapes.size:
        return float(values @ values), 0
    basis, _, _, kept = _directions(shapes, 1e-6)
    left = values - basis[:, kept] @ (values @ basis[:, kept])
    return float(left @ left), int(kept.sum())
