import math
from functools import partial

import numpy as np
import pytest

from chalklab import InputError
from chalklab.errors import BlowUpError
from chalklab.physics import (
    ConservativeForce,
    Force,
    Ground,
    LorentzForce,
    Particles,
    QuadraticDrag,
    UniformField,
    UniformGravity,
    World,
)

BOB = Particles(position=(1, 0), velocity=(0, 1), mass=2)
ORDERS = {"euler": 1, "semi-implicit": 1, "verlet": 2, "rk4": 4}


def spring(position):
    return -8 * position


def stored(position):
    return 4 * position @ position


def gravity(x, m):
    return -m * x / np.linalg.norm(x) ** 3


def driven(t, x, v):
    return -8 * x - 0.5 * v + (math.cos(3 * t), 0)


@pytest.mark.parametrize("force", [spring, gravity, driven])
def test_the_measured_orders(force):
    found = World(BOB, [force]).compare(until=math.pi, dt=0.05)
    assert {name: found[name].order for name in ORDERS} == pytest.approx(ORDERS, abs=0.1)
    assert found["adaptive"].order is None and found["adaptive"].errors[0] < 1e-8


def test_errors_costs_and_drift_agree_with_theory():
    found = World(BOB, [spring]).compare(until=2, dt=0.05)
    for method, each in found.items():
        time = each.trajectory.time
        exact = np.stack([np.cos(2 * time), np.sin(2 * time) / 2], axis=1)
        strayed = np.linalg.norm(each.trajectory.position[:, 0] - exact, axis=1).max()
        assert each.errors[0] == pytest.approx(strayed, abs=1e-11), method
    assert found["euler"].evaluations.tolist() == [40, 80, 160, 320]
    assert (found["verlet"].evaluations[0], found["rk4"].evaluations[0]) == (41, 160)
    # Each of Euler's steps multiplies a spring's energy by 1 + (ω dt)².
    assert found["euler"].energy_drift == pytest.approx(5 * (1.01**40 - 1))
    assert str(found).splitlines()[1].split()[::2] == ["euler", "+2.44e+00", "40"]


@pytest.mark.parametrize("method", ["euler", "semi-implicit", "verlet", "rk4", "adaptive"])
def test_the_drift_needs_no_potential(method):
    without = World(BOB, [spring]).run(5, 0.1, method)
    known = World(BOB, [ConservativeForce(spring, stored)]).run(5, 0.1, method)
    assert known.energy[0] == 5
    assert without.energy_error == pytest.approx(known.energy - 5, abs=1e-10)


def test_a_function_moves_particles_as_the_law_does_through_bounces():
    def drag(velocity):
        return -0.1 * np.linalg.norm(velocity) * velocity

    balls = Particles([(0, 1), (0, 2)], [(3, 0), (1, 1)], [1, 2])
    ground = [Ground(restitution=0.8)]
    ours = World(balls, [lambda mass: (0, -9.81 * mass), drag], ground).run(2, 0.01, "rk4")
    laws = World(balls, [UniformGravity(), QuadraticDrag(1, 1, 0.2)], ground).run(2, 0.01, "rk4")
    assert ours.position == pytest.approx(laws.position, abs=1e-10)
    assert np.abs(ours.energy_error).max() < 1e-6


