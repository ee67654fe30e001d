"""The table of trials, in a lab or in any scene: recording, columns by formula, and its graph."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from chalklab.authoring.scene import Scene
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import Logbook, trial
from chalklab.formats.trials import Value, spreadsheet_text
from chalklab.presenter.data_columns import DataColumns
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.scene_trials import RememberedLogbook, featured, scene_trial
from chalklab.presenter.shell import Shell
from chalklab.presenter.trial_graph import TrialGraph
from chalklab.presenter.widgets import Button, Choice, Menu, Option, Table, Text, TextBox
from chalklab.runtime.player import Player
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import decimals, number, unit_text


class DataSheet:
    def __init__(self, shell: Shell, player: Player, scene: Scene) -> None:
        self._shell, self._player, self._scene = shell, player, scene
        self._is_lab = isinstance(scene, StudentScene)
        #: Whether it is in the panel. In a lab it always is.
        self.out = self._is_lab
        self._edits = self._recorded = 0
        self._commas, self._typed = False, ""
        self._section: Kept[Node] = Kept()

    @cached_property
    def logbook(self) -> Logbook:
        storage, scene = self._shell.host.storage, self._scene
        return (
            storage.logbook(scene)
            if isinstance(scene, StudentScene)
            else RememberedLogbook(scene.id, storage)
        )

    @cached_property
    def _columns(self) -> DataColumns:
        return DataColumns(self.logbook, self._scene, self._shell.host.storage)

    @cached_property
    def _graph(self) -> TrialGraph:
        return TrialGraph(self._shell, self._columns)

    def toggle(self) -> None:
        self.out = self._is_lab or not self.out
        self._shell.folded -= {"section trials"}

    @property
    def edits(self) -> object:
        """It changes whenever the table, how it is written or whether it is safe may have."""
        return self.out and (self._edits, self.logbook.problem)

    def table(self) -> list[list[Value]]:
        """Headings with their units, and a row for each trial."""
        return self._columns.table()

    def section(self) -> Node | None:
        def build(*_shown: object) -> Node:
            return self._shell.section("trials", tr("Trials"), self._parts)

        return self._section.get(build, self.edits, self._shell.folded) if self.out else None

    def _parts(self) -> Iterator[Node]:
        book = self.logbook
        yield group("trial buttons", "row", self._buttons())
        if book.trials:
            columns = [_column(cells, self._commas) for cells in zip(*self.table(), strict=True)]
            headings, *rows = list(zip(*columns, strict=True)) or [()]
            table = Table(
                "trials", tr("Trials"), headings, tuple(rows), tr("Delete this row"), self._recorded
            )
            yield Node(table, set=self._editing(self._delete))
            tip = tr(
                "Type a formula, such as {example}, and press Enter.", example=self._columns.example
            )
            box = TextBox("formula", tr("Add a column"), (self._typed,), tip)
            yield Node(box, set=self._editing(self._add_column))
            yield Node(Text("formula note", tip, "small", "muted"))
        elif not self._is_lab:
            words = tr("Record the readings. Then change something, run it, and record again.")
            yield Node(Text("trials note", words, "small", "muted"))
        if book.problem:
            yield Node(Text("trials problem", book.problem, role="warning"))
        elif book.trials and self._is_lab:
            yield Node(Text("trials note", tr("Saved as you go."), "small", "muted", book.place))

    def _add_column(self, text: str) -> None:
        self._typed = text  # It stays in the box if it is refused.
        if text.strip():
            self._columns.add_formula(text)
        self._typed = ""

    def _buttons(self) -> Iterator[Node]:
        record = Button("record", tr("Record"), "", tr("Add these readings to the table"), True)
        yield Node(record, self._editing(self._record))
        if self.logbook.trials:
            yield Node(
                Button("graph trials", tr("Graph"), tip=tr("Any column against any other")),
                self._graph.open,
            )
            ticks = tuple(Option(*each) for each in self._columns.offered())
            yield Node(
                Menu("columns", tr("Columns"), ticks, True, width=96),
                set=self._editing(self._columns.flip),
            )
            yield Node(
                Button("copy trials", tr("Copy"), tip=tr("To paste into a spreadsheet")), self._copy
            )
            yield Node(
                Button("export trials", tr("Export"), tip=tr("As a CSV file")), self._ask_to_export
            )
            marks = (
                Option("point", tr("Decimal point: 1.5")),
                Option("comma", tr("Decimal comma: 1,5")),
            )
            mark, shown = ("comma", "1,5") if self._commas else ("point", "1.5")
            label = tr("The decimal mark")
            yield Node(
                Choice("decimal mark", label, shown, marks, mark, label, width=56),
                set=self._editing(self._use_mark),
            )
        if self.logbook.trials and not self._is_lab:
            yield Node(
                Button("clear trials", tr("Clear"), tip=tr("Delete every row")),
                self._editing(self._clear),
            )
        if self.logbook.can_restore:
            tip = tr("Bring back the trial that was last deleted")
            yield Node(
                Button("undelete", tr("Undelete"), tip=tip), self._editing(self.logbook.restore)
            )

    def _editing(self, edit: Callable[..., None]) -> Callable[..., None]:
        def noted(*given: Any) -> None:
            self._edits += 1
            edit(*given)

        return noted

    def _use_mark(self, mark: str) -> None:
        self._commas = mark == "comma"

    def _delete(self, row: int) -> None:
        if row in range(len(self.logbook.trials)):
            self.logbook.delete(row)

    def _clear(self) -> None:
        for row in reversed(range(len(self.logbook.trials))):
            self.logbook.delete(row)

    def _record(self) -> None:
        frame = self._player.frame
        assert frame
        if isinstance(frame.scene, StudentScene):
            self.logbook.add(trial(frame.scene, frame.setup.method, frame.readouts))
            if not frame.setup.model.methods:  # It has no button to start again.
                self._player.restart()
        else:
            self.logbook.add(new := scene_trial(frame))
            self._columns.show_at_first(featured(frame, new))
        self._recorded += 1

    def _copy(self) -> None:
        table = spreadsheet_text(self.table(), "\t", self._commas)
        self._shell.copy(table, tr("Copied the table. Paste it into a spreadsheet."))

    def _ask_to_export(self) -> None:
        def export(path: Path) -> None:
            self._shell.host.storage.save_trials(path, self.table(), self._commas)
            self._shell.say(tr("Saved {file}.", file=path.name))

        self._shell.ask_for_file(tr("Export"), {".csv": tr_later("Trials")}, export, "trials.csv")


def _column(cells: Sequence[Value], commas: bool) -> list[str]:
    """A heading, and values that line up.

    >>> _column(["g (m/s^2)", 2.1, 2.07, None], commas=True)
    ['g (m/s²)', '2,10', '2,07', '–']
    """
    name, bracket, unit = str(cells[0]).partition(" (")
    numbers = [cell for cell in cells[1:] if isinstance(cell, float) and math.isfinite(cell)]
    places = max([0, *map(decimals, numbers)])
    fixed = places <= 6 and all(abs(value) < 1e6 for value in numbers)
    words = [name.replace("^2", "²").replace("^3", "³") + bracket + unit_text(unit)]
    for cell in cells[1:]:
        if isinstance(cell, float):
            plain = f"{cell:.{places}f}".replace("-", "−") if fixed else number(cell, 6, trim=True)
            words.append(plain.replace(".", "," if commas else "."))
        else:
            words.append("–" if cell is None else str(cell))
    return words
