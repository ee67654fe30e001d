"""The pen and the eraser, in the hand."""

import numpy as np
import pytest
from labbing import hand_out
from PIL import Image

from chalklab.drawing.colours import DARK
from chalklab.drawing.marks import Strokes
from chalklab.presenter import pen

RED, BLUE = DARK.colour("series 1"), DARK.colour("accent")


def take_up(hand):
    hand.player.playing = False
    hand.wait(2)
    hand.pick("Tools", "Pen and eraser")


def draw(hand, *places):
    hand.move_to(*places[0])
    hand.button(True)
    for place in places[1:]:
        hand.move_to(*place)
    hand.button(False)


def ink(hand, colour=RED, pane=0):
    """The ends of its pieces, as they are shown: (pieces, 2, 2)."""
    marks = [m for m in hand.mirror.panes[pane].marks if isinstance(m, Strokes)]
    found = [np.stack(m[:2], 1) for m in marks if (m.width, m.colour) == (4, colour)]
    return np.concatenate([np.empty((0, 2, 2)), *found])


def test_a_stroke_runs_smoothly_from_the_press_to_the_release(drive):
    with drive("pendulum", through_bytes=True) as hand:
        take_up(hand)
        turns = np.linspace(0, 5, 9)
        places = np.column_stack([300 + 100 * np.cos(turns), 200 + 100 * np.sin(turns)])
        draw(hand, *places.tolist())
        pieces = ink(hand)[1:]
        assert pieces[0, 0] == pytest.approx(places[0], abs=0.1)
        assert pieces[-1, 1] == pytest.approx(places[-1], abs=0.1)
        assert pieces[1:, 0] == pytest.approx(pieces[:-1, 1], abs=0.01)
        headings = np.unwrap(np.arctan2(*(pieces[:, 1] - pieces[:, 0]).T))
        assert np.abs(np.diff(headings)).max() < 0.625 / 10  # The hand turned by 0.625 at a time.


def test_erasing_undoing_and_clearing(drive):
    with drive("pendulum") as hand:
        take_up(hand)
        draw(hand, (100, 100), (300, 100))
        hand.pick("pen tip", "Blue")
        draw(hand, (50, 50))
        red = ink(hand)
        assert ink(hand, BLUE)[0] == pytest.approx(np.full((2, 2), 50), abs=0.1)
        hand.pick("pen tip", "Eraser")
        draw(hand, (200, 20), (200, 300))
        draw(hand, (500, 300))  # It rubs nothing out, so there is nothing of it to undo.
        xs = ink(hand)[..., 0]
        assert 12 < np.abs(xs - 200).min() < 21 and np.ptp(xs) == pytest.approx(200, abs=0.1)
        hand.key("Z", control=True)
        assert np.array_equal(ink(hand), red)
        hand.click("Clear")
        assert not len(ink(hand)) and not len(ink(hand, BLUE))
        hand.click("Undo")
        hand.click("Undo")
        assert np.array_equal(ink(hand), red) and not len(ink(hand, BLUE))


@pytest.mark.parametrize("scene", ["slingshot", "projectile", "string", "gyroscope"])
def test_the_scene_gets_no_input_until_the_pen_is_put_down(drive, scene):
    with drive(scene) as hand:
        hand.key("F11")
        take_up(hand)
        sent, camera, frame = [], hand.app.view.viewport.camera, hand.player.frame
        hand.player.send = hand.player.change = lambda *given: sent.append(given)
        for start in [(400, 200), *(hand.screen(grip.at) for grip in frame.grips)]:
            draw(hand, start, (300, 150))
        hand.button(True, "right")
        hand.button(False, "right")
        for action in frame.scene.offered_actions:
            hand.key(action.input)
        assert not sent and len(ink(hand)) and hand.app.view.viewport.camera == camera
        before = ink(hand)
        hand.key("Escape")
        assert hand.app.shell.full_screen and not hand.find("pen down")
        assert np.array_equal(ink(hand), before)
        draw(hand, (400, 200), (300, 150))
        assert len(ink(hand)) == len(before)
        assert sent or hand.app.view.viewport.camera != camera


def test_ink_stays_on_what_it_marks(drive):
    with drive("pendulum") as hand:
        take_up(hand)
        bob = hand.runner.view().position[0]
        draw(hand, start := hand.screen(bob))
        hand.move_to(100, 100)
        hand.wheel(3)
        hand.drag((0, 0), (0.2, 0.1), which="middle")
        assert np.hypot(*np.subtract(hand.screen(bob), start)) > 30
        assert ink(hand)[:, 0] == pytest.approx(np.array([hand.screen(bob)] * 2), abs=0.01)


def test_ink_keeps_up_with_a_view_that_travels(drive):
    with drive("doppler") as hand:
        hand.wait(2)
        hand.pick("Tools", "Pen and eraser")
        hand.wait(1)
        draw(hand, (400, 200))
        hand.wait(8)
        assert ink(hand)[0, 0] == pytest.approx((400, 200), abs=10)


def test_a_stroke_crosses_from_one_method_to_the_next(drive):
    with drive("sandbox", count=0) as hand:
        hand.pick("Compare", "verlet")
        take_up(hand)
        panes = hand.app.view.viewport.panes
        assert len(panes) == 2
        draw(hand, *[(x, 100) for x in range(400, 521, 10)])
        assert ink(hand, pane=0)[0, 0] == pytest.approx((400, 100), abs=0.1)
        assert ink(hand, pane=1)[-1, 1] == pytest.approx((520 - panes[1].x, 100), abs=0.1)


def test_a_lab_has_the_pen_too(drive, tmp_path):
    with drive(hand_out(tmp_path)[0][0]) as hand:
        take_up(hand)
        draw(hand, (100, 100), (200, 100))
        assert len(ink(hand))


def test_the_ink_is_bounded_and_none_is_lost(drive, monkeypatch):
    monkeypatch.setattr(pen, "MOST_PIECES", 400)
    with drive("pendulum") as hand:
        take_up(hand)
        for y in range(20, 120, 10):
            draw(hand, (100, y), (400, y))
        assert 300 < len(ink(hand)) <= 400 and ink(hand)[0, 0] == pytest.approx((100, 20))
        assert "no room for more ink" in hand.message


@pytest.mark.parametrize("scene", ["pendulum", "gyroscope"])
def test_a_saved_picture_has_the_ink(window, scene, tmp_path):
    with window(scene, size=(1000, 560)) as hand:
        take_up(hand)
        hand.front_end.folder = tmp_path
        left, top = hand.front_end.places.stage[:2]
        draw(hand, (left + 100, top + 150), (left + 500, top + 150))
        hand.click("export")
        hand.type("file name", "inked.png")
        row = np.array(Image.open(tmp_path / "inked.png").convert("RGB"))[300, 220:980]
        assert np.abs(row - 255 * np.array(RED[:3])).max() < 3
