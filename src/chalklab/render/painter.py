"""Paints a canvas with OpenGL 3.3. Each run of like marks is one instanced draw."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import mapbox_earcut
import moderngl
import numpy as np
from PIL import Image

from chalklab.drawing.camera import Rect
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.colours import NIGHT, Theme
from chalklab.drawing.layout import Panes, extent, lay_out
from chalklab.drawing.marks import Discs, Fill, Glows, Label, Mark, Picture, Strokes
from chalklab.drawing.orbit import AnyCamera, OrbitCamera
from chalklab.drawing.shapes import Array
from chalklab.drawing.space import Space, space_of
from chalklab.render import shaders
from chalklab.render.context import Context, Target, is_software
from chalklab.render.fonts import Atlas, text_width
from chalklab.render.smoothing import Smoothing, usual_samples
from chalklab.render.solids import Solids

#: Paint over what is there, and leave the result opaque.
BLEND_OVER = (
    moderngl.SRC_ALPHA,
    moderngl.ONE_MINUS_SRC_ALPHA,
    moderngl.ONE,
    moderngl.ONE_MINUS_SRC_ALPHA,
)
_BLEND_ADD = (moderngl.SRC_ALPHA, moderngl.ONE, moderngl.ZERO, moderngl.ONE)
_MOST_PANES = 8


class Painter:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._software = is_software(context)
        #: How many samples a pixel of a 3D picture has, or 0 for no smoothing.
        self.samples = usual_samples(context)
        self._smoothings: dict[tuple[int, int], Smoothing] = {}
        self._buffer = context.buffer(reserve=1024, dynamic=True)
        self._arrays: dict[shaders.Shader, Any] = {}
        #: The marks that were last painted in each area, and their vertices.
        self._batched: dict[tuple[int, ...], tuple[object, list[tuple[shaders.Shader, Array]]]] = {}
        self._atlas = Atlas()
        self._texture = context.texture((Atlas.SIZE, Atlas.SIZE), 1)

    def paint(
        self,
        target: Target,
        pane: Rect,
        canvas: Canvas,
        camera: AnyCamera,
        theme: Theme,
        captions: bool = True,
    ) -> None:
        """Fill `pane`, given in pixels. The camera's size is the same pane in points."""
        theme = NIGHT if canvas.dark else theme
        marks = lay_out(canvas, camera, theme, text_width, canvas.shows("grid"), captions)
        self.paint_marks(target, pane, marks, camera, theme, space_of(canvas))

    def paint_marks(
        self,
        target: Target,
        pane: Rect,
        marks: Sequence[Mark],
        camera: AnyCamera,
        theme: Theme,
        space: Space,
    ) -> None:
        """As `paint`, for what has been laid out already. The marks must never be changed."""
        x, y, width, height = (round(value) for value in pane)
        if width < 1 or height < 1:
            return
        area = (x, target.size[1] - y - height, width, height)
        smoothing = None
        if self.samples and isinstance(camera, OrbitCamera):
            smoothing = self._smoothing((width, height))
        framebuffer = (smoothing.target if smoothing else target).framebuffer
        framebuffer.use()
        framebuffer.viewport = framebuffer.scissor = (0, 0, width, height) if smoothing else area
        framebuffer.clear(*theme.colour("background"), viewport=framebuffer.viewport)
        self.context.blend_func, self.context.depth_func = BLEND_OVER, "<="
        tests = 0
        if isinstance(camera, OrbitCamera):
            self.solids.paint(framebuffer, space, camera, theme)
            tests = moderngl.DEPTH_TEST
        self.context.enable_only(moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE | tests)
        if self._atlas.crowded:
            self._atlas.clear()
            self._batched.clear()

        zoom = pane.width / camera.size[0]
        painted, batches = self._batched.pop(area, (None, []))
        if painted is not marks:
            batches = [each for mark in marks for each in self._batches(mark, zoom, area[2:])]
        if len(self._batched) >= _MOST_PANES:
            self._batched.clear()
        self._batched[area] = marks, batches
        if self._atlas.changed:
            self._texture.write(self._atlas.image.tobytes())
            self._atlas.changed = False
        self._texture.use(0)
        pictures = (mark for mark in marks if isinstance(mark, Picture))
        # Opaque balls go first, and alone hide what is behind them.
        hiding = [shader is shaders.BALLS and (rows[:, -1] == 1).all() for shader, rows in batches]
        ordered = sorted(zip(hiding, batches, strict=True), key=lambda entry: not entry[0])
        for (hides, shader), run in groupby(ordered, key=lambda entry: (entry[0], entry[1][0])):
            if tests:
                framebuffer.depth_mask = bool(hides)
            tables = [rows for _, (_, rows) in run]
            if shader is shaders.PICTURES:
                for rows in tables:
                    self._draw_picture(next(pictures), rows, (width, height))
            else:
                self._draw(shader, np.concatenate(tables), (width, height))
        framebuffer.depth_mask, self.context.blend_func = True, BLEND_OVER
        if smoothing:
            self._lay_on(target, area, smoothing.texture())

    def _smoothing(self, size: tuple[int, int]) -> Smoothing:
        if size not in self._smoothings:
            # Panes side by side may differ by a pixel. Any more sizes are left from a resize.
            if len(self._smoothings) >= 4:
                self._smoothings.pop(next(iter(self._smoothings))).release()
            self._smoothings[size] = Smoothing(self.context, size, self.samples)
        return self._smoothings[size]

    def _lay_on(self, target: Target, area: tuple[int, int, int, int], texture: Any) -> None:
        target.framebuffer.use()
        target.framebuffer.viewport = target.framebuffer.scissor = area
        self.context.enable_only(moderngl.NOTHING)
        rows, (width, height) = _rows(1, 8, 1), texture.size
        rows[0, :4] = 0, height, width, 0  # Its first row is its lowest.
        texture.use(0)
        self._draw(shaders.PICTURES, rows, texture.size)

    def photograph(self, target: Target, panes: Panes, theme: Theme) -> Image.Image:
        """A picture that fills `target`."""
        for pane, canvas, camera in panes:
            pixels = pane.scaled(target.size[0] / extent(panes)[0])
            self.paint(target, pixels, canvas, camera, theme)
        return target.capture()

    @cached_property
    def solids(self) -> Solids:
        return Solids(self.context)

    def _batches(
        self, mark: Mark, zoom: float, size: tuple[int, int]
    ) -> list[tuple[shaders.Shader, Array]]:
        match mark:
            case Discs(centres, radius, colour, ring, depth):
                rows = _rows(len(centres), 8, colour)
                rows[:, :2], rows[:, 2], rows[:, 3] = centres * zoom, radius * zoom, ring * zoom
                if depth is None:
                    return self._disc_batches(rows, size)
                rows[:, 3] = depth
                return [(shaders.BALLS, rows)]
            case Strokes(starts, ends, width, colour, dashed, depth):
                rows = _rows(len(starts), 13, colour)
                rows[:, 7:9] = -1 if depth is None else depth
                rows[:, :2], rows[:, 2:4], rows[:, 4] = starts * zoom, ends * zoom, width * zoom / 2
                if dashed:
                    lengths = np.hypot(*(ends - starts).T) * zoom
                    rows[:, 5], rows[:, 6] = 11 * zoom, (lengths.cumsum() - lengths) % (11 * zoom)
                return [(shaders.STROKES, rows)]
            case Glows(starts, ends, width, colours, spread):
                rows = _rows(len(starts), 11, 1)
                rows[:, :2], rows[:, 2:4], rows[:, 4:6] = starts * zoom, ends * zoom, spread * zoom
                rows[:, 6], rows[:, 7:10] = max(width * zoom, 1), colours * width * zoom
                return [(shaders.GLOWS, rows)]
            case Picture(corners):
                rows = _rows(1, 8, 1)
                rows[0, :4] = corners.ravel() * zoom
                return [(shaders.PICTURES, rows)]
            case Fill(points, colour) if points.ndim == 3:
                fan = [(0, n, n + 1) for n in range(1, points.shape[1] - 1)]
                rows = _rows(len(points) * 3 * len(fan), 6, colour)
                rows[:, :2] = points[:, fan].reshape(-1, 2) * zoom
                return [(shaders.FILLS, rows)]
            case Fill(points, colour):
                ring_ends = np.array([len(points)], np.uint32)
                corners = mapbox_earcut.triangulate_float64(points.astype(float), ring_ends)
                rows = _rows(len(corners), 6, colour)
                rows[:, :2] = points[corners] * zoom
                return [(shaders.FILLS, rows)]
            case Label((x, y), text, text_size, colour):
                quads = self._atlas.quads(text, round(text_size * zoom, 2))
                rows = _rows(len(quads), 10, colour)
                rows[:, :6] = quads
                rows[:, :2] += round(x * zoom), round(y * zoom)
                return [(shaders.GLYPHS, rows)]

    def _disc_batches(
        self, rows: Array, size: tuple[int, int]
    ) -> list[tuple[shaders.Shader, Array]]:
        if (large := (rows[:, 3] > 0) & (rows[:, 2] > 40)).any():
            return [*self._disc_batches(rows[~large], size), (shaders.RINGS, rows[large])]
        if not self._software or len(rows) < 200:
            return [(shaders.DISCS, rows)]
        # A sprite vanishes when its centre leaves the pane, and cannot be large.
        outside = np.maximum(-rows[:, :2], rows[:, :2] - size).max(axis=1)
        as_sprite = (outside < 0) & (rows[:, 2] < 30)
        rest = ~as_sprite & (outside < rows[:, 2])
        return [(shaders.SPRITES, rows[as_sprite]), (shaders.DISCS, rows[rest])]

    def _draw_picture(self, picture: Picture, rows: Array, size: tuple[float, float]) -> None:
        pixels = np.ascontiguousarray(picture.pixels)
        texture = self.context.texture(pixels.shape[1::-1], 4, pixels)
        texture.repeat_x = texture.repeat_y = False
        texture.filter = (moderngl.LINEAR if picture.smooth else moderngl.NEAREST,) * 2
        texture.use(0)
        self._draw(shaders.PICTURES, rows, size)
        texture.release()
        self._texture.use(0)

    def _draw(self, shader: shaders.Shader, rows: Array, size: tuple[float, float]) -> None:
        if not len(rows):
            return
        if shader not in self._arrays:
            program = self.context.program(shader.vertex, shader.fragment)
            content = [(self._buffer, shader.layout, *shader.attributes)]
            self._arrays[shader] = self.context.vertex_array(program, content)
        array = self._arrays[shader]
        array.program["pane"] = size
        self._buffer.orphan(rows.nbytes)
        self._buffer.write(rows)
        self.context.blend_func = _BLEND_ADD if shader is shaders.GLOWS else BLEND_OVER
        if shader.layout.endswith("/i"):
            array.render(moderngl.TRIANGLE_STRIP, vertices=shader.corners, instances=len(rows))
        else:
            mode = moderngl.POINTS if shader is shaders.SPRITES else moderngl.TRIANGLES
            array.render(mode, vertices=len(rows))


def _rows(count: int, columns: int, colour: Any) -> Array:
    """A vertex table whose last four columns are the colour."""
    rows = np.zeros((count, columns), np.float32)
    rows[:, -4:] = colour
    return rows
