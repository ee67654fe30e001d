"""Which rows of a class list are students, and which columns hold their names."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from chalklab.errors import InputError, located, quoted
from chalklab.formats.cells import Row
from chalklab.formats.roster_words import has_heading_word, is_gradebook_row, name_heading
from chalklab.formats.table_files import TableFile
from chalklab.text.messages import tr, tr_later

#: The heading is sought among this many rows.
_TOP = 30
_NO_NAMES = tr_later("{path} has no names, so students go by what it has.")


class Layout(NamedTuple):
    #: Empty if it has none.
    heading: list[str]
    rows: list[Row]
    columns: list[int]
    #: Whether commas part the cells, so that "Curie, Marie" may be two.
    commas: bool


def is_identifier(cell: str) -> bool:
    """A student's number or address."""
    return bool(re.fullmatch(r"\S+@\S+|[^\W\d]{0,8}[-/]?\d{3}[-\w/]*", cell))


def _is_code(cell: str) -> bool:
    """One word with a digit in it, as a login is."""
    return " " not in cell and (is_identifier(cell) or any(map(str.isdigit, cell)))


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_identifier(cell)


def _column(rows: Sequence[Row], n: int) -> list[str]:
    return [row.cells[n] for row in rows if row.cells[n : n + 1] not in ([], [""])]


