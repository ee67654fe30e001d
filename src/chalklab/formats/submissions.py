"""All that a class has sent: files, pasted codes, and the rows of a form's table."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from chalklab.errors import InputError, quoted
from chalklab.formats.cells import Row, each_parting
from chalklab.formats.hand_ins import HandIn, codes_in, from_file_text
from chalklab.formats.lab_keys import is_key
from chalklab.formats.roster_words import name_heading
from chalklab.formats.table_files import TableFile
from chalklab.formats.tables import from_cell
from chalklab.text.messages import tr

#: The heading is sought among this many rows.
_TOP = 30
#: A form that is a quiz adds such columns for each question.
_ABOUT_A_QUESTION = re.compile(r"^(?:points|feedback) - |\[(?:score|feedback)\]$", re.I)


class Submission(NamedTuple):
    """One file, code or row. With a `problem` and no answers, it could not be read."""

    source: str
    #: What the row says, if it is one. A hand-in has a name of its own.
    name: str = ""
    answers: Sequence[str] = ()
    #: For each answer, what its column's heading adds in brackets, which may be a unit.
    units: Sequence[str] = ()
    hand_in: HandIn | None = None
    problem: str = ""


def folded(text: str) -> str:
    """Only its letters and digits, in one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def submissions_in(
    table: TableFile, asks: Sequence[str], is_student: Callable[[str], object]
) -> list[Submission]:
    """It never raises: what cannot be read is a submission with a problem."""
    place, text = str(table.place), table.text
    if text.lstrip().startswith("{"):
        try:
            return [Submission(place, hand_in=from_file_text(text))]
        except InputError as error:
            return [Submission(place, problem=str(error))]
    if is_key(table):
        return [Submission(place, problem=tr("It is the key of a lab."))]
    codes = codes_in(text)
    try:
        rows = _rows(table, asks)
        found = list(_form(place, rows, asks, is_student, len(codes)))
        if found or _heading(rows, asks)[0]:  # Nobody may have answered yet.
            return found
    except InputError as error:
        if not codes:
            return [Submission(place, problem=str(error).removeprefix(f"{place}: "))]
    if codes:
        lines = text.split("\n")
        return [_coded(_at(place, n), _name_on(lines[n - 1], is_student), c) for n, c in codes]
    problem = tr(
        "It has no code, and no row under a column that is headed by a question, such as {ask}.",
        ask=quoted(asks[0]),
    )
    return [Submission(place, problem=problem)]


def _rows(table: TableFile, asks: Sequence[str]) -> list[Row]:
    """The heading says what parts the cells, since a student's "1;2;3" would sway a guess."""

    def merit(rows: list[Row]) -> tuple[int, int]:
        columns, top = _heading(rows, asks)
        return len(columns), len(rows[top].cells) if columns else 0

    best = max(each_parting(table.place, table.text), key=merit, default=[])
    return best if any(merit(best)) else table.read().rows


def _heading(rows: Sequence[Row], asks: Sequence[str]) -> tuple[dict[int, int], int]:
    """The column of each question that has one, and the row that heads them."""
    headed = [(_question_columns(row.cells, asks), n) for n, row in enumerate(rows[:_TOP])]
    return max(headed, key=lambda pair: len(pair[0]), default=({}, 0))


def _at(place: str, line: int) -> str:
    return tr("{place}, line {line}", place=place, line=line)


def _name_on(line: str, is_student: Callable[[str], object]) -> str:
    """As in "Ann: CHALK1-…"."""
    before = re.split(r"chalk\d", line, flags=re.I)[0].strip(' \t:;,"')
    return before if is_student(before) else ""


def _coded(source: str, name: str, code: HandIn | InputError) -> Submission:
    if isinstance(code, InputError):
        return Submission(source, name, problem=str(code))
    return Submission(source, name, hand_in=code)


