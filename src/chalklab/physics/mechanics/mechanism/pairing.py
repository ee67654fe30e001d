"""Which shapes may meet which, and a quick way to pass over those that are far apart."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.mechanics.bodies import RigidBody2D
from chalklab.physics.mechanics.constraints import Contact, Surface
from chalklab.physics.mechanics.friction import Friction
from chalklab.physics.mechanics.mechanism.links import Pin
from chalklab.physics.mechanics.mechanism.poses import WALL, Anchor, PlanePose, dot
from chalklab.physics.mechanics.mechanism.roster import Roster
from chalklab.physics.mechanics.mechanism.touching import Pair, Shape, shape_of
from chalklab.physics.polygons import clipped
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: A particle collides as a disc of this share of the world's size, so as to have a side to be on.
_PARTICLE = 1e-6


def body_shapes(roster: Roster) -> list[Shape]:
    if roster.freedoms.dimensions != 2:
        return []
    return [
        shape_of(n, n, [complex(*each) for each in body._shape.corners], body._shape.rounding)
        if isinstance(body, RigidBody2D)
        else shape_of(n, n, [0j], _PARTICLE * roster.size)
        for n, body in enumerate(roster.bodies)
    ]


def pieces_of(part: int, surface: Surface) -> list[Shape]:
    """Pieces in one straight line become one. Side 0 of each faces up."""
    points: list[complex] = []
    for point in (complex(*each) for each in surface._points.tolist()):
        if points and point == points[-1]:
            continue
        turn = (point - points[-1]) / (points[-1] - points[-2]) if points[1:] else 1j
        if abs(turn.imag) < 1e-12 * turn.real:
            points.pop()
        points.append(point)
    ordered = (sorted(ends, key=lambda end: (-end.real, end.imag)) for ends in pairwise(points))
    return [shape_of(part, WALL, ends) for ends in ordered]


def stopper(part: int, first: Anchor, second: Anchor, room: float) -> Pair:
    """Keeps two points so far apart, as a knot that will not go through a pulley does."""
    ends = sorted((first, second), key=lambda end: end.body)
    a, b = (shape_of(part, end.body, [end.offset], room / 2) for end in ends)
    return Pair(a, b, Friction())


def pairs_of(
    roster: Roster,
    shapes: Sequence[Shape],
    surfaces: Sequence[Surface],
    contacts: Sequence[Contact],
    pins: Sequence[Pin],
) -> list[Pair]:
    pieces = []
    for surface in surfaces:
        name = surface._name or tr("a surface")
        if not (own := pieces_of(roster.enrol(surface, name), surface)):
            raise InputError(tr("The points of {name} are all at the same place.", name=name))
        pieces += own
    laws: dict[frozenset[int], Contact] = {}
    for contact in contacts:
        parts = [roster.part(each) for each in contact._pair]
        names = dict(zip(("one", "other"), (roster.names[part] for part in parts), strict=False))
        if parts and (parts[0] == parts[1] or min(parts) >= roster.count):
            problem = tr("{one} and {other} can never touch, so they can have no contact.", **names)
            raise InputError(problem)
        if frozenset(parts) in laws:
            raise InputError(
                tr("The contact between {one} and {other} is given twice.", **names)
                if parts
                else tr("Give just one Friction or Contact for all the other pairs.")
            )
        laws[frozenset(parts)] = contact
    usual, pairs = laws.get(frozenset(), Contact()), []
    for first, second in _meetings(roster, shapes, pieces, pins):
        law = laws.get(frozenset((first.part, second.part)), usual)
        pairs.append(Pair(first, second, law._friction, law._restitution, law._sticky))
    return pairs


def _meetings(
    roster: Roster, shapes: Sequence[Shape], pieces: Sequence[Shape], pins: Sequence[Pin]
) -> Iterator[tuple[Shape, Shape]]:
    pinned = {frozenset((pin.first.body, pin.second.body)) for pin in pins}
    for a, b in combinations(shapes, 2):
        solid = roster.bodies[a.body] or roster.bodies[b.body]
        if solid and frozenset((a.body, b.body)) not in pinned:
            yield (b, a) if a.radius else (a, b)
    for shape in shapes:
        hinges = [pin for pin in pins if (pin.first.body, pin.second.body) == (shape.body, WALL)]
        for piece in pieces:
            if left := _clear_of_hinges(shape, piece, hinges):
                yield piece, left


def _clear_of_hinges(shape: Shape, piece: Shape, hinges: Sequence[Pin]) -> Shape | None:
    """A beam that is hinged on a wall must be free to turn, so its corners there are cut away."""
    start, span = piece.corners[0], piece.corners[1] - piece.corners[0]
    sides = zip(shape.normals, shape.corners, strict=False)
    width = 2 * min((dot(normal, corner) for normal, corner in sides), default=shape.radius)
    corners = shape.corners
    for pin in hinges:
        place, hinge = pin.second.offset, pin.first.offset
        along = min(max(((place - start) / span).real, 0), 1)
        distance = abs(start + along * span - place)
        if (
            shape.radius or abs(hinge) < width / 4
        ):  # A wheel or a seesaw, with its axle in the wall.
            if distance < width / 20:
                return None
        elif distance < 0.55 * width:
            inward = -hinge / abs(hinge)
            corners = clipped(corners, hinge + min(width, abs(hinge) / 2) * inward, inward)
    distinct = [c for n, c in enumerate(corners) if abs(c - corners[n - 1]) > 1e-6 * width]
    if corners is shape.corners:
        return shape
    return shape_of(shape.part, shape.body, distinct) if distinct[2:] else None


class Pairs(list[Pair]):
    """Each shape is held in a circle round its body's centre, or if it is fixed, round a line."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        super().__init__(pairs)
        self._first = np.array([pair.first.body for pair in pairs], np.int64)
        self._second = np.array([pair.second.body for pair in pairs], np.int64)
        fixed = self._first == WALL
        self._start = fixed * np.array([pair.first.corners[0] for pair in pairs], complex)
        self._span = fixed * np.array([pair.first.corners[-1] for pair in pairs]) - self._start
        firsts = [p.first.radius if p.first.body == WALL else p.first.reach for p in pairs]
        seconds = np.array([pair.second.reach for pair in pairs])
        self._reach = firsts + seconds
        self._near = np.minimum(np.where(fixed, np.inf, firsts), seconds) / 4

    def sorted_out(self, pose: PlanePose, skin: float) -> tuple[list[int], "FarPairs"]:
        """The numbers of those that are near, and the rest."""
        centres = np.array(pose.centre)
        apart = centres[self._second] - centres[self._first] - self._start
        along = (apart * self._span.conj()).real / (np.abs(self._span) ** 2 + 1e-300)
        nearest = along.clip(0, 1) * self._span
        distance = np.abs(apart - nearest)
        far = distance - self._reach > self._near + 4 * skin
        facing = (apart - nearest)[far].conj() / distance[far]
        least = ((self._start + nearest)[far] * facing).real + self._reach[far]
        rest = FarPairs(self._first[far], self._second[far], facing, least)
        return np.flatnonzero(~far).tolist(), rest


class FarPairs:
    """Each has a line between its two circles. They cannot meet until one crosses it."""

    def __init__(self, first: Array, second: Array, facing: Array, least: Array) -> None:
        self._first, self._second, self._facing, self._least = first, second, facing, least

    def gaps(self, coordinates: Array) -> Array:
        centres = np.append(coordinates[:, 0] + 1j * coordinates[:, 1], 0)
        return ((centres[self._second] - centres[self._first]) * self._facing).real - self._least
