"""Slow work, in slices. Whoever runs it decides where, and can give it up between any two."""

import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

T = TypeVar("T")

#: Work that yields between its slices, and returns its result.
Slices = Generator[None, None, T]


class Job(Generic[T]):
    def __init__(self, slices: Slices[T]) -> None:
        self._slices, self._wanted = slices, True
        self._result: T | None = None
        self.error: Exception | None = None
        self.done = False

    def advance(self) -> None:
        """Do the next slice."""
        try:
            if self._wanted:
                next(self._slices)
                return
        except StopIteration as end:
            self._result = end.value
        except Exception as error:
            self.error = error
        self._slices.close()
        self.done = True

    def cancel(self) -> None:
        self._wanted = False

    def result(self) -> T:
        """Of one that is done. It is None if it was cancelled first."""
        if self.error:
            raise self.error
        return cast(T, self._result)


class Worker(Protocol):
    """Somewhere for jobs to be done, in order."""

    def start(self, slices: Slices[T]) -> Job[T]: ...

    def wait(self, job: Job[T], seconds: float | None) -> None:
        """Until a job is done, or for so long at most."""

    def take_turn(self, seconds: float) -> None:
        """If it has no thread of its own, it may work for about so long now."""


class TurnTaker:
    """A worker for where there are no threads."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._jobs: deque[Job[Any]] = deque()

    def start(self, slices: Slices[T]) -> Job[T]:
        self._jobs.append(job := Job(slices))
        return job

    def wait(self, job: Job[T], seconds: float | None) -> None:
        if seconds is not None:
            self.take_turn(seconds)
        while seconds is None and not job.done:
            self.take_turn(0.0)

    def take_turn(self, seconds: float) -> None:
        """It always does one slice, so that work goes on however little time is spared."""
        deadline = self._clock() + seconds
        while self._jobs:
            self._jobs[0].advance()
            if self._jobs[0].done:
                self._jobs.popleft()
            if self._clock() >= deadline:
                return


class Workers(NamedTuple):
    """The clock, in seconds, and the places for slow work."""

    clock: Callable[[], float]
    #: For charts.
    errands: Worker
    #: Where compiled models are stepped, if that is not on the spot.
    engine: Worker | None = None
    #: Seconds to wait for the engine's next picture, before showing the last one again.
    patience: float = 0.0


def without_threads(clock: Callable[[], float] = time.monotonic) -> Workers:
    return Workers(clock, TurnTaker(clock))


def in_one_slice(work: Callable[[], T]) -> Slices[T]:
    yield from ()
    return work()


def each_within(context: Callable[[], AbstractContextManager[Any]], slices: Slices[T]) -> Slices[T]:
    """A `with` inside a generator would stay in force for whoever runs between its slices."""
    with closing(slices):
        while True:
            with context():
                try:
                    next(slices)
                except StopIteration as end:
                    return cast(T, end.value)
            yield


def finish(slices: Slices[T]) -> T:
    """Do it all, here and now.

    >>> finish(in_one_slice(lambda: 7))
    7
    """
    job = Job(slices)
    while not job.done:
        job.advance()
    return job.result()
