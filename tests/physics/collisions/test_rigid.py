import math

import numpy as np
import pytest

from chalklab.errors import InputError
from chalklab.physics.collisions.rigid.layouts import pyramid
from chalklab.physics.collisions.rigid.shapes import Body, Joint, disc, polygon, rectangle, segment
from chalklab.physics.collisions.rigid.stability import footings
from chalklab.physics.collisions.rigid.world import RigidWorld
from chalklab.physics.model import Step
from chalklab.physics.vectors import rotate

G, DT = 9.81, 1 / 60


def run(world, seconds, state=None):
    state = state or world.start()
    for tick in range(round(seconds / DT)):
        world.advance(state, Step(tick * DT, DT, "impulse"))
    return state


def on_slope(shape, height, degrees, **laws):
    slope = math.radians(degrees)
    return RigidWorld((Body(shape, tuple(rotate((0, height), slope)), slope),), slope=slope, **laws)


def unexplained(world, state):
    return world.energy(state, 0).error(world.energy(world.start(), 0).mechanical)


def test_a_triangle_has_its_centroid_and_inertia_whichever_way_it_is_listed():
    for corners in (((0, 0), (3, 0), (0, 4)), ((0, 4), (3, 0), (0, 0))):
        shape = polygon(corners)
        assert (*shape.centre, shape.area, shape.gyration) == pytest.approx((1, 4 / 3, 6, 50 / 36))


@pytest.mark.parametrize(
    ("corners", "word"),
    [
        ([(0, 0), (2, 0), (1, 0.5), (1, 2)], "concave"),
        ([(0, 0), (1, 1), (1, 0), (0, 1)], "concave"),
        ([(math.cos(n * 0.8 * math.pi), math.sin(n * 0.8 * math.pi)) for n in range(5)], "concave"),
        ([(0, 0), (1, 1), (2, 2)], "straight line"),
    ],
)
def test_a_bad_polygon_is_explained(corners, word):
    with pytest.raises(InputError, match=word):
        polygon(tuple(corners))


def test_overlaps_are_explained():
    with pytest.raises(InputError, match=r"\(0, 0.3\) would overlap the floor"):
        RigidWorld((Body(disc(0.5), (0, 0.3)),)).start()
    cross = [Body(segment((-1, 0), (1, 0), 0.05), (0, 2), angle) for angle in (0, 1)]
    with pytest.raises(InputError, match="would overlap the body"):
        RigidWorld(tuple(cross)).start()


def test_a_disc_rolls_down_at_two_thirds_of_the_sliding_rate():
    world = on_slope(disc(0.3), 0.3, 20)
    row = run(world, 1)["bodies"][0]
    speed = 2 / 3 * G * math.sin(world.slope)
    assert (math.hypot(row.vx, row.vy), row.spin * 0.3) == pytest.approx((speed, speed), rel=1e-3)


@pytest.mark.parametrize("degrees", [30.5, 31.5, -40])
def test_a_box_sticks_below_the_angle_of_repose_and_slides_above_it(degrees):
    world = on_slope(rectangle(1, 0.4), 0.2, degrees)
    state, slope = run(world, 2), abs(world.slope)
    rate = max(G * (math.sin(slope) - 0.6 * math.cos(slope)), 0)
    assert np.hypot(*world.velocity(state)[0]) == pytest.approx(2 * rate, abs=2e-3)
    heat = 0.6 * 0.4 * G * math.cos(slope) * rate * 2
    assert state["heat"] == pytest.approx(heat, rel=0.02, abs=1e-3)


@pytest.mark.parametrize(("beyond", "tips"), [(-0.3, False), (0.3, True)])
def test_a_block_tips_once_its_centre_of_mass_passes_its_base(beyond, tips):
    world = on_slope(rectangle(0.5, 1.5), 0.75, math.degrees(math.atan(1 / 3)) + beyond, friction=1)
    (footing,) = footings(world.start(), 0.01)
    assert (footing.margin < 0) == tips
    assert (run(world, 3)["bodies"][0].angle - world.slope > 1) == tips


