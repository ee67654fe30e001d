"""Tables of measurements, as Tracker, phyphox, data loggers and spreadsheets save them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chalklab.errors import InputError, located, quoted
from chalklab.formats.cells import Row, Sheet, read_cells, spaced_cells
from chalklab.formats.headings import is_unit, name_and_unit, parts_of, units_in_title
from chalklab.formats.numerals import is_missing, readings
from chalklab.formats.table_files import tables_in, which_table
from chalklab.text.messages import tr, tr_count

_SUMMARY = re.compile(
    r"(?:mean|average|avg|median|(?:sub|grand )?total|sum|min|max|st(?:d|andard)?\.? ?dev\w*|std)"
    r"\.?:?",
    re.IGNORECASE,
)
#: The heading is sought among this many rows.
_TOP = 200


class NoNumbersError(InputError):
    """A table of words, such as a workbook's sheet of notes."""


@dataclass(frozen=True)
class Measurements:
    """Rows of data, each as wide as the headings. A column is parsed only if it is asked for."""

    path: Path
    headings: list[str]
    rows: list[Row]
    delimiter: str
    #: What was left out.
    notes: list[str]
    #: Whether the file has no headings, so that these are the columns' numbers.
    numbered: bool = False
    #: Vernier's text files have Position in a row above x.
    long_names: tuple[str, ...] = ()

    def numbers(self, index: int) -> NDArray[np.float64]:
        """A column, with NaN where a cell is blank."""
        cells = [row.cells[index] for row in self.rows]
        scales = [1.0] * len(cells)
        if any(cell.endswith("%") for cell in cells):
            share = 1.0 if "%" in self.headings[index] else 0.01
            scales = [share if cell.endswith("%") else 1.0 for cell in cells]
            cells = [cell.removesuffix("%").strip() or cell for cell in cells]
        found = [readings(cell) for cell in cells]
        sure = [(cell, *ways) for cell, ways in zip(cells, found, strict=True) if len(ways) == 1]
        marks = {mark for _, mark in sure} or self._marks
        grouped = any((set(cell) & {".", ","}) - {mark} for cell, mark in sure)
        values = []
        for row, cell, ways in zip(self.rows, cells, found, strict=True):
            if len(set(ways.values())) == 1:
                values.append(next(iter(ways.values())))
            elif ways and (mark := self._mark_of(cell, marks, grouped)):
                values.append(ways[mark])
            elif is_missing(cell):
                values.append(math.nan)
            else:
                raise self._refusal(row, index, ways)
        return np.array(values, float) * scales

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that some cell proves to be in use."""
        found = (readings(cell) for row in self.rows[:_TOP] for cell in row.cells)
        return {mark for ways in found if len(ways) == 1 for mark in ways}

    def _mark_of(self, cell: str, marks: set[str], grouped: bool) -> str | None:
        """Whether 1,250 is about one or about a thousand, if the rest of the table shows it."""
        own = "," if "," in cell else "."
        if marks == {own} or (not marks and (own == "." or self.delimiter in (";", ""))):
            return own
        if len(marks) == 1 and (grouped or own == self.delimiter):
            return next(iter(marks))
        return None

    def _refusal(self, row: Row, index: int, ways: dict[str, float]) -> InputError:
        cell, heading = quoted(row.cells[index]), quoted(self.headings[index])
        if ways:
            low, high = sorted(ways.values(), key=abs)
            problem = tr(
                "{cell} under {heading} could be {low:g} or {high:g}. Use one decimal mark "
                "throughout, with no separator of thousands, and give some value a fourth decimal.",
                cell=cell,
                heading=heading,
                low=low,
                high=high,
            )
        elif row.cells[index].startswith("="):
            problem = tr(
                "{cell} under {heading} is a formula that was saved without its value. "
                "Open the file in a spreadsheet, and save it again.",
                cell=cell,
                heading=heading,
            )
        else:
            problem = tr(
                "{cell} under {heading} is not a number. "
                "Correct it or leave it blank; a unit goes in the heading.",
                cell=cell,
                heading=heading,
            )
        return InputError(located(self.path, problem, row.line))


def read_measurements(path: Path) -> Measurements:
    """The file's one table of numbers."""
    first, *others = read_all_measurements(path)
    if others:
        raise which_table([table.path for table in (first, *others)])
    return first


def read_all_measurements(path: Path) -> list[Measurements]:
    """Each table of numbers. One that cannot be read is a note to the rest, if there are any."""
    tables, faults = [], []
    for file in tables_in(path, spaces=True):
        try:
            tables.append(_measurements(file.place, file.read()))
        except NoNumbersError:
            continue
        except InputError as fault:
            faults.append(fault)
    if not tables:
        raise faults[0] if faults else InputError(tr("{path} has no rows of numbers.", path=path))
    for table in tables:
        table.notes.extend(tr("A table was left out. {why}", why=fault) for fault in faults)
    return tables


