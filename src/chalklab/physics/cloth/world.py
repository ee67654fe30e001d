"""Cloths, a mesh and a floor at z = 0, as a model that can be stepped, pinned and pulled.

Heat is what the dashpots, the air, friction and inelastic contact take, each summed as it acts.
`xpbd` also damps fast vibrations by itself, and that loss is left to show as numerical error.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from chalklab.errors import OutOfReachError
from chalklab.physics.cloth.obstacle import NOTHING, Obstacle
from chalklab.physics.cloth.records import REACH, ROUND, Clearances, Hand, Particles, Rules
from chalklab.physics.cloth.weave import Weave
from chalklab.physics.energy import Energy
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later

MOST_SUBSTEPS = 100_000
#: In spacings: how far cloth keeps from the mesh and from other cloth, unless it is thicker. A
#: particle then needs more than a round to close the gap, so a contact is seen in time.
CLEARANCE = 0.4
#: Of a flat plate, face on (College Physics 2e Table 5.2).
DRAG_COEFFICIENT = 1.12
#: How hard a hand can pull, in newtons for each kilogram of one cloth.
GRIP = 40.0
#: A pull passes along about one spacing in a substep. That is to be at least so many m/s, and so
#: many times the fastest particle's speed, since a sudden stop strains cloth by their ratio.
SIGNAL_SPEED, SIGNAL_LEAD = 38.0, 14.0
FASTEST_SIGNAL = 1000.0
#: The fewest substeps in a second.
LEAST_RATE = 1900.0


@dataclass(frozen=True, eq=False)
class ClothWorld(Model):
    """`places` is (cloths, rows, columns, 3). With no `grid`, cloth passes through cloth."""

    weave: Weave
    places: Array
    obstacle: Obstacle = NOTHING
    #: Which particles start pinned, in any shape that broadcasts to (cloths, rows, columns).
    pinned: ArrayLike = False
    launch: ArrayLike = (0.0, 0.0, 0.0)
    gravity: float = 9.81
    friction: float = 0.5
    thickness: float = 0.004
    air_density: float = 0.0
    wind: float = 0.0
    grid: str | None = "dense"
    #: In a tick. With 0, it chooses. `semi-implicit` takes more if it needs them to be stable.
    substeps: int = 0

    methods = ("xpbd", "semi-implicit")
    compiled = True

    @property
    def radius(self) -> float:
        return max(CLEARANCE * self.weave.spacing, self.thickness / 2)

    @property
    def layer_gap(self) -> float:
        """Between the middles of layers that touch. No grid holds off much more than it spans."""
        return min(max(CLEARANCE, self.thickness / self.weave.spacing), 0.9) * self.weave.spacing

    def start(self) -> State:
        shape, count = self.places.shape, self.weave.count
        pinned = np.broadcast_to(self.pinned, shape[:-1]).flatten()
        velocity = np.broadcast_to(self.launch, shape).reshape(-1, 3) * ~pinned[:, None]
        return {
            "position": np.array(self.places.reshape(-1, 3).T, np.float32, order="C"),
            "velocity": np.array(velocity.T, np.float32, order="C"),
            "pinned": pinned,
            "origin": np.zeros((3, count), np.float32),
            "leeway": np.zeros(count, np.float32),
            "wall": np.zeros((4, count), np.float32),
            "other_wall": np.zeros((4, count), np.float32),
            "held": np.empty(0, np.int64),
            "fingers": np.empty((3, 0)),
            "targets": np.empty((3, 0)),
            "hand": np.zeros(3),
            **{name: np.zeros(()) for name in ("heat", "work", "support", "substeps")},
        }

    def substeps_for(self, state: State, step: Step) -> int:
        """How many substeps a tick needs. They come in whole rounds."""
        needed: float = self.substeps
        if not needed:
            fastest = math.sqrt(np.square(state["velocity"]).sum(axis=0).max())
            signal = min(max(SIGNAL_SPEED, SIGNAL_LEAD * fastest), FASTEST_SIGNAL)
            needed = step.dt * max(signal / self.weave.spacing, LEAST_RATE)
        if step.method == "semi-implicit":
            needed = max(needed, step.dt / (0.8 * self.weave.stable_substep))
        if needed > MOST_SUBSTEPS:
            words = tr_later(
                "One tick would need {needed:,.0f} substeps, and the limit is {most:,}. "
                "Use a shorter dt, or a softer or coarser cloth."
            )
            raise OutOfReachError(tr(words, needed=needed, most=MOST_SUBSTEPS))
        return ROUND * max(math.ceil(needed / ROUND - 1e-9), 1)

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        from chalklab.physics.cloth.solver import take_tick

        weave, substeps = self.weave, self.substeps_for(state, step)
        projected = step.method == "xpbd"
        substep, mass = step.dt / substeps, weave.particle_mass
        rules = Rules(
            rows=weave.rows,
            columns=weave.columns,
            band=weave.columns * max(1024 // weave.columns, 4),
            substep=substep,
            fall=self.gravity * substep**2,
            lookahead=float(projected),
            friction=float(self.friction),
            spacing=float(weave.spacing),
            radius=self.radius,
            floor=self.thickness / 2,
            layer_gap=self.layer_gap,
            drag=self.air_density * DRAG_COEFFICIENT * weave.area / (2 * weave.mass),
            wind=float(self.wind),
        )
        last_move = state["velocity"] * np.float32(substep)
        move = last_move - np.array([[0], [0], [rules.fall]], np.float32)
        particles = Particles(
            state["position"], last_move, move, np.zeros_like(move),
            state["pinned"], *np.zeros((3, weave.count), np.float32),
        )  # fmt: skip
        grip = GRIP * weave.mass / max(len(state["held"]), 1) * substep**2 / mass
        take_tick(
            particles, Clearances(*(state[name] for name in Clearances._fields)), rules, weave,
            weave.springs(substep, projected), self.obstacle.octree,
            Hand(state["held"], state["fingers"], state["targets"], grip),
            self.grid, float(step.time), substeps // ROUND, step.threads,
        )  # fmt: skip
        state["velocity"][:] = last_move / np.float32(substep)
        joules = mass / substep**2
        state["heat"] += joules * particles.heat.sum(dtype=float)
        state["work"] += joules * particles.work.sum(dtype=float)
        state["support"][...] = mass * particles.support.sum(dtype=float) / (substep * step.dt)
        state["substeps"][...] = substeps
        return []

    def adopt(self, state: State, earlier: Model) -> None:
        state["leeway"][:] = 0

    def between(self, earlier: State, later: State, fraction: float) -> State:
        start = earlier["position"]
        return later | {"position": start + np.float32(fraction) * (later["position"] - start)}

    def position(self, state: State) -> Array:
        return np.array(state["position"].T, float, order="C")

    def velocity(self, state: State) -> Array:
        return np.array(state["velocity"].T, float, order="C")

    def momentum(self, state: State) -> Array:
        """Σ m v (§8.1)"""
        return self.weave.particle_mass * state["velocity"].sum(axis=1, dtype=float)

    def energy(self, state: State, time: float) -> Energy:
        mass, position = self.weave.particle_mass, state["position"]
        kinetic = mass * np.square(state["velocity"]).sum(dtype=float) / 2
        lifted = mass * self.gravity * (position[2] - self.thickness / 2).sum(dtype=float)
        potential = lifted + self.weave.elastic_energy(position)
        return Energy(float(kinetic), float(potential), float(state["heat"]), float(state["work"]))

    def free_fall_height(self, time: float) -> float | None:
        """Theory for the mean height in a vacuum, z = z₀ - ½ g t² (§2.7), until it may land."""
        heights, fallen = self.places[..., 2], self.gravity * time**2 / 2
        if fallen > heights.min() - self.obstacle.top - self.radius:
            return None
        return float(heights.mean()) - fallen

    def grab(self, state: State, point: ArrayLike) -> None:
        """Take hold of the pinch of cloth that is nearest to a point."""
        state["held"] = self.pinch(state, point).astype(np.int64)
        state["targets"] = np.array(state["position"][:, state["held"]], float, order="C")
        state["fingers"] = state["targets"].copy()
        state["hand"] = np.array(point, float)

    def pull(self, state: State, point: ArrayLike) -> None:
        state["targets"] += (point - state["hand"])[:, None]
        state["hand"] = np.array(point, float)

    def release(self, state: State) -> None:
        state["held"] = np.empty(0, np.int64)
        state["fingers"], state["targets"] = np.empty((3, 0)), np.empty((3, 0))

    def pin(self, state: State, particles: Array) -> None:
        """Fix particles where they are, or free them if any is fixed already."""
        state["pinned"][particles] = not state["pinned"][particles].any()

    def pinch(self, state: State, point: ArrayLike) -> Array:
        """The particles that a finger and thumb would catch at a point."""
        return self.weave.patch(int(np.square(self.position(state) - point).sum(axis=1).argmin()))

    def occupied_cells(self, state: State) -> tuple[Array, Array]:
        """The low and high corners of the grid's cells that hold particles."""
        from chalklab.physics.cloth.neighbours import place_in_cells

        reach = REACH * self.weave.spacing
        points = np.ascontiguousarray(state["position"].T)
        return place_in_cells(points, reach, self.grid or "dense").occupied()
