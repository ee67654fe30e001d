"""Good files with words, lines and values changed: each gives a result or an `InputError`."""

import json
import math
import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import chalklab
from chalklab.authoring.units import to_number
from chalklab.classroom.handouts import set_lab
from chalklab.classroom.lessons import load_lesson
from chalklab.errors import InputError
from chalklab.formats.measurements import read_measurements
from chalklab.formats.meshes import read_mesh
from chalklab.formats.trials import read_trials

SAMPLES, EXAMPLES = Path(__file__).parent / "samples", Path(__file__).parents[2] / "examples"
#: Raise it for a longer search.
tries = settings(max_examples=int(os.environ.get("CHALKLAB_MUTATIONS", "40")))

OBJ = """mtllib a.mtl
v 0 0 0
v 1 0 0 1 0 0
v 1 1 0
v 0 1 0.5
vt 0 0
vt 1 1
vn 0 0 1
usemtl skin
f 1/1/1 2/2/1 3/1/1 4/2/1
f -1 -2 -4
"""
MTL = """newmtl skin
Kd 0.5 0.2 0.1
Ks 1 1 1
Ns 40
Pr 0.5
map_Kd -s 1 1 1 -o 0 0 0 a.png
bump -bm 0.5 a.png
"""
NETLIST = """A filter
.param r=100
V1 in 0 DC 1 AC 1 SIN(0 1 50 0 0)
I1 0 out PULSE(0 1m 0 1u 1u 1m 2m)
R1 in mid {r}
L1 mid out 10mH IC=0
C1 out 0 1uF IC=2
.ic v(out)=1
.ac dec 10 1 1k
.tran 10u 20m 0 uic
.end
"""
ODD = [0, -1, 2, 0.5, 1e308, -1e308, 1e-320, 10**30, math.nan, math.inf, True, "", "x", "5 kg"]
ODD += ["1e999 m", "\0", [], [[]], [1, 2], ["x"], {}, {"x": 1}, None]
WORDS = ["0", "-1", "2", "0.5", "1e308", "-1e308", "1e-320", "9" * 30, "9" * 5000, "nan", "inf"]
WORDS += ["true", '""', '"x"', '"5 kg"', '"\\u0000"', "[]", "[[]]", "[1, 2]", "{}", "{x = 1}"]
WORDS += ["1979-05-27", "07:32:00", "²", "٣", "", "(", '"']
TOKEN = re.compile(r'"[^"\n]*"|\[[^][\n]*\](?!\])|[\w.+-]+')

edits = st.lists(
    st.tuples(
        st.sampled_from(["word"] * 5 + ["borrow", "drop", "repeat"]),
        st.integers(0, 9999),
        st.sampled_from(WORDS),
    ),
    min_size=1,
    max_size=2,
)


