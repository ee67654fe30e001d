"""Trials of a scene that is no lab. They are kept with the user's other choices."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from chalklab.authoring.entries import parameter
from chalklab.classroom.trials import Logbook
from chalklab.classroom.unknowns import heading
from chalklab.errors import InputError
from chalklab.formats.trials import Trial, Value, trials_from_text, trials_text
from chalklab.presenter.host import Storage
from chalklab.presenter.simple_view import simple_view
from chalklab.runtime.frames import Frame, in_panel
from chalklab.text.messages import tr

#: A longer list is not something to tabulate, and a longer table is work for a sweep.
_MOST_ENTRIES, _MOST_COMPONENTS, _MOST_TRIALS = 120, 6, 100


def _readings(frame: Frame) -> Iterator[tuple[str, str, Any]]:
    """The name, unit and value of all that the panel can show."""
    scene, simple = frame.scene, simple_view(frame.scene).readouts
    if frame.setup.model.methods:
        yield "time", "s", frame.readouts["time"]
    for name, declared in scene.all_readouts.items():
        if in_panel(scene, declared.panel) or name in simple:
            yield name, declared.unit, frame.readouts[name]
    for verdict in frame.verdicts:
        name, event = verdict.check.readout, verdict.check.at
        if isinstance(event, str) and verdict.simulated is not None:
            yield f"{name} at {event}", scene.all_readouts[name].unit, verdict.simulated


def scene_trial(frame: Frame) -> Trial:
    scene = frame.scene
    settings: dict[str, Value] = {"method": frame.setup.method}
    settings |= {"dt (s)": frame.setup.dt} if frame.setup.chosen_dt else {}
    for name in scene.params:
        entries = list(parameter(scene, name).leaves()) if name != "selected" else []
        for entry in entries if len(entries) <= _MOST_ENTRIES else ():
            plain = str(entry.value).lower() if isinstance(entry.value, bool) else entry.value
            settings[heading(entry.name, entry.declared.unit)] = plain
    readings: dict[str, Value] = {}
    for name, unit, values in _readings(frame):
        for index, value in (
            np.ndenumerate(np.array(values, object)) if np.size(values) <= _MOST_COMPONENTS else ()
        ):
            is_missing = isinstance(value, float) and not math.isfinite(value)
            plain = str(value).lower() if isinstance(value, bool) else value
            readings[heading(name + "".join(f"[{n}]" for n in index), unit)] = (
                None if is_missing else plain
            )
    return Trial(scene.seed, settings, readings)


def featured(frame: Frame, trial: Trial) -> list[str]:
    """The headings of those of its readings that the Simple view has."""
    names = simple_view(frame.scene).readouts
    return [
        each
        for each in trial.readings
        if any(each == name or each.startswith((f"{name} (", f"{name}[")) for name in names)
    ]


class RememberedLogbook(Logbook):
    def __init__(self, scene_id: str, storage: Storage) -> None:
        self._key, self._storage = f"trials of {scene_id}", storage
        self.trials, self._deleted, self._problem = [], [], ""
        self._load()

    def _load(self) -> None:
        try:
            self.trials = (
                trials_from_text(text) if (text := self._storage.recall(self._key)) else []
            )
        except InputError:
            self._problem = tr("The trials that were kept for this scene could not be read.")

    def add(self, new: Trial) -> None:
        if len(self.trials) >= _MOST_TRIALS:
            raise InputError(
                tr(
                    "The table holds {most} trials. Export it, and then clear it.",
                    most=_MOST_TRIALS,
                )
            )
        super().add(new)

    def _edit(self, change: Callable[[list[Trial]], None]) -> None:
        change(self.trials)
        self._storage.remember(self._key, trials_text(self.trials))
