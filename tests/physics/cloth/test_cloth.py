import math
from dataclasses import replace

import numpy as np
import pytest
from cloths import DT, SMALL, X, Y, Z, after, sheet, sphere, ticks

from chalklab.errors import BlowUpError, InputError
from chalklab.physics.cloth.layouts import hoisted, stacked
from chalklab.physics.cloth.weave import Weave
from chalklab.physics.cloth.world import DRAG_COEFFICIENT, ClothWorld

G = 9.81
methods = pytest.mark.parametrize("method", ClothWorld.methods)


@methods
def test_in_free_fall_it_keeps_its_shape_and_falls_as_a_stone_does(method):
    world = ClothWorld(SMALL, stacked(SMALL, 2))
    state = after(world, 30, method)
    fallen = world.places.reshape(-1, 3) - world.position(state)
    # Both methods are first order, and so run ahead by half a substep.
    lead = DT / state["substeps"]
    assert np.abs(fallen - (0, 0, G * 0.5**2 / 2)).max() < G * 0.5 * lead
    assert np.ptp(fallen, axis=0).max() < 1e-4


@methods
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("substeps", [0, 4])
def test_at_20_metres_a_second_it_does_not_pass_through_one_open_triangle(method, side, substeps):
    wall = sheet((0, -20, -10), (0, 20, -10), (0, 0, 30))
    places = SMALL.flat(np.array([-0.5 * side, 0, 2]), Y, (X + 2 * Z) / math.sqrt(5))[None]
    world = ClothWorld(SMALL, places, wall, launch=(20 * side, 0, 0), substeps=substeps)
    nearest = [(-side * state["position"][0]).min() for state in ticks(world, 12, method)]
    assert 0 < min(nearest) < 1.5 * world.radius


@methods
def test_it_is_caught_in_a_narrow_crease(method):
    trough = sheet((0, -9, 1), (0, 9, 1), (0.6, 0, 4), (0, -9, 1), (0, 9, 1), (-0.6, 0, 4))
    world = ClothWorld(SMALL, stacked(SMALL, 2.5), trough, launch=(0, 0, -10), friction=0)
    for state in ticks(world, 40, method):
        x, _, z = state["position"]
        assert (z - 1 > 5 * np.abs(x)).all()
    assert z.min() < 1.3


def test_a_spike_does_not_poke_between_particles():
    weave = replace(SMALL, mass=0.02)
    tip, foot = (0.013, 0.007, 0.5), 0.01 * np.array([X, Y, -X - Y])
    spike = sheet(*(corner for k in range(3) for corner in (tip, foot[k], foot[k - 1])))
    state = after(ClothWorld(weave, stacked(weave, 0.53), spike, air_density=1.2), 60)
    assert state["position"][2].reshape(16, 16)[7:9, 7:9].mean() > 0.5


@methods
@pytest.mark.parametrize("grid", ["dense", "hashed", None])
def test_a_strip_folded_on_itself_does_not_cross(method, grid):
    weave = Weave(1, 6, 41, 0.02, mass=0.02)
    turn = np.clip((np.arange(40) - 16) * math.pi / 7, 0, math.pi)
    path = np.cumsum(
        np.vstack(
            [(0, 0, 0.002), 0.02 * np.outer(np.cos(turn), X) + 0.02 * np.outer(np.sin(turn), Z)]
        ),
        axis=0,
    )
    world = ClothWorld(weave, (path + 0.02 * np.arange(6)[:, None, None] * Y)[None], grid=grid)
    gaps = [
        (heights[:, 33:].min() - heights[:, :10].max()) / weave.spacing
        for state in ticks(world, 60, method)
        for heights in [state["position"][2].reshape(6, 41)]
    ]
    assert (0.35 < min(gaps) < 0.45) if grid else (min(gaps) < 0.05)


@methods
def test_cloths_that_meet_keep_their_momentum_and_their_sides(method):
    weave = replace(SMALL, cloths=2)
    launch = np.array([(1, 0, 6), (0, 0, -2)])[:, None, None]
    world = ClothWorld(weave, stacked(weave, 1), launch=launch, gravity=0)
    state = after(world, 6, method)
    lower, upper = world.position(state).reshape(2, 16, 16, 3)[:, 5:11, 5:11, 2].mean(axis=(1, 2))
    assert upper - lower > 0.95 * world.layer_gap
    assert world.velocity(state).mean(axis=0) == pytest.approx((0.5, 0, 2), abs=1e-4)
    assert world.velocity(state)[256:, 0].mean() > 0.2, "friction drags the other along"


@pytest.mark.parametrize(("method", "tolerance"), [("semi-implicit", 0.005), ("xpbd", 0.05)])
def test_a_hanging_cloth_stretches_by_hookes_law(method, tolerance):
    weave = Weave(1, 12, 8, 0.05, 0.1, stiffness=40, shear_stiffness=0, rigidity=0, damping=1)
    places = weave.flat(2 * Z, X, -Z)[None]
    world = ClothWorld(weave, places, pinned=np.arange(12)[:, None] == 0)
    state = after(world, 600, method)
    # Each spring carries the weight of the particles below it.
    sag = weave.particle_mass * G / 40 * sum(range(12))
    assert places[0, -1, 0, 2] - state["position"][2, -1] == pytest.approx(sag, rel=tolerance)
    assert state["support"] == pytest.approx(0.1 * G, rel=tolerance)


