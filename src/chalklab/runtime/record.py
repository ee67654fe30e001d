"""The history of a run: a row of readouts for each recorded moment, and its events."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from chalklab.formats.runs import Event
from chalklab.physics.vectors import Array


class Record:
    """Columns grow as needed. A missing value is NaN, as is the padding when an array shrinks."""

    def __init__(self) -> None:
        self.rows = 0
        self.events: list[Event] = []
        self._columns: dict[str, Array] = {}
        self._room = 16

    def append(self, row: Mapping[str, Any]) -> None:
        if self.rows == self._room:
            self._room += self._room // 2
            for name, column in self._columns.items():
                self._columns[name] = self._resized(column, column.shape[1:])
        for name, value in row.items():
            known = self._columns.get(name)
            if known is not None and _fits(value, known):
                known[self.rows] = np.nan if value is None else value
            else:
                self._store(name, value)
        if len(row) < len(self._columns):  # A readout has gone, with the part that it measured.
            for name in self._columns.keys() - row.keys():
                self._columns[name][self.rows] = np.nan
        self.rows += 1

    def _store(self, name: str, value: Any) -> None:
        shape = np.shape(value)
        column = self._columns.get(name)
        if column is None or (value is not None and column.ndim != len(shape) + 1):
            column = np.full((self._room, *shape), np.nan)
        if isinstance(value, str):
            column = column.astype(object, copy=False)
        if any(need > have for need, have in zip(shape, column.shape[1:], strict=False)):
            column = self._resized(column, tuple(np.maximum(shape, column.shape[1:])))
        column[self.rows] = np.nan
        if value is not None:
            column[self.rows, ...][tuple(map(slice, shape))] = value
        self._columns[name] = column

    def _resized(self, column: Array, shape: tuple[int, ...]) -> Array:
        larger = np.full((self._room, *shape), np.nan, column.dtype)
        larger[tuple(map(slice, column.shape))] = column
        return larger

    @property
    def row_size(self) -> int:
        return sum(column[:1].nbytes for column in self._columns.values())

    def columns(self, rows: int | None = None) -> dict[str, Array]:
        """Views of the first so many rows."""
        end = self.rows if rows is None else max(min(rows, self.rows), 0)
        return {name: column[:end] for name, column in self._columns.items()}

    def cut(self, rows: int, time: float) -> None:
        """Forget what came after."""
        self.rows = min(max(rows, 0), self.rows)
        while self.events and self.events[-1].time > time:
            self.events.pop()

    def drop_oldest(self, rows: int, time: float) -> None:
        # Into new arrays, because the window may be plotting views of the old ones.
        rows = min(rows, self.rows)
        for name, column in self._columns.items():
            self._columns[name] = self._resized(column[rows : self.rows], column.shape[1:])
        self.rows -= rows
        self.events = [event for event in self.events if event.time >= time]


def _fits(value: Any, column: Array) -> bool:
    """Whether it can go straight into a row, as nearly every value can."""
    if type(value) is np.ndarray:
        return value.shape == column.shape[1:]
    return value is None or (type(value) in (float, int) and column.ndim == 1)


def finished_column(column: Array) -> Array:
    """A copy to keep. Words become an array of text, with "" where there was none."""
    if column.dtype == object:
        return np.array([word if isinstance(word, str) else "" for word in column], str)
    return column.copy()


def column_of(values: Sequence[Any]) -> Array:
    """The finished column that a record would make of these values."""
    if all(type(value) is float or value is None for value in values):
        return np.array(values, float)
    record = Record()
    for value in values:
        record.append({"": value})
    return finished_column(record.columns()[""])
