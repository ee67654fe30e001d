"""The command that puts chalklab in a browser."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from chalklab.cli import reports
from chalklab.errors import InputError
from chalklab.formats.files import check_writable, replacing, typed_path
from chalklab.runtime.progress import Progress
from chalklab.text.messages import tr, tr_later

_OUTPUT = tr_later("A folder for the static site, or FILE.html for all of it in one file.")


def web(output: Annotated[str | None, typer.Option("--output", "-o", help=_OUTPUT)] = None) -> None:
    """Open chalklab in a browser. -o writes the site, to put on any host."""
    from chalklab.web.site.supply import check_tools

    check_tools()  # The build cannot even be imported without them.
    if output is None:
        _serve()
        return
    if not output.strip():
        raise InputError(tr("-o needs the name of a folder, or of a file that ends in .html."))
    path = typed_path(output)
    (_write_file if path.suffix.lower() in (".html", ".htm") else _write_folder)(path)
    reports.note(tr("Wrote {path}", path=path))


def _progress() -> Progress:
    return Progress(tr("building the site"), always=True)


def _write_file(path: Path) -> None:
    from chalklab.web.site.build import build_single_file

    check_writable(path)
    with _progress() as report:
        page = build_single_file(report)
    with replacing(path) as scratch:
        scratch.write_bytes(page)


def _write_folder(path: Path) -> None:
    from chalklab.web.site.build import build_site
    from chalklab.web.site.folder import check_folder, write_folder

    check_folder(path)
    with _progress() as report:
        site = build_site(report)
    write_folder(site, path)


def _serve() -> None:
    import webbrowser

    from chalklab.web.site.build import build_site
    from chalklab.web.site.server import open_server

    with _progress() as report:
        site = build_site(report)
    with open_server(site) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        reports.note(tr("chalklab is at that address, for this computer only. Ctrl-C stops it."))
        # Opening a browser can last as long as the browser does.
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
