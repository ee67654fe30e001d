"""The string's tone: each standing wave at its own pitch, as loud as it is large."""

from math import sqrt
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import View
from chalklab.physics.waves.sound import Voice, transposition
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.scenes.waves.string.scene import String


def voices(scene: "String", now: View) -> list[Voice]:
    string, state = now.model, now.state
    if scene.drive == "shake":
        # It swings at the hand's frequency. A travelling wave's energy is ½ m ω² A².
        energy, frequencies = now.energy.mechanical, np.array([scene.frequency])
        mass = scene.linear_density * scene.length
        heights = np.array([sqrt(2 * energy / mass) / (2 * np.pi * scene.frequency)])
        factor, shift = transposition(scene.frequency)
    elif scene.end == "absorbing":
        return [Voice(silence=tr("Nothing comes back from the far end, so there is no note."))]
    else:
        frequencies, heights = string.pitches, string.ringing(state)
        factor, shift = transposition(scene.speed * string.wavenumbers[0] / (2 * np.pi))
    # As in the picture, the tallest wave that is expected is the measure.
    loudness = heights * scene.magnification / (0.3 * scene.length) * (not state["held"])
    return [Voice((factor * frequencies).tolist(), loudness.tolist(), shift=shift)]
