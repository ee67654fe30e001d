"""Sound as a WAV file: one channel of 16 bits, with a comment that players can show."""

import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chalklab.formats.files import replacing


def write_wav(path: Path, samples: NDArray[np.float32], rate: int, comment: str) -> None:
    """The samples are from -1 to 1. Python's `wave` cannot write a comment."""
    chunks = _chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, rate, 2 * rate, 2, 16))
    chunks += _chunk(b"data", (32767 * samples).round().astype("<i2").tobytes())
    if comment:
        chunks += _chunk(b"LIST", b"INFO" + _chunk(b"ICMT", comment.encode() + b"\0"))
    with replacing(path) as scratch:
        scratch.write_bytes(_chunk(b"RIFF", b"WAVE" + chunks))


def _chunk(name: bytes, contents: bytes) -> bytes:
    return name + struct.pack("<I", len(contents)) + contents + bytes(len(contents) % 2)
