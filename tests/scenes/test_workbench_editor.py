"""Building on the workbench by hand."""

import os
import random

import building
import numpy as np
import pytest
from building import Builder

import chalklab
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


def places(hand):
    return [body.position for body in hand.scene.bodies]


@pytest.mark.parametrize("heights", [(0.8, 0.8), (0.5, 1.0)])
def test_the_boxes_of_an_atwood_machine_are_given_room_to_pass(heights, drive):
    with drive("workbench", preset="empty") as hand:
        b, left, right = Builder(hand), (-0.25, heights[0]), (0.22, heights[1])
        b.drop("pulley", (0, 1.7))
        b.drop("box", left)
        b.drop("box", right, mass=2)
        b.tap("string", left, right)
        run = chalklab.run("workbench", until=0.55, **plain_data(hand.scene))
        assert not run.events and run.final["ay(box)"] == pytest.approx(9.81 / 3)


def test_a_sloppy_hand_still_gets_the_cart_on_the_table_and_the_pulley_at_its_edge(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.drop("surface", (0.03, 0.93))
        b.drop("box", (-0.4, 1.2))
        b.drop("pulley", (0.97, 0.95))
        b.drop("box", (1.35, 0.45))
        b.tap("string", (-0.4, 1.1), (1.35, 0.45))
        assert hand.readouts["ax(box)"] == pytest.approx(9.81 / 2)


def test_a_bob_that_has_just_been_tied_is_dragged_aside_on_its_string(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.drop("disc", (0, 1))
        b.tap("string", (0, 1.8), (0, 1), length=1)
        hand.drag((0, 1), (0.9, 0.6))
        assert places(hand) == [pytest.approx((0.6, 1))]
        assert hand.readouts["tension(string)"] == pytest.approx(0.8 * 9.81)


def test_an_end_can_be_retied_but_not_so_that_the_string_holds_nothing(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.drop("disc", (0, 1))
        b.drop("disc", (1, 1))
        b.tap("string", (0, 1.8), (0, 1))
        hand.drag((0, 1.17), (-1, 1))
        assert "Tie one end" in hand.message and hand.scene.strings[0].ends[1].body == "disc"
        hand.drag((0, 1.17), (1, 1))
        assert hand.scene.strings[0].ends[1].body == "disc_2"


def test_what_stands_on_a_part_or_is_hinged_to_it_is_moved_with_it(drive):
    with drive("workbench", preset="stacked-blocks") as hand:
        hand.drag((-1.6, 0.1), (-1.5, 0.2))
        assert places(hand) == [(-0.85, 0.3), (-1.1, 0.1)]
        hand.drag((1, 0), (1, 0.5))
        assert places(hand) == [(-0.85, 0.8), (-1.1, 0.6)]
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.draw("box", (-1, 1.5), (0, 1.6))
        b.draw("box", (0, 1.5), (1, 1.6))
        b.drop("hinge", (0, 1.55))
        hand.drag((0.6, 1.55), (0.6, 1.05))
        assert places(hand) == [(-0.5, 1.05), (0.5, 1.05)] and hand.scene.hinges[0].at == (0, 1.05)


def test_a_body_that_is_let_go_inside_another_lands_clear_of_it(drive):
    with drive("workbench", preset="stacked-blocks") as hand:
        b = Builder(hand)
        b.drop("box", (-1.5, 0.04))
        for x in (1, 1.04, 1.09):
            b.drop("disc", (x, 0.1))
        assert places(hand)[2:] == [(-1.5, 0.3), (1, 0.1), (1.2, 0.1), (1.4, 0.1)]
        assert not hand.scene.problem


def test_a_tile_can_be_put_back_and_a_part_cannot_be_lost_off_the_board(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        hand.drag(b.tile("box"), (0, 1), b.tile("rod"))
        hand.click((0, 1))
        assert not hand.scene.bodies
        b.drop("box", (3, 1))
        assert places(hand) == [(2.1, 1)]


def test_a_body_that_leaves_the_view_is_pointed_to_and_the_board_keeps_its_size(drive):
    with drive("workbench", preset="empty") as hand:
        Builder(hand).drop("box", (0, 1))
        box = hand.player.frame.box
        hand.key("Space")
        hand.wait(1)
        shapes = hand.player.frame.canvases[0].shapes
        assert "box" in [getattr(shape, "text", "") for shape in shapes]
        Builder(hand).drop("disc", (1, 1))
        assert hand.player.frame.box == box


def test_a_box_settles_on_a_later_floor_and_a_pull_stretches_its_spring(drive):
    with drive("workbench", preset="empty") as hand:
        b = Builder(hand)
        b.drop("box", (0, 0.6))
        b.drop("surface", (0, 0.4))
        b.tap("spring", (-0.9, 0.5), (0, 0.5))
        hand.drag((0, 0.5), (0.3, 0.5))
        assert places(hand) == [(0.3, 0.5)]
        assert hand.readouts["extension(spring)"] == pytest.approx(0.3)


def test_in_a_small_window_the_diagram_does_not_cover_the_tray(drive):
    with drive("workbench", size=(900, 600)) as hand:
        shapes = hand.player.frame.canvases[0].shapes
        assert not any(isinstance(shape, FreeBody) for shape in shapes)
        assert "w 19.6 N" in [getattr(shape, "text", "") for shape in shapes]
