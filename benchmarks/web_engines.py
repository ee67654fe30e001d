"""Each engine in Pyodide, as a ratio to its native time on one thread.

Both sides run this same file, on the workloads of the other benchmarks, and count CPU time. Name
some engines to measure just those.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make


class Workload(NamedTuple):
    scene: str
    preset: str
    values: dict[str, Any]
    ticks: int
    #: The most times its native time that it may take.
    limit: float = 3.5
    method: str | None = None
    dt: float | None = None


def workloads() -> dict[str, Workload]:
    import drape
    import gas
    from measuring import TICKS

    discs = {"count": gas.COUNT, **gas.GAS}
    dt = discs.pop("dt")
    return {
        "balls": Workload("sandbox", "pile", {"count": 10_000}, TICKS, limit=2.2),
        "rigid": Workload("stacking", "pyramid", {"rows": 50}, TICKS),
        "cloth": Workload("cloth", "drape", {"resolution": drape.RESOLUTION}, drape.TICKS),
        "gas": Workload("gas", "default", discs, TICKS, dt=dt),
        "lattice": Workload("wind-tunnel", "default", {}, 200),
        "stars": Workload("solar-system", "cloud", {"count": 4096}, 100, method="verlet"),
    }


def cpu_seconds() -> float:
    if sys.platform != "emscripten":
        return time.process_time()
    from js import process  # Pyodide's own `process_time` reads the clock on the wall.

    used = process.cpuUsage()
    return (used.user + used.system) / 1e6


def cost(work: Workload) -> float:
    """Milliseconds a tick, after a second in which to compile."""
    setup = make(find_scene(work.scene), work.values, work.preset, method=work.method, dt=work.dt)
    runner = Runner(setup, threads=1)
    runner.step()
    began = cpu_seconds()
    while cpu_seconds() < began + 1:
        runner.step()
    runner, began = Runner(setup, threads=1), cpu_seconds()
    for _ in range(work.ticks):
        runner.step()
    assert runner.failure is None and runner.tick == work.ticks
    return 1000 * (cpu_seconds() - began) / work.ticks


def main() -> None:
    from measuring import conclude

    from chalklab.web.site.packs import python_packs
    from chalklab.web.site.pyodide_node import run_in_pyodide

    chosen = {name: work for name, work in workloads().items() if name in (sys.argv[1:] or [name])}
    packs, targets = python_packs().values(), {}
    ran = run_in_pyodide(Path(__file__), *map(json.dumps, chosen.values()), packs=packs)
    if ran.returncode:
        sys.exit(ran.stderr)
    for (name, work), web in zip(chosen.items(), map(float, ran.stdout.split()), strict=True):
        native = cost(work)
        print(f"{name:8} native {native:6.2f} ms  Pyodide {web:6.2f} ms  {web / native:.2f}×")
        targets[f"{name}: at most {work.limit}× the native time"] = web <= work.limit * native
    conclude(targets)


if __name__ == "__main__":
    if sys.platform == "emscripten":
        for argument in sys.argv[1:]:
            print(cost(Workload(*json.loads(argument))))
    else:
        main()
