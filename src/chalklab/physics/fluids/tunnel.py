"""A steady wind past solid shapes, in two dimensions (College Physics 2e §12.5, §12.6).

Flows with the same shape and the same Reynolds number, N_R = v L / ν, are the same flow. So this
tunnel has one size and one speed, and only the viscosity is chosen. Its edges are open: beyond
them is the undisturbed wind, so fluid that is pushed aside can leave, and so can sound.
"""

from functools import cached_property

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.fluids.directions import FASTEST, equilibrium, links_into
from chalklab.physics.fluids.shedding import frequency
from chalklab.physics.fluids.tracers import Rake, Wind, grid_wind
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.numerics.differences import central_differences
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr

SPEED, DENSITY = 0.4, 1.2
#: ½ρv², by which the pressure rises where the wind is stopped (§12.2).
DYNAMIC_PRESSURE = DENSITY * SPEED**2 / 2
ROWS, COLUMNS, CELL = 160, 320, 0.1 / 16
#: Left, bottom, right and top.
BOUNDS = (-0.55, -0.5, 1.45, 0.5)
X = BOUNDS[0] + CELL * (np.arange(COLUMNS) + 0.5)
Y = BOUNDS[1] + CELL * (np.arange(ROWS) + 0.5)

#: The wind in cells a step. Sound goes at 0.58, and the fluid is squeezed by the ratio squared.
LATTICE_SPEED = 0.1
LATTICE_STEP = LATTICE_SPEED * CELL / SPEED
#: The lattice takes its steps in bursts. After each, the force is noted and the smoke moves.
STEPS_IN_A_BURST = 8
BURST = STEPS_IN_A_BURST * LATTICE_STEP
_REMEMBERED_BURSTS = 2048
#: Switching on the wind makes a clap, whose force says nothing about the shape.
_CLAP_BURSTS = 40
#: The fluid thickens over the last columns, so that vortices fade before they meet the edge.
_CALMING_COLUMNS = 20
_TO_SI = SPEED / LATTICE_SPEED

SMOKE = Rake(np.stack([np.full(16, -0.4), np.linspace(-0.3, 0.3, 16)], axis=1), 3 * BURST, 150)


class Tunnel(Model):
    """`solid` marks cells. `viscosity` is kinematic, η/ρ. The wind starts with an `eddy` in it.

    A symmetric wake is unstable, but rounding errors alone would take minutes to upset it.
    """

    methods = ("lattice",)
    compiled = True

    def __init__(self, solid: Array, viscosity: float, eddy: Point = (0.12, 0.0)) -> None:
        self.solid = np.pad(solid[1:-1, 1:-1], 1)
        self.eddy = eddy
        tau = 0.5 + 3 * viscosity * LATTICE_STEP / CELL**2
        calming = np.clip(1 - np.arange(COLUMNS)[::-1] / _CALMING_COLUMNS, 0, 1)
        self._tau = np.maximum(tau, 0.5 + 0.5 * calming**2).astype(np.float32)

    @cached_property
    def _walls(self) -> tuple[Array, Array]:
        return (~self.solid).astype(np.float32), links_into(self.solid)

    @cached_property
    def middle(self) -> Array:
        """The centre of all the solids together."""
        rows, columns = np.nonzero(self.solid)
        return np.array([X[columns].mean(), Y[rows].mean()])

    def start(self) -> State:
        x, y = np.meshgrid((X - self.eddy[0]) / 0.07, (Y - self.eddy[1]) / 0.07)
        swirl = 1.5 * np.exp(-(x**2) - y**2)
        velocity = LATTICE_SPEED * np.array([1 - swirl * y, swirl * x]) * ~self.solid
        flow = np.array([np.ones_like(x), *velocity], np.float32)
        return {
            "populations": equilibrium(*flow),
            "flow": flow,
            "smoke": SMOKE.start((SPEED, 0)),
            "forces": np.zeros((_REMEMBERED_BURSTS, 2)),
            "bursts": np.array(0, np.int64),
        }

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        from chalklab.physics.compiled import most_threads, use_threads
        from chalklab.physics.fluids import lattice

        # Every step waits for its slowest thread, so by default one core is left for drawing.
        shared = use_threads(step.threads or max(most_threads() - 1, 1))
        f, flow, forces = state["populations"], state["flow"], state["forces"]
        for burst in range(int(state["bursts"]), int((step.time + step.dt) / BURST + 1e-6)):
            force = lattice.run(f, *self._walls, self._tau, STEPS_IN_A_BURST // 2, shared)
            lattice.measure(f, flow)
            if not 0 < flow[0].min() <= flow[0].max() < 10:
                raise OutOfReachError(
                    tr("the flow outran the lattice. Try a lower Reynolds number.")
                )
            forces[:-1], forces[-1] = forces[1:], force * DENSITY * _TO_SI**2 * CELL
            SMOKE.advance(state["smoke"], self.wind(state), burst * BURST, BURST)
            state["bursts"] += 1
        return []

    def wind(self, state: State) -> Wind:
        return grid_wind(state["flow"][1], state["flow"][2], BOUNDS[:2], CELL, _TO_SI)

    def speed(self, state: State) -> Array:
        _, vx, vy = state["flow"]
        return _TO_SI * np.sqrt(vx * vx + vy * vy)

    def choked(self, state: State) -> bool:
        """Whether a jet is being held to the most that the lattice can carry."""
        _, vx, vy = state["flow"]
        return bool(_TO_SI * np.sqrt((vx * vx + vy * vy).max()) > FASTEST * _TO_SI)

    def pressure(self, state: State) -> Array:
        """Above that of the undisturbed wind."""
        return (state["flow"][0] - 1) * (DENSITY * _TO_SI**2 / 3)

    def ram_pressure(self, state: State) -> float | None:
        """The rise along the tunnel's axis, from the inlet to the first solid that it meets."""
        axis = slice(ROWS // 2 - 1, ROWS // 2 + 1)
        if not (nose := int(self.solid[axis].any(axis=0).argmax())):
            return None
        inlet, stopped = state["flow"][0][axis, [1, nose - 1]].mean(axis=0, dtype=float)
        return float(stopped - inlet) * DENSITY * _TO_SI**2 / 3

    def vorticity(self, state: State) -> Array:
        """∂v_y/∂x - ∂v_x/∂y: twice the rate at which a speck turns, anticlockwise."""
        _, vx, vy = state["flow"]
        return (central_differences(vy, 1) - central_differences(vx, 0)) / (2 * LATTICE_STEP)

    def force(self, state: State) -> Array | None:
        """Drag and lift on all the solids together, for each metre of their span."""
        return state["forces"][-1] if state["bursts"] > _CLAP_BURSTS else None

    def shedding_frequency(self, state: State, length: float) -> float | None:
        """From the lift, over the time that the wind takes to go 28 times a body's `length`."""
        settled = max(int(state["bursts"]) - _CLAP_BURSTS, 0)
        bursts = min(settled, round(28 * length / SPEED / BURST), _REMEMBERED_BURSTS)
        lift = state["forces"][_REMEMBERED_BURSTS - bursts :, 1]
        return frequency(lift, BURST, faintest=0.002 * DYNAMIC_PRESSURE * length)

    def physical(self, state: State) -> State:
        wind = _TO_SI * np.moveaxis(state["flow"][1:], 0, -1)
        return super().physical(state) | {"wind": wind, "pressure": self.pressure(state)}
