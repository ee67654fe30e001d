"""The app with no window: a presenter, worked by the intents that a hand would send."""

import time
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from chalklab.drawing.colours import DARK, LIGHT
from chalklab.opening import resolve
from chalklab.presenter import widgets
from chalklab.presenter.host import Host
from chalklab.presenter.intents import Dismiss, Key, Pointer, Press, Resize, Set, Slide
from chalklab.presenter.mirror import Mirror
from chalklab.presenter.presenter import Presenter
from chalklab.presenter.shell import Shell
from chalklab.presenter.wire import from_bytes, to_bytes
from chalklab.render.fonts import text_width
from chalklab.runtime.slow_work import without_threads
from chalklab.storage.disk import Disk


class Onlooker:
    """What is on show. A widget is named by its id, less any prefix, or by its label."""

    def __init__(self, app, mirror):
        self.app, self.mirror = app, mirror

    @property
    def player(self):
        return self.app.view.player

    @property
    def scene(self):
        return self.player.frame.scene

    @property
    def readouts(self):
        return self.player.frame.readouts

    @property
    def runner(self):
        return self.player._session.runner

    @property
    def message(self):
        """The last that was said."""
        toast = self.app.shell.toast
        return toast[0].children[0].widget.words if toast else ""

    def find(self, name):
        shown = self.mirror.widgets
        for prefix in ("param ", "row ", "", "card "):
            if prefix + name in shown:
                return shown[prefix + name]
        named = [
            w for w in shown.values() if name in (getattr(w, "label", 0), getattr(w, "title", 0))
        ]
        idle = widgets.Slider | widgets.Card
        named.sort(
            key=lambda w: isinstance(w, idle) or (isinstance(w, widgets.Reading) and not w.link)
        )
        return named[0] if named else None

    def widget(self, name):
        found = self.find(name)
        assert found, f"There is no {name} among {list(self.mirror.widgets)}."
        return found

    def option(self, menu, name):
        (found,) = [each for each in self.widget(menu).options if name in (each.id, each.label)]
        return found.id

    def wait(self, seconds=0.0, frames=1):
        """Time passes in long frames, since drawing is the slow part."""
        long_frames, rest = divmod(seconds, 0.25)
        for elapsed in [0.25] * int(long_frames) + [rest or 1e-6] + [1e-6] * (frames - 1):
            self.frame(elapsed)

    def drag(self, start, *ends, which="left"):
        self.move(start)
        self.button(True, which)
        for end in ends:
            self.move(end)
        self.button(False, which)

    def nudge(self, place, right, down):
        """Drag from a place by so many points."""
        x, y = self.screen(place)
        self.move(place)
        self.button(True)
        self.move_to(x + right, y + down)
        self.button(False)


class Hand(Onlooker):
    """A place is the name of a widget, or (x, y) in the scene's world."""

    def __init__(self, app, stage, through_bytes=False):
        super().__init__(app, Mirror())
        self._carry = (lambda sent: from_bytes(to_bytes(sent))) if through_bytes else lambda x: x
        self._pointer, self.clipboard, self.folder = Pointer(), None, Path.cwd()
        self.send(Resize(stage))
        self.wait()

    def frame(self, elapsed, *intents):
        self.last = self._carry(self.app.update(self._carry(intents), elapsed))
        self.mirror.apply(self.last)
        self.clipboard = self.last.clipboard or self.clipboard
        return self.last

    def send(self, *intents):
        self.frame(1e-6, *intents)
        self.wait()

    def screen(self, place):
        """Where a place in the world is on the stage."""
        return tuple(self.app.view.viewport.camera.to_screen(place).tolist())

    def move(self, place):
        self.move_to(*self.screen(place))

    def move_to(self, x, y):
        self._pointer = self._pointer._replace(at=(x, y), free=True)
        self.send(self._pointer)

    def button(self, down, which="left"):
        self._pointer = self._pointer._replace(down=(which,) * down)
        self.send(self._pointer._replace(pressed=(which,) * down))

    def wheel(self, notches):
        self.send(self._pointer._replace(wheel=notches))

    def key(self, name, shift=False, control=False):
        self.send(Key(name, shift, control))

    def _use(self, *intents):
        """The pointer leaves the stage for a widget."""
        self._pointer = Pointer()
        self.send(self._pointer, *intents)

    def click(self, place, which="left", along=0.5):
        if not isinstance(place, str):
            self.drag(place, which=which)
        elif isinstance(widget := self.widget(place), widgets.Toggle):
            self._use(Set(widget.id, not widget.on))
        elif isinstance(widget, widgets.Slider):
            self._use(Slide(widget.id, along, held=True), Slide(widget.id))
        else:
            self._use(Press(widget.id))

    def type(self, name, text):
        """Replace what a box holds, and press Enter. The file picker has a "file name"."""
        if name == "file name":
            self._use(Set(self.widget("file").id, str(self.folder.resolve() / text)))
        else:
            box = self.widget(name)
            self._use(Set(box.id, text), *[Press(box.id)] * (box.live and box.lines == 1))

    def pick(self, menu, option):
        self._use(Set(self.widget(menu).id, self.option(menu, option)))

    def dismiss(self, name):
        self._use(Dismiss(self.widget(name).id))


def _raise(_, error):
    raise error


def strictly(forgiving):
    """Unless `forgiving`, the errors in a scene that the app would survive are raised."""
    return nullcontext() if forgiving else patch.object(Shell, "say_fault", _raise)


def _no_painter(*_):
    raise AssertionError("A PNG file needs a front end.")


@contextmanager
def drive(
    scene=None,
    size=(1280, 720),
    theme="dark",
    preset=None,
    forgiving=False,
    through_bytes=False,
    simple=False,
    host=None,
    **values,
):
    """Open the gallery, or a scene, with about the stage that a window of this size would have."""
    with strictly(forgiving):
        usual = Host(without_threads(time.monotonic), text_width, Disk(_no_painter), 1, True)
        app = Presenter(replace(usual, **host or {}), scene and resolve(scene, values, preset))
        app.shell.simple = simple
        app.shell.theme = DARK if theme == "dark" else LIGHT
        yield Hand(app, (size[0] - 376, 0.75 * size[1] - 108), through_bytes)
