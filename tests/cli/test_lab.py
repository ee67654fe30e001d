"""Setting a lab, from the plan and the class list to the folder."""

import json
import re
import runpy
import sys
from pathlib import Path

import pytest
from labbing import hand_out, key_of
from typer.testing import CliRunner

import chalklab
from chalklab import InputError
from chalklab.classroom.handouts import set_lab
from chalklab.cli.main import app

ROOT = Path(__file__).parents[2]
PLAN, CLASS = ROOT / "examples/planet/planet.toml", ROOT / "examples/planet/class.csv"


def command(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def test_the_example_finds_g(tmp_path, monkeypatch, capsys):
    listed = json.loads(command("lab", PLAN, CLASS, "-o", tmp_path, "--json"))
    heading, marie, *others = key_of(tmp_path)
    assert heading == ["student", "file", "gravity (m/s^2)"] and len(others) == 3
    assert listed["students"][0] == {"student": "Marie Curie", "file": str(tmp_path / marie[1])}
    monkeypatch.setattr(sys, "argv", ["find_g.py", str(tmp_path / marie[1])])
    runpy.run_path(str(PLAN.with_name("find_g.py")))
    # At worst the slope is uncertain by 0.4%, and so g by 0.8%.
    assert float(capsys.readouterr().out.split()[2]) == pytest.approx(float(marie[2]), rel=0.05)


def test_the_manual(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/labs.md").read_text("utf-8")
    plan, code = (re.search(rf"```{k}\n(.*?)```", page, re.DOTALL)[1] for k in ("toml", "python"))
    monkeypatch.chdir(tmp_path)
    Path("planet.toml").write_text(plan, "utf-8")
    Path("class.csv").write_bytes(CLASS.read_bytes())
    command(*re.search("^chalklab (lab .*)", page, re.MULTILINE)[1].split())
    exec(code, {})
    periods = [float(line.split()[1]) for line in capsys.readouterr().out.splitlines()]
    assert len(periods) == 3 and periods == sorted(periods)


def test_no_command_prints_the_answer(tmp_path):
    printed = command("lab", PLAN, CLASS, "-o", tmp_path, "--seed", 1)
    _, (_, file, gravity), *_ = key_of(tmp_path)
    for verb, *options in (["run", "--until=1"], ["compare", "--until=1"], ["describe"]):
        for form in ([], ["--json"]):
            printed += command(verb, tmp_path / file, *options, *form)
    assert "period" in printed and gravity[:4] not in printed and "gravity" not in printed


def test_only_a_seed_repeats_the_draws(tmp_path):
    def drawn(folder, seed, names):
        (tmp_path / "class.txt").write_text(names)
        return [
            each.data for each in set_lab(PLAN, tmp_path / "class.txt", tmp_path / folder, seed)
        ]

    assert drawn("a", 5, "Ann\nBob") == drawn("b", 5, "Al\nAnn\nBob")[1:]
    assert drawn("c", 5, "Ann") != drawn("d", 6, "Ann")
    assert drawn("e", None, "Ann") != drawn("f", None, "Ann")


def test_awkward_names_stay_text_and_stay_in_the_folder(tmp_path):
    names = [
        "=cmd",
        "../x",
        "CON",
        "Ann",
        "ANN",
        "Ann",
        "C:\\a",
        "@SUM(A1)",
        "李" * 300,
        "../..//y",
        "key",
    ]
    (tmp_path / "class.txt").write_text("\n".join(names), "utf-8")
    set_lab(PLAN, tmp_path / "class.txt", tmp_path / "out", 1)
    _, *rows = key_of(tmp_path / "out")
    assert [row[0] for row in rows] == [f"'{n}" if n[0] in "=@" else n for n in names]
    assert len({row[1].lower() for row in rows}) == len({row[2] for row in rows}) == len(names)
    assert {p.name for p in (tmp_path / "out").iterdir()} == {"key.csv", *(row[1] for row in rows)}
    assert {p.name for p in tmp_path.iterdir()} == {"out", "class.txt"}
    assert rows[2][1] == "CON-2.toml"


@pytest.mark.parametrize("earlier", ["key.csv", "marie-curie.toml"])
def test_nothing_is_written_over(earlier, tmp_path):
    (tmp_path / earlier).write_text("mine")
    with pytest.raises(InputError, match=f"has {earlier} already"):
        set_lab(PLAN, CLASS, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("gravity =", "gravty =", "line 14: Unknown parameter 'gravty'. Did you mean 'gravity'"),
        ("[3, 25]", "[25, 3]", "line 14: The range of gravity must rise"),
        ("[3, 25]", "9.8", "line 14: gravity must be a range"),
        ("[3, 25]", "[-3, 25]", "line 14: gravity must be from 0"),
        ("[3, 25]", '[3, "25 kg"]', "line 14: .* wrong kind of unit"),
        ("period =", "perod =", "line 17: Unknown readout 'perod'. Did you mean 'period'"),
        ("noise =", "nois =", "line 17: .* Did you mean 'noise'"),
        ('"20 ms"', "-1", "line 17: The noise of period must be 0 or more"),
        ("[unknowns]", "[unknown]", "Did you mean 'unknowns'"),
        ("gravity = [3, 25]", "", r"A lab needs \[unknowns\]"),
    ],
)
def test_a_mistake_in_the_plan(old, new, complaint, tmp_path):
    (tmp_path / "plan.toml").write_text(PLAN.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=complaint):
        set_lab(tmp_path / "plan.toml", CLASS, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_plan_is_not_opened_as_a_setup():
    with pytest.raises(InputError, match="teacher's plan"):
        chalklab.run(PLAN)


def test_a_netlist_goes_with_the_files(tmp_path):
    (tmp_path / "rc.cir").write_text(
        "RC\nV1 a 0 AC 1\nR1 a b 1k\nC1 b 0 1u\n.ac dec 5 1 1k\n.end\n"
    )
    unknowns, params = {"frequency": [50, 500]}, {"netlist": "rc.cir"}
    (path, _), _ = hand_out(tmp_path, "circuit", unknowns, {"v(b)": {}}, params=params)
    (tmp_path / "rc.cir").unlink()
    path.parent.rename(tmp_path / "moved")
    assert 0 < chalklab.run(tmp_path / "moved" / path.name).final["v(b)"] < 1


def test_the_options_that_settle_an_unclear_list(tmp_path):
    path = tmp_path / "class.csv"
    path.write_bytes("Nr;Uczeń\n1;Maria Skłodowska\n;Average\n".encode("cp1250"))
    words = ["lab", str(PLAN), str(path), "-o", str(tmp_path / "out"), "--encoding", "cp1250"]
    assert '--column "Uczeń"' in str(CliRunner().invoke(app, words).exception)
    done = CliRunner().invoke(app, [*words, "--column", "Uczeń"])
    assert "Line 3 is not a student" in done.stderr
    assert sorted(file.stem for file in (tmp_path / "out").iterdir()) == ["Maria-Skłodowska", "key"]
