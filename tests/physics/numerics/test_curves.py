import numpy as np
import pytest

from chalklab.physics.numerics import dop853
from chalklab.physics.numerics.taylor import Taylor

START = np.array([1.0, 0.0, 0.0])


def swing(time, row):
    """x = cos t, with the account adding up x."""
    return [row[1], -row[0], row[0]]


def exact(time):
    return np.array([np.cos(time), -np.sin(time), np.sin(time)])


def test_a_step_is_of_eighth_order_and_its_curve_of_seventh():
    curves = [dop853.Dop853(1.0).attempt(swing, 0, START, dt, 1).curve for dt in (0.8, 0.4)]
    ends = [np.abs(curve.end - exact(curve.length)).max() for curve in curves]
    middles = [np.abs(c.at(0.4 * c.length) - exact(0.4 * c.length)).max() for c in curves]
    # One step's error is of one power more than the order.
    assert np.log2(ends[0] / ends[1]) == pytest.approx(9, abs=0.3)
    assert np.log2(middles[0] / middles[1]) == pytest.approx(8, abs=0.4)


def test_a_step_that_errs_too_much_is_refused_with_a_shorter_one_to_try():
    curve, scale = dop853.Dop853().attempt(swing, 0, START, 1.0, 1)
    assert curve is None
    shorter = dop853.Dop853().attempt(swing, 0, START, scale, 1).curve
    assert shorter.end == pytest.approx(exact(scale), abs=dop853.TOLERANCE)


def test_a_series_follows_half_a_turn_to_rounding():
    def pushed(time, row):
        return [row[1], 3 - row[0], 0.0]

    curve = Taylor().attempt(pushed, 0, START, np.pi, 1).curve
    for time in (0.3, 2.0, np.pi):
        assert curve.at(time)[0] == pytest.approx(3 - 2 * np.cos(time), abs=1e-14)
    assert Taylor().attempt(pushed, 0, START, 30.0, 1).curve is None
