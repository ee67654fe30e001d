"""Pulling and pinning the cloth by hand. The model feels both, so they are part of its state."""

from chalklab.authoring import Scene, View, action
from chalklab.authoring.offers import TouchControl
from chalklab.drawing.orbit import Point3


class ClothControls(Scene):
    _touch_controls = (
        TouchControl("P", "Pin or unpin the cloth"),
        TouchControl("1", "Pin corner 1", placed=False),
        TouchControl("2", "Pin corner 2", placed=False),
        TouchControl("3", "Pin corner 3", placed=False),
        TouchControl("4", "Pin corner 4", placed=False),
    )

    @action("left press", "left drag")
    def pull(self, now: View, at: Point3, key: str) -> None:
        """Pull the cloth"""
        (now.model.grab if key == "left press" else now.model.pull)(now.state, at)

    @action("left release")
    def let_go(self, now: View, at: Point3) -> None:
        now.model.release(now.state)

    @action("P")
    def pin(self, now: View, at: Point3) -> None:
        """Pin here"""
        held = now.state["held"]
        now.model.pin(now.state, held if len(held) else now.model.pinch(now.state, at))

    @action("1", "2", "3", "4")
    def pin_corner(self, now: View, at: Point3, key: str) -> None:
        """Pin a corner"""
        weave = now.model.weave
        now.model.pin(now.state, weave.corners(weave.cloths - 1)[int(key) - 1])

    @action("Backspace", button="Remove pins")
    def unpin(self, now: View, at: Point3) -> None:
        """Remove pins"""
        now.state["pinned"][:] = False
