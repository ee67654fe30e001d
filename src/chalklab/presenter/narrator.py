"""The scene in words: a description of the stage, and what is worth saying aloud as it happens."""

from chalklab.classroom.redaction import without_figures
from chalklab.classroom.student_scene import StudentScene
from chalklab.presenter.panel_readouts import reading_text
from chalklab.presenter.simple_view import simple_view
from chalklab.runtime.frames import Frame
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr
from chalklab.text.numbers import spoken

#: In seconds: between descriptions of a moving scene, between things said, and after a nudge.
_REFRESH, _BREATH, _SETTLE = 1.0, 2.5, 0.6


class Narrator:
    """An event is told once in a run, however often it comes, and never hard on the last."""

    def __init__(self) -> None:
        self.description = ""
        self._frame: Frame | None = None
        self._setup: Setup | None = None
        self._told: set[str] = set()
        self._waiting: list[str] = []
        self._age, self._quiet = _REFRESH, _BREATH
        self._moving = self._hidden = False
        #: For how much longer to wait before reading the description out, if that is wanted.
        self._describe_in: float | None = None

    def wants_description(self, moving: bool) -> bool:
        return not moving or self._age >= _REFRESH

    def describe_soon(self) -> None:
        self._describe_in = _SETTLE

    def follow(self, frame: Frame, moving: bool, hidden: bool, elapsed: float) -> str | None:
        """Returns anything that should be said now."""
        self._age, self._quiet = self._age + elapsed, self._quiet + elapsed
        if frame is not self._frame or hidden != self._hidden:
            self._frame, self._hidden = frame, hidden
            self._take(frame, hidden)
        if self._moving and not moving:
            self._waiting.append(tr("Finished.") if frame.finished else tr("Paused."))
            self._describe_in = _SETTLE
        self._moving = moving
        if self._describe_in is not None:
            self._describe_in -= elapsed
            if self._describe_in > 0:
                return None
            self._waiting.append(self.description)
        elif not self._waiting or self._quiet < _BREATH:
            return None
        said = " ".join(self._waiting)
        self._waiting, self._quiet, self._describe_in = [], 0.0, None
        return said

    def _take(self, frame: Frame, hidden: bool) -> None:
        if frame.description is not None:
            words = frame.description or _readouts_in_words(frame)
            self.description, self._age = without_figures(words) if hidden else words, 0.0
        elif hidden:
            self.description = without_figures(self.description)
        if frame.setup is not self._setup:
            self._setup, self._told, self._waiting = frame.setup, set(), []
        untimed = hidden or isinstance(frame.scene, StudentScene)
        for name, tally in frame.tallies.items():
            if name not in self._told and tally.last is not None:
                self._told.add(name)
                event, time = tr(name), spoken(tally.last, "s")
                timed = tr("At {time}: {event}.", time=time, event=event)
                self._waiting.append(tr("Now: {event}.", event=event) if untimed else timed)
        if (alerts := frame.canvases[0].alerts) and "" not in self._told:
            self._told.add("")  # Its figures may change at every tick.
            self._waiting += map(without_figures, alerts) if hidden else alerts


def _readouts_in_words(frame: Frame) -> str:
    scene, sentences = frame.scene, [tr(frame.scene.summary)]
    for name in simple_view(scene).readouts:
        if (declared := scene.all_readouts.get(name)) and frame.readouts[name] is not None:
            value = reading_text(frame.readouts[name], declared.unit, declared.shown)
            sentences.append(tr("{readout}: {value}.", readout=tr(declared.label), value=value))
    return " ".join(sentences)
