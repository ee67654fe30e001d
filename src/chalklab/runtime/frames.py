"""All that the presenter needs of one moment, gathered where the simulation runs."""

from collections.abc import Generator, Mapping, Sequence
from functools import lru_cache
from inspect import signature
from typing import Any, NamedTuple

from chalklab.authoring.members import Curve
from chalklab.authoring.params import Control
from chalklab.authoring.scene import Scene
from chalklab.authoring.view import Tally, View
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.orbit import Region
from chalklab.physics.energy import Energy
from chalklab.physics.vectors import Array
from chalklab.physics.waves.sound import Voice
from chalklab.runtime.overlays import Grip, method_role
from chalklab.runtime.runner import Runner, theory
from chalklab.runtime.session import Session
from chalklab.runtime.setups import Setup
from chalklab.runtime.slow_work import Slices
from chalklab.runtime.verdicts import Verdict


class MethodFrame(NamedTuple):
    method: str
    role: str
    readouts: Mapping[str, Any]
    history: Mapping[str, Array]


class Frame(NamedTuple):
    setup: Setup
    #: As live edits have left it.
    scene: Scene
    #: The earliest tick remembered, the present one, and the latest that has been run.
    ticks: tuple[int, int, int]
    finished: bool
    #: Whether it is known to finish at the latest tick.
    ends: bool
    box: Region
    canvases: list[Canvas]
    grips: list[Grip]
    #: Only for a handle that asks for it: a copy of the moment.
    now: View | None
    methods: list[MethodFrame]
    verdicts: list[Verdict]
    energy: Energy | None
    charts: dict[str, list[Curve]]
    #: The slow charts that are still being worked out.
    charting: frozenset[str]
    controls: Sequence[Control]
    tallies: Mapping[str, Tally]
    #: The scene's own words for the stage, if they were asked for.
    description: str | None
    #: What each listener hears, if that was asked for.
    voices: Sequence[Voice]

    @property
    def readouts(self) -> Mapping[str, Any]:
        return self.methods[0].readouts


def method_frames(session: Session) -> list[MethodFrame]:
    return [
        MethodFrame(
            run.runner.method,
            method_role(run.runner) if run.runner.method else "accent",
            run.runner.readouts() | {"time": run.shown_time(run.runner.finished)},
            session.history(run),
        )
        for run in session.method_runs
    ]


def verdicts(runner: Runner) -> list[Verdict]:
    """A check at an event has only its theory until that event has happened."""
    scene, now, found = runner.scene, runner.view(), []
    for name, check in scene.checks.items():
        if name in runner.totals.checked:
            found.append(Verdict(check, *runner.totals.checked[name]))
        else:
            simulated = None if isinstance(check.at, str) else runner.readouts()[check.readout]
            chance = scene._statistical_error(check.readout, now)
            found.append(Verdict(check, simulated, theory(scene, check, now), chance))
    return found


def ledger(runner: Runner) -> Energy | None:
    return runner.view().energy if runner.scene.energy_bars else None


def in_panel(scene: Scene, panel: bool | Mapping[str, Any]) -> bool:
    """Whether something declared with this `panel` has a row, at the scene's present values."""
    if isinstance(panel, bool):
        return panel
    return all(
        getattr(scene, name) in (wanted if isinstance(wanted, tuple | range) else [wanted])
        for name, wanted in panel.items()
    )


def argument_names(method: Any) -> tuple[str, ...]:
    """Of a bound method. It is asked every frame, and `signature` is slow."""
    return _argument_names(method.__func__)[1:]


@lru_cache(256)
def _argument_names(function: Any) -> tuple[str, ...]:
    return tuple(signature(function).parameters)


def takes_now(scene: Scene, handle: str) -> bool:
    return "now" in argument_names(getattr(scene, handle))


def follows_the_state(scene: Scene, chart: str) -> bool:
    return bool(argument_names(getattr(scene, chart)))


def chart_slices(scene: Scene, chart: str) -> Slices[list[Curve]]:
    """The work of a chart that does not follow the state."""
    made = getattr(scene, chart)()
    return (yield from made) if isinstance(made, Generator) else made
