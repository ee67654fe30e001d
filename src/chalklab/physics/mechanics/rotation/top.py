"""A rigid body that turns in three dimensions, free or on a pivot (College Physics 2e §10.7).

Torque changes angular momentum: dL/dt = τ, with L = Iω. The inertia tensor I is constant only
along the body's own axes, and since those turn, the law gains a term there (Euler's equations):

    I dω/dt = τ − ω × Iω

The coordinates are the quaternion q that turns the body's axes into the world's. With u = q⁻¹ q̇,
whose vector part is ω/2, they obey a second-order law that any integrator can step:

    q̈ = q (u² + ½ dω/dt)

The length of q means nothing, and has no effect on the motion.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics import quaternions
from chalklab.physics.model import Occurrence, State, Step
from chalklab.physics.numerics.flow import SmallFlow
from chalklab.physics.quaternions import plain_inverse, plain_product
from chalklab.physics.vectors import Array, unit
from chalklab.text.messages import tr

#: An account after the ledger's: roughly how far the axle has gone round the vertical.
_SWEPT = 2
#: An axle within this angle of the vertical has no azimuth.
_UPRIGHT = 1e-9


def disc_inertia(mass: float, radius: float) -> Array:
    """A thin disc about its centre: ½MR² about its axle, z, and ¼MR² about a diameter (§10.3)."""
    return mass * radius**2 * np.diag([1 / 4, 1 / 4, 1 / 2])


def box_inertia(mass: float, sides: ArrayLike) -> Array:
    """A solid box about its centre: M(a² + b²)/12, with a and b the sides across each axis."""
    squares = np.square(sides)
    return mass / 12 * np.diag(squares.sum() - squares)


def launch(spin: float, tilt: float, heading: float, push: float) -> tuple[Array, Array]:
    """The angular velocity and orientation of a body whose axle leans `tilt` toward `heading`.

    The `push` carries the axle round the vertical, and adds nothing to the `spin` about it.
    """
    up = np.array([0.0, 0.0, 1.0])
    turn = quaternions.product(quaternions.about(up, heading), quaternions.about((0, 1, 0), tilt))
    axle = quaternions.rotate(turn, up)
    return spin * axle + push * (up - axle * axle[2]), turn


def _cross(a: Array, b: Array) -> Array:
    """For one pair of vectors, this is many times quicker than NumPy's."""
    return np.array(_plain_cross(a.tolist(), b.tolist()))


def _plain_cross(a: Sequence[float], b: Sequence[float]) -> tuple[float, float, float]:
    (ax, ay, az), (bx, by, bz) = a, b
    return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx


def _diagonal(tensor: Array) -> list[float] | None:
    """None, if it has anything else."""
    return None if (tensor - np.diag(tensor.diagonal())).any() else tensor.diagonal().tolist()


def _times(tensor: Array, diagonal: list[float] | None, vector: Sequence[float]) -> Sequence[float]:
    """Along principal axes a tensor only scales each component, which is far quicker to do."""
    if diagonal:
        return diagonal[0] * vector[0], diagonal[1] * vector[1], diagonal[2] * vector[2]
    x, y, z = tensor.dot(vector).tolist()
    return x, y, z


