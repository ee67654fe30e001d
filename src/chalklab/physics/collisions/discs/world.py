"""Smooth discs that collide at their exact moments of contact (College Physics 2e §8.3 to §8.6).

Impacts are taken one pair at a time, however slow or fast. Only two things cut that short, and both
stand for an endless series of impacts that would be over in a finite time. Bounces that gravity
brings back within a tick become lasting contact, and a cluster whose impacts run on and on
(inelastic collapse) is given the velocities at which they would end. Both post their heat.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chalklab.errors import BlowUpError, InputError
from chalklab.physics.collisions.discs.impacts import Flight, Pair, discs_of
from chalklab.physics.collisions.discs.resting_contacts import (
    Contacts,
    among,
    solve_contacts,
    undo_overlap,
)
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.vectors import Array, Point, cross, dot, length, unit
from chalklab.text.messages import tr, tr_later

MOST_DISCS = 200
#: Overlap, as a fraction of the smallest radius, that counts as rounding.
_TOUCHING = 1e-6
#: How often in a tick the normal forces are found afresh because an impact has changed them.
_MOST_REVISIONS = 6
#: After that, discs that come to lean on one another coast, and their forces do no work. Where
#: that would lose more than this share of all the energy, there are so many extra revisions.
_COASTING_ERROR, _EXTRA_REVISIONS = 1e-4, 24
_MOST_FLIGHTS = 2000


class Disc(NamedTuple):
    position: Point
    velocity: Point
    radius: float
    mass: float


@dataclass(frozen=True)
class DiscWorld(Model):
    """`box` is (left, bottom, right, top), or None for no walls. Gravity pulls toward -y.

    The `exact` method follows each parabola. `semi-implicit` changes the velocity first, by a whole
    tick's worth, and then moves in a straight line. With `reports`, each impact between two discs
    is a "collision" event. The state's `wall_impulse` totals the impacts on walls, and leaves out
    the steady push of the floor.

    >>> world = DiscWorld([Disc((0, 0), (4, 0), 0.05, 0.5), Disc((1, 0), (0, 0), 0.05, 3.5)])
    >>> state = world.start()
    >>> _ = world.advance(state, Step(time=0, dt=1, method="exact"))
    >>> state["velocity"][:, 0].tolist()
    [-3.0, 1.0]
    """

    discs: Sequence[Disc]
    restitution: float = 1.0
    gravity: float = 0.0
    box: tuple[float, float, float, float] | None = None
    reports: bool = False

    def __post_init__(self) -> None:
        if len(self.discs) > MOST_DISCS:
            words = tr_later("There are {count:,} balls, and the limit is {most}.")
            raise InputError(tr(words, count=len(self.discs), most=MOST_DISCS))
        state = self.start()
        overlaps = self._overlaps(state)
        for (first, second), gap in zip(overlaps.pairs(), overlaps.gap, strict=True):
            if second >= 0:
                words = tr_later(
                    "Balls {first} and {second} overlap by {depth:.3g} m. "
                    "Move them apart, or make them smaller."
                )
                raise InputError(tr(words, first=first + 1, second=second + 1, depth=-gap))
            sides = dict(zip(("left", "bottom", "right", "top"), self.box or (), strict=True))
            words = tr_later(
                "Ball {ball} is outside the walls, by {depth:.3g} m. All of it must lie "
                "within x = {left:g} to {right:g} m and y = {bottom:g} to {top:g} m."
            )
            raise InputError(tr(words, ball=first + 1, depth=-gap, **sides))
        if self.box and (2 * state["radius"] >= min(np.subtract(self.box[2:], self.box[:2]))).any():
            raise InputError(tr("A ball is wedged between opposite walls. Make it smaller."))

    @property
    def methods(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("exact", "semi-implicit")

    @property
    def any_step(self) -> tuple[str, ...]:  # type: ignore[override]
        """Under gravity, the tick decides which bounces become lasting contact."""
        return () if self.gravity else ("exact",)

    @property
    def event_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("collision",) if self.reports else ()

    @property
    def _walls(self) -> list[float]:
        left, bottom, right, top = self.box or (-np.inf, -np.inf, np.inf, np.inf)
        return [-left, -bottom, right, top]

    def start(self) -> State:
        return disc_arrays(self.discs) | {
            "heat": np.zeros(()),
            "wall_impulse": np.zeros(2),
            "resting": np.empty((0, 2), np.int64),
            # Whether discs have leant on one another. Only that is not solved exactly.
            "leant": np.array(False),
        }

    def add(self, state: State, disc: Disc) -> None:
        """Put in one more. Any that are in its way are moved aside."""
        if len(state["mass"]) >= MOST_DISCS:
            raise InputError(tr("There can be no more than {most} balls.", most=MOST_DISCS))
        if self.box:
            width, height = np.subtract(self.box[2:], self.box[:2])
            covered = np.pi * (np.sum(state["radius"] ** 2) + disc.radius**2)
            if covered > 0.6 * width * height or 2 * disc.radius >= min(width, height):
                raise InputError(tr("There is no room in the box for another ball."))
        for name, row in disc_arrays([disc]).items():
            state[name] = np.concatenate([state[name], row])
        self._separate(state, sweeps=100)

    def clear(self, state: State) -> None:
        state.update(disc_arrays([]), resting=np.empty((0, 2), np.int64))

    def position(self, state: State) -> Array:
        return state["position"]

    def velocity(self, state: State) -> Array:
        return state["velocity"]

    def momentum(self, state: State) -> Array:
        """Σ m v"""
        return state["mass"] @ state["velocity"]

    def angular_momentum(self, state: State) -> float:
        """Σ m r × v, about the origin (§10.5)."""
        return float(state["mass"] @ cross(state["position"], state["velocity"]))

    def centre_of_mass(self, state: State) -> Array:
        """Σ m r / Σ m"""
        return state["mass"] @ state["position"] / state["mass"].sum()

    def drift(self, state: State) -> tuple[Array, Array]:
        """How far the centre of mass has moved since the start, and its velocity."""
        moved = self.centre_of_mass(state) - self.centre_of_mass(self.start())
        return moved, self.momentum(state) / state["mass"].sum()

    def energy(self, state: State, time: float) -> Energy:
        """A disc on the floor has no potential energy."""
        mass, velocity = state["mass"], state["velocity"]
        height = state["position"][:, 1] - (state["radius"] + self.box[1] if self.box else 0)
        kinetic, potential = mass @ dot(velocity, velocity) / 2, self.gravity * mass @ height
        return Energy(float(kinetic), float(potential), float(state["heat"]))

    def between(self, earlier: State, later: State, fraction: float) -> State:
        before, after = earlier["position"], later["position"]
        if before.shape != after.shape:
            return later
        return later | {"position": before + (after - before) * fraction}

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if not (len(state["mass"]) and step.dt > 0):
            return []
        tick = _Tick(self, copy_state(state), step)  # A failure leaves the state as it was.
        tick.run()
        self._separate(tick.state, sweeps=2)
        state.update(tick.state)
        return tick.happened

    def _overlaps(self, state: State) -> Contacts:
        reach = -_TOUCHING * state["radius"].min(initial=1e9)
        return Contacts.within(reach, state["position"], state["radius"], self._walls)

    def _separate(self, state: State, sweeps: int) -> None:
        position, radius = state["position"], state["radius"]
        for _ in range(sweeps):
            if not len((overlaps := self._overlaps(state)).gap):
                return
            undo_overlap(position, radius, state["mass"], overlaps)
            if self.box:
                low, high = self.box[:2] + radius[:, None], self.box[2:] - radius[:, None]
                np.clip(position, low, high, out=position)


class _Tick:
    """One tick's work: find the normal forces, and fly on until they or the neighbours change."""

    def __init__(self, world: DiscWorld, state: State, step: Step) -> None:
        self.world, self.state, self.step = world, state, step
        self.happened: list[Occurrence] = []
        self.done = 0.0
        self.exact = step.method == "exact"
        self.revisions = _MOST_REVISIONS if self.exact and world.gravity else 0
        self.extra_revisions = _EXTRA_REVISIONS if self.revisions else 0
        self.smallest = float(state["radius"].min())
        # A bounce slower than `resting_speed`, or lower than `skin`, has only a few ticks left.
        brevity = min(max(2 * (1 - world.restitution), 0.02), 1.0) if self.exact else 1.5
        self.resting_speed = brevity * abs(world.gravity) * step.dt
        self.skin = self.resting_speed * step.dt * brevity / 2 + 2 * _TOUCHING * self.smallest
        # Speeds are rounded in proportion to the greatest that there have been.
        kinetic, potential, heat, _ = world.energy(state, step.time)
        precision = 1e-13 if world.restitution == 1 else 1e-9
        self.noise = precision * math.sqrt(2 * (kinetic + abs(heat)) / state["mass"].sum())
        self.negligible = _COASTING_ERROR * (kinetic + abs(potential) + abs(heat))

    def run(self) -> None:
        state, collapses = self.state, 0
        acceleration = self._normal_forces()
        if len(state["resting"]) and self._is_still(acceleration):
            self.revisions = 0  # Its only impacts are rounding errors, which change no force.
        if not self.exact:
            state["velocity"] += acceleration * self.step.dt
            acceleration = np.zeros_like(acceleration)
        for _ in range(_MOST_FLIGHTS):
            flight = self._fly(acceleration)
            if flight.time >= flight.duration:
                return
            if flight.hits.total() >= self._most_impacts:
                collapses += 1
                self._collapse(flight.hits, closeness=1e-4 * 4 ** min(collapses, 5))
            if self.exact:
                acceleration = self._normal_forces()
        raise BlowUpError(tr("the impacts follow one another without end"))

    def _is_still(self, acceleration: Array) -> bool:
        fastest = np.abs(self.state["velocity"]).max() + np.abs(acceleration).max() * self.step.dt
        return bool(fastest <= 1e-6 * self.resting_speed)

    @property
    def _most_impacts(self) -> int:
        """Elastic impacts never collapse. Under gravity, a heap must not hold up the clock."""
        if self.world.restitution == 1:
            return 20_000
        return 100 if self.world.gravity else 2000

    def _near(self, reach: float) -> Contacts:
        state = self.state
        return Contacts.within(reach, state["position"], state["radius"], self.world._walls)

    def _normal_forces(self) -> Array:
        """Find which contacts last, end what is left of their bouncing, and give accelerations."""
        state, gravity = self.state, self.world.gravity
        falling = np.full((len(state["mass"]), 2), (0.0, -gravity))
        before = set(map(tuple, state["resting"].tolist()))
        state["resting"] = np.empty((0, 2), np.int64)
        if not gravity:
            return falling
        near = self._near(self.skin)
        near = near.only(np.abs(near.closing(state["velocity"])) <= self.resting_speed)
        if not (near.second < 0).any():
            return falling
        moves, compliance = near.response(state["mass"])
        pressing = near.closing(falling) - near.centripetal(state["velocity"], state["radius"])
        force = solve_contacts(
            compliance, pressing, np.array([pair in before for pair in near.pairs()])
        )
        pressed = force * compliance.diagonal() > 1e-7 * abs(gravity)
        held, force, moves = near.only(pressed), force[pressed], moves[pressed]
        state["resting"] = np.array([held.first, held.second], np.int64).T.copy()
        state["leant"] |= (held.second >= 0).any()

        closing = held.closing(state["velocity"])
        # The last gaps close too, but a heap that is still must not be nudged for ever.
        moving = length(state["velocity"]).max() > 1e-6 * self.resting_speed
        wanted = np.array([closing, -held.gap * moving]).T
        impulse, shove = np.linalg.solve(among(compliance, pressed), wanted).T
        state["velocity"] += _effect(impulse, moves)
        shift = _effect(shove, moves)
        # Discs that are almost in line would have to move far to close a small gap.
        shift *= self.skin / max(length(shift).max(), self.skin)
        state["position"] += shift
        state["heat"] += impulse @ closing / 2 + max(force @ held.closing(shift), 0)
        return falling + _effect(force, moves)

    def _collapse(self, hits: Counter[Pair], closeness: float) -> None:
        """End the approach of pairs that keep on colliding, and all that they touch, at once."""
        state = self.state
        near = self._near(max(self.skin, closeness * self.smallest))
        near = near.joined_to([first for (first, _), count in hits.items() if count > 1])
        moves, compliance = near.response(state["mass"])
        closing = near.closing(state["velocity"])
        impulse = solve_contacts(compliance, closing, np.ones(len(closing), bool))
        change = _effect(impulse, moves)
        state["velocity"] += change
        state["heat"] += impulse @ (closing + near.closing(state["velocity"])) / 2
        state["wall_impulse"] -= (impulse * (near.second < 0)) @ near.normal

    def _fly(self, acceleration: Array) -> Flight:
        world, state, left = self.world, self.state, self.step.dt - self.done
        gain = float(length(acceleration).max()) * left
        fastest = 1.5 * float(length(state["velocity"]).max()) + gain + self.resting_speed
        resting = {(first, second) for first, second in state["resting"].tolist()}
        held = {disc for pair in resting for disc in discs_of(pair)}
        flight = Flight(
            (state["position"], state["velocity"], acceleration),
            state["radius"],
            state["mass"],
            world._walls,
            self._near((2 * fastest + gain) * left).pairs(),
            resting,
            self.resting_speed,
            self.noise,
            left,
        )
        most = self._most_impacts
        for count, pair in enumerate(flight, 1):
            discs = discs_of(pair)
            if world.reports and pair[1] >= 0:
                moment = self.step.time + self.done + flight.time
                self.happened.append(Occurrence("collision", moment, self._state_in(flight)))
            flight.strike(pair, world.restitution)
            _, _, closing, pressing = flight.approach(pair, flight.time)
            stays = pressing > 0 and -closing <= self.resting_speed
            changed = stays or not held.isdisjoint(discs)
            if changed and self.revisions:
                self.revisions -= 1
                break
            if stays and not flight.swing_clear(pair, flight.time):
                missed = abs(sum(map(flight.work_to_come, discs)))
                if missed > self.negligible and self.extra_revisions:
                    self.extra_revisions -= 1
                    break
                state["leant"] |= True
                for disc in discs:
                    flight.coast(disc)
            # A disc that has sped up may reach others that were not counted as near.
            if count >= most or max(map(flight.speed, discs)) > fastest:
                break
        state.update(self._state_in(flight))
        self.done += flight.time
        return flight

    def _state_in(self, flight: Flight) -> State:
        (position, velocity), impulse = flight.motions(), flight.wall_impulse
        return copy_state(self.state) | {
            "position": position,
            "velocity": velocity,
            "heat": np.array(self.state["heat"] + flight.heat),
            "wall_impulse": self.state["wall_impulse"] + (impulse.real, impulse.imag),
        }


