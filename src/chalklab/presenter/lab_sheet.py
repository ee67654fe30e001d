"""A lab's part of the panel: the instructions, the instruments and the table of trials."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import trial
from chalklab.formats.trials import Value, spreadsheet_text
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.panel_readouts import reading_text, with_value
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Button, Cell, Choice, Option, Reading, Table, Text
from chalklab.runtime.frames import Frame
from chalklab.runtime.player import Player
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import number, reading_unit, unit_text, value_text


class LabSheet:
    def __init__(self, shell: Shell, player: Player, scene: StudentScene) -> None:
        self._shell, self._player, self._kind = shell, player, type(scene)
        self.logbook = shell.host.storage.logbook(scene)
        self._edits = 0
        self._commas, self._recorded = False, 0
        self._heading: Kept[list[Node | None]] = Kept()
        self._trials: Kept[Node] = Kept()

    @property
    def edits(self) -> object:
        """It changes whenever the table, how it is written or whether it is safe may have."""
        return self._edits, self.logbook.problem

    def heading(self) -> list[Node | None]:
        return self._heading.get(self._title_and_instructions, self._shell.folded)

    def sections(self, frame: Frame) -> list[Node]:
        section = self._shell.section
        trials = partial(section, "trials", tr("Trials"), self._trial_parts)
        return [
            section("instruments", tr("Instruments"), lambda: self._instruments(frame)),
            self._trials.get(lambda *_: trials(), self.edits, self._shell.folded),
        ]

    def _title_and_instructions(self, _folded: object) -> list[Node | None]:
        entry = self._kind.entry
        parts: list[Node | None] = [
            Node(Text("lab title", entry.get("title", tr("Lab")), "subheading"))
        ]
        if student := entry.get("student"):
            parts.append(Node(Text("student", student, role="muted")))
        if "instructions" in entry:
            paragraphs = [
                Text(f"instructions {index}", _reflowed(paragraph), "paragraph")
                for index, paragraph in enumerate(entry["instructions"].split("\n\n"))
            ]
            parts.append(self._shell.section("instructions", tr("Instructions"), paragraphs.copy))
        return parts

    def _instruments(self, frame: Frame) -> Iterator[Reading]:
        for name, instrument in self._kind.instruments.items():
            if name in frame.readouts:
                label, unit, shown = tr_later("Time"), "s", ""
                if declared := frame.scene.all_readouts.get(name):
                    label, unit, shown = declared.label, declared.unit, declared.shown
                words = _reading(frame.readouts[name], unit, shown, instrument.resolution)
                row = Reading(
                    f"readout {name}", tr(label), (Cell(words),), large=self._shell.simple
                )
                yield with_value(row, frame, name)

    def _trial_parts(self) -> Iterator[Node]:
        book = self.logbook
        yield group("trial buttons", "row", self._buttons())
        if book.trials:
            columns = [_column(cells, self._commas) for cells in zip(*book.table(), strict=True)]
            headings, *rows = zip(*columns, strict=True)
            table = Table(
                "trials", tr("Trials"), headings, tuple(rows), tr("Delete this row"), self._recorded
            )
            yield Node(table, set=self._editing(self._delete))
        if book.problem:
            yield Node(Text("trials problem", book.problem, role="warning"))
        elif book.trials:
            yield Node(Text("trials note", tr("Saved as you go."), "small", "muted", book.place))

    def _buttons(self) -> Iterator[Node]:
        record = Button("record", tr("Record"), "", tr("Add these readings to the table"), True)
        yield Node(record, self._editing(self._record))
        if self.logbook.trials:
            copy = Button("copy trials", tr("Copy"), tip=tr("To paste into a spreadsheet"))
            yield Node(copy, self._copy)
            export = Button("export trials", tr("Export"), tip=tr("As a CSV file"))
            yield Node(export, self._ask_to_export)
            marks = (
                Option("point", tr("Decimal point: 1.5")),
                Option("comma", tr("Decimal comma: 1,5")),
            )
            mark, shown = ("comma", "1,5") if self._commas else ("point", "1.5")
            label = tr("The decimal mark")
            choice = Choice("decimal mark", label, shown, marks, mark, label, width=56)
            yield Node(choice, set=self._editing(self._use_mark))
        if self.logbook.can_restore:
            tip = tr("Bring back the trial that was last deleted")
            undelete = Button("undelete", tr("Undelete"), tip=tip)
            yield Node(undelete, self._editing(self.logbook.restore))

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

    def _record(self) -> None:
        frame = self._player.frame
        assert frame and isinstance(frame.scene, StudentScene)
        self.logbook.add(trial(frame.scene, frame.setup.method, frame.readouts))
        self._recorded += 1
        if not frame.setup.model.methods:  # It has no button to start again.
            self._player.restart()

    def _copy(self) -> None:
        table = spreadsheet_text(self.logbook.table(), "\t", self._commas)
        self._shell.copy(table, tr("Copied the table. Paste it into a spreadsheet."))

    def _ask_to_export(self) -> None:
        def export(path: Path) -> None:
            self._shell.host.storage.save_trials(path, self.logbook.table(), self._commas)
            self._shell.say(tr("Saved {file}.", file=path.name))

        self._shell.ask_for_file(tr("Export"), {".csv": tr_later("Trials")}, export, "trials.csv")


def _reflowed(paragraph: str) -> str:
    """Lines are joined, except where one starts an item of a list."""
    lines = [line.strip() for line in paragraph.split("\n")]
    starts = [line.split(" ")[0].rstrip(".)").isdigit() and line[1:2] in ".)" for line in lines]
    breaks = [
        "\n" if start or line[:2] == "- " else " "
        for start, line in zip(starts, lines, strict=True)
    ]
    return "".join(gap + line for gap, line in zip(breaks, lines, strict=True)).strip()


def _decimals(value: float) -> int:
    return -int(Decimal(f"{value:.6g}").as_tuple().exponent)


def _reading(value: Any, unit: str, shown: str, resolution: float) -> str:
    """With the figures that the instrument can resolve.

    >>> _reading(2.1, "s", "", 0.01), _reading(12.3456, "m", "", 0.0001), _reading(0.5, "m", "", 0)
    ('2.10 s', '12.3456 m', '0.5000 m')
    """
    if not (resolution and isinstance(value, float) and value and math.isfinite(value)):
        return reading_text(value, unit, shown)
    size = reading_unit(value, unit, shown)[1]
    last = min(_decimals(resolution / size), 1 - math.floor(math.log10(resolution / size)))
    digits = math.floor(math.log10(abs(value / size)) + 1e-12) + 1 + last
    return value_text(value, unit, shown, min(max(digits, 1), 10))


def _column(cells: Sequence[Value], commas: bool) -> list[str]:
    """A heading, and values that line up.

    >>> _column(["g (m/s^2)", 2.1, 2.07, None], commas=True)
    ['g (m/s²)', '2,10', '2,07', '–']
    """
    name, bracket, unit = str(cells[0]).partition(" (")
    numbers = [cell for cell in cells[1:] if isinstance(cell, float) and math.isfinite(cell)]
    places = max([0, *map(_decimals, numbers)])
    fixed = places <= 6 and all(abs(value) < 1e6 for value in numbers)
    words = [name + bracket + unit_text(unit)]
    for cell in cells[1:]:
        if isinstance(cell, float):
            plain = f"{cell:.{places}f}".replace("-", "−") if fixed else number(cell, 6, trim=True)
            words.append(plain.replace(".", "," if commas else "."))
        else:
            words.append("–" if cell is None else str(cell))
    return words
