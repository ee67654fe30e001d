"""Lasting contact: normal forces, friction, rolling and tipping."""

from math import atan, cos, sin, sqrt, tan

import numpy as np
import pytest
from pytest import approx

from chalklab.physics import (
    AppliedForce,
    Contact,
    Friction,
    Particles,
    RigidBody2D,
    Surface,
    UniformGravity,
    World,
)
from chalklab.physics.vectors import rotate

G = 9.8
WEIGHT = UniformGravity(G)
FLOOR = Surface([(-50, 0), (50, 0)])


def on_slope(angle, friction, above, **shape):
    """A body of 2 kg whose centre is so far `above` a slope that falls to the right."""
    slope = Surface(rotate([(-20, 0), (20, 0)], -angle))
    body = RigidBody2D(2, rotate((0, above), -angle), angle=-angle, **shape)
    return World(body, [WEIGHT, friction], constraints=[slope]), body, slope


@pytest.mark.parametrize("share", [1.0001, 0.9999, 0.5])
def test_a_disc_rolls_if_friction_is_a_third_of_the_slope_and_else_slips(share):
    friction = share * tan(0.5) / 3
    world, disc, slope = on_slope(0.5, Friction(friction), 0.2, radius=0.2)
    now, grip = world.step(1), min(share, 1) * 2 * G * sin(0.5) / 3
    assert now.friction(disc, slope) == approx(grip, rel=1e-9)
    assert now.velocity[0] == approx(rotate((G * sin(0.5) - grip / 2, 0), -0.5), rel=1e-9)
    assert now.spin[0] == approx(-grip * 0.2 / disc.inertia, rel=1e-9)
    assert now.heat == approx(grip * G * sin(0.5) * max(1 - share, 0) / 2, abs=1e-9)


@pytest.mark.parametrize("method", ["adaptive", "verlet", "rk4"])
def test_a_bowling_ball_skids_until_it_has_five_sevenths_of_its_speed(method):
    ball = RigidBody2D(5, (0, 0.1), radius=0.1, inertia=0.4 * 5 * 0.01, velocity=(7, 0))
    world = World(ball, [WEIGHT, Friction(0.3, 0.2)], constraints=[FLOOR])
    assert world.run(3, 0.25, method, "stick").time[-1] == approx(2 / (0.2 * G))
    now = world.step(1.5, method)
    assert (now.velocity[0, 0], now.spin[0], now.heat) == approx((5, -50, 2.5 * 49 * 2 / 7))


@pytest.mark.parametrize(
    ("friction", "slope", "does"),
    [(0.6, 0.499, "stays"), (0.6, 0.501, "tips"), (0.4, 0.399, "stays"), (0.4, 0.7, "slides")],
)
def test_a_box_twice_as_tall_as_wide_tips_or_slides(friction, slope, does):
    angle = atan(slope)
    now = on_slope(angle, Friction(friction), 0.2, size=(0.2, 0.4))[0].step(0.1)
    assert (now.spin[0] < -1e-9) == (does == "tips")
    if does != "tips":
        gain = max(G * (sin(angle) - friction * cos(angle)), 0)
        assert now.velocity[0] == approx(rotate((0.1 * gain, 0), -angle), abs=1e-10)


@pytest.mark.parametrize("wall_friction", [0, 0.3])
@pytest.mark.parametrize("share", [1.01, 0.99])
def test_a_ladder_stands_only_above_its_least_angle(share, wall_friction):
    """tan θ = (1 - μ μ_wall) / 2μ"""
    angle, wall = atan(share * (1 - 0.4 * wall_friction) / 0.8), Surface([(0, 0), (0, 5)])
    middle = np.array([2 * cos(angle), 2 * sin(angle)]) + 5e-4 * np.array([sin(angle), cos(angle)])
    ladder = RigidBody2D(10, middle, size=(4, 1e-3), angle=-angle)
    contacts = [Contact(ladder, FLOOR, friction=0.4), Contact(ladder, wall, friction=wall_friction)]
    now = World(ladder, [WEIGHT], constraints=contacts).step(0.2)
    assert (abs(now.spin[0]) < 1e-9) == (share > 1)
    if share > 1 and not wall_friction:
        assert now.normal(ladder, wall) == approx(10 * G / 2 / tan(angle), rel=1e-3)
        assert now.friction(FLOOR, ladder) == approx(now.normal(ladder, wall))


