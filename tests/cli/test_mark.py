"""Questions that mark themselves, by the commands: from the plan to the marks."""

import csv
import hashlib
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from labbing import key_of
from openpyxl import Workbook
from sample_files import SAMPLES
from typer.testing import CliRunner

import chalklab
from chalklab import InputError
from chalklab.cli.main import app
from chalklab.formats.labs import unseal
from chalklab.formats.setups import read_setup
from chalklab.opening import resolve

ROOT = Path(__file__).parents[2]
KEY = SAMPLES / "key-1.csv"
G, TENSION = "What is g on this planet?", "What is the tension as the bob is let go?"
RANGE = {"ask": "How far?", "answer": "x", "until": "landing"}
THROW = {
    "scene": "projectile",
    "params": {"air_density": 0, "height": 0},
    "givens": {"speed": [10, 30], "angle": [20, 70]},
    "question": [RANGE],
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def marked(*words, key=KEY):
    return json.loads(command("mark", key, *words, "--json").stdout)


def scores(marks):
    return [each["score"] for each in marks["students"]]


def table(rows, name="form.csv", **dialect):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return name


def set_lab(plan, *options, names="Ann Lee\nBob Ray\nCy Twombly", out="out"):
    Path("plan.toml").write_text(tomli_w.dumps({"format": 1, **plan}), "utf-8")
    Path("class.txt").write_text(f"Name\n{names}\n", "utf-8")
    result = command("lab", "plan.toml", "class.txt", "-o", out, "--seed", 1, *options)
    headings, *rows = key_of(Path(out))
    return [dict(zip(headings, row, strict=True)) for row in rows], result.stderr


def test_the_whole_way(drive):
    page = (ROOT / "docs/labs.md").read_text("utf-8")
    Path("plan.toml").write_text(re.search("```toml\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    site = "https://school.example/physics/"
    plan, names = "plan.toml", ROOT / "examples/planet/class.csv"
    command("lab", plan, names, "-o", "out", "--seed", 3, "--links", site)
    with Path("out/links.csv").open(encoding="utf-8-sig") as file:
        marie, second, third, _ = csv.DictReader(file)
    lengths = np.array([0.5, 1, 1.5, 2, 2.5])
    runs = [
        chalklab.run("out/Marie-Curie.toml", length=length, until=12, seed=n)
        for n, length in enumerate(lengths)
    ]
    slope = np.polyfit(lengths, [run.final["period"] ** 2 for run in runs], 1)[0]
    with drive("out/Marie-Curie.toml") as hand:
        hand.wait(6)
        hand.click("record")
        hand.type("answer 1", f"{400 * math.pi**2 / slope:.0f} cm/s²")
        hand.click("save answers")
        hand.type("file name", "marie.json")
    with drive() as hand:
        hand.app.follow(second["link"].removeprefix(f"{site}#"))
        hand.wait()
        hand.type("answer 1", "1 m/s^2")
        hand.click("copy answers")
    Path("codes.txt").write_text(f"Dear Miss,\n{hand.clipboard}\nThanks\n")
    form = table([["Name", G], [third["student"].upper(), key_of(Path("out"))[3][2]]])

    marks = marked("marie.json", "codes.txt", form, "-o", "marks.csv", key="out")
    assert scores(marks) == [1, 0, 1, None]
    assert marks["students"][0]["student"] == marie["student"] == "Marie Curie"
    assert list(marks["students"][0]["trials"][0]["readings"]) == ["period (s)"]
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["1", "0", "1", ""]


def test_homework_has_round_givens_and_true_answers():
    height = {"ask": "How high then?", "answer": "y", "until": "landing"}
    time = {"ask": "When?", "answer": "time", "until": "apex", "tolerance": "50 ms"}
    rows, notes = set_lab(THROW | {"question": [RANGE, height, time]})
    assert len({row["answer 1 (m)"] for row in rows}) == 3 and "question 2 is 0" in notes
    for row in rows:
        speed, angle = float(row["speed (m/s)"]), float(row["angle (deg)"])
        assert speed % 0.5 == 0 and angle % 1 == 0
        far = speed**2 * math.sin(math.radians(2 * angle)) / 9.81
        rise = speed * math.sin(math.radians(angle)) / 9.81
        columns = ["answer 1 (m)", "tolerance 1 (m)", "answer 3 (s)", "tolerance 3 (s)"]
        assert [float(row[name]) for name in columns] == pytest.approx([far, far / 50, rise, 0.05])
        assert float(row["answer 2 (m)"]) == 0
        run = chalklab.run(f"out/{row['file']}")
        assert run.params["speed"] == speed and "x" not in run.final
        with pytest.raises(InputError, match=f"speed is given as {speed:g} m/s"):
            chalklab.run(f"out/{row['file']}", speed=speed + 1)


def test_only_practice_has_the_answer_in_the_students_file():
    for practice in (False, True):
        (row, *_), _ = set_lab(THROW | {"practice": practice}, out=str(practice))
        sealed = unseal(read_setup(Path(str(practice), row["file"])).lab["sealed"])
        assert (row["answer 1 (m)"] in json.dumps(sealed)) == practice


def test_the_workbench():
    plan = {
        "scene": "workbench",
        "params": {"cart.table.static_friction": 0, "cart.table.kinetic_friction": 0},
        "unknowns": {"cart": {"mass": [1, 3]}},
        "givens": {"weight.mass": ["200 g", "800 g"]},
        "instruments": {"ax(cart)": {}},
        "question": [
            {"ask": "The cart's mass?", "answer": "Cart.Mass"},
            {"ask": "The tension?", "answer": "tension(string)", "until": "0.1 s"},
        ],
    }
    for row in set_lab(plan)[0]:
        cart, weight = float(row["answer 1 (kg)"]), float(row["weight.mass (kg)"])
        assert float(row["answer 2 (N)"]) == pytest.approx(9.81 * cart * weight / (cart + weight))
        reading = chalklab.run(f"out/{row['file']}", until=0.1).final["ax(cart)"]
        assert reading == pytest.approx(9.81 * weight / (cart + weight))
    with pytest.raises(InputError, match=r"weight\.mass is given"):
        chalklab.run(f"out/{row['file']}", **{"weight.mass": 1})


def test_a_given_in_a_list_that_hides_an_unknown():
    plan = {
        "scene": "charges",
        "unknowns": {"charges[0].charge": ["1 nC", "3 nC"]},
        "givens": {"Charges[1].charge": ["-5 nC", "-1 nC"]},
        "question": [{"ask": "The potential?", "answer": "potential"}],
    }
    (row, *_), _ = set_lab(plan)
    values = {name[:-4]: float(row[name]) for name in row if name.startswith("charges")}
    true = chalklab.run("charges", **values).final["potential"]
    assert float(row["answer 1 (V)"]) == pytest.approx(true)
    assert "charges" not in chalklab.run(f"out/{row['file']}").params


def test_a_circuit_by_its_parts_names():
    parts = {part.name: part for part in resolve("circuit").scene.parts}
    battery, load = (
        next(n for n in parts if getattr(parts[n], k)) for k in ("voltage", "resistance")
    )
    plan = {"scene": "circuit", "givens": {f"{battery}.voltage": [3, 12]}}
    plan["question"] = [{"ask": "The power?", "answer": "power", "until": 0.1}]
    for out, unknowns in (("open", {}), ("sealed", {f"{load}.resistance": [5, 20]})):
        (row, *_), _ = set_lab(plan | {"unknowns": unknowns}, out=out)
        [given] = resolve(f"{out}/{row['file']}").scene._secret.givens
        assert (given.label, given.value) == (
            f"{battery}.voltage",
            float(row[f"{battery}.voltage (V)"]),
        )
    with pytest.raises(InputError, match="is given as"):
        chalklab.run(f"open/{row['file']}", **{f"{battery}.voltage": 1})


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"question": [RANGE | {"answer": "gravity"}]}, "Question 1: Students can see gravity"),
        ({"question": [RANGE | {"answer": "xx"}]}, "Unknown readout 'xx'. Did you mean 'x'"),
        ({"question": [RANGE | {"until": "landin"}]}, "Did you mean 'landing'"),
        ({"question": [RANGE | {"until": "y = 900 m"}]}, "With speed = .* never reached"),
        ({"question": [RANGE | {"tolerance": "3 kg"}]}, "wrong kind of unit"),
        ({"question": [RANGE | {"tolerance": "-3 %"}]}, "0 or more"),
        ({"question": [RANGE | {"points": 2}]}, "Unknown entry 'points'"),
        ({"question": [{"answer": "x"}]}, "needs its words"),
        ({"question": [RANGE, RANGE]}, "Question 2: An earlier question"),
        ({"question": RANGE}, "in double brackets"),
        ({"question": []}, "Homework needs a"),
        ({"unknowns": {"speed": [1, 2]}}, "both an unknown and a given"),
        ({"practice": "yes"}, "true or false"),
    ],
)
def test_a_bad_plan_writes_nothing(change, complaint):
    with pytest.raises(InputError, match=complaint):
        set_lab(THROW | change)
    assert not Path("out").exists()


