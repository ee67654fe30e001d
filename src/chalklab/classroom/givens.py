"""A value that differs from student to student, and that each is told."""

import math
from random import Random
from typing import NamedTuple

from chalklab.authoring.entries import find_entry
from chalklab.authoring.part_values import part_lists
from chalklab.authoring.scene import Scene
from chalklab.classroom.unknowns import Unknown
from chalklab.errors import InputError
from chalklab.text.messages import tr
from chalklab.text.numbers import quantity, typing_unit

#: A range has at least this many round numbers, so that neighbours seldom share one.
_CHOICES = 40


class Given(NamedTuple):
    """As it is sealed in a student's file."""

    name: str
    label: str
    value: float
    unit: str
    shown: str

    @property
    def words(self) -> str:
        unit, size = typing_unit(self.value, self.unit, self.shown)
        return quantity(self.value / size, unit, 9, unit, trim=True)

    def refusal(self) -> InputError:
        problem = tr(
            "{name} is given as {value}, so it cannot be changed.", name=self.name, value=self.words
        )
        return InputError(problem)


def draw_given(scene: Scene, span: Unknown, random: Random) -> Given:
    entry = find_entry(scene, span.name)
    shown = entry.declared.shown
    if span.whole:
        value = span.draw(random)
    else:
        size = typing_unit(max(abs(span.low), abs(span.high)), span.unit, shown)[1]
        value = float(f"{round_number(span.low / size, span.high / size, random) * size:.15g}")
        value = min(max(value, span.low), span.high)
    name, (param, *inside) = span.name, span.steps
    if param not in part_lists(scene):  # By its place, which shows what list it is in.
        name = str(param) + "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in inside)
    return Given(name, span.name if inside else entry.declared.label, value, span.unit, shown)


def round_number(low: float, high: float, random: Random) -> float:
    """A multiple of 1 or 5 times a power of ten.

    >>> sorted({round_number(10, 30, Random(seed)) for seed in range(500)})[:3]
    [10.0, 10.5, 11.0]
    """
    widest = (high - low) / _CHOICES * (1 + 1e-9)
    decade = 10.0 ** math.floor(math.log10(widest))
    step = 5 * decade if 5 * decade <= widest else decade
    return step * random.randint(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9))
