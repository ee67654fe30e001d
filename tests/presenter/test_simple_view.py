"""What a newcomer is shown, and that nothing is out of their reach."""

import json

import pytest
from labbing import hand_out

import chalklab
from chalklab.presenter import widgets
from chalklab.presenter.host import Host
from chalklab.presenter.intents import Open
from chalklab.presenter.presenter import Presenter
from chalklab.render.fonts import text_width
from chalklab.runtime.catalogue import all_scenes
from chalklab.runtime.slow_work import without_threads
from chalklab.storage.disk import Disk


def ids(hand, prefix):
    return {id for id in hand.mirror.widgets if id.startswith(prefix)}


def test_a_scene_first_opens_simply_and_the_choice_of_view_is_remembered(tmp_path):
    def visit():
        disk = Disk(print, tmp_path / "settings.json")
        return Presenter(Host(without_threads(), text_width, disk)).shell

    assert visit().simple
    visit().choose_view("full")
    visit().switch_theme()
    assert not visit().simple and visit().theme.name == "light"


def test_it_has_the_question_first_a_few_controls_one_plot_and_no_numerics(drive):
    with drive("projectile", simple=True) as hand:
        sections = [id.removeprefix("section ") for id in hand.widget("panel").children]
        assert sections == ["try this", "controls", "readouts", "more"]
        assert not hand.find("mass") and not hand.find("method") and not hand.find("dt")
        assert len(hand.widget("plots").children) == 1
        assert all(len(hand.widget(id).cells) == 1 for id in ids(hand, "readout "))
        hand.pick("view", "full")
        assert hand.find("mass") and hand.find("method") and len(hand.widget("plots").children) == 2


@pytest.mark.parametrize("kind", all_scenes(), ids=lambda kind: kind.id)
def test_more_has_all_that_the_full_panel_has(kind, drive):
    with drive(kind.id) as hand:
        hand.player.playing = False
        wanted = ids(
            hand, ("param ", "readout ", "difference ", "action ", "equation ", "energy", "method")
        )
        hand.pick("view", "simple")
        assert 1 <= len(ids(hand, "readout ")) <= 4
        hand.click("section more")
        assert wanted <= hand.mirror.widgets.keys()
        groups = [each for each in hand.mirror.widgets.values() if isinstance(each, widgets.Group)]
        placed = [id for each in groups for id in each.children]
        assert len(placed) == len(set(placed))


def test_the_energy_bars_have_their_total_and_no_error_too_small_to_see(drive):
    with drive("skatepark", simple=True) as hand:
        first = hand.widget("energy").bars[-1]
        hand.wait(1)
        assert first.label == "Total" and hand.widget("energy").bars[-1].words == first.words


def test_a_scene_about_the_numerics_opens_with_them(drive):
    with drive("integrators", simple=True) as hand:
        assert {"method", "dt", "compare"} <= set(hand.widget("bottom bar").children)


def test_an_error_that_is_large_enough_to_see_is_shown(drive):
    with drive("projectile", preset="vacuum", simple=True) as hand:
        hand.wait(3)
        assert not hand.find("energy") and not ids(hand, "miss ")
        hand.click("section more")
        hand.pick("method", "euler")
        hand.type("dt", "0.2")
        hand.click("section more")
        hand.wait(4)
        assert hand.widget("energy").bars[-1].label == "Numerical error"
        assert "Range is" in hand.widget("miss x landing").words
        assert hand.widget("other method").words == "euler"


@pytest.mark.parametrize("simple", [True, False])
def test_each_readout_carries_its_value_as_run_gives_it(drive, simple):
    with drive("pendulum", simple=simple) as hand:
        hand.wait(0.5)
        final = chalklab.run("pendulum", until=hand.readouts["time"]).final
        rows = [hand.widget(id) for id in ids(hand, "readout ") if " at " not in id]
        assert rows and all(json.loads(row.value) == final[row.readout] for row in rows)


def test_a_lab_shows_all_that_its_teacher_left_in(drive, tmp_path):
    with drive() as hand:
        hand.send(Open(str(hand_out(tmp_path)[0][0])))
        full = ids(hand, ("param ", "readout ", "record"))
        hand.pick("view", "simple")
        assert ids(hand, ("param ", "readout ", "record")) == full
