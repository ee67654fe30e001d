"""Cutting a model's faces into triangles, and finding which way its surface faces."""

from collections.abc import Callable
from functools import cache

import numpy as np

from chalklab.drawing.meshes import Array, smooth_normals
from chalklab.formats.ears import clip_ears

#: Faces that meet at a sharper turn than this keep their edge.
CREASE = np.radians(50)


def unit_sized(vertices: Array) -> Array:
    """Scaled exactly, by a power of two, so that areas neither overflow nor vanish."""
    return np.ldexp(vertices, -np.frexp(np.abs(vertices).max(initial=0))[1])


def triangulate(vertices: Array, corners: Array, sides: Array) -> tuple[Array, Array]:
    """Rows of three places in `corners`, and the face of each row, in the faces' order.

    `corners` lists each face's vertices in turn, and `sides` says how many each face has.
    Triangles wind as their faces do. Those with no area are left out.
    """
    vertices, starts = unit_sized(vertices), np.cumsum(sides) - sides
    pieces = [np.empty((0, 3), int)]
    for count in np.unique(sides[sides >= 3]):
        rings = starts[sides == count, None] + np.arange(count)
        pieces += [rings] if count == 3 else _cut(rings, vertices[corners[rings]])
    triangles = np.concatenate(pieces)
    triangles = triangles[_areas(vertices[corners[triangles]]).any(axis=1)]
    faces = np.repeat(np.arange(len(sides)), sides)[triangles[:, 0]]
    order = np.argsort(faces, kind="stable")
    return triangles[order], faces[order]


def _areas(triangles: Array) -> Array:
    """Along each triangle's normal, and twice its area long."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _cut(rings: Array, places: Array) -> list[Array]:
    """Faces that all have the same number of sides. `places` is (faces, sides, 3)."""
    places = places - places[:, :1]
    following = np.roll(places, -1, axis=1)
    normals, edges = np.cross(places, following).sum(axis=1), following - places
    turns = np.vecdot(np.cross(np.roll(edges, 1, axis=1), edges), normals[:, None])
    if rings.shape[1] == 4:
        # The cut must start from a corner that is dented or straight, if there is one.
        dented = turns <= 0
        odd = dented[:, 1::2].any(axis=1) & ~dented[:, ::2].any(axis=1)
        return [_fans(np.where(odd[:, None], np.roll(rings, -1, axis=1), rings))]
    convex = (turns > 0).all(axis=1)
    others = zip(rings[~convex], places[~convex], normals[~convex], strict=True)
    return [_fans(rings[convex]), *(ring[_ears(outline, up)] for ring, outline, up in others)]


def _fans(rings: Array) -> Array:
    second = np.arange(1, rings.shape[1] - 1)
    return rings[:, np.stack([0 * second, second, second + 1], axis=1)].reshape(-1, 3)


def _ears(outline: Array, normal: Array) -> Array:
    """Cut a concave face as it is seen along the axis nearest its normal."""
    axis = np.abs(normal).argmax()
    flat = np.ascontiguousarray(outline[:, [(axis + 1) % 3, (axis + 2) % 3]])
    ears = _ear_cutter()(flat)
    backward = _areas(outline[ears])[:, axis] * np.sign(normal[axis]) < 0
    return np.where(backward[:, None], ears[:, ::-1], ears)


@cache
def _ear_cutter() -> Callable[[Array], Array]:
    try:
        from mapbox_earcut import triangulate_float64
    except ImportError:  # It is far quicker, but a browser does not have it.
        return clip_ears
    return lambda flat: triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3)


def creased_normals(vertices: Array, triangles: Array) -> tuple[Array, Array]:
    """Unit normals, and which of them each corner of each triangle takes.

    The corners at a vertex share a normal as far as gentle edges join their triangles.
    """
    vertices = unit_sized(vertices)
    facing = _areas(vertices[triangles])
    facing /= np.linalg.norm(facing, axis=1, keepdims=True) + 1e-300
    vertex = triangles.ravel().astype(np.int64)
    tails = np.arange(len(vertex))
    heads = np.roll(tails.reshape(-1, 3), -1, axis=1).ravel()
    rising = vertex[tails] < vertex[heads]
    low, high = np.where(rising, tails, heads), np.where(rising, heads, tails)
    edges = vertex[low] * len(vertices) + vertex[high]
    order = np.argsort(edges, kind="stable")
    shared = np.flatnonzero(np.diff(edges[order]) == 0)
    one, other = order[shared], order[shared + 1]
    gentle = np.vecdot(facing[one // 3], facing[other // 3]) > np.cos(CREASE)
    ends = np.stack([low, high])
    groups = _joined(len(vertex), ends[:, one[gentle]].ravel(), ends[:, other[gentle]].ravel())
    places = np.empty((groups.max(initial=-1) + 1, 3))
    places[groups] = vertices[vertex]
    return smooth_normals(places, groups.reshape(-1, 3)), groups.reshape(-1, 3)


def _joined(count: int, one: Array, other: Array) -> Array:
    """A number for each of `count` things, shared by those that a chain of pairs links.

    Each points to the first of its group. A round joins groups that have a pair between them.

    >>> _joined(5, np.array([4, 2]), np.array([2, 0])).tolist()
    [0, 1, 0, 2, 0]
    """
    first = np.arange(count)
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(first, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(further := first[first], first):
            first = further
        one, other = first[one], first[other]
    return (np.cumsum(first == np.arange(count)) - 1)[first]
