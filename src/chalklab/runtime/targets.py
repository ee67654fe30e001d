"""Stopping where a readout reaches a value, as in `until="x = 25 m"`.

The readout is looked at after each tick and at each event. The moment is then found as an event's
is, by taking the same tick again, shorter.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.readout_names import readout_named
from chalklab.authoring.units import to_number
from chalklab.authoring.view import View
from chalklab.errors import InputError, quoted
from chalklab.physics.numerics.roots import dip, false_position
from chalklab.runtime.runner import Moment, Runner, Snapshot, measure
from chalklab.runtime.setups import Setup
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr

#: A readout that turns back this near to the value, as a share of its range so far, has reached it.
_TOUCH = 1e-10


class Target(NamedTuple):
    #: As it was typed.
    text: str
    readout: str
    #: Which entry, of a readout that is an array.
    entry: tuple[int, ...]
    value: float | str


def read_target(setup: Setup, text: str) -> Target:
    left, _, right = text.partition("=")
    right, scene = right.removeprefix("=").strip(), setup.scene
    if isinstance(scene, StandIn):
        problem = tr("A lab cannot stop at a readout's exact value. Give until a time or an event.")
        raise InputError(problem)
    name, bracket, inside = left.strip().partition("[")
    indices = [part.strip() for part in inside.removesuffix("]").replace("][", ",").split(",")]
    well_formed = not bracket or all(part.isdecimal() and len(part) < 9 for part in indices)
    if not (name.rstrip("<>! ") == name.rstrip() and name and right and well_formed):
        problem = tr(
            'Cannot read until={text}. Give a readout and its value, as in "x = 25 m".',
            text=quoted(text),
        )
        raise InputError(problem)
    name = readout_named(name.strip(), ["time", *scene.all_readouts])
    entry = tuple(map(int, indices)) if bracket else ()
    if name == "time":
        return Target(text, name, (), to_number(right, "s", "until"))
    first = measure(scene, name, Runner(setup).view())
    shape = np.shape(first)
    fits = len(entry) == len(shape) and all(i < n for i, n in zip(entry, shape, strict=True))
    if not fits and first is not None:
        problem = tr(
            "{name} has the shape {shape}, so until cannot use {given}. Write {example} = …",
            name=name,
            shape=shape,
            given=left.strip(),
            example=name + "[0]" * len(shape),
        )
        raise InputError(problem)
    if isinstance(first, str):
        return Target(text, name, (), right.strip("'\"").casefold())
    return Target(text, name, entry, to_number(right, scene.all_readouts[name].unit, name))


class _Look(NamedTuple):
    """How far the readout was above the value at one time. NaN where it had no value."""

    time: float
    gap: float


class Lookout:
    """Takes a runner's ticks for it, and leaves it at the moment that the target is reached."""

    def __init__(self, runner: Runner, target: Target) -> None:
        self._runner, self._target = runner, target
        self._unit = runner.scene.all_readouts[target.readout].unit
        #: The start of the tick before, and the end of this one while the runner is elsewhere.
        self._earlier: tuple[Snapshot, _Look] | None = None
        self._ended: Snapshot | None = None
        self._range = 0.0
        #: Whether the motion is over, and the readout has stopped changing.
        self.hopeless = False

    def _gap(self, now: View) -> float:
        _, name, entry, wanted = self._target
        scene = self._runner.scene
        value: Any = measure(scene, name, now) if name in scene.all_readouts else None
        if isinstance(wanted, str):
            return float(str(value).casefold() != wanted)
        try:
            gap = float(value[entry] if entry else value) - wanted
        except (IndexError, TypeError, ValueError):
            return math.nan
        self._range = max(self._range, abs(gap)) if math.isfinite(gap) else self._range
        # A change of units rounds, so a readout that starts on the value can be just beside it.
        return 0.0 if abs(gap) <= 1e-15 * abs(wanted) else gap

    def step(self, to: float | None) -> tuple[list[Moment], bool]:
        """One tick's events, as far as the target, and whether that has been reached.

        The moment can be in the tick before, if the readout only touched the value there.
        """
        runner, self._ended = self._runner, None
        saved, start = runner.snapshot(), _Look(runner.time, self._gap(runner.view()))
        moments = runner.step(to)
        if runner.failure:
            return moments, False
        begun, end = runner.course.begun, _Look(runner.time, self._gap(runner.view()))
        self.hopeless = runner.finished and not abs(end.gap - start.gap) > 0
        looks = [start, *(_Look(m.now.time, self._gap(m.now)) for m in moments), end]
        times = (
            self._reached(saved, before, after, at_event=after is not end)
            for before, after in pairwise(looks)
        )
        time = next((time for time in times if time is not None), None)
        earlier, self._earlier = self._earlier, (saved, start)
        if time is None and earlier:
            time = self._turned(*earlier, saved, start, end)
        if self._ended:
            runner.restore(self._ended)
        if time is not None:
            moments = [moment for moment in moments if moment.now.time <= time]
            if moments and moments[-1].now.time == time:
                runner.stop_at(moments[-1])
            else:
                self._go(earlier[0] if earlier and time < start.time else saved, time)
        runner.course.begun = begun
        return moments, time is not None

    def _go(self, saved: Snapshot, time: float) -> None:
        self._ended = self._ended or self._runner.snapshot()
        self._runner.restore(saved)
        if time > self._runner.time:
            self._runner.step(time)

    def _gap_at(self, saved: Snapshot, time: float) -> float:
        self._go(saved, time)
        return self._gap(self._runner.view())

    def _reached(
        self, saved: Snapshot, before: _Look, after: _Look, at_event: bool
    ) -> float | None:
        if before.gap == 0 or math.isnan(after.gap):
            return None  # It has to leave the value before it can reach it.
        if math.isnan(before.gap):
            return after.time if after.gap == 0 else None
        touches = _TOUCH * self._range
        if at_event and abs(after.gap) <= touches < abs(before.gap):
            return after.time
        sign = math.copysign(1, before.gap)
        if sign * after.gap > 0:
            return None
        time = _root(lambda time: sign * self._gap_at(saved, time), before, after)
        # An angle that wraps round has not been through all the values between.
        wrapped = self._unit == "deg" and abs(after.gap - before.gap) > 180
        return None if wrapped and abs(self._gap_at(saved, time)) > 1e-6 else time

    def _turned(
        self, older: Snapshot, first: _Look, newer: Snapshot, middle: _Look, last: _Look
    ) -> float | None:
        """It may have reached the value between two looks, and turned back."""
        sign = math.copysign(1, middle.gap)
        a, b, c = (sign * look.gap for look in (first, middle, last))
        if not (0 < b < a and b <= c and b < max(a, c) - b):
            return None

        def gap(time: float) -> float:
            return sign * self._gap_at(newer if time > middle.time else older, time)

        time = dip(gap, first.time, last.time, rounds=60)
        if (least := gap(time)) < 0:
            return _root(gap, first, _Look(time, sign * least))
        return time if least <= _TOUCH * self._range else None


def _root(gap: Callable[[float], float], before: _Look, after: _Look) -> float:
    """The first time at which a `gap` that starts above zero is no longer so."""

    # A count or a word comes to zero and stays, and it is the start of that which is wanted.
    def signed(delay: float) -> float:
        return gap(before.time + delay) or -1e-300

    span = after.time - before.time
    delay = false_position(signed, 0.0, span, abs(before.gap), -abs(after.gap) or -1e-300)
    return after.time if delay == span else before.time + delay
