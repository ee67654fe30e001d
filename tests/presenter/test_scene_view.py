import numpy as np
import pytest

import chalklab
from chalklab.presenter.intents import Open, Press, Set, Slide


def test_search_then_enter_opens_a_scene_and_escape_returns(drive):
    with drive() as hand:
        hand.type("search", "cannon air")
        hand.wait(frames=2)
        assert hand.scene.id == "projectile"
        hand.key("Escape")
        assert hand.app.view is None and not hand.app.done


def test_escape_closes_a_scene_that_was_opened_directly(drive):
    with drive("projectile") as hand:
        hand.key("Escape")
        assert hand.app.done


def test_pause_step_and_reset(drive):
    with drive("projectile") as hand:
        hand.wait(0.5)
        hand.key("Space")
        hand.wait(0.5)
        assert hand.runner.tick == 60
        hand.key(".")
        hand.click("step")
        hand.key(",")
        assert hand.runner.tick == 61
        hand.key("R")
        assert hand.runner.tick == 0


def test_typed_values(drive):
    with drive("projectile") as hand:
        hand.type("speed", "90 km/h")
        hand.type("diameter", "20")  # In the unit shown.
        assert (hand.scene.speed, hand.scene.diameter) == (25, 0.2)
        hand.type("speed", "3 kg")
        assert "wrong kind" in hand.message and hand.scene.speed == 25
        hand.type("angle", "200")
        assert "0 to 180" in hand.message


def test_only_a_live_slider_leaves_the_run_going(drive):
    with drive("projectile") as hand:
        hand.wait(0.5)
        hand.click("gravity slider", along=0)
        assert (hand.scene.gravity, hand.runner.tick) == (1, 60)
        hand.click("speed slider", along=1)
        assert (hand.scene.gravity, hand.scene.speed, hand.runner.tick) == (1, 60, 0)


def test_dragging_aims_and_leaves_the_last_shot_faint(drive):
    with drive("projectile") as hand:
        hand.wait(1)
        hand.drag(tuple(hand.scene.aim_point), (7, 10))
        assert (hand.scene.angle, hand.scene.speed) == pytest.approx((45, 28.3), abs=1)
        assert any(getattr(s, "opacity", 1) == 0.3 for s in hand.player.frame.canvases[0].shapes)


def test_pan_zoom_and_fit(drive):
    with drive("projectile") as hand:
        viewport = hand.app.view.viewport
        home, grabbed = viewport.camera, hand.screen((25, 10))
        hand.drag((20, 5), (25, 10), which="middle")
        assert hand.screen((20, 5)) == pytest.approx(grabbed, abs=1.5)
        hand.wheel(2)
        assert viewport.camera.scale > 1.3 * home.scale
        hand.key("Home")
        hand.wait(1)
        assert viewport.camera.scale == pytest.approx(home.scale, rel=0.02)


def test_the_menus(drive):
    with drive("projectile") as hand:
        hand.pick("preset", "vacuum")
        hand.pick("method", "euler")
        hand.type("dt", "1/10")
        hand.click("Playback speed", along=0.9)
        hand.pick("plot 0 y", "heat")
        hand.wait(1)
        (verdict,) = [v for v in hand.player.frame.verdicts if v.check.label == "Range"]
        assert hand.player.frame.finished and 1 < verdict.difference < 2
        assert hand.app.view.graphs.chosen[0].y == "heat"


def test_a_fault_in_a_scene_pauses_it_and_leaves_the_window_open(drive, monkeypatch):
    with drive("projectile") as hand:
        monkeypatch.setattr(type(hand.scene), "draw", lambda *_: 1 / 0)
        hand.wait(0.05)
        assert "ZeroDivisionError" in hand.message and not hand.player.playing


def test_strobe_marks_are_equally_spaced_in_time(drive):
    with drive("projectile", preset="vacuum") as hand:
        hand.app.view.overlays |= {"strobe"}
        hand.wait(1.1)
        (marks,) = [s for s in hand.player.frame.canvases[0].shapes if getattr(s, "ring", 0)]
        assert marks.centres[::-1, 0] == pytest.approx(np.arange(6) * 0.2 * 20 / 2**0.5)


def test_control_z_undoes_one_gesture_at_a_time_and_control_y_redoes(drive):
    with drive("truss") as hand:
        first = hand.scene
        hand.drag((6, 3), (6, 3.5), (6, 4))
        second = hand.scene
        hand.pick("preset", "roof")
        assert len({first, second, hand.scene}) == 3
        for key, expected in (("Z", second), ("Z", first), ("Z", first), ("Y", second)):
            hand.key(key, control=True)
            assert hand.scene == expected


def test_a_held_slider_stops_the_clock_and_is_undone_whole(drive):
    with drive("pendulum") as hand:
        for to in (0.3, 0.5, 0.7):
            hand.send(Slide("param length slider", to, held=True))
        hand.wait(0.5)
        assert hand.scene.length > 3 and hand.runner.tick == 0
        hand.send(Slide("param length slider"))
        hand.wait(0.5)
        assert hand.runner.tick == 60
        hand.key("Z", control=True)
        assert hand.scene.length == 1


def test_what_is_not_on_offer_is_passed_over(drive):
    with drive("projectile") as hand:
        before = hand.scene
        hand.send(Press("no such"), Set("preset", "no such"), Set("play", 1), Slide("preset", 0.5))
        assert hand.scene is before and hand.player.playing and not hand.message


def test_a_file_opens_from_its_bytes(drive):
    with drive() as hand:
        hand.send(Open("../mine.toml", b'format = 1\nscene = "spring"'))
        assert hand.scene.id == "spring"
        hand.send(Open("mine.py", b"raise SystemExit"))
        assert "mine.py is not a set-up" in hand.message and hand.scene.id == "spring"


def test_saving_and_exporting(drive, tmp_path):
    with drive("projectile", speed=33) as hand:
        hand.folder = tmp_path
        hand.wait(0.25)
        for menu, name in (("Save", "a.toml"), ("Save", "a.chalk"), ("Export", "a.svg")):
            hand.click(menu)
            hand.wait(0.25)  # The clock waits for the picker.
            hand.type("file name", name)
            assert hand.message == f"Saved {name}." and not hand.find("file")
        assert chalklab.load(tmp_path / "a.chalk").final["time"] == 0.25
        assert chalklab.load(tmp_path / "a.toml").params["speed"] == 33
        assert "<svg" in (tmp_path / "a.svg").read_text("utf-8")
        hand.click("Save")
        hand.type("file name", "no/such/folder.toml")
        assert "folder" in hand.message and hand.widget("message").role == "warning"


def test_a_frame_s_centre_may_be_an_array(drive):
    with drive("gas", dimensions=3, count=20) as hand:
        hand.wait(0.05)
        hand.wait(0.05)
        assert hand.readouts["time"] > 0 and not hand.message
