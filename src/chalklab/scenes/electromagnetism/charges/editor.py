"""Placing charges and the probe by hand."""

import math
from functools import cached_property

import numpy as np

from chalklab.authoring import Box, Changes, Part, View, action, handle, param
from chalklab.authoring.editor import Editable, Thing, free_spot, snap_to
from chalklab.authoring.offers import TouchControl
from chalklab.drawing import fields
from chalklab.errors import InputError
from chalklab.physics.vectors import Array, Point
from chalklab.text.messages import tr, tr_later

HOME = Box(-0.6, -0.4, 0.6, 0.4)


class Charge(Part):
    charge: float = param(unit="C", slider=(-1e-8, 1e-8), limits=(-1e12, 1e12), shown="nC")
    position: Point = param(unit="m", limits=(-1e15, 1e15))


class ChargeEditor(Editable):
    charges: tuple[Charge, ...]
    probe: Point

    edited_lists = {"charges": tr_later("charge {number}")}
    _touch_controls = (
        TouchControl("Up", "Make a charge more positive"),
        TouchControl("Down", "Make a charge more negative"),
        TouchControl("right click", "Remove a charge"),
    )

    @cached_property
    def places(self) -> Array:
        return np.reshape([each.position for each in self.charges], (-1, 2))

    @cached_property
    def amounts(self) -> Array:
        return np.array([each.charge for each in self.charges])

    @cached_property
    def box(self) -> Box:
        return fields.steady_box([*self.places, self.probe], HOME)

    @cached_property
    def charge_step(self) -> float:
        """A round amount of charge, no more than the smallest."""
        smallest = min((abs(q) for q in self.amounts if q), default=1e-9)
        return 10.0 ** math.floor(math.log10(max(smallest, 1e-40)) + 1e-9)

    def _landing(self, at: Point, ignoring: int | None = None) -> Point:
        """On a charge if it is that close, or else at round coordinates."""
        others = (each.position for n, each in enumerate(self.charges) if n != ignoring)
        if charge := snap_to(others, at, self.box.size / 90):
            return charge
        digits = -math.floor(math.log10(self.box.size / 600))
        return round(at[0], digits), round(at[1], digits)

    def _pointed_at(self, at: Point, within: float = math.inf) -> Thing:
        if not (thing := self.editor.nearest(self.places, at, within)):
            raise InputError(tr("Point at a charge first."))
        return thing

    @handle(at="probe")
    def measure(self, x: float, y: float) -> Changes:
        """Drag the probe"""
        return {"probe": self._landing((x, y))}

    @handle(at="places")
    def move(self, index: int, x: float, y: float) -> Changes:
        """Drag a charge"""
        return self.editor.edit(Thing("charges", index), position=self._landing((x, y), index))

    def _adding(self, sign: int, at: Point) -> Changes:
        gap = self.box.size / 20
        x, y = np.array(free_spot(self.places, at, (0, -gap), gap))
        new = Charge(charge=sign * self.charge_step, position=self._landing((x, y)))
        return self.editor.add("charges", new)

    @action("P", button="Add positive")
    def add_positive(self, now: View, at: Point) -> Changes:
        """Add a positive"""
        return self._adding(1, at)

    @action("N", button="Add negative")
    def add_negative(self, now: View, at: Point) -> Changes:
        """Add a negative"""
        return self._adding(-1, at)

    @action("Up", "Down")
    def alter(self, now: View, at: Point, key: str) -> Changes:
        """Change the nearest"""
        thing = self._pointed_at(at)
        steps = round(self.amounts[thing.place] / self.charge_step + (1 if key == "Up" else -1), 9)
        return self.editor.edit(thing, charge=steps * self.charge_step)

    @action("right click")
    def remove(self, now: View, at: Point) -> Changes:
        """Remove"""
        return self.editor.delete(self._pointed_at(at, self.box.size / 20))
