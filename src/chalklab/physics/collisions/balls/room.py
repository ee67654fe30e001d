"""Where there is room for a ball, among obstacles, ropes and other balls."""

import math
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.collisions.balls.records import OBSTACLE
from chalklab.physics.collisions.balls.shapes import Block
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr_count

#: In radii: how far apart the places are that a ball may be moved to, and how far each is jittered
#: so that balls do not balance on one another.
_SPACING, _JITTER = 2.1, 0.03
_MOST_PLACES = 4_000_000


def obstacle_rows(blocks: tuple[Block, ...]) -> Array:
    return np.array([block.row() for block in blocks], OBSTACLE)


def clearance(blocks: tuple[Block, ...], points: Array) -> Array:
    """How far each point is from the nearest block. It is negative inside one."""
    from chalklab.physics.collisions.balls.obstacles import clearances

    distances = np.full(len(points), math.inf)
    clearances(obstacle_rows(blocks), np.ascontiguousarray(points), distances)
    return distances


def along(beads: Array, radius: float) -> tuple[Block, ...]:
    """The space that a rope's links take up."""
    return tuple(
        Block(
            tuple((a + b) / 2),
            (math.dist(a, b) + 2 * radius, 2 * radius),
            math.atan2(*(b - a)[::-1]),
            radius,
        )
        for a, b in pairwise(beads)
    )


class Room(NamedTuple):
    """The inside of a box, less its `solids`."""

    width: float
    height: float
    solids: tuple[Block, ...]

    def places_for(self, moved: Array, others: Array, near: tuple[Block, ...]) -> Array:
        """A clear place for each of the `moved` balls, close to the blocks that they are `near`.

        The places lie on a square grid, which is widened until enough of them are clear.
        """
        if not len(moved):
            return np.empty((0, 2))
        radius = float(moved["radius"].max())
        points, spacing = np.stack([moved["x"], moved["y"]], axis=1), _SPACING * radius
        least = np.full(2, spacing / 2)
        most, reach = (self.width, self.height) - least, 4 * spacing
        while True:
            low = np.maximum(points.min(axis=0) - reach, least)
            high = np.minimum(points.max(axis=0) + reach, most)
            columns, rows = np.maximum((high - low) // spacing + 1, 0).astype(np.int64).tolist()
            clear = _clear_of_balls(
                others, low, spacing, (columns, rows), (1 + 2 * _JITTER) * radius
            )
            places = low + spacing * np.argwhere(clear)
            places += _JITTER * radius * np.random.default_rng(0).uniform(-1, 1, places.shape)
            places = places[clearance(self.solids, places) >= radius]
            if len(places) >= len(moved):
                break
            if ((low == least) & (high == most)).all() or columns * rows > _MOST_PLACES:
                raise InputError(
                    tr_count(
                        "There is no room to move {count:,} ball out of the way. "
                        "Clear the balls first.",
                        "There is no room to move {count:,} balls out of the way. "
                        "Clear the balls first.",
                        len(moved),
                    )
                )
            reach *= 2
        places = places[np.argsort(clearance(near, places), kind="stable")[: len(moved)]]
        # They keep their order from left to right.
        ranks = np.argsort(np.argsort(points[:, 0], kind="stable"))
        return places[np.argsort(places[:, 0], kind="stable")[ranks]]


def _clear_of_balls(
    balls: Array, corner: Array, spacing: float, shape: tuple[int, int], radius: float
) -> Array:
    """For each point of a grid, whether a ball of this radius would touch none of these."""
    clear = np.ones(shape, bool)
    centres = (np.stack([balls["x"], balls["y"]], axis=1) - corner) / spacing
    reaches = (balls["radius"] + radius) / spacing
    inside = ((centres > -reaches[:, None]) & (centres < shape + reaches[:, None])).all(axis=1)
    for span in np.unique(np.ceil(reaches[inside])).astype(np.int64).tolist():
        alike = inside & (np.ceil(reaches) == span)
        centre, reach = centres[alike], reaches[alike]
        for offset in product(range(1 - span, span + 1), repeat=2):
            node = np.floor(centre).astype(np.int64) + offset
            on_grid = ((node >= 0) & (node < shape)).all(axis=1)
            column, row = node[on_grid & (np.hypot(*(node - centre).T) < reach)].T
            clear[column, row] = False
    return clear
