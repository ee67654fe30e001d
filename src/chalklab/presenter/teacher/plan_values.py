"""Which of a scene's values a plan can vary, and over what range to start with."""

import math
from collections.abc import Iterator

from chalklab.authoring.entries import Entry, parameter
from chalklab.authoring.part_values import by_name, part_lists, part_values
from chalklab.runtime.frames import in_panel
from chalklab.runtime.setups import Setup
from chalklab.text.numbers import quantity, typing_unit

#: A longer list, such as a painting's strokes, has no value that a teacher would pick out.
_MOST_ITEMS = 60


def variable_values(setup: Setup) -> Iterator[Entry]:
    """The values that could differ from student to student."""
    scene, build = setup.scene, part_lists(setup.scene)
    inner = list(part_values(scene).values())
    for entry in (parameter(scene, name) for name in scene.params if name not in build):
        if entry.numeric and in_panel(scene, entry.declared.panel):
            yield entry
        elif len(items := entry.inside()) <= _MOST_ITEMS:
            inner += map(by_name, items)
    # A whole number there is a place on a grid. Masses and resistances come before coordinates.
    leaves = (leaf for entry in inner for leaf in entry.leaves() if isinstance(leaf.value, float))
    yield from sorted(leaves, key=lambda leaf: isinstance(leaf.steps[-1], int))


def usual_range(entry: Entry) -> list[str]:
    """To start from: half to one and a half times the present value, as far as is allowed."""
    declared, value = entry.declared, entry.value or 0
    floor, ceiling = declared.slider or declared.limits
    if not floor <= value <= ceiling:
        floor, ceiling = declared.limits
    reach = abs(value) / 2 or (ceiling - floor) / 4 if value or declared.slider else 1
    ends = [max(value - reach, floor), min(value + reach, ceiling)]
    if type(entry.value) is int:
        return [str(math.ceil(ends[0])), str(math.ceil(ends[1]))]
    unit, size = typing_unit(max(map(abs, ends)), declared.unit, declared.shown)
    digits = [2 if floor < end < ceiling else 6 for end in ends]
    return [quantity(e / size, unit, n, unit, trim=True) for e, n in zip(ends, digits, strict=True)]
