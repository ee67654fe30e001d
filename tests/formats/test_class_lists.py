"""A class list gives its students and nobody else, or asks."""

import pytest
from workbooks import workbook

from chalklab import InputError
from chalklab.formats.class_lists import read_class_list

TWO, TURNED = ["Marie Curie", "Niels Bohr"], ["Curie, Marie", "Bohr, Niels"]
EXPORTS = {
    "numbers first": "Student #,Student Name,Grade\n100234,Marie Curie,11\n100235,Niels Bohr,11\n",
    "numbers under Student": "Student,Name\nS100234,Marie Curie\nS100235,Niels Bohr\n",
    "of": "Roll,Name of Student,Section\n1,Marie Curie,A\n2,Niels Bohr,B\n",
    "no heading": "S100234,Marie Curie,m@example.org\nS100235,Niels Bohr,n@example.org\n",
    "numbered": "# Tuesday\n1. Marie Curie\n2. Niels Bohr\n",
    "numbers among the words": "100234 Marie Curie\n100235 Niels Bohr\n",
    "classroom": "Last Name,First Name,Email Address,Quiz\nDate,,,3-Oct-2025\nPoints,,,10\n"
    "Class average,,,8.5\nCurie,Marie,m@example.org,9\nBohr,Niels,n@example.org,8\n",
    "classroom, in Spanish": "Apellidos,Nombre,Correo,Examen\nFecha,,,3 oct\nPuntos,,,10\n"
    "Curie,Marie,m@example.org,9\nBohr,Niels,n@example.org,8\n",
    "canvas": "Student,ID,SIS Login ID,Lab (17)\n,,,Manual Posting\n    Points Possible,,,10\n"
    'Marie Curie,501,mc,9\nNiels Bohr,502,nb,8\n"Student, Test",503,x,\n',
    "moodle": "First name,Surname,ID number,Course total (Real)\nMarie,Curie,,9\nNiels,Bohr,,-\n"
    "Overall average,,,9\n",
    "blackboard": "Last Name\tFirst Name\tUsername\tStudent ID\nCurie\tMarie\tmc\t100234\n"
    "Bohr\tNiels\tnb\t100235\nRoe_PreviewUser\tAnn\taroe_previewuser\t\n",
    "powerschool": "Name:,Ann Roe\nClass:,Physics\nDue Date:,2025-10-03\nPoints Possible:,10\n"
    "Student Num,Student Name,Score\n100234,Marie Curie,9\n100235,Niels Bohr,8\n",
    "schoology": "First Name,Last Name,Unique User ID,Lab\nMax Points,,,10\nMarie,Curie,1_23,9\n"
    "Niels,Bohr,1_24,8\n",
    "logins under Student": "Student,Name\nab12cd,Marie Curie\nS2,Niels Bohr\n",
    "the class under Name": "Name,Student\nPhysics,Marie Curie\nPhysics,Niels Bohr\n",
    "a comma in the heading": "Student Name (Last, First)\nCurie, Marie\nBohr, Niels\n",
    "points, in Spanish": "Nombre completo,Correo,Examen\nPuntos,,10\n"
    "Marie Curie,m@example.org,9\nNiels Bohr,n@example.org,8\n",
    "statistics": "Name,Quiz\nPts possible,10\nMarie Curie,9\nNiels Bohr,8\nAvg,8.5\n"
    "High score,9\nStd. Dev.,0.7\n",
    "Korean": "이름\nMarie Curie\nNiels Bohr\n",
    "from an email": "Marie Curie <m@example.org>;\nNiels Bohr <n@example.org>\n",
    "a total": "Name\nMarie Curie\nNiels Bohr\nTotal: 2\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, *columns, saved_as="utf-8", encoding="", name="class.csv"):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        read.notes = []
        return read_class_list(tmp_path / name, columns, encoding, read.notes.append)

    return read


@pytest.mark.parametrize("kind", EXPORTS)
def test_exports(kind, read):
    assert read(EXPORTS[kind]) == TWO


def test_a_row_that_is_left_out_is_told(read):
    read(EXPORTS["classroom"])
    assert len(read.notes) == 3
    assert read.notes[1] == "Line 3 is not a student, and was left out: 'Points'."


def test_students_whose_names_are_like_such_rows(read):
    text = "Last name,First name,Email\nDate,Kimiko,k@example.org\n,Sukarno,s@example.org\n"
    assert read(text) == ["Kimiko Date", "Sukarno"]
    text = "Name,Email\nSukarno,s@example.org\nLi Wei,l@example.org\nBen,\n"
    assert read(text) == ["Sukarno", "Li Wei", "Ben"]
    assert read("Group 1\nGroup 2\n") == ["Group 1", "Group 2"]
    assert read("Max\nMin\nMark\n") == ["Max", "Min", "Mark"]
    assert read("García López, María\nPérez Ruiz, Juan\n")[1] == "Pérez Ruiz, Juan"


def test_text_that_is_named_as_a_workbook(read):
    assert read(EXPORTS["blackboard"], saved_as="utf-16", name="gc.xls") == TWO


@pytest.mark.parametrize(
    ("text", "columns", "names"),
    [
        ("Nambari,Jina\n1,Marie Curie\n2,Niels Bohr\n", ["jina"], TWO),
        ("Nambari,Jina\n1,Marie Curie\n2,Niels Bohr\n", ["2"], TWO),
        ("Jina,Darasa\nMarie Curie,Kwanza\nNiels Bohr,Kwanza\n", ["Jina"], TWO),
        ("Jina\nMarie Curie\nNiels Bohr\n", ["Jina"], TWO),
        ("Physics 2B\nMarie Curie\nNiels Bohr\n", ["Physics 2B"], TWO),
        ("Ukoo;Jina;ID\nCurie;Marie;1\nBohr;Niels;2\n", ["Jina", "Ukoo"], TWO),
        ("Marie Curie,A\nNiels Bohr,B\n", ["1"], TWO),
        ("Marie Curie,Red\nNiels Bohr,Blue\n", ["1"], TWO),
        ("Plato\nMarie Curie\nNiels Bohr\n", ["1"], ["Plato", *TWO]),
        ("Student,Grade\n100234,11\n100235,11\n", ["Student"], ["100234", "100235"]),
        ("Student ID\n100234\n100235\n", ["Student ID"], ["100234", "100235"]),
    ],
)
def test_what_is_unclear_is_asked_and_the_answer_settles_it(text, columns, names, read):
    with pytest.raises(InputError, match=r"line 1: we cannot tell which column.*--column"):
        read(text)
    assert read(text, *columns) == names


def test_a_guess_that_there_is_no_heading_is_told(read):
    assert read("Curie,Marie\nBohr,Niels\n") == TURNED and "--column" in read.notes[0]
    read("Jina Kamili\nMarie Curie\n")
    assert "'Jina Kamili' was taken for a student" in read.notes[0]
    assert read("Jina Kamili\nMarie Curie\n", "Jina Kamili") == TWO[:1] and not read.notes


@pytest.mark.parametrize("text", ["Student\n1001\n1002\n", "Student,Form\nab1cd,A\nef2gh,B\n"])
def test_a_list_with_only_numbers_or_logins_says_so(text, read):
    assert len(read(text)) == 2 and "has no names" in read.notes[0]


@pytest.mark.parametrize("column", ["Pupil", "0", "4"])
def test_a_column_that_is_not_there(column, read):
    with pytest.raises(InputError, match=r"no such column.*from 1 to 3"):
        read(EXPORTS["of"], column)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Maria Skłodowska", "cp1250"),
        ("Antonín Dvořák", "cp1250"),
        ("Лев Ландау", "cp1251"),
        ("Αρχιμήδης", "cp1253"),
        ("吴健雄", "gbk"),
        ("湯川秀樹", "shift_jis"),
        ("André Ampère", "mac_roman"),
        ("André Ampère", "cp850"),
        ("José Muñoz", "mac_roman"),
    ],
)
def test_other_code_pages_are_refused_until_they_are_named(name, encoding, read):
    with pytest.raises(InputError, match="UTF-8"):
        read(f"Name\n{name}\n", saved_as=encoding)
    assert read(f"Name\n{name}\n", saved_as=encoding, encoding=encoding) == [name]
    assert read(f"Name\n{name}\n") == [name] and not read.notes