def _effect(pushes: Array, moves: Array) -> Array:
    """On each disc, of a push at each contact."""
    return pushes[None].dot(moves).reshape(-1, 2)


def time_to_impact(first: Disc, second: Disc) -> float:
    """Theory: when two free discs first touch, which is infinite if they never do."""
    apart = np.subtract(second.position, first.position)
    closing = np.subtract(first.velocity, second.velocity, dtype=float)
    heading = unit(closing)
    miss, reach = cross(heading, apart), first.radius + second.radius
    if dot(heading, apart) <= 0 or abs(miss) >= reach:
        return math.inf
    gap = dot(heading, apart) - math.sqrt(reach**2 - miss**2)
    return max(float(gap), 0.0) / math.hypot(*closing)


def after_impact(first: Disc, second: Disc, restitution: float) -> Array | None:
    """Theory: two free discs' velocities once they have met, or None if they never do (§8.6).

    In the frame of their centre of mass, each one's velocity along the line of centres is
    reversed and multiplied by e.
    """
    if math.isinf(time := time_to_impact(first, second)):
        return None
    velocity = np.array([first.velocity, second.velocity], float)
    normal = unit(np.subtract(second.position, first.position) + (velocity[1] - velocity[0]) * time)
    drift = np.average(velocity, axis=0, weights=(first.mass, second.mass))
    return velocity - (1 + restitution) * np.outer((velocity - drift) @ normal, normal)


def rack(rows: int, spacing: float) -> list[Point]:
    """The centres of a triangle of balls, with its point at the origin and facing -x."""
    return [
        (spacing * math.sqrt(3) / 2 * row, spacing * (place - row / 2))
        for row in range(rows)
        for place in range(row + 1)
    ]


def disc_arrays(discs: Sequence[Disc]) -> State:
    return {
        "position": np.array([disc.position for disc in discs], float).reshape(-1, 2),
        "velocity": np.array([disc.velocity for disc in discs], float).reshape(-1, 2),
        "radius": np.array([disc.radius for disc in discs], float),
        "mass": np.array([disc.mass for disc in discs], float),
    }
