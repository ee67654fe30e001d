"""What theory expects of a gas of hard discs or spheres (College Physics 2e §13.3 and §13.4)."""

from math import gamma, pi, sqrt

import numpy as np

from chalklab.physics.constants import BOLTZMANN
from chalklab.physics.vectors import Array


def rms_speed(temperature: float, mass: float, dimensions: int) -> float:
    """Each direction of motion holds ½ kT, so v = √(d kT / m). For nitrogen in a room:

    >>> round(rms_speed(293, 4.65e-26, 3))
    511
    """
    return sqrt(dimensions * BOLTZMANN * temperature / mass)


def maxwell_boltzmann(speed: Array, rms: float, dimensions: int) -> Array:
    """The share of particles per unit of speed: f ∝ v^(d-1) exp(-m v² / 2kT)."""
    likeliest = rms * sqrt(2 / dimensions)
    ratio = speed / likeliest
    return 2 * ratio ** (dimensions - 1) * np.exp(-(ratio**2)) / gamma(dimensions / 2) / likeliest


def particle_volume(radius: float, dimensions: int) -> float:
    """The area of a disc, or the volume of a sphere."""
    return pi * radius**2 if dimensions == 2 else 4 / 3 * pi * radius**3


def hard_compressibility(packing: float, dimensions: int) -> float:
    """PV / NkT for a fluid far from any wall. It is 1 for an ideal gas.

    Discs follow Henderson (1975), and spheres Carnahan and Starling (1969).
    """
    if dimensions == 2:
        return (1 + packing**2 / 8) / (1 - packing) ** 2
    return (1 + packing + packing**2 - packing**3) / (1 - packing) ** 3


def collision_rate(packing: float, radius: float, rms: float, dimensions: int) -> float:
    """How often each particle is hit, far from any wall: Enskog's rate.

    The same collisions are what raise Z = PV / NkT above 1, so with a diameter σ it is

        2 d (Z - 1) √(kT / πm) / σ

    In a thin gas of spheres, that is √2 π σ² n times the mean speed:

    >>> density, mean_speed = 1e-6 / particle_volume(0.5, 3), sqrt(8 / (3 * pi))
    >>> round(collision_rate(1e-6, 0.5, 1, 3) / (sqrt(2) * pi * density * mean_speed), 4)
    1.0
    """
    excess = hard_compressibility(packing, dimensions) - 1
    return excess * rms * sqrt(dimensions / pi) / radius
