"""Has the engines compiled while the user is still looking at the gallery.

The work is `precompiler`'s, in a process of its own. On a thread, the compiler would hold Python's
lock and make the window stutter.
"""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from chalklab.physics import kernel_cache

#: With -P, no file in the user's folder is taken for a module.
COMMAND = [sys.executable, "-P", "-m", "chalklab.launcher.precompiler"]


@contextmanager
def precompiling(threads: int | None) -> Iterator["subprocess.Popen[bytes] | None"]:
    """Fill the kernel cache for as long as this lasts. Gives the process, if one was needed."""
    process = None
    with suppress(OSError):  # Then each engine is compiled when it is first used.
        process = _start(threads)
    try:
        yield process
    finally:
        if process:
            _stop(process)


def done_marker(threads: int | None) -> Path:
    """The file that says that all is compiled, named for whatever would make Numba start again."""
    files = kernel_cache.kernel_sources()
    if (numba := find_spec("numba")) and numba.origin:
        files = [*files, Path(numba.origin)]
    # A school's machines may share one home folder, and each processor needs code of its own.
    facts = [platform.node(), sys.version, threads, *((f, f.stat().st_mtime_ns) for f in files)]
    digest = hashlib.sha256(ascii(facts).encode()).hexdigest()
    return kernel_cache.cache_folder() / f"precompiled-{digest[:16]}"


def _start(threads: int | None) -> "subprocess.Popen[bytes] | None":
    if os.environ.get("CHALKLAB_PRECOMPILE") == "0":
        return None
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return None
    if (marker := done_marker(threads)).exists():
        return None
    marker.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(marker.parent, os.W_OK):
        return None
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [*COMMAND, str(marker), str(threads or 0)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        creationflags=flags,
    )


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Safe at any moment: a cached file takes its name only once it is whole."""
    assert process.stdin
    process.stdin.close()
    process.kill()
    # On a busy machine, it has to wait for its turn even to end.
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)
