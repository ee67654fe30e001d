import math

import numpy as np
import pytest
from matplotlib.path import Path
from scipy.spatial import KDTree

import chalklab
from chalklab import InputError
from chalklab.physics.collisions.balls import ball_table, batching, neighbours
from chalklab.physics.collisions.balls.nozzle import Nozzle
from chalklab.physics.collisions.balls.shapes import Block, Chain
from chalklab.physics.collisions.balls.solver import Solver
from chalklab.physics.collisions.balls.world import BallWorld
from chalklab.physics.collisions.broad_phase import sort_into_cells
from chalklab.physics.model import Step

both_methods = pytest.mark.parametrize("method", BallWorld.methods)
DOWN = -math.pi / 2


def states(world, ticks, method="impulse", threads=1, state=None):
    state = state or world.start()
    for tick in range(ticks):
        world.advance(state, Step(tick / 60, 1 / 60, method, threads))
        yield state


def last(*arguments, **keywords):
    *_, state = states(*arguments, **keywords)
    return state


def rms_speed(world, state):
    return math.sqrt((world.velocity(state) ** 2).sum(axis=1).mean())


def link_lengths(world, state):
    beads = world.position(state)[: len(state["links"]) + 1]
    return np.linalg.norm(np.diff(beads, axis=0), axis=1)


@pytest.mark.parametrize(
    ("count", "spread", "largest"),
    [(900, (4, 4), 0.2), (900, (0.3, 50), 0.2), (900, (5000, 3), 0.2), (2500, (12, 3), 0.1),
     (300, (0.1, 0.1), 0.2), (3, (0.1, 0.1), 0.2)],
)  # fmt: skip
def test_the_batches_hold_just_what_brute_force_finds(count, spread, largest):
    random, state = np.random.default_rng(1), ball_table.empty()
    ball_table.add_balls(state, random.random((count, 2)) * spread, (0, 0), 0.05, 1, 0)
    state["balls"]["radius"] = random.uniform(0.02, largest, count)
    order, none = sort_into_cells(state["balls"], 0.03), state["batches"]
    pairs, stripes = neighbours.find_pairs(order, 0.03, none, state["stripes"], False, False)
    batches = batching.deal(order.circles, pairs, stripes, none, False)[: stripes["end_seam"][-1]]
    found = []
    for batch in batches:
        distinct = set(zip(batch["first"].tolist(), batch["second"].tolist(), strict=True))
        assert len({ball for pair in distinct for ball in pair}) == 2 * len(distinct)
        found += distinct
    assert len(stripes) == (2 if count == 2500 else 1)
    for stripe in stripes:  # A thread must keep to its own balls.
        own = batches[stripe["first_batch"] : stripe["end_batch"]]
        assert own["first"].min() >= stripe["first_ball"]
        assert own["second"].max() < stripe["end_ball"]
    x, y, radius = (order.circles[name] for name in ("x", "y", "radius"))
    near = np.hypot(x[:, None] - x, y[:, None] - y) < radius[:, None] + radius + 0.03
    assert sorted(found) == [tuple(pair) for pair in np.argwhere(np.triu(near, 1))] != []


@both_methods
@pytest.mark.parametrize("speed", [0.01, 2, 100])
def test_a_collision_keeps_momentum_and_its_restitution_at_any_speed_and_substeps(method, speed):
    """They meet just as a substep ends, where rounding decides whether they have touched."""
    for substeps in range(1, 17):
        world = BallWorld(200, 9, 0.05, Nozzle(0, 0), gravity=0, restitution=0.6, substeps=substeps)
        state = world.start()
        ball_table.add_balls(state, np.array([(100 - 0.2 * speed, 4)]), (speed, 0), 0.05, 1, 0)
        ball_table.add_balls(state, np.array([(100.1, 4)]), (0, 0), 0.05, 3, 0)
        state = last(world, 15, method, state=state)
        assert world.velocity(state)[:, 0] == pytest.approx([-0.2 * speed, 0.4 * speed], rel=1e-5)
        assert world.energy(state, 0).heat == pytest.approx(0.24 * speed**2, rel=1e-5)


@both_methods
def test_a_ball_bounces_off_a_wall_at_any_substeps(method):
    for substeps in range(1, 17):
        world = BallWorld(9, 9, 0.05, Nozzle(0, 0), gravity=0, restitution=0.6, substeps=substeps)
        state = world.start()
        ball_table.add_balls(state, np.array([(0.45, 4)]), (-2, 0), 0.05, 1, 0)
        assert world.velocity(last(world, 15, method, state=state))[0] == pytest.approx([1.2, 0])


