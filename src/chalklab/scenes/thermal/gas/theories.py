"""What kinetic theory says of a gas that is left alone, in a box large enough for it."""

from typing import TYPE_CHECKING

from chalklab.authoring import View, check
from chalklab.physics.thermal import kinetic_theory

if TYPE_CHECKING:
    from chalklab.scenes.thermal.gas.scene import Gas

SEALED, MANY = {"piston": 1, "heater": False}, {"count": 4000}


def _in_bulk(scene: "Gas", now: View) -> bool:
    """Whether it is a fluid of many particles, and has run long enough to take a mean."""
    fluid = scene.packing <= (0.68 if scene.dimensions == 2 else 0.49)
    early = 0 < now.time < scene.timing.duration / 4
    return fluid and scene.count >= 200 and not (early or now.energy.work)


@check("rms_speed", r"v_{rms} = \sqrt{d\,kT/m}", when=SEALED, tolerance=1e-10, kind="conserved")
def thermal_speed(scene: "Gas", now: View) -> float | None:
    """Collisions share the energy out, and lose none of it."""
    if now.energy.work or now.energy.heat:
        return None
    return kinetic_theory.rms_speed(scene.temperature, scene.particle_mass, scene.dimensions)


@check(
    "compressibility",
    r"PV/NkT \approx 1 + 2^{d-1}\eta + \ldots",
    when=SEALED,
    given=MANY,
    tolerance=0.03,
)
def equation_of_state(scene: "Gas", now: View) -> float | None:
    """Particles that fill a share η of the space push harder than points, until they freeze.
    This is for a large box. In a small, crowded one many lie along the walls, and PV is less.
    """
    # The walls lower PV by a share of up to 2η times their own.
    if not _in_bulk(scene, now) or 2 * scene.packing * now.model.wall_share > 0.025:
        return None
    return kinetic_theory.hard_compressibility(scene.packing, scene.dimensions)


@check(
    "collisions",
    r"n = \left(\frac{PV}{NkT} - 1\right) \frac{d\,t}{r} \sqrt{\frac{kT}{\pi m}}",
    when=SEALED,
    given=MANY,
    tolerance=0.05,
)
def collision_count(scene: "Gas", now: View) -> float | None:
    """The collisions that raise the pressure come at a steady rate. This too is for a large box."""
    speed = thermal_speed(scene, now)
    # One that is beside a wall has about half as many neighbours to hit.
    if not (speed and _in_bulk(scene, now)) or (0.5 + scene.packing) * now.model.wall_share > 0.04:
        return None
    radius, dimensions = scene.particle_radius, scene.dimensions
    return now.time * kinetic_theory.collision_rate(scene.packing, radius, speed, dimensions)