def test_a_plan_from_before_questions_gives_the_same_bytes():
    plan = {"scene": "pendulum", "unknowns": {"gravity": [3, 25]}, "instruments": {"period": {}}}
    set_lab(plan)
    written = b"".join(file.read_bytes() for file in sorted(Path("out").iterdir(), key=str))
    assert hashlib.sha256(written.replace(b"\r\n", b"\n")).hexdigest()[:16] == "a08b56e68c0bdef2"
    with pytest.raises(InputError, match="no questions"):
        marked(SAMPLES / "code-1.txt", key="out")


def test_the_samples():
    Path("class.txt").write_text("Name\nAda Byron\nÉmilie du Châtelet\nMarie Curie\n", "utf-8")
    command("lab", SAMPLES / "plan-1.toml", "class.txt", "-o", "out", "--seed", 1)
    for sample in ("code-1.txt", "hand-in-1.json"):
        for key in (KEY, "out"):
            ada = marked(SAMPLES / sample, key=key)["students"][0]
            assert [each["right"] for each in ada["answers"]] == [True, False]
            lengths = [each["settings"]["length (m)"] for each in ada["trials"]]
            assert lengths == [0.5, 1, 1.5, 2, 2.5]
    run = chalklab.run(SAMPLES / "lab-2.toml", until=3)
    assert run.params["mass"] == 1.85 and run.final["period"] == pytest.approx(1.306, abs=0.1)


