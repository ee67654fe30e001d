"""What is on the bench, and where the light goes, in words."""

from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.optics.optics_bench.scene import OpticsBench


def description(scene: "OpticsBench", now: View) -> str:
    words = tr_later("Light sources: {sources}. Pieces of glass: {glass}. Mirrors: {mirrors}.")
    said = [tr(words, sources=len(scene.rays), glass=len(scene.glass), mirrors=len(scene.mirrors))]
    if not scene.rays:
        return " ".join([*said, tr("There is no light. Add a beam or a point source.")])
    if (turn := scene.deviation(now)) is not None:
        angle = spoken(round(turn, 2), "deg")
        said.append(tr("The first source's middle ray is turned by {angle} in all.", angle=angle))
    for place, virtual, _ in [image for images in scene.light.images for image in images][:2]:
        x, y = (spoken(round(part / scene.box.size, 4) * scene.box.size, "m") for part in place)
        if virtual:
            said.append(tr("Rays seem to come from a virtual image at x = {x}, y = {y}.", x=x, y=y))
        else:
            said.append(tr("Rays meet at x = {x}, y = {y}.", x=x, y=y))
    if (bow := scene.rainbow_angle(now)) is not None:
        said.append(tr("The drop makes a rainbow at {angle}.", angle=spoken(bow, "deg")))
    return " ".join(said)
