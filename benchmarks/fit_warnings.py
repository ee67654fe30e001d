"""How often good fits and bad ones warn, by the count of rows: `fit_warnings.py [SEEDS]`.

The data come from closed forms, with noise of 2% of their standard deviation. A bad fit is of the
same data with one mistake in the set-up or the measuring.
"""

import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from measuring import conclude

import chalklab

ROWS = (2, 3, 4, 6, 9, 13, 20)
Case = tuple[str, dict[str, Any], str, dict[str, Any]]


def cases(rows: int, seed: int) -> Iterator[tuple[Case, Case]]:
    """Each a good fit and a bad one: the scene, the data, what is free and what is given."""
    random = np.random.default_rng([rows, seed])
    along = (np.arange(rows) + random.uniform(0.3, 1, rows)) / rows

    def noisy(values: Any) -> Any:
        return values + random.normal(0, 0.02 * np.std(values), rows)

    fall = "free-fall", {"t": along, "y": noisy(20 - 4.9 * along**2)}, "gravity"
    given: dict[str, Any] = {"height": 20, "initial_velocity": 0}
    yield (*fall, given), (*fall, given | {"initial_velocity": random.uniform(3, 13)})

    t = 0.6 * along
    spring = "spring", {"t": t, "x": noisy(0.1 * np.cos(5 * t))}, "stiffness"
    given = {"mass": 1, "stiffness": 20, "damping": 0, "displacement": 0.1}
    yield (*spring, given), (*spring, given | {"displacement": 0.2})

    def swing(late: float) -> Case:
        angle = noisy(2 * np.cos(np.sqrt(9.6) * (along + late)))
        return "pendulum", {"t": along, "angle": angle}, "gravity", {"amplitude": 2}

    yield swing(0), swing(random.uniform(0.5, 1.5))

    def drops(late: float) -> Case:
        times = {"height": 3 * along, "t": noisy(np.sqrt(6 * along / 9.8)) + late}
        return "free-fall", times, "gravity", {"initial_velocity": 0, "until": "landing"}

    yield drops(0), drops(0.4)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    fits: Counter[int] = Counter()
    warned: Counter[tuple[int, int]] = Counter()
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 10):
        for rows in ROWS:
            for pair in cases(rows, seed):
                fits[rows] += 1
                for bad, (scene, data, free, given) in enumerate(pair):
                    doubts = chalklab.fit(scene, data, free, time_limit=600, **given).warnings
                    warned[rows, bad] += bool(doubts)
                    if bool(doubts) != bad:
                        print(f"seed {seed}, {rows} rows, {scene} {given}: {doubts}", flush=True)
        cells = (f"{n}: {warned[n, 0]}, {warned[n, 1]}" for n in ROWS)
        print(
            f"Rows: good, bad that warned, of {fits[ROWS[0]]} each.", *cells, sep=" | ", flush=True
        )
    false, true = (sum(warned[n, kind] for n in ROWS) / fits.total() for kind in (0, 1))
    conclude({"at most 5% of good fits warn": false <= 0.05, "90% of bad fits do": true >= 0.9})
