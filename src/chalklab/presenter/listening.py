"""Sound, in the scenes that have any: its switch, and the samples for each frame."""

from functools import partial

from chalklab.authoring.hooks import has_sound
from chalklab.physics.waves.sound import OVERLAP, RATE, Synthesiser, Voice
from chalklab.presenter.nodes import Kept, Node
from chalklab.presenter.screen import Samples
from chalklab.presenter.widgets import Choice, Option, Text, Toggle
from chalklab.runtime.frames import Frame
from chalklab.text.messages import tr

#: In seconds: how long each listener is heard for, and the longest piece that is made.
_TURN, _LONGEST = 1.5, 0.25
_IN_TURN = "in turn"


class Listening:
    def __init__(self) -> None:
        self.on, self._chosen = False, _IN_TURN
        #: Why the front end cannot play, since it last tried.
        self._trouble = ""
        self._synthesiser = Synthesiser()
        self._clock = self._owed = 0.0
        self._rows: Kept[list[Node]] = Kept()

    def switch(self, on: bool) -> None:
        self.on, self._trouble, self._clock = bool(on), "", 0.0

    def give_up(self, reason: str) -> None:
        self.on = False
        self._trouble = reason or tr("There is no sound device to play it on.")

    def _voice(self, frame: Frame) -> Voice:
        voices = frame.voices if self.on and frame.voices else [Voice()]
        turn = self._clock // _TURN if self._chosen == _IN_TURN else self._chosen
        return voices[int(turn) % len(voices)]

    def samples(self, frame: Frame, elapsed: float, in_step: bool) -> Samples | None:
        """For a frame that is playing. It is `in_step` if its clock keeps real time."""
        if not (self.on and frame.voices):
            return None
        self._owed = min(self._owed + elapsed, _LONGEST)
        if (count := int(self._owed * RATE)) < 2 * OVERLAP:
            return None
        piece = self._synthesiser.piece(self._voice(frame), count, in_step)
        self._owed, self._clock = self._owed - count / RATE, self._clock + count / RATE
        return Samples(piece, RATE, OVERLAP)

    def rows(self, frame: Frame, hidden: bool, real_time: bool) -> list[Node] | None:
        """For the panel."""
        if not has_sound(frame.scene):
            return None
        voice, lines = self._voice(frame), [self._trouble]
        listeners = tuple([each.listener for each in frame.voices]) if self.on else ()
        if self.on:
            paced = "" if real_time else tr("The sound keeps real time, and the picture does not.")
            lines = [voice.shift, paced, "" if hidden else voice.silence]
        shown = self.on, " ".join(filter(None, lines)), listeners, voice.listener, self._chosen
        return self._rows.get(self._build, *shown)

    def _build(
        self, on: bool, words: str, listeners: tuple[str, ...], heard: str, chosen: str
    ) -> list[Node]:
        rows = [Node(Toggle("sound", tr("Sound"), on), set=self.switch)]
        if len(listeners) > 1:
            turns = Option(_IN_TURN, tr("In turn: {listener}", listener=heard))
            options = turns, *(Option(str(n), name) for n, name in enumerate(listeners))
            shown = turns.label if chosen == _IN_TURN else heard
            choice = Choice("listener", tr("Listener"), shown, options, chosen)
            rows.append(Node(choice, set=partial(setattr, self, "_chosen")))
        if words:
            rows.append(Node(Text("sound note", words, "caption", "muted" if on else "warning")))
        return rows
