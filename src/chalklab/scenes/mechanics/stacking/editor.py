"""Drawing, pinning, pulling and removing bodies by hand."""

from math import dist, radians

from chalklab.authoring import Changes, View, action
from chalklab.authoring.editor import Editable, Thing, drop_sketch, let_go, press, sketch
from chalklab.authoring.offers import TouchControl
from chalklab.errors import InputError
from chalklab.physics.vectors import Point, rotate
from chalklab.scenes.mechanics.stacking.parts import Block, Joint, drawn, tilted
from chalklab.text.messages import tr


class StackEditor(Editable):
    tool: str
    slope: float
    bodies: tuple[Block, ...]
    joints: tuple[Joint, ...]

    edited_lists = {"bodies": "", "joints": ""}
    _touch_controls = (
        TouchControl("P", "Pin a body"),
        TouchControl("Backspace", "Remove a body"),
        TouchControl("right click", "Mark a polygon's corner"),
    )

    @action("left press")
    def take(self, now: View, at: Point) -> None:
        """Drag a body, or draw one"""
        if self.tool == "rod" or not now.model.grab(now.state, at):
            press(now, at)

    @action("left drag")
    def drag(self, now: View, at: Point) -> None:
        now.state["hand"][:] = at

    @action("left release")
    def finish(self, now: View, at: Point) -> Changes | None:
        now.model.release(now.state)
        if not (stroke := let_go(now, at)) or dist(stroke.start, at) < 0.1:
            return None
        if self.tool == "rod":
            rod = Joint(start=self._at_start(now, stroke.start), end=self._at_start(now, at))
            return self.editor.add("joints", rod)
        return self.editor.add("bodies", drawn(self.tool, stroke.start, at, now.model.slope))

    @action("right click")
    def add_corner(self, now: View, at: Point) -> Changes | None:
        """Mark a polygon's corners"""

        def closes(corners: tuple[Point, ...]) -> bool:
            return dist(corners[0], at) < 0.15 * max(dist(corners[0], other) for other in corners)

        if not (corners := sketch(now, at, closes)):
            return None
        return self.editor.add("bodies", Block(corners=rotate(corners, -radians(self.slope))))

    @action("P")
    def pin(self, now: View, at: Point) -> Changes:
        """Pin a body"""
        if now.model.body_at(now.state, at) is None:
            raise InputError(tr("Point at a body to pin it to the wall."))
        return self.editor.add("joints", Joint(start=self._at_start(now, at)))

    @action("Backspace")
    def remove(self, now: View, at: Point) -> Changes | None:
        """Remove one"""
        if drop_sketch(now):
            return None
        if (index := now.model.body_at(now.state, at)) is None:
            raise InputError(tr("Point at a body to remove it."))
        if (own := index - len(now.model.bodies) + len(self.bodies)) < 0:
            raise InputError(tr("The pyramid's boxes cannot be removed. Drag one out instead."))
        holds = zip(self.joints, now.model.attachments, strict=True)
        joints = tuple(joint for joint, (a, _, b, _) in holds if index not in (a, b))
        changes = self.editor.delete(Thing("bodies", own))
        return changes if joints == self.joints else changes | {"joints": joints}

    def _at_start(self, now: View, at: Point) -> Point:
        """Where the spot now under the pointer is when the set-up starts, on a level floor."""
        return tilted(now.model.at_start(now.state, at), -now.model.slope)
