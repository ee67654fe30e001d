"""Questions in the panel, and the teacher's dialogs."""

import csv
import math
from pathlib import Path

import pytest
from hands import _no_painter
from sample_files import SAMPLES

from chalklab.classroom.handouts import set_lab
from chalklab.formats.hand_ins import codes_in
from chalklab.presenter.intents import Follow, Open
from chalklab.storage.disk import Disk

SITE = "https://school.example/"


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Each call gives a new visit to the same computer."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return lambda: {"storage": Disk(_no_painter, tmp_path / "settings.json"), "site": SITE}


def make_links(hand, names="Ann Lee\nBob Ray"):
    hand.click("to class")
    hand.type("class list", names)
    hand.click("make links")
    for _ in range(50):
        hand.wait()
    hand.click("copy links")
    return [line.partition("#")[2] for line in hand.clipboard.splitlines()[1:]]


def set_homework(hand, practice):
    hand.pick("tools", "set lab")
    hand.pick("add given", "speed")
    hand.click("add question")
    hand.type("question 1 ask", "How far?")
    hand.pick("question 1 answer", "readout x")
    if practice:
        hand.click("practice")
    hand.send(Follow(make_links(hand)[0]))
    return hand.scene.speed**2 * math.sin(math.radians(2 * hand.scene.angle)) / 9.81


def test_practice(drive, host):
    with drive("projectile", host=host(), air_density=0, height=0) as hand:
        far = set_homework(hand, practice=True)
        assert hand.find("given speed") and not hand.find("param speed")
        assert not (hand.find("watch 1") or hand.find("copy answers"))
        for typed, verdict in ((f"{far} s", "wrong kind"), (f"{1.03 * far} m", "Not yet")):
            hand.type("answer 1", typed)
            assert verdict in hand.widget("verdict 1").words
        hand.type("answer 1", f"{101 * far:.0f} cm")
        assert hand.widget("verdict 1").words.startswith("Right")
        hand.type("gravity", "2")
        assert hand.find("changed start")
        hand.click("watch 1")
        hand.wait(0.5)
        assert hand.scene.gravity == 9.81 and hand.readouts["time"] and not hand.find("solution 1")
        hand.wait(10)
        assert hand.widget("solution 1").words == f"It is {far:#.4g} m."


def test_homework_tells_nothing(drive, host):
    with drive("projectile", host=host(), air_density=0, height=0) as hand:
        far = set_homework(hand, practice=False)
        for typed in (f"{far:.1f} m", "1 m"):
            hand.type("answer 1", typed)
            assert hand.widget("verdict 1").words.startswith("Read as")
        for key in ("Space", ".", "R"):
            hand.key(key)
            hand.wait(0.5)
        hand.click("Fire")
        hand.wait(1)
        assert hand.readouts == {"time": 0} and not hand.find("watch 1")
        link = hand.app.shell.host.storage.link_to(hand.player.frame.setup).text
    with drive(host=host()) as hand:
        hand.send(Follow(link + "?until=landing"))
        hand.wait(1)
        assert hand.readouts == {"time": 0} and hand.widget("answer 1").wordings == ("1 m",)
        hand.click("copy answers")
        [(_, sent)] = codes_in(hand.clipboard)
        assert (sent.student, sent.answers) == ("Ann Lee", ["1 m"])


def test_marking_another_day_and_on_another_computer(drive, host):
    with drive("pendulum", host=host(), through_bytes=True) as hand:
        hand.pick("tools", "set lab")
        hand.click("to class")
        assert "Add a question" in hand.widget("desk problem").words
        hand.pick("add unknown", "gravity")
        hand.pick("add instrument", "period")
        hand.click("add question")
        hand.type("question 1 ask", "=g?")
        hand.type("unknown gravity 1", "5 kg")
        hand.click("to class")
        assert "wrong kind" in hand.widget("desk problem").words
        hand.type("unknown gravity 1", "3")
        assert len(make_links(hand, "ID\tFirst name\tSurname\n101\tAnn\tLee\n102\t-Bob\tRay")) == 2
        hand.click("save key")
        hand.type("file name", "key.csv")
    with Path("key.csv").open(encoding="utf-8-sig") as file:
        g = [row["gravity (m/s^2)"] for row in csv.DictReader(file)]
    pasted = f"Name\t=g?\nann lee\t{g[0]}\n-Bob Ray\t1\nZed\t2"
    for has_key in (True, False):
        with drive(*["pendulum"] * (not has_key), host=host()) as hand:
            if has_key:
                hand.click("mark")
            else:
                hand.pick("tools", "mark")
                assert hand.find("no key")
                hand.send(Open("key.csv"))
            hand.type("pasted answers", pasted)
            rows = [row[:2] for row in hand.widget("marks").rows]
            assert rows == [("Ann Lee", "1 / 1"), ("-Bob Ray", "0 / 1")]
            assert "'Zed' is not in the class list" in hand.widget("remark 1").words
            hand.click("forget")
            hand.click("forget lab")


def test_dropped_files_and_saved_marks(drive, host):
    with drive("pendulum", host=host()) as hand:
        hand.pick("tools", "mark")
        for name in ("hand-in-1.json", "key-1.csv", "hand-in-1.json"):
            hand.send(Open(str(SAMPLES / name)))
        assert hand.widget("marks").rows[0][1::3] == ("1 / 2", "5") and not hand.find("remark 1")
        for name in ("marks", "trials"):
            hand.click(f"save {name}")
            hand.type("file name", f"{name}.csv")
    assert "Ada Byron,1,2,23.2 m/s²,23.151,1," in Path("marks.csv").read_text("utf-8")
    assert "student,length (m),period (s)\nAda Byron,0.5," in Path("trials.csv").read_text("utf-8")


def test_a_plan_goes_through_the_form_unchanged(drive, host):
    with drive("projectile", host=host()) as hand:
        hand.pick("tools", "set lab")
        hand.send(Open(str(SAMPLES / "plan-1.toml")))
        assert hand.scene.amplitude == 5
        hand.click("save plan")
        hand.type("file name", "saved.toml")
    plans = SAMPLES / "plan-1.toml", Path("saved.toml")
    first, second = (set_lab(plan, ["Ann"], Path(plan.stem), 1) for plan in plans)
    assert first == second


def test_a_scene_whose_rows_depend_on_more_than_its_parameters(drive, host):
    with drive("solar-system", host=host()) as hand:
        hand.pick("tools", "set lab")
        hand.click("add question")
        hand.type("question 1 ask", "When?")
        hand.pick("question 1 answer", "readout time")
        hand.type("question 1 until", "1 day")
        hand.send(Follow(make_links(hand)[0]))
        assert hand.widget("question 1").words == "When?"


def test_setting_a_lab_in_the_window(window, host):
    with window("pendulum") as hand:
        hand.pick("tools", "set lab")
        hand.pick("add unknown", "gravity")
        hand.type("unknown gravity 2", "6 m/s^2")
        hand.pick("add instrument", "period")
        hand.click("to class")
        hand.click("class list")
        for name in ("Ann Lee", "Bob Ray"):
            hand.write(name)
            hand.key("Enter")
        assert hand.widget("class names").words == "2 students: Ann Lee; Bob Ray"
        assert hand.app.desk._lab.unknowns[0].high == 6
