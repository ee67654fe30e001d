import math

import numpy as np
import pytest

import chalklab
from chalklab.errors import BlowUpError
from chalklab.opening import resolve
from chalklab.physics import METHODS, Particles
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.physics.mechanics.gravity.orbiting import Cluster
from chalklab.physics.model import Step


@pytest.mark.parametrize(("count", "dimensions", "softening"), [(5, 2, 0), (600, 3, 0.3)])
def test_the_force_is_the_slope_of_the_potential(count, dimensions, softening):
    random, law = np.random.default_rng(1), NewtonianGravity(2, softening)
    position, shift = random.normal(size=(2, count, dimensions))
    mass = random.uniform(1, 2, count)
    force = law.force(0, position, 0 * position, mass)
    above, below = (law.potential(position + h * shift, mass) for h in (1e-5, -1e-5))
    assert (below - above) / 2e-5 == pytest.approx(np.vdot(force, shift), rel=1e-6)
    assert np.abs(force.sum(axis=0)).max() < 1e-12 * np.abs(force).sum()


def test_the_potential_counts_a_softened_pair_once():
    position = np.array([[0.0, 0.0], [3.0, 0.0]])
    assert NewtonianGravity(1, 4).potential(position, np.array([2.0, 5.0])) == pytest.approx(-2)


def falling_pair(softening=0.0, speed=0.0, constant=1.0):
    bodies = Particles([(0, 0), (0.6, 0.8)], [(0, 0), (-0.6 * speed, -0.8 * speed)], 0.5)
    return Cluster(bodies, NewtonianGravity(constant, softening))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("pair", [falling_pair(), falling_pair(speed=1.37, constant=1e-10)])
def test_a_head_on_collision_is_named(pair, method):
    with pytest.raises(BlowUpError, match="bodies 1 and 2 collide"):
        pair.run(2, 0.01, method)


def test_the_fall_is_followed_to_the_brink_and_softening_lets_it_through():
    brink = falling_pair().run(math.pi / math.sqrt(8) - 1e-4, 0.01).position[-1]
    assert math.dist(*brink) == pytest.approx((4.5e-8) ** (1 / 3), rel=2e-3)
    path = falling_pair(softening=0.05).run(2, 0.01)
    assert path.position[-1, 1, 0] < path.position[-1, 0, 0]
    assert np.abs(path.energy_error).max() < 1e-7


@pytest.mark.parametrize(
    ("mass", "radius", "constant", "sense"), [(1, 1, 1, -1), (5.97e24, 6.8e6, 6.6743e-11, 1)]
)
def test_the_default_timing_suits_any_scale(mass, radius, constant, sense):
    speed = math.sqrt(constant * mass / radius)
    satellite = {"mass": 1e-12 * mass, "position": [radius, 0], "velocity": [0, sense * speed]}
    bodies = [satellite, {"mass": mass, "position": [0, 0]}]
    run = chalklab.run("orbits", bodies=bodies, gravitational_constant=constant, until="lap")
    assert run.final["period"] == pytest.approx(2 * math.pi * radius / speed, rel=1e-8)
    assert 400 < len(run.series["time"]) < 1100


def test_the_sectors_have_equal_areas():
    cluster = resolve("orbits").model
    state, period = cluster.start(), cluster.kepler_period
    for tick in range(600):
        cluster.advance(state, Step(tick * period / 600, period / 600, "rk4"))
    areas = [area for _, area in cluster.sectors(state, period / 11.5, 12).values()][:-1]
    rate = cluster.area_rate(cluster.bodies.position, cluster.bodies.velocity)
    # Chords cut off a share Δθ²/6 or less, and a tick turns 0.04 rad at the most.
    np.testing.assert_allclose(areas, np.full(11, rate * period / 11.5), rtol=3e-4)


@pytest.mark.parametrize(
    ("count", "words"), [(0, "at least one"), (2, "1 and 2 start at the same"), (20_001, "20,000")]
)
def test_impossible_bodies_are_explained(count, words):
    with pytest.raises(chalklab.InputError, match=words):
        chalklab.run("orbits", bodies=[{"mass": 1, "position": [1, 2]}] * count)
