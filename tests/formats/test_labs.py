"""Class lists, plans, students' files and trials, as people save them."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chalklab
from chalklab import InputError
from chalklab.classroom.handouts import set_lab
from chalklab.formats.class_lists import read_class_list
from chalklab.formats.file_stems import file_stems
from chalklab.formats.trials import read_trials
from chalklab.opening import resolve

SAMPLES, EXAMPLE = (
    Path(__file__).with_name("samples"),
    Path(__file__).parents[2] / "examples/planet",
)
PLAIN, TURNED = ["Zoé Roy", "Li Wei"], ["Roy, Zoé", "Wei, Li"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Zoé Roy\r\n\r\n Li  Wei \r\n", PLAIN),
        ("Name\nZoé Roy\nLi Wei", PLAIN),
        ("Physics 2B,,\n,,\nID,Student Name,Email\n1,Zoé Roy,z@a.org\n,,\n2,Li Wei,l@a.org", PLAIN),
        ("Surname;First name\nRoy;Zoé\nWei;Li\n", PLAIN),
        ("Name\tVorname\nRoy\tZoé\nWei\tLi\n", PLAIN),
        ("First name,Name\nZoé,Zoé Roy\nLi,Li Wei\n", PLAIN),
        ("17,Zoé Roy,z@a.org\n18,Li Wei,l@a.org\n", PLAIN),
        ("Roy, Zoé\nWei, Li\n", TURNED),
        ("Student\nRoy, Zoé\nWei, Li\n", TURNED),
        ('Student,ID\n  Points Possible,\n"Roy, Zoé",1\n"Wei, Li",2\n', TURNED),
        ("Student 1\nStudent 2\nStudent 2\n", ["Student 1", "Student 2", "Student 2"]),
        ("1001\n1002\n", ["1001", "1002"]),
    ],
)
def test_class_lists(text, names, encoding, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read_class_list(tmp_path / "class.csv") == names


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("Name\n\n", "has no names"), ("Name,ID\nRoy, Zoé,1\n", "line 2: it has more cells")],
)
def test_unclear_class_lists(text, complaint, tmp_path):
    (tmp_path / "class.csv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=complaint):
        read_class_list(tmp_path / "class.csv")


@given(st.lists(st.text() | st.sampled_from(["é", "É", "e", "e-2", "nul", "COM¹"])))
def test_any_names_get_distinct_plain_files(names):
    stems = file_stems(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    for stem in stems:
        assert stem and not set(stem) & set('./\\:*?"<>| \0') and len(stem.encode()) < 240
        assert stem.lower() not in ("nul", "com¹")


def test_the_samples():
    assert chalklab.run(SAMPLES / "lab-1.toml", until=1).final["period"] == pytest.approx(1.3, 0.1)
    assert read_trials(SAMPLES / "trials-1.json")[1].readings == {"period (s)": 1.85}


def test_trials_from_a_newer_version(tmp_path):
    (tmp_path / "t.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="Upgrade"):
        read_trials(tmp_path / "t.json")


@pytest.mark.parametrize(
    ("sample", "read"),
    [
        (EXAMPLE / "class.csv", read_class_list),
        (EXAMPLE / "planet.toml", lambda p: set_lab(p, EXAMPLE / "class.csv", p.with_name("out"))),
        (SAMPLES / "lab-1.toml", resolve),
        (SAMPLES / "trials-1.json", read_trials),
    ],
)
@given(
    where=st.floats(0, 1), cut=st.integers(0, 12), put=st.text('[]{}",;=\n#.-19eA é', max_size=4)
)
def test_a_damaged_file_is_read_or_refused(sample, read, tmp_path_factory, where, cut, put):
    text, path = sample.read_text("utf-8"), tmp_path_factory.mktemp("damaged") / sample.name
    at = int(where * len(text))
    path.write_text(text[:at] + put + text[at + cut :], "utf-8")
    with suppress(InputError):
        assert read(path) is not None
