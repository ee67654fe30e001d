"""What a scene predicts for each row of data: its readouts at that very time, or at the end."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from chalklab.analysis.fitting.budget import Budget, SlowRunError
from chalklab.analysis.fitting.data import Observations
from chalklab.analysis.fitting.long_tables import LONG, LONG_TOLERANCE, read_long
from chalklab.analysis.fitting.offsets import Offset
from chalklab.analysis.fitting.params import Free
from chalklab.analysis.fitting.table import Measured
from chalklab.authoring.entries import Steps, with_entries
from chalklab.authoring.view import View
from chalklab.errors import InputError
from chalklab.physics.numerics.dop853 import Dop853
from chalklab.physics.numerics.flow import Flow
from chalklab.physics.vectors import Array
from chalklab.runtime import batch
from chalklab.runtime.runner import Moment, Runner, measure
from chalklab.runtime.session import InputLog
from chalklab.runtime.setups import Setup
from chalklab.runtime.slow_work import Slices
from chalklab.runtime.targets import Lookout, Target
from chalklab.text.messages import tr

#: Where a method allows long steps, a run of the usual length still takes this many.
_FEWEST_LEAPS = 40
#: The work of building a scene, of a tick, of a span, and of reading a row. See `budget`.
_BUILD, _TICK, _SPAN, _ROW = 30, 2, 4, 12
#: So many numbers in the state add a unit of work to each tick, and to each evaluation of forces.
_NUMBERS = 200
_ROWS_A_SLICE = 100


class Sampler:
    """One run, read at rising times, each as exactly as the method can give it."""

    def __init__(
        self, setup: Setup, measured: Sequence[Measured], threads: int | None, budget: Budget
    ) -> None:
        budget.spend(_BUILD)
        setup.refuse_if_unsolvable()
        self.setup, self.measured, self.budget = setup, measured, budget
        self.runner, self.log = Runner(setup, threads=threads), InputLog(setup.commands)
        self.log.replay(self.runner)
        self._names = {item.readout for item in measured}
        self._from_spans = self.runner.takes_spans and not setup.commands
        self._meter_forces()
        self.leap = 0.0
        if setup.method in setup.model.any_step and not (setup.chosen_dt or setup.commands):
            self.leap = max(setup.dt, setup.scene.timing.duration / _FEWEST_LEAPS)

    def _meter_forces(self) -> None:
        """An adaptive tick can hold thousands of steps, so ticks alone do not measure a flow."""
        if not isinstance(flow := self.runner.model, Flow) or self.runner.takes_spans:
            return
        work = 1 + self._bulk

        def rates(*arguments: Any) -> tuple[Array, Array]:
            self.budget.spend(work)
            return flow.rates(*arguments)

        self.runner.model = copy.copy(flow)
        vars(self.runner.model)["rates"] = rates

    def loosen(self, tolerance: float) -> None:
        if self._from_spans and isinstance(self.runner.model, Flow):
            flow = self.runner.model = copy.copy(self.runner.model)
            if isinstance(flow.curve_method, Dop853):
                vars(flow)["curve_method"] = flow.curve_method.within(tolerance)

    @property
    def _bulk(self) -> float:
        return sum(array.size for array in self.runner.state.values()) / _NUMBERS

    def at(self, times: Array) -> Slices[Array]:
        if self.setup.method != "adaptive" and times[-1] < batch.PLENTY * self.setup.dt:
            self.leap = 0.0  # Short enough to take the very ticks that `run` takes.
        rows = []
        try:
            for time in times.tolist():
                rows.append((yield from self._read_at(time)))
                if not len(rows) % _ROWS_A_SLICE:
                    yield
        except SlowRunError as error:
            error.progress = self.runner.time / (float(times[-1]) or 1)
            raise
        return np.array(rows)

    def _read_at(self, time: float) -> Slices[list[float]]:
        runner = self.runner
        if self._from_spans and runner.course.place:
            span = runner.course.place[0]
            if runner.time < time < span.end:
                return self._read(View(runner.model, span.at(time), time, runner.totals))
        moments: list[Moment] = []
        for moments in self._steps(time):  # noqa: B007
            if self.budget.is_time_to_pause():
                yield
        saved = runner.snapshot() if time > runner.time * (1 + 1e-12) and self._moves else None
        if saved:  # A side step, which leaves the run on its ticks.
            moments = self._step(time)
        # A run that ends at an event reports it before its jump, and so does a table made from one.
        ends = self.setup.scene.timing.ends
        last = [m.now for m in moments if m.name == ends]
        row = self._read(last[0] if last and last[0].time > time * (1 - 1e-6) else runner.view())
        if saved:
            runner.restore(saved)
        return row

    def at_end(self, until: object, hasty: bool) -> Slices[list[float]]:
        """If `hasty`, as soon as every readout has a value."""
        end = batch.ending(self.setup, until)
        if end.target:
            return (yield from self._at_target(end.target, end.time))
        if hasty and not np.isnan(row := self._read(self.runner.view())).any():
            return row
        for moments in self._steps(end.time):
            if stop := [moment for moment in moments if moment.name == end.event]:
                return self._read(stop[0].now)
            if hasty and not np.isnan(row := self._read(self.runner.view())).any():
                return row
            if end.event and self.runner.finished:
                break
            if self.budget.is_time_to_pause():
                yield
        if end.required:
            raise InputError(tr("The event '{event}' never came.", event=end.event))
        if self.runner.finished:
            return self._read(self.runner.view())
        return (yield from self._read_at(end.time))

    def _at_target(self, target: Target, latest: float) -> Slices[list[float]]:
        lookout = Lookout(self.runner, target)
        while self.runner.time < latest and not lookout.hopeless:
            _, arrived = lookout.step(None)
            self._pay_for_step()
            if arrived:
                return self._read(self.runner.view())
            self.log.replay(self.runner)
            if self.budget.is_time_to_pause():
                yield
        raise InputError(tr("'{target}' was never reached.", target=target.text))

    @property
    def _moves(self) -> bool:
        return bool(self.runner.model.methods)

    def _steps(self, time: float) -> Iterator[list[Moment]]:
        """Leap all the way to a time, or else take the whole ticks before it."""
        runner = self.runner
        if self.leap:
            runner.dt = math.inf  # No leap may be taken for a whole tick.
        while self.leap and runner.time < time:
            # A flight of a microsecond has leaps to match, but need not keep them once it is over.
            yield self._step(time if runner.finished else min(time, runner.time + self.leap))
        while self._moves and (runner.tick + 1) * runner.dt <= time * (1 + 1e-12):
            yield self._step(None)
            self.log.replay(runner)

    def _step(self, to: float | None) -> list[Moment]:
        moments = self.runner.step(to)
        self._pay_for_step()
        return moments

    def _pay_for_step(self) -> None:
        self.budget.start_clock()
        bulk = self._bulk
        self.budget.spend(_TICK + bulk + _SPAN * (1 + bulk) * len(self.runner.course.begun))
        if self.runner.failure:
            raise InputError(self.runner.failure)

    def _read(self, now: View) -> list[float]:
        scene, known = self.runner.scene, self.runner.scene.all_readouts
        values = {name: measure(scene, name, now) for name in self._names if name in known}
        values["time"] = now.time
        return [_entry(values.get(item.readout), item.entry) for item in self.measured]


def _entry(value: Any, index: tuple[int, ...]) -> float:
    try:
        number = float(value[index] if index else value)
    except (IndexError, TypeError, ValueError):  # It has no value yet, or fewer entries.
        return math.nan
    return number if math.isfinite(number) else math.nan


@dataclass(frozen=True)
class Predictor:
    """It speaks in the data's terms: times are on their clock, and readouts from their origins."""

    setup: Setup
    free: Sequence[Free | Offset]
    data: Observations
    until: object
    threads: int | None
    budget: Budget
    #: The offsets that are given, and not free.
    known: Sequence[Offset] = ()
    hasty: bool = False

    @property
    def clock(self) -> int | None:
        """Which of the free values is the offset of time, if any is."""
        offsets = ((n, f) for n, f in enumerate(self.free) if isinstance(f, Offset))
        return next((n for n, offset in offsets if offset.column is None), None)

    @property
    def has_own_clock(self) -> bool:
        """Whether there is an offset of time, free or given."""
        return self.clock is not None or any(offset.column is None for offset in self.known)

    @property
    def lifts(self) -> list[tuple[int, Offset]]:
        """The free offsets of readouts, each after its position among the free values."""
        return [
            (n, f) for n, f in enumerate(self.free) if isinstance(f, Offset) and n != self.clock
        ]

    def offsets(self, place: Array) -> list[tuple[Offset, float]]:
        """Every offset, with its place."""
        free = [(f, at) for f, at in zip(self.free, place, strict=True) if isinstance(f, Offset)]
        return free + [(offset, 0.0) for offset in self.known]

    def origins(self, place: Array) -> Array:
        """What each measured column reads when the scene's readout is zero."""
        values = {offset.column: offset.value(at) for offset, at in self.offsets(place)}
        return np.array([values.get(n, 0.0) for n in range(len(self.data.measured))])

    def __call__(self, place: Array, rows: Array) -> Slices[Array]:
        """(rows, measured), with NaN where a readout has no value. Raises `InputError`."""
        groups: dict[tuple[Any, ...], list[int]] = {}
        for n, row in enumerate(rows):
            groups.setdefault(tuple(self.data.settings[row].items()), []).append(n)
        predicted = np.empty((len(rows), len(self.data.measured)))
        with self.budget.one_pass(_ROW * len(rows)):
            for setting, members in groups.items():
                times = None if self.data.times is None else self.data.times[rows[members]]
                predicted[members] = yield from self._run(place, dict(setting), times)
        return predicted

    def curve(
        self, place: Array, setting: Mapping[Steps, Any], times: Array | None
    ) -> Slices[Array]:
        """One run, at times and settings that need not be the table's."""
        with self.budget.one_pass(0):
            return (yield from self._run(place, setting, times))

    def duration(self, place: Array) -> float:
        """How long the scene usually lasts, or 0 if it is impossible."""
        try:
            return self._setup(place, self.data.settings[0]).scene.timing.duration
        except InputError:
            return 0.0

    def reseeded(self, step: int) -> "Predictor":
        scene = self.setup.scene
        scene = scene.create(scene.values(), scene.seed + step)
        return replace(self, setup=replace(self.setup, scene=scene))

    def _setup(self, place: Array, setting: Mapping[Steps, Any]) -> Setup:
        pairs = zip(self.free, place, strict=True)
        values = {f.steps: f.value(at) for f, at in pairs if isinstance(f, Free)}
        return replace(self.setup, scene=with_entries(self.setup.scene, {**setting, **values}))

    def _run(
        self, place: Array, setting: Mapping[Steps, Any], times: Array | None
    ) -> Slices[Array]:
        setup = self._setup(place, setting)

        def sampler() -> Sampler:
            fresh = Sampler(setup, self.data.measured, self.threads, self.budget)
            if times is not None and len(self.data.values) >= LONG:
                fresh.loosen(LONG_TOLERANCE)
            self.budget.runs += 1
            return fresh

        if times is None:
            values = np.array([(yield from sampler().at_end(self.until, self.hasty))])
        else:
            for offset, at in self.offsets(place):
                if offset.column is None:  # In two parts, or a clock that reads 1e9 s loses digits.
                    times = np.maximum(times - offset.origin - offset.size * at, 0)
            tick = None if setup.method == "adaptive" else setup.dt
            values = yield from read_long(lambda some: sampler().at(some), times, tick)
        self.budget.start_clock()
        yield
        return np.asarray(values + self.origins(place))
