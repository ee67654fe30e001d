"""Rigid bodies at any size and ratio of masses, joints in a line, and blows through hinges."""

import math
from itertools import pairwise

import numpy as np
import pytest

from chalklab.errors import InputError
from chalklab.physics.collisions.rigid.doubts import doubt
from chalklab.physics.collisions.rigid.layouts import pyramid
from chalklab.physics.collisions.rigid.shapes import Body, Joint, disc, polygon, rectangle, segment
from chalklab.physics.collisions.rigid.world import RigidWorld
from chalklab.physics.model import Step
from chalklab.physics.vectors import rotate

G = 9.81
pytestmark = pytest.mark.filterwarnings("error")


def ticks(world, seconds, dt=1 / 60):
    state = world.start()
    for tick in range(round(seconds / dt)):
        world.advance(state, Step(tick * dt, dt, "impulse"))
        yield state


def run(world, seconds, dt=1 / 60):
    return list(ticks(world, seconds, dt))[-1]


def weight(state):
    return state["bodies"]["mass"].sum() * G


def cube(side, x, bottom, **more):
    return Body(rectangle(side, side), (x, bottom + side / 2), **more)


def pin(*point):
    return Joint(point, point)


def bridge(count, span, sag):
    """Planks a fortieth of the span thick, at a height of one span."""
    x = np.linspace(0, 1, count + 1)
    pins = np.column_stack([span * x, span - 4 * sag * x * (1 - x)])
    planks = [
        Body(rectangle(math.dist(a, b), span / 40), tuple((a + b) / 2), math.atan2(*(b - a)[::-1]))
        for a, b in pairwise(pins)
    ]
    return tuple(planks), tuple(pin(*point) for point in pins.tolist())


@pytest.mark.parametrize(
    ("light", "heavy", "drop"), [(0.1, 0.3, 0), (0.02, 0.64, 0), (0.002, 20, 0), (0.02, 2, 1)]
)
def test_a_light_box_carries_a_heavy_one(light, heavy, drop):
    world = RigidWorld((cube(light, 0, 0), cube(heavy, 0.3 * light, light + drop)))
    state = run(world, 0.6)
    assert world.position(state)[1, 1] - heavy / 2 == pytest.approx(light, rel=1e-3)
    assert world.support(state) == pytest.approx(weight(state), rel=1e-6)


@pytest.mark.parametrize(("offset", "tips"), [(0.0098, False), (0.0102, True)])
def test_a_heavy_box_tips_just_when_its_centre_is_past_a_small_base(offset, tips):
    state = run(RigidWorld((cube(0.02, 0, 0), cube(0.64, offset, 0.02))), 1.5)
    assert (abs(state["bodies"][1].angle) > 0.01) == tips


def test_a_heavy_slab_on_light_rollers_goes_twice_as_far_as_they_do():
    rollers = [Body(disc(0.01), (x, 0.01)) for x in (-0.2, 0.2)]
    world = RigidWorld((*rollers, cube(1, 0, 0.02, velocity=(0.1, 0))))
    assert world.position(run(world, 1))[:, 0] == pytest.approx([-0.15, 0.25, 0.1], abs=1e-4)


def test_a_heavy_box_cannot_drive_a_light_one_into_a_wall():
    bodies = cube(1, 1.02, 5, fixed=True), cube(0.02, 0.51, 5.49), cube(1, -1, 5, velocity=(20, 0))
    world = RigidWorld(bodies, gravity=0)
    assert world.position(run(world, 0.2))[:, 0] == pytest.approx([0.51, 0], abs=1e-4)


def heap_under(side):
    """Fourteen rows of 5 cm cubes, with a large one on top."""
    cubes = [cube(0.05, 0.05 * x, 0.05 * (y - 0.5)) for x, y in pyramid(24) if y < 14]
    return RigidWorld((*cubes, cube(side, 0, 0.7)))


def test_a_broad_heap_is_stiffened_to_carry_a_heavy_box():
    world = heap_under(1)
    state = run(world, 0.25)
    assert not state["contacts"]["was_direct"].any()
    assert world.position(state)[-1, 1] - 0.5 == pytest.approx(0.7, abs=0.002)


def test_a_load_too_great_for_a_heap_is_reported():
    cubes = [cube(0.002, 0.002 * x, 0.002 * (y - 0.5)) for x, y in pyramid(20) if y < 8]
    slab = Body(rectangle(100, 0.02), (0, 0.026))
    with pytest.warns(UserWarning, match="too soft"):
        assert "may sink" in doubt(run(RigidWorld((*cubes, slab)), 1e-4, dt=1e-4))