def test_a_code_page_that_cannot_be_told_from_the_western_one_gets_a_note(read):
    names = ["Conceição Sørensen", "Þórður O’Neill", "Émilie du Châtelet", "ZOË MÜLLER", "Mª José"]
    assert read("\n".join(names), saved_as="cp1252") == names
    read("Name\nFeza Gürsoğlu\n", saved_as="cp1254")
    assert "Check these names: Feza Gürsoðlu" in read.notes[0] and "--encoding" in read.notes[0]


@pytest.mark.parametrize("name", ["Sk?odowska", "???", "AndrÃ© Roy", "Andr\ufffd Roy"])
def test_letters_that_were_lost_before(name, read):
    with pytest.raises(InputError, match=r"line 3.*lost some of its letters"):
        read(f"Name\nNiels Bohr\n{name}\n")


@pytest.mark.parametrize("encoding", ["polish", "hex", "ascii"])
def test_an_encoding_that_will_not_do(encoding, read):
    with pytest.raises(InputError, match="cannot be read with the encoding"):
        read("Zoé Roy", encoding=encoding)


def test_workbooks(tmp_path):
    roster = [["Physics"], [], [None, "Student #", "Name"], [None, 7, TWO[0]], [None, 8, TWO[1]]]
    assert read_class_list(workbook(tmp_path, Notes=[["Due on Friday"]], A=roster)) == TWO
    book = workbook(tmp_path, A=roster, B=[["Name"], ["Li Wei"]])
    with pytest.raises(InputError, match=r"2 tables to choose from: 'A', 'B'.*xlsx#A"):
        read_class_list(book)
    assert read_class_list(book.with_name(f"{book.name}#b")) == ["Li Wei"]
    with pytest.raises(InputError, match=r"line 2.*formula"):
        read_class_list(workbook(tmp_path, A=[["Name"], ['=B2&" "&C2']]))
