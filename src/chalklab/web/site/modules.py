"""Which modules go to the browser: all that the worker's imports can reach, even lazy ones."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

#: Where the search starts.
ROOTS = " ".join(
    [
        "chalklab.web.worker.* chalklab.scenes.*",
        # The rest are imported by name, or from C.
        "numpy numpy.*",
        "_pyodide _pyodide.* pyodide pyodide.code pyodide.ffi.* pyodide.webloop",
        "pyodide._package_loader _sysconfigdata_* site zipimport copyreg _strptime _pylong",
        "importlib.abc importlib.readers importlib.resources.*",
        "encodings.aliases encodings.ascii encodings.latin_1 encodings.cp437 encodings.cp1252",
        "encodings.utf_8* encodings.utf_16* encodings.utf_32* encodings.*unicode_escape",
    ]
).split()

#: Where it stops, with all that is inside each. They are imported only by code that a browser
#: never runs. `tests/web/test_packs.py` holds our own code to that.
LEFT_OUT = " ".join(
    [
        "chalklab.cli chalklab.desktop chalklab.launcher chalklab.render",
        "chalklab.web.site chalklab.web.engines chalklab.physics.compiled.native",
        "chalklab.physics.compiled.lanes chalklab.physics.compiled.openmp",
        "chalklab.export.animation chalklab.export.pictures chalklab.formats.movies",
        "numpy.__main__ numpy.conftest numpy.*tests numpy._pyinstaller numpy.*_examples",
        "numpy.f2py numpy.testing numpy._configtool numpy.core numpy.ctypeslib numpy.matlib",
        "numpy._core._simd numpy._core.cversions numpy.ma.testutils numpy.linalg.lapack_lite",
        "pint.testing pint.testsuite pint.matplotlib pint.pint_convert segno.cli",
        "_pydatetime _pyio _pyrepl bdb cProfile doctest ftplib http imaplib mailbox",
        "multiprocessing optparse pdb pickletools plistlib poplib profile pydoc smtplib sqlite3",
        "argparse email concurrent.interpreters concurrent.futures.interpreter",
        "concurrent.futures.process py_compile tarfile tracemalloc unittest wsgiref xmlrpc",
    ]
).split()


def module_of(path: str) -> str:
    """The name by which a file of source or machine code is imported.

    >>> module_of("numpy/fft/__init__.py"), module_of("numpy/random/mtrand.cpython-314.so")
    ('numpy.fft', 'numpy.random.mtrand')
    """
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]


def is_left_out(name: str) -> bool:
    return any(fnmatchcase(each, pattern) for each in with_parents(name) for pattern in LEFT_OUT)


def reachable(imports: Mapping[str, Iterable[str]], roots: Iterable[str]) -> set[str]:
    """`imports` has every module that could be sent, and the names that it imports.

    >>> sorted(reachable({"a": ["b.c.f"], "b": [], "b.c": ["gone"], "b.d": []}, ["a"]))
    ['a', 'b', 'b.c']
    """
    waiting = [name for root in roots for name in imports if fnmatchcase(name, root)]
    found: set[str] = set()
    while waiting:
        for name in with_parents(waiting.pop()):
            if name in imports and name not in found:
                found.add(name)
                waiting.extend(imports[name])
    return found
