"""A student's givens and questions in the panel: answering, practising and handing in."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from chalklab.classroom.answers import Asked, Solution, read_answer
from chalklab.classroom.sealed import asks_in
from chalklab.classroom.student_scene import StudentScene
from chalklab.errors import InputError
from chalklab.formats.file_stems import file_stems
from chalklab.formats.hand_ins import HandIn, code_of, file_text
from chalklab.formats.trials import Trial
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Button, Cell, Reading, Text, TextBox, Widget
from chalklab.runtime.frames import Frame
from chalklab.runtime.player import Player
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import quantity

#: More than any answer needs, and little enough to keep.
_LONGEST = 200


class Questions:
    def __init__(
        self,
        shell: Shell,
        player: Player,
        scene: StudentScene,
        trials: Callable[[], Sequence[Trial]],
    ) -> None:
        self._shell, self._player, self._scene, self._trials = shell, player, scene, trials
        self._secret = scene._secret
        self._asked = self._secret.questions
        self._is_practice = any(each.solution for each in self._asked)
        recall = shell.host.storage.recall
        self._typed = tuple(recall(self._note(index)) for index in range(len(self._asked)))
        #: The question that is being played out, and those that have been.
        self._watching: int | None = None
        self._watched: frozenset[int] = frozenset()
        #: The run that was on show when it began, whose clock is not the one to go by.
        self._before: object = None
        start = self._secret.start or {}
        values = scene.changed(**start).values()
        self._handed_out = {name: values[name] for name in scene.settings if name in start}
        # Homework has nothing to measure, and its motion would show the answer to scale.
        player.still = not (scene.instruments or any(self._secret.ends))
        self._givens: Kept[Node | None] = Kept()
        self._questions: Kept[Node | None] = Kept()

    def _note(self, index: int) -> str:
        return f"answer {self._scene.mark} {index + 1}"

    def sections(self, frame: Frame) -> tuple[Node | None, Node | None]:
        """The givens, and the questions. Each is the same object until it changes."""
        scene, folded = frame.scene, self._shell.folded
        is_changed = any(getattr(scene, name) != was for name, was in self._handed_out.items())
        shown = is_changed, self._typed, self._watched, self._player.still, folded
        givens = self._givens.get(self._given_section, folded)
        return givens, self._questions.get(self._question_section, *shown)

    def _given_section(self, _folded: object) -> Node | None:
        rows = [
            Reading(f"given {each.name}", tr(each.label), (Cell(each.words),))
            for each in self._secret.givens
        ]
        return self._shell.section("givens", tr("Given"), rows.copy) if rows else None

    def _question_section(self, is_changed: bool, *_shown: object) -> Node | None:
        if not self._asked:
            return None
        return self._shell.section("questions", tr("Questions"), partial(self._parts, is_changed))

    def _parts(self, is_changed: bool) -> Iterator[Node | Widget]:
        frame = self._player.frame
        if self._player.still and frame and frame.setup.model.methods:
            words = (
                tr("Work it out first. Then you can watch it happen.")
                if self._is_practice
                else tr("Work it out. The scene stays still, or it would show you.")
            )
            yield Text("still", words, "caption", "muted")
        if is_changed:
            words = tr("The questions are about the values that you started with.")
            yield Text("changed start", words, "caption", "warning")
            yield Node(Button("restore start", tr("Put those values back")), self._restore)
        for index, ask in enumerate(asks_in(self._scene.entry)):
            number, asked = index + 1, self._asked[index]
            yield Text(f"question {number}", f"{number}. {ask}" if self._asked[1:] else ask)
            label = tr("Answer {number}", number=number) if self._asked[1:] else tr("Answer")
            tip = tr("A number with its unit")
            box = TextBox(f"answer {number}", label, (self._typed[index],), tip)
            yield Node(box, set=partial(self._answer, index))
            words, role, is_read = self._verdict(asked, self._typed[index])
            yield Text(f"verdict {number}", words, "caption", role)
            if is_read and asked.solution:
                yield from self._after_trying(index, asked, asked.solution[0])
        if not self._is_practice:
            code = Button("copy answers", tr("Copy my code"), tip=tr("To paste"), primary=True)
            file = Button("save answers", tr("Save as a file"))
            advice = tr("Hand in the code or the file. Each has your name, answers and trials.")
            yield Text("hand in advice", advice, "caption", "muted")
            yield group("hand in", "row", [Node(code, self._copy), Node(file, self._ask_to_save)])

    def _verdict(self, asked: Asked, typed: str) -> tuple[str, str, bool]:
        """What to say, in what colour, and whether it is a number of the right kind."""
        if not typed:
            words = (
                tr_later("Type a number with its unit, to within {tolerance}.")
                if asked.unit
                else tr_later("Type a number, to within {tolerance}.")
            )
            return tr(words, tolerance=asked.tolerance), "muted", False
        try:
            value = read_answer(typed, asked.unit)
        except InputError as error:
            return str(error), "warning", False
        read = quantity(value, asked.unit, 6, asked.shown, trim=True)
        if not asked.solution:
            return tr("Read as {value}.", value=read), "muted", True
        if Solution(*asked.solution).accepts(value):
            return tr("Right: {value} is near enough.", value=read), "accent", True
        return tr("Not yet: it is not {value}. Try again.", value=read), "warning", True

    def _after_trying(self, index: int, asked: Asked, value: float) -> Iterator[Node | Widget]:
        if index in self._watched:
            words = tr("It is {value}.", value=quantity(value, asked.unit, 4, asked.shown))
            yield Text(f"solution {index + 1}", words)
        if asked.time or index not in self._watched:
            label = tr("Watch it happen") if asked.time else tr("Show the answer")
            yield Node(Button(f"watch {index + 1}", label), partial(self._watch, index))

    def _answer(self, index: int, typed: str) -> None:
        typed = typed.strip()[:_LONGEST].encode(errors="replace").decode()
        self._typed = (*self._typed[:index], typed, *self._typed[index + 1 :])
        self._shell.host.storage.remember(self._note(index), typed)

    def _restore(self) -> None:
        self._player.change(self._handed_out, afresh=True)

    def _watch(self, index: int) -> None:
        if self._asked[index].time is not None:
            self._restore()
        if self._asked[index].time:
            frame = self._player.frame
            self._watching, self._before = index, frame and frame.setup
            self._player.playing, self._player.still = True, False
        else:
            self._watched |= {index}

    def update(self) -> None:
        """Stop at the moment that the question was about."""
        frame, index = self._player.frame, self._watching
        if index is None or not frame or frame.setup is self._before:
            return
        moment = self._asked[index].time or 0.0
        tick = math.ceil(moment / frame.setup.dt - 1e-6)
        if frame.finished or frame.ticks[1] >= tick:
            self._player.seek(min(tick, frame.ticks[1]))
            self._watching, self._watched = None, self._watched | {index}

    def _hand_in(self) -> HandIn:
        made = self._shell.host.storage.timestamp()
        student = self._scene.entry.get("student", "")
        return HandIn(student, self._scene.mark, made, self._typed, self._trials())

    def _with_caution(self, message: str) -> str:
        pairs = zip(self._asked, self._typed, strict=True)
        if not (count := sum(not self._verdict(*pair)[2] for pair in pairs)):
            return message
        caution = tr_count(
            "{count} question has no answer that can be marked.",
            "{count} questions have no answer that can be marked.",
            count,
        )
        return f"{message} {caution}"

    def _copy(self) -> None:
        message = tr("Copied your code. Paste it where your teacher asked for it.")
        self._shell.copy(code_of(self._hand_in()), self._with_caution(message))

    def _ask_to_save(self) -> None:
        def save(path: Path) -> None:
            self._shell.host.storage.save_text(path, file_text(self._hand_in()))
            message = tr("Saved {file}. Send it to your teacher.", file=path.name)
            self._shell.say(self._with_caution(message))

        name = f"{file_stems([self._scene.entry.get('student', '')])[0]}-answers.json"
        self._shell.ask_for_file(tr("Save"), {".json": tr_later("Answers")}, save, name)
