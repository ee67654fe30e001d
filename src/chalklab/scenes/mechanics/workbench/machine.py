"""From a build's parts to a `World` of the library's, part for part."""

import cmath
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from chalklab import physics
from chalklab.errors import InputError, choose, located
from chalklab.physics.mechanics.bodies import BodyPoint
from chalklab.physics.mechanics.mechanism.world import EVENTS, Mechanism
from chalklab.physics.model import State
from chalklab.physics.numerics.flow import Flow
from chalklab.physics.vectors import Array
from chalklab.scenes.mechanics.workbench.layout import Layout, Moved
from chalklab.scenes.mechanics.workbench.parts import Body, Contact, End, Hinge, Named
from chalklab.text.messages import tr


class Idle(Flow):
    """Stands for a build that has no bodies yet, or cannot run. The clock is still there."""

    event_names = EVENTS

    def start(self) -> State:
        return self.new_state([0], [0])

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        return np.zeros(1), np.zeros(2)

    def position(self, state: State) -> Array:
        return np.empty((0, 2))

    def velocity(self, state: State) -> Array:
        return np.empty((0, 2))

    def acceleration(self, state: State, time: float) -> None:
        return None

    def kinetic_energy(self, state: State) -> float:
        return 0.0

    def potential_energy(self, state: State) -> float:
        return 0.0


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(located(name, error)) from None


class Machine:
    """`world` is None if there is nothing to run, and then `problem` may say why."""

    def __init__(self, layout: Layout, gravity: float) -> None:
        self.layout = layout
        self.world: Mechanism | None = None
        self.problem: str | None = None
        self._made: dict[str, Any] = {}
        try:
            self._build(gravity)
        except InputError as error:
            self.problem = str(error)

    def _build(self, gravity: float) -> None:
        layout = self.layout
        layout.check_names()
        for part in layout.parts:
            with _blaming(part.name):
                self._made[part.name] = self._make(part)
        contacts = [self._contact(each) for each in layout.contacts]
        if not layout.bodies:
            return
        bodies, forces = (
            [self._made[part.name] for part in parts]
            for parts in (layout.bodies, layout.springs + layout.forces)
        )
        rest = [part for part in self._made.values() if part not in bodies and part not in forces]
        world = physics.World(
            bodies, [physics.UniformGravity(gravity), *forces], constraints=rest + contacts
        )
        assert isinstance(world, Mechanism)
        self.world = world

    def _make(self, part: Any) -> Any:
        name, ends = part.name, map(self._end, getattr(part, "ends", ()))
        match type(part).__name__:
            case "Body":
                return self._body(part)
            case "Surface":
                return physics.Surface(part.points, name=name)
            case "Pulley":
                carrier = self._a_body(part.on) if part.on else None
                return physics.Pulley(part.position, part.radius, part.mass, carrier, name=name)
            case "String":
                over = [self._named("pulley", each, self.layout.pulleys) for each in part.over]
                return physics.String(next(ends), next(ends), over, part.length, name=name)
            case "Rod":
                return physics.DistanceConstraint(*ends, name=name)
            case "Spring":
                law = {"damping": part.damping, "push_only": part.push_only}
                return physics.Spring(
                    next(ends), next(ends), part.stiffness, part.length, **law, name=name
                )
            case "Hinge":
                return self._hinge(part)
        point = self._end(part.end)
        return physics.AppliedForce(point, part.force, part.start, part.stop, name=name)

    def _body(self, body: Body) -> physics.RigidBody2D:
        return physics.RigidBody2D(
            body.mass,
            body.position,
            size=body.box,
            radius=body.radius,
            corners=body.corners or None,
            angle=math.radians(body.angle),
            velocity=body.velocity,
            spin=body.spin,
            inertia=body.inertia,
            turns=body.turns,
            name=body.name,
        )

    def _contact(self, contact: Contact) -> physics.Contact:
        (one, other), solids = contact.between, self.layout.bodies + self.layout.surfaces
        with _blaming(tr("The contact between {one} and {other}", one=one, other=other)):
            return physics.Contact(
                *(self._named("body or surface", name, solids) for name in contact.between),
                friction=physics.Friction(*contact.coefficients),
                restitution=contact.restitution,
                sticky=contact.sticky,
            )

    def _hinge(self, hinge: Hinge) -> physics.PinConstraint:
        if not 1 <= len(hinge.bodies) <= 2:
            raise InputError(tr("A hinge holds one body to the wall, or two together."))
        first, *other = map(self._a_body, hinge.bodies)
        return physics.PinConstraint(first, hinge.at, *other, name=hinge.name)

    def _named(self, kind: str, name: str, parts: tuple[Named, ...]) -> Any:
        return self._made[choose(kind, name, [part.name for part in parts])]

    def _a_body(self, name: str) -> physics.RigidBody2D:
        return self._named("body", name, self.layout.bodies)

    def _end(self, end: End) -> BodyPoint:
        if not (end.body or end.at):
            raise InputError(tr("An end needs a body, or a place on the wall to be at."))
        return BodyPoint(
            self._a_body(end.body) if end.body else None, np.array(end.at) if end.at else None
        )

    def number(self, name: str) -> int:
        """That of a part, in the world."""
        assert self.world is not None
        return self.world.assembly.roster.part(self._made[name])

    def moved(self, state: State) -> dict[str, Moved]:
        """By name: each body, and each pulley that turns."""
        if not self.world:
            return {}
        rows, found = state["coordinates"].tolist(), {}
        for body, (x, y, angle) in zip(self.layout.bodies, rows, strict=False):
            turn = cmath.rect(1, angle) / body.turn
            found[body.name] = Moved(turn, complex(x, y) - turn * body.centre)
        for pulley, wheel in self.world.assembly.roster.wheels.items():
            found[pulley._name] = Moved(cmath.rect(1, rows[wheel][2]))
        return found
