"""Which readout or parameter each column of a table holds.

A column is what the user says, or else what its heading names. Only if that finds no readout are
a logger's headings and the usual words tried, so they add no readout to a fit that names one.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from chalklab.analysis.fitting.column_units import unit_in_heading
from chalklab.analysis.fitting.table import Measured, Table
from chalklab.analysis.fitting.usual_words import usual_meanings
from chalklab.analysis.fitting.wording import either
from chalklab.authoring.entries import Entry, find_entry, named_parts
from chalklab.authoring.readout_names import readout_like
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError, choose, located, quoted
from chalklab.formats.headings import bare_units, name_and_unit, parts_of
from chalklab.formats.numerals import is_missing
from chalklab.formats.table_files import which_table
from chalklab.text.messages import tr

Meaning = Measured | Entry
_TIME = Measured("time", (), "s")


class Matches(NamedTuple):
    table: Table
    #: What each column holds, and its unit.
    matched: dict[int, tuple[Meaning, str]]
    #: The headings of the others.
    ignored: list[str]
    #: What was a guess.
    notes: list[str]


class _UnclearError(InputError):
    """The table has the scene's quantities, but the user must say which is which."""


def how_to_name(table: Table) -> str:
    return either(_how_to_type_names(table), tr("Choose what each column holds."))


def _how_to_type_names(table: Table) -> str:
    if table.numbered:
        return tr(
            "It has no headings, so name the columns by number, "
            'with columns={"1": "t", "2": "y (cm)"}, or --column 1=t --column "2=y (cm)".'
        )
    return tr('Say what a column holds with columns={"Pos Y": "y"}, or --column "Pos Y=y".')


def listed(names: Sequence[str]) -> str:
    names = [name for name in names if name]
    if names[20:]:
        return tr("{names} and {count} more", names=", ".join(names[:20]), count=len(names) - 20)
    return ", ".join(names)


def match_columns(table: Table, scene: Scene, start: Mapping[str, Any], columns: Any) -> Matches:
    """Of a file's several tables, the one that has measurements of this scene."""
    if not isinstance(columns, Mapping | None):
        problem = tr("columns must be a dict, not {value}.", value=quoted(columns))
        raise InputError(f"{problem} {how_to_name(table)}")
    if not table.others:
        return _Matching(table, scene, start).finish(columns or {})
    tables, suited = (table, *table.others), []
    for each in tables:
        matching = _Matching(each, scene, start)
        try:
            matching.finish(columns or {})
        except _UnclearError:
            suited.append(each)
            continue
        except InputError:
            pass  # It lacks a column that was named, or else its unit is at fault.
        if matching.has_readout and (columns or not each.numbered):
            suited.append(each)
    if len(suited) != 1:
        raise which_table([Path(each.title) for each in suited or tables])
    matches = _Matching(suited[0], scene, start).finish(columns or {})
    matches.notes.append(tr("The measurements are those of {table}.", table=matches.table.title))
    return matches


