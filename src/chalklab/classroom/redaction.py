"""What a lab lets through of the real model, its pictures and its messages."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from chalklab.authoring.scene import Scene
from chalklab.authoring.view import View
from chalklab.drawing.canvas import Canvas
from chalklab.drawing.shapes import Arrow, Text
from chalklab.errors import BlowUpError, InputError
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step

_FIGURES = re.compile(r"(?<!\w)[-−]?\d(?:[\d.,]*\d)?(?:e[-−+]?\d+)?")


def spoilers(kind: type[Scene]) -> set[str]:
    """The overlays that show forces or theory, and so give an answer away."""
    return {"acceleration", "forces", "free-body diagram", "theory", *kind.spoilers}


def without_figures(message: str) -> str:
    """
    >>> without_figures("R1 needs 4.7e-3 V, not 12.")
    'R1 needs … V, not ….'
    """
    return _FIGURES.sub("…", message)


def redacted(answer: Any) -> Any:
    """What a hook gives, with no figures in it if it is text, or a list of texts."""
    if isinstance(answer, list | tuple) and answer and isinstance(answer[0], str):
        return [without_figures(text) for text in answer]
    return without_figures(answer) if isinstance(answer, str) else answer


@contextmanager
def redacting_errors() -> Iterator[None]:
    """Any number in a complaint could be an unknown, or follow from one."""
    try:
        yield
    except BlowUpError as error:
        raise type(error)(without_figures(str(error))) from None
    except InputError as error:
        raise InputError(without_figures(str(error))) from None


def copy_redacted(drawn: Canvas, canvas: Canvas) -> None:
    """Copy what was drawn, less its numbers and the arrows that no eye could see."""
    plain = drawn.without_figures()
    canvas.shapes += [
        shape
        for shape in plain.shapes
        if not (isinstance(shape, Arrow) and shape.role in ("force", "acceleration"))
    ]
    canvas.aids, canvas.middle = plain.aids, plain.middle
    canvas.notes += plain.notes
    canvas.alerts += plain.alerts
    canvas.dark = plain.dark


def given_labels(drawn: Canvas) -> list[Text]:
    """Those that state a problem's data, and that `copy_redacted` drops for their figures."""
    kept = set(map(id, drawn.without_figures().shapes))
    return [s for s in drawn.shapes if isinstance(s, Text) and s.given and id(s) not in kept]


def agreed_words(pictures: Sequence[Sequence[Text]]) -> list[str]:
    """Each label, as far as it reads the same in all: "cart, 2 kg" and "cart, 3 kg" give "cart"."""

    def agreed(labels: Sequence[Text]) -> str:
        words = zip(*(label.text.split(" ") for label in labels), strict=False)
        same = takewhile(lambda spellings: len(set(spellings)) == 1, words)
        return " ".join(spellings[0] for spellings in same).rstrip(",:= ")

    return [agreed(labels) for labels in zip(*pictures, strict=False)]


class RedactedModel(Model):
    """It moves as the real one does, and has no bodies or forces to report."""

    def __init__(self, real: Model) -> None:
        self.real = real
        self.methods, self.any_step = real.methods, real.any_step
        self.most_ticks = real.most_ticks
        self.event_names, self.compiled = real.event_names, real.compiled

    def start(self) -> State:
        with redacting_errors():
            return self.real.start()

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        with redacting_errors():
            return self.real.advance(state, step)

    def adopt(self, state: State, earlier: Model) -> None:
        assert isinstance(earlier, RedactedModel)
        with redacting_errors():
            self.real.adopt(state, earlier.real)

    def _adopt_legacy(self, state: State, earlier: Model) -> None:
        assert isinstance(earlier, RedactedModel)
        with redacting_errors():
            self.real._adopt_legacy(state, earlier.real)

    def finished(self, state: State) -> bool:
        return self.real.finished(state)

    def between(self, earlier: State, later: State, fraction: float) -> State:
        return self.real.between(earlier, later, fraction)

    def energy(self, state: State, time: float) -> Energy | None:
        """For the ledger, which an instrument may read. A lab has no energy bars."""
        return self.real.energy(state, time)


def real_view(now: View) -> View:
    """The same moment, as the real scene sees it."""
    return View(now.model.real, now.state, now.time, now.totals, now.hand)
