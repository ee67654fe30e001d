"""The conductors, the last charge let go, and the probe, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.potential.scene import Potential


_PARTICLES = {
    "electron": tr_later("The latest electron is at x = {x}, y = {y}, with a speed of {speed}."),
    "positron": tr_later("The latest positron is at x = {x}, y = {y}, with a speed of {speed}."),
    "proton": tr_later("The latest proton is at x = {x}, y = {y}, with a speed of {speed}."),
    "alpha": tr_later("The latest alpha is at x = {x}, y = {y}, with a speed of {speed}."),
}


def description(scene: "Potential", now: View) -> str:
    if scene.problem:
        return scene.problem
    volts = scene.metal.voltages
    low, high = spoken(volts.min(), "V"), spoken(volts.max(), "V")
    if volts.min() == volts.max():
        metal = tr("All the metal is at {voltage}, so there is no field.", voltage=low)
    else:
        lowest, highest = (
            spoken(scene.centres[n][0], "m") for n in (volts.argmin(), volts.argmax())
        )
        words = tr_later(
            "The {count} conductors range from {low}, at x = {lowest}, to {high}, at x = {highest}."
        )
        metal = tr(words, count=len(volts), low=low, lowest=lowest, high=high, highest=highest)
    x, y = (spoken(part * (abs(part) > 1e-6 * scene.box.size), "m") for part in now.position[-1])
    particle = tr(
        _PARTICLES[scene.particle], x=x, y=y, speed=spoken(scene.speed(now), "m/s", "km/s")
    )
    potential, field = spoken(scene.potential(now), "V"), spoken(scene.field_strength(now), "V/m")
    probe = tr(
        "The probe reads {potential}, in a field of {field}.", potential=potential, field=field
    )
    return " ".join([metal, particle, probe])
