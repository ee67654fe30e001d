"""The numbers in a set-up that a fit can vary: `gravity`, or `bodies[1].mass` inside a list."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from chalklab.authoring.params import Param, Part, plain_data
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError, choose, quoted
from chalklab.text.messages import tr

Steps = tuple[str | int, ...]


@dataclass(frozen=True)
class Entry:
    """A parameter, or one item of it, and the way there from the scene."""

    steps: Steps
    declared: Param
    value: Any

    @property
    def name(self) -> str:
        return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in self.steps)[1:]

    @property
    def numeric(self) -> bool:
        if self.value is None:
            return float in get_args(self.declared.kind)
        return isinstance(self.value, int | float) and not isinstance(self.value, bool)


def find_entry(scene: Scene, name: object) -> Entry:
    text = name.strip() if isinstance(name, str) else ""
    first, *rest = re.split(r"(?=[.\[])", text)
    key = choose("parameter", first or name, scene.params)
    entry = Entry((key,), scene.params[key], getattr(scene, key))
    for step in rest:
        held = entry.value
        if isinstance(held, Part) and step.startswith("."):
            key = choose("entry", step[1:], held.params, entry.name)
            entry = Entry((*entry.steps, key), held.params[key], getattr(held, key))
        elif isinstance(held, tuple) and step in (f"[{n}]" for n in range(len(held))):
            index = int(step[1:-1])
            entry = Entry((*entry.steps, index), entry.declared, held[index])
        else:
            problem = tr(
                "{name} has no entry {value}. Lists count from [0].",
                name=entry.name,
                value=quoted(step),
            )
            raise InputError(problem)
    return entry


def with_entries(scene: Scene, values: Mapping[Steps, Any]) -> Scene:
    changes: dict[Any, Any] = {s[0]: plain_data(getattr(scene, str(s[0]))) for s in values}
    for steps, value in values.items():
        holder: Any = changes
        for step in steps[:-1]:
            holder = holder[step]
        holder[steps[-1]] = value
    return scene.changed(**changes)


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
