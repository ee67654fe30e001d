"""The wave equation on shallow water (College Physics 2e §16.9, §16.10, §27.2).

    ∂q/∂t = -v² ∇h        ∂h/∂t = -∇·q

A slope in the height h drives a flow q, and a flow that converges raises the water. Heights belong
to cells and flows to the faces between them, and the two leapfrog. A wall is a face that nothing
crosses. Each slope is blended with those beside it, (1, 10, 1)/12, since otherwise the grid would
turn rays towards its diagonals. In open water the scheme holds while the Courant number v Δt/Δx is
at most √3/2.

Round the tank lies a perfectly matched layer (Bérenger, 1994). The height is kept in two parts,
raised by flow along x and along y, and the layer damps only the part that is heading out.
"""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import atan2, ceil, floor, pi, sin, sqrt

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr

COURANT_LIMIT = sqrt(0.75)
#: The corners of walls can lower the limit a little, so growth is watched for from here up.
COURANT_SAFE = sqrt(2 / 3)
#: The thickness of the absorbing layer, in cells.
LAYER = 12
#: The share of the water's curvature that one wavelength may leave unexplained.
_MOST_MISFIT = 0.03
INSIDE = (slice(LAYER, -LAYER),) * 2

#: Something for the x direction, and its like for y.
Pair = tuple[Array, Array]
#: Some rows and columns of the tank.
Patch = tuple[slice, slice]
EVERYWHERE = (slice(None),) * 2


def leapfrog(
    parts: Pair, flows: Pair, stiffness: Pair, corners: Array,
    centres: Pair, faces: Pair, dt: float, spacing: float,
) -> None:  # fmt: skip
    """Step the flows and then the two parts of the height, in place."""
    height = parts[0] + parts[1]
    slopes = np.diff(height, axis=1), np.diff(height, axis=0)
    twist = corners * np.diff(slopes[0], axis=0)
    for axis in range(2):
        grids = slopes[axis], twist, parts[axis], flows[axis], stiffness[axis]
        # Transposed, the y direction is worked just as x is.
        push, blend, part, q, stiff = (grid.T if axis else grid for grid in grids)
        push *= stiff
        push[:-1] += blend
        push[1:] -= blend
        q *= faces[axis]
        q -= dt * push
        q *= faces[axis]
        moved = q * (dt / spacing)
        part *= centres[axis]
        part[:, :-1] -= moved
        part[:, 1:] += moved
        part *= centres[axis]


@lru_cache(maxsize=16)
def _fading(cells: int, speed: float, dt: float, spacing: float) -> Pair:
    """What half a step leaves, at the centres and at the faces of a row of cells."""
    places = np.arange(1, 2 * cells) / 2
    depth = np.maximum(np.abs(places - cells / 2) - cells / 2 + LAYER, 0) / LAYER
    left = np.exp(-0.6 * depth**3 * speed * dt / spacing).astype(np.float32)
    return left[::2].copy(), left[1::2].copy()


def grid_lag(wavelength: float, spacing: float, courant: float) -> float:
    """The share by which the grid slows a wave that runs along it: (kΔx)² (1 - C²) / 24.

    >>> round(grid_lag(wavelength=12.5, spacing=1, courant=0.6), 4)
    0.0067
    """
    return (2 * pi * spacing / wavelength) ** 2 * abs(1 - courant**2) / 24


def open_water_amplitude(distances: Array, wavelength: float) -> float:
    """Of the waves from points so far off, over what one makes at two wavelengths (§16.11).

    Each spreads its energy round a circle, so it falls as 1/√r, and they add as arrows.

    >>> round(open_water_amplitude(np.array([8.0, 8.0]), wavelength=1), 9)
    1.0
    """
    waves = distances / wavelength
    return float(abs(np.sum(np.sqrt(2 / waves) * np.exp(2j * pi * waves))))


