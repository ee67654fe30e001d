"""Measuring sound."""

import wave

import numpy as np

RATE = 44_100


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767


def peaks(samples, least=0.05):
    """The frequencies in the spectrum, rising, and their heights as shares of the tallest."""
    size = 16 * len(samples)
    heights = np.abs(np.fft.rfft(samples * np.blackman(len(samples)), size))
    heights /= heights.max()
    inner = heights[1:-1]
    found = 1 + np.flatnonzero((inner > heights[:-2]) & (inner >= heights[2:]) & (inner > least))
    return found * RATE / size, heights[found]


def loudness(samples, span=441):
    return np.abs(samples[: len(samples) // span * span]).reshape(-1, span).max(axis=1)


def has_a_click(samples, highest):
    """A tone's second difference is at most its height times (2πf/RATE)². A click's is far more.

    A fade of 10 ms widens a tone by 50 Hz, and 16 bits round it.
    """
    bend = np.abs(np.diff(np.pad(samples, 2), 2)).max()
    return bend > 1.5 * np.abs(samples).max() * (2 * np.pi * (highest + 50) / RATE) ** 2 + 2 / 32767


def joined(pieces):
    """As a front end plays them."""
    samples = np.zeros(pieces[0].overlap)
    for piece in pieces:
        samples = np.pad(samples, (0, len(piece.samples) - piece.overlap))
        samples[-len(piece.samples) :] += piece.samples
    return samples
