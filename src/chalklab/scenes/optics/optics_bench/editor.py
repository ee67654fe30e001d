"""A scene whose sources, mirrors and glass are placed, dragged, turned and removed by hand."""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from chalklab.authoring.editor import Editable, Thing, drag_to, free_spot, press, snap_to
from chalklab.authoring.members import action, handle
from chalklab.authoring.offers import TouchControl
from chalklab.authoring.params import Changes, Control
from chalklab.authoring.view import View
from chalklab.drawing.camera import Box
from chalklab.drawing.fields import steady_box
from chalklab.errors import InputError
from chalklab.physics.optics.surfaces import Surfaces
from chalklab.physics.vectors import Array, Point, distance_to_segment, perpendicular, rotate, unit
from chalklab.scenes.optics.optics_bench import controls
from chalklab.scenes.optics.optics_bench.parts import (
    Glass,
    Mirror,
    Source,
    lens,
    mirror_edge,
    prism,
)
from chalklab.scenes.optics.optics_bench.presets import CROWN, DENSE_FLINT, GREEN
from chalklab.text.messages import tr, tr_later

HOME = Box(-0.3, -0.2, 0.3, 0.2)
#: Past this many things, only the selected one has a ring to turn it by.
_MOST_RINGS = 8


class BenchEditor(Editable):
    rays: tuple[Source, ...]
    mirrors: tuple[Mirror, ...]
    glass: tuple[Glass, ...]

    edited_lists = {
        "glass": tr_later("glass {number}"),
        "rays": tr_later("source {number}"),
        "mirrors": tr_later("mirror {number}"),
    }
    _touch_controls = (
        TouchControl("Left", "Turn 1° left", placed=False),
        TouchControl("Right", "Turn 1° right", placed=False),
        TouchControl("Delete", "Remove", placed=False),
        TouchControl("G", "Move the selected thing there"),
        TouchControl("right click", "Remove a thing"),
    )

    @cached_property
    def surfaces(self) -> Surfaces:
        return Surfaces(
            [mirror_edge(points, f"mirrors[{n}]") for n, points in enumerate(self.mirrors)],
            [glass.piece(f"glass[{n}]") for n, glass in enumerate(self.glass)],
        )

    @cached_property
    def outlines(self) -> dict[Thing, Array]:
        """The line that each thing is drawn along."""
        found = {}
        for n, source in enumerate(self.rays):
            across = source.width / 2 * perpendicular(source.aim)
            found[Thing("rays", n)] = np.array([-across, across]) + source.position
        for n, mirror in enumerate(self.mirrors):
            found[Thing("mirrors", n)] = mirror_edge(mirror, f"mirrors[{n}]").path()
        for n, glass in enumerate(self.glass):
            found[Thing("glass", n)] = np.vstack([glass.outline, glass.outline[:1]])
        return found

    @cached_property
    def box(self) -> Box:
        return steady_box(np.vstack(list(self.outlines.values())), HOME) if self.outlines else HOME

    def _under(self, at: Point) -> Thing | None:
        """A source or mirror within reach, or else the topmost glass."""
        reach, gaps = self.box.size / 45, {}
        for thing, line in self.outlines.items():
            # A source's case lies behind its mouth, and is a larger target.
            back = self.rays[thing.place].aim * reach if thing.kind == "rays" else 0
            gap = distance_to_segment(at, line[:-1] - back, line[1:] - back).min()
            gaps[thing] = gap / (1.8 if thing.kind == "rays" else 1)
        near = sorted((thing for thing in gaps if gaps[thing] < reach), key=gaps.__getitem__)
        within = np.flatnonzero(self.surfaces.inside(np.array([at])))
        inside = [Thing("glass", int(n)) for n in within[::-1]]
        return next(iter([thing for thing in near if thing.kind != "glass"] + inside + near), None)

    def _points(self, thing: Thing) -> Array:
        item = self.editor.item(thing)
        points = [item.position] if isinstance(item, Source) else getattr(item, "points", item)
        return np.array(points)

    def _pivot(self, thing: Thing) -> Array:
        points = self._points(thing)
        is_arc = thing.kind == "mirrors" and len(points) == 3
        return points[1] if is_arc else points.mean(axis=0)

    def _placed(self, thing: Thing, points: Array, turn: float = 0.0) -> Changes:
        if thing.kind == "rays":
            angle = math.remainder(self.rays[thing.place].angle + math.degrees(turn), 360)
            return self.editor.edit(thing, position=points[0], angle=round(angle, 9))
        if thing.kind == "glass":
            return self.editor.edit(thing, points=points)
        return self.editor.replace(thing, points.tolist())

    def _turned(self, thing: Thing, turn: float) -> Changes:
        pivot = self._pivot(thing)
        return self._placed(thing, pivot + rotate(self._points(thing) - pivot, turn), turn)

    @cached_property
    def rings(self) -> list[tuple[Thing, Array, Array]]:
        """Each thing that has a ring to turn it by, its pivot, and the ring."""
        found = []
        for thing in self.outlines:
            if len(self.outlines) <= _MOST_RINGS or thing == self.editor.selected:
                points, pivot, stalk = self._points(thing), self._pivot(thing), self.box.size / 28
                if thing.kind == "rays":
                    arm = self.rays[thing.place].aim * 1.6 * stalk
                else:
                    is_lens = thing.kind == "glass" and self.glass[thing.place].lens
                    arm = (points[2:].mean(axis=0) if is_lens else points[0]) - pivot
                found.append((thing, pivot, pivot + arm + stalk * unit(arm)))
        return found

    @property
    def ring_places(self) -> Array:
        return np.reshape([ring for _, _, ring in self.rings], (-1, 2))

    @handle(at="ring_places")
    def turn(self, index: int, x: float, y: float) -> Changes:
        """Drag a thing, or its ring to turn it"""
        thing, pivot, ring = self.rings[index]
        was, wanted = (math.atan2(*(place - pivot)[::-1]) for place in (ring, np.array((x, y))))
        turn = math.radians(round(2 * math.degrees(wanted)) / 2) - was
        return self._turned(thing, turn)

    @property
    def corners(self) -> Array | None:
        """Those of a selected mirror or polygon."""
        if not (thing := self.editor.selected) or thing.kind == "rays":
            return None
        is_curved = thing.kind == "glass" and self.glass[thing.place].radii
        return None if is_curved else self._points(thing)

    @handle(at="corners")
    def reshape(self, index: int, x: float, y: float) -> Changes:
        """Drag a corner"""
        if not (thing := self.editor.selected):
            return {}
        points = self._points(thing)
        # It snaps to another thing's corner, so that mirrors can be joined with no gap.
        others = (p for other in self.outlines if other != thing for p in self._points(other))
        corner = snap_to(others, (x, y), self.box.size / 90)
        points[index] = (x, y) if corner is None else corner
        return self._placed(thing, points)

    @action("left press")
    def select(self, now: View, at: Point) -> Changes:
        thing = self._under(at)
        press(now, at, held=self._points(thing) - at if thing else None)
        return self.editor.select(thing) if thing and thing != self.editor.selected else {}

    @action("left drag")
    def move(self, now: View, at: Point) -> Changes:
        thing, drag = self.editor.selected, drag_to(now, at)
        offsets = drag.held if drag else None
        if thing and offsets is not None and len(offsets) == len(self._points(thing)):
            return self._placed(thing, offsets + at)
        return {}

    def _adding(self, kind: str, at: Point, make: Callable[..., Any]) -> Changes:
        """`make` is given a place, and a size that suits the bench."""
        size, taken = float(f"{self.box.size / 5:.1g}"), list(map(self._pivot, self.outlines))
        x, y = free_spot(taken, at, (size / 3, -size / 3), size / 8)
        return self.editor.add(kind, make(x, y, size))

    @action("B", button="Beam")
    def add_beam(self, now: View, at: Point) -> Changes:
        """Beam"""
        beam = partial(Source, count=7, wavelength=GREEN)
        return self._adding("rays", at, lambda x, y, s: beam(position=(x, y), width=s / 2))

    @action("S", button="Point source")
    def add_point_source(self, now: View, at: Point) -> Changes:
        """Point source"""
        lamp = partial(Source, count=48, spread=360)
        return self._adding("rays", at, lambda x, y, s: lamp(position=(x, y)))

    @action("M", button="Mirror")
    def add_mirror(self, now: View, at: Point) -> Changes:
        """Mirror"""
        return self._adding("mirrors", at, lambda x, y, s: [(x, y + s / 2), (x, y - s / 2)])

    @action("C", button="Curved mirror")
    def add_curved_mirror(self, now: View, at: Point) -> Changes:
        """Curved"""
        shape = np.array([(-0.09, 0.6), (0, 0), (-0.09, -0.6)])
        return self._adding("mirrors", at, lambda x, y, s: s * shape + (x, y))

    @action("L", button="Lens")
    def add_lens(self, now: View, at: Point) -> Changes:
        """Lens"""
        return self._adding("glass", at, lambda x, y, s: lens(x, y, 1.2 * s, 2 * s, 2 * s, **CROWN))

    @action("P", button="Prism")
    def add_prism(self, now: View, at: Point) -> Changes:
        """Prism"""
        return self._adding("glass", at, partial(prism, **DENSE_FLINT))

    @action("Left", "Right")
    def nudge(self, now: View, at: Point, key: str) -> Changes:
        """Turn 1°"""
        return self._turned(self._required_selection(), math.radians(1 if key == "Left" else -1))

    @action("G")
    def bring(self, now: View, at: Point) -> Changes:
        """Move here"""
        thing = self._required_selection()
        return self._placed(thing, self._points(thing) - self._pivot(thing) + at)

    def _required_selection(self) -> Thing:
        if not (thing := self.editor.selected):
            raise InputError(tr("The bench is empty. Add something first."))
        return thing

    @action("right click", "Delete")
    def remove(self, now: View, at: Point, key: str) -> Changes:
        """Remove"""
        if not (thing := self.editor.selected if key == "Delete" else self._under(at)):
            raise InputError(tr("There is nothing there to remove."))
        return self.editor.delete(thing) | {"selected": 0}

    def more_controls(self, now: View) -> list[Control]:
        return [*self.editor.menu(), *controls.selected_rows(self.editor, self.box.size)]
