"""Sweeps over the contacts between rigid bodies: normal forces, friction and bounces.

A force F at a point gives a body the acceleration F/m, and the angular acceleration r × F / I
(College Physics 2e §10.3). Friction takes whatever value stops the sliding, up to μN (§5.1).

A sweep takes a batch at a time. It reads the bodies' velocities, solves every lane, and then gives
the bodies their impulses. Solving is three short loops with no branches, which the compiler
vectorises. As one long loop it is slower, since each line has to wait for the one before.
"""

import numpy as np

from chalklab.physics.collisions.contact_laws import bounce_impulse
from chalklab.physics.collisions.records import Row
from chalklab.physics.collisions.rigid.flight import drift
from chalklab.physics.collisions.rigid.records import SCRATCH
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: A velocity or a displacement: x and y of b relative to a, and then the turning of a and of b.
Motion = tuple[float, float, float, float]
#: An impulse or a force: x and y on b, and then its moments about a and about b.
Resultant = tuple[float, float, float, float]


@inline
def _velocities(a: Row, b: Row) -> Motion:
    return b.vx - a.vx, b.vy - a.vy, a.spin, b.spin


@inline
def _at_contact(batch: Row, lane: int, motion: Motion) -> tuple[float, float, float]:
    """How a motion parts a contact's two points, and how it slides them."""
    (x, y, turn_a, turn_b), nx, ny = motion, batch.nx[lane], batch.ny[lane]
    return (
        x * nx + y * ny + turn_b * batch.arm_b1[lane] - turn_a * batch.arm_a1[lane],
        x * nx + y * ny + turn_b * batch.arm_b2[lane] - turn_a * batch.arm_a2[lane],
        y * nx - x * ny + turn_b * batch.lever_b[lane] - turn_a * batch.lever_a[lane],
    )


@inline
def _sliding_after(batch: Row, lane: int, sliding: float, push_1: float, push_2: float) -> float:
    """The speed of sliding, once two normal impulses have turned the bodies."""
    return sliding + push_1 * batch.slip_1[lane] + push_2 * batch.slip_2[lane]


@inline
def _resultant(batch: Row, lane: int, push_1: float, push_2: float, friction: float) -> Resultant:
    """Of two normal forces or impulses, and a tangential one."""
    about_a = push_1 * batch.arm_a1[lane] + push_2 * batch.arm_a2[lane]
    about_b = push_1 * batch.arm_b1[lane] + push_2 * batch.arm_b2[lane]
    nx, ny = batch.nx[lane], batch.ny[lane]
    return (
        (push_1 + push_2) * nx - friction * ny,
        (push_1 + push_2) * ny + friction * nx,
        about_a + friction * batch.lever_a[lane],
        about_b + friction * batch.lever_b[lane],
    )


@inline
def _apply_impulse(a: Row, b: Row, impulse: Resultant) -> None:
    x, y, about_a, about_b = impulse
    a.vx, a.vy = a.vx - x * a.inverse_mass, a.vy - y * a.inverse_mass
    a.spin -= about_a * a.inverse_inertia
    b.vx, b.vy = b.vx + x * b.inverse_mass, b.vy + y * b.inverse_mass
    b.spin += about_b * b.inverse_inertia


@inline
def add_forces(batch: Row, lane: int, a: Row, b: Row) -> None:
    """Add a contact's lasting forces to its bodies' accelerations."""
    x, y, about_a, about_b = _resultant(
        batch, lane, batch.force_1[lane], batch.force_2[lane], batch.friction[lane]
    )
    for body, sign, moment in ((a, -1.0, about_a), (b, 1.0, about_b)):
        body.contact_ax += sign * x * body.inverse_mass
        body.contact_ay += sign * y * body.inverse_mass
        body.contact_alpha += sign * moment * body.inverse_inertia


