"""One tick of the engine for flat rigid bodies. `reference` has the step in NumPy.

The method is sequential impulses in substeps (Catto, 2005 and 2024), as `collisions.substeps`
tells, with Coulomb friction, a block solve for the two points of a contact, and SHAKE for joints.
Contacts are solved in `batches` that share no moving body.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chalklab.physics.collisions.contact_laws import Spring
from chalklab.physics.collisions.rigid import (
    batches,
    contact_solver,
    flight,
    joints,
    narrow_phase,
    neighbours,
)
from chalklab.physics.collisions.rigid.records import BATCH, LANES
from chalklab.physics.collisions.substeps import SubstepSolver
from chalklab.physics.model import State
from chalklab.physics.vectors import Array

#: In half-widths of the thinnest body: the farthest that anything may move in one substep, and
#: before contacts are measured afresh; the least skin; and a length too small to matter.
LONGEST_STRIDE, REMEASURE_AFTER, THINNEST_SKIN, SLOP = 0.4, 0.02, 0.4, 0.004
#: Joints and contacts take turns to correct each other this many times a substep.
JOINT_ROUNDS = 3
#: One bounce can set off another. Any left after this many sweeps are inelastic.
BOUNCE_ROUNDS = 8


class Laws(NamedTuple):
    gravity: float
    friction: float
    restitution: float


class Solver(SubstepSolver):
    # Stiffer springs chatter in stacks.
    spring_period = 8
    most_substeps = 20_000

    def __init__(self, state: State, laws: Laws, thinnest: float, hinged: Array) -> None:
        self.state, self.thinnest, self.hinged = state, thinnest, hinged
        self.gravity, self.friction, self.restitution = laws
        self.longest_stride = LONGEST_STRIDE * thinnest
        self.bodies, self.contacts = state["bodies"], state["contacts"]
        #: Sweeps work on packed copies of the contacts that touch. There is room for some part-full
        #: batches, and `pack` makes more if it has to.
        self.room = np.empty(len(self.contacts) // LANES + 16, BATCH)
        self.batches = self.room[:0]
        self.joint_rows, self.held = state["joint_rows"], int(state["held"])
        self.cholesky = np.empty((len(self.joint_rows), len(self.joint_rows)))
        #: How much farther two bodies can close before a pair that was not measured might touch,
        #: and how much farther one can move before the measurements are stale.
        self.clearance = self.travel_left = -1.0
        #: The top speed and the joints' quickest wave, once a substep has found them in passing.
        self.speed: float | None = None
        self.wave: float | None = None
        # Floats are many times quicker to change than the state's arrays.
        self.skin, self.heat = float(state["skin"]), float(state["heat"])

    def tick(self, dt: float, longest_substep: float) -> None:
        try:
            super().tick(dt, longest_substep)
        finally:
            batches.unpack(self.batches, self.contacts)
            self.state["skin"][...], self.state["heat"][...] = self.skin, self.heat

    def solve_at_once(
        self, longest_substep: float, reading: Callable[[], float], sweeps: int
    ) -> float:
        def unpacked_reading() -> float:
            batches.unpack(self.batches, self.contacts)
            return reading()

        return super().solve_at_once(longest_substep, unpacked_reading, sweeps)

    def measure(self, margin: float) -> None:
        """Find the contacts that are within `margin`, listing neighbours again if need be."""
        state, bodies, corners = self.state, self.bodies, self.state["corners"]
        if len(self.batches):
            batches.unpack(self.batches, self.contacts)
        narrow_phase.place_corners(bodies, corners)
        if self.skin < margin:
            skin = self.skin = THINNEST_SKIN * self.thinnest + 4 * margin
            self.batches = self.room[:0]  # Their rows are those of the old list.
            self.contacts = neighbours.list_contacts(bodies, skin, self.hinged, self.contacts)
            state["contacts"], state["skin"][...] = self.contacts, skin
        narrow_phase.measure_contacts(bodies, corners, self.contacts, margin, SLOP * self.thinnest)
        self.batches, self.room = batches.pack(bodies, self.contacts, self.room)

    def top_speed(self) -> float:
        return flight.top_speed(self.bodies) if self.speed is None else self.speed

    def rate_for_joints(self, longest_substep: float) -> float:
        if not len(self.joint_rows):
            return 0.0
        if self.wave is None:
            self.wave = joints.quickest_wave(self.bodies, self.joint_rows)
        return min(2 * self.wave, 32 / longest_substep)

    def find_contacts(self, h: float, speed: float) -> None:
        closing = 2 * speed * h
        if self.travel_left < 0 or self.clearance < closing:
            self.travel_left = REMEASURE_AFTER * self.thinnest
            self.clearance = 2 * (self.travel_left + closing)
            self.measure(self.clearance)
        self.skin -= closing
        self.clearance -= closing
        self.travel_left -= closing / 2

    def bounce(self, h: float) -> None:
        for _ in range(BOUNCE_ROUNDS if self.restitution and len(self.batches) else 0):
            count, heat = contact_solver.bounce(
                self.bodies, self.batches, h, self.friction, self.restitution, self.gravity
            )
            if not count:
                break
            self.heat += heat

    def kick(self, h: float) -> None:
        flight.kick(self.bodies, h, self.gravity)
        if self.held >= 0:
            grip, hand = self.state["grip"], self.state["hand"]
            self.hand_impulse = joints.pull_by_hand(self.bodies, self.held, grip, hand, h)
        if len(self.joint_rows):
            joints.prepare(self.bodies, self.joint_rows, self.cholesky, h)

    def solve(self, h: float, spring: Spring) -> None:
        bodies, packed, rows, friction = self.bodies, self.batches, self.joint_rows, self.friction
        recovery, softness = spring
        if not len(rows):
            contact_solver.solve(bodies, packed, h, friction, recovery, softness, False)
            return
        for _ in range(JOINT_ROUNDS):
            if len(packed):
                contact_solver.solve(bodies, packed, h, friction, recovery, softness, False)
            joints.solve(bodies, rows, self.cholesky, h)

    def drift(self, h: float) -> None:
        """The relaxing sweep begins with this, since a small scene's time goes mostly on calls."""

    def relax(self, h: float) -> None:
        contact_solver.solve(self.bodies, self.batches, h, self.friction, 0.0, 0.0, True)

    def contact_work(self, h: float) -> float:
        if len(rows := self.joint_rows):
            work, self.speed, self.wave = joints.work_speed_and_wave(self.bodies, rows, h)
        else:
            work, self.speed = flight.work_and_speed(self.bodies, h)
        return work

    def post_work(self, work: float) -> None:
        """The hand's is entered too: its impulse times the mean velocity."""
        self.heat -= work
        if self.held >= 0:
            body, (x, y, moment) = self.bodies[self.held], self.hand_impulse
            linear = x * (body.vx + body.last_vx) + y * (body.vy + body.last_vy)
            self.state["work"] += (linear + moment * (body.spin + body.last_spin)) / 2
