import json
from base64 import b64encode

import numpy as np
import pytest
from pytest import approx
from sample_files import CORNERS, GREEN, binary_stl, glb, gltf, gltf_parts, text_stl, written

import chalklab
from chalklab.errors import InputError
from chalklab.formats import obj_text
from chalklab.formats.meshes import read_mesh
from chalklab.opening import resolve
from chalklab.runtime import attachments

TEXT = text_stl()
EMBEDDED = "data:application/octet-stream;base64," + b64encode(gltf_parts()[1]).decode()


def volume(mesh):
    """Positive if it is closed and wound anticlockwise from outside."""
    return np.linalg.det(mesh.vertices[mesh.triangles]).sum() / 6


def primitives(*changes):
    (plain,) = gltf_parts()[0]["meshes"][0]["primitives"]
    return [{"primitives": [plain | change for change in changes]}]


READABLE = {
    "binary": {"a.stl": binary_stl(b"")},
    "binary that starts as text does": {"A.STL": binary_stl()},
    "binary with a line's end after it": {"a.stl": binary_stl() + b"\r\n"},
    "text": {"a.stl": TEXT.encode()},
    "capitals in UTF-16": {"a.stl": TEXT.upper().replace("\n", "\r\n").encode("utf-16")},
    "decimal commas": {"a.stl": TEXT.replace(".", ",").encode()},
    "two solids": {"a.stl": TEXT.replace("endfacet", "endfacet\nendsolid\nsolid é", 1).encode()},
    "glb": {"a.glb": glb()},
    "a buffer beside it": gltf(),
    "a buffer inside it": {"a.gltf": gltf(EMBEDDED)["model.gltf"]},
}


@pytest.mark.parametrize("files", READABLE.values(), ids=READABLE)
def test_each_form_gives_the_same_solid(files, tmp_path):
    mesh = chalklab.load_mesh(written(files, tmp_path)[0])
    assert sorted(mesh.vertices.tolist()) == sorted(CORNERS.tolist())
    assert (len(mesh.triangles), volume(mesh), mesh.notes) == (4, approx(1), [])


REFUSED = [
    ({"a.stl": binary_stl()[:-60]}, "cut short"),
    ({"a.stl": b""}, "no triangles"),
    ({"a.stl": TEXT[: TEXT.rindex("facet normal")].encode()}, "no endsolid"),
    ({"a.stl": TEXT.replace("2.000e+00", "2.0x", 1).encode()}, "line 5.*needs 3 numbers"),
    ({"a.stl": TEXT.replace("2.000e+00", "", 1).encode()}, "line 5.*needs 3 numbers"),
    ({"a.stl": TEXT.replace("  endloop", "vertex 1 1 1\nendloop").encode()}, "line 8.*3 vertices"),
    ({"a.glb": glb()[:-9]}, "cut short"),
    ({"a.glb": glb(extensionsRequired=["KHR_draco_mesh_compression"])}, "compressed with Draco"),
    ({"a.glb": glb(extensionsRequired=["EXT_meshopt_compression"])}, "compressed with meshopt"),
    ({"a.glb": glb(extensionsRequired=["ACME_bend"])}, "ACME_bend"),
    ({"a.glb": glb(asset={"version": "1.0"})}, "only glTF 2"),
    ({"a.glb": glb(meshes=primitives({"mode": 1}))}, "no faces"),
    ({"a.glb": glb(accessors=[])}, "damaged"),
    ({"a.gltf": b"[1, 2"}, "damaged"),
    (gltf("other.bin"), "needs 'other.bin'"),
    (gltf("https://example.invalid/my%20numbers.bin"), "nothing is fetched"),
    (gltf("notes.txt") | {"notes.txt": gltf_parts()[1]}, "not a .bin file"),
]


@pytest.mark.parametrize(("files", "words"), REFUSED, ids=[words for _, words in REFUSED])
def test_what_cannot_be_read_is_refused_with_its_cause(files, words, tmp_path):
    with pytest.raises(InputError, match=words):
        chalklab.load_mesh(written(files, tmp_path)[0])


