"""The electron, its jump, and the spectrum so far, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.drawing.spectral import VISIBLE
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.modern.bohr.scene import Bohr


def description(scene: "Bohr", now: View) -> str:
    radius = spoken(scene.radius(now), "m", "nm")
    said = [
        tr(
            "The electron is in level {level}, on an orbit of radius {radius}.",
            level=scene.level(now),
            radius=radius,
        )
    ]
    if (length := scene.wavelength(now)) is None:
        return " ".join([*said, scene.problem or ""])
    words = tr_later(
        "Its jump from level {upper} to level {lower} gives visible light of {wavelength}."
    )
    if length < VISIBLE[0]:
        words = tr_later(
            "Its jump from level {upper} to level {lower} gives {wavelength}, too short to see."
        )
    elif length > VISIBLE[1]:
        words = tr_later(
            "Its jump from level {upper} to level {lower} gives {wavelength}, too long to see."
        )
    said.append(
        tr(words, upper=scene.upper, lower=scene.lower, wavelength=spoken(length, "m", "nm"))
    )
    seen = sum(VISIBLE[0] <= line <= VISIBLE[1] for line, _ in now.model.spectrum(now.state))
    said.append(
        tr_count(
            "The spectrum has {count} visible line so far.",
            "The spectrum has {count} visible lines so far.",
            int(seen),
        )
    )
    return " ".join(said)
