import numpy as np
import pytest

import chalklab
from chalklab.opening import resolve
from chalklab.runtime.runner import Runner

#: A pyramid, 300 units tall along y and far from the origin.
PYRAMID = """mtllib missing.mtl
usemtl stone
v 900 50 900
v 1100 50 900
v 1100 50 1100
v 900 50 1100
v 1000 350 1000
f 1 2 5
f 2 3 5
f 3 4 5
f 4 1 5
"""


def test_the_drape_starts_as_its_benchmark_says():
    simulation = chalklab.start("cloth", preset="drape", resolution=64, cloths=3)
    grids = simulation.state["position"].reshape(3, 64, 64, 3)
    for layer, grid in enumerate(grids):
        assert grid.mean(axis=(0, 1)) == pytest.approx((0.013, 0.007, 0.6 + 0.05 * layer), abs=1e-6)
        row = np.cos(layer / 2), np.sin(layer / 2), 0
        assert grid[0, -1] - grid[0, 0] == pytest.approx(row, abs=1e-6)


def test_the_drape_stays_outside_its_sphere_and_hardly_stretches():
    simulation = chalklab.start("cloth", preset="drape", threads=1)
    for _ in range(60):
        simulation.step(1)
        assert np.linalg.norm(simulation.state["position"] - (0, 0, 0.25), axis=1).min() > 0.25
        assert simulation.readouts["stretch"] < 0.05
    assert simulation.readouts["height"] < 0.3


def test_the_default_cloths_lie_within_15_mm_of_each_other_and_of_the_table():
    simulation = chalklab.start("cloth", threads=1)
    simulation.step(120)
    earlier = simulation.state["position"].reshape(3, 32, 32, 3)[:, 10:22, 10:22]
    simulation.step(30)
    middles = simulation.state["position"].reshape(3, 32, 32, 3)[:, 10:22, 10:22]
    table = np.full((1, 12, 12), resolve("cloth").scene.obstacle.top)
    gaps = np.diff(middles[..., 2], axis=0, prepend=table)
    assert gaps.min() > 0.010 and gaps.max() < 0.015
    assert np.abs(middles - earlier).max() < 0.001, "they neither creep nor shiver"


@pytest.mark.parametrize(("up_axis", "height"), [("auto", 0.6), ("y", 0.6), ("z", 0.4)])
def test_a_model_is_stood_on_the_floor_at_the_size_asked(tmp_path, up_axis, height):
    (path := tmp_path / "pyramid.obj").write_text(PYRAMID)
    scene = resolve("cloth", {"mesh": path, "mesh_size": 0.6, "up_axis": up_axis}, None).scene
    vertices = scene.build().obstacle.vertices
    assert (vertices[:, 2].min(), vertices[:, 2].max()) == pytest.approx((0, height))
    assert np.ptp(vertices, axis=0).max() == pytest.approx(0.6)
    assert vertices.min(axis=0)[:2] == pytest.approx(-vertices.max(axis=0)[:2])
    assert "missing.mtl" in scene.remarks[0]


def test_an_exported_cloth_is_closed_and_has_y_up(tmp_path):
    runner = Runner(resolve("cloth", {"resolution": 10, "cloths": 2}, None), threads=1)
    runner.scene.export(runner.view(), tmp_path / "cloth.obj")
    vertices = chalklab.load_mesh(tmp_path / "cloth.obj").vertices
    assert vertices[:, 1].mean() == pytest.approx(runner.readouts()["height"], abs=1e-4)


def test_too_fine_a_cloth_is_refused_at_once():
    with pytest.raises(chalklab.InputError, match="250,000"):
        chalklab.start("cloth", resolution=100_000)


def test_a_hand_pulls_pins_and_frees_it(drive):
    with drive("cloth", cloths=1, resolution=20) as hand:
        hand.wait(0.75)
        top = hand.runner.view().position[9 * 20 + 9]
        hand.move(top)
        hand.button(True)
        hand.move(top + (0, 0, 0.15))
        hand.wait(0.5)
        hand.key("P")
        hand.button(False)
        hand.wait(0.5)
        assert hand.runner.view().position[:, 2].max() > top[2] + 0.1
        assert hand.readouts["work"] > 0
        hand.key("Backspace")
        hand.wait(1)
        assert hand.runner.view().position[:, 2].max() < top[2] + 0.08
        hand.key("1")
        assert hand.runner.state["pinned"].nonzero()[0].tolist() == [0, 1, 20, 21]


def test_a_model_dropped_on_the_window_keeps_the_other_settings(drive, tmp_path):
    (path := tmp_path / "My Pyramid.OBJ").write_text(PYRAMID)
    (bad := tmp_path / "bad.obj").write_text("v 0 0 0\nf 1 2 3\n")
    with drive("cloth", cloths=1, resolution=10) as hand:
        hand.app.open_file(path)
        hand.wait(frames=2)
        assert (hand.scene.mesh, hand.scene.resolution) == (str(path), 10)
        assert len(hand.scene.obstacle.triangles) == 4 and "missing.mtl" in hand.message
        hand.app.open_file(bad)
        hand.wait(frames=2)
        assert "line 2" in hand.message and hand.scene.mesh == str(path)


@pytest.mark.parametrize("showing", [None, "projectile"])
def test_a_model_dropped_anywhere_else_opens_the_cloth(drive, tmp_path, showing):
    (path := tmp_path / "pyramid.obj").write_text(PYRAMID)
    (bad := tmp_path / "bad.obj").write_text("v 0 0 0\n")
    with drive(showing) as hand:
        before = hand.app.view
        hand.app.open_file(bad)
        hand.wait(frames=2)
        assert "no faces" in hand.message and hand.app.view is before
        hand.app.open_file(path)
        hand.wait(frames=2)
        assert hand.scene.mesh == str(path)


def test_the_panel_picks_a_file_or_a_shape(drive, tmp_path):
    (path := tmp_path / "pyramid.obj").write_text(PYRAMID)
    with drive("cloth", cloths=1, resolution=10) as hand:
        hand.folder = tmp_path
        hand.pick("mesh", ".obj")
        hand.type("file name", "pyramid.obj")
        assert hand.scene.mesh == str(path.resolve()) and not hand.find("file")
        hand.pick("mesh", "torus")
        assert hand.scene.mesh == "torus"


@pytest.mark.parametrize(("wind", "warned"), [(7, False), (50, True)])
def test_a_flag_stretched_by_a_gale_says_so(drive, wind, warned):
    with drive("cloth", preset="flag", wind=wind) as hand:
        hand.wait(0.5)
        notes = hand.player.frame.canvases[0].notes
        assert any("rubber" in note.text for note in notes) == warned
