"""The charges, and what the probe finds among them, in words."""

import math
from typing import TYPE_CHECKING

from chalklab.authoring import View
from chalklab.text.messages import tr
from chalklab.text.numbers import spoken

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.charges.scene import Charges


_MOST_NAMED = 3


def description(scene: "Charges", now: View) -> str:
    if not scene.charges:
        return tr("There are no charges, so there is no field.")
    if len(scene.charges) > _MOST_NAMED:
        plus, minus = int((scene.amounts > 0).sum()), int((scene.amounts < 0).sum())
        said = [tr("Positive charges: {plus}. Negative charges: {minus}.", plus=plus, minus=minus)]
    else:
        said = [
            tr(
                "A charge of {charge} is at x = {x}, y = {y}.",
                charge=spoken(each.charge, "C"),
                x=spoken(each.position[0], "m"),
                y=spoken(each.position[1], "m"),
            )
            for each in scene.charges
        ]
    x, y = (spoken(part, "m") for part in scene.probe)
    field, volts = scene.field(now), scene.potential(now)
    if field is None or volts is None:
        return " ".join([*said, tr("The probe is on a charge, where the field has no value.")])
    said.append(
        tr(
            "At the probe, at x = {x}, y = {y}, the potential is {potential}.",
            x=x,
            y=y,
            potential=spoken(volts, "V"),
        )
    )
    if not field.any():
        return " ".join([*said, tr("The field there is zero.")])
    strength = spoken(math.hypot(*field), "N/C")
    angle = spoken(round(math.degrees(math.atan2(field[1], field[0]))) % 360, "deg")
    said.append(
        tr(
            "The field there is {strength}, pointing {angle} anticlockwise from the right.",
            strength=strength,
            angle=angle,
        )
    )
    return " ".join(said)
