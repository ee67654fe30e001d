"""Grids of values as pictures, and the colour bar that says what they mean."""

import numpy as np

from chalklab.drawing.camera import Box, Rect, is_small
from chalklab.drawing.colours import Theme
from chalklab.drawing.labels import Labels
from chalklab.drawing.marks import Label, Picture
from chalklab.drawing.shapes import Array, Heatmap
from chalklab.text.numbers import fitting_unit, number, unit_text


def pixels(heatmap: Heatmap, theme: Theme) -> Array:
    values, (low, high) = heatmap.values, heatmap.limits
    with np.errstate(all="ignore"):
        levels = (values - np.float32(low)) * np.float32(255 / ((high - low) or 1))
        levels += 0.5
        if (missing := np.isnan(levels)).any():
            levels[missing] = 0
        levels = levels.clip(0, 255, out=levels).astype(np.uint8)
    if not heatmap.ramp:
        return np.dstack([levels, np.full(values.shape[:2], 255, np.uint8)])
    listed, coloured = levels.tobytes(), np.empty((*values.shape, 4), np.uint8)
    # In a browser, `translate` looks up a table many times sooner than `np.take`.
    for channel, table in zip(coloured.reshape(-1, 4).T, theme.ramp(heatmap.ramp).T, strict=True):
        channel[:] = np.frombuffer(listed.translate(table.tobytes()), np.uint8)
    if missing.any():
        coloured[np.isnan(values), 3] = 0
    return coloured


def cell_runs(cells: Array, box: Box) -> Array:
    """The corners of a rectangle for each unbroken run of marked cells in a row of a grid."""
    rows, edges = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    row, left, right = rows[::2], edges[::2], edges[1::2]
    runs = np.array([(left, row), (right, row), (right, row + 1), (left, row + 1)])
    return runs.transpose(2, 0, 1) * np.subtract(box[2:], box[:2]) / cells.shape[::-1] + box[:2]


def draw_colour_bar(page: Labels, heatmap: Heatmap, theme: Theme, place: int) -> None:
    """At the bottom right of the pane, and each further one to its left."""
    (low, high), ink = heatmap.limits, theme.colour("text")
    unit, size = fitting_unit(max(abs(low), abs(high)), heatmap.unit)
    title = f"{heatmap.label} ({unit_text(unit)})" if unit else heatmap.label
    least, large, small, gap = (130.0, 12, 12, 4) if is_small(page.size) else (190.0, 14, 13, 22)
    width, bar = max(least, page.measure(title, large) + 24), 2.5 * large - 10
    height = bar + small + 20
    corner = page.size[0] - (width + 8) * (place + 1), page.size[1] - gap - height
    plate = Rect(*corner, width, height)
    page.plate(plate, theme.colour("panel", 0.9))
    left, right = plate.x + 12, plate.x + width - 12
    page.marks.append(Label((left, plate.y + 4), title, large, ink))
    corners = np.array([(left, plate.y + bar + 11), (right, plate.y + bar)])
    page.marks.append(Picture(corners, theme.ramp(heatmap.ramp)[None], True))
    for fraction in (0, 0.5, 1):
        words = number((low + fraction * (high - low)) / size, 3, trim=True)
        x = left + fraction * (right - left - page.measure(words, small))
        page.marks.append(Label((x, plate.y + bar + 13), words, small, ink))
