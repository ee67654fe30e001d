"""Runs a Python script in Pyodide under Node.js: to compile bytecode, to test and to measure."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from chalklab.web.site import bundler, supply


def run_in_pyodide(
    script: Path | str,
    *arguments: str,
    packs: Iterable[bytes] = (),
    folder: Path | None = None,
    capture: bool = True,
    timeout: float | None = None,
) -> subprocess.CompletedProcess[str]:
    """Run a script, given as a file or as its source, with `arguments` in `sys.argv`.

    With `packs` from `packs.python_packs().values()`, it has just what a browser's worker has.
    With none, it has Pyodide's whole standard library and no more. It works in `folder`, and can
    read and write the files there. Without `capture`, it prints straight to our own streams.
    """
    is_file = isinstance(script, Path)
    with TemporaryDirectory() as scratch:
        paths = []
        for number, pack in enumerate(packs):
            paths.append(str(path := Path(scratch, f"{number}.pack")))
            path.write_bytes(pack)
        job = {
            "source": Path(script).read_text("utf-8") if is_file else script,
            "arguments": [Path(script).name if is_file else "<script>", *arguments],
            "packs": paths,
            "folder": str(folder.resolve()) if folder else scratch,
            "scratch": scratch,
            "pyodide": str(supply.pyodide_folder()),
        }
        (order := Path(scratch, "job.json")).write_text(json.dumps(job), "utf-8")
        (runner := Path(scratch, "runner.mjs")).write_bytes(bundler.node_runner())
        return subprocess.run(
            [supply.node(), runner, order],
            stdin=subprocess.DEVNULL,
            capture_output=capture,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
