"""The lattice-Boltzmann method, on a square grid with nine directions (D2Q9).

Collisions are regularised (Latt and Chopard, "Lattice Boltzmann method with regularized
pre-collision distribution functions", Math. Comput. Simul. 72, 165, 2006), with Smagorinsky's eddy
viscosity and bounce-back walls. `lattice_reference` has the step in NumPy.

Each cell holds nine amounts of fluid, f, one for each velocity c that reaches a neighbour in a
step. They *stream* to those neighbours and then *collide*, which keeps mass and momentum and lets
the stress relax over a time τ. On a large scale that is the Navier-Stokes equation, with

    density ρ = Σ f      momentum ρv = Σ f c      pressure P = ρ/3      viscosity ν = (τ - ½)/3

Lengths here are in cells and times in steps. Populations are (direction, row, column), so that
each direction is a plain array. The outermost cells are never changed: they are the world outside.
"""

import numpy as np

from chalklab.physics.compiled import Threaded, inline, kernel, prange
from chalklab.physics.fluids.directions import ACROSS, FASTEST, OPPOSITE, UP, WEIGHT
from chalklab.physics.vectors import Array

# A plain 1.0 would turn the sums to double precision, and halve the number done at once.
single = np.float32

#: Smagorinsky's constant: an eddy too small for the grid acts as a viscosity of C² × shear rate.
SMAGORINSKY = 0.3


@inline
def _relaxation_time(least: float, stress: float) -> float:
    """The fluid's own τ, unless eddies smaller than a cell would be the more viscous."""
    eddies = single(0.25) + np.sqrt(single(0.0625) + single(4.5 * SMAGORINSKY**2) * stress)
    return max(least, eddies)


@kernel
def _stream_and_collide(f: Array, row: int, fluid: Array, tau: Array, moments: Array) -> None:
    """Gather what arrives in a row, as density, momentum, and momentum flux after colliding."""
    third = single(1 / 3)
    for i in range(f.shape[2] - 2):
        # Each is named for the way in which it is going, so it comes from the other side.
        still, east, west = f[0, row, i + 1], f[1, row, i], f[3, row, i + 2]
        north, south = f[2, row - 1, i + 1], f[4, row + 1, i + 1]
        north_east, north_west = f[5, row - 1, i], f[6, row - 1, i + 2]
        south_west, south_east = f[7, row + 1, i + 2], f[8, row + 1, i]

        rising, falling = north_east + south_west, north_west + south_east
        density = still + (east + west) + (north + south) + (rising + falling)
        px = (east - west) + (north_east - south_west) + (south_east - north_west)
        py = (north - south) + (north_east - south_west) - (south_east - north_west)
        volume = single(1) / density
        vx, vy = px * volume, py * volume

        # Viscous stress is the flux of momentum that neither pressure nor the flow accounts for.
        xx = (east + west) + (rising + falling) - third * density - px * vx
        yy = (north + south) + (rising + falling) - third * density - py * vy
        xy = (rising - falling) - px * vy
        stress = np.sqrt(single(2) * (xx * xx + yy * yy) + single(4) * xy * xy) * volume
        kept = single(1) - single(1) / _relaxation_time(tau[i + 1], stress)

        # A jet through a narrow gap is held back, which is the only loss of momentum.
        slowing = single(FASTEST) / max(single(FASTEST), np.sqrt(vx * vx + vy * vy))
        px, py, vx, vy = slowing * px, slowing * py, slowing * vx, slowing * vy

        is_fluid = fluid[i + 1]  # 0 in a solid, which is left holding fluid at rest.
        moments[0, i] = is_fluid * density + (single(1) - is_fluid)
        moments[1, i] = is_fluid * px
        moments[2, i] = is_fluid * py
        moments[3, i] = is_fluid * (px * vx + kept * xx)
        moments[4, i] = is_fluid * (py * vy + kept * yy)
        moments[5, i] = is_fluid * (px * vy + kept * xy)


@kernel
def _regularise(moments: Array, row: int, f: Array) -> None:
    """Make the smoothest populations that have these moments.

        f = w [ρ + 3 c·ρv + 9/2 (cc - ⅓) : flux]

    What else they held is noise, and dropping it keeps a thin fluid stable.
    """
    for k in range(9):
        w, cx, cy = WEIGHT[k], ACROSS[k], UP[k]
        rest, x, y, xy = single(w), single(3 * w * cx), single(3 * w * cy), single(9 * w * cx * cy)
        xx, yy = single(4.5 * w * (cx * cx - 1 / 3)), single(4.5 * w * (cy * cy - 1 / 3))
        for i in range(f.shape[2] - 2):
            flux = xx * moments[3, i] + yy * moments[4, i] + xy * moments[5, i]
            f[k, row, i + 1] = rest * moments[0, i] + (x * moments[1, i] + y * moments[2, i] + flux)


@Threaded
def _step(old: Array, new: Array, fluid: Array, tau: Array) -> None:
    """Rows share nothing that they write, so any number of threads gives the same bits."""
    for index in prange(old.shape[1] - 2):
        row, moments = int(np.int64(index)) + 1, np.empty((6, old.shape[2]), single)
        _stream_and_collide(old, row, fluid[row], tau, moments)
        _regularise(moments, row, new)


@kernel
def _bounce_back(f: Array, links: Array) -> tuple[float, float]:
    """Turn back what is heading into a solid, and add up the impulse that it gives (§8.2)."""
    across = up = 0.0
    for n in range(len(links)):
        k, row, column = links[n, 0], links[n, 1], links[n, 2]
        f[OPPOSITE[k], row + UP[k], column + ACROSS[k]] = f[k, row, column]
        # Less the push of still fluid, which would not cancel on a solid that touches an edge.
        impulse = 2 * (f[k, row, column] - WEIGHT[k])
        across, up = across + impulse * ACROSS[k], up + impulse * UP[k]
    return across, up


@kernel
def measure(f: Array, flow: Array) -> None:
    """Fill `flow` with each cell's density, velocity across, and velocity up."""
    for row in range(f.shape[1]):
        density, vx, vy = flow[0, row], flow[1, row], flow[2, row]
        density[:], vx[:], vy[:] = 0, 0, 0
        for k in range(9):
            cx, cy = single(ACROSS[k]), single(UP[k])
            for i in range(f.shape[2]):
                density[i] += f[k, row, i]
                vx[i] += cx * f[k, row, i]
                vy[i] += cy * f[k, row, i]
        for i in range(f.shape[2]):
            vx[i] /= density[i]
            vy[i] /= density[i]


def run(f: Array, fluid: Array, links: Array, tau: Array, pairs: int, shared: bool) -> Array:
    """Take so many pairs of steps in place, and return the mean force on the solids.

    `fluid` is 1 or 0 for each cell, and `tau` is given for each column.
    """
    spare, impulse = np.empty_like(f), np.zeros(2)
    for end in (0, -1):
        spare[:, end], spare[:, :, end] = f[:, end], f[:, :, end]
    for old, new in [(f, spare), (spare, f)] * pairs:
        impulse += _bounce_back(old, links)
        _step[shared](old, new, fluid, tau)
    return impulse / (2 * pairs)
