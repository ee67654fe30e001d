"""An instrument reads a true value with noise, and to a resolution."""

import hashlib
import re
from typing import Any, NamedTuple

import numpy as np

from chalklab.authoring.units import NUMBER, to_number
from chalklab.errors import InputError, choose, quoted
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr


class Instrument(NamedTuple):
    """`noise` is a standard deviation, and `share` one that is a fraction of the value."""

    noise: float = 0.0
    share: float = 0.0
    resolution: float = 0.0

    def read(self, value: Any, occasion: str, steady: bool = False) -> Any:
        """The noise follows from the occasion and the value, and from nothing else.

        So a reading holds still while its value does, and a rewind finds it as it was. If it is
        to be `steady`, it also holds while the value wavers by rounding, as a solved force does.

        >>> Instrument(resolution=0.05).read(2.0371, "")
        2.05
        """
        if value is None or isinstance(value, str | bool) or not any(self):
            return value
        true = np.array(value, float) + 0.0
        key = true.tobytes()
        if steady:
            sizes = np.where(np.abs(true) < 1e-6 * self.noise, 0.0, true).ravel()
            key = " ".join(f"{size:.8g}" for size in sizes).encode()
        digest = hashlib.blake2b(occasion.encode() + key, digest_size=16).digest()
        draws = np.random.default_rng(int.from_bytes(digest)).standard_normal(true.shape)
        with np.errstate(all="ignore"):
            reading = true + draws * (self.noise + self.share * np.abs(true))
            if self.resolution:
                reading = np.round(reading / self.resolution) * self.resolution + 0.0
        tidy = np.reshape([float(f"{item:.14g}") for item in np.ravel(reading)], true.shape)
        return tidy if tidy.ndim else float(tidy)

    def standard_error(self, values: Array) -> Array:
        """Of these readings. Rounding spreads them evenly over one step, which is 1/√12 of it."""
        return np.hypot(self.noise + self.share * np.abs(values), self.resolution / 12**0.5)


def instrument(name: str, entry: object, unit: str) -> Instrument:
    """From a line of a teacher's file.

    >>> instrument("period", {"noise": "20 ms", "resolution": 0.01}, "s")
    Instrument(noise=0.02, share=0.0, resolution=0.01)
    """
    if not isinstance(entry, dict):
        problem = tr(
            "{name} must be like {{ noise = 0.02, resolution = 0.01 }}, not {value}.",
            name=name,
            value=quoted(entry),
        )
        raise InputError(problem)
    sizes: dict[str, float] = {}
    for key, value in entry.items():
        kind = choose("entry", key, ("noise", "resolution"))
        is_noise = kind == "noise"
        label = (
            tr("The noise of {name}", name=name)
            if is_noise
            else tr("The resolution of {name}", name=name)
        )
        if is_noise and is_share(value):
            sizes["share"] = spread(value, "", label)
        else:
            sizes[kind] = spread(value, unit, label)
    return Instrument(**sizes)


def is_share(value: object) -> bool:
    return isinstance(value, str) and value.strip().endswith("%")


def spread(value: object, unit: str, label: str) -> float:
    """The size of a difference between two values."""
    size = to_number(value, unit, label)
    if unit == "K" and isinstance(value, str):  # A step of 1 °C is not 274 K.
        size = round(size - to_number(re.sub(NUMBER, "0", value, count=1), unit, label), 9)
    if size < 0:
        problem = tr("{name} must be 0 or more, not {value}.", name=label, value=quoted(value))
        raise InputError(problem)
    return size
