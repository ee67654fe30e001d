"""until="x = 25 m"."""

import math

import numpy as np
import pytest

import chalklab
from chalklab import InputError

THROW = {"speed": 20, "angle": 30, "height": 0, "gravity": 10, "air_density": 0}
ACROSS = 20 * math.cos(math.radians(30))


@pytest.mark.parametrize("method", ["adaptive", "rk4", "verlet"])
@pytest.mark.parametrize(
    ("until", "time"),
    [
        ("x = 25 m", 25 / ACROSS),
        ("X=2500cm", 25 / ACROSS),
        ("y == 3.75", 0.5),
        ("vy = -18 km/h", 1.5),
        ("y = 0", 2.0),
        ("y = 4.999999", 1 - math.sqrt(2e-7)),
        ("momentum[1] = 0", 1.0),
        ("time = 250 ms", 0.25),
    ],
)
def test_a_run_stops_at_the_first_moment_after_the_start(until, time, method):
    run = chalklab.run("projectile", **THROW, until=until, method=method, dt=0.07)
    assert run.final["time"] == pytest.approx(time, abs=1e-10)
    times = run.series["time"]
    assert times[-1] == run.final["time"] and (np.diff(times) > 0).all()
    assert (
        times[:-1] == pytest.approx(np.arange(len(times) - 1) * 0.07) and times[-2] > time - 0.071
    )
    assert all(event.time <= run.final["time"] for event in run.events)


def test_a_value_that_comes_with_an_event_is_seen_before_its_jump():
    assert chalklab.run("projectile", **THROW, until="y = 0").final["vy"] == pytest.approx(-10)


def test_a_readout_that_only_touches_the_value_reaches_it():
    half = chalklab.run("pendulum").final["period"] / 2
    assert chalklab.run("pendulum", until="kinetic_energy = 0").final["time"] == pytest.approx(
        half, abs=1e-6
    )
    halt = chalklab.run("skatepark", until="speed = 0").final["time"]
    assert halt == pytest.approx(chalklab.run("skatepark", until="turn").final["time"], abs=1e-9)
    back = chalklab.run("pendulum", until="angle = 60 deg").final["time"]
    assert back == pytest.approx(2 * half, abs=1e-4)
    top = chalklab.run("projectile", **THROW, until="y = 5", dt=0.07).final["time"]
    assert top == pytest.approx(1, abs=1e-6)


def test_a_count_is_reached_when_it_changes():
    run = chalklab.run("drop", until="impacts = 2")
    assert [name for name, _ in run.events].count("landing") == 2
    assert run.final["time"] == run.events[-1].time


def test_a_model_that_steps_itself_is_stopped_within_its_tick():
    values = {"inductance": 0, "rms_voltage": 0, "initial_voltage": 10, "resistance": 1000}
    run = chalklab.run("rlc", **values, capacitance=1e-3, until="capacitor_voltage = 5 V")
    assert run.final["time"] == pytest.approx(math.log(2), rel=1e-6)


def test_a_motion_that_goes_on_past_its_finish_is_followed():
    far = 9 * chalklab.run("atwood").final["kinetic_energy"]
    assert chalklab.run("atwood", until=f"kinetic_energy = {far}").final["time"] == pytest.approx(
        3 * chalklab.run("atwood").final["time"]
    )


@pytest.mark.parametrize(
    ("until", "complaint"),
    [
        ("x = 1 km", "never reached.*nothing more can happen"),
        ("hieght = 3", "hieght"),
        ("x = 3 kg", "kg"),
        ("x >= 3", "x = 25 m"),
        ("x =", "x = 25 m"),
        ("momentum = 1", r"momentum\[0\]"),
        ("momentum[7] = 1", r"momentum\[0\]"),
    ],
)
def test_a_target_that_cannot_be_met_says_why(until, complaint):
    with pytest.raises(InputError, match=complaint):
        chalklab.run("projectile", until=until)


def test_sweeps_and_fits_stop_there_too():
    vacuum = {"angle": 0, "height": 100, "air_density": 0, "until": "x = 12 m"}
    table = chalklab.sweep("projectile", {"speed": [6, 12]}, **vacuum)
    assert table.to_pandas()["time"].tolist() == pytest.approx([2, 1])
    data = {"speed": [6, 8, 12], "y": [100 - 4 * (12 / speed) ** 2 for speed in (6, 8, 12)]}
    assert chalklab.fit("projectile", data, "gravity", **vacuum).values == {
        "gravity": pytest.approx(8)
    }
