"""Columns of data, from a file or from arrays, and what one of them may measure."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chalklab.physics.vectors import Array


class Table(NamedTuple):
    """`places` names each row for messages, and a column goes by its number."""

    title: str
    headings: list[str]
    places: list[str]
    numbers: Callable[[int], Array]
    words: Callable[[int], list[Any]]
    notes: list[str]
    #: Whether it came with no headings, so that they are 1, 2, 3.
    numbered: bool = False
    #: What the headings stand for, if the file says.
    long_names: tuple[str, ...] = ()
    #: The other sheets of its workbook, or files of its zip.
    others: tuple[Any, ...] = ()

    def is_empty(self, n: int) -> bool:
        return all(map(is_blank, self.words(n)))


class Measured(NamedTuple):
    """A readout, or one entry of it."""

    readout: str
    entry: tuple[int, ...]
    unit: str

    @property
    def name(self) -> str:
        return self.readout + "".join(f"[{n}]" for n in self.entry)


def is_blank(cell: Any) -> bool:
    return cell is None or cell == "" or cell != cell
