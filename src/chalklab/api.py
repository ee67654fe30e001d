"""The functions that `import chalklab` offers."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from chalklab.errors import InputError, choose
from chalklab.export.results import Run, finished_run
from chalklab.formats.files import typed_path
from chalklab.formats.meshes import read_mesh
from chalklab.formats.runs import read_run
from chalklab.opening import resolve
from chalklab.physics.numerics.flow import MOST_TICKS
from chalklab.physics.vectors import Array
from chalklab.runtime import batch, catalogue
from chalklab.runtime.algebra_threads import one_algebra_thread
from chalklab.runtime.progress import Progress
from chalklab.runtime.runner import Runner
from chalklab.runtime.session import InputLog
from chalklab.runtime.setups import Setup, Target, Time, thread_count, whole
from chalklab.text.messages import tr


class Simulation:
    """A scene that you step yourself. It records nothing, so it can run for ever."""

    def __init__(self, setup: Setup, threads: int | None) -> None:
        setup.refuse_if_unsolvable()
        self._runner, self._log = Runner(setup, threads=threads), InputLog(setup.commands)
        self._log.replay(self._runner)

    def step(self, ticks: int = 1) -> None:
        """If the run blows up it freezes at its last good state, with a warning and a `failure`."""
        if (ticks := whole("ticks", ticks, 0)) > MOST_TICKS:
            problem = tr(
                "{ticks:,} ticks is past the limit of {limit:,} (10^8).",
                ticks=ticks,
                limit=MOST_TICKS,
            )
            raise InputError(problem)
        runner = self._runner
        for _ in range(ticks if runner.model.methods else 0):
            runner.step()
            if runner.failure:
                warnings.warn(runner.failure, stacklevel=2)
                break
            self._log.replay(runner)

    @property
    def time(self) -> float:
        return self._runner.time

    @property
    def dt(self) -> float:
        return self._runner.dt

    @property
    def readouts(self) -> dict[str, Any]:
        return self._runner.readouts()

    @property
    def state(self) -> dict[str, Array]:
        """Copies of "position" and "velocity": (bodies, dimensions), in order of creation."""
        return self._runner.model.physical(self._runner.state)

    @property
    def failure(self) -> str | None:
        return self._runner.failure

    def __repr__(self) -> str:
        return f"<Simulation of {self._runner.scene.id} at t = {self.time:g} s>"


@dataclass(frozen=True, eq=False, repr=False)
class LoadedMesh:
    """Rows of (x, y, z), rows of three indices into them, and remarks on what was left out."""

    vertices: Array
    triangles: Array
    notes: list[str]

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.vertices):,} vertices and {len(self.triangles):,} triangles>"


def run(
    scene: Target,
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
) -> Run:
    """Run a scene, named by its id or a file, `until` a time, an event or "x = 25 m".

    A bare number is SI, or degrees for an angle; text may carry a unit. `every` is the time between
    recorded rows. A run that blows up or is interrupted is returned as far as it got, with a
    warning.

    >>> throw = run("projectile", speed="36 km/h", angle=90, height=0, air_density=0, until="apex")
    >>> round(throw.final["y"], 3)
    5.097
    """
    result = run_setup(resolve(scene, params, preset, method, dt, seed), until, every, threads)
    if result.failure:
        warnings.warn(result.failure, stacklevel=2)
    return result


def start(
    scene: Target,
    /,
    *,
    preset: str | None = None,
    method: str | None = None,
    dt: Time = None,
    seed: int | None = None,
    threads: int | None = None,
    **params: Any,
) -> Simulation:
    """Set a scene up as `run` does, to be stepped by hand."""
    return Simulation(resolve(scene, params, preset, method, dt, seed), thread_count(threads))


def compare(
    scene: Target,
    /,
    methods: Iterable[str] | None = None,
    *,
    preset: str | None = None,
    dt: Time = None,
    until: Time = None,
    every: Time = None,
    seed: int | None = None,
    threads: int | None = None,
    **params: Any,
) -> dict[str, Run]:
    """Run the same start under several methods, or all. Returns the runs by method."""
    runs = compare_setup(
        resolve(scene, params, preset, None, dt, seed), methods, until, every, threads
    )
    for result in runs.values():
        if result.failure:
            warnings.warn(result.failure, stacklevel=2)
    return runs


def list_scenes() -> list[dict[str, Any]]:
    """Each scene's "id", "title" and "sections", in the order of the textbook."""
    return [catalogue.listing(scene) for scene in catalogue.all_scenes()]


def describe(scene: Target, /) -> dict[str, Any]:
    """A scene's "params" and "readouts" by name, and its "presets", "methods" and "events"."""
    with one_algebra_thread():  # What it solves may be kept, for a run to use.
        return catalogue.description(resolve(scene).scene)


def load(path: Target, /) -> Run:
    """Open a saved run (.chalk), just as it was recorded. A set-up (.toml) gives its start."""
    path = typed_path(path)
    suffix = path.suffix.lower()
    if suffix not in (".chalk", ".toml"):
        raise InputError(tr("Cannot load {path}: its suffix must be .chalk or .toml.", path=path))
    return Run(read_run(path)) if suffix == ".chalk" else run(path, until=0)


def load_mesh(path: Target, /) -> LoadedMesh:
    """Read an OBJ, STL or glTF file's `vertices` and `triangles`, in its own units and axes.

    A missing material file or image is no failure: it is listed in `notes`.
    """
    mesh = read_mesh(typed_path(path))
    return LoadedMesh(mesh.vertices.copy(), mesh.triangles.copy(), list(mesh.notes))


def run_setup(
    setup: Setup, until: object, every: object = None, threads: object = None, noisy: bool = False
) -> Run:
    setup = batch.stretched(setup, until, every)
    with Progress(setup.scene.id, always=noisy) as report:
        method_run = batch.execute(setup, until, every, thread_count(threads), report)
    done = [command for command in setup.commands if command.tick <= method_run.runner.tick]
    return finished_run(setup, method_run, done)


def compare_setup(
    setup: Setup,
    methods: Iterable[str] | None,
    until: object,
    every: object,
    threads: object,
    noisy: bool = False,
) -> dict[str, Run]:
    offered = setup.model.methods
    asked = offered if methods is None else [methods] if isinstance(methods, str) else methods
    chosen = dict.fromkeys(choose("method", method, offered) for method in asked)
    if not chosen:
        raise InputError(tr("There are no methods to compare for {scene}.", scene=setup.scene.id))
    runs: dict[str, Run] = {}
    missed: list[batch.NeverCameError] = []
    for method in chosen:
        each = replace(setup, chosen_method=method)
        try:
            runs[method] = run_setup(each, until, every, threads, noisy)
        except batch.NeverCameError as error:
            # One method that goes astray must not cost the others their results.
            missed.append(error)
            runs[method] = finished_run(each, error.method_run, setup.commands)
        if isinstance(runs[method].failure, batch.Interruption):
            break
    if len(missed) == len(chosen):
        raise missed[0]
    return runs
