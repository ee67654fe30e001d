"""Rigid bodies, rods and ball joints in three dimensions."""

from math import cos, pi, sin, sqrt

import numpy as np
import pytest
from pytest import approx

from chalklab.physics import (
    AppliedForce,
    DistanceConstraint,
    Particles,
    PinConstraint,
    RigidBody3D,
    Spring,
    String,
    UniformGravity,
    World,
    quaternions,
)
from chalklab.physics.mechanics.rotation.top import Top, launch

G = 9.8
WEIGHT = [UniformGravity(G)]


@pytest.mark.parametrize("kind", [String, DistanceConstraint])
def test_a_conical_pendulum_goes_round_in_its_period(kind):
    radius, drop, link = 2 * sin(0.7), 2 * cos(0.7), kind((0, 0, 0), 0)
    rate = sqrt(G / drop)
    bob = Particles((radius, 0, -drop), (0, rate * radius, 0), mass=3)
    now = World(bob, WEIGHT, constraints=[link]).step(pi / 2 / rate)
    assert now.position[0] == approx([0, radius, -drop], abs=1e-8)
    assert now.tension(link) == approx(3 * G / cos(0.7))


def test_a_spherical_pendulum_keeps_its_energy_and_its_momentum_about_the_vertical():
    bob = Particles((0.8, 0, -0.6), (0, 1, 0))
    path = World(bob, WEIGHT, constraints=[DistanceConstraint(0, (0, 0, 0))]).run(1.5, 0.05)
    assert path.angular_momentum[:, 2] == approx(0.8, rel=1e-8)
    assert path.energy == approx(0.5 - 0.6 * G, rel=1e-8)
    assert path.position[:, 0, 2].min() < -0.9


def test_a_top_on_a_ball_joint_agrees_with_the_top_about_its_pivot():
    spin, turn = launch(spin=20, tilt=0.6, heading=0.3, push=1)
    moments, arm = (0.01, 0.012, 0.02), quaternions.rotate(turn, (0, 0, 0.1))
    top = RigidBody3D(
        1.5, arm, inertia=moments, orientation=turn, spin=spin, velocity=np.cross(spin, arm)
    )
    pin = PinConstraint(top, (0, 0, 0))
    now = World(top, WEIGHT, constraints=[pin]).step(0.4)
    expected = Top(1.5, np.diag(moments), spin, turn, (0, 0, 0.1), G).run(0.4, 0.4)
    assert now.position == approx(expected.position[-1], abs=1e-8)
    assert now.velocity == approx(expected.velocity[-1], abs=1e-7)
    assert now.pin_force(pin) == approx(1.5 * (now.acceleration[0] + (0, 0, G)))


def test_a_box_flips_about_its_middle_axis_and_keeps_its_angular_momentum():
    box = RigidBody3D(2, (0, 0, 0), size=(0.1, 0.2, 0.3), spin=(0.3, 6, 0))
    path = World(box).run(2.5, 0.25)
    assert path.angular_momentum == approx(np.tile(box.inertia * (0.3, 6, 0), (11, 1)), abs=1e-9)
    assert path.kinetic_energy == approx(box.inertia @ (0.09, 36, 0) / 2, rel=1e-8)
    assert min(quaternions.rotate(q, (0, 1, 0))[1] for q in path.orientation[:, 0]) < -0.95


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
def test_a_thrown_ball_turns_steadily_about_the_world_s_axis(method):
    start = quaternions.about((1, 2, 3), 1.0)
    ball = RigidBody3D(1, (0, 0, 0), radius=0.1, orientation=start, spin=(0, 3, 4))
    path = World(ball, WEIGHT).run(0.5, 0.02, method)
    turned = quaternions.product(quaternions.about((0, 3, 4), 2.5), start)
    assert path.orientation[-1, 0] == approx(turned, abs=2e-7)
    assert path.spin[-1, 0] == approx([0, 3, 4], abs=2e-6)
    assert path.position[-1, 0] == approx([0, 0, -G / 8])


def test_a_push_off_centre_gives_a_torque():
    turn = quaternions.about((0, 0, 1), pi / 2)
    box = RigidBody3D(2, (0, 0, 0), inertia=(1, 2, 2.5), orientation=turn)
    now = World(box, [AppliedForce(box.at((0, 0.5, 0)), (0, 0, 4))]).step(1e-3)
    assert now.spin[0] == approx([1e-3 * 0.5 * 4 / 2, 0, 0], abs=1e-12)
    assert now.work == approx(now.kinetic_energy)


def test_bodies_that_are_joined_in_free_flight_keep_both_momenta():
    a = RigidBody3D(2, (0, 0, 0), size=(1, 0.2, 0.3), spin=(1, 0, 2))
    b = RigidBody3D(1, (1, 0, 0), radius=0.4, velocity=(0, 1, 1))
    spring = Spring(a.at((0, 0.1, 0.1)), 2, 8, damping=0.5)
    pin = PinConstraint(a, (0.5, 0, 0), b)
    path = World([a, b, Particles((0, 1, 0), (0, 1, 0))], [spring], constraints=[pin]).run(0.4, 0.1)
    expected = a.inertia * (1, 0, 2) + (0, -1, 1)
    assert path.angular_momentum == approx(np.tile(expected, (5, 1)), abs=1e-8)
    assert path.momentum == approx(np.tile([0, 2, 1], (5, 1)), abs=1e-9)
    assert path.energy_error == approx(0, abs=1e-8)


def test_two_ball_joints_make_a_hinge_and_share_the_door_s_weight():
    door = RigidBody3D(20, (0.4, 0, 1), size=(0.8, 0.04, 2))
    pins = [PinConstraint(door, (0, 0, height)) for height in (0.2, 1.8)]
    now = World(door, WEIGHT, constraints=pins).step(0.5)
    assert now.pin_force(pins[0]) == approx([20 * G / 4, 0, 10 * G], abs=1e-7)
    assert now.pin_force(pins[1]) == approx([-20 * G / 4, 0, 10 * G], abs=1e-7)