@both_methods
def test_a_falling_ball_bounces_off_a_resting_one_whenever_it_arrives(method):
    """Only one of the two gains speed in a substep. The drops land all through one substep."""
    world, count = BallWorld(900, 9, 0.05, Nozzle(0, 0), restitution=0.8), 400
    state, x = world.start(), 1 + 2.0 * np.arange(count)
    ball_table.add_balls(state, np.stack([x, np.full(count, 0.05)], axis=1), (0, 0), 0.05, 1, 0)
    above = np.stack([x + 0.08, np.linspace(0.16, 0.163, count)], axis=1)
    ball_table.add_balls(state, above, (0, 0), 0.05, 1, 0)
    sideways = world.velocity(last(world, 7, method, state=state))[count:, 0]
    assert sideways.min() > 0.9 * sideways.max() > 0


@pytest.mark.parametrize(("scale", "offset", "drift"), [(1, 9000, 0), (1, 0, 90), (1e-3, 0, 0)])
def test_a_glancing_collision_is_the_same_far_away_at_speed_and_in_miniature(scale, offset, drift):
    world = BallWorld(1e4, 9, 0.05 * scale, Nozzle(0, 0), gravity=0, restitution=1, substeps=200)
    state, u = world.start(), 0.01 * scale
    for at, speed in (((1, 1), drift + u), ((1.0801, 1.06), drift)):
        place = np.array([at]) * scale + (offset, 0)
        ball_table.add_balls(state, place, (speed, 0), 0.05 * scale, 0.1, 0)
    after = (world.velocity(last(world, 2, state=state)) - (drift, 0)) / u
    assert after == pytest.approx(np.array([(0.36, -0.48), (0.64, 0.48)]), abs=1e-4)
    assert after.sum(axis=0) == pytest.approx([1, 0], abs=1e-10)


@both_methods
def test_an_elastic_ball_keeps_its_height(method):
    world = BallWorld(4, 4, 0.1, Nozzle(0, 0), restitution=1, supply=1, source=(2, 1.1))
    heights = [world.position(state)[0, 1] for state in states(world, 1800, method)]
    assert max(heights[-120:]) == pytest.approx(1.1, abs=0.002)


@both_methods
def test_a_pile_settles_and_the_floor_carries_it(method):
    world = BallWorld(3, 9, 0.05, Nozzle(0, 0), lid=False, stacked=1200)
    state = last(world, 420, method)
    nearest = KDTree(world.position(state)).query(world.position(state), 2)[0][:, 1]
    assert nearest.min() > 0.09 and nearest.mean() > 0.0985
    assert rms_speed(world, state) < 0.01
    assert world.support(state) == pytest.approx(1200 * 0.1 * 9.81, rel=0.02)
    start = world.energy(world.start(), 0).mechanical
    assert abs(world.energy(state, 0).error(start)) < 1e-3 * start


@pytest.mark.parametrize(("restitution", "substeps"), [(0, 8), (0.6, 8), (0, 4)])
def test_a_deep_pile_of_mixed_sizes_comes_to_rest(restitution, substeps):
    world = BallWorld(
        3, 9, 0.05, Nozzle(0, 0), lid=False, stacked=1500,
        restitution=restitution, substeps=substeps,
    )  # fmt: skip
    state = world.start()
    state["balls"]["radius"][::7] = state["smallest_radius"][...] = 0.04
    state = last(world, 480, state=state)
    assert rms_speed(world, state) < 0.01
    assert world.support(state) == pytest.approx(1500 * 0.1 * 9.81, rel=0.005)


@both_methods
@pytest.mark.parametrize(("radius", "gravity"), [(1, 9.81), (0.01, 9.81), (0.01, 100)])
def test_a_pile_stands_as_tall_in_radii_at_any_size_and_gravity(method, radius, gravity):
    world = BallWorld(14 * radius, 9, radius, Nozzle(0, 0), False, gravity=gravity, stacked=400)
    position = world.position(last(world, round(3000 * math.sqrt(radius / gravity)), method))
    nearest = KDTree(position).query(position, 2)[0][:, 1] / radius
    assert nearest.mean() > 1.95 and nearest.min() > 1.5
    # Discs at rest cover between 0.78 and 0.91 of the plane.
    assert 0.78 < 400 * math.pi * radius / (14 * 2 * position[:, 1].mean()) < 0.91


def test_only_a_settled_pile_takes_fewer_substeps_and_it_sinks_no_deeper(monkeypatch):
    world, taken = BallWorld(3, 9, 0.05, Nozzle(0, 0), lid=False, stacked=1000), []
    monkeypatch.setattr(Solver, "post_work", lambda *_: taken.append(None))
    counts = np.diff([len(taken) for _ in states(world, 300)])
    assert (counts[:30] == 8).all() and (counts[-60:] == 6).all()
    state = last(world, 300)
    sunk = state["wall_contacts"]["gap"].min()
    monkeypatch.setattr(Solver, "_nearly_settled", lambda _: False)
    assert last(world, 60, state=state)["wall_contacts"]["gap"].min() == pytest.approx(sunk, 0.05)


