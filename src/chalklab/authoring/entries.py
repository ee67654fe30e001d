"""Values inside a scene's parameters, and the addresses by which people name them.

`bodies[0].mass` goes by place. `cart.mass` goes by the `name` of an item of any list, and
`cart.table.restitution` by the two names that an item is `between`, in either order.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from chalklab.authoring.params import Param, Part
from chalklab.errors import InputError, choose, quoted
from chalklab.text.messages import tr

#: The way to a value, from its parameter inward: ("parts", 2, "resistance"). A pair of names
#: stands for the item between them, which the list does not have yet.
Steps = tuple[str | int | tuple[str, str], ...]

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Entry:
    """A parameter, or something inside one. `declared` has the kind of this very value."""

    name: str
    steps: Steps
    declared: Param
    value: Any

    @property
    def numeric(self) -> bool:
        if self.value is None:
            return float in get_args(self.declared.kind)
        return isinstance(self.value, int | float) and not isinstance(self.value, bool)

    def field(self, key: str) -> "Entry":
        """One value of the `Part` that it holds."""
        declared, value = self.value.params[key], getattr(self.value, key)
        return Entry(f"{self.name}.{key}", (*self.steps, key), declared, value)

    def item(self, index: int) -> "Entry":
        """One item of the list that it holds."""
        declared = replace(self.declared, kind=_item_kind(self.declared.kind, index))
        return Entry(f"{self.name}[{index}]", (*self.steps, index), declared, self.value[index])

    def inside(self) -> list["Entry"]:
        if isinstance(self.value, Part):
            return [self.field(key) for key in self.value.params]
        count = len(self.value) if isinstance(self.value, tuple) else 0
        return [self.item(index) for index in range(count)]

    def leaves(self) -> Iterator["Entry"]:
        """Every single value in it."""
        if not isinstance(self.value, Part | tuple):
            yield self
        for entry in self.inside():
            yield from entry.leaves()


def _item_kind(kind: Any, index: int) -> Any:
    kinds = get_args(get_args(kind)[0] if get_origin(kind) is UnionType else kind)
    return kinds[0 if kinds[-1] is Ellipsis else index]


def parameter(scene: Part, name: str) -> Entry:
    return Entry(name, (name,), scene.params[name], getattr(scene, name))


def leaves(scene: Part) -> Iterator[Entry]:
    return (leaf for name in scene.params for leaf in parameter(scene, name).leaves())


def lists_with(scene: Part, key: str) -> dict[str, type[Part]]:
    """The list parameters whose items have this entry, and the kind of those items."""
    lists = (each for each in scene.params.values() if get_origin(each.kind) is tuple)
    kinds = {each.name: _item_kind(each.kind, 0) for each in lists}
    return {name: kind for name, kind in kinds.items() if key in getattr(kind, "params", ())}


def named_parts(scene: Part) -> list[Entry]:
    """The items that have names, each under its own."""
    items = (item for key in lists_with(scene, "name") for item in parameter(scene, key).inside())
    names = ((item, item.value.name) for item in items)
    return [replace(item, name=name) for item, name in names if name and isinstance(name, str)]


def find_entry(scene: Part, address: object) -> Entry:
    """One that goes by a part's name is called as it was typed, and any other as it is declared."""
    text = address.strip() if isinstance(address, str) else ""
    first, *rest = re.split(r"(?=[.\[])", text)
    key = _parameter_named(type(scene), first)
    by_name = rest and rest[0][0] == "." and not (key and isinstance(getattr(scene, key), Part))
    if not (by_name and (parts := named_parts(scene))):
        return _walked(parameter(scene, choose("parameter", first or address, scene.params)), rest)
    entry, rest = _part(parts, [first, *rest])
    if _names_a_pair(scene, parts, entry, rest):
        other, rest = _part(parts, [rest[0][1:], *rest[1:]])
        entry = _between(scene, entry.name, other.name)
    return replace(_walked(entry, rest), name=text)


def _parameter_named(kind: type[Part], typed: object) -> str | None:
    return next((name for name in kind.params if name.lower() == str(typed).strip().lower()), None)


