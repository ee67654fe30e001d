"""What theory says of the ripples, where the tank is large enough and its grid fine enough."""

from math import asin, degrees, dist
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import View, check
from chalklab.physics.waves.tank import grid_lag, open_water_amplitude
from chalklab.scenes.waves.ripple_tank.layout import AMPLITUDE, ARC, CELL, wall_cells

if TYPE_CHECKING:
    from chalklab.scenes.waves.ripple_tank.scene import RippleTank


def _wavelength(scene: "RippleTank", speed: float, lag: float) -> float | None:
    """v / f, unless it spans so few cells that the grid slows it by more than the share `lag`."""
    length, courant = speed / scene.frequency, scene.courant * speed / scene.wave_speed
    return length if length and grid_lag(length, CELL, courant) < lag else None


@check("wavelength", r"\lambda = v / f", tolerance=0.01)
def crest_to_crest(scene: "RippleTank", now: View) -> float | None:
    """A wave moves on by one wavelength in each period. The grid slows one that is very short."""
    return _wavelength(scene, float(now.model.sample(now.model.speeds, *scene.probe)), lag=0.008)


@check(
    "amplitude", r"A \propto \left| \sum e^{ikr} / \sqrt{r} \right|", tolerance=0.02, margin=3e-5
)
def spreading(scene: "RippleTank", now: View) -> float | None:
    """In open water each source's ripples fade as they spread, and add in step or out of it."""
    length = _wavelength(scene, scene.wave_speed, lag=0.008)
    crowded = scene.slits or scene.plane_wave or scene.lenses or scene.strokes
    if crowded or not length or not scene.sources:
        return None
    distances = np.array([dist(source, scene.probe) for source in scene.sources])
    arrived = now.time * scene.wave_speed > distances.max() + 4 * length
    # The grid's lag shifts the fringes of high order.
    if not arrived or distances.min() < 2 * length or np.ptp(distances) > length:
        return None
    return AMPLITUDE * open_water_amplitude(distances, length)


@check("first_minimum", r"d \sin\theta = \lambda / 2", tolerance=0.02)
def two_paths(scene: "RippleTank", now: View) -> float | None:
    """Far from two sources or slits, the water is calm where paths differ by half a wave."""
    slits = scene.slits == 2 and scene.plane_wave and not scene.sources
    slits &= scene.slit_width < scene.slit_spacing
    sources = len(scene.sources) == 2 and not (scene.slits or scene.plane_wave)
    if scene.strokes or scene.lenses or not (scene.origin and (slits or sources)):
        return None
    apart = scene.slit_spacing if slits else dist(*scene.sources)
    length = _wavelength(scene, scene.wave_speed, lag=0.018)
    if not length or not length / 2 < apart < 0.4 * ARC:
        return None
    return degrees(asin(length / 2 / apart))


@check(
    "first_minimum",
    r"D \sin\theta = \lambda",
    when={"slits": 1},
    given={"preset": "one-slit"},
    tolerance=0.05,
)
def one_slit(scene: "RippleTank", now: View) -> float | None:
    """Far from a slit, its two halves cancel. The tank is only roughly far enough."""
    length = _wavelength(scene, scene.wave_speed, lag=0.018)
    if not (length and scene.plane_wave) or scene.sources or scene.lenses or scene.strokes:
        return None
    width = CELL * np.count_nonzero(~wall_cells(scene).any(axis=1))  # It is whole cells wide.
    far = max(8 * length, width**2 / length) < ARC
    return degrees(asin(length / width)) if far and length < width else None
