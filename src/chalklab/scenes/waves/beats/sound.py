"""The two tones, as they are heard."""

from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import View
from chalklab.physics.waves.sound import HIGH, LOW, Voice
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.scenes.waves.beats.scene import Beats


def voices(scene: "Beats", now: View) -> list[Voice]:
    """Both are moved by the same number of hertz. A factor would change the beat too."""
    tones, added, shift = now.model, 0.0, ""
    if (lowest := min(scene.frequencies)) < LOW:
        added = 300.0
        shift = tr(
            "Both tones are raised by {hertz:,.0f} Hz, to be heard. The beat is the same.",
            hertz=added,
        )
    elif lowest > HIGH:
        added = 1000 - round(lowest, -3)
        shift = tr(
            "Both tones are lowered by {hertz:,.0f} Hz, to be heard. The beat is the same.",
            hertz=-added,
        )
    phases = np.angle(tones.phasors(now.time, -added))
    # It is loud with both sliders at their tops.
    return [Voice(tones.frequencies + added, tones.amplitudes / 4, phases.tolist(), shift=shift)]
