"""The panel's rows for the selected part. Every value that a part has can be typed."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from chalklab.authoring.params import Changes, Control, Param, param
from chalklab.authoring.rows import choice_row, switch_row
from chalklab.physics.vectors import Point, polar
from chalklab.scenes.mechanics.workbench import edits, routing
from chalklab.scenes.mechanics.workbench.layout import Layout, pair_of
from chalklab.scenes.mechanics.workbench.parts import (
    Body,
    Contact,
    End,
    Force,
    Hinge,
    Pulley,
    Rod,
    Spring,
    String,
    Surface,
)
from chalklab.scenes.mechanics.workbench.snapping import supports
from chalklab.text.messages import tr, tr_later

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.workbench.editor import WorkbenchEditor

_FORCE = param(unit="N", slider=(1, 1e4), limits=(0, 1e18), log=True)
_DIRECTION = param(unit="deg", slider=(-180, 180), limits=(-360, 360))
_WIDTH = param(unit="m", slider=(0.4, 40), limits=(1e-3, 1e5), log=True)
_CONTACT_ROWS = {
    "static_friction": tr_later("Static μ, {name}"),
    "kinetic_friction": tr_later("Kinetic μ, {name}"),
    "restitution": tr_later("Bounce, {name}"),
}
_SHAPES = {"box": tr_later("Box"), "disc": tr_later("Disc"), "wedge": tr_later("Wedge")}
#: Stands for the wall in a menu of bodies. No part can have this name.
_NONE = "(none)"


def neighbours(scene: "WorkbenchEditor", part: Any) -> list[str]:
    """The bodies and surfaces that it starts by touching, or has a contact with."""
    layout = scene.layout
    pairs = [contact.between for contact in layout.contacts]
    for body in layout.bodies:
        hinges = [h.at for h in layout.hinges if any(layout.find(n) is body for n in h.bodies)]
        for side in supports(layout, body, scene.bench):
            if all(
                abs(side.nearest(complex(*at)) - complex(*at)) > scene.bench.reach for at in hinges
            ):
                pairs.append((body.name, side.owner))
    found = [
        layout.find(pair[1 - n], Body | Surface)
        for pair in pairs
        for n in (0, 1)
        if layout.find(pair[n]) is part
    ]
    return list(dict.fromkeys(other.name for other in found if other and other is not part))


class Inspector:
    """Rows that are `minor` wait under More in the Simple view."""

    def __init__(self, scene: "WorkbenchEditor") -> None:
        self._scene, self._layout, self._part = scene, scene.layout, scene.selection
        self._width = scene.bench.width

    def rows(self) -> list[Control]:
        scene, part = self._scene, self._part
        board = self._number("board", tr("Board width"), _WIDTH, self._width, self._widened)
        if not part:
            return [board]
        names = {str(index): each.name for index, each in enumerate(self._layout.parts)}
        current = str(next(n for n, each in enumerate(self._layout.parts) if each is part))
        menu = choice_row(
            "selected", tr("Selected"), names, current, lambda n: {"selected": int(n)}
        )
        kinds: dict[type, Callable[[], Iterator[Control]]] = {
            Body: self._body,
            Surface: self._surface,
            Pulley: self._pulley,
            String: self._string,
            Rod: self._ends,
            Spring: self._spring,
            Hinge: self._hinge,
            Force: self._force,
        }

        def rename(name: str) -> Changes:
            return scene.changes_for(edits.renamed(self._layout, part, name.strip()))

        name = Control(part.params["name"], part.name, rename, minor=True)
        return [menu, name, *kinds[type(part)](), board._replace(minor=True)]

    def _widened(self, width: float) -> Changes:
        return {
            "board": [
                float(f"{each * width / self._width:.12g}") for each in self._scene.bench.extent
            ]
        }

    def _to(self, layout: Layout) -> Changes:
        return self._scene.changes_for(layout)

    def _set(self, **values: Any) -> Changes:
        layout, old = self._layout, self._part
        new = old.changed(**values)
        if isinstance(old, Body) and values.keys() & {"size", "radius", "corners", "angle"}:
            return self._to(edits.reshaped(layout, old, new, self._scene.bench))
        if isinstance(old, Body) and "position" in values:
            return self._to(edits.carried(layout, old, new))
        return self._to(layout.swapped(old, new))

    def _number(
        self,
        id: str,
        label: str,
        declared: Param,
        value: float,
        change: Callable[[float], Changes],
        minor: bool = False,
    ) -> Control:
        return Control(replace(declared, name=id, kind=float), value, change, label, minor=minor)

    def _own(self, name: str, minor: bool = False, value: float | None = None) -> Control:
        """With a `value` to show, for one that has been left to work itself out."""
        declared = self._part.params[name]
        declared = declared if declared.kind is bool else replace(declared, kind=float)
        if declared.unit == "m":
            declared = replace(declared, slider=(self._width / 200, self._width), log=True)
        shown = getattr(self._part, name)
        return Control(
            declared,
            value if shown is None else shown,
            lambda new: self._set(**{name: new}),
            minor=minor,
        )

    def _point(
        self, id: str, label: str, declared: Param, value: Point, change: Callable[[Point], Changes]
    ) -> Iterator[Control]:
        (x, y), typed = value, replace(declared, slider=None)
        yield self._number(
            f"{id} x", tr(label, axis="x"), typed, x, lambda new: change((new, y)), True
        )
        yield self._number(
            f"{id} y", tr(label, axis="y"), typed, y, lambda new: change((x, new)), True
        )

    def _place(self, name: str, label: str, value: Point | None = None) -> Iterator[Control]:
        part = self._part
        return self._point(
            name,
            label,
            part.params[name],
            value or getattr(part, name),
            lambda new: self._set(**{name: new}),
        )

    def _switch(
        self, id: str, label: str, on: bool, change: Callable[[bool], Changes], minor: bool = True
    ) -> Control:
        return switch_row(id, label, on, change)._replace(minor=minor)

    def _body_menu(
        self, id: str, label: str, name: str | None, change: Callable[[str | None], Changes]
    ) -> Control:
        options = {_NONE: tr("The wall")} | {body.name: body.name for body in self._layout.bodies}
        body = self._layout.find(name, Body)
        return choice_row(
            id,
            label,
            options,
            body.name if body else _NONE,
            lambda new: change(None if new == _NONE else new),
        )

    def _body(self) -> Iterator[Control]:
        body: Body = self._part
        yield self._own("mass")
        yield from self._contacts()
        xs, ys = zip(*(pair_of((c - body.centre) / body.turn) for c in body.outline), strict=True)
        across = 2 * (body.radius or 0)
        width, height = body.box or (max(xs) - min(xs) + across, max(ys) - min(ys) + across)
        shape = "box" if body.box else "disc" if body.radius else "wedge"
        options = {key: tr(words) for key, words in _SHAPES.items()}
        options["wedge"] = options["wedge"] if len(body.corners) <= 3 else tr("Polygon")

        def reshape(new: str) -> Changes:
            corners = [(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (-1, 1))]
            given = {
                "box": {"size": (width, height)},
                "disc": {"radius": height / 2},
                "wedge": {"corners": corners},
            }
            return self._set(**{"size": None, "radius": None, "corners": ()} | given[new])  # type: ignore[operator]

        def resize(x: float, y: float) -> Changes:
            corners = [(a * x / width, b * y / height) for a, b in body.corners]
            return self._set(size=(x, y)) if body.box else self._set(corners=corners)

        yield choice_row("shape", tr("Shape"), options, shape, reshape)._replace(minor=True)
        if body.radius:
            yield self._own("radius", True)
        elif width and height:
            size = replace(body.params["size"], slider=(self._width / 200, self._width), log=True)
            yield self._number(
                "width", tr("Width"), size, width, lambda new: resize(new, height), True
            )
            yield self._number(
                "height", tr("Height"), size, height, lambda new: resize(width, new), True
            )
        yield self._own("angle", True)
        yield from self._place("position", tr_later("{axis} at the start"))
        yield from self._place("velocity", tr_later("{axis} velocity"))
        yield self._own("turns", True)
        if body.turns and (world := self._scene.machine.world):
            usual = float(world.assembly.freedoms.inertia[self._scene.machine.number(body.name), 2])
            yield self._own("spin", True)
            yield self._switch(
                "uniform",
                tr("It is uniform"),
                body.inertia is None,
                lambda on: self._set(inertia=None if on else usual),
            )
            yield from [self._own("inertia", True)] if body.inertia else ()

    def _contacts(self) -> Iterator[Control]:
        layout, part = self._layout, self._part
        known = neighbours(self._scene, part)
        for index, name in enumerate(known):
            yield from self._contact(name, minor=index > 0)
        others = [*layout.bodies, *(layout.surfaces if isinstance(part, Body) else ())]
        options = {
            each.name: each.name for each in others if each is not part and each.name not in known
        }

        def meet(name: str) -> Changes:
            return (
                {} if name == _NONE else self._to(layout.added(Contact(between=(part.name, name))))
            )

        if options:
            row = choice_row(
                "meets", tr("Set how it meets"), {_NONE: tr("Choose a part")} | options, _NONE, meet
            )
            yield row._replace(minor=bool(known))

    def _contact(self, name: str, minor: bool) -> Iterator[Control]:
        contact = self._layout.contact(self._part.name, name) or Contact(
            between=(self._part.name, name)
        )
        static, kinetic = contact.coefficients
        values = {
            "static_friction": static,
            "kinetic_friction": kinetic,
            "restitution": contact.restitution,
        }

        def change(key: str, new: Any) -> Changes:
            # Static friction is never the less, and one that was never set follows the other.
            more = {"static_friction": new} if key == "kinetic_friction" and new > static else {}
            more = {"kinetic_friction": new} if key == "static_friction" and new < kinetic else more
            return self._to(edits.with_contact(self._layout, contact.changed(**more, **{key: new})))

        touches = any(each for each in (static, kinetic)) or not (
            contact.sticky or contact.restitution
        )
        for key, message in _CONTACT_ROWS.items():
            is_minor = minor or (key == "restitution") == touches
            yield self._number(
                f"{key} {name}",
                tr(message, name=name),
                Contact.params[key],
                values[key],
                partial(change, key),
                is_minor,
            )
        label = tr("It sticks to {name}", name=name)
        yield self._switch(
            f"sticky {name}", label, contact.sticky, partial(change, "sticky"), minor or touches
        )

    def _surface(self) -> Iterator[Control]:
        points = self._part.points
        yield from self._contacts()

        def put(index: int, new: Point) -> Changes:
            return self._set(points=[*points[:index], new, *points[index + 1 :]])

        if len(points) == 2:
            start, end = (complex(*each) for each in points)
            slope = math.degrees(cmath.phase(end - start))
            yield self._number("slope", tr("Slope"), _DIRECTION, slope, self._tilted)
        for index, point in enumerate(points[:12]):
            label = tr("Point {number}, {axis}", number=index + 1, axis="{axis}")
            yield from self._point(
                f"point {index}", label, Surface.params["points"], point, partial(put, index)
            )

    def _tilted(self, degrees: float) -> Changes:
        start, end = (complex(*each) for each in self._part.points)
        turn = cmath.rect(1, math.radians(degrees) - cmath.phase(end - start))
        return self._to(edits.tilted(self._layout, self._part, start, turn, self._scene.bench))

    def _pulley(self) -> Iterator[Control]:
        yield from (self._own("mass"), self._own("radius"))
        yield self._body_menu("on", tr("It is on"), self._part.on, lambda name: self._set(on=name))
        yield from self._place("position", tr_later("{axis} at the start"))

    def _ends(self) -> Iterator[Control]:
        ends = self._part.ends

        def put(index: int, **values: Any) -> Changes:
            return self._set(
                ends=[e.changed(**values) if n == index else e for n, e in enumerate(ends)]
            )

        def move(index: int, place: Point) -> Changes:
            return put(index, at=place)

        def tie(index: int, name: str | None) -> Changes:
            return put(
                index, body=name, at=None if name else pair_of(self._layout.place(ends[index]))
            )

        for index, end in enumerate(ends):
            row = self._body_menu(
                f"end {index}",
                tr("End {number} is on", number=index + 1),
                end.body,
                partial(tie, index),
            )
            yield row._replace(minor=type(self._part) is not Rod)
            label, place = (
                tr("End {number}, {axis}", number=index + 1, axis="{axis}"),
                pair_of(self._layout.place(end)),
            )
            yield from self._point(
                f"end {index}", label, End.params["at"], place, partial(move, index)
            )

    def _string(self) -> Iterator[Control]:
        layout, string = self._layout, self._part
        over = [layout.find(name, Pulley) for name in string.over]

        def thread(pulley: Pulley, on: bool) -> Changes:
            kept = [each for each in over if each and each is not pulley] + [pulley] * on
            return self._to(layout.swapped(string, routing.threaded(layout, string, kept)))

        length = layout.path_length(string)
        yield self._switch(
            "taut",
            tr("It starts just taut"),
            string.length is None,
            lambda on: self._set(length=None if on else length),
            False,
        )
        yield self._own("length", value=length)
        for pulley in layout.pulleys:
            label = tr("It runs over {name}", name=pulley.name)
            yield self._switch(
                f"over {pulley.name}", label, pulley in over, partial(thread, pulley), False
            )
        yield from self._ends()

    def _spring(self) -> Iterator[Control]:
        yield self._own("stiffness")
        yield self._own("length", value=self._layout.path_length(self._part))
        yield from (self._own("push_only"), self._own("damping", True))
        yield from self._ends()

    def _hinge(self) -> Iterator[Control]:
        first, second = (*self._part.bodies, None, None)[:2]
        yield self._body_menu(
            "other",
            tr("It holds {name} to", name=first),
            second,
            lambda name: self._set(bodies=[first, *filter(None, [name])]),
        )
        yield from self._place("at", tr_later("{axis} at the start"))

    def _force(self) -> Iterator[Control]:
        force: Force = self._part
        size, angle = cmath.polar(complex(*force.force))

        def aim(size: float, degrees: float) -> Changes:
            return self._set(force=pair_of(complex(*polar(size, math.radians(degrees)))))

        yield self._number(
            "size", tr("Force"), _FORCE, size, lambda new: aim(new, math.degrees(angle))
        )
        yield self._number(
            "direction", tr("Direction"), _DIRECTION, math.degrees(angle), partial(aim, size)
        )
        yield self._own("start", True)
        stops = force.stop is not None
        yield self._switch(
            "stops",
            tr("It stops"),
            stops,
            lambda on: self._set(stop=force.start + 1 if on else None),
        )
        yield from [self._own("stop", True)] if stops else ()
        place = pair_of(self._layout.place(End(body=force.body, at=force.at)))
        yield from self._place("at", tr_later("It acts at {axis}"), place)
