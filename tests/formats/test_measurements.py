"""Tables read alike however they were saved, or are refused with the cause."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalklab import InputError
from chalklab.formats.cells import read_cells
from chalklab.formats.headings import name_and_unit
from chalklab.formats.measurements import read_measurements


def saved(folder, text, encoding="utf-8"):
    (folder / "a.csv").write_bytes(text.encode(encoding))
    return folder / "a.csv"


def columns(path):
    table = read_measurements(path)
    return {
        name_and_unit(heading): table.numbers(n).tolist()
        for n, heading in enumerate(table.headings)
        if heading and heading != "notes"
    }


BARE = {
    "clean": "t,y\n0,1.25\n0.5,-2\n",
    "tracker": "mass A\nt\ty\t\n0.000000E0\t1.250000E0\t\n5.000000E-1\t-2.000000E0\t\n",
    "tracker, swedish": "mass_A\r\nt\ty\r\n0,0E0\t1,25E0\r\n5,0E−1\t−2,0E0\r\n",
    "tracker 6": ",mass A,\nt,y,\n0,1.25,\n0.5,-2,\n",
    "semicolons": "t;y\n0;1,250\n0,5;-2\n",
    "declared": "sep=;\nt;y\n0;1,25\n0,5;-2",
    "quoted commas": 't,y\n0,"1,25"\n"0,5",-2\n',
    "spaces": "Drop 3\nt   y\n0   1.25\n0.5  -2\n",
    "numpy": "# t y\n0 1.25\n0.5 -2\n",
    "matlab": "% A drop\n% t y\n0 1.25\n0.5 -2\n",
    "matlab, with commas": "% A drop\n%t,y\n0,1.25\n0.5,-2\n",
    "numpy, with commas": "# t y\n0,1.25\n0.5,-2\n",
    "numpy, with commas in the heading": "# A drop\n#t, y\n# ---- ----\n0 1.25\n0.5 -2\n",
    "titles": "Lab 2; drop\nName,Ann\nFrames,30\n\nt,y,,\n,,,\n0,1.25,,\n\n0.5,-2,,\nThe end\n",
    "comments": "# g, roughly\nt,y\n# first, 1\n0,1.25\n# next\n0.5,-2\n",
    "notes": "t,y,notes\n0,1.25,a; b\n0.5,-2,c; d\nMean,0.3,\n",
    "heading again": "t,y\n0,1.25\nt,y\n0.5,-2\n",
}
WITH_UNITS = {
    "phyphox": '"t (s)";"y (µm)"\n0,000000000E0;1,250000000E0\n5,000000000E-1;-2,000000000E0\n',
    "square": "t [s],y [µm]\n0,1.25\n0.5,-2\n",
    "slash": "t/s,y / µm\n0,1.25\n0.5,-2\n",
    "in": "t in s;y in µm\n0;1,25\n0,5;-2\n",
    "row": "Drop\nt,y\ns,µm\n0,1.25\n0.5,-2\n",
    "commented": "# t / s  y / µm\n0 1.25\n0.5 -2\n",
    "commented rows": "# t y\n# s µm\n0 1.25\n0.5 -2\n",
    "commented row": "t,y\n# s,µm\n0,1.25\n0.5,-2\n",
    "twice": "t (s),y (µm)\ns,µm\n0,1.25\n0.5,-2\n",
    "bracketed row": "t\ty\n(s)\t[µm]\n0\t1.25\n0.5\t-2\n",
    "spaces": "t (s)  y (µm)\n0 1.25\n0.5 -2\n",
}


@pytest.mark.parametrize("kind", BARE)
def test_layouts(kind, tmp_path):
    assert columns(saved(tmp_path, BARE[kind])) == {("t", ""): [0, 0.5], ("y", ""): [1.25, -2]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("kind", WITH_UNITS)
def test_units_and_encodings(kind, encoding, tmp_path):
    found = columns(saved(tmp_path, WITH_UNITS[kind], encoding))
    assert found == {("t", "s"): [0, 0.5], ("y", "µm"): [1.25, -2]}


@pytest.mark.parametrize("top", ["", "My drop\n", "# Dropped by Ann\n"])
@pytest.mark.parametrize("between", ",; \t")
def test_columns_with_no_headings_are_numbered(top, between, tmp_path):
    text = (top.replace(" ", "_") + "0|1.25\n0.5|-2\n").replace("|", between)
    assert columns(saved(tmp_path, text)) == {("1", ""): [0, 0.5], ("2", ""): [1.25, -2]}


def test_a_percent_sign_that_is_no_comment(tmp_path):
    assert columns(saved(tmp_path, "% lost,t\n1,2\n")) == {("% lost", ""): [1], ("t", ""): [2]}
    assert columns(saved(tmp_path, "lost t\n% s\n1 2\n")) == {("lost", "%"): [1], ("t", "s"): [2]}


def test_wide_brackets():
    assert name_and_unit("Y\uff08cm\uff09") == ("Y", "cm")


def test_a_blank_cell_keeps_its_column(tmp_path):
    found = columns(saved(tmp_path, "t\tx\ty\n0\t\t3\n1\tNaN\t4\n2\t5\n"))
    np.testing.assert_equal(list(found.values()), [[0, 1, 2], [np.nan, np.nan, 5], [3, 4, np.nan]])


def test_several_masses_keep_their_names(tmp_path):
    text = "#multi:\n,mass A,,mass B,,\nt,x,y,x,y,\n0,1,2,3,4,\n"
    assert columns(saved(tmp_path, text))["mass B x", ""] == [3]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('t,y\n0.5,"1,250"\n', [1250]),
        ("t;y\n1;1,250\n", [1.25]),
        ("t;y\n1;1.250\n2;1.250,5\n", [1250, 1250.5]),
        ("t;y\n1;1\u202f250,5\n", [1250.5]),
        ("y\n2,01\n2,5\n3\n", [2.01, 2.5, 3]),
    ],
)
def test_commas_in_numbers(text, values, tmp_path):
    assert columns(saved(tmp_path, text))["y", ""] == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows of numbers"),
        ("t,y\n0,0,1,5\n", "line 2: there are 4 cells under 2 headings. If decimals"),
        ("t y z\n0 1 2\n1 3\n", "line 3: there are 2 cells under 3"),
        ("t,y\n0,1\n1,l.5\n", "line 3: 'l.5' under 'y' is not a number"),
        ("t,y\n0,1\n#REF!,2\n", "line 3: '#REF!' under 't' is not a number"),
        ("t\ty\n1\t1,250\n", "line 2: '1,250' under 'y' could be 1.25 or 1250"),
        ("t;y\n0,5;1.250\n", "could be 1.25 or 1250"),
        ("t,y\n0,1\n1,2\nmass B\nt,x,y\n0,3,4\n", "line 4: 'mass B' is among the data"),
        ('t,y\n0,1\n1,"2\n2,3\n', "line 3: a quotation mark is never closed"),
    ],
)
def test_refusals(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        columns(saved(tmp_path, text))


def test_cells_of_words(tmp_path):
    rows, delimiter = read_cells(saved(tmp_path, 'Name;Group\n\n"Roe; A";x\nDoe, B;y\n'))
    assert delimiter == ";"
    assert rows == [(1, ["Name", "Group"]), (3, ["Roe; A", "x"]), (4, ["Doe, B", "y"])]
    assert read_cells(saved(tmp_path, "A Roe\nDoe, B\nC Poe\n")).rows[1].cells == ["Doe, B"]


PIECES = [*'\n\n\n,,;\t "#()[]/-−.', "t", "y", "s", "cm", "1", "250", "e9", "sep=;", "Mean", "NaN"]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_is_read_or_refused(tmp_path_factory, pieces):
    try:
        found = columns(saved(tmp_path_factory.getbasetemp(), "".join(pieces)))
    except InputError as error:
        assert "a.csv" in str(error)
    else:
        assert len({len(values) for values in found.values()}) == 1
