"""Grids, tables and failures. Where the runs are done is in test_sweep_places."""

import csv
import inspect
import json
import re
import runpy
import shlex
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot

import chalklab
from chalklab import InputError
from chalklab.analysis.sweeps.grid import listed
from chalklab.cli.main import main
from chalklab.runtime.catalogue import all_scenes

ROOT = Path(__file__).parents[2]
VACUUM = {"height": 0, "air_density": 0, "gravity": 10, "until": "landing"}


def sweep(scene, over=None, **others):
    return chalklab.sweep(scene, over, **{"workers": 1} | others)


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    pyplot.close("all")


@pytest.fixture
def command(capsys, monkeypatch):
    def run(line):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_grid_is_in_order_and_in_si():
    over = {"Speed": ["36 km/h", 20], "angle": np.array([15, 45, 75])}
    table = sweep("projectile", over, **VACUUM)
    assert len(table) == 6 and table.failures == [None] * 6
    assert table["speed"].tolist() == [10, 10, 10, 20, 20, 20]
    assert table["angle"].tolist() == [15, 45, 75] * 2
    assert table["x"] == pytest.approx([5, 10, 5, 20, 40, 20])
    assert list(table)[:3] == ["speed", "angle", "time"]
    assert (table.units["angle"], table.units["x"]) == ("deg", "m")
    assert {name for name in dir(table) if name[0] != "_"} == {
        *("scene", "units", "failures", "plot", "save", "to_pandas")
    }


@pytest.mark.parametrize(
    ("scene", "name", "values"),
    [
        ("projectile", "method", ["euler", "rk4"]),
        ("projectile", "dt", ["1/50", 0.1]),
        ("projectile", "preset", ["default", "cliff"]),
        ("decay", "seed", [3, 2**62 + 1]),
    ],
)
def test_settings_can_be_swept(scene, name, values):
    # The adaptive method gives the same motion at any dt.
    fixed = {"until": 0.5} | ({"method": "euler"} if name == "dt" else {})
    table = sweep(scene, {name: values}, **fixed)
    finals = [chalklab.run(scene, **fixed, **{name: value}).final for value in values]
    assert finals[0] != finals[1] and table[name][1] == values[1]
    for readout in finals[0]:
        expected = [np.nan if final[readout] is None else final[readout] for final in finals]
        np.testing.assert_array_equal(table[readout], expected)


def test_seeds_repeat_each_combination():
    table = sweep("projectile", {"angle": [10, 20]}, seeds=2, seed=5, until=0)
    assert table["seed"].tolist() == [5, 6, 5, 6]
    assert sweep("projectile", seeds=[9, 4], until=0)["seed"].tolist() == [9, 4]


def test_a_saved_setup_is_the_base():
    chalklab.run("projectile", speed=10, **VACUUM).save("throw.chalk")
    assert sweep("throw.chalk", {"angle": [15, 45]})["x"] == pytest.approx([5, 10])


def test_a_lab_keeps_its_unknown(command):
    Path("class.csv").write_text("Ada\n")
    Path("plan.toml").write_text(
        'format = 1\nscene = "projectile"\n[unknowns]\ngravity = [8, 12]\n'
        "[instruments]\nx = { noise = 0.5 }\n"
    )
    assert command("chalklab lab plan.toml class.csv -o out --seed 1")[0] == 0
    lab, values = Path("out/Ada.toml"), {"speed": 5, "until": "landing"}
    table = sweep(lab, {"angle": [45, 45]}, seed=7, **values)
    assert list(table) == ["angle", "time", "x"] and table["x"][0] != table["x"][1]
    trial = chalklab.run(lab, angle=45, seed=8, **values).final
    assert trial == {"time": table["time"][1], "x": table["x"][1]}
    assert sweep(lab, seeds=[8], angle=45, workers=2, **values)["x"][0] == trial["x"]
    for over, others in (({"Gravity": [9]}, {}), ({"angle": [9]}, {"gravity": 9})):
        with pytest.raises(InputError, match="unknown, so it cannot be set"):
            sweep(lab, over, **others)


