"""Ten times the balls, gas particles or cloth: `growth.py [balls|gas|cloth ...]`.

Each size has a fresh process, for its peak of memory. That figure needs Linux or macOS.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from gas import GAS
from measuring import conclude, timed

import chalklab

#: The scene, its ticks, its values, and the parameter that sets its size, with two sizes.
WORKLOADS: dict[str, tuple[str, int, dict[str, Any], str, tuple[int, int]]] = {
    "balls": ("sandbox", 600, {"preset": "pile"}, "count", (10_000, 100_000)),
    "gas": ("gas", 600, GAS, "count", (10_000, 100_000)),
    "cloth": ("cloth", 120, {"preset": "drape", "substeps": 160}, "resolution", (64, 202)),
}


def measure(name: str, size: int, beside: int | None) -> tuple[float, float, float]:
    """Milliseconds a tick, at this size and one `beside` it, and the megabytes of the process.

    A shared machine's speed wanders. So a whole run of the other follows each tenth of this one.
    """
    scene, ticks, values, sizing, _ = WORKLOADS[name]
    others: list[float] = []

    def watch(simulation: chalklab.Simulation) -> None:
        if beside and round(simulation.time / simulation.dt) % (ticks // 10) == 0:
            others.append(timed(scene, ticks, threads=1, **values, **{sizing: beside})[0])

    cost, _ = timed(scene, ticks, watch, threads=1, **values, **{sizing: size})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return cost, sum(others) / 10, peak / (1e6 if sys.platform == "darwin" else 1e3)


def apart(name: str, size: int, beside: int | None = None) -> tuple[float, float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, name, size, beside).result()


if __name__ == "__main__":
    targets = {}
    for name in sys.argv[1:] or WORKLOADS:
        smaller, larger = WORKLOADS[name][-1]
        apart(name, 10)  # Compiling takes more memory than running does.
        less, (large, small, more) = apart(name, smaller)[2], apart(name, larger, smaller)
        print(
            f"{name:6}{small:7.2f} to {large:7.2f} ms a tick, {large / small:4.1f}x   "
            f"{less:.0f} to {more:.0f} MB"
        )
        targets[f"{name}: at most 13x the time"] = large <= 13 * small
        targets[f"{name}: under 500 MB"] = more < 500
    conclude(targets)
