"""Circles and lines of a 3D picture, projected with their depths; and what a pointer is on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from chalklab.drawing import shapes
from chalklab.drawing.camera import Point
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.orbit import NEAR, OrbitCamera, Point3


def balls(
    listed: Sequence[shapes.Circles], camera: OrbitCamera
) -> Iterator[tuple[shapes.Array, shapes.Array, shapes.Array | None]]:
    """The centres, radii and depths of each, which are worked out for all in one go.

    Full discs are shaded as balls. Rings are marks for the eye, and nothing hides them.
    """
    view = camera.to_view(np.concatenate([each.centres for each in listed]))
    rows, (size, least) = _rows(len(each.centres) for each in listed), np.empty((2, len(view)))
    for each, own in zip(listed, rows, strict=True):
        size[own], least[own] = each.radius, each.at_least
    ahead, centres = np.maximum(view[:, 2], NEAR), camera.project(view)
    radius = (size / camera.distance / ahead * camera.focal_length).clip(least, 1e5)
    depth = camera.depth(ahead - radius * ahead / camera.focal_length)
    for each, own in zip(listed, rows, strict=True):
        yield centres[own], radius[own], None if each.ring else depth[own]


def strokes(
    listed: Sequence[shapes.Segments], camera: OrbitCamera
) -> Iterator[tuple[shapes.Array, shapes.Array, shapes.Array]]:
    """The starts, ends and depths of each, which are worked out for all in one go."""
    starts, ends = (np.concatenate([each[end] for each in listed]) for end in (0, 1))
    view, rows = camera.to_view([starts, ends]), _rows(len(each.starts) for each in listed)
    if not (ahead := view[..., 2] > NEAR).all():
        seen = ahead[0] | ahead[1]
        rows = _rows(int(np.count_nonzero(seen[own])) for own in rows)
        view = view.compress(seen, axis=1)
        _cut_at_the_eye(view)
    starts, ends = camera.project(view)
    depth = np.stack(tuple(camera.depth(view[..., 2])), axis=1)
    for own in rows:
        yield starts[own], ends[own], depth[own]


def _rows(lengths: Iterable[int]) -> list[slice]:
    """Where each of several arrays lies, once they are joined."""
    return [slice(*pair) for pair in pairwise(accumulate(lengths, initial=0))]


def _cut_at_the_eye(ends: shapes.Array) -> None:
    """Shorten the segments, given as (2, segments, 3), that pass behind it."""
    for this, other in (ends, ends[::-1]):
        cut = np.flatnonzero(this[:, 2] < NEAR)
        behind = this[cut]
        span = other[cut] - behind
        this[cut] = behind + span * (NEAR - behind[:, 2:]) / span[:, 2:]


def pick(
    canvas: Canvas, camera: OrbitCamera, point: Point, any_surface: bool = False
) -> Point3 | None:
    """The nearest place under a point of the screen, on a surface that can be grabbed, or any."""
    eye = camera.eye
    direction, nearest = camera.to_world(point) - eye, np.inf
    for solid in canvas.shapes:
        if isinstance(solid, shapes.Solid) and (solid.grab or any_surface):
            for undo in np.linalg.pinv(solid.placements):
                origin = undo[:3] @ np.append(eye, 1)
                nearest = min(nearest, solid.surface.first_hit(origin, undo[:3, :3] @ direction))
    if nearest == np.inf:
        return None
    x, y, z = (eye + nearest * direction).tolist()
    return x, y, z
