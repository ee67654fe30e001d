"""What a cloth is made of, and how its particles are joined (College Physics 2e §5.3, §16.1)."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.cloth.records import Spring
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later

MOST_PARTICLES = 250_000


@dataclass(frozen=True)
class Weave:
    """Several like cloths, each `rows` by `columns` of equal particles, `spacing` apart.

    `stiffness` and `shear_stiffness` are spring constants. A square of a square grid is as stiff as
    one of its springs, so they mean the same at any resolution. `rigidity` is the bending moment
    per width for a unit of curvature, and `damping` is each spring's damping ratio (§16.7).
    """

    cloths: int
    rows: int
    columns: int
    spacing: float
    #: Of one cloth.
    mass: float = 0.2
    stiffness: float = 1000.0
    shear_stiffness: float = 5.0
    rigidity: float = 1e-4
    damping: float = 0.2

    def __post_init__(self) -> None:
        if self.count > MOST_PARTICLES:
            words = tr_later(
                "That is {count:,} cloth particles, and the limit is {most:,}. "
                "Use fewer cloths or a lower resolution."
            )
            raise InputError(tr(words, count=self.count, most=MOST_PARTICLES))

    @property
    def count(self) -> int:
        return self.cloths * self.rows * self.columns

    @property
    def particle_mass(self) -> float:
        return self.mass / (self.rows * self.columns)

    @property
    def area(self) -> float:
        return (self.rows - 1) * (self.columns - 1) * self.spacing**2

    @property
    def bend_stiffness(self) -> float:
        return self.rigidity / self.spacing**2

    @cached_property
    def labels(self) -> Array:
        return grid_labels(self.cloths, self.rows, self.columns)

    @cached_property
    def fans(self) -> Array:
        """In turn round each particle, the six that share a triangle with it: (particles, 6).

        Where the cloth ends, the particle itself stands in for a missing one.
        """
        index = np.arange(self.count).reshape(self.cloths, self.rows, self.columns)
        padded = np.pad(index, ((0, 0), (1, 1), (1, 1)), constant_values=-1)
        ways = (0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)
        rims = (np.roll(padded, (-down, -across), (1, 2))[:, 1:-1, 1:-1] for down, across in ways)
        fans = np.stack([np.where(rim < 0, index, rim).ravel() for rim in rims], axis=1)
        return fans.astype(np.uint32)

    @cached_property
    def woven(self) -> Array:
        """For each family of springs, 1 at the particles where one starts.

        Stretch springs go in alternate sets, so that no two in a family share a particle.
        """
        _, row, column = np.indices((self.cloths, self.rows, self.columns)).reshape(3, -1)
        weft, warp = column < self.columns - 1, row < self.rows - 1
        bend = [column < self.columns - 2, row < self.rows - 2]
        shear = [warp & weft, warp & (column > 0)]
        wefts = [weft & (column % 2 == parity) for parity in (0, 1)]
        warps = [warp & (row % 2 == parity) for parity in (0, 1)]
        return np.array([*bend, *shear, *wefts, *warps], np.uint8)

    @property
    def stable_substep(self) -> float:
        """The longest that `semi-implicit` can take: Δt = 2 (√(1 + ζ²) - ζ) / ω.

        ω and ζ are those of the fastest vibration, in which neighbours move against each other.
        """
        stretch, shear, bend = self.stiffness, self.shear_stiffness, self.bend_stiffness
        stiffness = 4 * stretch + 8 * shear + 32 * bend
        damping = 4 * self._dashpot(stretch, 2) + 8 * self._dashpot(shear, 2)
        damping += 32 * self._dashpot(bend, 6)
        omega = math.sqrt(stiffness / self.particle_mass)
        ratio = damping / (2 * self.particle_mass * omega)
        return 2 * (math.hypot(1, ratio) - ratio) / omega

    def _dashpot(self, stiffness: float, mobility: float) -> float:
        """c = 2ζ√(kμ), for a spring whose reduced mass μ is a particle's over `mobility`."""
        return 2 * self.damping * math.sqrt(stiffness * self.particle_mass / mobility)

    def springs(self, substep: float, projected: bool) -> tuple[Spring, Spring, Spring]:
        """The stretch, shear and bend springs, as forces or else `projected` as in XPBD."""

        def spring(rest: float, constant: float, mobility: float, sharing: float) -> Spring:
            stiffness = constant * substep**2 / self.particle_mass
            damping = self._dashpot(constant, mobility) * substep / self.particle_mass
            if not projected:
                return Spring(rest, stiffness, damping, 1)
            # Springs that act at once on a particle each get a share of its mass.
            crowd = mobility * sharing
            # One that is far too soft to notice acts half as often, and twice as hard.
            every = 2 if sharing > 1 and crowd * stiffness < 0.1 else 1
            stiffness, damping = every * stiffness, every * damping
            return Spring(
                rest,
                stiffness / (1 + crowd * stiffness),
                damping / (1 + 8 * crowd * damping),
                every,
            )

        return (
            spring(self.spacing, self.stiffness, 2, 1),
            spring(self.spacing * math.sqrt(2), self.shear_stiffness, 2, 2),
            spring(0.0, self.bend_stiffness, 6, 3),
        )

    def strains(self, position: Array) -> Array:
        """ΔL/L for every stretch spring. `position` is (3, particles)."""
        shape = self.cloths, self.rows, self.columns
        warps, wefts = _lengths(position, self.columns), _lengths(position, 1)
        lengths = warps.reshape(shape)[:, :-1], wefts.reshape(shape)[..., :-1]
        return np.concatenate(lengths, axis=None) / self.spacing - 1

    def elastic_energy(self, position: Array) -> float:
        """Σ ½kx², over all three kinds of spring."""
        grid = position.reshape(3, self.cloths, self.rows, self.columns)
        diagonals = (
            _lengths(position, self.columns + 1).reshape(grid.shape[1:])[:, :-1, :-1],
            _lengths(position, self.columns - 1).reshape(grid.shape[1:])[:, :-1, 1:],
        )
        stretch = _squares(self.strains(position)) * self.spacing**2
        shear = sum(_squares(d - self.spacing * math.sqrt(2)) for d in diagonals)
        bend = sum(_squares(np.diff(grid, 2, axis)) for axis in (2, 3))
        return (
            self.stiffness * stretch + self.shear_stiffness * shear + self.bend_stiffness * bend
        ) / 2

    def corners(self, cloth: int) -> Array:
        """A row for each corner of a cloth: its particle, and three more that a peg would catch."""
        index = np.arange(self.count).reshape(-1, self.rows, self.columns)[cloth]
        ways = (1, 1), (1, -1), (-1, -1), (-1, 1)
        return np.array([index[::down, ::across][:2, :2].ravel() for down, across in ways])

    def patch(self, particle: int) -> Array:
        """A particle and those round it in its cloth, out to about a thirtieth of the width."""
        cloth, row, column = np.unravel_index(particle, (self.cloths, self.rows, self.columns))
        index = np.arange(self.count).reshape(-1, self.rows, self.columns)[cloth]
        reach = max(self.columns // 32, 1)
        rows, columns = (slice(max(at - reach, 0), at + reach + 1) for at in (row, column))
        return index[rows, columns].ravel()

    def flat(self, centre: Array, weft: Array, warp: Array) -> Array:
        """One cloth, unstretched, with rows along the unit vector `weft`: (rows, columns, 3)."""
        down = (np.arange(self.rows) - (self.rows - 1) / 2)[:, None, None] * warp
        across = (np.arange(self.columns) - (self.columns - 1) / 2)[:, None] * weft
        return centre + self.spacing * (down + across)


def grid_labels(cloths: int, rows: int, columns: int) -> Array:
    """Each point's row and column. Rows are counted on from cloth to cloth, with a gap."""
    cloth, row, column = np.indices((cloths, rows, columns)).reshape(3, -1)
    return np.array([cloth * (rows + 2) + row, column], np.int32)


def _lengths(position: Array, offset: int) -> Array:
    """From each particle to the one `offset` later, edges or no: one long loop is the quickest."""
    spans = position[:, offset:] - position[:, :-offset]
    spans *= spans
    lengths = np.zeros(position.shape[1], spans.dtype)
    np.sqrt(spans[0] + spans[1] + spans[2], out=lengths[:-offset])
    return lengths


def _squares(values: Array) -> float:
    return float(np.square(values).sum())
