import itertools
import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import chalklab
from chalklab import InputError
from chalklab.physics.collisions.balls import ball_table
from chalklab.physics.collisions.balls.nozzle import Nozzle
from chalklab.physics.collisions.balls.room import clearance
from chalklab.physics.collisions.balls.rope_layout import lay
from chalklab.physics.collisions.balls.shapes import Block, Chain
from chalklab.physics.collisions.balls.world import BallWorld
from chalklab.physics.model import Step

both_methods = pytest.mark.parametrize("method", BallWorld.methods)
#: They leave a corridor a little wider than a bead, from x = 12 to 15.
CORRIDOR = (Block((13.5, 4.62), (3, 1)), Block((13.5, 3.24), (3, 1)))


def rope(start, end, slack, end_mass=0, radius=0.07, gap=0.02):
    return Chain(start, end, radius, 2 * radius + gap, slack, end_mass)


def box(*chains, **values):
    return BallWorld(16, 9, 0.08, Nozzle(0, 0), chains=chains, **values)


def play(world, ticks, method, state=None):
    """The last state, and the kinetic, potential and heat energy from the start on."""
    state = state or world.start()
    ledger = [world.energy(state, 0)]
    for tick in range(ticks):
        world.advance(state, Step(tick / 60, 1 / 60, method, 1))
        ledger.append(world.energy(state, 0))
    return state, *np.array(ledger).T[:3]


def assert_laid_clear(chain, solids):
    position, radius = lay(chain, solids)
    links = np.linalg.norm(np.diff(position, axis=0), axis=1)
    assert links == pytest.approx(np.full(chain.links, chain.length / chain.links), rel=1e-8)
    assert position[0] == pytest.approx(chain.start)
    moving = slice(1, None if chain.end_mass else -1)
    assert (clearance(solids, position) - radius)[moving].min() > -1e-9
    gaps = squareform(pdist(position)) - radius - radius[:, None]
    if not chain.end_mass:
        assert position[-1] == pytest.approx(chain.end)
        gaps[0, -1] = 0
    assert np.triu(gaps, 2).min() > -1e-9
    return radius


@pytest.mark.parametrize("slack", [1e-9, 0.3, 1, 1.5, 2, 3])
def test_a_rope_in_the_open_starts_with_whole_beads_that_do_not_overlap(slack):
    for degrees, span, gap in itertools.product((0, 40, 86, 90, 180, 270), (0.35, 1.5), (0, 0.02)):
        end = 8 + span * math.cos(math.radians(degrees)), 5 + span * math.sin(math.radians(degrees))
        for end_mass in (0, 5):
            chain = rope((8, 5), end, slack, end_mass, gap=gap)
            assert (assert_laid_clear(chain, box()._solids) == 0.07).all()


def test_any_rope_among_walls_and_obstacles_starts_clear_or_is_refused():
    random, laid = np.random.default_rng(0), 0
    solids = box(blocks=(Block((2, 1.5), (1, 1), 0.7),))._solids
    for _ in range(60):
        start, end = np.maximum(random.uniform(-0.7, 3, (2, 2)), 0).tolist()
        chain = rope(tuple(start), tuple(end), random.uniform(0, 3), random.choice([0, 0, 5]))
        try:
            assert_laid_clear(chain, solids)
        except InputError:
            continue
        laid += 1
    assert laid > 40


AWKWARD = {
    "upright": rope((4, 4.5), (4, 3), 2.2),
    "nearly upright": rope((4, 6), (4.05, 7.5), 3),
    "three links": rope((4, 4), (4, 4.17), 2),
    "too long to hang": rope((3, 1), (6, 1), 3),
    "on the floor": rope((3, 0), (6, 0), 1.5),
    "on a wall": rope((0, 3), (0, 5), 2),
    "taut and grazing the floor": rope((3, 0.05), (6, 0.05), 0),
    "with a free end in the floor": rope((4, 2), (4, 0), 0, 30),
    "with a free end on its anchor": rope((4, 4), (4.09, 4), 3, 30),
    "in a corridor": rope((12.2, 3.86), (14.8, 3.86), 3),
}


@both_methods
@pytest.mark.parametrize("chain", AWKWARD.values(), ids=AWKWARD)
def test_a_rope_lies_still_without_gravity_and_gains_no_energy_with_it(chain, method):
    _, kinetic, _, _ = play(box(chain, blocks=CORRIDOR, gravity=0), 5, method)
    assert kinetic.max() < 1e-9
    _, kinetic, potential, heat = play(box(chain, blocks=CORRIDOR), 60, method)
    assert (kinetic + potential).max() < potential[0] + 1e-6
    assert heat.min() >= 0


def test_a_nearly_upright_rope_starts_in_a_loop_that_hardly_has_to_fall():
    chain = AWKWARD["nearly upright"]
    world = box(chain)
    state, kinetic, _, _ = play(world, 120, "impulse")
    assert kinetic.max() < 0.05 * world.total_mass(state) * 9.81
    assert world.position(state)[:, 1].min() == pytest.approx(6.75 - chain.length / 2, abs=0.15)


