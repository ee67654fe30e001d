"""What a table holds for a scene, and what in the scene could be fitted to it."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from chalklab.analysis.fitting.columns import match_columns
from chalklab.analysis.fitting.data import Observations, observe
from chalklab.analysis.fitting.offsets import SUFFIX, TIME_OFFSET, offset_columns
from chalklab.analysis.fitting.table import Table
from chalklab.analysis.fitting.task import Task
from chalklab.authoring.entries import Entry, find_entry, leaves, parameter
from chalklab.authoring.part_values import part_lists, part_values
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.runtime.batch import ending
from chalklab.runtime.frames import in_panel
from chalklab.runtime.runner import Runner
from chalklab.text.messages import tr

#: A menu can offer only so many of a crowd's values, and of one array's.
_MOST_VALUES, _MOST_ENTRIES = 200, 12


class Survey(NamedTuple):
    #: Of a file's several tables, the one that was taken.
    table: Table
    #: The columns that are not empty, by number from 0.
    filled: list[int]
    #: What each was taken for, and its unit. None if the user has to say.
    taken: dict[int, tuple[str, str]] | None
    #: Names with their labels: what a column can hold, and what can be fitted.
    meanings: dict[str, str]
    fittable: dict[str, str]
    #: Those of the last that are offsets.
    offsets: list[str]
    data: Observations | None
    problem: str
    #: Whether each row may be a run of its own, and the events that could end one.
    may_be_trials: bool
    events: tuple[str, ...]


def survey(task: Task) -> Survey:
    setup, scene, table = task.setup, task.setup.scene, task.table
    start = Runner(setup).readouts()
    numbers = {entry.name: _label(entry) for entry in _numbers(scene)}
    meanings = {"time": tr("Time"), **dict(_readouts(scene, start))}
    meanings |= {name: label for name, label in numbers.items() if name not in meanings}
    fittable = {name: _label(find_entry(scene, name)) for name in sorted(task.unknowns)} | numbers
    fittable = {n: fittable[n] for n in fittable if isinstance(find_entry(scene, n).value, float)}
    taken, data, offsets, problem, trials = None, None, [], "", False
    try:
        table, matched, *_ = match_columns(table, scene, start, task.columns)
        taken = {
            n: (each.name, unit or (each.declared.unit if isinstance(each, Entry) else each.unit))
            for n, (each, unit) in matched.items()
        }
        held = [each for each, _ in matched.values()]
        has_time = any(each.name == "time" for each in held)
        trials = any(isinstance(each, Entry) for each in held) or bool(held and not has_time)
        to_event = ending(setup, task.until).required
        data = observe(task.table, scene, start, task.columns, to_event, own_clock=True)
        if not len(data.values):
            raise InputError(tr("No row has both a measurement and its time or parameters."))
        offsets = [name for name in offset_columns(data) if name not in scene.params]
        fittable |= {name: _offset_label(name) for name in offsets}
    except InputError as error:
        data, problem = None, str(error)
    filled = [n for n in range(len(table.headings)) if not table.is_empty(n)]
    runs = trials and bool(setup.model.methods), tuple(setup.model.event_names)
    return Survey(table, filled, taken, meanings, fittable, offsets, data, problem, *runs)


def _numbers(scene: Scene) -> Iterator[Entry]:
    """The panel's parameters, the others, and then the values inside lists."""
    names = sorted(scene.params, key=lambda name: not in_panel(scene, scene.params[name].panel))
    inner = (leaf for leaf in leaves(scene) if leaf.steps[1:])
    if part_lists(scene):
        # A mass or a friction is more often sought than a place, or than what is zero.
        values = part_values(scene).values()
        ranked = sorted(values, key=lambda each: not (each.numeric and each.value))
        inner = (leaf for entry in ranked for leaf in entry.leaves())
    entries = chain((parameter(scene, name) for name in names), inner)
    return islice((e for e in entries if e.numeric and e.value is not None), _MOST_VALUES)


def _readouts(scene: Scene, start: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, readout in scene.all_readouts.items():
        if isinstance(start[name], str) or readout.role == "error":
            continue
        for index in islice(np.ndindex(np.shape(start[name])), _MOST_ENTRIES):
            whole = name + "".join(f"[{n}]" for n in index)
            yield whole, _named(tr(readout.label), whole)


def _label(entry: Entry) -> str:
    return entry.name if entry.steps[1:] else _named(tr(entry.declared.label), entry.name)


def _offset_label(name: str) -> str:
    if name == TIME_OFFSET:
        return _named(tr("When the motion began"), name)
    return _named(tr("The zero of {readout}", readout=name.removesuffix(SUFFIX)), name)


def _named(label: str, name: str) -> str:
    """A warning goes by the name, so that is shown too."""
    return label if label.lower() == name.replace("_", " ").lower() else f"{label} ({name})"
