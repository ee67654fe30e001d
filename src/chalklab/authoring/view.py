"""One instant of a simulation, as a scene sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from chalklab.physics.energy import Energy
from chalklab.physics.mechanics.instant import Instant
from chalklab.physics.model import State
from chalklab.physics.vectors import Array


class Tally(NamedTuple):
    """How often an event has happened, and the last two times."""

    happened: int = 0
    last: float | None = None
    previous: float | None = None


@dataclass(frozen=True)
class RunTotals:
    """What the runtime keeps beside the model's state. It is replaced, never changed."""

    start_energy: float = 0.0
    #: Energy that drags and live edits have put in.
    posted_work: float = 0.0
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    #: The simulated and theoretical values of each check that is taken at an event.
    checked: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)


@dataclass(eq=False)
class View:
    """The `now` that readouts, checks and drawing are given. Only an action may change it."""

    #: What the scene's `build` returned.
    model: Any
    state: State
    time: float
    totals: RunTotals = field(default_factory=RunTotals)
    #: What is selected, held or half drawn. It is rewound with the state, but is no part of it.
    #: Its values are replaced, never changed.
    hand: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def position(self) -> Array:
        """(bodies, dimensions)"""
        return self.model.position(self.state)

    @cached_property
    def velocity(self) -> Array:
        return self.model.velocity(self.state)

    @cached_property
    def acceleration(self) -> Array:
        return self.model.acceleration(self.state, self.time)

    @cached_property
    def forces(self) -> dict[str, Array]:
        return self.model.forces(self.state, self.time)

    @cached_property
    def energy(self) -> Energy:
        """The ledger. A model that keeps none reads as all zeros."""
        kinetic, potential, heat, work = self.model.energy(self.state, self.time) or Energy(0, 0)
        return Energy(kinetic, potential, heat, work + self.totals.posted_work)

    @cached_property
    def instant(self) -> Instant:
        """For a `World`: all that its `step` would give, such as angles and tensions."""
        return Instant(
            self.model,
            self.state,
            self.time,
            self.totals.start_energy + self.totals.posted_work,
            (),
        )

    def count(self, event: str) -> int:
        """How many times an event has happened, one at this very instant included."""
        return self.totals.tallies.get(event, Tally()).happened

    def interval(self, event: str) -> float | None:
        """The time between the last two of an event: a measured period."""
        _, last, previous = self.totals.tallies.get(event, Tally())
        return None if last is None or previous is None else last - previous
