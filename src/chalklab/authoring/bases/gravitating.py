"""What scenes of bodies under their mutual gravity share, in the plane or in space."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.authoring import standard
from chalklab.authoring.members import readout
from chalklab.authoring.params import Changes, param
from chalklab.authoring.scene import Equation, Mechanical, Timing
from chalklab.authoring.view import View
from chalklab.errors import InputError
from chalklab.physics.constants import GRAVITATIONAL_CONSTANT
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.physics.mechanics.gravity.orbiting import Cluster, PlanetarySystem
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.vectors import Array, length, unit
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import round_step, spoken

#: Past this many bodies, they are drawn alike and have no rings to drag.
FEW = 12
#: When the panel has rows about the planet that is followed.
WITH_STAR = {"has_star": True}


class Gravitating(Mechanical):
    """A subclass gives `build`, and `bodies`: parts with a mass, a position and a velocity."""

    if TYPE_CHECKING:
        bodies: tuple[Any, ...]

    gravitational_constant: float = param(
        GRAVITATIONAL_CONSTANT, "N*m^2/kg^2", slider=(3e-11, 2e-10), limits=(0, 1e20), panel=False
    )
    softening: float = param(0, "m", slider=(0, 3e10), limits=(0, 1e30))

    equations = [
        Equation(r"F = G\frac{m_1 m_2}{r^2}", "Between every pair", "6.5"),
        Equation(r"\vec F = G\frac{m_1 m_2\,\vec r}{(r^2 + \epsilon^2)^{3/2}}", "Softened", "6.5"),
    ]
    follows = True

    def build(self) -> Cluster:
        raise NotImplementedError

    @cached_property
    def cluster(self) -> Any:
        """What `build` returns, kept for its scales."""
        return self.build()

    @property
    def has_star(self) -> bool:
        return bool(self.bodies)

    @property
    def gravity(self) -> NewtonianGravity:
        return NewtonianGravity(self.gravitational_constant, self.softening)

    @property
    def particles(self) -> Particles:
        if not self.bodies:
            raise InputError(tr("There must be at least one body, with a mass and a position."))
        return Particles(
            *zip(*((b.position, b.velocity, b.mass) for b in self.bodies), strict=True)
        )

    @cached_property
    def timing(self) -> Timing:
        quickest, slowest = self.cluster.time_scales.min(), self.cluster.time_scales.max()
        pace = float(min(quickest / 3, slowest / 7))
        duration = float(f"{min(2.5 * slowest, 40 * pace):.2g}")
        return Timing(round_step(pace / 140), duration, pace, poster=7.4 * pace)

    @cached_property
    def arrow_scales(self) -> dict[str, float]:
        return {"velocity": 0.25 * self.cluster.radius / self.cluster.typical_speed}

    positions = standard.positions()
    velocities = standard.velocities()

    @readout("m", "Distance", panel=WITH_STAR)
    def distance(self, now: View) -> float | None:
        return _from_the_star(now, now.position)

    @readout("m/s", "Relative speed", role="velocity", panel=WITH_STAR)
    def speed(self, now: View) -> float | None:
        return _from_the_star(now, now.velocity)

    @readout("s", "Period", panel=WITH_STAR)
    def period(self, now: View) -> float | None:
        # The first lap began with the run.
        return now.totals.tallies["lap"].last if now.count("lap") == 1 else now.interval("lap")

    momentum = standard.momentum(role="accent", panel=True)
    angular_momentum = standard.angular_momentum(panel=True)

    @property
    def reach(self) -> float:
        """How near a click must be to a body."""
        return 0.08 * self.cluster.radius

    @property
    def starts(self) -> Array | None:
        return self.cluster.bodies.position if 0 < len(self.bodies) <= FEW else None

    @cached_property
    def aims(self) -> Array | None:
        """The tips of the starting velocities. A slow body's is held clear of the body itself."""
        if self.starts is None:
            return None
        arrows = self.cluster.bodies.velocity * self.arrow_scales["velocity"]
        upward = np.eye(arrows.shape[1])[-1]
        headings = np.where(arrows.any(axis=1, keepdims=True), unit(arrows), upward)
        return self.starts + headings * np.maximum(length(arrows), self.reach)[:, None]

    def velocity_of(self, arrow: Array) -> Array:
        """What an arrow drawn by hand stands for."""
        if length(arrow) < self.reach / 3:
            return np.zeros_like(arrow)
        # Any faster, and the arrows' scale would change under the hand.
        fastest = 3 * self.cluster.typical_speed
        return unit(arrow) * min(length(arrow) / self.arrow_scales["velocity"], fastest)

    def aimed(self, index: int, tip: tuple[float, ...]) -> Changes:
        arrow = np.subtract(tip, self.bodies[index].position)
        return self.editing("bodies", index, velocity=self.velocity_of(arrow))


def _from_the_star(now: View, vectors: Array) -> float | None:
    has_star = isinstance(now.model, PlanetarySystem)
    return float(length(now.model.arm(vectors))) if has_star else None


def describe_bodies(scene: Gravitating, now: View, subject: str) -> str:
    """The sentence `subject` says which planet is followed, if one is."""
    if (count := len(now.position)) == 1:
        return tr("There is one body, with nothing to pull on it.")
    crowd = tr_count(
        "{count:,} body moves under gravity.", "{count:,} bodies pull on one another.", count
    )
    said = [crowd, subject]
    if scene.has_star:
        said.append(_describe_orbit(now))
    if period := scene.period(now):
        said.append(tr("Its last lap took {period}.", period=spoken(period, "s")))
    return " ".join(said)


def _describe_orbit(now: View) -> str:
    arm, velocity = now.model.arm(now.position), now.model.arm(now.velocity)
    distance, speed = float(length(arm)), float(length(velocity))
    words = tr_later("It is {distance} from the heaviest body, and moving at {speed}.")
    if (outward := float(arm @ velocity)) > 1e-3 * distance * speed:
        words = tr_later("It is {distance} from the heaviest body, at {speed}, and drawing away.")
    elif outward < -1e-3 * distance * speed:
        words = tr_later("It is {distance} from the heaviest body, at {speed}, and closing in.")
    return tr(words, distance=spoken(distance, "m"), speed=spoken(speed, "m/s"))
