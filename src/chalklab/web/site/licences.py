"""The licences of all that the site is made from."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr
from chalklab.web.site import fonts, libraries, supply

#: Pyodide's package has no licence files, either its own or of what is compiled into it.
_NOTICES = Path(__file__).with_name("notices")
_IS_LICENCE = re.compile("licen[cs]e|copying|authors", re.IGNORECASE)


def licences() -> str:
    # The engines are compiled by Numba, and have parts of it in them.
    installed = ("chalklab", *libraries.DISTRIBUTIONS, *libraries.EXTRAS, "numba")
    texts = [
        *(entry for name in installed for entry in _of_distribution(name)),
        *((path.stem, path.read_text("utf-8")) for path in sorted(_NOTICES.glob("*.txt"))),
        *_of_numpy(),
        *_of_npm_packages(),
        *fonts.font_licences().items(),
    ]
    rule = "=" * 78
    parts = [f"{rule}\n{name}\n{rule}\n\n{text.strip()}\n" for name, text in texts]
    opening = tr("chalklab is made with the software and fonts below, each under its own licence.")
    # Some hosts name no encoding for a text file, and the mark tells a browser.
    return "\ufeff" + "\n\n".join([opening, *parts])


def _of_distribution(name: str) -> Iterator[tuple[str, str]]:
    found = distribution(name)
    files = [file for file in found.files or () if file.parts[0].endswith(".dist-info")]
    if not (files := [file for file in files if _IS_LICENCE.match(file.name)]):
        raise _not_found(name)
    for file in files:
        yield f"{found.name} {found.version}: {file.name}", file.read_text("utf-8")


def _of_numpy() -> Iterator[tuple[str, str]]:
    with ZipFile(supply.numpy_wheel()) as wheel:
        for path in wheel.namelist():
            name = path.partition(".dist-info/licenses/")[2]
            if name and not name.endswith("/"):
                yield f"NumPy {supply.NUMPY_VERSION}: {name}", wheel.read(path).decode()


def _of_npm_packages() -> Iterator[tuple[str, str]]:
    wanted = json.loads((supply.PAGE / "package.json").read_bytes())["dependencies"]
    for name in sorted(wanted.keys() - {"pyodide"}):
        folder = supply.npm_folder() / "node_modules" / name
        if not (files := sorted(path for path in folder.iterdir() if _IS_LICENCE.match(path.name))):
            raise _not_found(name)
        for path in files:
            yield f"{name} {wanted[name]}: {path.name}", path.read_text("utf-8")


def _not_found(name: str) -> UnavailableError:
    return UnavailableError(
        tr("The site must carry the licence of {package}, and none is installed.", package=name)
    )
