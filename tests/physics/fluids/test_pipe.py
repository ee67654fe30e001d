import numpy as np
import pytest

from chalklab.physics.fluids.pipe import SteadyFlow, smooth_pipe
from chalklab.physics.model import Step

PIPE = smooth_pipe(2, 0.04, 0.01, 0.03, rise=-3, hump=5)


@pytest.mark.parametrize("rate", [0, 0.004, -0.004])
def test_bernoullis_sum_is_the_same_everywhere(rate):
    speed = rate / (np.pi * PIPE.radius**2)
    flow = SteadyFlow(PIPE, rate, 800, 9.8, 2e5)
    assert flow.speed == pytest.approx(speed, rel=1e-12)
    total = flow.pressure + 400 * speed**2 + 800 * 9.8 * PIPE.height
    assert total == pytest.approx(2e5 + 400 * speed[-1] ** 2 - 800 * 9.8 * 3, rel=1e-12)


def test_tracers_move_at_the_speed_of_the_liquid():
    flow, shares = SteadyFlow(PIPE, 0.004, 800, 9.8, 2e5), np.linspace(0.01, 0.99, 50)
    state = flow.start()
    before = flow.carried(state, shares)
    flow.advance(state, Step(0, 1e-6, "exact"))
    # A tracer has one speed through each slice, so it is off by at most half the change over one.
    allowed = np.abs(np.diff(np.log(flow.speed))).max() / 2 * 1.1
    expected = np.interp(before, PIPE.distance, flow.speed)
    assert (flow.carried(state, shares) - before) / 1e-6 == pytest.approx(expected, rel=allowed)
