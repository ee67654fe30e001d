"""Newton's universal law of gravitation, between every pair (College Physics 2e §6.5)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from chalklab.physics.constants import GRAVITATIONAL_CONSTANT
from chalklab.physics.fields.field import Field, PointSources
from chalklab.physics.mechanics.forces import Force
from chalklab.physics.vectors import Array

#: Pairs are taken so many at a time, so that a crowd needs little memory.
_PAIRS_AT_ONCE = 250_000


@dataclass(frozen=True)
class NewtonianGravity(Force):
    """Every particle pulls on every other, in any number of dimensions.

        F = G m₁ m₂ r / (r² + ε²)^(3/2)        PE = -G m₁ m₂ / √(r² + ε²)

    With no `softening` ε this is G m₁ m₂ / r². With some, each mass acts as a cloud about ε in
    radius (Plummer's sphere), so that the pull stays finite however close two come.

    >>> pair = np.array([[0.0], [2.0]])
    >>> NewtonianGravity(1).force(0, pair, np.zeros((2, 1)), np.array([3.0, 4.0]))
    array([[ 3.],
           [-3.]])
    """

    gravitational_constant: float = GRAVITATIONAL_CONSTANT
    softening: float = 0.0
    symbol = "F_g"
    account = None

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        return mass[:, None] * self.pull(position, mass)[0]

    def field(self, position: Array, mass: Array) -> Field:
        """g = F / m, round particles in these positions."""
        return PointSources(position, -self.gravitational_constant * mass, self.softening)

    def potential(self, position: Array, mass: Array) -> float:
        return self.pull(position, mass)[1]

    def pull(
        self, position: Array, mass: Array, compiled: bool = False, threads: int | None = None
    ) -> tuple[Array, float]:
        """The field at every particle, and their potential energy, from one pass over the pairs."""
        if compiled:
            from chalklab.physics.mechanics.gravity.pair_sum import sum_pairs

            pulls, binding = sum_pairs(position, mass, self.softening, threads)
        else:
            blocks = [
                (np.einsum("ij,ijk->ik", mass * nearness**3, offset), nearness @ mass)
                for offset, nearness in self._pairs(position)
            ]
            pulls, depths = blocks[0]
            if len(blocks) > 1:
                pulls, depths = map(np.concatenate, zip(*blocks, strict=True))
            binding = float(mass @ depths) / 2  # Each pair came twice.
        strength = self.gravitational_constant
        return strength * pulls, -strength * binding

    def accelerations(self, position: Array, mass: Array) -> Array:
        """The field alone, at a few particles. It takes half the time of `pull`."""
        offset = position - position[:, None]
        squared = np.vecdot(offset, offset) + self.softening**2
        squared.flat[:: len(mass) + 1] = np.inf  # Nothing pulls on itself.
        pulls = (self.gravitational_constant * mass) / (squared * np.sqrt(squared))
        return (pulls[:, None] @ offset)[:, 0]

    def _pairs(self, position: Array) -> Iterator[tuple[Array, Array]]:
        """The offset from each particle to every other, and 1 / √(r² + ε²), in blocks of rows."""
        rows = max(1, _PAIRS_AT_ONCE // len(position))
        for first in range(0, len(position), rows):
            offset = position - position[first : first + rows, None]
            squared = np.einsum("ijk,ijk->ij", offset, offset).astype(float, copy=False)
            if self.softening:
                squared += self.softening**2
                np.fill_diagonal(squared[:, first:], np.inf)
            squared[squared == 0] = np.inf  # Nothing pulls on itself.
            yield offset, 1 / np.sqrt(squared)
