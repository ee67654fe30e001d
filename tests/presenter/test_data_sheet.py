"""The table of trials: in any scene and in a lab, with formulas and a graph."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from labbing import hand_out
from scipy import stats

from chalklab.presenter.intents import Set
from chalklab.storage.disk import Disk

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"
LENGTHS = [0.4, 0.8, 1.2, 1.6]


def time_some_pendulums(hand):
    for length in LENGTHS:
        hand.type("length", str(length))
        hand.wait(9)
        hand.click("record")


def test_in_any_scene_trials_give_t_squared_against_l_and_its_slope(drive):
    with drive("pendulum", amplitude=1, simple=True) as hand:
        assert not hand.find("record")
        hand.pick("tools", "trials")
        time_some_pendulums(hand)
        hand.type("formula", "period^2")
        headings = hand.widget("trials").headings
        assert (headings[0], headings[-1]) == ("length (m)", "period² (s²)")
        hand.click("graph trials")
        hand.pick("graph shape", "line")
        assert hand.widget("large plot").label == "period² (s²) against length (m)"
        assert f"m = {4 * math.pi**2 / 9.81:.3f}" in hand.widget("graph fit").words
        assert " s²/m" in hand.widget("graph fit").words


def test_in_a_lab_the_instruments_give_error_bars_and_the_slope_has_scipys_error(drive, tmp_path):
    path, gravity = hand_out(tmp_path, params={"amplitude": 2}, unknowns={"gravity": [8, 12]})[0]
    with drive(path) as hand:
        time_some_pendulums(hand)
        hand.type("formula", "period^2")
        hand.click("graph trials")
        hand.pick("graph shape", "line")
        (lengths, squares), (_, ends), _ = hand.mirror.points["large plot"]
        sigma = math.hypot(0.02, 0.01 / 12**0.5)
        assert (ends[3::4] - ends[2::4]) / 2 == pytest.approx(2 * np.sqrt(squares) * sigma)
        theirs = stats.linregress(lengths, squares)
        value, error = hand.widget("graph fit").words.split("m = ")[1].split(" ")[:3:2]
        assert float(value) == pytest.approx(theirs.slope, abs=theirs.stderr / 10)
        assert float(error) == pytest.approx(theirs.stderr, rel=0.05)
        assert 4 * math.pi**2 / float(value) == pytest.approx(gravity, rel=0.1)


def test_a_formula_can_be_named_use_a_steady_setting_and_be_taken_away(drive, tmp_path):
    with drive("pendulum", amplitude=1, mass=2) as hand:
        hand.pick("tools", "trials")
        time_some_pendulums(hand)
        hand.type("formula", "T2 = period^2")
        hand.type("formula", "w = mass * 4*pi^2*length/T2")
        table = hand.app.view.data_sheet.table()
        assert table[0][-1] == "w (N)" and table[1][-1] == pytest.approx(2 * 9.81, rel=1e-4)
        hand.type("formula", "length + period")
        assert "cannot be added" in hand.message
        assert hand.widget("formula").wordings == ("length + period",)
        hand.type("formula", "-period")
        hand.click("export trials")
        hand.send(Set("file", str(tmp_path / "a.csv")))
        assert ",'-period (s)" in (tmp_path / "a.csv").read_text("utf-8")
        hand.pick("columns", "w")
        assert "w (N)" not in hand.widget("trials").headings


def test_a_reading_at_an_event_can_be_graphed_and_a_column_can_be_its_error(drive):
    with drive("projectile", preset="vacuum", simple=True) as hand:
        hand.pick("tools", "trials")
        for angle in (20, 45, 70):
            hand.type("angle", str(angle))
            hand.click("action fire")
            hand.wait(5)
            hand.click("record")
        hand.type("formula", "doubt = x at landing / 10")
        hand.click("graph trials")
        hand.pick("graph y", "x at landing")
        hand.pick("graph bars", "doubt")
        (_, ranges), (_, ends) = hand.mirror.points["large plot"]
        assert ranges == pytest.approx(400 / 9.81 * np.sin(np.radians([40, 90, 140])))
        assert ends[3::4] == pytest.approx(1.1 * ranges)


def test_trials_and_formulas_outlast_the_app_and_clearing_can_be_undone(drive, tmp_path):
    def app():
        return drive("pendulum", host={"storage": Disk(print, tmp_path / "settings.json")})

    with app() as hand:
        hand.pick("tools", "trials")
        time_some_pendulums(hand)
        hand.type("formula", "1/period")
        before = hand.widget("trials").rows
    with app() as hand:
        hand.pick("tools", "trials")
        assert hand.widget("trials").rows == before
        hand.click("clear trials")
        for _ in LENGTHS:
            hand.click("undelete")
        assert hand.widget("trials").rows == before


def test_a_table_that_was_kept_in_format_1_still_opens(drive):
    storage = Disk(print)
    for key, value in json.loads((SAMPLES / "kept-table-1.json").read_text("utf-8")).items():
        storage.remember(key, value)
    with drive("pendulum", host={"storage": storage}) as hand:
        hand.pick("tools", "trials")
        assert hand.app.view.data_sheet.table() == [
            ["length (m)", "period (s)", "T2 (s^2)"],
            [1.0, 2.0, 4.0],
            [4.0, 4.0, 16.0],
        ]
