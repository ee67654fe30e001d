"""Springs, pushes, gravitation, buoyancy and a user's own forces, on bodies that can be joined."""

from math import cos, exp, pi, sin, sqrt

import numpy as np
import pytest
from pytest import approx

from chalklab.physics import (
    AppliedForce,
    Buoyancy,
    ConservativeForce,
    CoulombForce,
    DistanceConstraint,
    LinearDrag,
    LorentzForce,
    NewtonianGravity,
    Particles,
    Pulley,
    RigidBody2D,
    RigidBody3D,
    Spring,
    String,
    UniformField,
    UniformGravity,
    World,
    constants,
)

G = 9.8
WEIGHT = UniformGravity(G)


@pytest.mark.parametrize("damping", [0, 1.2])
@pytest.mark.parametrize("line", [(1,), (0.6, -0.8), (2 / 7, 3 / 7, 6 / 7)])
def test_a_damped_spring_in_any_number_of_dimensions(line, damping):
    line = np.array(line)
    spring = Spring(0 * line, 0, stiffness=18, length=1, damping=damping)
    now = World(Particles(1.3 * line, mass=2), [spring]).step(1.7)
    decay = damping / 4
    rate = sqrt(9 - decay**2)
    x = 0.3 * exp(-decay * 1.7) * (cos(rate * 1.7) + decay / rate * sin(rate * 1.7))
    assert now.position[0] == approx((1 + x) * line, abs=1e-8)
    assert now.extension(spring) == approx(x, abs=1e-8)
    assert now.potential_energy == approx(9 * x**2, abs=1e-8)
    assert now.energy + now.heat == approx(9 * 0.3**2, abs=1e-8)


@pytest.mark.parametrize("axes", [1, 2, 3])
def test_a_spring_of_no_length_swings_a_mass_through_its_anchor(axes):
    start = np.eye(axes)[0]
    path = World(Particles(start), [Spring(0 * start, 0, 4, length=0)]).run(2, 0.25)
    assert path.position[:, 0, 0] == approx(np.cos(2 * path.time), abs=1e-8)


def test_two_masses_on_a_spring_move_as_their_reduced_mass():
    spring = Spring(0, 1, stiffness=3)
    now = World(Particles([[0], [2]], [[0], [1]], [1, 3]), [spring]).step(1)
    assert now.extension(spring) == approx(sin(2) / 2, abs=1e-8)
    assert now.momentum == approx([3])


def test_a_bumper_gives_back_the_speed_after_half_a_period():
    bumper = Spring((0,), 0, stiffness=50, length=1, push_only=True)
    now = World(Particles([[3]], [[-2]], 2), [bumper]).step(3)
    assert now.position[0, 0] == approx(1 + 2 * (3 - 1 - pi / 5), abs=1e-7)


def test_a_damped_bumper_never_pulls():
    bumper = Spring((0,), 0, stiffness=50, length=1, damping=8, push_only=True)
    path = World(Particles([[1.1]], [[-2]], 2), [bumper]).run(1.5, 0.02)
    assert np.diff(path.velocity[:, 0, 0]).min() > -1e-9
    assert 0 < path.velocity[-1, 0, 0] < 2
    assert path.energy_error == approx(0, abs=1e-7)


@pytest.mark.parametrize("method", ["adaptive", "verlet", "rk4"])
def test_a_brief_push_gives_its_impulse_within_one_long_step(method):
    push = AppliedForce(0, (600, 0), start=0.31, stop=0.32)
    now = World(Particles((0, 0), mass=2), [push]).step(1, method)
    assert now.momentum == approx([6, 0], rel=1e-8)
    assert now.work == approx(9, rel=1e-8)


@pytest.mark.parametrize("kind", [Particles, RigidBody2D, RigidBody3D])
def test_two_bodies_orbit_in_kepler_s_period(kind):
    axes, rate = 3 if kind is RigidBody3D else 2, sqrt(2 * 4 / 4**3)
    x, y = np.eye(axes)[:2]
    shape = {} if kind is Particles else {"radius": 0.5}
    pair = [
        kind(mass=mass, position=place * x, velocity=rate * place * y, **shape)
        for mass, place in ((3, -1), (1, 3))
    ]
    now = World(pair, [NewtonianGravity(2)]).step(pi / 2 / rate)
    assert now.position == approx(np.array([-y, 3 * y]), abs=1e-7)
    assert now.energy == approx(-2 * 3 / (2 * 4))


def test_a_rod_holds_two_charges_together():
    rod = DistanceConstraint(0, 1)
    now = World(Particles([(0, 0), (2, 0)]), [CoulombForce(1e-4)], constraints=[rod]).step(1)
    assert now.tension(rod) == approx(constants.COULOMB_CONSTANT * 1e-8 / 4)


def test_a_magnetic_field_supplies_part_of_the_centripetal_force():
    rod, field = DistanceConstraint((0, 0, 0), 0), UniformField((0, 0, -0.5))
    bob = Particles((1, 0, 0), (0, 3, 0))
    now = World(bob, [LorentzForce(2, magnetic=field)], constraints=[rod]).step(0.3)
    assert now.tension(rod) == approx(9 - 2 * 3 * 0.5)


