"""Reading text in whatever encoding it was saved, and writing without ever leaving half a file."""

import codecs
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chalklab.errors import InputError, quoted
from chalklab.text.messages import tr

LARGEST = 1 << 30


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
    try:
        if not path.parent.is_dir():
            problem = tr(
                "Cannot write {path}: the folder {folder} does not exist.",
                path=path,
                folder=path.parent,
            )
            raise InputError(problem)
        if path.is_dir():
            raise InputError(tr("Cannot write {path}: it is a folder.", path=path))
    except OSError as error:
        problem = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror)
        raise InputError(problem) from None
    if not os.access(path.parent, os.W_OK):
        problem = tr(
            "Cannot write {path}: the folder {folder} is read-only.", path=path, folder=path.parent
        )
        raise InputError(problem)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch name to write to. It takes the place of `path` only if the writing succeeds."""
    check_writable(path)
    real = path.resolve()
    scratch = real.with_name(f".chalklab-{secrets.token_hex(4)}{path.suffix}")
    try:
        yield scratch
        if real.exists():
            shutil.copymode(real, scratch)
        scratch.replace(real)
    except OSError as error:
        problem = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        raise InputError(problem) from None
    finally:
        scratch.unlink(missing_ok=True)
