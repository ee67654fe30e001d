"""A lab on a build of named parts. The build is sealed, and its known values are handed back.

Each becomes a parameter of the student's scene, such as `weight.mass`. So no list with an unknown
in it is ever in the student's hands, and no part can be added, renamed, retied or deleted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import NoneType
from typing import Any, get_args

from chalklab.authoring.entries import Entry, find_entry, with_entries
from chalklab.authoring.params import REQUIRED, Changes, Param
from chalklab.authoring.part_values import changed_parts, part_lists, part_values
from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.text.messages import tr


def cannot_set_unknown(name: str) -> InputError:
    return InputError(tr("{name} is an unknown of this lab, so it cannot be set.", name=name))


def gives_away() -> InputError:
    return InputError(tr("Not in this lab: that would set an unknown, or give one away."))


def cannot_rebuild() -> InputError:
    return InputError(
        tr("In this lab you can change the parts' known values, but not rebuild or rename them.")
    )


class FixedParts:
    """`sample` has the build, with anything but the true numbers at the `unknowns`."""

    def __init__(self, sample: Scene, unknowns: Sequence[str]) -> None:
        self._sample = sample
        self._unknowns = [find_entry(sample, address) for address in unknowns]
        self.lists = part_lists(sample)
        self.known = part_values(sample, [entry.steps for entry in self._unknowns])

    @property
    def params(self) -> dict[str, Param]:
        """The scene's own rows are their controls."""

        def declared(entry: Entry) -> Param:
            # A file cannot say None, except by leaving the value out.
            default = None if NoneType in get_args(entry.declared.kind) else entry.value
            live = self._sample.params[str(entry.steps[0])].live
            return replace(entry.declared, name=entry.name, default=default, live=live, panel=False)

        return {name: declared(entry) for name, entry in self.known.items()}

    def filled(self, scene: Scene, values: Mapping[str, Any]) -> Scene:
        """A scene that has the build, with the student's values in it."""
        changed = {e.steps: values[k] for k, e in self.known.items() if values[k] != e.value}
        return with_entries(scene, changed) if changed else scene

    def blank(self) -> Scene:
        """The build with a default for each unknown, which tells nothing even of its range."""

        def usual(entry: Entry) -> Any:
            default, (low, high) = entry.declared.default, entry.declared.limits
            if isinstance(entry.steps[-1], str) and default is not REQUIRED:
                return default
            return min(max(1, low), high)

        return with_entries(self._sample, {entry.steps: usual(entry) for entry in self._unknowns})

    def flat(self, scene: Scene, changes: Changes) -> Changes:
        """Changes to the scene, as changes to the student's parameters."""
        if not changes.keys() & self.lists:
            return changes
        found = changed_parts(scene, scene.changed(**changes), self.known)
        if found is None:
            raise cannot_rebuild()
        return {name: value for name, value in changes.items() if name not in self.lists} | found

    def entry(self, address: str, student: Scene) -> Entry:
        """Where any spelling of an address is among the student's parameters."""
        found = find_entry(self._sample, address)
        if found.steps[0] not in self.lists:
            return find_entry(student, address)
        for name, known in self.known.items():
            if found.steps[: len(known.steps)] == known.steps:
                return replace(found, steps=(name, *found.steps[len(known.steps) :]))
        if any(entry.steps[: len(found.steps)] == found.steps for entry in self._unknowns):
            raise cannot_set_unknown(found.name)
        raise cannot_rebuild()