class Tank(Model):
    """`speeds` gives each cell's wave speed, or 0 for a wall. The lower left corner is (0, 0).

    Waves come from `points`, which make the given `amplitude` two wavelengths away, and from the
    cells marked in `bars`, of which a straight row makes a plane wave of that amplitude.
    """

    methods = ("leapfrog",)

    def __init__(
        self,
        speeds: Array,
        spacing: float,
        frequency: float,
        amplitude: float,
        points: Sequence[Point] = (),
        bars: Array | None = None,
        courant: float = 0.5,
    ) -> None:
        self.speeds, self.spacing, self.frequency = speeds, spacing, frequency
        self.amplitude, self.courant, self.speed = amplitude, courant, float(speeds.max()) or 1.0
        padded = np.pad(speeds, LAYER, "edge").astype(np.float32)
        self._wet = padded > 0
        self._stiffness = (
            np.minimum(padded[:, 1:], padded[:, :-1]) ** 2 / np.float32(spacing),
            np.minimum(padded[1:], padded[:-1]) ** 2 / np.float32(spacing),
        )
        self._corners = np.minimum(self._stiffness[0][1:], self._stiffness[0][:-1]) / 12
        inflow = np.zeros(padded.shape)
        if bars is not None:
            inflow += np.pad(bars, LAYER, "edge") * (2 * amplitude * self.speed / spacing)
        for point in points:
            column, row = np.divide(point, spacing) - 0.5 + LAYER
            j, i = floor(column), floor(row)
            shares = np.outer((1 - row + i, row - i), (1 - column + j, column - j))
            volume = 2 * sqrt(2) * amplitude * self.speed**2 / frequency
            inflow[i : i + 2, j : j + 2] += shares * volume / spacing**2
        self._inflow = inflow * self._wet
        self._sources = np.nonzero(self._inflow)

    def start(self) -> State:
        shapes = {"hx": self._wet.shape, "hy": self._wet.shape}
        shapes |= {"qx": self._stiffness[0].shape, "qy": self._stiffness[1].shape}
        state: State = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        return state | {"cycles": np.zeros(()), "step": np.zeros(())}

    def adopt(self, state: State, earlier: Model) -> None:
        for name, stiffness in zip(("qx", "qy"), self._stiffness, strict=True):
            state[name] *= stiffness > 0
        for name in ("hx", "hy"):
            state[name] *= self._wet

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        count = max(1, ceil(step.dt * self.speed / (self.courant * self.spacing) - 1e-9))
        dt = float(step.dt / count)
        hx, hy, flows = state["hx"], state["hy"], (state["qx"], state["qy"])
        across, up = (_fading(cells, self.speed, dt, self.spacing) for cells in hx.shape[::-1])
        water = self._stiffness, self._corners, (across[0], up[0]), (across[1], up[1])
        take_step = leapfrog
        if sys.platform == "emscripten":
            from chalklab.physics.waves import tank_kernel

            take_step = tank_kernel.leapfrog
        for _ in range(count):
            wild = self.courant > COURANT_SAFE and np.abs(hx + hy).max() > 100 * self.amplitude
            take_step((hx, hy), flows, *water, dt, self.spacing)
            cycles = float(state["cycles"]) + self.frequency * dt / 2
            swell = sin(pi / 4 * min(cycles, 2)) ** 2  # A sudden start would ring at every pitch.
            hx[self._sources] += dt * swell * sin(2 * pi * cycles) * self._inflow[self._sources]
            state["cycles"] += self.frequency * dt
            if wild:
                raise OutOfReachError(
                    tr(
                        "the waves outran the grid, and a zigzag grew without bound. "
                        "Bring the Courant number down to 0.8"
                    )
                )
        state["step"][...] = dt
        return []

    def heights(self, state: State, patch: Patch = EVERYWHERE) -> Array:
        return state["hx"][INSIDE][patch] + state["hy"][INSIDE][patch]

    def amplitudes(self, state: State, patch: Patch = EVERYWHERE) -> Array:
        """√(h² + (ḣ/ω)²) in each cell: the height of a steady wave's crests."""
        return np.sqrt(sum(part**2 for part in self._phasors(state, patch)))

    def _phasors(self, state: State, patch: Patch) -> Pair:
        cells, faces = INSIDE[0], slice(LAYER - 1, 1 - LAYER)
        qx, qy = state["qx"][cells, faces], state["qy"][faces, cells]
        outflow = (qx[:, 1:][patch] - qx[:, :-1][patch]) + (qy[1:][patch] - qy[:-1][patch])
        rate = outflow / -self.spacing
        lag = float(state["step"] / 2)  # The flows lag half a step.
        return self.heights(state, patch) - rate * lag, rate / (2 * pi * self.frequency)

    def sample(self, grid: Array, x: Array | float, y: Array | float) -> Array:
        """A grid's values at places, each blended from the four nearest cells."""
        return self._sample(lambda patch: grid[patch], x, y)

    def height_at(self, state: State, x: Array | float, y: Array | float) -> Array:
        return self._sample(partial(self.heights, state), x, y)

    def amplitude_at(self, state: State, x: Array | float, y: Array | float) -> Array:
        return self._sample(partial(self.amplitudes, state), x, y)

    def _sample(self, field: Callable[[Patch], Array], x: Array | float, y: Array | float) -> Array:
        """Only the patch that holds the places is worked out. It may have several layers."""
        row, column = (
            np.minimum(np.maximum(np.divide(place, self.spacing) - 0.5, 0), cells - 1.001)
            for place, cells in zip((y, x), self.speeds.shape, strict=True)
        )
        i, j = row.astype(int), column.astype(int)
        up, right, bottom, left = row - i, column - j, i.min(), j.min()
        grid = field(np.s_[bottom : i.max() + 2, left : j.max() + 2])
        i, j = i - bottom, j - left
        below, above = (
            grid[..., k, j] + right * (grid[..., k, j + 1] - grid[..., k, j]) for k in (i, i + 1)
        )
        return below + up * (above - below)

    def wavelength(self, state: State, at: Point) -> float | None:
        """From the curvature of the water round a place: ∇²h = -(2π/λ)² h for any steady wave.

        There is none where the water is calm, or beside a source, a wall or a change of depth.
        Nor is there while the front of a wave goes by, which no one wavelength fits.
        """
        reach = 7
        j, i = (
            min(max(place / self.spacing, reach), cells - reach)
            for place, cells in zip(at, self.speeds.shape[::-1], strict=True)
        )
        near = np.s_[int(i) - reach : int(i) + reach, int(j) - reach : int(j) + reach]
        if np.ptp(self.speeds[near]) or self._inflow[INSIDE][near].any():
            return None
        # The height, and what it will be a quarter of a period on if the wave is steady.
        h = np.array([self.heights(state, near), self._phasors(state, near)[1]], float)
        middle, size = h[:, 2:-2, 2:-2], 2 * reach - 4
        # Fourth order, so that it sees the error of the second-order scheme.
        shifted = [h[:, k : k + size, 2:-2] + h[:, 2:-2, k : k + size] for k in range(5)]
        bend = np.tensordot((-1, 16, -30, 16, -1), shifted, 1) / 12
        curvature = -np.sum(middle[0] * bend[0])
        if np.abs(middle[0]).max() < 0.02 * self.amplitude or curvature <= 0:
            return None
        square = curvature / np.sum(middle[0] ** 2)
        if np.linalg.norm(bend + square * middle) > _MOST_MISFIT * np.linalg.norm(bend):
            return None
        return 2 * pi * self.spacing / sqrt(square)

    def first_minimum(self, state: State, origin: Point, radius: float) -> float | None:
        """The angle from +x to the first calm line, on an arc that runs to the tank's edge."""
        room = min(len(self.speeds) * self.spacing - origin[1], radius)
        angles = np.linspace(0, atan2(room, sqrt(radius**2 - room**2)), 60)
        arc = origin[0] + radius * np.cos(angles), origin[1] + radius * np.sin(angles)
        # Power is smooth between cells. The phase turns fast, so reading that would add false dips.
        power = self._sample(lambda patch: self.amplitudes(state, patch) ** 2, *arc)
        before, here, after = power[:-2], power[1:-1], power[2:]
        dips = np.flatnonzero((here < before) & (here <= after) & (here < 0.25 * power[0]))
        if not len(dips) or power[0] < (0.05 * self.amplitude) ** 2:
            return None
        k = dips[0]
        shift = (before[k] - after[k]) / (2 * (before[k] - 2 * here[k] + after[k]))
        return float(angles[k + 1] + shift * angles[1])

    def physical(self, state: State) -> State:
        return {"height": self.heights(state)}
