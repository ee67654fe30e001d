"""Discs that lean on one another: normal forces (College Physics 2e §4.5), and overlap.

A normal force is as large as it must be to keep two surfaces from closing, and can only push. In a
heap each depends on all the others, so they are found together.
"""

from functools import lru_cache
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from chalklab.physics.collisions.discs.impacts import WALL_NORMALS, Pair
from chalklab.physics.vectors import Array, cross, dot, length

_WALL_NORMALS = np.array([(normal.real, normal.imag) for normal in WALL_NORMALS])
_STILL, _FLAT = np.zeros((4, 2)), np.full(4, np.inf)
#: A heap can have more contacts than it needs. This much softness shares the load among them.
_SOFTNESS = 1e-10


class Contacts(NamedTuple):
    """Pairs that might touch, a row each. A `second` below zero is a wall."""

    first: Array
    second: Array
    gap: Array
    #: From the first toward the second.
    normal: Array

    @classmethod
    def within(cls, reach: float, position: Array, radius: Array, walls: list[float]) -> Self:
        first, second, touching = _every_pair(radius.astype(float, copy=False).tobytes())
        apart = position.take(second, 0) - position.take(first, 0)
        x, y = (apart * apart).T
        # Most pairs are far apart, which is quick to see.
        (close,) = (np.sqrt(x + y) <= touching + reach).nonzero()
        first, second, apart = first[close], second[close], apart.take(close, 0)
        distance = length(apart)
        gap = distance - radius[first] - radius[second]
        (near,) = (gap <= reach).nonzero()
        normal = apart / np.maximum(distance, 1e-300)[:, None]
        if not distance.all():
            normal[distance == 0] = 0, 1
        clearance = walls - position @ _WALL_NORMALS.T - radius[:, None]
        disc, wall = (clearance <= reach).nonzero()
        return cls(
            np.concatenate([first[near], disc]),
            np.concatenate([second[near], wall - 4]),
            np.concatenate([gap[near], clearance[disc, wall]]),
            np.concatenate([normal.take(near, 0), _WALL_NORMALS.take(wall, 0)]),
        )

    def only(self, chosen: Array) -> "Contacts":
        return self if chosen.all() else Contacts(*[column[chosen] for column in self])

    def joined_to(self, discs: list[int]) -> "Contacts":
        """The contacts that lead, from disc to disc, to any of these."""
        reached, pairs = set(discs), self.pairs()
        while True:
            found = [first in reached or second in reached for first, second in pairs]
            further = {disc for pair in compress(pairs, found) for disc in pair if disc >= 0}
            if further <= reached:
                return self.only(np.array(found, bool))
            reached |= further

    def pairs(self) -> list[Pair]:
        return list(zip(self.first.tolist(), self.second.tolist(), strict=True))

    def relative(self, vectors: Array) -> Array:
        """The first's velocity, or acceleration, as seen from the second."""
        return vectors.take(self.first, 0) - np.concatenate([vectors, _STILL]).take(self.second, 0)

    def closing(self, vectors: Array) -> Array:
        return dot(self.relative(vectors), self.normal)

    def centripetal(self, velocity: Array, radius: Array) -> Array:
        """The acceleration v²/r that keeps one disc sliding round another (§6.2)."""
        spacing = radius[self.first] + np.concatenate([radius, _FLAT])[self.second]
        return cross(self.relative(velocity), self.normal) ** 2 / spacing

    def response(self, mass: Array) -> tuple[Array, Array]:
        """What a unit push at each contact does: to every disc, and to every contact's opening.

        The first has a row for each contact, with each disc's x and y in turn.
        """
        rows = np.arange(len(self.gap))
        push = np.zeros((len(rows), len(mass) + 4, 2))
        push[rows, self.first], push[rows, self.second] = -self.normal, self.normal
        on_discs = push[:, :-4].reshape(len(rows), 2 * len(mass))
        moves = on_discs / mass.repeat(2)
        compliance = moves.dot(on_discs.T)
        compliance[rows, rows] *= 1 + _SOFTNESS
        return moves, compliance


@lru_cache(maxsize=8)
def _every_pair(radii: bytes) -> tuple[Array, Array, Array]:
    """With a little over the distance at which they touch."""
    radius = np.frombuffer(radii)
    first, second = np.triu_indices(len(radius), 1)
    return first, second, 1.001 * (radius[first] + radius[second])


def among(compliance: Array, chosen: Array) -> Array:
    return compliance.compress(chosen, 0).compress(chosen, 1)


def solve_contacts(compliance: Array, closing: Array, guess: Array) -> Array:
    """The least pushes that leave no contact closing: forces, or impulses if it is a speed.

    From a `guess` at which contacts push, solve for those. Let go of any that would have to pull,
    take in any other that still closes, and repeat. Changing all at once can go round in circles,
    so when that stops helping, change one at a time.
    """
    pushing, small = guess.copy(), 1e-9 * np.abs(closing).max(initial=0)
    fewest, patience = len(closing) + 1, 3
    for _ in range(60):
        push = np.zeros(len(closing))
        push[pushing] = np.linalg.solve(among(compliance, pushing), closing[pushing])
        slack = np.where(pushing, push * compliance.diagonal(), compliance @ push - closing)
        (wrong,) = (slack < -small).nonzero()
        if not len(wrong):
            return np.maximum(push, 0)
        fewest, patience = (len(wrong), 3) if len(wrong) < fewest else (fewest, patience - 1)
        pushing[wrong if patience > 0 else slack.argmin()] ^= True
    # It would not settle, so improve one push at a time, which is slow but always helps.
    push = np.zeros(len(closing))
    for row in list(range(len(closing))) * 30:
        push[row] = max(
            0.0, push[row] + (closing[row] - compliance[row] @ push) / compliance[row, row]
        )
    return push


def undo_overlap(position: Array, radius: Array, mass: Array, overlaps: Contacts) -> None:
    """Move each pair apart in inverse proportion to mass, which keeps its centre of mass still."""
    for first, second in overlaps.only(overlaps.second >= 0).pairs():
        apart = position[second] - position[first]
        distance = float(np.hypot(*apart))
        depth = max(radius[first] + radius[second] - distance, 0.0)
        shift = (apart / distance if distance else np.array([0, 1])) * depth
        share = mass[second] / (mass[first] + mass[second])
        position[first] -= share * shift
        position[second] += (1 - share) * shift
