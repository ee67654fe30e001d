"""The series circuit, how near it is to resonance, and its current, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.rlc.scene import RLC


#: Within this share of the resonant frequency, the source counts as tuned to it.
_TUNED = 0.005


def description(scene: "RLC", now: View) -> str:
    resistance, inductance = spoken(scene.resistance, "ohm"), spoken(scene.inductance, "H")
    words = tr_later(
        "A resistor of {resistance}, an inductor of {inductance} "
        "and a capacitor of {capacitance} are in series."
    )
    parts = tr(
        words,
        resistance=resistance,
        inductance=inductance,
        capacitance=spoken(scene.capacitance, "F"),
    )
    current, voltage = spoken(scene.current(now), "A"), spoken(scene.capacitor_voltage(now), "V")
    state = tr(
        "The current is {current}, and the capacitor has {voltage}.",
        current=current,
        voltage=voltage,
    )
    return " ".join([parts, _drive(scene), state])


def _drive(scene: "RLC") -> str:
    if not scene.rms_voltage:
        return tr("The source is off.")
    frequency, resonance = spoken(scene.frequency, "Hz"), scene.series.resonant_frequency
    if not resonance:
        return tr("They are driven at {frequency}, and have no resonance.", frequency=frequency)
    if abs(scene.frequency / resonance - 1) < _TUNED:
        return tr(
            "They are driven at resonance, {frequency}, where the current is greatest.",
            frequency=frequency,
        )
    words = tr_later("They are driven at {frequency}, above the resonance at {resonance}.")
    if scene.frequency < resonance:
        words = tr_later("They are driven at {frequency}, below the resonance at {resonance}.")
    return tr(words, frequency=frequency, resonance=spoken(resonance, "Hz"))