def test_each_kind_of_failure_costs_only_its_row():
    with pytest.warns(UserWarning, match="2 of 3 runs failed"):
        table = sweep("projectile", {"angle": [999, "wide", 45]}, speed=10, **VACUUM)
    assert "from" in table.failures[0] and "'wide'" in table.failures[1]
    np.testing.assert_allclose(table["x"], [np.nan, np.nan, 10])
    np.testing.assert_array_equal(table["angle"], [999, np.nan, 45])
    with pytest.warns(UserWarning, match="never came"):
        table = sweep("projectile", {"angle": [0, 45]}, height=5, until="apex")
    assert table.failures[1] is None and np.isnan(table["y"][0])
    with pytest.warns(UserWarning, match="euler stopped at"):
        table = sweep("spring", {"method": ["euler", "semi-implicit"]}, dt=0.2, until=300)
    assert table.failures[1] is None


def test_a_grid_whose_diagonal_is_impossible_still_runs():
    over = {"hot_temperature": [300, 600], "cold_temperature": [300, 600]}
    with pytest.warns(UserWarning, match="3 of 4"):
        table = sweep("heat-engine", over, until=0)
    assert table.failures[2] is None


@pytest.mark.parametrize(
    ("over", "others", "words"),
    [
        ({"angel": [1]}, {}, "Did you mean 'angle'"),
        ({"angle": [1, 2]}, {"sped": 3}, "Did you mean 'speed'"),
        ({"angle": [1, 2]}, {"speed": "3 kg"}, "wrong kind of unit"),
        ({"angle": [1, 2]}, {"until": "landng"}, "Did you mean 'landing'"),
        ({"angle": [1, 2]}, {"method": "rk5"}, "Did you mean 'rk4'"),
        ({"angle": [1]}, {"angle": 2}, "both swept and given"),
        ({"angle": [1], "ANGLE": [2]}, {}, "twice"),
        ({"angle": 45}, {}, "list of values"),
        ({"angle": []}, {}, "no values"),
        (["angle"], {}, "dictionary"),
        (None, {}, "nothing to sweep"),
        (None, {"seeds": 0}, "whole number"),
        ({"seed": [1]}, {"seeds": 2}, "not both"),
        ({"angle": range(10**30)}, {}, "100,000"),
        ({"angle": "0:90:1e-30"}, {}, "100,000"),
        ({"angle": range(999), "speed": range(999)}, {}, "998,001 runs, and the limit is 100,000"),
        ({"angle": [1]}, {"workers": 0}, "whole number"),
        ({"angle": [1]}, {"workers": 10_000}, "limit is 256"),
        ({"angle": [1]}, {"workers": None, "executor": "threads"}, "concurrent.futures"),
        ({"angle": [1]}, {"executor": object()}, "only one of"),
    ],
)
def test_a_mistake_in_every_row_is_refused(over, others, words):
    with pytest.raises(InputError, match=words):
        sweep("projectile", over, **others)


def test_typed_values():
    assert listed("a", "10:30:10, 7") == [10, 20, 30, "7"]
    assert listed("a", "0:1:0.4") == [0, 0.4, 0.8]
    assert listed("a", "0 degC:20 degC:20 degC") == ["0 degC", "20 degC"]
    assert listed("a", "[1, 2],[3, 4]") == ["[1, 2]", "[3, 4]"]
    assert listed("a", r"C:\a.obj") == [r"C:\a.obj"]
    for text in ("1:5", "1:5:0", "5:1:1", "1 m:5 km:1", "1:1e999999999:1", "1:x:1"):
        with pytest.raises(InputError, match="first:last:step"):
            listed("a", text)


@given(st.lists(st.sampled_from([*"019.e-/:::,[] m", "1e308", "1e-320"]), max_size=12))
def test_any_text_gives_values_or_a_message(letters):
    try:
        assert listed("a", "".join(letters))
    except InputError as error:
        assert " a " in f" {error}"


def test_no_keyword_is_a_scenes_parameter():
    keywords = set(inspect.signature(chalklab.sweep).parameters) - {"scene", "params"}
    assert not [name for scene in all_scenes() for name in keywords & set(scene.params)]


