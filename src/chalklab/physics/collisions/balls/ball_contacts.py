"""Sweeps over the contacts between balls, for both methods.

A sweep takes a batch of contacts at a time, and the next batch sees what the last did. Those of
one batch share no ball, so they are worked on side by side: below, each number that belongs to a
contact stands for one in every lane, and a comparison is 1 where it holds and 0 where it does not.
"""

import math

from chalklab.physics.collisions.contact_laws import bounce_impulse, normal_force
from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import gather, inline, kernel, load, scatter, store
from chalklab.physics.vectors import Array

#: Correcting a lasting contact too far carries a load through a pile in fewer sweeps (successive
#: over-relaxation). They are for `relax` and `separate`. Relaxed by 1.8, a deep pile boils.
OVER_RELAXATION, OVER_SEPARATION = 1.5, 1.3
#: In substeps: how far ahead a collision is sought. Rounding must not hide one at the very end.
LOOK_AHEAD = 1.001


@inline
def may_meet(gap: float, normal_velocity: float, h: float, doubt: float) -> bool:
    """Whether a gap could close in this substep, with an acceleration of up to `doubt` to help.

    It errs towards yes, since things that meet without having bounced are stopped dead.
    """
    return gap + (normal_velocity - doubt * h) * (LOOK_AHEAD * h) < 0


@inline
def measure_gaps(balls: Array, batch: Row) -> None:
    """Bring the normals and gaps up to date."""
    ax, ay = gather(balls, batch.first, "x", "y")
    bx, by = gather(balls, batch.second, "x", "y")
    # The nudge gives a direction to two balls on the very same spot.
    dx, dy = bx - ax, by - ay + 1e-30
    distance = math.sqrt(dx * dx + dy * dy)
    inverse = 1 / distance
    store(batch.nx, dx * inverse)
    store(batch.ny, dy * inverse)
    store(batch.gap, distance - load(batch.reach))


@inline
def _normal_velocity(balls: Array, batch: Row) -> float:
    avx, avy = gather(balls, batch.first, "vx", "vy")
    bvx, bvy = gather(balls, batch.second, "vx", "vy")
    return (bvx - avx) * load(batch.nx) + (bvy - avy) * load(batch.ny)


@inline
def _apply_impulse(balls: Array, batch: Row, impulse: float) -> None:
    """Equal and opposite impulses, Δv = J / m (College Physics 2e §8.2)."""
    avx, avy = gather(balls, batch.first, "vx", "vy")
    bvx, bvy = gather(balls, batch.second, "vx", "vy")
    nx, ny = load(batch.nx), load(batch.ny)
    a, b = impulse * load(batch.first_inverse_mass), impulse * load(batch.second_inverse_mass)
    scatter(balls, batch.first, "vx", "vy", (avx - a * nx, avy - a * ny))
    scatter(balls, batch.second, "vx", "vy", (bvx + b * nx, bvy + b * ny))


@inline
def _move_apart(balls: Array, batch: Row, shift: float) -> None:
    """The same for positions, which leaves the centre of mass where it was."""
    ax, ay = gather(balls, batch.first, "x", "y")
    bx, by = gather(balls, batch.second, "x", "y")
    nx, ny = load(batch.nx), load(batch.ny)
    a, b = shift * load(batch.first_inverse_mass), shift * load(batch.second_inverse_mass)
    scatter(balls, batch.first, "x", "y", (ax - a * nx, ay - a * ny))
    scatter(balls, batch.second, "x", "y", (bx + b * nx, by + b * ny))


@kernel
def bounce(balls: Array, batches: Array, h: float, restitution: float, gravity: float) -> None:
    """Collide the pairs that would meet in this substep, however slowly, unless already pressed."""
    for batch in batches:
        normal_velocity = _normal_velocity(balls, batch)
        # One of the two may be held up while the other falls.
        hits = (load(batch.force) == 0) * may_meet(load(batch.gap), normal_velocity, h, gravity)
        impulse = bounce_impulse(normal_velocity, load(batch.mass), restitution)
        _apply_impulse(balls, batch, hits * impulse)


@kernel
def warm_start(balls: Array, batches: Array, h: float) -> None:
    """Apply the last substep's forces again. Without this head start a deep pile is crushed."""
    for batch in batches:
        _apply_impulse(balls, batch, load(batch.force) * h)


@kernel
def solve(balls: Array, batches: Array, h: float, recovery: float, softness: float) -> None:
    """Improve each force, as a spring that also undoes overlap."""
    for batch in batches:
        before, gap, mass = load(batch.force), load(batch.gap), load(batch.mass)
        normal_velocity = _normal_velocity(balls, batch)
        after = normal_force(before, gap, normal_velocity, mass, 1 / h, recovery, softness)
        _apply_impulse(balls, batch, (after - before) * h)
        store(batch.force, after)


@kernel
def relax(balls: Array, batches: Array, h: float) -> None:
    """After the move, take back the speed that undid overlap. Without this a pile shivers."""
    for batch in batches:
        store(batch.last_gap, load(batch.gap))
        measure_gaps(balls, batch)
    for batch in batches:
        before, gap = load(batch.force), load(batch.gap)
        # A pair that has only just met is not relaxed too far, or it would spring apart. One that
        # is not yet pressed is left alone, to bounce in the next substep.
        weight = (1 + (OVER_RELAXATION - 1) * (load(batch.last_gap) < 0)) * (before > 0)
        mass = weight * load(batch.mass)
        after = normal_force(before, gap, _normal_velocity(balls, batch), mass, 1 / h, 0.0, 0.0)
        _apply_impulse(balls, batch, (after - before) * h)
        store(batch.force, after)


@kernel
def separate(balls: Array, batches: Array, h: float) -> None:
    """Move overlapping balls apart, the lighter one farther. The move counts toward velocity."""
    for batch in batches:
        measure_gaps(balls, batch)
        weight = 1 + (OVER_SEPARATION - 1) * (load(batch.force) > 0)
        shift = weight * max(-load(batch.gap), 0.0) * load(batch.mass)
        _move_apart(balls, batch, shift)
        _apply_impulse(balls, batch, shift * (1 / h))
        store(batch.force, shift * (1 / h**2))


@kernel
def damp(balls: Array, batches: Array) -> None:
    """Stop the balls just separated from moving along their normal. Without this a pile boils."""
    for batch in batches:
        mass = load(batch.mass) * (load(batch.force) > 0)
        _apply_impulse(balls, batch, -_normal_velocity(balls, batch) * mass)
