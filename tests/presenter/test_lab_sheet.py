"""A student records trials."""

import os

import pytest
from labbing import hand_out

from chalklab.classroom.trials import Logbook
from chalklab.formats.trials import Trial
from chalklab.opening import resolve
from chalklab.presenter.intents import Set


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture
def lab(tmp_path):
    return hand_out(tmp_path, params={"amplitude": 5})[0][0]


def table(hand):
    return hand.app.view.data_sheet.logbook.table()


def trial(period):
    return Trial(1, {}, {"period (s)": period})


def test_recording_copying_and_exporting(drive, lab, tmp_path):
    with drive(lab) as hand:
        hand.click("Record")
        assert "no reading yet" in hand.message
        for length in ("0.5", "1.5"):
            hand.type("length", length)
            hand.wait(1.25)
            hand.click("Record")
        hand.click("Record")
        assert "recorded already" in hand.message
        hand.key("R")
        hand.wait(1.25)
        hand.click("Record")
        heading, *rows = whole = table(hand)
        assert heading == ["length (m)", "period (s)"]
        assert [row[0] for row in rows] == [0.5, 1.5, 1.5] and rows[2][1] == hand.readouts["period"]
        hand.send(Set("trials", 0))
        assert table(hand) == [["period (s)"], rows[1][1:], rows[2][1:]]
        hand.click("Undelete")
        hand.pick("decimal mark", "comma")
        hand.click("copy trials")
        copied = hand.clipboard
        assert copied.startswith("length (m)\tperiod (s)\n0,5\t") and "." not in copied
        hand.click("export trials")
        hand.type("file name", str(tmp_path / "mine.csv"))
        assert (tmp_path / "mine.csv").read_text("utf-8-sig") == copied.replace("\t", ";")
    with drive(lab) as hand:
        assert table(hand) == whole


def test_each_trial_of_a_static_scene_is_fresh(drive, tmp_path):
    unknowns, protractor = {"index_2": [1.3, 1.8]}, {"refraction": {"noise": 0.5}}
    with drive(hand_out(tmp_path, "refraction", unknowns, protractor)[0][0]) as hand:
        hand.click("Record")
        hand.click("Record")
        _, first, second = table(hand)
        assert first != second


def test_two_windows_lose_nothing(lab):
    one, other = Logbook(resolve(lab).scene), Logbook(resolve(lab).scene)
    one.add(trial(1.0))
    other.add(trial(2.0))
    assert Logbook(resolve(lab).scene).trials == [trial(1.0), trial(2.0)]


def test_a_damaged_logbook_is_left_alone(lab):
    (book := Logbook(resolve(lab).scene)).add(trial(1.0))
    book.path.write_text(damaged := book.path.read_text()[:-9])
    (later := Logbook(resolve(lab).scene)).add(trial(2.0))
    assert "cut short" in later.problem and book.path.read_text() == damaged
    assert Logbook(resolve(lab).scene).trials == [trial(2.0)]


def test_trials_go_home_from_a_read_only_folder(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != lab.parent)
    Logbook(resolve(lab).scene).add(trial(1.0))
    book = Logbook(resolve(lab).scene)
    assert book.trials == [trial(1.0)] and book.path.parent == tmp_path / "home"


def test_a_lab_s_ruler_claims_no_metres_in_a_schematic(drive, tmp_path):
    unknowns, meter = {"resistance": [10, 100]}, {"impedance": {"noise": 0.5}}
    with drive(hand_out(tmp_path, "rlc", unknowns, meter)[0][0]) as hand:
        hand.pick("Tools", "Ruler")
        assert hand.app.view.tools.ruler.face.reading == "not to scale"
