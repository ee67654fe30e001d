"""Where a new rope's beads start: a link apart, and clear of each other and of all that is solid.

Beads that started in an overlap would be pushed out of it, with energy that came from nowhere.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.collisions.balls.room import clearance
from chalklab.physics.collisions.balls.shapes import Block, Chain
from chalklab.physics.vectors import Array, length
from chalklab.text.messages import tr, tr_later

MOST_LINKS = 10_000
#: In radii. A rope that comes nearer than this to something solid counts as passing through it.
_NEAREST = 0.5
#: In radii: the least that a bead is thinned to, since small things need short substeps.
_THINNEST = 0.25


class Beads(NamedTuple):
    position: Array
    radius: Array


def lay(chain: Chain, solids: tuple[Block, ...]) -> Beads:
    """At rest if the rope can hang freely, and else folded up, ready to fall.

    Where no shape has room for whole beads, those that are in the way are made thinner.
    """
    if chain.length < 2 * chain.spacing:
        raise InputError(tr("That rope is too short. Put its ends farther apart."))
    if chain.links > MOST_LINKS:
        words = tr_later("A rope may have 10,000 links, and that one needs {count:,}.")
        raise InputError(tr(words, count=chain.links))
    fitted = []
    # An anchor may sit on a wall, or just inside it.
    if (clearance(solids, np.array([chain.start, chain.end], float)) > -chain.spacing).all():
        # The plain zigzag is the last resort of a free end that cannot be moved clear.
        shapes = [*map(_shapes, _with_free_end_clear(chain, solids)), [chain.zigzag()]]
        for shape in itertools.chain(*shapes):
            if (room := _room(chain, shape, solids)) is None:
                continue
            if room.min() > (1 - 1e-9) * chain.radius:
                return Beads(shape, np.full(len(shape), chain.radius))
            fitted.append(Beads(shape, room))
    if not fitted:
        raise InputError(tr("That rope would pass through an obstacle or a wall. Move its ends."))
    shape, room = max(fitted, key=lambda beads: beads.radius.min())
    return Beads(shape, np.maximum(room, _THINNEST * chain.radius))


def _with_free_end_clear(chain: Chain, solids: tuple[Block, ...]) -> list[Chain]:
    """The rope as it is, unless its free end overlaps something. That is then moved each way."""
    if not chain.end_mass:
        return [chain]
    reaches = np.linspace(0, 2 * (chain.spacing + chain.radius), 129)
    ends = _points(np.outer(reaches, np.exp(2j * np.pi * np.arange(8) / 8)).ravel()) + chain.end
    spans = length(ends - chain.start)
    fits = (clearance(solids, ends) >= chain.radius) & (spans >= 2 * chain.radius)
    fits &= spans <= chain.length * (1 + 1e-12)
    if fits[0]:
        return [chain]
    _, nearest = np.unique(np.flatnonzero(fits) % 8, return_index=True)
    return [
        replace(chain, end=(x, y), slack=max(chain.length / math.dist(chain.start, (x, y)) - 1, 0))
        for x, y in ends[fits][np.sort(nearest)].tolist()
    ]


def _shapes(chain: Chain) -> Iterator[Array]:
    """Ways to lay a rope between its ends, the most natural first."""
    hanging = None if chain.end_mass else chain.hanging()
    if hanging is not None:
        yield hanging
        yield from _loops(chain)  # The strands may hang too close together.
    yield chain.zigzag()
    if hanging is None and not chain.end_mass:
        yield from _loops(chain)
    for turns in _patterns(chain):
        yield from _bent(chain, turns)


def _patterns(chain: Chain) -> Iterator[Array]:
    """How far each link is turned, from -1 to 1: in waves, or round one lopsided bend."""
    yield from _waves(chain.links)
    # Straight stretches at the ends let the waves begin away from a wall.
    for straight in sorted({1, max(chain.links // 12, 1)}):
        yield from (np.pad(turns, straight) for turns in _waves(chain.links - 2 * straight))
    middles = (np.arange(chain.links) + 0.5) / chain.links
    for bend, sharpness in itertools.product(np.arange(1, 12) / 12, (2, 6)):
        yield np.clip(sharpness * (middles - bend), -1, 1)


def _waves(links: int) -> Iterator[Array]:
    """Ever fewer and wider waves, to both sides of the straight line and to one."""
    count = links // 2
    while count:
        phase = np.pi * count * (np.arange(links) + 0.5) / links
        one_sided = np.sin(2 * phase)
        one_sided[[0, -1]] = 1, -1  # It steps away from the wall that its anchors may be on.
        for turns in (np.cos(phase), one_sided):
            yield turns
            yield np.clip(3 * turns, -1, 1)  # Squarer waves do not bulge past the anchors.
        count = count * 2 // 3


def _loops(chain: Chain) -> Iterator[Array]:
    """Down from the higher end, round a tight bend or a wider one, and up to the lower end."""
    link = chain.length / chain.links
    span, drop = chain.links / (1 + chain.slack), (chain.start[1] - chain.end[1]) / link
    for links_in_bend in (2, 4):
        # The bend sets the two strands side by side, which uses up some of the span.
        longer_by = min(abs(drop), math.sqrt(max(span**2 - (0.75 * links_in_bend) ** 2, 0)))
        bend = (chain.links + math.copysign(longer_by, drop)) / 2
        turns = np.clip((np.arange(chain.links) + 0.5 - bend) * 2 / links_in_bend, -1, 1)
        for shape in _bent(chain, turns):
            if shape[:, 1].mean() < shape[[0, -1], 1].mean():  # Else it would stand on its head.
                yield shape


def _bent(chain: Chain, turns: Array) -> list[Array]:
    """The rope with each link turned by `turns` × an angle, and its mirror image, the lower first.

    Bisection finds the least angle that brings the ends as close as they should be. Places are
    complex numbers here, so that one product turns the whole rope to lie between its ends.
    """

    def too_long(angle: float) -> bool:
        return bool(abs(np.exp(1j * angle * turns).sum()) * (1 + chain.slack) > chain.links)

    step = math.pi / 16
    high = next((step * n for n in range(1, 17) if not too_long(step * n)), None)
    if high is None or not chain.slack:
        return []
    low = high - step
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (middle, high) if too_long(middle) else (low, middle)
    path = np.append(0, np.exp(1j * high * turns).cumsum())
    path, start, end = path / path[-1], complex(*chain.start), complex(*chain.end)
    shapes = [_points(start + (end - start) * side) for side in (path, path.conj())]
    return sorted(shapes, key=lambda shape: shape[:, 1].sum())


def _points(places: Array) -> Array:
    return np.stack([places.real, places.imag], axis=1)


def _room(chain: Chain, shape: Array, solids: tuple[Block, ...]) -> Array | None:
    """The radius that each bead has room for, or None if the rope passes through a solid."""
    # The links beside the ends are not tested, since those may be on a wall.
    inner = np.linspace(shape[1:-2], shape[2:-1], 4).reshape(-1, 2)
    if (clearance(solids, np.vstack([shape[1:-1], inner])) <= _NEAREST * chain.radius).any():
        return None
    room = np.minimum(clearance(solids, shape), chain.radius)
    room[[0] if chain.end_mass else [0, -1]] = chain.radius
    for first, second in _near_pairs(shape, 2 * chain.radius):
        apart = abs(first - second)
        meet = (apart > 1) & ((apart < chain.links) | bool(chain.end_mass))
        half = length(shape[first[meet]] - shape[second[meet]]) / 2
        for beads in (first[meet], second[meet]):
            room[beads] = np.minimum(room[beads], half)
    return room


def _near_pairs(points: Array, reach: float) -> Iterator[tuple[Array, Array]]:
    """Sets of pairs that hold all those within `reach`, found by sorting the points along a line.

    The line is askew, since ropes tend to be level or upright.
    """
    along = points @ (math.cos(1), math.sin(1))
    order = np.argsort(along)
    along = along[order]
    for gap in range(1, len(points)):
        near = np.flatnonzero(along[gap:] - along[:-gap] < reach)
        if not len(near):
            return
        yield order[near], order[near + gap]
