"""Flat rigid bodies on an endless floor, as a model (College Physics 2e §9.2, §10.3, §10.6).

A body that meets something bounces, however slowly it comes. Once a bounce is over within one
substep, the contact has become a lasting one, and carries a steady force instead.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.collisions.records import table
from chalklab.physics.collisions.rigid.loads import carry_forces, upward_force
from chalklab.physics.collisions.rigid.records import BODY, CONTACT, CORNER, JOINT_ROW
from chalklab.physics.collisions.rigid.shapes import Body, Joint, rectangle
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.vectors import Array, Point, Transform, cross, perpendicular, polar
from chalklab.text.messages import tr, tr_later

if TYPE_CHECKING:
    from chalklab.physics.collisions.rigid.solver import Solver

MOST_JOINTS = 500
#: The tick that `substeps` divides, so that a longer dt costs more and is no less stable.
_NOMINAL_TICK = 1 / 60
#: The fewest substeps while the thinnest body falls by its half-width. It rises with `substeps`.
_SUBSTEPS_TO_A_FALL = 94
_FLOOR = 1e5
#: Bodies times sweeps, for the forces at one instant. It keeps an edit prompt in a great pile.
_MOST_CORRECTIONS = 1_000_000
_MOTION = ["x", "y", "angle", "vx", "vy", "spin"]
#: By whether the second solid is the floor, and whether the run has yet to start.
_OVERLAPS = {
    (False, False): tr_later(
        "Two solids cannot share a place, and the body at {one} would overlap "
        "the body at {other}. Put it somewhere clear."
    ),
    (False, True): tr_later(
        "Two solids cannot share a place, and the body at {one} would overlap "
        "the body at {other} at the start. Put it somewhere clear."
    ),
    (True, False): tr_later(
        "Two solids cannot share a place, and the body at {one} would overlap "
        "the floor. Put it somewhere clear."
    ),
    (True, True): tr_later(
        "Two solids cannot share a place, and the body at {one} would overlap "
        "the floor at the start. Put it somewhere clear."
    ),
}


@dataclass(frozen=True)
class RigidWorld(Model):
    """The floor passes through the origin, and rises to the right at the angle `slope`.

    `density` is mass per area. The state's rows are the `bodies` in order, and then the floor.
    A body that hangs alone by one joint reports a "swing" each time it turns back anticlockwise.
    """

    bodies: tuple[Body, ...]
    joints: tuple[Joint, ...] = ()
    gravity: float = 9.81
    friction: float = 0.6
    restitution: float = 0.0
    density: float = 1.0
    slope: float = 0.0
    substeps: int = 16

    methods = ("impulse",)
    event_names = ("swing",)
    compiled = True

    def start(self) -> State:
        state = self._unchecked_start()
        self._refuse_overlaps(state)
        return state

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if not len(self.moving):
            return []
        before = self._swing(state)
        state["solved"][...] = True
        self._solver(state).tick(step.dt)
        if before < 0 <= (after := self._swing(state)):
            moment = step.time + step.dt * before / (before - after)
            return [Occurrence("swing", moment, copy_state(state))]
        return []

    def adopt(self, state: State, earlier: Model) -> None:
        """Bodies that are still wanted carry on as they were. New ones need a clear space."""
        self._take_over(state, earlier, keep_contacts=True)

    def _adopt_legacy(self, state: State, earlier: Model) -> None:
        """Bodies that have met since the start lose touch for a moment."""
        self._take_over(state, earlier, keep_contacts=False)

    def _take_over(self, state: State, earlier: Model, keep_contacts: bool) -> None:
        assert isinstance(earlier, RigidWorld)
        known = {body.identity: index for index, body in enumerate(earlier.bodies)}
        sources = np.array([known.get(body.identity, -1) for body in self.bodies], int)
        if np.array_equal(sources, np.arange(len(earlier.bodies))):
            state["all_swept"][...] = False
            state["solved"] &= (self.gravity, self.friction) == (earlier.gravity, earlier.friction)
            return
        fresh, kept = self.start(), sources >= 0
        for name in _MOTION:
            fresh["bodies"][name][:-1][kept] = state["bodies"][name][sources[kept]]
        if keep_contacts:
            fresh["skin"][...] = (
                0  # Its neighbours are those of the start, and must be listed again.
            )
        self._refuse_overlaps(fresh, among=np.flatnonzero(~kept))
        self._refuse_torn_joints(fresh)
        if keep_contacts:
            carry_forces(state, fresh, np.append(sources, len(earlier.bodies)))
        totals = ("heat", "work", "gain", "most_at_stake", "doubt")
        state.update(fresh | {name: state[name] for name in totals})

    def pose(self, state: State, index: int) -> Transform:
        row = state["bodies"][index]
        return Transform((row.x, row.y), row.angle)

    def body_at(self, state: State, point: Point) -> int | None:
        rows = state["bodies"][:-1]
        near = np.hypot(rows["x"] - point[0], rows["y"] - point[1]) <= rows["reach"]
        for index in np.flatnonzero(near)[::-1].tolist():
            if self.bodies[index].shape.covers(self.pose(state, index).inverse().apply(point)):
                return index
        return None

    def at_start(self, state: State, point: Point) -> Array:
        """Where the spot that is now at a point began, if it is on a body."""
        if (index := self.body_at(state, point)) is None:
            return np.array(point, float)
        first = Transform(self.bodies[index].position, self.bodies[index].angle)
        return (first @ self.pose(state, index).inverse()).apply(point)

    def grab(self, state: State, point: Point) -> bool:
        """Take hold of the moving body at a point, if there is one."""
        if (index := self.body_at(state, point)) is None or self.bodies[index].fixed:
            return False
        state["held"][...], state["hand"][:] = index, point
        state["grip"][:] = self.pose(state, index).inverse().apply(point)
        return True

    def release(self, state: State) -> None:
        state["held"][...] = -1

    def outlines(self, state: State) -> list[Array]:
        """The edge of each body, where it is now."""
        own, counts = self._outlines
        x, y, angle = (np.repeat(state["bodies"][name][:-1], counts) for name in _MOTION[:3])
        along = np.stack([np.cos(angle), np.sin(angle)], axis=1)
        points = np.stack([x, y], axis=1) + own[:, :1] * along + own[:, 1:] * perpendicular(along)
        return np.split(points, np.cumsum(counts))[:-1]

    def joint_ends(self, state: State) -> Array:
        """(joints, 2, 2)"""
        ends = [
            (self.pose(state, a).apply(own_a), self.pose(state, b).apply(own_b))
            for a, own_a, b, own_b in self.attachments
        ]
        return np.reshape(ends, (-1, 2, 2))

    def position(self, state: State) -> Array:
        return np.stack([state["bodies"]["x"], state["bodies"]["y"]], axis=1)[self.moving]

    def velocity(self, state: State) -> Array:
        return np.stack([state["bodies"]["vx"], state["bodies"]["vy"]], axis=1)[self.moving]

    def physical(self, state: State) -> State:
        turning = {name: state["bodies"][name][self.moving] for name in ("angle", "spin")}
        return super().physical(state) | turning | {"angle": np.degrees(turning["angle"])}

    def between(self, earlier: State, later: State, fraction: float) -> State:
        if len(earlier["bodies"]) != len(later["bodies"]):
            return later
        rows = later["bodies"].copy()
        for name in ("x", "y", "angle"):
            rows[name] += (earlier["bodies"][name] - rows[name]) * (1 - fraction)
        return later | {"bodies": rows}

    def energy(self, state: State, time: float) -> Energy:
        """KE = ½ m v² + ½ I ω² (§10.4)."""
        rows = state["bodies"]
        twice = rows["mass"] @ (rows["vx"] ** 2 + rows["vy"] ** 2)
        twice += rows["inertia"] @ rows["spin"] ** 2
        potential = self.gravity * float(rows["mass"] @ rows["y"])
        return Energy(float(twice) / 2, potential, float(state["heat"]), float(state["work"]))

    def momentum(self, state: State) -> Array:
        return state["bodies"]["mass"][self.moving] @ self.velocity(state)

    def angular_momentum(self, state: State) -> float:
        """About the origin: L = I ω + m r × v (§10.5)."""
        rows = state["bodies"]
        orbital = rows["mass"][self.moving] @ cross(self.position(state), self.velocity(state))
        return float(rows["inertia"] @ rows["spin"] + orbital)

    def support(self, state: State) -> float:
        """The upward force of everything fixed, through contacts and joints.

        A step finds the forces. At the start, and after an edit, they are found here instead.
        """
        if state["solved"] or not len(self.moving):
            return upward_force(state)
        trial = copy_state(state)
        sweeps = _MOST_CORRECTIONS // (len(self.moving) + 10 * len(trial["joint_rows"]) + 100)
        return self._solver(trial).read_at_once(lambda: upward_force(trial), sweeps)

    @cached_property
    def moving(self) -> Array:
        return np.flatnonzero([not body.fixed for body in self.bodies])

    @cached_property
    def thinnest(self) -> float:
        return min((body.shape.thickness for body in self.bodies), default=1.0)

    @cached_property
    def longest_substep(self) -> float:
        """Small things fall their own size sooner, in a time √(2 L / g), and get shorter ones."""
        size = min((self.bodies[index].shape.thickness for index in self.moving), default=1.0)
        falling = math.sqrt(2 * size / self.gravity) if self.gravity > 0 else math.inf
        per_fall = _SUBSTEPS_TO_A_FALL * max(self.substeps / 16, 1)
        return min(_NOMINAL_TICK / self.substeps, falling / per_fall)

    @cached_property
    def extent(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top of where things start, and of where the joints can swing."""
        points = self.outlines(self._unchecked_start())
        # There is room to build in, but not so much that tiny things are lost in it.
        farthest = max((float(np.abs(outline).max()) for outline in points), default=1.0)
        points.append(min(max(20 * self.thinnest, farthest / 2), 1) * np.array([(-1, 0), (1, 2)]))
        for joint, (a, _, b, _) in zip(self.joints, self.attachments, strict=True):
            if self._solids[a].fixed or self._solids[b].fixed:
                x, y = joint.start if self._solids[a].fixed else joint.end
                points.append(np.array([(x - y, 0), (x + y, y)]))
        every = np.vstack(points)
        (left, bottom), (right, top) = every.min(axis=0).tolist(), every.max(axis=0).tolist()
        return left, bottom, right, top

    @cached_property
    def attachments(self) -> list[tuple[int, Array, int, Array]]:
        """For each joint, the row that each end holds, and its place in that body."""
        if len(self.joints) > MOST_JOINTS:
            words = tr_later("There may be {most} joints, not {count:,}.")
            raise InputError(tr(words, most=MOST_JOINTS, count=len(self.joints)))
        found, wall = [], len(self.bodies)
        for number, joint in enumerate(self.joints):
            under = [
                [index for index, body in enumerate(self.bodies) if body.covers(end)] + [wall]
                for end in (joint.start, joint.end)
            ]
            a = under[0][0]
            b = next((index for index in under[1] if index != a), wall)
            if self._solids[a].fixed and self._solids[b].fixed:
                words = tr_later("joints[{number}] holds nothing. Put it on a body that moves.")
                raise InputError(tr(words, number=number))
            if joint.start != joint.end and under[0] == under[1]:
                words = tr_later("joints[{number}] has both ends on one body. Move one end off.")
                raise InputError(tr(words, number=number))
            found.append((a, self._solids[a].own(joint.start), b, self._solids[b].own(joint.end)))
        return found

    @cached_property
    def _solids(self) -> tuple[Body, ...]:
        x, y = polar(_FLOOR, self.slope - math.pi / 2)
        floor = Body(rectangle(2 * _FLOOR, 2 * _FLOOR), (x, y), self.slope, fixed=True)
        return (*self.bodies, floor)

    @cached_property
    def _outlines(self) -> tuple[Array, Array]:
        own = [body.shape.outline() for body in self.bodies]
        return np.vstack([np.empty((0, 2)), *own]), np.array([len(points) for points in own], int)

    @cached_property
    def _hinged(self) -> Array:
        """Two bodies on one pin lie one behind the other, and do not collide."""
        wall = len(self.bodies)
        keys = [
            min(a, b) * (wall + 1) + max(a, b)
            for joint, (a, _, b, _) in zip(self.joints, self.attachments, strict=True)
            if joint.start == joint.end and wall not in (a, b)
        ]
        return np.array(keys, np.int64)

    def _solver(self, state: State) -> "Solver":
        from chalklab.physics.collisions.rigid.solver import Laws, Solver

        laws = Laws(float(self.gravity), float(self.friction), float(self.restitution))
        return Solver(state, laws, float(self.thinnest), self.longest_substep, self._hinged)

    def _swing(self, state: State) -> float:
        """The angular momentum of a lone pendulum about its pivot, or zero if there is none."""
        if len(self.joints) != 1 or len(self.moving) != 1:
            return 0.0
        joint, (first, *_) = self.joints[0], self.attachments[0]
        pivot = np.array(joint.start if self._solids[first].fixed else joint.end)
        return self.angular_momentum(state) - float(cross(pivot, self.momentum(state)))

    def _unchecked_start(self) -> State:
        shapes = [body.shape for body in self._solids]
        rows, free = table(BODY, len(shapes)), np.array([not b.fixed for b in self._solids])
        motion = np.array([(*b.position, b.angle, *b.velocity, b.spin) for b in self._solids])
        motion[~free, 3:] = 0
        for name, column in zip(_MOTION, motion.T, strict=True):
            rows[name] = column
        rows["mass"] = free * [self.density * shape.area for shape in shapes]
        rows["inertia"] = rows["mass"] * [shape.gyration for shape in shapes]
        for name in ("mass", "inertia"):
            rows[f"inverse_{name}"][free] = 1 / rows[name][free]
        rows["reach"], rows["rounding"] = np.transpose([(s.reach, s.rounding) for s in shapes])
        rows["thickness"] = [shape.thickness for shape in shapes]
        held = [index for a, _, b, _ in self.attachments for index in (a, b)]
        rows["is_jointed"][held] = free[held]
        rows["corners"] = [len(shape.corners) for shape in shapes]
        rows["is_rectangle"] = [shape.is_rectangle for shape in shapes]
        rows["first_corner"] = rows["corners"].cumsum() - rows["corners"]
        corners = table(CORNER, int(rows["corners"].sum()))
        corners["own_x"], corners["own_y"] = np.vstack([shape.corners for shape in shapes]).T
        corners["own_nx"], corners["own_ny"] = np.vstack([shape.normals for shape in shapes]).T
        return {
            "bodies": rows,
            "corners": corners,
            "contacts": table(CONTACT, 0),
            "joint_rows": self._joint_rows(),
            # Whether the forces are those of a step that these bodies took under these laws.
            "solved": np.array(False),
            "held": np.array(-1, np.int64),
            # How many times shorter than the longest the substeps are, and have to be, for a heap.
            "refinement": np.ones(2),
            # Whether the same pairs are near as when sweeps were last found to do for them all.
            "all_swept": np.array(False),
            **{name: np.zeros(2) for name in ("grip", "hand")},
            **{name: np.array(0.0) for name in ("skin", "heat", "work", "gain", "most_at_stake")},
            "doubt": np.array(0, np.int64),
        }

    def _joint_rows(self) -> Array:
        rows: list[tuple[float, ...]] = []
        for joint, (a, own_a, b, own_b) in zip(self.joints, self.attachments, strict=True):
            span = math.dist(joint.start, joint.end)
            for axis in [(1, 0)] if span else [(1, 0), (0, 1)]:
                known = (a, b, *own_a, *own_b, span, *axis)
                rows.append(known + (0,) * (len(JOINT_ROW.descr) - len(known)))
        return np.array(rows, JOINT_ROW)

    def _refuse_torn_joints(self, state: State) -> None:
        """A joint holds what it starts on, so an edit can hand it a body that is now elsewhere."""
        for number, (joint, ends) in enumerate(
            zip(self.joints, self.joint_ends(state), strict=True)
        ):
            if abs(math.dist(*ends) - math.dist(joint.start, joint.end)) > 0.05 * self.thinnest:
                words = tr_later("That would tear joints[{number}]. Go back to the start to do it.")
                raise InputError(tr(words, number=number))

    def _refuse_overlaps(self, state: State, among: Array | None = None) -> None:
        """Of all the bodies as they start, or only those that involve one `among` some new ones."""
        if not len(self.moving):
            return
        self._solver(state).measure(0.01 * self.thinnest)
        contacts = state["contacts"]
        depth = -np.minimum(contacts["gap_1"], contacts["gap_2"]) * (contacts["points"] > 0)
        if among is not None:
            depth *= np.isin(contacts["first"], among) | np.isin(contacts["second"], among)
        if depth.max(initial=0) > 0.05 * self.thinnest:
            worst = contacts[depth.argmax()]
            one, other = state["bodies"][worst.first], state["bodies"][worst.second]
            words = _OVERLAPS[worst.second == len(self.bodies), among is None]
            raise InputError(
                tr(
                    words,
                    one=f"({one.x:.3g}, {one.y:.3g})",
                    other=f"({other.x:.3g}, {other.y:.3g})",
                )
            )
