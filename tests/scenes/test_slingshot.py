import numpy as np
import pytest

import chalklab


def test_a_pull_launches_a_ball_the_other_way_with_a_mass_to_suit_its_size(drive):
    with drive("slingshot", balls=[], gravity=0) as hand:
        hand.key("Space")
        bare = len(hand.player.frame.canvases[0].shapes)
        hand.move((3, 2))
        hand.button(True)
        hand.move((2, 1.5))
        assert len(hand.player.frame.canvases[0].shapes) > bare and not hand.readouts["ball_count"]
        hand.button(False)
        hand.drag((6, 2), (6, 3))
        assert hand.readouts["positions"] == pytest.approx(np.array([(3, 2), (6, 2)]), abs=0.02)
        assert hand.readouts["velocities"] == pytest.approx(np.array([(6, 3), (0, -6)]), abs=0.15)
        radius, mass = hand.runner.state["radius"], hand.runner.state["mass"]
        assert radius[0] != radius[1] and mass == pytest.approx(10 * np.pi * radius**2)
        hand.key("Space")
        hand.wait(0.5)
        assert hand.readouts["heat"] > 0 and abs(hand.readouts["energy_error"]) < 1e-9


def test_space_pauses_g_toggles_gravity_right_click_clears_and_r_restores(drive):
    with drive("slingshot", gravity=3) as hand:
        hand.wait(0.25)
        hand.key("Space")
        time = hand.readouts["time"]
        hand.wait(0.25)
        assert hand.readouts["time"] == time > 0
        hand.key("G")
        assert hand.scene.gravity == 0
        hand.key("G")
        assert hand.scene.gravity == 3
        hand.click((4, 2), "right")
        hand.key("Space")
        hand.wait(0.25)
        assert hand.readouts["ball_count"] == 0 and hand.readouts["time"] > time
        hand.key("R")
        np.testing.assert_equal(
            hand.readouts["positions"], chalklab.start("slingshot").state["position"]
        )
        assert not hand.message


def test_semi_implicit_euler_falls_by_its_own_sum():
    run = chalklab.run("slingshot", balls=[{"position": (2, 3)}], method="semi-implicit", until=0.5)
    assert run.final["positions"][0][1] == pytest.approx(3 - 9.81 * 30 * 31 / 2 / 60**2)


def test_a_heap_at_rest_makes_no_more_heat():
    simulation = chalklab.start("slingshot", preset="heap", restitution=0.3)
    simulation.step(360)
    heat = simulation.readouts["heat"]
    simulation.step(30)
    assert simulation.readouts["kinetic_energy"] < 1e-9
    assert simulation.readouts["heat"] == pytest.approx(heat, rel=1e-9)


@pytest.mark.parametrize("restitution", [0, 0.1])
def test_the_ledger_holds_when_balls_do_not_bounce(restitution):
    run = chalklab.run("slingshot", restitution=restitution, until=3)
    assert abs(run.series["energy_error"]).max() < 3e-4 * run.series["energy"][0]
