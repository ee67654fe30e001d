"""The conversion written out, over a ladder of the powers of ten."""

import re
from math import log10
from typing import TYPE_CHECKING

from chalklab.authoring import Box, Canvas, View, standard
from chalklab.drawing.canvas import Given
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import number, power_of_ten, round_step

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.units.scene import Units

#: The ladder lies along this height, between these ends.
RUNG, LEFT, RIGHT = 17.0, 4.0, 86.0
#: A pane is a phone's if a screen point is longer than this.
_SMALL = 0.2

frame = standard.fixed_frame(Box(-4, 0, 94, 58))
narrow_frame = standard.fixed_frame(Box(0, -2, 90, 84))


def x_of_power(scene: "Units", power: float) -> float:
    low, high = scene.span
    return LEFT + (RIGHT - LEFT) * (power - low) / (high - low)


def draw(scene: "Units", now: View, canvas: Canvas) -> None:
    si, (kind, landmarks), (low, high) = scene.given.si_unit, scene.landmarks, scene.span
    in_si = f"{number(scene.given.size, 5, trim=True)} {si}"
    to = _typeset(scene.to.strip())
    lines = [
        (_typeset(scene.quantity), "text", 55, 26),
        (f"= {_answer(scene, now)}", "accent", 48.5, 40),
    ]
    if to and scene.unit.one.size != 1 and not scene.unit.zero:
        factor = f"(1 {to}) / ({number(scene.unit.one.size, 5, trim=True)} {si})"
        lines.append((f"{in_si}  ×  {factor}", "muted", 42.5, 18))
    dimensions = scene.given.dimensions
    words = tr("Dimensions {dimensions}", dimensions=dimensions)
    if kind:
        words = tr("Dimensions {dimensions}: {kind}", dimensions=dimensions, kind=tr(kind))
    lines.append((words, "text", 38, 20))
    # A narrow pane has height to spare. One that is merely small needs smaller type.
    shrink = 1.0 if canvas.narrow else min(1, max(0.7, 0.85 * _SMALL / canvas.point))
    room = 180 / canvas.point if canvas.narrow else 1400 * shrink
    for words, role, y, size in lines:
        fitted = min(size * shrink, room / max(len(words), 1))
        if canvas.narrow:
            y, fitted = 52 + 1.6 * (y - 38), max(fitted, 12)
        canvas.text((45, y), words, role, side=(0, 0), size=fitted)

    canvas.line([(LEFT, RUNG), (RIGHT, RUNG)], "solid", width=4)
    if scene.marker:
        canvas.line([scene.marker, (scene.marker[0], RUNG - 8)], "accent")
        canvas.circles(scene.marker, 0, "accent", at_least=5)
        canvas.text((scene.marker[0], RUNG - 8), in_si, "accent", side=(0, -1), size=20)
    numbers = 7 if canvas.point > _SMALL else 16
    step = max(1, round(round_step((high - low) / numbers)))
    for power in range(low, high + 1):
        x, numbered = x_of_power(scene, power), power % step == 0
        canvas.line([(x, RUNG), (x, RUNG - 0.8 - 0.8 * numbered)], "solid", width=1.5)
        if numbered:
            canvas.text(
                (x, RUNG - 1.6), Given(power_of_ten(power)), "muted", side=(0, -1), plate=True
            )
    tiers, rise = (5, 5) if canvas.narrow else (3, 4)
    for index, (name, size_in_si) in enumerate(landmarks.items()):
        x, top = x_of_power(scene, log10(size_in_si)), RUNG + 3 + rise * (index % tiers)
        canvas.line([(x, RUNG), (x, top)], "hover", width=1.5)
        canvas.circles((x, RUNG), 0, "trail", at_least=3.5)
        canvas.text((x, top - 0.4), Given(tr(name)), size=16)
    foot = 45, -1.5 if canvas.point > _SMALL else 1
    canvas.text(foot, tr("Each rung is ten times the last"), "muted", side=(0, 0), size=14)


def _typeset(typed: str) -> str:
    """
    >>> _typeset("2 kg * 3 m/s^2"), _typeset("20 degC"), _typeset("10^23")
    ('2 kg × 3 m/s²', '20 °C', '10²³')
    """
    raised = re.sub(
        r"\^(-?[0-9]{1,3})(?![0-9.e^])", lambda m: power_of_ten(int(m[1])).removeprefix("10"), typed
    )
    return re.sub(r"\bdeg(?=[CF]\b)", "°", raised).replace(" * ", " × ")


def description(scene: "Units", now: View) -> str:
    size, (kind, landmarks) = abs(scene.given.size), scene.landmarks
    said = [
        tr(
            "{quantity} is {answer}.", quantity=_typeset(scene.quantity), answer=_answer(scene, now)
        ),
        tr("Its dimensions are {dimensions}.", dimensions=scene.given.dimensions),
    ]
    if size and landmarks:
        nearest = min(landmarks, key=lambda name: abs(log10(landmarks[name]) - log10(size)))
        words = tr_later(
            "On a ladder of the powers of ten for {kind}, the nearest mark is: {name}."
        )
        said.append(tr(words, kind=tr(kind), name=tr(nearest)))
    return " ".join(said)


def _answer(scene: "Units", now: View) -> str:
    unit = _typeset(scene.to.strip()) or scene.given.si_unit
    return f"{number(scene.result(now), 5, trim=True)} {unit}"