@pytest.mark.parametrize("shape", [disc(0.5), rectangle(1, 1), segment((-1, 0), (1, 0), 0.5)])
@pytest.mark.parametrize("speed", [1e-3, 1, 100])
def test_a_bounce_keeps_its_share_of_any_speed(shape, speed):
    body = Body(shape, (0, 0.5 + 0.05 * speed), velocity=(0, -speed))
    world = RigidWorld((body,), gravity=0, restitution=0.7)
    state = run(world, 0.1)
    assert world.velocity(state)[0] == pytest.approx((0, 0.7 * speed), abs=1e-9 * speed)
    assert unexplained(world, state) == pytest.approx(0, abs=1e-9 * speed**2)


def test_an_elastic_ball_neither_gains_height_nor_loses_it():
    world = RigidWorld((Body(disc(0.2), (0, 1.2)),), restitution=1)
    energy = world.energy(run(world, 10), 0)
    assert energy.mechanical == pytest.approx(0.04 * math.pi * G * 1.2, rel=3e-3)


def test_an_off_centre_blow_conserves_both_momenta_and_energy():
    bodies = Body(disc(0.3), (-2, 10.7), velocity=(4, 0)), Body(rectangle(0.2, 2), (0, 10), 0.2)
    world = RigidWorld(bodies, gravity=0, friction=0, restitution=1)
    start, end = world.start(), run(world, 0.45)
    assert abs(end["bodies"][1].spin) > 1
    assert world.momentum(end) == pytest.approx(world.momentum(start))
    assert world.angular_momentum(end) == pytest.approx(world.angular_momentum(start))
    assert world.energy(end, 0).kinetic == pytest.approx(world.energy(start, 0).kinetic)


@pytest.mark.parametrize(
    "shape", [disc(0.05), rectangle(0.1, 0.3), segment((0, 0), (0.4, 0), 0.03)]
)
def test_nothing_passes_through_a_thin_wall(shape):
    wall = Body(segment((0, -50), (0, 50), 0.01), (0, 60), fixed=True)
    for angle in (0, 0.4, 1.1):
        world = RigidWorld((wall, Body(shape, (-1, 60), angle, (200, 0), 30)), gravity=0)
        assert world.position(run(world, 0.05))[0, 0] < 0


