"""Steps that span ticks.

Smooth motion can be followed in steps far longer than a tick. Each step is a `Span`, with a curve
from which any tick inside it is read. So a run's cost goes by what happens in it, and not by dt.
A span ends early at an event. It never changes, so a snapshot only has to remember which it is in.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from chalklab.errors import BlowUpError, InputError
from chalklab.physics.model import Occurrence, State, copy_state
from chalklab.physics.numerics.curves import Attempt, Curve, Slopes
from chalklab.physics.numerics.events import Event, earliest_of_few, earliest_of_many, is_near_zero
from chalklab.physics.numerics.integrators import ABSURD, Phase
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.physics.numerics.flow import Flow

#: Within a tick: the most spans from one event to the next, and the most events.
_MOST_SPANS = _MOST_EVENTS = 20_000


class Span(NamedTuple):
    flow: "Flow"
    start: float
    end: float
    #: The state at its start, and at its end after any jump.
    before: State
    after: State
    curve: Curve
    #: The events at its end.
    due: list[Event]
    happened: list[Occurrence]
    #: The length to try next.
    trial: float
    #: Whether the flow itself kept it short, and not its error.
    capped: bool

    def at(self, time: float) -> State:
        """It shares arrays with the span, so copy it before changing it."""
        if time >= self.end:
            return self.after
        return _state(self.flow, self.before, self.curve.at(time - self.start))


class Course:
    """A run's place among its spans. Whoever changes the state by hand must have it `forget`."""

    def __init__(self, tick: float) -> None:
        #: The run's usual dt. Limits on effort go by it, and the motion does not.
        self.tick = tick
        #: The span that holds the present, and whether the run has come to its end.
        self.place: tuple[Span, bool] | None = None
        #: Those that the latest tick began.
        self.begun: list[Span] = []

    def forget(self) -> None:
        self.place, self.begun = None, []

    def follow(
        self, flow: "Flow", state: State, time: float, goal: float
    ) -> tuple[State, list[Occurrence]]:
        """The state at the time `goal`, and the events on the way. A blow-up changes nothing."""
        span, arrived = self.place or (None, True)
        begun: list[Span] = []
        happened: list[Occurrence] = []
        events = steps = 0
        while span is None or span.end < goal:
            if span is None:
                span = _take(flow, copy_state(state), time, None, self.tick)
            else:
                happened += [] if arrived else span.happened
                span = _take(flow, span.after, span.end, span.trial, self.tick)
            begun.append(span)
            arrived = False
            events, steps = (events + 1, 0) if span.due else (events, steps + (not span.capped))
            if steps > _MOST_SPANS:
                raise _too_sharp()
            if events > _MOST_EVENTS:
                if span.end - time < min(self.tick, flow.longest_span(span.after)):
                    raise BlowUpError(tr("events follow one another without end"))
                events, time = 0, span.end
        if span.end == goal and not arrived:
            happened, arrived = happened + span.happened, True
        self.place, self.begun = (span, arrived), begun
        return span.at(goal), happened


def _too_sharp() -> BlowUpError:
    return BlowUpError(tr("the forces change too sharply for any step to follow"))


def _take(flow: "Flow", state: State, time: float, trial: float | None, tick: float) -> Span:
    """The span that starts from a state."""
    start = np.concatenate((state["coordinates"], state["rates"], state["accounts"]), axis=None)
    with np.errstate(all="ignore"):
        slopes, method = flow.slopes(state), flow.curve_method
        trial = trial or _first_trial(state, slopes, time, start)
        longest = flow.longest_span(state)
        curve, scale = _good_step(flow, state, slopes, time, start, min(trial, longest), tick)
        delay, due = _first_events(flow, state, time, curve, tick)
        # The curve can be a little less exact than the step, so take the step again to there.
        if due and delay and (row := method.retake(slopes, time, curve, delay)) is not None:
            closer = curve.through(delay, row)
            if (again := _first_events(flow, state, time, closer, tick))[1]:
                curve, (delay, due) = closer, again
        end, after = time + delay, _state(flow, state, curve.at(delay))
        happened = [Occurrence(e.name, end, after) for e in due if not e.name.startswith("_")]
        for event in due:
            if event.jump:
                after = copy_state(after)
                event.jump(after, end)
        if flow.settles:
            before, after = after, copy_state(after)
            happened += [Occurrence(name, end, before) for name in flow.settle(after, end, due)]
    trial = curve.length * min(scale, 1.0 if due else 10.0)
    capped = curve.length == longest
    return Span(flow, time, end, state, after, curve, due, happened, trial, capped)


