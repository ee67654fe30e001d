"""The kinds of widget that a front end has to know. Their text is translated already.

An `id` is stable, and is never shown. A `width` is a hint, in points: 0 is what it needs, and
`FILL` is what is left. A `role` is a colour of the theme. Where there are several wordings, the
front end shows the first that fits.
"""

from typing import Literal, NamedTuple

FILL = -1.0

TextStyle = Literal[
    "body", "paragraph", "caption", "small", "lead", "subheading", "title", "list", "display",
    "code",
]  # fmt: skip
GroupStyle = Literal[
    "gallery", "masthead", "cards",  # The gallery's page, and its parts.
    "scene", "top bar", "lesson", "notice", "plots", "plot", "panel", "bottom bar",  # A scene's.
    "section", "row",  # Inside those: one that folds, and one that runs across.
    "floating", "dialog", "toast", "busy",  # Over either page.
]  # fmt: skip


class Group(NamedTuple):
    """Other widgets, by their ids. A section that is not `open` has none.

    Where its style shows no `title`, that names it for a screen reader.
    """

    id: str
    style: GroupStyle
    children: tuple[str, ...]
    title: str = ""
    open: bool = True
    width: float = 0.0


class Text(NamedTuple):
    """A "list" has commas, and may lose items from its end to fit. "code" is named by its tip."""

    id: str
    words: str
    style: TextStyle = "body"
    role: str = "text"
    tip: str = ""
    width: float = 0.0


class Button(NamedTuple):
    """With `icon_only`, or where there is no room for it, the label is its tip."""

    id: str
    label: str
    icon: str = ""
    tip: str = ""
    primary: bool = False
    width: float = 0.0
    icon_only: bool = False


class Toggle(NamedTuple):
    id: str
    label: str
    on: bool
    tip: str = ""


class Option(NamedTuple):
    """In a menu, one can be `ticked`, and show the `key` that does the same."""

    id: str
    label: str
    ticked: bool = False
    key: str = ""


class Choice(NamedTuple):
    """One of some options. `shown` is what it says while it is closed, unless all are `spread`."""

    id: str
    label: str
    shown: str
    options: tuple[Option, ...]
    current: str
    tip: str = ""
    width: float = 0.0
    spread: bool = False


class Menu(NamedTuple):
    """Commands, or as a `checklist`, ticks to flip while it stays open."""

    id: str
    label: str
    options: tuple[Option, ...]
    checklist: bool = False
    icon: str = ""
    tip: str = ""
    width: float = 0.0


class Slider(NamedTuple):
    """Its knob is a `fraction` of the way along, and a timeline is `filled` further than that.

    `box` is the id of a text box beside it, for typing the same value. A screen reader says that
    value as `spoken`.
    """

    id: str
    label: str
    fraction: float
    tip: str = ""
    filled: float = 0.0
    box: str = ""
    width: float = 0.0
    spoken: str = ""


class TextBox(NamedTuple):
    """It sends what was typed once that is finished, or if it is `live`, at every letter.

    A live one shows its label while it is empty. It takes the keyboard whenever `focus` goes up.
    With several `lines` it must be live. Enter then starts a new line, and pasted tabs are kept.
    """

    id: str
    label: str
    wordings: tuple[str, ...]
    tip: str = ""
    live: bool = False
    focus: int = 0
    width: float = 0.0
    lines: int = 1


class Cell(NamedTuple):
    """A screen reader says its `heading` first."""

    words: str
    role: str = "text"
    heading: str = ""


class Reading(NamedTuple):
    """A label, and up to three values. After them may come a `link` to press, in some wordings.

    If it shows a `readout` as it is now, `value` is that in JSON, for programs to read.
    """

    id: str
    label: str
    cells: tuple[Cell, ...]
    tip: str = ""
    link: tuple[str, ...] = ()
    readout: str = ""
    value: str = ""
    large: bool = False


class Bar(NamedTuple):
    """Its `length` is from -1 to 1."""

    label: str
    length: float
    words: str
    role: str


class Bars(NamedTuple):
    """If they are `signed`, zero is in the middle."""

    id: str
    bars: tuple[Bar, ...]
    signed: bool


class Equation(NamedTuple):
    id: str
    tex: str
    caption: str


class Table(NamedTuple):
    """With a `delete_tip`, its rows can be deleted. It scrolls to its end when `added` goes up."""

    id: str
    label: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    delete_tip: str = ""
    added: int = 0


class Axis(NamedTuple):
    """On one that is `log`, the limits, ticks and points are all powers of ten."""

    wordings: tuple[str, ...]
    low: float = 0.0
    high: float = 1.0
    ticks: tuple[float, ...] = ()
    numbers: tuple[str, ...] = ()
    log: bool = False


class Line(NamedTuple):
    """Its style is a `Curve`'s, or one of three more.

    "history" marks the last point. "segments" joins them in pairs. A "band" has two corners.
    """

    label: str
    role: str
    style: str


class Plot(NamedTuple):
    """Its points come apart from it. With none, it says why it is `blank`.

    With no `height`, in points, it takes the room that the page has for plots. One that is
    `interactive` tells of the pointer. Any other can be pressed.
    """

    id: str
    label: str
    x: Axis
    y: Axis
    lines: tuple[Line, ...]
    legend: bool
    blank: str = ""
    height: float = 0.0
    interactive: bool = False


class KeyHelp(NamedTuple):
    """Pairs of a key, which may be empty, and what it does."""

    id: str
    entries: tuple[tuple[str, str], ...]


class Card(NamedTuple):
    """A scene in the gallery, under its chapter's `heading`. `picture` is a file's name."""

    id: str
    chapter: int
    heading: str
    title: str
    sections: str
    summary: str
    picture: str
    link: str


class QrCode(NamedTuple):
    """Each row has a "1" for a dark square and a "0" for a light one, its margin included."""

    id: str
    label: str
    rows: tuple[str, ...]


class Stage(NamedTuple):
    """Where the panes go. The pointer is a hand while it is on something `grabbable`.

    Its `handles` can be moved by `Nudge`, and the `advice` says how. While a pen is `inking`,
    every place that the pointer passes through matters.
    """

    id: str
    label: str
    description: str
    handles: tuple[Option, ...]
    advice: str
    grabbable: bool = False
    inking: bool = False


class FilePicker(NamedTuple):
    """Asks for a file of one of the `kinds`, whose ids are suffixes.

    With a `name` to suggest it is for writing, and if that `replaces` a file, the user must agree.
    """

    id: str
    verb: str
    kinds: tuple[Option, ...]
    name: str | None = None
    replaces: bool = True
    folder: str = ""


Widget = (
    Group
    | Text
    | Button
    | Toggle
    | Choice
    | Menu
    | Slider
    | TextBox
    | Reading
    | Bars
    | Equation
    | Table
    | Plot
    | KeyHelp
    | Card
    | QrCode
    | Stage
    | FilePicker
)
