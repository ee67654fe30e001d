"""The sheets of an .xlsx workbook, as rows of text cells."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from chalklab.errors import InputError
from chalklab.formats.cells import Row, tidy_cell
from chalklab.text.messages import tr

#: A few bytes can put a cell in the farthest corner, and all before it count.
MOST_CELLS = 10_000_000


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool


def read_workbook(path: Path) -> list[Worksheet]:
    """A formula gives the value that was saved with it, or else its own text."""
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles, and about saving it again.
            return _worksheets(path, file)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        problem = tr(
            "{path} is damaged, or is not a workbook ({error}). "
            "Open it in a spreadsheet and save it again.",
            path=path,
            error=str(error).partition("\n")[0][:200],
        )
        raise InputError(problem) from None


def _worksheets(path: Path, file: BinaryIO) -> list[Worksheet]:
    texts: dict[Any, dict[int, dict[int, str]]] = {}
    unsaved = set()
    for sheet, cell in _cells(path, file, values=True):
        if cell.value is not None:
            texts.setdefault(sheet, {}).setdefault(cell.row, {})[cell.column] = _text(cell)
        elif cell.data_type == "n":  # A formula that gave "" has the type of text.
            unsaved.add((sheet, cell.row, cell.column))
    for sheet, cell in _cells(path, file, values=False) if unsaved else ():
        if cell.data_type == "f" and (sheet, cell.row, cell.column) in unsaved:
            formula = getattr(cell.value, "text", cell.value)
            texts.setdefault(sheet, {}).setdefault(cell.row, {})[cell.column] = str(formula)
    return [
        Worksheet(name, list(_rows(rows)), state != "visible")
        for (name, state), rows in texts.items()
    ]


def _cells(path: Path, file: BinaryIO, values: bool) -> Iterator[tuple[tuple[str, str], Any]]:
    """Each cell that the file has, after its sheet's name and state."""
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    count = 0
    with closing(load_workbook(file, read_only=True, data_only=values, keep_links=False)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state too few rows.
            for row in sheet.iter_rows():
                count += len(row) or 1
                if count > MOST_CELLS:
                    problem = tr(
                        "{path} has more than the limit of {limit:,} cells.",
                        path=path,
                        limit=MOST_CELLS,
                    )
                    raise InputError(problem)
                place = sheet.title, sheet.sheet_state
                yield from ((place, cell) for cell in row if cell is not EMPTY_CELL)


def _rows(texts: dict[int, dict[int, str]]) -> Iterator[Row]:
    for line, cells in sorted(texts.items()):
        if filled := [column for column, text in cells.items() if text]:
            yield Row(line, [cells.get(column, "") for column in range(1, max(filled) + 1)])


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy_cell(str(value))
    # 30% is kept as 0.3, but a heading of (%) speaks of what is shown. A quoted % is only a label.
    if "%" in cell.number_format.replace('"%"', "").replace("\\%", ""):
        return f"{100 * value:.15g}%"
    return repr(value).removesuffix(".0")
