"""Tables for spreadsheets."""

import csv
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chalklab.formats.files import replacing
from chalklab.text.numbers import unit_text


def flat_columns(name: str, column: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """A column of arrays as plain columns: `momentum[0]`, `positions[2][1]`."""
    for index in np.ndindex(column.shape[1:]):
        yield name + "".join(f"[{n}]" for n in index), column[(slice(None), *index)]


def write_table(path: Path, columns: Mapping[str, NDArray[Any]], units: Mapping[str, str]) -> None:
    """A CSV file with units in its header. A missing value is an empty cell."""
    flat = {
        f"{label} ({units[name]})" if units.get(name) else label: values
        for name, column in columns.items()
        for label, values in flat_columns(name, column)
    }
    rows = len(next(iter(flat.values())))
    with replacing(path) as scratch, scratch.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_cell, flat))
        for start in range(0, rows, 10_000):
            block = (
                map(as_cell, values[start : start + 10_000].tolist()) for values in flat.values()
            )
            writer.writerows(zip(*block, strict=True))


def as_cell(value: object) -> object:
    if isinstance(value, str):
        # A spreadsheet would run it as a formula.
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return "" if isinstance(value, float) and math.isnan(value) else value


def from_cell(text: str) -> str:
    """As it was before `as_cell`."""
    return text[1:] if as_cell(text[1:]) == text else text


def with_unit(name: str, unit: str) -> str:
    """A column's name as people read it, over a table or beside an axis."""
    return f"{name} ({unit_text(unit)})" if unit else name
