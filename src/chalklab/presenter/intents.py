"""What a front end tells the presenter. Each is plain data, and names a widget by its id."""

from typing import Literal, NamedTuple

from chalklab.drawing.camera import Point


class Press(NamedTuple):
    """A button, card or link; a section's heading; or Enter in a live text box."""

    id: str


class Set(NamedTuple):
    """Typed text, the id of an option, a toggle's new state, a row to delete, or a file's path."""

    id: str
    value: str | bool | int


class Slide(NamedTuple):
    """A slider has gone `to` a place from 0 to 1, or so many `steps` by key; or is let go."""

    id: str
    to: float | None = None
    steps: int = 0
    held: bool = False


class Dismiss(NamedTuple):
    """A dialog or a file picker has been closed with no answer."""

    id: str


class Pointer(NamedTuple):
    """It is `at` so many points from the stage's top left corner, if it is anywhere.

    It is `free` when no widget is in the way. The buttons are "left", "right" and "middle": those
    that are `down`, and those that have just been `pressed`. A `finger` reaches further.
    """

    at: Point | None = None
    free: bool = True
    down: tuple[str, ...] = ()
    pressed: tuple[str, ...] = ()
    wheel: float = 0.0
    shift: bool = False
    finger: bool = False


class PlotPointer(NamedTuple):
    """It is `at` these shares of a plot's axes, from their bottom left corner, or has been lost."""

    id: str
    at: Point | None = None
    down: bool = False
    wheel: float = 0.0
    shift: bool = False


class Nudge(NamedTuple):
    """Take up one of the stage's handles, or with no name put it down; and move it by some steps.

    The one that is a pointer can also `press`: "click", or "hold" and then again to let go.
    """

    handle: str
    right: int = 0
    down: int = 0
    fine: bool = False
    press: Literal["", "click", "hold"] = ""


class Key(NamedTuple):
    """One that no widget has a use for, by name: "G", "1", "Space", "PageDown"."""

    name: str
    shift: bool = False
    control: bool = False


class Resize(NamedTuple):
    """The stage's size, in points."""

    size: Point


class Open(NamedTuple):
    """A file that was dropped: its path, or where there are no paths, its name and contents."""

    name: str
    contents: bytes | None = None


class Follow(NamedTuple):
    """Go where a link leads. It is what comes after the "#"."""

    link: str


class Fault(NamedTuple):
    """The front end could not show what a scene gave, such as three circles with two radii."""

    error: str


class Unheard(NamedTuple):
    """The front end cannot play sound. With no `reason`, there is no device."""

    reason: str = ""


Intent = (
    Press
    | Set
    | Slide
    | Dismiss
    | Pointer
    | PlotPointer
    | Nudge
    | Key
    | Resize
    | Open
    | Follow
    | Fault
    | Unheard
)
