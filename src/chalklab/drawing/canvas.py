"""What a scene draws on."""

import math
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from chalklab.drawing.camera import Box, Places, Point
from chalklab.drawing.colours import RAMPS, ROLES
from chalklab.drawing.meshes import Material, Surface
from chalklab.drawing.shapes import (
    Array,
    Arrow,
    Circles,
    FreeBody,
    Ground,
    Heatmap,
    Light,
    Note,
    Polygon,
    Polygons,
    Segments,
    Shape,
    Solid,
    Text,
)
from chalklab.errors import choose

# A digit in a subscript, as in m_1, is part of a name.
_FIGURE = re.compile(r"(?<!_)\d")


class Given(str):
    """Text whose numbers are a problem's data or a scale, and so stay when results are hidden."""


class Canvas:
    """Collects shapes, back to front. Places are in metres, and a `role` picks the theme's colour.

    Where a thing has a true colour, as light does, the role can be that: "#ff8000".

    `point` is the length in metres of one screen point, for things that keep their size under zoom.
    `pointer` is where the mouse is, if it is over the scene. In a 3D scene places have three
    coordinates, circles are balls, and `solid` adds lit surfaces. While it is `hurried`, the mouse
    button is down, and a costly picture may be drawn roughly. `view` is what a 2D window shows.
    """

    def __init__(
        self,
        point: float = 0.01,
        pointer: Any = None,
        overlays: Collection[str] = (),
        dimensions: int = 2,
        hurried: bool = False,
        view: Box | None = None,
        narrow: bool = False,
    ) -> None:
        self.hurried, self.view = hurried, view
        #: Whether the pane is upright or nearly square, as on a phone.
        self.narrow = narrow
        self.dimensions = dimensions
        self.point = point
        self.pointer = pointer
        self._overlays = overlays
        self.shapes: list[Shape] = []
        self.notes: list[Note] = []
        self.alerts: list[str] = []
        #: Those of the shapes that only serve the hand, and so are left out of a saved picture.
        self.aids: list[Shape] = []
        #: The middle of what is left without them, if that is not the middle of the frame.
        self.middle: Point | None = None
        #: Set this to have a dark ground, and colours that suit it, in every theme.
        self.dark = False

    def copy(self) -> "Canvas":
        """One to draw more on."""
        other = Canvas(self.point, self.pointer, self._overlays, self.dimensions)
        other.shapes, other.notes, other.alerts = self.shapes[:], self.notes[:], self.alerts[:]
        other.aids, other.middle, other.dark = self.aids[:], self.middle, self.dark
        other.narrow = self.narrow
        return other

    def without_aids(self) -> "Canvas":
        other, aids = self.copy(), set(map(id, self.aids))
        other.shapes = [shape for shape in self.shapes if id(shape) not in aids]
        return other

    def without_figures(self, keep_givens: bool = False) -> "Canvas":
        """The same picture with no number written on it, for when results are kept from view."""
        other = self.copy()
        shapes = [_unnumbered(shape, keep_givens) for shape in self.shapes]
        other.shapes = [shape for shape in shapes if shape is not None]
        other.notes = [note for note in self.notes if not _tells(note, keep_givens)]
        other.alerts = [re.sub(r"[-−]?\d[\d.,]*(e[-−+]?\d+)?", "…", text) for text in self.alerts]
        return other

    def shows(self, overlay: str) -> bool:
        return overlay in self._overlays

    def circles(
        self,
        centres: Places,
        radius: ArrayLike,
        role: str = "body",
        *,
        hue: ArrayLike | None = None,
        at_least: float = 0.7,
        ring: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        """Discs `at_least` so many points in radius, or rings. A `hue` (0 to 1) beats the role."""
        hues = None if hue is None else np.array(hue, float, ndmin=1)
        radii = np.array(radius, float)
        self.shapes.append(
            Circles(self._points(centres), radii, _known(role), hues, at_least, ring, opacity)
        )

    def line(
        self,
        points: Places,
        role: str = "text",
        *,
        width: float = 2.0,
        dashed: bool = False,
        closed: bool = False,
        opacity: float = 1.0,
    ) -> None:
        path = self._points(points)
        if closed:
            path = np.concatenate([path, path[:1]])
        self.shapes.append(Segments(path[:-1], path[1:], _known(role), width, dashed, opacity))

    def segments(
        self,
        starts: Places,
        ends: Places,
        role: str = "text",
        *,
        width: float = 2.0,
        opacity: float = 1.0,
    ) -> None:
        shape = Segments(
            self._points(starts), self._points(ends), _known(role), width, False, opacity
        )
        self.shapes.append(shape)

    def light(
        self,
        starts: Places,
        ends: Places,
        colours: ArrayLike,
        width: float = 2.0,
        spread: ArrayLike = (0.0, 0.0),
    ) -> None:
        """Soft 2D lines, each with its own red, green and blue. They add up where they cross.

        A line's light can be `spread` over a band, so many metres wide at its start and its end.
        Opposite signs make it pass through a focus.
        """
        paint, band = np.array(colours, float).reshape(-1, 3), np.array(spread, float)
        self.shapes.append(Light(self._points(starts), self._points(ends), paint, width, band))

    def polygon(self, points: Places, role: str = "solid", *, opacity: float = 1.0) -> None:
        self.shapes.append(Polygon(self._points(points), _known(role), opacity))

    def polygons(self, corners: Places, role: str = "solid", *, opacity: float = 1.0) -> None:
        """Many convex ones at once: (polygons, corners, 2)."""
        self.shapes.append(Polygons(np.array(corners, float), _known(role), opacity))

    def heatmap(
        self,
        values: ArrayLike,
        box: Box,
        ramp: str,
        limits: Point,
        label: str = "",
        unit: str = "",
        *,
        smooth: bool = True,
    ) -> None:
        """A grid of values over a box, row 0 at the bottom. NaN is left clear.

        The `ramp` is "heat", "size" or "signed". With a `label`, it gets a colour bar.
        """
        grid, ramp = np.array(values, np.float32, ndmin=2), choose("ramp", ramp, RAMPS)
        self.shapes.append(Heatmap(grid, box, ramp, limits, label, unit, smooth))

    def image(self, colours: ArrayLike, box: Box, *, smooth: bool = True) -> None:
        """True colours from 0 to 1, as (rows, columns, 3), row 0 at the bottom."""
        self.shapes.append(Heatmap(np.array(colours, np.float32), box, "", (0, 1), "", "", smooth))

    def rectangle(
        self, corner: Point, opposite: Point, role: str = "solid", *, opacity: float = 1.0
    ) -> None:
        (left, bottom), (right, top) = corner, opposite
        self.polygon([corner, (right, bottom), opposite, (left, top)], role, opacity=opacity)

    def arrow(
        self,
        start: ArrayLike,
        vector: ArrayLike,
        role: str,
        label: str = "",
        *,
        width: float = 3.0,
        opacity: float = 1.0,
    ) -> None:
        tail = self._points(start)[0]
        self.shapes.append(
            Arrow(tail, tail + self._points(vector)[0], _known(role), label, width, opacity)
        )

    def text(
        self,
        at: ArrayLike,
        text: str,
        role: str = "text",
        *,
        side: Point = (0, 1),
        size: float = 15,
        plate: bool = False,
    ) -> None:
        """A label on one `side` of a place, or on it with (0, 0). `F_net` makes a subscript.

        A `plate` behind it keeps it legible over other things.
        """
        place, given = self._points(at)[0], type(text) is Given
        self.shapes.append(Text(place, str(text), _known(role), side, size, plate, given))

    def solid(
        self,
        surface: Surface,
        material: Material,
        placements: ArrayLike | None = None,
        *,
        refine: bool | None = False,
        grab: bool = False,
    ) -> None:
        """A surface that casts shadows, drawn as it is, or once for each 4×4 of `placements`.

        To `refine` is to tessellate, given OpenGL 4; None does so only on a graphics card. A press
        on a surface to `grab` goes to the scene's actions, where elsewhere it turns the camera.
        """
        matrices = np.array(np.eye(4) if placements is None else placements, float).reshape(
            -1, 4, 4
        )
        if len(matrices):
            self.shapes.append(Solid(surface, material, matrices, refine, grab))

    def ground(self, level: float = 0.0) -> None:
        self.shapes.append(Ground(level))

    def free_body(self, title: str, forces: Mapping[str, ArrayLike]) -> None:
        """A free-body diagram in the corner, from each force's symbol and its vector in newtons."""
        vectors = {name: np.asarray(force, float).take([0, -1]) for name, force in forces.items()}
        sizes = [math.hypot(*vector.tolist()) for vector in vectors.values()]
        self.shapes.append(FreeBody(title, vectors, max(sizes, default=0.0)))

    def note(self, text: str, role: str = "text", *, swatch: bool = False) -> None:
        """A line of text in the corner of the view."""
        self.notes.append(Note(str(text), _known(role), swatch, type(text) is Given))

    def alert(self, text: str) -> None:
        """Something that the user needs to be told now."""
        self.alerts.append(text)

    def _points(self, points: Places) -> Array:
        # A copy: the simulation may move on while this list is being painted.
        return np.array(points, float).reshape(-1, self.dimensions)


def _tells(words: Text | Note, keep_givens: bool) -> bool:
    return bool(_FIGURE.search(words.text)) and not (keep_givens and words.given)


def _unnumbered(shape: Shape, keep_givens: bool) -> Shape | None:
    if isinstance(shape, FreeBody) or (isinstance(shape, Text) and _tells(shape, keep_givens)):
        return None
    if isinstance(shape, Heatmap) or (isinstance(shape, Arrow) and _FIGURE.search(shape.label)):
        return shape._replace(label="")
    return shape


@lru_cache(maxsize=1024)
def _known(role: str) -> str:
    is_colour = role in ROLES or re.fullmatch("#[0-9a-fA-F]{6}", role)
    return role if is_colour else choose("colour role", role, sorted(ROLES))
