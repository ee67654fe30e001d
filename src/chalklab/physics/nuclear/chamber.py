"""One photograph of a bubble chamber: what happened in it, by chance (College Physics 2e §33.4).

    π⁻ + p → K⁰ + Λ      K⁰ → π⁺ + π⁻      Λ → p + π⁻
    γ → e⁺ + e⁻          π⁺ → μ⁺ + ν       μ⁺ → e⁺ + ν + ν̄

Most real photographs show none of these. This is one of those that a scanner would have kept.
"""

from math import acos, atan2, copysign, exp, hypot, log, pi, sqrt
from typing import NamedTuple

import numpy as np

from chalklab.physics.nuclear.tracks import (
    BLUR,
    CHAMBER,
    ELECTRON,
    STOPPING,
    Arc,
    Track,
    fit_arc,
    hardest_knock,
    reconstruct,
    stopping_distance,
    trace,
)
from chalklab.physics.relativity.four_momentum import (
    MEV,
    REST_ENERGIES,
    Particle,
    four_momentum,
    invariant,
    split,
)
from chalklab.physics.vectors import Array, length, unit

PION_PLUS, PION_MINUS = Particle("π⁺", "pion", 1), Particle("π⁻", "pion", -1)
POSITRON, NEGATRON = Particle("e⁺", "electron", 1), Particle("e⁻", "electron", -1)
PROTON, MUON = Particle("p", "proton", 1), Particle("μ⁺", "muon", 1)
KAON, LAMBDA = Particle("K⁰", "kaon", 0), Particle("Λ", "lambda", 0)
PHOTON = Particle("γ", "photon", 0)

#: c times the mean life, in metres, and the daughters.
DECAYS = {KAON: (0.02684, PION_PLUS, PION_MINUS), LAMBDA: (0.0785, PROTON, PION_MINUS)}
#: A scanner sees a V only if it stands this far from the collision.
_LEAST_FLIGHT = 0.06
#: Knocked-on electrons with less energy than this are lost in their parent's track.
_SOFTEST = 0.7 * MEV


class Vee(NamedTuple):
    """An unseen parent, where it came from, and its two tracks, the positive one first."""

    parent: Particle
    momentum: Array
    origin: Array
    tracks: tuple[Track, Track]