def test_google_forms():
    headings = ["Timestamp", "Username", "Total score", "What is your name?"]
    headings += [f"{ask}{end}" for ask in (G, TENSION) for end in (" [Score]", "", " [Feedback]")]
    rows = [
        ("ada  BYRON", "1", "1"),
        ("Chatelet, Emilie du", "g = 22,8 m/s2", "about 58 N"),
        ("=HYPERLINK(1)", "+3", "@x"),
        ("AdaByron", "23.2 ± 0.3 m/s²", "=42.7"),
        ("Marie Curie", "23.5 kg", "-2+3"),
        ("", "5", "6"),
    ]
    form = table([headings, *(["1/2/27", "a@b.c", "0", n, 0, g, "", 0, t, ""] for n, g, t in rows)])
    marks = marked(form, "-o", "marks.csv")
    assert scores(marks) == [2, 2, 0]
    assert [each["answers"] for each in marks["strangers"]] == [["+3", "@x"], ["5", "6"]]
    assert [(e["student"], e["answers"]) for e in marks["repeats"]] == [("Ada Byron", ["1", "1"])]
    assert [each["answers"] for each in marks["unreadable"]] == [["23.5 kg"], ["-2+3"]]
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert {"'=HYPERLINK(1)", "'@x", "'-2+3"} <= {*cells}
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_microsoft_forms():
    book = Workbook()
    headings = ["ID", "Email", "Name", "Name2", f"Points - {G}", f"1. {G}\xa0", f"{TENSION} (kN)"]
    for row in (headings, [1, "anonymous", "", "Marie Curie", 0, 23.5, 0.0316]):
        book.active.append(row)
    book.save("form.xlsx")
    assert scores(marked("form.xlsx")) == [None, None, 2]


