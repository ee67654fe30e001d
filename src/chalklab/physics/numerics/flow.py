"""Smooth motion, broken by events: the kind of model that any integrator can step."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import BlowUpError, InputError, choose, quoted
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.numerics.curves import CurveMethod, Slopes
from chalklab.physics.numerics.dop853 import Dop853
from chalklab.physics.numerics.events import Event, crossing, earliest
from chalklab.physics.numerics.integrators import ABSURD, INTEGRATORS, METHODS, Integrator, Phase
from chalklab.physics.numerics.spans import Course
from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: Where the ledger's two totals sit in `state["accounts"]`. A flow may add more after them.
HEAT, WORK = 0, 1

MOST_TICKS = 10**8
_MOST_EVENTS_IN_A_TICK = 20_000


@dataclass(frozen=True)
class Trajectory:
    """A row for each step. `energy` is kinetic plus potential; `energy_error` is the method's."""

    time: Array
    position: Array
    velocity: Array
    energy: Array
    energy_error: Array
    kinetic_energy: Array
    potential_energy: Array
    #: A `World` gives these two, and for rigid bodies the rest.
    momentum: Array | None = None
    angular_momentum: Array | None = None
    spin: Array | None = None
    angle: Array | None = None
    orientation: Array | None = None


class Flow(Model):
    """Coordinates q that obey q̈ = f(t, q, q̇). They may be Cartesian, or angles and arc lengths.

    A subclass gives `start`, `rates` and the two energies, and may list `events`. Modes (stuck,
    airborne) are further arrays in the state, which only an event's jump may change.

    Under `adaptive` its steps span ticks, so it may not count on `advance` to see the state move.
    What follows from the motion is filled in by `complete`.
    """

    methods = METHODS
    events: Sequence[Event] = ()
    #: How spans are taken.
    curve_method: CurveMethod = Dop853()
    #: Entries of the state that `advance` keeps up from tick to tick, for pictures only.
    traces: tuple[str, ...] = ()
    #: Whether it has a `settle`. Its `longest_span` then holds for every method.
    settles = False

    @property
    def event_names(self) -> tuple[str, ...]:  # type: ignore[override]
        names = (event.name for event in self.events if not event.name.startswith("_"))
        return tuple(dict.fromkeys(names))

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        """The coordinates' accelerations, and the power into each account. `state` has the mode."""
        raise NotImplementedError

    def kinetic_energy(self, state: State) -> float:
        raise NotImplementedError

    def potential_energy(self, state: State) -> float:
        raise NotImplementedError

    @staticmethod
    def new_state(q: ArrayLike, rate: ArrayLike, accounts: int = 2, **modes: ArrayLike) -> State:
        return {
            "coordinates": np.array(q, float),
            "rates": np.array(rate, float),
            "accounts": np.zeros(accounts),
            **{name: _as_mode(value) for name, value in modes.items()},
        }

    def position(self, state: State) -> Array:
        return state["coordinates"]

    def velocity(self, state: State) -> Array:
        return state["rates"]

    def acceleration(self, state: State, time: float) -> Array | None:
        return self.rates(state, time, state["coordinates"], state["rates"])[0]

    def energy(self, state: State, time: float) -> Energy:
        heat, work = state["accounts"][:2].tolist()
        return Energy(self.kinetic_energy(state), self.potential_energy(state), heat, work)

    def between(self, earlier: State, later: State, fraction: float) -> State:
        return later | {
            name: earlier[name] + (later[name] - earlier[name]) * fraction
            for name in ("coordinates", "rates")
            if earlier[name].shape == later[name].shape
        }

    def integrator(self, method: str) -> Integrator:
        return INTEGRATORS[method]

    def takes_spans(self, step: Step) -> bool:
        return step.course is not None and step.method == "adaptive" and self.is_smooth(step.course)

    def is_smooth(self, course: Course) -> bool:
        """Whether no force can come and go unseen between the samples of a long step."""
        return is_ours(self)

    def slopes(self, state: State) -> Slopes:
        """`rates`, for a row of the coordinates, their rates and the accounts."""
        shape, count = state["coordinates"].shape, state["coordinates"].size

        def slopes(time: float, row: Array) -> Array:
            q, rate = row[:count].reshape(shape), row[count : 2 * count].reshape(shape)
            return np.concatenate((rate, *self.rates(state, time, q, rate)), axis=None)

        return slopes

    def longest_span(self, state: State) -> float:
        """A limit for what error control cannot see coming."""
        return math.inf

    def events_among(self, state: State, phases: Sequence[Phase]) -> Sequence[Event]:
        """Those to watch for in a step from `state`, which passes through these phases."""
        return self.events

    def settle(self, state: State, time: float, due: Sequence[Event]) -> list[str]:
        """Put the state in order after a step, and name any events that this shows to have come."""
        return []

    def complete(self, before: State, state: State) -> None:
        """Fill in a state that was read off a span, which began at `before`.

        The two share arrays, so replace an entry, and never change one.
        """

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if step.course is not None and self.takes_spans(step):
            later, passed = step.course.follow(self, state, step.time, step.end)
            traces = {name: state[name] for name in self.traces}
            state.update(copy_state(later), **traces)
            return [each._replace(state=copy_state(each.state | traces)) for each in passed]
        integrator = self.integrator(step.method)
        happened: list[Occurrence] = []
        working, done = copy_state(state), 0.0  # A blow-up leaves the caller's state as it was.
        with np.errstate(all="ignore"):
            for _ in range(_MOST_EVENTS_IN_A_TICK):
                left = step.dt - done
                length = min(left, self.longest_span(working)) if self.settles else left
                taken, due = self._coast(working, integrator, step.time + done, length)
                done += taken
                now = step.time + done
                happened += [
                    Occurrence(event.name, now, copy_state(working))
                    for event in due
                    if not event.name.startswith("_")
                ]
                for event in due:
                    if event.jump:
                        event.jump(working, now)
                if self.settles:
                    before = copy_state(working)
                    happened += [Occurrence(n, now, before) for n in self.settle(working, now, due)]
                if (not due and length == left) or done >= step.dt:
                    state.update(working)
                    return happened
        raise BlowUpError(tr("events follow one another without end"))

    def _coast(
        self, state: State, integrator: Integrator, time: float, dt: float
    ) -> tuple[float, list[Event]]:
        """Go on to the next event, or for all of `dt`. Returns how long, and the events due."""
        rates = partial(self.rates, state)
        now = Phase(time, state["coordinates"], state["rates"], state["accounts"])
        done = 0.0
        due: list[Event] = []
        for length, later in integrator.cover(rates, now, dt):
            if not np.abs(np.concatenate(later[1:], axis=None)).max() < ABSURD:
                raise BlowUpError(tr("its numbers grew without bound"))
            if found := self._first_events(state, integrator, now, later, length):
                length, later, due = found
            now, done = later, done + length
            if due:
                break
        state["coordinates"], state["rates"], state["accounts"] = now[1:]
        return done, due

    def _first_events(
        self, state: State, integrator: Integrator, now: Phase, later: Phase, dt: float
    ) -> tuple[float, Phase, list[Event]] | None:
        """The earliest events in a step, with their delay and the phase then."""

        def after(delay: float) -> Phase:
            return integrator.step(partial(self.rates, state), now, delay) if delay else now

        def guard_after(event: Event, delay: float) -> float:
            return event.guard(after(delay), state)

        found = []
        for event in self.events_among(state, (now, later)):
            ends = event.guard(now, state), event.guard(later, state)
            delay = crossing(partial(guard_after, event), dt, *ends, event.jump is not None)
            if delay is not None and (event.when is None or event.when(after(delay), state)):
                found.append((delay, event))
        if not (first := earliest(found)):
            return None
        return first[0], after(first[0]), first[1]

    def run(
        self, until: float, dt: float, method: str | None = None, stop_at: str | None = None
    ) -> Trajectory:
        """Step from the start for `until` seconds, or up to the event `stop_at` if sooner."""
        path, failure = self._run(until, dt, method, stop_at, Course(dt))
        if failure:
            raise failure
        return path

    def _run(
        self,
        until: float,
        dt: float,
        method: str | None,
        stop_at: str | None,
        course: Course | None = None,
    ) -> tuple[Trajectory, BlowUpError | None]:
        method = choose("method", method or self.methods[0], self.methods)
        stop_at = stop_at and choose("event", stop_at, self.event_names)
        state, failure = self.start(), None
        rows = [(0.0, copy_state(state))]
        for tick in range(step_count(until, dt)):
            end = min((tick + 1) * dt, until)
            try:
                step = Step(tick * dt, end - tick * dt, method, course=course, end=end)
                happened = self.advance(state, step)
            except BlowUpError as error:
                failure = error
                break
            if stop := next((event for event in happened if event.name == stop_at), None):
                rows.append((stop.time, stop.state))
                break
            rows.append((end, copy_state(state)))
        ledger = [self.energy(state, time) for time, state in rows]
        path = {
            "time": np.array([time for time, _ in rows]),
            "position": np.array([self.position(state) for _, state in rows]),
            "velocity": np.array([self.velocity(state) for _, state in rows]),
            "energy": np.array([entry.mechanical for entry in ledger]),
            "energy_error": np.array([entry.error(ledger[0].mechanical) for entry in ledger]),
            "kinetic_energy": np.array([entry.kinetic for entry in ledger]),
            "potential_energy": np.array([entry.potential for entry in ledger]),
        }
        return Trajectory(**path, **self._more_columns([state for _, state in rows], path)), failure

    def _more_columns(self, states: Sequence[State], path: dict[str, Array]) -> dict[str, Array]:
        return {}


