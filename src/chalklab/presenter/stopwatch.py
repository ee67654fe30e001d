"""The stopwatch's face, which floats over the scene."""

import math
from functools import partial

from chalklab.classroom.stopwatch import Stopwatch
from chalklab.presenter.nodes import Node, group
from chalklab.presenter.widgets import Button, Text
from chalklab.runtime.frames import Frame
from chalklab.runtime.setups import Setup
from chalklab.text.messages import tr
from chalklab.text.numbers import fitting_unit, number, unit_text

_LAPS_SHOWN = 5


def watch_text(seconds: float, pace: float) -> str:
    """To about a hundredth of a second of playback, in a unit that does not change as it runs.

    >>> watch_text(3.14159, 1), watch_text(0, 2e-8), watch_text(864000, 3e6)
    ('3.14 s', '0.0 ns', '10.0 days')
    """
    unit, size = fitting_unit(pace, "s")
    places = max(0, math.ceil(-math.log10(pace / size / 100) - 1e-9))
    figures = f"{seconds / size:.{places}f}"
    return f"{figures if len(figures) < 10 else number(seconds / size)} {unit_text(unit)}"


class StopwatchFace:
    def __init__(self) -> None:
        self.out, self.watch = False, Stopwatch()
        self._setup: Setup | None = None
        self._now = 0.0

    def toggle(self) -> None:
        self.out = not self.out

    def key(self, name: str) -> None:
        self.out |= name == "F6"
        if name == "F6":
            self.watch.toggle(self._now)
        elif name == "F7" and self.out:
            self.watch.lap(self._now)
        elif name == "F8" and self.out:
            self.watch.reset()

    def node(self, frame: Frame) -> Node | None:
        watch = self.watch
        if frame.setup is not self._setup:
            watch.new_run(self._now)
        self._setup, self._now = frame.setup, frame.readouts["time"]
        if not self.out:
            return None
        pace, running = frame.scene.timing.pace, watch.running(self._now)
        reading, role = watch_text(watch.reading(self._now), pace), "accent" if running else "text"
        buttons = [
            self._button("watch start", tr("Stop") if running else tr("Start"), "F6"),
            self._button("watch lap", tr("Lap"), "F7"),
            self._button("watch reset", tr("Reset"), "F8"),
        ]
        still = Text("watch note", tr("No time passes in this scene."), "caption", "muted")
        parts = [
            Node(Text("watch reading", reading, "display", role)),
            group("watch buttons", "row", buttons),
            None if frame.setup.model.methods else Node(still),
            *_laps(watch.laps(self._now), pace),
        ]
        return group("stopwatch", "floating", parts, title=tr("Stopwatch"))

    def _button(self, id: str, label: str, key: str) -> Node:
        return Node(Button(id, label, "", key, key == "F6", width=56), partial(self.key, key))


def _laps(laps: list[float], pace: float) -> list[Node]:
    rows = []
    for index in range(len(laps))[-_LAPS_SHOWN:]:
        id, since = f"lap {index}", laps[index] - (laps[index - 1] if index else 0)
        cells = [
            Text(f"{id} number", str(index + 1), "caption", "muted", width=21),
            Text(f"{id} time", watch_text(laps[index], pace), "caption", width=73),
            Text(f"{id} split", f"+{watch_text(since, pace)}", "caption", "muted"),
        ]
        rows.append(group(id, "row", cells))
    return rows