class _Matching:
    def __init__(self, table: Table, scene: Scene, start: Mapping[str, Any]) -> None:
        self.table, self.scene, self.start = table, scene, start
        self.parts = [parts_of(heading) for heading in table.headings]
        self.meanings: dict[int, Meaning] = {}
        #: The units that need no seeking in a heading.
        self.units: dict[int, str] = {}
        self.notes: list[str] = []

    @property
    def has_readout(self) -> bool:
        return any(map(_is_readout, self.meanings.values()))

    def finish(self, columns: Mapping[Any, Any]) -> Matches:
        table = self.table
        said = {self._column(key): value for key, value in columns.items()}
        self._take_said(said)
        rest = [n for n in range(len(table.headings)) if n not in said]
        if not table.numbered:
            self._take_named(rest)
            self._take_usual([n for n in rest if n not in self.meanings])
        elif not said:
            self._take_time_and_position()
        matched = {n: (self.meanings[n], self._unit(n)) for n in sorted(self.meanings)}
        ignored = [
            heading or tr("column {number}, which has no heading", number=n + 1)
            for n, heading in enumerate(table.headings)
            if n not in matched and ((heading and not table.numbered) or not table.is_empty(n))
        ]
        return Matches(table, matched, ignored, self.notes)

    def _unit(self, n: int) -> str:
        meaning = self.meanings[n]
        if n in self.units or (isinstance(meaning, Entry) and not meaning.numeric):
            return self.units.get(n, "")
        wanted = meaning.declared.unit if isinstance(meaning, Entry) else meaning.unit
        unit, notes = unit_in_heading(wanted, self.table, n, meaning.name)
        self.notes += notes
        return unit

    def _column(self, key: object) -> int:
        """By its heading, with or without the unit, or by its number from 1."""
        table = self.table
        names = [
            (heading, name_and_unit(heading)[0], f"{part.name} {part.label}".strip(), part.name)
            for heading, part in zip(table.headings, self.parts, strict=True)
        ]
        known = [name for spellings in names for name in spellings if name]
        if str(key) not in known and re.fullmatch(r"[0-9]{1,9}", str(key)):
            if 1 <= int(str(key)) <= len(names):
                return int(str(key)) - 1
            problem = tr(
                "{table} has no column {number}. They are numbered from 1 to {count}.",
                table=table.title,
                number=key,
                count=len(names),
            )
            raise InputError(problem)
        # Letter case counts only to tell T from t.
        name = str(key) if str(key) in known else choose("column", key, known, table.title)
        found = [n for n, spellings in enumerate(names) if name in spellings[:2]]
        found = found or [n for n, spellings in enumerate(names) if name in spellings]
        if len(found) > 1:
            problem = tr(
                "{table} has {count} columns named {name}. "
                "Give the whole heading, or the column's number: {numbers}.",
                table=table.title,
                count=len(found),
                name=name,
                numbers=listed([str(n + 1) for n in found]),
            )
            raise _UnclearError(problem)
        return found[0]

    def _take(self, n: int, meaning: Meaning) -> None:
        if (other := self._holder(meaning)) is not None:
            problem = tr(
                "{one} and {other} are both {name}. Rename one, or remove it.",
                one=quoted(self.table.headings[other]),
                other=quoted(self.table.headings[n]),
                name=meaning.name,
            )
            raise _UnclearError(located(self.table.title, f"{problem} {how_to_name(self.table)}"))
        self.meanings[n] = meaning

    def _holder(self, meaning: Meaning) -> int | None:
        def identity(each: Meaning) -> object:
            return each.steps if isinstance(each, Entry) else each.name

        return next((n for n, m in self.meanings.items() if identity(m) == identity(meaning)), None)

    def _take_said(self, said: Mapping[int, Any]) -> None:
        for n, text in sorted((n, str(text)) for n, text in said.items() if text):
            try:
                meaning, unit = self._meaning(text)
            except InputError as error:
                heading = quoted(self.table.headings[n])
                problem = tr("Column {heading}: {error}", heading=heading, error=error)
                raise InputError(problem) from None
            self._take(n, meaning)
            if unit or self.table.headings[n].lower() == meaning.name.lower():
                self.units[n] = unit

    def _take_named(self, columns: Sequence[int]) -> None:
        said = {meaning.name for meaning in self.meanings.values()}
        for n in columns:
            try:
                meaning, unit = self._meaning(self.table.headings[n])
            except InputError:
                continue
            is_run = unit and self.parts[n].names_a_run  # y (Run 1)
            if meaning.name not in said and not is_run and not self._is_error(meaning):
                self._take(n, meaning)
                if not unit:
                    self.units[n] = ""

    def _is_error(self, meaning: Meaning) -> bool:
        """A numerical error is the method's, and says nothing of the parameters."""
        readout = self.scene.all_readouts.get(getattr(meaning, "readout", ""))
        return bool(readout and readout.role == "error")

    def _take_usual(self, columns: Sequence[int]) -> None:
        # Words after the unit name a run if they say so, or if other columns have them too.
        shared = Counter(part.label for part in self.parts)
        spelled_out, long_names = self.has_readout, self.table.long_names
        options = {
            n: found
            for n in columns
            if not (part := self.parts[n]).label or part.names_a_run or shared[part.label] > 1
            for usual in [self._usual(part.name) or self._usual("".join(long_names[n : n + 1]))]
            if (found := [m for m in usual if self._holder(m) is None])
            if not (spelled_out and _is_readout(found[0]))
            if not all(is_missing(str(cell)) for cell in self.table.words(n))
        }
        run = self._run(options)
        of_run = [n for n in options if self.parts[n].label == run]
        times = [n for n in options if options[n] == [_TIME]]
        for n, (meaning, *others) in options.items():
            # Runs may share one column of times.
            is_shared = not self.parts[n].label or times == [n]
            if n not in of_run and not (
                is_shared and all(options[m] != options[n] for m in of_run)
            ):
                continue
            if others:
                raise self._which_readout(n, options[n])
            self._take(n, meaning)
            if _is_readout(meaning) and self.parts[n].name.lower() != meaning.name:
                heading = quoted(self.table.headings[n])
                self.notes.append(
                    tr("{heading} was taken for {name}.", heading=heading, name=meaning.name)
                )

    def _usual(self, name: str) -> list[Meaning]:
        with suppress(InputError):
            meaning = self._named(name)
            return [] if self._is_error(meaning) else [meaning]
        numbers = [key for key in self.scene.all_readouts if not np.ndim(self.start[key])]
        names = usual_meanings(name, numbers)
        for unit in bare_units(name)[:1] if not names else ():  # y_cm
            first = re.escape(re.split("[/ ]", unit)[0])
            if (cut := re.split(rf"[\s_,;:.-]+{first}(?![^\W_])", name)[0]) != name:
                return self._usual(cut)
        return [self._named(name) for name in names]

    def _run(self, options: Mapping[int, list[Meaning]]) -> str:
        """The one run that is to be fitted."""
        chosen = [n for n, meaning in self.meanings.items() if _is_readout(meaning)]
        offered = [n for n, meanings in options.items() if _is_readout(meanings[0])]
        runs = {self.parts[n].label: n for n in reversed(chosen or offered)}
        timed = [self.parts[n].label for n, meaning in self.meanings.items() if meaning == _TIME]
        if timed and timed[0] in runs:
            return timed[0]
        clocks = sum(meanings == [_TIME] for meanings in options.values())
        if len(runs) > 1 and (not chosen or clocks > 1):
            first = min(runs.values())
            problem = tr(
                "{table} has {count} runs side by side: {runs}.",
                table=self.table.title,
                count=len(runs),
                runs=listed([run or self.table.headings[n] for run, n in reversed(runs.items())]),
            )
            typed = tr(
                'Choose one by naming its column, as in --column "{heading}={name}".',
                heading=self.table.headings[first],
                name=(self.meanings.get(first) or options[first][0]).name,
            )
            in_app = tr("Choose one by saying what its column holds.")
            raise _UnclearError(f"{problem} {either(typed, in_app)}")
        return next(iter(runs), "")

    def _which_readout(self, n: int, meanings: Sequence[Meaning]) -> InputError:
        problem = tr(
            "{quoted} could be any of: {names}.",
            quoted=quoted(self.table.headings[n]),
            names=listed([meaning.name for meaning in meanings]),
        )
        typed = tr(
            'Say which, as in --column "{heading}={name}".',
            heading=self.table.headings[n],
            name=meanings[0].name,
        )
        advice = either(typed, how_to_name(self.table))
        return _UnclearError(located(self.table.title, f"{problem} {advice}"))

    def _take_time_and_position(self) -> None:
        """Two bare columns, if the first rises and the scene moves in only one way."""
        filled = [n for n in range(len(self.parts)) if not self.table.is_empty(n)]
        ways = self._usual("position") + self._usual("theta")
        if len(filled) == 2 and len(ways) == 1 and all(np.diff(self.table.numbers(filled[0])) > 0):
            self.meanings = {filled[0]: _TIME, filled[1]: ways[0]}
            note = tr(
                "The columns were taken for time (s) and {name} ({unit}).",
                name=ways[0].name,
                unit=self.scene.all_readouts[ways[0].name].unit,
            )
            self.notes.append(f"{note} {how_to_name(self.table)}")

    def _meaning(self, text: str) -> tuple[Meaning, str]:
        try:  # Whole, first: a circuit has readouts with brackets in their names.
            return self._named(text), ""
        except InputError:
            name, unit = name_and_unit(text)
        # A part's name may have the word that leads to a unit: x(cart in front) / cm.
        for cut in (
            re.finditer(r" ?/ ?| in ", text[:200]) if text[len(name) :][:4] == " in " else ()
        ):
            if cut.start() > len(name):
                with suppress(InputError):
                    return self._named(text[: cut.start()]), text[cut.end() :]
        return self._named(name), unit

    def _named(self, text: str) -> Meaning:
        scene, start = self.scene, self.start
        text = text.strip().removeprefix("'")
        typed = re.sub(r"\s+", "_", text)
        first = re.split(r"\[\d+\]", typed)[0]
        names = ["time", "t", *scene.all_readouts, *scene.params]
        name = first if first in names else readout_like(re.split(r"\[\d+\]", text)[0], names)
        if not name and "." in first and "(" not in first and named_parts(scene):
            return find_entry(scene, text)
        name = name or choose("readout or parameter", first, names)
        if name in scene.params:
            return find_entry(scene, typed)
        if name not in scene.all_readouts:
            return _TIME
        if not re.fullmatch(r"(?:\[\d{1,9}\])*", typed[len(first) :]):
            problem = tr("{value} is not an entry of {name}.", value=quoted(text), name=name)
            raise InputError(problem)
        index = tuple(map(int, re.findall(r"\d+", typed[len(first) :])))
        if isinstance(start[name], str):
            raise InputError(tr("{name} is a word, and only numbers can be fitted.", name=name))
        if start[name] is not None and len(index) != (depth := np.ndim(start[name])):
            example = name + "[0]" * depth
            problem = tr("Name one number of {name}, as in {example}.", name=name, example=example)
            raise InputError(problem)
        return Measured(name, index, scene.all_readouts[name].unit)


def _is_readout(meaning: Meaning) -> bool:
    return isinstance(meaning, Measured) and meaning != _TIME
