"""A student's recorded trials: the file that keeps them, and the text for a spreadsheet."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from chalklab.errors import InputError, located
from chalklab.formats.files import read_text, replacing
from chalklab.formats.setups import check_format
from chalklab.formats.tables import as_cell
from chalklab.text.messages import tr

FORMAT = 1
Value = float | str | None


class Trial(NamedTuple):
    """Settings and readings go by their headings: "length (m)"."""

    seed: int
    settings: dict[str, Value]
    readings: dict[str, Value]


def write_trials(path: Path, trials: Sequence[Trial]) -> None:
    contents = {"format": FORMAT, "trials": [trial._asdict() for trial in trials]}
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(contents, indent=1) + "\n", encoding="utf-8")


def trials_text(trials: Sequence[Trial]) -> str:
    """What `write_trials` writes, in as few letters as may be."""
    contents = {"format": FORMAT, "trials": [trial._asdict() for trial in trials]}
    return json.dumps(contents, separators=(",", ":"))


def checked_trial(entry: dict[str, Any]) -> Trial:
    """It raises `TypeError` or `AttributeError` if that is not what was written."""
    trial = Trial(**entry)
    for value in (*trial.settings.values(), *trial.readings.values()):
        if not isinstance(value, int | float | str | None):
            raise TypeError
    return trial


def read_trials(path: Path) -> list[Trial]:
    return trials_from_text(read_text(path), path)


def trials_from_text(text: str, path: object = "") -> list[Trial]:
    try:
        contents = json.loads(text)
        check_format(contents.get("format"), FORMAT)
        return [checked_trial(entry) for entry in contents["trials"]]
    except InputError as error:
        raise InputError(located(path, error)) from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(tr("{path} is damaged or cut short.", path=path)) from None


def spreadsheet_text(rows: Sequence[Sequence[Value]], delimiter: str, commas: bool = False) -> str:
    """With `commas`, they mark the decimals.

    >>> spreadsheet_text([["x (m)", "note"], [-1.5, "=1"]], ";", commas=True)
    "x (m);note\\n-1,5;'=1\\n"
    """

    def cell(value: Value) -> object:
        if isinstance(value, float):
            return f"{value:.15g}".replace(".", "," if commas else ".")
        return as_cell(value)

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        map(cell, row) for row in rows
    )
    return text.getvalue()


def write_spreadsheet(path: Path, rows: Sequence[Sequence[Value]], commas: bool = False) -> None:
    """A CSV file, with the mark that tells Excel that accents are in UTF-8."""
    with replacing(path) as scratch:
        text = spreadsheet_text(rows, ";" if commas else ",", commas)
        scratch.write_text(text, encoding="utf-8-sig")