def _first_trial(state: State, slopes: Slopes, time: float, start: Array) -> float:
    """A quarter of the shortest time in which the place or the velocity would change by itself."""
    count = state["coordinates"].size
    reach = float(np.abs(state["coordinates"]).max())
    try:
        sizes = np.abs(slopes(time, start))
    except (ZeroDivisionError, OverflowError):
        raise _too_sharp() from None
    speed, push = sizes[: 2 * count].reshape(2, count).max(axis=1).tolist()
    times = [reach / speed] if speed else []
    times += [speed / push, math.sqrt(reach / push)] if push else []
    return min((each / 4 for each in times if 1e-100 < each < 1e100), default=1e-6)


def _good_step(
    flow: "Flow", state: State, slopes: Slopes, time: float, start: Array, dt: float, tick: float
) -> tuple[Curve, float]:
    """Shorten a step until its error is small enough. Returns it, and a scale for the next."""
    count, most = state["coordinates"].size, math.inf
    while True:
        try:
            curve, scale = flow.curve_method.attempt(slopes, time, start, dt, count)
        except (ArithmeticError, ValueError) as error:  # Plain floats raise where arrays give NaN.
            if isinstance(error, InputError):
                raise
            curve, scale = Attempt(None, 0.0)
        runaway = curve is not None and _is_absurd(curve)
        if curve is not None and not runaway and (most > 1 or dt >= 1e-15 * tick):
            return curve, min(scale, most)
        dt, most = dt * (scale if 0.1 < scale < 1 else 0.1), 1.0
        if dt < 1e-15 * tick:
            raise BlowUpError(tr("its numbers grew without bound")) if runaway else _too_sharp()


def _is_absurd(curve: Curve) -> bool:
    end, highest = curve.end, curve.terms[-1]
    return not end.dot(end) + highest.dot(highest) < ABSURD**2


def _first_events(
    flow: "Flow", state: State, time: float, curve: Curve, tick: float
) -> tuple[float, list[Event]]:
    """How far along a curve its first events come, and which. With none, its whole length."""
    if not (flow.events or flow.settles):
        return curve.length, []
    shape, count = state["coordinates"].shape, state["coordinates"].size

    def phase(delay: float) -> Phase:
        row = curve.at(delay)
        q, rate = row[:count], row[count : 2 * count]
        if len(shape) != 1:
            q, rate = q.reshape(shape), rate.reshape(shape)
        return Phase(time + delay, q, rate, row[2 * count :])

    # Guards are looked at after each quarter of the step.
    length = curve.length
    delays = [0.0, length / 4, length / 2, 0.75 * length, length]
    phases = [Phase(time, state["coordinates"], state["rates"], state["accounts"])]
    rows = curve.quarters()
    motion = rows[:, : 2 * count].reshape(4, 2, *shape)
    times = [time + delay for delay in delays[1:]]
    phases += map(Phase, times, motion[:, 0], motion[:, 1], rows[:, 2 * count :])
    events = flow.events_among(state, phases)
    looks = [(event, [event.guard(each, state) for each in phases]) for event in events]
    near = [look for look in looks if is_near_zero(*look)]
    search = earliest_of_many if flow.settles else earliest_of_few
    return search(near, state, phase, delays, tick) or (length, [])


def _state(flow: "Flow", before: State, row: Array) -> State:
    shape, count = before["coordinates"].shape, before["coordinates"].size
    state = before.copy()
    state["coordinates"] = row[:count].reshape(shape)
    state["rates"] = row[count : 2 * count].reshape(shape)
    state["accounts"] = row[2 * count :]
    flow.complete(before, state)
    return state
