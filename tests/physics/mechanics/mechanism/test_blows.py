"""Collisions of discs, lines and polygons."""

from math import cos, sin, sqrt

import numpy as np
import pytest
from pytest import approx

from chalklab.physics import (
    Contact,
    Particles,
    PinConstraint,
    RigidBody2D,
    String,
    Surface,
    UniformGravity,
    World,
)

G = 9.8
WEIGHT = [UniformGravity(G)]
FLOOR = Surface([(-50, 0), (50, 0)])
DISC, BOX = {"radius": 0.5}, {"size": (1, 1)}
ARROWHEAD = {"corners": [(0.5, 0), (-0.25, 0.3), (-0.25, -0.3)]}


@pytest.mark.parametrize("e", [0, 0.6, 1])
@pytest.mark.parametrize(
    ("one", "other"), [(DISC, DISC), (BOX, DISC), (BOX, BOX), (ARROWHEAD, BOX)]
)
def test_a_head_on_collision(one, other, e):
    a = RigidBody2D(2, (0, 0), velocity=(3, 0), **one)
    b = RigidBody2D(3, (2, 0), velocity=(-1, 0), **other)
    now = World([a, b], constraints=[Contact(restitution=e)]).step(0.5)
    assert now.velocity == approx(np.array([(0.6 - 2.4 * e, 0), (0.6 + 1.6 * e, 0)]), abs=1e-9)
    assert now.heat == approx(0.6 * 16 * (1 - e * e), abs=1e-9)
    assert now.events == ("impact",)


@pytest.mark.parametrize("ratio", [1e12, 1e-12])
def test_the_lighter_rebounds_from_the_far_heavier(ratio):
    a, b = RigidBody2D(ratio, (0, 0), velocity=(1, 0), **DISC), RigidBody2D(1, (2, 0), **BOX)
    now = World([a, b], constraints=[Contact(restitution=1)]).step(2)
    expected = np.array([ratio - 1, 2 * ratio]) / (ratio + 1)
    assert now.velocity[:, 0] == approx(expected, rel=1e-9, abs=0)


def test_equal_discs_glance_off_at_a_right_angle():
    a, b = RigidBody2D(1, (0, 0), velocity=(5, 0), **DISC), RigidBody2D(1, (2, 0.6), **DISC)
    now = World([a, b], constraints=[Contact(a, b, restitution=1)]).step(1)
    assert now.velocity == approx(np.array([(1.8, -2.4), (3.2, 2.4)]))


def test_a_box_that_lands_on_a_corner_is_set_spinning():
    box = RigidBody2D(2, (0, 1), angle=0.3, velocity=(0, -3), **BOX)
    world = World(box, constraints=[Contact(box, FLOOR, restitution=0.8)])
    arm = (sin(0.3) - cos(0.3)) / 2
    impulse = 1.8 * 3 / (1 / 2 + arm**2 / box.inertia)
    now = world.step((1 - (sin(0.3) + cos(0.3)) / 2) / 3 + 0.005)
    assert now.velocity[0, 1] == approx(impulse / 2 - 3)
    assert now.spin[0] == approx(impulse * arm / box.inertia)


@pytest.mark.parametrize("friction", [0, 0.1, 0.8])
def test_a_rough_floor_turns_a_ball_s_sideways_speed_into_spin(friction):
    ball = RigidBody2D(1, (0, 1), velocity=(3, -2), **DISC)
    now = World(ball, constraints=[FLOOR, Contact(friction=friction, restitution=0.5)]).step(1)
    lost = min(friction * 1.5 * 2, 3 / 3)  # It slides throughout, or else comes to roll.
    assert (*now.velocity[0], now.spin[0]) == approx((3 - lost, 1, -4 * lost))
    assert now.energy_error == approx(0, abs=1e-9)


@pytest.mark.parametrize("gap", [0, 1e-3])
@pytest.mark.parametrize("swung", [1, 2])
def test_newton_s_cradle_sends_out_as_many_as_came(swung, gap):
    balls = [
        RigidBody2D(1, (n * (1 + gap) - (n < swung), 0), velocity=(2 * (n < swung), 0), **DISC)
        for n in range(5)
    ]
    now = World(balls, constraints=[Contact(restitution=1)]).step(1)
    assert now.velocity[:, 0] == approx([0] * (5 - swung) + [2] * swung, abs=1e-9)


