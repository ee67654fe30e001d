"""A mechanism at one instant, in one mode: its equations, and the forces that solve them."""

import math
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from chalklab.physics.mechanics.forces import wrong_shape
from chalklab.physics.mechanics.functions import FunctionForce
from chalklab.physics.mechanics.mechanism.assembly import Assembly
from chalklab.physics.mechanics.mechanism.links import Row
from chalklab.physics.mechanics.mechanism.loads import AppliedLoad, Effort
from chalklab.physics.mechanics.mechanism.modes import Mode
from chalklab.physics.mechanics.mechanism.poses import PlanePose, Pose, dot
from chalklab.physics.mechanics.mechanism.reactions import Answer, Choice, Grip, Problem, solve
from chalklab.physics.mechanics.mechanism.touching import touch
from chalklab.physics.numerics.flow import HEAT, WORK
from chalklab.physics.vectors import Array

#: Shapes this close, as a share of the smallest body, are touching. Rounding sets the second.
_SKIN, _OF_THE_FARTHEST = 1e-8, 1e-13
#: A speed of this share of the usual one is no speed.
_SLOW = 1e-8
_CRUSHING = 1e4


class Source(NamedTuple):
    """What a row is about.

    `number` is that of a limit or a pair, and `parts` are those that act.
    """

    kind: Literal["joint", "limit", "normal", "friction", "twist"]
    number: int
    parts: tuple[int, ...]


class Equations(NamedTuple):
    rows: list[Row]
    sources: list[Source]
    problem: Problem

    @property
    def gaps(self) -> Array:
        return np.array([row.gap for row in self.rows])


