"""Marking what a class has sent against the key. Whatever cannot be marked is listed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from chalklab.classroom.answers import Solution, read_answer
from chalklab.errors import InputError, located, quoted
from chalklab.formats.lab_keys import Key, KeyStudent
from chalklab.formats.submissions import Submission, folded, submissions_in
from chalklab.formats.table_files import TableFile
from chalklab.formats.trials import Trial, Value
from chalklab.text.messages import tr


class Answer(NamedTuple):
    """Its `value` is None if nothing was typed, or that could not be read."""

    question: str
    typed: str
    value: float | None
    expected: float
    unit: str
    right: bool


class Marked(NamedTuple):
    """The `score` is None for one who sent nothing."""

    student: str
    score: int | None
    answers: Sequence[Answer] = ()
    trials: Sequence[Trial] = ()
    source: str | None = None


class Remark(NamedTuple):
    """Something for the teacher to look at, with the `answers` that it is about as they came."""

    student: str
    source: str
    problem: str
    answers: Sequence[str] = ()

    @property
    def words(self) -> str:
        return located(self.source, self.problem)


class Marks(NamedTuple):
    out_of: int
    students: list[Marked]
    strangers: list[Remark]
    repeats: list[Remark]
    unreadable: list[Remark]

    @property
    def remarks(self) -> list[Remark]:
        return [*self.strangers, *self.repeats, *self.unreadable]


def _loosely(name: str) -> str:
    """In any order and with no accents, as "Curie, Marie" is "marie curie"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(sorted(filter(None, map(folded, re.split(r"[\s,.-]", bare)))))


class _Roster:
    def __init__(self, students: Sequence[KeyStudent]) -> None:
        self.by_mark = {each.mark: index for index, each in enumerate(students)}
        self._spellings: list[tuple[Callable[[str], str], dict[str, list[int]]]] = []
        names = [each.name for each in students]
        # Two who share a name have files such as Ann and Ann-2, and the second can go by that.
        stems = [PurePath(each.file).stem for each in students]
        for spell, texts in ((_spaced, names), (folded, names), (_loosely, names), (folded, stems)):
            found = defaultdict(list)
            for index, text in enumerate(texts):
                found[spell(text)].append(index)
            self._spellings.append((spell, found))

    def named(self, name: str) -> list[int]:
        matches = (found.get(spell(name)) for spell, found in self._spellings if folded(name))
        return next(filter(None, matches), [])


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def mark(key: Key, tables: Iterable[TableFile]) -> Marks:
    """A point a question. Of all that one student sent, the last counts."""
    if not key.questions:
        raise InputError(tr("This lab has no questions, so there is nothing to mark."))
    roster, asks = _Roster(key.students), [each.ask for each in key.questions]
    marks, sent = Marks(len(asks), [], [], [], []), defaultdict(list)
    for each in (one for table in tables for one in submissions_in(table, asks, roster.named)):
        if each.hand_in:
            each = each._replace(answers=each.hand_in.answers)
        if each.problem:
            problem = f"{each.name}: {each.problem}" if each.name else each.problem
            marks.unreadable.append(Remark(each.name, each.source, problem))
        try:
            sent[_sender(each, roster, key)].append(each)
        except InputError as error:
            name = each.name or (each.hand_in.student if each.hand_in else "")
            if not each.problem:
                marks.strangers.append(Remark(name, each.source, str(error), each.answers))
    for index, student in enumerate(key.students):
        marks.students.append(_marked(key, student, sent[index], marks))
    return marks


def _sender(sent: Submission, roster: _Roster, key: Key) -> int:
    named = roster.named(sent.name)
    if sent.hand_in:
        if (owner := roster.by_mark.get(sent.hand_in.lab)) is None:
            name = quoted(sent.hand_in.student)
            raise InputError(tr("What {name} sent is from another lab.", name=name))
        if named and owner not in named:
            other = key.students[owner].name
            raise InputError(tr("{name} sent the code of {other}.", name=sent.name, other=other))
        return owner
    if not sent.name:
        raise InputError(tr("This row has no name."))
    if not named:
        raise InputError(tr("{name} is not in the class list.", name=quoted(sent.name)))
    if named[1:]:
        problem = tr(
            "More than one student is named {name}. Ask for their codes or files.",
            name=quoted(sent.name),
        )
        raise InputError(problem)
    return named[0]


