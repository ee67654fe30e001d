"""How a cloth looks: a hemmed surface round a grid of particles, and the weaves that cover it."""

from functools import cache, lru_cache

import numpy as np

from chalklab.drawing.meshes import Array, Material, Surface, grid_triangles
from chalklab.physics.numerics.differences import central_differences

#: Threads across a cloth, texels across a thread, and threads across the hem.
_THREADS, _TEXELS, _HEM = 256, 4, 6
#: How far the hem rolls out past the last particles, in sides of the cloth.
_ROLL = 0.001


def cloth_surface(grid: Array, thickness: float, size: float) -> Surface:
    """Two faces, `thickness` apart, round a cloth of side `size` with particles at `grid`.

    That is (rows, columns, 3). The faces meet in a rounded hem just past its edge. One picture
    covers each, with u along a row.
    """
    rows, columns = grid.shape[:2]
    # An array for each axis is several times quicker than a row for each particle.
    places = np.ascontiguousarray(grid.transpose(2, 0, 1), np.float32)
    down, along = central_differences(places, 1), central_differences(places, 2)
    normal = np.empty_like(places)
    for axis in range(3):
        normal[axis] = along[axis - 2] * down[axis - 1] - along[axis - 1] * down[axis - 2]
    normal = _unit(normal)
    lift = np.float32(thickness / 2) * normal

    vertices, normals = np.empty((2, 3, 2, rows + 2, columns + 2), np.float32)
    vertices[:, 0, 1:-1, 1:-1], vertices[:, 1, 1:-1, 1:-1] = places + lift, places - lift
    normals[:, 0, 1:-1, 1:-1], normals[:, 1, 1:-1, 1:-1] = normal, -normal

    ring, edge, within = _hem(rows, columns)
    listed = places.reshape(3, 1, -1)
    rim = listed.take(edge, 2)
    outward = _unit(_unit(rim - listed[:, 0].take(within, 1)).sum(axis=1, keepdims=True))
    rim += np.float32(thickness / 2 + _ROLL * size) * outward
    vertices.reshape(3, 2, -1)[..., ring], normals.reshape(3, 2, -1)[..., ring] = rim, outward
    triangles, uv = _layout(rows, columns)
    return Surface(vertices.reshape(3, -1).T, triangles, normals.reshape(3, -1).T, uv, closed=True)


@lru_cache(maxsize=8)
def _hem(rows: int, columns: int) -> tuple[Array, Array, Array]:
    """A face's ring of vertices, the particle that each is beside, and two more for each.

    Those are a row and a column further in, or the same particle if it is at no such edge.
    """
    ring = np.flatnonzero(np.pad(np.zeros((rows, columns)), 1, constant_values=1))
    row, column = np.divmod(ring, columns + 2)
    edge = np.clip(row - 1, 0, rows - 1) * columns + np.clip(column - 1, 0, columns - 1)
    down = (row == 0).astype(int) - (row > rows)
    along = (column == 0).astype(int) - (column > columns)
    return ring, edge, np.array([edge + down * columns, edge + along])


def _unit(vectors: Array) -> Array:
    return vectors / (np.sqrt((vectors * vectors).sum(axis=0)) + np.float32(1e-30))


@lru_cache(maxsize=8)
def _layout(rows: int, columns: int) -> tuple[Array, Array]:
    """The triangles and uv of both faces, each with a ring of vertices more than the grid."""
    front = grid_triangles(rows + 2, columns + 2)
    # At two corners the usual diagonal would lie in the rim, where both faces would share it.
    width = columns + 2
    for row, column in ((0, columns), (rows, 0)):
        first = 2 * (row * (columns + 1) + column)
        other_way = np.array([(0, 1, width), (1, width + 1, width)])
        front[first : first + 2] = row * width + column + other_way
    back = front[:, ::-1] + (rows + 2) * width
    inset = 1 / _THREADS
    u, v = (
        np.r_[inset / 2, np.linspace(inset, 1 - inset, n), 1 - inset / 2] for n in (columns, rows)
    )
    uv = np.stack(np.meshgrid(u, v), axis=-1).reshape(-1, 2)
    return np.vstack([front, back]).astype(np.uint32), np.vstack([uv, uv]).astype(np.float32)


