"""Two steady tones heard together (College Physics 2e §16.10).

    x = X₁ cos 2πf₁t + X₂ cos 2πf₂t

Each tone is the real part of a turning arrow, its phasor, and so their sum is the real part of
the sum of the arrows. The length of that sum is the envelope, which the signal swings within.
"""

from functools import partial
from math import ceil, isnan, nan, tau

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chalklab.physics.model import Model, Occurrence, State, Step
from chalklab.physics.numerics.events import crossing
from chalklab.physics.vectors import Array
from chalklab.physics.waves.spectrum import Spectrum, spectrum

#: How often the envelope is looked at, in the shortest time in which it could rise and fall.
_LOOKS = 5


class TwoTones(Model):
    """Tones that have always been sounding, and are in step at t = 0. A listener times the lulls.

    >>> tones = TwoTones(frequencies=(440, 444), amplitudes=(1, 1))
    >>> round(tones.beat_frequency(tones.start()), 9)
    4.0
    """

    methods = any_step = ("exact",)

    def __init__(self, frequencies: tuple[float, float], amplitudes: tuple[float, float]) -> None:
        self.frequencies = np.array(frequencies, float)
        self.amplitudes = np.array(amplitudes, float)
        # Turning with the louder tone changes no length, and keeps the fast spin out of the sums.
        self._carrier = float(self.frequencies[np.argmax(self.amplitudes)])

    def phasors(self, time: ArrayLike, turning_at: float = 0.0) -> NDArray[np.complex128]:
        """Each tone's arrow, along the last axis, as seen by someone `turning_at` a frequency."""
        turns = np.multiply.outer(time, self.frequencies - turning_at)
        return self.amplitudes * np.exp(1j * tau * turns)

    def signal(self, time: ArrayLike) -> Array:
        return self.phasors(time).sum(axis=-1).real

    def envelope(self, time: ArrayLike) -> Array:
        return np.abs(self.phasors(time, self._carrier).sum(axis=-1))

    def spectrum(self, time: float, low: float, high: float, samples: int = 256) -> Spectrum:
        """The sum's spectrum about a moment, in a band that holds both tones.

        As in a radio, the band is first shifted down to zero, so that few samples are needed.
        """
        middle, dt = (low + high) / 2, 1 / (2 * (high - low))
        times = time + dt * (np.arange(samples) - samples / 2)
        shift, amplitude = spectrum(self.phasors(times, middle).sum(axis=-1), dt)
        inside = np.abs(shift) <= (high - low) / 2
        return Spectrum(middle + shift[inside], amplitude[inside])

    def start(self) -> State:
        """The listener has heard the beats before t = 0 too."""
        state = {"clock": np.full(1, -np.inf), "lulls": np.full(2, nan)}
        self.advance(state, Step(0.0, 0.0, "exact"))
        return state

    def advance(self, state: State, step: Step) -> list[Occurrence]:
        begin, end = float(state["clock"][0]), step.time + step.dt
        state["clock"][0] = end
        if bandwidth := float(np.ptp(self.frequencies)):
            # Only the last two lulls are kept, so most of a very long step can be passed over.
            begin = max(begin, end - 3 / bandwidth)
            times = np.linspace(begin, end, ceil((end - begin) * bandwidth * _LOOKS) + 1)
            fading = self._fading(times)
            for i in np.flatnonzero((fading[:-1] > 0) & (fading[1:] <= 0))[-2:]:
                guard, gap = partial(self._fading_after, times[i]), times[i + 1] - times[i]
                delay = crossing(guard, gap, fading[i], fading[i + 1], must_hold=False)
                state["lulls"][:] = state["lulls"][1], times[i] + delay
        return []

    def _fading(self, time: ArrayLike, delay: float = 0.0) -> Array:
        """How fast half the envelope's square is falling. It drops through zero at a lull.

        The delay is kept apart from the time, which would otherwise round its last digits away.
        """
        spin = 1j * tau * (self.frequencies - self._carrier)
        arrows = self.phasors(time, self._carrier) * np.exp(delay * spin)
        return -(arrows.sum(axis=-1).conj() * (arrows @ spin)).real

    def _fading_after(self, time: float, delay: float) -> float:
        return float(self._fading(time, delay))

    def beat_frequency(self, state: State) -> float:
        """From the time between the last two lulls. It is zero if the loudness is steady."""
        previous, last = state["lulls"].tolist()
        return 0.0 if isnan(previous) else 1 / (last - previous)

    def last_lull(self, state: State) -> float | None:
        """When the sound was last at its softest. None if the loudness is steady."""
        last = float(state["lulls"][1])
        return None if isnan(last) else last

    def physical(self, state: State) -> State:
        return {"phase": np.angle(self.phasors(state["clock"][0]))}
