"""The trials that a student has recorded. Each is on disk as soon as it is taken."""

import math
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from chalklab.authoring.entries import parameter
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.unknowns import heading
from chalklab.errors import InputError
from chalklab.formats.file_stems import file_stems
from chalklab.formats.trials import Trial, Value, read_trials, write_trials
from chalklab.text.messages import tr

#: A longer list, such as a painting's strokes, is not a setting to tabulate.
_MOST_ENTRIES = 200


def trial(scene: StudentScene, method: str, readouts: Mapping[str, Any]) -> Trial:
    settings: dict[str, Value] = {"method": method}
    for name in scene.settings:
        entries = list(parameter(scene, name).leaves())
        for entry in entries if len(entries) <= _MOST_ENTRIES else ():
            plain = str(entry.value).lower() if isinstance(entry.value, bool) else entry.value
            settings[heading(entry.name, entry.declared.unit)] = plain
    readings: dict[str, Value] = {}
    for name in filter(readouts.__contains__, scene.instruments):
        unit, values = "s" if name == "time" else scene.all_readouts[name].unit, readouts[name]
        for index, value in np.ndenumerate(np.array(values, object)):
            is_missing = isinstance(value, float) and not math.isfinite(value)
            label = name + "".join(f"[{n}]" for n in index)
            readings[heading(label, unit)] = None if is_missing else value
    return Trial(scene.seed, settings, readings)


class Logbook:
    """Its file is named for the lab, so any saved copy of the lab in that folder finds it."""

    def __init__(self, scene: StudentScene) -> None:
        name = f"{file_stems([scene.entry.get('student', '')])[0]}-trials-{scene.mark}.json"
        # A shared folder is often read-only.
        folders = [scene.path.absolute().parent] if scene.path else []
        self._places = [folder / name for folder in (*folders, Path.home())]
        self.path = next(filter(Path.exists, reversed(self._places)), self._places[0])
        self.trials: list[Trial] = []
        self._problem = ""
        self._deleted: list[tuple[int, Trial]] = []
        self._unsaved = False
        self._load()

    @property
    def problem(self) -> str:
        """What the student should be told about the file."""
        return self._problem

    @property
    def place(self) -> str:
        """Where they are kept, to be shown."""
        return str(self.path)

    @property
    def can_restore(self) -> bool:
        return bool(self._deleted)

    def add(self, new: Trial) -> None:
        if all(value is None for value in new.readings.values()):
            raise InputError(tr("There is no reading yet. Let it run a little longer."))
        if new in self.trials:
            raise InputError(tr("That reading is recorded already. Start again for a fresh one."))
        self._edit(lambda trials: trials.append(new))

    def delete(self, index: int) -> None:
        old = self.trials[index]
        self._deleted.append((index, old))
        self._edit(lambda trials: trials.remove(old) if old in trials else None)

    def restore(self) -> None:
        index, old = self._deleted.pop()
        self._edit(lambda trials: trials.insert(index, old))

    def table(self) -> list[list[Value]]:
        """Headings, and a row for each trial: the settings that were varied, then the readings."""
        settings = dict.fromkeys(name for each in self.trials for name in each.settings)
        varied = [n for n in settings if len({each.settings.get(n) for each in self.trials}) > 1]
        read = list(dict.fromkeys(name for each in self.trials for name in each.readings))
        rows = [
            [*map(each.settings.get, varied), *map(each.readings.get, read)] for each in self.trials
        ]
        return [[*varied, *read], *rows]

    def _load(self) -> None:
        if self._unsaved or not self.path.exists():
            return
        try:
            self.trials = read_trials(self.path)
        except InputError as error:
            # It is left for someone to mend, and new trials go beside it.
            self._problem = tr("{error} It has been left as it is.", error=error)
            stem = self._places[0].stem
            others = (self.path.with_stem(f"{stem}-{number}") for number in count(2))
            self.path = next(other for other in others if _is_usable(other))
            self._load()

    def _edit(self, change: Callable[[list[Trial]], None]) -> None:
        self._load()  # Another window may have added to it.
        change(self.trials)
        for path in (self.path, self._places[-1]):
            try:
                write_trials(path, self.trials)
            except InputError as error:
                self._unsaved = True
                self._problem = tr(
                    "{error} Copy or export your trials before you leave.", error=error
                )
            else:
                self._problem = "" if self._unsaved else self._problem
                self.path, self._unsaved = path, False
                return


def _is_usable(path: Path) -> bool:
    try:
        return not path.exists() or read_trials(path) is not None
    except InputError:
        return False
