"""The Measurements box: the table, what its columns hold, what to fit, and the result."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from chalklab.analysis.fitting.budget import Budget
from chalklab.analysis.fitting.data import as_table, from_file
from chalklab.analysis.fitting.offsets import offset_name
from chalklab.analysis.fitting.table import Table
from chalklab.analysis.fitting.task import Outcome
from chalklab.authoring.entries import find_entry
from chalklab.classroom.unknowns import heading
from chalklab.errors import InputError
from chalklab.formats.measurements import measurements_in_text
from chalklab.presenter.measurements.analysis import Analysis
from chalklab.presenter.measurements.overlay import Overlay
from chalklab.presenter.measurements.plots import plots
from chalklab.presenter.measurements.survey import Survey
from chalklab.presenter.measurements_tool import TABLE_SUFFIXES
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.widgets import (
    FILL,
    Bar,
    Bars,
    Button,
    Choice,
    Menu,
    Option,
    Text,
    TextBox,
    Toggle,
    Widget,
)
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import number, quantity, unit_text, with_error

if TYPE_CHECKING:
    from chalklab.presenter.scene_view import SceneView

_LEFT_OUT, _TABLE = "-", "section measurements"
_MOST_COLUMNS, _MOST_NOTES, _MOST_TICKS, _MOST_OFFSETS = 40, 6, 7, 3
_STAGES = {
    "searching": tr_later("Searching for the best values"),
    "refining": tr_later("Refining the values"),
    "reviewing": tr_later("Working out the uncertainties"),
}
Parts = Iterator[Node | Widget]


class MeasurementsDialog:
    def __init__(self, view: "SceneView") -> None:
        assert view.player.frame
        self._view, self._shell = view, view.shell
        self.analysis = Analysis(view.shell.host, view.player.frame.setup)
        self.overlay = Overlay(view)
        self.is_open = False
        #: What was pasted; or else the name of the file, and all the tables in it.
        self._text = self._source = ""
        self._tables: tuple[Table, ...] = ()
        #: Why the last table could not be read.
        self._unread = ""
        self._plotted = ""
        self._edits = 0
        self._body: Kept[list[Node | Widget]] = Kept()
        self._whole: Kept[Node] = Kept()

    def open(self, file: Path | None = None) -> None:
        self.is_open = True
        if frame := self._view.player.frame:
            self.analysis.follow(frame)
        if file or not (self.analysis.fitted or self.analysis.budget):
            self._shell.folded -= {_TABLE}
        if file:
            self._open_file(file)

    def _close(self) -> None:
        self.is_open = False

    def node(self, frame: Frame) -> Node | None:
        """A fit goes on while the box is closed."""
        analysis, was_fitting = self.analysis, self.analysis.budget
        if self.is_open:
            analysis.follow(frame)
        analysis.advance(hurried=self.is_open)
        self.overlay.show(analysis.survey and analysis.survey.data, analysis.fitted, frame)
        if not self.is_open:
            if was_fitting and not analysis.budget:
                self._shell.say(tr("The fit has ended. See it in Tools, under Measurements."))
            return None
        if self._shell.dialog:  # One of its plots has been opened large.
            return None
        shown = analysis.version, self._edits, self._shell.folded, self._has_trials
        body = self._body.get(lambda *_: list(self._parts()), *shown)
        return self._whole.get(self._box, body, analysis.budget and _progress(analysis.budget))

    def _box(self, body: list[Node | Widget], progress: Bars | None) -> Node:
        parts = [*body, progress, group("fit buttons", "row", self._buttons())]
        box = group("measurements", "dialog", parts, title=tr("Measurements"), width=720)
        return box._replace(dismiss=self._close)

    def _parts(self) -> Parts:
        analysis, found = self.analysis, self.analysis.survey
        yield self._shell.section("measurements", tr("The table"), self._table)
        if found and found.data:
            yield from self._plots(found)
            yield from self._choices(found)
        if problem := self._unread or analysis.problem or (found and found.problem):
            yield Text("measurements problem", problem, "paragraph", "warning")
        if found and analysis.fitted:
            yield from _results(analysis.fitted, found)

    def _table(self) -> Parts:
        yield from self._sources()
        if found := self.analysis.survey:
            yield from self._columns(found)
            yield from self._until(found)

    @property
    def _has_trials(self) -> bool:
        return bool(self._view.data_sheet.logbook.trials)

    def _sources(self) -> Parts:
        if self._source:
            yield Text("measurements source", self._source, "subheading")
        else:
            label, tip = tr("Paste a table here"), tr("Head each column, as in t (s) and y (cm).")
            box = TextBox("pasted", label, (self._text,), tip, live=True, width=FILL, lines=4)
            yield Node(box, set=self._paste)
            if not self._text:
                yield Text("pasted advice", tip, "caption", "muted")
        kinds = dict.fromkeys(TABLE_SUFFIXES, tr_later("A table of measurements"))
        ask = partial(self._shell.ask_for_file, tr("Open"), kinds, self._open_file)
        buttons = [Node(Button("open measurements", tr("Open a file…")), ask)]
        if self._has_trials:
            trials = Button("use trials", tr("Use the recorded trials"))
            buttons.append(Node(trials, self._use_trials))
        if self._text or self._source:
            remove = Button("remove measurements", tr("Remove them"))
            buttons.append(Node(remove, partial(self._paste, "")))
        yield group("measurement sources", "row", buttons)
        if self._tables[1:]:
            names = [Path(table.title).name.partition("#")[2] for table in self._tables]
            options = tuple(Option(str(n), name) for n, name in enumerate(names))
            taken = self.analysis.survey and self.analysis.survey.table.title
            n = next((n for n, table in enumerate(self._tables) if table.title == taken), 0)
            choice = Choice("which table", tr("Table"), names[n], options, str(n))
            yield Node(choice, set=lambda n: self.analysis.use(self._tables[int(n)]))

    def _paste(self, text: str) -> None:
        def read() -> Table:
            return from_file([measurements_in_text(text, tr("The pasted table"))])

        self._text, self._source, self._tables, self._unread = text, "", (), ""
        if not (text.strip() and self._take(read)):
            self.analysis.clear()

    def _open_file(self, path: Path) -> None:
        if self._take(lambda: from_file(self._shell.host.storage.measurements(path))):
            self._text, self._source = "", path.name

    def _use_trials(self) -> None:
        """With the columns on show, and the time of each reading even if that is not."""
        sheet = self._view.data_sheet
        columns = {cells[0]: cells[1:] for cells in zip(*sheet.table(), strict=True)}
        recorded = zip(*sheet.logbook.table(), strict=True)
        columns |= {cells[0]: cells[1:] for cells in recorded if cells[0] == heading("time", "s")}
        if self._take(partial(as_table, columns)):
            self._text, self._source = "", tr("The recorded trials")

    def _take(self, read: Callable[[], Table]) -> bool:
        self._edits += 1
        try:
            table = read()
        except InputError as error:
            self._unread = str(error)
            return False
        self._tables, self._unread = (table._replace(others=()), *table.others), ""
        self.analysis.use(table)
        return True

    def _columns(self, found: Survey) -> Parts:
        analysis = self.analysis
        for n in found.filled[:_MOST_COLUMNS]:
            name, unit = analysis.column(n)
            title = found.table.headings[n]
            if found.table.numbered or not title:
                title = tr("Column {number}", number=n + 1)
            words = {_LEFT_OUT: tr("Leave it out")} | found.meanings
            words.setdefault(current := name or _LEFT_OUT, name)
            options = tuple(Option(*pair) for pair in words.items())
            label = tr("What {column} holds", column=title)
            choice = Choice(f"column {n}", label, words[current], options, current, label, 160)
            tip = tr("The unit of {column}", column=title)
            box = TextBox(f"column {n} unit", tr("Unit"), (unit,), tip, width=56)
            parts = [
                Text(f"column {n} heading", title, width=110),
                Node(choice, set=partial(self._name_column, n)),
                Node(box, set=partial(analysis.give_unit, n)) if name else None,
            ]
            yield group(f"column {n} row", "row", parts)
        for n, note in enumerate(found.data.notes[:_MOST_NOTES] if found.data else []):
            yield Text(f"column note {n}", note, "caption", "muted")

    def _name_column(self, n: int, name: str) -> None:
        self.analysis.name_column(n, "" if name == _LEFT_OUT else name)

    def _plots(self, found: Survey) -> Parts:
        def choose(name: str) -> None:
            self._plotted, self._edits = name, self._edits + 1

        assert found.data
        words = {m.name: found.meanings.get(m.name, m.name) for m in found.data.measured}
        name = self._plotted if self._plotted in words else next(iter(words))
        if len(words) > 1:
            options = tuple(Option(*pair) for pair in words.items())
            choice = Choice("plotted", tr("What to plot"), words[name], options, name)
            yield Node(choice, set=choose)
        yield from plots(self._shell, self.analysis, found.data, list(words).index(name))

    def _until(self, found: Survey) -> Parts:
        analysis = self.analysis
        if analysis.until or found.may_be_trials:
            events = ", ".join(found.events)
            tip = tr("A time, or an event. Leave it empty for the end of each run.")
            box = TextBox("fit until", tr("Each row was read at"), (analysis.until,), tip)
            yield Node(box, set=analysis.give_until)
            listed = tr("The events are: {events}.", events=events) if events else ""
            yield Text("fit events", f"{tip} {listed}".strip(), "caption", "muted")

    def _choices(self, found: Survey) -> Parts:
        analysis = self.analysis
        usual = [name for name in found.fittable if name not in found.offsets][:_MOST_TICKS]
        shown = {*usual, *found.offsets[:_MOST_OFFSETS], *analysis.free}
        ticks = [
            Node(
                Toggle(f"free {name}", name, name in analysis.free, label),
                set=partial(analysis.set_free, name),
            )
            for name, label in found.fittable.items()
            if name in shown
        ]
        if others := tuple(
            Option(*pair) for pair in found.fittable.items() if pair[0] not in shown
        ):
            menu = Menu("free others", tr("Others"), others, width=96)
            ticks.append(Node(menu, set=lambda name: analysis.set_free(name, True)))
        yield Text("free advice", tr("Tick the parameters to fit."), "caption", "muted")
        yield group("free ticks", "row", ticks)
        if analysis.free:
            yield Text("guess advice", tr("Each starts from its first guess:"), "caption", "muted")
        for name in dict.fromkeys([*analysis.free, *sorted(analysis.setup.hidden)]):
            if name in analysis.free:
                tip = tr("The first guess at {name}", name=name)
            else:
                tip = tr("The value of {name}, which is not being fitted", name=name)
            box = TextBox(f"guess {name}", name, (self._guess(name),), tip)
            yield Node(box, set=partial(analysis.give_value, name))

    def _guess(self, name: str) -> str:
        analysis = self.analysis
        if name in analysis.values or name not in analysis.free:
            return analysis.values.get(name, "")
        scene = analysis.open_scene
        if offset_name(name, scene):
            return ""
        entry = find_entry(scene, name)
        return quantity(entry.value, entry.declared.unit, 5, entry.declared.unit, trim=True)

    def _buttons(self) -> Parts:
        analysis, found = self.analysis, self.analysis.survey
        if analysis.budget:
            yield Node(Button("fit or stop", tr("Stop"), primary=True), analysis.look_again)
        elif found and found.data:
            fit = Button("fit or stop", tr("Fit"), primary=not analysis.fitted)
            yield Node(fit, self._fit)
        if analysis.changes():
            apply = Button("apply fit", tr("Apply to the scene"), primary=True)
            yield Node(apply, self._apply)
        if analysis.fitted:
            yield Node(Button("copy fit", tr("Copy the values")), self._copy)
        yield Node(Button("close measurements", tr("Close")), self._close)

    def _fit(self) -> None:
        if not self.analysis.free:
            raise InputError(tr("First tick a parameter to fit."))
        self._shell.folded |= {_TABLE}  # To make room for the result.
        self.analysis.fit()

    def _apply(self) -> None:
        self._view.player.change(self.analysis.changes(), afresh=True)
        self._view.player.playing = not self._shell.host.reduced_motion
        self._close()
        self._shell.say(tr("The scene now has the fitted values."))

    def _copy(self) -> None:
        assert self.analysis.fitted
        outcome = self.analysis.fitted
        lines = [f"{name} = {_estimate(outcome, name)}" for name in outcome.values]
        self._shell.copy("\n".join([*lines, *outcome.warnings]), tr("Copied."))


def _estimate(outcome: Outcome, name: str) -> str:
    return with_error(outcome.values[name], outcome.errors[name], outcome.units[name])


def _results(outcome: Outcome, found: Survey) -> Parts:
    yield Text("fit title", tr("The best values, with standard errors:"), "caption", "muted")
    for name in outcome.values:
        words, tip = f"{name} = {_estimate(outcome, name)}", found.fittable.get(name, name)
        yield Text(f"fitted {name}", words, "lead", tip=tip)
    scatter = [
        f"{name} {number(miss, 2)} {unit_text(outcome.units[name])}".strip()
        for name, miss in outcome.scatter.items()
    ]
    words = tr("Scatter about the fit: {scatter}", scatter=", ".join(scatter[:6]))
    yield Text("fit scatter", words, "caption", "muted")
    for n, doubt in enumerate(outcome.warnings):
        yield Text(f"fit warning {n}", doubt, "paragraph", "warning")
    for n, note in enumerate(outcome.notes):
        if note not in outcome.predictor.data.notes:  # Those are beside the columns.
            yield Text(f"fit note {n}", note, "caption", "muted")


def _progress(budget: Budget) -> Bars:
    """The bar is full at the limit of work, and most fits end long before."""
    runs = tr_count("{count} run", "{count} runs", budget.runs)
    bar = Bar(tr(_STAGES[budget.stage]), min(budget.spent, 1.0), runs, "accent")
    return Bars("fit progress", (bar,), False)