class Balance:
    """Each thing is worked out when it is first asked for."""

    def __init__(
        self,
        assembly: Assembly,
        mode: Mode,
        headings: Sequence[float],
        time: float,
        coordinates: Array,
        rates: Array,
    ) -> None:
        self.assembly, self.mode, self.headings, self.time = assembly, mode, headings, time
        self.coordinates, self.rates = coordinates, rates

    def at(self, time: float, coordinates: Array, rates: Array) -> "Balance":
        return Balance(self.assembly, self.mode, self.headings, time, coordinates, rates)

    def later(self, time: float) -> "Balance":
        """For one that is still, and so can keep all that has been worked out."""
        _ = self.answer
        same = copy(self)
        same.time = time
        return same

    def in_mode(self, mode: Mode) -> "Balance":
        return Balance(self.assembly, mode, self.headings, self.time, self.coordinates, self.rates)

    def moving_at(self, speeds: Array) -> "Balance":
        return self.at(
            self.time, self.coordinates, self.assembly.freedoms.rates(self.coordinates, speeds)
        )

    def shifted(self, shift: Array) -> "Balance":
        moved = self.assembly.freedoms.moved(self.coordinates, shift)
        return self.at(self.time, moved, self.assembly.freedoms.rates(moved, self.speeds))

    @cached_property
    def pose(self) -> Pose:
        return self.assembly.freedoms.pose(self.coordinates, self.rates)

    @property
    def plane(self) -> PlanePose:
        """Only a mechanism in the plane has shapes to ask this."""
        assert isinstance(self.pose, PlanePose)
        return self.pose

    @cached_property
    def speeds(self) -> Array:
        return self.assembly.freedoms.speeds(self.pose)

    @cached_property
    def efforts(self) -> list[Effort]:
        pairs = zip(self.assembly.loads, self.mode.switches, strict=True)
        return [load.effort(self.pose, on) for load, on in pairs]

    @cached_property
    def central_forces(self) -> list[Array]:
        """Those of each law, on the centres of mass."""
        freedoms, found = self.assembly.freedoms, []
        for law in self.assembly.laws:
            some = slice(self.assembly.reach_of(law)), slice(freedoms.dimensions)
            place, mass = self.coordinates[some], freedoms.body_mass[some[0]]
            found.append(force := law.force(self.time, place, self.rates[some], mass))
            if getattr(force, "shape", None) != place.shape:
                raise wrong_shape(law, force, place.shape)
        return found

    @cached_property
    def equations(self) -> Equations:
        assembly, mode, pose = self.assembly, self.mode, self.pose
        rows: list[Row] = []
        sources: list[Source] = []
        for joint in (*assembly.joints, *mode.landed.values()):
            rows += (own := joint.rows(pose))
            sources += [Source("joint", axis, (joint.part,)) for axis in range(len(own))]
        for number, weld in mode.welds.items():
            rows += (own := weld.rows(pose))
            parts = assembly.pairs[number].parts
            kinds: list[Literal["normal", "friction", "twist"]] = ["normal", "friction", "twist"]
            sources += [Source(kind, number, parts) for kind in kinds[: len(own)]]
        joints = range(len(rows))
        for number in mode.limits:
            rows.append(assembly.limits[number].row(pose, self.headings))
            sources.append(Source("limit", number, (assembly.limits[number].part,)))
        rough: dict[int, tuple[Row, list[int]]] = {}
        for number, feature in mode.contacts:
            point = touch(self.plane, pair := assembly.pairs[number], feature)
            if pair.friction.limit(1.0):
                # Both ends of a flush side slide alike, so one row serves for their friction.
                if number not in rough:
                    rough[number] = point.row(self.plane, 1j * point.normal), []
                rough[number][1].append(len(rows))
            rows.append(point.row(self.plane, point.normal, point.gap))
            sources.append(Source("normal", number, pair.parts))
        limits, grips = range(len(joints), len(rows)), []
        for number, (row, normals) in rough.items():
            friction = assembly.pairs[number].friction
            grips.append(Grip(len(rows), tuple(normals), friction.limit(1.0), friction.kinetic))
            rows.append(row)
            sources.append(Source("friction", number, assembly.pairs[number].parts))
        freedoms, pushes = assembly.freedoms, [p for each in self.efforts for p in each.pushes]
        force = freedoms.force(pose, pushes, self.central_forces)
        jacobian = freedoms.table(pose, [row.pushes for row in rows])
        bias = np.array([row.bias for row in rows])
        return Equations(
            rows, sources, Problem(freedoms.mass, force, jacobian, bias, joints, limits, grips)
        )

    @cached_property
    def choice(self) -> Choice:
        _, sources, problem = self.equations
        states = [self.mode.grips[sources[grip.row].number] for grip in problem.grips]
        return Choice(frozenset(problem.limits), tuple(states))

    @cached_property
    def answer(self) -> Answer:
        return solve(self.equations.problem, self.choice, self.mode.rank)

    @cached_property
    def row_speeds(self) -> Array:
        """How fast each gap opens, or each grip slips."""
        return self.equations.problem.jacobian @ self.speeds

    @cached_property
    def accelerations(self) -> Array:
        if self.mode.still:
            return np.zeros(self.coordinates.shape)
        return self.assembly.freedoms.accelerations(self.pose, self.coordinates, self.answer.change)

    def powers(self) -> list[float]:
        """Into heat, into outside work, and then into the work of each applied force (§7.7)."""
        powers, dimensions = [0.0, 0.0], self.assembly.freedoms.dimensions
        if self.mode.still:
            return powers + [0.0] * sum(
                isinstance(load, AppliedLoad) for load in self.assembly.loads
            )
        for load, effort in zip(self.assembly.loads, self.efforts, strict=True):
            powers[HEAT] += effort.heating
            powers[WORK] += effort.working
            powers += [effort.working] * isinstance(load, AppliedLoad)
        for law, force in zip(self.assembly.laws, self.central_forces, strict=True):
            if law.account or type(law) is FunctionForce:
                power = float(np.vdot(force, self.rates[: len(force), :dimensions]))
                powers[HEAT if law.account == "heat" else WORK] += (
                    -power if law.account == "heat" else power
                )
        for grip, state in zip(self.equations.problem.grips, self.choice.grips, strict=True):
            if state:
                powers[HEAT] -= self.answer.forces[grip.row] * self.row_speeds[grip.row]
        return powers

    @cached_property
    def skin(self) -> float:
        farthest = float(np.abs(self.coordinates).max())
        return max(_SKIN * self.assembly.roster.size, _OF_THE_FARTHEST * farthest)

    @cached_property
    def usual_acceleration(self) -> float:
        """What all the forces would give the whole, if none of them cancelled."""
        pushes = (push.force for each in self.efforts for push in each.pushes)
        gross = sum(math.sqrt(dot(force, force)) for force in pushes)
        gross += sum(float(np.abs(forces).sum()) for forces in self.central_forces)
        swing = float(np.abs(self.equations.problem.bias).max(initial=0))
        return gross / float(self.assembly.freedoms.body_mass.sum()) + swing

    @cached_property
    def usual_speed(self) -> float:
        fall = math.sqrt(self.usual_acceleration * self.assembly.roster.size)
        return float(np.abs(self.speeds).max()) + fall

    @property
    def crushing_force(self) -> float:
        """A sliding contact that is pressed this hard is digging in."""
        return _CRUSHING * self.usual_acceleration * float(self.assembly.freedoms.body_mass.sum())

    @property
    def slow(self) -> float:
        return _SLOW * self.usual_speed + 1e-100