def _marked(key: Key, student: KeyStudent, sent: list[Submission], marks: Marks) -> Marked:
    """What is amiss joins the lists of `marks`."""
    if not sent:
        return Marked(student.name, None)
    *earlier, last = _in_order([each for each in sent if not each.problem] or sent[-1:])
    for each in earlier:
        problem = tr(
            "{name} sent more than once. What counts is {source}.",
            name=student.name,
            source=last.source,
        )
        marks.repeats.append(Remark(student.name, each.source, problem, each.answers))
    answers = []
    for index, ((ask, unit), solution) in enumerate(
        zip(key.questions, student.solutions, strict=True)
    ):
        typed, value = "".join(last.answers[index : index + 1]).strip(), None
        try:
            value = _read(typed, unit, "".join(last.units[index : index + 1])) if typed else None
        except InputError as error:
            place = tr("{name}, question {number}", name=student.name, number=index + 1)
            remark = Remark(student.name, last.source, located(place, error), [typed])
            marks.unreadable.append(remark)
        right = value is not None and Solution(*solution).accepts(value)
        answers.append(Answer(ask, typed, value, solution[0], unit, right))
    trials = next((each.hand_in.trials for each in (last, *earlier[::-1]) if each.hand_in), ())
    return Marked(student.name, sum(each.right for each in answers), answers, trials, last.source)


def _in_order(sent: list[Submission]) -> list[Submission]:
    """Files and codes say when they were made. Rows stay where they came."""
    coded = [each for each in sent if each.hand_in]
    by_time = iter(sorted(coded, key=lambda each: each.hand_in.made if each.hand_in else ""))
    return [next(by_time) if each.hand_in else each for each in sent]


def _read(typed: str, unit: str, in_heading: str) -> float:
    """A column that is headed "How far? (cm)" has its bare numbers in that unit."""
    if in_heading:
        with suppress(InputError):
            return read_answer(typed, unit, in_heading)
    return read_answer(typed, unit)


def marks_table(key: Key, marks: Marks) -> list[list[Value]]:
    """A row for each student, and then one for each remark that is about none of them."""
    headings: list[Value] = ["student", "score", "out of"]
    for number, (_, unit) in enumerate(key.questions, 1):
        expected = f"expected {number} ({unit})" if unit else f"expected {number}"
        headings += [f"answer {number}", expected, f"point {number}"]
    rows, notes = [[*headings, "trials", "notes"]], defaultdict(list)
    for remark in marks.remarks:
        notes[remark.student].append(remark.words)
    for each, student in zip(marks.students, key.students, strict=True):
        cells: list[Value] = [each.student, each.score, marks.out_of]
        for index, (expected_value, _) in enumerate(student.solutions):
            answer = each.answers[index] if each.answers else None
            cells += [answer and answer.typed, expected_value, answer and int(answer.right)]
        rows.append([*cells, len(each.trials) or None, " ".join(notes[each.student])])
    names = {each.student for each in marks.students}
    for remark in (each for each in marks.remarks if each.student not in names):
        typed = [*remark.answers, *[""] * marks.out_of][: marks.out_of]
        blanks = [cell for text in typed for cell in (text, None, None)]
        rows.append([remark.student, None, None, *blanks, None, remark.words])
    return rows


def trials_table(marks: Marks) -> list[list[Value]]:
    """Everyone's trials, with the settings that anyone varied."""

    def rows() -> Iterator[tuple[str, Trial]]:
        return ((each.student, trial) for each in marks.students for trial in each.trials)

    settings = dict.fromkeys(name for _, trial in rows() for name in trial.settings)
    varied = [n for n in settings if len({trial.settings.get(n) for _, trial in rows()}) > 1]
    read = list(dict.fromkeys(name for _, trial in rows() for name in trial.readings))
    body: list[list[Value]] = [
        [student, *map(trial.settings.get, varied), *map(trial.readings.get, read)]
        for student, trial in rows()
    ]
    return [["student", *varied, *read], *body]
