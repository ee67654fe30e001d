"""Opening the window from Python.

It gets a process of its own: a window must have the main thread, which a notebook cannot spare, and
a fault in a graphics driver should not take the user's variables with it.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from chalklab.authoring.entries import split_values
from chalklab.authoring.params import plain_data
from chalklab.classroom.lessons import Lesson, load_lesson
from chalklab.errors import InputError, UnavailableError
from chalklab.export.results import Run
from chalklab.formats.files import typed_path
from chalklab.formats.lessons import is_lesson
from chalklab.opening import resolve
from chalklab.runtime.jupyter import in_notebook
from chalklab.runtime.setups import Setup, Target, Time, thread_count
from chalklab.text.messages import tr

#: The window's process answers with this line once it is open, or else with why it is not.
OPENED = "opened"


class Request(NamedTuple):
    """What to open, as `resolve` takes it."""

    target: Any
    values: dict[str, Any]
    preset: Any = None
    method: Any = None
    dt: Any = None
    seed: Any = None

    def start(self, editing: bool = False) -> Setup | Lesson | None:
        """When `editing`, a mistake in a scene file is left for the window to show."""
        named = isinstance(self.target, str | os.PathLike)
        if editing and named and Path(self.target).suffix.lower() == ".py":
            from chalklab.opening import open_scene_file

            settings = dict(zip(self._fields[2:], self[2:], strict=True))
            return open_scene_file(typed_path(self.target), self.values, **settings)
        if self.target is not None and not (named and is_lesson(typed_path(self.target))):
            setup = resolve(*self)
            _ = setup.model  # An impossible set-up is refused before any window opens.
            return setup
        if self.values or any(setting is not None for setting in self[2:]):
            raise InputError(
                tr(
                    "{file} is a lesson, whose steps have their own values. Edit them there.",
                    file=Path(self.target).name,
                )
                if named
                else tr("Name the scene that these settings are for.")
            )
        return load_lesson(typed_path(self.target)) if named else None


def show(
    scene: Target | Run | None = None,
    /,
    *,
    preset: str | None = None,
    method: str | None = None,
    dt: Time = None,
    until: Time = None,
    every: Time = None,
    seed: int | None = None,
    threads: int | None = None,
    **params: Any,
) -> None:
    """Open the window on a scene, a file, a lesson or a `Run`, or with nothing on the gallery.

    A script waits until it is closed, and a notebook carries on. It takes `until` and `every` as
    `run` does, but the window has no use for them.
    """
    with tempfile.TemporaryDirectory(prefix="chalklab-") as folder:
        request = Request(scene, params, preset, method, dt, seed)
        if isinstance(scene, Run):
            request = _for_run(scene, request, Path(folder))
        process = _launch(_checked(request), thread_count(threads), isinstance(scene, Run))
    if in_notebook():
        threading.Thread(target=process.wait, daemon=True).start()  # So that it leaves no zombie.
        return
    try:
        if status := process.wait():
            raise UnavailableError(
                tr("The window failed, with exit status {status}.", status=status)
            )
    finally:
        _end(process)


def _for_run(run: Run, request: Request, folder: Path) -> Request:
    if run._setup and not type(mine := run._setup.scene).__module__.startswith("chalklab."):
        # A run file never names code, so the user's own scene is opened from its source.
        given, addressed = split_values(type(mine), request.values)
        return Request(
            sys.modules[type(mine).__module__].__file__,
            mine.values() | given | addressed,
            request.preset,
            request.method or run.method,
            request.dt or run.dt,
            mine.seed if request.seed is None else request.seed,
        )
    run.save(folder / "run.chalk")
    return request._replace(target=folder / "run.chalk")


def _checked(request: Request) -> Request:
    """The same in plain data. Bad input is refused here, in the caller's own process."""
    start = request.start()
    if isinstance(start, Setup):
        scene = start.scene
        given, addressed = split_values(type(scene), request.values)
        values = {name: plain_data(getattr(scene, name)) for name in given}
        request = request._replace(
            values=values | {name: plain_data(value) for name, value in addressed.items()},
            dt=None if request.dt is None else start.dt,
            seed=None if request.seed is None else scene.seed,
        )
    return request._replace(target=start and os.fspath(request.target))


def _launch(request: Request, threads: int | None, passing: bool) -> "subprocess.Popen[bytes]":
    """Returns once the window is open. A `passing` file is gone after that."""
    apart = in_notebook()
    process = subprocess.Popen(
        [sys.executable, "-m", "chalklab.launcher.launched"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if apart else None,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        # Interrupting a later cell must not close it.
        start_new_session=apart,
    )
    assert process.stdin and process.stdout
    try:
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(json.dumps([request, threads, passing]).encode())
        with process.stdout:
            line = process.stdout.readline()
        answer = json.loads(line) if line else tr("The window's process ended as it started.")
        if answer != OPENED:
            raise UnavailableError(answer)
    except BaseException:
        _end(process)
        raise
    return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    process.wait()
