"""What a fit may spend. Work is counted, so a fit stops at the same point on every machine.

A unit of work is one evaluation of a small scene's forces. The clock is only for what the count
misjudges, and for a slow machine.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from chalklab.analysis.fitting.wording import either
from chalklab.errors import InputError
from chalklab.text.messages import tr

#: In seconds.
USUAL_TIME_LIMIT = 120.0
#: For each second of the time limit. The work is meant to run out before the second does.
_WORK, _PASSES = 12_000, 25
#: The most that one pass over the table may take, as a share of all the work.
_LONGEST_PASS = 0.1
#: The work between two pauses, which takes a few milliseconds.
_SLICE = 60


Stage = Literal["searching", "refining", "reviewing"]


class SpentError(Exception):
    """This stage of the fit has used its share. It is no `InputError`: the scene is not wrong."""


class SlowRunError(InputError):
    """One pass over the table has taken too much work."""

    #: The part of its time that the run had covered, if it was following a track.
    progress = 0.0


class Budget:
    def __init__(self, time_limit: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.time_limit, self._clock = time_limit, clock
        self.work, self.passes = 0.0, 0
        #: The part of the whole that may have been used by the end of the present stage.
        self.share = 1.0
        self._longest_pass = _LONGEST_PASS * _WORK * time_limit
        self._pass_ends, self._free = math.inf, 0.0
        self._began: float | None = None
        self._since_pause = 0.0
        #: For whoever watches: how many runs have begun, and what they are for.
        self.runs = 0
        self.stage: Stage = "searching"

    @property
    def used(self) -> float:
        """The part of the work that is gone."""
        return self.work / (_WORK * self.time_limit)

    @property
    def spent(self) -> float:
        """The part of the work that is gone, or of the passes if that is more."""
        return max(self.used, self.passes / (_PASSES * self.time_limit))

    def start_clock(self) -> None:
        """Called after a tick, since the first may have waited for the compiler."""
        if self._began is None:
            self._began = self._clock()

    def spend(self, work: float) -> None:
        self._since_pause += work
        covered = min(work, self._free)
        self._free -= covered
        self.work += work - covered
        if self.work > self._pass_ends:
            raise SlowRunError(tr("One run takes too many steps."))
        seconds = 0.0 if self._began is None else self._clock() - self._began
        if max(self.work / _WORK, self.passes / _PASSES, seconds) > self.share * self.time_limit:
            raise SpentError

    def is_time_to_pause(self) -> bool:
        if is_time := self._since_pause >= _SLICE:
            self._since_pause = 0.0
        return is_time

    @contextmanager
    def one_pass(self, free: float) -> Iterator[None]:
        """`free` work is not counted: a long table needs a step for each row, however it fits."""
        self.passes += 1
        self._pass_ends, self._free = self.work + self._longest_pass, free
        try:
            yield
        finally:
            self._pass_ends, self._free = math.inf, 0.0

    def expect(self, work: float) -> None:
        """A pass that takes far more than this has strayed, to a very stiff spring, say."""
        self._longest_pass = min(self._longest_pass, max(50 * work, self._longest_pass / 4))


def more_time(budget: Budget) -> str:
    typed = tr(
        "To allow more work, give time_limit={seconds:g}, or --time-limit {seconds:g}.",
        seconds=5 * budget.time_limit,
    )
    return either(typed, tr("The command chalklab fit can be allowed more work."))