def test_a_balloon_s_string_holds_its_spare_lift():
    cord, air = String((0, 0), 0), Buoyancy(1.2, volume=0.01)
    now = World(Particles((0, 1), mass=0.005), [WEIGHT, air], constraints=[cord]).step(1)
    assert now.tension(cord) == approx((0.012 - 0.005) * G)


@pytest.mark.parametrize(
    "block",
    [
        Particles((0, -0.03), mass=5),
        RigidBody2D(5, (0, -0.03), size=(1, 0.2)),
        RigidBody3D(5, (0, 0, -0.03), size=(1, 1, 0.2)),
        [RigidBody2D(5, (0, -0.03), size=(1, 0.2)), Particles((5, -0.03), mass=5)],
    ],
    ids=["particle", "flat", "solid", "mixed"],
)
def test_a_floating_block_bobs_as_if_on_a_spring(block):
    water = Buoyancy(1000, volume=0.01, level=0, height=0.2)
    now = World(block, [WEIGHT, water]).step(0.5)
    assert now.position[:, -1] == approx(-0.03 * cos(0.5 * sqrt(G / 0.1)), abs=1e-8)
    assert now.energy_error == approx(0, abs=1e-8)


@pytest.mark.parametrize("width", [1.0, 0.22])
@pytest.mark.parametrize("company", [[], [Particles((5, 0), mass=5)]], ids=["alone", "mixed"])
def test_a_wide_hull_rights_itself_and_a_narrow_one_rolls_over(width, company):
    """The torque is m g θ times the metacentre's height, w² / 12 d - d / 2 at a draught d."""
    hull = RigidBody2D(5, (0, 0), size=(width, 0.2), angle=1e-3)
    water = Buoyancy(1000, volume=0.01, level=0, height=0.2)
    square = 5 * G * (width**2 / 1.2 - 0.05) / hull.inertia
    now = World([hull, *company], [WEIGHT, water]).step(0.3)
    assert now.angle[0] == approx(1e-3 * np.cos(np.emath.sqrt(square) * 0.3).real, rel=1e-4)


def test_a_log_floats_with_the_share_under_that_its_density_gives():
    share = (pi / 3 - sqrt(3) / 4) / pi  # With its centre half a radius above the water.
    log = RigidBody2D(10 * share, (0, 2.1), radius=0.2)
    now = World(log, [WEIGHT, Buoyancy(1000, 0.01, level=2)]).step(1)
    assert now.position[0] == approx([0, 2.1], abs=1e-9)


@pytest.mark.parametrize("ball", [Particles((0, 0)), RigidBody2D(1, (0, 0), radius=0.1)])
def test_a_fluid_weighs_by_its_world_s_gravity_unless_it_has_its_own(ball):
    for own, lift in ((None, 3 * 1.6), (2, 3 * 2)):
        world = World(ball, [Buoyancy(1000, 0.003, own), UniformGravity(1.6)])
        assert world.now.acceleration[0] == approx([0, lift - 1.6])


def test_a_plank_that_is_dropped_into_water_keeps_the_ledger():
    plank = RigidBody2D(4, (0, 0.5), size=(1, 0.2), angle=0.5)
    now = World(plank, [WEIGHT, Buoyancy(1000, 0.01, level=0), LinearDrag(3)]).step(0.8)
    assert now.heat > 1
    assert now.energy_error == approx(0, abs=1e-6)


def test_drag_acts_on_the_bodies_and_not_on_a_pulley():
    cord = String(0, 1, [Pulley((0, 0), 0.1, mass=2)])
    masses = Particles([(-0.1, -5), (0.1, -5)], mass=[3, 2])
    now = World(masses, [WEIGHT, LinearDrag(1.5)], constraints=[cord]).step(1)
    assert now.velocity[1, 1] == approx(G / 3 * (1 - exp(-3 / 6)))


@pytest.mark.parametrize(
    "force",
    [
        lambda mass: (0, -G * mass),
        ConservativeForce(lambda mass: (0, -G * mass), lambda x, mass: mass * G * x[1]),
    ],
    ids=["plain", "conservative"],
)
def test_a_function_swings_a_pendulum_as_the_library_s_weight_does(force):
    bob, rod = Particles((1, 0), mass=2), DistanceConstraint((0, 0), 0)
    ours, theirs = (World(bob, [each], constraints=[rod]).step(0.5) for each in (WEIGHT, force))
    assert theirs.position == approx(ours.position, abs=1e-7)
    assert theirs.work - theirs.potential_energy == approx(-ours.potential_energy)


def test_a_function_of_time_drives_a_spring():
    forces = [Spring((-5,), 0, stiffness=4), lambda t: 3 * cos(t)]
    now = World(Particles([[0]]), forces).step(2)
    assert now.position[0, 0] == approx(cos(2) - cos(4), abs=1e-7)
    assert now.work == approx(now.energy)
