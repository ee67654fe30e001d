"""The two double pendulums, each with a fading wake."""

from math import remainder, tau
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.double_pendulum.scene import DoublePendulumScene

#: The widest swing, in degrees, for which the normal modes' periods are shown.
SMALL = 10


def frame(scene: "DoublePendulumScene", now: View) -> Box:
    # No bob can rise higher than all of the energy would lift it.
    reach, weight = scene.upper_length + scene.lower_length, scene.lower_mass * scene.gravity
    rise = now.totals.start_energy / weight if weight else 2 * reach
    top = max(min(rise - reach, reach), 0, now.position[:, 1].max())
    return Box(-reach, -1.03 * reach, reach, top + 0.03 * reach)


def draw(scene: "DoublePendulumScene", now: View, canvas: Canvas) -> None:
    first, twin = now.model.bobs(now.state)
    radii = np.clip(11 * np.cbrt(now.model.masses), 6, 22) * canvas.point
    if canvas.shows("twin"):
        _draw_wake(now, canvas, 1, twin[1], "series 1")
    _draw_wake(now, canvas, 0, first[1], "series 3")
    if canvas.shows("twin"):
        canvas.line([(0, 0), *twin], "series 1", width=4)
        canvas.circles(twin, radii, "series 1")
        nudge = quantity(scene.nudge, "deg", 3, trim=True)
        canvas.note(tr("Twin, let go {nudge} away", nudge=nudge), "series 1", swatch=True)
    canvas.line([(0, 0), *first], "series 3", width=4)
    canvas.circles((0, 0), 0, "solid", at_least=7)
    canvas.circles(first, radii, "series 3")
    if scene.gravity and max(abs(scene.upper_start), abs(scene.lower_start)) <= SMALL:
        slow, fast = (quantity(tau / rate, "s", 3) for rate in now.model.normal_modes[0])
        words = tr("Periods of the two modes: {slow} and {fast}", slow=slow, fast=fast)
        canvas.note(words, "theory")


def _draw_wake(now: View, canvas: Canvas, twin: int, bob: Array, role: str) -> None:
    """A trail in the twin's own colour, which fades so that the two can be told apart."""
    path = np.vstack([bob, now.state["wake"][-2::-1, twin]])
    for age in range(0, len(path) - 1, 12) if canvas.shows("wakes") else ():
        canvas.line(path[age : age + 13], role, width=2, opacity=0.85 * (1 - age / 360))


def description(scene: "DoublePendulumScene", now: View) -> str:
    upper, lower = (
        abs(remainder(angle, 360)) for angle in (scene.upper_angle(now), scene.lower_angle(now))
    )
    return tr(
        "Two double pendulums are let go {nudge} apart. The first has its upper rod {upper} from "
        "straight down, and its lower rod {lower}. Their lower bobs are {gap} apart.",
        nudge=spoken(abs(scene.nudge), "deg"),
        upper=spoken(upper, "deg"),
        lower=spoken(lower, "deg"),
        gap=spoken(scene.separation(now), "m"),
    )
