"""A lesson in progress: which step it is at, and the board that shows its title and question."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from chalklab.classroom.lessons import Lesson, Step
from chalklab.physics.vectors import Array
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.scene_view import SceneView
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Button, Text
from chalklab.runtime.session import TRAIL
from chalklab.text.messages import tr


class LessonView:
    def __init__(self, shell: Shell, lesson: Lesson, index: int = 0) -> None:
        self._shell, self.lesson, self.index = shell, lesson, index
        self._last_run: Mapping[str, Array] = {}
        self._board: Kept[Node] = Kept()
        self.view = self._open()

    def _open(self) -> SceneView:
        step = self.lesson.steps[self.index]
        view = SceneView(self._shell, step.setup)
        view.player.playing, view.hidden = False, step.hide_results
        if TRAIL in self._last_run and "trails" in step.setup.scene.overlays:
            view.player.keep_trace(self._last_run[TRAIL])
            view.overlays.add("trails")
        view.graphs.last_run = self._last_run
        view.offers_drafts = False
        view.step_form.added = self._added
        return view

    def _added(self, path: Path, step: Step) -> None:
        if self._shell.host.storage.is_same_file(path, self.lesson.path):
            self.lesson.steps.append(step)

    def key(self, name: str) -> bool:
        """Returns whether it is one of a clicker's."""
        if name == "PageDown" and self.view.hidden:
            self._reveal()
        elif name in ("PageDown", "PageUp"):
            self._go(1 if name == "PageDown" else -1)
        elif name == "F5":  # What a clicker's third button sends.
            self.view.player.toggle()
        return name in ("PageDown", "PageUp", "F5")

    def _reveal(self) -> None:
        """A step that has not been played is played, so that a clicker is all that is needed."""
        view = self.view
        view.hidden = False
        view.player.playing |= not (view.player.frame and view.player.frame.ticks[2])

    def _go(self, by: int) -> None:
        steps, frame, index = self.lesson.steps, self.view.player.frame, self.index + by
        if not 0 <= index < len(steps):
            return
        if steps[index].setup.scene.id != steps[self.index].setup.scene.id:
            self._last_run = {}
        elif frame and frame.ticks[1]:
            self._last_run = {name: rows.copy() for name, rows in frame.methods[0].history.items()}
        self.index = index
        self.view = self._open()

    def board(self) -> Node:
        return self._board.get(self._build, self.index, len(self.lesson.steps), self.view.hidden)

    def _build(self, index: int, steps: int, hidden: bool) -> Node:
        step, arrow = self.lesson.steps[index], partial(Button, width=44, icon_only=True)
        tip = tr("Show the results, and play (Page Down)")
        reveal = Node(Button("reveal", tr("Reveal"), "show", tip, True, 100), self._reveal)
        count = tr("{number} of {steps}", number=index + 1, steps=steps)
        back = arrow("previous step", tr("Previous step (Page Up)"), "back")
        onward = arrow("next step", tr("Next step (Page Down)"), "forward")
        buttons = [
            reveal if hidden else None,
            Node(back, partial(self._go, -1)),
            Node(Text("step count", count, role="muted", tip=self.lesson.title)),
            Node(onward, partial(self._go, 1)),
        ]
        question = Node(Text("question", " ".join(step.question.split())))
        title = " ".join(step.title.split()) or self.lesson.title or tr(step.setup.scene.title)
        return group("lesson", "lesson", [group("steps", "row", buttons), question], title=title)
