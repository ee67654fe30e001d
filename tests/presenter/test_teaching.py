"""Teaching: a lesson's steps, and hidden results."""

from pathlib import Path

import numpy as np
import pytest
from hands import drive

from chalklab.drawing.marks import Label

EXAMPLE = Path(__file__).parents[2] / "examples/projectile-lesson.toml"


def teach(hand, path=EXAMPLE):
    hand.app.open_file(path)
    hand.wait(frames=3)


def test_a_clicker_is_enough_to_teach_the_example():
    with drive() as hand:
        teach(hand)
        assert hand.app.shell.full_screen and hand.app.shell.large_type
        hand.key("PageUp")
        for speed in (0, 15, 20, 20, 10, 10):
            hand.wait(0.25)
            assert (hand.scene.speed, hand.readouts["time"]) == (speed, 0)
            assert not any(map(hand.find, ("Readouts", "Energy", "Equations", "plot 0 y")))
            hand.key("PageDown")
            hand.wait(0.25)
            assert hand.readouts["time"] > 0.2 and hand.find("Readouts") and hand.find("plot 0 y")
            hand.key("PageDown")
        assert hand.app.lesson.index == 5
        hand.key("PageUp")
        assert hand.app.lesson.index == 4 and hand.app.view.hidden
        hand.key("Escape")
        assert hand.app.lesson and not hand.app.shell.full_screen


def test_the_last_run_stays_only_in_the_same_scene(tmp_path):
    steps = "".join(f'[[step]]\nscene = "{s}"\n' for s in ("projectile", "projectile", "pendulum"))
    (path := tmp_path / "a.toml").write_text(f"format = 1\n{steps}")
    with drive() as hand:
        teach(hand, path)
        bare = len(hand.player.frame.canvases[0].shapes)
        hand.key("F5")
        hand.wait(1)
        heights = hand.player.frame.methods[0].history["y"].copy()
        hand.key("Space")
        hand.click("next step")
        assert len(hand.player.frame.canvases[0].shapes) == bare + 1
        assert np.array_equal(hand.app.view.graphs.last_run["y"], heights)
        assert np.array_equal(hand.mirror.points["plot 0"][0][1], heights)
        hand.click("next step")
        assert hand.scene.id == "pendulum" and not hand.app.view.graphs.last_run
        hand.click("previous step")
        assert len(hand.player.frame.canvases[0].shapes) == bare


def test_a_scene_that_starts_with_no_trails_shows_the_last_one(tmp_path):
    (path := tmp_path / "a.toml").write_text("format = 1\n" + '[[step]]\nscene = "pendulum"\n' * 2)
    with drive() as hand:
        teach(hand, path)
        assert "trails" not in hand.app.view.overlays
        hand.key("Space")
        hand.wait(0.5)
        hand.key("PageDown")
        assert hand.player.frame.canvases[0].shows("trails")


def test_any_scene_can_hide_its_numbers_and_its_theory():
    def labels():
        marks = hand.mirror.panes[0].marks
        return [mark.text for mark in marks if isinstance(mark, Label) and 13 < mark.size < 16]

    with drive("projectile", speed=3) as hand:
        hand.wait(1.5)
        assert "with no air" in labels() and any(words.endswith(" m") for words in labels())
        hand.key("F2")
        assert not labels() and not hand.find("Readouts")
        hand.click("Reveal results")
        assert labels()


@pytest.mark.parametrize(
    ("scene", "givens", "results"),
    [
        ("atwood", ["= 3 kg", "= 2 kg"], []),
        ("balance", ["26 kg"], ["Net torque"]),
        ("incline", ["25°"], ["24.2°"]),
        ("refraction", ["= 1.52", "50.0°"], ["30.3°", "reflected"]),
        ("photoelectric", ["400 nm", "2.28 eV"], [" A"]),
        ("rlc", [" Ω", " mH"], [" A"]),
        ("circuit", ["R1  5 Ω", "V1  9 V", "S1"], ["0.600 A", "6.00 V"]),
        ("em-wave", ["50°"], ["% left"]),
        ("relativity", ["Moving at 0.6", "100 m long", "A dot"], ["80 m long", " ticks", "probe,"]),
        ("heat-engine", ["500 K", "300 K"], []),
        ("truss", ["9.00 kN"], []),
    ],
)
def test_hiding_results_keeps_the_givens(scene, givens, results):
    def written():
        return [mark.text for mark in hand.mirror.panes[0].marks if isinstance(mark, Label)]

    with drive(scene) as hand:
        before = written()
        hand.key("F2")
        for words in givens + results:
            assert any(words in text for text in before), (words, before)
            assert any(words in text for text in written()) == (words in givens), words


def test_a_faulty_lesson_leaves_the_scene_open(tmp_path):
    (path := tmp_path / "a.toml").write_text(EXAMPLE.read_text("utf-8") + "colour = 1", "utf-8")
    with drive("pendulum") as hand:
        teach(hand, path)
        assert "step 6, line" in hand.message and hand.scene.id == "pendulum"


def test_hiding_results_takes_the_force_arrows_too():
    def forces(hand):
        shapes = hand.player.frame.canvases[0].shapes
        return [shape for shape in shapes if getattr(shape, "role", "") == "force"]

    with drive("incline") as hand:
        assert forces(hand)
        hand.key("F2")
        hand.wait()
        assert not forces(hand)
