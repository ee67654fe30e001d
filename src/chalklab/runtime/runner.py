"""One scene under one method: its state, its totals, and the ways to move them on."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import signature
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.members import Check
from chalklab.authoring.scene import Scene
from chalklab.authoring.view import RunTotals, Tally, View
from chalklab.errors import BlowUpError, OutOfReachError
from chalklab.formats.runs import Command
from chalklab.physics.model import State, Step, copy_state
from chalklab.physics.numerics.flow import Flow
from chalklab.physics.numerics.spans import Course, Span
from chalklab.runtime.algebra_threads import one_algebra_thread
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity


class Moment(NamedTuple):
    """An event, seen before any jump that it caused."""

    name: str
    now: View


class Snapshot(NamedTuple):
    scene: Scene
    now: View
    tick: int
    failure: str | None
    place: tuple[Span, bool] | None

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.now.state.values())


class Runner:
    def __init__(self, setup: Setup, method: str = "", threads: int | None = None) -> None:
        self.scene, self.model = setup.scene, setup.model
        self.method, self.dt, self.threads = method or setup.method, setup.dt, threads
        self.state: State = self.model.start()
        self.course = Course(self.dt)
        self.hand: dict[str, Any] = {}
        self.tick, self.time = 0, 0.0
        #: Why it has frozen, if it has.
        self.failure: str | None = None
        self.totals = RunTotals(start_energy=View(self.model, self.state, 0.0).energy.mechanical)
        self._now: View | None = None
        self._readouts: dict[str, Any] | None = None

    def view(self) -> View:
        """The same one until the run moves, so that forces and energies are worked out once."""
        self._now = self._now or self._fresh_view()
        return self._now

    def _fresh_view(self) -> View:
        return View(self.model, self.state, self.time, self.totals, self.hand)

    def _forget_measurements(self) -> None:
        self._now = self._readouts = None

    @property
    def finished(self) -> bool:
        return self.failure is not None or self.model.finished(self.state)

    def step(self, to: float | None = None) -> list[Moment]:
        """Take one tick, or the part of it that ends at the time `to`."""
        if self.failure or not self.model.methods:
            return []
        with one_algebra_thread():
            return self._step(to, 1)

    def _step(self, to: float | None, ticks: int) -> list[Moment]:
        goal = (self.tick + ticks) * self.dt
        # The difference of two times is not dt to the bit, and a pile of balls would notice.
        whole = to is None or isclose(to, goal, rel_tol=1e-15)
        end = goal if to is None else float(to)
        length = ticks * self.dt if whole else end - self.time
        step = Step(self.time, length, self.method, self.threads, self.course, end)
        self._forget_measurements()
        try:
            happened = self.model.advance(self.state, step)
        except BlowUpError as error:
            self.failure = self._why_it_stopped(error)
            return []
        self.tick, self.time = self.tick + ticks, end
        moments = []
        for name, time, state in happened:
            count, last, _ = self.totals.tallies.get(name, Tally())
            tallies = {**self.totals.tallies, name: Tally(count + 1, time, last)}
            self.totals = replace(self.totals, tallies=tallies)
            self._take_checks(name, View(self.model, state, time, self.totals))
            moments.append(Moment(name, View(self.model, state, time, self.totals)))
        return moments

    @property
    def takes_spans(self) -> bool:
        step = Step(self.time, self.dt, self.method, course=self.course)
        return isinstance(self.model, Flow) and self.model.takes_spans(step)

    def leap(self, ticks: int, to: float | None = None) -> list[Moment]:
        """Several ticks as one, or fewer if that blows up, so as to stop at the last good one.

        It is for a run that `takes_spans`, and the caller sees to `one_algebra_thread`.
        """
        moments = self._step(to, ticks)
        for fewer in (ticks - 1, 1):
            if self.failure and 0 < fewer < ticks:
                self.failure = None
                moments = self._step(None, fewer)
        return moments

    def _why_it_stopped(self, error: BlowUpError) -> str:
        stopped = tr(
            "{method} stopped at t = {time}: {reason}.",
            method=tr(self.method),
            time=quantity(self.time, "s", trim=True),
            reason=str(error).rstrip("."),
        )
        if isinstance(error, OutOfReachError):
            return stopped
        return " ".join([stopped, tr("Try a smaller dt, or another method.")])

    def _take_checks(self, event: str, now: View) -> None:
        taken = {
            name: (measure(self.scene, check.readout, now), theory(self.scene, check, now))
            for name, check in self.scene.checks.items()
            if check.at == event and name not in self.totals.checked
        }
        self.totals = replace(self.totals, checked={**self.totals.checked, **taken})

    def stop_at(self, moment: Moment) -> None:
        self.state, self.time, self.totals = moment.now.state, moment.now.time, moment.now.totals
        self.course.forget()
        self._forget_measurements()

    def apply(self, command: Command) -> Mapping[str, Any] | None:
        """Carry out what the user did, and post the energy that it took as outside work.

        Returns any changes of parameters that cannot be made without starting again.
        """
        before = self.view().energy.mechanical
        self._forget_measurements()
        self.course.forget()
        try:
            changes = command.changes
            if command.input and (action := self.scene.action_for(command.input)):
                method = getattr(self.scene, action.name)
                key = [command.input] if "key" in signature(method).parameters else []
                changes = method(self._fresh_view(), command.at, *key)
            if changes and not is_live(self.scene, changes):
                return changes
            if changes:
                scene = self.scene.changed(**changes)
                with one_algebra_thread():
                    model = scene.build()
                adopt = model._adopt_legacy if command.legacy else model.adopt
                adopt(self.state, self.model)
                self.scene, self.model = scene, model
            return None
        finally:
            posted = self.totals.posted_work + (self._fresh_view().energy.mechanical - before)
            self.totals = replace(self.totals, posted_work=posted)

    def snapshot(self) -> Snapshot:
        now = View(self.model, copy_state(self.state), self.time, self.totals, dict(self.hand))
        return Snapshot(self.scene, now, self.tick, self.failure, self.course.place)

    def restore(self, snapshot: Snapshot) -> None:
        self.scene, now, self.tick, self.failure, self.course.place = snapshot
        self.model, self.time, self.totals = now.model, now.time, now.totals
        self.state, self.hand = copy_state(now.state), dict(now.hand)
        self._forget_measurements()

    def readouts(self) -> dict[str, Any]:
        """Measured once for each moment, though both the record and the panel want them."""
        if self._readouts is None:
            scene, now = self.scene, self.view()
            self._readouts = {name: measure(scene, name, now) for name in scene.all_readouts}
        return {"time": self.time} | {
            name: value.copy() if type(value) is np.ndarray else value
            for name, value in self._readouts.items()
        }


def is_live(scene: Scene, changes: Mapping[str, Any]) -> bool:
    return all(scene.params[name].live for name in scene.spelled(changes))


def measure(scene: Scene, name: str, now: View) -> Any:
    """A readout or a theory as a plain number, a word, a fresh array, or None."""
    declared = name in scene.readouts or name in scene.checks
    value = getattr(scene, name)(now) if declared else scene.read(name, now)
    if isinstance(value, float):  # NumPy's is one too.
        return float(value)
    if isinstance(value, list | tuple | np.ndarray):
        value = np.array(value, float)
        return value if value.ndim else float(value)
    return value.item() if isinstance(value, np.generic) else value


def theory(scene: Scene, check: Check, now: View) -> Any:
    return None if unmet(scene, check) else measure(scene, check.name, now)


def unmet(scene: Scene, check: Check) -> dict[str, Any]:
    """The parameters that would have to change for a check's theory to hold."""
    wanted = {name: scene.params[name].convert(value) for name, value in check.when.items()}
    return {name: value for name, value in wanted.items() if getattr(scene, name) != value}
