"""The region that is built on, and the tray of parts above it. Both are in metres."""

import math
from functools import cached_property
from typing import NamedTuple

from chalklab.drawing.camera import Box
from chalklab.scenes.mechanics.workbench.layout import Layout
from chalklab.text.messages import tr_later
from chalklab.text.numbers import round_step

TOOLS = {
    "box": tr_later("Box"),
    "disc": tr_later("Disc"),
    "surface": tr_later("Floor"),
    "pulley": tr_later("Pulley"),
    "string": tr_later("String"),
    "rod": tr_later("Rod"),
    "spring": tr_later("Spring"),
    "hinge": tr_later("Hinge"),
    "force": tr_later("Force"),
}
#: Its height, as a share of its width.
_SHAPE = 0.55


class Extent(NamedTuple):
    left: float
    bottom: float
    width: float


class Board:
    """All that the hand does is measured by its width, so a forearm builds as a lift does."""

    def __init__(self, extent: tuple[float, float, float]) -> None:
        self.extent = left, bottom, self.width = Extent(*extent)
        self.box = Box(left, bottom, left + self.width, bottom + _SHAPE * self.width)
        #: The grid's spacing, and how near a place must be to something to mean it.
        self.step, self.reach = round_step(self.width / 100), self.width / 40

    @cached_property
    def tray(self) -> dict[str, Box]:
        pitch, low = self.width / len(TOOLS), self.box.top + self.width / 60
        lefts = (self.box.left + pitch * (n + 0.03) for n in range(len(TOOLS)))
        return {
            tool: Box(x, low, x + 0.94 * pitch, low + 1.1 * pitch)
            for tool, x in zip(TOOLS, lefts, strict=True)
        }

    @property
    def with_tray(self) -> Box:
        return self.box._replace(top=self.tray["box"].top)

    def tool_at(self, at: complex) -> str | None:
        if not self.box.top < at.imag < self.with_tray.top + self.reach:
            return None
        index = math.floor((at.real - self.box.left) / self.width * len(TOOLS))
        return list(TOOLS)[index] if 0 <= index < len(TOOLS) else None

    def kept_on(self, at: complex) -> complex:
        """The nearest place that is on the board, or only just off it."""
        left, bottom, right, top = self.box
        return complex(
            min(max(at.real, left - self.reach), right + self.reach),
            min(max(at.imag, bottom - self.reach), top),
        )

    def rounded(self, length: float) -> float:
        return round(length / self.step) * self.step

    def on_grid(self, at: complex) -> complex:
        return complex(self.rounded(at.real), self.rounded(at.imag))


def extent_around(layout: Layout) -> Extent:
    """For a build that names none. A long floor may run off it."""
    places = [
        corner + r * (body.radius or 0)
        for body in layout.bodies
        for corner in body.outline
        for r in (1 + 1j, -1 - 1j)
    ]
    places += [place for link in layout.links for line in layout.lines(link) for place in line]
    places += [complex(*each.position) + each.radius * 1j for each in layout.pulleys]
    points = [complex(*point) for surface in layout.surfaces for point in surface.points]
    if not places + points:
        return Extent(-2.0, -0.2, 4.0)
    box = Box.around([(each.real, each.imag) for each in places or points])
    middle = complex(box.left + box.right, box.bottom + box.top) / 2
    near = [each for each in points if abs(each - middle) < 6 * max(box.size, 1.0)]
    box = Box.around([(each.real, each.imag) for each in (places or points) + near])
    width = 1.25 * max(box.right - box.left, (box.top - box.bottom) / _SHAPE) or 4.0
    return Extent(
        (box.left + box.right - width) / 2, (box.bottom + box.top - _SHAPE * width) / 2, width
    )
