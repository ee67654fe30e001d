"""The momenta of point masses (College Physics 2e §8.1, §10.5).

p = Σ m v        L = Σ r × m v
"""

from chalklab.physics.model import Model, State
from chalklab.physics.vectors import Array, cross


class PointMasses(Model):
    """A model whose bodies are points, so that their masses and motion give its momenta."""

    #: One for each body.
    mass: Array

    def momentum(self, state: State) -> Array:
        return self.mass @ self.velocity(state)

    def angular_momentum(self, state: State) -> Array | float:
        """About the origin. In the plane it is one number, and anticlockwise is positive."""
        momenta = self.mass[:, None] * self.velocity(state)
        if momenta.shape[1] not in (2, 3):
            return 0.0
        return cross(self.position(state), momenta).sum(axis=0)
