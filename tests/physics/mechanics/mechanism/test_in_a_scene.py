"""A scene of a user's own can return a world with constraints from `build`."""

import pytest
from pytest import approx

from chalklab.authoring import Mechanical, param
from chalklab.errors import InputError
from chalklab.formats.runs import Command
from chalklab.physics import (
    Friction,
    Pulley,
    RigidBody2D,
    String,
    Surface,
    UniformGravity,
    World,
)
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make

G = 9.8


class Cart(Mechanical, id="cart"):
    hung: float = param(0.5, "kg", slider=(0.1, 5), live=True)
    friction: float = param(0.1, slider=(0, 1), live=True)
    tied: bool = param(True, live=True)
    colour: int = param(0, slider=(0, 3), live=True)

    def build(self):
        cart = RigidBody2D(2, (-2, 0.1), size=(0.4, 0.2))
        weight = RigidBody2D(self.hung, (0.2, -0.5), radius=0.05)
        cords = [String(cart, weight, [Pulley((0.1, 0), 0.1)])] * self.tied
        forces = [UniformGravity(G), Friction(self.friction)]
        return World([cart, weight], forces, constraints=[Surface([(-3, 0), (0, 0)]), *cords])


def after_ticks(runner, changes=None):
    if changes:
        runner.apply(Command(runner.tick, changes=changes))
    for _ in range(12):
        runner.step()
    return runner.view()


def start(method="adaptive", **values):
    return Runner(make(Cart, values), method)


def test_it_has_every_force_for_its_arrows_and_a_ledger_for_its_bars():
    now, a = after_ticks(start()), G * 0.3 / 2.5
    on_cart = {symbol: tuple(each[0]) for symbol, each in now.forces.items()}
    tension = 0.5 * (G - a)
    expected = {"w": (0, -2 * G), "N": (0, 2 * G), "f": (-0.2 * G, 0), "T": (tension, 0)}
    assert on_cart == {symbol: approx(each, abs=1e-9) for symbol, each in expected.items()}
    assert now.energy.kinetic == approx(2.5 * (a * now.time) ** 2 / 2)
    assert now.energy.heat == approx(0.2 * G * a * now.time**2 / 2)


@pytest.mark.parametrize("method", ["adaptive", "verlet"])
@pytest.mark.parametrize(
    ("before", "change", "pull", "mass"),
    [(0.5, {"hung": 2}, 1, 4), (0.5, {"friction": 0}, 0.5, 2.5), (0, {"friction": 0.2}, 0.1, 2.5)],
)
def test_a_live_edit_takes_effect_at_once(before, change, pull, mass, method):
    runner = start(method, friction=before)
    first = after_ticks(runner)
    speed, time = first.velocity[0, 0], first.time
    now = after_ticks(runner, change)
    assert now.velocity[0, 0] - speed == approx(G * pull / mass * time)
    assert now.energy.error(runner.totals.start_energy) == approx(0, abs=1e-9)


def test_a_live_edit_that_changes_no_force_changes_nothing():
    runner = start("verlet")
    before = {name: each.tolist() for name, each in after_ticks(runner).state.items()}
    runner.apply(Command(runner.tick, changes={"colour": 1}))
    assert {name: each.tolist() for name, each in runner.state.items()} == before


def test_a_live_edit_cannot_take_a_part_away():
    with pytest.raises(InputError, match="add or remove a part"):
        after_ticks(start(), {"tied": False})