@pytest.mark.parametrize(
    ("side", "count", "abreast"), [(0.1, 20, 1), (0.002, 20, 1), (1, 100, 1), (0.1, 25, 6)]
)
def test_a_tower_stands_at_any_size(side, count, abreast):
    leans = np.random.default_rng(0).uniform(-0.05, 0.05, count) * (abreast == 1)
    cubes = [
        cube(side, side * (column + lean), side * level)
        for level, lean in enumerate(leans)
        for column in range(abreast)
    ]
    world = RigidWorld(tuple(cubes))
    moved = world.position(run(world, 3 * math.sqrt(side))) - world.position(world.start())
    assert np.abs(moved).max() < 1e-4 * side


def test_a_tall_wall_of_small_bricks_stands():
    bricks = [
        cube(0.02, 0.02 * (n % 3) + 0.005 * (n // 3 % 2), 0.02 * (n // 3)) for n in range(120)
    ]
    world = RigidWorld(tuple(bricks))
    moved = world.position(run(world, 1.5)) - world.position(world.start())
    assert np.abs(moved).max() < 0.002


@pytest.mark.parametrize(("share", "falls"), [(0.97, False), (1.03, True)])
def test_a_tall_tower_tips_at_the_slope_that_theory_gives(share, falls):
    slope = math.atan(share / 20)
    box = rectangle(0.1, 0.1)
    cubes = [Body(box, tuple(rotate((0, 0.1 * n + 0.05), slope)), slope) for n in range(20)]
    world = RigidWorld(tuple(cubes), slope=slope)
    assert (abs(run(world, 2)["bodies"][19].angle - slope) > 0.01) == falls


def machine(seed, scale):
    """A bridge or a chain, under a shower of bodies whose masses differ a thousandfold."""
    random = np.random.default_rng(seed)
    bodies, joints = bridge(int(random.integers(2, 9)), 4 * scale, random.choice([0, 0.1]) * scale)
    joints = joints[: len(joints) - seed % 2]
    for _ in range(12):
        size = scale * 0.04 * 30 ** random.random()
        shapes = disc(size / 2), rectangle(size, size / 2), segment((0, 0), (2 * size, 0), size / 4)
        shape = (*shapes, polygon(((0, 0), (size, 0), (0, size))))[random.integers(4)]
        place, velocity = random.uniform((1, 4), (3, 6)) * scale, random.normal(0, 2, 2)
        new = Body(shape, tuple(place), random.uniform(0, 6), tuple(velocity * math.sqrt(scale)))
        try:
            RigidWorld((*bodies, new), joints).start()
        except InputError:
            continue
        bodies += (new,)
    friction, restitution = random.choice([0, 0.6, 3]), random.choice([0, 0.5, 1])
    return RigidWorld(bodies, joints, friction=friction, restitution=restitution)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_machine_gains_no_energy_and_keeps_its_bodies_apart(seed):
    world = machine(seed, 1)
    start, energies = world.energy(world.start(), 0).mechanical, []
    for state in ticks(world, 1.2):
        energies.append(world.energy(state, 0))
        touching = state["contacts"][state["contacts"]["points"] > 0]
        assert np.minimum(touching["gap_1"], touching["gap_2"]).min(initial=0) > -world.thinnest / 4
    most = max(energy.kinetic for energy in energies)
    assert max(energy.mechanical for energy in energies) - start < 0.01 * most
    assert max(abs(energy.error(start)) for energy in energies) < 0.03 * most


@pytest.mark.parametrize("seed", range(3))
def test_a_scene_a_hundred_times_smaller_does_the_same_ten_times_sooner(seed):
    large, small = machine(seed, 1), machine(seed, 0.01)
    found = small.position(run(small, 0.04, dt=1 / 600))
    assert 100 * found == pytest.approx(large.position(run(large, 0.4)), abs=1e-3)


def test_a_small_pyramid_sags_no_more_than_a_large_one():
    def sag(side):
        boxes = [cube(side, side * x, side * (y - 0.5)) for x, y in pyramid(15)]
        world = RigidWorld(tuple(boxes), substeps=5)
        return 14.5 - world.position(run(world, math.sqrt(side)))[-1, 1] / side

    assert sag(0.01) == pytest.approx(sag(1), rel=0.1)


@pytest.mark.parametrize(("count", "span"), [(2, 1), (8, 4), (25, 10), (8, 0.04)])
def test_a_level_bridge_sags_a_little_and_carries_its_weight(count, span):
    world = RigidWorld(*bridge(count, span, 0))
    for state in ticks(world, math.sqrt(span)):
        assert np.abs(world.position(state)[:, 1] - span).max() < 0.003 * span
    assert world.support(state) == pytest.approx(weight(state), rel=0.05)


def test_a_long_chain_is_not_taken_for_a_heap():
    links = [Body(segment((0, 0), (0, 0.3), 0.06), (0, 30 - 0.3 * n - 0.15)) for n in range(80)]
    state = run(RigidWorld(tuple(links), tuple(pin(0, 30 - 0.3 * n) for n in range(80))), 0.1)
    assert not state["contacts"]["points"].any() and state["refinement"].tolist() == [1, 1]


@pytest.mark.parametrize("reach", [0.3, 2, 10])
def test_level_rods_hold_a_box_with_the_tension_of_a_tightrope(reach):
    """T = w / 2 sin θ (College Physics 2e §4.5)."""
    rods = [Joint((side * reach, 3), (side * 0.1, 3)) for side in (-1, 1)]
    world = RigidWorld((cube(0.4, 0, 2.8),), tuple(rods))
    state = run(world, 1.5)
    sine = (3 - state["bodies"][0].y) / (reach - 0.1)
    assert 0 < sine < 0.01
    assert world.support(state) == pytest.approx(weight(state), rel=1e-3)
    assert -state["joint_rows"]["force"] == pytest.approx(weight(state) / (2 * sine), rel=1e-3)


@pytest.mark.parametrize(
    ("count", "sag", "radius", "restitution"),
    [(8, 0.01, 0.3, 0.1), (8, 0, 0.3, 1), (16, 0.002, 0.3, 0), (4, 0.1, 0.8, 0.5)],
)
def test_a_ball_dropped_on_a_bridge_adds_no_energy(count, sag, radius, restitution):
    planks, pins = bridge(count, 4, sag)
    ball = Body(disc(radius), (2.1, 4.7 + radius))
    world = RigidWorld((*planks, ball), pins, restitution=restitution)
    start, drop = world.energy(world.start(), 0).mechanical, ball.shape.area * G * (0.65 + sag)
    for state in ticks(world, 0.8):
        assert world.energy(state, 0).mechanical < start + 1e-3 * drop
    assert world.position(state)[-1, 1] > 4 - 1.5 * sag
    assert abs(world.energy(state, 0).error(start)) < 0.05 * drop


@pytest.mark.parametrize("restitution", [0.3, 0.7, 1])
@pytest.mark.parametrize("below", [0.3, 1, 1.9])
def test_a_hinged_bar_comes_back_from_a_peg_at_e_times_its_speed(restitution, below):
    centre, velocity = rotate((0, -1), -0.1) + (0, 5), rotate((2, 0), -0.1)
    bar = Body(rectangle(0.1, 2.02), tuple(centre), -0.1, tuple(velocity), spin=2)
    peg = Body(disc(0.1), (0.15, 5 - below), fixed=True)
    world = RigidWorld((bar, peg), (pin(0, 5),), gravity=0, friction=0, restitution=restitution)
    assert run(world, 0.1)["bodies"][0].spin == pytest.approx(-2 * restitution, rel=1e-3)


@pytest.mark.parametrize("below", [0.5, 1.8])
def test_a_ball_and_a_hinged_bar_share_their_angular_momentum(below):
    """About the hinge, the bar at the struck point is a mass of I / r² (§10.6)."""
    bar, ball = Body(rectangle(0.1, 2.02), (0, 4)), Body(disc(0.2), (-0.3, 5 - below), 0, (3, 0))
    world = RigidWorld((bar, ball), (pin(0, 5),), gravity=0, friction=0, restitution=0.8)
    mass, felt = ball.shape.area, bar.shape.area * (bar.shape.gyration + 1) / below**2
    rows = run(world, 0.05)["bodies"]
    assert rows[1].vx == pytest.approx(3 * (mass - 0.8 * felt) / (mass + felt), rel=1e-4)
    assert rows[0].spin * below == pytest.approx(3 * 1.8 * mass / (mass + felt), rel=1e-4)


def test_an_elastic_trapdoor_keeps_bouncing_as_high():
    world = RigidWorld((Body(rectangle(2, 0.1), (1, 1)),), (pin(0, 1),), friction=0, restitution=1)
    heights = [state["bodies"][0].y for state in ticks(world, 3)]
    assert min(heights) < 0.6 and max(heights[-60:]) == pytest.approx(1, abs=0.003)


def test_newton_s_cradle_passes_a_blow_to_its_last_ball():
    places = [(-0.6, 1.2), *((0.2 * n, 1) for n in range(1, 5))]
    rods = [Joint((0.2 * n, 2), place) for n, place in enumerate(places)]
    balls = [Body(disc(0.1), place) for place in places]
    world = RigidWorld(tuple(balls), tuple(rods), friction=0, restitution=1)
    heights = np.max([world.position(state)[:, 1] for state in ticks(world, 1.2)], axis=0)
    assert heights[1:] == pytest.approx([1, 1, 1, 1.2], abs=1e-3)
