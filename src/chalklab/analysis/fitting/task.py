"""A whole fit, in slices. `chalklab.fit` runs them all at once, and the app a few at a time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from chalklab.analysis.fitting.budget import (
    Budget,
    SlowRunError,
    SpentError,
    more_time,
)
from chalklab.analysis.fitting.data import Observations, observe
from chalklab.analysis.fitting.doubts import Review, with_and
from chalklab.analysis.fitting.offsets import TIME_OFFSET, make_offsets, offset_name
from chalklab.analysis.fitting.params import Free
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Solution
from chalklab.analysis.fitting.shortening import affordable_search
from chalklab.analysis.fitting.statistics import rms
from chalklab.analysis.fitting.table import Table
from chalklab.analysis.fitting.wording import either
from chalklab.authoring.entries import Steps, find_entry, split_values
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.runtime import batch
from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import Setup, make
from chalklab.runtime.slow_work import Slices, each_within
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr


@dataclass(frozen=True)
class Task:
    """The values of the `setup` are the first guesses. It is never a lab: see `open_setup`."""

    setup: Setup
    table: Table
    free: Sequence[Any]
    columns: Any = None
    #: The names of the values that the user gave, and the offsets that they gave.
    given: Sequence[str] = ()
    offsets: Mapping[str, Any] = field(default_factory=dict)
    #: A lab's, each of which must be free or given.
    unknowns: frozenset[str] = frozenset()
    until: Any = None


class Outcome(NamedTuple):
    """`Fit` says what these are. The `predictor` has the rows that were used."""

    predictor: Predictor
    found: Solution
    values: dict[str, float]
    errors: dict[str, float]
    scatter: dict[str, float]
    units: dict[str, str]
    warnings: list[str]
    notes: list[str]


def open_setup(lab: Setup, params: Mapping[str, Any], dt: Any) -> Setup:
    """A lab's scene, made afresh with defaults for its unknowns, whose values are never read."""
    assert isinstance(lab.scene, StandIn)
    kind = find_scene(lab.scene.id)
    given, addressed = split_values(kind, params)
    setup = make(kind, lab.scene.open_values() | given | addressed, None, None, dt, lab.scene.seed)
    return replace(setup, chosen_method=lab.chosen_method)


def solve(task: Task, budget: Budget, threads: int | None) -> Slices[Outcome]:
    """The `budget` shows how far it has come."""
    # A trial may stray where numbers overflow. It is then passed over, so NumPy need not warn.
    return each_within(partial(np.errstate, all="ignore"), _solve(task, budget, threads))


def _solve(task: Task, budget: Budget, threads: int | None) -> Slices[Outcome]:
    setup, scene = task.setup, task.setup.scene
    if not (names := _distinct(task.free, scene)):
        numbers = [name for name, value in scene.values().items() if isinstance(value, float)]
        problem = tr(
            "Name a parameter to free, such as: {names}.", names=", ".join(numbers or scene.params)
        )
        raise InputError(problem)
    own = {name: Free(find_entry(scene, name)) for name in names if not offset_name(name, scene)}
    shifted = [name for name in (*names, *task.offsets) if name not in own]
    setup.refuse_if_unsolvable()
    to_event = batch.ending(setup, task.until).required
    start = Runner(setup).readouts()
    observed = observe(task.table, scene, start, task.columns, to_event, TIME_OFFSET in shifted)
    _check(task, observed, names)
    offsets = make_offsets(shifted, task.offsets, observed)
    freed = [own.get(name) or offsets[name] for name in names]
    known = [offset for name, offset in offsets.items() if name not in names]
    predictor = Predictor(setup, freed, observed, task.until, threads, budget, known)
    try:
        search = yield from affordable_search(predictor)
        found = yield from search.solve()
    except (SlowRunError, SpentError):
        raise InputError(_too_slow(predictor)) from None
    data = search.predictor.data
    if np.isfinite(data.values - found.predicted).sum() <= len(freed):
        problem = tr(
            "The scene has no value of {names} to compare with the data. "
            "Check the times and the fixed parameters, or give a nearer first guess.",
            names=", ".join(m.name for m in data.measured),
        )
        raise InputError(problem)
    review = Review(search, found)
    yield from review.carry_out()
    if data is not observed and data.times is not None:
        problem = tr(
            "The whole track would take too long to fit, so only its first {span:.3g} s were used.",
            span=np.ptp(data.times),
        )
        review.warnings.append(f"{problem} {more_time(budget)}")
    misses = zip(data.measured, rms(review.residuals).tolist(), strict=True)
    return Outcome(
        search.predictor,
        found,
        review.values,
        review.errors,
        {item.name: miss for item, miss in misses},
        {free.name: free.unit for free in freed} | {m.name: m.unit for m in data.measured},
        review.warnings,
        [*scene.remarks, *data.notes, *review.notes],
    )


