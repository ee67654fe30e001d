"""A bad fit warns and names its cause, a good one seldom warns, and every fit ends."""

import itertools
import re

import numpy as np
import pytest

import chalklab
from chalklab import InputError, fit
from chalklab.analysis.fitting.budget import Budget, SpentError
from chalklab.analysis.fitting.data import Observations
from chalklab.analysis.fitting.misfits import chance, misfits
from chalklab.analysis.fitting.search import Search
from chalklab.analysis.fitting.statistics import column_scales
from chalklab.analysis.fitting.table import Measured

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("rows", "advice"),
    [(2, "Measure more rows"), (3, "--free initial_velocity"), (13, "--free initial_velocity")],
)
def test_a_toss_left_on_by_mistake(rows, advice):
    t = np.linspace(0, 1, rows)
    (doubt,) = fit("free-fall", {"t": t, "y": 20 - 4.9 * t**2}, "gravity", height=20).warnings
    assert advice in doubt and "opposite" not in doubt


@pytest.mark.parametrize(("late", "top", "cure"), [(0, 0, "y_offset"), (0.2, 20, "time_offset")])
def test_a_wrong_zero_is_named(late, top, cure):
    t = np.linspace(0, 0.6, 8)
    data = {"t": t, "y": top - 4.9 * (t + late) ** 2}
    doubt = fit("free-fall", data, "gravity", preset="dropped").warnings[-1]
    assert f"try --free {cure}." in doubt


def test_a_fall_that_is_measured_downward():
    t = np.linspace(0, 0.6, 8)
    result = fit("free-fall", {"t": t, "y": 4.9 * t**2}, ["gravity", "y_offset"], preset="dropped")
    assert "y may be measured in the opposite direction" in result.warnings[-1]


#: With its one parameter at 1: the curve, its slope, and a mistake that the parameter cannot mend.
SHAPES = {
    "fall": lambda t: (20 - 4.9 * t**2, t**2, 6 * t),
    "swing": lambda t: (np.cos(5 * t), t * np.sin(5 * t), 0.6 * np.cos(5 * t)),
    "discharge": lambda t: (np.exp(-3 * t), t * np.exp(-3 * t), 0.3 * t**0),
}


@pytest.mark.parametrize("rows", [2, 3, 4, 6, 9, 13, 40])
def test_rates_of_warning(rows):
    """Least squares is linear here, which allows many more tables than whole fits would."""
    t, warned = np.arange(1, rows + 1) / rows, []
    for shape, seed, bad in itertools.product(SHAPES.values(), range(40), (0, 1)):
        curve, slope, mistake = shape(t)
        y = curve + np.random.default_rng(seed).normal(0, 0.03 * curve.std(), rows)
        fitted = curve + bad * mistake
        fitted = (fitted + slope * (slope @ (y - fitted)) / (slope @ slope))[:, None]
        data = Observations([Measured("y", (), "m")], y[:, None], t, [], [{}] * rows, [])
        scales, slopes = column_scales(data, fitted, np.zeros(1)), slope[:, None, None]
        warned.append(
            bool(misfits(data, np.arange(rows), fitted, np.zeros(1), scales, 1e-3, slopes))
        )
    assert np.mean(warned[::2]) <= 0.025
    assert np.mean(warned[1::2]) >= 0.97


def test_trials_that_differ_by_less_than_their_noise_fit_well():
    data = {"amplitude": [5, 10, 15, 20], "period": [2.02, 2.00, 2.03, 2.01]}
    assert not fit("pendulum", data, "gravity").warnings


@pytest.mark.parametrize(("added", "spare"), [(1, 1), (2, 3), (3, 40), (1, 500)])
def test_chance_is_the_f_test(added, spare):
    from scipy.special import betainc

    assert chance(0.55, added, spare) == pytest.approx(
        betainc(spare / 2, added / 2, 0.55), rel=0.05
    )


