"""The command that marks a lab."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from chalklab.cli import reports
from chalklab.cli.options import Json
from chalklab.errors import InputError
from chalklab.formats.files import check_readable, check_writable, typed_path
from chalklab.text.messages import tr, tr_later

if TYPE_CHECKING:
    from chalklab.classroom.marking import Marks


def mark(
    handouts: Annotated[
        Path, typer.Argument(help=tr_later("The folder that `chalklab lab` wrote, or its key."))
    ],
    answers: Annotated[
        list[Path],
        typer.Argument(help=tr_later("Students' files, codes, a form's table, or a folder.")),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=tr_later("A .csv file for the marks."))
    ] = None,
    json: Json = False,
) -> None:
    """Mark a class's answers against the key, at a point a question."""
    from chalklab.classroom import marking
    from chalklab.classroom.handout_folder import KEY
    from chalklab.formats.lab_keys import read_key
    from chalklab.formats.table_files import tables_among, tables_in
    from chalklab.formats.trials import write_spreadsheet

    folder, paths = typed_path(handouts), [typed_path(each) for each in answers]
    key_file = folder / KEY if folder.is_dir() else folder
    key = read_key(tables_in(key_file)[0])
    for path in paths:
        if not (path.is_dir() or "#" in path.name):
            check_readable(path)
    if output:
        _check_output(output := typed_path(output), [key_file, *paths])
    # A folder of answers may also hold the key, or the marks from last time.
    own = {each.resolve() for each in (key_file, output) if each}
    marks = marking.mark(key, [t for t in tables_among(paths) if t.place.resolve() not in own])
    if marks.unreadable and not marks.strangers and all(s.score is None for s in marks.students):
        raise InputError("\n".join(each.words for each in marks.unreadable))
    if output:
        write_spreadsheet(output, marking.marks_table(key, marks))
    if json:
        reports.print_json(_summary(marks))
    else:
        width = max(len(each.student) for each in marks.students)
        for each in marks.students:
            score = tr("sent nothing") if each.score is None else f"{each.score} / {marks.out_of}"
            print(f"{_plain(each.student):<{width}}  {score}")
    for remark in marks.remarks:
        reports.note(_plain(remark.words))
    if output:
        reports.note(tr("Wrote {path}.", path=output))


def _check_output(output: Path, inputs: list[Path]) -> None:
    if output.suffix.lower() != ".csv":
        raise InputError(tr("Marks are written as a .csv file, which {path} is not.", path=output))
    if output.resolve() in {path.resolve() for path in inputs}:
        raise InputError(tr("{path} is needed for marking. Choose another name.", path=output))
    check_writable(output)


def _plain(text: str) -> str:
    """What a student typed must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _summary(marks: "Marks") -> dict[str, Any]:
    students = [
        each._asdict()
        | {name: [item._asdict() for item in getattr(each, name)] for name in ("answers", "trials")}
        for each in marks.students
    ]
    lists = {
        name: [remark._asdict() for remark in getattr(marks, name)]
        for name in ("strangers", "repeats", "unreadable")
    }
    return {"students": students, "out_of": marks.out_of, **lists}
