"""A circuit of a few parts, stepped just as `Network` steps it, with less work.

A trial step is linear in the stores and the sources' values. So all that it gives is one matrix
times those, and the matrix is found by trying each of them alone.
"""

import math
from functools import lru_cache
from operator import add

import numpy as np

from chalklab.physics.circuits.elements import Circuit
from chalklab.physics.circuits.network import DEEPEST, FAINT, MOST_HALVINGS, TOLERANCE, Network
from chalklab.physics.circuits.schemes import BACK_TO_START, SCHEMES
from chalklab.physics.model import State, Step
from chalklab.physics.vectors import Array

_RADAU = SCHEMES["radau"]


class SmallNetwork(Network):
    """Its only source is one steady sine. `Network._cross` is the plain step, to read first."""

    def __init__(self, circuit: Circuit) -> None:
        super().__init__(circuit)
        ((self._source, self._sine),) = self._sources.sines.items()
        self._trials = lru_cache(2 * DEEPEST)(self._trial)

    def _trial(self, length: float) -> Array:
        """From the stores and the source's four values, to five tables with a row for each part:

        what it fixes at the three stages, its miss, its store's change, its drops and its currents.
        """
        solvers, parts, columns = self._solvers("radau", length), len(self._stores), []
        for given in np.eye(parts + len(_RADAU.times)):
            stores, drives = given[:parts], np.zeros((parts, len(_RADAU.times)))
            drives[self._source] = given[parts:]
            drop, current, _ = self._try(stores, drives, "radau", solvers)
            own = np.where(self._fixes_voltage[:, None], drop, current)
            miss = (own @ BACK_TO_START - stores - drives[:, 0]) * self._watched
            change = (own - stores[:, None]) @ _RADAU.finish * self._stores
            columns.append(np.concatenate([own, miss, change, drop, current], axis=None))
        return np.column_stack(columns)

    def _cross(self, state: State, start: float, span: float, step: Step) -> None:
        # A matrix is dear to make, and pays only for a length that comes again and again.
        whole = step.course is not None and math.isclose(span, step.course.tick)
        if step.method != "radau" or not whole:
            super()._cross(state, start, span, step)
            return
        parts, halvings = len(self._stores), MOST_HALVINGS
        pieces = 16 * span * self._fastest
        depth = min(math.ceil(math.log2(pieces)), 8) if pieces > 1 else 0
        pending, done, rounded = [depth] * 2**depth, 0.0, float(f"{span:.12e}")
        stores, peaks = state["stores"].tolist(), state["peaks"].tolist()
        height, omega = self._sine.amplitude, 2 * math.pi * self._sine.frequency
        phase = self._sine.phase + float(state["lead"][self._source])
        taken, lengths = [], []
        while pending:
            depth = pending.pop()
            length, time = span / 2**depth, start + done
            drives = [height * math.sin(omega * (time + s * length) + phase) for s in _RADAU.times]
            trial = self._trials(rounded / 2**depth).dot(stores + drives)
            sizes = np.abs(trial).tolist()
            higher = list(map(max, peaks, sizes[0::3], sizes[1::3], sizes[2::3]))
            if halvings and depth < DEEPEST and self._any_miss(sizes, higher):
                pending += [depth + 1, depth + 1]
                halvings -= 1
                continue
            stores = list(map(add, stores, trial[4 * parts : 5 * parts].tolist()))
            taken.append(trial[5 * parts :])
            lengths.append(length)
            peaks, done = higher, done + length
        state["stores"][:], state["peaks"][:] = stores, peaks
        self._add_up(state, np.array(taken).reshape(-1, 2, parts, 3), np.array(lengths))

    def _any_miss(self, sizes: list[float], peaks: list[float]) -> bool:
        parts = len(peaks)
        for part, miss in enumerate(sizes[3 * parts : 4 * parts]):
            if miss > TOLERANCE * peaks[part]:
                first = (5 if self._fixes_voltage[part] else 8) * parts
                if miss > FAINT * max(sizes[first : first + 3 * parts]):
                    return True
        return False

    def _add_up(self, state: State, stages: Array, lengths: Array) -> None:
        """`stages` is (steps, drop and current, parts, stages)."""
        current = stages[:, 1]
        work, squares = (stages * current[:, None]).dot(_RADAU.weights).T.dot(lengths).T
        state["ledger"] += self._resistance.dot(squares), -work[self._source]
        state["squares"] += squares
        state["charge"] += lengths.dot(current.dot(_RADAU.weights))
