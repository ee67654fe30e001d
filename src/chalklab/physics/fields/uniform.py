"""A field that is the same everywhere, as between wide plates (College Physics 2e §19.2)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from chalklab.physics.fields.field import Field
from chalklab.physics.vectors import Array


@dataclass(frozen=True)
class UniformField(Field):
    """One `vector` at every place. Its potential, V = -E · r, is zero at the origin.

    >>> UniformField((0, 3)).potential(np.array([(5.0, 2.0)])).tolist()
    [-6.0]
    """

    vector: ArrayLike

    def at(self, places: Array) -> Array:
        return np.array(self.vector, float, ndmin=2).repeat(len(places), axis=0)

    def potential(self, places: Array) -> Array:
        return -np.asarray(places) @ np.asarray(self.vector, float)

    def _components(self, place: list[float]) -> list[float]:
        return self._plain

    @cached_property
    def _plain(self) -> list[float]:
        return np.array(self.vector, float).ravel().tolist()
