import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import chalklab
from chalklab import InputError
from chalklab.drawing.meshes import BALL, ROD, Surface
from chalklab.formats import obj_text
from chalklab.formats.meshes import Mesh, read_mesh
from chalklab.formats.obj import write_obj

POINTS = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
SQUARE = POINTS + "f 1 2 3 4\n"
MAPPED = POINTS + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4\n"
FLAT_NORMALS = (128, 128, 255)


@pytest.fixture
def read(tmp_path):
    def read(text, mtl=None, encoding="utf-8"):
        if mtl is not None:
            (tmp_path / "paints.mtl").write_text(mtl, "utf-8")
            text = "mtllib paints.mtl\n" + text
        (tmp_path / "model.obj").write_bytes(text.encode(encoding))
        return Mesh(tmp_path / "model.obj")

    return read


@pytest.fixture
def paint(tmp_path):
    def paint(name, colour, size=(4, 4), mode="RGB"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new(mode, size, colour).save(tmp_path / name)
        return tmp_path / name

    return paint


def areas(mesh):
    a, b, c = np.moveaxis(mesh.vertices[mesh.triangles], 1, 0)
    return np.cross(b - a, c - a) / 2


def polygon(places):
    lines = [f"v {x!r} {y!r} {z!r}\n" for x, y, z in np.asarray(places, float).tolist()]
    return "".join(lines) + "f " + " ".join(str(i + 1) for i in range(len(places)))


@pytest.mark.parametrize(
    "text",
    [
        SQUARE.replace("\n", "\r"),
        SQUARE.replace("\n", " \r\n\r\n").replace(" ", "\t "),
        SQUARE.replace("\n", " # é\n").upper(),
        SQUARE.replace(" 0\n", " 0 1.0\n", 2),
        SQUARE.replace("2 1 0", "2,0 1,0 0,0").replace("v 2 0", "v +.2E+001 −0"),
        "# from C:\\models\\\no my box\ng a b\ns off\n" + SQUARE,
        POINTS + "f 1 2 \\\n 3 \\ \n4",
        POINTS + "f 1 2 3 4 \\",
        POINTS + "f -4 -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3 4\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0",
        POINTS + "vt 0\nvn 0 0 1\nf 1/1/1 2//1 3/1\nf 1// 3/ 4/-1/-1\n",
    ],
)
@pytest.mark.parametrize("block", [1, 1 << 20])
def test_ways_to_write_one_rectangle(read, monkeypatch, text, block):
    monkeypatch.setattr(obj_text, "_BLOCK", block)
    mesh = read(text)
    assert mesh.vertices.tolist() == [[0, 0, 0], [2, 0, 0], [2, 1, 0], [0, 1, 0]]
    assert mesh.triangles.tolist() == [[0, 1, 2], [0, 2, 3]] and not mesh.notes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_names_match_across_encodings(read, encoding):
    mesh = read("usemtl Café #2\n" + SQUARE, "newmtl Café #2\nKd 1 0 0\nnewmtl Café #3", encoding)
    assert mesh.parts[0][1].colour == (1, 0, 0)


def test_negative_indices_count_back_from_their_own_line(read):
    mesh = read("".join(f"v 0 0 {z}\nv 1 0 {z}\nv 0 1 {z}\nf -3 -2 -1\n" for z in (0, 5)))
    assert mesh.triangles.tolist() == [[0, 1, 2], [3, 4, 5]]


DART = [(0, 0), (2, 1), (4, 0), (2, 3)], 4
HORSESHOE = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)], 7
FRAME = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)], 8
HOUSE = [(0, 0), (2, 0), (2, 1), (1, 2), (0, 1)], 3


@pytest.mark.parametrize(("outline", "area"), [DART, HORSESHOE, FRAME, HOUSE])
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_a_face_keeps_its_area_and_its_winding(read, outline, area, scale):
    random = np.random.default_rng(1)
    for start in range(len(outline)):
        u, v, _ = np.linalg.qr(random.normal(size=(3, 3)))[0]
        mesh = read(polygon(np.roll(outline, start, axis=0) @ np.array([u, v]) * scale))
        mesh.vertices = mesh.vertices / scale
        upward = areas(mesh) @ np.cross(u, v)
        assert upward.min() > -1e-12 and upward.sum() == pytest.approx(area)


