"""A world at one moment, as `World.step` gives it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.errors import InputError, quoted
from chalklab.physics.model import State
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.physics.mechanics.bodies import Body
    from chalklab.physics.mechanics.constraints import (
        DistanceConstraint,
        PinConstraint,
        String,
        Surface,
    )
    from chalklab.physics.mechanics.point_forces import Spring
    from chalklab.physics.mechanics.world import World


class Instant:
    """It never changes.

    Arrays have a row for each body, and `events` are those of the last step.
    """

    def __init__(
        self,
        world: "World",
        state: State,
        time: float,
        start_energy: float | None,
        events: Sequence[str],
    ) -> None:
        self._world, self._state = world, state
        self.time, self.events = time, tuple(events)
        self.position, self.velocity = world.position(state).copy(), world.velocity(state).copy()
        turning = {name: each.copy() for name, each in world._turning(state).items()}
        self.angle, self.orientation = turning.get("angle"), turning.get("orientation")
        self.spin = turning.get("spin")
        ledger = world.energy(state, time)
        self.kinetic_energy, self.potential_energy, self.heat, self.work = ledger
        self.energy = ledger.mechanical
        self._start_energy = self.energy if start_energy is None else start_energy
        self.energy_error = ledger.error(self._start_energy)

    @property
    def acceleration(self) -> Array:
        return np.array(self._world.acceleration(self._state, self.time))

    @property
    def momentum(self) -> Array:
        return self._world.momentum(self._state)

    @property
    def angular_momentum(self) -> Array | float:
        """About the origin. In the plane it is one number, and anticlockwise is positive."""
        return self._world.angular_momentum(self._state)

    def tension(self, link: "String | DistanceConstraint", end: int = 0) -> float:
        """A rod that is being squeezed has a negative one.

        A pulley with mass makes a string's differ between its first `end`, 0, and its second, 1.
        """
        if end not in (0, 1):
            raise InputError(tr("end must be 0 or 1, not {value}.", value=quoted(end)))
        readings, part = self._find(link, "String", "DistanceConstraint")
        return readings.tension(part, int(end))

    def extension(self, spring: "Spring") -> float:
        """Negative while it is squeezed."""
        readings, part = self._find(spring, "Spring")
        return readings.extension(part)

    def pin_force(self, pin: "PinConstraint") -> Array:
        """On its first body."""
        readings, part = self._find(pin, "PinConstraint")
        return np.array(readings.pin_force(part))

    def normal(self, first: "Body | Surface", second: "Body | Surface") -> float:
        """The size of the normal force between two things."""
        return self._between("normal", first, second)

    def friction(self, first: "Body | Surface", second: "Body | Surface") -> float:
        """The size of the friction between two things."""
        return self._between("friction", first, second)

    def _between(self, kind: str, *pair: object) -> float:
        (readings, one), (_, other) = (
            self._find(each, "RigidBody2D", "Particles", "Surface", "int")
            for each in (int(each) if isinstance(each, np.integer) else each for each in pair)
        )
        return readings.contact_forces.get((kind, frozenset((one, other))), 0.0)

    def _find(self, part: object, *kinds: str) -> tuple[Any, int]:
        world: Any = self._world
        if not {base.__name__ for base in type(part).__mro__}.intersection(kinds):
            problem = tr(
                "This needs one of {kinds}, not {value}.",
                kinds=", ".join(kinds),
                value=quoted(part),
            )
            raise InputError(problem)
        if not world.settles:
            raise InputError(tr("{name} is not part of this world.", name=type(part).__name__))
        return world.readings(self._state, self.time), world.assembly.roster.part(part)

    def __repr__(self) -> str:
        return f"Instant(time={self.time:g}, position={self.position.tolist()})"
