"""Rows of a record that are worked out only when they are read.

Most of a small run's time would go on readouts that nobody looks at. The run keeps its spans
instead, from which the state at any row can be read again, to the same bits.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from chalklab.authoring.view import RunTotals, View
from chalklab.physics.numerics.spans import Span
from chalklab.physics.vectors import Array
from chalklab.runtime.algebra_threads import one_algebra_thread
from chalklab.runtime.record import column_of
from chalklab.runtime.runner import Moment, Runner, measure

#: Roughly what a span takes besides its curve, and what an event takes.
_SPAN_BYTES, _EVENT_BYTES = 2500, 500
_MOST_BYTES = 200_000_000


class PutOffRows:
    """A row every `spacing`, between a runner's present row and its last. It may get no input."""

    def __init__(self, runner: Runner, spacing: float) -> None:
        self._scene, self._model, self._dt = runner.scene, runner.model, runner.dt
        self._spacing, self._slack = spacing, 1e-9 * min(runner.dt, spacing)
        self._first = self._last = runner.readouts()
        #: Each span that has rows, with the number of the first row past it.
        self._spans: list[tuple[Span, int]] = []
        self._next_time = self._time_of(1)
        #: The run's totals at first and after each event, and the times of those events.
        self._totals: list[RunTotals] = [runner.totals]
        self._changes: list[float] = []
        self._bytes = 0

    def _time_of(self, row: int) -> float:
        """A row that is on a tick, but for rounding, has the tick's own time."""
        time = row * self._spacing
        tick = round(min(time / self._dt, 1e18)) * self._dt
        return tick if abs(tick - time) <= self._slack + 1e-15 * time else time

    def add(self, spans: Iterable[Span], moments: Iterable[Moment], latest: float) -> None:
        """What a step has begun, and what it has met. The run will not go past `latest`."""
        for span in spans:
            if self._next_time <= (end := min(span.end, latest)):
                past = max(int(end / self._spacing) - 1, 0)
                while (time := self._time_of(past)) <= end:
                    past += 1
                self._spans.append((span, past))
                self._next_time = time
                self._bytes += _SPAN_BYTES + span.curve.terms.nbytes
        for moment in moments:
            self._changes.append(moment.now.time)
            self._totals.append(moment.now.totals)
            self._bytes += _EVENT_BYTES

    @property
    def is_full(self) -> bool:
        return self._bytes > _MOST_BYTES

    def close(self, runner: Runner) -> None:
        self._last = runner.readouts()

    def _rows(self) -> Iterator[tuple[Span, float]]:
        row, before = 1, self._last["time"] * (1 - 1e-15) - self._slack
        for span, past in self._spans:
            while row < past and (time := self._time_of(row)) < before:
                yield span, time
                row += 1

    def views(self) -> Iterator[View]:
        """The moment of each row, but for the first and the last."""
        for span, time in self._rows():
            totals = self._totals[bisect_right(self._changes, time)]
            yield View(self._model, span.at(time), time, totals)

    def columns(self, names: Sequence[str]) -> dict[str, Array]:
        """Whole columns, from the first row to the last."""
        values: dict[str, list[Any]] = {name: [self._first[name]] for name in names}
        if "time" in values:
            values["time"] += [time for _, time in self._rows()]
        if readouts := [(name, values[name]) for name in names if name != "time"]:
            with one_algebra_thread():
                for now in self.views():
                    for name, column in readouts:
                        column.append(measure(self._scene, name, now))
        if self._last["time"] == self._first["time"]:
            return {name: column_of([self._last[name]]) for name in names}
        return {name: column_of([*values[name], self._last[name]]) for name in names}
