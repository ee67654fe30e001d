import numpy as np
import pytest

from chalklab.physics.relativity.four_momentum import four_momentum, invariant, split
from chalklab.physics.relativity.spacetime import (
    light_path,
    measured_length,
    seen_velocity,
    traced_tick,
)


def test_velocities_add_as_their_rapidities_do():
    for first, second in np.random.default_rng(0).normal(size=(20, 2)):
        seen = seen_velocity(np.tanh(first), np.tanh(second))
        assert seen == pytest.approx(np.tanh(first - second), rel=1e-9)


@pytest.mark.parametrize("beta", [0, 5e-9, -0.6, 0.999999])
def test_a_clock_along_the_motion_keeps_time_with_one_across_it(beta):
    gap, motion = np.array([measured_length(1, beta), 0]), np.array([beta, 0])
    there_and_back = light_path(gap, motion) + light_path(-gap, motion)
    assert there_and_back / 299_792_458 == pytest.approx(traced_tick(1, beta), rel=1e-9, abs=0)


@pytest.mark.parametrize("heading", [0, 1, 2.5, -2])
def test_a_decay_in_flight_conserves_energy_and_momentum(heading):
    parent = four_momentum(1115.7, 4000, 0.7)
    proton, pion = split(parent, 938.3, 139.6, heading)
    assert proton + pion == pytest.approx(parent)
    assert (invariant(proton), invariant(pion)) == pytest.approx((938.3, 139.6))
