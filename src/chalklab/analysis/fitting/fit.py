"""Fitting a scene's parameters to measurements."""

import math
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.analysis.fitting import plot as fitting_plot
from chalklab.analysis.fitting.data import Observations, as_table, observe
from chalklab.analysis.fitting.params import Free, find_entry
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.search import Search, Solution
from chalklab.analysis.fitting.statistics import Uncertainty, misfits, rms, uncertainty
from chalklab.errors import InputError, quoted
from chalklab.opening import resolve
from chalklab.physics.vectors import Array
from chalklab.runtime import batch
from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.jupyter import new_figure
from chalklab.runtime.progress import Progress
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import Setup, Target, Time, make, thread_count
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import number, unit_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POOR_FITS = {
    "large": tr_later("The fit is poor: the residuals of {names} are nearly as large as the data."),
    "patterned": tr_later(
        "The fit is poor: the residuals of {names} follow a pattern, where noise would scatter."
    ),
}


class Fit:
    """The best values of the free parameters. Numbers are SI, except that angles are in degrees."""

    def __init__(self, predictor: Predictor, found: Solution, scales: Array) -> None:
        self._predictor, self._found = predictor, found
        data, free = predictor.data, predictor.free
        residuals = data.values - found.predicted
        spread = uncertainty(residuals, found.slopes, scales)
        errors = np.maximum(spread.errors, found.grain)
        at = list(zip(free, found.place.tolist(), errors.tolist(), strict=True))
        self.scene: str = predictor.setup.scene.id
        self.values: dict[str, float] = {f.name: f.value(place) for f, place, _ in at}
        #: Standard errors. One is infinite if the data do not decide that value.
        self.errors: dict[str, float] = {f.name: f.slope(place) * e for f, place, e in at}
        #: For each readout, the root mean square of data minus fit.
        self.scatter: dict[str, float] = {
            item.name: float(miss) for item, miss in zip(data.measured, rms(residuals), strict=True)
        }
        self.units: dict[str, str] = {f.name: f.declared.unit for f in free}
        self.units |= {item.name: item.unit for item in data.measured}
        #: Reasons to doubt the values, and then what was left out of the data.
        self.warnings: list[str] = [
            *_doubts_of_values(self, spread),
            *_doubts_of_model(data, residuals, scales),
        ]
        self.notes: list[str] = [*predictor.setup.scene.remarks, *data.notes]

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
    **params: Any,
) -> Fit:
    """Vary the `free` parameters until the scene agrees with `data`: a file, dict or DataFrame.

    Columns match readouts and parameters by name, or as `columns` says. A value given for a free
    parameter is its first guess. With no column of times, each row is a run `until` its end.

    >>> drop = {"t": [0.5, 1, 1.5], "y (cm)": [1980, 1920, 1820]}
    >>> round(fit("free-fall", drop, "gravity", preset="dropped").values["gravity"], 4)
    1.6
    """
    result = fit_scene(scene, data, free, columns, params, preset, method, dt, until, seed, threads)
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
    noisy: bool = False,
) -> Fit:
    table = as_table(data)
    setup, unknowns = _without_unknowns(target, params, preset, method, dt, seed)
    scene = setup.scene
    names = [free] if isinstance(free, str) or not isinstance(free, Iterable) else free
    entries = {entry.name: entry for entry in (find_entry(scene, name) for name in names)}
    if not entries:
        numbers = [name for name, value in scene.values().items() if isinstance(value, float)]
        problem = tr(
            "Name a parameter to free, such as: {names}.", names=", ".join(numbers or scene.params)
        )
        raise InputError(problem)
    freed = [Free(entry) for entry in entries.values()]
    with _Runs(tr("fit {scene}", scene=scene.id), always=noisy) as progress:
        setup.refuse_if_unsolvable()
        to_event = batch.ending(setup, until).required
        observed = observe(table, scene, Runner(setup).readouts(), columns, to_event)
        given = set(scene.spelled(params))
        _check(observed, setup, list(entries), given, unknowns, until)
        predictor = Predictor(setup, freed, observed, until, thread_count(threads), progress.count)
        search = Search(predictor)
        found = search.solve()
    if np.isfinite(observed.values - found.predicted).sum() <= len(freed):
        problem = tr(
            "The scene has no value of {names} to compare with the data. "
            "Check the times and the fixed parameters, or give a nearer first guess.",
            names=", ".join(m.name for m in observed.measured),
        )
        raise InputError(problem)
    return Fit(predictor, found, search.scales)


