"""Fitting a scene's parameters to measurements."""

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from chalklab.analysis.fitting import plot as fitting_plot
from chalklab.analysis.fitting.budget import (
    USUAL_TIME_LIMIT,
    Budget,
)
from chalklab.analysis.fitting.data import as_table
from chalklab.analysis.fitting.offsets import offset_name
from chalklab.analysis.fitting.task import Outcome, Task, open_setup, solve
from chalklab.authoring.scene import Scene
from chalklab.opening import resolve
from chalklab.runtime.jupyter import new_figure
from chalklab.runtime.progress import Progress
from chalklab.runtime.setups import Setup, Target, Time, duration, thread_count
from chalklab.runtime.slow_work import finish
from chalklab.text.messages import tr, tr_count
from chalklab.text.numbers import number, unit_text, with_error

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Fit:
    """The best values of the free parameters. Numbers are SI, except that angles are in degrees."""

    def __init__(self, outcome: Outcome) -> None:
        self._predictor, self._found = outcome.predictor, outcome.found
        self.scene: str = outcome.predictor.setup.scene.id
        self.values: dict[str, float] = outcome.values
        #: Standard errors. One is infinite if the data do not decide that value.
        self.errors: dict[str, float] = outcome.errors
        #: For each readout, the root mean square of data minus fit.
        self.scatter: dict[str, float] = outcome.scatter
        self.units: dict[str, str] = outcome.units
        #: Reasons to doubt the values, and then what was left out of the data.
        self.warnings: list[str] = outcome.warnings
        self.notes: list[str] = outcome.notes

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
    def __init__(self, title: str, budget: Budget, always: bool) -> None:
        super().__init__(title, always=always)
        self._budget = budget

    def _text(self) -> str:
        if (runs := self._budget.runs) > 1:
            return tr_count(
                "{title}: {count} run", "{title}: {count} runs", runs, title=self._title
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
    typed = [free] if isinstance(free, str) or not isinstance(free, Iterable) else free
    task = Task(setup, table, list(typed), columns, [*params], given_offsets, unknowns, until)
    with _Runs(tr("fit {scene}", scene=setup.scene.id), budget, noisy):
        return Fit(finish(solve(task, budget, thread_count(threads))))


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
    if str(target).lower().endswith((".toml", ".chalk")) and (lab := resolve(target)).hidden:
        return open_setup(resolve(target, None, preset, method, dt, seed), params, dt), lab.hidden
    return resolve(target, params, preset, method, dt, seed), frozenset()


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
