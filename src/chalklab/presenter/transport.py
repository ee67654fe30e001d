"""The bar along the bottom: play, the timeline, speed, method, dt and comparing."""

from functools import partial

from chalklab.presenter.intents import Slide
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.widgets import FILL, Button, Choice, Menu, Option, Slider, Text, TextBox
from chalklab.runtime.frames import Frame
from chalklab.runtime.player import Player
from chalklab.runtime.setups import Setup, duration
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity

_SPEEDS = (0.05, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 10.0)
_DT_FACTORS = (32, 16, 8, 4, 2, 1, 1 / 2, 1 / 4, 1 / 8)


def step_text(dt: float) -> str:
    """
    >>> step_text(1 / 120), step_text(0.3)
    ('1/120 s', '0.3 s')
    """
    if 1e-4 < dt < 1 and abs(1 / dt - round(1 / dt)) < 1e-9:
        return f"1/{round(1 / dt)} s"
    return quantity(dt, "s", 3, trim=True)


class Transport:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._whole: Kept[Node] = Kept()
        self._buttons: Kept[list[Node]] = Kept()
        self._speed: Kept[list[Node]] = Kept()
        self._settings: Kept[list[Node]] = Kept()
        self._usual_ticks: Kept[float] = Kept()

    def node(self, frame: Frame, numerics: bool) -> Node:
        running = self._player.playing and not frame.finished
        return self._whole.get(self._build, frame, running, self._player.speed, numerics)

    def _build(self, frame: Frame, running: bool, speed: float, numerics: bool) -> Node:
        time, setup = quantity(frame.readouts["time"], "s", 3), frame.setup
        parts = [
            *self._buttons.get(self._clock_buttons, running),
            self._timeline(frame, time),
            Node(Text("time", time, width=80)),
            *self._speed.get(self._speed_slider, speed),
        ]
        if numerics:
            parts += self._numerics(frame)
        elif setup.method != next(iter(setup.model.methods)):
            parts.append(Node(Text("other method", tr(setup.method), role="muted")))
        return group("bottom bar", "bottom bar", parts, title=tr("Playback"))

    def _numerics(self, frame: Frame) -> list[Node]:
        methods = tuple([each.method for each in frame.methods])
        return self._settings.get(self._method_and_step, frame.setup, methods)

    def numerics_rows(self, frame: Frame) -> list[Node]:
        """The same controls for a panel, where the bar has none."""
        method, dt, _, comparing = self._numerics(frame)
        return [method, dt, *[comparing] * isinstance(comparing.widget, Menu)]

    def _clock_buttons(self, running: bool) -> list[Node]:
        player, icon = self._player, partial(Button, width=34, icon_only=True)
        face, label = ("pause", tr("Pause (Space)")) if running else ("play", tr("Play (Space)"))
        play = icon("play", label, face, primary=True, width=48)
        return [
            Node(icon("reset", tr("Start again (R)"), "reset"), player.restart),
            Node(play, player.toggle),
            Node(icon("step", tr("One tick (.)"), "step"), player.step),
        ]

    def _timeline(self, frame: Frame, time: str) -> Node:
        first, tick, last = frame.ticks
        usual = self._usual_ticks.get(lambda s: s.scene.timing.duration / s.dt, frame.setup)
        span = max(last - first, 1 if frame.ends else usual - first, 1)

        def seek(slid: Slide) -> None:
            if slid.steps:
                self._player.seek(tick + slid.steps * max(1, round(span / 100)))
            elif slid.to is not None:
                self._player.seek(first + round(slid.to * span))

        gone, filled = (tick - first) / span, (last - first) / span
        slider = Slider("timeline", tr("Time"), gone, tr("Drag to rewind"), filled, "", FILL, time)
        return Node(slider, slide=seek)

    def _speed_slider(self, speed: float) -> list[Node]:
        """It has a notch for each speed, so that 1× is easy to find again."""
        last = len(_SPEEDS) - 1
        notch = min(range(last + 1), key=lambda index: abs(_SPEEDS[index] - speed))

        def choose(slid: Slide) -> None:
            if slid.steps or slid.to is not None:
                wanted = notch + slid.steps if slid.to is None else round(slid.to * last)
                self._player.speed = _SPEEDS[min(max(wanted, 0), last)]

        label, shown = tr("Playback speed"), tr("Speed {factor}×", factor=f"{speed:g}")
        slider = Slider(
            "playback speed", label, notch / last, label, width=96, spoken=f"{speed:g}×"
        )
        return [Node(Text("speed shown", shown, width=84)), Node(slider, slide=choose)]

    def _method_and_step(self, setup: Setup, running: tuple[str, ...]) -> list[Node]:
        player, method = self._player, tr(setup.method)
        methods = tuple(Option(name, tr(name), name in running) for name in setup.model.methods)
        tip = tr("The numerical method: {method}", method=method)
        choice = Choice("method", tr("Method"), method, methods, setup.method, tip, 122)
        return [
            Node(choice, set=lambda picked: player.restart(chosen_method=picked)),
            *self._step(setup),
            self._comparing(setup, methods),
        ]

    def _step(self, setup: Setup) -> list[Node]:
        def use(typed: str) -> None:
            if typed:
                self._player.restart(chosen_dt=duration("dt", typed))

        usual, tip = setup.scene.timing.dt, tr("The step: type any time.")
        steps = tuple(Option(repr(usual * by), step_text(usual * by)) for by in _DT_FACTORS)
        others = tr("Other steps")
        return [
            Node(TextBox("dt", "dt", (step_text(setup.dt),), tip, width=129), set=use),
            Node(Choice("dt menu", others, "", steps, repr(setup.dt), others, 23), set=use),
        ]

    def _comparing(self, setup: Setup, methods: tuple[Option, ...]) -> Node:
        if len(methods) < 2:
            return Node(Text("no comparing", "", width=98))

        def flip(method: str) -> None:
            wanted = {each.id for each in methods if each.ticked} ^ {method} | {setup.method}
            others = [each.id for each in methods if each.id in wanted]
            self._player.compare(others if len(others) > 1 else [])

        tip = tr("Run methods side by side from the same start")
        return Node(Menu("compare", tr("Compare"), methods, True, tip=tip, width=98), set=flip)