def test_ways_to_write_the_same_force():
    def meddling(position, velocity):
        position *= -8
        velocity[:] = 0
        return position

    def stiff(k, position, m=1):
        return -k * m * position

    expected = World(BOB, [spring]).run(1, 0.1, "rk4").position
    for force in (
        meddling,
        lambda x, /: list(-8 * x),
        lambda *, position, k=8: -k * position,
        partial(stiff, 4),
        partial(stiff, 8, m=1),
    ):
        assert World(BOB, force).run(1, 0.1, "rk4").position == pytest.approx(expected)
    swings = [lambda x: -math.sin(x), lambda x: -np.sin(x), lambda x: [-math.sin(x[0])]]
    assert (
        len({World(Particles(1.0), swing).run(1, 0.1).position[-1, 0, 0] for swing in swings}) == 1
    )
    assert World(Particles(0.0), [lambda: 2]).run(1, 0.1).position[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("force", "words"),
    [
        (lambda x: -1.0, "a single number. It must return 2 numbers"),
        (lambda x: [1, 2, 3], r"shape \(3,\)"),
        (lambda x: np.ones((2, 2)), r"shape \(2, 2\)"),
        (lambda x: [x, 0], "must return 2 numbers"),
        (lambda x: "up", "returned 'up'"),
        (lambda x: x * 1j, "must return 2 numbers"),
        (lambda x: None, "lack a `return`"),
        (lambda x: np.sqrt(-x), r"NaN at t = 0 s, position \(1, 0\)"),
        (lambda x: 1 / x, "infinite"),
        (lambda t: (1 / t, 0), "division by zero"),
        (lambda pos: pos, "'pos'.*Did you mean 'position'"),
        (lambda x, k: x, "'k'.*default"),
        (lambda *given: given, "'given'"),
        (np.zeros(2), "must be a function"),
        (UniformGravity, "is a class"),
    ],
)
def test_a_mistake_is_named_at_once(force, words):
    with pytest.raises(InputError, match=words):
        World(BOB, [force])


@pytest.mark.parametrize(
    ("potential", "words"),
    [
        (lambda x: -stored(x), "does not match.* 8 N where F is -8 N"),
        (lambda x: 4 * x**2, "one number"),
        (lambda x, v: 0, "'v'"),
    ],
)
def test_a_wrong_potential_is_named(potential, words):
    with pytest.raises(InputError, match=words):
        World(BOB, [ConservativeForce(spring, potential)])


def test_mistakes_that_show_only_later():
    class Flat(Force):
        def force(self, time, position, velocity, mass):
            return np.ones(2)

    with pytest.raises(InputError, match=r"Flat.force .* \(1, 2\).* not \(2,\)"):
        World(BOB, [Flat()]).run(1, 0.1)
    with pytest.raises(InputError, match="None"):
        World(BOB, [lambda x, t: -x if t < 0.5 else None]).compare(1, 0.1)
    rooted = World(BOB, [lambda t: (np.sqrt(0.5 - t), 0)])
    with pytest.raises(BlowUpError, match=r"NaN at t = 0\.5"):
        rooted.run(1, 0.1, "rk4")
    with pytest.raises(InputError, match=r"NaN at t = 0\.5"):
        rooted.compare(1, 0.1)


def test_one_method_that_blows_up_costs_the_others_nothing():
    found = World(Particles(2.0), [lambda x: -(x**3)]).compare(12, 0.4, ["euler", "rk4"])
    assert "euler stopped at t" in str(found) and found["euler"].trajectory.time[-1] < 12
    assert found["rk4"].failure is None and found["rk4"].order == pytest.approx(4, abs=0.7)


def test_an_exact_method_has_no_order():
    found = World(BOB, [UniformGravity()]).compare(1, 0.1)
    assert found["euler"].order == pytest.approx(1)
    assert found["verlet"].order is None and found["rk4"].order is None


def test_boris_is_compared_too():
    magnet = LorentzForce(1.0, magnetic=UniformField((0, 0, 2)))
    world = World(Particles((1, 0, 0), (0, 1, 0)), [magnet, spring])
    world.run(1, 0.1, "boris")
    boris = world.compare(1, 0.05, "boris")["boris"]
    assert boris.order == pytest.approx(2, abs=0.1) and boris.evaluations[0] == 20


@pytest.mark.parametrize(
    "settings", [(0, 0.1), (1, 0), ("1 s", 0.1), (1, None), (1, 0.1, []), (1, 0.1, ["rk5"])]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        World(BOB, [spring]).compare(*settings)


@pytest.mark.parametrize(
    ("start", "size", "speed"), [(7.3, 1, 0), (0.015, 1e-12, 0), (0.5, 1e9, 0), (3, 1, 1e-30)]
)
def test_a_push_that_switches_on_at_rest_gives_its_impulse(start, size, speed):
    def push(time):
        return size * (start < time < start + 0.2), 0.0

    path = World(Particles(position=(0, 0), velocity=(speed, 0)), [push]).run(start + 0.5, dt=0.01)
    assert path.velocity[-1, 0, 0] == pytest.approx(0.2 * size, rel=1e-7)
    assert path.position[-1, 0, 0] == pytest.approx(0.08 * size, rel=1e-7)
