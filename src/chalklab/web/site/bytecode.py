"""Compiles Python for the browser, which would take many seconds over it on every visit."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr
from chalklab.web.site import cache, supply
from chalklab.web.site.pyodide_node import run_in_pyodide

_SCRIPT = Path(__file__).with_name("compile_script.py")


class Compiled(NamedTuple):
    bytecode: bytes
    imports: list[str]


def compile_all(sources: Mapping[str, bytes]) -> dict[str, Compiled]:
    """By path. A file that has been compiled before comes from the cache."""
    compiler = cache.digest(supply.npm_folder().name, _SCRIPT.read_bytes())
    keys = {path: cache.digest(compiler, path, source) for path, source in sources.items()}
    made = {path: cache.read(key) for path, key in keys.items()}
    if stale := [path for path, entry in made.items() if entry is None]:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            for number, path in enumerate(stale):
                (folder / f"{number}.py").write_bytes(sources[path])
            (folder / "work.json").write_text(json.dumps(stale), "utf-8")
            if (ran := run_in_pyodide(_SCRIPT, folder=folder)).returncode:
                problem = tr("Python cannot be compiled for the browser.")
                raise UnavailableError(problem + "\n" + ran.stderr.strip()[-2000:])
            imports = json.loads((folder / "imports.json").read_bytes())
            for number, path in enumerate(stale):
                made[path] = ((folder / f"{number}.pyc").read_bytes(), imports[number])
                cache.write(keys[path], made[path])
    return {path: Compiled(*entry) for path, entry in made.items()}
