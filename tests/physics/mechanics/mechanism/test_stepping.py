"""`step`, `run` and `compare`, and the events that a user asks for."""

from math import hypot, sqrt

import numpy as np
import pytest
from pytest import approx

from chalklab.physics import (
    METHODS,
    Apex,
    Contact,
    DistanceConstraint,
    Ground,
    Particles,
    Pulley,
    RigidBody2D,
    RigidBody3D,
    Spring,
    String,
    Surface,
    UniformGravity,
    World,
)

G = 9.8
WEIGHT = [UniformGravity(G)]


def pendulum(events=()):
    return World(Particles((0.6, -0.8)), WEIGHT, events, [DistanceConstraint((0, 0), 0)])


def bouncing():
    box = RigidBody2D(1, (0, 0.4), size=(0.4, 0.2), angle=0.3)
    parts = [Surface([(-5, 0), (5, 0)]), Contact(friction=0.3, restitution=0.5)]
    return World(box, WEIGHT, constraints=parts)


def tumbling():
    return World(RigidBody3D(1, (0, 0, 0), size=(1, 2, 3), spin=(1, 2, 0)), WEIGHT)


def thrown():
    return World(Particles((0, 0.2), (1, 1)), WEIGHT, [Ground(restitution=0.5)])


def crowd():
    return World(Particles([(1, 2, 3), (0, -1, 2)], [(3, 1, 0), (1, 2, -2)], [2, 5]), WEIGHT)


def on_a_line():
    return World(Particles([[1], [2]], [[3], [1]], [2, 5]), WEIGHT)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("make", [pendulum, bouncing, tumbling, thrown, crowd, on_a_line])
def test_steps_follow_the_path_of_a_run(make, method):
    world = make()
    steps = [world.now, *(world.step(1 / 16, method) for _ in range(6))]
    path = world.run(6 / 16, 1 / 16, method)
    assert world.now is steps[-1]
    for name, column in vars(path).items():
        values = [getattr(each, name) for each in steps]
        assert values == [None] * 7 if column is None else np.array(values) == approx(column)


def test_the_method_and_the_step_may_change_along_the_way():
    world = pendulum()
    for dt, method in [(0.3, "adaptive"), (0.01, "rk4"), (0.19, "adaptive")]:
        now = world.step(dt, method)
    assert now.position == approx(pendulum().step(0.5).position, abs=1e-8)


def test_an_instant_keeps_its_values():
    rod = DistanceConstraint((0, 0), 0)
    world = World(Particles((0.6, -0.8)), WEIGHT, constraints=[rod])
    first = world.now
    first.position[:] = 0
    assert world.step(0.3).position == approx(pendulum().step(0.3).position)
    assert (first.time, first.tension(rod)) == approx((0, 0.8 * G))


def test_parts_can_serve_in_two_worlds_at_once():
    ball = RigidBody2D(1, (0, -1), radius=0.1)
    cord = String((0, 0), ball)
    worlds = [World(ball, [UniformGravity(g)], constraints=[cord]) for g in (1, 2)]
    assert [world.step(1).tension(cord) for world in worlds] == approx([1, 2])


def test_each_method_keeps_its_order_on_a_rod():
    results = pendulum().compare(0.32, 0.04)
    orders = {method: each.order for method, each in results.items() if method != "adaptive"}
    assert list(orders.values()) == approx([1, 1, 2, 4], abs=0.2), orders
    assert results["adaptive"].errors[0] < 1e-8
    for each in results.values():
        assert np.hypot(*each.trajectory.position[:, 0].T) == approx(1, abs=1e-9)


def test_each_method_keeps_its_order_on_a_tumbling_box():
    exact = tumbling().step(0.4).orientation
    for method, order in {"euler": 1, "verlet": 2, "rk4": 4}.items():
        rough, fine = (
            np.abs(tumbling().run(0.4, dt, method).orientation[-1] - exact).max()
            for dt in (0.04, 0.02)
        )
        assert np.log2(rough / fine) == approx(order, abs=0.25), method


def test_euler_s_error_is_shown_and_not_booked_as_heat():
    now = (world := World(Particles([[1]]), [Spring((-5,), 0, 4, length=5)])).now
    for _ in range(10):
        now = world.step(0.1, "euler")
    assert (now.energy_error, now.heat) == approx((2 * (1.04**10 - 1), 0))


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
def test_the_apex_of_a_swing_is_as_high_as_its_start(method):
    path = pendulum([Apex()]).run(3, 0.02, method, stop_at="apex")
    assert path.position[-1, 0] == approx([-0.6, -0.8], abs=1e-6)


@pytest.mark.parametrize("method", ["adaptive", "verlet"])
def test_a_mass_flies_on_when_its_partner_lands(method):
    """The lighter has v² = 2 a h by then, and rises v² / 2g more."""
    cord = String(0, 1, [Pulley((0, 5), 0.1)])
    masses = Particles([(-0.1, 1), (0.1, 1)], mass=[3, 1])
    world = World(masses, WEIGHT, [Ground(), Apex(particle=1)], [cord])
    assert world.run(2, 0.1, method, "landing").time[-1] == approx(sqrt(4 / G))
    assert world.run(2, 0.1, method, "apex").position[-1, :, 1] == approx([0, 2.5])
    assert world.step(0.8, method).heat == approx(1.5 * G)


@pytest.mark.parametrize("restitution", [0, 0.5])
@pytest.mark.parametrize("axes", [1, 2, 3])
def test_the_ground_acts_alike_with_and_without_a_solver(axes, restitution):
    ball, ground = Particles(np.ones(axes), np.ones(axes)), [Ground(restitution=restitution)]
    free, solved = (World(each, WEIGHT, ground).step(0.9) for each in (ball, [ball]))
    assert solved.position == approx(free.position)
    assert (solved.heat, solved.events) == (approx(free.heat), free.events)


def test_what_has_landed_on_the_ground_stays_and_what_is_on_a_surface_can_be_lifted():
    cord = String(0, 1, [Pulley((0, 5), 0.1)], length=7.5 + 0.1 * np.pi + 1)
    masses, later = Particles([(-0.1, 0), (0.1, 2.5)], mass=[1, 3]), sqrt(2 / G) + 0.1
    assert World(masses, WEIGHT, [Ground()], [cord]).step(later).position[:, 1] == approx([0, 1.5])
    now = World(masses, WEIGHT, constraints=[cord, Surface([(-1, 0), (1, 0)])]).step(later)
    assert now.velocity[0, 1] == approx(0.75 * sqrt(2 * G) + 0.1 * G / 2)


def test_a_lone_particle_stands_for_its_own_number():
    bob, floor = Particles((0, 0), mass=2), Surface([(-1, 0), (1, 0)])
    bodies = [Particles([(3, 3), (4, 4)]), bob]
    now = World(bodies, [*WEIGHT, Spring((0, 1), bob, 10, length=0.5)], [], [floor]).step(0.1)
    assert now.normal(bob, floor) == now.normal(np.int64(2), floor) == approx(2 * G - 5)


@pytest.mark.parametrize("force", [UniformGravity(G), lambda mass: (0, -G * mass)])
@pytest.mark.parametrize("body", [Particles((0, 0)), RigidBody2D(1, (0, 0), radius=0.1)])
def test_a_body_can_rest_on_the_very_origin(body, force):
    """There, its own coordinates are no measure of what error is small."""
    wires = [String((-0.9, 0.3), 0), String((0.7, 0.4), 0)]
    now = World(body, [force], constraints=wires).step(1)
    assert now.tension(wires[0]) == approx(G * 0.7 / 0.57 * hypot(0.9, 0.3))
