"""A mechanism's bodies as they start, and the number and name of each of its parts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from chalklab.errors import InputError, quoted
from chalklab.physics import quaternions
from chalklab.physics.mechanics.bodies import BodyPoint, RigidBody2D, RigidBody3D
from chalklab.physics.mechanics.constraints import Pulley
from chalklab.physics.mechanics.mechanism.freedoms import Freedoms, Plane, Space
from chalklab.physics.mechanics.mechanism.poses import WALL, Anchor, Vector
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

MOST_BODIES = 100


class Roster:
    """The `count` bodies that were given come first, as bodies and as parts.

    Each pulley with mass is a further body, whose number `wheels` gives.
    """

    def __init__(self, given: Any, pulleys: Sequence[Pulley], places: Sequence[Array]) -> None:
        """`places` are where things are tied, which give particles a scale."""
        self.names: list[str] = []
        self._parts: dict[object, int] = {}
        #: None stands for a particle.
        self.bodies: list[RigidBody2D | RigidBody3D | None] = []
        self.centres = self._enrol_bodies(list(given) if isinstance(given, Iterable) else [given])
        self.count, dimensions = self.centres.position.shape
        for pulley in pulleys:
            self.enrol(pulley, pulley._name or tr("a pulley"))
        massive = [pulley for pulley in pulleys if pulley._mass]
        self.wheels = {pulley: self.count + index for index, pulley in enumerate(massive)}
        self.freedoms, self.coordinates, self.rates = (
            self._in_space() if dimensions == 3 else self._in_the_plane()
        )
        self.pose = self.freedoms.pose(self.coordinates, self.rates)
        point = max(float(np.abs(each).max()) for each in (self.centres.position, *places)) / 100
        #: The smallest length that matters.
        self.size = min(
            float(np.sqrt(np.min(body.inertia) / body.mass))
            if isinstance(body, RigidBody3D)
            else body._shape.thickness
            if body
            else point or 0.01
            for body in self.bodies
        )

    def _enrol_bodies(self, given: Sequence[Any]) -> Particles:
        rows: list[tuple[Array, Array, float]] = []
        for each in given:
            if isinstance(each, Particles):
                self._parts.setdefault(each, len(rows))
                for row in zip(each.position, each.velocity, each.mass, strict=True):
                    self.names.append(tr("particle {number}", number=len(rows)))
                    self.bodies.append(None)
                    rows.append(row)
            elif isinstance(each, RigidBody2D | RigidBody3D):
                self.enrol(each, each.name or tr("body {number}", number=len(rows)))
                self.bodies.append(each)
                rows.append((each._centre, each._velocity, each.mass))
            else:
                rows = []
                break
        if not rows:
            problem = tr(
                "A World's first argument is its Particles(position, velocity, mass), "
                "a rigid body, or a list of them."
            )
            raise InputError(problem)
        if len(rows) > MOST_BODIES:
            problem = tr(
                "Joints, springs and contacts are solved for {most} bodies at most, not {count:,}.",
                most=MOST_BODIES,
                count=len(rows),
            )
            raise InputError(problem)
        if {len(place) for place, _, _ in rows} not in ({1}, {2}, {3}):
            raise InputError(tr("The bodies must all have the same dimensions: one, two or three."))
        places, velocities, masses = map(np.array, zip(*rows, strict=True))
        return Particles(places, velocities, masses)

    def _in_the_plane(self) -> tuple[Freedoms, Array, Array]:
        count, dimensions = self.centres.position.shape
        coordinates, rates, inertia, free = np.zeros((4, count + len(self.wheels), 3))
        coordinates[:count, :dimensions] = self.centres.position
        rates[:count, :dimensions], free[:count, :dimensions] = self.centres.velocity, 1
        inertia[:count] = self.centres.mass[:, None]
        for n, body in enumerate(self.bodies):
            if isinstance(body, RigidBody2D):
                coordinates[n, 2], rates[n, 2] = body._angle, body._spin
                inertia[n, 2], free[n, 2] = body.inertia, body._turns
        for pulley, n in self.wheels.items():
            coordinates[n, :2], free[n] = pulley._place, (pulley._carrier is not None,) * 2 + (1,)
            inertia[n] = pulley._mass * np.array([1, 1, pulley._radius**2 / 2])
        return Plane(inertia, free, dimensions), coordinates, rates

    def _in_space(self) -> tuple[Freedoms, Array, Array]:
        coordinates = np.hstack([self.centres.position, np.eye(4)[[0] * self.count]])
        inertia, free = np.outer(self.centres.mass, np.ones(6)), np.ones((self.count, 6))
        spins = np.zeros((self.count, 4))
        for n, body in enumerate(self.bodies):
            if isinstance(body, RigidBody3D):
                coordinates[n, 3:], inertia[n, 3:] = body._orientation, body.inertia
                spins[n] = quaternions.product(quaternions.pure(body._spin / 2), body._orientation)
            else:
                free[n, 3:] = 0
        return Space(inertia, free, 3), coordinates, np.hstack([self.centres.velocity, spins])

    def enrol(self, part: object, name: str) -> int:
        if part in self._parts:
            raise InputError(tr("The world is given {name} twice.", name=name))
        self._parts[part] = len(self.names)
        self.names.append(name)
        return len(self.names) - 1

    def part(self, part: object) -> int:
        if isinstance(part, int | np.integer):
            if not 0 <= part < self.count:
                problem = tr(
                    "There is no body {number}. They are numbered from 0 to {last}.",
                    number=part,
                    last=self.count - 1,
                )
                raise InputError(problem)
            return int(part)
        if not isinstance(part, Hashable) or part not in self._parts:
            name = type(part).__name__ if isinstance(part, Particles) else quoted(part)
            raise InputError(tr("{name} is not part of this world.", name=name))
        return self._parts[part]

    def vector(self, components: Array) -> Vector:
        if len(components) != self.freedoms.dimensions:
            problem = tr(
                "{value} must have a number for each of this world's axes, which are {count}.",
                value=tuple(components.tolist()),
                count=self.freedoms.dimensions,
            )
            raise InputError(problem)
        return self.freedoms.vector(components)

    def anchor(self, point: BodyPoint) -> Anchor:
        body = WALL if point.body is None else self.part(point.body)
        place = self.pose.centre[body] if point.place is None else self.vector(point.place)
        return self.pose.anchor(body, place)