_YARNS = {
    "red": "c23b32",
    "wine": "7d2230",
    "navy": "223a66",
    "green": "2c6652",
    "cream": "f6ecd6",
    "gold": "efb23e",
    "rust": "b8552a",
    "teal": "1f8f9c",
    "sea": "8fd0cc",
    "blue": "3f74c4",
}
# A sett lists yarns and their thread counts from the cloth's edge. It is mirrored at the middle.
_TARTAN = (
    "red 18 navy 4 red 4 green 14 gold 2 green 14 red 4 navy 4 "
    "red 18 wine 4 red 4 navy 10 cream 2 navy 10 red 16"
)
_BORDER = "rust 10 gold 6 cream 2 navy 10 cream 2 gold 4 rust 2 gold 92"
_STRIPES = (
    "teal 16 cream 4 navy 4 cream 4 teal 20 sea 4 cream 14 navy 4 "
    "cream 14 sea 4 teal 20 cream 4 navy 4 cream 4 teal 8"
)
_GINGHAM = "blue 8 " + "cream 16 blue 16 " * 3 + "cream 16 blue 8"
#: Where the warp is on top. Finer patterns than these would shimmer when drawn small.
_TWILL = np.add.outer(np.arange(4), np.arange(4)) % 4 < 2
_WARP_TWILL = np.add.outer(np.arange(4), -np.arange(4)) % 4 < 3
_BASKET = np.add.outer(np.arange(4) // 2, np.arange(4) // 2) % 2 == 0
#: The warp, the weft and the weave.
_CLOTHS = (
    (_TARTAN, _TARTAN, _TWILL),
    (_STRIPES, "teal 6 sea 122", _WARP_TWILL),
    (_BORDER, _BORDER, _BASKET),
    (_GINGHAM, _GINGHAM, _BASKET),
)


def fabric(index: int) -> Material:
    """A tartan, a striped twill, a bordered basket weave or a gingham, and then round again."""
    return _woven(index % len(_CLOTHS))


@cache
def _woven(index: int) -> Material:
    warp_sett, weft_sett, weave = _CLOTHS[index]
    random = np.random.default_rng(index)
    warp, weft = (
        _threads(sett) * random.normal(1, 0.022, (_THREADS, 1)) for sett in (warp_sett, weft_sett)
    )
    warp_on_top = np.tile(weave, (_THREADS // len(weave),) * 2)
    colour = np.where(warp_on_top[..., None], warp[None], weft[:, None])
    # Fibres stray over their neighbours, which also keeps the weave from beating with the pixels.
    colour = 0.3 * colour + 0.7 * (weave.mean() * warp[None] + (1 - weave.mean()) * weft[:, None])
    colour *= random.normal(1, 0.018, (_THREADS, _THREADS, 1))

    count = np.arange(_THREADS)
    from_edge = np.minimum(count, count[::-1])
    inside = np.minimum.outer(from_edge, from_edge)
    stitches = (inside == _HEM - 2) & (np.maximum.outer(from_edge, from_edge) % 4 < 3)
    colour[inside < _HEM] *= 0.9
    colour[inside == _HEM] *= 0.72
    colour[stitches] = 0.5 * colour[stitches] + 0.5 * _threads("cream 1")[0]

    # The bump map has only what is broad enough for tessellation to follow.
    swell = 0.6 * _puckers(random) + 0.4 * np.clip((_HEM + 1 - inside) / 3, 0, 1)
    ridges = _ridges(weave)
    repeats = (_THREADS // len(weave),) * 2
    shade = np.tile(0.88 + 0.16 * ridges, repeats)
    texture = [_enlarged(channel) * shade for channel in np.moveaxis(colour, 2, 0)]
    right, down = (
        np.tile(0.3 * _slope(ridges, axis), repeats) + _enlarged(0.5 * _slope(swell, axis))
        for axis in (1, 0)
    )
    scale = 127.5 / np.sqrt(1 + right * right + down * down)
    return Material(
        colour=(1, 1, 1),
        texture=_image(texture),
        normal_map=_image([128 - right * scale, 128 + down * scale, 127.5 + scale]),
        bump_map=_enlarged(255 * swell).astype(np.uint8),
        displacement=0.0008,
        gloss=0.0,
        sheen=0.6,
    )


def _threads(sett: str) -> Array:
    """The colour of each thread in turn, from 0 to 255."""
    words = sett.split()
    yarns = [tuple(bytes.fromhex(_YARNS[name])) for name in words[::2]]
    half = np.repeat(np.array(yarns, float), [int(count) for count in words[1::2]], axis=0)
    return np.vstack([half, half[::-1]])


def _ridges(weave: Array) -> Array:
    """The height, from 0 to 1, of one repeat: round threads that dip where they pass under."""
    section = np.sin(np.pi * (np.arange(len(weave) * _TEXELS) % _TEXELS + 0.5) / _TEXELS)
    on_top = _enlarged(weave)
    warp, weft = (
        sum(np.roll(showing, shift, axis) for shift in range(-2, 3)) / 5
        for showing, axis in ((on_top, 0), (1 - on_top, 1))
    )
    return np.maximum(warp * section, weft * section[:, None]).astype(np.float32)


def _puckers(random: np.random.Generator) -> Array:
    """Smooth noise from 0 to 1, with a value for each crossing of threads."""
    waves = np.hypot(np.fft.fftfreq(_THREADS)[:, None], np.fft.rfftfreq(_THREADS))
    spectrum = np.fft.rfft2(random.normal(size=(_THREADS, _THREADS)))
    noise = np.fft.irfft2(spectrum * np.exp(-((waves * 14) ** 2)))
    return (noise - noise.min()) / np.ptp(noise)


def _slope(height: Array, axis: int) -> Array:
    return np.roll(height, -1, axis) - np.roll(height, 1, axis)


def _enlarged(crossings: Array) -> Array:
    return crossings.astype(np.float32).repeat(_TEXELS, axis=1).repeat(_TEXELS, axis=0)


def _image(channels: list[Array]) -> Array:
    return np.stack([np.clip(channel, 0, 255).astype(np.uint8) for channel in channels], axis=-1)