def measurements_in_text(text: str, title: str) -> Measurements:
    """A table that was pasted. The `title` names it in messages."""
    try:
        return _measurements(Path(title), read_cells(Path(title), True, text))
    except NoNumbersError:
        raise InputError(tr("{path} has no rows of numbers.", path=title)) from None


def _measurements(path: Path, sheet: Sheet) -> Measurements:
    everything, delimiter = _with_usual_comments(sheet), sheet.delimiter
    if delimiter == ",":
        everything[:_TOP] = map(_with_whole_brackets, everything[:_TOP])
    rows = [row for row in everything if not _is_comment(row)]
    if not any(map(_has_number, rows)):
        raise NoNumbersError
    start, headings = _heading(rows)
    first = rows[start]
    comments = [row for row in everything if row.line < first.line and _is_comment(row)]
    # One heading over 2,5 is a column with decimal commas, and over any other cells it is a title.
    if sum(map(bool, headings)) == 1 < sum(bool(readings(cell)) for cell in first.cells):
        pair = delimiter == "," and len(first.cells) == 2 and "." not in "".join(first.cells)
        headings = headings if pair else []
    if sum(map(bool, headings)) < 2:  # NumPy writes its heading as a comment.
        headings = _commented_heading(comments, delimiter, len(first.cells)) or headings
    elif comments and comments[-1].line > rows[start - 1].line:
        units = _uncommented(comments[-1], delimiter, len(headings))
        headings = _with_units(headings, units) if _are_units(units, headings) else headings
    if numbered := not any(headings):
        widths = (len(row.cells) for row in rows[start : start + _TOP] if _has_number(row))
        headings = [str(n + 1) for n in range(max(widths))]
    body, notes = _body(path, rows[start:], [row.cells for row in rows[max(start - 2, 0) : start]])
    if delimiter == "," and len(headings) == 1:  # One column, with decimal commas.
        joined = [Row(line, [",".join(cells)]) for line, cells in body]
        if all(map(_has_number, joined)):
            body, delimiter = joined, ""
    for row in body:
        _check_width(path, row, len(headings), delimiter)
    width = len(headings)
    body = [Row(line, (cells + [""] * width)[:width]) for line, cells in body]
    notes += _units_passed_over([row for row in everything if row.line < first.line], headings)
    is_vernier = start > 3 and " ".join(rows[0].cells).startswith("Vernier Format")
    long_names = rows[start - 3].cells if is_vernier and len(rows[start - 3].cells) == width else []
    return Measurements(path, headings, body, delimiter, notes, numbered, tuple(long_names))


def _with_whole_brackets(row: Row) -> Row:
    """A heading such as normal(cart,table) is one cell, though it was typed with no quotes."""
    cells: list[str] = []
    for cell in row.cells:
        if cells and re.fullmatch(r"\w+\([^()]+", cells[-1]) and re.match(r"[^()]+\)", cell):
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return Row(row.line, cells)


def _with_usual_comments(sheet: Sheet) -> list[Row]:
    """MATLAB's begin with %. So may a heading or a unit, so only those at the top count."""
    rows = list(sheet.rows)
    for at, (line, (first, *rest)) in enumerate(sheet.rows):
        is_alone = first == "%" if sheet.delimiter == " " else first[:1] == "%" and not any(rest)
        if not (is_alone or re.match(r"(?i)%+ ?t(?:ime)?(?![a-z])", first)):
            break
        rows[at] = Row(line, ["#" + first.lstrip("%"), *rest])
    return rows


def _units_passed_over(top: Sequence[Row], headings: Sequence[str]) -> list[str]:
    """Notes of the units in titles and comments, where some column has none of its own."""
    if all(parts_of(heading).units for heading in headings if heading):
        return []
    words = re.findall(r"[^\s()\[\]]+", " ".join(headings))
    return [
        tr(
            "Line {line} mentions {unit}, but only a unit in a heading is used.",
            line=row.line,
            unit=unit,
        )
        for row in top
        for unit in units_in_title(" ".join(row.cells))
        if unit not in words
    ]


def _commented_heading(comments: Sequence[Row], delimiter: str, width: int) -> list[str]:
    """The last comment that has a word for each column, with any units from the one below it."""
    found = [_uncommented(row, delimiter, width) for row in comments[-10:]]
    found = [cells for cells in found if any(map(str.isalpha, "".join(cells)))]
    found = [cells for cells in found if not any(map(readings, cells))]
    if found[1:] and _are_units(found[-1], found[-2]):
        return _with_units(found[-2], found[-1])
    return found[-1] if found else []


def _uncommented(comment: Row, delimiter: str, width: int) -> list[str]:
    """So many cells, or none. What parts them need not be what parts the numbers."""
    first, *rest = comment.cells
    cells = [first.lstrip("#/ "), *rest]
    if delimiter != " " and len(cells) == width:
        return cells
    text = re.sub(r"(?i)^(?:columns?|fields): *", "", (delimiter or " ").join(cells).strip())
    ways = [text.split(mark) for mark in "\t;,|"] + [spaced_cells(text)]
    return next(([cell.strip() for cell in way] for way in ways if len(way) == width), [])


