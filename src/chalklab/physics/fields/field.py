"""What every field looks like from outside (College Physics 2e §18.4)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array, Point, length


class Field:
    """A vector at every place. Places are rows. On a source itself, where it has no value, NaN.

    Fields add: that is the principle of superposition.
    """

    def at(self, places: Array) -> Array:
        raise NotImplementedError

    def potential(self, places: Array) -> Array:
        """What the field is the downhill slope of, for those that have such a thing."""
        raise NotImplementedError

    def strength(self, places: Array) -> Array:
        return length(self.at(places))

    def __add__(self, other: "Field") -> "Field":
        return _Sum(self, other)

    def _components(self, place: list[float]) -> list[float]:
        """`at` one place, in plain floats."""
        return self.at(np.array([place]))[0].tolist()

    def _is_smooth(self) -> bool:
        """Whether it is known to have no thin layer that a long step could leap."""
        return is_ours(self)


def potential_slope(field: Field, place: Point, step: float) -> float:
    """The steepest ΔV / Δs at a place, from the potentials a `step` to each side of it (§19.2)."""
    ahead, behind = (field.potential(place + way * np.eye(2)) for way in (step, -step))
    return math.hypot(*(ahead - behind)) / (2 * step)


@dataclass(frozen=True)
class _Sum(Field):
    first: Field
    second: Field

    def at(self, places: Array) -> Array:
        return self.first.at(places) + self.second.at(places)

    def potential(self, places: Array) -> Array:
        return self.first.potential(places) + self.second.potential(places)

    def _is_smooth(self) -> bool:
        return all(is_ours(part) and part._is_smooth() for part in (self.first, self.second))


@dataclass(frozen=True, eq=False)
class PointSources(Field):
    """The inverse-square field of points, each of strength s: k q for a charge, -G m for a mass.

        E = Σ s r̂ / r²        V = Σ s / r        (§18.4, §19.3, §6.5)

    >>> charge = PointSources(np.zeros((1, 2)), np.array([8.0]))
    >>> charge.at(np.array([(2.0, 0), (0, 0)])).tolist()
    [[2.0, 0.0], [nan, nan]]
    """

    positions: Array
    strengths: Array
    softening: float = 0.0

    def at(self, places: Array) -> Array:
        total = np.zeros(np.shape(places))
        for strengths, offsets, distances in self._blocks(places):
            total += np.einsum("ps,psd->pd", strengths / distances**3, offsets)
        return total

    def potential(self, places: Array) -> Array:
        parts = (
            (strengths / distances).sum(axis=1) for strengths, _, distances in self._blocks(places)
        )
        return sum(parts, np.zeros(len(places)))

    def _blocks(self, places: Array) -> Iterator[tuple[Array, Array, Array]]:
        """A few sources at a time, so that memory stays small however many there are."""
        size = max(1, 500_000 // max(len(places), 1))
        for start in range(0, len(self.strengths), size):
            offsets = np.asarray(places)[:, None] - self.positions[start : start + size]
            distances = np.sqrt(np.vecdot(offsets, offsets) + self.softening**2)
            distances[distances < 1e-100] = np.nan
            yield self.strengths[start : start + size], offsets, distances
