"""Class lists as teachers have them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import dropwhile
from pathlib import Path

from chalklab.errors import InputError, located, quoted
from chalklab.formats.cells import Row
from chalklab.formats.code_pages import has_lost_letters, is_misread
from chalklab.formats.name_columns import Layout, find_layout, has_heading, is_identifier
from chalklab.formats.roster_words import is_gradebook_row
from chalklab.formats.table_files import TableFile, tables_in, which_table
from chalklab.text.messages import tr

MOST_STUDENTS = 2000
_ADDRESS = re.compile(r" <[^\s@]+@\S+>[,;]?$")
_NUMBERING = re.compile(r"(?:\d+[.):]|\d+ [-–]|\d+|[-*•]) +(?=[^\W\d])")


def _unsaid(note: str) -> None:
    pass


def read_class_list(
    path: Path,
    columns: Sequence[str] = (),
    encoding: str = "",
    note: Callable[[str], object] = _unsaid,
) -> list[str]:
    """The names in order, one for each row, so that two students can share a name.

    `columns` are the headings or numbers of those that hold them. `note` is told what was left
    out, and what was a guess.
    """
    return names_in(tables_in(path, encoding=encoding), path, columns, note)


def names_in(
    tables: Sequence[TableFile],
    path: Path,
    columns: Sequence[str] = (),
    note: Callable[[str], object] = _unsaid,
) -> list[str]:
    """As `read_class_list`, from the tables of a file or of what was pasted."""
    if tables[1:]:
        headed = [table for table in tables if has_heading(table.read().rows, columns)]
        if len(headed) != 1:
            raise which_table([table.place for table in headed or tables])
        tables = headed
        note(tr("The names are those of {table}.", table=tables[0].place))
    table = tables[0]
    try:
        layout = find_layout(table, columns, note)
    except InputError:  # A heading in the wrong code page is not worth asking about.
        _check_letters(table, {row.line: row.cells[0] for row in table.read().rows[:20]}, _unsaid)
        raise
    names = _names(table, layout, note)
    _check_letters(table, names, note)
    kept = [name for name in names.values() if any(map(str.isalnum, name))]
    if not kept:
        problem = tr("{path} has no names. Give one a line, or a column headed Name.", path=path)
        raise InputError(problem)
    if len(kept) > MOST_STUDENTS:
        problem = tr(
            "{path} has {count:,} names, and the limit is {limit:,}.",
            path=path,
            count=len(kept),
            limit=MOST_STUDENTS,
        )
        raise InputError(problem)
    if all(map(_NUMBERING.match, kept)):
        return [_NUMBERING.sub("", name, count=1) for name in kept]
    return kept


def _names(table: TableFile, layout: Layout, note: Callable[[str], object]) -> dict[int, str]:
    """By their lines."""
    rows = [row for row in layout.rows if row.cells != layout.heading]  # Two lists, joined.
    whole = [row for row in rows if all(_parts(row, layout.columns))]
    if not layout.columns[1:]:  # Above all the students, a lone word counts as half a name.
        whole = list(dropwhile(lambda row: " " not in _parts(row, layout.columns)[0], whole))
    whole_lines = {row.line for row in whole}
    # Whatever its language, a gradebook's own row has half a name, and no number or address.
    identifiers = [
        n
        for n in range(len(layout.heading) if whole else 0)
        if all(is_identifier(_parts(row, [n])[0]) for row in whole)
    ]
    names = {}
    for row in rows:
        name = _ADDRESS.sub("", _tidy(_name(table.place, row, layout)))
        if name.startswith("=") and not table.text:
            problem = tr(
                "{name} is a formula that was saved without its value. "
                "Open the file in a spreadsheet, and save it again.",
                name=quoted(name),
            )
            raise InputError(located(table.place, problem, row.line))
        is_half = row.line not in whole_lines
        if not name and identifiers and all(map(is_identifier, _parts(row, identifiers))):
            note(tr("Line {line} has no name, and was left out.", line=row.line))
        elif is_gradebook_row(name) or (
            name and is_half and identifiers and not any(_parts(row, identifiers))
        ):
            note(
                tr(
                    "Line {line} is not a student, and was left out: {text}.",
                    line=row.line,
                    text=quoted(name),
                )
            )
        else:
            names[row.line] = name
    return names


def _parts(row: Row, columns: Sequence[int]) -> list[str]:
    return [row.cells[n] if n < len(row.cells) else "" for n in columns]


def _name(path: Path, row: Row, layout: Layout) -> str:
    if layout.heading and layout.commas and any(row.cells[len(layout.heading) :]):
        if len(layout.heading) == 1:
            return ", ".join(filter(None, row.cells))
        problem = tr(
            "it has more cells than the heading. "
            'Put a name that has a comma in quotes: "Curie, Marie".'
        )
        raise InputError(located(path, problem, row.line))
    parts = _parts(row, layout.columns)
    if layout.heading and len(parts) == 2 and parts[0] and parts[1].startswith(f"{parts[0]} "):
        del parts[0]  # That column has the whole name after all.
    return (", " if layout.commas and not layout.heading else " ").join(filter(None, parts))


def _check_letters(table: TableFile, names: dict[int, str], note: Callable[[str], object]) -> None:
    """Nothing in a file says which code page it is in, so a likely guess is still told."""
    advice = tr(
        'Save it from a spreadsheet as "CSV UTF-8" or .xlsx, or name its encoding, '
        "as in --encoding cp1250."
    )
    for line, name in names.items():
        if has_lost_letters(name):
            problem = tr(
                "{name} has lost some of its letters. "
                'Correct it, or export the list again as "CSV UTF-8" or .xlsx.',
                name=quoted(name),
            )
            raise InputError(located(table.place, problem, line))
        if table.guessed_encoding and is_misread(name):
            problem = tr("it is not UTF-8, and {name} looks garbled.", name=quoted(name))
            raise InputError(located(table.place, f"{problem} {advice}", line))
    if table.guessed_encoding and (accented := [n for n in names.values() if not n.isascii()]):
        guess = tr(
            "{path} is not UTF-8, and was read as Western European. Check these names: {names}.",
            path=table.place,
            names="; ".join(accented[:10]),
        )
        note(f"{guess} {advice}")


def _tidy(name: str) -> str:
    plain = (" " if unicodedata.category(letter) == "Cc" else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", "".join(plain)).split())
