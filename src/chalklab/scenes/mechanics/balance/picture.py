"""The see-saw and its loads, with their weights and lever arms."""

from typing import TYPE_CHECKING

from chalklab.authoring import Box, Canvas, View
from chalklab.authoring.editor import Thing
from chalklab.drawing import props
from chalklab.drawing.canvas import Given
from chalklab.drawing.colours import series_role
from chalklab.text.messages import tr, tr_count, tr_later
from chalklab.text.numbers import quantity, spoken

if TYPE_CHECKING:
    from chalklab.scenes.mechanics.balance.scene import Balance


def load_role(scene: "Balance", index: int) -> str:
    """The beam comes after the loads."""
    return series_role(index % 4 + 1) if index < len(scene.loads) else "solid"


def frame(scene: "Balance", now: View) -> Box:
    left, right = now.model.ends
    return Box(1.1 * left, -0.44 * scene.reach, 1.1 * right, 0.76 * scene.reach)


def narrow_frame(scene: "Balance", now: View) -> Box:
    left, right = now.model.ends
    return Box(1.03 * left, -0.44 * scene.reach, 1.03 * right, scene.reach)


def draw(scene: "Balance", now: View, canvas: Canvas) -> None:
    lever, angle, size = now.model, now.state["coordinates"][0], scene.reach
    floor, thick = -lever.clearance - size / 70, size / 70
    canvas.ground(floor)
    canvas.polygon([(0, 0), (-size / 9, floor), (size / 9, floor)], "hover")
    props.crate(canvas, now.position[-1], (2 * size, 2 * thick), angle)
    top, pitch = 0.56, 0.095
    if size < 230 * canvas.point:  # On a phone, each arm needs more of the height for its label.
        top, pitch = (0.72, 0.16) if canvas.narrow else (0.56, 0.12)
    heaviest, (centres, sides) = lever.mass.max() or 1.0, scene.crates(now)
    for index, (place, mass) in enumerate(zip(now.position, lever.mass, strict=True)):
        is_load, role = index < len(scene.loads), load_role(scene, index)
        if is_load:
            centre, side = centres[index], sides[index]
            if Thing("loads", index) == scene.editor.selected:
                halo = side + 8 * canvas.point
                props.crate(canvas, centre, (halo, halo), angle, "accent")
            props.crate(canvas, centre, (side, side), angle, role)
            canvas.text(centre, Given(quantity(mass, "kg", trim=True)), "background", side=(0, 0))
        if canvas.shows("lever arms") and mass and place[0]:
            level = size * (top - pitch * (index % 3))
            ends = sorted([(0.0, level), (place[0], level)])
            words = f"{quantity(abs(place[0]), 'm', 3)} × {quantity(mass * scene.gravity, 'N', 3)}"
            props.dimension(canvas, ends[0], ends[1], Given(words), role if is_load else "muted")
            canvas.line([place, (place[0], level)], role, width=1, dashed=True)
        if canvas.shows("weights") and mass and (is_load or place[0]):
            canvas.arrow(place, (0, -0.22 * size * mass / heaviest), "force", "w")
    canvas.line([(0, 0.34 * size), (0, (top + 0.02) * size)], "muted", width=1, dashed=True)
    if canvas.shows("weights") and scene.gravity:
        push = 0.22 * size * scene.pivot_force(now) / (heaviest * scene.gravity)
        canvas.arrow((0, 0), (0, min(push, 0.24 * size)), "force", "F_p")
    canvas.circles((0, 0), 0, "body", at_least=4)
    torque = scene.torque(now)
    amount = quantity(abs(torque), "N*m", 3)
    if torque > 0:
        canvas.note(tr("Net torque {torque} anticlockwise", torque=amount))
    elif torque < 0:
        canvas.note(tr("Net torque {torque} clockwise", torque=amount))
    else:
        canvas.note(tr("Balanced"))
    if now.state["held"]:
        canvas.note(tr("Held level for a second"), "muted")


def description(scene: "Balance", now: View) -> str:
    count, angle, torque = len(scene.loads), scene.angle(now), scene.torque(now)
    said = [
        tr_count("A see-saw carries {count:,} load.", "A see-saw carries {count:,} loads.", count)
    ]
    for load in scene.loads if count <= 3 else ():
        words = tr_later("One of {mass} is over the pivot.")
        if load.position < 0:
            words = tr_later("One of {mass} is {arm} left of the pivot.")
        elif load.position > 0:
            words = tr_later("One of {mass} is {arm} right of the pivot.")
        said.append(tr(words, mass=spoken(load.mass, "kg"), arm=spoken(abs(load.position), "m")))
    turning = tr_later("The torques balance.")
    if torque > 0:
        turning = tr_later("The net torque is {torque} anticlockwise.")
    elif torque < 0:
        turning = tr_later("The net torque is {torque} clockwise.")
    tilt = (
        tr_later("The beam is held level.") if now.state["held"] else tr_later("The beam is level.")
    )
    if angle > 1e-6:
        tilt = tr_later("The left end is down by {angle}.")
    elif angle < -1e-6:
        tilt = tr_later("The right end is down by {angle}.")
    said += (
        tr(turning, torque=spoken(abs(torque), "N*m")),
        tr(tilt, angle=spoken(abs(angle), "deg")),
    )
    return " ".join(said)
