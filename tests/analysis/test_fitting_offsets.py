"""A track with its own zeros of time and position gives the values that made it."""

import json
import re

import numpy as np
import pytest
from matplotlib import pyplot
from typer.testing import CliRunner

import chalklab
from chalklab import InputError, fit
from chalklab.cli.main import app

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TIMES = np.arange(19) / 30
RELEASED = {"t": TIMES, "y": 0.003 * (-1) ** np.arange(19) - 4.9 * TIMES**2}


def test_a_fall_from_its_release_is_told_the_cure_and_then_gives_gravity():
    with pytest.warns(UserWarning) as caught:
        fit("free-fall", RELEASED, ["gravity", "initial_velocity"], height=0, initial_velocity=0)
    height, offset = re.search(
        r"give height=(\S+) and --free (\w+)", str(caught[-1].message)
    ).groups()
    result = fit("free-fall", RELEASED, ["gravity", offset], height=height, initial_velocity=0)
    design = np.column_stack([-(TIMES**2) / 2, TIMES**0])
    best, (squares,), *_ = np.linalg.lstsq(design, RELEASED["y"] - float(height))
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * squares / 17)
    assert result.values == pytest.approx({"gravity": best[0], "y_offset": best[1]}, rel=1e-6)
    assert list(result.errors.values()) == pytest.approx(errors, rel=1e-4)
    assert result.units["y_offset"] == "m"


@pytest.mark.parametrize("phase", [1.2, 4.4])
def test_a_swing_from_any_phase_and_a_poor_guess(phase):
    t = np.linspace(0, 2.2, 30)
    x = 0.5 + 0.04 * np.cos(6 * t + phase) + np.random.default_rng(0).normal(0, 0.0005, 30)
    free = ["stiffness", "displacement", "time_offset", "x_offset"]
    given = {"mass": 1, "stiffness": 15, "displacement": 0.1, "damping": 0}
    result = fit("spring", {"t": t, "x": x}, free, **given)
    truth = 36, 0.04, -phase / 6, 0.5
    for name, value in zip(free, truth, strict=True):
        assert result.values[name] == pytest.approx(value, abs=3.5 * result.errors[name])
    assert result.errors["time_offset"] < 0.003


def test_a_dying_swing_shows_how_many_periods_were_missed():
    given = {"mass": 1, "damping": 0.6, "displacement": 0.1}
    run = chalklab.run("spring", stiffness=36, until=4, every=0.08, **given).series
    late = {"t": run["time"][30:] - 2.4, "x": run["x"][30:]}
    result = fit("spring", late, ["stiffness", "t_offset"], stiffness=30, **given)
    assert result.values == pytest.approx({"stiffness": 36, "time_offset": -2.4}, rel=1e-4)


@pytest.mark.parametrize("release", [-0.35, 1.7e9])
def test_a_clock_that_starts_anywhere_and_rows_before_the_release(release):
    since = TIMES - 0.11
    data = {"t": since + release, "y": 20 - 4.9 * np.maximum(since, 0) ** 2}
    result = fit("free-fall", data, ["gravity", "time_offset"], preset="dropped")
    assert result.values["gravity"] == pytest.approx(9.8, abs=1e-4)
    assert result.values["time_offset"] == pytest.approx(release, abs=1e-5)


def test_offsets_that_are_known_take_units():
    data = {"t": TIMES + 2, "y": RELEASED["y"]}
    known = {"time_offset": "2000 ms", "y_offset": "-2000 cm"}
    result = fit("free-fall", data, "gravity", preset="dropped", **known)
    assert result.values == pytest.approx({"gravity": 9.8}, abs=0.01)


def test_a_stopwatch_that_is_always_late():
    height = np.array([1, 2, 4, 8])
    data = {"height": height, "t": np.sqrt(2 * height / 3.7) + 0.2}
    result = fit("free-fall", data, ["gravity", "time_offset"], initial_velocity=0, until="landing")
    assert result.values == pytest.approx({"gravity": 3.7, "time_offset": 0.2}, rel=1e-5)


@pytest.mark.parametrize(
    ("free", "height"),
    [
        (["height", "y_offset"], 10),
        (["height", "y_offset"], 0),
        (["initial_velocity", "time_offset", "y_offset"], 10),
    ],
)
def test_an_offset_that_a_parameter_can_undo(free, height):
    with pytest.warns(UserWarning, match=f"cannot tell {free[0]}.* and y_offset apart"):
        result = fit("free-fall", RELEASED, ["gravity", *free], height=height, initial_velocity=0)
    assert [result.errors[name] for name in free] == [np.inf] * len(free)
    assert result.values["gravity"] == pytest.approx(9.8, abs=0.06)


@pytest.mark.parametrize(
    ("free", "given", "cause"),
    [
        ("vy_offset", {}, "no column for 'vy_offset'. Their offsets are: time_offset, y_offset"),
        ("why_offset", {}, "Unknown readout 'why'"),
        ("gravity", {"y_offset": "3 kg"}, "y_offset"),
    ],
)
def test_refusals(free, given, cause):
    with pytest.raises(InputError, match=cause):
        fit("free-fall", RELEASED, free, **given)


def test_a_scene_keeps_its_own_names(tmp_path):
    (tmp_path / "line.py").write_text("""
from chalklab.authoring import Scene, param, readout

class Line(Scene, id="line"):
    x: float = param(0, "m")
    y_offset: float = param(1, "m")
    time_limit: float = param(1, "")

    @readout("m", "Y")
    def y(self, now) -> float:
        return self.time_limit * self.x + 2 * self.y_offset
""")
    result = fit(tmp_path / "line.py", {"x": [1, 2, 3], "y": [9, 12, 15]}, "y_offset", time_limit=3)
    assert result.values == pytest.approx({"y_offset": 3})


def test_the_plot_marks_the_scenes_zeros():
    data = {"t": TIMES, "y": 1 - 4.9 * (TIMES + 0.2) ** 2}
    free = ["gravity", "time_offset", "y_offset"]
    figure = fit("free-fall", data, free, height=4, initial_velocity=0).plot()
    pyplot.close(figure)
    lines = {line.get_label().split()[0]: line for line in figure.axes[0].lines}
    assert lines["time_offset"].get_xdata()[0] == pytest.approx(-0.2, abs=1e-5)
    assert lines["y_offset"].get_ydata()[0] == pytest.approx(-3, abs=1e-5)
    t, y = lines["fit"].get_data()
    assert y == pytest.approx(1 - 4.9 * (t + 0.2) ** 2, abs=1e-5)
    assert re.search(r"time_offset = −0\.2\d* ± .* s\n", figure.get_suptitle())


def test_the_command(tmp_path):
    rows = "".join(f"{t + 5},{y}\n" for t, y in zip(*RELEASED.values(), strict=True))
    (tmp_path / "a.csv").write_text("t,y\n" + rows)
    words = "initial_velocity=0 time_offset=5s --free gravity,y_offset --time-limit 5min --json"
    done = CliRunner().invoke(app, ["fit", "free-fall", str(tmp_path / "a.csv"), *words.split()])
    printed = json.loads(done.stdout)
    assert printed["values"] == pytest.approx({"gravity": 9.8, "y_offset": -10}, abs=0.01)
    assert printed["units"]["y_offset"] == "m" and 0 < printed["errors"]["y_offset"] < 0.002