@inline
def solve_two_points(
    alone_1: float, alone_2: float, relief_1: float, relief_2: float, least_1: float, least_2: float
) -> tuple[float, float]:
    """The block solve: the pushes p at both points of a contact, found together.

    Taken one after the other, the first would set a box that lands flat spinning. Each point needs
    the push a if it acts `alone`, and each unit of the other's push relieves it of r. Neither may
    fall below its `least`, or the contact would pull:

        p₁ = max(a₁ - r₁ p₂, least₁)        p₂ = max(a₂ - r₂ p₁, least₂)

    That is a linear complementarity problem in two unknowns. If neither is at its limit, then
    putting the second equation into the first gives

        p₁ = (a₁ - r₁ a₂) / (1 - r₁ r₂)

    Start there, and use each equation once more. That changes nothing if both points press, and
    if one lifts off, it leaves the other with just the push that it needs.
    """
    # Two points in one place have r₁ r₂ = 1, and could share the load in any way.
    push_1 = max((alone_1 - relief_1 * alone_2) / max(1 - relief_1 * relief_2, 1e-6), least_1)
    push_2 = max(alone_2 - relief_2 * push_1, least_2)
    return max(alone_1 - relief_1 * push_2, least_1), push_2


@inline
def _read_velocities(a: Row, b: Row, scratch: Row, lane: int) -> None:
    vx, vy, scratch.spin_a[lane], scratch.spin_b[lane] = _velocities(a, b)
    scratch.vx[lane], scratch.vy[lane] = vx, vy


@inline
def _update_gaps(a: Row, b: Row, batch: Row, lane: int) -> None:
    moved = b.moved_x - a.moved_x, b.moved_y - a.moved_y, a.turned, b.turned
    opened_1, opened_2, _ = _at_contact(batch, lane, moved)
    batch.gap_1[lane] += opened_1
    batch.gap_2[lane] += opened_2


@inline
def _force_needed(
    force: float, gap: float, parting: float, mass: float,
    inverse_h: float, recovery: float, softness: float,
) -> float:  # fmt: skip
    """The force that lets a gap just close in this substep, or opens an overlap as a `Spring`."""
    target = min(-gap * recovery, -gap * inverse_h)
    return (force + mass * inverse_h * (target - parting)) * (1 - softness * (gap < 0))


@inline
def _find_needs(
    batch: Row, scratch: Row, h: float, recovery: float, softness: float, only_loaded: bool
) -> None:
    """The further force that each point would need alone, and what the other's relieves it of."""
    inverse_h = 1 / h
    for lane in range(batch.count):
        motion = scratch.vx[lane], scratch.vy[lane], scratch.spin_a[lane], scratch.spin_b[lane]
        parting_1, parting_2, scratch.sliding[lane] = _at_contact(batch, lane, motion)
        force_1, force_2 = batch.force_1[lane], batch.force_2[lane]
        gap_1, gap_2, coupling = batch.gap_1[lane], batch.gap_2[lane], batch.coupling[lane]
        # With no mass, a contact needs no force.
        acts = force_1 + force_2 > (0.0 if only_loaded else -1.0)
        mass_1, mass_2 = batch.mass_1[lane] * acts, batch.mass_2[lane] * acts
        alone_1 = _force_needed(force_1, gap_1, parting_1, mass_1, inverse_h, recovery, softness)
        alone_2 = _force_needed(force_2, gap_2, parting_2, mass_2, inverse_h, recovery, softness)
        scratch.push_1[lane], scratch.push_2[lane] = alone_1 - force_1, alone_2 - force_2
        scratch.relief_1[lane] = coupling * mass_1 * (1 - softness * (gap_1 < 0))
        scratch.relief_2[lane] = coupling * mass_2 * (1 - softness * (gap_2 < 0))


@inline
def _solve_normal_forces(batch: Row, scratch: Row) -> None:
    for lane in range(batch.count):
        force_1, force_2 = batch.force_1[lane], batch.force_2[lane]
        alone_1, alone_2 = scratch.push_1[lane], scratch.push_2[lane]
        push_1, push_2 = solve_two_points(
            alone_1, alone_2, scratch.relief_1[lane], scratch.relief_2[lane], -force_1, -force_2
        )
        scratch.push_1[lane], scratch.push_2[lane] = push_1, push_2
        batch.force_1[lane], batch.force_2[lane] = force_1 + push_1, force_2 + push_2


