"""The forces on charges, from one another and from a field (College Physics 2e §18.3, §18.4)."""

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.constants import COULOMB_CONSTANT
from chalklab.physics.fields.field import Field, PointSources
from chalklab.physics.mechanics.forces import Force
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later

#: The law has the form of gravity's, with charge for mass and -k for G: like charges repel.
_INVERSE_SQUARE = NewtonianGravity(-COULOMB_CONSTANT)


class CoulombForce(Force):
    """Every particle pushes or pulls on every other. Give a charge for each, or one for them all.

        F = k q₁ q₂ / r²        PE = k q₁ q₂ / r        (§18.3, §19.3)

    Two on the very same spot have no direction to push in, and ignore each other.

    >>> pair = np.array([[0.0], [3.0]])
    >>> CoulombForce([1e-4, 1e-4]).force(0, pair, np.zeros((2, 1)), np.ones(2)).round(2)
    array([[-9.99],
           [ 9.99]])
    """

    symbol = "F_E"
    account = None

    def __init__(self, charge: ArrayLike) -> None:
        self._charge = np.array(charge, float)

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        return _INVERSE_SQUARE.force(time, position, velocity, self._each(position))

    def potential(self, position: Array, mass: Array) -> float:
        return _INVERSE_SQUARE.potential(position, self._each(position))

    def field(self, position: Array) -> Field:
        """E = F / q, round the charges when they are in these positions."""
        return PointSources(position, COULOMB_CONSTANT * self._each(position))

    def _each(self, position: Array) -> Array:
        if self._charge.shape not in ((), (len(position),)):
            words = tr_later("There are {count} particles: give one charge, or one each.")
            raise InputError(tr(words, count=len(position)))
        return np.broadcast_to(self._charge, len(position))


class ElectricForce(Force):
    """The force of a steady field on test charges, which are too small to disturb it.

    F = q E        PE = q V        (§18.4, §19.1)
    """

    symbol = "F_E"
    account = None

    def __init__(self, field: Field, charge: float) -> None:
        self.field, self.charge = field, charge

    def force(self, time: float, position: Array, velocity: Array, mass: Array) -> Array:
        return self.charge * self.field.at(position)

    def potential(self, position: Array, mass: Array) -> float:
        return self.charge * float(self.field.potential(position).sum())

    def _is_smooth(self) -> bool:
        return self.field._is_smooth()