def _distinct(typed: Iterable[Any], scene: Scene) -> list[str]:
    """The names of what is free. One value may have been given under two addresses."""
    names: dict[str | Steps, str] = {}
    for each in typed:
        if offset := offset_name(each, scene):
            names[offset] = offset
        else:
            entry = find_entry(scene, each)
            names.setdefault(entry.steps, entry.name)
    return list(names.values())


def _too_slow(predictor: Predictor) -> str:
    times, usual = predictor.data.times, predictor.setup.scene.timing.duration
    shifted = predictor.has_own_clock
    if times is not None and not shifted and times.min() > max(usual, np.ptp(times)):
        cause = tr("The times begin at {time:g} s.", time=times.min()) + " "
        cause += either(
            tr("If the motion did not begin at 0, try --free time_offset."),
            tr("If the motion did not begin at 0, fit time_offset too."),
        )
    elif times is not None and np.ptp(times) > batch.PATIENCE * usual:
        cause = tr(
            "The data last {span:.3g} s, and with these values the scene usually lasts "
            "{usual:.3g} s. Check the unit of the times, and the values and first guesses.",
            span=np.ptp(times),
            usual=usual,
        )
    else:
        cause = tr(
            "Check the first guesses, fit fewer rows or a shorter time, or give a larger dt."
        )
    problem = tr("The scene takes too much work to fit.")
    return f"{problem} {cause} {more_time(predictor.budget)}"


def _check(task: Task, data: Observations, free: Sequence[str]) -> None:
    setup, until = task.setup, task.until
    scene, varied = setup.scene, {entry.steps for entry in data.varied}
    chosen = {find_entry(scene, n).steps for n in (*free, *task.given) if not offset_name(n, scene)}
    if twice := sorted(entry.name for entry in data.varied if entry.steps in chosen):
        problem = tr(
            "{name} is a column of the data, so it cannot also be free or given.", name=twice[0]
        )
        typed = tr(
            'If that column is a readout, say which: columns={{"{name}": ...}}, or --column.',
            name=twice[0],
        )
        raise InputError(f"{problem} {either(typed, tr('Leave that column out.'))}")
    for entry in (find_entry(scene, name) for name in sorted(task.unknowns)):
        if any(entry.steps[: len(steps)] == steps for steps in varied | chosen):
            continue
        cure = (
            either(tr("Free it, or give it a value."), tr("Tick it, or give it a value."))
            if entry.numeric
            else tr("Give all of it, with first guesses.")
        )
        raise InputError(tr("{name} is an unknown of this lab.", name=entry.name) + " " + cure)
    if data.times is not None and until is not None:
        raise InputError(tr("The data have their own times, so until can only be an event."))
    if data.times is None and not varied and setup.model.methods and until is None:
        first = data.measured[0]
        if Runner(setup).readouts()[first.readout] is not None:
            problem = tr(
                "The data have no column of times, and {name} changes with time.", name=first.name
            )
            typed = tr(
                'Name the column t, or map it: columns={"Zeit": "t"}, or --column Zeit=t. '
                "If each row is a trial, say when it was read with until."
            )
            in_app = tr("Choose that column. If each row is a trial, say when it was read.")
            raise InputError(f"{problem} {either(typed, in_app)}")
    if (count := int(np.isfinite(data.values).sum())) <= len(free):
        problem = tr(
            "Fitting {names} takes at least {needed} measurements, not {count}.",
            names=with_and(free),
            needed=len(free) + 1,
            count=count,
        )
        raise InputError(problem)
