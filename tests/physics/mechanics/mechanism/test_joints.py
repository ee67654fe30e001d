"""Strings, pulleys, rods and pins in the plane, against their closed forms."""

from math import cos, hypot, pi, radians, sin, sqrt

import numpy as np
import pytest
from pytest import approx

from chalklab.errors import OutOfReachError
from chalklab.physics import (
    AppliedForce,
    DistanceConstraint,
    Friction,
    Particles,
    PinConstraint,
    Pulley,
    RigidBody2D,
    Spring,
    String,
    Surface,
    UniformGravity,
    World,
)
from chalklab.physics.mechanics.double_pendulum import DoublePendulum
from chalklab.physics.mechanics.pendulum import exact_period, hanging

G = 9.8
WEIGHT = [UniformGravity(G)]


def atwood(left, right, wheel):
    cord = String(0, 1, over=[Pulley((0, 0), 0.1, wheel)])
    masses = Particles([(-0.1, -5), (0.1, -5)], mass=[left, right])
    return World(masses, WEIGHT, constraints=[cord]), cord


@pytest.mark.parametrize("method", ["adaptive", "verlet", "rk4"])
@pytest.mark.parametrize("wheel", [0, 4])
def test_an_atwood_machine_shares_its_acceleration_with_the_pulley(wheel, method):
    world, cord = atwood(3, 2, wheel)
    a, now = G / (5 + wheel / 2), world.step(0.5, method)
    assert now.position[:, 1] == approx([-5 - a / 8, -5 + a / 8], abs=1e-11)
    assert now.tension(cord) == approx(3 * (G - a), rel=1e-11)
    assert now.kinetic_energy == approx((5 + wheel / 2) * (a / 2) ** 2 / 2, rel=1e-11)
    # The weights' torque about the axle is all that there is.
    assert now.angular_momentum == approx(G * 0.1 * 0.5, rel=1e-11)


@pytest.mark.parametrize("ratio", [1e3, 1e6, 1e12, 1e-12])
def test_the_tension_holds_at_any_ratio_of_masses(ratio):
    world, cord = atwood(ratio, 1, 0)
    now = world.step(0.5)
    assert now.tension(cord) == approx(2 * ratio * G / (ratio + 1), rel=1e-9, abs=0)
    assert now.velocity[1, 1] == approx(0.5 * G * (ratio - 1) / (ratio + 1), rel=1e-9)


@pytest.mark.parametrize("wheel", [0, 2])
def test_a_movable_pulley_halves_the_pull_and_must_itself_be_lifted_and_spun(wheel):
    load = RigidBody2D(4, (0, -3.5), size=(0.1, 0.1), turns=False)
    weight = RigidBody2D(5, (0.6, -2), size=(0.1, 0.1))
    over = [Pulley((0.4, 0), 0.2), Pulley((0, -3), 0.2, wheel, on=load)]
    cord = String(weight, (-0.2, 0), over)
    now = World([load, weight], WEIGHT, constraints=[cord]).step(0.4)
    rise = G * (2 * 5 - 4 - wheel) / (4 * 5 + 4 + 1.5 * wheel)
    assert now.velocity == approx(0.4 * np.array([(0, rise), (0, -2 * rise)]), abs=1e-10)
    assert now.tension(cord) == approx(5 * (G - 2 * rise), rel=1e-10)
    assert now.energy_error == approx(0, abs=1e-9)


@pytest.mark.parametrize(("hung", "moves"), [(0.7, False), (1.5, True)])
def test_a_hanging_mass_drags_a_cart_only_if_it_beats_static_friction(hung, moves):
    cart, table = RigidBody2D(2, (-2, 0.1), size=(0.4, 0.2)), Surface([(-3, 0), (0, 0)])
    weight = RigidBody2D(hung, (0.2, -0.5), radius=0.05)
    cord = String(cart, weight, [Pulley((0.1, 0), 0.1)])
    now = World([cart, weight], [*WEIGHT, Friction(0.4, 0.3)], constraints=[table, cord]).step(0.5)
    a = moves * G * (hung - 0.3 * 2) / (hung + 2)
    assert now.position[0] == approx([-2 + a / 8, 0.1], abs=1e-10)
    assert now.tension(cord) == approx(hung * (G - a))
    assert now.friction(cart, table) == approx(0.3 * 2 * G if moves else hung * G)
    assert now.heat == approx(0.3 * 2 * G * a / 8, abs=1e-10)


@pytest.mark.parametrize(("kind", "degrees"), [(String, 80), (DistanceConstraint, 160)])
def test_a_pendulum_has_the_elliptic_period(kind, degrees):
    angle, link = radians(degrees), kind((0, 0), 0)
    world = World(Particles(hanging(2, angle), mass=3), WEIGHT, constraints=[link])
    assert world.now.tension(link) == approx(3 * G * cos(angle))
    now = world.step(exact_period(2, G, angle) / 4)
    assert now.position[0] == approx([0, -2], abs=1e-8)
    assert now.tension(link) == approx(3 * G * (3 - 2 * cos(angle)), rel=1e-8)
    assert now.events == ()


