"""Arithmetic in lanes against the same in NumPy."""

import math

import numba
import numpy as np
import pytest

from chalklab.physics.collisions.records import record, table
from chalklab.physics.compiled import gather, load, scatter, store

POINT = record(tag="i8", x="f8", y="f8", z="f8")
GROUP = record(rows="(8,)u4", single="(8,)f4", double="(8,)f8")


def test_each_lane_gets_what_a_float_would():
    @numba.njit
    def work(points, groups):
        for group in groups:
            x, y = gather(points, group.rows, "x", "y")
            w = load(group.single)
            scatter(points, group.rows, "y", "z", (min(x, -y, 0.25), max(w, 1 / y) - 2 * x))
            store(group.double, math.sqrt(x * x + y * y) * (x < y) + (w > 0) + (w == 0))
            store(group.single, x / 3)

    random, points, groups = np.random.default_rng(0), table(POINT, 30), table(GROUP, 2)
    points["x"], points["y"] = random.normal(size=(2, 30))
    groups["rows"] = rows = random.permutation(30)[:16].reshape(2, 8)
    groups["single"] = random.integers(-2, 3, (2, 8)) / 4
    x, y, w, expected = points["x"][rows], points["y"][rows], groups["single"].copy(), points.copy()
    expected["y"][rows] = np.minimum(np.minimum(x, -y), 0.25)
    expected["z"][rows] = np.maximum(w, 1 / y) - 2 * x
    work(points, groups)
    assert points.tolist() == expected.tolist()
    assert groups["double"] == pytest.approx(
        np.hypot(x, y) * (x < y) + (w > 0) + (w == 0), rel=1e-15
    )
    assert np.array_equal(groups["single"], (x / 3).astype(np.float32))


def test_fields_that_are_not_side_by_side_are_refused():
    @numba.njit
    def work(points, groups):
        gather(points, groups[0].rows, "x", "z")

    with pytest.raises(numba.TypingError, match="gather"):
        work(table(POINT, 1), table(GROUP, 1))