def _form(
    place: str,
    rows: Sequence[Row],
    asks: Sequence[str],
    is_student: Callable[[str], object],
    codes: int,
) -> Iterator[Submission]:
    """Nothing, if it is not a form's table. Its text holds so many `codes`."""
    columns, top = _heading(rows, asks)
    in_rows = {row.line: codes_in(" , ".join(row.cells)) for row in rows}
    if not columns:  # It may be a form that asks only for the code.
        top = next((n for n, row in enumerate(rows) if in_rows[row.line]), 0) - 1
        titles = (n for n in range(top + 1) if any(map(_is_about_names, rows[n].cells)))
        top = next((n for n in titles if len(rows[n].cells) > 1), top if not codes else -1)
        if top < 0 and (codes or not any(in_rows.values())):
            return
    headings, body = rows[top].cells if top >= 0 else [], rows[top + 1 :]
    body = [row for row in body if row.cells != headings]  # Two exports, joined.
    naming = _name_columns(headings, body, {*columns.values()}, is_student)
    if columns and body and not naming and not any(in_rows.values()):
        raise InputError(tr("It has no column of names. Head one with Name."))
    if columns and not any(in_rows.values()):
        for index in sorted({*range(len(asks))} - {*columns}):
            problem = tr("No column is headed by the question {ask}.", ask=quoted(asks[index]))
            yield Submission(place, problem=problem)
    units = [_bracketed(headings[columns[n]]) if n in columns else "" for n in range(len(asks))]
    for row in body:
        source, names = _at(place, row.line), [_joined(row, each) for each in naming]
        name = next(filter(is_student, names), next(filter(None, names), ""))
        answers = [_joined(row, [columns[n]]) if n in columns else "" for n in range(len(asks))]
        if in_rows[row.line]:
            yield from (_coded(source, name, code) for _, code in in_rows[row.line])
            if not any(answer and not codes_in(answer) for answer in answers):
                continue
        if not columns:
            yield Submission(source, name, problem=tr("This row has no code."))
        elif any(row.cells[len(headings) :]):
            problem = tr("This row has more cells than the heading. A comma may have split one.")
            yield Submission(source, name, problem=problem)
        else:
            yield Submission(source, name, answers, units)


def _joined(row: Row, columns: Sequence[int]) -> str:
    return " ".join(from_cell(row.cells[n]) for n in columns if n < len(row.cells)).strip()


def _bracketed(heading: str) -> str:
    found = re.search(r"[(\[](?:in )?([^\[\]()]{1,20})[)\]]\W*$", heading)
    return found[1] if found else ""


def _question_columns(cells: Sequence[str], asks: Sequence[str]) -> dict[int, int]:
    """By their words; else by those with a number or a hint added; else by "Question 2"."""
    free = {n: folded(cell) for n, cell in enumerate(cells) if not _ABOUT_A_QUESTION.search(cell)}
    tests: list[Callable[[int, int], object]] = [
        lambda index, n: cells[n].casefold().split() == asks[index].casefold().split(),
        lambda index, n: free[n] == folded(asks[index]),
        lambda index, n: (
            re.match(rf"(?:(?:q|question)?\d+)?{re.escape(folded(asks[index]))}(?!\d)", free[n])
            and (len(folded(asks[index])) > 7 or _bracketed(cells[n]) or free[n][0].isdigit())
        ),
        lambda index, n: re.fullmatch(
            rf"(?:q|question){index + 1}", folded(cells[n].split("(")[0])
        ),
    ]
    found: dict[int, int] = {}
    for test in tests:
        # One question's words may start another's.
        for index in sorted({*range(len(asks))} - {*found}, key=lambda index: -len(asks[index])):
            if (column := next((n for n in free if test(index, n)), None)) is not None:
                found[index] = column
                del free[column]
    return found


def _is_about_names(heading: str) -> bool:
    """Microsoft Forms has a Name of its own, and so calls the teacher's Name1 or Name2."""
    return bool(name_heading(heading.rstrip("0123456789")) or re.search(r"\bname\b", heading, re.I))


def _name_columns(
    headings: Sequence[str],
    body: Sequence[Row],
    taken: set[int],
    is_student: Callable[[str], object],
) -> list[list[int]]:
    """The columns that may make up a name. Those that name the most students come first."""
    width = max((len(row.cells) for row in body), default=0)
    others = [n for n in range(len(headings) or width) if n not in taken]
    named = [n for n in others if headings and _is_about_names(headings[n])]
    halves = {name_heading(headings[n]): n for n in reversed(named)}
    offers = [[n] for n in named]
    if "first" in halves and (last := halves.get("last", halves.get("whole"))) is not None:
        offers = [[halves["first"], last], *(each for each in offers if each != [halves["first"]])]

    def students(columns: list[int]) -> int:
        return sum(bool(is_student(_joined(row, columns))) for row in body)

    offers = offers or [[n] for n in others if students([n])]
    offers += [[n] for n in others if n not in named and 2 * students([n]) > len(body)]
    return sorted(offers, key=students, reverse=True)
