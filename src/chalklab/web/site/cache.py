"""What the build has made before, by a hash of what it was made from.

An entry is written under another name and then renamed, so builds may run side by side.
"""

import hashlib
import marshal
import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from chalklab.errors import InputError, UnavailableError
from chalklab.formats.files import write_bytes
from chalklab.text.messages import tr

T = TypeVar("T")

PACKAGE = Path(__file__).parents[2]
_KEPT_SECONDS = 7 * 24 * 3600


def folder(name: str) -> Path:
    """In the user's cache folder, since an installed package's own is not ours to write in."""
    path = user_cache_path("chalklab", appauthor=False) / "web" / name
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror)
        raise UnavailableError(problem) from None
    return path


def digest(*inputs: object) -> str:
    """Of bytes, of mappings to them, and of anything else by its repr."""
    total = hashlib.sha256()
    for each in inputs:
        if isinstance(each, Mapping):
            each = digest(*(part for entry in sorted(each.items()) for part in entry))
        data = each if isinstance(each, bytes) else repr(each).encode()
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:32]


def read(key: str) -> Any:
    """None if there is no such entry, or if it is damaged."""
    try:
        data = (path := folder("made") / key).read_bytes()
    except (OSError, UnavailableError):
        return None
    with suppress(OSError):
        os.utime(path)
    return marshal.loads(data[32:]) if data[:32] == digest(data[32:]).encode() else None


def write(key: str, value: Any) -> None:
    """Or not, if the disk is full, or on Windows while another build reads the same bytes."""
    data = marshal.dumps(value)
    with suppress(InputError, UnavailableError):
        write_bytes(folder("made") / key, digest(data).encode() + data)


def cached(inputs: Iterable[object], make: Callable[[], T]) -> T:
    """What `make` gives, which must be plain data."""
    key = digest(*inputs)
    if (value := read(key)) is None:
        write(key, value := make())
    return value


def forget_unused() -> None:
    with suppress(OSError, UnavailableError):
        for path in folder("made").iterdir():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()


def files_under(root: Path) -> dict[str, bytes]:
    """By their paths from `root`, less what tools leave there."""
    found = {}
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name not in ("__pycache__", "node_modules")]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            found[path.relative_to(root).as_posix()] = path.read_bytes()
    return dict(sorted(found.items()))