@both_methods
def test_any_number_of_threads_gives_the_same_bits(method):
    rope = Chain((1, 6), (9, 6), 0.06, 0.14, 0.1)
    world = BallWorld(10, 15, 0.05, Nozzle(0, 0), restitution=0.4, stacked=4500, chains=(rope,))
    one, two = (world.physical(last(world, 50, method, threads)) for threads in (1, 2))
    assert all(np.array_equal(one[name], two[name]) for name in one)


@both_methods
@pytest.mark.parametrize(("radius", "substeps"), [(0.01, 8), (0.08, 1), (0.3, 8)])
def test_nothing_passes_through_a_thin_obstacle_at_top_speed(method, radius, substeps):
    world = BallWorld(
        8, 8, radius, Nozzle(100, DOWN, "random", 3), restitution=0.8, substeps=substeps,
        blocks=(Block((4, 4), (9, 0.001)),), supply=60, source=(4, 7),
    )  # fmt: skip
    for state in states(world, 60, method):
        x, y = world.position(state).T
        assert (y > 4).all() and (y < 8).all() and (x > 0).all() and (x < 8).all()
    assert len(y) > 20


@both_methods
@pytest.mark.parametrize(
    ("radius", "gap", "slack"), [(0.01, 0.02, 0), (0.03, 0.6, 0.1), (0.3, 0.02, 0.2)]
)
def test_nothing_passes_through_a_rope_at_top_speed(method, radius, gap, slack):
    rope = Chain((0, 4), (8, 4), 0.07, 0.14 + gap, slack)
    world = BallWorld(
        8, 9, radius, Nozzle(100, DOWN, "random", 3), restitution=0.5,
        chains=(rope,), supply=60, source=(4, 8),
    )  # fmt: skip
    beads, balls = np.split(world.position(last(world, 90, method)), [rope.links + 1])
    assert len(balls) > 20
    assert Path([*beads, (8, 9), (0, 9)]).contains_points(balls).all()


@both_methods
def test_a_slow_stream_does_not_scatter(method):
    world = BallWorld(9, 90, 0.1, Nozzle(0.3, DOWN), restitution=1, supply=99, source=(4, 80))
    state = last(world, 180, method)
    assert len(state["balls"]) > 10
    assert np.abs(world.velocity(state)[:, 0]).max() < 1e-9


@both_methods
@pytest.mark.parametrize("end", [(10, 7), (9, 4.5), (2.5, 5)])
def test_a_slack_rope_hangs_still_and_evenly(method, end):
    rope = Chain((2, 7), end, 0.07, 0.16, 0.4)
    world = BallWorld(12, 9, 0.1, Nozzle(0, 0), chains=(rope,))
    speeds = [rms_speed(world, state) for state in states(world, 120, method)]
    assert max(speeds) < 0.02 and speeds[-1] < 0.005
    state = last(world, 120, method)
    assert link_lengths(world, state) == pytest.approx(rope.length / rope.links, rel=1e-3)
    assert world.support(state) == pytest.approx((rope.links - 1) * 0.981, rel=0.01)


@both_methods
def test_a_whip_hardly_stretches(method):
    world = BallWorld(
        24, 13, 0.1, Nozzle(0, 0), chains=(Chain((12, 12), (22, 12), 0.04, 0.1, 0, 100),)
    )
    seen = [
        (link_lengths(world, s).max(), world.position(s)[-1, 0]) for s in states(world, 240, method)
    ]
    assert max(length for length, _ in seen) < 0.102
    assert min(x for _, x in seen) < 4  # It swung right across.


@both_methods
def test_a_full_box_stops_filling_and_stays_calm(method):
    nozzle = Nozzle(20, 0, "sweep", 3)
    world = BallWorld(4, 3, 0.08, nozzle, restitution=0.9, supply=5000, source=(1, 2.75))
    state = last(world, 720, method)
    assert world.full(state) and state["supply"] > 4000
    assert rms_speed(world, state) < 0.01
    assert ((world.position(state) > 0) & (world.position(state) < (4, 3))).all()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"stacked": 5000}, "fit"),
        ({"chains": (Chain((1, 1), (1.1, 1), 0.07, 0.16),)}, "too short"),
        (
            {"chains": (Chain((1, 2), (3, 2), 0.07, 0.16),), "blocks": (Block((2, 2), (0.1, 4)),)},
            "through",
        ),
    ],
)
def test_an_impossible_world_is_explained(values, words):
    with pytest.raises(InputError, match=words):
        BallWorld(4, 4, 0.1, Nozzle(0, 0), **values).start()


@both_methods
def test_a_stream_of_elastic_balls_makes_no_heat(method):
    values = {"restitution": 1, "ropes": [], "obstacles": [], "count": 150}
    final = chalklab.run("sandbox", **values, method=method, until=5, every=5).final
    assert final["ball_count"] == 150
    assert final["energy"] == pytest.approx(final["work"], rel=1e-3)
