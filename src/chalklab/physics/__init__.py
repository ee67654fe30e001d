"""The physics library, in SI units and radians. It needs no scene and no window.

>>> ball = Particles(position=[(0, 20)], velocity=[(3, 0)], mass=0.5)
>>> world = World(ball, forces=[UniformGravity(10)], events=[Ground("landing")])
>>> flight = world.run(until=5, dt=0.01, method="rk4", stop_at="landing")
>>> round(float(flight.time[-1]), 9), round(float(flight.position[-1, 0, 0]), 9)
(2.0, 6.0)

Only the names below are public. The modules under them are written to be read, and may change.
"""

from chalklab.physics import constants, quaternions, vectors
from chalklab.physics.fields.coulomb import CoulombForce
from chalklab.physics.fields.field import Field, PointSources
from chalklab.physics.fields.lorentz import LorentzForce
from chalklab.physics.fields.uniform import UniformField
from chalklab.physics.fluids.buoyancy import Buoyancy
from chalklab.physics.mechanics.bodies import RigidBody2D, RigidBody3D
from chalklab.physics.mechanics.constraints import (
    Contact,
    DistanceConstraint,
    PinConstraint,
    Pulley,
    String,
    Surface,
)
from chalklab.physics.mechanics.forces import (
    CentralGravity,
    Force,
    LinearDrag,
    QuadraticDrag,
    UniformGravity,
)
from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.functions import ConservativeForce
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity
from chalklab.physics.mechanics.particles import Particles
from chalklab.physics.mechanics.point_forces import AppliedForce, Spring
from chalklab.physics.mechanics.world import Apex, Ground, World
from chalklab.physics.numerics.integrators import METHODS

__all__ = [
    "METHODS",
    "Apex",
    "AppliedForce",
    "Buoyancy",
    "CentralGravity",
    "ConservativeForce",
    "Contact",
    "CoulombForce",
    "DistanceConstraint",
    "Field",
    "Force",
    "Friction",
    "Ground",
    "LinearDrag",
    "LorentzForce",
    "NewtonianGravity",
    "Particles",
    "PinConstraint",
    "PointSources",
    "Pulley",
    "QuadraticDrag",
    "RigidBody2D",
    "RigidBody3D",
    "Spring",
    "String",
    "Surface",
    "UniformField",
    "UniformGravity",
    "World",
    "constants",
    "quaternions",
    "vectors",
]
