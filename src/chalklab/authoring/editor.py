"""The editor of every scene that is built by hand: select, drag, add and delete.

What is built lives in list parameters, so an edit only returns `Changes`. The runtime applies
them, logs them, and undoes them (`runtime.undo`). What is half made lives in `now.hand`.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from chalklab.authoring.params import Changes, Control
from chalklab.authoring.scene import Scene
from chalklab.authoring.view import View
from chalklab.drawing.camera import Places, Point
from chalklab.text.messages import tr


class Thing(NamedTuple):
    """One item of what is built: the list parameter that holds it, and its place there."""

    kind: str
    place: int


class Editor:
    """Edits some of a scene's lists. Its parameter `selected` counts through them in order.

    Each list is given with the message that titles its items: `balls=tr_later("Ball {number}")`.
    Only the `menu` shows them. In a scene with no `selected`, an edit selects nothing.
    """

    def __init__(self, scene: Scene, **titles: str) -> None:
        self._scene, self._titles = scene, titles
        self.things = [Thing(kind, n) for kind in titles for n in range(len(self.items(kind)))]

    def items(self, kind: str) -> Sequence[Any]:
        return getattr(self._scene, kind)

    def item(self, thing: Thing) -> Any:
        return self.items(thing.kind)[thing.place]

    @property
    def selected(self) -> Thing | None:
        """The last, if the selected one has been deleted from the end."""
        count = len(self.things)
        return self.things[min(self._scene.values()["selected"], count - 1)] if count else None

    @property
    def selected_place(self) -> int:
        return thing.place if (thing := self.selected) else 0

    def nearest(self, places: Places, at: Point, within: float = math.inf) -> Thing | None:
        """`places` has one for each thing."""
        index = nearest(places, at, within)
        return None if index is None else self.things[index]

    def select(self, thing: Thing) -> Changes:
        if "selected" not in self._scene.params:
            return {}
        kinds = list(self._titles)
        before = sum(len(self.items(kind)) for kind in kinds[: kinds.index(thing.kind)])
        return {"selected": before + thing.place}

    def replace(self, thing: Thing, item: Any) -> Changes:
        return self._scene.replacing(*thing, item) | self.select(thing)

    def edit(self, thing: Thing, /, **values: Any) -> Changes:
        """Give a `Part` new values, as a drag does its position, and select it."""
        return self.replace(thing, self.item(thing).changed(**values))

    def add(self, kind: str, item: Any) -> Changes:
        return self.insert(Thing(kind, len(self.items(kind))), item)

    def insert(self, thing: Thing, item: Any) -> Changes:
        """Put an item in the thing's place, and move the rest along."""
        rest = self.items(thing.kind)[thing.place :]
        return self._scene.replacing(*thing, item, *rest[:1]) | self.select(thing)

    def delete(self, thing: Thing) -> Changes:
        return self._scene.replacing(*thing)

    def controls(self) -> list[Control]:
        """A menu of the things, and a slider for each number of the one that is selected."""
        if not (menu := self.menu()) or not (thing := self.selected):
            return []
        numbers = [name for name, each in self.item(thing).params.items() if each.numeric]
        return [*menu, *self.rows(thing, numbers)]

    def menu(self) -> list[Control]:
        """The row that selects a thing, if there is any to select."""
        if "selected" not in self._scene.params or not (thing := self.selected):
            return []
        titles = {
            str(index): tr(self._titles[kind], number=place + 1)
            for index, (kind, place) in enumerate(self.things)
        }
        kind: Any = Literal.__getitem__(tuple(titles))
        menu = Control(
            replace(self._scene.params["selected"], kind=kind),
            str(self.things.index(thing)),
            lambda picked: {"selected": int(picked)},
            options=titles,
        )
        return [menu]

    def rows(self, thing: Thing, names: Sequence[str]) -> list[Control]:
        """For some of a `Part`'s values."""
        part, live = self.item(thing), self._scene.params[thing.kind].live

        def setting(name: str, value: Any) -> Changes:
            return self._scene.editing(*thing, **{name: value})

        return [
            Control(replace(part.params[n], live=live), getattr(part, n), partial(setting, n))
            for n in names
        ]


class Editable(Scene):
    """A scene that is built by hand."""

    #: The list parameters that its `editor` edits, each with the title of its items.
    edited_lists: ClassVar[Mapping[str, str]] = {}

    @cached_property
    def editor(self) -> Editor:
        return Editor(self, **self.edited_lists)

    def more_controls(self, now: View) -> list[Control]:
        return self.editor.controls()


def nearest(places: Places, at: Point, within: float = math.inf) -> int | None:
    """
    >>> nearest([(0, 0), (3, 0)], (2, 0)), nearest([(0, 0), (3, 0)], (2, 0), within=0.5)
    (1, None)
    """
    gaps = np.hypot(*(np.reshape(places, (-1, 2)) - at).T)
    return int(gaps.argmin()) if gaps.min(initial=math.inf) < within else None


def snap_to(places: Iterable[Point], at: Point, within: float) -> Point | None:
    """The first of the places that is close enough for a drag to land exactly on it."""
    return next((place for place in places if math.dist(place, at) < within), None)


def free_spot(taken: Places, at: Point, step: Point, gap: float) -> Point:
    """Step aside until nothing is within the gap, since a button always aims at the same spot.

    >>> free_spot([(0, 0), (1, 0)], (0, 0), step=(1, 0), gap=0.5)
    (2, 0)
    """
    while nearest(taken, at, gap) is not None:
        at = at[0] + step[0], at[1] + step[1]
    return at


def select_spot(now: View, place: Any) -> None:
    """For a scene in which a place is selected, such as an edge of a grid, and not an item."""
    now.hand["selected"] = place


def selected_spot(now: View) -> Any:
    return now.hand.get("selected")


class Drag(NamedTuple):
    """A press that has not been let go, and whatever the scene found under it."""

    start: Point
    end: Point
    held: Any = None


def press(now: View, at: Point, held: Any = None) -> None:
    now.hand["drag"] = Drag(at, at, held)


def drag_of(now: View) -> Drag | None:
    return now.hand.get("drag")


def drag_to(now: View, at: Point) -> Drag | None:
    if drag := drag_of(now):
        drag = now.hand["drag"] = drag._replace(end=at)
    return drag


def let_go(now: View, at: Point) -> Drag | None:
    drag = drag_to(now, at)
    now.hand.pop("drag", None)
    return drag


def sketch_of(now: View) -> tuple[Point, ...]:
    """The points so far of something that is drawn click by click, such as a rope."""
    return now.hand.get("sketch", ())


def sketch(
    now: View, at: Point, ends: Callable[[tuple[Point, ...]], bool] = bool
) -> tuple[Point, ...]:
    """Add a point, unless this click `ends` the sketch: then return the points before it.

    By default the second click ends it.
    """
    if (points := sketch_of(now)) and ends(points):
        return drop_sketch(now)
    now.hand["sketch"] = (*points, at)
    return ()


def drop_sketch(now: View) -> tuple[Point, ...]:
    return now.hand.pop("sketch", ())
