"""Best-fit curves and their errors, against NumPy's and SciPy's."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from chalklab import InputError
from chalklab.analysis.curve_fits import area_under, fit_curve

MODELS = {
    "power": (lambda x, a, n: a * x**n, (2.0, 0.5)),
    "exponential": (lambda x, a, k: a * np.exp(k * x), (5.0, -0.7)),
    "levelling": (lambda x, a, k, c: a * np.exp(k * x) + c, (-4.0, -1.3, 6.0)),
    "sine": (lambda x, a, w, p, c: a * np.sin(w * x + p) + c, (1.5, 4.4, 0.6, -2.0)),
}


def noisy(model, count, seed=0, spread=0.03):
    chance = np.random.default_rng(seed)
    x = np.sort(chance.uniform(0.5, 5, count))
    return x, model(x) + spread * chance.standard_normal(count)


def test_a_line_has_scipys_slope_and_errors():
    x, y = noisy(lambda x: 4.03 * x - 0.2, 9)
    fit, theirs = fit_curve("line", x, y), stats.linregress(x, y)
    assert fit.values == pytest.approx([theirs.slope, theirs.intercept], rel=1e-10)
    assert fit.errors == pytest.approx([theirs.stderr, theirs.intercept_stderr], rel=1e-9)


def test_a_parabola_has_numpys():
    x, y = noisy(lambda x: -4.9 * x**2 + 12 * x + 1, 40)
    fit, (values, covariance) = fit_curve("parabola", x, y), np.polyfit(x, y, 2, cov=True)
    assert fit.values == pytest.approx(values, rel=1e-9)
    assert fit.errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-8)


@pytest.mark.parametrize("count", [14, 80, 3000])
@pytest.mark.parametrize("shape", MODELS)
def test_a_curve_is_scipys_with_no_first_guess(shape, count):
    model, true = MODELS[shape]
    x, y = noisy(lambda x: model(x, *true), count, seed=count)
    fit = fit_curve(shape, x, y)
    values, covariance = optimize.curve_fit(model, x, y, true, xtol=1e-14, ftol=1e-14)
    assert fit.values == pytest.approx(values, rel=1e-6)
    assert fit.errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=1e-4)
    assert fit.curve(x) == pytest.approx(model(x, *values), abs=1e-6)


@pytest.mark.parametrize(("across", "up"), [(1e-9, 1e-19), (3e7, 2e30)])
def test_any_size_of_number_will_do(across, up):
    x = np.linspace(0, 200, 9000)
    fit = fit_curve("sine", x * across, up * np.sin(6.3 * x + 1))
    assert fit.values[:3] == pytest.approx([up, 6.3 / across, 1], rel=1e-8, abs=0)
    line = fit_curve("line", (1e6 + x) * across, up * x)
    assert line.values[0] == pytest.approx(up / across, rel=1e-8, abs=0)


def test_two_points_give_a_line_with_no_error_and_too_few_are_refused():
    fit = fit_curve("line", np.array([0.0, 2]), np.array([1.0, 5]))
    assert fit.values == pytest.approx([2, 1]) and np.isnan(fit.errors).all()
    with pytest.raises(InputError, match="3 different places"):
        fit_curve("parabola", np.array([1.0, 1, 2, 2]), np.arange(4.0))
    with pytest.raises(InputError, match="above 0"):
        fit_curve("power", np.arange(4.0), np.arange(4.0))


def test_an_area_is_cut_at_the_ends_of_its_stretch_and_a_loop_gives_what_it_holds():
    x = np.linspace(0, 3, 3001)
    assert area_under(x, x**2, 0.50025, 2) == pytest.approx((8 - 0.50025**3) / 3, rel=1e-6)
    assert area_under(x, np.sin(x), -9, 9) == pytest.approx(integrate.trapezoid(np.sin(x), x))
    turn = np.linspace(0, 2 * np.pi, 2001)
    assert area_under(np.sin(turn), 5 + np.cos(turn), -9, 9) == pytest.approx(np.pi, rel=1e-5)
