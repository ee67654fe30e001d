"""The wave, and what the polarisers let through, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.em_wave.scene import EmWave


def description(scene: "EmWave", now: View) -> str:
    words = tr_later(
        "A circularly polarised wave, of wavelength {wavelength}, travels along the bench."
    )
    if scene.polarisation == "linear":
        words = tr_later(
            "A wave of wavelength {wavelength} travels along the bench, polarised at {angle}."
        )
    said = [tr(words, wavelength=spoken(scene.size, "m"), angle=spoken(scene.source_angle, "deg"))]
    said.append(tr("Its electric and magnetic fields are at right angles, and in step."))
    if (shares := now.model.shares(now.state)) is None:
        return " ".join(said)
    for name, left in zip(scene.angles, shares[1:], strict=True):
        angle = spoken(getattr(scene, name), "deg")
        share = spoken(round(left, 4), "", "%")
        said.append(tr("After a polariser at {angle}, {share} is left.", angle=angle, share=share))
    return " ".join(said)
