"""Fits find the values that made the data, with honest errors, or say why they cannot."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot

import chalklab
from chalklab import InputError, fit

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "fit"
PAGE = (ROOT / "docs" / "fitting.md").read_text("utf-8")
BOTH = ["gravity", "initial_velocity"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def toss(seed=0, rows=20):
    random = np.random.default_rng(seed)
    t = random.uniform(0, 2, rows)
    return {"t": t, "y": 20 + 3 * t - 9.6 * t**2 / 2 + random.normal(0, 0.05, rows)}


def test_it_agrees_with_linear_least_squares():
    data = toss()
    data = {name: np.append(column, column[:2]) for name, column in data.items()}
    design = np.column_stack([-(data["t"] ** 2) / 2, data["t"]])
    best, (squares,), *_ = np.linalg.lstsq(design, data["y"] - 20)
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * squares / (22 - 2))
    result = fit("free-fall", data, BOTH, height=20)
    assert list(result.values.values()) == pytest.approx(best, rel=1e-6)
    assert list(result.errors.values()) == pytest.approx(errors, rel=1e-4)
    assert result.scatter["y"] == pytest.approx(np.sqrt(squares / 22))


CURVES = """
from math import exp
from chalklab.authoring import Scene, View, param, readout

class Curves(Scene, id="curves"):
    x: float = param(0, "m")
    reach: float = param(1, "m", limits=(0.01, 100))

    @readout("m", "Fading")
    def fading(self, now: View) -> float:
        return exp(-self.x / self.reach)

    @readout("N", "Rising")
    def rising(self, now: View) -> float:
        return 1000 * self.x / (self.x + self.reach)