def test_a_heap_of_mixed_shapes_comes_to_rest_on_its_whole_weight():
    kinds = [disc(0.3), rectangle(0.6, 0.4), polygon(((0, 0), (0.6, 0), (0.2, 0.5)))]
    kinds.append(segment((0, 0), (0.6, 0), 0.1))
    heap = [Body(kinds[n % 4], (n % 3 - 1 + 0.01 * n, 1 + n // 3), n) for n in range(24)]
    walls = [Body(rectangle(1, 20), (x, 10), fixed=True) for x in (-2.1, 2.2)]
    world = RigidWorld((*heap, *walls), restitution=0.3)
    state = run(world, 6)
    contacts = state["contacts"][state["contacts"]["points"] > 0]
    assert min(contacts["gap_1"].min(), contacts["gap_2"].min()) > -2e-3
    assert world.support(state) == pytest.approx(state["bodies"]["mass"].sum() * G, rel=0.01)
    assert abs(unexplained(world, state)) < 0.005 * state["heat"]


def test_a_pyramid_stands_still():
    world = RigidWorld(tuple(Body(rectangle(1, 1), at) for at in pyramid(20)), substeps=5)
    state = run(world, 3)
    assert world.position(state) == pytest.approx(np.array(pyramid(20)), abs=0.025)
    assert np.abs(world.velocity(state)).max() < 1e-4


def test_a_swinging_chain_neither_stretches_nor_runs_down():
    links = [Body(segment((0, 0), (0.5, 0), 0.05), (0.5 * n + 0.25, 9)) for n in range(4)]
    pins = [Joint((0.5 * n, 9), (0.5 * n, 9)) for n in range(4)]
    world = RigidWorld((*links, Body(disc(0.2), (3, 9))), (*pins, Joint((2, 9), (3, 9))))
    state = run(world, 3)
    ends = world.joint_ends(state)
    assert np.hypot(*(ends[:, 1] - ends[:, 0]).T) == pytest.approx([0, 0, 0, 0, 1], abs=1e-6)
    assert abs(unexplained(world, state)) < 0.01 * state["bodies"]["mass"].sum() * G * 2


def test_two_pins_hold_a_body_fast():
    world = RigidWorld(
        (Body(rectangle(2, 1), (0, 3)),), tuple(Joint(p, p) for p in ((-0.9, 3), (-0.5, 3.2)))
    )
    state = run(world, 1)
    assert world.position(state)[0] == pytest.approx((0, 3), abs=1e-6)
    assert world.support(state) == pytest.approx(2 * G)


def test_the_hand_does_the_work_of_lifting():
    world = RigidWorld((Body(rectangle(1, 1), (0, 0.5)),))
    state = world.start()
    assert world.grab(state, (0.1, 0.9))
    state["hand"][:] = 1, 3
    row = run(world, 3, state)["bodies"][0]
    assert (row.x, row.y) == pytest.approx((1, 3 - math.hypot(0.1, 0.4)), abs=0.05)
    assert state["work"] - state["heat"] == pytest.approx(G * (row.y - 0.5), rel=1e-3)


@pytest.mark.parametrize("angle", [0, 0.7])
def test_a_rod_that_stops_a_body_turns_just_that_motion_into_heat(angle):
    """The disc keeps the velocity across its rod, and loses that along it."""
    rod = Joint((2 * math.cos(angle), 10 + 2 * math.sin(angle)), (0, 10))
    world = RigidWorld((Body(disc(0.3), (0, 10), velocity=(4, 0)),), (rod,), gravity=0)
    lost = world.energy(world.start(), 0).kinetic * math.cos(angle) ** 2
    assert world.energy(run(world, 0.5), 0).heat == pytest.approx(lost, rel=0.01)


def test_a_joint_that_only_steers_a_swing_makes_no_heat():
    world = RigidWorld((Body(rectangle(2, 0.2), (1, 5)),), (Joint((0.1, 5), (0.1, 5)),))
    assert abs(world.energy(run(world, 2), 0).heat) < 1e-9


def test_two_rectangles_are_measured_as_any_two_polygons_are():
    random, found = np.random.default_rng(0), []
    sizes, angles = random.uniform(0.3, 2, (60, 2)), random.uniform(-4, 4, 60)
    world = RigidWorld(
        tuple(
            Body(rectangle(*size), (3 * n, 2), angle)
            for n, (size, angle) in enumerate(zip(sizes, angles, strict=True))
        )
    )
    places = random.uniform(0, 8, (2, 60))
    for is_known in (True, False):
        state = world.start()
        assert state["bodies"]["is_rectangle"].all()
        state["bodies"]["is_rectangle"], state["skin"][...] = is_known, 0
        state["bodies"]["x"][:-1], state["bodies"]["y"][:-1] = places
        world._solver(state).measure(0.05)
        found.append(np.array(state["contacts"].tolist()))
    assert (state["contacts"]["points"] > 0).sum() > 50
    assert found[0] == pytest.approx(found[1], abs=1e-9)
    assert not polygon(((0, 0), (2, 0), (2.001, 1), (0.001, 1))).is_rectangle


def test_a_disc_is_in_touch_all_the_way_round_a_corner():
    for past_the_end in np.geomspace(1e-5, 0.1, 30):
        ball = Body(disc(0.5), (0.01 + past_the_end, 3.01 + math.sqrt(0.25 - past_the_end**2)))
        state = RigidWorld((Body(rectangle(0.02, 0.02), (0, 3)), ball)).start()
        (contact,) = state["contacts"]
        assert contact["points"] and abs(contact["gap_1"]) < 1e-6
