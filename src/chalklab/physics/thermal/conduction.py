"""Heat spreading through a rod or a plate (College Physics 2e §14.5).

    Q/t = k A ΔT / d        Q = m c ΔT        and so        ρ c ∂T/∂t = ∇·(k ∇T)

The body is cut into cells. Heat crosses each face by the first law, and warms each cell by the
second. What leaves one cell enters the next, so no heat is lost at any step size.
"""

from functools import cached_property
from math import ceil, sqrt

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.numerics.banded import Solver, sparse_solver
from chalklab.physics.thermal.rod_strides import Stride
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: Conductivity in W/(m K), density in kg/m³ and specific heat in J/(kg K), near room temperature.
MATERIALS = {
    "copper": (390.0, 8960.0, 385.0),
    "steel": (14.0, 7900.0, 500.0),
    "glass": (0.84, 2600.0, 840.0),
    "wood": (0.12, 600.0, 1700.0),
}
#: What a cell can be painted with. The last two hold it at `HEATER` and `COOLER` kelvin.
PAINTS = (*MATERIALS, "heater", "cooler")
HEATER, COOLER = 373.15, 273.15
#: With this weight the two-stage implicit scheme is second order, and damps the finest ripples.
_STAGE = 1 - sqrt(0.5)
#: A rod's explicit steps are taken about so many at a time.
_STRIDE = 64


def cell_properties(own: tuple[float, float, float], paints: Array) -> tuple[Array, Array, Array]:
    """A `Conductor`'s conductivity, capacity and held, from indices into `PAINTS`."""
    # Heaters and coolers are of the body's own material, which is also the last row: no paint.
    conductivity, density, specific_heat = np.array([*MATERIALS.values(), *[own] * 3]).T[:, paints]
    held = np.array([*[np.nan] * len(MATERIALS), HEATER, COOLER, np.nan])[paints]
    return conductivity, density * specific_heat, held


