"""Bodies under forces: Newton's second law, F_net = m a (College Physics 2e §4.3)."""

import copy
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import add, mul
from typing import Any, Protocol, runtime_checkable

import numpy as np

from chalklab.errors import InputError, choose
from chalklab.physics.arguments import positive
from chalklab.physics.fluids.buoyancy import Buoyancy
from chalklab.physics.mechanics.bodies import RigidBody2D, RigidBody3D
from chalklab.physics.mechanics.comparison import Comparison, compare_methods
from chalklab.physics.mechanics.constraints import Constraint
from chalklab.physics.mechanics.forces import ComponentForce, Force, UniformGravity, wrong_shape
from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.functions import FunctionForce, WithWork, as_law
from chalklab.physics.mechanics.instant import Instant
from chalklab.physics.mechanics.momentum import PointMasses
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.mechanics.point_forces import AppliedForce, Spring
from chalklab.physics.model import Occurrence, State, Step, copy_state
from chalklab.physics.numerics.curves import Slopes
from chalklab.physics.numerics.events import Event
from chalklab.physics.numerics.flow import HEAT, WORK, Flow
from chalklab.physics.numerics.integrators import METHODS, Boris, Integrator, Phase
from chalklab.physics.numerics.spans import Course
from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array, dot
from chalklab.text.messages import tr

Bodies = RigidBody2D | RigidBody3D | Iterable[Particles | RigidBody2D | RigidBody3D]


class Watch(Protocol):
    """Something for a world to look out for."""

    def event(self, world: "World") -> Event: ...


@runtime_checkable
class Magnetic(Protocol):
    """A force of which one part, m v × Ω, only turns the velocity."""

    def gyration(self, time: float, position: Array, mass: Array) -> Array: ...

    def without_magnetism(self) -> Force: ...


