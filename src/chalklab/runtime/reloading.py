"""What a scene file's next version inherits from the last, and a trial of it before it is shown."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from chalklab.authoring.entries import is_address
from chalklab.authoring.params import plain_data
from chalklab.authoring.scene import Scene
from chalklab.drawing.camera import Rect
from chalklab.errors import InputError
from chalklab.runtime import frames
from chalklab.runtime.catalogue import load_scene_file
from chalklab.runtime.overlays import grips
from chalklab.runtime.replay import Replay
from chalklab.runtime.setups import Setup, make


@dataclass
class Choices:
    """What the user has chosen over the file. Those that one version cannot take wait for the next,
    so that half a saved file loses nothing."""

    #: Each with the unit that it was chosen in, if that is known.
    values: dict[str, tuple[Any, str | None]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    _applied: set[str] = field(default_factory=set)

    def note(self, setup: Setup, scene: Scene) -> None:
        """`scene` is the set-up's, as live edits have left it."""
        try:
            usual = make(type(scene), {}, setup.preset)
        except InputError:  # A parameter with no default has to be given.
            usual = None
        self.values = {
            name: kept for name, kept in self.values.items() if name not in self._applied
        }
        for name, value in scene.values().items():
            if not usual or value != getattr(usual.scene, name):
                self.values[name] = plain_data(value), scene.params[name].unit
        self.settings = {"preset": setup.preset, "seed": scene.seed}
        if usual and setup.chosen_method != usual.chosen_method:
            self.settings["method"] = setup.chosen_method
        if usual and setup.chosen_dt != usual.chosen_dt:
            self.settings["dt"] = setup.chosen_dt

    def apply(self, kind: type[Scene]) -> Setup:
        """With all the choices that this version takes."""
        wanted = {
            name: value
            for name, (value, unit) in self.values.items()
            if is_address(kind, name)
            or (name in kind.params and unit in (None, kind.params[name].unit))
        }
        values, settings = wanted, self.settings
        if not _takes(kind, values, settings):
            values, settings = {}, {}
            for name, value in self.settings.items():
                settings |= {name: value} if _takes(kind, {}, settings | {name: value}) else {}
            for name, value in wanted.items():
                values |= {name: value} if _takes(kind, values | {name: value}, settings) else {}
        setup = make(kind, values, **settings)
        self._applied = set(values)
        return setup

    @property
    def kept(self) -> list[str]:
        return sorted(self._applied)


def _takes(kind: type[Scene], values: Mapping[str, Any], settings: Mapping[str, Any]) -> bool:
    with suppress(InputError):
        return bool(make(kind, values, **settings).model)
    return False


@dataclass(frozen=True)
class Unopened(Setup):
    """Stands in for a scene file, its `source`, that has a mistake from the start."""

    choices: Choices = field(default_factory=Choices)


def unopened(path: Path, choices: Choices) -> Unopened:
    return Unopened(Scene.create({}), source=path.absolute(), choices=choices)


def reloaded(path: Path, choices: Choices) -> Setup:
    """Raises whatever the file's first moments do, and then leaves `choices` as they were."""
    trial = replace(choices)
    rehearse(setup := trial.apply(load_scene_file(path)))
    vars(choices).update(vars(trial))
    return setup


def rehearse(setup: Setup) -> None:
    """Call on each part of a scene once, so that a version that cannot run replaces none."""
    replay = Replay(setup, [setup.method])
    # A compiled model would hold up the window while it compiled.
    if setup.model.methods and not setup.model.compiled:
        replay.run_to(2 * setup.dt, last=False)
    replay.canvases(Rect(0, 0, 900, 500))
    runner = replay.method_runs[0].runner
    scene, now = runner.scene, runner.view()
    runner.readouts()
    frames.verdicts(runner)
    for grip in grips(scene, now)[:50]:
        which = () if grip.which is None else (grip.which,)
        moment = [runner.snapshot().now] * frames.takes_now(scene, grip.handle)
        with suppress(InputError):  # A handle may refuse a place.
            getattr(scene, grip.handle)(*which, *grip.at, *moment)
