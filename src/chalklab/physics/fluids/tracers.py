"""Specks of smoke that go where a fluid goes, and do nothing to it (College Physics 2e §12.4).

Those let out from one nozzle make a streakline. Only in a steady flow is that also a streamline.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from chalklab.physics.vectors import Array, Point

#: Gives the fluid's velocity at each of some places: (..., 2) -> (..., 2).
Wind = Callable[[Array], Array]


def carried(places: Array, wind: Wind, dt: float) -> Array:
    """Where specks are after a time, by the midpoint rule.

    >>> carried(np.array([(0.0, 2.0)]), lambda places: places[:, ::-1] * (1, 0), 0.5)
    array([[1., 2.]])
    """
    return places + dt * wind(places + dt / 2 * wind(places))


def grid_wind(vx: Array, vy: Array, corner: Point, cell: float, scale: float = 1.0) -> Wind:
    """Interpolate between the centres of square cells, whose grid has its lowest `corner` given."""
    from chalklab.physics.fluids.interpolation import interpolate

    def wind(places: Array) -> Array:
        listed = np.ascontiguousarray(places, float).reshape(-1, 2)
        found = np.empty_like(listed)
        interpolate(vx, vy, *corner, cell, listed, found)
        return scale * found.reshape(places.shape)

    return wind


@dataclass(frozen=True, eq=False)
class Rake:
    """Nozzles that all let out a puff at each `interval`. Smoke is (puffs, nozzles, 2)."""

    nozzles: Array
    interval: float
    #: How many puffs there are. The oldest is used again for the newest.
    puffs: int

    def start(self, velocity: Point) -> Array:
        """The smoke that a uniform wind would have left."""
        ages = self.interval * np.arange(self.puffs)
        return self.nozzles + np.multiply.outer(ages, velocity)[:, None]

    def advance(self, smoke: Array, wind: Wind, time: float, dt: float) -> None:
        smoke[:] = carried(smoke, wind, dt)
        before, after = (int(moment / self.interval + 1e-9) for moment in (time, time + dt))
        for puff in range(before + 1, after + 1):
            age = time + dt - puff * self.interval
            smoke[-puff % self.puffs] = self.nozzles + age * wind(self.nozzles)
