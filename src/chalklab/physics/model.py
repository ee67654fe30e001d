"""What every simulation looks like from outside.

A model holds the laws and never changes. All that does change is in a `State`, a dictionary of
arrays that belongs to the caller, so copying it is all that a snapshot or a rewind needs.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from chalklab.physics.energy import Energy
from chalklab.physics.vectors import Array

if TYPE_CHECKING:
    from chalklab.physics.numerics.spans import Course

State = dict[str, Array]


def copy_state(state: State) -> State:
    return {name: array.copy() for name, array in state.items()}


class Occurrence(NamedTuple):
    """An event that happened, with the state at that instant, before any jump that it caused."""

    name: str
    time: float
    state: State


class Step(NamedTuple):
    """One tick to take: from `time`, for `dt`. No `threads` means all of them."""

    time: float
    dt: float
    method: str
    threads: int | None = None
    #: Whoever keeps a course lets a flow take steps that span ticks. `end` is then the time that
    #: the tick ends at, to the last bit.
    course: "Course | None" = None
    end: float = 0.0


class Model:
    """By itself a static model, which stepping leaves alone. Subclasses add what moves."""

    #: The ways in which it can be stepped, the default first.
    methods: tuple[str, ...] = ()
    #: Those of them that lose nothing by a longer tick, so that a long run can take one.
    any_step: tuple[str, ...] = ()
    #: If its ticks are dear: the most that a run of the usual length takes under those methods.
    most_ticks: int | None = None
    #: The events that `advance` can report.
    event_names: tuple[str, ...] = ()
    #: Whether stepping may have to wait for the compiler.
    compiled: bool = False
    #: About how many ticks take a few seconds. It limits a run at a dt that a preset has fixed.
    _most_ticks: float = math.inf

    def start(self) -> State:
        return {}

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        """Move the state on by one tick, in place. Raises `BlowUpError` if it cannot."""
        return []

    def adopt(self, state: State, earlier: "Model") -> None:
        """Take over a state from the model that ran before a parameter was changed."""

    def _adopt_legacy(self, state: State, earlier: "Model") -> None:
        """The same for a legacy command, which has to give the result that its run recorded."""
        self.adopt(state, earlier)

    def finished(self, state: State) -> bool:
        """Whether nothing more can happen."""
        return not self.methods

    def between(self, earlier: State, later: State, fraction: float) -> State:
        """A state to draw, part of the way from one tick to the next."""
        return later

    def position(self, state: State) -> Array:
        """Where the bodies are: (bodies, dimensions), in order of creation."""
        return np.empty((0, 2))

    def velocity(self, state: State) -> Array:
        return np.empty((0, 2))

    def acceleration(self, state: State, time: float) -> Array | None:
        return None

    def forces(self, state: State, time: float) -> dict[str, Array]:
        """Each force on each body, by the symbol that it has in a free-body diagram."""
        return {}

    def energy(self, state: State, time: float) -> Energy | None:
        return None

    def physical(self, state: State) -> State:
        """The state in terms that do not depend on the solver. Users see it, and files keep it."""
        return {"position": self.position(state).copy(), "velocity": self.velocity(state).copy()}
