"""A number in a set-up that a fit varies: `gravity`, or `cart.mass` inside a list."""

import math

import numpy as np

from chalklab.authoring.entries import Entry
from chalklab.authoring.params import Part
from chalklab.errors import InputError
from chalklab.text.messages import tr


class Free:
    """A free parameter. The search moves its place, asinh(value / size), which is about 1 whether
    the value is 1e-19 or 1e30, goes by ratios when it is large, and can still pass through zero.
    """

    def __init__(self, entry: Entry) -> None:
        _check_continuous(entry)
        self.name, self.steps, self.declared = entry.name, entry.steps, entry.declared
        self.unit = self.declared.unit
        low, high = self.declared.limits
        start = abs(entry.value)
        reach = max(map(abs, self.declared.slider or (0.0,)))
        self.size: float = max(start, min(0.01 * reach, 1e3 * start)) or 0.1 * reach or 1.0
        if low > 0:
            self.size = max(low, 1e-9 * start)
        elif low == 0 and start:
            self.size /= 10
        self.start = self.place(entry.value)
        self.low, self.high = max(self.place(low), -200), min(self.place(high), 200)

    def place(self, value: float) -> float:
        return math.asinh(value / self.size)

    def value(self, place: float) -> float:
        low, high = self.declared.limits
        return min(max(self.size * math.sinh(place), low), high)

    def slope(self, place: float) -> float:
        return self.size * math.cosh(place)

    def guesses(self) -> list[float]:
        """Other places to start from: along its slider, and either side of the first guess."""
        ends = [self.place(end) for end in self.declared.slider or ()]
        along = np.linspace(ends[0], ends[1], 6).tolist() if ends else []
        near = [self.start + step for step in (-5, -2, -0.7, -0.2, 0.2, 0.7, 2, 5)]
        return [place for place in near + along if self.low <= place <= self.high]


def _check_continuous(entry: Entry) -> None:
    name, value = entry.name, entry.value
    if isinstance(value, float):
        return
    if isinstance(value, tuple | Part):
        inner = value[0] if isinstance(value, tuple) and value else value
        numbers = inner.values() if isinstance(inner, Part) else {}
        key = next((f".{key}" for key, item in numbers.items() if isinstance(item, float)), "")
        example = name + "[0]" * isinstance(value, tuple) + key
        problem = tr(
            "{name} holds several values. Free one of them, as in {example}.",
            name=name,
            example=example,
        )
        raise InputError(problem)
    if value is None and entry.numeric:
        raise InputError(tr("{name} has no value to start from. Give it a first guess.", name=name))
    if entry.numeric:
        problem = tr("{name} is a whole number, so it cannot be varied smoothly.", name=name)
    else:
        problem = tr("{name} is not a number, so it cannot be varied smoothly.", name=name)
    raise InputError(problem + " " + tr("Try each value in turn."))
