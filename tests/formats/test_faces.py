"""What a browser does without SciPy, Pillow and mapbox-earcut, held to what those give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mapbox_earcut import triangulate_float64
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from chalklab.formats.ears import clip_ears
from chalklab.formats.faces import _joined
from chalklab.formats.textures import heights

COMB = [(0, 0), (7, 0), *((7 - (n + 1) // 2, 1 if n % 4 > 1 else 3) for n in range(14))]
OUTLINES = {
    "comb": COMB,
    "straight corners": [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 1)],
    "repeated corners": [(0, 0), (2, 0), (2, 0), (2, 2), (1, 1), (1, 1), (0, 2), (0, 0)],
    "keyhole": [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)],
    "spike": [(0, 0), (2, 0), (5, 0), (2, 0), (2, 2), (1, 1), (0, 2)],
}


def covered(outline, triangles, spots):
    """How many of the triangles lie over each spot."""
    corners = outline[triangles][:, :, None]
    edges, to_spots = np.roll(corners, -1, axis=1) - corners, spots - corners
    sides = edges[..., 0] * to_spots[..., 1] - edges[..., 1] * to_spots[..., 0]
    return ((sides > 0).all(axis=1) | (sides < 0).all(axis=1)).sum(axis=0)


def assert_covers_as_earcut_does(outline):
    outline = np.ascontiguousarray(outline, float)
    spots = np.random.default_rng(0).uniform(outline.min(0), outline.max(0), (500, 2))
    theirs = triangulate_float64(outline, np.array([len(outline)], np.uint32)).reshape(-1, 3)
    assert (covered(outline, clip_ears(outline), spots) == covered(outline, theirs, spots)).all()


@pytest.mark.parametrize("name", OUTLINES)
def test_an_awkward_face_is_covered_once_from_any_corner_and_either_way_round(name):
    for start in range(len(OUTLINES[name])):
        for way in (1, -1):
            assert_covers_as_earcut_does(np.roll(OUTLINES[name], start, axis=0)[::way])


@given(st.lists(st.floats(0.1, 1), min_size=5, max_size=40))
def test_a_star_is_covered_once(radii):
    corners = radii * np.exp(2j * np.pi * np.arange(len(radii)) / len(radii))
    assert_covers_as_earcut_does(np.stack([corners.real, corners.imag], axis=1))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=15))
def test_any_tangle_comes_to_an_end(corners):
    assert len(clip_ears(np.array(corners, float))) <= len(corners) - 2


@pytest.mark.parametrize("pairs", [0, 300, 600, 3000])
def test_groups_are_those_of_scipy(pairs):
    one, other = np.random.default_rng(pairs).integers(0, 1000, (2, pairs))
    graph = coo_array((np.ones(pairs), (one, other)), shape=(1000, 1000))
    assert (_joined(1000, one, other) == connected_components(graph, directed=False)[1]).all()


def test_heights_are_the_greys_of_pillow():
    pixels = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    assert (heights(pixels) == np.array(Image.fromarray(pixels).convert("L"))).all()
