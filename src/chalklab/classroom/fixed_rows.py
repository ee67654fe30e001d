"""The panel's rows in a lab with fixed parts: those that neither show nor set anything hidden.

Each is worked in the real scene and in the decoys together, and does only what all three agree on.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from chalklab.authoring.params import Changes, Control
from chalklab.authoring.scene import Scene
from chalklab.classroom.fixed_parts import FixedParts, gives_away
from chalklab.classroom.redaction import redacting_errors
from chalklab.errors import InputError


def agreed_rows(
    parts: FixedParts, offers: Sequence[tuple[Scene, Sequence[Control]]], unknowns: Collection[str]
) -> list[Control]:
    """`offers` has each scene with its rows. The last is a decoy."""

    def change(versions: list[tuple[Scene, Control]], new: Any) -> Changes:
        new = versions[0][1].declared.convert(new)  # A plain mistake can keep its figures.
        with redacting_errors():
            first, *others = (parts.flat(scene, row.change(new)) for scene, row in versions[::-1])
        for other in others:
            if any(first.get(name, ...) != other.get(name, ...) for name in parts.known):
                raise gives_away()
        same = (name for name in first if all(first[name] == o.get(name, ...) for o in others))
        return {name: first[name] for name in same if name not in unknowns}

    tables = [(scene, {row.declared.name: row for row in rows}) for scene, rows in offers]
    kept = []
    for name, row in tables[-1][1].items():
        versions = [(scene, rows[name]) for scene, rows in tables if name in rows]
        if len(versions) == len(offers) and all(_face(row) == _face(each) for _, each in versions):
            agreed = row._replace(change=partial(change, versions))
            kept += [agreed] if _does_anything(agreed) else []
    return kept


def _face(row: Control) -> tuple[Any, ...]:
    return row.declared, row.value, row.label, row.options


def _does_anything(row: Control) -> bool:
    """A row that renames a part, say, would only ever be refused."""
    if row.declared.choices:
        tries: list[Any] = [each for each in row.declared.choices if each != row.value]
    elif isinstance(row.value, bool | str):
        tries = [not row.value] if isinstance(row.value, bool) else [row.value + "x"]
    else:
        nudge = 1 if row.declared.kind is int else 1e-3 * (abs(row.value) or 1)
        tries = [row.value + nudge, row.value - nudge]
    for new in tries[:3]:
        with suppress(InputError):
            if row.change(new):
                return True
    return False
