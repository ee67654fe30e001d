"""Where compiled kernels are kept, which sources go into them, and whether any is being made."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

#: The endings of the names of modules that have no kernel, but whose contents go into kernels.
_COMPILED_IN = ("native", "lanes", "records", "directions")
_CHECKSUM_BYTES = 32

#: How many functions Numba is compiling at this moment. A load from the cache is not counted.
compiling = 0


def kernel_sources() -> list[Path]:
    return [
        path
        for path in sorted(Path(__file__).parent.rglob("*.py"))
        if path.stem.endswith(_COMPILED_IN)
        or b"\nfrom chalklab.physics.compiled import" in path.read_bytes()
    ]


def _user_cache() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home())
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


@cache
def cache_folder() -> Path:
    """A folder named for all the kernel sources: Numba alone misses an edit to a callee's file."""
    digest = hashlib.sha256()
    for path in kernel_sources():
        digest.update(path.read_bytes())
    return _user_cache() / "chalklab" / f"kernels-{digest.hexdigest()[:16]}"


def with_checksum(data: bytes) -> bytes:
    return data + hashlib.sha256(data).digest()


def read_checked(path: Path) -> bytes | None:
    """What was saved `with_checksum`, or None if it is missing or damaged."""
    try:
        saved = path.read_bytes()
    except OSError:
        return None
    data = saved[:-_CHECKSUM_BYTES]
    return data if with_checksum(data) == saved else None