@pytest.mark.parametrize(
    ("places", "shares"),
    [
        ((-1, 0.5), (1 / 3, 2 / 3)),
        ((-1, 0, 1), (1 / 3, 1 / 3, 1 / 3)),
        ((-1.2, -0.2, 0.8), (7 / 30, 1 / 3, 13 / 30)),
        ((-1.25, -0.25, 0.75, 1.75), (0.325, 0.275, 0.225, 0.175)),
        ((-0.1, 0.9, 1.9), (0.9, 0.1, 0)),
    ],
)
def test_supports_share_a_plank_as_equal_springs_that_cannot_pull(places, shares):
    plank = RigidBody2D(6, (0, 0.05), size=(4, 0.1))
    posts = [Surface([(x, -1), (x, 0)]) for x in places]
    now = World(plank, [WEIGHT], constraints=posts).step(1)
    assert [now.normal(plank, post) / (6 * G) for post in posts] == approx(shares, abs=1e-9)


def test_a_block_pushes_a_smooth_wedge_back():
    s, c = 0.6, 0.8
    wedge = RigidBody2D(5, (0, 0), corners=[(0, 0), (4, 0), (0, 3)])
    block = RigidBody2D(2, (1 + 0.1 * s, 2.25 + 0.1 * c), size=(0.4, 0.2), angle=-atan(0.75))
    now = World([wedge, block], [WEIGHT], constraints=[FLOOR]).step(0.5)
    assert now.velocity[0] == approx([-0.5 * 2 * G * s * c / (5 + 2 * s * s), 0], abs=1e-9)
    assert now.normal(block, wedge) == approx(2 * 5 * G * c / (5 + 2 * s * s))
    assert now.momentum[0] == approx(0, abs=1e-9)


@pytest.mark.parametrize(("pull", "top", "bottom"), [(10, 2, 2), (30, 0.3 * G, (30 - 0.3 * G) / 4)])
def test_stacked_blocks_move_as_one_until_the_upper_slips(pull, top, bottom):
    lower, upper = RigidBody2D(4, (0, 0.1), size=(3, 0.2)), RigidBody2D(1, (0, 0.3), size=(1, 0.2))
    parts = [FLOOR, Contact(lower, upper, friction=Friction(0.5, 0.3))]
    now = World([lower, upper], [WEIGHT, AppliedForce(lower, (pull, 0))], [], parts).step(0.3)
    assert now.velocity[:, 0] == approx([0.3 * bottom, 0.3 * top])
    assert now.normal(lower, FLOOR) == approx(5 * G)


@pytest.mark.parametrize("ratio", [1e6, 1e12, 1e-12])
def test_a_stack_bears_any_ratio_of_masses(ratio):
    lower = RigidBody2D(1, (0, 0.5), size=(1, 1))
    upper = RigidBody2D(ratio, (0.2, 1.5), size=(1, 1))
    now = World([lower, upper], [WEIGHT, Friction(0.5)], constraints=[FLOOR]).step(2)
    assert now.position == approx(np.array([(0, 0.5), (0.2, 1.5)]), abs=1e-8)
    assert now.normal(lower, upper) == approx(ratio * G, rel=1e-6, abs=0)
    assert now.normal(lower, FLOOR) == approx((ratio + 1) * G)


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
def test_a_particle_skids_to_a_stop_in_v_squared_over_two_mu_g(method):
    world = World(Particles((0, 0), (4, 0)), [WEIGHT, Friction(0.5)], constraints=[FLOOR])
    now = world.step(2, method)
    assert now.position[0] == approx([16 / G, 0], abs=1e-7)
    assert (now.events, now.heat) == (("stick",), approx(8))


def test_a_late_push_is_reported_as_a_slip():
    box = RigidBody2D(1, (0, 0.1), size=(1, 0.2))
    forces = [WEIGHT, Friction(0.5), AppliedForce(box, (6, 0), start=0.7)]
    assert World(box, forces, constraints=[FLOOR]).run(2, 1, stop_at="slip").time[-1] == approx(0.7)


def test_a_smooth_ball_leaves_a_corner_a_third_of_its_radius_down():
    ball = RigidBody2D(1, (0, 1), radius=1, velocity=(0.1, 0))
    world = World(ball, [WEIGHT], constraints=[Surface([(-3, 0), (0, 0)])])
    height = (2 + 0.01 / G) / 3
    assert world.step(1.6).velocity[0, 0] == approx(height * sqrt(G * height))