def test_memory_does_not_grow_with_a_runs_length():
    def peak(until):
        tracemalloc.start()
        try:
            sweep("pendulum", seeds=1, method="verlet", dt=0.2, until=until)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    # Recording those 1,500 ticks would take over 400 kB, and the peak wanders by 40.
    assert peak(300) < peak(10) + 100_000


def test_saving_and_showing():
    with pytest.warns(UserWarning):
        table = sweep("projectile", {"method": ["rk4", "=<b>"]}, speed=10, **VACUUM)
    table.save("t.csv")
    with Path("t.csv").open(encoding="utf-8") as file:
        good, bad = csv.DictReader(file)
    assert float(good["x (m)"]) == table["x"][0] and good["failure"] == bad["x (m)"] == ""
    assert bad["method"] == "'=<b>" and "Unknown method" in bad["failure"]
    assert "<b>'" not in table._repr_html_() and "<td>=&lt;b&gt;</td>" in table._repr_html_()
    assert "x (m)" in repr(table) and "1 of 2 runs failed" in repr(table)
    frame = table.to_pandas()
    assert frame["x"][0] == table["x"][0] and frame.attrs["units"]["x"] == "m"
    with pytest.raises(InputError, match="Did you mean 'time'"):
        table["tim"]
    with pytest.raises(InputError, match="unknown suffix"):
        table.save("t.gif")
    assert len(repr(sweep("projectile", seeds=50, until=0)).splitlines()) < 30


def test_a_plot_has_a_line_for_each_value_of_the_rest():
    table = sweep("projectile", {"speed": [10, 20], "angle": [75, 15, 45]}, **VACUUM)
    (axis,) = table.plot("x").axes
    assert (axis.get_xlabel(), axis.get_ylabel()) == ("angle (°)", "x (m)")
    assert [line.get_label() for line in axis.lines] == ["10 m/s", "20 m/s"]
    np.testing.assert_allclose(axis.lines[1].get_xydata(), [(15, 20), (45, 40), (75, 20)])
    assert len(table.plot("x", against="speed").axes[0].lines) == 3


def test_the_command(command):
    line = "chalklab sweep projectile height=0 air_density=0 gravity=10 --until landing"
    code, out, _ = command(f"{line} --over angle=15,45 --over speed=10:20:10 --json -o t.svg")
    assert code == 0 and json.loads(out)["columns"]["x"] == pytest.approx([5, 20, 10, 40])
    assert "<svg" in Path("t.svg").read_text("utf-8")
    code, out, err = command(f"{line} --over angle=45,999 --readout x -o t.csv")
    assert code == 1 and out.split()[4:] == ["45", "40", "999", "-"] and "angle=999" in err
    assert Path("t.csv").exists()
    for mistake in (
        "--over angle",
        "--over angel=1",
        "--seeds 2 -o t.gif",
        "--seeds 2 --readout q",
    ):
        assert command(f"{line} {mistake}")[:2] == (2, "")


def test_the_manual(command):
    page = (ROOT / "docs/sweeps.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    for line in re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines():
        assert command(line)[0] == 0
    assert Path("ranges.csv").exists() and Path("drift.png").exists()


def test_the_example(capsys):
    runpy.run_path(str(ROOT / "examples/best_angle.py"))
    vacuum, air = map(float, re.findall(r"at ([\d.]+) degrees", capsys.readouterr().out))
    assert air < vacuum == 45 and Path("ranges.png").exists()


def test_progress_never_goes_back_when_a_run_starts_again_elsewhere(monkeypatch):
    told = []
    monkeypatch.setattr(
        "chalklab.runtime.progress.Progress.__call__", lambda _, n, of: told.append(n)
    )
    monkeypatch.setattr("chalklab.analysis.sweeps.work.WORTH_SHARING", 0)
    monkeypatch.setattr("chalklab.analysis.sweeps.work.cores", lambda: 2)
    monkeypatch.setattr(
        "chalklab.analysis.sweeps.work.Work.on_processes",
        lambda work, _: work.here(may_share=False),
    )
    chalklab.sweep("pendulum", {"length": [1, 2, 3]}, until=0.1)
    assert told == sorted(told) and told[-1] > 2
