"""Gravity summed over every pair of a crowd, compiled (College Physics 2e §6.5).

The method is direct summation with a softened force (Aarseth, "Dynamical Evolution of Clusters of
Galaxies, I", Mon. Not. R. Astron. Soc. 126, 223, 1963). `pair_sum_reference` has it in NumPy.

The law is that of `NewtonianGravity`. By Newton's third law (§4.4) each pair is worked out once,
and pulls on both. The pairs are dealt into a fixed number of shares, each with totals of its own,
so the result has the same bits on any number of threads.
"""

import math

import numpy as np

from chalklab.physics.compiled import (
    FOR_BROWSER,
    Threaded,
    inline,
    kernel,
    lane_sum,
    prange,
    use_threads,
    use_widest_vectors,
)
from chalklab.physics.vectors import Array

_SHARES = 8
#: Partners are taken so many at a time: few enough to stay in the fastest cache.
_BLOCK = 512
#: Where each quantity starts in a block. With a row for each, one instruction takes several bodies.
_X, _Y, _Z, _MASS, _GX, _GY, _GZ, _END = (row * (_BLOCK + 8) for row in range(8))
#: The least softening, as a share of the crowd's size. It is finer than float64 can place a body.
_FINEST = 2.0**-60


def sum_pairs(
    position: Array, mass: Array, softening: float, threads: int | None
) -> tuple[Array, float]:
    """Σ m r / (r² + ε²)^(3/2) at each body, and Σ m₁ m₂ / √(r² + ε²) over the pairs."""
    count, dimensions = position.shape
    # Lengths are brought near to 1 for `_inverse_root`, by a power of two, which rounds nothing.
    scale = 0.5 ** math.frexp(max(np.abs(position).max(), softening, 1e-100))[1]
    bodies, totals = np.zeros((4, count)), np.zeros((_SHARES, 4, count))
    bodies[:dimensions], bodies[3] = position.T * scale, mass
    _sum_shares[use_threads(threads)](bodies, max(softening * scale, _FINEST) ** 2, totals)
    total = totals.sum(axis=0)
    return total[:dimensions].T.copy() * scale**2, float((mass * total[3]).sum()) * scale


@inline
def _inverse_root(square: float) -> float:
    """1 / √s to the last place of a float64, sooner than by a float64 root and division.

    A float32 guess y misses by h = 1 - s y², about 1e-7, and y / √(1 - h) = y (1 + h/2 + 3h²/8 …).
    """
    if FOR_BROWSER:  # With two lanes and no fused multiply-add, the plain way is the quicker.
        return 1 / math.sqrt(square)
    guess = float(np.float64(np.float32(1) / np.sqrt(np.float32(square))))
    miss = 1 - square * guess * guess
    return guess + guess * miss * (0.5 + 0.375 * miss)


@Threaded
def _sum_shares(bodies: Array, softening_squared: float, totals: Array) -> None:
    for share in prange(_SHARES):
        _sum_share(bodies, softening_squared, np.int64(share), totals[share])


@kernel
def _sum_share(bodies: Array, softening_squared: float, share: np.int64, total: Array) -> None:
    """Pair every eighth body with all those before it."""
    use_widest_vectors()
    count = bodies.shape[1]
    room = np.empty(_END + 8)
    block = room[-np.int64(room.ctypes.data) % 64 // 8 :]  # No vector then straddles a cache line.
    for first in range(0, count, _BLOCK):
        size, block[:] = min(_BLOCK, count - first), 0.0
        for n in range(size):
            block[_X + n], block[_Y + n] = bodies[0, first + n], bodies[1, first + n]
            block[_Z + n], block[_MASS + n] = bodies[2, first + n], bodies[3, first + n]
        for body in range(first + share, count, _SHARES):
            x, y, z, mass = bodies[0, body], bodies[1, body], bodies[2, body], bodies[3, body]
            gx = gy = gz = potential = 0.0
            for n in range(min(size, body - first)):
                dx, dy, dz = block[_X + n] - x, block[_Y + n] - y, block[_Z + n] - z
                inverse = _inverse_root(dx * dx + (dy * dy + (dz * dz + softening_squared)))
                cubed = inverse * inverse * inverse
                pull, reaction = block[_MASS + n] * cubed, mass * cubed
                gx, gy = lane_sum(gx, pull * dx), lane_sum(gy, pull * dy)
                gz = lane_sum(gz, pull * dz)
                potential = lane_sum(potential, block[_MASS + n] * inverse)
                block[_GX + n] -= reaction * dx
                block[_GY + n] -= reaction * dy
                block[_GZ + n] -= reaction * dz
            total[0, body] += gx
            total[1, body] += gy
            total[2, body] += gz
            total[3, body] += potential
        for n in range(size):
            total[0, first + n] += block[_GX + n]
            total[1, first + n] += block[_GY + n]
            total[2, first + n] += block[_GZ + n]
