"""The octree and the two grids, against brute force."""

import numpy as np
import pytest
from cloths import distances

from chalklab.drawing.meshes import grid_triangles
from chalklab.physics.cloth.neighbours import GRIDS, find_pairs, place_in_cells
from chalklab.physics.cloth.octree import ANYWHERE, LEAF_SIZE, STACK, build_octree, nearest


def search(tree, point, reach):
    stack = np.empty(STACK, np.uint32)
    return nearest(tree.nodes, tree.corners, stack, tuple(point), reach, ANYWHERE)


def soup(random, count=600):
    """Triangles of very different sizes, with some that are lines, points or repeats."""
    sizes = 10 ** random.uniform(-3, -0.5, (count, 1, 1))
    corners = random.uniform(-1, 1, (count, 1, 3)) + sizes * random.normal(size=(count, 3, 3))
    corners[:20, 2] = corners[:20, 1]
    corners[20:30] = corners[20:30, :1]
    corners[30:60] = corners[60]
    return corners.astype(np.float32)


@pytest.mark.parametrize("reach", [0.1, 10.0])
def test_the_octree_finds_the_nearest_triangle(reach):
    random = np.random.default_rng(1)
    corners = soup(random)
    tree = build_octree(corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3))
    found = 0
    for point in random.uniform(-1.2, 1.2, (150, 3)):
        truth, (distance, to) = distances(point, corners).min(), search(tree, point, reach)
        if truth < reach:
            found += 1
            assert distance == pytest.approx(truth, abs=1e-9) == np.linalg.norm(to)
            assert distances(point + to, corners).min() < 1e-9
        else:
            assert reach <= distance <= truth + 1e-6
    assert found > 20


def test_an_empty_octree_is_far_from_everything():
    tree = build_octree(np.empty((0, 3)), np.empty((0, 3), int))
    assert search(tree, (0.0, 0.0, 0.0), 1.0)[0] > 1e6
    assert len(tree.boxes(3)[0]) == 0


def test_the_octree_of_a_million_triangles_is_shallow_and_lists_each_once():
    x, y = np.meshgrid(*[np.linspace(-1, 1, 709)] * 2)
    vertices = np.stack([x, y, 0.2 * np.sin(4 * x) * np.cos(3 * y)], axis=-1).reshape(-1, 3)
    triangles = grid_triangles(709, 709)
    tree = build_octree(vertices, triangles)
    leaves = tree.nodes[tree.nodes["leaf"]]
    assert leaves["count"].sum() == len(tree.corners) == len(triangles) > 1_000_000
    assert leaves["count"].max() <= LEAF_SIZE
    # Each level takes one pass over the triangles, so this bounds the work.
    assert tree.levels.max() <= np.log(len(triangles)) / np.log(4) + 1
    assert sum(array.nbytes for array in tree) < 64 * len(triangles)
    assert search(tree, (0.0, 0.0, 0.01), 1.0)[0] == pytest.approx(0.01 / np.hypot(1, 0.8), 1e-3)


def listed(points, reach, grid, labels=None):
    labels = np.array([2 * np.arange(len(points))] * 2, np.int32) if labels is None else labels
    ends, counts = find_pairs(points, reach, grid, labels)
    return np.vstack([share[:count] for share, count in zip(ends, counts, strict=True)])


CLOUDS = {
    "even": lambda random: random.uniform(-0.5, 0.5, (900, 3)),
    "clumped": lambda random: random.normal(size=(500, 3)) * 10 ** random.uniform(-3, 0, (500, 1)),
    "flat": lambda random: random.uniform(0, 1, (500, 3)) * (1, 1, 0),
    "far apart": lambda random: (
        random.normal(0, 0.1, (400, 3)) + 900 * random.integers(2, size=(400, 1))
    ),
    "two": lambda random: np.zeros((2, 3)),
}


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("cloud", CLOUDS)
def test_a_grid_finds_just_the_near_pairs(grid, cloud):
    points = CLOUDS[cloud](np.random.default_rng(2)).astype(np.float32)
    apart = np.linalg.norm(points[:, None].astype(float) - points, axis=2)
    truth = np.argwhere(np.triu(apart < 0.08, 1)).tolist()
    assert truth and sorted(np.sort(listed(points, 0.08, grid)).tolist()) == truth


def test_particles_that_are_woven_together_are_no_pair():
    labels = np.array([[0, 1, 0], [0, 1, 2]], np.int32)
    assert np.sort(listed(np.zeros((3, 3), np.float32), 1, "dense", labels)).tolist() == [[0, 2]]


def test_the_hashed_grid_keeps_small_cells_where_the_dense_one_cannot():
    points = CLOUDS["far apart"](np.random.default_rng(3)).astype(np.float32)
    assert place_in_cells(points, 0.08, "hashed").width == 0.08
    assert place_in_cells(points, 0.08, "dense").size < 5e6
