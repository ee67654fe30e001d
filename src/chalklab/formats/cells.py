"""A table as rows of text cells, whatever its encoding and whatever parts its cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from chalklab.errors import InputError, located
from chalklab.formats.files import read_text
from chalklab.formats.numerals import readings
from chalklab.text.messages import tr

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'\A\s*"?sep=([\t;,| ])"?[\t;, ]*$', re.IGNORECASE | re.MULTILINE)
# Among spaces, a unit in brackets or after a slash stays with the name before it.
_SPACED = re.compile(
    r'"([^"]*)"|([^\s(\[#]\S*(?: [(\[][^)\]]{1,40}[)\]]| / \S+)?(?: Run #?\d+)?|\S+)'
)
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f")
#: The delimiter is judged by this many rows.
_SAMPLE = 300


class Row(NamedTuple):
    """Cells with no spaces round them, and the line of the file on which they start."""

    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """The rows that are not blank. The delimiter is empty if there is only one column."""

    rows: list[Row]
    delimiter: str


def tidy_cell(text: str) -> str:
    return text.translate(_INVISIBLE).strip()


def read_cells(path: Path, spaces: bool = False, text: str | None = None) -> Sheet:
    """Title and comment rows are kept. With `spaces`, those too may part the cells.

    Given its `text`, the file is not opened.
    """
    text = (read_text(path) if text is None else text).translate(_INVISIBLE)
    if declared := _DECLARED.match(text):
        delimiter = declared[1]
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        delimiter = _delimiter(path, text, _DELIMITERS + " " * spaces)
    return Sheet(list(_rows(path, text, delimiter)), delimiter)


def each_parting(path: Path, text: str) -> Iterator[list[Row]]:
    """Its rows under each delimiter that fits, for a reader that knows what heading to expect."""
    for delimiter in _DELIMITERS:
        with suppress(InputError):
            yield list(_rows(path, text.translate(_INVISIBLE), delimiter))


def spaced_cells(line: str) -> list[str]:
    return [inside or bare for inside, bare in _SPACED.findall(line)]


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        for line, words in enumerate(io.StringIO(text), 1):
            if cells := spaced_cells(words):
                yield Row(line, cells)
        return
    # Text has no NUL, so as a delimiter it parts nothing, and as a last line it marks the end.
    lines = io.StringIO(text + "\n\0\0")
    reader = csv.reader(lines, delimiter=delimiter or "\0", skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and "\n\0" in cells[-1]:
                raise csv.Error
            if any(stripped := [cell.strip(" \t\n\xa0\0") for cell in cells]):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error:
        problem = tr("a quotation mark is never closed, or a cell is far too long.")
        raise InputError(located(path, problem, line)) from None


def _delimiter(path: Path, text: str, candidates: str) -> str:
    """The one that leaves the most digits in numeric cells, or else that parts the most rows."""

    def merit(delimiter: str) -> tuple[int, int]:
        try:
            rows = [row.cells for row in islice(_rows(path, text, delimiter), _SAMPLE)]
        except InputError:
            rows = [line.split(delimiter) for line in text.split("\n", _SAMPLE)[:_SAMPLE]]
        parted = [cells for cells in rows if len(cells) > 1]
        numbers = "".join(cell for cells in parted for cell in cells if readings(cell))
        digits = sum(map(str.isdigit, numbers))
        return digits, len(parted) if delimiter != " " and 2 * len(parted) >= len(rows) else 0

    merits = {delimiter: merit(delimiter) for delimiter in candidates}
    best = max(merits, key=merits.__getitem__)
    if best == " ":
        # Spaces also split titles and notes, and so find a few numbers that are not data.
        other = max(_DELIMITERS, key=merits.__getitem__)
        best = other if merits[other][0] and 2 * merits[other][0] >= merits[" "][0] else best
    return best if any(merits[best]) else ""
