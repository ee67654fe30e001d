"""Stick and slip, and the oscillator built on them."""

import math

import numpy as np
import pytest

import chalklab
from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.oscillator import Oscillator, SineDrive
from chalklab.physics.mechanics.sliding import Push, SlidingBody
from chalklab.physics.model import Step
from chalklab.physics.numerics.integrators import METHODS


def crate(push, static=0.5, kinetic=0.3, **more):
    return SlidingBody(50, Friction(static, kinetic), [Push(push)], gravity=9.8, **more)


def end(model, until=2.0, dt=0.05, method=None):
    return model.run(until, dt, method).position[-1, 0, 0]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("side", [1, -1])
def test_it_holds_at_the_limit_and_slips_just_past_it(method, side):
    assert end(crate(side * 245), method=method) == 0
    # The first-order methods are out by a t dt / 2.
    assert end(crate(side * 245.000001), method=method) == pytest.approx(side * 3.92, abs=0.0981)


@pytest.mark.parametrize("static", [0.1, 0.3, 0.7, 1.0, 2.5])
def test_a_slope_holds_up_to_the_angle_whose_tangent_is_the_coefficient(static):
    friction, angle = Friction(static, static / 2), math.atan(static)
    assert end(SlidingBody(3, friction, angle=angle)) == 0
    assert end(SlidingBody(3, friction, angle=angle + 1e-9)) > 0.5


def test_kinetic_friction_above_static_never_drives_the_body_backward():
    assert end(crate(200, static=0.3, kinetic=0.5)) == 0
    assert end(crate(295, static=0.3, kinetic=0.5)) == pytest.approx(2)


@pytest.mark.parametrize("method", METHODS)
def test_a_skid_ends_for_good(method):
    run = crate(-200, velocity=3).run(2, 0.01, method)
    assert (run.velocity[44:] == 0).all() and run.velocity[43, 0, 0] > 0


def test_a_body_that_cannot_hold_turns_back():
    up, down = 447 / 50, 153 / 50
    run = crate(-300, velocity=4).run(2, 0.05)
    assert run.position[-1, 0, 0] == pytest.approx(8 / up - down * (2 - 4 / up) ** 2 / 2, rel=1e-12)
    assert np.abs(run.energy_error).max() < 1e-9


def test_dry_friction_takes_the_same_from_each_swing():
    # Each swing ends 2 f / k nearer the middle, until one ends within f / k of it.
    hold = 0.08 * 0.2 * 9.8 / 50
    values = {"mass": 0.2, "stiffness": 50, "friction": 0.08, "gravity": 9.8, "damping": 0}
    final = chalklab.run("spring", displacement=0.1, until=3.5, **values).final
    rest = 0.1 - 16 * 2 * hold
    assert final["x"] == pytest.approx(rest, abs=1e-9) and final["velocity"] == 0
    assert final["path_length"] == pytest.approx((0.1**2 - rest**2) / (2 * hold), rel=1e-8)
    assert final["period"] == pytest.approx(math.tau * math.sqrt(0.2 / 50), rel=1e-7)


@pytest.mark.parametrize("damping", [0, 1, 8, 8.0001, 60])
def test_free_motion_agrees_with_theory_at_any_damping(damping):
    model = Oscillator(1, 16, 0.3, damping=damping)
    assert end(model) == pytest.approx(model.free_motion(0.3, 0, 2), abs=1e-9)


@pytest.mark.parametrize(("method", "order"), [("verlet", 2), ("rk4", 4)])
def test_turning_points_keep_the_order_of_the_method(method, order):
    model = Oscillator(1, 16, 0.3, damping=0.5, friction=0.02)
    errors = [abs(end(model, 2, dt, method) - end(model)) for dt in (0.02, 0.005)]
    assert math.log(errors[0] / errors[1], 4) == pytest.approx(order, abs=0.4)


def test_a_drive_breaks_the_grip_on_time_and_its_work_is_booked():
    model = Oscillator(1, 20, 0, friction=0.1, gravity=10, drive=SineDrive(2, 0.25))
    run = model.run(8, 0.01)
    speed = run.velocity[:, 0, 0]
    assert run.time[np.flatnonzero(speed)[0]] == pytest.approx(0.34)  # sin(πt/2) = ½ at t = ⅓
    assert (speed[40:] == 0).any() and speed.min() < 0
    assert np.abs(run.energy_error).max() < 1e-9


def test_a_new_drive_frequency_carries_on_from_the_same_force():
    slow, fast = (Oscillator(1, 20, 0, drive=SineDrive(2, f)) for f in (0.3, 1.7))
    state = slow.start()
    for tick in range(10):
        slow.advance(state, Step(tick * 0.1, 0.1, "rk4"))
    before = slow.forces(state, 1.0)["F"]
    fast.adopt(state, slow)
    assert fast.forces(state, 1.0)["F"] == pytest.approx(before)


@pytest.mark.parametrize("damping", [6, 8])
def test_motion_that_dies_away_comes_to_rest(damping):
    run = Oscillator(1, 16, 0.3, damping=damping).run(250, 0.1, "rk4")
    assert np.abs(run.position[-1]).max() < 1e-99
