"""Columns are matched to readouts in their own units, or the fit asks."""

import numpy as np
import pytest
from workbooks import archive, workbook

from chalklab import InputError, fit
from chalklab.analysis.fitting.data import as_table, observe
from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make

T = np.arange(11) / 10
Y = 20 - 9.81 * T**2 / 2


def observed(data, columns=None, scene="free-fall"):
    """Each readout's last value, the last time, and the notes."""
    setup = make(find_scene(scene), {})
    found = observe(as_table(data), setup.scene, Runner(setup).readouts(), columns, False)
    last = {item.name: value for item, value in zip(found.measured, found.values[-1], strict=True)}
    return last | {"t": found.times[-1]}, " ".join(found.notes)


def table(*headings):
    """Column n ends with 100 n."""
    return {heading: [0, 100 * n] for n, heading in enumerate(headings, 1)}


@pytest.mark.parametrize(
    ("time", "position"),
    [
        ("Time (ms) Run #1", "Position (cm) Run #1"),
        ("Time (ms) Big ball", "Position, Ch 1+2 (cm) Big ball"),
        ("Time ( ms ) Run 1", "Position, Ch 1&2 ( cm ) Run 1"),
        ("Latest: Time (ms)", "Latest: Position (cm)"),
        ("Data Set 1:Time(ms)", "Data Set 1:Position(cm)"),
        ("VideoAnalysis: Time (ms)", "VideoAnalysis: Y (cm)"),
        ("Run 2 Time [ms]", "Run 2 Position [cm]"),
        ("Time Run #1 (ms)", "Position Run #1 (cm)"),
        ("t (ms) (Run 1)", "y [cm] [Run 1]"),
        ("t / ms Trial 1", "y / cm Trial 1"),
        ("t / ms (±1)", "y (cm ± 0.1)"),
        ("t (in ms)", "y (cm) (smoothed)"),
        ("t / 10⁻³ s", "y (×10^-2 m)"),
        ("time_ms", "y_cm"),
        ("Time, ms", "Vertical position in cm"),
        ("Time: ms", "Position (Centimeters)"),
    ],
)
def test_a_unit_anywhere_in_a_heading(time, position):
    wanted = pytest.approx({"t": 0.1, "y": 2})
    assert observed(table(time, position))[0] == wanted
    assert observed(table(time, position), {time: "t", position: "y"})[0] == wanted
    assert observed(table(time, position), {1: "t", "2": "y"})[0] == wanted


@pytest.mark.parametrize(
    "heading",
    ["Lift (cm) of the ball", "(cm) lift", "lift {cm}", "lift (ball) (cm)", "lift cm raw", "cm"]
    + ["liftCm", "lift <cm>"],
)
def test_a_named_column_keeps_its_unit(heading):
    assert observed(table("t", heading), {heading: "y"})[0]["y"] == pytest.approx(2)
    assert observed(table("t", heading), {heading: "y (mm)"})[0]["y"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    "heading",
    ["Position (px) Run #1", "Position (zm3q) Run #1", "Position [kg] Run #1", "y (cm) (mm)"]
    + ["y (m) (×10^-3)", "y (m) x 10^3", "Position (units) of the ball", "y_px", "pixely"],
)
def test_what_may_be_a_unit_is_not_passed_over(heading):
    with pytest.raises(InputError, match=r'give the unit, as in --column ".*=y \(m\)"'):
        observed(table("t", heading), {heading: "y"})


def test_a_guess_is_told():
    assert "'y_cm' was read in cm" in observed(table("t", "y_cm"))[1]
    assert "'Position (m)' was taken for y" in observed(table("t", "Position (m)"))[1]
    assert "was read in m." in observed(table("t", "высота, см"), {2: "y"})[1]


def test_a_unit_in_a_title_is_told_to_be_unused(tmp_path):
    (path := tmp_path / "a.csv").write_text("# Lengths in cm\nt,y\n0,1\n")
    assert "Line 1 mentions cm, but only a unit in a heading" in observed(path)[1]
    path.write_text("# Lengths in cm\nt,y in cm\n0,1\n")
    assert observed(path) == ({"t": 0, "y": 0.01}, "")


@pytest.mark.parametrize(("scene", "readout"), [("free-fall", "y"), ("spring", "x")])
def test_verniers_text_file(scene, readout, tmp_path):
    top = "Vernier Format 2\ndrop.cmbl 10/3/2025 10:11:12 .\nLatest\n"
    (path := tmp_path / "a.txt").write_text(top + "Time\tPosition\nt\tx\ns\tcm\n\n0\t1\n1\t50\n")
    assert observed(path, scene=scene)[0] == {"t": 1, readout: 0.5}