def _is_comment(row: Row) -> bool:
    first = row.cells[0]
    # A spreadsheet's #DIV/0! is a cell, and must be refused if it is used.
    return first.startswith(("#", "//")) and not re.fullmatch(r"#[A-Z/0]+[!?]|#N/A|#NV", first)


def _has_number(row: Row) -> bool:
    return any(map(readings, row.cells))


def _heading(rows: Sequence[Row]) -> tuple[int, list[str]]:
    """Where the data start, and their headings: the words that name the most columns of numbers."""

    def numeric_below(start: int) -> set[int]:
        below = rows[start : start + 20]
        return {n for row in below for n, cell in enumerate(row.cells) if readings(cell)}

    def merit(start: int) -> tuple[int, bool]:
        numeric, cells = numeric_below(start), dict(enumerate(rows[start].cells))
        named = {n for n, heading in enumerate(_headings_above(rows, start)) if heading}
        clean = all(readings(cells[n]) or is_missing(cells[n]) for n in numeric & cells.keys())
        return len(named & numeric), clean

    numbered = [_has_number(row) for row in rows[:_TOP]]
    starts = [n for n in range(1, len(numbered)) if numbered[n] and not numbered[n - 1]]
    first = next(n for n, row in enumerate(rows) if _has_number(row))
    if not starts:
        return first, []
    start = max(starts, key=merit)
    above = [row for row in rows[:start] if all(readings(c) or is_missing(c) for c in row.cells)]
    if sum(map(_has_number, above)) > 1:  # Data would be lost, so it is the first table or none.
        start = max((n for n in starts if rows[n].line <= above[-1].line), default=0)
    return (start, _headings_above(rows, start)) if start else (first, [])


def _headings_above(rows: Sequence[Row], start: int) -> list[str]:
    above = [row.cells for row in rows[max(start - 3, 0) : start]]
    names, units = above.pop(), []
    if above and _are_units(names, above[-1]):
        units, names = names, above.pop()
    if above and len(set(filter(None, names))) < sum(map(bool, names)):
        # Tracker repeats x and y for each mass, and names the masses in the row above.
        owners = [next(filter(None, above[-1][n::-1]), "") for n in range(len(names))]
        names = [
            f"{owner} {name}".strip() if name and names.count(name) > 1 else name
            for owner, name in zip(owners, names, strict=True)
        ]
    return _with_units(names, units)


def _with_units(names: Sequence[str], units: Sequence[str]) -> list[str]:
    units = [re.sub(r"^[(\[](.*)[)\]]$|^/ ?(.*)", r"\1\2", unit) for unit in units]
    return [
        f"{name} ({unit})"
        if name and not is_missing(unit) and unit not in parts_of(name).units
        else name
        for name, unit in zip(names, units + [""] * len(names), strict=False)
    ]


def _are_units(cells: Sequence[str], names: Sequence[str]) -> bool:
    filled = [n for n, cell in enumerate(cells) if cell]
    known = sum(is_unit(cell) or bool(re.fullmatch(r"[(\[].*[)\]]|/.+", cell)) for cell in cells)
    named = all(n < len(names) and names[n] for n in filled)
    is_time = any(name_and_unit(cell)[0] in ("t", "time", "Time") for cell in cells)
    return bool(filled) and named and not is_time and 2 * known >= len(filled)


def _body(path: Path, rows: Sequence[Row], above: list[list[str]]) -> tuple[list[Row], list[str]]:
    """The rows that are data. A repeated heading, a mean and words at the foot are not."""
    last = max(row.line for row in rows if _has_number(row))
    body, notes = [], []
    for row in rows:
        words = next(filter(None, row.cells))
        if row.cells in above or all(map(is_missing, row.cells)):
            continue
        if row.line > last or _SUMMARY.fullmatch(words):
            notes.append(
                tr(
                    "Line {line} is not data, and was left out: {text}.",
                    line=row.line,
                    text=quoted(words),
                )
            )
        elif _has_number(row):
            body.append(row)
        else:
            problem = tr(
                "{text} is among the data, but is no number. "
                "Keep one table to a file, and start a comment with #.",
                text=quoted(words),
            )
            raise InputError(located(path, problem, row.line))
    return body, notes


def _check_width(path: Path, row: Row, width: int, delimiter: str) -> None:
    too_many = any(map(readings, row.cells[width:]))
    if too_many or (delimiter == " " and len(row.cells) != width):
        advice = {
            ",": tr(
                "If decimals have commas too, save it with semicolons or tabs between the cells."
            ),
            " ": tr("Spaces cannot show which is which. Save it with tabs or commas between them."),
        }.get(delimiter, tr("Give each column a heading."))
        problem = tr_count(
            "there are {cells} cells under {count} heading.",
            "there are {cells} cells under {count} headings.",
            width,
            cells=len(row.cells),
        )
        raise InputError(located(path, f"{problem} {advice}", row.line))