@methods
def test_it_slides_as_far_as_friction_lets_it_and_the_energy_becomes_heat(method):
    world = ClothWorld(SMALL, stacked(SMALL, 0.002), launch=(2, 0, 0), friction=0.4)
    state = after(world, 40, method)
    slid = world.position(state) - world.places.reshape(-1, 3)
    assert slid[:, 0] == pytest.approx(2**2 / (2 * 0.4 * G), rel=0.003)
    assert state["heat"] == pytest.approx(SMALL.mass * 2**2 / 2, rel=0.003)


@pytest.mark.parametrize(("friction", "acceleration"), [(0.6, 0), (0.3, 0.2 * G / math.sqrt(1.25))])
def test_on_a_slope_it_sticks_or_slides(friction, acceleration):
    slope = sheet((-4, -9, 4), (-4, 9, 4), (4, 0, 0))
    down, normal = (2 * X - Z) / math.sqrt(5), (X + 2 * Z) / math.sqrt(5)
    places = SMALL.flat(2 * Z + 0.02 * normal, down, Y)[None]
    world = ClothWorld(SMALL, places, slope, friction=friction)
    assert world.velocity(after(world, 30)) @ down == pytest.approx(acceleration * 0.5, abs=0.01)


def test_in_air_it_reaches_its_terminal_speed():
    world = ClothWorld(SMALL, stacked(SMALL, 3), air_density=1.2)
    state = after(world, 60)
    speed = math.sqrt(2 * SMALL.mass * G / (1.2 * DRAG_COEFFICIENT * SMALL.area))
    assert -world.velocity(state)[:, 2].mean() == pytest.approx(speed, rel=0.04)


def ledger_error(world, state):
    return world.energy(state, 0).error(world.energy(world.start(), 0).mechanical)


def test_true_forces_balance_the_books_of_a_drape_and_of_a_flag():
    weave = Weave(2, 24, 24, 1 / 23)
    drape = ClothWorld(weave, stacked(weave, 0.6), sphere())
    flag = ClothWorld(weave, hoisted(weave, 1), pinned=np.arange(24) == 0, air_density=1.2, wind=6)
    for world in (drape, flag):
        state = after(world, 60, "semi-implicit")
        assert state["heat"] > 0.5 and abs(ledger_error(world, state)) < 0.04 * state["heat"]
    assert state["work"] > 0.5


def test_a_hand_lifts_it_and_the_work_is_counted():
    world = ClothWorld(SMALL, stacked(SMALL, 0.002), air_density=1.2)
    state = world.start()
    world.grab(state, np.zeros(3))
    world.pull(state, 0.6 * Z)
    after(world, 90, "semi-implicit", state=state)
    assert state["position"][2, state["held"]].mean() == pytest.approx(0.6, abs=0.01)
    assert abs(ledger_error(world, state)) < 0.04 * state["work"]
    world.release(state)
    assert after(world, 90, state=state)["position"][2].max() < 0.2


@pytest.mark.parametrize("damping", [0, 1])
@pytest.mark.parametrize("springs", [(1e5, 0, 0), (10, 1e4, 0), (10, 0, 1), (3e3, 3e3, 0.3)])
@methods
def test_whichever_springs_are_stiff_it_stays_stable(method, springs, damping):
    weave = Weave(1, 16, 16, 0.025, 0.03, *springs, damping)
    world = ClothWorld(weave, stacked(weave, 0.55), sphere())
    start = world.energy(world.start(), 0).mechanical
    assert world.energy(after(world, 30, method), 0).kinetic < 0.2 * start


def test_the_stable_substep_is_near_the_true_limit():
    class Hasty(Weave):
        stable_substep = 1.5 * SMALL.stable_substep

    world = ClothWorld(
        Hasty(**{"cloths": 1, "rows": 16, "columns": 16, "spacing": 0.025, "mass": 0.03}),
        stacked(SMALL, 0.55),
        sphere(),
        grid=None,
    )
    try:
        assert world.energy(after(world, 20, "semi-implicit"), 0).kinetic > 10
    except BlowUpError as error:
        assert "flown apart" in str(error)


@methods
def test_threads_and_grids_change_no_bit(method, monkeypatch):
    monkeypatch.setattr("chalklab.physics.cloth.solver.WORTH_SHARING", 0)
    weave = Weave(3, 37, 37, 1 / 36)
    world = ClothWorld(weave, stacked(weave, 0.55), sphere(), air_density=1.2, wind=2)
    alone = after(world, 12, method)
    np.testing.assert_equal(after(world, 12, method, threads=2), alone)
    np.testing.assert_equal(after(replace(world, grid="hashed"), 12, method), alone)
    assert (after(replace(world, grid=None), 12, method)["position"] != alone["position"]).any()


def test_too_many_particles_are_refused():
    assert Weave(1, 500, 500, 0.002).count == 250_000
    with pytest.raises(InputError, match="250,000"):
        Weave(2, 354, 354, 0.002)
