"""From the parts that a user describes to the numbered links and loads that the solver works on."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from chalklab.errors import InputError, quoted
from chalklab.physics.fluids.buoyancy import Buoyancy
from chalklab.physics.mechanics.bodies import BodyPoint, RigidBody2D
from chalklab.physics.mechanics.constraints import (
    Contact,
    DistanceConstraint,
    PinConstraint,
    Pulley,
    String,
    Surface,
)
from chalklab.physics.mechanics.forces import Force, UniformGravity
from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.functions import as_law
from chalklab.physics.mechanics.mechanism.links import Bend, Floor, Joint, Limit, Pin, Rod, Strand
from chalklab.physics.mechanics.mechanism.loads import AppliedLoad, BuoyantLoad, Load, SpringLoad
from chalklab.physics.mechanics.mechanism.pairing import Pairs, body_shapes, pairs_of, stopper
from chalklab.physics.mechanics.mechanism.poses import WALL, Anchor, dot
from chalklab.physics.mechanics.mechanism.roster import Roster
from chalklab.physics.mechanics.mechanism.touching import Pair, Shape
from chalklab.physics.mechanics.point_forces import AppliedForce, Spring
from chalklab.physics.mechanics.string_paths import headings_along, side_passed
from chalklab.physics.mechanics.world import Ground
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

#: A string may be given this much too short, as a length that has been rounded is.
_ROUNDED = 1e-3

T = TypeVar("T")


class Assembly:
    """It never changes. `roster` has the bodies, and says which part each number stands for."""

    def __init__(
        self,
        bodies: Any,
        forces: Sequence[Any],
        grounds: Sequence[Ground],
        constraints: Sequence[Any],
    ) -> None:
        for each in constraints:
            if not isinstance(
                each, DistanceConstraint | PinConstraint | String | Pulley | Surface | Contact
            ):
                problem = tr(
                    "A constraint is a DistanceConstraint, PinConstraint, String, Pulley, Surface "
                    "or Contact, not {value}. A Spring, an AppliedForce or a Friction goes among "
                    "the forces.",
                    value=quoted(each),
                )
                raise InputError(problem)
        strings = _among(constraints, String)
        pulleys = list(
            dict.fromkeys([*_among(constraints, Pulley), *(p for s in strings for p in s._over)])
        )
        tied: list[Spring | String | DistanceConstraint] = [
            *_among(forces, Spring),
            *strings,
            *_among(constraints, DistanceConstraint),
        ]
        ends = [end for each in tied for end in each._ends]
        places = [end.place for end in ends if end.place is not None]
        self.roster = roster = Roster(bodies, pulleys, places)
        self.freedoms = roster.freedoms
        contacts = _with_friction(_among(constraints, Contact), _among(forces, Friction))
        named = [each for contact in contacts for each in contact._pair]
        surfaces = list(dict.fromkeys(_among([*constraints, *named], Surface)))
        if (pulleys or surfaces or contacts) and self.freedoms.dimensions != 2:
            raise InputError(tr("Pulleys, surfaces, contacts and friction work in two dimensions."))
        self.joints: list[Joint] = [
            self._rod(each) for each in _among(constraints, DistanceConstraint)
        ]
        pins = [self._pin(each) for each in _among(constraints, PinConstraint)]
        self.joints += pins + [
            self._axle(each) for each in pulleys if each._mass and each._carrier is not None
        ]
        self.limits: list[Limit] = []
        self.headings: list[float] = []
        stoppers = [pair for string in strings for pair in self._thread(string)]
        for ground in grounds:
            self._lay(ground)
        shapes = body_shapes(roster)
        self.pairs = Pairs(pairs_of(roster, shapes, surfaces, contacts, pins) + stoppers)
        if contacts and len(self.pairs) == len(stoppers):
            raise InputError(tr("Nothing here can touch anything else. Add a Surface or a body."))
        self.loads: list[Load] = []
        self.laws: list[Force] = []
        for force in forces:
            if isinstance(force, Spring):
                self.loads.append(self._spring(force))
            elif isinstance(force, AppliedForce):
                self.loads.append(self._applied(force))
            elif isinstance(force, Buoyancy) and force.level is not None:
                self._float(force, force.level, shapes)
            elif not isinstance(force, Friction):
                self.laws.append(as_law(force, roster.centres))

    def reach_of(self, law: Force) -> int:
        """How many bodies it acts on. Pulleys come last, and feel only their weight."""
        return len(self.freedoms.inertia) if isinstance(law, UniformGravity) else self.roster.count

    def _ends(self, ends: Sequence[BodyPoint], part: int) -> tuple[Anchor, Anchor]:
        first, second = map(self.roster.anchor, ends)
        if first.body == second.body:
            name = self.roster.names[part]
            raise InputError(
                tr("Both ends of {name} are on the same thing, so it can do nothing.", name=name)
            )
        return first, second

    def _distance(self, first: Anchor, second: Anchor) -> float:
        apart = self.roster.pose.spot(first).place - self.roster.pose.spot(second).place
        return math.sqrt(dot(apart, apart))

    def _no_length(self, part: int) -> InputError:
        return InputError(
            tr("The two ends of {name} are at the same place.", name=self.roster.names[part])
        )

    def _rod(self, rod: DistanceConstraint) -> Rod:
        part = self.roster.enrol(rod, rod._name or tr("a rod"))
        ends = self._ends(rod._ends, part)
        if (length := self._distance(*ends)) < 1e-6 * self.roster.size:
            raise self._no_length(part)
        return Rod(part, *ends, length)

    def _pin(self, pin: PinConstraint) -> Pin:
        part = self.roster.enrol(pin, pin._name or tr("a pin"))
        ends = self._ends([BodyPoint(body, pin._place) for body in (pin._body, pin._other)], part)
        for body, arm in ends:
            is_particle = body != WALL and not self.roster.bodies[body]
            if is_particle and dot(arm, arm) > (1e-6 * self.roster.size) ** 2:
                problem = tr(
                    "A particle can be pinned only where it is. To swing {name}, use a String or "
                    "a DistanceConstraint.",
                    name=self.roster.names[body],
                )
                raise InputError(problem)
        return Pin(part, *ends, self.freedoms.axes)

    def _mount(self, pulley: Pulley) -> Anchor:
        return self.roster.anchor(BodyPoint(pulley._carrier, pulley._place))

    def _axle(self, pulley: Pulley) -> Pin:
        wheel = Anchor(self.roster.wheels[pulley], 0j)
        return Pin(self.roster.part(pulley), self._mount(pulley), wheel, self.freedoms.axes)

    def _thread(self, string: String) -> list[Pair]:
        """Add its strands. Returns what stops its ends from running through the pulleys."""
        roster, over = self.roster, string._over
        part = roster.enrol(string, string._name or tr("a string"))
        first, last = map(roster.anchor, string._ends) if over else self._ends(string._ends, part)
        mounts = [first, *map(self._mount, over), last]
        places = [roster.pose.spot(each).place for each in mounts]
        bends = [Bend(first)]
        for index, pulley in enumerate(over):
            wheel, side = roster.wheels.get(pulley), side_passed(*places[index : index + 3])
            centre = mounts[index + 1] if wheel is None else Anchor(wheel, 0j)
            bends.append(Bend(centre, side * pulley._radius, wheel is not None))
        bends.append(Bend(last))
        stoppers, line = [], len(self.headings)
        self.headings += headings_along(places, [bend.radius for bend in bends]) if over else [0.0]
        for index, (start, end) in enumerate(pairwise(bends)):
            apart, offset = places[index + 1] - places[index], end.radius - start.radius
            if over and abs(apart) <= abs(offset) * (1 + 1e-6) + 1e-6 * roster.size:
                problem = tr(
                    "{name} cannot get round {pulley}: an end or another pulley is too close to "
                    "it.",
                    name=roster.names[part],
                    pulley=roster.names[roster.part(over[min(index, len(over) - 1)])],
                )
                raise InputError(problem)
            if over and mounts[index].body != mounts[index + 1].body:
                room = min(
                    1.1 * (abs(start.radius) + abs(end.radius)), (abs(offset) + abs(apart)) / 2
                )
                stoppers.append(stopper(part, mounts[index], mounts[index + 1], room))
        cuts = [0, *(n for n, bend in enumerate(bends) if bend.turns), len(bends) - 1]
        strands = [Strand(part, bends[a : b + 1], line + a, 0.0) for a, b in pairwise(cuts)]
        # The wheels start at an angle of 0, so these add up to the whole string's path.
        paths = [-strand.row(roster.pose, self.headings).gap for strand in strands]
        spare = 0.0 if string._length is None else string._length - sum(paths)
        if spare < -_ROUNDED * sum(paths):
            problem = tr(
                "{name} is too short to reach. It needs a length of {length}.",
                name=roster.names[part],
                length=quantity(sum(paths), "m", 6, trim=True),
            )
            raise InputError(problem)
        if sum(paths) + spare < 1e-6 * roster.size:
            raise self._no_length(part)
        for strand, path in zip(strands, paths, strict=True):
            self.limits.append(strand._replace(length=path + spare / len(strands)))
        return stoppers

    def _lay(self, ground: Ground) -> None:
        if (self.roster.centres.position[:, -1] < 0).any():
            raise InputError(tr("A particle starts below the ground."))
        part, up = self.roster.enrol(ground, tr("the ground")), self.freedoms.axes[-1]
        for body in range(self.roster.count):
            self.limits.append(
                Floor(part, Anchor(body, 0 * up), up, ground.restitution, ground.name)
            )

    def _float(self, fluid: Buoyancy, level: float, shapes: Sequence[Shape]) -> None:
        """Flat bodies float by their own shapes, and the law itself sees to any others."""
        roster = self.roster
        flat = np.array([isinstance(body, RigidBody2D) for body in roster.bodies])
        weights, part = (
            fluid._weights(roster.count).tolist(),
            roster.enrol(object(), tr("the fluid")),
        )
        self.loads += [BuoyantLoad(part, s, weights[s.body], level) for s in shapes if flat[s.body]]
        if (volumes := ~flat * np.asarray(fluid.volume)).any():
            self.laws.append(replace(fluid, volume=volumes))

    def _spring(self, spring: Spring) -> SpringLoad:
        part = self.roster.enrol(spring, spring._name or tr("a spring"))
        ends = self._ends(spring._ends, part)
        length = self._distance(*ends) if spring._length is None else spring._length
        return SpringLoad(
            part, *ends, spring._stiffness, length, spring._damping, spring._push_only
        )

    def _applied(self, force: AppliedForce) -> AppliedLoad:
        part = self.roster.enrol(force, force._name or tr("a force"))
        point = self.roster.anchor(force._point)
        assert point.body != WALL
        return AppliedLoad(part, point, self.roster.vector(force._force), force._start, force._stop)


def _among(parts: Iterable[Any], kind: type[T]) -> list[T]:
    return [each for each in parts if isinstance(each, kind)]


def _with_friction(contacts: list[Contact], frictions: Sequence[Friction]) -> list[Contact]:
    """A `Friction` among the forces joins the contact for all other pairs, if that has none."""
    for friction in frictions:
        smooth = [each for each in contacts if not (each._pair or each._friction.limit(1.0))]
        usual = smooth[0] if smooth else Contact()
        contacts = [each for each in contacts if each is not usual]
        contacts.append(
            Contact(friction=friction, restitution=usual._restitution, sticky=usual._sticky)
        )
    return contacts
