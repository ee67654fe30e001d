"""The teacher's dialog, one page at a time: the plan, the class, the links and the marks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from chalklab.classroom.handouts import Lab
from chalklab.classroom.lessons import is_one_of_ours
from chalklab.classroom.marking import marks_table, trials_table
from chalklab.errors import InputError
from chalklab.formats.file_stems import file_stems
from chalklab.formats.lab_keys import Key, is_key, key_table, links_table, read_key
from chalklab.formats.labs import plan_text
from chalklab.formats.trials import Value, spreadsheet_text
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.teacher.class_form import ClassForm
from chalklab.presenter.teacher.kept_keys import KeptKeys
from chalklab.presenter.teacher.mark_form import MarkForm
from chalklab.presenter.teacher.plan_form import PlanForm
from chalklab.presenter.widgets import Button, Choice, Menu, Option, Text, Widget
from chalklab.runtime.frames import Frame
from chalklab.runtime.slow_work import Job
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr, tr_count, tr_later

_TABLES = {".csv": tr_later("A table"), ".xlsx": tr_later("A workbook"), ".txt": tr_later("Text")}
_ANSWERS = {".json": tr_later("A student's answers"), **_TABLES, ".zip": tr_later("A form's zip")}
_PLANS = {".toml": tr_later("A plan")}
_WIDTH = 760

Parts = Iterator[Node | Widget | None]


class Desk:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._storage = shell, shell.host.storage
        #: What builds the page on show, and its title.
        self._page: tuple[Callable[[], Parts], str] | None = None
        self._plan, self._class, self._marking = PlanForm(""), ClassForm(shell), MarkForm()
        self._kept = KeptKeys(self._storage)
        #: The name of the key in use.
        self._name = next(reversed(self._kept.keys), "")
        self._job: Job[tuple[Key, list[str]]] | None = None
        self._cautions: Sequence[str] = ()
        self._problem = ""
        self._edits = 0
        self._node: Kept[Node] = Kept()

    @property
    def _key(self) -> Key:
        return self._kept.keys[self._name]

    def set_lab(self, frame: Frame) -> None:
        if isinstance(frame.scene, StandIn):
            raise InputError(tr("This is a lab already. Open its scene from the gallery."))
        if not is_one_of_ours(frame.scene):
            raise InputError(
                tr("A link never runs code, so it cannot hold a scene from a .py file.")
            )
        if self._plan.scene != frame.scene.id:
            self._plan = PlanForm(frame.scene.id)
        self._plan.look_at(frame.setup.afresh(scene=frame.scene), frame.readouts)
        self._go_to_plan()

    def mark(self) -> None:
        self._go(self._mark_page, tr("Mark answers"))

    def close(self) -> None:
        self._stop()
        if self._page:
            self._page = self._shell.dialog = None

    def take(self, path: Path) -> bool:
        """Returns whether the page on show has a use for a file."""
        takers = {
            self._plan_page: self._take_plan,
            self._class_page: self._class.take,
            self._mark_page: self._take_answers,
        }
        if taker := self._page and takers.get(self._page[0]):
            self._noting(taker)(path)
        return bool(taker)

    def update(self) -> None:
        if self._job and self._job.done:
            self._noting(self._finish)(self._job)
        if self._page:
            progress = self._class.done if self._job else None
            # A file picker is a dialog too, and only one can be on show.
            node = self._node.get(self._build, self._edits, progress)
            self._shell.dialog = None if self._shell.picker else node

    def _build(self, *_changing: object) -> Node:
        assert self._page
        *body, buttons = self._page[0]()
        problem = Text("desk problem", self._problem, role="warning") if self._problem else None
        dialog = group(
            "desk", "dialog", [*body, problem, buttons], title=self._page[1], width=_WIDTH
        )
        return self._noted(dialog)._replace(dismiss=self.close)

    def _noted(self, node: Node) -> Node:
        return node._replace(
            press=node.press and self._noting(node.press),
            set=node.set and self._noting(node.set),
            children=tuple(map(self._noted, node.children)),
        )

    def _noting(self, act: Callable[..., object]) -> Callable[..., None]:
        """The page is built again afterwards. A refusal stays on it until the next edit."""

        def noted(*given: Any) -> None:
            self._edits, self._problem = self._edits + 1, ""
            try:
                act(*given)
            except InputError as error:
                self._problem = str(error)

        return noted

    def _go(self, page: Callable[[], Parts], title: str) -> None:
        self._stop()
        self._page, self._problem, self._edits = (page, title), "", self._edits + 1

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _buttons(self, *buttons: Node | None) -> Node:
        return group(
            "desk buttons", "row", [*buttons, _button("close desk", tr("Close"), self.close)]
        )

    def _go_to_plan(self) -> None:
        self._go(self._plan_page, tr("Set a lab: the plan"))

    def _plan_page(self) -> Parts:
        yield from self._plan.parts()
        yield self._buttons(
            _button("to class", tr("Next: the class"), self._go_to_class, primary=True),
            _button("save plan", tr("Save the plan"), self._save_plan),
            _button("open plan", tr("Open a plan…"), partial(self._ask_to_open, _PLANS)),
        )

    def _take_plan(self, path: Path) -> None:
        lab = Lab(self._storage.plan(path))
        self._shell.open_scene(lab.setup)
        self._plan = PlanForm.of(lab)
        self._go_to_plan()

    def _save_plan(self) -> None:
        text = plan_text(Lab(self._plan.plan()).plan)
        self._save(self._plan.title, "plan.toml", partial(self._storage.save_text, text=text))

    def _go_to_class(self) -> None:
        self._lab = Lab(self._plan.plan())
        self._go(self._class_page, tr("Set a lab: the class"))

    def _class_page(self) -> Parts:
        if self._job:
            done, count = self._class.done, len(self._class.students)
            yield Text("making", tr("Making the links: {done} of {count}.", done=done, count=count))
            yield self._buttons(_button("stop making", tr("Stop"), self._stop))
            return
        yield from self._class.parts()
        yield self._buttons(
            _button("make links", tr("Make the links"), self._start, primary=True),
            _button("open class", tr("Open a list…"), partial(self._ask_to_open, _TABLES)),
            _button("to plan", tr("Back"), self._go_to_plan),
        )

    def _ask_to_open(self, kinds: dict[str, str]) -> None:
        self._shell.ask_for_file(tr("Open"), kinds, self.take)

    def _start(self) -> None:
        self._job = self._shell.host.workers.errands.start(self._class.make(self._lab))

    def _finish(self, job: Job[tuple[Key, list[str]]]) -> None:
        self._job = None
        with self._shell.surviving():
            if isinstance(job.error, InputError):
                self._go_to_plan()
                self._problem = str(job.error)
                return
            key, cautions = job.result()
            self._use(self._kept.keep(key))
            self._go_to_links(cautions)

    def _use(self, name: str) -> None:
        self._name = name

    def _go_to_links(self, cautions: Sequence[str] = ()) -> None:
        self._cautions = cautions
        self._go(self._links_page, tr("Set a lab: the links"))

    def _links_page(self) -> Parts:
        key, links = self._key, links_table(self._key)
        for index, words in enumerate(self._cautions):
            yield Text(f"caution {index + 1}", words, role="warning")
        yield Text("links heading", tr("Send each student their own link"), "subheading")
        words = tr_count("There is {count} link.", "There are {count} links.", len(key.students))
        advice = tr("Paste the table into a spreadsheet that the class can see, or a mail merge.")
        yield Text("links advice", f"{words} {advice}", "caption", "muted")
        names = tuple(Option(str(index), each.name) for index, each in enumerate(key.students))
        one = Menu("copy one link", tr("Copy one link"), names, width=150)
        yield group(
            "link buttons",
            "row",
            [
                _button("copy links", tr("Copy the table"), partial(self._copy, links), True),
                _button("save links", tr("Save the table"), self._saver("links.csv", links)),
                Node(one, set=self._copy_link),
            ],
        )
        yield Text("key heading", tr("Keep the key to yourself"), "subheading")
        advice = tr(
            "It has the answers, and marking needs it. The app remembers it here, but save a copy "
            "too: a browser can be cleared, and you may mark on another computer."
        )
        yield Text("key advice", advice, "caption", "muted")
        save = _button("save key", tr("Save the key"), self._saver("key.csv", key_table(key)), True)
        yield group("key buttons", "row", [save])
        yield self._buttons(
            _button("to marks", tr("Mark answers"), self.mark) if key.questions else None
        )

    def _copy_link(self, index: str) -> None:
        student = self._key.students[int(index)]
        self._shell.copy(student.link, tr("Copied the link of {name}.", name=student.name))

    def _copy(self, table: Sequence[Sequence[Value]]) -> None:
        message = tr("Copied the table. Paste it into a spreadsheet.")
        self._shell.copy(spreadsheet_text(table, "\t"), message)

    def _saver(self, name: str, table: Sequence[Sequence[Value]]) -> Callable[[], None]:
        write = partial(self._storage.save_trials, table=table, commas=False)
        return partial(self._save, self._key.title, name, write)

    def _save(self, title: str, name: str, write: Callable[[Path], None]) -> None:
        def save(path: Path) -> None:
            write(path)
            self._shell.say(tr("Saved {file}.", file=path.name))

        name = f"{file_stems([title])[0]}-{name}" if any(map(str.isalnum, title)) else name
        suffix = Path(name).suffix
        self._shell.ask_for_file(tr("Save"), {suffix: (_TABLES | _PLANS)[suffix]}, save, name)

    def _take_answers(self, path: Path) -> None:
        """A key may come with them."""
        tables = self._storage.tables(path)
        keys = [table for table in tables if is_key(table)]
        self._marking.take([table for table in tables if table not in keys])
        for table in keys:
            if not (key := read_key(table)).students[0].mark:
                raise InputError(tr("This lab has no questions, so there is nothing to mark."))
            self._use(self._kept.keep(key))

    def _mark_page(self) -> Parts:
        opening = partial(self._ask_to_open, _TABLES)
        open_key = _button("open key", tr("Open a key…"), opening, primary=not self._name)
        if not self._name:
            words = tr(
                "Marking needs the key that you saved when you set the lab. "
                "To set one, open a scene and choose Tools, then Set a lab."
            )
            yield Text("no key", words)
            yield self._buttons(open_key)
            return
        key, form, kept = self._key, self._marking, self._kept
        options = tuple(Option(name, kept.label(name)) for name in reversed(kept.keys))
        choice = Choice("kept lab", tr("Lab"), kept.label(self._name), options, self._name)
        yield Node(choice, set=self._use)
        has_links = bool(key.students[0].link)
        links = _button("to links", tr("Links and key"), self._go_to_links) if has_links else None
        forget = partial(self._go, self._forget_page, tr("Forget this lab?"))
        yield group(
            "lab buttons", "row", [links, open_key, _button("forget", tr("Forget…"), forget)]
        )
        if not key.questions:
            yield Text(
                "no questions", tr("This lab has no questions, so there is nothing to mark.")
            )
            yield self._buttons()
            return
        yield form.box()
        add = _button("open answers", tr("Add files…"), partial(self._ask_to_open, _ANSWERS))
        if not form.has_answers:
            yield self._buttons(add)
            return
        yield from form.results(key)
        table, trials = marks_table(key, form.marks(key)), trials_table(form.marks(key))
        yield self._buttons(
            _button("save marks", tr("Save the marks"), self._saver("marks.csv", table), True),
            _button("copy marks", tr("Copy"), partial(self._copy, table)),
            _button("save trials", tr("Save their trials"), self._saver("trials.csv", trials))
            if trials[1:]
            else None,
            add,
            _button("clear answers", tr("Clear"), form.clear),
        )

    def _forget_page(self) -> Parts:
        words = tr(
            "{lab}. Its links will still work, but you can mark it only with a key that you saved.",
            lab=self._kept.label(self._name),
        )
        yield Text("forget advice", words)
        keep = _button("keep lab", tr("Keep it"), self.mark, primary=True)
        yield group(
            "desk buttons", "row", [keep, _button("forget lab", tr("Forget it"), self._forget)]
        )

    def _forget(self) -> None:
        self._kept.forget(self._name)
        self._name = next(reversed(self._kept.keys), "")
        self.mark()


def _button(id: str, label: str, press: Callable[[], object], primary: bool = False) -> Node:
    return Node(Button(id, label, primary=primary), press)
