import numpy as np
import pytest

from chalklab.physics.model import Step
from chalklab.physics.nuclear import binding, reactor
from chalklab.physics.nuclear.decay import Sample, grown_in
from chalklab.physics.nuclear.reactor import Reactor
from chalklab.physics.relativity.four_momentum import MEV


def test_counts_scatter_as_the_binomial_distribution_says():
    left = [Sample(100, 1.0, seed=(seed,)).census(1.0)[0] for seed in range(1000)]
    assert np.mean(left) == pytest.approx(50, abs=0.6)
    assert np.std(left) == pytest.approx(5, abs=0.45)


@pytest.mark.parametrize("daughter", [0.01, 1.0, 1 + 1e-13, 50.0])
def test_a_chain_follows_bateman(daughter):
    times = np.array([0.1, 1, 3, 20])
    expected = 100_000 * grown_in(times, 1.0, daughter)
    counted = Sample(100_000, 1.0, daughter).census(times)[1]
    assert (np.abs(counted - expected) < 4 * np.sqrt(expected) + 1).all()


def test_a_half_life_is_measured_from_a_small_part_of_one():
    sample = Sample(10**6, 7.0)
    sample.advance(state := sample.start(), Step(0, 0.1, "exact"))
    assert sample.measured_half_life(state) == pytest.approx(7, rel=0.04)


@pytest.mark.parametrize(
    ("a", "z", "measured"), [(40, 20, 8.551), (120, 50, 8.505), (238, 92, 7.57)]
)
def test_binding_energies_are_within_one_percent(a, z, measured):
    assert binding.binding_energy(a, z) / a / MEV == pytest.approx(measured, rel=0.01)


def test_the_curve_peaks_near_iron():
    assert 54 <= 10 + binding.best_binding(np.arange(10, 250)).argmax() <= 64


def ran(core, dt=5e-5, until=0.005):
    state = core.start()
    for tick in range(round(until / dt)):
        core.advance(state, Step(tick * dt, dt, ""))
    return state


@pytest.mark.parametrize("dt", [1e-5, 1e-3])
def test_a_reflected_core_multiplies_as_the_chances_say_at_any_step(dt):
    core = Reactor(0.009, 1, 0, reflector=True, starting=4000)
    state = ran(core, dt)
    assert state["fates"][reactor.LEAKED] == state["fates"][reactor.ROD] == 0
    error = 1.25 / np.sqrt(state["family"][0])
    assert core.multiplication(state) == pytest.approx(
        core.predicted_multiplication(), abs=4 * error
    )


def test_deeper_rods_lower_k():
    cores = [Reactor(0.02, 1, depth, starting=3000) for depth in (0, 0.5, 1)]
    out, half, full = (core.multiplication(ran(core)) for core in cores)
    assert out > half + 0.1 > full + 0.2


def test_the_rods_shut_down_even_the_liveliest_core():
    core = Reactor(0.05, 2, 0, reflector=True)
    state = ran(core, until=0.03)
    assert state["tripped"] and not len(state["neutrons"])