def test_a_chain_reaction_owns_up_to_its_luck():
    given = {"starting_neutrons": 150}
    run = chalklab.run("chain-reaction", rod_depth=0.3, seed=1, until=6e-4, every=1e-4, **given)
    data = {"t": run.series["time"], "neutrons": run.series["neutrons"]}
    result = fit("chain-reaction", data, "rod_depth", **given)
    assert any("The scene is random" in doubt for doubt in result.warnings)
    assert result.values["rod_depth"] == pytest.approx(0.3, abs=2 * result.errors["rod_depth"])


def test_the_errors_of_a_decay_are_those_of_counting():
    misses = []
    for seed in range(1, 13):
        run = chalklab.run("decay", half_life=9, until=12, every=2, seed=100 * seed).series
        result = fit("decay", {"t": run["time"], "parents": run["parents"]}, "half_life")
        assert not any("poor" in doubt for doubt in result.warnings)
        misses.append((result.values["half_life"] - 9) / result.errors["half_life"])
    assert 0.5 < np.sqrt(np.mean(np.square(misses))) < 1.6


SWING = {"t": np.linspace(0, 3, 20), "x": 0.1 * np.cos(np.linspace(0, 15, 20))}


@pytest.mark.parametrize(
    ("data", "given", "cause"),
    [
        (SWING, {"stiffness": 1e6, "mass": 1e-3}, "Check the unit of the times, and the values"),
        (SWING | {"t": SWING["t"] + 1e9}, {}, "begin at 1e\\+09 s.*--free time_offset"),
        (SWING, {"method": "rk4", "dt": 1e-7}, "larger dt"),
    ],
)
def test_a_run_that_would_take_too_long_is_refused(data, given, cause):
    with pytest.raises(InputError, match=f"too much work.*{cause}.*--time-limit 10"):
        fit("spring", data, "stiffness", time_limit=2, **given)


@pytest.mark.parametrize("seconds", [80, 800])
def test_a_track_that_is_too_long_is_fitted_over_its_start(seconds, monkeypatch):
    monkeypatch.setattr(Budget, "start_clock", lambda _: None)
    t = np.arange(25 * seconds) / 25
    data = {"t": t, "x": 0.1 * np.cos(5 * t)}
    given = {"mass": 1, "damping": 0, "displacement": 0.1, "stiffness": 24}
    result = fit("spring", data, "stiffness", time_limit=8, **given)
    assert result.values["stiffness"] == pytest.approx(25, rel=1e-4)
    assert re.search(r"only its first [\d.]+ s were used.*--time-limit 40", result.warnings[-1])


def test_work_stops_a_search_at_the_same_point_each_time(monkeypatch):
    monkeypatch.setattr(Budget, "start_clock", lambda _: None)
    t = np.linspace(0, 1, 11)
    data = {"t": t, "y": 20 - 4.9 * t**2}
    one, other = (fit("free-fall", data, "gravity", height=20, time_limit=2) for _ in range(2))
    assert one.values == other.values == pytest.approx({"gravity": 40.8}, abs=0.1)
    assert "stopped at its limit of work" in one.warnings[-1]
    assert "--time-limit 10" in one.warnings[-1]


def test_a_machine_that_stalls_at_the_end_still_gives_the_values(monkeypatch):
    reweighed = Search._reweighed

    def stalling(search, place, rows):
        best = yield from reweighed(search, place, rows)
        search.predictor.budget._began -= 1000
        return best

    monkeypatch.setattr(Search, "_reweighed", stalling)
    t = np.linspace(0, 1, 11)
    result = fit("free-fall", {"t": t, "y": 20 - 2 * t**2}, "gravity", preset="dropped")
    assert result.values["gravity"] == pytest.approx(4)
    assert "stopped at its limit" in result.warnings[-1]


def test_the_count_of_runs_and_the_clock_each_end_a_fit():
    budget = Budget(1, clock=lambda: 0)
    with pytest.raises(SpentError):
        for _ in range(1000):
            with budget.one_pass(free=1):
                budget.spend(1)
    budget = Budget(60, clock=iter([100, 159, 161]).__next__)
    budget.start_clock()
    budget.spend(1)
    with pytest.raises(SpentError):
        budget.spend(1)