class Conductor(Model):
    """Square cells, (rows, columns), between two ends at fixed temperatures, in lagged sides.

    `capacity` is ρc, and `area` the whole cross-section. A cell is kept at its temperature in
    `held`, unless that is NaN. The explicit scheme cuts each tick into as many steps as would keep
    it stable with a tick of `usual_tick`.
    """

    methods = ("implicit", "explicit")
    any_step = ("implicit",)

    def __init__(
        self,
        length: float,
        area: float,
        conductivity: Array,
        capacity: Array,
        held: Array,
        ends: tuple[float, float],
        initial: float,
        usual_tick: float,
    ) -> None:
        self.shape = rows, columns = conductivity.shape
        self.ends, self.initial, self.held = ends, initial, held.ravel()
        self.free = np.isnan(self.held)
        width, face = length / columns, area / rows
        # Each face joins two cells, through half of each in series.
        half = 2 * conductivity.ravel() * face / width
        cells = np.arange(rows * columns).reshape(self.shape)
        self.first = np.concatenate([cells[:, :-1], cells[:-1]], axis=None)
        self.second = np.concatenate([cells[:, 1:], cells[1:]], axis=None)
        self.conductance = 1 / (1 / half[self.first] + 1 / half[self.second])
        self.left = half * (cells % columns == 0).ravel()
        self.right = half * (cells % columns == columns - 1).ravel()
        self.capacity = capacity.ravel() * face * width * self.free
        #: Kelvin for each joule. No heat warms a held cell.
        self.warming = self.free / (capacity.ravel() * face * width)
        self.links = sum(self._total(side, self.conductance) for side in (self.first, self.second))
        fastest = (self.warming * (2 * self.links + self.left + self.right)).max()
        #: The longest explicit step that is sure to be stable: Δx²/2α in a uniform rod.
        self.limit = 2 / fastest if fastest else usual_tick
        self.substeps = min(ceil(usual_tick / (0.95 * self.limit)), 5000)
        self._solvers: dict[float, Solver] = {}
        self._strides: dict[tuple[float, int], Stride] = {}

    def _total(self, cells: Array, amounts: Array) -> Array:
        return np.bincount(cells, amounts, self.free.size)

    def start(self) -> State:
        return {
            "temperature": np.where(self.free, self.initial, self.held),
            "heat": np.zeros(2),  # In by the left end and held cells, and out by the right end.
            "age": np.zeros(()),  # The time since the last sudden change.
            "edited": np.array(False),
            "explicit step": np.zeros(()),
        }

    def flows(self, temperature: Array) -> tuple[Array, Array]:
        """How fast each cell warms, and the power in and out of the whole body."""
        across = self.conductance * (temperature[self.first] - temperature[self.second])
        entering = self.left * (self.ends[0] - temperature)
        leaving = self.right * (temperature - self.ends[1])
        power = self._total(self.second, across) - self._total(self.first, across)
        power += entering - leaving
        supplied = entering.sum() - power[~self.free].sum()
        return self.warming * power, np.array([supplied, leaving.sum()])

    def stored(self, state: State) -> float:
        return float(self.capacity @ (state["temperature"] - self.initial))

    @cached_property
    def span(self) -> tuple[float, float]:
        """The coldest and hottest of what is imposed on it."""
        imposed = [*self.ends, self.initial, *np.unique(self.held[~self.free])]
        return float(min(imposed)), float(max(imposed))

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        explicit = step.method == "explicit"
        # Just after a sudden change the profile is steep, and needs shorter steps.
        early = 2 ** int(np.log2(max(1.0, 32 * step.dt / (float(state["age"]) + step.dt))))
        count = self.substeps if explicit else early
        temperature, heat = state["temperature"], state["heat"]
        with np.errstate(all="ignore"):
            for steps in self.strides if explicit else [1] * count:
                if explicit:
                    temperature, passed = self._explicit(temperature, step.dt / count, steps)
                else:
                    temperature, passed = self._implicit(temperature, step.dt / count)
                heat = heat + passed
        if explicit and step.dt / count > self.limit and not temperature.min() >= 0:
            raise OutOfReachError(
                tr(
                    "each cell overshot its neighbours, until some fell below absolute zero. "
                    "Keep dt under {limit:.4g} s, or use the implicit method",
                    limit=self.limit * count,
                )
            )
        state.update(temperature=temperature, heat=heat, age=np.array(state["age"] + step.dt))
        state["explicit step"] = np.array(explicit * step.dt / count)
        return []

    @cached_property
    def strides(self) -> list[int]:
        """How many of a tick's explicit steps are taken together, at each go."""
        if self.shape[0] > 1 or self.substeps < 8:
            return [1] * self.substeps
        count = ceil(self.substeps / _STRIDE)
        return [(self.substeps + go) // count for go in range(count)]

    @property
    def _most_ticks(self) -> float:  # type: ignore[override]
        return 15_000 // (2 + len(self.strides))

    def _explicit(self, temperature: Array, dt: float, steps: int) -> tuple[Array, Array]:
        """In each step, let heat flow throughout as it does at the start."""
        rate, power = self.flows(temperature)
        if steps > 1:
            rate, power = self.flows(temperature + self._stride(dt, steps).mean_rise(rate))
        return temperature + steps * dt * rate, steps * dt * power

    def _stride(self, dt: float, steps: int) -> Stride:
        if (dt, steps) not in self._strides:
            if len(self._strides) > 8:
                self._strides.clear()
            faces, loss = np.r_[0, self.conductance, 0], self.links + self.left + self.right
            ties = self.warming * np.array([faces[:-1], -loss, faces[1:]])
            self._strides[dt, steps] = Stride(ties, dt, steps)
        return self._strides[dt, steps]

    def _implicit(self, temperature: Array, dt: float) -> tuple[Array, Array]:
        """Twice, solve for the flows at the end of a stage (Alexander's diagonally implicit RK)."""
        solve = self._solver(_STAGE * dt)
        rate = solve(self.flows(temperature)[0])
        early = self.flows(temperature + _STAGE * dt * rate)[1]
        partway = temperature + (1 - _STAGE) * dt * rate
        later = partway + _STAGE * dt * solve(self.flows(partway)[0])
        return later, dt * ((1 - _STAGE) * early + _STAGE * self.flows(later)[1])

    def _solver(self, dt: float) -> Solver:
        """What turns the present rates of warming into those that hold after `dt`."""
        if dt not in self._solvers:
            if len(self._solvers) > 8:
                self._solvers.clear()
            cells = np.arange(self.free.size)
            rows, columns = (
                np.r_[cells, self.first, self.second],
                np.r_[cells, self.second, self.first],
            )
            loss = np.r_[self.links + self.left + self.right, -self.conductance, -self.conductance]
            entries = (rows == columns) + dt * self.warming[rows] * loss
            # Taken column by column, no cell is further from a neighbour than the body is high.
            order = cells.reshape(self.shape).T.ravel()
            self._solvers[dt] = sparse_solver(rows, columns, entries, order)
        return self._solvers[dt]

    def adopt(self, state: State, earlier: Model) -> None:
        """New material comes at the temperature of the old, and the heat in it is posted."""
        assert isinstance(earlier, Conductor)
        before = earlier.stored(state)
        state["temperature"] = np.where(self.free, state["temperature"], self.held)
        state["heat"] = state["heat"] + (self.stored(state) - before, 0)
        if self.ends != earlier.ends:
            state["age"] = np.zeros(())
        if self.ends != earlier.ends or not np.array_equal(self.capacity, earlier.capacity):
            state["edited"] = np.array(True)

    def between(self, earlier: State, later: State, fraction: float) -> State:
        if later["explicit step"]:  # A blend of two steps would hide their overshoot.
            return later
        return later | {
            name: earlier[name] + (later[name] - earlier[name]) * fraction
            for name in ("temperature", "heat")
        }

    def middle_temperature(self, state: State) -> float:
        """The mean of the cells that touch the centre."""
        rows, columns = ([(count - 1) // 2, count // 2] for count in self.shape)
        return state["temperature"].reshape(self.shape)[rows].mean(axis=0)[columns].mean()

    def physical(self, state: State) -> State:
        grid = state["temperature"].reshape(self.shape)
        return super().physical(state) | {"temperature": grid.squeeze().copy()}


def fourier_series(
    along: Array, age: float, left: float, right: float, initial: float
) -> tuple[Array, Array]:
    """A uniform rod's exact temperature, and its slope, at x/L = `along` and αt/L² = `age`.

        T = T_L + (T_R - T_L) x/L + Σ b_n sin(nπx/L) exp(-n²π² αt/L²)

    >>> fourier_series(np.array([0.5]), 10, left=400, right=300, initial=0)
    (array([350.]), array([-100.]))
    """
    n = np.arange(1, min(ceil(2 / sqrt(age)), 4000) + 2)
    wave = np.pi * n
    size = 2 / wave * (initial - left - (-1.0) ** n * (initial - right)) * np.exp(-(wave**2) * age)
    phase = np.outer(along, wave)
    steady = left + (right - left) * along
    return steady + np.sin(phase) @ size, right - left + np.cos(phase) @ (size * wave)
