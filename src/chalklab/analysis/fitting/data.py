"""From a table's columns to the times, parameters and readouts of a scene, in its units."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from chalklab.analysis.fitting.column_units import in_unit
from chalklab.analysis.fitting.columns import how_to_name, listed, match_columns
from chalklab.analysis.fitting.table import Measured, Table, is_blank
from chalklab.analysis.fitting.wording import either
from chalklab.authoring.entries import Entry, Steps
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError, located, quoted
from chalklab.formats.files import typed_path
from chalklab.formats.headings import name_and_unit
from chalklab.formats.measurements import Measurements, read_all_measurements
from chalklab.formats.tables import flat_columns
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later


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
        return from_file(read_all_measurements(typed_path(data)))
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


def from_file(tables: Sequence[Measurements]) -> Table:
    first, *others = map(_from_sheet, tables)
    return first._replace(others=tuple(others))


def _from_sheet(file: Measurements) -> Table:
    return Table(
        str(file.path),
        file.headings,
        [tr("{place}, line {line}", place=file.path, line=row.line) for row in file.rows],
        file.numbers,
        lambda n: [row.cells[n] for row in file.rows],
        file.notes,
        file.numbered,
        file.long_names,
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
    table, matched, ignored, remarks = match_columns(table, scene, start, columns)
    times, varied, measured, values = None, [], [], []
    for n, (meaning, unit) in matched.items():
        if isinstance(meaning, Entry):
            wanted = meaning.declared.unit
            cells = in_unit(wanted, unit, table, n).tolist() if meaning.numeric else table.words(n)
            varied.append((meaning, cells))
        elif meaning.readout == "time" and not to_event:
            times = in_unit("s", unit, table, n)
        elif np.isnan(column := in_unit(meaning.unit, unit, table, n)).all():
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
            columns=listed(table.headings),
            readouts=listed(list(scene.all_readouts)),
        )
        sentences = [problem, how_to_name(table)]
        if varied and times is not None:
            typed = tr("If the times are an event's, name it in until.")
            sentences.append(either(typed, tr("If the times are an event's, say which.")))
        raise InputError(" ".join(sentences))
    notes = [tr("Columns left out: {columns}.", columns=listed(ignored))] if ignored else []
    data = np.column_stack(values)
    used = [row for row in range(len(data)) if not np.isnan(data[row]).all()]
    needed = [cells for _, cells in varied] + ([] if times is None else [times])
    rows = [row for row in used if not any(is_blank(cells[row]) for cells in needed)]
    if lost := sorted(set(used) - set(rows)):
        note = tr_later("{row} lacks a time or parameter, and was left out.")
        if lost[1:]:
            note = tr_later(
                "{row} lacks a time or parameter, and was left out, as were {count} more like it."
            )
        notes.append(tr(note, row=table.places[lost[0]], count=len(lost) - 1))
    settings = {row: _setting(table.places[row], varied, row) for row in rows}
    if times is not None and not own_clock and (early := [row for row in rows if times[row] < 0]):
        problem = tr("the time is {time:g} s, but a scene starts at 0.", time=times[early[0]])
        cure = either(
            tr(
                "Count time from the start of the motion, or let the fit find it: "
                "--free time_offset."
            ),
            tr("Count time from the start of the motion, or fit time_offset."),
        )
        raise InputError(located(table.places[early[0]], f"{problem} {cure}"))
    rows.sort(key=lambda row: [cells[row] for cells in needed])
    return Observations(
        measured,
        data[rows],
        None if times is None else times[rows],
        [entry for entry, _ in varied],
        [settings[row] for row in rows],
        table.notes + remarks + notes,
    )


def _setting(place: str, varied: Sequence[tuple[Entry, list[Any]]], row: int) -> dict[Steps, Any]:
    try:
        return {
            entry.steps: cells[row] if entry.steps[1:] else entry.declared.convert(cells[row])
            for entry, cells in varied
        }
    except InputError as error:
        raise InputError(located(place, error)) from None
