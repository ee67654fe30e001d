"""Bohr's atom: one electron, circling a nucleus of charge Ze (College Physics 2e §30.3)."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from chalklab.errors import OutOfReachError
from chalklab.physics.constants import (
    ELECTRON_MASS,
    ELEMENTARY_CHARGE,
    PLANCK,
    SPEED_OF_LIGHT,
    VACUUM_PERMITTIVITY,
)
from chalklab.physics.model import Model, Occurrence, State, Step, copy_state
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr, tr_later

#: From spectra (CODATA 2022), for checking the orbits against: in 1/m, and in m.
RYDBERG, BOHR_RADIUS = 10_973_731.568_157, 5.291_772_105_44e-11
#: The highest level that a collision in the lamp reaches.
HIGHEST_KICK = 7
_MOST_JUMPS = 20_000


class Orbit(NamedTuple):
    radius: float
    speed: float
    energy: float

    @property
    def period(self) -> float:
        return 2 * math.pi * self.radius / self.speed


@lru_cache(maxsize=64)
def orbit(level: int, atomic_number: int) -> Orbit:
    """The circle on which Coulomb's force is the centripetal one, and angular momentum is whole.

        kZe²/r² = mv²/r,    mvr = nh/2π,    E = ½mv² - kZe²/r

    >>> round(orbit(1, 1).energy / ELEMENTARY_CHARGE, 1)
    -13.6
    """
    pull = atomic_number * ELEMENTARY_CHARGE**2 / (4 * math.pi * VACUUM_PERMITTIVITY)
    angular_momentum = level * PLANCK / (2 * math.pi)
    speed = pull / angular_momentum
    radius = angular_momentum / (ELECTRON_MASS * speed)
    return Orbit(radius, speed, ELECTRON_MASS * speed**2 / 2 - pull / radius)


def jump_problem(upper: int, lower: int) -> str | None:
    """Why a jump between these levels gives no light."""
    if upper == lower:
        return tr("upper and lower are both {level}: with no jump there is no light.", level=upper)
    words = tr_later(
        "An electron gives out light only by falling, so upper ({upper}) must be above "
        "lower ({lower}). Climbing absorbs the same photon: for that, swap them."
    )
    return tr(words, upper=upper, lower=lower) if upper < lower else None


@dataclass(frozen=True)
class BohrAtom(Model):
    """One atom that we watch, among `others`. The light of every jump is added to a spectrum.

    The watched atom falls from `upper` to `lower` and is kicked back, over and over. The others
    fall to any lower level with equal chance, and from the lowest are kicked to any higher one.
    Bohr's model does not say when an atom jumps, so each just moves once in every `wait`.
    """

    upper: int
    lower: int
    atomic_number: int = 1
    others: int = 0
    seed: int = 0

    methods = ("exact",)
    event_names = ("jump",)

    @cached_property
    def wait(self) -> float:
        return 2 * orbit(2, self.atomic_number).period

    def photon_energy(self, upper: int, lower: int) -> float:
        return orbit(upper, self.atomic_number).energy - orbit(lower, self.atomic_number).energy

    def wavelength(self, upper: int, lower: int) -> float:
        """ΔE = hc/λ

        >>> round(BohrAtom(3, 2).wavelength(3, 2) * 1e9)
        656
        """
        return PLANCK * SPEED_OF_LIGHT / self.photon_energy(upper, lower)

    def start(self) -> State:
        kicks = np.random.default_rng(self.seed).integers(2, HIGHEST_KICK + 1, self.others)
        return {
            "level": np.array(self.upper, np.int64),
            "angle": np.array(0.0),
            # How much of its wait the watched atom has spent.
            "waited": np.array(0.5),
            "clock": np.array(0.0),
            # When the electron came into its orbit, and how many laps it has made there.
            "arrived": np.array(0.0),
            "laps": np.array(0.0),
            "others": kicks,
            "turns": np.array(0, np.int64),
            # Upper level, lower level, photons.
            "lines": np.empty((0, 3), np.int64),
        }

    def adopt(self, state: State, earlier: Model) -> None:
        _enter(state, self.upper, waited=0.7)

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        if step.dt / self.wait * (self.others + 1) > _MOST_JUMPS:
            words = tr("one tick holds over {most:,} jumps. Use a smaller dt", most=_MOST_JUMPS)
            raise OutOfReachError(words)
        happened, time, end = [], step.time, step.time + step.dt
        while self.upper > self.lower and (due := time + self.wait * (1 - state["waited"])) <= end:
            self._pass(state, time, due)
            falling, time = state["level"] == self.upper, float(due)
            if falling:
                happened.append(Occurrence("jump", time, copy_state(state)))
                _record(state, self.upper, self.lower)
            _enter(state, self.lower if falling else self.upper, waited=0.0)
        self._pass(state, time, end)
        return happened

    def _pass(self, state: State, start: float, end: float) -> None:
        """The watched electron goes round, and the other atoms take their turns."""
        turned = 2 * math.pi * (end - start) / self.present(state).period
        state.update(clock=np.array(end), laps=np.array(state["laps"] + turned / (2 * math.pi)))
        state["angle"] = np.array((state["angle"] + turned) % (2 * math.pi))
        state["waited"] = np.array(state["waited"] + (end - start) / self.wait)
        for turn in range(int(state["turns"]), int(end / self.wait * self.others)):
            chance, atom = np.random.default_rng([self.seed, turn, 1]), turn % self.others
            level = int(state["others"][atom])
            after = chance.integers(1, level) if level > 1 else chance.integers(2, HIGHEST_KICK + 1)
            if after < level:
                _record(state, level, int(after))
            state["others"][atom], state["turns"] = after, np.array(turn + 1)

    def present(self, state: State) -> Orbit:
        return orbit(int(state["level"]), self.atomic_number)

    def orbit_frequency(self, state: State) -> float | None:
        """The laps of this orbit over the time spent in it, once that is more than rounding."""
        spent = float(state["clock"] - state["arrived"])
        return float(state["laps"]) / spent if spent > 1e-6 * state["clock"] else None

    def spectrum(self, state: State) -> list[tuple[float, int]]:
        """Each line so far: its wavelength, and how many photons it has had."""
        return [(self.wavelength(i, f), count) for i, f, count in state["lines"].tolist()]

    def position(self, state: State) -> Array:
        angle = float(state["angle"])
        return self.present(state).radius * np.array([(math.cos(angle), math.sin(angle))])

    def velocity(self, state: State) -> Array:
        angle = float(state["angle"])
        return self.present(state).speed * np.array([(-math.sin(angle), math.cos(angle))])


def _enter(state: State, level: int, waited: float) -> None:
    state.update(level=np.array(level, np.int64), waited=np.array(waited))
    state.update(arrived=state["clock"].copy(), laps=np.array(0.0))


def _record(state: State, upper: int, lower: int) -> None:
    lines = state["lines"]
    same = (lines[:, :2] == (upper, lower)).all(axis=1)
    lines[same, 2] += 1
    if not same.any():
        state["lines"] = np.vstack([lines, (upper, lower, 1)])
