"""The ways in which the bodies are free to move, in the plane or in space, and their inertia.

To compare turning with sliding, each spin is multiplied by its body's radius of gyration, k, and
each torque is divided by it. Since I = m k², every freedom then has the body's own mass.
"""

from collections.abc import Sequence

import numpy as np

from chalklab.physics import quaternions
from chalklab.physics.mechanics.mechanism.poses import PlanePose, Pose, Push, SpacePose, Vector
from chalklab.physics.vectors import Array, cross


class Freedoms:
    """`inertia` and `free` have a row for each body, and a column for each of its speeds."""

    #: A unit vector along each axis. The last is up.
    axes: list[Vector]

    def __init__(self, inertia: Array, free: Array, dimensions: int) -> None:
        self.inertia, self.dimensions, self.body_mass = inertia, dimensions, inertia[:, 0]
        self._free = np.flatnonzero(free)
        #: For each body, and then for the wall: whether it can turn. And whether each can move.
        self.turns, self.moves = [*free[:, -1].astype(bool).tolist(), False], free[:, 0]
        #: For each freedom: its body, its mass, and what its speed is multiplied by.
        self.body = self._free // inertia.shape[1]
        self.mass = self.body_mass[self.body]
        self._radius = np.sqrt(inertia.ravel()[self._free] / self.mass)

    def pose(self, coordinates: Array, rates: Array) -> Pose:
        raise NotImplementedError

    def vector(self, components: Array) -> Vector:
        raise NotImplementedError

    def components(self, vector: Vector) -> Array:
        raise NotImplementedError

    def speeds(self, pose: Pose) -> Array:
        return pose.speeds[self._free] * self._radius

    def table(self, pose: Pose, rows: Sequence[Sequence[Push]]) -> Array:
        """A row for each list of pushes, with its force along each freedom."""
        totals = np.array([pose.total(pushes) for pushes in rows]).reshape(-1, self.inertia.size)
        return totals[:, self._free] / self._radius

    def force(self, pose: Pose, pushes: Sequence[Push], central: Sequence[Array]) -> Array:
        """Along each freedom. Each table of `central` forces is for the first so many bodies."""
        net = np.array(pose.total(pushes)).reshape(self.inertia.shape) + self._gyroscopic(pose)
        for forces in central:
            net[: len(forces), : self.dimensions] += forces
        return net.ravel()[self._free] / self._radius

    def _gyroscopic(self, pose: Pose) -> Array | float:
        return 0.0

    def by_body(self, values: Array) -> Array:
        """From a value for each freedom, to a row for each body."""
        table = np.zeros(self.inertia.size)
        table[self._free] = values / self._radius
        return table.reshape(self.inertia.shape)

    def moved(self, coordinates: Array, shift: Array) -> Array:
        raise NotImplementedError

    def rates(self, coordinates: Array, speeds: Array) -> Array:
        raise NotImplementedError

    def accelerations(self, pose: Pose, coordinates: Array, change: Array) -> Array:
        """Those of the coordinates, given how fast the speeds `change`."""
        raise NotImplementedError

    def kinetic_energies(self, pose: Pose) -> Array:
        """KE = ½ m v² + ½ I ω², for each body (College Physics 2e §10.4)."""
        return (self.inertia * pose.speeds.reshape(self.inertia.shape) ** 2).sum(axis=1) / 2

    def spin_momentum(self, pose: Pose) -> Array | float:
        """Σ I ω (§10.5)"""
        raise NotImplementedError


class Plane(Freedoms):
    """A body's coordinates are x, y and its angle. On a line, only x is free."""

    def __init__(self, inertia: Array, free: Array, dimensions: int) -> None:
        super().__init__(inertia, free, dimensions)
        self.axes = [1 + 0j, 1j][:dimensions]

    def pose(self, coordinates: Array, rates: Array) -> Pose:
        return PlanePose(coordinates, rates)

    def vector(self, components: Array) -> complex:
        return complex(*components.tolist())

    def components(self, vector: complex) -> Array:
        return np.array([vector.real, vector.imag][: self.dimensions])

    def moved(self, coordinates: Array, shift: Array) -> Array:
        return coordinates + self.by_body(shift)

    def rates(self, coordinates: Array, speeds: Array) -> Array:
        return self.by_body(speeds)

    def accelerations(self, pose: Pose, coordinates: Array, change: Array) -> Array:
        return self.by_body(change)

    def spin_momentum(self, pose: Pose) -> float:
        return float(self.inertia[:, 2] @ pose.speeds[2::3])


class Space(Freedoms):
    """A body's coordinates are x, y, z and a quaternion q. `rotation.top` explains their laws."""

    axes = list(np.eye(3))

    def pose(self, coordinates: Array, rates: Array) -> Pose:
        return SpacePose(coordinates, rates)

    def vector(self, components: Array) -> Array:
        return components

    def components(self, vector: Array) -> Array:
        return vector

    def _gyroscopic(self, pose: Pose) -> Array:
        """I dω/dt = τ − ω × Iω"""
        spin = pose.speeds.reshape(-1, 6)[:, 3:]
        return np.hstack([np.zeros(spin.shape), -cross(spin, self.inertia[:, 3:] * spin)])

    def moved(self, coordinates: Array, shift: Array) -> Array:
        moved = coordinates + self.rates(coordinates, shift)
        moved[:, 3:] /= np.linalg.norm(moved[:, 3:], axis=1, keepdims=True)
        return moved

    def rates(self, coordinates: Array, speeds: Array) -> Array:
        """q̇ = ½ q ω"""
        motion = self.by_body(speeds)
        halves = np.hstack([np.zeros((len(motion), 1)), motion[:, 3:] / 2])
        return np.hstack([motion[:, :3], _products(coordinates[:, 3:], halves)])

    def accelerations(self, pose: Pose, coordinates: Array, change: Array) -> Array:
        """q̈ = q (u² + ½ dω/dt), with u = q⁻¹ q̇"""
        assert isinstance(pose, SpacePose)
        result = self.rates(coordinates, change)
        result[:, 3:] += _products(coordinates[:, 3:], _products(pose.half_spins, pose.half_spins))
        return result

    def spin_momentum(self, pose: Pose) -> Array:
        assert isinstance(pose, SpacePose)
        own = self.inertia[:, 3:] * pose.speeds.reshape(-1, 6)[:, 3:]
        return np.sum(list(map(np.dot, pose.turn, own)), axis=0)


def _products(seconds: Array, firsts: Array) -> Array:
    return np.array(list(map(quaternions.product, seconds, firsts)))
