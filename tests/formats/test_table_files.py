"""Workbooks and zips give the same tables as text does."""

import pytest
from workbooks import archive, with_sheet_edited, workbook

from chalklab import InputError
from chalklab.formats import table_files, workbooks
from chalklab.formats.measurements import read_measurements

ROWS = [["t (s)", "y (cm)"], [0, 1.125], [0.5, -2e-7]]
COLUMNS = {"t (s)": [0, 0.5], "y (cm)": [1.125, -2e-7]}


def columns(path):
    table = read_measurements(path)
    return {name: table.numbers(n).tolist() for n, name in enumerate(table.headings) if name}


def picking(path, name):
    return path.with_name(f"{path.name}#{name}")


def test_a_table_under_titles_and_beside_a_sheet_of_notes(tmp_path):
    rows = [["My drop"], ["Mass", 0.2], [], *([None, *row] for row in ROWS), [None, "Mean", 0.5]]
    assert columns(workbook(tmp_path, Notes=[["By Ann"]], Empty=[], Data=rows)) == COLUMNS


def test_several_sheets(tmp_path):
    other = [["t", "x"], [1, 2]]
    book = workbook(tmp_path, **{"Run #1": other, "Run #2": ROWS})
    with pytest.raises(InputError, match=r"'Run #1', 'Run #2'. Name one, as in .*xlsx#Run #1"):
        columns(book)
    assert columns(picking(book, "run #2")) == COLUMNS
    with pytest.raises(InputError, match=r"no table named 'Run 3'. It has: 'Run #1', 'Run #2'"):
        columns(picking(book, "Run 3"))
    assert columns(book.rename(tmp_path / "lab #1.xlsx").with_name("lab #1.xlsx#Run #2")) == COLUMNS

    def hide(book):
        book["Old"].sheet_state = "hidden"

    assert columns(workbook(tmp_path, hide, New=ROWS, Old=other)) == COLUMNS


def test_a_formula_gives_its_saved_value(tmp_path):
    book = workbook(tmp_path, Data=[*ROWS[:2], [0.5, "=B2*2"]])
    with pytest.raises(InputError, match=r"Data, line 3: '=B2\*2' .* saved without its value"):
        columns(book)
    assert columns(with_sheet_edited(book, b"</f><v />", b"</f><v>2.25</v>"))["y (cm)"][1] == 2.25


def test_a_sheet_that_understates_its_size(tmp_path):
    book = with_sheet_edited(workbook(tmp_path, Data=ROWS), b'"A1:B3"', b'"A1:A1"')
    assert columns(book) == COLUMNS


def test_percentages_are_what_the_sheet_shows(tmp_path):
    def as_percent(book):
        book["Data"]["B2"].number_format = book["Data"]["C2"].number_format = "0%"

    book = workbook(tmp_path, as_percent, Data=[["t", "loss (%)", "loss"], [1, 0.25, 0.25]])
    assert columns(book) == {"t": [1], "loss (%)": [25], "loss": [0.25]}


@pytest.mark.parametrize(
    ("between", "point"), [(",", "."), ("\t", "."), (";", "."), ("\t", ","), (";", ",")]
)
def test_each_of_phyphoxs_dialects(between, point, tmp_path):
    text = '"t (s)"|"y (cm)"\n0.000000000E0|1.125000000E0\n5.000000000E-1|-2.000000000E-7\n'
    clock = '"event"|"experiment time"|"system time"\n"START"|0.0E0|1.7E9\n"PAUSE"|2.0E0|1.7E9\n'
    texts = {"Raw Data.csv": text, "meta/time.csv": clock, "__MACOSX/._Raw Data.csv": "\0\5"}
    members = {name: text.replace(".", point).replace("|", between) for name, text in texts.items()}
    assert columns(archive(tmp_path / "a.zip", members)) == COLUMNS


def test_one_of_a_zips_tables(tmp_path):
    zipped = archive(tmp_path / "a.zip", {"run/Light.csv": "t,x\n1,2", "run/Gyro.csv": "t,z\n1,3"})
    with pytest.raises(InputError, match=r"'run/Light\.csv', 'run/Gyro\.csv'"):
        columns(zipped)
    assert columns(picking(zipped, "gyro")) == columns(tmp_path / "a.zip#run/Gyro.csv")
    assert columns(picking(zipped, "gyro")) == {"t": [1], "z": [3]}


def test_limits(tmp_path, monkeypatch):
    book = workbook(tmp_path, lambda book: book["Data"].cell(900, 800, 1), Data=ROWS)
    monkeypatch.setattr(workbooks, "MOST_CELLS", 1000)
    with pytest.raises(InputError, match="limit of 1,000 cells"):
        columns(book)
    monkeypatch.setattr(table_files, "LARGEST", 5000)
    for path in (book, archive(tmp_path / "a.zip", {"a.csv": "t,y\n" + "1,2\n" * 2000})):
        with pytest.raises(InputError, match="unpacks past the limit"):
            columns(path)


def test_damage(tmp_path):
    with pytest.raises(InputError, match=r"book\.xlsx is damaged"):
        columns(with_sheet_edited(workbook(tmp_path, Data=ROWS), b"</sheetData>", b""))
    zipped = archive(tmp_path / "a.zip", {"a.csv": "t,y\n0,1\n1,2\n"})
    for path in (workbook(tmp_path, Data=ROWS), zipped):
        whole, wanted = path.read_bytes(), columns(path)
        for at in range(0, len(whole), len(whole) // 25):
            for damaged in (whole[:at], whole[:at] + b"\xff\xff" + whole[at + 2 :]):
                path.write_bytes(damaged)
                try:
                    assert columns(path) == wanted
                except InputError as error:
                    assert path.name in str(error)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls workbook, or has a password"),
        ("a.xls", b"<html><table><tr><td>1", "Export it as CSV or .xlsx"),
        ("a.ods", b"PK\3\4", "Export it as CSV or .xlsx"),
        ("a.numbers", b"PK\3\4", "Export it as CSV or .xlsx"),
    ],
)
def test_other_programs_files(name, content, advice, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=advice):
        columns(tmp_path / name)
