"""The forces that have a law of their own, and act at a point: springs, pushes and buoyancy.

A law that changes abruptly has `switches`: numbers whose signs say which form of it holds. The
signs are part of the mode, so that no step is taken across the change.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from chalklab.physics.fluids.buoyancy import submerged_disc, submerged_polygon
from chalklab.physics.mechanics.mechanism.links import line_between, pull
from chalklab.physics.mechanics.mechanism.poses import Anchor, PlanePose, Pose, Push, Vector, dot
from chalklab.physics.mechanics.mechanism.touching import Shape, outline


class Effort(NamedTuple):
    """What a load is doing: its forces, and its power into each account."""

    pushes: list[Push]
    heating: float = 0.0
    working: float = 0.0


class SpringLoad(NamedTuple):
    part: int
    start: Anchor
    end: Anchor
    stiffness: float
    length: float
    damping: float
    push_only: bool

    def stretch(self, pose: Pose) -> tuple[float, float]:
        """Its extension, and how fast that grows."""
        start, end = pose.spot(self.start), pose.spot(self.end)
        line = line_between(start, end)
        return line.length - self.length, dot(line.direction, end.velocity - start.velocity)

    def switches(self, pose: Pose, time: float) -> list[float]:
        """A bumper is squeezed, and it is still pushing though its damper holds it back."""
        if not self.push_only:
            return []
        extension, rate = self.stretch(pose)
        lag = self.damping / self.stiffness if self.stiffness else 1e6 * self.damping
        return [-extension, -extension - lag * rate]

    def effort(self, pose: Pose, on: Sequence[bool]) -> Effort:
        if self.push_only and not on[0]:
            return Effort([])
        start, end = pose.spot(self.start), pose.spot(self.end)
        line = line_between(start, end)
        rate = dot(line.direction, end.velocity - start.velocity)
        elastic = self.stiffness * (line.length - self.length)
        tension = elastic + self.damping * rate if all(on) else 0.0
        return Effort(pull(start, end, tension * line.direction), (tension - elastic) * rate)

    def potential(self, pose: Pose) -> float:
        extension = self.stretch(pose)[0]
        return self.stiffness * (min(extension, 0) if self.push_only else extension) ** 2 / 2


class AppliedLoad(NamedTuple):
    part: int
    point: Anchor
    force: Vector
    start: float
    stop: float

    def switches(self, pose: Pose, time: float) -> list[float]:
        return [time - self.start, time - self.stop if self.stop < math.inf else -1.0]

    def effort(self, pose: Pose, on: Sequence[bool]) -> Effort:
        if not on[0] or on[1]:
            return Effort([])
        spot = pose.spot(self.point)
        return Effort([Push(spot.body, spot.arm, self.force)], 0.0, dot(self.force, spot.velocity))

    def potential(self, pose: Pose) -> float:
        return 0.0


class BuoyantLoad(NamedTuple):
    """The fluid pushes at the centre of the submerged part, and so rights a boat (§11.7)."""

    part: int
    shape: Shape
    #: That of the fluid which the whole body would displace.
    weight: float
    level: float

    def _submerged(self, pose: Pose) -> tuple[float, complex]:
        assert isinstance(pose, PlanePose)
        corners = outline(pose, self.shape)[0]
        if self.shape.radius:
            return submerged_disc(corners[0], self.shape.radius, self.level)
        return submerged_polygon(corners, self.level)

    def switches(self, pose: Pose, time: float) -> list[float]:
        return []

    def effort(self, pose: Pose, on: Sequence[bool]) -> Effort:
        (share, centre), body = self._submerged(pose), self.shape.body
        return Effort([Push(body, centre - pose.centre[body], 1j * self.weight * share)])

    def potential(self, pose: Pose) -> float:
        """The work of lifting the displaced fluid to the surface."""
        share, centre = self._submerged(pose)
        return self.weight * share * (self.level - centre.imag)


Load = SpringLoad | AppliedLoad | BuoyantLoad
