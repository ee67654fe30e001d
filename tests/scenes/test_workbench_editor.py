"""Building on the workbench by hand."""

import os
import random

import building
import numpy as np
import pytest
from building import Builder

from chalklab.authoring.params import plain_data
from chalklab.drawing.shapes import FreeBody
from chalklab.scenes.mechanics.workbench.board import TOOLS


@pytest.mark.parametrize("preset", building.RECIPES)
def test_each_preset_can_be_built_from_an_empty_board(preset, drive):
    with drive("workbench", preset="empty", simple=True) as hand:
        same = building.RECIPES[preset](Builder(hand))
        assert not hand.message and not hand.player.playing
        building.assert_runs_as_preset(plain_data(hand.scene), preset, same)


@pytest.mark.parametrize(
    "preset", building.RECIPES if os.environ.get("CHALKLAB_BUILD_ALL") else ["cart-and-pulley"]
)
def test_a_preset_can_be_built_in_the_window(preset, window):
    # It is tall enough for all of the panel, since this hand does not scroll.
    with window("workbench", (1280, 1250), preset="empty", simple=True) as hand:
        same = building.RECIPES[preset](Builder(hand))
        building.assert_runs_as_preset(plain_data(hand.scene), preset, same)


def diagram(hand):
    (found,) = [s for s in hand.player.frame.canvases[0].shapes if isinstance(s, FreeBody)]
    return found


def test_selecting_a_body_shows_its_forces_and_leaves_the_run_going(drive):
    with drive("workbench", simple=True) as hand:
        hand.wait(0.5)
        assert set(diagram(hand).forces) == {"w", "N", "f", "T"}
        hand.click(tuple(hand.runner.view().position[1]))
        assert hand.player.playing and hand.readouts["time"] > 0.49
        assert diagram(hand).title == "weight"
        assert sum(diagram(hand).forces.values()) == pytest.approx([0, -0.5 * 0.12 * 9.81])
        assert hand.find("readout ay(weight)") and "weight" in hand.widget("plot 0 y").shown


def test_moving_a_body_goes_back_to_the_start_and_can_be_undone(drive):
    with drive("workbench") as hand:
        hand.wait(0.75)
        x, y = hand.runner.view().position[0]
        hand.drag((x, y), (x + 0.2, y), (-0.49, 1.35))
        assert hand.scene.bodies[0].position == (-0.5, 1.3)
        assert not hand.player.playing and hand.readouts["time"] == 0
        hand.click("Undo")
        assert hand.scene.bodies[0].position == (-1.3, 1.3)


def test_a_pulley_that_is_added_later_takes_the_string(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.draw("surface", (-1.8, 1.2), (0.6, 1.2))
        b.drop("box", (-1.3, 1.3))
        b.drop("box", (0.95, 0.5))
        b.draw("string", (-1.3, 1.3), (0.95, 0.5))
        b.drop("pulley", (0.7, 1.2))
        assert hand.scene.strings[0].over == ("pulley",)
        assert hand.readouts["tension(string)"] == pytest.approx(9.81 / 2)


def test_a_string_can_be_led_over_the_pulley_of_choice(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        for tool, place in [("pulley", (-1, 1.6)), ("pulley", (1, 1.6)), ("disc", (0.85, 0.5))]:
            b.drop(tool, place)
        b.drop("disc", (1.2, 0.9), mass=3)
        b.draw("string", (0.85, 0.5), (0.9, 1), (1, 1.6), (1.2, 0.9))
        assert hand.scene.strings[0].over == ("pulley_2",)
        assert hand.readouts["ay(disc)"] == pytest.approx(9.81 / 2)
        b.tap("string", (0.9, 0.5), (-1, 1.6), (-1.5, 0.5))
        assert hand.scene.strings[1].over == ("pulley",)


def test_what_stands_on_a_body_stays_on_it_when_it_grows_or_its_floor_tilts(drive):
    with drive("workbench", preset="stacked-blocks") as hand:
        Builder(hand).set(selected="base", height=0.5)
        assert [body.position[1] for body in hand.scene.bodies] == pytest.approx([0.6, 0.25])
    with drive("workbench", preset="ramp-and-spring") as hand:
        Builder(hand).set(selected="ramp", slope=10)
        assert hand.readouts["normal(block,ramp)"] == pytest.approx(19.62 * np.cos(np.radians(10)))


def test_a_new_name_reaches_all_that_refers_to_it_and_a_taken_one_is_refused(drive):
    with drive("workbench") as hand:
        Builder(hand).set(name="trolley")
        assert hand.readouts["friction(trolley,table)"] == pytest.approx(0.2 * 9.81)
        Builder(hand).set(name="Table")
        assert "Two parts" in hand.message and hand.scene.bodies[0].name == "trolley"


def test_deleting_a_part_takes_what_needed_it(drive):
    with drive("workbench") as hand:
        hand.click("Delete")
        scene = hand.scene
        assert not (scene.strings or scene.contacts or scene.problem) and scene.pulleys
        hand.click("Clear the board")
        assert not hand.scene.layout.parts
        hand.click("Undo")
        assert hand.scene == scene


@pytest.mark.parametrize("preset", ["default", "hanging-sign", "ramp-and-spring", "lift"])
def test_every_row_of_every_part_does_what_it_says(preset, drive):
    with drive("workbench", preset=preset) as hand:
        for index in range(len(hand.scene.layout.parts)):
            scene, now = hand.scene.changed(selected=index), hand.runner.view()
            for row in scene.more_controls(now)[1:]:
                kind, name = row.declared.kind, row.declared.name
                if kind not in (float, bool):
                    continue
                new = not row.value if kind is bool else row.value * 1.1 + 0.01
                after = scene.changed(**row.change(new)).more_controls(now)
                (same,) = [each for each in after if each.declared.name == name]
                assert same.value == pytest.approx(new), (index, name)


@pytest.mark.parametrize("seed", range(4))
def test_a_restless_hand_breaks_nothing(seed, drive):
    chance = random.Random(seed)

    def anywhere():
        parts = hand.scene.bodies + hand.scene.pulleys
        near = chance.choice(parts).position if parts and chance.random() < 0.6 else None
        return near or (chance.uniform(-2, 2), chance.uniform(-0.2, 2))

    with drive("workbench", preset=chance.choice(["default", "empty", "ladder"])) as hand:
        for _ in range(40):
            tile = Builder(hand).tile(chance.choice(list(TOOLS)))
            match chance.randrange(8):
                case 0 | 1:
                    hand.drag(tile, anywhere())
                case 2:
                    hand.click(tile)
                case 3:
                    hand.click(anywhere())
                case 4 | 5:
                    hand.drag(anywhere(), anywhere(), anywhere())
                case 6:
                    hand.key(chance.choice(["Delete", "Z"]))
                case 7:
                    hand.key("Space")
                    hand.wait(0.05)
            assert "fault" not in hand.message
        assert hand.scene.layout.parts
