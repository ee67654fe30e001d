"""A frame of bars coloured by their forces, with its loads and reactions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.authoring.editor import sketch_of
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.physics.mechanics.statics.truss import Mechanism
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import fitting_unit, number, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.truss.scene import Truss

_TENSION, _COMPRESSION = "series 3", "series 1"


def frame(scene: "Truss", now: View) -> Box:
    return scene.diagram.frame


def narrow_frame(scene: "Truss", now: View) -> Box:
    """Less room at the sides, and more below for the reactions."""
    left, bottom, right, top = scene.diagram.frame
    spare = scene.size / 12
    return Box(left + spare, bottom - 2 * spare, right - spare, top)


def draw(scene: "Truss", now: View, canvas: Canvas) -> None:
    for support in scene.supports:
        props.bearing(canvas, scene.places[support.joint], rolls=support.kind == "roller")
    selected = scene.places[scene.editor.selected_place]
    canvas.circles(selected, 0, "accent", at_least=14, opacity=0.35)
    if isinstance(outcome := scene.outcome, Mechanism):
        scene.diagram.draw_mechanism(canvas, outcome.motion)
    else:
        scene.diagram.draw_solution(canvas, outcome.tensions, outcome.reactions)
        if outcome.spare:
            words = tr_count(
                "{count} more bar or support than it needs",
                "{count} more bars or supports than it needs",
                outcome.spare,
            )
            canvas.note(words, "muted")
    props.pending_line(canvas, sketch_of(now))


class TrussPicture:
    """`loads` has a row for each of the `joints`. `size` is the frame's width or height."""

    def __init__(
        self, joints: Array, members: Sequence[tuple[int, int]], loads: Array, size: float
    ) -> None:
        self.joints, self.members, self.loads, self.size = joints, members, loads, size
        heaviest = float(np.hypot(*loads.T).max())
        self._metres_a_newton = size / 7 / (heaviest or 1.0)
        # All forces are in one unit, so that they can be compared at a glance.
        self._unit = fitting_unit(10 * heaviest, "N")
        self.frame = Box.around([*joints, *(joints + loads * self._metres_a_newton)], size / 7)
        self._label_sides = [self._clearest_way(joint) for joint in range(len(joints))]

    def draw_solution(self, canvas: Canvas, tensions: Array, reactions: Array) -> None:
        largest = np.abs(tensions).max(initial=0) or 1
        for bar, tension in zip(self.members, tensions, strict=True):
            role = _TENSION if tension > 0 else _COMPRESSION if tension < 0 else "solid"
            ends = self.joints[list(bar)]
            canvas.line(ends, role, width=3 + 8 * abs(tension) / largest)
            if canvas.shows("values"):
                words, role = self._words(abs(tension)), role if tension else "muted"
                # A narrow pane's bars are too short for the unit, which a note gives once.
                words = number(abs(tension) / self._unit[1], 3) if canvas.narrow else words
                canvas.text(ends.mean(axis=0), words, role, side=(0, 0), plate=True)
        self._draw_joints(canvas)
        for place, force in zip(self.joints, reactions, strict=True):
            size = float(np.hypot(*force))
            if canvas.shows("reactions") and size * self._metres_a_newton > canvas.point:
                # It is shorter where it would run off the bottom of a low pane.
                cut = canvas.view and place[1] - 86 * canvas.point < canvas.view.bottom
                drop, span = (47, 20) if cut else (62, 40)
                below, reach = place - (0, drop * canvas.point), span * canvas.point * force / size
                canvas.arrow(below - reach / 2, reach, "force", width=2)
                side = (0, -1) if canvas.narrow else (1, 0)
                at = below + 18 * canvas.point * np.array(side)
                canvas.text(at, self._words(size), "force", side=side)
        canvas.note(tr("Tension"), _TENSION, swatch=True)
        canvas.note(tr("Compression"), _COMPRESSION, swatch=True)
        if canvas.narrow and canvas.shows("values"):
            canvas.note(tr("Forces in {unit}", unit=self._unit[0]), "muted")

    def draw_mechanism(self, canvas: Canvas, motion: Array) -> None:
        for bar in self.members:
            canvas.line(self.joints[list(bar)], "solid", width=3)
        self._draw_joints(canvas)
        for place, way in zip(self.joints, motion, strict=True):
            canvas.arrow(place, way * self.size / 16, "warning", width=2)

    def _draw_joints(self, canvas: Canvas) -> None:
        canvas.circles(self.joints, 0, "body", at_least=5.5)
        for joint, place in enumerate(self.joints):
            beside = place + 20 * canvas.point * self._label_sides[joint]
            canvas.text(beside, Given(str(joint)), "muted", side=(0, 0), size=13)
            if self.loads[joint].any():
                self._draw_load(canvas, joint)

    def _bars_from(self, joint: int) -> Array:
        others = [sum(bar) - joint for bar in self.members if joint in bar]
        return self.joints[others] - self.joints[joint]

    def _clearest_way(self, joint: int) -> Array:
        """The direction farthest from its bars, its load, and any support below."""
        load = self.loads[joint]
        taken = np.vstack([self._bars_from(joint), (0, -1), *[load, -load] * bool(load.any())])
        turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        nearest = np.cos(turn[:, None] - np.arctan2(taken[:, 1], taken[:, 0])).max(axis=1)
        best = turn[nearest.argmin()]
        return np.array([np.cos(best), np.sin(best)])

    def _draw_load(self, canvas: Canvas, joint: int) -> None:
        """As a pull on its joint, or as a push where the arrow would lie among the bars."""
        place, size = self.joints[joint], float(np.hypot(*self.loads[joint]))
        arrow = self.loads[joint] * self._metres_a_newton
        bars = self._bars_from(joint)
        pushes = (bars @ self.loads[joint] > 0.5 * size * np.hypot(*bars.T)).any()
        outward = -arrow if pushes else arrow
        canvas.arrow(place - arrow * pushes, arrow, "force")
        canvas.text(place + outward, Given(self._words(size)), "force", side=tuple(outward))

    def _words(self, force: float) -> str:
        name, size = self._unit
        return f"{number(force / size, 3)} {name}"


def description(scene: "Truss", now: View) -> str:
    said = [
        tr_count("A truss has {count:,} bar.", "A truss has {count:,} bars.", len(scene.members)),
        tr_count(
            "It is loaded at {count:,} joint.",
            "It is loaded at {count:,} joints.",
            int(scene.applied.any(axis=1).sum()),
        ),
    ]
    if isinstance(outcome := scene.outcome, Mechanism):
        return " ".join([*said, tr("It is not rigid, so it cannot carry a load.")])
    for sign, words in (
        (1, tr_later("The most stretched bar joins joints {one} and {other}, with {force}.")),
        (-1, tr_later("The most squeezed bar joins joints {one} and {other}, with {force}.")),
    ):
        if (force := (sign * outcome.tensions).max(initial=0)) > 0:
            one, other = scene.members[(sign * outcome.tensions).argmax()]
            said.append(tr(words, one=one, other=other, force=spoken(force, "N")))
    return " ".join(said)