def _most(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _has_words(rows: Sequence[Row], n: int) -> bool:
    cells = _column(rows, n)
    return _most(_is_words, [cell for cell in cells if not is_gradebook_row(cell)] or cells)


def has_heading(rows: Sequence[Row], columns: Sequence[str]) -> bool:
    headings = [column for column in columns if not column.isdecimal()]
    return bool(_named_heading(rows, headings) if headings else _known_heading(rows))


def find_layout(table: TableFile, columns: Sequence[str], note: Callable[[str], object]) -> Layout:
    rows, delimiter = table.read()
    commas = delimiter == ","
    if columns:
        return Layout(*_as_told(table, rows, columns, note), commas)
    if known := _known_heading(rows):
        at, found = known
        below = _uncommented(rows[at + 1 :])
        if _most(_is_code, _column(below, found[0])):
            note(tr(_NO_NAMES, path=table.place))
        return Layout(rows[at].cells, below, found, commas)
    if not (rows := _uncommented(rows)):
        return Layout([], [], [], commas)
    if _starts_with_heading(rows):
        raise _which_column(table, rows)
    width = max(len(row.cells) for row in rows)
    found = [n for n in range(width) if _has_words(rows, n)]
    # A spreadsheet puts no space after a comma.
    is_typed = commas and not re.search(r",\S", table.text)
    if found[3:] or (found[1:] and _has_groups(rows, found, is_typed)) or (width > 1 and not found):
        raise _which_column(table, rows)
    # In a language that we do not know, a heading looks just like a name.
    guess = tr(
        "{path} has no heading that we know, so {first} was taken for a student. "
        "If it is not one, head the names with Name, or say where they are with --column.",
        path=table.place,
        first=quoted(" ".join(filter(None, rows[0].cells))),
    )
    note(guess if found else tr(_NO_NAMES, path=table.place))
    return Layout([], rows, found or [0], commas)


def _uncommented(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not re.match(r"#(?!\d)", row.cells[0])]


def _known_heading(rows: Sequence[Row]) -> tuple[int, list[int]] | None:
    """Its row, and the columns that make up a name."""
    found = []
    for at, row in enumerate(rows[:_TOP]):
        # Further down, a lone word is more likely a student than a heading under a title.
        could_be = at < 4 or len(row.cells) > 1 or rows[at - 1].line < row.line - 1
        if could_be and (columns := _name_columns(row.cells, rows[at + 1 :])):
            found.append((at, columns))
    # "Name:" with a teacher's beside it is a title, if a true heading follows.
    headings = (pair for pair in found if not rows[pair[0]].cells[pair[1][0]].endswith(":"))
    return next(headings, found[0] if found else None)


def _name_columns(cells: Sequence[str], below: Sequence[Row]) -> list[int]:
    def unlikeness(n: int) -> tuple[bool, bool, bool]:
        """Of two headings that may be the names', one may be over logins, or over the class."""
        column = _column(below, n)
        has_digits = _most(lambda cell: any(map(str.isdigit, cell)), column)
        return has_digits, len(set(column)) < 2, "name" not in cells[n].lower()

    found: dict[str, int] = {}
    for n in sorted((n for n, cell in enumerate(cells) if name_heading(cell)), key=unlikeness):
        # "Student" may be over their numbers.
        if len(cells) == 1 or _has_words(below, n) or not _column(below, n):
            found.setdefault(name_heading(cells[n]), n)
    if "first" in found:  # Beside a first name, "Name" is the last.
        return [found["first"], *[found[kind] for kind in ("last", "whole") if kind in found][:1]]
    return [found[kind] for kind in ("whole", "last") if kind in found][:1]


def _starts_with_heading(rows: Sequence[Row]) -> bool:
    """Whether the first row is unlike the rest, or has the words of a heading or a title."""
    first, *rest = rows
    if _is_plainly_heading(rows):
        return True
    filled = [cell for cell in first.cells if cell]
    if len(filled) > 1 or not rest:
        return False
    others = [" ".join(filter(None, row.cells)) for row in rest]
    has_digits = [any(map(str.isdigit, text)) for text in (filled[0], *others)]
    is_one_word = " " not in filled[0] and all(" " in other for other in others)
    is_narrow = all(sum(map(bool, row.cells)) > 1 for row in rest)
    return is_one_word or is_narrow or (has_digits[0] and not any(has_digits[1:]))


def _is_plainly_heading(rows: Sequence[Row]) -> bool:
    first, *rest = rows
    for n, cell in enumerate(first.cells):
        below = _column(rest, n)
        if below and _is_words(cell) and not any(map(_is_words, below)):
            return True
        if (has_heading_word(cell) or name_heading(cell)) and not any(map(has_heading_word, below)):
            return True
    return False


def _has_groups(rows: Sequence[Row], columns: Sequence[int], is_typed: bool) -> bool:
    """Whether some column of words is more likely a class or a grade than a part of a name."""
    for n in columns:
        cells = _column(rows, n)
        if _most(lambda cell: re.search(r"\d|^[A-Z][-+]?$", cell), cells):
            return True
        if n != columns[0] and len(cells) > 1 and 3 * len(set(cells)) <= 2 * len(cells):
            return True
        if not is_typed and all(" " in cell for cell in cells):
            return True
    return False


def _named_heading(rows: Sequence[Row], headings: Sequence[str]) -> tuple[int, list[str]] | None:
    """The first row that has them all, and its cells as they are compared."""
    for at, row in enumerate(rows[:_TOP]):
        cells = [cell.casefold() for cell in row.cells]
        if all(heading.strip().casefold() in cells for heading in headings):
            return at, cells
    return None


def _as_told(
    table: TableFile, rows: Sequence[Row], columns: Sequence[str], note: Callable[[str], object]
) -> tuple[list[str], list[Row], list[int]]:
    """A column goes by its heading, or by its number from 1."""
    numbers = {column: int(column) - 1 for column in columns if re.fullmatch("[0-9]{1,5}", column)}
    width = max((len(row.cells) for row in rows), default=0)
    headings = [column for column in columns if column not in numbers]
    named = _named_heading(rows, headings)
    if not named or not all(0 <= n < width for n in numbers.values()):
        problem = tr(
            "{path} has no such column: {names}. Give a heading, or a number from 1 to {count}.",
            path=table.place,
            names=", ".join(map(quoted, columns)),
            count=width,
        )
        raise InputError(problem)
    at, cells = named
    found = [numbers[c] if c in numbers else cells.index(c.strip().casefold()) for c in columns]
    if not headings:
        if not (known := _known_heading(rows)) and not _is_plainly_heading(rows):
            return [], _uncommented(rows), found
        at = known[0] if known else 0
        note(tr("Line {line} was taken for the heading.", line=rows[at].line))
    return rows[at].cells, _uncommented(rows[at + 1 :]), found


def _which_column(table: TableFile, rows: Sequence[Row]) -> InputError:
    widest = max(sum(map(bool, row.cells)) for row in rows[:_TOP])
    at, row = next((n, row) for n, row in enumerate(rows) if sum(map(bool, row.cells)) == widest)
    if not _is_plainly_heading(rows[at:]):
        at, row = 0, rows[0]
    wordy = (n for n, cell in enumerate(row.cells) if cell and _has_words(rows[at + 1 :], n))
    n = next(wordy, next(n for n, cell in enumerate(row.cells) if cell))
    problem = tr(
        "we cannot tell which column holds the names, or whether this line is a student: {cells}. "
        'Head that column Name, or give its heading: --column "{heading}". '
        "If there is no heading, give its number: --column {number}. "
        "For first and last names, give --column twice.",
        cells=", ".join(quoted(cell) for cell in row.cells[:12] if cell),
        heading=row.cells[n][:60],
        number=n + 1,
    )
    return InputError(located(table.place, problem, row.line))
