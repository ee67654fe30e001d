"""What the two listeners hear: the rate at which the crests reach them."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.physics.waves.sound import SHRILLEST, Voice, transposition
from chalklab.scenes.waves.doppler.picture import AHEAD, BEHIND
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from chalklab.scenes.waves.doppler.scene import Doppler


def voices(scene: "Doppler", now: View) -> list[Voice]:
    factor, shift = transposition(scene.frequency)

    def voice(listener: str, heard: float | None) -> Voice:
        if heard is None:
            why = tr("One listener hears nothing: the source gets there before its sound.")
            return Voice(listener=listener, shift=shift, silence=why)
        why = tr("One listener's pitch is too high to hear.") * (factor * heard > SHRILLEST)
        return Voice([factor * heard], [0.5], listener=listener, shift=shift, silence=why)

    return [
        voice(tr("Ahead"), now.model.heard(now.state, AHEAD)),
        voice(tr("Behind"), now.model.heard(now.state, BEHIND)),
    ]
