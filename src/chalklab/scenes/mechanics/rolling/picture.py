"""A ramp with a lane for each rolling body, beside a bar of where its energy is."""

from collections.abc import Sequence
from math import degrees, isnan, pi, sin
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.drawing.colours import series_role
from chalklab.physics.mechanics.rotation.rolling import RIM
from chalklab.physics.vectors import Array, polar
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.rolling.scene import Rolling

#: The distance between lanes, in radii.
LANE = 2.5
#: What each shape is called: on its switch, in the scores, and there while it slips.
NAMES = {
    "hoop": (tr_later("Hoop"), tr_later("hoop"), tr_later("hoop, slipping")),
    "cylinder": (tr_later("Cylinder"), tr_later("cylinder"), tr_later("cylinder, slipping")),
    "sphere": (tr_later("Sphere"), tr_later("sphere"), tr_later("sphere, slipping")),
    "shell": (tr_later("Shell"), tr_later("shell"), tr_later("shell, slipping")),
}
#: The parts of an energy bar: name, colour and opacity.
SHARES = [
    (tr_later("moving"), "kinetic", 1),
    (tr_later("turning"), "kinetic", 0.5),
    (tr_later("heat"), "heat", 1),
    (tr_later("potential"), "potential", 1),
]


class Racer(NamedTuple):
    """`rolled` is how far its rim has turned. `shares` add up to 1. `arrival` is NaN till then."""

    shape: str
    place: Array
    rolled: float
    speed: float
    shares: Array
    slipping: bool
    arrival: float


def frame(scene: "Rolling", now: View) -> Box:
    return scene.track.frame


def narrow_frame(scene: "Rolling", now: View) -> Box:
    return scene.track.narrow_frame


def draw(scene: "Rolling", now: View, canvas: Canvas) -> None:
    state, whole = now.state, scene.mass * scene.gravity * scene.height or 1.0
    motion = now.position, state["coordinates"][RIM], scene.speeds(now)
    shares = now.model.energies(state).T / whole
    arrivals = np.where(state["arrived"], state["arrival_times"], np.nan)
    rows = zip(scene.shapes, *motion, shares, state["slipping"], arrivals, strict=True)
    scene.track.draw(canvas, [Racer(*row) for row in rows])


