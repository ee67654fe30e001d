"""Our own descent, held to SciPy's; and a fit as slices that can be dropped."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import optimize

import chalklab
from chalklab.analysis.fitting.budget import Budget
from chalklab.analysis.fitting.data import as_table
from chalklab.analysis.fitting.least_squares import least_squares
from chalklab.analysis.fitting.task import Task, solve
from chalklab.opening import resolve
from chalklab.runtime.slow_work import finish, in_one_slice

T = np.linspace(0, 4, 40)
NOISE = np.random.default_rng(3).normal(0, 0.02, len(T))
INF = np.inf


def valley(p):
    return np.array([10 * (p[1] - p[0] ** 2), 1 - p[0]])


def decay(p):
    return p[0] * np.exp(-p[1] * T) + p[2] - (2.5 * np.exp(-1.3 * T) + 0.5 + NOISE)


def ringing(p):
    return p[0] * np.exp(-p[1] * T) * np.cos(p[2] * T) - (np.exp(-T / 3) * np.cos(2 * T) + NOISE)


def slopes_of(misses):
    return lambda p: np.array([misses(p + 1e-20j * way).imag * 1e20 for way in np.eye(len(p))]).T


def descend(misses, start, low, high, slopes=None):
    tried, slopes = [], slopes or slopes_of(misses)
    found = least_squares(
        lambda p: in_one_slice(lambda: tried.append(p) or misses(p)),
        lambda p: in_one_slice(lambda: slopes(p)),
        *(np.array(each, float) for each in (start, low, high)),
        1e-12,
        200,
    )
    return finish(found), np.array(tried)


@pytest.mark.parametrize(
    ("misses", "start", "low", "high"),
    [
        (valley, [-1.2, 1], [-INF, -INF], [INF, INF]),
        (valley, [2, 2], [-INF, 1.5], [INF, INF]),
        (valley, [-1, 0], [-2, 0], [0.5, 0.1]),
        (decay, [1, 1, 1], [0, 0, 0], [200, 200, 200]),
        (decay, [1, 1, 0], [0, 0, 0], [3, 1, 0.5]),
        (decay, [0.1, 5, 2], [0, 0, 0.8], [INF, INF, INF]),
        (ringing, [0.5, 1, 1.6], [0, 0, 0], [10, 10, 10]),
        (ringing, [0.5, 1, 1.6], [0, 0.5, 0], [0.9, 10, 1.9]),
    ],
)
def test_it_ends_where_scipy_does_with_as_few_trials(misses, start, low, high):
    limits = {"ftol": 1e-12, "xtol": 1e-14, "gtol": 1e-13}
    theirs = optimize.least_squares(misses, start, slopes_of(misses), (low, high), **limits)
    ours, tried = descend(misses, start, low, high)
    assert ours == pytest.approx(theirs.x, abs=1e-6)
    assert len(tried) <= 1.3 * theirs.nfev + 3
    assert (tried > low).all() and (tried < high).all()


@pytest.mark.parametrize("seed", range(20))
def test_a_linear_problem_with_any_limits_has_its_exact_answer(seed):
    random = np.random.default_rng(seed)
    matrix, wanted = random.normal(size=(9, 4)) * 10.0 ** random.uniform(-1, 2, 4), NOISE[:9] * 99
    low, high = -random.uniform(0, 1, 4), random.uniform(0, 1, 4)
    ours, _ = descend(lambda p: matrix @ p - wanted, np.zeros(4), low, high)
    theirs = optimize.lsq_linear(matrix, wanted, (low, high), "bvls")
    assert ours == pytest.approx(theirs.x, abs=1e-5)


def test_it_keeps_out_of_places_with_no_value():
    def misses(p):
        return np.array([p[0] - 5 if p[0] < 2 else INF])

    limits = [-INF], [INF], lambda _: np.ones((1, 1))
    assert descend(misses, [0], *limits)[0] == pytest.approx([2], abs=1e-6)
    assert descend(misses, [3], *limits)[0] == [3]


def test_values_and_errors_are_those_of_scipy_on_the_closed_form():
    t = T / 4
    y = 20 + 3 * t - 4.9 * t**2 + NOISE
    best, covariance = optimize.curve_fit(lambda t, g, v: 20 + v * t - g * t**2 / 2, t, y)
    result = chalklab.fit("free-fall", {"t": t, "y": y}, ["gravity", "initial_velocity"], height=20)
    assert list(result.values.values()) == pytest.approx(best, rel=1e-6)
    assert list(result.errors.values()) == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-4)


def test_a_fit_needs_no_scipy():
    script = (
        "import sys; sys.modules['scipy'] = None; import chalklab\n"
        "drop = {'t': [0.5, 1, 1.5], 'y': [19.8, 19.2, 18.2]}\n"
        "print(chalklab.fit('free-fall', drop, 'gravity', preset='dropped').values['gravity'])"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert float(ran.stdout) == pytest.approx(1.6)


def test_a_fit_pauses_within_each_run_and_leaves_numpy_as_it_was():
    table = as_table({"t": [10, 20, 30], "x": [0.01, 0.02, 0.03]})
    budget, usual = Budget(120), np.geterr()
    slices = solve(Task(resolve("spring", {}, None, "rk4", 0.001), table, ["mass"]), budget, 1)
    for _ in range(50):
        before = budget.work
        next(slices)
        assert budget.work - before < 100 and np.geterr() == usual
    assert budget.runs == 1 and budget.work > 1000
    slices.close()
