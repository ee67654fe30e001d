"""A scene that holds another, and shows only part of it. The classroom's labs are these."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from chalklab.authoring.scene import Scene
from chalklab.formats.runs import Event, RunData


class StandIn(Scene):
    """Each start is a new trial, with a seed of its own."""

    #: The parameters that have been taken out of `params` and sealed, or addresses inside them.
    unknowns: ClassVar[frozenset[str]]
    #: The [lab] table of its file, and where that is.
    entry: ClassVar[dict[str, str]]
    path: ClassVar[Path | None]

    @classmethod
    def trial_seed(cls) -> int:
        raise NotImplementedError

    def again(self) -> Self:
        """The same settings, for a new trial."""
        return self.create(self.values(), self.trial_seed())

    def open_values(self) -> dict[str, Any]:
        """Values for the scene that it holds, which leave out or stand in for the unknowns."""
        raise NotImplementedError

    def end_time(self, time: float, dt: float, events: Sequence[Event]) -> float:
        """What its clock reads for motion that ended within a tick of `time`."""
        raise NotImplementedError

    def shown_run(self, data: RunData, end: float) -> RunData:
        """A run's data, less what would time its events better than its clock does."""
        raise NotImplementedError


#: Makes one for a scene from a file's [lab] table, its values and its path.
Unseal = Callable[[type[Scene], object, Mapping[str, Any], Path | None], type[StandIn]]
