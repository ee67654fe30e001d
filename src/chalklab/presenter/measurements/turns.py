"""Long work as many short jobs, so that charts and the scene's own steps get their turns too."""

from collections.abc import Callable
from typing import Generic, TypeVar

from chalklab.analysis.fitting.wording import for_the_app
from chalklab.runtime.slow_work import Slices, Workers, each_within

T = TypeVar("T")

#: In seconds: one job; and what a frame gives it, with no threads, while the user only waits.
_TURN, _HURRIED = 0.1, 0.03


class Turns(Generic[T]):
    """`done` and `failed` are called from `advance`, and so on the presenter's own thread."""

    def __init__(
        self,
        workers: Workers,
        compiled: bool,
        slices: Slices[T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self._worker = (compiled and workers.engine) or workers.errands
        self._clock, self._done, self._failed = workers.clock, done, failed
        self._slices = each_within(for_the_app, slices)
        self._job = self._worker.start(self._turn())

    def _turn(self) -> Slices[tuple[T] | None]:
        deadline = self._clock() + _TURN
        while True:
            try:
                next(self._slices)
            except StopIteration as end:
                return (end.value,)
            if self._clock() > deadline:
                return None
            yield

    def advance(self, hurried: bool) -> None:
        """Once a frame, until it has ended."""
        if hurried:
            self._worker.take_turn(_HURRIED)
        if not self._job.done:
            return
        if self._job.error:
            self._failed(self._job.error)
        elif ended := self._job.result():
            self._done(ended[0])
        else:
            self._job = self._worker.start(self._turn())

    def cancel(self) -> None:
        self._job.cancel()
