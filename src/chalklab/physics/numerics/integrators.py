"""Six ways to step Newton's second law, a = F/m, through time (College Physics 2e §4.3).

Each takes the same `Rates` function and a `Phase`, and returns the phase a little later. A method
of order p divides its error by 2ᵖ when the step is halved.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from chalklab.errors import BlowUpError
from chalklab.physics.vectors import Array, deflection, dot
from chalklab.text.messages import tr

#: A number past this has blown up.
ABSURD = 1e60


class Phase(NamedTuple):
    """A system at one instant. `accounts` are running totals, such as heat, carried along."""

    time: float
    position: Array
    velocity: Array
    accounts: Array


#: (time, position, velocity) -> (acceleration, how fast each account grows)
Rates = Callable[[float, Array, Array], tuple[Array, Array]]


class Integrator:
    order: int

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        raise NotImplementedError

    def cover(self, rates: Rates, now: Phase, dt: float) -> Iterator[tuple[float, Phase]]:
        """The steps that cover `dt`, each with its length: just one, unless the method adapts."""
        yield dt, self.step(rates, now, dt)


class Euler(Integrator):
    """Pretend that nothing changes during the step. On an orbit it spirals outward.

    x' = x + v dt
    v' = v + a dt
    """

    order = 1

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        t, x, v, accounts = now
        a, power = rates(t, x, v)
        return Phase(t + dt, x + v * dt, v + a * dt, accounts + power * dt)


class SemiImplicitEuler(Integrator):
    """Change the velocity first, and move with the new one.

        v' = v + a dt
        x' = x + v' dt

    No more accurate than Euler's method, but when the force depends on position alone it is
    symplectic: the energy wobbles and does not drift.
    """

    order = 1

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        t, x, v, accounts = now
        a, power = rates(t, x, v)
        v = v + a * dt
        return Phase(t + dt, x + v * dt, v, accounts + power * dt)


class Verlet(Integrator):
    """Half a kick, a drift, and half a kick. Symplectic when the force depends on position alone.

        u  = v + a(x, v) dt/2
        x' = x + u dt
        v' = u + a(x', v') dt/2

    Under drag or magnetism the last line has v' on both sides. Putting u in its place is the usual
    shortcut, and is only first order, so we repeat the kick until v' settles.
    """

    order = 2
    most_kicks = 50

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        t, x, v, accounts = now
        a, power_before = rates(t, x, v)
        u = v + a * (dt / 2)
        x = x + u * dt
        v = u + a * (dt / 2)
        for _ in range(self.most_kicks):
            a, power_after = rates(t + dt, x, v)
            v, guess = u + a * (dt / 2), v
            if not _size(v - guess) > 1e-14 * _size(v):
                break
        return Phase(t + dt, x, v, accounts + (power_before + power_after) * (dt / 2))


class Boris(Integrator):
    """Half a drift, a kick, and half a drift, in which magnetism turns the velocity.

    Split the acceleration into v × Ω, with Ω = q B / m (§22.4), and the rest, a. Then, at mid-step:

        u  = v + a dt/2
        u' = u + (u + u') × Ω dt/2
        v' = u' + a dt/2

    The middle line can be solved for u', and is a pure rotation. So a magnetic field never changes
    the speed, however long the step. The angle is 2 arctan(Ω dt/2), a little short of Ω dt.
    If a depends on velocity, as drag does, the kick is repeated until v' settles.
    """

    order = 2
    most_kicks = 50

    def __init__(self, gyration: Callable[[float, Array], Array]) -> None:
        """`gyration(time, position)` is Ω, in three components. The rates give only the rest."""
        self._gyration = gyration

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        t, x, v, accounts = now
        half = dt / 2
        x = x + v * half
        turn, later = self._gyration(t + half, x) * half, v
        for _ in range(self.most_kicks):
            a, power = rates(t + half, x, (v + later) / 2)
            kick = a * half
            u = v + kick
            u = u + deflection(u + deflection(u, turn), turn) * 2 / (1 + dot(turn, turn))[:, None]
            later, guess = u + kick, later
            if not _size(later - guess) > 1e-14 * _size(later):
                break
        return Phase(t + dt, x + later * half, later, accounts + power * dt)


class RungeKutta4(Integrator):
    """Sample the rates at the start, twice in the middle and at the end; weigh them 1:2:2:1."""

    order = 4

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        t, x, v1, accounts = now
        half = dt / 2
        a1, p1 = rates(t, x, v1)
        v2 = v1 + a1 * half
        a2, p2 = rates(t + half, x + v1 * half, v2)
        v3 = v1 + a2 * half
        a3, p3 = rates(t + half, x + v2 * half, v3)
        v4 = v1 + a3 * dt
        a4, p4 = rates(t + dt, x + v3 * dt, v4)
        return Phase(
            t + dt,
            x + (v1 + 2 * (v2 + v3) + v4) * (dt / 6),
            v1 + (a1 + 2 * (a2 + a3) + a4) * (dt / 6),
            accounts + (p1 + 2 * (p2 + p3) + p4) * (dt / 6),
        )


class Adaptive(Integrator):
    """Dormand and Prince's pair: seven samples give a fifth-order and a fourth-order answer.

    Their difference estimates the error. A step that errs too much is taken again, shorter, so a
    tick holds as many steps as it needs. This is `adaptive` for forces that we know nothing of,
    which must be felt in every tick. Our own laws take the longer steps of `spans`.
    """

    order = 5
    most_steps = 20_000

    # When each sample is taken, and the mix of earlier samples that leads to it.
    _times = (0, 1 / 5, 3 / 10, 4 / 5, 8 / 9, 1, 1)
    _mixes = tuple(
        np.array(row)
        for row in (
            [],
            [1 / 5],
            [3 / 40, 9 / 40],
            [44 / 45, -56 / 15, 32 / 9],
            [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
            [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
            [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
        )
    )
    _difference = np.array(
        [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40]
    )

    def __init__(self, tolerance: float = 1e-10) -> None:
        self.tolerance = tolerance

    def step(self, rates: Rates, now: Phase, dt: float) -> Phase:
        return self._attempt(rates, now, dt)[0]

    def cover(self, rates: Rates, now: Phase, dt: float) -> Iterator[tuple[float, Phase]]:
        left = trial = dt
        first: Array | None = None
        push = None
        for _ in range(self.most_steps):
            # A force that switches on errs in proportion to the speed that it has given so far.
            # From rest, no step is short enough for that, so go by what it gives in the tick.
            least = push if push and trial < 1e-6 * dt else 0.0
            later, error, samples = self._attempt(rates, now, trial, first, least * dt, dt)
            if push is None:
                push = _size(samples[:, now.position.size : 2 * now.position.size])
            # A step's last sample is the next one's first, and a second try starts as this one did.
            first = samples[-1 if error <= 1 else 0]
            if error <= 1:
                yield trial, later
                if trial == left:
                    return
                now, left = later, left - trial
            change = 0.9 * max(error, 1e-10) ** -0.2 if math.isfinite(error) else 0.0
            trial = min(left, trial * min(5.0, max(0.1, change)))
            if trial < dt * 1e-15:
                break
        raise BlowUpError(tr("the forces change too sharply for any step to follow"))

    def _attempt(
        self,
        rates: Rates,
        now: Phase,
        dt: float,
        first: Array | None = None,
        least_speed: float = 0.0,
        tick: float = 0.0,
    ) -> tuple[Phase, float, Array]:
        """One step, its estimated error as a multiple of the error allowed, and its samples."""
        time, x, v, accounts = now
        shape, n = x.shape, x.size
        # Position, velocity and accounts share one row, which saves most of NumPy's overhead.
        start = row = np.concatenate((x, v, accounts), axis=None)
        samples = np.empty((7, start.size))
        if first is not None:
            samples[0] = first
        for stage in range(first is not None, 7):
            if stage:
                row = start + self._mixes[stage].dot(samples[:stage]) * dt
            x, v = row[:n], row[n : 2 * n]
            if len(shape) != 1:
                x, v = x.reshape(shape), v.reshape(shape)
            a, power = rates(time + self._times[stage] * dt, x, v)
            np.concatenate((v, a, power), axis=None, out=samples[stage])

        error = self._difference.dot(samples) * dt
        # Errors are judged against the system's own sizes, so atoms and galaxies fare alike.
        sizes = np.abs(np.concatenate((start[: 2 * n], row[: 2 * n], error[: 2 * n])))
        x_before, v_before, x_after, v_after, x_error, v_error = sizes.reshape(6, n).max(axis=1)
        reach = max(x_after, x_before, least_speed * tick) + 1e-300
        speed = max(v_after, v_before, least_speed)
        worst = x_error / reach + v_error / max(speed, 1e-5 * reach / dt)
        return Phase(time + dt, x, v, row[2 * n :]), float(worst / self.tolerance), samples


def _size(array: Array) -> float:
    return np.abs(array).max()


#: Those that suit any flow. `Boris` has to be told which part of the force is magnetic.
INTEGRATORS: dict[str, Integrator] = {
    "adaptive": Adaptive(),
    "euler": Euler(),
    "semi-implicit": SemiImplicitEuler(),
    "verlet": Verlet(),
    "rk4": RungeKutta4(),
}
METHODS = tuple(INTEGRATORS)