@pytest.mark.parametrize(
    ("scene", "headings", "wanted"),
    [
        ("free-fall", ["Velocity (cm/s)", "Acceleration (g)"], {"vy": 2, "ay": 300 * 9.80665}),
        ("spring", ["Position (mm)", "Velocity (m/s)", "Force (N)"], {"x": 0.2, "velocity": 300}),
        ("projectile", ["X (cm)", "Y Velocity (m/s)", "v_{x}"], {"x": 2, "vy": 300, "vx": 400}),
        ("pendulum", ["Angle (rad)", "Position (m)"], {"angle": np.degrees(200)}),
        ("pendulum", ["Angular Velocity (rpm)"], {"angular_velocity": 200 * np.pi / 30}),
        ("conduction", ["Temperature 1, Ch P3 (°C)"], {"mid_temperature": 473.15}),
        ("circuit", ["v(a) (mV)"], {"v(a)": 0.2}),
    ],
)
def test_a_loggers_words(scene, headings, wanted):
    data = table(*(f"Latest: {heading}" for heading in ["Time (s)", *headings]))
    assert observed(data, scene=scene)[0] == pytest.approx(wanted | {"t": 100})


def test_usual_words_add_nothing_to_columns_that_are_named():
    assert observed(table("t", "y", "Velocity (m/s)"))[0] == {"t": 100, "y": 200}
    with pytest.raises(InputError, match="no column of numbers named after a readout"):
        observed(table("t", "y (m) uncertainty"))


def test_a_word_with_two_meanings_is_asked_about():
    with pytest.raises(InputError, match=r'any of: x, y. .*--column "Position \(m\)=x"'):
        observed(table("Time (s)", "Position (m)"), scene="projectile")


def test_runs_side_by_side():
    data = table(
        "Time (s) Run #1", "Position (m) Run #1", "Time (ms) Run #2", "Position (cm) Run #2"
    )
    with pytest.raises(InputError, match=r"2 runs side by side: Run #1, Run #2. .*--column"):
        observed(data)
    second = pytest.approx({"t": 0.3, "y": 4})
    assert observed(data, {"Position (cm) Run #2": "y"})[0] == second
    assert observed(data, {"Time Run #2": "t"})[0] == second
    assert observed(data | {"Position (m) Run #1": [np.nan, np.nan]})[0] == second
    shared = table("Time (s)", "Run 1: Position (m)", "Run 2: Position (cm)")
    assert observed(shared, {"3": "y"})[0] == pytest.approx({"t": 100, "y": 3})


def test_runs_named_in_a_row_above(tmp_path):
    text = "Run #1,,Run #2,\nTime (s),Position (cm),Time (s),Position (cm)\n0,1,0,3\n1,2,,\n"
    (tmp_path / "a.csv").write_text(text)
    assert observed(tmp_path / "a.csv", {"4": "y"})[0] == pytest.approx({"t": 0, "y": 0.03})


def test_no_headings(tmp_path):
    np.savetxt(path := tmp_path / "a.txt", [[0, 20], [1, 15]])
    found, notes = observed(path)
    assert found == {"t": 1, "y": 15} and "taken for time (s) and y (m)" in notes
    assert observed(path, {"2": "t", "1": "vy (cm/s)"})[0] == {"t": 20, "vy": 0}
    with pytest.raises(InputError, match=r"no headings.*--column 1=t"):
        observed(path, scene="projectile")
    with pytest.raises(InputError, match="numbered from 1 to 2"):
        observed(path, {0: "t", 1: "y"})


def test_the_table_that_suits_the_scene_is_chosen(tmp_path):
    light, fall = "Time (s),Light (lx)\n1,2\n", "Time (s),y (cm)\n1,2\n"
    zipped = archive(tmp_path / "a.zip", {"Light.csv": light, "Fall.csv": fall})
    found, notes = observed(zipped)
    assert found == {"t": 1, "y": 0.02} and "a.zip#Fall.csv" in notes
    assert observed(zipped, {"Light": "vy (m/s)"})[0] == {"t": 1, "vy": 2}
    with pytest.raises(InputError, match=r"2 tables to choose from: '1\.csv', '2\.csv'"):
        observed(archive(zipped, {"Light.csv": light, "1.csv": fall, "2.csv": fall}))


def test_gravity_from_pascos_headings_in_a_workbook(tmp_path):
    rows = [["Time (s) Run #1", "Position (cm) Run #1"], *zip(T, 100 * Y, strict=True)]
    book = workbook(tmp_path, Data=rows)
    result = fit("free-fall", book, "gravity", height=20, initial_velocity=0, gravity=5)
    assert result.values["gravity"] == pytest.approx(9.81, rel=1e-6)