def mutated(text, changes):
    for kind, index, word in changes:
        tokens, lines = list(TOKEN.finditer(text)), text.splitlines(keepends=True)
        if kind in ("drop", "repeat"):
            lines[index % len(lines)] *= 2 * (kind == "repeat")
            text = "".join(lines)
        elif tokens:
            values = [t for t in tokens if text[: t.start()].endswith("= ")] if index % 4 else []
            start, end = (values or tokens)[index // 4 % len(values or tokens)].span()
            word = tokens[index * 7 % len(tokens)][0] if kind == "borrow" else word
            text = text[:start] + word + text[end:]
        text = text or "\n"
    return text


def start(path):
    return chalklab.run(path, until=0)


def columns(path):
    table = read_measurements(path)
    return [table.numbers(index) for index in range(len(table.headings))]


def mesh_beside(path):
    if not (mesh := path.with_suffix(".obj")).exists():
        mesh.write_text(OBJ)
    path.with_suffix(".mtl").exists() or path.with_suffix(".mtl").write_text(MTL)
    return read_mesh(mesh).parts


def text_of(path):
    return re.sub(r"(?m)^#.*\n", "", path.read_text("utf-8"))


READERS = {
    "a.obj": (OBJ, mesh_beside),
    "a.mtl": (MTL, mesh_beside),
    "a.cir": (NETLIST, start),
    "a.csv": (text_of(EXAMPLES / "fit/video.csv")[:300], columns),
    "set-up.toml": (text_of(SAMPLES / "format-1.toml"), start),
    "lesson.toml": (text_of(SAMPLES / "lesson-format-1.toml"), load_lesson),
    "handout.toml": (text_of(SAMPLES / "lab-1.toml"), start),
    "plan.toml": (
        text_of(EXAMPLES / "planet/planet.toml"),
        lambda path: set_lab(path, EXAMPLES / "planet/class.csv", path.with_name("out")),
    ),
    "trials.json": (text_of(SAMPLES / "trials-1.json"), read_trials),
}


@pytest.mark.parametrize("name", READERS)
def test_the_files_are_good_to_begin_with(name, tmp_path):
    text, read = READERS[name]
    (tmp_path / name).write_text(text, "utf-8")
    assert read(tmp_path / name)


@pytest.mark.parametrize("name", READERS)
@tries
@given(changes=edits)
def test_changed_text_is_read_or_refused(name, tmp_path_factory, changes):
    (text, read), path = READERS[name], tmp_path_factory.mktemp("changed") / name
    path.write_text(mutated(text, changes), "utf-8")
    with suppress(InputError):
        assert read(path) is not None


@pytest.mark.parametrize("scene", ["free-fall", "projectile", "atwood"])
def test_a_number_too_small_to_divide_by_is_refused(scene):
    assert chalklab.run(scene, gravity=1e-100, until=0).final["time"] == 0
    with pytest.raises(InputError, match="at least 1e-100"):
        chalklab.run(scene, gravity=1e-320, until=0)


def slots(value):
    """Every (holder, key) in nested lists and tables."""
    keys = list(value) if isinstance(value, dict) else range(min(len(value), 2))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@tries
@given(where=st.integers(0, 9999), value=st.sampled_from(ODD))
@example(where="series", value=[])
def test_a_run_with_a_changed_index_is_read_or_refused(tmp_path_factory, where, value):
    path = tmp_path_factory.mktemp("changed") / "a.chalk"
    with zipfile.ZipFile(SAMPLES / "format-1.chalk") as good, zipfile.ZipFile(path, "w") as bad:
        index = json.loads(good.read("run.json"))
        index["commands"] = [
            {"tick": 0, "input": None, "at": [0, 0], "changes": {"gravity": 5}},
            {"tick": 1, "input": "left press", "at": [1, 1], "changes": None},
        ]
        places = list(slots(index))
        holder, key = (index, where) if where in index else places[where % len(places)]
        holder[key] = value
        for name in good.namelist():
            bad.writestr(name, json.dumps(index) if name == "run.json" else good.read(name))
    with suppress(InputError):
        assert chalklab.load(path).scene
        assert repr(chalklab.load(path))
    with suppress(InputError):
        assert chalklab.run(path, until=0.02).final["time"] >= 0


@tries
@given(
    size=st.sampled_from(["54", "-1.5e3", "0", "1e308", "1/3", "1e-320", "2,5"]),
    parts=st.lists(
        st.tuples(
            st.sampled_from(["*", "/", " ", "·", "/(", ")"]),
            st.sampled_from(
                [
                    "km",
                    "h",
                    "s",
                    "m",
                    "c",
                    "degC",
                    "dB",
                    "%",
                    "deg",
                    "rad",
                    "Ypc",
                    "ys",
                    "kg",
                    "nan",
                    "inf",
                    "e",
                    "0",
                    "π",
                    "Np",
                ]
            ),
            st.sampled_from(["", "", "^2", "^-9", "^9", "^0", "^0.5", "³", "**2", "^"]),
        ),
        max_size=4,
    ),
    unit=st.sampled_from(["m/s", "K", "deg", "", "s"]),
)
def test_any_product_of_units_is_a_number_or_refused(size, parts, unit):
    with suppress(InputError):
        text = size + " " + "".join(map("".join, parts))[1:]
        assert math.isfinite(to_number(text, unit, "x"))
