"""Readouts that are named for parts, such as `x(cart)` and `normal(cart,table)`."""

import re
from collections.abc import Collection, Iterable

from chalklab.errors import choose


def readout_like(typed: str, names: Iterable[str]) -> str | None:
    """In any letter case, and with any spaces round the names in its brackets.

    >>> readout_like("Normal( big cart, table)", ["x", "normal(big cart,table)"])
    'normal(big cart,table)'
    """
    if "(" not in typed:
        return None
    tidy = re.sub(r"(?<=[(,]) | (?=[,)])", "", " ".join(typed.lower().split()))
    return next((name for name in names if name.lower() == tidy), None)


def readout_named(typed: str, names: Collection[str]) -> str:
    return readout_like(typed, names) or choose("readout", typed, names)


def reorderings(names: Iterable[str]) -> set[str]:
    """Those that only give an earlier one's parts in another order.

    >>> reorderings(["normal(a,b)", "normal(b,a)", "friction(b,a)"])
    {'normal(b,a)'}
    """
    first: dict[tuple[str, ...], str] = {}
    repeated = set()
    for name in names:
        kind, _, parts = name.removesuffix(")").partition("(")
        if first.setdefault((kind, *sorted(parts.split(","))), name) != name:
            repeated.add(name)
    return repeated