def test_each_copy_counts_toward_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(obj_text, "MOST_TRIANGLES", 3)
    for path in written({"a.stl": binary_stl(), "b.stl": TEXT.encode()}, tmp_path):
        with pytest.raises(InputError, match="limit of 3"):
            read_mesh(path)
    monkeypatch.setattr(obj_text, "MOST_TRIANGLES", 7)
    twice = glb(nodes=[{"mesh": 0, "children": [1]}, {"mesh": 0}])
    with pytest.raises(InputError, match="limit of 7"):
        read_mesh(written({"a.glb": twice}, tmp_path)[0])


def test_nodes_place_turn_and_mirror_their_children(tmp_path):
    quarter_about_z = [0, 0, 0.5**0.5, 0.5**0.5]
    lifted = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]
    nodes = [
        {"translation": [10, 0, 0], "rotation": quarter_about_z, "camera": 0, "children": [1, 2]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": lifted},
        {"mesh": 0, "name": "in no scene"},
    ]
    mesh = read_mesh(written({"a.glb": glb(nodes=nodes)}, tmp_path)[0])
    x, y, z = CORNERS.T
    wanted = np.hstack([(10 - y, -2 * x, z), (10 - y, x, z + 5)]).T
    assert sorted(mesh.vertices.round(9).tolist()) == sorted(wanted.tolist())
    assert volume(mesh) == approx(2 + 1)


def test_normals_stay_square_to_a_surface_that_is_stretched(tmp_path):
    meshes = primitives({"attributes": {"POSITION": 0, "NORMAL": 0}})
    nodes = [{"mesh": 0, "matrix": [-1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}]
    mesh = read_mesh(written({"a.glb": glb(meshes=meshes, nodes=nodes)}, tmp_path)[0])
    surface = mesh.parts[0][0]
    normals = surface.normals[(surface.vertices == (-1, 0, 0)).all(axis=1)]
    assert np.isclose(normals, np.array([-1, 1, 0]) / 2**0.5).all(axis=1).any()


@pytest.mark.parametrize(("mode", "second"), [(5, [1, 3, 2]), (6, [0, 2, 3])])
def test_strips_and_fans(mode, second, tmp_path):
    meshes = [{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}]
    mesh = read_mesh(written({"a.glb": glb(meshes=meshes)}, tmp_path)[0])
    assert mesh.triangles.tolist() == [[0, 1, 2], second]


def test_each_primitive_has_its_colour_or_its_image(tmp_path):
    red = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0.214, 0, 1]}}
    materials = [*gltf_parts()[0]["materials"], red]
    model = glb(meshes=primitives({}, {"material": 1}), materials=materials)
    (surface, pictured), (_, plain) = read_mesh(written({"a.glb": model}, tmp_path)[0]).parts
    assert tuple(pictured.texture[0, 0]) == GREEN
    assert surface.uv[surface.vertices[:, 1] == 2][0] == approx([0, 0.8])
    assert plain.texture is None and plain.colour == approx((1, 0.5, 0), abs=1e-3)


def test_a_file_that_is_no_image_is_a_note_and_does_not_travel(tmp_path):
    files = gltf(images=[{"uri": "diary.txt"}]) | {"diary.txt": b"Dear diary"}
    mesh = read_mesh(written(files, tmp_path)[0])
    assert [path.name for path in mesh.files] == ["my numbers.bin"]
    assert "not an image" in mesh.notes[0]


def test_a_model_from_a_run_reads_nothing_outside_its_folder(tmp_path):
    outside = written(gltf(), tmp_path)[1]
    for uri in (outside.as_posix(), outside.as_uri(), "../" * 9 + outside.as_posix()):
        tree = json.dumps(gltf_parts()[0] | {"buffers": [{"uri": uri}]})
        with pytest.raises(InputError, match="was not found"):
            read_mesh(attachments.unpack({"a.gltf": tree.encode()}))


@pytest.mark.parametrize(("files", "height"), [({"a.stl": binary_stl()}, 3), (gltf(), 2)])
def test_cloth_stands_stl_on_z_and_gltf_on_y_and_carries_their_files(files, height, tmp_path):
    scene = resolve(written(files, tmp_path)[0], {"mesh_size": 3}).scene
    assert scene.obstacle.top == approx(height)
    carried = attachments.files_of(scene, "mesh")
    assert list(carried.values()) == list(files.values())
    assert volume(read_mesh(attachments.unpack(carried))) == approx(1)