def test_a_rope_too_long_to_hang_starts_close_to_the_line_between_its_ends():
    position, _ = lay(AWKWARD["too long to hang"], box()._solids)
    assert np.abs(position[:, 1] - 1).max() < 1


def test_a_rope_whose_ends_coincide_is_refused():
    with pytest.raises(InputError, match="too short"):
        chalklab.run("sandbox", ropes=[{"start": (8, 7), "end": (8, 7), "slack": 3}])


@both_methods
@pytest.mark.parametrize(
    "chain",
    [
        rope((8, 6), (7.99999, 8), 0, 1000),
        rope((6.44, 6.18), (6.17, 9), 2.45, 1000),
        rope((15.95, 3), (14.98539, 4.31224), 1.23105, 100),
    ],
    ids=["upside down", "slack", "by a wall"],
)
def test_a_heavy_end_that_falls_on_its_own_rope_gains_no_energy(chain, method):
    _, kinetic, potential, _ = play(box(chain, restitution=0.45), 120, method)
    assert (kinetic + potential).max() < potential[0] + 1e-6


@both_methods
def test_the_stretch_of_a_jerked_rope_is_potential_energy_and_not_heat(method):
    _, kinetic, potential, heat = play(box(rope((8, 8), (8, 6), 0.5, 1000)), 90, method)
    assert np.diff(heat).min() > -1e-3 * heat[-1]
    assert kinetic + potential + heat == pytest.approx(potential[0], abs=0.01 * kinetic.max())


@both_methods
def test_a_taut_level_rope_sags_as_its_stretch_allows_and_carries_its_load(method):
    """Two halves at a small slope s are strained by s² / 2, and hold a weight of 2 T s."""
    world = box(rope((6, 3), (10, 3), 0, gap=1.86))
    state = world.start()
    ball_table.add_balls(state, np.array([(8, 3.15)]), (0, 0), 0.08, 0.1, 0)
    state, kinetic, potential, _ = play(world, 60, method, state)
    slope = (2 * 0.981 * 1e-6) ** (1 / 3)
    assert 3 - world.position(state)[1, 1] == pytest.approx(2 * slope, rel=0.01)
    assert world.support(state) == pytest.approx(2 * 0.981, rel=0.01)
    assert (kinetic + potential).max() < potential[0] + 1e-6


def test_an_anchor_carries_the_bead_that_rests_on_it():
    world = box(rope((8, 5), (8, 5.15), 2, 3))
    state = world.start()
    # Stand the free end on the anchor, with the bead between them out to one side.
    state["balls"]["x"], state["balls"]["y"] = (8, 8 - math.sqrt(0.225**2 - 0.07**2), 8), 5
    state["balls"]["y"] += (0, 0.07, 0.14)
    assert 0.3 * 9.81 < world.support(state) <= 0.4 * 9.81


@both_methods
@pytest.mark.parametrize("radius", [0.08, 0.01])
def test_a_heavy_end_rests_on_a_light_ball_a_thousandth_of_its_mass(radius, method):
    shaft = tuple(
        Block((4 + side * 2.02 * radius, 4 * radius), (2 * radius, 8 * radius)) for side in (-1, 1)
    )
    chain = Chain((4, 69 * radius), (4, 9.01 * radius), radius, 2.3 * radius, 0.7, 1000)
    world = box(chain, blocks=shaft)
    state = world.start()
    ball_table.add_balls(state, np.array([(4, radius)]), (0, 0), radius, 0.1, 0)
    state, *_ = play(world, 60, method, state)
    assert world.position(state)[-2:, 1] / radius == pytest.approx([3, 1], abs=0.15)


@both_methods
def test_a_rope_a_hundredth_the_size_makes_the_same_moves_in_a_tenth_of_the_time(method):
    def swung(scale, ticks):
        chain = rope((30, 30), (30 + 20 * scale, 30), 0.2, 10, 0.5 * scale, 0.1 * scale)
        world = BallWorld(60, 40, 0.08, Nozzle(0, 0), chains=(chain,))
        state, _, _, heat = play(world, ticks, method)
        return (world.position(state) - 30) / scale, heat[-1] / scale

    (large, large_heat), (small, small_heat) = swung(1, 300), swung(0.01, 30)
    assert small == pytest.approx(large, abs=0.1)
    assert small_heat == pytest.approx(large_heat, rel=0.01)


def test_energy_from_nowhere_shows_as_error_and_not_as_negative_heat():
    world = box(rope((4, 5), (6, 5), 0.2), gravity=0)
    state = world.start()
    state["balls"]["y"][5] += 0.1
    state, kinetic, _, heat = play(world, 1, "impulse", state)
    assert kinetic[-1] > 0.1 and heat[-1] == 0
    assert world.energy(state, 0).error(0) >= kinetic[-1]
