"""Constants of nature in SI units: the 2019 SI definitions, CODATA 2022 and IAU 2015.

They are written out, and tested against SciPy's, because importing SciPy takes half a second.
"""

import math

SPEED_OF_LIGHT = 299_792_458.0  # m/s
PLANCK = 6.626_070_15e-34  # J s
ELEMENTARY_CHARGE = 1.602_176_634e-19  # C
BOLTZMANN = 1.380_649e-23  # J/K
AVOGADRO = 6.022_140_76e23  # 1/mol

GRAVITATIONAL_CONSTANT = 6.674_30e-11  # N m²/kg²
VACUUM_PERMITTIVITY = 8.854_187_8188e-12  # F/m
VACUUM_PERMEABILITY = 1.256_637_061_27e-6  # N/A²
COULOMB_CONSTANT = 1 / (4 * math.pi * VACUUM_PERMITTIVITY)  # N m²/C²
ELECTRON_MASS = 9.109_383_7139e-31  # kg
PROTON_MASS = 1.672_621_925_95e-27  # kg
NEUTRON_MASS = 1.674_927_500_56e-27  # kg
ATOMIC_MASS_UNIT = 1.660_539_068_92e-27  # kg

STANDARD_GRAVITY = 9.806_65  # m/s²
ASTRONOMICAL_UNIT = 149_597_870_700.0  # m
SUN_MASS = 1.988_41e30  # kg
EARTH_MASS = 5.972_17e24  # kg
EARTH_RADIUS = 6.378_1e6  # m, at the equator
