"""A box of balls, ropes and obstacles, as a model (College Physics 2e §8.3).

The balls are smooth: there is no friction, so they do not spin. A ball that meets something
bounces, however slowly it comes. Once a bounce is over within one substep, the contact has become
a lasting one, and carries a steady force instead.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chalklab.errors import InputError
from chalklab.physics.collisions.balls import ball_table
from chalklab.physics.collisions.balls.nozzle import Nozzle
from chalklab.physics.collisions.balls.room import Room, along, clearance, obstacle_rows
from chalklab.physics.collisions.balls.rope_layout import lay
from chalklab.physics.collisions.balls.shapes import Block, Chain, lattice
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.vectors import Array, Point, distance_to_segment
from chalklab.text.messages import tr, tr_later

MOST_BALLS = 1_000_000
#: Discs poured at random jam when they cover about 0.84 of the plane.
FULLEST = 0.8
#: The tick that `substeps` divides, so that a longer dt costs more and is no less stable. The
#: solver takes more of them for what moves fast, and a quarter fewer for a big settled pile.
_NOMINAL_TICK = 1 / 60
#: The deepest pile, in balls, and the most n g / r, in 1/s², that the `substeps` alone must carry.
_USUAL_DEPTH, _USUAL_SQUEEZE = 100, 25_000
_WALL = 1e5
#: The room that a new ball needs, in radii, and how many seconds' wait for it is a blockage.
_ROOM, _PATIENCE = 1.05, 1.5
#: Balls times sweeps, for the forces at one instant. It keeps an edit prompt in a great pile.
_MOST_CORRECTIONS = 1_000_000


@dataclass(frozen=True)
class BallWorld(Model):
    """The floor is at y = 0, and the walls at x = 0 and `width`. With no lid they go up for ever.

    It starts with `stacked` balls, and a `source` then pours `supply` more by itself.
    """

    width: float
    height: float
    radius: float
    nozzle: Nozzle
    lid: bool = True
    mass: float = 0.1
    gravity: float = 9.81
    restitution: float = 0.0
    substeps: int = 8
    blocks: tuple[Block, ...] = ()
    chains: tuple[Chain, ...] = ()
    stacked: int = 0
    supply: int = 0
    source: Point = (0.0, 0.0)

    methods = ("impulse", "verlet")
    compiled = True

    def start(self) -> State:
        state = ball_table.empty() | {
            "pointer": np.full(2, np.nan),
            "supply": np.array(self.supply, np.int64),
            "launched": np.array(0, np.int64),
            "last_launch": np.full(2, -math.inf),
        }
        for number, chain in enumerate(self.chains, start=1):
            ball_table.add_rope(state, chain, *lay(chain, self._solids), self.mass, number)
        if self.stacked:
            self._stack(state)
        return state

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        from chalklab.physics.collisions.balls.solver import Solver

        self._pour(state, step.time)
        state["solved"][...] = True
        if len(state["balls"]):
            solver = Solver(state, self._fixed, self.gravity, self.restitution, step)
            solver.tick(step.dt, self._longest_substep(state))
        return []

    def adopt(self, state: State, earlier: Model) -> None:
        """Ropes that are still wanted hang on. Balls are moved out of a new rope or obstacle."""
        self._take_over(state, earlier, move_aside=True)

    def _adopt_legacy(self, state: State, earlier: Model) -> None:
        """Balls in the way are deleted."""
        self._take_over(state, earlier, move_aside=False)

    def _take_over(self, state: State, earlier: Model, move_aside: bool) -> None:
        """Whatever can be refused comes before the state is touched."""
        assert isinstance(earlier, BallWorld)
        if (earlier.blocks, earlier.chains) == (self.blocks, self.chains):
            state["solved"] &= self.gravity == earlier.gravity
            return
        balls = state["balls"]
        renumbered = np.zeros(len(earlier.chains) + 1, int)
        fresh = dict(enumerate(self.chains, start=1))
        for old, chain in enumerate(earlier.chains, start=1):
            if new := next((number for number in fresh if fresh[number] == chain), 0):
                renumbered[old] = new
                del fresh[new]
        laid = {number: lay(chain, self._solids) for number, chain in fresh.items()}

        points = np.stack([balls["x"], balls["y"]], axis=1)
        is_free, stays = balls["rope"] == 0, renumbered[balls["rope"]] > 0
        added = tuple(block for block in self.blocks if block not in earlier.blocks)
        covered = clearance(added, points) < 0.9 * balls["radius"]
        if (covered & stays).any():
            raise InputError(tr("That obstacle would land on a rope. Put it somewhere else."))
        for number, beads in laid.items():
            added += (rope := along(beads.position, fresh[number].radius))
            covered |= clearance(rope, points) < balls["radius"]
        covered &= is_free

        if move_aside:
            solids = self._solids + added + _ropes(balls, state["links"], stays)
            room = Room(self.width, self.height if self.lid else math.inf, solids)
            places = room.places_for(balls[covered], balls[is_free & ~covered], near=added)
            ball_table.move(state, np.flatnonzero(covered), places)
            row_of = {solid: row for row, solid in enumerate(self._solids)}
            moved_to = np.array([row_of.get(solid, -1) for solid in earlier._solids])
            ball_table.renumber_others(state, "wall_contacts", moved_to)
        else:
            is_free &= ~covered
            ball_table.forget_boundary_forces(state)
        balls["rope"] = renumbered[balls["rope"]]
        ball_table.keep_only(state, is_free | stays)
        for number, beads in laid.items():
            ball_table.add_rope(state, fresh[number], *beads, self.mass, number)

    def pour_at(self, state: State, point: Point | None) -> None:
        """Pour from this point until told otherwise."""
        state["pointer"][:] = np.nan if point is None else point

    def remove_free_balls(self, state: State) -> None:
        ball_table.keep_only(state, state["balls"]["rope"] > 0)
        state["supply"][...] = 0

    def full(self, state: State) -> bool:
        balls = state["balls"]
        covered = math.pi * (float(np.square(balls["radius"]).sum()) + self.radius**2)
        room = self.width * self.height - sum(block.area for block in self.blocks)
        return len(balls) >= MOST_BALLS or (self.lid and covered > FULLEST * room)

    def pointer_blocked(self, state: State, time: float) -> bool:
        """Whether the pointer has asked for balls for a while, and there was no room for one."""
        return not np.isnan(state["pointer"][0]) and time - state["last_launch"][0] > _PATIENCE

    def stream_blocked(self, state: State, time: float) -> bool:
        """The same for the `source`."""
        waited = time - max(state["last_launch"][1], 0) - 1 / self.nozzle.rate
        return bool(state["supply"] > 0 and waited > _PATIENCE)

    @property
    def source_blocked(self) -> bool:
        """Whether walls and obstacles leave the `source` no room, whichever way it points."""
        if not self.supply:
            return False
        at, times = np.array(self.source), np.linspace(0, self.nozzle.period, 17)
        rows = [self.nozzle.launch(at, self.radius, time, 0)[0] for time in times]
        return bool(clearance(self._solids, np.vstack(rows)).max() < _ROOM * self.radius)

    def position(self, state: State) -> Array:
        return ball_table.in_order(state["balls"], "x", "y")

    def velocity(self, state: State) -> Array:
        return ball_table.in_order(state["balls"], "vx", "vy")

    def between(self, earlier: State, later: State, fraction: float) -> State:
        if len(earlier["balls"]) > len(later["balls"]):
            return later
        balls = later["balls"].copy()
        old = np.flatnonzero(balls["number"] < len(earlier["balls"]))
        before = self.position(earlier)[balls["number"][old]]
        for axis, name in enumerate("xy"):
            balls[name][old] += (before[:, axis] - balls[name][old]) * (1 - fraction)
        return later | {"balls": balls}

    def energy(self, state: State, time: float) -> Energy:
        _, moment, _, _, kinetic, _ = _totals(state)
        potential = self.gravity * moment + _elastic_energy(state)
        return Energy(kinetic, potential, float(state["heat"]), float(state["work"]))

    def total_mass(self, state: State) -> float:
        mass, *_ = _totals(state)
        return mass

    def momentum(self, state: State) -> Array:
        """Σ m v (§8.1)"""
        _, _, across, upward, _, _ = _totals(state)
        return np.array([across, upward])

    def angular_momentum(self, state: State) -> float:
        """Σ m r × v, about the bottom left corner (§10.5)."""
        *_, angular_momentum = _totals(state)
        return angular_momentum

    def support(self, state: State) -> float:
        """The upward force of everything fixed: lasting contacts, and the ropes' anchors.

        A step finds the forces. At the start, and after an edit, they are found here instead.
        """
        from chalklab.physics.collisions.balls.solver import Solver

        if state["solved"] or not len(state["balls"]):
            return _upward_force(state)
        trial, h = copy_state(state), _NOMINAL_TICK / self.substeps
        # Stopping a pile's last creep within one substep would read as a force.
        balls = trial["balls"]
        creeping = (np.hypot(balls["vx"], balls["vy"]) < self.gravity * h) & (balls["rope"] == 0)
        balls["vx"][creeping] = balls["vy"][creeping] = 0
        solver = Solver(
            trial, self._fixed, self.gravity, self.restitution, Step(0, h, "impulse", 1)
        )
        sweeps = 1 + _MOST_CORRECTIONS // (len(balls) + 1000)
        return solver.solve_at_once(h, lambda: _upward_force(trial), sweeps)

    @cached_property
    def _solids(self) -> tuple[Block, ...]:
        """The walls, as vast blocks, and then the obstacles."""
        size, middle = (2 * _WALL, 2 * _WALL), self.width / 2
        centres = [(middle, -_WALL), (-_WALL, 0.0), (self.width + _WALL, 0.0)]
        centres += [(middle, self.height + _WALL)] * self.lid
        return (*(Block(centre, size) for centre in centres), *self.blocks)

    @cached_property
    def _fixed(self) -> Array:
        return obstacle_rows(self._solids)

    def _longest_substep(self, state: State) -> float:
        """Short enough that the lowest ball is not crushed, whatever the load and the scale.

        A contact's stiffness goes as m / h², so under the weight of n balls it gives by a share of
        a radius that goes as n g h² / r. That is kept from growing past its value in a usual pile.
        """
        radius = float(state["smallest_radius"])
        depth = len(state["balls"]) * 2 * radius / self.width
        ends = max((chain.end_mass for chain in self.chains), default=0.0)
        squeeze = max(_USUAL_DEPTH, depth, ends) * self.gravity / radius
        return _NOMINAL_TICK / self.substeps / math.sqrt(max(squeeze / _USUAL_SQUEEZE, 1))

    def _stack(self, state: State) -> None:
        asked = count = self.stacked
        solids = self._solids
        for number, chain in enumerate(self.chains, start=1):
            beads = state["balls"][state["balls"]["rope"] == number]
            solids += along(np.stack([beads["x"], beads["y"]], axis=1), chain.radius)
        while True:
            points = lattice(count, self.radius, self.width, self.nozzle.seed)
            free = points[clearance(solids, points) >= self.radius]
            if len(free) >= asked:
                break
            if (self.lid and points[-1, 1] > self.height) or count > 4 * MOST_BALLS:
                words = tr_later(
                    "Only {fitting:,} balls fit in this box, and count is {asked:,}. "
                    "Make the balls smaller or the box larger, or take off the lid."
                )
                raise InputError(tr(words, fitting=len(free), asked=asked))
            count *= 2
        hue = 0.8 * np.arange(asked) / asked
        ball_table.add_balls(state, free[:asked], (0, 0), self.radius, self.mass, hue)

    def _pour(self, state: State, time: float) -> None:
        last = state["last_launch"]
        if np.isnan(state["pointer"][0]):
            last[0] = time - 1 / self.nozzle.rate
        elif time - last[0] >= 0.999 / self.nozzle.rate and self._launch(
            state, state["pointer"], time, MOST_BALLS
        ):
            last[0] = time
        if state["supply"] > 0 and time - last[1] >= 0.999 / self.nozzle.rate:
            count = self._launch(state, np.array(self.source), time, int(state["supply"]))
            state["supply"] -= count
            last[1] = time if count else last[1]

    def _launch(self, state: State, at: Array, time: float, most: int) -> int:
        """Launch a ball from each clear lane. One born inside another would scatter them both."""
        if self.full(state):
            return 0
        launched, balls, links = int(state["launched"]), state["balls"], state["links"]
        points, velocity = self.nozzle.launch(at, self.radius, time, launched)
        room = clearance(self._solids, points)
        reach = (self.nozzle.lanes * 1.2 + 2) * self.radius + balls["radius"]
        near = balls[(abs(balls["x"] - at[0]) < reach) & (abs(balls["y"] - at[1]) < reach)]
        apart = np.hypot(near["x"] - points[:, :1], near["y"] - points[:, 1:]) - near["radius"]
        room = np.minimum(room, apart.min(axis=1, initial=math.inf))
        if len(links):
            room = np.minimum(room, _rope_clearance(balls, links, points))
        points = points[room >= _ROOM * self.radius][:most]
        if len(points):
            ball_table.add_balls(state, points, velocity, self.radius, self.mass, launched / 900)
            state["launched"] += len(points)
            brought = self.gravity * points[:, 1] + 0.5 * self.nozzle.speed**2
            state["work"] += self.mass * brought.sum()
        return len(points)


def _totals(state: State) -> tuple[float, ...]:
    from chalklab.physics.collisions.balls.flight import totals

    return totals(state["balls"])


def _elastic_energy(state: State) -> float:
    from chalklab.physics.collisions.balls.ropes import elastic_energy

    return elastic_energy(state["balls"], state["links"]) if len(state["links"]) else 0.0


def _upward_force(state: State) -> float:
    walls, links, on_ropes = state["wall_contacts"], state["links"], state["rope_contacts"]
    total = walls["force"] @ walls["ny"]
    if len(links):
        anchor = state["balls"]["inverse_mass"] == 0
        sign = 1.0 * anchor[links["second"]] - anchor[links["first"]]
        total += (links["tension"] * links["ny"]) @ sign
        share = -1.0 * anchor[on_ropes["ball"]]
        for end in ("first", "second"):
            share += on_ropes[f"{end}_share"] * anchor[on_ropes[end]]
        total += (on_ropes["force"] * on_ropes["ny"]) @ share
    return float(total)


def _ropes(balls: Array, links: Array, chosen: Array) -> tuple[Block, ...]:
    """The space that is taken up by the links between the `chosen` beads."""
    points, links = np.stack([balls["x"], balls["y"]], axis=1), links[chosen[links["first"]]]
    return tuple(
        along(points[[link.first, link.second]], balls["radius"][link.first])[0] for link in links
    )


def _rope_clearance(balls: Array, links: Array, points: Array) -> Array:
    first, second = links["first"], links["second"]
    start = np.stack([balls["x"][first], balls["y"][first]], axis=1)
    end = np.stack([balls["x"][second], balls["y"][second]], axis=1)
    distance = distance_to_segment(points[:, None], start, end)
    return (distance - balls["radius"][first]).min(axis=1)
