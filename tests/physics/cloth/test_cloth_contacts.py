"""Contact between points, edges and triangles, against brute force."""

from dataclasses import replace

import numba
import numpy as np
import pytest
from cloths import SMALL, X, Y, Z, after, distances, sheet, sphere, ticks

from chalklab.drawing.meshes import grid_triangles
from chalklab.physics.cloth import fans, solver, tiles
from chalklab.physics.cloth.layouts import stacked
from chalklab.physics.cloth.neighbours import find_pairs
from chalklab.physics.cloth.weave import Weave
from chalklab.physics.cloth.world import ClothWorld


def triangles_of(weave):
    one = grid_triangles(weave.rows, weave.columns)
    return np.vstack([one + cloth * weave.rows * weave.columns for cloth in range(weave.cloths)])


def pierced(points, triangles):
    """How many times a triangle's side passes through one with which it shares no corner."""
    sides = np.unique(np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
    ends, corners = points[sides], points[triangles]
    overlap = np.ones((len(sides), len(triangles)), bool)
    for axis in range(3):
        overlap &= ends[..., axis].min(1)[:, None] <= corners[..., axis].max(1)
        overlap &= ends[..., axis].max(1)[:, None] >= corners[..., axis].min(1)
    side, triangle = overlap.nonzero()
    apart = (sides[side, :, None] != triangles[triangle, None]).all(axis=(1, 2))
    (p, q), (a, b, c) = points[sides[side[apart]].T], points[triangles[triangle[apart]].T]
    matrices = np.stack([b - a, c - a, p - q], axis=2)
    slanted = np.abs(np.linalg.det(matrices)) > 1e-12
    u, v, t = np.linalg.solve(matrices[slanted], (p - a)[slanted, :, None])[..., 0].T
    return np.count_nonzero((u > 0) & (v > 0) & (u + v < 1) & (t > 0) & (t < 1))


def crossings(world, state):
    """Of the cloth with itself, and with an obstacle of a few separate triangles."""
    mesh, triangles = world.obstacle, triangles_of(world.weave)
    if len(mesh.triangles) > 10:
        return pierced(world.position(state), triangles)
    points = np.vstack([world.position(state), mesh.vertices])
    both = np.vstack([triangles, mesh.triangles + world.weave.count])
    return pierced(points, both)


@numba.njit
def way_to(batch, slot, part):
    return fans.nearest_place(batch, slot, part)[-1]


def test_the_fans_between_them_find_the_nearest_place_on_a_crumpled_cloth():
    random, weave = np.random.default_rng(4), Weave(1, 7, 8, 1.0)
    points = weave.flat(0 * Z, X, Y).reshape(-1, 3) + random.uniform(-1, 1, (56, 3)) * (0.2, 0.2, 1)
    position = np.array(points.T, np.float32, order="C")
    batch = np.empty(21 * fans.BATCH, np.float32)
    parts, creased = np.empty(fans.BATCH, np.uint32), np.empty(fans.BATCH, bool)
    for point in random.uniform(-1, 1, (200, 3)) * (4.5, 4, 1.5):
        for hub in range(weave.count):
            vectors = np.vstack([position.T[weave.fans[hub]], point]) - position[:, hub]
            batch.reshape(21, -1)[:, hub] = vectors.ravel()
        fans.examine_fans(batch, weave.count, 1.0, parts, creased)
        found = [
            np.linalg.norm(way_to(batch, hub, 1 << bit))
            for hub in np.flatnonzero(parts[: weave.count])
            for bit in range(6)
            if parts[hub] >> bit & 1
        ]
        truth = distances(point, points[triangles_of(weave)]).min()
        assert min(found) == pytest.approx(truth, abs=1e-4)


@pytest.mark.parametrize("grid", ["dense", None])
def test_two_hems_that_meet_crosswise_do_not_slot_into_each_other(grid):
    weave = Weave(2, 8, 8, 0.05, mass=0.03, rigidity=1e-2)
    places = np.array([weave.flat(Z - 0.2 * X, X, Y), weave.flat(Z + 0.2 * X, X, Z)])
    launch = np.array([0.5 * X, -0.5 * X])[:, None, None]
    world = ClothWorld(weave, places, launch=launch, gravity=0, grid=grid)
    assert any(crossings(world, state) for state in ticks(world, 15)) == (grid is None)


@pytest.mark.parametrize("grid", ["dense", None])
def test_limp_cloths_that_slide_off_a_sphere_and_crumple_do_not_cross(grid):
    weave = Weave(2, 20, 20, 0.04, rigidity=1e-5)
    places = stacked(weave, 0.6) + 0.1 * X
    world = ClothWorld(weave, places, sphere(), friction=0.1, grid=grid)
    every_tenth = (state for tick, state in enumerate(ticks(world, 90)) if tick % 10 == 9)
    assert any(crossings(world, state) for state in every_tenth) == (grid is None)


@pytest.mark.parametrize("turn", [0, 0.3, np.pi / 4])
def test_a_blade_does_not_cut_between_particles(turn):
    edge = np.cos(turn) * X + np.sin(turn) * Y
    blade = sheet(0.5 * Z - edge, 0.5 * Z + edge, -Z)
    world = ClothWorld(SMALL, stacked(SMALL, 0.53), blade, air_density=1.2)
    assert not any(crossings(world, s) for t, s in enumerate(ticks(world, 40)) if t % 8 == 7)


def test_thick_cloths_lie_their_thickness_apart():
    weave = replace(SMALL, cloths=2)
    state = after(ClothWorld(weave, stacked(weave, 0.02), thickness=0.015), 30)
    heights = state["position"][2].reshape(2, 16, 16)[:, 6:10, 6:10].mean(axis=(1, 2))
    assert heights == pytest.approx((0.0075, 0.0225), abs=2e-4)


def test_contacts_that_outgrow_their_lists_are_not_lost(monkeypatch):
    weave, rooms, make = replace(SMALL, cloths=3), [], solver._no_contacts

    def cramped(particles, room):
        rooms.append(room)
        return make(particles, 1 if room == weave.count // 2 else room)

    monkeypatch.setattr(solver, "_no_contacts", cramped)
    state = after(ClothWorld(weave, stacked(weave, 0.02)), 20)
    heights = state["position"][2].reshape(3, 16, 16)[:, 6:10, 6:10].mean(axis=(1, 2))
    assert len(rooms) > 20 and np.diff(heights) == pytest.approx(0.01, abs=2e-4)


def test_tiles_spare_most_of_a_smooth_cloth_and_hide_no_near_pair():
    weave = Weave(1, 50, 97, 0.01)
    # A loop whose ends alone lie on each other.
    heading = np.clip((np.arange(97) - 42) / 6, 0, 3.55)
    path = 0.01 * np.cumsum(np.outer(np.cos(heading), X) + np.outer(np.sin(heading), Z), axis=0)
    path[60:, 2] = np.maximum(path[60:, 2], 0.005)
    points = (path + 0.01 * np.arange(50)[:, None, None] * Y).reshape(-1, 3).astype(np.float32)

    def as_set(pairs):
        ends = np.vstack([share[:count] for share, count in zip(*pairs, strict=True)])
        return set(map(tuple, np.sort(ends).tolist()))

    everything = as_set(find_pairs(points, 0.019, "dense", weave.labels))
    assert (
        everything
        and as_set(tiles.find_near_pairs(points, weave, "dense", False, 64)) == everything
    )
    assert len(tiles.crowded_particles(points, weave, "dense")) < weave.count / 2