def test_a_warped_concave_face_covers_its_outline(read):
    mesh = read(polygon([(x, y, 0.1 * x * y) for x, y in HORSESHOE[0]]))
    assert np.abs(areas(mesh)[:, 2]).sum() == pytest.approx(7)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("v 1 two 3", "'two' is not a number"),
        ("v 1 2", "3 or more"),
        ("v", "3 or more"),
        ("v 1 2 nan", "not a finite"),
        ("v 1 2 -1.#IND00", "not a finite"),
        ("vt x", "'x' is not a number"),
        ("f 1 2 5", "no vertex 5: the file has 4"),
        ("f 0 1 2", "no vertex 0"),
        ("f 1 2 -5", "no vertex -5: 4 come before"),
        ("f 1//1 2//1 3//2", "no normal 2"),
        ("f 1 2 3.5", "'3.5' is not a face's corner"),
        ("f 1 2 " + "9" * 30, "not a face's corner"),
    ],
)
def test_a_fault_names_its_file_and_line(read, line, words):
    with pytest.raises(InputError, match=rf"model\.obj, line 8: .*{words}"):
        read(f"{POINTS}vn 0 \\\n0 1\n\n{line}\nf 1 2 3\n")


@pytest.mark.parametrize("text", ["", POINTS, POINTS + "l 1 2", POINTS + "f 1 1 2", "solid a\n"])
def test_no_faces(read, text):
    with pytest.raises(InputError, match="has no faces"):
        read(text)


def test_the_limit(read):
    with pytest.raises(InputError, match="limit of 2,000,000 triangles"):
        read(POINTS + "f" + " 1 2 3" * 666_668)


@pytest.mark.parametrize("line", ["l 1 2", "f 1 2", "f 1/1 2/2 3/3", "v1 2 3", "vn nan nan nan"])
def test_what_is_left_out_is_noted(read, line):
    (note,) = read(SQUARE + line).notes
    assert "line 6" in note


def test_the_files_normals_are_used_where_they_are_sound(read):
    ((surface, _),) = read(POINTS + "vn 0 3 4\nvn 0 0 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2").parts
    seen = surface.normals[surface.triangles]
    assert np.allclose(seen[0], (0, 0.6, 0.8)) and np.allclose(seen[1], (0, 0, 1))


def test_a_drum_is_smooth_round_its_side_and_sharp_at_its_rims(tmp_path):
    points, merged = np.unique(ROD.vertices.round(9) + 0.0, axis=0, return_inverse=True)
    write_obj(tmp_path / "a.obj", {"drum": Surface(points, merged.ravel()[ROD.triangles])})
    ((surface, _),) = read_mesh(tmp_path / "a.obj").parts
    side = np.abs(surface.normals[:, 2]) < 1e-9
    assert side.sum() == 64 and np.allclose(np.abs(surface.normals[~side, 2]), 1)
    # A side vertex has two triangles on one hand and one on the other.
    lean = np.tan(np.pi / 32) / 3
    assert np.allclose(surface.normals[side, :2], surface.vertices[side, :2], atol=1.01 * lean)


@pytest.mark.parametrize("colour", ["1 0.2 0", "255 51 0", "1 0.2 0 1"])
def test_vertex_colours(read, colour):
    ((surface, material),) = read(SQUARE.replace(" 0\n", f" 0 {colour}\n")).parts
    assert np.allclose(surface.colours, (1, 0.2, 0)) and material.colour == (1, 1, 1)


