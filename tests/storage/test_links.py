import base64
import json
import random
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalklab import InputError
from chalklab.classroom.lessons import Lesson, Step, load_lesson
from chalklab.formats import links
from chalklab.formats.labs import seal, unseal
from chalklab.opening import resolve
from chalklab.runtime.catalogue import find_scene, scene_ids
from chalklab.storage.disk import Disk

SAMPLES = Path(__file__).parents[1] / "formats/samples"
RELEASED = json.loads((SAMPLES / "links-1.json").read_text("utf-8"))
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 1\nusemtl paint\nf 1 2 3\n"


def link_to(opened, step=0):
    return Disk(None).link_to(opened, step).text


def follow(link):
    """As on another computer."""
    return Disk(None).follow(link)


def same(one, other):
    facts = [(s.scene.id, s.scene.values(), s.scene.seed, s.preset, s.dt) for s in (one, other)]
    methods = one.chosen_method == other.chosen_method or one.method == other.method
    return facts[0] == facts[1] and methods


def packed(index, contents=b""):
    body = (index if isinstance(index, bytes) else json.dumps(index).encode()) + b"\n" + contents
    return f"z1.{base64.urlsafe_b64encode(zlib.compress(body)).decode().rstrip('=')}.z"


def refusal(link):
    with pytest.raises(InputError) as caught:
        follow(link)
    return str(caught.value)


@pytest.mark.parametrize("scene", scene_ids())
def test_every_preset_comes_back_and_so_do_its_values_typed_over_the_default(scene):
    disk = Disk(None)
    for preset in find_scene(scene).presets:
        setup = resolve(scene, preset=preset)
        link = disk.link_to(setup).text
        assert link == scene + (f"?preset={preset}" if preset != "default" else "")
        assert same(disk.follow(link).opened, setup)
        by_hand = replace(setup, preset="default")
        assert same(disk.follow(disk.link_to(by_hand).text).opened, by_hand), preset


@pytest.mark.parametrize(
    "link",
    [
        "pendulum?preset=moon&length=2",
        "projectile?method=rk4&dt=1/240&seed=5&speed=0.30000000000000004",
    ],
)
def test_a_short_link_has_only_what_differs(link):
    assert link_to(follow(link).opened) == link


def test_a_default_that_would_have_followed_another_value_is_spelled_out():
    usual = resolve("slits").scene
    setup = resolve("slits", {"spacing": 3 * usual.spacing, "width": usual.width})
    assert "width=" in link_to(setup)
    assert same(follow(link_to(setup)).opened, setup)


def test_a_value_that_the_preset_sets_can_be_taken_away():
    presets = find_scene("circuit").presets
    preset = next(name for name in presets if presets[name].get("probes"))
    setup = resolve("circuit", {"probes": None}, preset)
    assert follow(link_to(setup)).opened.scene.probes is None


@pytest.mark.parametrize(
    "link",
    [
        "projectile?speed=25",
        "#Projectile?SPEED=90%20km/h",
        "projectile?speed=90+km%2Fh&",
        "projectile?speed=2.5e+1",
        "projectile?speed=+25",
        "projectile?seed=0&amp;speed=25",
        "projectile%3Fspeed%3D25",
    ],
)
def test_values_are_read_as_people_and_apps_write_them(link):
    assert same(follow(link).opened, resolve("projectile", {"speed": 25}))


@pytest.mark.parametrize(
    "values", [{"sped": "3"}, {"speed": "-1"}, {"speed": "3kg"}, {"method": "rk5"}, {"seed": "x"}]
)
def test_a_bad_value_gets_the_message_of_the_command_line(values):
    settings = {name: values[name] for name in values.keys() & {"method", "seed"}}
    with pytest.raises(InputError) as caught:
        resolve("projectile", {} if settings else values, **settings)
    assert refusal(links.joined("projectile", values)) == str(caught.value)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("pendlum", "Did you mean 'pendulum'"),
        ("mine.py", "Unknown scene"),
        ("projectile?spe", "cut short"),
        ("projectile?speed=1&Speed=2", "twice"),
        ("projectile?threads=2", "command line only"),
        ("cloth?mesh=/models/a.obj", "cannot name a file"),
        ("circuit?NETLIST=~/a.CIR", "cannot name a file"),
        ("projectile?speed=" + "1" * links.LONGEST, "longer than 200,000"),
        ("z2.anything", "newer chalklab"),
        (RELEASED["built"][:20] + RELEASED["built"][24:], "damaged"),
        (RELEASED["built"] + "?speed=2", "takes no speed"),
        (RELEASED["lesson"] + "0", "no step 20"),
        (packed(b" " * (links.LARGEST + 1)), "past the limit of 4 MiB"),
        (packed(b"[" * 100_000), "damaged"),
        (packed({"steps": []}), "damaged"),
        (packed({"steps": [{"setup": {"scene": "a", "scene_file": "a.py"}}]}), "damaged"),
        (packed({"steps": [{"setup": {"scene": "cloth"}, "files": {"mesh": 0}}]}), "damaged"),
        (packed({"steps": [{"setup": {"scene": "cloth"}, "title": 3}]}), "damaged"),
        (
            packed({"steps": [{"setup": {"scene": "cloth", "params": {"Mesh": "a.obj"}}}]}),
            "cannot name a file",
        ),
        (packed({"lesson_file": "a", "steps": [{"setup": {"scene": "b"}}]}), "Step 1: Unknown"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_says_what_is_wrong(link, words):
    assert words in refusal(link)


def test_a_long_link_cut_anywhere_says_so():
    link = RELEASED["built"]
    assert all("cut short" in refusal(link[:end]) for end in range(1, len(link)))


_ANYTHING = st.sampled_from([None, True, -1, 1.5, "", "x", [], [[]], {}, {"a": None}])


@given(st.sampled_from(["built", "netlist", "lab", "lesson"]), st.randoms(), _ANYTHING)
def test_a_link_with_any_entry_changed_is_followed_or_refused(name, chance, value):
    text, _, contents = links._inflated(RELEASED[name]).partition(b"\n")
    holder = index = json.loads(text)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.8):
            break
        holder = holder[key]
    holder[key] = value
    with suppress(InputError):
        assert follow(packed(index, contents)).opened


