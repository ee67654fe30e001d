"""Discs in flight, taken from one impact to the next (College Physics 2e §8.4 to §8.6).

Between impacts each disc has a steady acceleration, so its path is known, and so is the moment at
which it next touches something. Impacts are taken in that order, one pair at a time. Each concerns
only two discs, which is too few for arrays to pay, so vectors here are complex numbers, x + iy.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterator

from chalklab.physics.vectors import Array

#: Two discs by their rows, or a disc and a wall. Walls are numbered from -4, like `WALL_NORMALS`.
Pair = tuple[int, int]

#: From a disc toward the left wall, the floor, the right wall and the ceiling.
WALL_NORMALS = (-1 + 0j, -1j, 1 + 0j, 1j)
_ROUNDING = 1e-12


def time_to_close(gap: float, closing: float, acceleration: float) -> float:
    """The first time at which gap = u t + ½ a t² while closing, or infinity (§2.5).

    >>> time_to_close(gap=5, closing=0, acceleration=10)
    1.0
    """
    square = closing * closing + 2 * acceleration * gap
    if closing > 0:
        return 2 * gap / (closing + math.sqrt(square)) if square > 0 else math.inf
    return (math.sqrt(square) - closing) / acceleration if acceleration > 0 else math.inf


def as_complex(vectors: Array) -> list[complex]:
    return (vectors[:, 0] + 1j * vectors[:, 1]).tolist()


def _along(vector: complex, normal: complex) -> float:
    return vector.real * normal.real + vector.imag * normal.imag


class Flight:
    """A stretch of time. A disc's path is x(t) = origin + velocity t + ½ acceleration t².

    Only the pairs that are `near` can meet. Those in `resting` contact are held apart by forces
    that the accelerations include, and are left alone while they close slower than
    `resting_speed`. `walls` gives the distance of each from the origin, along its normal. A closing
    speed below `noise` is rounding error.
    """

    def __init__(
        self,
        motion: tuple[Array, Array, Array],
        radius: Array,
        mass: Array,
        walls: list[float],
        near: list[Pair],
        resting: set[Pair],
        resting_speed: float,
        noise: float,
        duration: float,
    ) -> None:
        self.origin, self.velocity, self.acceleration = map(as_complex, motion)
        self.radius, self.mass, self.walls = radius.tolist(), mass.tolist(), walls
        self.resting, self.resting_speed, self.duration = resting, resting_speed, duration
        self.time = self.heat = 0.0
        self.wall_impulse = 0j
        self.hits: Counter[Pair] = Counter()
        self._noise = noise
        self._pairs_of: list[list[Pair]] = [[] for _ in self.mass]
        self._due: dict[Pair, float] = {}
        self._queue: list[tuple[float, Pair]] = []
        for pair in near:
            for disc in discs_of(pair):
                self._pairs_of[disc].append(pair)
            if pair not in resting:
                self._predict_impact(pair)

    def __iter__(self) -> Iterator[Pair]:
        """Each pair as it touches, with `time` at that moment, for the caller to `strike`."""
        while self._queue:
            time, pair = heapq.heappop(self._queue)
            if self._due.get(pair) == time:
                self.time = time
                del self._due[pair]
                yield pair
                for other in {p for disc in discs_of(pair) for p in self._pairs_of[disc]}:
                    self._predict_impact(other)
        self.time = self.duration

    def motion(self, disc: int) -> tuple[complex, complex]:
        """A disc's position and velocity now."""
        velocity, gained = self.velocity[disc], self.acceleration[disc] * self.time
        return self.origin[disc] + (velocity + gained / 2) * self.time, velocity + gained

    def strike(self, pair: Pair, restitution: float) -> None:
        """Equal and opposite impulses along the line of centres, at the closing speed u.

        J = (1 + e) μ u        heat = ½ (1 - e²) μ u²        μ = m₁ m₂ / (m₁ + m₂)
        """
        first, second = pair
        _, normal, closing, _ = self.approach(pair, self.time)
        closing = max(closing, 0.0)
        reduced = 1 / sum(1 / self.mass[disc] for disc in discs_of(pair))
        impulse = (1 + restitution) * reduced * closing * normal
        self.heat += (1 - restitution**2) * reduced * closing**2 / 2
        self.hits[pair] += 1
        self._kick(first, -impulse / self.mass[first])
        if second < 0:
            self.wall_impulse -= impulse
        else:
            self._kick(second, impulse / self.mass[second])

    def coast(self, disc: int) -> None:
        """Let a disc go on at its present velocity."""
        position, velocity = self.motion(disc)
        self.origin[disc] = position - velocity * self.time
        self.velocity[disc], self.acceleration[disc] = velocity, 0j

    def work_to_come(self, disc: int) -> float:
        """About what its forces will do in the rest of the flight, which coasting leaves out."""
        power = self.mass[disc] * _along(self.motion(disc)[1], self.acceleration[disc])
        return power * (self.duration - self.time)

    def approach(self, pair: Pair, time: float) -> tuple[float, complex, float, float]:
        """A pair's gap and normal, and the speed and acceleration with which it is closing."""
        first, second = pair
        x, v, a = self.origin[first], self.velocity[first], self.acceleration[first]
        if second < 0:
            normal = WALL_NORMALS[second]
            gap = self.walls[second] - _along(x + (v + a * (time / 2)) * time, normal)
        else:
            v, a = v - self.velocity[second], a - self.acceleration[second]
            apart = self.origin[second] - x - (v + a * (time / 2)) * time
            distance = abs(apart)
            gap, normal = distance - self.radius[second], apart / distance if distance else 1j
        return gap - self.radius[first], normal, _along(v + a * time, normal), _along(a, normal)

    def swing_clear(self, pair: Pair, time: float) -> bool:
        """Whether two discs that touch slide past each other too fast to stay in contact (§6.2).

        To stay, they must be pressed together by at least v²/r. Their acceleration changes v, so
        the least that it can be in the time that is left is taken.
        """
        first, second = pair
        if second < 0:
            return False
        _, normal, _, pressing = self.approach(pair, time)
        acceleration = self.acceleration[first] - self.acceleration[second]
        velocity = self.velocity[first] - self.velocity[second] + acceleration * time
        slowing = max(-_along(velocity, acceleration), 0.0) * (self.duration - time)
        spacing = self.radius[first] + self.radius[second]
        return _along(velocity, 1j * normal) ** 2 - slowing > pressing * spacing

    def _kick(self, disc: int, change: complex) -> None:
        self.velocity[disc] += change
        self.origin[disc] -= change * self.time

    def _predict_impact(self, pair: Pair) -> None:
        """Find when a pair next touches.

        Two discs cannot touch before they reach the straight line that now lies between them. Going
        on to that moment, again and again, closes in on the impact and can never pass it.
        """
        time = self.time
        self._due.pop(pair, None)
        for _ in range(60):
            gap, _, closing, pressing = self.approach(pair, time)
            if pair in self.resting:
                if abs(closing) <= self.resting_speed:
                    return
                self.resting.remove(pair)
            closing = closing if abs(closing) > self._noise else 0.0
            wait = time_to_close(max(gap, 0.0), closing, pressing)
            time += wait
            if time > self.duration:
                return
            if pair[1] < 0 or wait <= _ROUNDING * self.duration:
                break
        if closing <= 0 and self.swing_clear(pair, time):
            return
        self._due[pair] = time
        heapq.heappush(self._queue, (time, pair))


def discs_of(pair: Pair) -> tuple[int, ...]:
    return pair if pair[1] >= 0 else pair[:1]
