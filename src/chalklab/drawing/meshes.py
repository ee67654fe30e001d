"""Triangle surfaces for 3D scenes, and what they are made of.

The renderer keeps a surface, or an image, on the graphics card for as long as the same object is
drawn. So make unchanging ones once, and never alter one in place.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Material:
    """Its `colour` (0 to 1), or else that of its `role`, times any texture and vertex colours.

    Images are uint8 with row 0 at the top, where v = 1, and they repeat. `texture` and `normal_map`
    are (rows, columns, 3), and `bump_map` is (rows, columns). With no normal map, the slopes of the
    bump map serve. Tessellation, where it is on, rounds the surface toward its normals, and lifts
    it by `displacement` (in the surface's units) where the bump map is white.
    """

    role: str = "solid"
    colour: tuple[float, float, float] | None = None
    texture: Array | None = None
    normal_map: Array | None = None
    bump_map: Array | None = None
    bump_strength: float = 1.0
    displacement: float = 0.0
    gloss: float = 0.25
    #: The pale rim that cloth has.
    sheen: float = 0.0


@dataclass(frozen=True, eq=False)
class Surface:
    """Vertex arrays have a row each. With no `normals` it is faceted. Both sides are lit."""

    vertices: Array
    triangles: Array
    normals: Array | None = None
    uv: Array | None = None
    colours: Array | None = None
    #: Sealed, and wound anticlockwise from outside, so that its far side need not be drawn.
    closed: bool = False

    @cached_property
    def bounds(self) -> tuple[Array, float]:
        """The centre and radius of a ball that holds it."""
        low, high = self.vertices.min(axis=0), self.vertices.max(axis=0)
        return (low + high) / 2, float(np.linalg.norm(high - low)) / 2

    def first_hit(self, origin: Array, direction: Array) -> float:
        """How many times `direction` a ray goes before it meets the surface, or infinity."""
        a, b, c = np.moveaxis(self.vertices[self.triangles], 1, 0)
        normal, swept = np.cross(b - a, c - a), np.cross(origin - a, direction)
        with np.errstate(all="ignore"):
            facing = -(normal @ direction)
            u, v = np.vecdot(c - a, swept) / facing, -np.vecdot(b - a, swept) / facing
            far = np.vecdot(origin - a, normal) / facing
            return float(
                far.min(where=(u >= 0) & (v >= 0) & (u + v <= 1) & (far > 0), initial=np.inf)
            )


def smooth_normals(vertices: Array, triangles: Array) -> Array:
    """At each vertex, the mean of the triangles' normals, weighted by their areas."""
    a, b, c = np.moveaxis(vertices[triangles], 1, 0)
    faces = np.repeat(np.cross(b - a, c - a), 3, axis=0)
    corners = triangles.ravel().astype(np.intp)  # Where that has 32 bits, bincount takes no wider.
    sums = np.stack([np.bincount(corners, axis, len(vertices)) for axis in faces.T], axis=1)
    return sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-300)


def grid_triangles(rows: int, columns: int) -> Array:
    """Two triangles for each square of a grid of vertices that is listed row by row."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return (corner + (0, 1, columns + 1, 0, columns + 1, columns)).reshape(-1, 3)


def lathe(profile: Any, sides: int = 48, smooth: bool = False) -> Surface:
    """Turn an outline of (radius, z) about the z axis, listed from the bottom up.

    Its corners stay sharp unless it is `smooth`. u goes round, and v along the outline.
    """
    outline = np.asarray(profile, float)
    if smooth:
        slopes = np.gradient(outline, axis=0)
    else:
        slopes = np.repeat(np.diff(outline, axis=0), 2, axis=0)
        outline = np.repeat(outline, 2, axis=0)[1:-1]
    turn = np.linspace(0, 2 * np.pi, sides + 1)

    def swept(radius: Array, height: Array) -> Array:
        rings = np.outer(radius, np.cos(turn)), np.outer(radius, np.sin(turn))
        return np.stack([*rings, np.outer(height, np.ones(sides + 1))], axis=-1).reshape(-1, 3)

    slopes = slopes / np.linalg.norm(slopes, axis=1, keepdims=True)
    uv = np.meshgrid(turn / (2 * np.pi), np.linspace(0, 1, len(outline)))
    return Surface(
        swept(*outline.T),
        grid_triangles(len(outline), sides + 1),
        swept(slopes[:, 1], -slopes[:, 0]),
        np.stack(uv, axis=-1).reshape(-1, 2),
    )


def placement(at: Any = (0, 0, 0), turn: Any = None, scale: Any = 1.0) -> Array:
    """The 4×4 matrix that scales (by one number, or three), turns (by a 3×3), and then moves."""
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) if turn is None else np.asarray(turn)) * scale
    matrix[:3, 3] = at
    return matrix


def rod_placement(start: Any, end: Any, radius: float) -> Array:
    """Places `ROD` between two points."""
    along = np.subtract(end, start)
    across = np.cross(along, np.eye(3)[np.argmin(np.abs(along))])
    sides = np.array([across, np.cross(along, across)])
    sides *= radius / (np.linalg.norm(sides, axis=1, keepdims=True) + 1e-300)
    return placement(start, np.column_stack([*sides, along]))


_HALF_TURN = np.linspace(0, np.pi, 25)
#: Of radius 1. The rod runs from z = 0 to 1.
BALL = lathe(np.stack([np.sin(_HALF_TURN), -np.cos(_HALF_TURN)], axis=1), smooth=True)
ROD = lathe([(0, 0), (1, 0), (1, 1), (0, 1)], sides=32)