@pytest.mark.parametrize("e", [1, 0.5])
def test_a_hinge_takes_nothing_from_a_bounce(e):
    bar = RigidBody2D(2, (0.5, 0), size=(1, 0.02), spin=-2, velocity=(0, -1))
    stop = Surface([(0.7, -0.5), (0.7, -0.2)])
    parts = [PinConstraint(bar, (0, 0)), Contact(bar, stop, restitution=e)]
    assert World(bar, constraints=parts).step(0.3).spin[0] == approx(2 * e)


@pytest.mark.parametrize("method", ["adaptive", "verlet"])
def test_a_ball_s_bounces_end_when_their_series_does(method):
    ball = RigidBody2D(2, (0, 1.5), **DISC)
    world = World(ball, WEIGHT, constraints=[FLOOR, Contact(restitution=0.5)])
    fall = sqrt(2 / G)
    assert world.step(1.5 * fall, method).position[0, 1] == approx(0.75)
    assert world.step(1.45 * fall, method).normal(ball, FLOOR) == 0
    now = world.step(0.06 * fall, method)
    assert (now.normal(ball, FLOOR), now.heat) == approx((2 * G, 2 * G))
    assert world.step(10, method).events == ()


def test_a_ballistic_pendulum_rises_by_the_speed_that_momentum_leaves():
    block = RigidBody2D(1.99, (0, -2), size=(0.2, 0.2))
    bullet = RigidBody2D(0.01, (-1, -2), radius=0.005, velocity=(400, 0))
    parts = [String((0, 0), block), Contact(bullet, block, sticky=True)]
    now = World([block, bullet], constraints=parts).step(0.003)
    assert now.momentum[0] == approx(4, rel=1e-5)
    assert now.heat == approx(800 - 4, rel=1e-6)


def test_putty_that_sticks_off_centre_keeps_the_angular_momentum():
    bar = RigidBody2D(3, (0, 0), size=(0.2, 2))
    putty = RigidBody2D(1, (-1, 0.8), radius=0.1, velocity=(4, 0))
    now = World([bar, putty], constraints=[Contact(sticky=True)]).step(1.5)
    inertia = bar.inertia + putty.inertia + 0.75 * (0.2**2 + 0.8**2)
    assert now.spin == approx(-0.75 * 4 * 0.8 / inertia)
    assert (*now.momentum, now.angular_momentum) == approx((4, 0, -3.2), abs=1e-8)


def test_rough_polygons_keep_both_momenta():
    bodies = [
        RigidBody2D(2, (-2, 0.2), velocity=(3, 0), spin=2, **ARROWHEAD),
        RigidBody2D(1, (0, 0), angle=0.4, **BOX),
        RigidBody2D(3, (2, -0.3), velocity=(-2, 0), spin=-5, **DISC),
    ]
    path = World(bodies, constraints=[Contact(friction=0.4, restitution=0.7)]).run(1.5, 0.25)
    assert path.momentum == approx(0, abs=1e-9)
    assert path.angular_momentum == approx(path.angular_momentum[0])
    assert path.energy[-1] < 0.9 * path.energy[0]
    assert path.energy_error == approx(0, abs=1e-8)


@pytest.mark.parametrize("method", ["adaptive", "euler", "rk4"])
@pytest.mark.parametrize(
    "bullet",
    [
        Particles((-1, 0), (1000, 0)),
        RigidBody2D(0.01, (-1, 0), radius=1e-3, velocity=(1000, 0)),
        RigidBody2D(0.01, (-1, 0), size=(2e-3, 2e-3), velocity=(1000, 0)),
    ],
    ids=["particle", "disc", "box"],
)
def test_a_bullet_does_not_pass_through_a_line_in_one_long_step(bullet, method):
    parts = [Surface([(0, -0.01), (0, 0.01)]), Contact(restitution=1)]
    assert World(bullet, constraints=parts).step(0.1, method).velocity[0] == approx([-1000, 0])


def tumble(scale, mass):
    box = RigidBody2D(mass, (0, scale), size=(0.6 * scale, 0.3 * scale), angle=0.5)
    ball = RigidBody2D(2 * mass, (0.1 * scale, 2 * scale), radius=0.2 * scale)
    parts = [Surface([(-9 * scale, 0), (9 * scale, 0)]), Contact(friction=0.4, restitution=0.3)]
    now = World([box, ball], WEIGHT, constraints=parts).step(0.7 * sqrt(scale))
    return np.array([*now.position.ravel() / scale, *now.angle, now.heat / scale / mass])


def test_a_tumble_is_the_same_at_any_scale():
    usual = tumble(1, 1)
    assert usual[-1] > 1
    for scale, mass in ((1e-2, 1e-6), (1e-6, 1e-18), (1e4, 1e12)):
        assert tumble(scale, mass) == approx(usual, abs=1e-5)
