"""Finds OpenMP for Numba on a Mac, where it would otherwise have no quick way to share a loop.

Numba's wheel asks for `@rpath/libomp.dylib`, and names no folder to look in. The loader is content
with a library that is already loaded under that name. Conda's has it. Homebrew's is named for its
own path, so a copy of it is renamed, and signed again as Apple's processors require.
"""

import ctypes
import hashlib
import importlib
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from chalklab.physics.kernel_cache import cache_folder

_NAME = "@rpath/libomp.dylib"


def places() -> list[Path]:
    """Where conda, Homebrew and MacPorts keep it."""
    condas = (sys.prefix, sys.base_prefix, os.environ.get("CONDA_PREFIX"))
    brews = (os.environ.get("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local")
    return [
        *(Path(prefix, "lib/libomp.dylib") for prefix in condas if prefix),
        *(Path(prefix, "opt/libomp/lib/libomp.dylib") for prefix in brews if prefix),
        Path("/opt/local/lib/libomp/libomp.dylib"),
    ]


def load_openmp() -> Path | None:
    """Before Numba starts its threads. Returns the library that it took, if it needed one."""
    libraries = [place for place in places() if place.is_file()]
    if not libraries or _numba_has_it() or _another_is_loaded():
        return None
    for library in libraries:
        # One may be for the other kind of processor, or Apple's tools may be missing.
        with suppress(OSError, subprocess.SubprocessError):
            ctypes.CDLL(str(_rightly_named(library)))
            return library
    return None


def _numba_has_it() -> bool:
    try:
        importlib.import_module("numba.np.ufunc.omppool")
    except ImportError:
        return False
    return True


def _another_is_loaded() -> bool:
    """A second OpenMP in one process would end it."""
    from threadpoolctl import threadpool_info

    return any(pool["user_api"] == "openmp" for pool in threadpool_info())


def _rightly_named(library: Path) -> Path:
    contents = library.read_bytes()
    if _NAME.encode() + b"\0" in contents:
        return library
    digest = hashlib.sha256(contents).hexdigest()[:16]
    renamed = cache_folder().parent / f"openmp-{digest}" / library.name
    if not renamed.exists():
        renamed.parent.mkdir(parents=True, exist_ok=True)
        # The workers of a sweep may all be here at once, and none must see half a file.
        with tempfile.TemporaryDirectory(dir=renamed.parent) as folder:
            (copy := Path(folder, library.name)).write_bytes(contents)
            for tool in (["install_name_tool", "-id", _NAME], ["codesign", "-f", "-s", "-"]):
                command = [f"/usr/bin/{tool[0]}", *tool[1:], str(copy)]
                subprocess.run(command, check=True, capture_output=True, timeout=60)
            copy.replace(renamed)
    return renamed