def test_other_tables():
    rows = [["Last name", "First name", "Q2"], ["Curie", "Marie", "31,6"]]
    marks = marked(table(rows, delimiter=";"))
    assert scores(marks) == [None, None, 1] and G in marks["unreadable"][0]["problem"]
    marks = marked(table([["Who", G], ["Ada Byron", "23,151"], ["Marie Curie", 23, 5]]))
    assert scores(marks) == [0, None, 0] and len(marks["unreadable"]) == 3
    for rows, complaint in (
        ([["Name", "g"], ["Ada Byron", 3]], "headed by"),
        ([[G], [3]], "names"),
    ):
        with pytest.raises(InputError, match=complaint):
            marked(table(rows))


def test_what_one_student_types_spoils_nothing_for_the_rest():
    assert scores(marked(table([["Name", G, TENSION]]))) == [None] * 3
    for typed in ("1;2;3", "<table>", "4|5|6", '"', "a\nb"):
        rows = [["Name", G, TENSION], ["Ada Byron", typed, ""], ["Marie Curie", "23.5 N/kg", ""]]
        assert scores(marked(table(rows))) == [0, None, 1], typed


def test_codes_in_a_form():
    code = (SAMPLES / "code-1.txt").read_text().strip()
    rows = [("Ada Byron", code), ("Marie Curie", code), ("Ada Byron", code[:-30]), ("Zed", "none")]
    marks = marked(table([["Timestamp", "Name", "Your code"], *(["9:00", *row] for row in rows)]))
    assert scores(marks) == [1, None, None]
    assert "Marie Curie sent the code of Ada Byron" in marks["strangers"][0]["problem"]
    assert [each["source"][-1] for each in marks["unreadable"]] == ["4", "5"]


def test_a_folder_of_answers():
    code = (SAMPLES / "code-1.txt").read_text().strip()
    sent = json.loads((SAMPLES / "hand-in-1.json").read_text())
    files = {
        "a.json": json.dumps(sent | {"made": "2099-01-01T00:00:00Z", "answers": ["23", "42.7"]}),
        "b.txt": "> " + "\n> ".join(re.findall(".{1,70}", code.lower())),
        "c.json": json.dumps(sent | {"lab": "00000000"}),
        "d.json": json.dumps(sent)[:-9],
        "e.json": json.dumps(sent | {"format": 2}),
        "f.csv": KEY.read_text("utf-8"),
        ".DS_Store": "\0",
    }
    Path("in").mkdir()
    for name, text in files.items():
        Path("in", name).write_text(text, "utf-8")
    for _ in range(2):  # The marks that the first time writes are nobody's answers.
        marks = marked("in", "-o", "in/marks.csv")
        assert scores(marks) == [2, None, None]
        listed = [marks[name] for name in ("repeats", "strangers", "unreadable")]
        assert [[e["source"][3] for e in each] for each in listed] == [["b"], ["c"], [*"def"]]
    assert "newer chalklab" in marks["unreadable"][1]["problem"]
    with pytest.raises(InputError, match="needed for marking"):
        marked("in/a.json", "-o", "in/f.csv", key="in/f.csv")


def test_two_students_with_one_name():
    rows, _ = set_lab(THROW, names="Ann Lee\nAnn Lee")
    form = table([["Name", "How far?"], ["Ann Lee", 1], ["Ann Lee 2", rows[1]["answer 1 (m)"]]])
    marks = marked(form, key="out")
    assert scores(marks) == [None, 1] and "More than one" in marks["strangers"][0]["problem"]


def test_a_key_that_has_been_through_a_spreadsheet():
    with KEY.open(encoding="utf-8-sig") as file:
        rows = [[re.sub(r"(?<=\d)\.", ",", cell) for cell in row] for row in csv.reader(file)]
    rows[1][rows[0].index("tolerance 2 (N)")] = "50"
    key = table(rows, "key.csv", delimiter=";")
    assert scores(marked(SAMPLES / "code-1.txt", key=key)) == [2, None, None]
