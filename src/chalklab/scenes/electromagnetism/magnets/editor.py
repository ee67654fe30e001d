"""Laying out wires, coils, bar magnets and compasses by hand."""

from functools import cached_property
from math import atan2, degrees, radians

import numpy as np

from chalklab.authoring.editor import Editable, Thing, nearest
from chalklab.authoring.members import action, handle
from chalklab.authoring.offers import TouchControl
from chalklab.authoring.params import Changes
from chalklab.authoring.view import View
from chalklab.drawing.camera import Box
from chalklab.errors import InputError
from chalklab.physics.fields.biot_savart import Currents
from chalklab.physics.vectors import Array, Point, length, polar
from chalklab.scenes.electromagnetism.magnets.parts import Coil, Magnet, Sources, Wire
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import round_step


class MagnetEditor(Editable):
    """A scene whose sources, compasses and probe are placed with the mouse."""

    wires: tuple[Wire, ...]
    coils: tuple[Coil, ...]
    bar_magnets: tuple[Magnet, ...]
    compasses: tuple[Point, ...] | None
    probe: Point

    # A compass has no values, and so is never selected.
    edited_lists = {
        "wires": tr_later("wire {number}"),
        "coils": tr_later("coil {number}"),
        "bar_magnets": tr_later("magnet {number}"),
    }
    _touch_controls = (
        TouchControl("Up", "Make a source twice as strong"),
        TouchControl("Down", "Make a source half as strong"),
        TouchControl("F", "Reverse a source"),
        TouchControl("right click", "Remove a source or compass"),
    )

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.wires, self.coils, self.bar_magnets)

    @cached_property
    def field(self) -> Currents:
        return self.sources.field

    @cached_property
    def box(self) -> Box:
        return self.sources.box_with(self.probe)

    @property
    def reach(self) -> float:
        return self.box.size / 40

    @cached_property
    def needles(self) -> list[Point]:
        if self.compasses is not None:
            return list(self.compasses)
        middle = np.add(self.box[:2], self.box[2:]) / 2
        corners = [(x, y) for x in (0.275, -0.275) for y in (0.15, -0.15)]
        return [self._snapped(*(middle + self.box.size * np.array(to))) for to in corners]

    @property
    def places(self) -> list[Point] | None:
        """Of the sources, and then of the compasses."""
        sources = [self.editor.item(thing).position for thing in self.editor.things]
        return sources + self.needles or None

    def _replacing_compass(self, index: int, *others: Point) -> Changes:
        """`index` counts through `places`."""
        n = index - len(self.editor.things)
        return {"compasses": [*self.needles[:n], *others, *self.needles[n + 1 :]]}

    @property
    def north_poles(self) -> list[Array] | None:
        return [
            m.position + polar(m.length / 2, radians(m.angle)) for m in self.bar_magnets
        ] or None

    @property
    def rims(self) -> list[Array] | None:
        return [np.add(c.position, (c.length / 2, c.radius)) for c in self.coils] or None

    def _snapped(self, x: float, y: float) -> Point:
        step = round_step(self.box.size / 100) / 2
        return float(f"{round(x / step) * step:.12g}"), float(f"{round(y / step) * step:.12g}")

    def _nearest(self, at: Point, among: int | None = None) -> int:
        """Of the first so many `places`."""
        if (index := nearest((self.places or [])[:among], at)) is None:
            raise InputError(tr("There is nothing here yet. Add a wire, a coil or a magnet."))
        return index

    @handle(at="probe")
    def measure(self, x: float, y: float) -> Changes:
        """Drag the probe"""
        return {"probe": self._snapped(x, y)}

    @handle(at="places")
    def move(self, index: int, x: float, y: float) -> Changes:
        """Drag a source or compass"""
        if index >= len(self.editor.things):
            return self._replacing_compass(index, self._snapped(x, y))
        return self.editor.edit(self.editor.things[index], position=self._snapped(x, y))

    @handle(at="north_poles")
    def turn(self, index: int, x: float, y: float) -> Changes:
        """Drag a north pole to turn it"""
        right, up = np.subtract((x, y), self.bar_magnets[index].position)
        angle = 5 * round(degrees(atan2(up, right)) / 5)
        return self.editor.edit(Thing("bar_magnets", index), angle=angle)

    @handle(at="rims")
    def stretch(self, index: int, x: float, y: float) -> Changes:
        """Drag a coil's rim to stretch it"""
        along, up = self._snapped(*np.subtract((x, y), self.coils[index].position))
        shape = {"length": max(2 * along, 0), "radius": max(up, self.reach)}
        return self.editor.edit(Thing("coils", index), **shape)

    def _adding(self, kind: str, at: Point) -> Changes:
        """Beside whatever is there already, and of a size to suit the picture."""
        taken, size = np.array([self.probe, *(self.places or [])]), self.box.size
        spots = [np.add(at, polar(size / 7 * n**0.5, 2.4 * n) * (1, 0.45)) for n in range(12)]
        free = (spot for spot in spots if length(taken - spot).min() > 2 * self.reach)
        place = self._snapped(*next(free, spots[0]))
        if kind == "compasses":
            return {kind: [*self.needles, place]}
        shape = {"length": size / 4, "radius": size / (16 if kind == "coils" else 28)}
        return self.editor.add(kind, {"position": place} | ({} if kind == "wires" else shape))

    @action("W", button="Add wire")
    def add_wire(self, now: View, at: Point) -> Changes:
        """Add a wire"""
        return self._adding("wires", at)

    @action("C", button="Add coil")
    def add_coil(self, now: View, at: Point) -> Changes:
        """Add a coil"""
        return self._adding("coils", at)

    @action("M", button="Add magnet")
    def add_magnet(self, now: View, at: Point) -> Changes:
        """Add a magnet"""
        return self._adding("bar_magnets", at)

    @action("N", button="Add compass")
    def add_compass(self, now: View, at: Point) -> Changes:
        """Add a compass"""
        return self._adding("compasses", at)

    @action("Up", "Down")
    def adjust(self, now: View, at: Point, key: str) -> Changes:
        """Double or halve the nearest"""
        thing = self.editor.things[self._nearest(at, among=len(self.editor.things))]
        item = self.editor.item(thing)
        name = "remanence" if thing.kind == "bar_magnets" else "current"
        factor = 2 if key == "Up" else 0.5
        return self.editor.edit(thing, **{name: factor * getattr(item, name)})

    @action("F")
    def reverse(self, now: View, at: Point) -> Changes:
        """Reverse it"""
        thing = self.editor.things[self._nearest(at, among=len(self.editor.things))]
        item = self.editor.item(thing)
        if thing.kind == "bar_magnets":
            return self.editor.edit(thing, angle=item.angle % 360 - 180)
        return self.editor.edit(thing, current=-item.current)

    @action("right click")
    def remove(self, now: View, at: Point) -> Changes:
        """Remove it"""
        if (index := self._nearest(at)) >= len(self.editor.things):
            return self._replacing_compass(index)
        thing = self.editor.things[index]
        return self.editor.delete(thing) | self.editor.select(thing)
