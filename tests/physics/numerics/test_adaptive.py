"""The adaptive method takes no sample twice, and loses nothing by that."""

import numpy as np

from chalklab.physics.numerics.integrators import Adaptive, Phase


def test_each_try_after_the_first_takes_six_samples_and_ends_where_a_fresh_one_would():
    taken = []

    def driven(time, x, v):
        taken.append((time, *x, *v))
        return np.sin(3 * time) - 40 * x, v * v

    method, now = Adaptive(), Phase(0.0, np.ones(1), np.zeros(1), np.zeros(1))
    steps = list(method.cover(driven, now, 0.5))
    assert len(taken) == len(set(taken)) and len(taken) % 6 == 1
    assert len(taken) // 6 > len(steps) > 3  # Some tries were too long.
    for length, later in steps:
        now = method.step(driven, now, length)
        assert np.hstack(now).tolist() == np.hstack(later).tolist()