class Exposure:
    """The beam's collision and what comes of it. `fill` adds the rest of the photograph."""

    def __init__(self, beam_pc: float, field: float, seed: tuple[int, ...]) -> None:
        self.beam_pc, self.field = beam_pc, field
        self._random = np.random.default_rng(seed)
        self._side = copysign(1, field)
        self.tracks: list[Track] = []
        self.vees: dict[str, Vee] = {}
        #: The tracks that take part in a reaction.
        self.named: list[Track] = []
        self._collide()

    def fill(self) -> "Exposure":
        self._convert()
        self._stop_pion()
        self.named = self.tracks[:]
        for lane in np.linspace(-0.2, 0.14, 6):
            self._beam(self._side * (lane + self._random.uniform(-0.025, 0.025)))
        for track in self.tracks[:]:
            self._knock_electrons(track)
        return self

    def _follow(
        self, particle: Particle, start: Array, momentum: Array, longest: float = 3
    ) -> Track:
        self.tracks.append(trace(particle, start, momentum, self.field, self._random, longest))
        return self.tracks[-1]

    def _beam(self, height: float, longest: float = 3) -> Track:
        heading = -0.12 * self._side * min(abs(self.field), 1) + self._random.normal(0, 0.008)
        momentum = four_momentum(PION_MINUS.rest_energy, self.beam_pc, heading)
        return self._follow(PION_MINUS, np.array([-CHAMBER[0], height]), momentum, longest)

    def _sideways(self) -> float:
        """A heading well clear of straight ahead and straight back, so that the tracks part."""
        return float(self._random.uniform(0.3, 0.7) * pi * self._random.choice([-1, 1]))

    def _collide(self) -> None:
        beam = self._beam(self._random.uniform(-0.02, 0.02), self._random.uniform(0.34, 0.4))
        total = beam.momentum(-1) + four_momentum(PROTON.rest_energy, 0, 0)
        if invariant(total) <= KAON.rest_energy + LAMBDA.rest_energy:
            return  # There is not the energy to make them.
        made = split(total, KAON.rest_energy, LAMBDA.rest_energy, self._sideways())
        for parent, momentum in zip(DECAYS, made, strict=True):
            life, *daughters = DECAYS[parent]
            # Time dilation stretches the mean flight to βγcτ. It is drawn from the first 10 cm.
            mean = life * hypot(*momentum[1:]) / parent.rest_energy
            flight = _LEAST_FLIGHT - mean * log(1 - self._random.random() * (1 - exp(-0.1 / mean)))
            vertex = beam.places[-1] + flight * unit(momentum[1:])
            heading = atan2(momentum[2], momentum[1]) + self._sideways()
            plus, minus = daughters
            shares = split(momentum, plus.rest_energy, minus.rest_energy, heading)
            if (np.abs(vertex) < CHAMBER).all():
                pair = self._follow(plus, vertex, shares[0]), self._follow(minus, vertex, shares[1])
                self.vees[parent.kind] = Vee(parent, momentum, beam.places[-1], pair)

    def _convert(self) -> None:
        """A stray photon makes a pair. A nucleus takes some momentum, but next to no energy."""
        uniform = self._random.uniform
        energy, share, heading = uniform(55, 70) * MEV, uniform(0.4, 0.6), uniform(-0.2, 0.2)
        vertex = np.array([uniform(0.3, 0.38), uniform(-0.02, 0.02)])
        plus, minus = (
            self._follow(
                particle, vertex, four_momentum(ELECTRON, sqrt(part**2 - ELECTRON**2), heading)
            )
            for particle, part in ((POSITRON, share * energy), (NEGATRON, (1 - share) * energy))
        )
        momentum = four_momentum(0, energy, heading)
        origin = vertex - 0.09 * unit(momentum[1:])
        self.vees["photon"] = Vee(PHOTON, momentum, origin, (plus, minus))

    def _stop_pion(self) -> None:
        """A slow π⁺ comes to rest and decays, and so does its muon."""
        uniform = self._random.uniform
        start = np.array([-CHAMBER[0], self._side * uniform(0.15, 0.19)])
        slow = four_momentum(PION_PLUS.rest_energy, uniform(86, 94) * MEV, 0)
        self.chain = [self._follow(PION_PLUS, start, slow)]
        at_rest = four_momentum(PION_PLUS.rest_energy, 0, 0)
        kick, _ = split(at_rest, MUON.rest_energy, 0, uniform(0, 2 * pi))
        # Three bodies share a muon's energy. The positron's part x, of the most that it can have,
        # has a chance that goes as x² (3 − 2x).
        while uniform() > (x := uniform(0.1, 1)) ** 2 * (3 - 2 * x):
            pass
        last = four_momentum(ELECTRON, x * MUON.rest_energy / 2, uniform(0, 2 * pi))
        for particle, momentum in ((MUON, kick), (POSITRON, last)):
            if self.chain[-1].stops:
                self.chain.append(self._follow(particle, self.chain[-1].places[-1], momentum))

    def _knock_electrons(self, track: Track) -> None:
        """The chance of giving an electron more than the energy T falls as 1/T."""
        random, rest = self._random, track.particle.rest_energy
        for _ in range(random.poisson(STOPPING / 2 / _SOFTEST * track.distance[-1])):
            row, kinetic = int(random.random() * len(track.pc)), _SOFTEST / (1 - random.random())
            energy, side = hypot(rest, track.pc[row]), random.choice([-1, 1])
            if rest > ELECTRON and kinetic < hardest_knock(rest, energy / rest):
                pc = sqrt(kinetic * (kinetic + 2 * ELECTRON))
                angle = acos(min(kinetic * (energy + ELECTRON) / (pc * track.pc[row]), 1))
                momentum = four_momentum(ELECTRON, pc, track.heading[row] + side * angle)
                self._follow(NEGATRON, track.places[row], momentum)

    def nearest(self, place: Array) -> "Stretch":
        """The track that passes closest to a place, from its start as far as that."""
        gaps = [length(track.places - place) for track in self.tracks]
        index = int(np.argmin([gap.min() for gap in gaps]))
        return Stretch(self.tracks[index], int(gaps[index].argmin()))

    def best_stretches(self, subject: str) -> list["Stretch"]:
        """Those of the subject's V. If it has none, of the stopping pion and its last heir."""
        tracks = vee.tracks if (vee := self.vees.get(subject)) else (self.chain[0], self.chain[-1])
        return [Stretch.best(track) for track in tracks]


class Stretch(NamedTuple):
    """The part of a track that is measured: from its start to one of its rows."""

    track: Track
    row: int

    @classmethod
    def best(cls, track: Track) -> "Stretch":
        """Long enough to show its curve, and short enough to be nearly a circle."""
        reach = stopping_distance(track.particle.rest_energy, track.pc[0])
        turned = np.abs(track.heading - track.heading[0])
        good = (track.distance <= min(0.28, 0.4 * reach)) & (turned < 1.8)
        return cls(track, int(good.sum()) - 1)

    @property
    def end(self) -> Array:
        return np.asarray(self.track.places[self.row])

    def arc(self) -> Arc | None:
        track = self.track
        return fit_arc(
            track.places[0], track.bubbles[track.bubble_distance <= track.distance[self.row]]
        )

    def blurred(self, arc: Arc) -> Arc:
        """Its arc, out by the one standard deviation that the blur of N bubbles gives a fit.

        For the curvature that is σ √(720 / N) / L², and the arc swings about its middle.
        """
        count = np.count_nonzero(self.track.bubble_distance <= self.track.distance[self.row])
        error = copysign(BLUR * sqrt(720 / count) / arc.length**2, arc.curvature)
        heading = arc.heading - error * arc.length / 2
        return arc._replace(curvature=arc.curvature + error, heading=heading)


def measured_momentum(arc: Arc | None, actual: Particle, guess: str, field: float) -> Array | None:
    """The four-momentum, if `guess` names the particle. Any other word takes it for what it is."""
    return arc and reconstruct(arc, REST_ENERGIES.get(guess, actual.rest_energy), field)
