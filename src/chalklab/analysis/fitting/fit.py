"""Fitting a scene's parameters to measurements."""

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.analysis.fitting import plot as fitting_plot
from chalklab.analysis.fitting.budget import (
    USUAL_TIME_LIMIT,
    Budget,
    SlowRunError,
    SpentError,
    more_time,
)
from chalklab.analysis.fitting.data import Observations, as_table, observe
from chalklab.analysis.fitting.doubts import Review, with_and
from chalklab.analysis.fitting.offsets import TIME_OFFSET, make_offsets, offset_name
from chalklab.analysis.fitting.params import Free
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Solution
from chalklab.analysis.fitting.shortening import affordable_search
from chalklab.analysis.fitting.statistics import rms
from chalklab.authoring.entries import Steps, find_entry, split_values
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.opening import resolve
from chalklab.runtime import batch
from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.jupyter import new_figure
from chalklab.runtime.progress import Progress
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import Setup, Target, Time, duration, make, thread_count
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr, tr_count
from chalklab.text.numbers import number, unit_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Fit:
    """The best values of the free parameters. Numbers are SI, except that angles are in degrees."""

    def __init__(self, predictor: Predictor, found: Solution, review: Review) -> None:
        self._predictor, self._found = predictor, found
        data, misses = predictor.data, rms(review.residuals)
        self.scene: str = predictor.setup.scene.id
        self.values: dict[str, float] = review.values
        #: Standard errors. One is infinite if the data do not decide that value.
        self.errors: dict[str, float] = review.errors
        #: For each readout, the root mean square of data minus fit.
        self.scatter: dict[str, float] = {
            item.name: float(miss) for item, miss in zip(data.measured, misses, strict=True)
        }
        self.units: dict[str, str] = {free.name: free.unit for free in predictor.free}
        self.units |= {item.name: item.unit for item in data.measured}
        #: Reasons to doubt the values, and then what was left out of the data.
        self.warnings: list[str] = review.warnings
        self.notes: list[str] = [*predictor.setup.scene.remarks, *data.notes, *review.notes]

    def __repr__(self) -> str:
        doubts = (tr("Warning: {doubt}", doubt=doubt) for doubt in self.warnings)
        return "\n".join([*report(self), *doubts, *self.notes])

    def plot(self) -> "Figure":
        """Each readout's data and fit, and beneath them the residuals."""
        return draw(self, new_figure())


def fit(
    scene: Target,
    data: Any,
    /,
    free: str | Iterable[str] = (),
    *,
    columns: Mapping[str, str | None] | None = None,
    preset: str | None = None,
    method: str | None = None,
    dt: Time = None,
    until: Time = None,
    seed: int | None = None,
    threads: int | None = None,
    time_limit: Time = None,
    **params: Any,
) -> Fit:
    """Vary the `free` parameters until the scene agrees with `data`: a file, dict or DataFrame.

    Columns match readouts and parameters by name, or as `columns` says. A value given for a free
    parameter is its first guess. With no column of times, each row is a run `until` its end.

    Free `time_offset` if the data's clock does not start with the motion, or `y_offset` if their
    `y` has another origin. The search is cut short, with a warning, within `time_limit` (120 s).

    >>> drop = {"t": [0.5, 1, 1.5], "y (cm)": [1980, 1920, 1820]}
    >>> round(fit("free-fall", drop, "gravity", preset="dropped").values["gravity"], 4)
    1.6
    """
    if time_limit is not None and "time_limit" in _scene_of(scene, preset).params:
        params, time_limit = params | {"time_limit": time_limit}, None  # A user's scene has it.
    settings = preset, method, dt, until, seed, threads, time_limit
    result = fit_scene(scene, data, free, columns, params, *settings)
    for doubt in result.warnings:
        warnings.warn(doubt, stacklevel=2)
    return result


class _Runs(Progress):
    def count(self) -> None:
        self._done += 1

    def _text(self) -> str:
        if self._done > 1:
            return tr_count(
                "{title}: {count} run", "{title}: {count} runs", int(self._done), title=self._title
            )
        return super()._text()


