"""The app with no mouse, no right click, or no sight."""

import numpy as np
import pytest
from labbing import hand_out

from chalklab.presenter.intents import Nudge, Open, Pointer


def heard(hand, seconds):
    said = [hand.frame(0.25).announcement for _ in range(round(seconds * 4))]
    return [words for words in said if words]


def test_a_handle_moves_by_steps_and_a_run_of_them_is_undone_at_once(drive):
    with drive("projectile") as hand:
        (lift,) = [each for each in hand.widget("stage").handles if "raise" in each.label]
        step = 10 / hand.app.view.viewport.camera.scale
        hand.send(Nudge(lift.id, down=-1))
        assert hand.scene.height == pytest.approx(3 + step, abs=0.06)
        hand.send(Nudge(lift.id, down=-3))
        assert hand.scene.height > 3 + 3 * step
        hand.key("Z", control=True)
        assert hand.scene.height == 3


def test_steps_add_up_on_a_handle_that_snaps(drive):
    with drive("truss") as hand:
        before, joint = hand.scene.values(), hand.widget("stage").handles[1].id
        for _ in range(30):
            hand.send(Nudge(joint, down=-1, fine=True))
        assert hand.scene.values() != before


def test_the_pointer_paints_by_keys_alone(drive):
    with drive("conduction") as hand:
        before = hand.scene.values()
        hand.send(Nudge("pointer", press="hold"))
        hand.send(Nudge("pointer", right=3))
        hand.send(Nudge("pointer", press="hold"))
        assert hand.scene.values() != before and not hand.app.view.viewport.is_down


def test_the_pad_moves_a_rulers_end_and_the_view(drive):
    with drive("lenses") as hand:
        hand.pick("tools", "ruler")
        hand.key("F4")
        hand.pick("pad handle", "ruler 1")
        ruler, viewport = hand.app.view.tools.ruler, hand.app.view.viewport
        before, camera = ruler.face.ends.copy(), viewport.camera
        hand.click("pad Right")
        hand.key("Right")
        assert ruler.face.ends - before == pytest.approx(np.array([(0, 0), (20, 0)]), abs=0.01)
        hand.pick("pad handle", "view")
        hand.click("pad Right")
        hand.click("pad in")
        assert viewport.camera.x > camera.x and viewport.camera.scale > camera.scale


@pytest.mark.parametrize(("finger", "taken"), [(False, False), (True, True)])
def test_a_finger_reaches_further_than_a_mouse(drive, finger, taken):
    with drive("projectile") as hand:
        x, y = hand.screen(hand.scene.muzzle)
        hand.send(Pointer((x - 21, y), down=("left",), pressed=("left",), finger=finger))
        hand.send(Pointer((x - 21, y - 40), finger=finger))
        assert (hand.scene.height > 3) == taken


def test_a_tap_does_what_a_right_click_would(drive):
    with drive("charges", host={"touch": True}) as hand:
        count = len(hand.scene.charges)
        hand.pick("tap", "right click")
        hand.click(hand.player.frame.grips[-1].at)
        assert len(left := hand.scene.charges) == count - 1
        hand.nudge(hand.player.frame.grips[-1].at, 40, 0)
        assert len(hand.scene.charges) == count - 1 and hand.scene.charges != left
        assert not any(key == "Right click" for key, _ in hand.widget("keys").entries)


def test_the_description_follows_the_state_and_events_are_told_once(drive):
    with drive("projectile") as hand:
        assert "rising" in hand.widget("stage").description
        said = " ".join(heard(hand, 5))
        assert said.count("apex") == said.count("landing") == said.count("Finished") == 1
        assert "landed" in said and "landed" in hand.widget("stage").description


def test_an_event_that_keeps_coming_is_no_chatter(drive):
    with drive("pendulum") as hand:
        assert 1 <= len(heard(hand, 6)) <= 2
        assert not heard(hand, 10)


def test_hidden_results_are_not_given_away_in_words(drive):
    with drive("projectile") as hand:
        hand.key("F2")
        words = " ".join([*heard(hand, 5), hand.widget("stage").description])
        assert "landed" in words and not any(map(str.isdigit, words))


def test_a_lab_is_described_by_its_instruments_alone(drive, tmp_path):
    with drive() as hand:
        hand.send(Open(str(hand_out(tmp_path)[0][0])))
        hand.wait(6)
        hand.key("Space")
        shown = hand.widget("readout period").cells[0].words
        summary, _, rest = hand.widget("stage").description.partition(" Period: ")
        assert summary == hand.scene.summary and float(rest[:-3]) == float(shown[:-2])


def test_a_plot_reads_as_a_table_with_its_peak(drive):
    with drive("projectile", preset="vacuum") as hand:
        hand.wait(4)
        hand.click("plot 0 table")
        hand.click("section numbers")
        table = hand.widget("plot table")
        time, height = np.array([[c.replace("−", "-") for c in row] for row in table.rows], float).T
        assert table.headings == ("Time (s)", "Height (m)") and 15 < len(time) < 25
        assert hand.mirror.points["large plot"][0][1].max() == pytest.approx(height.max(), 1e-3)
        rise = 20 / 2**0.5
        assert height.max() == pytest.approx(rise**2 / 2 / 9.81, abs=0.01)
        assert height[:-1] == pytest.approx((rise * time - 9.81 * time**2 / 2)[:-1], abs=0.02)


def test_with_reduced_motion_nothing_moves_until_it_is_asked_to(drive):
    with drive("pendulum", host={"reduced_motion": True}) as hand:
        hand.wait(1)
        assert hand.readouts["time"] == 0
        hand.click("play")
        hand.wait(1)
        assert hand.readouts["time"] > 0.9
