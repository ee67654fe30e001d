"""Sound as a sum of pure tones (College Physics 2e §17.5), and the samples that play it.

    p = Σ Aₙ cos φₙ        dφₙ/dt = 2π fₙ

Each phase is carried on from one moment to the next, so a pitch can change without a click.
"""

from collections.abc import Sequence
from math import ceil, log, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: Samples a second, and how many of them one piece shares with the next.
RATE, OVERLAP = 44_100, 441
#: No sample is larger than this share of what a loudspeaker can take.
LOUDEST = 0.25
#: In hertz. A note outside these is shifted, since few loudspeakers or ears would do it justice.
LOW, HIGH = 75.0, 8000.0
#: Nothing above this is played.
SHRILLEST = 16_000.0
_FADE = np.sin(np.pi / 2 * (np.arange(OVERLAP) + 0.5) / OVERLAP) ** 2


class Voice(NamedTuple):
    """What one `listener` hears: tones in hertz, whose amplitudes add up to 1 when it is loud.

    Where it matters how they stand to each other, as for beats, they have `phases`. `shift` says
    how the pitches were moved so as to be heard, and `silence` why there are none.
    """

    frequencies: Sequence[float] = ()
    amplitudes: Sequence[float] = ()
    phases: Sequence[float] = ()
    listener: str = ""
    shift: str = ""
    silence: str = ""


def transposition(frequency: float) -> tuple[float, str]:
    """A factor that makes a note audible, and a sentence that says so.

    It goes five octaves at a time, so that the pitch seldom jumps back while a slider is moved.

    >>> transposition(440)[0], transposition(5)[0], transposition(40_000)[0]
    (1.0, 32.0, 0.03125)
    """
    if frequency < LOW:
        octaves = 5 * ceil(log(LOW / frequency, 32))
        return 2.0**octaves, tr(
            "Raised {octaves} octaves (×{factor:,}), so that it can be heard.",
            octaves=octaves,
            factor=2**octaves,
        )
    if frequency > HIGH:
        octaves = 5 * ceil(log(frequency / HIGH, 32))
        return 0.5**octaves, tr(
            "Lowered {octaves} octaves (÷{factor:,}), so that it can be heard.",
            octaves=octaves,
            factor=2**octaves,
        )
    return 1.0, ""


class Synthesiser:
    """It makes sound a piece at a time. Each fades in and out, over the samples that it shares.

    Added together the fades cancel, and a piece that is late, or is the last, still cannot click.
    """

    def __init__(self) -> None:
        self._frequencies: Array = np.empty(0)
        self._amplitudes: Array = np.empty(0)
        self._phases: Array = np.empty(0)

    def piece(self, voice: Voice, count: int, in_step: bool = False) -> NDArray[np.float32]:
        """`count` samples, at least `OVERLAP`, that glide to the voice; then the overlap.

        With `in_step`, the tones are also eased toward the voice's phases.
        """
        frequencies = np.nan_to_num(np.array(voice.frequencies, float)).clip(0, 20_000)
        amplitudes = np.abs(np.nan_to_num(np.array(voice.amplitudes, float)))
        amplitudes *= np.interp(frequencies, (10, 20, 12_000, SHRILLEST), (0, 1, 1, 0))
        amplitudes *= LOUDEST / max(amplitudes.sum(), 1)
        seconds, wanted = count / RATE, np.array(voice.phases, float)
        if len(frequencies) != len(self._frequencies):
            self._frequencies, self._amplitudes = frequencies, amplitudes
            # Tones that all began at a crest would add up to a spike in every period.
            spread = np.arange(len(frequencies)) ** 2.0
            self._phases = wanted - tau * frequencies * seconds if len(wanted) else spread
        glide = np.minimum(np.arange(count + OVERLAP) / count, 1)[:, None]
        rates = tau / RATE * (self._frequencies + glide * (frequencies - self._frequencies))
        phases = self._phases + rates.cumsum(axis=0) - rates
        if in_step and len(wanted):
            behind = wanted - phases[count]
            phases += glide * np.angle(np.exp(1j * (behind - behind[0]))) * min(4 * seconds, 1)
        heights = self._amplitudes + glide * (amplitudes - self._amplitudes)
        samples = (heights * np.cos(phases)).sum(axis=1)
        samples[:OVERLAP] *= _FADE
        samples[count:] *= 1 - _FADE
        self._frequencies, self._amplitudes = frequencies, amplitudes
        self._phases = phases[count] % tau
        return samples.astype(np.float32)
