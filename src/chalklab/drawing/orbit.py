"""The 3D camera. It circles a focus, with z up, and answers to the same calls as the 2D one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalklab.drawing.camera import FARTHEST, Box, Camera, Places, Point

Array = NDArray[Any]
Point3 = tuple[float, float, float]

HALF_VIEW = math.radians(14)
#: What can be seen, in distances to the focus.
NEAR, FAR = 0.02, 200.0


class Volume(NamedTuple):
    """A ball of space to keep in view. A scene whose `frame` is one of these is drawn in 3D.

    It is first seen from `azimuth` degrees round from +x, and `elevation` degrees above the level.
    """

    centre: Point3
    radius: float
    azimuth: float = -60.0
    elevation: float = 22.0

    @property
    def size(self) -> float:
        return 2 * self.radius

    def union(self, other: "Volume") -> "Volume":
        apart = math.dist(self.centre, other.centre)
        if apart <= abs(self.radius - other.radius):
            return max(self, other, key=lambda volume: volume.radius)
        radius = (apart + self.radius + other.radius) / 2
        x, y, z = (
            self.centre + np.subtract(other.centre, self.centre) * (radius - self.radius) / apart
        )
        return self._replace(centre=(x, y, z), radius=radius)


@dataclass(frozen=True)
class OrbitCamera:
    focus: Point3
    distance: float
    azimuth: float
    elevation: float
    size: Point

    @property
    def focal_length(self) -> float:
        return self.size[1] / 2 / math.tan(HALF_VIEW)

    @property
    def scale(self) -> float:
        """Points to the metre, at the focus."""
        return self.focal_length / self.distance

    @cached_property
    def axes(self) -> Array:
        """Rows: the screen's right, its up, and out of it toward the viewer."""
        x, y = math.cos(self.azimuth), math.sin(self.azimuth)
        level, rise = math.cos(self.elevation), math.sin(self.elevation)
        up = (-rise * x, -rise * y, x * level * x + y * level * y)
        return np.array([(-y, x, 0.0), up, (x * level, y * level, rise)])

    @property
    def eye(self) -> Array:
        return self.focus + self.distance * self.axes[2]

    def to_view(self, points: Places) -> Array:
        """Right, up and ahead of the eye, in distances to the focus, so that any scale will do."""
        # Here and below, x, y and z are taken in turn: NumPy is slow to work along a short axis.
        offset = np.array(points, float)
        for axis, middle in enumerate(self.focus):
            offset[..., axis] -= middle
        view = offset / self.distance @ self.axes.T
        view[..., 2] = 1 - view[..., 2]
        return view

    def project(self, view: Array) -> Array:
        """From `to_view` to the screen. What is behind the eye goes far off it."""
        ahead, screen = np.maximum(view[..., 2], NEAR / 2), np.empty((*view.shape[:-1], 2))
        screen[..., 0] = view[..., 0] / ahead * self.focal_length
        screen[..., 1] = view[..., 1] / ahead * -self.focal_length
        screen.clip(-FARTHEST, FARTHEST, out=screen)
        screen[view[..., 2] < NEAR / 2] = -FARTHEST
        screen[..., 0] += self.size[0] / 2
        screen[..., 1] += self.size[1] / 2
        return screen

    def to_screen(self, points: Places) -> Array:
        return self.project(self.to_view(points))

    def point_to_screen(self, point: Sequence[float]) -> Point:
        """For a single point, plain numbers cost a tenth as much as an array."""
        x, y, z = [(a - b) / self.distance for a, b in zip(point, self.focus, strict=True)]
        right, up, out = [x * a + y * b + z * c for a, b, c in self.axes.tolist()]
        across = down = -FARTHEST
        if not 1 - out < NEAR / 2:
            across = min(max(right / (1 - out) * self.focal_length, -FARTHEST), FARTHEST)
            down = min(max(up / (1 - out) * -self.focal_length, -FARTHEST), FARTHEST)
        return across + self.size[0] / 2, down + self.size[1] / 2

    @staticmethod
    def depth(ahead: Array) -> Array:
        """As OpenGL counts it, from -1 to 1. Nothing is too far to be drawn."""
        return np.minimum(
            (FAR + NEAR - 2 * FAR * NEAR / np.maximum(ahead, NEAR)) / (FAR - NEAR), 0.99999
        )

    def matrix(self) -> Array:
        """Takes (place - focus) / distance to OpenGL's clip space."""
        view = np.eye(4)
        view[:3, :3], view[2, 3] = self.axes, -1
        lens = np.diag(
            [2 * self.focal_length / self.size[0], 2 * self.focal_length / self.size[1], 0, 0]
        )
        lens[2, 2:], lens[3, 2] = np.array([FAR + NEAR, 2 * FAR * NEAR]) / (NEAR - FAR), -1
        return lens @ view

    def to_world(self, point: Point, beside: Places | None = None) -> Point3:
        """The place under a point of the screen, as deep as `beside`, or else as the focus."""
        ahead = 1.0 if beside is None else float(self.to_view(beside)[2])
        right, down = (np.subtract(point, np.divide(self.size, 2))) / self.focal_length
        x, y, z = (
            self.eye + np.array([right, -down, -1]) @ self.axes * ahead * self.distance
        ).tolist()
        return x, y, z

    def orbited(self, dx: float, dy: float) -> "OrbitCamera":
        elevation = min(max(self.elevation + dy / 160, -1.55), 1.55)
        return replace(self, azimuth=self.azimuth - dx / 160, elevation=elevation)

    def panned(self, dx: float, dy: float) -> "OrbitCamera":
        return replace(self, focus=self.to_world((self.size[0] / 2 - dx, self.size[1] / 2 - dy)))

    def zoomed(self, factor: float, about: Point) -> "OrbitCamera":
        """A dolly toward the focus."""
        return replace(self, distance=self.distance / factor)

    def toward(self, goal: Any, fraction: float) -> "OrbitCamera":
        """It keeps its own direction, which is the user's to choose."""
        x, y, z = (a + (b - a) * fraction for a, b in zip(self.focus, goal.focus, strict=True))
        distance = self.distance + (goal.distance - self.distance) * fraction
        return OrbitCamera((x, y, z), distance, self.azimuth, self.elevation, goal.size)


Region = Box | Volume
AnyCamera = Camera | OrbitCamera


def camera_for(region: Region, size: Point, margin: float = 34.0) -> AnyCamera:
    if isinstance(region, Box):
        return Camera.fit(region, size, margin)
    distance = (region.radius or 1.0) / math.sin(HALF_VIEW) * max(1, size[1] / size[0])
    angles = math.radians(region.azimuth), math.radians(region.elevation)
    return OrbitCamera(region.centre, distance, *angles, size)
