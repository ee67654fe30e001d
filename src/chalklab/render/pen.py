"""Draws each kind of mark on a Matplotlib renderer, to match what the shaders make of it."""

import math
import re
from functools import cache
from itertools import groupby
from pathlib import Path as File
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from chalklab.drawing.camera import Point, Rect
from chalklab.drawing.colours import Colour
from chalklab.drawing.lettering import BASELINE, runs
from chalklab.drawing.marks import Discs, Fill, Glows, Label, Mark, Picture, Strokes
from chalklab.drawing.shapes import Array
from chalklab.render import fonts
from chalklab.render.glows import glow_pixels

#: Viewers lose their way with coordinates much further than this from the page, in points.
_FAR = 5000.0
#: An SVG only names its font. These stand-ins have nearly Roboto's widths.
_FAMILIES = ["Roboto", "Arial", "Helvetica", "Liberation Sans", "sans-serif"]
_MOST_VECTOR_RAYS = 300


class Pen:
    def __init__(self, renderer: RendererBase, figure: Figure, pane: Rect, size: Point) -> None:
        """`pane` is in the renderer's units from the top left, and `size` is the same in points."""
        self._renderer, self._figure, self._size = renderer, figure, size
        self._zoom, self._top = pane.width / size[0], figure.bbox.height - pane.y
        self._to_page = Affine2D().scale(self._zoom, -self._zoom).translate(pane.x, self._top)
        self._clip = Bbox.from_bounds(pane.x, self._top - pane.height, pane.width, pane.height)
        #: Printer's points to one of ours.
        self._print = self._zoom * 72 / figure.dpi

    def draw(self, mark: Mark) -> None:
        match mark:
            case Discs():
                self._discs(mark)
            case Strokes():
                self._strokes(mark)
            case Glows():
                self._glows(mark)
            case Fill(points, colour):
                self._fill(points[None] if points.ndim == 2 else points, colour)
            case Picture():
                self._picture(mark)
            case Label():
                self._label(mark)

    def _ink(self, colour: Colour = (0, 0, 0, 1), width: float = 0.0) -> Any:
        ink = self._renderer.new_gc()
        ink.set_clip_rectangle(self._clip)
        ink.set_foreground(colour)
        ink.set_linewidth(width * self._print)
        ink.set_snap(False)
        return ink

    def _in_view(self, low: Array, high: Array) -> Array:
        """Which boxes touch the pane. One with a NaN in it does not."""
        return np.asarray(((high >= 0) & (low <= self._size)).all(axis=1))

    def _discs(self, discs: Discs) -> None:
        count = len(discs.centres)
        radius = np.broadcast_to(discs.radius, count)
        colours = np.broadcast_to(discs.colour, (count, 4))
        seen = self._in_view(discs.centres - radius[:, None], discs.centres + radius[:, None])
        for index in np.flatnonzero(seen & (radius > _FAR)):
            self._vast_disc(discs.centres[index], radius[index], discs.ring, tuple(colours[index]))
        if not (seen := seen & (radius <= _FAR)).any():
            return
        centres, radius, colours = discs.centres[seen], radius[seen], colours[seen]
        widths = np.minimum(discs.ring, radius)
        radius = radius - widths / 2
        if len(centres) == 1:
            colour, place = tuple(colours[0]), Affine2D().scale(radius[0]).translate(*centres[0])
            ink, inside = self._ink(colour, widths[0]), None if discs.ring else colour
            self._renderer.draw_path(ink, Path.unit_circle(), place + self._to_page, inside)
            return
        crowd = PathCollection(
            [Path.unit_circle()],
            np.square(radius * self._print),
            offsets=centres,
            offset_transform=self._to_page,
            facecolors="none" if discs.ring else colours,
            edgecolors=colours if discs.ring else "none",
            linewidths=widths * self._print if discs.ring else 0,
        )
        crowd.set(figure=self._figure, transform=Affine2D(), clip_box=self._clip, snap=False)
        crowd.draw(self._renderer)

    def _vast_disc(self, centre: Array, radius: float, ring: float, colour: Colour) -> None:
        """Such as a planet under a cannon: a polygon, with its corners crowded near the pane."""
        x, y = np.divide(self._size, 2) - centre
        angles = math.atan2(y, x) + math.pi * np.linspace(-1, 1, 401) ** 3
        edge = centre + (radius - ring / 2) * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        if ring:
            self._strokes(Strokes(edge[:-1], edge[1:], ring, colour))
        else:
            self._fill(edge[None], colour)

    def _strokes(self, strokes: Strokes) -> None:
        starts, ends, width, colour = strokes[:4]
        seen = self._in_view(np.minimum(starts, ends) - width, np.maximum(starts, ends) + width)
        if not seen.any() or width <= 0:
            return
        starts, ends = starts[seen], ends[seen]
        # The pen stays down from one to the next where they meet, for smooth joints and dashes.
        drawn = np.ones((len(starts), 2), bool)
        drawn[1:, 0] = (starts[1:] != ends[:-1]).any(axis=1)
        codes = np.broadcast_to([Path.MOVETO, Path.LINETO], drawn.shape)[drawn]
        ink = self._ink(colour, width)
        ink.set_joinstyle("round")
        ink.set_capstyle("butt" if strokes.dashed or colour[3] < 1 else "round")
        if strokes.dashed:
            ink.set_dashes(8.7 * self._print, [6.4 * self._print, 4.6 * self._print])
        path = Path(np.stack([starts, ends], axis=1)[drawn], codes)
        self._renderer.draw_path(ink, path, self._to_page)

    def _fill(self, polygons: Array, colour: Colour) -> None:
        if polygons.shape[1] < 3:
            return
        polygons = polygons[self._in_view(polygons.min(axis=1), polygons.max(axis=1))]
        # Where two that turn opposite ways overlapped, there would be a hole.
        x, y = np.moveaxis(polygons, 2, 0)
        backward = (x * np.roll(y, -1, axis=1) - y * np.roll(x, -1, axis=1)).sum(axis=1) < 0
        polygons = np.where(backward[:, None, None], polygons[:, ::-1], polygons)
        vast = np.abs(polygons).max(axis=(1, 2)) > _FAR
        trimmed = (_trimmed(polygon, self._size) for polygon in polygons[vast])
        groups = [polygons[~vast], *(polygon[None] for polygon in trimmed if len(polygon))]
        path = Path.make_compound_path(*map(Path.make_compound_path_from_polys, groups))
        if len(path):
            self._renderer.draw_path(self._ink(colour), path, self._to_page, colour)

    def _glows(self, glows: Glows) -> None:
        """A few thin rays of one hue are lines. Others have to be added up, as pixels."""
        colours = np.broadcast_to(glows.colours, (len(glows.starts), 3))
        strengths = colours.max(axis=1)
        hues = (colours / np.maximum(strengths, 1e-9)[:, None])[strengths > 1e-6]
        if not len(hues):
            return
        thin = np.abs(glows.spread).max() <= glows.width
        if thin and len(hues) <= _MOST_VECTOR_RAYS and np.ptp(hues, axis=0).max() < 0.01:
            for start, end, light in zip(glows.starts, glows.ends, colours, strict=True):
                if (opacity := min(light.max(), 0.999)) > 0.004:
                    red, green, blue = light / light.max()
                    colour = (red, green, blue, opacity)
                    self._strokes(Strokes(start[None], end[None], glows.width, colour))
            return
        zoom = self._zoom * self._renderer.get_image_magnification()
        size = round(self._size[0] * zoom), round(self._size[1] * zoom)
        self._image((0, self._size[1]), glow_pixels(glows, size, zoom)[::-1])

    def _picture(self, picture: Picture) -> None:
        """Only the part in view is kept, with as many pixels as the page has there."""
        corner, opposite = picture.corners
        low, high = np.sort(picture.corners, axis=0).clip(0, self._size)
        zoom = self._zoom * self._renderer.get_image_magnification()
        if not ((high - low) * zoom >= 1).all():
            return
        width, height = np.ceil((high - low) * zoom - 0.01).astype(int).tolist()
        cells = np.array(picture.pixels.shape[1::-1]) / (opposite - corner)
        (x, y), (dx, dy) = ((low[0], high[1]) - corner) * cells, cells / zoom
        filtering = Image.Resampling.BILINEAR if picture.smooth else Image.Resampling.NEAREST
        shown = Image.fromarray(picture.pixels).transform(
            (width, height), Image.Transform.AFFINE, (dx, 0, x, 0, -dy, y), filtering
        )
        self._image((low[0], high[1]), np.asarray(shown))

    def _image(self, bottom_left: Point, rows_upward: Array) -> None:
        x, y = self._to_page.transform(bottom_left)
        if self._renderer.get_image_magnification() == 1:
            x, y = round(x), round(y)
        self._renderer.draw_image(self._ink(), x, y, rows_upward.copy())

    def _label(self, label: Label) -> None:
        """Straight to the renderer, which takes no dollar sign for mathematics."""
        (x, top), ink = label.corner, self._ink(label.colour)
        ink.set_clip_rectangle(None)
        text = "".join(letter if letter.isprintable() else " " for letter in label.text)
        for run, size, drop in runs(text, label.size):
            for file, words in self._stretches(run):
                left, base = self._to_page.transform((x, top + BASELINE * label.size + drop))
                base = self._figure.bbox.height - base if self._renderer.flipy() else base
                font = _font(file, round(size * self._print, 3))
                if words.strip() and file not in (fonts.TEXT_FONT, fonts.SYMBOL_FONT):
                    self._outlines(words, file, size, (x, top + BASELINE * label.size + drop), ink)
                elif words.strip():
                    self._renderer.draw_text(ink, left, base, words, font, 0)
                x += sum(fonts.advance(letter) * size for letter in words)

    def _outlines(self, words: str, file: File, size: float, start: Point, ink: Any) -> None:
        """Text as shapes, since a PDF cannot hold every kind of font that a system has."""
        corners, codes = text_to_path.get_text_path(_font(file, size), words)
        if len(codes):
            scale = size / text_to_path.FONT_SCALE
            place = Affine2D().scale(scale, -scale).translate(*start) + self._to_page
            self._renderer.draw_path(ink, Path(corners, codes), place, ink.get_rgb())

    def _stretches(self, text: str) -> list[tuple[File, str]]:
        """Text in parts that each need one font."""
        if self._figure.canvas.get_default_filetype() == "svg":
            # Its viewer finds fonts for itself, but drops spare spaces.
            return [(fonts.TEXT_FONT, part) for part in re.split("(^ +|  +)", text)]
        return [(file, "".join(letters)) for file, letters in groupby(text, fonts.font_file)]


def _trimmed(polygon: Array, size: Point) -> Array:
    """Cut off along each side of the pane in turn (Sutherland and Hodgman)."""
    for axis, sign, edge in ((0, 1, -9), (1, 1, -9), (0, -1, size[0] + 9), (1, -1, size[1] + 9)):
        following = np.roll(polygon, -1, axis=0)
        here, there = sign * (polygon[:, axis] - edge), sign * (following[:, axis] - edge)
        crosses = (here < 0) != (there < 0)
        share = here / np.where(crosses, here - there, 1)
        corners = np.stack([polygon, polygon + share[:, None] * (following - polygon)], axis=1)
        polygon = corners[np.stack([here >= 0, crosses], axis=1)]
    return polygon


@cache
def _font(file: File, size: float) -> FontProperties:
    return FontProperties(family=_FAMILIES, size=size, fname=file)
