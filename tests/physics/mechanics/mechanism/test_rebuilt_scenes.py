"""Four scenes, built again from the library's parts, and held to those scenes' own checks."""

from math import radians

import numpy as np
import pytest

from chalklab.analysis.verify import run_until
from chalklab.opening import resolve
from chalklab.physics import (
    Apex,
    Contact,
    DistanceConstraint,
    Friction,
    LinearDrag,
    Particles,
    Pulley,
    RigidBody2D,
    String,
    Surface,
    UniformGravity,
    World,
    vectors,
)
from chalklab.runtime.runner import measure, theory
from chalklab.runtime.setups import make
from chalklab.runtime.verdicts import Verdict


def run_scene(name, values, until):
    return run_until(make(type(resolve(name).scene), values), until)


def hold_to_checks(runner, **rebuilt):
    """Each of the scene's checks, with the rebuilt world's value in place of its readout."""
    assert rebuilt.keys() == {check.readout for check in runner.scene.checks.values()}
    for check in runner.scene.checks.values():
        expected = theory(runner.scene, check, runner.view())
        verdict = Verdict(check, rebuilt[check.readout], expected)
        assert verdict.passed, verdict


def atwood(scene):
    masses = Particles([(-0.1, 0), (0.1, 0)], mass=[scene.mass_1, scene.mass_2])
    cord = String(0, 1, over=[Pulley((0, 3 * scene.travel), 0.1, scene.pulley_mass)])
    return World(masses, [UniformGravity(scene.gravity)], constraints=[cord]), cord


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"pulley_mass": 0},
        {"mass_1": 1.05, "mass_2": 1, "pulley_mass": 0.1, "travel": 2},
        {"mass_1": 0.1, "mass_2": 10, "pulley_mass": 20, "gravity": 1.62},
    ],
)
def test_atwood(values):
    runner = run_scene("atwood", values, "finish")
    world, cord = atwood(runner.scene)
    now = world.step(runner.view().time)
    hold_to_checks(
        runner,
        acceleration=-now.acceleration[0, 1],
        tension_1=now.tension(cord),
        distance=-now.position[0, 1],
        velocity=-now.velocity[0, 1],
    )


def incline(scene):
    angle = -radians(scene.angle)
    slope = Surface(vectors.rotate([(-200, -0.25), (200, -0.25)], angle))
    velocity = vectors.polar(scene.initial_velocity, angle)
    crate = RigidBody2D(
        scene.mass, (0, 0), size=(0.5, 0.5), angle=angle, velocity=velocity, turns=False
    )
    forces = [
        UniformGravity(scene.gravity),
        Friction(scene.static_friction, scene.kinetic_friction),
    ]
    return World(crate, forces, constraints=[slope]), slope


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"angle": 15},
        {"angle": 35, "initial_velocity": -8},
        {"angle": 10, "initial_velocity": 5},
        {"angle": 22, "initial_velocity": -3, "mass": 1e6},
        {"angle": 30, "static_friction": 0, "kinetic_friction": 0},
        {"angle": 30, "static_friction": 0.2, "kinetic_friction": 0.7},
        {"angle": 90},
    ],
)
def test_incline(values):
    runner = run_scene("incline", values, 3.0)
    world, slope = incline(runner.scene)
    now, downhill = world.step(3.0), vectors.polar(1, -radians(runner.scene.angle))
    hold_to_checks(runner, distance=now.position[0] @ downhill, normal_force=now.normal(0, slope))


def pendulum(scene):
    bob = Particles(vectors.rotate((0, -scene.length), radians(scene.amplitude)), mass=scene.mass)
    forces = [UniformGravity(scene.gravity), LinearDrag(scene.damping)]
    return World(bob, forces, [Apex()], [rod := DistanceConstraint((0, 0), bob)]), rod


@pytest.mark.parametrize(
    "values",
    [{}, {"amplitude": -10, "length": 5, "mass": 0.1}, {"amplitude": 175}, {"gravity": 1.62}],
)
def test_pendulum(values):
    runner = run_scene("pendulum", values, 2.5)
    world, rod = pendulum(runner.scene)
    period = 2 * world.run(10, 1, stop_at="apex").time[-1]
    hold_to_checks(runner, period=period, tension=world.step(2.5).tension(rod))


def test_a_damped_pendulum_which_has_no_check_follows_the_scene():
    runner = run_scene("pendulum", {"amplitude": 90, "damping": 0.4}, 2.0)
    now = pendulum(runner.scene)[0].step(2.0)
    assert now.position == pytest.approx(runner.view().position, abs=1e-8)
    assert now.heat == pytest.approx(measure(runner.scene, "heat", runner.view()))


def rolling(scene):
    """Each racer has a lane of its own, above the last."""
    angle, radius = -radians(scene.angle), scene.radius
    racers, parts = [], [Contact(friction=scene.friction)]
    for lane, factor in enumerate(scene.factors):
        top, inertia = 4 * radius * lane, factor * scene.mass * radius**2
        place = vectors.rotate((0, top + radius), angle)
        racers.append(RigidBody2D(scene.mass, place, radius=radius, inertia=inertia))
        parts.append(Surface(vectors.rotate([(-1, top), (5 * scene.length, top)], angle)))
    return World(racers, [UniformGravity(scene.gravity)], constraints=parts), parts


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"angle": 30, "height": 4, "friction": 0.2},
        {"friction": 0},
        {"shapes": ["sphere", "hoop"], "mass": 7, "radius": 0.05, "angle": 70},
    ],
)
def test_rolling(values):
    runner = run_scene("rolling", values, "finish")
    world, times = rolling(runner.scene)[0], measure(runner.scene, "times", runner.view())
    start, speeds = world.now.position, np.zeros(len(times))
    for time in sorted(set(times)):
        now, arrived = world.step(time - world.now.time), times == time
        speeds[arrived] = vectors.length(now.velocity[arrived])
        assert vectors.length(now.position - start)[arrived] == pytest.approx(runner.scene.length)
    hold_to_checks(runner, speeds=speeds)
