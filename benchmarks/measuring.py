"""What the benchmarks share: timing through the public API, and the verdict."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import chalklab

TICKS = 600
ROOT, RELEASE = Path(__file__).resolve().parents[1], "62b9fe5"


def timed(
    scene: str,
    ticks: int = TICKS,
    watch: Callable[[chalklab.Simulation], None] | None = None,
    **values: Any,
) -> tuple[float, chalklab.Simulation]:
    """Milliseconds a tick over the whole run, after compiling. `watch` sees every tick, untimed."""
    chalklab.start(scene, **values).step(2)
    simulation, total = chalklab.start(scene, **values), 0.0
    for count in [1] * ticks if watch else [ticks]:
        began = time.perf_counter()
        simulation.step(count)
        total += time.perf_counter() - began
        if watch:
            watch(simulation)
    return 1000 * total / ticks, simulation


@contextmanager
def first_release() -> Iterator[Path]:
    """A folder with its `src`, taken from git."""
    command = ["git", "-C", ROOT, "archive", RELEASE, "src"]
    archive = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(None, "r", io.BytesIO(archive)) as tar,
    ):
        tar.extractall(folder, filter="data")
        yield Path(folder)


def conclude(targets: dict[str, bool]) -> None:
    for target, met in targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    sys.exit(0 if all(targets.values()) else 1)
