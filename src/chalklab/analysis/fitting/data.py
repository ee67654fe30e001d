"""From a table's columns to the times, parameters and readouts of a scene, in its units."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from chalklab.analysis.fitting.params import Entry, Steps, find_entry
from chalklab.authoring.scene import Scene
from chalklab.authoring.units import to_number
from chalklab.errors import InputError, choose, located, quoted
from chalklab.formats.files import typed_path
from chalklab.formats.measurements import name_and_unit, read_measurements
from chalklab.formats.tables import flat_columns
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later

_HOW = tr_later('Say what a column holds with columns={"Pos Y": "y"}, or --column "Pos Y=y".')


class Table(NamedTuple):
    """A file or arrays. `places` names each row for messages, and a column goes by its number."""

    title: str
    headings: list[str]
    places: list[str]
    numbers: Callable[[int], Array]
    words: Callable[[int], list[Any]]
    notes: list[str]


class Measured(NamedTuple):
    """A readout, or one entry of it."""

    readout: str
    entry: tuple[int, ...]
    unit: str

    @property
    def name(self) -> str:
        return self.readout + "".join(f"[{n}]" for n in self.entry)


@dataclass(frozen=True)
class Observations:
    """Rows in order of their parameters and then their times. A blank is NaN."""

    measured: list[Measured]
    #: (rows, measured)
    values: Array
    times: Array | None
    #: The parameters that the table sets, and each row's values of them.
    varied: list[Entry]
    settings: list[dict[Steps, Any]]
    notes: list[str]


def as_table(data: Any) -> Table:
    if isinstance(data, str | os.PathLike):
        file = read_measurements(typed_path(data))
        return Table(
            str(file.path),
            file.headings,
            [tr("{place}, line {line}", place=file.path, line=row.line) for row in file.rows],
            file.numbers,
            lambda n: [row.cells[n] for row in file.rows],
            file.notes,
        )
    if not hasattr(data, "items"):
        problem = tr(
            "The data must be a file, a dict of arrays or a DataFrame, not {value}.",
            value=quoted(data),
        )
        raise InputError(problem)
    pairs = [(str(heading), _array(heading, column)) for heading, column in data.items()]
    index: Any = getattr(data, "index", None)
    if isinstance(getattr(index, "name", None), str) and index.name not in dict(pairs):
        pairs.append((index.name, np.asarray(index)))
    flat = [
        (f"{label} ({unit})" if unit else label, values)
        for heading, column in pairs
        for name, unit in [name_and_unit(heading) if column.ndim > 1 else (heading, "")]
        for label, values in flat_columns(name, column)
    ]
    lengths = {len(values): heading for heading, values in flat}
    if not lengths:
        raise InputError(tr("The data's columns must have one length: there are none."))
    if len(lengths) > 1:
        found = (tr("{column} has {length}", column=name, length=n) for n, name in lengths.items())
        raise InputError(
            tr("The data's columns must have one length: {lengths}.", lengths=", ".join(found))
        )
    places = [tr("Row {number} of the data", number=n) for n in range(next(iter(lengths)))]
    return Table(
        tr("The data"),
        [heading for heading, _ in flat],
        places,
        lambda n: _floats(*flat[n]),
        lambda n: flat[n][1].tolist(),
        [],
    )


def _array(heading: object, column: Any) -> Array:
    try:
        if hasattr(column, "isna") and column.hasnans:  # Pandas has blanks of its own.
            column = column.astype(object).where(column.notna(), None)
        if (array := np.asarray(column)).ndim:
            return array
    except ValueError:
        pass
    problem = tr(
        "The data's {heading} must be a list or array, a value for each row.",
        heading=quoted(heading),
    )
    raise InputError(problem)


def _floats(heading: str, column: Array) -> Array:
    try:
        if column.dtype.kind in "mMc":
            raise TypeError(tr("it holds {type}", type=column.dtype))
        values = column.astype(float)
    except (TypeError, ValueError) as error:
        problem = tr(
            "The data's {heading} must be numbers: {error}.", heading=quoted(heading), error=error
        )
        raise InputError(problem) from None
    if np.isinf(values).any():
        raise InputError(tr("The data's {heading} has an infinite value.", heading=quoted(heading)))
    return values


def observe(
    table: Table,
    scene: Scene,
    start: Mapping[str, Any],
    columns: Any,
    to_event: bool,
    own_clock: bool = False,
) -> Observations:
    """`start` is the scene's readouts at time zero, which show their shapes.

    If runs go `to_event`, a column of times says when it came, and is a measurement like the rest.
    Data with their `own_clock` have an offset of time, so their times may be negative.
    """
    matched, ignored = _match(table, scene, start, columns)
    times, varied, measured, values = None, [], [], []
    for n, (meaning, unit) in matched.items():
        if isinstance(meaning, Entry):
            wanted = meaning.declared.unit
            cells = _in(wanted, unit, table, n).tolist() if meaning.numeric else table.words(n)
            varied.append((meaning, cells))
        elif meaning.readout == "time" and not to_event:
            times = _in("s", unit, table, n)
        elif np.isnan(column := _in(meaning.unit, unit, table, n)).all():
            ignored.append(table.headings[n])
        else:
            measured.append(meaning)
            values.append(column)
    if not measured:
        problem = tr(
            "{table} has no column of numbers named after a readout of {scene}. "
            "It has {columns}; the readouts are {readouts}.",
            table=table.title,
            scene=scene.id,
            columns=_listed(table.headings),
            readouts=_listed(list(scene.all_readouts)),
        )
        sentences = [problem, tr(_HOW)]
        if varied and times is not None:
            sentences.append(tr("If the times are an event's, name it in until."))
        raise InputError(" ".join(sentences))
    notes = [tr("Columns left out: {columns}.", columns=_listed(ignored))] if ignored else []
    data = np.column_stack(values)
    used = [row for row in range(len(data)) if not np.isnan(data[row]).all()]
    needed = [cells for _, cells in varied] + ([] if times is None else [times])
    rows = [row for row in used if not any(_blank(cells[row]) for cells in needed)]
    if lost := sorted(set(used) - set(rows)):
        note = tr_later("{row} lacks a time or parameter, and was left out.")
        if lost[1:]:
            note = tr_later(
                "{row} lacks a time or parameter, and was left out, as were {count} more like it."
            )
        notes.append(tr(note, row=table.places[lost[0]], count=len(lost) - 1))
    settings = {row: _setting(table.places[row], varied, row) for row in rows}
    if times is not None and not own_clock and (early := [row for row in rows if times[row] < 0]):
        problem = tr(
            "the time is {time:g} s, but a scene starts at 0. "
            "Count time from the start of the motion, or let the fit find it: --free time_offset.",
            time=times[early[0]],
        )
        raise InputError(located(table.places[early[0]], problem))
    rows.sort(key=lambda row: [cells[row] for cells in needed])
    return Observations(
        measured,
        data[rows],
        None if times is None else times[rows],
        [entry for entry, _ in varied],
        [settings[row] for row in rows],
        table.notes + notes,
    )


def _blank(cell: Any) -> bool:
    return cell is None or cell == "" or cell != cell


def _listed(names: Sequence[str]) -> str:
    names = [name for name in names if name]
    if names[20:]:
        return tr("{names} and {count} more", names=", ".join(names[:20]), count=len(names) - 20)
    return ", ".join(names)


def _setting(place: str, varied: Sequence[tuple[Entry, list[Any]]], row: int) -> dict[Steps, Any]:
    try:
        return {
            entry.steps: cells[row] if entry.steps[1:] else entry.declared.convert(cells[row])
            for entry, cells in varied
        }
    except InputError as error:
        raise InputError(located(place, error)) from None


def _in(wanted: str, unit: str, table: Table, n: int) -> Array:
    """A column in the unit wanted. Two values settle it, even for degrees Celsius."""
    values = table.numbers(n)
    name = located(table.title, tr("one step of {column}", column=quoted(table.headings[n])))
    if unit in ("", "1", "-", wanted):
        return values
    try:
        one = to_number(f"1 {unit}", wanted, name)
    except InputError:
        if not unit.isupper():
            raise
        one = to_number(f"1 {(unit := unit.lower())}", wanted, name)
    zero = to_number(f"0 {unit}", wanted, name)
    return zero + values * (one - zero)


def _match(
    table: Table, scene: Scene, start: Mapping[str, Any], columns: Any
) -> tuple[dict[int, tuple[Measured | Entry, str]], list[str]]:
    """What each column holds and its unit, and the headings of the others."""
    if not isinstance(columns, Mapping | None):
        problem = tr("columns must be a dict, not {value}.", value=quoted(columns))
        raise InputError(f"{problem} {tr(_HOW)}")
    said = {_column_of(table, key): value for key, value in (columns or {}).items()}
    matched: dict[int, tuple[Measured | Entry, str]] = {}
    taken: dict[str, int] = {}
    ignored = []
    for n in sorted(range(len(table.headings)), key=lambda n: n not in said):
        heading = table.headings[n]
        try:
            meaning, unit = _meaning(scene, start, str(said.get(n, heading) or ""))
        except InputError as error:
            if said.get(n):
                problem = tr("Column {heading}: {error}", heading=quoted(heading), error=error)
                raise InputError(problem) from None
            if heading or not all(map(_blank, table.words(n))):
                ignored.append(heading or tr("column {number}, which has no heading", number=n + 1))
            continue
        other = taken.setdefault(meaning.name, n)
        readout = scene.all_readouts.get(meaning.readout) if isinstance(meaning, Measured) else None
        if n in said and not unit and heading.lower() != meaning.name.lower():
            unit = name_and_unit(heading)[1]
        # A numerical error is the method's, and says nothing of the parameters.
        if n not in said and (other in said or (readout and readout.role == "error")):
            ignored.append(heading)
        elif other != n:
            problem = tr(
                "{one} and {other} are both {name}. Rename one, or remove it.",
                one=quoted(table.headings[other]),
                other=quoted(heading),
                name=meaning.name,
            )
            raise InputError(located(table.title, f"{problem} {tr(_HOW)}"))
        else:
            matched[n] = meaning, unit
    return dict(sorted(matched.items())), ignored


def _column_of(table: Table, key: object) -> int:
    """By its heading, with or without the unit. Letter case counts only to tell T from t."""
    names = [(heading, name_and_unit(heading)[0]) for heading in table.headings]
    known = [name for pair in names for name in pair if name]
    name = key if key in known else choose("column", key, known, table.title)
    found = [n for n, pair in enumerate(names) if name in pair]
    if len(found) > 1:
        problem = tr(
            "{table} has {count} columns named {name}. Rename them.",
            table=table.title,
            count=len(found),
            name=name,
        )
        raise InputError(problem)
    return found[0]


def _meaning(scene: Scene, start: Mapping[str, Any], text: str) -> tuple[Measured | Entry, str]:
    try:  # Whole, first: a circuit has readouts with brackets in their names.
        return _named(scene, start, text), ""
    except InputError:
        name, unit = name_and_unit(text)
        return _named(scene, start, name), unit


def _named(scene: Scene, start: Mapping[str, Any], text: str) -> Measured | Entry:
    typed = re.sub(r"\s+", "_", text.strip().removeprefix("'"))
    first = re.split(r"\[\d+\]", typed)[0]
    names = ["time", "t", *scene.all_readouts, *scene.params]
    name = first if first in names else choose("readout or parameter", first, names)
    if name in scene.params:
        return find_entry(scene, typed)
    if name not in scene.all_readouts:
        return Measured("time", (), "s")
    if not re.fullmatch(r"(?:\[\d{1,9}\])*", typed[len(first) :]):
        raise InputError(tr("{value} is not an entry of {name}.", value=quoted(text), name=name))
    index = tuple(map(int, re.findall(r"\d+", typed[len(first) :])))
    if isinstance(start[name], str):
        raise InputError(tr("{name} is a word, and only numbers can be fitted.", name=name))
    if start[name] is not None and len(index) != (depth := np.ndim(start[name])):
        problem = tr(
            "Name one number of {name}, as in {example}.", name=name, example=name + "[0]" * depth
        )
        raise InputError(problem)
    return Measured(name, index, scene.all_readouts[name].unit)
