"""The files of the Python that we did not write, by their paths in `sys.path`."""

from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from chalklab.web.site import supply
from chalklab.web.site.modules import module_of, with_parents
from chalklab.web.worker.extras import READERS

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
#: Those of the pack that is fetched only when a file calls for it. The last is openpyxl's.
EXTRAS = (*READERS, "et_xmlfile")

_UNUSED_GENERATOR = b"class %s: __new__ = None\n"

#: What takes the place of a module that must be there to import, and is large, slow and unused.
STAND_INS = {
    # Only docstrings.
    "numpy._core._add_newdocs": b"",
    "numpy._core._add_newdocs_scalars": b"",
    # We draw all our numbers from `default_rng`.
    "numpy.random.mtrand": _UNUSED_GENERATOR % b"RandomState",
    "numpy.random._mt19937": _UNUSED_GENERATOR % b"MT19937",
    "numpy.random._philox": _UNUSED_GENERATOR % b"Philox",
    "numpy.random._sfc64": _UNUSED_GENERATOR % b"SFC64",
    # segno escapes text with `xml.sax`, which can also fetch documents.
    "urllib.request": b"",
    # Pint asks for its own version, which would bring in a reader of email.
    "importlib.metadata": b"class PackageNotFoundError(ModuleNotFoundError): pass\n"
    b"def version(name): raise PackageNotFoundError(name)\n",
}


def versions() -> list[str]:
    """All that decides what `library_files` gives."""
    installed = [distribution(name).version for name in DISTRIBUTIONS + EXTRAS]
    return [supply.npm_folder().name, supply.NUMPY_SHA256, *installed]


def library_files() -> dict[str, bytes]:
    files = _code_in(supply.pyodide_folder() / "python_stdlib.zip") | _code_in(supply.numpy_wheel())
    for name in DISTRIBUTIONS + EXTRAS:
        for file in distribution(name).files or ():
            # Pint's units are in text files, and trimesh's tables in JSON.
            if file.suffix in (".py", ".txt", ".json") and not file.parts[0].endswith(
                (".dist-info", "..")
            ):
                files[file.as_posix()] = file.read_binary()
    kept = {path: data for path, data in files.items() if not _has_stand_in(path)}
    return kept | {name.replace(".", "/") + ".py": source for name, source in STAND_INS.items()}


def _has_stand_in(path: str) -> bool:
    return not STAND_INS.keys().isdisjoint(with_parents(module_of(path)))


def _code_in(archive: Path) -> dict[str, bytes]:
    with ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if name.endswith((".py", ".so"))]
        return {name: opened.read(name) for name in names if "/tests/" not in name}
