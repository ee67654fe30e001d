"""A table, what the user has said about it, and the work that follows. It builds no widgets.

Each change starts a survey of the table, and then a preview of the scene against it. A fit takes
the place of either, and is the very one that `chalklab.fit` makes.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from chalklab.analysis.fitting.budget import USUAL_TIME_LIMIT, Budget, SpentError
from chalklab.analysis.fitting.curves import Curves, across, model_curves
from chalklab.analysis.fitting.offsets import offset_name
from chalklab.analysis.fitting.params import Free
from chalklab.analysis.fitting.runs import Predictor
from chalklab.analysis.fitting.table import Table
from chalklab.analysis.fitting.task import Outcome, Task, open_setup, solve
from chalklab.authoring.entries import find_entry, with_entries
from chalklab.authoring.params import Changes, plain_data
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError, UnavailableError
from chalklab.presenter.host import Host
from chalklab.presenter.measurements.survey import Survey, survey
from chalklab.presenter.measurements.turns import Turns
from chalklab.presenter.nodes import Kept
from chalklab.runtime.frames import Frame
from chalklab.runtime.scene_errors import worded
from chalklab.runtime.setups import Setup
from chalklab.runtime.slow_work import Slices, in_one_slice

T = TypeVar("T")
#: So many readings at each setting are repeats of a trial, and not a track.
REPEATS = 5
_PREVIEWED = 12


class Analysis:
    def __init__(self, host: Host, setup: Setup) -> None:
        self._host = host
        #: As it is on show. It may be a lab, whose unknowns nothing here reads.
        self.setup = setup
        self._compiled = False
        self.table: Table | None = None
        #: By column: the name that the user chose, which is empty to leave it out; and the unit.
        self._names: dict[int, str] = {}
        self._units: dict[int, str] = {}
        self.free: list[str] = []
        #: Typed values, by name: first guesses, and those of unknowns that are not free.
        self.values: dict[str, str] = {}
        self.until = ""
        self.survey: Survey | None = None
        self.preview: Curves | None = None
        self.fitted: Outcome | None = None
        self.curves: Curves = []
        #: Why the last piece of work failed.
        self.problem = ""
        #: That of the fit that is under way, if one is.
        self.budget: Budget | None = None
        #: It goes up whenever any of these changes.
        self.version = 0
        self._work: Turns[Any] | None = None
        self._previewed: Kept[None] = Kept()
        #: Whether the survey is out of date, and whether a fit waits for the new one.
        self._surveying = self._fit_next = False

    @property
    def working(self) -> bool:
        return self._work is not None

    def advance(self, hurried: bool) -> None:
        if self._work:
            self._work.advance(hurried)

    def follow(self, frame: Frame) -> None:
        """A fit stands for as long as the scene differs from its own only in what it found."""
        shown, setup = frame.setup, self.setup
        self._compiled = bool(shown.model.compiled)
        same_steps = (shown.chosen_method, shown.chosen_dt) == (
            setup.chosen_method,
            setup.chosen_dt,
        )
        if frame.scene is setup.scene and same_steps:
            return
        self.setup = Setup(frame.scene, shown.preset, shown.chosen_method, shown.chosen_dt)
        self.look_again(keep_fit=same_steps and self._fit_stands())

    def _fit_stands(self) -> bool:
        if not self.fitted:
            return False
        scenes = self.fitted.predictor.setup.scene, self.open_scene
        try:
            given = {k: v for k, v in self.values.items() if not offset_name(k, scenes[0])}
            then, now = (plain_data(self._with_fitted(s._with_addressed(given))) for s in scenes)
        except (InputError, IndexError):  # What was fitted has been deleted.
            return False
        return bool(then == now)

    def _with_fitted(self, scene: Scene) -> Scene:
        assert self.fitted
        outcome = self.fitted
        own = (each for each in outcome.predictor.free if isinstance(each, Free))
        return with_entries(scene, {each.steps: outcome.values[each.name] for each in own})

    def changes(self) -> Changes:
        """What gives the scene on show the fitted values. A lab's unknowns cannot be set."""
        if not self.fitted:
            return {}
        outcome, scene = self.fitted, self.setup.scene
        own = [each for each in outcome.predictor.free if isinstance(each, Free)]
        if self.setup.hidden:
            return {e.name: outcome.values[e.name] for e in own if e.name in scene.params}
        fitted = self._with_fitted(scene)
        return {str(each.steps[0]): getattr(fitted, str(each.steps[0])) for each in own}

    def use(self, table: Table | None) -> None:
        if not (table and self.table and table.headings == self.table.headings):
            self._names, self._units, self.survey = {}, {}, None
        if not self.table:
            scene = self.open_scene
            unknowns = [find_entry(scene, name) for name in sorted(self.setup.hidden)]
            self.free = self.free or [e.name for e in unknowns if isinstance(e.value, float)]
        self.table = table
        self.look_again()

    def clear(self) -> None:
        self.use(None)

    def column(self, n: int) -> tuple[str, str]:
        """What it is taken for, and its unit."""
        name, unit = ((self.survey and self.survey.taken) or {}).get(n, ("", ""))
        return self._names.get(n, name), self._units.get(n, unit)

    def name_column(self, n: int, name: str) -> None:
        self._hold_columns()
        self._names = {m: "" if other == name else other for m, other in self._names.items()}
        self._names[n] = name
        self._units.pop(n, None)
        self.free = [each for each in self.free if each != name]
        self.look_again()

    def give_unit(self, n: int, unit: str) -> None:
        self._hold_columns()
        self._units[n] = unit.strip()
        self.look_again()

    def _hold_columns(self) -> None:
        """Correcting one column must not make a new guess at another."""
        if self.survey and self.survey.taken is not None:
            self._names = {n: self.column(n)[0] for n in self.survey.filled}

    def set_free(self, name: str, is_free: bool) -> None:
        self.free = [each for each in self.free if each != name] + [name] * is_free
        if not is_free:
            self.values.pop(name, None)
        self.look_again()

    def _leave_out_free_columns(self) -> bool:
        """Recorded trials have a column for a setting that is now to be found."""
        varied = self.survey.data.varied if self.survey and self.survey.data else []
        if names := {entry.name for entry in varied} & {*self.free}:
            self._hold_columns()
            self._names = {n: "" if name in names else name for n, name in self._names.items()}
        return bool(names)

    def give_value(self, name: str, text: str) -> None:
        self.values = {k: v for k, v in (self.values | {name: text.strip()}).items() if v}
        self.look_again()

    def give_until(self, text: str) -> None:
        self.until = text.strip()
        self.look_again()

    @property
    def open_scene(self) -> Scene:
        """For a lab, the scene with defaults in place of its unknowns."""
        return self._open_setup({}).scene

    def _open_setup(self, values: dict[str, str]) -> Setup:
        if self.setup.hidden:
            return open_setup(self.setup, values, None)
        return replace(self.setup, scene=self.setup.scene._with_addressed(values))

    def task(self) -> Task:
        assert self.table
        scene = self.open_scene
        offsets = {name: text for name, text in self.values.items() if offset_name(name, scene)}
        values = {name: text for name, text in self.values.items() if name not in offsets}
        columns = {
            str(n + 1): f"{name} ({unit})" if name and (unit := self._units.get(n)) else name
            for n, name in self._names.items()
        }
        setup, unknowns, until = self._open_setup(values), self.setup.hidden, self.until or None
        return Task(setup, self.table, [*self.free], columns, [*values], offsets, unknowns, until)

    def look_again(self, keep_fit: bool = False) -> None:
        """It stops a fit that is under way."""
        self._surveying, self._fit_next = True, False
        self._stop()
        self.fitted = self.fitted if keep_fit else None
        # Ticking a parameter changes nothing in the preview, which may have been slow to make.
        said = (*self._names.items(),), (*self._units.items(),), (*self.values.items(),), self.until
        self._previewed.get(self._forget_preview, self.table, self.setup, said)
        if self.table:
            self._start(lambda task: in_one_slice(partial(survey, task)), self._surveyed)

    def _forget_preview(self, *_given: object) -> None:
        self.preview = None

    def _surveyed(self, found: Survey) -> None:
        self.survey, self._surveying, wanted = found, False, self._fit_next
        gone = {*self.free, *self.values} - {*found.fittable, *self.setup.hidden}
        if found.data and gone:
            self.free = [name for name in self.free if name not in gone]
            self.values = {name: text for name, text in self.values.items() if name not in gone}
        if self._leave_out_free_columns():
            self.look_again()
            self._fit_next = wanted
        elif found.data and wanted:
            self.fit()
        elif found.data and self.preview is None:
            self._start(self._previewing, partial(setattr, self, "preview"))

    def _previewing(self, task: Task) -> Slices[Curves]:
        assert self.survey and self.survey.data
        data, threads = self.survey.data, self._host.threads
        predictor = Predictor(task.setup, [], data, task.until, threads, _budget())
        return _preview(predictor)

    def fit(self) -> None:
        self._fit_next = self._surveying
        if not self._surveying:
            self._stop()
            self.fitted, self.budget = None, (budget := _budget())
            self._start(lambda task: solve(task, budget, self._host.threads), self._take_fit)

    def _take_fit(self, outcome: Outcome) -> None:
        """The values are shown at once, and the curve when it is ready."""
        self.fitted, self.curves = outcome, []
        predictor = replace(outcome.predictor, budget=_budget())
        curves = model_curves(predictor, outcome.found.place, across(predictor.data, REPEATS))
        self._start(lambda _: curves, partial(setattr, self, "curves"))

    def _stop(self) -> None:
        if self._work:
            self._work.cancel()
        self._work, self.budget, self.problem = None, None, ""
        self.version += 1

    def _start(self, work: Callable[[Task], Slices[T]], use: Callable[[T], None]) -> None:
        def done(result: T) -> None:
            self._stop()
            use(result)

        def failed(error: Exception) -> None:
            self._stop()
            is_plain = isinstance(error, InputError | UnavailableError)
            self.problem = str(error) if is_plain else worded(error)

        try:
            slices = work(self.task())
        except InputError as error:
            failed(error)
        else:
            self._work = Turns(self._host.workers, self._compiled, slices, done, failed)


def _preview(predictor: Predictor) -> Slices[Curves]:
    """Each trial takes a run, so a few of them stand for the whole curve."""
    x, nowhere = across(predictor.data, REPEATS), np.empty(0)
    is_cheap = x.values is predictor.data.times or not predictor.setup.model.methods
    if is_cheap and (curves := (yield from model_curves(predictor, nowhere, x))):
        return curves
    rows = np.arange(len(x.values))[:: len(x.values) // _PREVIEWED + 1]
    with suppress(InputError, SpentError):
        return [(x.values[rows], (yield from predictor(nowhere, rows)))]
    return []


def _budget() -> Budget:
    """It counts work alone, so a slow phone or a hidden tab changes no value. There is Stop."""
    return Budget(USUAL_TIME_LIMIT, clock=lambda: 0.0)
