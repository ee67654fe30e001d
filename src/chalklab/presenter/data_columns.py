"""The columns of the table of trials: which are shown, and those that formulas add."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from chalklab.analysis.formulas import Column, evaluate
from chalklab.authoring.scene import Scene
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import Logbook
from chalklab.classroom.unknowns import heading
from chalklab.errors import InputError, quoted
from chalklab.formats.trials import Value
from chalklab.presenter.host import Storage
from chalklab.text.messages import tr
from chalklab.text.unit_algebra import Unit

FORMAT, _MOST_FORMULAS = 1, 12


def name_and_unit(title: str) -> tuple[str, str]:
    """
    >>> name_and_unit("ax(cart) (m/s^2)"), name_and_unit("count")
    (('ax(cart)', 'm/s^2'), ('count', ''))
    """
    name, bracket, unit = title.partition(" (")
    return (name, unit[:-1]) if bracket and unit.endswith(")") else (title, "")


class DataColumns:
    """The settings that were varied come first, then the readings, and then the formulas."""

    def __init__(self, logbook: Logbook, scene: Scene, storage: Storage) -> None:
        self._logbook, self._storage = logbook, storage
        self._instruments = scene.instruments if isinstance(scene, StudentScene) else None
        self._key = f"columns of {scene.mark if isinstance(scene, StudentScene) else scene.id}"
        #: By name. And by heading, whether a reading is shown, where that has been chosen.
        self._formulas: dict[str, str] = {}
        self._shown: dict[str, bool] = {}
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            kept = json.loads(storage.recall(self._key))
            if kept["format"] == FORMAT:
                self._formulas = {name: str(text) for name, text in kept["formulas"].items()}
                self._shown = {title: bool(on) for title, on in kept["shown"].items()}

    def _keep(self) -> None:
        kept = {"format": FORMAT, "formulas": self._formulas, "shown": self._shown}
        self._storage.remember(self._key, json.dumps(kept))

    def show_at_first(self, titles: Sequence[str]) -> None:
        self._shown = dict.fromkeys(titles, True) | self._shown
        self._keep()

    def _readings(self) -> list[str]:
        return list(
            dict.fromkeys(title for each in self._logbook.trials for title in each.readings)
        )

    def _is_shown(self, title: str) -> bool:
        return self._shown.get(title, self._instruments is not None)

    def offered(self) -> Iterator[tuple[str, str, bool]]:
        """The id, label and tick of each column that can be hidden or taken away."""
        for title in self._readings():
            yield title, name_and_unit(title)[0], self._is_shown(title)
        yield from ((f"={name}", name, True) for name in self._formulas)

    def flip(self, id: str) -> None:
        if not id.startswith("="):
            self._shown[id] = not self._is_shown(id)
        elif self._formulas.pop(id[1:], None) is None:
            return
        self._keep()

    def add_formula(self, text: str) -> None:
        """It may have a name of its own, as in "KE = mass*speed^2/2"."""
        name, _, formula = (part.strip() for part in text.rpartition("="))
        if name and not re.fullmatch(r"[^\W\d]\w{0,29}", name):
            raise InputError(
                tr("{name} cannot name a column. Use letters and digits.", name=quoted(name))
            )
        columns, name = self.numbers(), name or formula.replace(" (", "(")
        if name in columns and name not in self._formulas:
            raise InputError(tr("There is a column named {name} already.", name=quoted(name)))
        if name not in self._formulas and len(self._formulas) >= _MOST_FORMULAS:
            raise InputError(
                tr("There can be {most} formulas. Untick one under Columns.", most=_MOST_FORMULAS)
            )
        columns.pop(name, None)
        evaluate(formula, self._nameable(columns), len(self._logbook.trials))
        self._formulas.pop(name, None)
        self._formulas[name] = formula
        self._keep()

    def _nameable(self, columns: dict[str, Column]) -> dict[str, Column]:
        """One that goes by its formula must not be taken for a name: 1/a+b is not 1/(a+b)."""
        return {
            n: each for n, each in columns.items() if n not in self._formulas or n.isidentifier()
        }

    def numbers(self) -> dict[str, Column]:
        """By name: every setting and reading that is a number, and each formula that has values."""
        trials, found = self._logbook.trials, {}
        rows = [each.settings | each.readings for each in trials]
        for title in dict.fromkeys(title for row in rows for title in row):
            cells = [row.get(title) for row in rows]
            if any(isinstance(cell, int | float) for cell in cells):
                name, unit = name_and_unit(title)
                values = np.array(
                    [c if isinstance(c, int | float) else np.nan for c in cells], float
                )
                instrument = (self._instruments or {}).get(name.partition("[")[0])
                doubts = {name: instrument.standard_error(values)} if instrument else {}
                found[name] = Column(values, Unit(unit), doubts)
        for name, formula in self._formulas.items():
            with suppress(InputError):  # A column that it needs has gone.
                found[name] = evaluate(formula, self._nameable(found), len(trials))
        return found

    def table(self) -> list[list[Value]]:
        readings, numbers = self._readings(), self.numbers() if self._formulas else {}
        columns = [list(each) for each in zip(*self._logbook.table(), strict=True)]
        columns = [
            each for each in columns if each[0] not in readings or self._is_shown(str(each[0]))
        ]
        for name in self._formulas:
            if column := numbers.get(name):
                cells = [float(f"{v:.12g}") if np.isfinite(v) else None for v in column.values]
                columns.append([heading(name, str(column.unit)), *cells])
        return [list(row) for row in zip(*columns, strict=True)] or [[]]

    def graphable(self, hidden_too: bool = False) -> list[str]:
        """The names of the columns that are numbers."""
        numbers, titles = self.numbers(), [*self.table()[0], *self._readings() * hidden_too]
        names = (name_and_unit(str(title))[0] for title in titles)
        return [name for name in dict.fromkeys(names) if name in numbers]

    @property
    def example(self) -> str:
        readings = [name_and_unit(title)[0] for title in self._readings() if self._is_shown(title)]
        return f"{next(iter(readings), 'time')}^2"
