"""A textbook's ray diagram for thin lenses, or a mirror (College Physics 2e §25.6, §25.7)."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from chalklab.authoring import Box, Canvas, View
from chalklab.drawing.canvas import Given
from chalklab.drawing.props.thin_lenses import draw_heading, draw_lens, draw_mirror
from chalklab.physics.optics.thin_lenses import Image, LensTrain, Ray
from chalklab.physics.vectors import Point
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import number, quantity

if TYPE_CHECKING:
    from chalklab.scenes.optics.lenses.scene import Lenses

_RAY_ROLES = ("kinetic", "velocity", "force")
#: By whether the image is real, and whether it is to the left.
_OUT_OF_SIGHT = {
    (True, True): tr_later("Real image: {distance} to the left"),
    (True, False): tr_later("Real image: {distance} to the right"),
    (False, True): tr_later("Virtual image: {distance} to the left"),
    (False, False): tr_later("Virtual image: {distance} to the right"),
}


@dataclass(frozen=True)
class RayDiagram:
    """Light comes from the left. With `mirror`, the last of the train sends it back.

    Rays near the axis stay true if all heights are scaled alike, so they are, when they must be.
    """

    train: LensTrain
    distance: float
    height: float
    mirror: bool

    @cached_property
    def images(self) -> list[Image | None]:
        return self.train.images(self.distance)

    @cached_property
    def onward(self) -> list[int]:
        """The way that light leaves each: 1 is to the right."""
        return [1] * (len(self.train.powers) - 1) + [-1 if self.mirror else 1]

    @cached_property
    def size(self) -> float:
        """A length typical of the apparatus. It leaves out foci too far off to matter."""
        span = self.train.positions[-1] - self.train.positions[0]
        reach = 1000 * (span + abs(self.distance)) or np.inf
        lengths = [abs(1 / power) for power in self.train.powers if abs(1 / power) < reach]
        longest = max(lengths, default=0)
        if span:
            return max(1.25 * longest, 1.3 * span)
        # One metre for all usual lenses, so that the picture holds still as a focus is dragged.
        return min(max(1, 1.6 * longest), 12 * longest) or 3 * abs(self.distance)

    @property
    def distant(self) -> bool:
        """Whether the object is too far off to be in the picture."""
        return abs(self.distance) > 4 * self.size

    @cached_property
    def _tallest(self) -> float:
        """The greatest height that must fit, for an object of unit height."""
        rays = self.train.principal_rays(self.distance, 1)[self.distant : 2]
        heights = [abs(part.height) for ray in rays for part in self.train.trace(ray)]
        return max(*heights, self.size / 4 / abs(self.distance) if self.distant else 1)

    @property
    def true_heights(self) -> Point:
        """The least and greatest height of object that can be drawn to scale."""
        least = 0.11 if self.distant else 0.03
        return least * self.size / self._tallest, 0.2 * self.size / self._tallest

    @cached_property
    def drawn_height(self) -> float:
        return float(np.clip(self.height, *self.true_heights))

    @property
    def tip(self) -> Point:
        return self.train.positions[0] - self.distance, self.drawn_height

    @property
    def radius(self) -> float:
        return 0.25 * self.size

    @cached_property
    def rays(self) -> list[Ray]:
        if self.distant:
            edges = (0.07 * self.size, 0, -0.07 * self.size)
            return [Ray(y, (y - self.drawn_height) / self.distance) for y in edges]
        rays = self.train.principal_rays(self.distance, self.drawn_height)
        return [ray for ray in rays if abs(ray.height) < 2 * self.radius]

    @cached_property
    def image_tips(self) -> list[Point | None]:
        return [
            image and (x + way * image.distance, image.magnification * self.drawn_height)
            for x, way, image in zip(self.train.positions, self.onward, self.images, strict=True)
        ]

    @cached_property
    def foci(self) -> list[tuple[int, int, float]]:
        """Each focus in reach: whose it is, its side if that converges, and where it is."""
        lenses = enumerate(zip(self.train.positions, self.train.powers, self.onward, strict=True))
        return [
            (index, side, x + side / power)
            for index, (x, power, way) in lenses
            for side in ((1, -1) if way > 0 else (-1,))
            if abs(1 / power) < 2 * self.size
        ]

    @cached_property
    def box(self) -> Box:
        first, last, size = self.train.positions[0], self.train.positions[-1], self.size
        places = [(first - 0.2 * size, -1.25 * self.radius), (last + 0.3 * size, 1.4 * self.radius)]
        places += [(x, 0) for index, side, x in self.foci if index or side > 0 or not self.distant]
        places += [] if self.distant else [self.tip]
        for x, y in filter(None, self.image_tips):
            if first - 1.6 * size < x < last + 1.6 * size:
                places.append((x, y if abs(y) < 0.6 * size else 0))
        return Box.around(places, 0.04 * size)

    def draw(self, canvas: Canvas) -> None:
        left, right = self.box.left - self.box.size, self.box.right + self.box.size
        canvas.line([(left, 0), (right, 0)], "solid", width=1.2)
        self._draw_apparatus(canvas)
        names = tr("Parallel to the axis"), tr("To the middle"), tr("In line with the focus")
        for ray, role, name in zip(self.rays, _RAY_ROLES, names, strict=False):
            self._draw_ray(canvas, ray, role, left, right)
            if not self.distant:
                canvas.note(name, role, swatch=True)
        if self.distant:
            far = quantity(self.distance, "m", 3)
            canvas.note(
                Given(tr("Three rays from the tip of an object {distance} off", distance=far))
            )
        else:
            self._draw_arrow(canvas, self.tip, tr("Object"), "body", self.distance >= 0)
        self._draw_images(canvas)
        if (stretch := self.drawn_height / self.height) != 1:
            factor = number(stretch, 2, trim=True)
            canvas.note(Given(tr("Heights are drawn ×{factor}", factor=factor)), "muted")
        self._draw_foci(canvas)

    def _draw_foci(self, canvas: Canvas) -> None:
        # Foci that all but meet, as a telescope's do, share one label.
        labels: dict[float, list[str]] = {}
        for index, _, x in sorted(self.foci, key=lambda focus: focus[2]):
            canvas.circles((x, 0), 0, "accent", at_least=3.5)
            at = next((at for at in labels if x - at < 18 * canvas.point), x)
            labels.setdefault(at, []).append(f"F_{index + 1}" if len(self.onward) > 1 else "F")
        for x, names in labels.items():
            name = ", ".join(dict.fromkeys(names))
            tips = filter(None, self.image_tips)
            up = 1 if any(y < 0 and abs(at - x) < 14 * canvas.point for at, y in tips) else -1
            canvas.text((x, 5 * up * canvas.point), name, "accent", side=(0, up))

    def _draw_apparatus(self, canvas: Canvas) -> None:
        for x, power, way in zip(self.train.positions, self.train.powers, self.onward, strict=True):
            plane = [(x, -2 * self.radius), (x, 2 * self.radius)]
            canvas.line(plane, "solid", width=1, dashed=True, opacity=0.6)
            curve = self.radius * 0.09 * np.tanh(power * self.size / 4)
            if way > 0:
                draw_lens(canvas, x, self.radius, curve)
            else:
                draw_mirror(canvas, x, self.radius, 1.4 * curve)
                canvas.circles((x - 2 / power, 0), 0, "muted", at_least=3)
                canvas.text((x - 2 / power, 0), "C", "muted", side=(0, -1))
            shown = "cm" if 0.01 <= abs(1 / power) < 1 else ""
            words = f"f = {quantity(1 / power, 'm', 3, shown, trim=True)}"
            canvas.text((x, self.radius), Given(words), "accent", plate=True)

    def _draw_ray(self, canvas: Canvas, ray: Ray, role: str, left: float, right: float) -> None:
        positions, parts = self.train.positions, self.train.trace(ray)
        start = left if self.distant or self.distance < 0 else self.tip[0]
        end = left if self.mirror else right
        path = np.array(
            [
                (start, ray.at(start - positions[0])),
                *((x, part.height) for x, part in zip(positions, parts, strict=True)),
                (end, parts[-1].at(abs(end - positions[-1]))),
            ]
        )
        canvas.line(path, role, width=2)
        for corner, leg in [(path[1], path[0] - path[1]), (path[-2], path[-1] - path[-2])]:
            if (length := np.hypot(*leg)) > 30 * canvas.point:
                at = corner + leg * min(0.4, 0.1 * self.size / length)
                draw_heading(canvas, at, leg if leg[0] == end - positions[-1] else -leg, role)

        def extend(x: float, line: Ray, way: int, by: float) -> None:
            by = float(np.clip(by, left - right, right - left))
            ends = [(x, line.height), (x + way * by, line.at(by))]
            canvas.line(ends, role, width=1.4, dashed=True, opacity=0.85)

        if self.distance < 0 and not self.distant:
            extend(positions[0], ray, 1, -self.distance)
        gaps = [*np.diff(positions), np.inf]
        for x, part, way, gap, image in zip(
            positions, parts, self.onward, gaps, self.images, strict=True
        ):
            if image and not 0 <= image.distance <= gap:
                extend(x, part, way, image.distance)

    def _draw_images(self, canvas: Canvas) -> None:
        gaps, box = [*np.diff(self.train.positions), np.inf], self.box
        for index in reversed(range(len(gaps))):
            image, tip, last = self.images[index], self.image_tips[index], index == len(gaps) - 1
            if image and tip:
                real = 0 <= image.distance <= gaps[index]
                name = tr("Real image") if real else tr("Virtual image")
                name = name if last else tr("Image {number}", number=index + 1)
                if box.left <= tip[0] <= box.right:
                    self._draw_arrow(canvas, tip, name, "second body" if last else "muted", real)
                elif last:
                    far = quantity(abs(image.distance), "m", 3)
                    words = tr(_OUT_OF_SIGHT[real, tip[0] < box.left], distance=far)
                    canvas.note(words, "second body")

    def _draw_arrow(self, canvas: Canvas, tip: Point, name: str, role: str, real: bool) -> None:
        x, y = tip[0], float(np.clip(tip[1], -3 * self.box.size, 3 * self.box.size))
        if real:
            canvas.arrow((x, 0), (0, y), role, width=4.5)
        else:
            head = np.sign(y) * min(abs(y), 18 * canvas.point)
            canvas.line([(x, 0), (x, y - head)], role, width=3.5, dashed=True)
            canvas.arrow((x, y - head), (0, head), role, width=3.5)
        level = float(np.clip(y + np.sign(y) * 4 * canvas.point, self.box.bottom, self.box.top))
        canvas.text((x, level), name, role, side=(0, 1 if y > 0 else -1), plate=True)


def to_scale(scene: "Lenses") -> str:
    low, high = scene.diagram.true_heights
    return "xy" if low <= scene.object_height <= high else "x"


def frame(scene: "Lenses", now: View) -> Box:
    return scene.diagram.box


def draw(scene: "Lenses", now: View, canvas: Canvas) -> None:
    scene.diagram.draw(canvas)
    if not scene.traced:
        canvas.alert(
            tr("The object is at the focus: the rays leave parallel, so there is no image.")
        )