def test_a_part_for_each_material_from_several_libraries(read, tmp_path):
    (tmp_path / "my reds.mtl").write_text("newmtl red\nKd 1 0 0\nKs 0.5 0.5 0.5\nNs 200")
    (tmp_path / "greys.mtl").write_text("newmtl grey\nKd 0.5\nKs 0 0 0\nNs dull")
    faces = "".join(f"usemtl {name}\nf 1 2 3\n" for name in ("red", "grey", "red", "puce"))
    mesh = read("mtllib my reds.mtl GREYS.MTL\n" + POINTS + faces)
    found = [(len(s.triangles), m.colour, m.gloss) for s, m in mesh.parts]
    assert found == [(2, (1, 0, 0), 0.5), (1, (0.5, 0.5, 0.5), 0), (1, None, 0.25)]
    assert "line 4" in mesh.notes[0] and "'puce'" in mesh.notes[1] and len(mesh.files) == 2


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (r"C:\Users\Me\My Maps\Old Oak.PNG", "old oak.png"),
        (r"D:\work\MAPS\oak.png", "maps/oak.png"),
        (r'-clamp on "maps\\oak.png"', "maps/oak.png"),
        ("oak.tga # bark", "Textures/oak.tga"),
        ("-blendu off 2 by 4.png", "2 by 4.png"),
    ],
)
def test_finding_a_texture(read, paint, written, kept):
    image = paint(kept, (9, 8, 7))
    mesh = read(MAPPED, f"newmtl skin\nKd 0 0 0\nmap_Kd {written}")
    material = mesh.parts[0][1]
    assert material.texture[0, 0].tolist() == [9, 8, 7] and material.colour == (1, 1, 1)
    assert mesh.files[1].samefile(image) and not mesh.notes


@pytest.mark.parametrize("written", ["maps/oak.png", r"C:\work\maps\oak.png"])
def test_a_path_is_not_mistaken_for_a_namesake_beside_the_model(read, paint, written):
    meant, _ = paint("maps/oak.png", "red"), paint("oak.png", "blue")
    assert read(MAPPED, f"newmtl skin\nmap_Kd {written}").files[1] == meant


def test_bump_maps_normal_maps_and_options(read, paint):
    paint("grey.png", 0x8080, mode="I;16")
    paint("blue.png", FLAT_NORMALS)
    ((surface, bumped),) = read(MAPPED, "newmtl skin\nbump -s 2 3 1 -o .5 grey.png -bm 0.3").parts
    assert bumped.bump_map.tolist() == [[128] * 4] * 4 and bumped.normal_map is None
    assert bumped.bump_strength == 0.3 and surface.uv.max(axis=0).tolist() == [2.5, 3]
    for keyword in ("norm", "map_Bump"):
        ((_, tilted),) = read(MAPPED, f"newmtl skin\n{keyword} -bm 2 blue.png").parts
        assert tuple(tilted.normal_map[0, 0]) == FLAT_NORMALS
        assert tilted.bump_map is None and tilted.bump_strength == 2


def test_black_still_shows_its_shape(read):
    assert read(MAPPED, "newmtl skin\nKd 0 0 0").parts[0][1].colour == (0.2, 0.2, 0.2)


def test_a_library_that_was_renamed_with_its_model(read, tmp_path):
    (tmp_path / "model.mtl").write_text("newmtl skin\nKd 0 0 1")
    assert read("mtllib untitled.mtl\n" + MAPPED).parts[0][1].colour == (0, 0, 1)


def test_a_huge_image_is_shrunk(read, paint):
    paint("wide.png", "red", (8192, 16))
    assert read(MAPPED, "newmtl skin\nmap_Kd wide.png").parts[0][1].texture.shape == (4, 2048, 3)


def test_missing_and_damaged_files_are_notes(read, tmp_path):
    (tmp_path / "bad.png").write_text("no picture")
    (tmp_path / "bad.mtl").write_bytes(b"abc\0")
    mtl = "newmtl skin\nKd 0 1 0\nmap_Kd bad.png\nbump gone.png"
    mesh = read("mtllib gone.mtl bad.mtl\n" + MAPPED, mtl)
    names = ["gone.mtl", "bad.mtl", "bad.png", "gone.png"]
    assert all(name in note for name, note in zip(names, mesh.notes, strict=True))
    assert mesh.parts[0][1].colour == (0, 1, 0) and mesh.files == [tmp_path / "paints.mtl"]


