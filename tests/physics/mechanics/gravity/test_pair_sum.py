import subprocess
import sys

import numpy as np
import pytest

import chalklab
from chalklab.opening import resolve
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.runtime.runner import Runner


@pytest.mark.parametrize(
    ("count", "dimensions", "softening", "size"),
    [(2, 3, 0, 1), (513, 2, 0, 1e-25), (1100, 3, 0.01, 1), (97, 3, 0, 1e29), (90, 3, 1e25, 1)],
)
def test_the_compiled_sum_is_the_plain_one_to_rounding(count, dimensions, softening, size):
    random, law = np.random.default_rng(2), NewtonianGravity(3, softening)
    position, mass = size * random.normal(size=(count, dimensions)), random.uniform(1, 9, count)
    field, potential = law.pull(position, mass)
    fast_field, fast_potential = law.pull(position, mass, compiled=True)
    misses = np.linalg.norm(fast_field - field, axis=1) / np.linalg.norm(field, axis=1)
    assert misses.max() < 1e-12 and np.median(misses) < 3e-15
    assert fast_potential == pytest.approx(potential, rel=1e-14, abs=0)


def test_a_cloud_has_the_same_bits_on_any_number_of_threads():
    runs = [chalklab.start("solar-system", preset="cloud", count=777, threads=n) for n in (1, 2)]
    for run in runs:
        run.step(20)
    np.testing.assert_equal(*(run.state for run in runs))
    np.testing.assert_equal(*(run.readouts for run in runs))


@pytest.mark.parametrize(("method", "sums"), [("verlet", 1), ("euler", 1), ("rk4", 4)])
def test_a_tick_with_its_readouts_and_picture_repeats_no_sum(method, sums, monkeypatch):
    runner = Runner(resolve("solar-system", {"count": 100}, "cloud", method), threads=1)
    calls, pull = [], NewtonianGravity.pull
    monkeypatch.setattr(NewtonianGravity, "pull", lambda *given: calls.append(1) or pull(*given))
    for _ in range(5):
        earlier = runner.snapshot().now.state
        runner.step()
        runner.readouts()
        runner.model.forces(runner.model.between(earlier, runner.state, 0.5), 0)
    assert len(calls) == 5 * sums
    fresh = pull(runner.model.gravity, runner.state["coordinates"], runner.model.mass)[1]
    assert runner.readouts()["potential_energy"] == pytest.approx(fresh, rel=1e-13)


def test_a_crowd_in_the_plane_is_compiled_and_keeps_its_energy():
    places = np.random.default_rng(3).normal(size=(100, 2))
    bodies = [{"mass": 0.01, "position": place} for place in places]
    values = {"bodies": bodies, "gravitational_constant": 1, "softening": 0.1}
    assert resolve("orbits", values).model.compiled
    final = chalklab.run("orbits", until=0.5, dt=0.05, **values).final
    assert final["kinetic_energy"] > 0.01 and final["energy_ratio"] == pytest.approx(1, abs=1e-8)


def test_the_planets_never_wait_for_the_compiler():
    script = (
        "import chalklab, sys; chalklab.start('solar-system').step(2); "
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