class World(Flow, PointMasses):
    """Bodies, the forces on them, the events to watch for, and what constrains them.

    The first argument is `Particles`, a rigid body, or a list of either. `run` gives their whole
    motion, and `step` a little of it at a time.

    A force may be a plain function of one particle's `position`, `velocity`, `time` and `mass`, or
    of any of them. Where free particles feel a magnetic force, it offers the method "boris" too.
    """

    _forced: Integrator | None = None
    #: Where `step` has got to among the spans.
    _course: Course | None = None

    def __init__(
        self,
        particles: Particles | Bodies,
        forces: Iterable[Force | Spring | AppliedForce | Friction | Callable[..., Any]] = (),
        events: Iterable[Watch] = (),
        constraints: Iterable[Constraint] = (),
    ) -> None:
        given, watches, joined = (_listed(each) for each in (forces, events, constraints))
        given = _checked_forces(given)
        for each in watches:
            if each is Ground or each is Apex:
                raise InputError(
                    tr("{name} is a class. Make one of it: {name}(...).", name=each.__name__)
                )
            if not hasattr(each, "event"):
                problem = tr(
                    "An event is a Ground or an Apex, not {value}. Give any other part by name, "
                    "as in constraints=[...].",
                    value=type(each).__name__,
                )
                raise InputError(problem)
        at_points = any(isinstance(each, Spring | AppliedForce | Friction) for each in given)
        if joined or at_points or not isinstance(particles, Particles):
            self._become_a_mechanism(particles, given, watches, joined)
            return
        self._particles = particles
        self._laws = tuple(as_law(force, particles) for force in given)
        self._watches = tuple(watches)
        self._inverse_mass = 1 / particles.mass[:, None]
        self.mass = particles.mass
        self._magnetic = [
            law for law in self._laws if hasattr(law, "gyration") and isinstance(law, Magnetic)
        ]
        if self._magnetic:
            self.methods = (*METHODS, "boris")
        self.events = [watch.event(self) for watch in self._watches]

    def _become_a_mechanism(self, *parts: Any) -> None:
        """Free particles need no solver, and keep the quick laws below. Anything more does."""
        from chalklab.physics.mechanics.mechanism.world import Mechanism

        if type(self) is not World:
            raise InputError(
                tr("A subclass of World can hold only Particles, with no constraints.")
            )
        self.__class__ = Mechanism
        assert isinstance(self, Mechanism)
        self._assemble(*parts)

    @cached_property
    def now(self) -> Instant:
        """The start, or wherever `step` has got to."""
        return Instant(self, self.start(), 0.0, None, ())

    def step(self, dt: float, method: str | None = None) -> Instant:
        """Go on by `dt` seconds. It has no effect on `run`, which always begins at the start.

        >>> from chalklab.physics import UniformGravity
        >>> world = World(Particles([(0, 20)]), [UniformGravity(10)])
        >>> [round(world.step(1).kinetic_energy, 9) for _ in range(2)]
        [50.0, 200.0]
        """
        dt, method = positive("dt", dt), choose("method", method or self.methods[0], self.methods)
        now, course = self.now, self._course or Course(dt)
        state, end = copy_state(now._state), now.time + dt
        happened = self.advance(state, Step(now.time, dt, method, course=course, end=end))
        if method != "adaptive":
            course.forget()
        later = Instant(self, state, end, now._start_energy, [each.name for each in happened])
        self.now, self._course = later, course
        return later

    def _turning(self, state: State) -> dict[str, Array]:
        """The bodies' "spin", and their "angle" or "orientation". Particles have none."""
        return {}

    def _more_columns(self, states: Sequence[State], path: dict[str, Array]) -> dict[str, Array]:
        position, velocity = path["position"], path["velocity"]
        # Σ m rᵢ vⱼ, from which L = Σ r × m v follows. For a crowd this is far quicker.
        sums = (position.swapaxes(1, 2) * self.mass) @ velocity
        swings, axes = sums - sums.swapaxes(1, 2), position.shape[2]
        about = swings[:, (1, 2, 0), (2, 0, 1)] if axes == 3 else swings[:, 0, int(axes == 2)]
        return {"momentum": self.mass @ velocity, "angular_momentum": about}

    def compare(self, until: float, dt: float, methods: Iterable[str] | None = None) -> Comparison:
        """Run each method, or those named, and measure its error as the step `dt` is halved."""
        return compare_methods(self, until, dt, methods)

    def start(self) -> State:
        first = self._particles
        state = self.new_state(first.position, first.velocity, flying=np.ones((len(self.mass), 1)))
        for watch in self._watches:
            if isinstance(watch, Ground):
                watch._ground_those_lying_on_it(self, state)
        return state

    def rates(self, state: State, time: float, q: Array, rate: Array) -> tuple[Array, Array]:
        net, power = np.zeros(q.shape), np.zeros(2)
        for law in self._laws:
            force = law.force(time, q, rate, self.mass)
            if getattr(force, "shape", None) != q.shape:
                raise wrong_shape(law, force, q.shape)
            net += force
            if law.account == "heat":
                power[HEAT] -= np.vdot(force, rate)  # P = F · v (§7.7)
            elif law.account == "work":
                power[WORK] += np.vdot(force, rate)
        return net * self._inverse_mass * state["flying"], power

    def is_smooth(self, course: Course) -> bool:
        return self._known

    @cached_property
    def _known(self) -> bool:
        """Whether we wrote all of it."""
        parts = [self, *self._laws, *self._watches]
        return all(map(is_ours, parts)) and all(law._is_smooth() for law in self._laws)

    def slopes(self, state: State) -> Slopes:
        """For a lone particle, the sums of `rates` are made in plain floats."""
        if not self._plain_laws:
            return super().slopes(state)
        laws, mass, axes = self._plain_laws, self.mass.item(), state["coordinates"].size
        per_mass = state["flying"].item() / mass

        def slopes(time: float, row: Array) -> list[float]:
            values = row.tolist()
            position, velocity = values[:axes], values[axes : 2 * axes]
            net, heat, work = None, 0.0, 0.0
            for components, account in laws:
                force = components(time, position, velocity, mass)
                net = force if net is None else list(map(add, net, force))
                if account == "heat":
                    heat -= sum(map(mul, force, velocity))
                elif account == "work":
                    work += sum(map(mul, force, velocity))
            return velocity + [part * per_mass for part in net or ()] + [heat, work]

        return slopes

    @cached_property
    def _plain_laws(self) -> list[tuple[Callable[..., list[float]], str | None]]:
        """Each law's components and account, if there is one particle and they all give floats."""
        first = self._particles
        if len(self.mass) > 1 or type(self).rates is not World.rates:
            return []
        for law in self._laws:  # Only `force` refuses what does not suit the particle.
            law.force(0.0, first.position, first.velocity, self.mass)
        at_start = 0.0, first.position[0].tolist(), first.velocity[0].tolist(), self.mass[0]
        laws = [law for law in self._laws if isinstance(law, ComponentForce)]
        parts = [part for law in laws for part in law._components(*at_start)]
        plain = len(laws) == len(self._laws) and all(isinstance(part, float) for part in parts)
        return [(law._components, law.account) for law in laws] if plain else []

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        return Flow.advance(self._unturned if step.method == "boris" else self, state, step)

    @cached_property
    def _unturned(self) -> "World":
        """Boris's method does the turning itself, and wants only the other forces."""
        twin = copy.copy(self)
        twin._laws = tuple(
            law.without_magnetism() if isinstance(law, Magnetic) else law for law in self._laws
        )
        return twin

    def integrator(self, method: str) -> Integrator:
        if self._forced:
            return self._forced
        plain = self._plain_integrator(method)
        unaccounted = [law for law in self._laws if type(law) is FunctionForce]
        return WithWork(plain, unaccounted, self.mass) if unaccounted else plain

    def _stepped_by(self, integrator: Integrator) -> "World":
        twin = copy.copy(self)
        vars(twin).pop("_unturned", None)
        twin._forced = integrator
        return twin

    def _plain_integrator(self, method: str) -> Integrator:
        return Boris(self._gyration) if method == "boris" else super().integrator(method)

    def _gyration(self, time: float, position: Array) -> Array:
        each = (law.gyration(time, position, self.mass) for law in self._magnetic)
        return sum(each, np.zeros((len(position), 3)))

    def forces(self, state: State, time: float) -> dict[str, Array]:
        each: dict[str, Array] = {}
        for law in self._laws:
            force = law.force(time, state["coordinates"], state["rates"], self.mass)
            each[law.symbol] = each.get(law.symbol, 0) + force
        if each and not state["flying"].all():
            each["N"] = -sum(each.values()) * (1 - state["flying"])
        return each

    def kinetic_energy(self, state: State) -> float:
        """KE = ½ m v² (§7.2)"""
        return 0.5 * float(self.mass @ dot(state["rates"], state["rates"]))

    def potential_energy(self, state: State) -> float:
        return sum((law.potential(state["coordinates"], self.mass) for law in self._laws), 0.0)

    def finished(self, state: State) -> bool:
        return not np.count_nonzero(state["flying"])


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) else [given]


