"""The light, the metal, and whether its electrons get across, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.modern.photoelectric.scene import Photoelectric


def description(scene: "Photoelectric", now: View) -> str:
    cell = now.model
    photon, work = spoken(cell.photon_energy, "J", "eV"), spoken(scene.work_function, "J", "eV")
    if not scene.power:
        return tr("The lamp is off, so no electrons leave the metal.")
    words = tr_later(
        "Light of {wavelength}, in photons of {photon}, falls on a metal of work function {work}."
    )
    light = tr(words, wavelength=spoken(scene.wavelength, "m"), photon=photon, work=work)
    if not cell.top_speed:
        return " ".join([light, tr("No electrons leave, however bright the lamp.")])
    if scene.voltage <= 0:
        words = tr_later("Electrons leave, and nothing holds them back from the collector.")
    elif scene.voltage < cell.stopping_voltage:
        words = tr_later("Electrons leave, and {voltage} turns the slower ones back.")
    else:
        words = tr_later("Electrons leave, but {voltage} turns them all back.")
    meter = tr("The ammeter reads {current}.", current=spoken(scene.current(now), "A"))
    return " ".join([light, tr(words, voltage=spoken(scene.voltage, "V")), meter])
