"""Building a truss by hand: its joints and bars, and the loads and supports at the joints."""

from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from chalklab.authoring import Box, Changes, View, action, handle
from chalklab.authoring.editor import Editable, Thing, nearest, sketch
from chalklab.authoring.offers import TouchControl
from chalklab.authoring.params import Control, Part, param
from chalklab.authoring.rows import choice_row, vector_rows
from chalklab.physics.mechanics.statics.truss import MOST_JOINTS
from chalklab.physics.vectors import Array, Point, distance_to_segment, length
from chalklab.text.messages import tr, tr_later
from chalklab.text.numbers import round_step

SUPPORT_KINDS = (tr_later("none"), tr_later("pin"), tr_later("roller"))


class Support(Part):
    joint: int = param(limits=(0, MOST_JOINTS))
    kind: Literal["pin", "roller"] = param("pin")


class Load(Part):
    joint: int = param(limits=(0, MOST_JOINTS))
    force: Point = param(unit="N", limits=(-1e15, 1e15))


class TrussEditor(Editable):
    joints: tuple[Point, ...]
    members: tuple[tuple[int, int], ...]
    supports: tuple[Support, ...]
    loads: tuple[Load, ...]

    # Joints count from 0, as `members` does, so they have a menu of their own and no title.
    edited_lists = {"joints": ""}
    _touch_controls = (
        TouchControl("right click", "Mark an end of a new bar"),
        TouchControl("Delete", "Remove a bar or joint"),
        TouchControl("S", "Change a joint's support"),
        TouchControl("Down", "Load a joint downward"),
        TouchControl("Up", "Load a joint upward"),
        TouchControl("Left", "Load a joint to the left"),
        TouchControl("Right", "Load a joint to the right"),
    )

    @cached_property
    def places(self) -> Array:
        return np.array(self.joints)

    @cached_property
    def applied(self) -> Array:
        forces = np.zeros(self.places.shape)
        for load in self.loads:
            forces[load.joint] += load.force
        return forces

    @cached_property
    def size(self) -> float:
        return Box.around(self.places).size or 1.0

    def _snapped(self, at: Point) -> Point:
        step = round_step(self.size / 60)
        return round(round(at[0] / step) * step, 9), round(round(at[1] / step) * step, 9)

    def _joint_under(self, at: Point) -> int | None:
        return nearest(self.places, at, self.size / 25)

    @handle(at="joints")
    def move(self, index: int, x: float, y: float) -> Changes:
        """Drag a joint"""
        return self.editor.replace(Thing("joints", index), self._snapped((x, y)))

    @action("right click")
    def add_bar(self, now: View, at: Point) -> Changes | None:
        """Each end of a new bar"""
        if not (start := sketch(now, at)):
            return None
        joints, ends = list(self.joints), []
        for point in (*start, at):
            if (index := self._joint_under(point)) is None:
                index = len(joints)
                joints.append(self._snapped(point))
            ends.append(index)
        if ends[0] == ends[1] or set(ends) in map(set, self.members):
            return None
        return {"joints": joints, "members": [*self.members, ends]}

    @action("Up", "Down", "Left", "Right")
    def load(self, now: View, at: Point, key: str) -> Changes:
        """Load a joint"""
        joint = nearest(self.places, at) or 0
        way = {"Up": (0, 1), "Down": (0, -1), "Left": (-1, 0), "Right": (1, 0)}[key]
        step = round_step((length(self.applied).max() or 1e4) / 10)
        return self._loading(joint, self.applied[joint] + np.multiply(way, step))

    def _loading(self, joint: int, force: Point | Array) -> Changes:
        others = [load for load in self.loads if load.joint != joint]
        new = [Load(joint=joint, force=force)] if any(force) else []
        return {"loads": others + new} | self._selecting(joint)

    @action("S")
    def support(self, now: View, at: Point) -> Changes:
        """Pin, roller or none"""
        joint = nearest(self.places, at) or 0
        following = (SUPPORT_KINDS.index(self._support_at(joint)) + 1) % len(SUPPORT_KINDS)
        return self._supporting(joint, SUPPORT_KINDS[following])

    def _support_at(self, joint: int) -> str:
        return next((support.kind for support in self.supports if support.joint == joint), "none")

    def _supporting(self, joint: int, kind: str) -> Changes:
        others = [support for support in self.supports if support.joint != joint]
        new = [] if kind == "none" else [Support(joint=joint, kind=kind)]
        return {"supports": others + new} | self._selecting(joint)

    def _selecting(self, joint: int | str) -> Changes:
        return self.editor.select(Thing("joints", int(joint)))

    def more_controls(self, now: View) -> list[Control]:
        joint = self.editor.selected_place
        position, force = self.params["joints"], Load.params["force"]
        place, load = self.joints[joint], self.applied[joint].tolist()
        numbers = {str(n): str(n) for n in range(len(self.joints))}
        kinds = {kind: tr(kind) for kind in SUPPORT_KINDS}
        moving = partial(self.replacing, "joints", joint)
        loading, supporting = partial(self._loading, joint), partial(self._supporting, joint)
        return [
            choice_row("selected", tr("Joint"), numbers, str(joint), self._selecting),
            *vector_rows(position, tr_later("Position {axis}"), place, moving, slider=(-5, 15)),
            *vector_rows(force, tr_later("Load {axis}"), load, loading, slider=(-2e4, 2e4)),
            choice_row("support", tr("Support"), kinds, self._support_at(joint), supporting),
        ]

    @action("Delete", "Backspace")
    def remove(self, now: View, at: Point) -> Changes | None:
        """Remove a bar or joint"""
        if (gone := self._joint_under(at)) is None:
            bars = [(distance_to_segment(at, *self.places[list(bar)]), bar) for bar in self.members]
            return {"members": [bar for bar in self.members if bar != min(bars)[1]]}
        parts: dict[str, Any] = {"supports": self.supports, "loads": self.loads}
        members = [[n - (n > gone) for n in bar] for bar in self.members if gone not in bar]
        renumbered = {
            name: [p.changed(joint=p.joint - (p.joint > gone)) for p in kind if p.joint != gone]
            for name, kind in parts.items()
        }
        return self.editor.delete(Thing("joints", gone)) | {"members": members} | renumbered
