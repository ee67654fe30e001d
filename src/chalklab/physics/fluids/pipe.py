"""Steady flow of an ideal liquid along a pipe (College Physics 2e §12.1 and §12.2).

What enters a stretch of pipe leaves it, and the difference of pressure across it is what speeds the
liquid up and lifts it. The speeds and pressures are worked out straight from these two laws:

    Q = A v        P + ½ ρ v² + ρ g h = constant
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.vectors import Array

ATMOSPHERE = 101_325.0  # Pa


class Pipe(NamedTuple):
    """The distance from the inlet, the radius, and the height of the axis, at each station."""

    distance: Array
    radius: Array
    height: Array


def smooth_pipe(
    length: float, inlet: float, throat: float, outlet: float, rise: float, hump: float = 0.0
) -> Pipe:
    """One with level ends and these three radii, whose middle is `hump` above half its `rise`."""
    along = np.linspace(0, 1, 161)
    taper = np.sin(np.pi / 2 * np.clip((along - 0.15) / 0.7, 0, 1)) ** 2
    bump = np.sin(np.pi * taper) ** 2
    radius = inlet * (outlet / inlet) ** taper * (throat / np.sqrt(inlet * outlet)) ** bump
    arch = np.sin(np.pi * np.clip((along - 0.1) / 0.8, 0, 1)) ** 2
    return Pipe(length * along, radius, rise * taper + hump * arch)


class SteadyFlow(Model):
    """The `speed` and absolute `pressure` at each station. All that changes is how much has passed.

    >>> flow = SteadyFlow(smooth_pipe(1, 0.2, 0.15, 0.1, rise=0), 0.1, 1000, 9.8, 1e5)
    >>> round(float(flow.speed[-1] / flow.speed[0]), 9)
    4.0
    """

    methods = any_step = ("exact",)

    def __init__(
        self, pipe: Pipe, flow_rate: float, density: float, gravity: float, outlet_pressure: float
    ) -> None:
        self.pipe, self.flow_rate = pipe, flow_rate
        area = np.pi * pipe.radius**2
        self.speed = flow_rate / area
        energy = density * (self.speed**2 / 2 + gravity * pipe.height)
        self.pressure = outlet_pressure + (energy[-1] - energy)
        #: The volume between the inlet and each station.
        self.volume = np.append(0, np.cumsum(_means(area) * np.diff(pipe.distance)))

    def start(self) -> State:
        return {"pipefuls": np.zeros(1), "edited": np.array(False)}

    def adopt(self, state: State, earlier: Model) -> None:
        assert isinstance(earlier, SteadyFlow)
        if not np.array_equal((self.speed, self.volume), (earlier.speed, earlier.volume)):
            state["edited"] = np.array(True)

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        state["pipefuls"] += self.flow_rate * step.dt / self.volume[-1]
        return []

    def between(self, earlier: State, later: State, fraction: float) -> State:
        pipefuls = (1 - fraction) * earlier["pipefuls"] + fraction * later["pipefuls"]
        return later | {"pipefuls": pipefuls}

    def physical(self, state: State) -> State:
        profile = self.pipe._asdict() | {"speed": self.speed, "pressure": self.pressure}
        profile["pipefuls"] = state["pipefuls"]
        return {name: array.copy() for name, array in profile.items()}

    def carried(self, state: State, shares: ArrayLike) -> Array:
        """How far along are specks that began with these shares of the pipe's volume behind them.

        The liquid cannot be squeezed, so that volume grows at the flow rate. One that leaves by
        the outlet comes back at the inlet.
        """
        behind = np.mod(state["pipefuls"] + shares, 1) * self.volume[-1]
        return np.interp(behind, self.volume, self.pipe.distance)

    def travelled(self, state: State) -> float:
        """How far a speck that began at the inlet has gone, in all its trips through the pipe."""
        trips = np.floor(state["pipefuls"])
        return float((trips * self.pipe.distance[-1] + self.carried(state, 0))[0])


def _means(values: Array) -> Array:
    return (values[:-1] + values[1:]) / 2
