"""The process that `precompiling` starts. It fills the kernel cache at the lowest priority.

It plays a moment of each scene that has an engine, and so compiles just what they call.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

#: A scene's id, and the arguments to start it with.
Rehearsal = tuple[str, dict[str, Any]]

#: The scenes that people are likeliest to open, in that order.
LIKELIEST = ("sandbox", "stacking", "gas", "cloth", "wind-tunnel")
#: Sliders can make crowds that are shared among threads, and that takes kernels of its own.
CROWDS: list[Rehearsal] = [
    ("sandbox", {"preset": "pile", "count": 10_000, "restitution": 0.5}),
    ("cloth", {"preset": "drape", "resolution": 64, "cloths": 3}),
]
#: Enough for a nozzle to have let a ball out.
TICKS = 12


def rehearsals() -> Iterator[Rehearsal]:
    """The likeliest scenes as they open, then every preset, then the crowds and other methods."""
    from chalklab.runtime import catalogue, setups

    yield from ((name, {}) for name in LIKELIEST)
    other_methods: list[Rehearsal] = []
    for name in dict.fromkeys([*LIKELIEST, *catalogue.scene_ids()]):
        scene = catalogue.find_scene(name)
        for preset in scene.presets:
            if (model := setups.make(scene, {}, preset).model).compiled:
                yield name, {"preset": preset}
                other_methods += [
                    (name, {"preset": preset, "method": method}) for method in model.methods[1:]
                ]
    yield from CROWDS
    yield from other_methods


def rehearse(threads: int | None) -> None:
    from chalklab import start

    for name, arguments in rehearsals():
        with suppress(Exception):  # The window reports it, if the user ever opens that one.
            start(name, threads=threads, **arguments).step(TICKS)


def _end_with_parent() -> None:
    """Standard input is a pipe from the app, so it closes however the app ends."""
    # On Windows, loading a library can hang while a thread is reading standard input itself.
    pipe = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def watch() -> None:
        with suppress(OSError):
            os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _wait_for_lock(file: BinaryIO) -> None:
    """Of two windows, one compiles at a time. The system frees the lock if its holder is killed."""
    if sys.platform == "win32":
        import msvcrt

        while True:
            with suppress(PermissionError):
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                break
            time.sleep(1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def main() -> None:
    marker, threads = Path(sys.argv[1]), int(sys.argv[2]) or None
    if sys.platform != "win32":
        os.nice(19)  # Before NumPy is imported: on Linux, only threads that start later inherit it.
    _end_with_parent()
    with marker.with_name("precompiling.lock").open("ab") as lock:
        with suppress(OSError):  # Some network drives have no locks. Compiling twice does no harm.
            _wait_for_lock(lock)
        if not marker.exists():
            rehearse(threads)
            marker.touch()


if __name__ == "__main__":
    main()
