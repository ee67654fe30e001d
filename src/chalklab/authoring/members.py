"""The decorators that mark a scene's methods as readouts, checks, handles, actions and charts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from numpy.typing import ArrayLike

Method = TypeVar("Method", bound=Callable[..., Any])

Then = Literal["play", "pause", "reset", "restart", "undo"] | None
CheckKind = Literal["simulated", "conserved", "derived"]


@dataclass(frozen=True)
class Member:
    name: str
    #: The first paragraph of the method's docstring.
    about: str


@dataclass(frozen=True)
class Readout(Member):
    unit: str
    label: str
    role: str
    shown: str
    panel: bool | Mapping[str, Any]
    parts: str


@dataclass(frozen=True)
class Check(Member):
    readout: str
    tex: str
    label: str
    at: str | float | None
    when: Mapping[str, Any]
    given: Mapping[str, Any]
    tolerance: float
    margin: float
    kind: CheckKind


@dataclass(frozen=True)
class Handle(Member):
    at: str


@dataclass(frozen=True)
class Action(Member):
    on: tuple[str, ...]
    button: str
    then: Then
    #: What a press of its button is logged as: its first key, or else an id.
    input: str


@dataclass(frozen=True)
class Chart(Member):
    title: str
    x: str
    y: str
    log: bool | Literal["x"]


class Curve(NamedTuple):
    """One line of a chart. A `style` is "line", "dashed", "points", "dots", "area" or "bars"."""

    label: str
    x: ArrayLike
    y: ArrayLike
    role: str = "accent"
    style: str = "line"


def _mark(kind: type[Member], *details: Any) -> Callable[[Method], Method]:
    def decorate(method: Method) -> Method:
        about = " ".join((method.__doc__ or "").split("\n\n")[0].split())
        vars(method)["member"] = kind(method.__name__, about, *details)
        return method

    return decorate


def readout(
    unit: str,
    label: str,
    *,
    role: str = "accent",
    shown: str = "",
    panel: bool | Mapping[str, Any] = True,
    parts: str = "",
) -> Callable[[Method], Method]:
    """Mark `method(self, now)` as measuring a number, an array or a word from the state.

    It returns None while it has no value. `role` is its colour in a plot. For a list, `parts`
    names the parameter or property that says what each entry is. `panel` is as for `param`.
    """
    return _mark(Readout, unit, label, role, shown, panel, parts)


def check(
    of: Callable[..., Any] | str,
    tex: str,
    label: str = "",
    *,
    at: str | float | None = None,
    when: Mapping[str, Any] | None = None,
    given: Mapping[str, Any] | None = None,
    tolerance: float = 1e-6,
    margin: float = 0.0,
    kind: CheckKind = "simulated",
) -> Callable[[Method], Method]:
    """Mark `method(self, now)` as what theory says that the readout `of` should be.

    With an event for `at`, the two are compared at that event. Otherwise the panel compares them
    all the time, and `verify` at the time `at`, or after the scene's own duration. The theory holds
    only `when` parameters have these values, and may return None where it has nothing to say.
    `verify` also sets those `given`, which may include a preset, method or dt. They must agree to
    the relative `tolerance`, plus an absolute `margin`.

    The `kind` says what agreement shows. "simulated": the model reaches the value by another road
    than the theory's. "conserved": the law held at the start, so it would hold if nothing moved.
    "derived": the model uses this law itself, so only the arithmetic is checked.
    """
    name = of if isinstance(of, str) else of.__name__
    return _mark(Check, name, tex, label, at, when or {}, given or {}, tolerance, margin, kind)


def handle(at: str) -> Callable[[Method], Method]:
    """Mark `method(self, x, y)` as giving the parameters that a drag to (x, y) asks for.

    `at` names the parameter, property or `method(self, now)` that says where to grab. If that is a
    list of points, the method is `method(self, index, x, y)`. Numbers are held to their limits.
    A last argument named `now` is given the present moment.
    In a 3D scene there is a z too, and the drag keeps to the plane that faces the viewer.
    """
    return _mark(Handle, at)


def action(*on: str, button: str = "", then: Then = None) -> Callable[[Method], Method]:
    """Mark `method(self, now, at)` as the answer to keys, the mouse, or a `button` in the panel.

    Keys go by name: "G", "1", "Enter", "Backspace". The mouse gives "left press", "left drag",
    "left release" and "right click".

    `at` is the pointer's place in the world; a further argument, `key`, is told which input came.
    The method may change `now.state`, may return parameters to change, and may raise `InputError`
    to refuse. Its docstring is the help on screen. `then` works the clock afterwards:
    "play", "pause", "reset" (to the start, paused) or "restart" (to the start, playing).
    The first two only work the clock, and do not call the method. Nor does "undo", which takes
    back the last change of parameters.
    """

    def decorate(method: Method) -> Method:
        logged = on[0] if on else f"button:{method.__name__}"
        return _mark(Action, on, button, then, logged)(method)

    return decorate


def chart(
    title: str, x: str, y: str, *, log: bool | Literal["x"] = False
) -> Callable[[Method], Method]:
    """Mark a method as giving the `Curve`s of a plot that is not a history of readouts.

    `method(self, now)` is asked every frame. `method(self)` is asked once for each set of
    parameters, in the background, and so may take its time. If it is a generator that returns the
    curves, it can be given up at any `yield`. `log` is for both axes, or with "x" for that one.
    """
    return _mark(Chart, title, x, y, log)
