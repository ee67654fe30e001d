"""The ball engine's scheme, which that for rigid bodies also follows.

It is sequential impulses with warm starting (Catto, "Iterative Dynamics with Temporal Coherence",
Game Developers Conference, 2005). Contacts are corrected one at a time, starting from the forces
that they had a moment before. A tick is cut into short substeps, with soft contacts and a relaxing
sweep in each (Catto, "Solver2D", box2d.org, 2024).
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from chalklab.errors import BlowUpError
from chalklab.physics.collisions.contact_laws import Spring
from chalklab.text.messages import tr

# The same few lengths of substep come round in tick after tick.
_tuned_spring = lru_cache(maxsize=256)(Spring.tuned)


class SubstepSolver(Protocol):
    """Steps a world's state. It lives for one tick, and keeps nothing of its own."""

    gravity: float
    #: The farthest that a substep may go at the `top_speed`, or a contact could be skipped.
    longest_stride: float
    #: A contact is a spring with this many of the longest substeps to its period.
    spring_period: int
    most_substeps: int

    def tick(self, dt: float, longest_substep: float) -> None:
        frequency, left = 1 / (self.spring_period * longest_substep), dt
        while left > 0:
            speed = self.top_speed() + self.gravity * longest_substep
            h = left / self._substeps_needed(left, longest_substep, speed)
            self.find_contacts(h, speed)
            self.bounce(h)
            self.move(h, _tuned_spring(frequency, h))
            if not math.isfinite(work := self.contact_work(h)):
                raise BlowUpError(tr("its numbers grew without bound"))
            self.post_work(work)
            left -= h

    def move(self, h: float, spring: Spring) -> None:
        self.kick(h)
        self.solve(h, spring)
        self.drift(h)
        self.relax(h)

    def solve_at_once(
        self, longest_substep: float, reading: Callable[[], float], sweeps: int
    ) -> float:
        """A `reading` of the forces that act at this instant, before a step has found them.

        Nothing moves, but velocities are spoiled, so it is for a copy of the state. It sweeps
        until the reading holds still, or the `sweeps` run out.
        """
        speed = self.top_speed() + self.gravity * longest_substep
        h = min(longest_substep, self.longest_stride / speed) if speed else longest_substep
        self.find_contacts(h, speed)
        self.bounce(h)
        self.kick(h)
        found, done = math.inf, 0
        while done < sweeps:
            for _ in range(batch := min(max(done, 16), sweeps - done)):
                self.solve(h, Spring(0.0, 0.0))
            earlier, found, done = found, reading(), done + batch
            if math.isclose(earlier, found, rel_tol=1e-6):
                break
        return found

    def _substeps_needed(self, left: float, longest: float, speed: float) -> int:
        """More than were asked for, if a body could skip past another or a chain would thrash."""
        rate = max(1 / longest, speed / self.longest_stride, self.rate_for_joints(longest))
        if left * rate > self.most_substeps:
            raise BlowUpError(
                tr("one tick would take more than {limit:,} substeps", limit=self.most_substeps)
            )
        return max(1, math.ceil(left * rate - 1e-6))

    def top_speed(self) -> float:
        """A bound on how fast things move."""

    def rate_for_joints(self, longest_substep: float) -> float:
        """The substeps a second that it takes to follow a wave along ropes or chains."""

    def find_contacts(self, h: float, speed: float) -> None:
        """Make sure that whatever could touch in this substep is listed."""

    def bounce(self, h: float) -> None:
        """Collide whatever would hit in this substep, unless it is pressed together already."""

    def kick(self, h: float) -> None:
        """Change velocities by gravity, and by the last substep's forces: the warm start."""

    def solve(self, h: float, spring: Spring) -> None:
        """Correct the forces, so that no contact closes too far and overlaps start to open."""

    def drift(self, h: float) -> None:
        """Move everything at its new velocity."""

    def relax(self, h: float) -> None:
        """Correct the forces again, to take back the speed that undoing an overlap gave."""

    def contact_work(self, h: float) -> float:
        """The work that contacts and jerked joints did in this substep. What they take is heat."""

    def post_work(self, work: float) -> None:
        """Enter that work in the energy ledger."""
