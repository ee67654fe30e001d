"""A mechanism's mode: all that only an event can change, and how the state keeps it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from chalklab.physics.mechanics.mechanism.assembly import Assembly
from chalklab.physics.mechanics.mechanism.links import Floor, Pin, Weld
from chalklab.physics.mechanics.mechanism.poses import WALL, Anchor
from chalklab.physics.mechanics.mechanism.touching import Feature
from chalklab.physics.model import State

#: The number of a pair of shapes, and where they touch.
ContactPoint = tuple[int, Feature]


class Mode(NamedTuple):
    #: The numbers of the limits that are closed: the taut strands of string.
    limits: tuple[int, ...] = ()
    contacts: tuple[ContactPoint, ...] = ()
    #: By pair: `STUCK`, or how it slides.
    grips: Mapping[int, int] = {}
    #: By pair, those that have stuck together. By limit, the bodies that have landed for good.
    welds: Mapping[int, Weld] = {}
    landed: Mapping[int, Pin] = {}
    #: Those of each load.
    switches: tuple[tuple[bool, ...], ...] = ()
    #: How many of its equations are not repeats, if that is known.
    rank: int | None = None
    #: Whether all is at rest and in balance, so that nothing can change until a load does.
    still: bool = False


def write_mode(assembly: Assembly, mode: Mode, state: State) -> None:
    contacts = [(pair, *feature, mode.grips.get(pair, 0)) for pair, feature in mode.contacts]
    welds = [
        (
            pair,
            weld.angle,
            *np.array([weld.first.offset, weld.second.offset, weld.normal]).view(float),
        )
        for pair, weld in mode.welds.items()
    ]
    components, dimensions = assembly.freedoms.components, assembly.freedoms.dimensions
    landed = [(limit, *components(pin.second.offset)) for limit, pin in mode.landed.items()]
    state["limits"] = np.array(mode.limits, np.int64)
    state["contacts"] = np.array(contacts, np.int64).reshape(-1, 6)
    state["welds"] = np.array(welds, float).reshape(-1, 8)
    state["landed"] = np.array(landed, float).reshape(-1, 1 + dimensions)
    state["switches"] = np.array([on or (True, True) for on in mode.switches], bool).reshape(-1, 2)
    state["still"] = np.array(mode.still)
    state["rank"] = np.array(-1 if mode.rank is None else mode.rank, np.int64)


def read_mode(assembly: Assembly, state: State) -> Mode:
    contacts, welds, landed = state["contacts"].tolist(), {}, {}
    for row in state["welds"]:
        first, second, normal = row[2:].view(complex).tolist()
        welds[int(row[0])] = weld_of(assembly, int(row[0]), first, second, normal, float(row[1]))
    for row in state["landed"]:
        landed[int(row[0])] = landing_of(assembly, int(row[0]), assembly.freedoms.vector(row[1:]))
    return Mode(
        tuple(state["limits"].tolist()),
        tuple([(row[0], Feature(*row[1:5])) for row in contacts]),
        {row[0]: row[5] for row in contacts},
        welds,
        landed,
        tuple(map(tuple, state["switches"].tolist())),
        None if (rank := int(state["rank"])) < 0 else rank,
        bool(state["still"]),
    )


def weld_of(
    assembly: Assembly, pair: int, first: complex, second: complex, normal: complex, angle: float
) -> Weld:
    """Its first body is the pair's second, which can move."""
    base, other = assembly.pairs[pair][:2]
    turns = any(assembly.freedoms.turns[shape.body] for shape in (base, other))
    ends = Anchor(other.body, first), Anchor(base.body, second)
    return Weld(other.part, *ends, normal, angle, other.reach if turns else 0.0)


def landing_of(assembly: Assembly, limit: int, place: object) -> Pin:
    floor = assembly.limits[limit]
    assert isinstance(floor, Floor)
    return Pin(floor.part, floor.centre, Anchor(WALL, place), assembly.freedoms.axes)
