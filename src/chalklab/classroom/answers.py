"""A question as a student meets it, and how what they type is read and judged."""

import re
from typing import NamedTuple

from chalklab.authoring.units import LONGEST, to_number
from chalklab.errors import InputError, quoted
from chalklab.formats.numerals import readings
from chalklab.text.messages import tr

#: As in "g = ", "≈" and "about".
_PREAMBLE = re.compile(r"^(?:[^\W\d][^=≈]{0,30})?[=≈~]\s*|^(?:about|approx\w*\.?)\s+", re.I)
_UNCERTAINTY = re.compile(r"\s*(?:±|\+/?-)\s*\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?(\s*%)?")
#: A Japanese or Chinese keyboard types these full-width twins.
_WIDE = {0xFF01 + n: 0x21 + n for n in range(94)}
_FIGURES = re.compile(r"[-+−]?\d(?:[\d.,]|\s(?=\d{3}))*")


class Solution(NamedTuple):
    """An answer is right if it is `within` so much of the `value`."""

    value: float
    within: float

    def accepts(self, number: float) -> bool:
        return abs(number - self.value) <= self.within + 1e-12 * abs(self.value)


class Asked(NamedTuple):
    """What is sealed for each question. Only in practice is there a `solution`."""

    unit: str
    shown: str
    #: As people read it: "3 %".
    tolerance: str
    solution: tuple[float, float] | None = None
    #: In practice, the time at which a readout has that value.
    time: float | None = None

    def without_solution(self) -> "Asked":
        return self._replace(solution=None, time=None)


def read_answer(typed: str, unit: str, bare: str = "") -> float:
    """In `unit`. A number with none is taken to be in `bare`, or else in that.

    >>> [read_answer(typed, "m") for typed in ("x = 250 cm.", "2,5", "(2.5 ± 0.1) m")]
    [2.5, 2.5, 2.5]
    """
    text = typed.translate(_WIDE).strip()
    if len(text) <= LONGEST:
        text = _PREAMBLE.sub("", text).removesuffix(".")
        if doubt := _UNCERTAINTY.search(text):
            before, after = text[: doubt.start()], text[doubt.end() :]
            if before.startswith("("):
                before, after = before[1:], after.replace(")", "", 1)
            # The unit may be on both, as in 2.5 m ± 1 cm.
            text = before + after if before[-1:].isdigit() and "^" not in before else before
        if figures := _FIGURES.match(text):
            text = _plain_figures(figures[0]) + text[figures.end() :]
        if not re.match(r"[-+−–]?\.?\d", text):
            raise InputError(tr("{answer} does not start with a number.", answer=quoted(typed)))
    return to_number(text, unit, tr("The answer"), bare)


def _plain_figures(figures: str) -> str:
    """A comma is read only where it could mean just one thing: in 9,81 but not in 1,250."""
    marks = readings(figures)
    if not marks or ("," in figures and len(marks) > 1):
        return figures
    dropped = r"[,\s]" if "." in marks else r"[.\s]"
    return re.sub(dropped, "", figures).replace(",", ".")
