"""A whole build as it starts: its parts by name, and where each of them is."""

import cmath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import count, pairwise
from typing import Any, NamedTuple, Self

from chalklab.errors import InputError, quoted
from chalklab.physics.mechanics.string_paths import headings_along, side_passed
from chalklab.physics.vectors import Point
from chalklab.scenes.mechanics.workbench.parts import (
    Body,
    Contact,
    End,
    Force,
    Hinge,
    Named,
    Pulley,
    Rod,
    Spring,
    String,
    Surface,
)
from chalklab.text.messages import tr

#: The list that holds each kind of part, in the order in which `selected` counts through them.
LISTS: dict[type[Named], str] = {
    Body: "bodies",
    Surface: "surfaces",
    Pulley: "pulleys",
    String: "strings",
    Rod: "rods",
    Spring: "springs",
    Hinge: "hinges",
    Force: "forces",
}
_NAME = re.compile(r"[^\W\d](?:[\w -]{0,38}\w)?")


def check_name(name: str) -> None:
    """It has to fit inside the name of a readout, as in x(cart)."""
    if not _NAME.fullmatch(name):
        problem = tr(
            "{name} cannot be a part's name. Start with a letter, and use up to 40 letters, "
            "digits, spaces, - and _.",
            name=quoted(name),
        )
        raise InputError(problem)


def pair_of(place: complex) -> Point:
    """Rounded, so that a build which was snapped to a grid is saved in round numbers."""
    return float(f"{place.real:.13g}") + 0.0, float(f"{place.imag:.13g}") + 0.0


class Side(NamedTuple):
    """A straight piece of a surface, or one side of a body. Its outside is on its right."""

    owner: str
    start: complex
    end: complex

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def along(self) -> complex:
        return (self.end - self.start) / self.length

    @property
    def normal(self) -> complex:
        return -1j * self.along

    def measure(self, place: complex) -> tuple[float, float]:
        """How far along it a place is, and how far out from it."""
        local = (place - self.start) / self.along
        return local.real, -local.imag

    def nearest(self, place: complex) -> complex:
        along = min(max(self.measure(place)[0], 0), self.length)
        return self.start + along * self.along

    def distance(self, place: complex) -> float:
        return abs(self.nearest(place) - place)


def sides_through(owner: str, points: Sequence[complex]) -> list[Side]:
    return [Side(owner, start, end) for start, end in pairwise(points) if start != end]


def sides_of(body: Body) -> list[Side]:
    """A disc has none."""
    return sides_through(body.name, [*body.outline, body.outline[0]])


class Moved(NamedTuple):
    """How a body has moved since the start: a turn about the origin, and then a shift."""

    turn: complex = 1
    shift: complex = 0

    def __call__(self, place: complex) -> complex:
        return self.turn * place + self.shift

    def undone(self, place: complex) -> complex:
        """Where the point of the body that is now at this place began."""
        return (place - self.shift) / self.turn


@dataclass(frozen=True)
class Layout:
    bodies: tuple[Body, ...] = ()
    surfaces: tuple[Surface, ...] = ()
    pulleys: tuple[Pulley, ...] = ()
    strings: tuple[String, ...] = ()
    rods: tuple[Rod, ...] = ()
    springs: tuple[Spring, ...] = ()
    hinges: tuple[Hinge, ...] = ()
    forces: tuple[Force, ...] = ()
    contacts: tuple[Contact, ...] = ()

    def lists(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def parts(self) -> list[Any]:
        return [part for name in LISTS.values() for part in getattr(self, name)]

    @property
    def links(self) -> tuple[Rod, ...]:
        """All that has two ends."""
        return (*self.strings, *self.rods, *self.springs)

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        return {part.name.lower(): part for part in self.parts}

    def find(self, name: str | None, kind: Any = Named) -> Any:
        """In any letter case. None, if there is no such part of that kind."""
        found = self._by_name.get((name or "").strip().lower())
        return found if isinstance(found, kind) else None

    def index(self, part: Named) -> int:
        return next(n for n, each in enumerate(self.parts) if each is part)

    def check_names(self) -> None:
        for part in self.parts:
            check_name(part.name)
            if self.find(part.name) is not part or sum(each is part for each in self.parts) > 1:
                raise InputError(tr("Two parts are named {name}.", name=quoted(part.name)))

    def free_name(self, stem: str) -> str:
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if not self.find(name))

    def with_names(self) -> Self:
        """A part that has none is named for its kind."""
        named = self
        for part in self.parts:
            if not part.name:
                named = named.swapped(
                    part, part.changed(name=named.free_name(type(part).__name__.lower()))
                )
        return named

    def added(self, part: Any) -> Self:
        name = LISTS.get(type(part), "contacts")
        return replace(self, **{name: (*getattr(self, name), part)})

    def swapped(self, old: Any, *new: Any) -> Self:
        name = LISTS.get(type(old), "contacts")
        items = getattr(self, name)
        index = next(n for n, each in enumerate(items) if each is old)
        return replace(self, **{name: (*items[:index], *new, *items[index + 1 :])})

    def contact(self, one: str, other: str) -> Contact | None:
        pair = {one.lower(), other.lower()}
        return next((c for c in self.contacts if {n.lower() for n in c.between} == pair), None)

    def place(self, end: End, moved: Mapping[str, Moved] = {}) -> complex:
        body = self.find(end.body, Body)
        start = complex(*end.at) if end.at else body.centre if body else 0j
        return moved[body.name](start) if body and moved else start

    def bends(
        self, link: Rod, moved: Mapping[str, Moved] = {}
    ) -> tuple[list[complex], list[float]]:
        """Its ends and the centres of its pulleys, each with its signed radius."""
        pulleys = [p for name in getattr(link, "over", ()) if (p := self.find(name, Pulley))]
        ends = [link.ends[0], *(p.axle for p in pulleys), link.ends[1]]
        first = [self.place(end) for end in ends]
        radii = [side_passed(*first[n : n + 3]) * p.radius for n, p in enumerate(pulleys)]
        return [self.place(end, moved) for end in ends], [0.0, *radii, 0.0]

    def lines(self, link: Rod, moved: Mapping[str, Moved] = {}) -> list[tuple[complex, complex]]:
        """Its straight stretches, from rim to rim."""
        centres, radii = self.bends(link, moved)
        rims = [-1j * cmath.rect(1, heading) for heading in headings_along(centres, radii)]
        return [
            (centres[n] + radii[n] * rim, centres[n + 1] + radii[n + 1] * rim)
            for n, rim in enumerate(rims)
        ]

    def path_length(self, link: Rod) -> float:
        centres, radii = self.bends(link)
        turns = pairwise(headings_along(centres, radii))
        wraps = sum(radius * (b - a) for radius, (a, b) in zip(radii[1:], turns, strict=False))
        return wraps + sum(abs(end - start) for start, end in self.lines(link))

    def fixed_sides(self) -> Iterator[Side]:
        """Both faces of every surface."""
        for surface in self.surfaces:
            for side in sides_through(surface.name, [complex(*each) for each in surface.points]):
                yield from (side, Side(side.owner, side.end, side.start))

    def sides(self, but: str = "") -> Iterator[Side]:
        """Those that are fixed, and those of every body but one."""
        yield from self.fixed_sides()
        for body in self.bodies:
            if body.name != but:
                yield from sides_of(body)
