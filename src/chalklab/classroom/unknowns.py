"""A number that students must find: a parameter, or one entry inside a list parameter."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, cast

from chalklab.authoring.entries import Steps, find_entry, parameter, with_entries
from chalklab.authoring.params import plain_data
from chalklab.authoring.part_values import by_name, part_lists
from chalklab.authoring.scene import Scene
from chalklab.authoring.units import to_number
from chalklab.errors import InputError, quoted
from chalklab.text.messages import tr


class Unknown(NamedTuple):
    steps: Steps
    unit: str
    low: float
    high: float
    whole: bool
    #: Its address, which heads its column in the key.
    name: str = ""

    def draw(self, random: Random) -> float:
        """Evenly over the range, and rounded to about a ten-thousandth of it."""
        if self.whole:
            return random.randint(int(self.low), int(self.high))
        places = 4 - math.floor(math.log10(self.high - self.low) + 1e-9)
        return min(max(round(random.uniform(self.low, self.high), places), self.low), self.high)


def heading(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def unknown(scene: Scene, name: str, span: object, given: bool = False) -> Unknown:
    """From a line of a teacher's file. A `given` has a range too."""
    entry = find_entry(scene, name)
    if not entry.numeric:
        words = tr("{name} is not a number, so it cannot be an unknown.", name=name)
        if given:
            words = tr("{name} is not a number, so it cannot be a given.", name=name)
        if inside := next((leaf.name for leaf in entry.leaves() if leaf.numeric), ""):
            words += " " + tr('Name a number inside it, in quotes: "{name}"', name=inside)
        raise InputError(words)
    name, unit = entry.name, entry.declared.unit
    if not isinstance(span, list) or len(span) != 2:
        problem = tr(
            "{name} must be a range such as [3, 25], not {value}.", name=name, value=quoted(span)
        )
        raise InputError(problem)
    low, high = (to_number(end, unit, name) for end in span)
    if not 0 < high - low < math.inf:
        problem = tr(
            "The range of {name} must rise, as [3, 25] does, not {value}.",
            name=name,
            value=quoted(span),
        )
        raise InputError(problem)
    for end in (low, high):
        entry.declared.convert(end, name)
    if entry.steps[0] in part_lists(scene) and name.lower().startswith(f"{entry.steps[0]}["):
        item = parameter(scene, str(entry.steps[0])).inside()[cast(int, entry.steps[1])]
        name = by_name(item).name + name.removeprefix(item.name)
    return Unknown(entry.steps, unit, low, high, type(entry.value) is int, name)


def with_unknowns(scene: Scene, unknowns: Sequence[Unknown], numbers: Sequence[float]) -> Scene:
    pairs = zip(unknowns, numbers, strict=True)
    return with_entries(scene, {each.steps: number for each, number in pairs})


def hidden_values(
    scene: Scene, unknowns: Sequence[Unknown], numbers: Sequence[float]
) -> dict[str, Any]:
    """The parameters that hold the unknowns, with these numbers in them."""
    values = with_unknowns(scene, unknowns, numbers).values()
    return {str(each.steps[0]): plain_data(values[str(each.steps[0])]) for each in unknowns}
