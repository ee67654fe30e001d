"""A student's scene: a stand-in that holds the real one, and declares only what may be seen.

The panel, plots, records, files and messages all come from a scene's declaration. This one has no
unknown among its parameters, no checks, charts or energy bars, and only instruments for readouts.
So a new kind of output hides the unknowns without knowing of them.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, wraps
from inspect import signature
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from chalklab.authoring.entries import Entry
from chalklab.authoring.hooks import StagingHooks, hooks_of
from chalklab.authoring.members import Action, Handle, Readout
from chalklab.authoring.params import Changes, Control, plain_data
from chalklab.authoring.part_values import value_at
from chalklab.authoring.scene import Plot, Scene, Timing
from chalklab.authoring.view import View
from chalklab.classroom.fixed_parts import (
    FixedParts,
    cannot_rebuild,
    cannot_set_unknown,
    gives_away,
)
from chalklab.classroom.fixed_rows import agreed_rows
from chalklab.classroom.instruments import Instrument
from chalklab.classroom.redaction import (
    RedactedModel,
    agreed_words,
    copy_redacted,
    given_labels,
    real_view,
    redacted,
    redacting_errors,
    spoilers,
)
from chalklab.classroom.sealed import WORDS, Secret, opened
from chalklab.drawing.canvas import Canvas
from chalklab.errors import InputError
from chalklab.formats.runs import Event, RunData
from chalklab.formats.setups import SetupData
from chalklab.physics.model import copy_state
from chalklab.runtime.setups import Setup, from_data
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr


class StudentScene(StandIn):
    """Its `seed` is the trial's, and decides the noise."""

    instruments: ClassVar[dict[str, Instrument]]
    mark: ClassVar[str]
    _kind: ClassVar[type[Scene]]
    _secret: ClassVar[Secret]
    _parts: ClassVar[FixedParts | None]

    @classmethod
    def trial_seed(cls) -> int:
        return secrets.randbelow(1 << 31)

    @classmethod
    def spelled(cls, values: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
        for name in values:
            if str(name).strip().lower() in cls.unknowns:
                raise cannot_set_unknown(name)
            if str(name).strip().lower() in cls._secret.values:
                raise cannot_rebuild()
        return super().spelled(values, prefix)

    @classmethod
    def create(cls, values: Mapping[str, Any], seed: int = 0) -> Self:
        scene = super().create(values, seed)
        for given in cls._secret.givens:
            # One that is in a sealed list is out of reach anyway.
            if cls._parts or given.name.partition("[")[0].partition(".")[0] not in cls.unknowns:
                try:
                    is_kept = value_at(scene, scene._entry(given.name).steps) == given.value
                except InputError:
                    is_kept = False
                if not is_kept:
                    raise given.refusal()
        return scene

    @classmethod
    def _locked(cls) -> set[str]:
        """The parameters that no control or handle may set."""
        return {*cls.unknowns, *(given.name for given in cls._secret.givens)}

    def _entry(self, address: str) -> Entry:
        return self._parts.entry(address, self) if self._parts else super()._entry(address)

    @property
    def settings(self) -> list[str]:
        """The parameters that a trial records. Which part is selected is not one."""
        return [name for name in self.params if not (self._parts and name == "selected")]

    def _own(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if name in self._kind.params}

    def open_values(self) -> dict[str, Any]:
        values = self._own(self.values())
        if parts := self._parts:
            build = parts.filled(parts.blank(), self.values())
            values |= {name: getattr(build, name) for name in parts.lists}
        return values

    def _with(self, hidden: Mapping[str, Any]) -> Scene:
        seed = self.seed if self._secret.seed is None else self._secret.seed
        values = self._own(self.values()) | self._secret.values | dict(hidden)
        with redacting_errors():
            scene = self._kind.create(values, seed)
            if self._parts:
                scene = self._parts.filled(scene, self.values())
                vars(scene)["_has_fixed_parts"] = True
        return scene

    def _flat(self, scene: Scene, changes: Changes | None) -> Changes:
        return self._parts.flat(scene, changes or {}) if self._parts else changes or {}

    @cached_property
    def _real(self) -> Scene:
        return self._with(self._secret.values)

    @cached_property
    def _decoys(self) -> list[Scene]:
        """What is the same in both of these, and in the real one, gives no unknown away."""
        return [self._with(end) for end in self._secret.ends]

    def _agreed(self, ask: Callable[[Scene], Changes | None]) -> Changes:
        """Of the changes that the real scene asks for, those that the student may see."""
        with redacting_errors():
            changes = self._flat(self._real, ask(self._real))
        for decoy in self._decoys if changes else ():
            other: Changes = {}
            with suppress(InputError, IndexError):
                other = self._flat(decoy, ask(decoy))
            changes = {k: v for k, v in changes.items() if k in other and _same(v, other[k])}
        return {name: value for name, value in changes.items() if name not in self._locked()}

    def build(self) -> RedactedModel:
        with redacting_errors():
            # Else a known value could be moved until it just clashed with an unknown one.
            for decoy in self._decoys if self._parts else ():
                if decoy.problem:
                    raise InputError(decoy.problem)
            return RedactedModel(self._real.build())

    @cached_property
    def timing(self) -> Timing:
        """It suits the whole range, since a step or a pace that suited the value would tell it."""
        timings = []
        for decoy in self._decoys:
            with suppress(InputError):
                timings.append(decoy.timing)
        finest = min(timings, key=lambda timing: timing.dt, default=Timing())
        return finest._replace(duration=max(timing.duration for timing in (finest, *timings)))

    @cached_property
    def all_readouts(self) -> dict[str, Readout]:
        with redacting_errors():
            real = self._real.all_readouts
        names = [name for name in self.instruments if name in real]
        return {name: replace(real[name], panel=True, parts="") for name in names}

    def read(self, name: str, now: View) -> Any:
        real, now = self._real, real_view(now)
        with redacting_errors():
            value = getattr(real, name)(now) if name in real.readouts else real.read(name, now)
        occasion = f"{self.mark} {self.seed} {name}"
        return self.instruments[name].read(value, occasion, steady=bool(self._parts))

    @property
    def clock(self) -> Instrument:
        """With no instrument for the time, it is known to the usual tick."""
        return self.instruments.get("time", Instrument(resolution=self.timing.dt))

    def timed(self, moment: float) -> float:
        """When something happened, as the clock has it."""
        return max(self.clock.read(moment, f"{self.mark} {self.seed} time"), 0.0)

    def end_time(self, time: float, dt: float, events: Sequence[Event]) -> float:
        recent = [moment for _, moment in events[-8:] if 0 <= time - moment < dt]
        return self.timed(max(recent, default=time))

    def shown_run(self, data: RunData, end: float) -> RunData:
        """It lists events only if the time has an instrument, and then as that reads them."""
        events = [Event(name, self.timed(time)) for name, time in data.events]
        data = replace(data, events=events if "time" in self.instruments else [])
        if end == data.final["time"]:
            return data
        # Rows that ran right up to the event would time it better than the clock does.
        noise, share, resolution = self.clock
        kept = data.series["time"] <= end - 4 * (noise + share * end) - resolution
        kept[0] = kept[-1] = True
        series = {name: column[kept] for name, column in data.series.items()}
        series["time"][-1] = end = float(np.maximum(end, series["time"][0]))
        return replace(data, series=series, final=data.final | {"time": end})

    @cached_property
    def plots(self) -> list[Plot]:
        numeric = [n for n, r in self.all_readouts.items() if r.unit or any(self.instruments[n])]
        return [Plot(name) for name in numeric[:2]] if self.build().methods else []

    def _linked_changes(self, changes: Changes) -> Changes:
        own = self._own(self.spelled(changes))
        return changes | self._agreed(lambda scene: scene._linked_changes(own))

    @cached_property
    def _kept(self) -> dict[str, tuple[Any, Any]]:
        return {}

    def _keeping(self, name: str, key: Any, work: Callable[[], Any]) -> Any:
        """What takes the decoys to work out is worked out again only when the key changes."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work()
        return self._kept[name][1]

    def more_controls(self, now: View) -> Sequence[Control]:
        """Those that neither show nor set anything hidden."""
        try:
            offers = [scene.more_controls(real_view(now)) for scene in (self._real, *self._decoys)]
        except (InputError, IndexError):
            return ()
        if parts := self._parts:
            scenes = list(zip((self._real, *self._decoys), offers, strict=True))
            return self._keeping("rows", offers, lambda: agreed_rows(parts, scenes, self._locked()))
        kept = []
        for control, *others in zip(*offers, strict=False):
            with suppress(InputError):
                changes = control.change(control.value)
                if not changes.keys() & self._locked() and all(
                    other._replace(change=control.change) == control
                    and _same(other.change(other.value), changes)
                    for other in others
                ):
                    kept.append(others[0])
        return kept

    def _drawn(self, scene: Scene, now: View, canvas: Canvas) -> Canvas:
        shown = [name for name in self.overlays if canvas.shows(name)]
        drawn = Canvas(
            canvas.point, canvas.pointer, shown, canvas.dimensions, canvas.hurried, canvas.view
        )
        drawn.narrow = canvas.narrow
        with redacting_errors():
            scene.draw(real_view(now), drawn)
        return drawn

    def draw(self, now: View, canvas: Canvas) -> None:
        copy_redacted(drawn := self._drawn(self._real, now, canvas), canvas)
        if not (self._parts or self._secret.givens or self._secret.questions):
            return
        labels = given_labels(drawn)

        def agreed() -> list[str]:
            others = [given_labels(self._drawn(decoy, now, canvas)) for decoy in self._decoys]
            return agreed_words([labels, *others])

        texts = self._keeping("labels", [label.text for label in labels], agreed)
        pairs = zip(labels, texts, strict=False)
        canvas.shapes += [label._replace(text=text) for label, text in pairs if text]


def _forwarded(name: str) -> Any:
    """A hook of the real scene, as a method or a property of its stand-in."""

    def ask(self: StudentScene, *arguments: Any) -> Any:
        with redacting_errors():
            found = getattr(self._real, name)
            return redacted(found(*_with_real_views(arguments)) if arguments else found)

    return ask if callable(getattr(StagingHooks, name)) else property(ask)


for _hook in hooks_of(StagingHooks):
    setattr(StudentScene, _hook, _forwarded(_hook))


def _same(one: Any, other: Any) -> bool:
    return bool(plain_data(one) == plain_data(other))


def _with_real_views(arguments: Sequence[Any]) -> list[Any]:
    return [real_view(item) if isinstance(item, View) else item for item in arguments]


def _handle(kind: type[Scene], name: str) -> Callable[..., Changes]:
    @wraps(getattr(kind, name), updated=())
    def drag(self: StudentScene, *arguments: Any) -> Changes:
        return self._agreed(lambda scene: getattr(scene, name)(*_with_real_views(arguments)))

    return drag


def _handles(kind: type[Scene]) -> property:
    """All but those that only set unknowns, whose places would show them. Found on first use."""
    found: list[dict[str, Handle]] = []

    def offered(self: StudentScene) -> dict[str, Handle]:
        if not found:
            model = self.build()
            now = View(model, model.start(), 0.0)
            kept = [h for h in kind.handles.values() if not _sets_only_unknowns(self, h, now)]
            found.append({f"_drag_{h.name}": replace(h, at=f"_grip_{h.name}") for h in kept})
        return found[0]

    return property(offered)


def _sets_only_unknowns(scene: StudentScene, handle: Handle, now: View) -> bool:
    places = _grip(handle.at)(scene, now)
    if places is None or not np.size(places):
        return False
    drag = getattr(scene._real, handle.name)
    where = list(places) if np.ndim(places) == 1 else [0, *places[0]]
    where += [now] * ("now" in signature(drag).parameters)
    try:
        return bool(drag(*_with_real_views(where))) and not _handle(scene._kind, handle.name)(
            scene, *where
        )
    except InputError:
        return False


def _grip(at: str) -> Callable[[StudentScene, View], Any]:
    def place(self: StudentScene, now: View) -> Any:
        found = getattr(self._real, at)
        return found(real_view(now)) if callable(found) else found

    return place


def _action(kind: type[Scene], name: str) -> Callable[..., Changes | None]:
    @wraps(getattr(kind, name), updated=())
    def act(self: StudentScene, now: View, *rest: Any) -> Changes | None:
        before, hand = copy_state(now.state), dict(now.hand)
        with redacting_errors():
            changes: Changes | None = getattr(self._real, name)(real_view(now), *rest)

        def ask(scene: Scene) -> Changes | None:
            if scene is self._real:
                return changes
            there = View(scene.build(), copy_state(before), now.time, now.totals, dict(hand))
            return getattr(scene, name)(there, *rest)

        # An action may hand back a parameter that it has left as it was.
        present = self._real.values() | self.values()
        with redacting_errors():
            wanted = {
                k for k, v in self._flat(self._real, changes).items() if not _same(v, present[k])
            }
        if not wanted <= (agreed := self._agreed(ask)).keys():
            raise gives_away()
        return agreed or None

    return act


def _usable_actions(self: StudentScene) -> list[Action]:
    """All but the buttons that would only be refused, such as one that deletes a part."""

    def is_usable(action: Action) -> bool:
        own, model = self.action_for(action.input), self.build()
        act = getattr(self, own.name if own else action.name)
        key = [action.input] * ("key" in signature(act).parameters)
        try:
            act(View(model, model.start(), 0.0), (0.0, 0.0), *key)
        except InputError as error:
            return str(error) != str(cannot_rebuild())
        return True

    offered = self._real.offered_actions
    return self._keeping(
        "actions", offered, lambda: [a for a in offered if not a.button or is_usable(a)]
    )


def _summary(title: str, student: str) -> str:
    if not student:
        return f"{title}." if title else tr("A lab.")
    if not title:
        return tr("A lab, for {student}.", student=student)
    return tr("{title}, for {student}.", title=title, student=student)


def student_scene(
    kind: type[Scene], entry: object, start: Mapping[str, Any], path: Path | None
) -> type[StudentScene]:
    """The scene for a file's [lab] table. `start` has its values, which become the defaults."""
    entry, secret = opened(entry)
    if secret.scene != kind.id:
        problem = tr(
            "This lab is for the scene '{scene}', not '{other}'.", scene=secret.scene, other=kind.id
        )
        raise InputError(problem)
    unknowns, start = frozenset(secret.values), {k.lower(): v for k, v in start.items()}
    title, student, instructions = (entry.get(key, "") for key in WORDS)
    params, parts, defaults = {}, None, {k: each.default for k, each in kind.params.items()}
    if secret.in_parts is not None:
        with redacting_errors():
            build = kind.create(secret.values | secret.ends[0])
            parts, defaults = FixedParts(build, secret.in_parts), build.values()
    for name, declared in kind.params.items():
        if isinstance(panel := declared.panel, Mapping):
            # A row can also depend on a property, which only the real scene has.
            panel = {k: v for k, v in panel.items() if k in kind.params and k not in unknowns}
        if any(given.name == name for given in secret.givens):
            panel = False
        if name not in unknowns:
            params[name] = replace(declared, default=start.get(name, defaults[name]), panel=panel)
    if parts:
        unknowns = unknowns - {*parts.lists} | {*(secret.in_parts or ())}
        for name, declared in parts.params.items():
            params[name] = replace(declared, default=start.get(name.lower(), declared.default))
    declaration: dict[str, Any] = {
        "entry": entry,
        "path": path,
        "instruments": {name: Instrument(*sizes) for name, sizes in secret.instruments.items()},
        "mark": secret.mark,
        "_kind": kind,
        "_secret": secret,
        "_parts": parts,
        "unknowns": unknowns,
        "params": params,
        "summary": _summary(title, student),
        "try_this": instructions,
        "overlays": {
            name: is_on
            for name, is_on in kind.overlays.items()
            if name not in {"velocity", *spoilers(kind)}
        },
        "handles": _handles(kind),
        "actions": {name: replace(a, name=f"_do_{name}") for name, a in kind.actions.items()},
    }
    for name in ("id", "title", "sections", "leaves_out", "equations"):
        declaration[name] = getattr(kind, name)
    # Under new names, since the real scene's could be those of our own methods.
    for name, handle in kind.handles.items():
        declaration |= {f"_drag_{name}": _handle(kind, name), f"_grip_{name}": _grip(handle.at)}
    declaration |= {f"_do_{name}": _action(kind, name) for name in kind.actions}
    declaration |= {"offered_actions": property(_usable_actions)} if parts else {}
    made: type[StudentScene] = type(kind.__name__, (StudentScene,), {})
    for name, value in declaration.items():
        setattr(made, name, value)
    return made


def saved_setup(
    data: SetupData,
    path: Path | None = None,
    where: Callable[[str], str] | None = None,
    own: type[Scene] | None = None,
) -> Setup:
    """As `from_data`, for a set-up that may be a student's lab."""
    return from_data(data, student_scene, path, where, own)
