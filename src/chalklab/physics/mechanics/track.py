"""A smooth track through given points, and where a thrown body meets it.

The curve r(u) is a cubic spline, so its curvature has no jumps, and nor has the normal force on
whatever rides it (College Physics 2e §6.3). Its coordinate u is the distance along the straight
lines from point to point, which is close to the arc length. It may loop and cross itself.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import InputError
from chalklab.physics.numerics.roots import bisect
from chalklab.physics.vectors import Array, dot, length
from chalklab.text.messages import tr

MOST_POINTS = 1000
_SAMPLES_A_SPAN = 32
#: A search halves its bracket once for each bit of a float.
_BITS = 52


class Spot(NamedTuple):
    """The track at one u. `stretch` is ds/du. A positive `curvature`, 1/r, bends to the left."""

    x: float
    y: float
    cos: float
    sin: float
    stretch: float
    stretch_rate: float
    curvature: float

    @property
    def place(self) -> Array:
        return np.array([self.x, self.y])

    @property
    def tangent(self) -> Array:
        return np.array([self.cos, self.sin])

    @property
    def left(self) -> Array:
        return np.array([-self.sin, self.cos])


class Meeting(NamedTuple):
    """When and where a flight meets the track, and on which `side`: 1 is its left, -1 its right."""

    time: float
    u: float
    side: int


class Track:
    """Two points give a straight line, and three a parabola.

    >>> round(Track([(-1, 1), (0, 0), (1, 1)]).at(math.sqrt(2)).curvature, 9)
    2.0
    """

    def __init__(self, points: ArrayLike) -> None:
        self.points = np.array(points, float).reshape(-1, 2)
        if not 2 <= len(self.points) <= MOST_POINTS:
            raise InputError(
                tr(
                    "A track needs from 2 to {most:,} points, such as [[0, 5], [8, 0]]. "
                    "This one has {count:,}.",
                    most=MOST_POINTS,
                    count=len(self.points),
                )
            )
        chords = length(np.diff(self.points, axis=0))
        self.end = float(chords.sum())
        if not chords.min() > 1e-9 * self.end:
            first = int(chords.argmin()) + 1
            raise InputError(
                tr(
                    "Points {first} and {second} of the track are in the same place. "
                    "Move one, or take it out.",
                    first=first,
                    second=first + 1,
                )
            )
        knots = np.concatenate([[0.0], chords.cumsum()])
        self.knots: list[float] = knots.tolist()
        cubics = _cubics(self.points, chords)
        self._cubics: list[list[float]] = cubics.reshape(-1, 8).tolist()

        across = np.linspace(0, chords, _SAMPLES_A_SPAN, endpoint=False).T
        #: Closely spaced values of u, and the places that they give.
        self.samples = np.append(knots[:-1, None] + across, knots[-1])
        places = (across[..., None] ** np.arange(4)) @ cubics
        self.outline = np.vstack([places.reshape(-1, 2), self.points[-1]])
        steps = np.diff(self.outline, axis=0)
        if len(folds := np.flatnonzero(dot(steps[1:], steps[:-1]) <= 0)):
            x, y = self.outline[folds[0] + 1]
            raise InputError(
                tr(
                    "The track folds back on itself near ({x:.3g}, {y:.3g}). "
                    "Spread the points there into a wider bend.",
                    x=x,
                    y=y,
                )
            )
        self._gap = float(length(steps).max())
        self._stride = float(np.median(length(steps)))
        #: Depths smaller than this are rounding error, so that leaving is not taken for landing.
        self.skin = 1e-12 * (self.end + float(np.abs(self.points).max()))

    def at(self, u: float) -> Spot:
        span = min(max(bisect_right(self.knots, u) - 1, 0), len(self._cubics) - 1)
        x0, y0, x1, y1, x2, y2, x3, y3 = self._cubics[span]
        h = u - self.knots[span]
        dx, dy = x1 + h * (2 * x2 + 3 * h * x3), y1 + h * (2 * y2 + 3 * h * y3)
        ddx, ddy = 2 * x2 + 6 * h * x3, 2 * y2 + 6 * h * y3
        stretch = math.hypot(dx, dy)
        cos, sin = dx / stretch, dy / stretch
        x, y = x0 + h * (x1 + h * (x2 + h * x3)), y0 + h * (y1 + h * (y2 + h * y3))
        curvature = (cos * ddy - sin * ddx) / (stretch * stretch)
        return Spot(x, y, cos, sin, stretch, cos * ddx + sin * ddy, curvature)

    def to_knot(self, u: float, heading: int) -> float:
        """How far u can go, one way, on the cubic that it is on. From a knot, it is the next's."""
        ahead = bisect_right(self.knots, u + heading * 1e-6 * self.end) - (heading < 0)
        return abs(self.knots[ahead] - u) if 0 <= ahead < len(self.knots) else self.end

    def lowest(self) -> float:
        """The height of its lowest point."""
        low, high = self.samples[
            np.clip(self.outline[:, 1].argmin() + np.array([-1, 1]), 0, len(self.samples) - 1)
        ]
        bottom = bisect(lambda u: self.at(u).sin >= 0, low, high, halvings=_BITS).after
        return min(self.at(bottom).y, float(self.outline[:, 1].min()))

    def first_at(self, x: float) -> float:
        """The first u at which the track reaches x."""
        gaps = self.outline[:, 0] - x
        if not len(found := np.flatnonzero(gaps[:-1] * gaps[1:] <= 0)):
            left, right = self.outline[:, 0].min(), self.outline[:, 0].max()
            raise InputError(
                tr(
                    "The start, x = {x:g} m, is off the track, which reaches from {left:g} m "
                    "to {right:g} m. Choose a start between those.",
                    x=x,
                    left=left,
                    right=right,
                )
            )
        low, high = self.samples[found[0] : found[0] + 2]
        gap = gaps[found[0]]
        return bisect(lambda u: (self.at(u).x - x) * gap <= 0, low, high, halvings=_BITS).after

    def nearest(self, place: ArrayLike) -> float:
        """The u of the track's nearest point to a place."""
        point = np.asarray(place, float)
        u, _ = self._foot(point, self.samples[length(self.outline - point).argmin()])
        return min(max(u, 0.0), self.end)

    def meeting(
        self, place: Array, velocity: Array, gravity: float, until: float, side: int
    ) -> Meeting | None:
        """Where a parabola (§3.4) first meets the track. If it starts on it, it is on `side`."""

        def flown(time: float) -> Array:
            return place + velocity * time - (0, gravity * time**2 / 2)

        time = 0.0
        while time < until:
            here = flown(time)
            distances = length(self.outline - here)
            # Far from the track, a stride as long as the clearance cannot pass through it.
            stride = max(float(distances.min()) - self._gap, self._stride)
            speed = math.hypot(velocity[0], velocity[1] - gravity * time)
            lasts = 2 * stride / (speed + math.sqrt(speed**2 + 2 * gravity * stride))
            later = min(time + lasts, until)
            # Each dip in the distance is a separate stretch of track.
            padded = np.concatenate([[math.inf], distances, [math.inf]])
            dips = (distances <= padded[:-2]) & (distances < padded[2:])
            near = self.samples[dips & (distances < self._stride + self._gap)]
            found = (self._crossing(flown, time, later, u, side) for u in near)
            if meetings := [meeting for meeting in found if meeting]:
                return min(meetings)
            time = later
        return None

    def _crossing(
        self, path: Callable[[float], Array], early: float, late: float, near: float, side: int
    ) -> Meeting | None:
        """Where a short piece of a path passes through the stretch of track round u = `near`."""
        near, offset = self._foot(path(early), near)
        if abs(offset) > self.skin:
            side = 1 if offset > 0 else -1

        def through(time: float) -> bool:
            return side * self._foot(path(time), near)[1] < -self.skin

        if not through(late):
            return None
        time = bisect(through, early, late, halvings=_BITS).after
        u, _ = self._foot(path(time), near)
        touches = 0 <= u <= self.end and math.dist(path(time), self.at(u)[:2]) < 1e3 * self.skin
        return Meeting(time, u, side) if touches else None

    def _foot(self, point: Array, u: float) -> tuple[float, float]:
        """The foot of the perpendicular from a point, near u, and how far left the point is."""
        x, y = point.tolist()
        low, high = -math.inf, math.inf
        for _ in range(60):
            spot = self.at(u)
            along = (x - spot.x) * spot.cos + (y - spot.y) * spot.sin
            offset = (y - spot.y) * spot.cos - (x - spot.x) * spot.sin
            if abs(along) < self.skin:
                break
            # Newton's method, in short steps and within a bracket, or a hairpin would throw it off.
            low, high = (u, high) if along > 0 else (low, u)
            change = along / max(1 - spot.curvature * offset, 0.1) / spot.stretch
            u += min(max(change, -self._stride), self._stride)
            if not low < u < high:
                u = (low + high) / 2 if high - low < math.inf else u
        return float(u), offset


def _cubics(points: Array, chords: Array) -> Array:
    """The coefficients of each span's cubic, lowest power first: (spans, 4, 2).

    The unknowns are the second derivatives at the points, chosen so that the slopes match there.
    The two spans at each end share one cubic, so that a curve is not flattened at its ends.
    """
    count, h = len(points), chords[:, None]
    slopes = np.diff(points, axis=0) / h
    matrix, kinks = np.eye(count), np.zeros((count, 2))
    for n in range(1, count - 1):
        matrix[n, n - 1 : n + 2] = chords[n - 1], 2 * (chords[n - 1] + chords[n]), chords[n]
    kinks[1:-1] = 6 * np.diff(slopes, axis=0)
    if count == 3:
        matrix[0, 1] = matrix[2, 1] = -1
    elif count > 3:
        matrix[0, :3] = chords[1], -chords[0] - chords[1], chords[0]
        matrix[-1, -3:] = chords[-1], -chords[-2] - chords[-1], chords[-2]
    bends = np.linalg.solve(matrix, kinks)
    start, end = bends[:-1], bends[1:]
    powers = points[:-1], slopes - h * (2 * start + end) / 6, start / 2, (end - start) / (6 * h)
    return np.stack(powers, axis=1)