"""


@pytest.mark.filterwarnings("ignore:The fit is poor")
def test_errors_cover_the_truth_two_times_in_three(tmp_path):
    """Over a curved model, and two columns whose noise differs a thousandfold."""
    (tmp_path / "curves.py").write_text(CURVES)
    x, misses = np.linspace(0.2, 4, 12), []
    for seed in range(150):
        noise = np.random.default_rng(seed).normal(size=(2, 12))
        data = {"x": x, "fading": np.exp(-x / 1.6) + 0.01 * noise[0]}
        data["rising"] = 1000 * x / (x + 1.6) + 10 * noise[1]
        result = fit(tmp_path / "curves.py", data, "reach")
        misses.append((result.values["reach"] - 1.6) / result.errors["reach"])
    # Student's t for 11 degrees of freedom gives 0.66 and 1.11. Each band is 2.5 sampling errors.
    assert 0.56 < np.mean(np.abs(misses) < 1) < 0.76
    assert 0.93 < np.std(misses) < 1.29


def test_a_precise_column_outweighs_a_rough_one():
    data = toss()
    data["vy (cm/s)"] = 100 * (3 - 9.6 * data["t"] + np.random.default_rng(1).normal(0, 1e-3, 20))
    result = fit("free-fall", data, BOTH, height=20)
    assert result.errors["gravity"] < 1e-3
    assert result.values["gravity"] == pytest.approx(9.6, abs=3 * result.errors["gravity"])


def test_files_dicts_and_frames_agree(tmp_path):
    data = toss()
    rows = [f"{1e3 * t:.17E};{100 * y:.17E};7" for t, y in zip(*data.values(), strict=True)]
    text = "Drop\nZeit [ms];Pos Y (cm);frame\n" + "\n".join(rows).replace(".", ",") + "\n5;;\n"
    (tmp_path / "a.csv").write_text(text, "utf-16")
    columns = {"zeit": "t", "Pos Y": "Y"}
    result = fit("free-fall", tmp_path / "a.csv", BOTH, columns=columns, height=20)
    assert result.values == pytest.approx(fit("free-fall", data, BOTH, height=20).values)
    assert result.notes == ["Columns left out: frame."]
    frame = pytest.importorskip("pandas").DataFrame(data).set_index("t")
    assert fit("free-fall", frame, BOTH, height=20).values == pytest.approx(result.values)


@pytest.mark.parametrize("until", ["landing", 6])
def test_our_own_export_reads_back(until, tmp_path):
    chalklab.run("free-fall", gravity=7, until=until, every=0.25).save(tmp_path / "a.csv")
    result = fit("free-fall", tmp_path / "a.csv", "gravity")
    assert result.values["gravity"] == pytest.approx(7)
    assert result.errors["gravity"] < 1e-4


def test_a_fixed_step_is_sampled_between_its_ticks():
    t = np.linspace(0.013, 1.9, 9)
    data = {"t": t, "y": 20 - 2 * t**2}
    result = fit("free-fall", data, "gravity", preset="dropped", method="rk4", dt=0.1)
    assert result.values["gravity"] == pytest.approx(4)


@pytest.mark.parametrize("guess", [3, 200])
def test_an_oscillation_from_a_poor_guess(guess):
    t = np.linspace(0, 3, 40)
    x = 0.1 * np.cos(np.sqrt(60) * t) + np.random.default_rng(0).normal(0, 0.004, 40)
    result = fit(
        "spring", {"t": t, "x": x}, "stiffness", stiffness=guess, damping=0, displacement=0.1
    )
    assert result.values["stiffness"] == pytest.approx(60, abs=0.4)


def test_whole_counts_do_not_pass_for_an_exact_fit():
    half_life = 0.9 * chalklab.describe("decay")["params"]["half_life"]["default"]
    run = chalklab.run("decay", half_life=half_life, until=2, every=0.33)
    result = fit("decay", run.series, "half_life")
    assert result.values["half_life"] == pytest.approx(
        half_life, abs=3 * result.errors["half_life"]
    )
    assert result.errors["half_life"] < 0.05 * half_life


def test_a_tiny_parameter():
    run = chalklab.run("cyclotron", charge=3.2e-19, until=4e-8, every=2e-9)
    data = {"t": run.series["time"], "x": run.series["x"]}
    found = fit("cyclotron", data, "charge").values["charge"]
    assert found == pytest.approx(3.2e-19, rel=1e-5, abs=0)


def test_a_huge_item_of_a_list_from_an_entry_of_an_array():
    bodies = chalklab.run("orbits", until=0).params["bodies"]
    bodies[0]["mass"] *= 1.3
    run = chalklab.run("orbits", bodies=bodies, until=2e6, every=2e5)
    data = {"t": run.series["time"], "positions[1][0]": run.series["positions"][:, 1, 0]}
    result = fit("orbits", data, "bodies[0].mass")
    assert result.values["bodies[0].mass"] == pytest.approx(bodies[0]["mass"], rel=1e-5)


@pytest.mark.parametrize("measured", ["vy", "t"])
def test_trials_that_end_at_an_event(measured):
    height = np.array([5, 10, 20])
    exact = {"vy": -np.sqrt(2 * 3.7 * height), "t": np.sqrt(2 * height / 3.7)}
    data = {"height": height, measured: exact[measured]}
    result = fit("free-fall", data, "gravity", initial_velocity=0, until="landing")
    assert result.values["gravity"] == pytest.approx(3.7)


def test_a_lab_never_lends_its_unknown(tmp_path):
    plan = 'format = 1\nscene = "free-fall"\n[params]\ninitial_velocity = 0\nheight = 20\n'
    (tmp_path / "plan.toml").write_text(
        plan + "[unknowns]\ngravity = [3, 5]\n[instruments]\ny = {}"
    )
    (tmp_path / "class.csv").write_text("Name\nStudent\n")
    command = [sys.executable, "-m", "chalklab", "lab", "plan.toml", "class.csv", "-o", "out"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    (lab,) = (tmp_path / "out").glob("*.toml")
    run = chalklab.run(lab, until=1, every=0.25)
    run.save(tmp_path / "a.csv")
    found = fit(lab, tmp_path / "a.csv", "gravity", gravity=20).values["gravity"]
    assert found == pytest.approx(2 * (20 - run.final["y"]))
    with pytest.raises(InputError, match="gravity is an unknown of this lab"):
        fit(lab, tmp_path / "a.csv", "height")
    with pytest.warns(UserWarning, match="gravity has no effect"):
        idle = fit(lab, {"t": [0, 0], "y": [20, 20]}, "gravity")
    assert idle.values["gravity"] == pytest.approx(9.81)


def test_parameters_that_cannot_be_told_apart():
    t = np.linspace(0, 1, 15)
    data = {"t": t, "x": 0.1 * np.cos(5 * t) + np.random.default_rng(0).normal(0, 0.002, 15)}
    with pytest.warns(UserWarning, match="cannot tell mass and stiffness apart"):
        result = fit("spring", data, ["mass", "stiffness", "displacement"], damping=0)
    assert result.errors["mass"] == result.errors["stiffness"] == np.inf
    assert result.errors["displacement"] < 0.002
    assert result.values["stiffness"] / result.values["mass"] == pytest.approx(25, rel=0.01)


def test_a_parameter_with_no_effect_costs_the_others_nothing():
    with pytest.warns(UserWarning, match="mass has no effect"):
        result = fit("free-fall", toss(), [*BOTH, "mass"], height=20)
    alone = fit("free-fall", toss(), BOTH, height=20)
    assert result.errors == pytest.approx(alone.errors | {"mass": np.inf}, rel=1e-3)


def test_a_limit_and_a_poor_fit():
    t = np.linspace(0, 2, 30)
    with pytest.warns(UserWarning) as caught:
        fit("free-fall", {"t": t, "y": 20 + t**2}, "gravity", preset="dropped")
    assert "gravity sits at its limit of 0" in str(caught[0].message)
    assert "The fit is poor: the residuals of y" in str(caught[1].message)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (toss(), {"free": "gravty"}, "Did you mean 'gravity'"),
        (toss(), {"free": []}, "Name a parameter to free"),
        (toss(rows=1), {}, "at least 2 measurements, not 1"),
        (toss(), {"columns": {"z": "y"}}, "Unknown column"),
        (toss(), {"columns": {"y": "momentum"}}, r"as in momentum\[0\]"),
        (toss(), {"until": 2}, "until can only be an event"),
        ({"t": [0, 1], "Lift": [1, 2]}, {}, "It has t, Lift; the readouts are y"),
        ({"Zeit": [0, 1], "y": [1, 2]}, {}, "no column of times"),
        ({"t": [0, 1], "y (kg)": [1, 2]}, {}, "wrong kind of unit"),
        ({"t": [0, 1], "y": [1, 2], "Y (cm)": [1, 2]}, {}, "are both y"),
        ({"t": [-1, 1], "y": [1, 2]}, {}, "Row 0 of the data: the time is -1 s"),
        ({"t": [0, 1], "y": [1]}, {}, "one length"),
        ({"t": [0, 1], "y": [1, "a"]}, {}, "must be numbers"),
        ({"height": [1, -1], "vy": [1, 2]}, {}, "Row 1 of the data: height must be"),
        ({"gravity": [1, 2], "vy": [1, 2]}, {}, "gravity is a column"),
        ([1, 2], {}, "a file, a dict of arrays or a DataFrame"),
    ],
)
def test_refusals(data, options, cause):
    with pytest.raises(InputError, match=cause):
        fit("free-fall", data, **{"free": "gravity"} | options)


def test_the_plot_shows_data_fit_and_residuals():
    data = toss()
    result = fit("free-fall", data, BOTH, height=20)
    top, below = result.plot().axes
    t, y = top.lines[0].get_data()
    gravity, velocity = result.values.values()
    assert sorted(y) == sorted(data["y"])
    assert below.lines[1].get_ydata() == pytest.approx(y - 20 - velocity * t + gravity * t**2 / 2)
    assert top.get_ylabel() == "y (m)"
    assert {name for name in dir(result) if name[0] != "_"} == {
        *("scene", "values", "errors", "scatter", "units", "warnings", "notes", "plot")
    }


def test_the_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    result = runpy.run_path(str(EXAMPLE / "falling_ball.py"))["result"]
    assert result.values["gravity"] == pytest.approx(9.81, abs=3 * result.errors["gravity"])
    assert re.search(r"gravity = 9\.\d{3} ± 0\.0\d\d m/s²", capsys.readouterr().out)
    assert (tmp_path / "residuals.png").exists()


@pytest.mark.parametrize(
    "code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=["video", "zeros", "trials"]
)
def test_the_manual(code, monkeypatch, capsys):
    monkeypatch.chdir(EXAMPLE)
    exec(code, {})
    assert re.search(r"(9\.[78]|3\.7)\d* ± 0\.0", capsys.readouterr().out)


def test_the_command(tmp_path):
    shutil.copy(EXAMPLE / "video.csv", tmp_path)
    words = shlex.split(re.search(r"```sh\n(.*)", PAGE)[1])
    command = [sys.executable, "-m", *words, "--free", "mass", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    printed = json.loads(done.stdout)
    assert printed["values"]["gravity"] == pytest.approx(9.81, abs=0.05)
    assert printed["errors"]["mass"] is None
    assert "Columns left out: x." in done.stderr and "mass has no effect" in done.stderr
    assert (tmp_path / "residuals.png").read_bytes().startswith(b"\x89PNG")