class SmallFlow(Flow):
    """One with a few coordinates, whose law is in plain floats, far quicker than arrays."""

    def plain_rates(
        self, state: State, time: float, q: list[float], rate: list[float]
    ) -> tuple[list[float], list[float]]:
        """As `rates`, with each table laid out in one list."""
        raise NotImplementedError

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        change, power = self.plain_rates(state, time, q.ravel().tolist(), rate.ravel().tolist())
        return np.array(change).reshape(q.shape), np.array(power)

    def slopes(self, state: State) -> Slopes:
        count, law = state["coordinates"].size, self.plain_rates

        def slopes(time: float, row: Array) -> list[float]:
            values = row.tolist()
            rate = values[count : 2 * count]
            change, power = law(state, time, values[:count], rate)
            return rate + change + power

        return slopes


def time_to_cover(distance: float, speed: float, acceleration: float) -> float:
    """The t of x = v t + ½ a t² (§2.5), for sizes that are all 0 or more.

    >>> time_to_cover(8, speed=2, acceleration=2)
    2.0
    """
    mean = (speed + math.sqrt(speed * speed + 2 * acceleration * distance)) / 2
    return distance / mean if mean else math.inf


def step_count(until: float, dt: float) -> int:
    """How many steps reach `until`. The last may be a short one."""
    for name, value in (("until", until), ("dt", dt)):
        if not isinstance(value, Real):
            raise InputError(
                tr(
                    "{name} must be a number of seconds, not {value}.",
                    name=name,
                    value=quoted(value),
                )
            )
    if not (0 < dt < math.inf and 0 <= until / dt <= MOST_TICKS):
        raise InputError(
            tr("Give a dt above 0, and a time of 0 to {most:,} steps.", most=MOST_TICKS)
        )
    return math.ceil(until / dt - 1e-9)


def _as_mode(value: ArrayLike) -> Array:
    """Whole numbers get 64 bits, though NumPy's default in a browser is 32."""
    mode = np.array(value)
    return mode.astype(np.int64) if mode.dtype.kind == "i" else mode
