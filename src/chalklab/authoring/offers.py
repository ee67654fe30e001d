"""What a scene offers a newcomer, and a hand that has no keyboard."""

from typing import NamedTuple


class Simple(NamedTuple):
    """The Simple view: a few parameters and readouts, by name and in order. The rest are in More.

    One that has no row at the scene's present values is passed over. A readout may also be one
    that a check takes at an event, as "x at landing".
    """

    controls: tuple[str, ...]
    readouts: tuple[str, ...]
    #: Which of its `plots` to show, if any.
    plot: int | None = 0
    energy: bool = False
    #: Whether it is about the method and the step, which then stay in view.
    numerics: bool = False


class TouchControl(NamedTuple):
    """A labelled way to give an `input` that is a key or a right click.

    One that is `placed` is chosen, and then used by a tap on the scene. Any other is a button.
    """

    input: str
    label: str
    placed: bool = True
