import math

import numpy as np
import pytest

import chalklab
from chalklab import InputError
from chalklab.runtime.runner import Runner

VACUUM = {"speed": 10, "angle": 90, "height": 0, "gravity": 10, "air_density": 0}


def test_a_time_is_hit_exactly_with_a_row_a_tick():
    run = chalklab.run("projectile", **VACUUM, dt=0.1, until=0.55)
    assert run.series["time"] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.55])
    assert run.final["time"] == 0.55
    assert run.final["y"] == pytest.approx(5.5 - 5 * 0.55**2)


@pytest.mark.parametrize(("until", "rows"), [(0, 1), (0.3, 4), ("300 ms", 4), (1e-12, 2)])
def test_no_row_is_doubled_or_dropped(until, rows):
    assert len(chalklab.run("projectile", dt=0.1, until=until).series["x"]) == rows


def test_a_run_that_stops_at_an_event_shows_it_before_the_jump():
    run = chalklab.run("projectile", **VACUUM, dt=0.3, until="landing")
    assert (run.final["vy"], run.final["heat"]) == pytest.approx((-10, 0))
    assert run.series["time"][-1] == run.events[-1].time == pytest.approx(2)
    assert [event.name for event in run.events] == ["apex", "landing"]
    after = chalklab.run("projectile", **VACUUM, mass=2, until=3).final
    assert (after["vy"], after["y"], after["heat"]) == pytest.approx((0, 0, 100))


@pytest.mark.parametrize("every", [0.25, 0.3, 0.04])
def test_rows_come_at_their_times_and_do_not_change_the_run(every):
    settings = {"method": "euler", "dt": 0.1, "until": 1.01}
    sparse = chalklab.run("projectile", every=every, **settings)
    assert sparse.series["time"] == pytest.approx([*np.arange(0, 1.01, every), 1.01])
    assert sparse.final["x"] == chalklab.run("projectile", **settings).final["x"]


def test_values_override_a_preset():
    params = chalklab.run("projectile", preset="cliff", angle="0.5 rad", until=0).params
    assert (params["height"], params["angle"]) == pytest.approx((20, math.degrees(0.5)))


def test_stepping_by_hand_matches_a_run():
    simulation = chalklab.start("projectile", dt=0.01)
    simulation.step(50)
    simulation.state["position"][:] = 0  # A copy.
    assert simulation.time == 0.5
    assert simulation.readouts["x"] == pytest.approx(
        chalklab.run("projectile", until=0.5).final["x"]
    )


def test_one_method_blows_up_alone_and_keeps_its_data():
    with pytest.warns(UserWarning, match="euler stopped.*smaller dt"):
        runs = chalklab.compare(
            "projectile", ["euler", "adaptive"], mass=0.01, diameter=1, gravity=0, angle=0, until=1
        )
    assert runs["adaptive"].failure is None and runs["adaptive"].final["time"] == 1
    assert 0 < runs["euler"].final["time"] < 1
    assert np.isfinite(runs["euler"].series["y"]).all()


def test_compare_takes_every_method_from_one_start():
    runs = chalklab.compare("integrators", until=6)
    drift = {method: run.series["energy_drift"].max() for method, run in runs.items()}
    assert drift["euler"] > drift["verlet"] > drift["rk4"] > drift["adaptive"]
    assert len({run.series["x"][0] for run in runs.values()}) == 1 and len(runs) == 5


@pytest.mark.parametrize("method", ["adaptive", "rk4"])
def test_an_interrupt_keeps_what_was_computed(monkeypatch, method):
    whole, step = chalklab.run("projectile", method=method).series["x"], Runner._step

    def interrupted(self, *arguments):
        if self.tick >= 30:
            raise KeyboardInterrupt
        return step(self, *arguments)

    monkeypatch.setattr(Runner, "_step", interrupted)
    with pytest.warns(UserWarning, match="Interrupted"):
        kept = chalklab.run("projectile", method=method).series["x"]
    assert 31 <= len(kept) < 100 and kept.tolist() == whole[: len(kept)].tolist()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"until": "landng"}, "Did you mean 'landing'"),
        ({"until": -1}, "until"),
        ({"until": math.inf}, "never end"),
        ({"until": 1e9}, "100,000,000"),
        ({"until": 8e5}, "1 GiB"),
        ({"until": "landing", "gravity": 0, "dt": 1}, "never came"),
        ({"until": "apex", "angle": 0}, "never came"),
        ({"dt": 0}, "dt"),
        ({"every": -1}, "every"),
        ({"seed": 1.5}, "seed"),
        ({"threads": 0}, "threads"),
        ({"method": "rk5"}, "Did you mean 'rk4'"),
        ({"preset": "mars"}, "preset"),
    ],
)
def test_bad_settings_are_named(values, words):
    with pytest.raises(InputError, match=words):
        chalklab.run("projectile", **values)


def test_a_plot_has_its_data_and_units():
    run = chalklab.run("projectile", until=1)
    (axis,) = run.plot("y", against="x").axes
    assert (axis.get_xlabel(), axis.get_ylabel()) == ("x (m)", "y (m)")
    assert np.array_equal(axis.lines[0].get_ydata(), run.series["y"])


def test_a_mistake_in_a_scene_file_gives_its_line(tmp_path):
    (tmp_path / "mine.py").write_text("x = 1\ny = nothing\n")
    with pytest.raises(InputError, match="line 2: NameError"):
        chalklab.run(tmp_path / "mine.py")
