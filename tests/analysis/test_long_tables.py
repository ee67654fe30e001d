import numpy as np
import pytest

import chalklab
from chalklab.analysis.fitting.long_tables import read_long
from chalklab.runtime.slow_work import finish

TIMES = np.sort(np.random.default_rng(0).uniform(0, 10, 20_000))


@pytest.mark.parametrize(
    ("curve", "most_read"),
    [
        (lambda t: np.sin(5 * t), 2500),
        (lambda t: np.abs(np.sin(t)), 3500),
        (lambda t: np.where(t < 4, np.nan, np.floor(t)), 4500),
        # Each has the same value at every knot of one kind.
        (lambda t: np.sin((t - TIMES[0]) / np.ptp(TIMES) * 3330 * np.pi), 21_700),
        (lambda t: np.sin(200 * np.pi * t), 21_700),
    ],
)
@pytest.mark.parametrize("tick", [None, 0.01])
def test_few_rows_are_read_where_the_curve_is_smooth_and_all_where_it_is_not(
    curve, most_read, tick
):
    counts = []

    def read(times):
        yield
        assert (np.diff(times) >= 0).all()
        counts.append(len(times))
        return curve(times)[:, None]

    values = finish(read_long(read, TIMES, tick))[:, 0]
    assert values == pytest.approx(curve(TIMES), abs=1e-5, nan_ok=True)
    assert sum(counts) < most_read


def test_a_long_table_is_fitted_to_all_its_digits():
    time = np.linspace(0, 2, 5000)
    data = {"time": time, "y": 3 + 20 * time - 4.5 * time**2}
    fit = chalklab.fit("projectile", data, "gravity", angle=90, air_density=0)
    assert fit.values["gravity"] == pytest.approx(9, rel=1e-8)
