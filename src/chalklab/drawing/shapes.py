"""The entries of a display list. Places are in metres; widths and offsets are in screen points."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from chalklab.drawing.camera import Box, Point
from chalklab.drawing.meshes import Material, Surface

Array = NDArray[Any]


class Circles(NamedTuple):
    centres: Array
    radius: Array
    role: str
    hue: Array | None
    at_least: float
    ring: float
    opacity: float


class Segments(NamedTuple):
    starts: Array
    ends: Array
    role: str
    width: float
    dashed: bool
    opacity: float


class Light(NamedTuple):
    """Lines whose `colours`, one row of red, green and blue each, add to what is behind."""

    starts: Array
    ends: Array
    colours: Array
    width: float
    spread: Array


class Polygon(NamedTuple):
    points: Array
    role: str
    opacity: float


class Polygons(NamedTuple):
    """Many convex polygons with the same number of corners: (polygons, corners, 2)."""

    corners: Array
    role: str
    opacity: float


class Heatmap(NamedTuple):
    """Row 0 is at the bottom. With no `ramp`, the values are colours: (rows, columns, 3)."""

    values: Array
    box: Box
    ramp: str
    limits: Point
    label: str
    unit: str
    smooth: bool


class Arrow(NamedTuple):
    start: Array
    end: Array
    role: str
    label: str
    width: float
    opacity: float


class Text(NamedTuple):
    """It sits beside `at`, on the `side` given as a direction with y up, and avoids other text."""

    at: Array
    text: str
    role: str
    side: Point
    size: float
    plate: bool
    given: bool = False


class Ink(NamedTuple):
    """What a hand has drawn over the picture, in points: (pieces, two ends, 2)."""

    ends: Array
    role: str
    width: float


class Ground(NamedTuple):
    level: float


class Solid(NamedTuple):
    """A lit surface, drawn once for each 4×4 matrix in `placements`."""

    surface: Surface
    material: Material
    placements: Array
    refine: bool | None
    grab: bool


class FreeBody(NamedTuple):
    """An inset: one body as a dot, with the forces on it. `largest` gets the longest arrow."""

    title: str
    forces: dict[str, Array]
    largest: float


class Note(NamedTuple):
    """A line of text pinned to the pane's corner. A `swatch` makes it an entry of the key."""

    text: str
    role: str
    swatch: bool
    given: bool = False


Shape = (
    Circles
    | Segments
    | Light
    | Polygon
    | Polygons
    | Heatmap
    | Arrow
    | Text
    | Ground
    | Ink
    | FreeBody
    | Solid
)
