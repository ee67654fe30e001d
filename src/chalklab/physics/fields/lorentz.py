"""The force of electric and magnetic fields on a charge."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.fields.field import Field
from chalklab.physics.mechanics.forces import ComponentForce, Components, Force
from chalklab.physics.ownership import is_ours
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr


@dataclass(frozen=True)
class LorentzForce(ComponentForce):
    """The force on charges in given fields (College Physics 2e §18.4, §22.4).

        F = q (E + v × B)

    Give one `charge`, or one for each particle. The magnetic part is at right angles to v, and does
    no work. The electric part's counts as outside work, since not every E has a potential.
    B has three components, and for particles in a plane it must point out of that plane.

    >>> from chalklab.physics.fields.uniform import UniformField
    >>> law = LorentzForce(2, electric=UniformField((1, 0)), magnetic=UniformField((0, 0, 5)))
    >>> law.force(0, np.zeros((1, 2)), velocity=np.array([(3.0, 0.0)]), mass=np.ones(1)).tolist()
    [[2.0, -30.0]]
    """

    charge: ArrayLike
    electric: Field | None = None
    magnetic: Field | None = None

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        force = np.empty(position.shape)
        electric = np.zeros(position.shape) if self.electric is None else self.electric.at(position)
        if electric.shape != position.shape:
            raise InputError(tr("An electric field needs as many components as a position has."))
        magnetic = None if self.magnetic is None else self._magnetic_at(position).T
        force.T[:] = _per_charge(electric.T, velocity.T, magnetic)
        return self._charges(mass) * force

    def _components(
        self, time: float, position: Components, velocity: Components, mass: Any
    ) -> Components:
        electric = self.electric._components(position) if self.electric else [0.0] * len(position)
        magnetic = self.magnetic and self.magnetic._components(position)
        return [self._one_charge * part for part in _per_charge(electric, velocity, magnetic)]

    @cached_property
    def _one_charge(self) -> float:
        return float(np.asarray(self.charge).item())

    def _is_smooth(self) -> bool:
        fields = [field for field in (self.electric, self.magnetic) if field is not None]
        return super()._is_smooth() and all(
            is_ours(field) and field._is_smooth() for field in fields
        )

    def gyration(self, time: float, position: Array, mass: Array) -> Array:
        """Ω = q B / m, whose size is the rate at which the velocity turns (§22.5)."""
        return self._charges(mass) / mass[:, None] * self._magnetic_at(position)

    def without_magnetism(self) -> Force:
        return replace(self, magnetic=None)

    def _charges(self, mass: Array) -> Array:
        charges = np.asarray(self.charge, float).reshape(-1, 1)
        if len(charges) not in (1, len(mass)):
            raise InputError(
                tr("Give one charge, or {number}: one for each particle.", number=len(mass))
            )
        return charges

    def _magnetic_at(self, position: Array) -> Array:
        if self.magnetic is None:
            return np.zeros((len(position), 3))
        field, dimensions = self.magnetic.at(position), position.shape[1]
        if field.shape[1] != 3 or not (dimensions == 3 or (dimensions == 2 and _upright(field))):
            raise InputError(
                tr(
                    "A magnetic field needs three components. Unless it points along z, it pushes "
                    "particles out of the plane, so they need three coordinates too."
                )
            )
        return field


def _per_charge(electric: Components, velocity: Components, magnetic: Components) -> Components:
    """E + v × B"""
    if magnetic is None:
        return electric
    bx, by, bz = magnetic
    if len(velocity) == 2:
        (ex, ey), (vx, vy) = electric, velocity
        return [ex + vy * bz, ey - vx * bz]
    (ex, ey, ez), (vx, vy, vz) = electric, velocity
    return [ex + (vy * bz - vz * by), ey + (vz * bx - vx * bz), ez + (vx * by - vy * bx)]


def _upright(field: Array) -> bool:
    return not np.count_nonzero(field[:, :2])
