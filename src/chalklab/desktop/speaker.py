"""Plays the presenter's samples, through miniaudio if that is installed."""

import threading
from collections.abc import Generator
from typing import Any

import numpy as np

from chalklab.errors import UnavailableError
from chalklab.presenter.screen import Samples
from chalklab.text.messages import tr

#: In seconds: the silence before a first piece, in case the next is late; and the most that waits.
_LEAD, _MOST_WAITING = 0.06, 0.45


class Speaker:
    """No device is opened until there is something to play."""

    def __init__(self) -> None:
        self._device: Any = None
        self._waiting = np.empty(0, np.float32)
        self._lock = threading.Lock()

    def play(self, sound: Samples) -> None:
        if not (self._device and self._device.running):  # It stops if it is unplugged.
            self.close()
            self._open(sound.rate)
        piece, overlap = sound.samples.copy(), sound.overlap
        with self._lock:
            waiting = self._waiting
            if len(waiting) < overlap:
                before = np.pad(waiting, (0, round(_LEAD * sound.rate)))
            elif len(waiting) < _MOST_WAITING * sound.rate:
                before = waiting[:-overlap]
                piece[:overlap] += waiting[-overlap:]
            else:
                return
            self._waiting = np.concatenate([before, piece])

    def _open(self, rate: int) -> None:
        try:
            import miniaudio
        except ImportError:
            problem = tr(
                "Sound in the window needs the extra `sound`: pip install miniaudio. "
                "Export can still write it as a .wav file."
            )
            raise UnavailableError(problem) from None
        # Left to choose, it would settle for one that plays to nowhere.
        backends = [each for each in miniaudio.Backend if each.name not in ("NULL", "CUSTOM")]
        feed = self._feed()
        next(feed)
        try:
            kind = miniaudio.SampleFormat.FLOAT32
            self._device = miniaudio.PlaybackDevice(kind, 1, rate, 30, backends=backends)
            self._device.start(feed)
        except miniaudio.MiniaudioError:
            raise UnavailableError("") from None

    def _feed(self) -> Generator[bytes, int, None]:
        """The device's own thread sends it how many samples are wanted."""
        count = yield b""
        while True:
            with self._lock:
                taken, self._waiting = self._waiting[:count], self._waiting[count:]
            count = yield taken.tobytes().ljust(4 * count, b"\0")

    def close(self) -> None:
        if self._device:
            self._device.close()
        self._device, self._waiting = None, np.empty(0, np.float32)
