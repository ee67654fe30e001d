"""Hundreds of random machines: none hangs, gains energy or lets one body pass through another.

CHALKLAB_MACHINES=2000 tries more of them.
"""

import os
from contextlib import suppress

import machines
import numpy as np
import pytest

from chalklab.errors import BlowUpError
from chalklab.physics.mechanics.mechanism.world import Mechanism

COUNT, BATCH = int(os.environ.get("CHALKLAB_MACHINES", "240")), 20
#: A machine that takes more steps than this, in half a second, is taken to hang.
MOST_STEPS = 3000


@pytest.fixture
def steps(monkeypatch):
    taken, settle = [0], Mechanism.settle

    def counted(*given):
        taken[0] += 1
        assert taken[0] < MOST_STEPS, "it hangs"
        return settle(*given)

    monkeypatch.setattr(Mechanism, "settle", counted)
    return taken


@pytest.mark.parametrize("first", range(0, COUNT, BATCH))
def test_a_random_machine_keeps_its_energy_and_its_bodies_apart(first, steps):
    for seed in range(first, first + BATCH):
        steps[0] = 0
        assert machines.faults_of(machines.machine(seed, most=4), 0.5, looks=8) is None, seed


@pytest.mark.parametrize("method", ["euler", "semi-implicit", "verlet", "rk4"])
def test_no_method_lets_a_body_through_another(method, steps):
    """These methods may gain or lose energy, and show it. A fast spin may blow them up."""
    finished = 0
    for seed in range(8):
        steps[0], built = 0, machines.machine(seed, most=3)
        with suppress(BlowUpError):
            fault = machines.faults_of(built, 0.3, looks=30, method=method, allowed=np.inf)
            assert fault is None, seed
            finished += 1
    assert finished >= 6


def test_the_search_for_overlaps_finds_one():
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    assert machines.overlap((square, 0), (square + (0.75, 0.1), 0)) == pytest.approx(0.25)
    assert machines.overlap((square, 0), (np.array([(1.3, 1.4)]), 0.6)) == pytest.approx(0.1)
    assert machines.overlap((square, 0), (square + 2, 0)) < 0