def fit_scene(
    target: Target,
    data: Any,
    free: Any,
    columns: Any,
    params: Mapping[str, Any],
    preset: Any,
    method: Any,
    dt: Any,
    until: Any,
    seed: Any,
    threads: Any,
    time_limit: Any,
    noisy: bool = False,
) -> Fit:
    table = as_table(data)
    budget = Budget(USUAL_TIME_LIMIT if time_limit is None else duration("time_limit", time_limit))
    params, given_offsets = _without_offsets(target, params, preset)
    setup, unknowns = _without_unknowns(target, params, preset, method, dt, seed)
    scene = setup.scene
    typed = [free] if isinstance(free, str) or not isinstance(free, Iterable) else free
    names = _distinct(typed, scene)
    if not names:
        numbers = [name for name, value in scene.values().items() if isinstance(value, float)]
        problem = tr(
            "Name a parameter to free, such as: {names}.", names=", ".join(numbers or scene.params)
        )
        raise InputError(problem)
    own = {name: Free(find_entry(scene, name)) for name in names if not offset_name(name, scene)}
    shifted = [name for name in (*names, *given_offsets) if name not in own]
    with _Runs(tr("fit {scene}", scene=scene.id), always=noisy) as progress:
        setup.refuse_if_unsolvable()
        to_event = batch.ending(setup, until).required
        start = Runner(setup).readouts()
        observed = observe(table, scene, start, columns, to_event, TIME_OFFSET in shifted)
        _check(observed, setup, names, [*params], unknowns, until)
        offsets = make_offsets(shifted, given_offsets, observed)
        freed = [own.get(name) or offsets[name] for name in names]
        known = [offset for name, offset in offsets.items() if name not in names]
        return _solved(
            Predictor(
                setup, freed, observed, until, thread_count(threads), progress.count, budget, known
            )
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


def _solved(predictor: Predictor) -> Fit:
    try:
        search = affordable_search(predictor)
        found = search.solve()
    except (SlowRunError, SpentError):
        raise InputError(_too_slow(predictor)) from None
    data = search.predictor.data
    if np.isfinite(data.values - found.predicted).sum() <= len(predictor.free):
        problem = tr(
            "The scene has no value of {names} to compare with the data. "
            "Check the times and the fixed parameters, or give a nearer first guess.",
            names=", ".join(m.name for m in data.measured),
        )
        raise InputError(problem)
    result = Fit(search.predictor, found, Review(search, found))
    if data is not predictor.data and data.times is not None:
        problem = tr(
            "The whole track would take too long to fit, so only its first {span:.3g} s were used.",
            span=np.ptp(data.times),
        )
        result.warnings.append(f"{problem} {more_time(predictor.budget)}")
    return result


def _too_slow(predictor: Predictor) -> str:
    times, usual = predictor.data.times, predictor.setup.scene.timing.duration
    shifted = predictor.has_own_clock
    if times is not None and not shifted and times.min() > max(usual, np.ptp(times)):
        cause = tr(
            "The times begin at {time:g} s. If the motion did not begin at 0, try "
            "--free time_offset.",
            time=times.min(),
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


def _scene_of(target: Target, preset: Any) -> Scene:
    return resolve(target, None, preset).scene


def _without_offsets(
    target: Target, params: Mapping[str, Any], preset: Any
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values that are the scene's, and those that are offsets."""
    if not any("offset" in name.lower() for name in params):
        return dict(params), {}
    scene = _scene_of(target, preset)
    names = {typed: offset_name(typed, scene) for typed in params}
    offsets = {name: params[typed] for typed, name in names.items() if name}
    return {typed: params[typed] for typed, name in names.items() if not name}, offsets


def _without_unknowns(
    target: Target, params: Mapping[str, Any], preset: Any, method: Any, dt: Any, seed: Any
) -> tuple[Setup, frozenset[str]]:
    """A lab's scene is made afresh with defaults for its unknowns, whose values are never read."""
    if str(target).lower().endswith((".toml", ".chalk")) and (lab := resolve(target)).hidden:
        lab = resolve(target, None, preset, method, dt, seed)
        kind = find_scene(lab.scene.id)
        assert isinstance(lab.scene, StandIn)
        given, addressed = split_values(kind, params)
        values = lab.scene.open_values() | given | addressed
        setup = make(kind, values, None, None, dt, lab.scene.seed)
        return replace(setup, chosen_method=lab.chosen_method), lab.hidden
    return resolve(target, params, preset, method, dt, seed), frozenset()


def _check(
    data: Observations,
    setup: Setup,
    free: Sequence[str],
    given: Sequence[str],
    unknowns: frozenset[str],
    until: object,
) -> None:
    scene, varied = setup.scene, {entry.steps for entry in data.varied}
    chosen = {find_entry(scene, n).steps for n in (*free, *given) if not offset_name(n, scene)}
    if twice := sorted(entry.name for entry in data.varied if entry.steps in chosen):
        problem = tr(
            "{name} is a column of the data, so it cannot also be free or given. "
            'If that column is a readout, say which: columns={{"{name}": ...}}, or --column.',
            name=twice[0],
        )
        raise InputError(problem)
    for entry in (find_entry(scene, name) for name in sorted(unknowns)):
        if any(entry.steps[: len(steps)] == steps for steps in varied | chosen):
            continue
        cure = (
            tr("Free it, or give it a value.")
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
                "The data have no column of times, and {name} changes with time. Name the "
                'column t, or map it: columns={{"Zeit": "t"}}, or --column Zeit=t. '
                "If each row is a trial, say when it was read with until.",
                name=first.name,
            )
            raise InputError(problem)
    if (count := int(np.isfinite(data.values).sum())) <= len(free):
        problem = tr(
            "Fitting {names} takes at least {needed} measurements, not {count}.",
            names=with_and(free),
            needed=len(free) + 1,
            count=count,
        )
        raise InputError(problem)


def with_error(value: float, error: float, unit: str) -> str:
    """The error to two figures, and the value to the same decimal place.

    >>> with_error(9.8123, 0.0456, "m/s^2"), with_error(1.6021e-19, 3e-22, "C")
    ('9.812 ± 0.046 m/s²', '1.6021e−19 ± 3.0e−22 C')
    """
    if 1e-6 <= error < 10 and abs(value) < 1e10:
        places = 1 - math.floor(math.log10(error))
        both = f"{value:z.{places}f} ± {error:.{places}f}".replace("-", "−")
        return f"{both} {unit_text(unit)}".strip()
    digits = 4
    if value and 0 < error < math.inf:
        digits = 2 + math.floor(math.log10(abs(value))) - math.floor(math.log10(error))
    shown = number(value, min(digits, 9)) if digits > 0 else "0"
    return f"{shown} ± {number(error, 2)} {unit_text(unit)}".strip()


def _estimates(result: Fit) -> list[str]:
    return [
        f"{name} = {with_error(value, result.errors[name], result.units[name])}"
        for name, value in result.values.items()
    ]


def report(result: Fit) -> list[str]:
    scatter = [
        f"{name} {number(miss, 2)} {unit_text(result.units[name])}".strip()
        for name, miss in result.scatter.items()
    ]
    scene, rows = result.scene, len(result._found.predicted)
    misses = ", ".join(scatter[:6]) + (", ..." if scatter[6:] else "")
    return [
        tr("Fit of {scene} to {rows:,} rows, with standard errors:", scene=scene, rows=rows),
        *(f"  {line}" for line in _estimates(result)),
        tr("Scatter about the fit: {scatter}", scatter=misses),
    ]


def draw(result: Fit, figure: "Figure") -> "Figure":
    fitting_plot.draw(figure, result._predictor, result._found, _estimates(result))
    return figure
