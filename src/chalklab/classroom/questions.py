"""A question of a teacher's plan, and finding each student's answer to it."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.entries import Entry, find_entry
from chalklab.authoring.readout_names import readout_named
from chalklab.classroom.answers import Asked, Solution
from chalklab.classroom.instruments import is_share, spread
from chalklab.classroom.unknowns import Unknown
from chalklab.errors import InputError, choose
from chalklab.runtime.batch import Interruption, ending, execute, stretched
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr
from chalklab.text.numbers import number, quantity

USUAL_TOLERANCE = "2 %"


class Question(NamedTuple):
    """Its answer is a `readout` at `until`, or else the `unknown` at this place among them."""

    ask: str
    unit: str
    shown: str
    tolerance: float
    is_share: bool
    unknown: int = 0
    readout: str = ""
    until: Any = None


def question(
    table: Mapping[str, Any], setup: Setup, unknowns: Sequence[Unknown], units: Mapping[str, str]
) -> Question:
    """From a table of a teacher's file. `units` has those of the scene's readouts."""
    known = ("ask", "answer", "until", "tolerance")
    entries = {choose("entry", key, known): value for key, value in table.items()}
    ask, answer, until = entries.get("ask"), entries.get("answer"), entries.get("until")
    if not (isinstance(ask, str) and any(map(str.isalnum, ask))):
        raise InputError(tr('It needs its words, as in: ask = "What is g on this planet?"'))
    if not isinstance(answer, str):
        raise InputError(tr('It needs an unknown or a readout, as in: answer = "gravity"'))
    entry: Entry | None = None
    with suppress(InputError):
        entry = find_entry(setup.scene, answer)
    places = [n for n, each in enumerate(unknowns) if entry and each.steps == entry.steps]
    is_readout = answer.strip().lower() in map(str.lower, units)
    if entry and places and not (is_readout and until is not None):
        if until is not None:
            raise InputError(tr("{name} is an unknown, so it takes no until.", name=answer))
        unit, shown, place, readout = entry.declared.unit, entry.declared.shown, places[0], ""
    elif entry and not is_readout:
        problem = tr(
            "Students can see {name}. Make it an unknown, or ask for a readout.", name=answer
        )
        raise InputError(problem)
    else:
        readout = readout_named(answer, {each.name: "" for each in unknowns} | dict(units))
        declared = setup.scene.all_readouts.get(readout)
        unit, shown, place = units[readout], declared.shown if declared else "", 0
        ending(stretched(setup, until, None), until)
    tolerance = entries.get("tolerance", USUAL_TOLERANCE)
    size = spread(tolerance, "" if is_share(tolerance) else unit, tr("The tolerance"))
    words = " ".join(ask.split())
    return Question(words, unit, shown, size, is_share(tolerance), place, readout, until)


def solve(asked: Question, setup: Setup, unknowns: Sequence[float]) -> Asked:
    """`setup` has one student's true values."""
    value, time = _measured(asked, setup) if asked.readout else (unknowns[asked.unknown], None)
    if asked.is_share:
        within, words = asked.tolerance * abs(value), number(100 * asked.tolerance, 4, True) + " %"
    else:
        within, words = asked.tolerance, quantity(asked.tolerance, asked.unit, trim=True)
    return Asked(asked.unit, asked.shown, words, Solution(value, float(f"{within:.12g}")), time)


def _measured(asked: Question, setup: Setup) -> tuple[float, float]:
    setup = stretched(setup, asked.until, None)
    run = execute(setup, asked.until, None, 1, lambda *_: None)
    runner = run.runner
    if isinstance(runner.failure, Interruption):
        raise KeyboardInterrupt
    if runner.failure:
        raise InputError(runner.failure)
    value = runner.readouts().get(asked.readout)
    if isinstance(value, str | bool | np.ndarray):
        raise InputError(tr("{name} is not a single number.", name=asked.readout))
    if value is None or not math.isfinite(value):
        problem = tr(
            "{name} has no value at t = {time}. Read it at another time.",
            name=asked.readout,
            time=quantity(runner.time, "s", trim=True),
        )
        raise InputError(problem)
    # A height at landing comes out as 1e-16 m, and a student who says 0 is right.
    columns = run.put_off.columns([asked.readout]) if run.put_off else run.record.columns()
    largest = np.nanmax(np.abs(np.append(columns.get(asked.readout, []), value).astype(float)))
    return 0.0 if abs(value) < 1e-9 * largest else float(f"{value:.9g}"), float(runner.time)