class Top(SmallFlow):
    """A body that turns about the origin, with gravity along −z. Its own z axis is its axle.

    `inertia` is about the centre of mass, and `arm` runs from the pivot to that centre, both along
    the body's axes. `angular_velocity` is along the world's. With no arm, gravity has no torque:
    that is also a free body, as seen by someone who falls beside it.
    """

    def __init__(
        self,
        mass: float,
        inertia: ArrayLike,
        angular_velocity: ArrayLike,
        orientation: ArrayLike = (1, 0, 0, 0),
        arm: ArrayLike = (0, 0, 0),
        gravity: float = 0.0,
    ) -> None:
        self.mass, self.gravity, self.arm = mass, gravity, np.array(arm, float)
        central = np.array(inertia, float)
        if central.shape != (3, 3) or not abs(central - central.T).max() <= 1e-9 * central.max():
            raise InputError(tr("An inertia tensor must be a symmetric 3×3 table of numbers."))
        shift = self.arm @ self.arm * np.eye(3) - np.outer(self.arm, self.arm)
        #: About the pivot, by the parallel-axis theorem.
        self.inertia = central + mass * shift
        if not np.linalg.eigvalsh(self.inertia)[0] > 0:
            raise InputError(tr("The moment of inertia must be above zero about every axis."))
        self._inverse, self._lever = np.linalg.inv(self.inertia), mass * gravity * self.arm
        self._moments, self._inverse_moments = _diagonal(self.inertia), _diagonal(self._inverse)
        self._orientation = np.array(orientation, float)
        if self._orientation.shape != (4,) or not self._orientation.any():
            raise InputError(tr("An orientation must be a quaternion: four numbers, not all zero."))
        self._spin = np.array(angular_velocity, float) @ quaternions.matrix(self._orientation)
        #: About the pivot: the moments of inertia about the body's x axis, and about its axle.
        self.transverse_inertia, _, self.axial_inertia = self.inertia.diagonal().tolist()
        #: m g d, the most torque that the weight can have.
        self.greatest_torque = math.hypot(*self._lever)

    @property
    def nutation_rate(self) -> float:
        """Roughly how quickly the axle nods, or swings if there is little spin, in rad/s."""
        spinning = abs(float(self._spin[2])) * self.axial_inertia / self.transverse_inertia
        return max(spinning, 2 * math.sqrt(self.greatest_torque / self.transverse_inertia))

    @property
    def fast_precession(self) -> float:
        """Ω = m g d / I ω, which holds if the spin is fast enough for L to lie along the axle."""
        momentum = abs(self.axial_inertia * float(self._spin[2]))
        return self.greatest_torque / momentum if momentum else math.inf

    @property
    def is_fast(self) -> bool:
        """Whether L is near enough to the axle for `fast_precession` to be good to 2%."""
        spinning = self.axial_inertia * float(self._spin[2])
        return 75 * self.greatest_torque * self.transverse_inertia < spinning**2

    def start(self) -> State:
        state = self.new_state(self._orientation, np.zeros(4), accounts=3, azimuth=0.0)
        self._set_spin(state, self._spin)
        return state

    def plain_rates(
        self, state: State, time: float, q: list[float], rate: list[float]
    ) -> tuple[list[float], list[float]]:
        u = plain_product(plain_inverse(q), rate)
        spin, up = (2 * u[1], 2 * u[2], 2 * u[3]), quaternions.upward(q)
        w, x, y, z = plain_product(u, u)
        about_x, about_y, about_z = self._spin_rate(spin, up)
        change = w, x + about_x / 2, y + about_y / 2, z + about_z / 2
        # The azimuth's rate, softened near the vertical, where it has no bound.
        sweep = (spin[0] * up[0] + spin[1] * up[1]) / max(up[0] * up[0] + up[1] * up[1], 1e-4)
        return plain_product(q, change), [0.0, 0.0, sweep]

    def _spin_rate(self, spin: Sequence[float], up: Sequence[float]) -> Sequence[float]:
        """Euler's equations. All three vectors are along the body's axes."""
        tx, ty, tz = _plain_cross(up, self._lever.tolist())
        wx, wy, wz = _plain_cross(spin, _times(self.inertia, self._moments, spin))
        return _times(self._inverse, self._inverse_moments, (tx - wx, ty - wy, tz - wz))

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if self.takes_spans(step):
            return super().advance(state, step)
        before, swept = self.axle(state), state["accounts"][_SWEPT]
        happened = super().advance(state, step)
        self._set_spin(state, self.spin(state))
        turn = _azimuth_change(before, self.axle(state), state["accounts"][_SWEPT] - swept)
        state["azimuth"] = np.array(state["azimuth"] + turn)
        return happened

    def complete(self, before: State, state: State) -> None:
        """A span is far less than a lap, so it needs no estimate of how many there were."""
        self._set_spin(state, self.spin(state))
        turn = _azimuth_change(self.axle(before), self.axle(state), 0.0)
        state["azimuth"] = np.array(before["azimuth"] + turn)

    def _set_spin(self, state: State, spin: Array) -> None:
        """It also scales q back to a length of 1, which changes neither the turn nor the energy."""
        state["coordinates"] = q = state["coordinates"] / math.hypot(*state["coordinates"])
        state["rates"] = quaternions.product(q, quaternions.pure(spin / 2))

    def strike(self, state: State, angular_impulse: ArrayLike) -> None:
        """A blow changes the angular momentum at once: ΔL = r × F Δt (§10.6)."""
        gained = self._inverse @ (np.asarray(angular_impulse) @ self.axes(state))
        self._set_spin(state, self.spin(state) + gained)

    def tap(self, state: State) -> None:
        """Strike the tip downward, or sideways if it is upright, hard enough to show."""
        x, y, _ = self.axle(state)
        about = unit(np.array([-y, x, 0])) if math.hypot(x, y) > _UPRIGHT else np.array([0, 1, 0])
        self.strike(state, about * self.transverse_inertia * max(0.12 * self.nutation_rate, 0.5))

    def between(self, earlier: State, later: State, fraction: float) -> State:
        """Blending q and q̇ each by itself would cut a corner, and misstate ω."""
        state = super().between(earlier, later, fraction)
        self._set_spin(state, self.spin(earlier) * (1 - fraction) + self.spin(later) * fraction)
        return state

    def axes(self, state: State) -> Array:
        """The body's axes, as columns."""
        return quaternions.matrix(state["coordinates"])

    def axle(self, state: State) -> Array:
        return self.axes(state)[:, 2]

    def spin(self, state: State) -> Array:
        """ω along the body's axes."""
        u = plain_product(plain_inverse(state["coordinates"].tolist()), state["rates"].tolist())
        return np.array([2 * u[1], 2 * u[2], 2 * u[3]])

    def angular_velocity(self, state: State) -> Array:
        return self.axes(state) @ self.spin(state)

    def momentum(self, state: State) -> Array:
        """p = m v, of the centre of mass (§8.1)"""
        return self.mass * self.velocity(state)[0]

    def angular_momentum(self, state: State) -> Array:
        """L = Iω about the pivot. It lies along ω only for a spin about a principal axis."""
        return self.axes(state) @ self.inertia @ self.spin(state)

    def torque(self, state: State) -> Array:
        """τ = r × mg about the pivot."""
        return _cross(np.array([0.0, 0.0, 1.0]), self.axes(state) @ self._lever)

    def kinetic_energy(self, state: State) -> float:
        """KE = ½ ω · Iω (§10.4)"""
        spin = self.spin(state)
        return float(spin @ self.inertia @ spin) / 2

    def potential_energy(self, state: State) -> float:
        """Zero where it hangs straight down."""
        return float(self.axes(state)[2] @ self._lever) + self.greatest_torque

    def position(self, state: State) -> Array:
        return (self.axes(state) @ self.arm)[None]

    def velocity(self, state: State) -> Array:
        return (self.axes(state) @ _cross(self.spin(state), self.arm))[None]

    def acceleration(self, state: State, time: float) -> Array:
        axes, spin = self.axes(state), self.spin(state)
        along = _cross(np.array(self._spin_rate(spin.tolist(), axes[2].tolist())), self.arm)
        return (axes @ (along + _cross(spin, _cross(spin, self.arm))))[None]

    def physical(self, state: State) -> State:
        return super().physical(state) | {
            "orientation": state["coordinates"].copy(),
            "angular_velocity": self.angular_velocity(state),
        }


def _azimuth_change(before: Array, after: Array, roughly: float) -> float:
    """How far an axle went round the vertical. The estimate only picks the number of laps."""
    if min(math.hypot(*before[:2]), math.hypot(*after[:2])) < _UPRIGHT:
        return 0.0
    turn = math.atan2(_cross(before, after)[2], before[:2] @ after[:2])
    if math.pi - abs(turn) < 1e-6 and abs(roughly) < 1e-6:
        return 0.0  # Straight through the vertical, as a pendulum swings, is neither way round.
    return float(roughly + math.remainder(turn - roughly, math.tau))
