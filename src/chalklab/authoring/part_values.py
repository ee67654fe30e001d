"""A build of named parts as one flat table: {"cart.mass": 2, "cart.table.restitution": 0, ...}.

The table leaves out text, which says what the parts are and what is tied to what.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any, get_args

from chalklab.authoring.entries import (
    Entry,
    Steps,
    lists_with,
    named_parts,
    parameter,
    with_entries,
)
from chalklab.authoring.params import Part
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError


def part_lists(scene: Scene) -> list[str]:
    """The parameters that hold the build. There are none unless some part has a name."""
    if scene._listed_by_place or not named_parts(scene):
        return []
    return list(lists_with(scene, "name") | lists_with(scene, "between"))


def part_values(scene: Scene, but: Collection[Steps] = ()) -> dict[str, Entry]:
    """A vector is one value, unless one of its numbers is to be left out."""

    def values(entry: Entry) -> Iterator[Entry]:
        depth = len(entry.steps)
        if entry.steps in but:
            return
        if _is_plain(entry.declared.kind) and all(s[:depth] != entry.steps for s in but):
            yield entry
        else:
            for inner in entry.inside():
                yield from values(inner)

    items = (item for name in part_lists(scene) for item in parameter(scene, name).inside())
    return {entry.name: entry for item in items for entry in values(by_name(item))}


def by_name(item: Entry) -> Entry:
    """An item of a list, under its name or its pair of names if it has either."""
    name = getattr(item.value, "name", "") or ".".join(getattr(item.value, "between", ()))
    return replace(item, name=name or item.name)


def _is_plain(kind: Any) -> bool:
    is_part = isinstance(kind, type) and issubclass(kind, Part)
    return kind is not str and not is_part and all(map(_is_plain, get_args(kind)))


def value_at(scene: Scene, steps: Steps) -> Any:
    def inward(held: Any, step: Any) -> Any:
        return getattr(held, step) if isinstance(step, str) else held[step]

    return reduce(inward, steps, scene)


def changed_parts(old: Scene, new: Scene, table: dict[str, Entry]) -> dict[str, Any] | None:
    """The values in the table that turn one build into the other, or None if they cannot."""
    with suppress(IndexError, TypeError, InputError):
        wanted = {name: value_at(new, entry.steps) for name, entry in table.items()}
        changes = {k: v for k, v in wanted.items() if v != value_at(old, table[k].steps)}
        made = with_entries(old, {table[name].steps: value for name, value in changes.items()})
        if all(getattr(made, name) == getattr(new, name) for name in part_lists(old)):
            return changes
    return None
