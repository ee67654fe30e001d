"""The files of the Python that we did not write, by their paths in `sys.path`."""

from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from chalklab.web.site import supply

#: Pure Python, and so taken as they are installed here. The middle four are Pint's.
DISTRIBUTIONS = (
    "pint",
    "flexcache",
    "flexparser",
    "platformdirs",
    "typing_extensions",
    "tomli_w",
    "segno",
)


def versions() -> list[str]:
    """All that decides what `library_files` gives."""
    installed = [distribution(name).version for name in DISTRIBUTIONS]
    return [supply.npm_folder().name, supply.NUMPY_SHA256, *installed]


def library_files() -> dict[str, bytes]:
    files = _code_in(supply.pyodide_folder() / "python_stdlib.zip") | _code_in(supply.numpy_wheel())
    for name in DISTRIBUTIONS:
        for file in distribution(name).files or ():
            # Pint's units are in text files.
            if file.suffix in (".py", ".txt") and not file.parts[0].endswith((".dist-info", "..")):
                files[file.as_posix()] = file.read_binary()
    return files


def _code_in(archive: Path) -> dict[str, bytes]:
    with ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if name.endswith((".py", ".so"))]
        return {name: opened.read(name) for name in names if "/tests/" not in name}
