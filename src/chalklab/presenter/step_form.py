"""Adding the present set-up to a lesson: its title and question, and then the file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from chalklab.classroom.lessons import Step
from chalklab.presenter.nodes import Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import FILL, Button, TextBox, Toggle
from chalklab.runtime.player import Player
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr, tr_later


class StepForm:
    """What was typed stays until it has been saved."""

    def __init__(self, shell: Shell, player: Player, saved: Callable[[Setup], None]) -> None:
        self._saved = saved
        self._shell, self._player, self.is_open = shell, player, False
        self._title, self._question, self._hide = "", "", True
        #: How often Enter has moved on from the title to the question.
        self._titled = 0
        #: Told of each step that is saved.
        self.added: Callable[[Path, Step], None] = lambda path, step: None

    def open(self) -> None:
        self.is_open, self._titled = True, 0

    def _close(self) -> None:
        self.is_open = False

    def node(self) -> Node | None:
        if not self.is_open:
            return None
        box, setting = partial(TextBox, live=True, width=FILL), partial(partial, setattr, self)
        title = box("step title", tr("Title"), (self._title,), focus=1)
        hint, tip = tr("Question for the class"), tr("Until the class has predicted")
        question = box("step question", hint, (self._question,), focus=self._titled)
        buttons = [
            Node(Button("choose lesson", tr("Choose the file…"), primary=True), self._ask_where),
            Node(Button("cancel step", tr("Cancel")), self._close),
        ]
        parts = [
            Node(title, self._move_on, setting("_title")),
            Node(question, self._ask_where, setting("_question")),
            Node(Toggle("step hidden", tr("Hide results"), self._hide, tip), set=setting("_hide")),
            group("step buttons", "row", buttons),
        ]
        dialog = group("step form", "dialog", parts, title=tr("Add to a lesson"), width=560)
        return dialog._replace(dismiss=self._close)

    def _move_on(self) -> None:
        self._titled += 1

    def _ask_where(self) -> None:
        shell, frame, usual = self._shell, self._player.frame, self._shell.lesson_file
        assert frame is not None
        setup = frame.setup.afresh(scene=frame.scene)
        step = Step(setup, self._title.strip(), self._question.strip(), self._hide)

        def add(path: Path) -> None:
            number = shell.host.storage.add_to_lesson(path, step)
            self._title = self._question = ""
            shell.say(tr("Added step {number} to {file}.", number=number, file=path.name))
            shell.lesson_file = path
            self._saved(setup)
            self.added(path, step)

        self._close()
        kinds = {".toml": tr_later("A lesson, new or existing")}
        name, folder = (usual.name, str(usual.parent)) if usual else ("lesson.toml", "")
        shell.ask_for_file(tr("Add"), kinds, add, name, replaces=False, folder=folder)
