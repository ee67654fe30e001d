"""Placing loads on the beam by hand."""

from functools import cached_property

import numpy as np

from chalklab.authoring import Changes, Part, View, action, handle, param
from chalklab.authoring.editor import Editable, Thing
from chalklab.authoring.members import Action
from chalklab.authoring.offers import TouchControl
from chalklab.physics.vectors import Array, Point, length, rotate
from chalklab.text.messages import tr_later


class Load(Part):
    mass: float = param(unit="kg", slider=(0, 100), limits=(0, 1e9))
    position: float = param(unit="m", slider=(-2, 2), limits=(-1e4, 1e4))


class BalanceEditor(Editable):
    loads: tuple[Load, ...]
    beam_centre: float

    edited_lists = {"loads": tr_later("Load {number}")}
    _touch_controls = (
        TouchControl("Up", "Make a load heavier"),
        TouchControl("Down", "Make a load lighter"),
        TouchControl("right click", "Remove a load"),
    )

    @cached_property
    def reach(self) -> float:
        """Half of the beam: 2 m, or as much more as the loads and the pivot need."""
        spots = [abs(load.position - self.beam_centre) for load in self.loads]
        return max(2.0, 2 * abs(self.beam_centre), *spots)

    def seats(self, now: View) -> Array:
        return now.position[:-1]

    def crates(self, now: View) -> tuple[Array, Array]:
        """The centre and side of each load as it is drawn."""
        mass, size = now.model.mass, self.reach
        sides = size * (0.06 + 0.13 * np.cbrt(mass[:-1] / max(mass.max(), 50)))
        up = rotate((0, 1), now.state["coordinates"][0])
        return self.seats(now) + np.outer(size / 70 + sides / 2, up), sides

    def _nearest_across(self, now: View, at: Point) -> Thing | None:
        return self.editor.nearest(self.seats(now) * (1, 0), (at[0], 0))

    def _on_beam(self, x: float) -> float:
        offset = min(max(x - self.beam_centre, -self.reach), self.reach)
        return round(round((self.beam_centre + offset) * 20) / 20, 2)

    @handle(at="seats")
    def slide(self, index: int, x: float, y: float) -> Changes:
        """Drag a load along the beam"""
        return self.editor.edit(Thing("loads", index), position=self._on_beam(x))

    @property
    def offered_actions(self) -> list[Action]:
        return [a for name, a in self.actions.items() if self.loads or name == "take"]

    @action("left press")
    def take(self, now: View, at: Point) -> Changes:
        """Add a load"""
        centres, sides = self.crates(now)
        if (under := np.flatnonzero(length(centres - at) < 0.7 * sides)).size:
            return self.editor.select(Thing("loads", int(under[-1])))
        return self.editor.add("loads", Load(mass=20, position=self._on_beam(at[0])))

    @action("left drag")
    def carry(self, now: View, at: Point) -> Changes | None:
        return self.slide(thing.place, *at) if (thing := self.editor.selected) else None

    @action("Up", "Down")
    def weigh(self, now: View, at: Point, key: str) -> Changes | None:
        """Heavier, lighter"""
        if not (thing := self._nearest_across(now, at)):
            return None
        mass = self.loads[thing.place].mass + (1 if key == "Up" else -1)
        return self.editor.edit(thing, mass=max(mass, 0))

    @action("right click")
    def remove(self, now: View, at: Point) -> Changes | None:
        """Remove one"""
        return self.editor.delete(thing) if (thing := self._nearest_across(now, at)) else None