def test_a_hinged_bar_swings_as_a_pendulum_of_length_i_over_m_d():
    bar = RigidBody2D(2, (0.5, 0), size=(1, 0.1))
    pin, inertia = PinConstraint(bar, (0, 0)), bar.inertia + 2 * 0.5**2
    world = World(bar, WEIGHT, constraints=[pin])
    assert world.now.pin_force(pin) == approx([0, 2 * G * bar.inertia / inertia])
    now, spin = world.step(exact_period(inertia, G, pi / 2) / 4), -sqrt(2 * G / inertia)
    assert (now.angle[0], now.spin[0]) == approx((-pi / 2, spin), rel=1e-8)
    assert now.pin_force(pin) == approx([0, 2 * G + spin**2], abs=1e-6)
    assert now.angular_momentum == approx(inertia * spin, rel=1e-8)


def test_a_double_pendulum_agrees_with_its_equations_in_angles():
    first = hanging(1, 2.0)
    bobs = Particles([first, first + hanging(0.6, -1.0)], mass=[2, 1])
    rods = [DistanceConstraint((0, 0), 0), DistanceConstraint(0, 1)]
    path = World(bobs, WEIGHT, constraints=rods).run(1.5, 0.25)
    expected = DoublePendulum((1, 0.6), (2, 1), (2.0, -1.0), gravity=G).run(1.5, 0.25)
    assert path.position == approx(expected.position, abs=1e-6)


def test_a_string_goes_slack_where_the_weight_is_all_the_centripetal_force():
    """With v² = 3.5 g L that is 30° above level, and the bob then flies to the very bottom."""
    cord = String((0, 0), 0)
    world = World(Particles((0, -1), (sqrt(3.5 * G), 0)), WEIGHT, constraints=[cord])
    assert world.run(2, 1, stop_at="slack").position[-1, 0] == approx([sqrt(0.75), 0.5], abs=1e-6)
    assert world.run(2, 1, stop_at="taut").position[-1, 0] == approx([0, -1], abs=1e-6)


def test_a_string_that_snaps_taut_takes_the_speed_along_it_as_heat():
    cord = String((0, 0), 0, length=1)
    world = World(Particles((0.6, 0), mass=2), WEIGHT, constraints=[cord])
    assert world.step(0.3).tension(cord) == 0
    now = world.step(0.2)
    assert now.events == ("taut",)
    assert now.heat == approx(2 * G * 0.8 * 0.8**2, rel=1e-8)
    assert hypot(*now.position[0]) == approx(1, abs=1e-8)


def test_a_hanging_sign_loads_its_wire_and_its_hinge():
    beam = RigidBody2D(6, (1, 0), size=(2, 0.05))
    wire, pin = String(beam.at((2, 0)), (0, 1.5)), PinConstraint(beam, (0, 0))
    sign = AppliedForce(beam.at((1.5, 0)), (0, -40))
    now = World(beam, [*WEIGHT, sign], constraints=[wire, pin]).step(5)
    lift = (6 * G + 40 * 1.5) / 2
    assert now.tension(wire) == approx(lift / 0.6)
    assert now.pin_force(pin) == approx([lift * 0.8 / 0.6, 6 * G + 40 - lift])
    assert now.position[0] == approx([1, 0], abs=1e-9)


def test_joints_and_springs_inside_a_free_system_keep_both_momenta():
    a = RigidBody2D(2, (0, 0), size=(1, 0.1), velocity=(1, 0.5), spin=2)
    b = RigidBody2D(1, (1, 0), size=(1, 0.1), velocity=(1, 1), spin=-1)
    joints = [PinConstraint(a, (0.5, 0), b), String(b.at((1.5, 0)), 2, length=2.2)]
    spring = Spring(a.at((-0.5, 0)), b, 5, 1, damping=0.3)
    path = World([a, b, Particles((2, 2), (1, 3))], [spring], constraints=joints).run(1.5, 0.1)
    assert path.momentum == approx(np.tile([4, 5], (16, 1)), abs=1e-8)
    assert path.angular_momentum == approx(2 * a.inertia - b.inertia + 1 + 4, abs=1e-7)
    assert path.energy_error == approx(0, abs=1e-7)
    assert path.energy[-1] < path.energy[0] - 0.1


@pytest.mark.parametrize("sag", [0.3, 1e-3])
def test_a_wire_with_little_sag_has_a_great_tension(sag):
    wires = [String((side * cos(sag), sin(sag)), 0) for side in (-1, 1)]
    now = World(Particles((0, 0), mass=70), WEIGHT, constraints=wires).step(1)
    assert [now.tension(wire) for wire in wires] == approx([70 * G / 2 / sin(sag)] * 2)


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
@pytest.mark.parametrize("height", [0, 1])
@pytest.mark.parametrize("kind", [String, DistanceConstraint])
def test_one_with_no_sag_is_explained_as_a_jam(kind, height, method):
    wires = [kind((-1, height), 0, name="west wire"), kind((1, height), 0, name="east wire")]
    bodies = Particles([(0, height), (5, 0)], mass=[1, 1000])
    with pytest.raises(OutOfReachError, match=r"jammed.*west wire, east wire\. .*sag"):
        World(bodies, WEIGHT, constraints=[*wires, String((5, 1), 1)]).run(0.1, 0.01, method)


def test_a_start_that_would_stretch_a_rod_loses_that_part_of_its_velocity():
    now = World(Particles((0, -1), (2, -3)), constraints=[DistanceConstraint((0, 0), 0)]).now
    assert (*now.velocity[0], now.heat) == approx((2, 0, 0), abs=1e-12)


def test_a_string_s_end_cannot_run_through_its_pulley():
    path = atwood(5, 1, 0)[0].run(1.3, 0.002)
    assert 0.1 < np.hypot(*path.position[:, 1].T).min() < 0.12
    assert path.energy_error == approx(0, abs=1e-6)