def _part(parts: list[Entry], steps: list[str]) -> tuple[Entry, list[str]]:
    """The part that the first steps name, since its name may have dots; and the other steps."""
    names = {part.name.lower() for part in parts}
    counts = range(min(len(steps) - 1, 8), 1, -1)
    count = next((n for n in counts if "".join(steps[:n]).lower() in names), 1)
    name = choose("part", "".join(steps[:count]), [part.name for part in parts])
    found, *others = (part for part in parts if part.name.lower() == name.lower())
    if others:
        raise InputError(tr("Two parts are named {name}.", name=quoted(name)))
    return found, steps[count:]


def _names_a_pair(scene: Part, parts: list[Entry], first: Entry, rest: list[str]) -> bool:
    if not (rest[1:] and rest[0][0] == rest[1][0] == "." and lists_with(scene, "between")):
        return False
    second = rest[0][1:].strip().lower()  # A part may be called "mass".
    return second not in first.value.params or any(p.name.lower() == second for p in parts)


def _between(scene: Part, one: str, other: str) -> Entry:
    key, kind = next(iter(lists_with(scene, "between").items()))
    whole, name, pair = parameter(scene, key), f"{one}.{other}", (min(one, other), max(one, other))
    if (index := _place_of(whole.value, pair)) is not None:
        return replace(whole.item(index), name=name)
    return Entry(name, (key, pair), replace(whole.declared, kind=kind), kind(between=pair))


def _place_of(items: Any, pair: tuple[str, str]) -> int | None:
    def spelling(names: tuple[str, str]) -> list[str]:
        return sorted(name.strip().lower() for name in names)

    return next((n for n, e in enumerate(items) if spelling(e.between) == spelling(pair)), None)


def _walked(entry: Entry, steps: list[str]) -> Entry:
    for step in steps:
        held = entry.value
        if isinstance(held, Part) and step.startswith("."):
            entry = entry.field(
                choose("entry", "_".join(step[1:].split()), held.params, entry.name)
            )
        elif isinstance(held, tuple) and step in (f"[{n}]" for n in range(len(held))):
            entry = entry.item(int(step[1:-1]))
        elif held is None and not entry.numeric:
            raise InputError(tr("{name} has no value yet, so give all of it.", name=entry.name))
        else:
            problem = tr(
                "{name} has no entry {value}. Lists count from [0].",
                name=entry.name,
                value=quoted(step),
            )
            raise InputError(problem)
    return entry


def with_entries(scene: P, values: Mapping[Steps, Any]) -> P:
    changes: dict[str, Any] = {}
    for (first, *rest), value in values.items():
        whole = parameter(scene, name := str(first))
        changes[name] = _put(replace(whole, value=changes.get(name, whole.value)), rest, value)
    return scene.changed(**changes)


def _put(entry: Entry, steps: list[Any], value: Any) -> Any:
    """What the entry holds, once the value is at the end of these steps inside it."""
    if not steps:
        return entry.declared.convert(value, entry.name)
    (step, *rest), held = steps, entry.value
    if isinstance(step, str):
        return held.changed(**{step: _put(entry.field(step), rest, value)})
    if isinstance(pair := step, tuple) and (step := _place_of(held, pair)) is None:
        step, held = len(held), (*held, _item_kind(entry.declared.kind, 0)(between=pair))
    new = _put(replace(entry, value=held).item(step), rest, value)
    return (*held[:step], new, *held[step + 1 :])


def is_address(kind: type[Part], name: object) -> bool:
    """Whether it points inside a parameter, which only a scene that has been made can check."""
    return isinstance(name, str) and bool({*name} & {*".["}) and not _parameter_named(kind, name)


def flattened(kind: type[Part], values: Mapping[Any, Any]) -> dict[Any, Any]:
    """TOML reads `cart.mass = 3` as a table `cart`. This gives such values their addresses back."""
    found, waiting = {}, [(name, value, False) for name, value in reversed([*values.items()])]
    while waiting:
        name, value, inner = waiting.pop()
        is_whole = not inner and (is_address(kind, name) or _parameter_named(kind, name))
        if isinstance(value, dict) and value and not is_whole:
            waiting += [(f"{name}.{key}", item, True) for key, item in reversed(value.items())]
        elif name in found:
            raise InputError(tr("{name} is given twice.", name=name))
        else:
            found[name] = value
    return found


def split_values(
    kind: type[Part], values: Mapping[Any, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Whole parameters, under their proper names; and the values that have addresses."""
    addressed = {name: value for name, value in values.items() if is_address(kind, name)}
    return kind.spelled({k: v for k, v in values.items() if k not in addressed}), addressed
