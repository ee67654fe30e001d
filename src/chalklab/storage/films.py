"""Making a movie in another process, which has an OpenGL context and a core to itself."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from chalklab.errors import InputError
from chalklab.export.results import Run


def start_film(
    run: Run,
    methods: Sequence[str],
    scene_file: Path | None,
    path: Path,
    done: Callable[[str | None], None],
) -> None:
    """`done` is told why it failed, or None."""
    threading.Thread(target=lambda: done(_film(run, methods, scene_file, path))).start()


def _film(run: Run, methods: Sequence[str], scene_file: Path | None, path: Path) -> str | None:
    verb = ["compare", *(f"--method={name}" for name in methods)] if len(methods) > 1 else ["run"]
    own = [str(scene_file), "--preset"] if scene_file else []
    try:
        before = _stamp(path)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            run.save(saved := str(Path(folder, "run.chalk")))
            command = [sys.executable, "-m", "chalklab", *verb, *own, saved, f"--output={path}"]
            ended = subprocess.run(
                command, capture_output=True, encoding="utf-8", errors="replace", check=False
            )
        # A run that blows up ends in failure, and is filmed all the same.
        made = ended.returncode == 0 or _stamp(path) != before
    except (InputError, OSError) as error:
        return str(error)
    return None if made else ended.stderr.strip()[-300:]


def _stamp(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
