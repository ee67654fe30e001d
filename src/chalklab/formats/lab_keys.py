"""A lab's key: a table that a teacher can read, and that has all that marking needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chalklab.errors import InputError, located, quoted
from chalklab.formats.cells import Row
from chalklab.formats.numerals import readings
from chalklab.formats.setups import check_format
from chalklab.formats.table_files import TableFile
from chalklab.formats.tables import from_cell
from chalklab.formats.trials import Value
from chalklab.text.messages import tr

#: A key with no questions has no format, and only the columns of the first release.
FORMAT = 1
#: It goes before a lab's mark, which a spreadsheet might take for a number.
_LAB = "lab-"


class KeyQuestion(NamedTuple):
    ask: str
    unit: str


class KeyStudent(NamedTuple):
    name: str
    file: str
    #: The unknowns and givens, by their headings.
    values: dict[str, float]
    #: For each question, its answer and how near to that is right.
    solutions: Sequence[tuple[float, float]]
    mark: str
    link: str = ""


class Key(NamedTuple):
    title: str
    questions: list[KeyQuestion]
    students: list[KeyStudent]


def key_table(key: Key) -> list[list[Value]]:
    def row(student: KeyStudent) -> dict[str, Value]:
        cells: dict[str, Value] = {"student": student.name, "file": student.file, **student.values}
        for number, (asked, (value, within)) in enumerate(
            zip(key.questions, student.solutions, strict=True), 1
        ):
            unit = f" ({asked.unit})" if asked.unit else ""
            cells |= {f"answer {number}{unit}": value, f"tolerance {number}{unit}": within}
        cells |= {f"question {n}": asked.ask for n, asked in enumerate(key.questions, 1)}
        if key.questions or student.link:
            cells |= {"title": key.title, "lab": _LAB + student.mark, "format": FORMAT}
        return cells | ({"link": student.link} if student.link else {})

    rows = [row(student) for student in key.students]
    return [list(rows[0]), *(list(each.values()) for each in rows)]


def links_table(key: Key) -> list[list[Value]]:
    rows: list[list[Value]] = [[each.name, each.link] for each in key.students]
    return [["student", "link"], *rows]


def is_key(table: TableFile) -> bool:
    try:
        return _heading_row(table.read().rows) is not None
    except InputError:
        return False


def _heading_row(rows: Sequence[Row]) -> int | None:
    found = (n for n, row in enumerate(rows[:30]) if {"student", "file"} <= {*_lowered(row)})
    return next(found, None)


def _lowered(row: Row) -> list[str]:
    return [" ".join(cell.lower().split()) for cell in row.cells]


def read_key(table: TableFile) -> Key:
    """It may have been through a spreadsheet, where a teacher can widen a tolerance."""
    (rows, delimiter), place = table.read(), table.place
    if (top := _heading_row(rows)) is None or not rows[top + 1 :]:
        raise InputError(tr("{path} is not the key of a lab.", path=place))
    headings = [" ".join(cell.split()) for cell in rows[top].cells]
    names = [re.sub(r" ?\(.*", "", cell) for cell in _lowered(rows[top])]
    count = sum(bool(re.fullmatch(r"answer \d+", name)) for name in names)
    numbers = range(1, count + 1)
    numeric = [f"{kind} {n}" for n in numbers for kind in ("answer", "tolerance")]
    for name in [*numeric, *(f"question {n}" for n in numbers), *["lab", "format"] * bool(count)]:
        if name not in names:
            raise InputError(
                tr("{path} has lost its column {name}.", path=place, name=quoted(name))
            )
    body = [(row.line, dict(zip(names, row.cells, strict=False))) for row in rows[top + 1 :]]
    spellings = [readings(cells.get(name, "")) for _, cells in body for name in numeric]
    only = {next(iter(each)) for each in spellings if len(each) == 1}
    point = only.pop() if len(only) == 1 else "," if delimiter == ";" else "."

    def number(cell: str) -> float:
        if point not in (found := readings(cell)):
            raise InputError(tr("{value} is not a number.", value=quoted(cell)))
        return found[point]

    students = []
    for line, cells in body:
        try:
            if "format" in names:
                version = readings(cells.get("format", "")).get(point)
                if version is None:
                    raise InputError(tr("This row is cut short."))
                check_format(int(version), FORMAT)
            sizes = [number(cells.get(name, "")) for name in numeric]
        except InputError as error:
            raise InputError(located(place, error, line)) from None
        first = names.index("file") + 1
        last = names.index("answer 1" if count else "title" if "title" in names else "file")
        drawn = zip(headings[first:last], names[first:last], strict=True)
        values = {head: readings(cells.get(name, "")).get(point) for head, name in drawn}
        students.append(
            KeyStudent(
                from_cell(cells.get("student", "")),
                cells.get("file", ""),
                {heading: value for heading, value in values.items() if value is not None},
                list(zip(sizes[::2], sizes[1::2], strict=True)),
                cells.get("lab", "").lower().removeprefix(_LAB),
                cells.get("link", ""),
            )
        )
    cells = body[0][1]
    units = [headings[names.index(f"answer {n}")].partition("(")[2][:-1] for n in numbers]
    asks = [from_cell(cells.get(f"question {n}", "")) for n in numbers]
    return Key(from_cell(cells.get("title", "")), list(map(KeyQuestion, asks, units)), students)
