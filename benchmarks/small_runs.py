"""Throws and Swing: small runs against SciPy's `solve_ivp`, with DOP853 at 1e-11.

Sweeps, fits and homework are made of such runs. Each side is timed whole, several times by turns.
Some fits to 20,000 rows follow.
"""

import math
import time
from collections.abc import Callable

import numpy as np
from measuring import conclude
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

import chalklab

Values = NDArray[np.float64]

ROUNDS = 15
PEER = {"method": "DOP853", "rtol": 1e-11, "atol": 1e-11}
ANGLES = np.linspace(10, 80, 50).tolist()
SWING, EVERY = 100.0, 0.05
BALL, BOB = (chalklab.run(scene, until=0).params for scene in ("projectile", "pendulum"))


def our_throws() -> Values:
    return np.array(
        [chalklab.run("projectile", angle=angle, until="landing").final["x"] for angle in ANGLES]
    )


def peer_throws() -> Values:
    area, gravity = math.pi * BALL["diameter"] ** 2 / 4, BALL["gravity"]
    drag = 0.5 * BALL["air_density"] * BALL["drag_coefficient"] * area / BALL["mass"]

    def slopes(time: float, row: Values) -> list[float]:
        _, _, vx, vy = row
        slowing = drag * math.hypot(vx, vy)
        return [vx, vy, -slowing * vx, -gravity - slowing * vy]

    def landing(time: float, row: Values) -> float:
        return row[1]

    vars(landing).update(terminal=True, direction=-1)
    ranges = []
    for angle in map(math.radians, ANGLES):
        launch = BALL["speed"] * math.cos(angle), BALL["speed"] * math.sin(angle)
        flight = solve_ivp(slopes, (0, 100), [0, BALL["height"], *launch], events=landing, **PEER)
        ranges.append(flight.y_events[0][0, 0])
    return np.array(ranges)


def our_swing() -> Values:
    return chalklab.run("pendulum", until=SWING, every=EVERY).series["angle"]


def peer_swing() -> Values:
    pull = BOB["gravity"] / BOB["length"]

    def slopes(time: float, row: Values) -> list[float]:
        return [row[1], -pull * math.sin(row[0])]

    times = np.linspace(0, SWING, round(SWING / EVERY) + 1)
    swing = solve_ivp(slopes, (0, SWING), [math.radians(BOB["amplitude"]), 0], t_eval=times, **PEER)
    return np.degrees(swing.y[0])


def race(
    name: str, ours: Callable[[], Values], peer: Callable[[], Values], unit: str
) -> tuple[float, float]:
    """Our time over the peer's, from the median of each, and the most that the answers differ."""
    difference = float(np.abs(ours() - peer()).max())
    seconds = np.empty((ROUNDS, 2))
    for turn in range(ROUNDS):
        for side, work in enumerate((ours, peer)):
            began = time.process_time()
            work()
            seconds[turn, side] = time.process_time() - began
    mine, theirs = np.median(seconds, axis=0)
    print(
        f"{name:7}{mine:.3f} s against {theirs:.3f} s: {mine / theirs:.2f}× its time, "
        f"and within {difference:.0e} {unit}"
    )
    return mine / theirs, difference


def long_fit(scene: str, readout: str, until: float, noise: float, **truth: float) -> float:
    """Seconds of CPU to recover some values from 20,000 noisy rows, starting from the defaults."""
    series = chalklab.run(scene, until=until, every=until / 19_999, **truth).series
    scatter = np.random.default_rng(0).normal(0, noise, len(series["time"]))
    data = {"time": series["time"], readout: series[readout] + scatter}
    began = time.process_time()
    fit = chalklab.fit(scene, data, list(truth))
    seconds = time.process_time() - began
    miss = max(abs(fit.values[name] - value) / fit.errors[name] for name, value in truth.items())
    print(f"A fit of {scene} to {len(scatter):,} rows: {seconds:.1f} s, {miss:.1f} errors out")
    return seconds if miss < 4 and not fit.warnings else math.inf


if __name__ == "__main__":
    throws, ranges = race("Throws", our_throws, peer_throws, "m")
    swing, angles = race("Swing", our_swing, peer_swing, "deg")
    fits = [
        long_fit("projectile", "y", 3, 0.01, speed=24, drag_coefficient=0.4),
        long_fit("spring", "x", 20, 0.002, stiffness=23, damping=0.1),
        long_fit("pendulum", "angle", 100, 0.3, length=1.13, damping=0.05, amplitude=40),
        long_fit("rlc", "current", 0.008, 0.001, resistance=55),
    ]
    conclude(
        {
            "Throws in at most 2.5× SciPy's time": throws <= 2.5,
            "ranges within 1e-7 m": ranges <= 1e-7,
            "Swing in at most 1.5× SciPy's time": swing <= 1.5,
            "angles within 1e-5°": angles <= 1e-5,
            "each fit right, in under 10 s": max(fits) < 10,
        }
    )
