"""The part of a large graph that is in view, and what the hand has marked on it."""

from typing import NamedTuple

import numpy as np

from chalklab.drawing.camera import Point
from chalklab.presenter.intents import PlotPointer

#: A press that moves less than this share of the plot is a tap.
_SLIP = 0.01
#: The view may be this many times smaller than the whole, or a thousandth of that larger.
_CLOSEST = 1e5


class Limits(NamedTuple):
    """Along the axes, and so in powers of ten on one that is logarithmic."""

    left: float
    right: float
    bottom: float
    top: float

    def place(self, share: Point) -> Point:
        return (
            self.left + share[0] * (self.right - self.left),
            self.bottom + share[1] * (self.top - self.bottom),
        )

    def shifted(self, across: float, up: float) -> "Limits":
        """By shares of itself."""
        (left, bottom), (right, top) = self.place((across, up)), self.place((1 + across, 1 + up))
        return Limits(left, right, bottom, top)


class GraphWindow:
    def __init__(self, whole: Limits) -> None:
        self.whole = self.limits = whole
        #: The ends of the selected stretch along the x axis, and where the pointer last was.
        self.stretch: tuple[float, float] | None = None
        self.cursor: Point | None = None
        #: Whether a drag pans. Otherwise it selects.
        self.pans = False
        self._pressed: tuple[Point, Limits] | None = None
        self._moved = False

    @property
    def is_selecting(self) -> bool:
        return bool(self._pressed and self._moved)

    def zoom(self, notches: float, about: Point = (0.5, 0.5)) -> None:
        width = (self.limits.right - self.limits.left) / (self.whole.right - self.whole.left)
        wanted = width * 1.25 ** -min(max(notches, -40), 40)
        factor = min(max(wanted, 1 / _CLOSEST), _CLOSEST / 1000) / width
        low, high = (np.add(about, factor * (end - np.array(about))).tolist() for end in (0, 1))
        (left, bottom), (right, top) = self.limits.place(low), self.limits.place(high)
        self.limits = Limits(left, right, bottom, top)

    def point(self, given: PlotPointer) -> None:
        if given.at is None or not np.isfinite([*given.at, given.wheel]).all():
            self._pressed = None
            return
        if given.wheel:
            self.zoom(given.wheel, given.at)
        if given.down and not self._pressed:
            self._pressed, self._moved = (given.at, self.limits), False
        if self._pressed:
            (x, y), limits = self._pressed
            self._moved |= abs(given.at[0] - x) + abs(given.at[1] - y) > _SLIP
            if self._moved and (self.pans or given.shift):
                self.limits = limits.shifted(x - given.at[0], y - given.at[1])
            elif self._moved and given.at[0] != x:
                low, high = sorted(limits.place((share, 0))[0] for share in (x, given.at[0]))
                self.stretch = low, high
        self._pressed = self._pressed if given.down else None
        self.cursor = self.limits.place(given.at)
