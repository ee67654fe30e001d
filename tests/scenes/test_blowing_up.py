"""A view that widens with the motion must not make a method's runaway look ordinary."""

import numpy as np
import pytest

from chalklab.drawing.shapes import Polygon


def warnings(hand):
    return [note.text for note in hand.player.frame.canvases[0].notes if note.role == "warning"]


def skip_ahead(hand, ticks):
    hand.player.with_session(lambda session: [session.step() for _ in range(ticks)])
    hand.wait(0.1)


def crate_widths(hand):
    shapes = hand.player.frame.canvases[0].shapes
    return [np.ptp(s.points[:, 0]) for s in shapes if isinstance(s, Polygon) and s.role == "hover"]


def test_the_spring_s_crate_keeps_its_size_as_euler_blows_up(drive):
    with drive("spring", preset="undamped") as hand:
        hand.pick("method", "euler")
        hand.type("dt", "1/20")
        assert crate_widths(hand) == [pytest.approx(0.15)] and not warnings(hand)
        skip_ahead(hand, 55)
        assert hand.runner.state["farthest"] > 0.5 and crate_widths(hand) == [pytest.approx(0.15)]
        assert warnings(hand) == ["The method is making energy from nothing."]
        skip_ahead(hand, 800)
        hand.wait(1)  # The view catches up.
        assert hand.runner.state["farthest"] > 1e7 and not crate_widths(hand) and warnings(hand)


def test_a_swing_that_a_drive_has_widened_is_not_blamed_on_the_method(drive):
    with drive("spring", preset="resonance", damping=0, drive_force=5) as hand:
        skip_ahead(hand, 400)
        assert hand.runner.state["farthest"] > 1 and not warnings(hand)


@pytest.mark.parametrize("preset", [None, "drift"])
def test_the_cyclotron_says_when_euler_has_widened_its_circle(drive, preset):
    with drive("cyclotron", preset=preset) as hand:
        hand.pick("method", "euler")
        assert not warnings(hand)
        skip_ahead(hand, 1200)
        (warning,) = warnings(hand)
        assert "widened the circle's radius" in warning
