"""Measurements pasted or opened in the app, shown over the scene, and fitted there."""

import time
import warnings
from pathlib import Path

import numpy as np
import pytest
from labbing import hand_out
from openpyxl import Workbook

import chalklab
from chalklab.drawing.marks import Discs
from chalklab.launcher.threads import ThreadWorker
from chalklab.presenter.intents import Open, Press, Set
from chalklab.runtime.slow_work import Workers

EXAMPLES = Path(__file__).parents[2] / "examples"
VIDEO = EXAMPLES / "fit" / "video.csv"
TRIALS = {"length (cm)": [25, 50, 75], "period (s)": [1.01, 1.42, 1.75]}
DROP = {"t": [0.1, 0.2, 0.3, 0.4, 0.5], "y (cm)": [-5.0, -19.4, -44.3, -78.3, -122.7]}
DROPPED = {"height": 2, "initial_velocity": 0}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def as_text(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join("\t".join(map(str, row)) for row in rows)


def settle(hand):
    deadline = time.monotonic() + 120
    while hand.app.view.measurements.working:
        assert time.monotonic() < deadline
        hand.wait()
    hand.wait()


def paste(hand, text):
    hand.pick("tools", "measurements")
    hand.type("pasted", text if isinstance(text, str) else as_text(text))
    settle(hand)


def fit(hand, *names):
    for name in names:
        hand.click(f"free {name}")
    hand.click("Fit")
    settle(hand)
    assert not hand.find("measurements problem"), hand.find("measurements problem").words
    return hand.app.view.measurements.dialog.analysis.fitted


def choose(hand, column, name):
    hand.pick(f"column {column}", name)
    settle(hand)


def assert_same(outcome, expected):
    assert (outcome.values, outcome.errors) == (expected.values, expected.errors)
    assert (outcome.scatter, outcome.warnings) == (expected.scatter, expected.warnings)


def test_a_dropped_file_is_shown_fitted_and_applied(drive):
    free = ["gravity", "initial_velocity"]
    expected = chalklab.fit("free-fall", VIDEO, free, height=20)
    with drive("free-fall", height=20, through_bytes=True) as hand:
        hand.send(Open("video.csv", VIDEO.read_bytes()))
        settle(hand)
        assert [hand.widget(f"column {n}").current for n in range(3)] == ["time", "-", "y"]
        measured = hand.app.view.graphs.measured
        assert (measured["time"][1], measured["y"][1]) == (0.03333333, 20.01788)
        assert_same(fit(hand, *free), expected)
        assert hand.widget("fitted gravity").words in repr(expected)
        hand.click("apply fit")
        assert not hand.find("measurements")
        assert {name: getattr(hand.scene, name) for name in free} == expected.values
        assert "Measured" in [line.label for line in hand.widget("plot 0").lines]

        hand.pick("tools", "measurements")
        settle(hand)
        assert hand.find("fitted gravity")
        hand.click("close measurements")
        hand.type("height", "12")
        hand.pick("tools", "measurements")
        settle(hand)
        assert not hand.find("fitted gravity")
        hand.click("measured plot")
        assert hand.find("large plot") and not hand.find("measurements")
        hand.click("close table")
        hand.click("remove measurements")
        assert not hand.app.view.graphs.measured and not hand.find("Fit")


def test_trials_are_plotted_against_the_parameter_that_they_vary(drive):
    with drive("pendulum", amplitude=10) as hand:
        paste(hand, TRIALS)
        assert_same(fit(hand, "gravity"), chalklab.fit("pendulum", TRIALS, "gravity", amplitude=10))
        assert hand.widget("measured plot").x.wordings == ("length (m)",)
        (lengths, periods), points = hand.app._differences.nodes["measured plot"].data
        assert np.interp(points[0], lengths, periods) == pytest.approx(points[1], abs=0.02)
        assert not hand.app.view.graphs.measured


def test_columns_and_units_can_be_corrected_and_an_offset_moves_the_points(drive):
    rows = zip(DROP["y (cm)"], range(5), DROP["t"], strict=True)
    with drive("free-fall", **DROPPED) as hand:
        paste(hand, "\n".join(" ".join(map(str, row)) for row in rows))
        assert "Choose what each column holds." in hand.widget("measurements problem").words
        choose(hand, 1, "time")
        choose(hand, 0, "y")
        choose(hand, 2, "time")
        assert hand.widget("column 1").current == "-"
        hand.type("column 0 unit", "kg")
        settle(hand)
        assert "kg" in hand.widget("measurements problem").words
        hand.type("column 0 unit", "cm")
        settle(hand)
        assert "fit y_offset too" in " ".join(fit(hand, "gravity").warnings)
        expected = chalklab.fit("free-fall", DROP, ["gravity", "y_offset"], **DROPPED)
        assert_same(fit(hand, "y_offset"), expected)
        assert hand.app.view.graphs.measured["y"][0] == pytest.approx(1.95, abs=0.005)


def test_a_typed_first_guess_and_an_event_are_used(drive):
    times = {"height": [1, 2, 3], "t": [0.63, 0.9, 1.09]}
    given = {"initial_velocity": 0, "until": "landing", "gravity": 4}
    with drive("free-fall", initial_velocity=0) as hand:
        paste(hand, times)
        hand.type("fit until", "landing")
        settle(hand)
        hand.click("free gravity")
        hand.type("guess gravity", "4 kg")
        settle(hand)
        assert "kg" in hand.widget("measurements problem").words
        hand.type("guess gravity", "400 cm/s^2")
        settle(hand)
        hand.send(Set("column 1 unit", "s"), Press("fit or stop"))  # Before it has looked again.
        settle(hand)
        outcome = hand.app.view.measurements.dialog.analysis.fitted
        assert_same(outcome, chalklab.fit("free-fall", times, "gravity", **given))


@pytest.mark.parametrize("threaded", [False, True])
def test_a_fit_shows_its_progress_and_can_be_stopped(drive, threaded):
    host = {"workers": Workers(time.monotonic, ThreadWorker())} if threaded else {}
    t = np.arange(1, 200) / 5
    with drive("pendulum", host=host) as hand:
        paste(hand, {"t": t, "angle": 9 * np.cos(7 * t)})
        hand.click("free length")
        settle(hand)
        hand.click("Fit")
        budget, said = hand.app.view.measurements.dialog.analysis.budget, set()
        while len(said) < 3:
            hand.wait()
            said.add(hand.widget("fit progress").bars[0].words)
        assert hand.app._present_status().working
        hand.click("Stop")
        workers = hand.app.shell.host.workers
        workers.errands.wait(workers.errands.start(each for each in ()), None)
        work = budget.work
        hand.wait(frames=5)
        assert budget.work == work and hand.find("Fit")
        assert not (hand.find("fit progress") or hand.find("fitted length"))


def test_a_fit_goes_on_behind_a_closed_box(drive):
    with drive("pendulum", amplitude=10) as hand:
        paste(hand, TRIALS)
        hand.click("free gravity")
        hand.click("Fit")
        hand.dismiss("measurements")
        settle(hand)
        assert hand.message.startswith("The fit has ended")
        hand.pick("tools", "measurements")
        assert hand.find("fitted gravity")


def test_a_lab_is_fitted_from_the_data_and_never_from_its_seal(drive, tmp_path):
    screens = []
    for lab, _ in hand_out(tmp_path, params={"amplitude": 5}):
        with drive(lab) as hand:
            paste(hand, TRIALS)
            before = hand.widget("guess gravity"), hand.widget("measured plot")
            outcome = fit(hand)
            assert not hand.find("apply fit")
            screens.append((before, outcome.values))
    assert screens[0] == screens[1]
    assert_same(outcome, chalklab.fit(lab, TRIALS, "gravity"))


def test_the_recorded_trials_can_be_fitted(drive):
    with drive("pendulum", gravity=4, amplitude=5) as hand:
        hand.app.view.data_sheet.toggle()
        for length in ("0.3", "0.5", "0.8"):
            hand.type("length", length)
            hand.wait(5)
            hand.click("record")
        hand.type("gravity", "9")
        hand.pick("tools", "measurements")
        hand.click("use trials")
        settle(hand)
        assert fit(hand, "gravity").values["gravity"] == pytest.approx(4, rel=1e-3)


def test_a_part_of_the_workbench_is_fitted_and_given_its_value(drive):
    run = chalklab.run("workbench", until=0.3, **{"cart.mass": 2.6})
    with drive("workbench") as hand:
        paste(hand, {name: run.series[name][::8] for name in ("time", "x(cart)")})
        fit(hand, "cart.mass")
        hand.click("apply fit")
        assert hand.scene.bodies[0].mass == pytest.approx(2.6)


def test_a_track_is_marked_on_the_stage_where_the_ball_goes(drive):
    run = chalklab.run("projectile", until=1)
    track = {name: run.series[name][::10] for name in ("time", "x", "y")}
    with drive("projectile") as hand:
        paste(hand, track)
        hand.click("close measurements")
        rings = [m for m in hand.app.view.pictures[0][0].marks if isinstance(m, Discs)][-1]
        places = np.column_stack([track["x"], track["y"]])
        assert rings.centres == pytest.approx(hand.app.view.viewport.camera.to_screen(places))


def test_one_of_a_workbooks_sheets_is_chosen(drive, tmp_path):
    book = Workbook()
    for sheet, pull in ((book.active, 1), (book.create_sheet("Moon"), 0.8)):
        for row in [("t", "y"), *((t, 2 - pull * t**2) for t in DROP["t"])]:
            sheet.append(row)
    book.save(tmp_path / "drops.xlsx")
    with drive("free-fall", **DROPPED) as hand:
        hand.pick("tools", "measurements")
        hand.click("open measurements")
        hand.type("file name", str(tmp_path / "drops.xlsx"))
        settle(hand)
        hand.pick("which table", "Moon")
        settle(hand)
        assert fit(hand, "gravity").values["gravity"] == pytest.approx(1.6)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Dear diary", "The pasted table has no rows of numbers."),
        ("t,y\n1,2\n2,abc\n3,4", "line 3"),
        ("t,y\n1,\n,2", "No row has both"),
        ("t,colour\n1,2\n2,3", "Choose what each column holds."),
    ],
)
def test_a_table_that_will_not_do_says_why_and_stays_in_its_box(drive, text, said):
    with drive("free-fall") as hand:
        paste(hand, text)
        assert said in hand.widget("measurements problem").words
        assert hand.widget("pasted").wordings == (text,) and not hand.find("Fit")


def test_advice_names_no_flag_in_the_app_and_still_does_outside(drive):
    late = {"t": np.arange(9) / 8, "angle": 2 * np.cos(3.1 * (np.arange(9) / 8 + 0.6))}
    with drive("pendulum", amplitude=2) as hand:
        paste(hand, late)
        fit(hand, "gravity")
        assert "fit time_offset too" in hand.widget("fit warning 0").words
    with warnings.catch_warnings(action="ignore"):
        assert "--free time_offset" in repr(chalklab.fit("pendulum", late, "gravity", amplitude=2))
