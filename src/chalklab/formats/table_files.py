"""The tables in a file: one in a text, a sheet each in a workbook, and a member each in a zip.

A name after # picks one of several: `drops.xlsx#Run 2`.
"""

import codecs
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from chalklab.errors import InputError, quoted
from chalklab.formats.cells import Sheet, read_cells
from chalklab.formats.files import LARGEST, check_readable, decoded
from chalklab.formats.workbooks import read_workbook
from chalklab.text.messages import tr

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Only on a line that starts with a tag: in a form's table, a student can type one.
_MARKUP = re.compile(rb"^\s*(?:<.*)?<(?:\?xml|html|table)", re.I | re.M)
_TEXTS = (".csv", ".tsv", ".txt", ".dat")
_OTHER_PROGRAMS = (
    ".ods",
    ".numbers",
    ".xlsb",
    ".trk",
    ".trz",
    ".cap",
    ".spklab",
    ".cmbl",
    ".gambl",
)
#: phyphox describes the phone and its clock in these.
_METADATA_SHEETS, _METADATA_FOLDERS = ("Metadata Device", "Metadata Time"), {"meta", "__MACOSX"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


class TableFile(NamedTuple):
    """`place` names it in messages, and can be typed to pick it."""

    place: Path
    read: Callable[[], Sheet]
    #: Empty for a sheet of a workbook.
    text: str = ""
    #: Whether it is not Unicode, and was taken for Windows-1252.
    guessed_encoding: bool = False


def tables_in(path: Path, spaces: bool = False, encoding: str = "") -> list[TableFile]:
    """A file is known by what it holds, since gradebooks give text the name .xls."""
    file, wanted = _file_and_table(path)
    if file.suffix.lower() in _OTHER_PROGRAMS and file.exists():
        raise _other_program(file)
    check_readable(file)
    with file.open("rb") as opened:
        start = opened.read(512)
    if start.startswith(_ZIP):
        return _in_archive(file, wanted, spaces, encoding)
    if start.startswith(_OLD_OFFICE):
        problem = tr(
            "{path} is an old .xls workbook, or has a password. "
            "Save it as .xlsx with no password, or as CSV.",
            path=file,
        )
        raise InputError(problem)
    if _MARKUP.search(start.removeprefix(codecs.BOM_UTF8)):
        raise _other_program(file)
    if file.suffix.lower() in (".xlsx", ".zip") and (b"\0" in start[::2] or not start):
        raise InputError(tr("{path} is damaged or cut short.", path=file))
    if wanted:
        problem = tr("{path} has only one table. Leave out the # and the name after it.", path=file)
        raise InputError(problem)
    return [_text_table(file, file.read_bytes(), spaces, encoding)]


def pasted_table(name: str, text: str) -> TableFile:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return TableFile(Path(name), partial(read_cells, Path(name), False, text), text)


def tables_among(paths: Iterable[Path]) -> list[TableFile]:
    """Of many files, or folders of them. One that cannot be opened says why when it is read."""

    def refuse(error: InputError) -> Sheet:
        raise error

    tables = []
    for path in paths:
        files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
        for file in files:
            if any(part.startswith((".", "~$")) for part in file.relative_to(path).parts):
                continue  # The system and Office leave files of their own in a folder.
            try:
                tables += tables_in(file)
            except InputError as error:
                tables.append(TableFile(file, partial(refuse, error)))
    return tables


def which_table(places: list[Path]) -> InputError:
    problem = tr(
        'There are {count} tables to choose from: {names}. Name one, as in "{example}".',
        count=len(places),
        names=", ".join(quoted(_file_and_table(place)[1]) for place in places[:20]),
        example=places[0],
    )
    return InputError(problem)


def _file_and_table(path: Path) -> tuple[Path, str]:
    """A file's own name may have a # too."""
    text = str(path)
    for at in range(len(text), 0, -1):
        if text[at : at + 1] in ("", "#") and os.path.isfile(text[:at]):  # noqa: PTH113
            return Path(text[:at]), text[at + 1 :].replace(os.sep, "/")
    return path, ""


def _other_program(path: Path) -> InputError:
    problem = tr("{path} is in another program's own form. Export it as CSV or .xlsx.", path=path)
    return InputError(problem)


def _text_table(place: Path, data: bytes, spaces: bool, encoding: str) -> TableFile:
    if encoding:
        try:
            data = data.decode(encoding).encode()
        except (LookupError, ValueError):
            problem = tr(
                "{path} cannot be read with the encoding {encoding}. Windows has cp1250 for "
                "Central Europe, cp1251 for Cyrillic, cp1254 for Turkish and gbk for Chinese.",
                path=place,
                encoding=quoted(encoding),
            )
            raise InputError(problem) from None
    try:
        text = decoded(data, place)
    except InputError as error:
        advice = tr('If it is a table, save it from a spreadsheet as "CSV UTF-8" or .xlsx.')
        raise InputError(f"{error} {advice}") from None
    is_wide = b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    guessed = not is_wide and data.decode(errors="ignore").encode() != data
    return TableFile(place, partial(read_cells, place, spaces, text), text, guessed)


def _in_archive(path: Path, wanted: str, spaces: bool, encoding: str) -> list[TableFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise InputError(tr("{path} unpacks past the limit of 1 GiB.", path=path))
            names = archive.namelist()
            if {"content.xml", "Index/Document.iwa", "xl/workbook.bin"} & set(names):
                raise _other_program(path)
            if "[Content_Types].xml" in names or path.suffix.lower() == ".xlsx":
                return _in_workbook(path, wanted)
            offered = {
                name: _METADATA_FOLDERS.isdisjoint(member.parts) and member.name[0] != "."
                for name in names
                if (member := PurePosixPath(name)).suffix.lower() in _TEXTS
            }
            return [
                _text_table(Path(f"{path}#{name}"), _unpacked(archive, name), spaces, encoding)
                for name in _picked(path, offered, wanted)
            ]
    except InputError:
        raise
    except (*_DAMAGE, ValueError) as error:
        problem = tr("{path} is damaged or cut short ({error}).", path=path, error=error)
        raise InputError(problem) from None


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # Never more than it claims to hold.
        return member.read(archive.getinfo(name).file_size + 1)


def _in_workbook(path: Path, wanted: str) -> list[TableFile]:
    sheets = {sheet.name: sheet for sheet in read_workbook(path) if sheet.rows}
    offered = {name: not (s.hidden or name in _METADATA_SHEETS) for name, s in sheets.items()}
    return [
        TableFile(Path(f"{path}#{name}"), partial(Sheet, sheets[name].rows, "\t"))
        for name in _picked(path, offered, wanted)
    ]


def _picked(path: Path, offered: dict[str, bool], wanted: str) -> list[str]:
    """The one that is wanted, or else all that are offered unasked."""
    if not wanted:
        if names := [name for name, unasked in offered.items() if unasked]:
            return names
        raise InputError(tr("{path} has no table in it.", path=path))
    for spell in (str, str.lower, lambda name: PurePosixPath(name.lower()).stem):
        if names := [name for name in offered if spell(name) in (wanted, wanted.lower())]:
            return names
    problem = tr(
        "{path} has no table named {name}. It has: {names}.",
        path=path,
        name=quoted(wanted),
        names=", ".join(map(quoted, list(offered)[:20])),
    )
    raise InputError(problem)