class RaceTrack:
    """The ramp falls to the right, to a line at the origin."""

    def __init__(self, height: float, angle: float, radius: float, lanes: int) -> None:
        length = height / sin(angle)
        self.height, self.angle, self.summit = height, angle, polar(length, pi - angle)
        self.radius = min(max(radius, length / 32), length / 12)
        #: From the ramp to a racer's centre.
        self.outward = polar(self.radius, pi / 2 - angle)
        self.across = self.outward * LANE * lanes
        self.corners = np.array([self.summit, (0, 0), self.across, self.summit + self.across])
        left, bottom, self.right, top = Box.around(self.corners, margin=self.radius)
        #: About one screen point, in a window of the usual size.
        self.unit = unit = max((self.right - left) / 520, (top - bottom) / 360)
        self.frame = Box(left - 45 * unit, bottom, self.right + 280 * unit, max(top, 345 * unit))
        # In a narrow pane the scores are under the ramp, and the unit is a point on a phone.
        self.narrow_unit = unit = max((self.right - left) / 315, top / (315 - 29 * min(lanes, 5)))
        self.middle = (left - 45 * unit + self.right) / 2
        below = (29 * lanes + 27) * unit
        self.narrow_frame = Box(self.middle - 181 * unit, -below, self.middle + 181 * unit, top)

    def draw(self, canvas: Canvas, racers: Sequence[Racer]) -> None:
        summit = self.summit
        canvas.ground()
        canvas.polygon([summit, (0, 0), (summit[0], 0)], "control")
        aside = np.array([summit[0] - 14 * canvas.point, 0])
        words = quantity(self.height, "m", trim=True)
        props.dimension(canvas, aside, aside + (0, self.height), Given(words))
        words = quantity(degrees(self.angle), "deg", trim=True)
        reach = min(95, -0.55 * summit[0] / canvas.point)
        props.angle_mark(canvas, (0, 0), pi - self.angle, pi, Given(words), reach)
        canvas.polygon(self.corners, "control", opacity=0.35)
        canvas.line([(0, 0), self.across], "muted", width=1.5, dashed=True)
        for index, racer in enumerate(racers):
            # The first has the top lane, as it has the top bar.
            foot = self.outward * LANE * (len(racers) - 1 - index)
            canvas.line([summit + foot, foot], "solid", width=3)
            centre, turn = racer.place + foot + self.outward, -racer.rolled / self.radius
            _draw_racer(canvas, racer.shape, series_role(index + 1), centre, self.radius, turn)
        self._draw_scores(canvas, racers)

    def _draw_scores(self, canvas: Canvas, racers: Sequence[Racer]) -> None:
        unit, left, wide = self.unit, self.right + 20 * self.unit, 255
        pitch, lowest, key = min(66, 290 / len(racers)) * unit, 56 * unit, 28 * unit
        if canvas.narrow:
            unit, wide = self.narrow_unit, 340
            left, pitch, key = (
                self.middle - 170 * unit,
                29 * unit,
                self.narrow_frame.bottom + 6 * unit,
            )
            lowest = key + 16 * unit
        cramped = wide * unit < 200 * canvas.point
        for index, racer in enumerate(racers):
            y = lowest + pitch * (len(racers) - 1 - index)
            edges = left + wide * unit * np.cumsum([0, *racer.shares])
            for start, end, (_, role, opacity) in zip(edges, edges[1:], SHARES, strict=False):
                if end - start > 0.1 * canvas.point:
                    canvas.rectangle((start, y), (end, y + pitch / 4), role, opacity=opacity)
            name = tr(NAMES[racer.shape][2 if racer.slipping else 1])
            words = quantity(racer.speed, "m/s", 3)
            if not isnan(racer.arrival):
                time = quantity(racer.arrival, "s", 3)
                words = time if cramped else tr("{speed} at {time}", speed=words, time=time)
            level = y + pitch / 4 + (9 if canvas.narrow else 12) * canvas.point
            canvas.text((left - 6 * canvas.point, level), name, series_role(index + 1), side=(1, 0))
            canvas.text((left + (wide + 5) * unit, level), words, side=(-1, 0), size=14)
        for place, (name, role, opacity) in zip((0, 68, 136, 186), SHARES, strict=True):
            x, y = left + place * unit * wide / 255, key
            if cramped:  # The key is longer than the bars, so it goes on the ground.
                x, y = left + wide * unit + (place - 255) * canvas.point, -12 * canvas.point
            canvas.circles((x + 4 * unit, y), 5 * unit, role, opacity=opacity)
            canvas.text((x + 7 * unit, y), tr(name), "muted", side=(1, 0), size=13)


def _draw_racer(
    canvas: Canvas, shape: str, role: str, centre: Array, radius: float, turn: float
) -> None:
    """Hollow bodies are rings, and balls have a curved seam. A spot shows the turning."""
    solid = shape in ("cylinder", "sphere")
    mark = "background" if solid else role
    if shape != "hoop":
        canvas.circles(centre, radius, role, opacity=1.0 if solid else 0.25)
    if not solid:
        canvas.circles(centre, radius, role, ring=max(2.0, 0.17 * radius / canvas.point))
    if shape == "cylinder":
        canvas.line([centre, centre + polar(radius, turn)], mark)
    elif shape != "hoop":
        seam = np.linspace(0, 2 * pi, 33)
        along, across = polar(0.97 * radius, turn), polar(0.4 * radius, turn + pi / 2)
        oval = centre + np.outer(np.cos(seam), along) + np.outer(np.sin(seam), across)
        canvas.line(oval, mark, width=1.3)
    canvas.circles(centre + polar((0.65 if solid else 0.85) * radius, turn), 0.2 * radius, "text")


def description(scene: "Rolling", now: View) -> str:
    height, angle = spoken(scene.height, "m"), spoken(scene.angle, "deg")
    said = [tr("The race is down a ramp {height} high, at {angle}.", height=height, angle=angle)]
    state, speeds = now.state, scene.speeds(now)
    if not speeds.any():
        return " ".join([*said, tr("The racers are at rest at the top.")])
    # Those that have finished come first, and then the fastest.
    for index in np.lexsort((-speeds, scene.times(now)))[:4]:
        words = tr_later("The {shape} rolls at {speed}.")
        if state["arrived"][index]:
            words = tr_later("The {shape} finished in {time}.")
        elif state["slipping"][index]:
            words = tr_later("The {shape} is slipping, at {speed}.")
        shape, time = tr(NAMES[scene.shapes[index]][1]), spoken(scene.times(now)[index], "s")
        said.append(tr(words, shape=shape, speed=spoken(speeds[index], "m/s"), time=time))
    return " ".join(said)
