"""One tick of the ball engine. Its sweeps are compiled, and `reference` has the step in NumPy.

`impulse` is sequential impulses in substeps (Catto, 2005 and 2024), as `collisions.substeps` tells.
`verlet` moves by Verlet's rule and then pushes overlapping balls apart, which is position-based
dynamics (Müller, Heidelberger, Hennix and Ratcliff, "Position Based Dynamics", 2007).
"""

from collections.abc import Callable

import numpy as np

from chalklab.physics.collisions.balls import (
    ball_contacts,
    batching,
    boundary_contacts,
    flight,
    neighbours,
    obstacles,
    ropes,
    stripes,
)
from chalklab.physics.collisions.balls.ball_table import batches_in_use
from chalklab.physics.collisions.balls.records import BOUNDARY_CONTACT
from chalklab.physics.collisions.broad_phase import Sorted, sort_into_cells
from chalklab.physics.collisions.contact_laws import Spring
from chalklab.physics.collisions.records import table
from chalklab.physics.collisions.substeps import SubstepSolver
from chalklab.physics.compiled import use_threads
from chalklab.physics.model import State, Step
from chalklab.physics.vectors import Array

#: With fewer balls than this, waking a second thread costs more than it saves.
FEWEST_FOR_THREADS = 3000
#: In radii: the most that two things may close in a substep, and the least and most skin.
LONGEST_STRIDE, THINNEST_SKIN, THICKEST_SKIN = 1.0, 1.0, 1.3
#: A rope and the balls on it take turns to correct each other this many times a substep.
ROPE_ROUNDS = 4
#: Perfectly elastic balls are searched this many more times for collisions that others set off.
REBOUND_ROUNDS = 4
#: Flight and bounces need the substeps that were asked for. A pile that has all but settled needs
#: only enough for its springs: three to the period is about the fewest that one sweep can settle.
#: A small pile would save next to nothing, and come to rest later.
SETTLED_SPRING_PERIOD, FEWEST_FOR_SETTLED = 3, 1000