def _without_unknowns(
    target: Target, params: Mapping[str, Any], preset: Any, method: Any, dt: Any, seed: Any
) -> tuple[Setup, frozenset[str]]:
    """A lab's scene is made afresh with defaults for its unknowns, whose values are never read."""
    if str(target).lower().endswith((".toml", ".chalk")) and (lab := resolve(target)).hidden:
        lab = resolve(target, None, preset, method, dt, seed)
        kind = find_scene(lab.scene.id)
        known = {n: getattr(lab.scene, n) for n in kind.params if n not in lab.hidden}
        setup = make(kind, known | kind.spelled(params), None, None, dt, lab.scene.seed)
        return replace(setup, chosen_method=lab.chosen_method), lab.hidden
    return resolve(target, params, preset, method, dt, seed), frozenset()


def _check(
    data: Observations,
    setup: Setup,
    free: Sequence[str],
    given: set[str],
    unknowns: frozenset[str],
    until: object,
) -> None:
    varied = {entry.name for entry in data.varied}
    if twice := sorted(varied & {*free, *given}):
        problem = tr(
            "{name} is a column of the data, so it cannot also be free or given. "
            'If that column is a readout, say which: columns={{"{name}": ...}}, or --column.',
            name=twice[0],
        )
        raise InputError(problem)
    if unset := sorted(unknowns - varied - given - set(free)):
        is_number = isinstance(getattr(setup.scene, unset[0]), float)
        cure = (
            tr("Free it, or give it a value.")
            if is_number
            else tr("Give all of it, with first guesses.")
        )
        raise InputError(tr("{name} is an unknown of this lab.", name=unset[0]) + " " + cure)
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
            names=_and(free),
            needed=len(free) + 1,
            count=count,
        )
        raise InputError(problem)


def _and(names: Sequence[str]) -> str:
    others, last = ", ".join(names[:-1]), names[-1]
    return tr("{others} and {last}", others=others, last=last) if others else last


def _doubts_of_values(result: Fit, spread: Uncertainty) -> Iterator[str]:
    names, found = list(result.values), result._found
    for group in spread.tangled:
        yield tr(
            "The data cannot tell {names} apart: a change in one is undone by a change in another. "
            "Fix one of them, or measure something else as well.",
            names=_and([names[n] for n in group]),
        )
    loose = [0.25 * abs(result.values[name]) < result.errors[name] < math.inf for name in names]
    for a, b in np.argwhere(np.triu(np.abs(spread.correlation) > 0.99, 1)):
        if loose[a] and loose[b]:
            yield tr(
                "The data can hardly tell {one} and {other} apart: their correlation is "
                "{correlation:.4f}. Fix one of them, or measure something else as well.",
                one=names[a],
                other=names[b],
                correlation=spread.correlation[a, b],
            )
    for n, free in enumerate(result._predictor.free):
        place, error = found.place[n], spread.errors[n]
        if not found.slopes[..., n].any():
            yield tr(
                "{name} has no effect on what was measured, so its value means nothing.",
                name=free.name,
            )
        elif min(place - free.low, free.high - place) < 1e-5 + 0.01 * min(error, 1):
            limit = free.value(free.low if place - free.low < free.high - place else free.high)
            yield tr(
                "{name} sits at its limit of {limit:g}, so its error is only a rough guide.",
                name=free.name,
                limit=limit,
            )


def _doubts_of_model(data: Observations, residuals: Array, scales: Array) -> Iterator[str]:
    lacking = (np.isnan(residuals) & ~np.isnan(data.values)).sum(axis=0)
    for item, count in zip(data.measured, lacking, strict=True):
        if count:
            yield tr(
                "The scene has no value for {count} of the measurements of {name}.",
                count=count,
                name=quoted(item.name),
            )
    poor = misfits(data.values, residuals, scales, close=1e-3)
    for how in dict.fromkeys(poor.values()):
        names = [data.measured[n].name for n in poor if poor[n] == how]
        advice = tr(
            "Check the units, the zeros of time and position, the fixed parameters and the first "
            "guesses."
        )
        yield f"{tr(_POOR_FITS[how], names=_and(names[:5]))} {advice}"


def with_error(value: float, error: float, unit: str) -> str:
    """The error to two figures, and the value to the same decimal place.

    >>> with_error(9.8123, 0.0456, "m/s^2"), with_error(1.6021e-19, 3e-22, "C")
    ('9.812 ± 0.046 m/s²', '1.6021e−19 ± 3.0e−22 C')
    """
    if 1e-6 <= error < 10 and abs(value) < 1e6:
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