@inline
def _solve_friction(batch: Row, scratch: Row, h: float, friction: float) -> None:
    """Friction comes last, once the pushes have turned the bodies. Then all three are summed."""
    inverse_h = 1 / h
    for lane in range(batch.count):
        impulse_1, impulse_2 = scratch.push_1[lane] * h, scratch.push_2[lane] * h
        sliding = _sliding_after(batch, lane, scratch.sliding[lane], impulse_1, impulse_2)
        limit, before = friction * (batch.force_1[lane] + batch.force_2[lane]), batch.friction[lane]
        force = min(max(before - batch.sliding_mass[lane] * inverse_h * sliding, -limit), limit)
        x, y, about_a, about_b = _resultant(batch, lane, impulse_1, impulse_2, (force - before) * h)
        batch.friction[lane], scratch.impulse_x[lane], scratch.impulse_y[lane] = force, x, y
        scratch.about_a[lane], scratch.about_b[lane] = about_a, about_b


@kernel
def solve(
    bodies: Array, batches: Array,
    h: float, friction: float, recovery: float, softness: float, relaxing: bool,
) -> None:  # fmt: skip
    """One sweep. A `relaxing` one first moves the bodies, and lets no new contact press."""
    if relaxing:
        drift(bodies, h)
    # Lanes are written only by the functions above. Beside `one_at_a_time`, Numba would take such
    # a store for dead code, and drop it.
    space = np.empty(1, SCRATCH)
    for batch in batches:
        scratch = space[0]
        for lane in range(batch.count):
            one_at_a_time()
            a, b = bodies[batch.first[lane]], bodies[batch.second[lane]]
            _read_velocities(a, b, scratch, lane)
            if relaxing:
                _update_gaps(a, b, batch, lane)
        _find_needs(batch, scratch, h, recovery, softness, relaxing)
        _solve_normal_forces(batch, scratch)
        _solve_friction(batch, scratch, h, friction)
        for lane in range(batch.count):
            one_at_a_time()
            a, b = bodies[batch.first[lane]], bodies[batch.second[lane]]
            x, y = scratch.impulse_x[lane], scratch.impulse_y[lane]
            _apply_impulse(a, b, (x, y, scratch.about_a[lane], scratch.about_b[lane]))


@kernel
def bounce(
    bodies: Array, batches: Array, h: float, friction: float, restitution: float, gravity: float
) -> tuple[int, float]:
    """Bounce whatever would hit in this substep, however slowly. Returns how many, and the heat.

    An impulse does work equal to itself times the mean of the speeds before and after.
    """
    count, heat = 0, 0.0
    for batch in batches:
        for lane in range(batch.count):
            if batch.force_1[lane] + batch.force_2[lane] > 0:
                continue
            a, b = bodies[batch.first[lane]], bodies[batch.second[lane]]
            before_1, before_2, sliding = _at_contact(batch, lane, _velocities(a, b))
            if min(before_1, before_2) >= 0:
                continue
            falling = int(a.inverse_mass > 0) - int(b.inverse_mass > 0)
            kick = gravity * h * batch.ny[lane] * falling
            mass_1 = batch.mass_1[lane] * (batch.gap_1[lane] + (before_1 + kick) * h < 0)
            mass_2 = batch.mass_2[lane] * (batch.gap_2[lane] + (before_2 + kick) * h < 0)
            # Velocities lag positions by half a kick. Ignoring that would shorten every bounce.
            alone_1 = bounce_impulse(before_1 + kick / 2, mass_1, restitution)
            alone_2 = bounce_impulse(before_2 + kick / 2, mass_2, restitution)
            if alone_1 + alone_2 == 0:
                continue
            relief_1 = batch.coupling[lane] * mass_1 * (alone_1 > 0)
            relief_2 = batch.coupling[lane] * mass_2 * (alone_2 > 0)
            push_1, push_2 = solve_two_points(alone_1, alone_2, relief_1, relief_2, 0.0, 0.0)
            slip = _sliding_after(batch, lane, sliding, push_1, push_2)
            limit = friction * (push_1 + push_2)
            grip = min(max(-batch.sliding_mass[lane] * slip, -limit), limit)
            _apply_impulse(a, b, _resultant(batch, lane, push_1, push_2, grip))
            after_1, after_2, sliding_after = _at_contact(batch, lane, _velocities(a, b))
            sum_1, sum_2 = before_1 + after_1 + kick, before_2 + after_2 + kick
            heat -= (push_1 * sum_1 + push_2 * sum_2 + grip * (sliding + sliding_after)) / 2
            count += 1
    return count, heat