class Solver(SubstepSolver):
    spring_period = 4
    most_substeps = 100_000
    #: Σ ½ m v² and Σ m vy, as the last substep left them.
    kinetic: float
    upward_momentum: float

    def __init__(
        self, state: State, fixed: Array, gravity: float, restitution: float, step: Step
    ) -> None:
        self.state, self.fixed, self.method = state, fixed, step.method
        self.gravity, self.restitution = gravity, restitution
        self.shared = len(state["balls"]) >= FEWEST_FOR_THREADS and use_threads(step.threads)
        self.smallest = float(state["smallest_radius"])
        self.longest_stride = LONGEST_STRIDE * self.smallest
        self.closing_speed, self.closed_distance = state["closing"].tolist()
        self.links, self.work = state["links"], 0.0
        self._take_lists()

    def tick(self, dt: float, longest_substep: float) -> None:
        large = len(self.balls) >= FEWEST_FOR_SETTLED
        if self.method == "impulse" and large and self._nearly_settled():
            longest_substep *= self.spring_period / SETTLED_SPRING_PERIOD
            self.spring_period = SETTLED_SPRING_PERIOD
        stored = self._elastic_energy()
        super().tick(dt, longest_substep)
        self.state["closing"][:] = self.closing_speed, self.closed_distance
        heat = self.state["heat"] - self.work - (self._elastic_energy() - stored)
        # Contacts can only give back what they took. Any more is left to show as numerical error.
        self.state["heat"][...] = max(float(heat), 0.0)

    def top_speed(self) -> float:
        return self.closing_speed

    def rate_for_joints(self, longest_substep: float) -> float:
        return 2 * ropes.quickest_wave(self.balls, self.links) if len(self.links) else 0.0

    def find_contacts(self, h: float, speed: float) -> None:
        if self.closed_distance > self.state["skin"]:
            self._list_neighbours(self.closing_speed * h)
            self._take_lists()

    def bounce(self, h: float) -> None:
        balls, e, gravity = self.balls, self.restitution, self.gravity
        # One bounce can send a ball into another within the substep. A collision that is missed
        # here is stopped dead later, which wrongly takes a share e² of its energy.
        for _ in range(1 + int(REBOUND_ROUNDS * e**2) if e else 0):
            stripes.bounce[self.shared](*self.striped, h, e, gravity)
            if len(self.on_ropes):
                boundary_contacts.bounce(balls, self.on_ropes, h, e, 0.0, gravity)
            boundary_contacts.bounce(balls, self.on_walls, h, e, gravity, 0.0)

    def move(self, h: float, spring: Spring) -> None:
        if self.method == "verlet":
            self._move_by_verlet(h, spring)
            return
        # A stripe takes its share of `kick` and `solve` at one go, while it is in the cache.
        self._warm_start_boundaries(h)
        stripes.kick_and_solve[self.shared](*self.striped, h, self.gravity, *spring)
        self._solve_boundaries(h, spring)
        self.drift(h)
        self.relax(h)

    def kick(self, h: float) -> None:
        """This and `solve` sweep the whole box, for `solve_at_once`."""
        # Pairs that are pressed together touch, though `verlet` leaves them a hair apart.
        self.batches["gap"][(self.batches["force"] > 0) & (self.batches["gap"] > 0)] = 0
        self._warm_start_boundaries(h)
        flight.kick(self.balls, h, self.gravity)
        ball_contacts.warm_start(self.balls, self.batches, h)

    def solve(self, h: float, spring: Spring) -> None:
        ball_contacts.solve(self.balls, self.batches, h, *spring)
        self._solve_boundaries(h, spring)

    def drift(self, h: float) -> None:
        """The contacts between balls are relaxed here too, as soon as their stripe has moved."""
        stripes.drift_and_relax[self.shared](*self.striped, h)

    def relax(self, h: float) -> None:
        obstacles.measure_gaps(self.balls, self.fixed, self.on_walls)
        if len(self.on_ropes):
            ropes.measure_gaps(self.balls, self.on_ropes)
            boundary_contacts.relax(self.balls, self.on_ropes, h)
        boundary_contacts.relax(self.balls, self.on_walls, h)

    def contact_work(self, h: float) -> float:
        """The change in kinetic energy, less gravity's work (College Physics 2e §7.2).

        That is its impulse, -m g h, times the mean of vy before and after. The same pass over the
        balls brings the bounds on their closing up to date.
        """
        kinetic, upward = self.kinetic, self.upward_momentum
        found = flight.survey[self.shared](self.balls, self.stripes, h)
        self.kinetic, self.upward_momentum, self.closing_speed, self.closed_distance = found
        return self.kinetic - kinetic + self.gravity * h * (upward + self.upward_momentum) / 2

    def post_work(self, work: float) -> None:
        self.work += work

    def _elastic_energy(self) -> float:
        return ropes.elastic_energy(self.balls, self.links) if len(self.links) else 0.0

    def _nearly_settled(self) -> bool:
        """Whether the kinetic energy could not lift what the obstacles carry by half a radius."""
        carried = float(self.on_walls["force"] @ self.on_walls["ny"])
        return self.kinetic < carried * self.smallest / 2

    def _warm_start_boundaries(self, h: float) -> None:
        if len(self.links):
            ropes.prepare(self.balls, self.links, h)
            boundary_contacts.warm_start(self.balls, self.on_ropes, h)
        boundary_contacts.warm_start(self.balls, self.on_walls, h)

    def _solve_boundaries(self, h: float, spring: Spring) -> None:
        boundary_contacts.solve(self.balls, self.on_walls, h, *spring)
        for _ in range(ROPE_ROUNDS if len(self.links) else 0):
            boundary_contacts.solve(self.balls, self.on_ropes, h, *spring)
            boundary_contacts.solve(self.balls, self.on_walls, h, *spring)
            ropes.solve_tensions(self.balls, self.links, h, False)

    def _move_by_verlet(self, h: float, spring: Spring) -> None:
        """Move, push apart whatever overlaps, and then damp the contacts."""
        balls, links, shared = self.balls, self.links, self.shared
        if len(links):
            ropes.prepare(balls, links, h)
            boundary_contacts.warm_start(balls, self.on_ropes, h)
        boundary_contacts.warm_start_beads(balls, self.on_walls, h)
        stripes.step_and_separate[shared](*self.striped, h, self.gravity)
        obstacles.separate(balls, self.fixed, self.on_walls, h, *spring)
        for _ in range(ROPE_ROUNDS if len(links) else 0):
            ropes.separate(balls, self.on_ropes, h, *spring)
            ropes.solve_tensions(balls, links, h, True)
            obstacles.separate(balls, self.fixed, self.on_walls, h, *spring)

        stripes.damp[shared](*self.striped)
        if len(links):
            obstacles.measure_gaps(balls, self.fixed, self.on_walls)
            ropes.measure_gaps(balls, self.on_ropes)
            boundary_contacts.relax(balls, self.on_ropes, h)
        boundary_contacts.damp(balls, self.on_walls, h)

    def _take_lists(self) -> None:
        """Listing neighbours replaces these arrays of the state."""
        state, self.balls = self.state, self.state["balls"]
        self.batches, self.stripes = batches_in_use(state), state["stripes"]
        self.striped = self.balls, self.batches, self.stripes
        self.on_walls, self.on_ropes = state["wall_contacts"], state["rope_contacts"]
        # Summed afresh in the new order, so that rounding makes no heat.
        self.kinetic, self.upward_momentum, *_ = flight.survey[self.shared](
            self.balls, self.stripes, 0.0
        )

    def _list_neighbours(self, stride: float) -> None:
        state = self.state
        # A thick skin makes long lists that last, which pays only while things move fast.
        skin = min(max(8 * stride, THINNEST_SKIN * self.smallest), THICKEST_SKIN * self.smallest)
        order = sort_into_cells(state["balls"], skin)
        state["balls"], state["skin"] = order.circles, np.array(skin)
        old, roped = batches_in_use(state), len(self.links) > 0
        pairs, cut = neighbours.find_pairs(order, skin, old, state["stripes"], roped, self.shared)
        state["batches"] = batching.deal(order.circles, pairs, cut, state["batches"], self.shared)
        state["stripes"] = cut
        self._list_boundary("wall_contacts", obstacles.find_contacts, self.fixed, order, skin)
        if len(links := state["links"]):
            for end in ("first", "second"):
                links[end] = order.moved_to[links[end]]
            self._list_boundary("rope_contacts", ropes.find_contacts, links, order, skin)

    def _list_boundary(
        self, name: str, find: Callable[..., int], others: Array, order: Sorted, skin: float
    ) -> None:
        old = self.state[name]
        count = len(old)
        while True:
            new = table(BOUNDARY_CONTACT, count + count // 4 + 16)
            count = find(order.circles, others, new, order.starts, skin, *order.grid)
            if count < len(new):
                break
        self.state[name] = new[:count]
        boundary_contacts.carry_forces(
            old, new[:count], order.moved_to, np.zeros(len(order.circles))
        )
