"""Reading text in whatever encoding it was saved, and writing without ever leaving half a file."""

import codecs
import errno
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chalklab.errors import InputError, quoted
from chalklab.text.messages import tr

LARGEST = 1 << 30
SCRATCH_PREFIX = ".chalklab-"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def typed_path(path: str | os.PathLike[str]) -> Path:
    """As a shell would take it: ~ is the home folder, and ~draft.csv only a name."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(tr("Give the path of a file, not {value}.", value=quoted(path)))
    try:
        return Path(path).expanduser()
    except RuntimeError:
        return Path(path)


def check_readable(path: Path) -> None:
    try:
        if not path.exists():
            raise InputError(tr("{path} does not exist.", path=path))
        if not path.is_file():
            raise InputError(tr("{path} is not a file.", path=path))
        if path.stat().st_size > LARGEST:
            raise InputError(tr("{path} is larger than the limit of 1 GiB.", path=path))
        path.open("rb").close()
    except OSError as error:
        problem = tr("Cannot read {path}: {reason}.", path=path, reason=error.strerror)
        raise InputError(problem) from None


def read_text(path: Path) -> str:
    check_readable(path)
    return decoded(path.read_bytes(), path)


def decoded(data: bytes, path: Path | str) -> str:
    encodings = ["utf-8-sig", "cp1252"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise InputError(tr("{path} is not text, or is cut short.", path=path))


def check_writable(path: Path) -> None:
    """A link is judged by what it leads to."""
    try:
        folder = (_followed(path) if path.is_symlink() else path).parent
        if not folder.is_dir():
            problem = tr(
                "Cannot write {path}: the folder {folder} does not exist.", path=path, folder=folder
            )
            raise InputError(problem)
        if path.is_dir():
            raise InputError(tr("Cannot write {path}: it is a folder.", path=path))
        with suppress(FileNotFoundError):
            # An administrator has access to any file, but its mark still says to leave it alone.
            if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                problem = tr(
                    "Cannot write {path}: it is read-only. Choose another name.", path=path
                )
                raise InputError(problem)
    except OSError as error:
        raise _cannot_write(path, error) from None
    if not (_is_stream(path) or os.access(folder, os.W_OK)):
        problem = tr(
            "Cannot write {path}: the folder {folder} is read-only.", path=path, folder=folder
        )
        raise InputError(problem)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch name to write to. It takes the place of `path` only if the writing succeeds."""
    check_writable(path)
    real, is_stream = _followed(path), _is_stream(path)
    folder = Path(tempfile.gettempdir()) if is_stream else real.parent
    scratch = folder / f"{SCRATCH_PREFIX}{secrets.token_hex(4)}{path.suffix}"
    try:
        if real.is_file():
            _make_like(real, scratch)
        yield scratch
        check_writable(path)  # A movie takes minutes.
        if is_stream:
            path.write_bytes(scratch.read_bytes())
        else:
            scratch.replace(real)
    except Exception as error:
        if cause := lack_of_room(error) or (error if isinstance(error, OSError) else None):
            raise _cannot_write(path, cause) from None
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def lack_of_room(error: BaseException | None) -> OSError | None:
    """A library that meets a full disk may fail again, in some other way, as it tidies up."""
    while error and not (isinstance(error, OSError) and error.errno in _NO_ROOM):
        error = error.__context__
    return error if isinstance(error, OSError) else None


def _cannot_write(path: Path, error: OSError) -> InputError:
    problem = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
    if error.errno in _NO_ROOM:
        problem += " " + tr("Make room on that disk, or choose another.")
    return InputError(problem)


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """A pipe or a device, which is written to and never replaced."""
    return path.exists() and not path.is_file()


def _make_like(original: Path, scratch: Path) -> None:
    """Before anything is in it, so that what is private is never open to others."""
    scratch.touch()
    if sys.platform != "win32":
        status = original.stat()
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(scratch, *owner)
    with suppress(OSError):  # A memory stick has no permissions to set.
        shutil.copymode(original, scratch)
