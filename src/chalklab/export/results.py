"""What a finished run gives back."""

import copy
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from chalklab.authoring.hooks import has_sound
from chalklab.authoring.scene import Scene
from chalklab.authoring.view import View
from chalklab.classroom.student_scene import saved_setup
from chalklab.errors import InputError, UnavailableError
from chalklab.export.run_plots import plot_readouts
from chalklab.export.series import Series
from chalklab.export.sounds import no_sound, save_sound
from chalklab.export.summary import summary_html
from chalklab.formats.files import check_writable, typed_path
from chalklab.formats.runs import Command, Event, RunData, write_run
from chalklab.formats.tables import flat_columns, write_table
from chalklab.physics.vectors import Array
from chalklab.runtime.attachments import gather, save_setup, unpacked
from chalklab.runtime.progress import Progress
from chalklab.runtime.record import Record, finished_column
from chalklab.runtime.session import MethodRun
from chalklab.runtime.setups import Setup
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chalklab.export.animation import Animation

PICTURES = (".png", ".svg", ".pdf", ".gif", ".mp4")
SUFFIXES = (".csv", *PICTURES, ".toml", ".chalk")


class Run:
    """A finished run. Numbers are SI, except that angles are in degrees."""

    def __init__(
        self, data: RunData, setup: Setup | None = None, method_run: MethodRun | None = None
    ) -> None:
        self._data, self._setup, self._method_run = data, setup, method_run
        #: The last moment, for charts of it. A saved run has none.
        self._end: tuple[Scene, View] | None = None
        #: The scene's id, and what the run started from.
        self.scene: str = data.setup.scene
        self.params: dict[str, Any] = copy.deepcopy(data.setup.params)
        self.method: str | None = data.setup.method
        self.dt: float = data.setup.dt
        #: Each readout's last value, and "time". None where it has no value yet.
        self.final: dict[str, Any] = data.final
        #: Each readout's history, with NaN where it had no value.
        self.series: dict[str, Array] = data.series
        self.units: dict[str, str] = data.units
        #: Each has a `name` and a `time`.
        self.events: list[Event] = data.events
        #: The last "position" and "velocity", as (bodies, dimensions).
        self.state: dict[str, Array] = data.state
        #: Why the run ended early, if it blew up or was interrupted.
        self.failure: str | None = data.failure

    def __repr__(self) -> str:
        rows = len(self.series["time"])
        return f"<Run of {self.scene}: {rows} rows, to t = {self.final['time']:g} s>"

    def _repr_html_(self) -> str:
        try:
            setup = self._set_up_again()
        except InputError:  # It was saved from a scene that is not among ours.
            setup = None
        with Progress(tr("plotting {scene}", scene=self.scene)):
            return summary_html(self._data, setup, self._end)

    def _set_up_again(self) -> Setup:
        data = self._data
        return self._setup or replace(saved_setup(unpacked(data)), commands=tuple(data.commands))

    def plot(self, *names: str, against: str = "time") -> "Figure":
        """Plot readouts with Matplotlib, one above another. With no names, the first of them."""
        return plot_readouts({"": self._data}, names, against)

    def animate(self) -> "Animation":
        """The run as a moving picture that plays in a notebook. `save` writes one to a file."""
        from chalklab.export.animation import animate

        return animate(self._set_up_again(), self.final["time"])

    def to_pandas(self) -> Any:
        """`series` as a DataFrame. An array has a column for each entry, as in `momentum[0]`."""
        try:
            import pandas
        except ImportError:
            raise UnavailableError(
                tr("to_pandas needs pandas: pip install pandas. The same numbers are in `series`.")
            ) from None
        columns = (pair for item in self.series.items() for pair in flat_columns(*item))
        table = pandas.DataFrame(dict(columns))
        table.attrs["units"] = dict(self.units)
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        """By suffix: .csv, .png, .svg, .pdf, .gif, .mp4, .wav, .toml (set-up) or .chalk (run)."""
        save(self, typed_path(path))


