"""One tick of the engine for flat rigid bodies. `reference` has the step in NumPy.

The method is sequential impulses in substeps (Catto, 2005 and 2024), as `collisions.substeps`
tells, with Coulomb friction and a block solve for the two points of a contact. Contacts are swept
in `batches` that share no moving body. Joints, and the `islands` that sweeps could not hold up, go
to the `direct_solver`.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chalklab.errors import BlowUpError, OutOfReachError
from chalklab.physics.collisions.contact_laws import Spring
from chalklab.physics.collisions.rigid import (
    batches,
    contact_solver,
    direct_bounces,
    direct_solver,
    doubts,
    flight,
    hand,
    islands,
    joints,
    narrow_phase,
    neighbours,
    overlaps,
    systems,
)
from chalklab.physics.collisions.rigid.records import BATCH, LANES
from chalklab.physics.model import State
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: In half-widths of the thinnest body: the farthest that anything may move in one substep, and
#: before contacts are measured afresh; the least skin; and a length too small to matter.
LONGEST_STRIDE, REMEASURE_AFTER, THINNEST_SKIN, SLOP = 0.4, 0.02, 0.4, 0.004
#: A swept contact is a spring with this many substeps to its period. Stiffer ones chatter.
SPRING_PERIOD = 8
#: Sweeps and the direct solver take turns to correct each other this many times a substep.
ROUNDS = 3
#: One bounce can set off another. Any left after this many sweeps are inelastic.
BOUNCE_ROUNDS = 8
#: The longest substep is cut into at most this many for a heap, for a wave along a chain, and to
#: find the joints' forces at all.
FINEST_FOR_HEAPS, FINEST_FOR_WAVES, FINEST = 64, 256, 4096
#: The share of a heap's refinement that lapses in a longest substep, unless it is still needed.
FORGETTING = 0.001
MOST_SUBSTEPS = 20_000
#: A speed too slow to show, in half-widths of the thinnest body to a longest substep.
CREEP = 1e-5

# The same few lengths of substep come round in tick after tick.
_tuned_spring = lru_cache(maxsize=256)(Spring.tuned)


class Laws(NamedTuple):
    gravity: float
    friction: float
    restitution: float


class Solver:
    """Steps a world's state. It lives for one tick, and keeps nothing of its own."""

    def __init__(
        self, state: State, laws: Laws, thinnest: float, longest_substep: float, hinged: Array
    ) -> None:
        self.state, self.hinged = state, hinged
        self.thinnest, self.longest = thinnest, longest_substep
        self.gravity, self.friction, self.restitution = laws
        self.bodies, self.contacts = state["bodies"], state["contacts"]
        #: Sweeps work on packed copies of the contacts that touch. There is room for some part-full
        #: batches, and `pack` makes more if it has to.
        self.room = np.empty(len(self.contacts) // LANES + 16, BATCH)
        self.batches = self.room[:0]
        self.joint_rows, self.held = state["joint_rows"], int(state["held"])
        #: What is solved directly, if anything is, and whether sweeps move any of its bodies too.
        self.direct: systems.Systems | None = None
        self.is_mixed = False
        self.taken = 0
        #: How much farther two bodies can close before a pair that was not measured might touch,
        #: and how much farther one can move before the measurements are stale.
        self.clearance = self.travel_left = -1.0
        self.speed = flight.top_speed(self.bodies)
        #: The angular frequency of the quickest wave along the joints.
        self.wave = (
            joints.quickest_wave(self.bodies, self.joint_rows) if len(self.joint_rows) else 0
        )
        # Floats are many times quicker to change than the state's arrays.
        self.skin, self.heat = float(state["skin"]), float(state["heat"])
        self.refinement, self.refinement_needed = state["refinement"].tolist()

    def tick(self, dt: float) -> None:
        left, state = dt, self.state
        before, _ = self.energy()
        try:
            while left > 0:
                left -= self.substep(left)
                self.taken += 1
        finally:
            batches.unpack(self.batches, self.contacts)
            state["skin"][...], state["heat"][...] = self.skin, self.heat
            state["refinement"][0] = self.refinement
        after, at_stake = self.energy()
        doubts.note_energy(state, after - before, at_stake, dt / self.longest)
        if self.refinement_needed > 2 * FINEST_FOR_HEAPS:
            doubts.report(state, doubts.CRUSHED)

    def energy(self) -> tuple[float, float]:
        """What the hand did not give; and that of the motion, and of the least that would show."""
        kinetic, potential, mass = flight.energies(self.bodies, self.joint_rows, self.gravity)
        least = mass * (self.gravity * self.thinnest + (CREEP * self.thinnest / self.longest) ** 2)
        return kinetic + potential - float(self.state["work"]), kinetic + least

    def substep(self, left: float) -> float:
        """Take an equal share of the time that is `left`, or less if the joints need it."""
        needed = min(self.refinement_needed, FINEST_FOR_HEAPS)
        self.refinement = max(self.refinement * (1 - FORGETTING / self.refinement), needed)
        longest = self.longest / self.refinement
        speed = self.speed + self.gravity * longest
        h = left / self.substeps_needed(left, longest, speed)
        self.find_contacts(h, speed)
        self.bounce(h)
        self.kick(h)
        while not self.solve(h, _tuned_spring(1 / (SPRING_PERIOD * longest), h)):
            h = self.start_again(h)
        # The relaxing sweep begins with the drift, since a small scene's time goes mostly on calls.
        contact_solver.solve(self.bodies, self.batches, h, self.friction, 0.0, 0.0, True)
        if self.direct:
            self.count_travel(overlaps.follow(self.bodies, self.contacts, *self.direct[:3]))
        self.post_work(h)
        return h

    def substeps_needed(self, left: float, longest: float, speed: float) -> int:
        """More than were asked for, if a body could skip past another or a chain would thrash."""
        count = left * max(1 / longest, speed / (LONGEST_STRIDE * self.thinnest))
        # Joints' waves are mostly brief, so they count only as they are met.
        if count > MOST_SUBSTEPS or self.taken > 2 * MOST_SUBSTEPS:
            raise BlowUpError(
                tr("one tick would take more than {limit:,} substeps", limit=MOST_SUBSTEPS)
            )
        for_waves = left * min(2 * self.wave, FINEST_FOR_WAVES / self.longest)
        return max(1, math.ceil(max(count, for_waves) - 1e-6))

    def start_again(self, h: float) -> float:
        """Take back a substep that was too long for the joints, and begin one of half of it."""
        if h < self.longest / FINEST:
            raise OutOfReachError(
                tr("the joints are strained too hard to follow. Make the blow or the load smaller")
            )
        for name in ("vx", "vy", "spin"):
            self.bodies[name] = self.bodies[f"last_{name}"]
        self.measure(self.clearance)
        self.kick(h / 2)
        return h / 2

    def read_at_once(self, reading: Callable[[], float], sweeps: int) -> float:
        """A `reading` of the forces that act at this instant, before a step has found them.

        Nothing moves, but velocities are spoiled, so it is for a copy of the state. It sweeps
        until the reading holds still, or the `sweeps` run out.
        """
        speed, rigid = self.speed + self.gravity * self.longest, Spring(0.0, 0.0)
        h = self.longest / max(1, speed * self.longest / (LONGEST_STRIDE * self.thinnest))
        self.find_contacts(h, speed)
        self.bounce(h)
        self.kick(h)
        while not self.solve(h, rigid) and h > self.longest / FINEST:
            h = self.start_again(h)
        found, done = math.inf, 0
        while done < sweeps:
            for _ in range(batch := min(max(done, 16), sweeps - done)):
                self.solve(h, rigid)
            batches.unpack(self.batches, self.contacts)
            earlier, found, done = found, reading(), done + batch
            if math.isclose(earlier, found, rel_tol=1e-6):
                break
        return found

    def find_contacts(self, h: float, speed: float) -> None:
        """Make sure that whatever could touch in this substep is listed."""
        closing = 2 * speed * h
        if self.travel_left < 0 or self.clearance < closing:
            self.travel_left = REMEASURE_AFTER * self.thinnest
            self.clearance = 2 * (self.travel_left + closing)
            self.measure(self.clearance)
        self.count_travel(speed * h)

    def count_travel(self, distance: float) -> None:
        self.skin -= 2 * distance
        self.clearance -= 2 * distance
        self.travel_left -= distance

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
            state["all_swept"][...] = False
        slop = SLOP * self.thinnest
        if narrow_phase.measure_contacts(bodies, corners, self.contacts, margin, slop):
            state["all_swept"][...] = False
        self.share_out()

    def share_out(self) -> None:
        """Give each contact to the sweeps or to the direct solver."""
        bodies, contacts, rows = self.bodies, self.contacts, self.joint_rows
        is_direct, chosen = np.zeros(len(contacts), bool), 0
        if not self.state["all_swept"]:
            omega = math.tau / (SPRING_PERIOD * self.longest)
            chosen, needed = islands.choose(bodies, contacts, rows, is_direct, self.gravity, omega)
            self.refinement_needed = self.state["refinement"][1] = needed
            self.state["all_swept"][...] = not chosen
        self.batches, self.room = batches.pack(bodies, contacts, self.room, is_direct)
        self.direct, self.is_mixed = None, False
        if chosen or len(rows):
            self.direct, self.is_mixed = systems.lay_out(bodies, contacts, rows, is_direct, chosen)

    def bounce(self, h: float) -> None:
        """Collide whatever would hit in this substep, unless it is pressed together already."""
        laws = self.friction, self.restitution, self.gravity
        for _ in range(BOUNCE_ROUNDS if self.restitution else 0):
            count, heat = 0, 0.0
            if len(self.batches):
                count, heat = contact_solver.bounce(self.bodies, self.batches, h, *laws)
            if self.direct:
                tables = self.bodies, self.contacts, self.joint_rows, *self.direct
                more, made = direct_bounces.bounce(*tables, h, self.longest, self.thinnest, *laws)
                count, heat = count + more, heat + made
            if not count:
                break
            self.heat += heat

    def kick(self, h: float) -> None:
        """Change velocities by gravity, and by the last substep's forces: the warm start."""
        flight.kick(self.bodies, h, self.gravity)
        if self.held >= 0:
            grip, place = self.state["grip"], self.state["hand"]
            self.hand_impulse = hand.pull_by_hand(self.bodies, self.held, grip, place, h)
        if len(self.joint_rows):
            joints.prepare(self.bodies, self.joint_rows, h)

    def solve(self, h: float, spring: Spring) -> bool:
        """Correct the forces. Returns whether the substep was short enough for the joints."""
        bodies, packed, friction = self.bodies, self.batches, self.friction
        if not self.direct:
            contact_solver.solve(bodies, packed, h, friction, *spring, False)
            return True
        tables = bodies, self.contacts, self.joint_rows, *self.direct
        for turns_left in reversed(range(ROUNDS if len(self.joint_rows) or self.is_mixed else 1)):
            if len(packed):
                contact_solver.solve(bodies, packed, h, friction, *spring, False)
            if self.is_mixed or not turns_left:
                found, settled, self.wave = direct_solver.solve(
                    *tables, h, self.longest, self.thinnest, friction
                )
                if not found:
                    return False
                if not settled:  # Its forces have been dropped, and the rest must be summed afresh.
                    self.travel_left = -1.0
                    break
        return self.wave * h <= 1 or h < self.longest / FINEST_FOR_WAVES

    def post_work(self, h: float) -> None:
        """What contacts and joints took is heat. The hand's work is its impulse × mean velocity."""
        if len(rows := self.joint_rows):
            work, self.speed = joints.work_and_speed_with_joints(self.bodies, rows, h, self.gravity)
        else:
            work, self.speed = flight.work_and_speed(self.bodies, h)
        if not math.isfinite(work):
            raise BlowUpError(tr("its numbers grew without bound"))
        self.heat -= work
        if self.held >= 0:
            body, (x, y, moment) = self.bodies[self.held], self.hand_impulse
            linear = x * (body.vx + body.last_vx) + y * (body.vy + body.last_vy)
            self.state["work"] += (linear + moment * (body.spin + body.last_spin)) / 2
