"""The command that sets a lab."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from chalklab.cli import reports
from chalklab.cli.options import Json
from chalklab.formats.files import typed_path
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr, tr_later


def lab(
    plan: Annotated[
        Path,
        typer.Argument(
            help=tr_later("A set-up (.toml) with unknowns or givens, and any questions.")
        ),
    ],
    class_list: Annotated[
        Path, typer.Argument(help=tr_later("One name a line, or a CSV or .xlsx file."))
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help=tr_later("The folder to write them in."))
    ],
    seed: Annotated[
        int | None,
        typer.Option(help=tr_later("To make the same files again. Keep it to yourself.")),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(help=tr_later("The heading or number of the column of names. Once for each.")),
    ] = None,
    encoding: Annotated[
        str, typer.Option(help=tr_later("The class list's, if it is not UTF-8, such as cp1250."))
    ] = "",
    links: Annotated[
        str,
        typer.Option(
            metavar="SITE", help=tr_later("Also write each student's link to this chalklab site.")
        ),
    ] = "",
    json: Json = False,
) -> None:
    """Write a file for each student, with unknowns of their own, and the teacher's key."""
    from chalklab.classroom.handout_folder import KEY
    from chalklab.classroom.handouts import LINKS, set_lab
    from chalklab.formats.class_lists import read_class_list

    folder, link = typed_path(output), _linker(links) if links else None
    students = read_class_list(typed_path(class_list), column or (), encoding, reports.note)
    try:
        handouts = set_lab(typed_path(plan), students, folder, seed, link, reports.note)
    except KeyboardInterrupt:
        reports.note(tr("Interrupted, so the lab was not written. Run the same command again."))
        raise
    # The answers stay off the screen, which may be a projector.
    if json:
        files = [{"student": each.student, "file": str(folder / each.file)} for each in handouts]
        linked = {"links": str(folder / LINKS)} if link else {}
        reports.print_json({"key": str(folder / KEY), **linked, "students": files})
    else:
        width = max(len(each.student) for each in handouts)
        for each in handouts:
            print(f"{each.student:<{width}}  {folder / each.file}")
    if link:
        reports.note(tr("Wrote {path}, which has each student's link.", path=folder / LINKS))
    reports.note(
        tr("Wrote {path}, which has the answers. Hand out everything else.", path=folder / KEY)
    )


def _linker(typed: str) -> Callable[[Setup], str]:
    from chalklab.formats.links import site_address
    from chalklab.storage.linked_files import LinkedFiles
    from chalklab.storage.links import link_to

    site, files, told = site_address(typed), LinkedFiles(), set[str]()

    def link(setup: Setup) -> str:
        text, left_out = link_to(setup, 0, files)
        if names := ", ".join(name for name in left_out if name not in told):
            reports.note(tr("Too large for a link, so send it as well: {files}", files=names))
        told.update(left_out)
        return f"{site}#{text}"

    return link