def test_a_mesh_is_kept_until_a_file_changes(read, paint, tmp_path):
    read(MAPPED, "newmtl skin\nmap_Kd late.png")
    first = read_mesh(path := tmp_path / "model.obj")
    assert read_mesh(str(path)) is first and first.notes and not first.vertices.flags.writeable
    paint("late.png", "red")
    assert not read_mesh(path).notes
    path.write_text(POINTS + "f 1 2 3")
    assert len(read_mesh(path).triangles) == 1


def test_what_is_written_reads_back(tmp_path):
    plain = Surface(np.eye(3) / 3, np.array([(0, 1, 2)]), colours=np.eye(3))
    write_obj(tmp_path / "a.obj", {"one\nf 1 2 3\\": plain, "ball": BALL})
    mesh = read_mesh(tmp_path / "a.obj")
    ((surface, _),) = mesh.parts
    assert not mesh.notes and (mesh.vertices[:3] == plain.vertices).all()
    assert (surface.colours[surface.triangles[0]] == plain.colours).all()
    for name in ("vertices", "uv", "normals"):
        ours, theirs = (getattr(s, name)[s.triangles[-500:-100]] for s in (surface, BALL))
        assert np.allclose(ours, theirs)
    before = (tmp_path / "a.obj").read_bytes()
    with pytest.raises(InputError, match="not finite"):
        write_obj(tmp_path / "a.obj", {"lost": Surface(np.eye(3) * np.nan, plain.triangles)})
    assert (tmp_path / "a.obj").read_bytes() == before


def test_load_mesh(tmp_path):
    (tmp_path / "a.obj").write_text(SQUARE)
    mesh = chalklab.load_mesh(str(tmp_path / "a.obj"))
    assert {name for name in dir(mesh) if name[0] != "_"} == {"vertices", "triangles", "notes"}
    mesh.vertices[:] = 0
    assert areas(chalklab.load_mesh(tmp_path / "a.obj")).sum() == 2
    with pytest.raises(InputError, match="does not exist"):
        chalklab.load_mesh(tmp_path / "b.obj")


def lines_of(keywords, words):
    word = st.sampled_from(words.split() * 4 + [None]).flatmap(
        lambda word: st.just(word) if word else st.text(st.characters(codec="utf-8"), max_size=4)
    )
    line = st.tuples(st.sampled_from(keywords.split()), st.lists(word, max_size=7))
    return st.lists(line.map(lambda pair: " ".join([pair[0], *pair[1]])), max_size=3).map("\n".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    Image.new("P", (1, 3)).save((folder := tmp_path_factory.mktemp("meshes")) / "a.png")
    return folder


@settings(max_examples=300)
@given(
    points=lines_of("v vt vn", "0 1 -2 .5 1e308 -1e308 1e-320 nan 3 4"),
    rest=lines_of("f f f usemtl mtllib l", "1 2 3 4 -1 -2 1/1 2//1 3/-1/-1 \\ # / skin"),
    mtl=lines_of("Kd Ks Ns Pr map_Kd bump norm newmtl", "0 1 -1 1e308 -bm -s -o a.png .. \\ #"),
)
def test_any_text_gives_a_mesh_or_an_input_error(folder, points, rest, mtl):
    (folder / "a.mtl").write_text("newmtl skin\n" + mtl, "utf-8")
    (folder / "a.obj").write_text(f"mtllib a.mtl\nvn 0 0 1\n{MAPPED}{points}\n{rest}", "utf-8")
    try:
        mesh = Mesh(folder / "a.obj")
    except InputError as error:
        assert "a.obj" in str(error)
        return
    assert np.isfinite(mesh.vertices[mesh.triangles]).all() and mesh.triangles.min() == 0
    assert sum(len(surface.triangles) for surface, _ in mesh.parts) == len(mesh.triangles)
    for surface, _ in mesh.parts:
        for rows in (surface.normals, surface.uv, surface.colours):
            assert rows is None or np.isfinite(rows[surface.triangles]).all()