def test_released_links_open():
    setup, until, _ = follow(RELEASED["short"])
    assert same(setup, resolve("projectile", {"speed": 25}, None, "rk4", 1 / 240, 3))
    assert until == "landing"
    (charge,) = follow(RELEASED["built"]).opened.scene.charges
    assert (charge.position, charge.charge) == ((0.5, -0.25), 3e-9)
    netlist = Path(follow(RELEASED["netlist"]).opened.scene.netlist)
    assert netlist.name == "divider.cir" and "R2 b 0 2k" in netlist.read_text()
    lab, saved = follow(RELEASED["lab"]).opened.scene, resolve(SAMPLES / "lab-1.toml").scene
    assert (lab.entry, lab.values()) == (saved.entry, saved.values())
    lesson, _, step = follow(RELEASED["lesson"])
    saved = load_lesson(SAMPLES / "lesson-format-1.toml")
    assert step == 1 and lesson[2:] == saved[2:]
    for one, other in zip(lesson.steps, saved.steps, strict=True):
        assert same(one.setup, other.setup) and one[1:] == other[1:]


def test_a_lab_stays_sealed_and_each_visit_is_a_new_trial():
    setup = resolve(SAMPLES / "lab-1.toml", {"length": 0.75})
    link = link_to(setup)
    assert link == link_to(setup.afresh())
    (unknown,) = setup.hidden
    assert str(setup.scene._secret.values[unknown]).encode() not in links._inflated(link)
    one, other = follow(link).opened, follow(link).opened
    assert one.hidden == setup.hidden and one.scene.length == 0.75
    assert one.scene.seed != other.scene.seed


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"values": {"mesh": "/models/a.obj"}}, "cannot name a file"),
        ({"ends": [{"mesh": "/models/a.obj"}]}, "cannot name a file"),
        ({"mark": "/../a"}, "fresh copy"),
        ({"instruments": 3}, "fresh copy"),
    ],
)
def test_the_sealed_part_of_a_lab_names_no_path_either(change, words):
    secret = unseal(resolve(SAMPLES / "lab-1.toml").scene.entry["sealed"])
    sealed = seal(secret | {"scene": "cloth", "values": {}, "ends": []} | change, bytes(12))
    setup = {"scene": "cloth", "lab": {"sealed": sealed}}
    assert words in refusal(packed({"steps": [{"setup": setup}]}))


def test_a_users_scene_has_no_link():
    with pytest.raises(InputError, match="never runs code"):
        link_to(resolve(SAMPLES / "scene_by_hand_1.py"))


def test_a_mesh_in_a_link_uses_only_what_came_with_it(tmp_path):
    (tmp_path / "red.mtl").write_text("newmtl paint\nKd 1 0 0\n")
    (tmp_path / "a.obj").write_text(f"mtllib {tmp_path / 'red.mtl'}\n{TRIANGLE}")
    disk = Disk(None)
    link = disk.link_to(resolve(tmp_path / "a.obj")).text
    whole = links.unpack(link)
    mesh = disk.follow(link).opened.scene.file
    assert mesh.parts[0][1].colour == (1, 0, 0) and tmp_path not in mesh.files[0].parents

    alone = links.Attachment("a.obj", {"../../a.obj": (tmp_path / "a.obj").read_bytes()})
    scene = follow(links.pack(replace(whole, attachments=[alone]))).opened.scene
    assert scene.file.files == [] and "not found" in scene.file.notes[0]
    assert Path(scene.mesh).parts[-3:] == ("_", "_", "a.obj")


def test_a_large_file_is_left_out_and_found_again_where_it_has_been_opened(tmp_path):
    path, disk = tmp_path / "large.cir", Disk(None)
    path.write_text(f"Large\n* {random.Random(0).randbytes(20_000).hex()}\nV1 a 0 9\nR1 a 0 1\n")
    lesson = Lesson(tmp_path / "a.toml", [Step(resolve(path)), Step(resolve(path))])
    link = disk.link_to(lesson)
    assert link.left_out == ("large.cir",) and len(link.text) < 300
    assert disk.follow(link.text).opened.steps[1].setup.scene.netlist == str(path)
    assert refusal(link.text).startswith("This link needs large.cir")


def test_a_file_that_is_edited_gets_a_new_link(tmp_path):
    path, disk = tmp_path / "a.cir", Disk(None)
    for volts in (9, 120):
        path.write_text(f"A\nV1 a 0 {volts}\nR1 a 0 1\n")
        opened = disk.follow(disk.link_to(resolve(path)).text).opened
        assert Path(opened.scene.netlist).read_text() == path.read_text()


def test_what_is_too_large_for_a_link_is_refused_before_it_is_shared():
    step = Step(resolve("pendulum"), question=random.Random(0).randbytes(links.LONGEST).hex())
    with pytest.raises(InputError, match="Save it as a file"):
        link_to(Lesson(Path("a.toml"), [step]))
