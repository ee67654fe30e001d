"""Keep the gaps of direct contacts up to date, and ease apart the bodies that overlap.

They are moved and given no speed, so an overlap cannot throw them (a split impulse).
"""

from chalklab.physics.collisions.rigid.equations import (
    change_along,
    clear_changes,
    factor,
    push,
    respond,
)
from chalklab.physics.collisions.rigid.records import FIXED
from chalklab.physics.collisions.rigid.systems import parts
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: The share of an overlap that the longest substep undoes.
EASING = 0.05
#: In half-widths of the thinnest body: an overlap too small to undo, and the longest nudge.
LEAST_OVERLAP, LONGEST_NUDGE = 0.001, 0.01


@inline
def plan_nudges(
    bodies: Array, contacts: Array, freedoms: Array, rows: Array, joints: int, matrix: Array,
    share_of_longest: float, thinnest: float,
) -> None:  # fmt: skip
    """Find each freedom's `nudge`, which keeps to the joints and to the contacts that hold."""
    clear_changes(freedoms)
    most = 0.0
    for index in range(joints, len(rows)):
        row, point = rows[index], (index - joints) % 3
        if point < 2 and row.side == 0:
            gap = contacts[row.source].gap_2 if point else contacts[row.source].gap_1
            wanted = EASING * share_of_longest * max(-gap - LEAST_OVERLAP * thinnest, 0.0)
            push(row, freedoms, row.gain * wanted)
            most = max(most, wanted)
    share = 0.0
    if most > 0:
        factor(freedoms, rows, matrix)
        respond(freedoms, matrix)
        farthest = longest = LONGEST_NUDGE * thinnest
        for index in range(FIXED, len(freedoms)):
            arm = bodies[freedoms[index].body].reach if index % 3 == 2 else 1.0
            farthest = max(farthest, abs(freedoms[index].change) * arm)
        share = longest / farthest
        for row in rows[:joints]:
            # Joints that hold a body in an overlap are not torn for it.
            share *= abs(change_along(row, freedoms)) < 0.01 * most
    for freedom in freedoms:
        freedom.nudge = share * freedom.change


@kernel
def follow(
    bodies: Array, contacts: Array, systems: Array, all_freedoms: Array, constraints: Array
) -> float:
    """Nudge the bodies once they have drifted, and update the gaps. Returns the longest nudge."""
    farthest = 0.0
    for system in systems:
        freedoms, rows = parts(system, all_freedoms, constraints)
        for i in range(FIXED):
            freedoms[i].change = 0.0
        for i in range(FIXED, len(freedoms), 3):
            body, x, y, turn = (
                bodies[freedoms[i].body],
                freedoms[i],
                freedoms[i + 1],
                freedoms[i + 2],
            )
            body.x, body.y, body.angle = body.x + x.nudge, body.y + y.nudge, body.angle + turn.nudge
            x.change, y.change = body.moved_x + x.nudge, body.moved_y + y.nudge
            turn.change = body.turned + turn.nudge
            farthest = max(farthest, abs(x.nudge) + abs(y.nudge) + abs(turn.nudge) * body.reach)
        for index in range(system.joints, len(rows), 3):
            contact = contacts[rows[index].source]
            contact.gap_1 += change_along(rows[index], freedoms)
            contact.gap_2 += change_along(rows[index + 1], freedoms)
    return farthest
