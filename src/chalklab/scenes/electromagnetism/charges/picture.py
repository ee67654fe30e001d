"""Charges among their field lines and equipotentials, and the probe."""

import math
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing import fields
from chalklab.drawing.canvas import Given
from chalklab.drawing.preview_cache import PreviewCache
from chalklab.drawing.props import halo
from chalklab.drawing.props.charges import charge_lines, draw_charges, draw_probe, merged, sign_role
from chalklab.physics.constants import COULOMB_CONSTANT as K
from chalklab.physics.fields.coulomb import CoulombForce
from chalklab.physics.vectors import Array
from chalklab.scenes.electromagnetism.charges.editor import Charge
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity, round_step

if TYPE_CHECKING:
    from chalklab.scenes.electromagnetism.charges.scene import Charges


def _merged(charges: tuple[Charge, ...]) -> tuple[Array, Array]:
    places = np.reshape([each.position for each in charges], (-1, 2))
    return merged(places, np.array([each.charge for each in charges]))


# These are kept from one set of parameters to the next, since the probe does not change them.
@PreviewCache
def _lines(
    charges: tuple[Charge, ...], per_line: float, box: Box, rough: bool
) -> list[fields.Line]:
    places, totals = _merged(charges)
    field, counts = CoulombForce(totals).field(places), np.rint(totals / per_line).astype(int)
    return charge_lines(field.at, places, counts, box, rough)


@PreviewCache
def _survey(charges: tuple[Charge, ...], region: Box, rough: bool) -> fields.Survey:
    places, totals = _merged(charges)
    field = CoulombForce(totals).field(places)
    return fields.survey(field.potential, region, 110 if rough else 200)


def frame(scene: "Charges", now: View) -> Box:
    return scene.box


def draw(scene: "Charges", now: View, canvas: Canvas) -> None:
    found = _survey(scene.charges, fields.backdrop(scene.box, canvas.view), rough=canvas.hurried)
    # The scale is set by the charges and not by where they are, so it holds still in a drag.
    near, largest = scene.box.size / 12, np.abs(scene.amounts).max(initial=0) or scene.charge_step
    gap = round_step(K * largest / near / 17 * math.sqrt(max(len(scene.charges), 2)))
    if canvas.shows("heatmap"):
        fields.draw_heatmap(canvas, found, 25 * gap, tr("Potential"), "V")
    if canvas.shows("equipotentials") and found.values.any():
        fields.draw_equipotentials(canvas, found, gap * np.arange(-10, 11), "muted")
        step, most = quantity(gap, "V", trim=True), quantity(10 * gap, "V", trim=True)
        words = tr("Equipotentials every {step}, to ±{most}", step=step, most=most)
        canvas.note(words, "muted", swatch=True)
    if canvas.shows("field arrows"):
        fields.arrow_grid(canvas, scene.box, scene.electric.at, "electric")
    if canvas.shows("field lines"):
        per_line = _charge_per_line(scene)
        lines = _lines(scene.charges, per_line, scene.box, rough=canvas.hurried)
        fields.draw_field_lines(canvas, lines, scene.box, "electric")
        each = quantity(per_line, "C", 3, trim=True)
        canvas.note(
            Given(tr("A field line for each {charge}", charge=each)), "electric", swatch=True
        )
    if len(scene.charges) > 1 and (selected := scene.editor.selected):
        halo(canvas, scene.places[selected.place])
    for place in dict.fromkeys(each.position for each in scene.charges):
        total = math.fsum(scene.amounts[(scene.places == place).all(axis=1)])
        draw_charges(canvas, place, total)
        if canvas.shows("values") and len(scene.charges) <= 12:
            words = "+" * (total > 0) + quantity(total, "C", 3, trim=True)
            below = np.subtract(place, (0, 14 * canvas.point))
            canvas.text(
                below, words, sign_role(total) if total else "muted", side=(0, -1), plate=True
            )
    strength = scene.field_strength(now)
    words = tr("No value on a charge") if strength is None else quantity(strength, "N/C", 3)
    draw_probe(canvas, scene.probe, scene.field(now), K * largest / (2.5 * near) ** 2, words)


def _charge_per_line(scene: "Charges") -> float:
    """The charge that one line stands for. It doubles until the lines are few enough."""
    sizes = np.abs(scene.amounts) / scene.charge_step
    crowding = max(sizes.max(initial=0) / 6, sizes.sum() / 13, 1)
    return scene.charge_step / scene.line_density * 2 ** math.ceil(math.log2(crowding) - 1e-9)