def finished_run(
    setup: Setup, method_run: MethodRun, commands: Sequence[Command], rows: int | None = None
) -> Run:
    """The run that a method has made so far. `rows` is given when it may go on running."""
    runner = method_run.runner
    columns = method_run.record.columns(rows)
    present = {"time": "s"} | {name: item.unit for name, item in runner.scene.all_readouts.items()}
    gone = {
        name: unit
        for name, unit in method_run.units.items()
        if name not in present and not np.isnan(columns[name]).all()
    }
    units = present | gone
    data = RunData(
        setup=replace(setup.data(), method=runner.method or None),
        commands=list(commands),
        events=[event for event in method_run.record.events if event.time <= runner.time],
        units=units,
        final=runner.readouts() | dict.fromkeys(gone),
        series=Series(units, method_run.put_off.columns)
        if method_run.put_off
        else {name: finished_column(column) for name, column in columns.items() if name in units},
        state=runner.model.physical(runner.state),
        failure=runner.failure,
        files=gather(setup.scene),
        stopped_by=method_run.stopped_by,
    )
    at_end = bool(method_run.stopped_by) or (rows is not None and runner.finished)
    if isinstance(runner.scene, StandIn):
        data = runner.scene.shown_run(data, method_run.shown_time(at_end))
    setup = replace(setup, commands=tuple(commands))
    # A light run is quicker to repeat for a picture than its working state is cheap to hold.
    keep = rows is None and (runner.model.compiled or runner.scene.exports)
    run = Run(data, setup, method_run if keep else None)
    if rows is None:
        run._end = runner.scene, runner.view()
    return run


def check_output(path: Path, allowed: Sequence[str] = SUFFIXES, of: Setup | None = None) -> None:
    """Refuse a file that could not be written, before any time is spent on what goes in it."""
    if path.suffix.lower() not in allowed:
        if path.suffix:
            problem = tr(
                "Cannot write {path}: '{suffix}' is an unknown suffix here.",
                path=path,
                suffix=path.suffix,
            )
        else:
            problem = tr("Cannot write {path}: it has no suffix.", path=path)
        raise InputError(problem + " " + tr("Use one of {suffixes}.", suffixes=", ".join(allowed)))
    check_writable(path)
    if path.suffix.lower() == ".mp4":
        from chalklab.formats.movies import check_video

        check_video()
    if of and path.suffix.lower() in PICTURES:
        from chalklab.export.pictures import check_figure

        check_figure(path, of)


def check_run_output(path: Path, setup: Setup) -> None:
    """`check_output` for one whole run, which has its scene's own kinds of file too."""
    own = [*setup.scene.exports, *[".wav"] * has_sound(setup.scene)]
    if path.suffix.lower() == ".wav" and ".wav" not in own:
        raise no_sound(path, setup.scene)
    check_output(path, (*SUFFIXES, *own), setup)


def save(
    run: Run, path: Path, methods: Sequence[str] = (), progress: Progress | None = None
) -> None:
    """A picture shows the `methods` side by side, if any are given."""
    if run._method_run and path.suffix.lower() in run._method_run.runner.scene.exports:
        check_writable(path)
        run._method_run.runner.scene.export(run._method_run.runner.view(), path)
        return
    if path.suffix.lower() == ".wav":
        check_run_output(path, setup := run._set_up_again())
        with progress or Progress(path.name) as report:
            save_sound(path, replace(setup, chosen_method=run.method), run.final["time"], report)
        return
    check_output(path)
    match path.suffix.lower():
        case ".csv":
            write_table(path, run.series, run.units)
        case ".toml":
            save_setup(path, run._data.setup if run._setup else unpacked(run._data))
        case ".chalk":
            write_run(path, run._data)
        case _:
            from chalklab.export.pictures import save_picture

            setup = run._set_up_again()
            others = setup.model.methods if setup.scene.side_by_side else ()
            methods = methods or list(dict.fromkeys([setup.method, *others]))
            done = run._method_run if len(methods) == 1 else None
            with progress or Progress(path.name) as report:
                save_picture(path, setup, methods, run.final["time"], done, report)


def save_comparison(runs: Mapping[str, Run], path: Path, progress: Progress) -> None:
    """A table has one run's rows after another's, with a column for the method."""
    longest = max(runs.values(), key=lambda run: run.final["time"])
    if path.suffix.lower() in PICTURES:
        save(longest, path, list(runs), progress)
        return
    table = Record()
    for method, run in runs.items():
        for row in zip(*run.series.values(), strict=True):
            table.append({"method": method, **dict(zip(run.series, row, strict=True))})
    write_table(path, table.columns(), longest.units)
