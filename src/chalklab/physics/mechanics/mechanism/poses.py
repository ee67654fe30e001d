"""Where the bodies are, and how a point of one moves (College Physics 2e §6.2, §10.1).

A point at the arm r from a body's centre of mass has

    v = V + ω × r        a = A + α × r + ω × (ω × r)

The last term is centripetal, and is there even if the body feels no force.

In the plane a vector is the complex number x + iy. Multiplying by i gives it a quarter turn, so
ω × r is iωr. In space it is an array. `dot` and the usual arithmetic serve both.
"""

import cmath
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from chalklab.physics import quaternions
from chalklab.physics.vectors import Array, cross

Vector = Any
#: The number of the body that stands for all that is fixed. Each list of a pose ends with it.
WALL = -1


def dot(a: Vector, b: Vector) -> float:
    return a.real * b.real + a.imag * b.imag if type(a) is complex else float(a @ b)


class Anchor(NamedTuple):
    """A point that is fixed in a body, measured along the body's own axes."""

    body: int
    offset: Vector


class Spot(NamedTuple):
    """An anchor at one instant."""

    body: int
    arm: Vector
    place: Vector
    velocity: Vector
    centripetal: Vector


class Push(NamedTuple):
    """A force on a body, at an arm from its centre of mass, and any torque besides."""

    body: int
    arm: Vector
    force: Vector
    torque: float = 0.0


class Pose:
    """All the bodies at one instant. A body's `speeds` are its velocity and then its spin."""

    centre: list[Vector]
    speeds: Array

    def spot(self, anchor: Anchor) -> Spot:
        raise NotImplementedError

    def anchor(self, body: int, place: Vector) -> Anchor:
        """The point of a body that is now at this place."""
        raise NotImplementedError

    def total(self, pushes: Sequence[Push]) -> list[float]:
        """The net force and torque on each body, one after another. τ = r × F (§9.2)."""
        raise NotImplementedError


class PlanePose(Pose):
    def __init__(self, coordinates: Array, rates: Array) -> None:
        places, motions = coordinates.tolist(), rates.tolist()
        self.speeds = rates.ravel()
        self.centre = [complex(x, y) for x, y, _ in places] + [0j]
        self.angle = [angle for _, _, angle in places] + [0.0]
        self.turn = [cmath.rect(1, angle) for angle in self.angle]
        self.velocity = [complex(x, y) for x, y, _ in motions] + [0j]
        self.spin = [spin for _, _, spin in motions] + [0.0]

    def spot(self, anchor: Anchor) -> Spot:
        body, offset = anchor
        arm, spin = offset * self.turn[body], self.spin[body]
        velocity = self.velocity[body] + 1j * spin * arm
        return Spot(body, arm, self.centre[body] + arm, velocity, -spin * spin * arm)

    def anchor(self, body: int, place: complex) -> Anchor:
        return Anchor(body, (place - self.centre[body]) / self.turn[body])

    def total(self, pushes: Sequence[Push]) -> list[float]:
        sums = [0.0] * (3 * len(self.centre))
        for body, arm, force, torque in pushes:
            sums[3 * body] += force.real
            sums[3 * body + 1] += force.imag
            sums[3 * body + 2] += arm.real * force.imag - arm.imag * force.real + torque
        return sums[:-3]


class SpacePose(Pose):
    """Spins and torques are along each body's own axes, where its inertia is constant."""

    def __init__(self, coordinates: Array, rates: Array) -> None:
        pairs = zip(coordinates[:, 3:], rates[:, 3:], strict=True)
        #: q⁻¹ q̇, whose vector part is half of the spin.
        self.half_spins = np.array(
            [quaternions.product(quaternions.inverse(q), change) for q, change in pairs]
        )
        own_spins, nothing = 2 * self.half_spins[:, 1:], np.zeros(3)
        self.speeds = np.hstack([rates[:, :3], own_spins]).ravel()
        self.centre, self.velocity = [*coordinates[:, :3], nothing], [*rates[:, :3], nothing]
        self.turn = [*map(quaternions.matrix, coordinates[:, 3:]), np.eye(3)]
        self.spin = [*map(np.dot, self.turn, own_spins), nothing]

    def spot(self, anchor: Anchor) -> Spot:
        body, offset = anchor
        arm, spin = self.turn[body] @ offset, self.spin[body]
        swing = cross(spin, arm)
        place, velocity = self.centre[body] + arm, self.velocity[body] + swing
        return Spot(body, arm, place, velocity, cross(spin, swing))

    def anchor(self, body: int, place: Array) -> Anchor:
        return Anchor(body, (place - self.centre[body]) @ self.turn[body])

    def total(self, pushes: Sequence[Push]) -> list[float]:
        sums = np.zeros((len(self.centre), 6))
        for body, arm, force, _ in pushes:
            sums[body, :3] += force
            sums[body, 3:] += cross(arm, force) @ self.turn[body]
        return sums[:-1].ravel().tolist()