def _checked_forces(forces: Sequence[Any]) -> list[Any]:
    """A fluid weighs by the same gravity as the bodies in it, unless it was given its own."""
    for each in forces:
        if isinstance(each, Constraint):
            problem = tr(
                "A {kind} is not a force. Put it in constraints=[...].", kind=type(each).__name__
            )
            raise InputError(problem)
    fields = [each.gravity for each in forces if isinstance(each, UniformGravity)]
    return [
        replace(each, gravity=sum(fields))
        if isinstance(each, Buoyancy) and each.gravity is None and fields
        else each
        for each in forces
    ]


@dataclass(frozen=True)
class Ground:
    """Level ground at height zero. A particle rebounds with `restitution` of its downward speed.

    Once it bounces no more it stays where it is. The energy that it loses is posted as heat.
    """

    name: str = "landing"
    restitution: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.restitution <= 1:
            raise InputError(
                tr("restitution must be from 0 to 1, not {value}.", value=self.restitution)
            )

    def event(self, world: World) -> Event:
        return Event(self.name, self._lowest, partial(self._land, world))

    def _ground_those_lying_on_it(self, world: World, state: State) -> None:
        height, climb = state["coordinates"][:, -1], state["rates"][:, -1]
        if (height < 0).any():
            raise InputError(tr("A particle starts below the ground."))
        if height.all():
            return
        lift = world.rates(state, 0.0, state["coordinates"], state["rates"])[0][:, -1]
        for index in np.flatnonzero((height == 0) & (climb == 0) & (lift < 0)):
            state["rates"][index] = state["flying"][index] = 0.0

    @staticmethod
    def _lowest(now: Phase, state: State) -> float:
        if len(now.position) == 1:
            return now.position.item(-1) if state["flying"].item() else math.inf
        return float(now.position[:, -1].min(where=state["flying"][:, 0] > 0, initial=math.inf))

    def _land(self, world: World, state: State, time: float) -> None:
        position, velocity = state["coordinates"], state["rates"]
        index = np.argmin(np.where(state["flying"][:, 0], position[:, -1], math.inf))
        before = velocity[index].copy()
        position[index, -1] = 0.0
        velocity[index, -1] *= -self.restitution
        if velocity[index, -1] <= 0:
            velocity[index] = state["flying"][index] = 0.0
        lost = dot(before, before) - dot(velocity[index], velocity[index])
        state["accounts"][HEAT] += 0.5 * world.mass[index] * lost


@dataclass(frozen=True)
class Apex:
    """The top of a flight, where one particle's upward velocity falls through zero."""

    name: str = "apex"
    particle: int = 0

    def event(self, world: World) -> Event:
        if not -len(world.mass) <= self.particle < len(world.mass):
            problem = tr(
                "There is no body {number}. They are numbered from 0 to {last}.",
                number=self.particle,
                last=len(world.mass) - 1,
            )
            raise InputError(problem)
        return Event(self.name, lambda now, state: float(now.velocity[self.particle, -1]))
