"""A plane electromagnetic wave, from Maxwell's equations (College Physics 2e §24.1, §24.2).

Along x, with E and B across it, the laws of Faraday and of Ampère and Maxwell are

    ∂B/∂t = -x̂ × ∂E/∂x        μ₀ ε₀ ∂E/∂t = x̂ × ∂B/∂x

A source sets E at one end, and nothing sets B. Yee's method keeps B half a cell and half a step
from E, and updates each from the other by turns. When a step is the time that light takes to cross
a cell, as here, it is exact in one dimension. Fields have the components (y, z).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.constants import SPEED_OF_LIGHT, VACUUM_PERMEABILITY, VACUUM_PERMITTIVITY
from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.vectors import Array, cross, dot, length, polar
from chalklab.text.messages import tr

#: Cells in a wavelength, and so steps in a period; and cells in the whole bench.
FINENESS, CELLS = 48, 192
_MOST_STEPS = 2**62
#: A field times this is x̂ × that field.
_X_CROSS = np.array([[0.0, 1.0], [-1.0, 0.0]])


def direction(angle: float) -> Array:
    """The (y, z) of a line at `angle` from upright, clockwise as seen from the source."""
    up, right = polar(1, angle)
    return np.array([-right, up])


def malus(angles: Sequence[float], plane: float | None) -> float:
    """The share of the intensity that passes polarisers: I = I₀ cos²θ at each (§27.8).

    With no `plane`, as for circular polarisation, the first passes half.

    >>> round(malus([math.pi / 4, math.pi / 2], plane=0), 9)
    0.25
    """
    share = 1.0
    for angle in angles:
        share *= 0.5 if plane is None else math.cos(angle - plane) ** 2
        plane = angle
    return share


@dataclass(frozen=True)
class Source:
    """E swings along the line at the angle `plane`, or if `circular` turns at a steady size."""

    amplitude: float
    frequency: float
    plane: float = 0.0
    circular: bool = False

    def field(self, phase: float) -> Array:
        if self.circular:
            return self.amplitude * direction(self.plane + phase)
        return self.amplitude * math.cos(phase) * direction(self.plane)


class PlaneWave(Model):
    """A source, evenly spaced polarisers at the given `angles`, and an end that reflects nothing.

    A polariser takes in all that reaches it, and sends on the part of E along its axis. Meters just
    after the source and each polariser remember half a period. It starts with the bench full.
    """

    methods = any_step = ("yee",)

    def __init__(self, source: Source, angles: Sequence[float] = ()) -> None:
        self.source, self.angles = source, tuple(angles)
        self.tick = 1 / (source.frequency * FINENESS)
        self.cell = self.tick / math.sqrt(VACUUM_PERMEABILITY * VACUUM_PERMITTIVITY)
        self.places = self.cell * np.arange(CELLS + 1)
        #: The nodes of the source, each polariser, and the far end.
        self.stations = np.linspace(0, CELLS, len(angles) + 2).round().astype(int)
        self._axes = np.array([direction(angle) for angle in angles]).reshape(-1, 2)

    def start(self) -> State:
        lead = CELLS + FINENESS
        state = {
            "electric": np.zeros((CELLS + 1, 2)),
            "magnetic": np.zeros((CELLS, 2)),
            "meters": np.zeros((FINENESS // 2, 2, len(self.stations) - 1, 2)),
            "steps": np.array(-lead, np.int64),
            "steady from": np.array(0, np.int64),
            "one wave from": np.array(0, np.int64),
        }
        for _ in range(lead):
            self._step(state)
        return state

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        """The grid keeps its own step, and takes as many as come nearest to the tick's end.

        A steady wave is the same after each period, so whole ones are only counted.
        """
        if (goal := round((step.time + step.dt) / self.tick)) > _MOST_STEPS:
            raise OutOfReachError(
                tr("the wave has too many periods to count. Run it for less time")
            )
        while (left := goal - int(state["steps"])) > 0:
            if left >= FINENESS and self.steady(state):
                state["steps"] += left - left % FINENESS
            else:
                self._step(state)
        return []

    def _step(self, state: State) -> None:
        electric, magnetic, ends = state["electric"], state["magnetic"], self.stations[1:]
        leaving, ratio = self.leaving(state), self.tick / self.cell
        magnetic -= ratio * (electric[1:] - leaving) @ _X_CROSS
        state["meters"][int(state["steps"]) % (FINENESS // 2)] = (
            leaving[self.stations[:-1]],
            magnetic[self.stations[:-1]],
        )
        curl = (magnetic[1:] - magnetic[:-1]) @ _X_CROSS
        electric[1:-1] += ratio * curl / (VACUUM_PERMEABILITY * VACUUM_PERMITTIVITY)
        electric[ends] = leaving[ends - 1]  # The wave runs into them, and none comes back.
        state["steps"] += 1
        electric[0] = self.source.field(2 * math.pi * (int(state["steps"]) % FINENESS) / FINENESS)

    def leaving(self, state: State) -> Array:
        """E on the far side of each node but the last. The state has it on the near side."""
        electric, polarisers = state["electric"][:-1].copy(), self.stations[1:-1]
        electric[polarisers] = dot(electric[polarisers], self._axes)[:, None] * self._axes
        return electric

    def adopt(self, state: State, earlier: Model) -> None:
        """A change travels at the speed of light, and the meters then need half a period."""
        assert isinstance(earlier, PlaneWave)
        pairs = zip((self.source, *self.angles), (earlier.source, *earlier.angles), strict=True)
        if changed := [index for index, (new, old) in enumerate(pairs) if new != old]:
            wait = self.stations[-2] - self.stations[changed[0]] + FINENESS // 2 + 1
            state["steady from"] = np.array(max(state["steady from"], state["steps"] + wait))
        if replace(earlier.source, plane=self.source.plane) != self.source:
            state["one wave from"] = state["steady from"].copy()

    def steady(self, state: State) -> bool:
        return bool(state["steps"] >= state["steady from"])

    def shares(self, state: State) -> Array | None:
        """The share of the source's intensity at each meter.

        There are none while a change in its strength has reached only some of them.
        """
        flows = self.intensities(state)
        return flows / flows[0] if flows[0] and state["steps"] >= state["one wave from"] else None

    def between(self, earlier: State, later: State, fraction: float) -> State:
        return later | {
            name: earlier[name] + (later[name] - earlier[name]) * fraction
            for name in ("electric", "magnetic")
        }

    def intensities(self, state: State) -> Array:
        """The mean flow of energy, S = E × B / μ₀, at each meter (§24.4)."""
        flow = cross(state["meters"][:, 0], state["meters"][:, 1]).mean(axis=0)
        # Crossed polarisers pass rounding error, of either sign.
        return np.where(flow > 1e-14 * flow[0], flow, 0.0) / VACUUM_PERMEABILITY

    def magnetic_amplitude(self, state: State) -> float:
        return float(length(state["meters"][:, 1, 0]).max())

    def near_field(self, state: State) -> float:
        """E along the source's line, a quarter of a wavelength from it."""
        return float(state["electric"][FINENESS // 4] @ direction(self.source.plane))

    def wavelength(self, state: State) -> float | None:
        """Before any polariser. In a sine wave, a node's neighbours average cos(k Δx) times it."""
        wave = state["electric"][: self.stations[1]]
        sizes = dot(wave[1:-1], wave[1:-1])
        if not (clear := sizes > 0.1 * sizes.max()).any():
            return None
        cosine = np.median(dot(wave[2:] + wave[:-2], wave[1:-1])[clear] / (2 * sizes[clear]))
        return 2 * math.pi * self.cell / math.acos(cosine) if abs(cosine) < 1 else None

    def stretches(self, state: State) -> list[tuple[Array, Array, Array]]:
        """The places, E and c B from each station to the next, all at the same moment.

        B is half a step behind, so the wave has since carried it on to the next node.
        """
        leaving, magnetic = self.leaving(state), state["magnetic"] * SPEED_OF_LIGHT
        return [
            (
                self.places[first : last + 1],
                np.vstack([leaving[first], state["electric"][first + 1 : last + 1]]),
                np.vstack([2 * magnetic[first] - magnetic[first + 1], magnetic[first:last]]),
            )
            for first, last in zip(self.stations[:-1], self.stations[1:], strict=True)
        ]

    def physical(self, state: State) -> State:
        """E and B as (x, y, z), at each of the `places` along x but the source's."""
        return super().physical(state) | {
            "places": self.places[1:].copy(),
            "electric": np.pad(state["electric"][1:], ((0, 0), (1, 0))),
            "magnetic": np.pad(state["magnetic"], ((0, 0), (1, 0))),
        }
