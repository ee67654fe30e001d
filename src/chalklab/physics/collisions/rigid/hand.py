"""The hand that drags a body about."""

import math

from chalklab.physics.collisions.rigid.flight import apply_impulse, point_ahead
from chalklab.physics.compiled import kernel
from chalklab.physics.vectors import Array

#: The hand is a critically damped spring of this angular frequency, in rad/s. It can give a body
#: this acceleration at most, in m/s², and calms its spin at this rate, in 1/s.
HAND_FREQUENCY, HAND_STRENGTH, HAND_SPIN_DAMPING = 25.0, 300.0, 8.0


@kernel
def pull_by_hand(
    bodies: Array, held: int, grip: Array, to: Array, h: float
) -> tuple[float, float, float]:
    """Draw a body's point `grip` towards the hand. Returns the impulse, and its moment."""
    body = bodies[held]
    x, y = point_ahead(body, grip[0], grip[1], 0.0)
    rx, ry = x - body.x, y - body.y
    # Pulling off centre also turns the body, so the point feels lighter than the whole.
    mass = 1 / (body.inverse_mass + (rx * rx + ry * ry) * body.inverse_inertia)
    vx, vy = body.last_vx - body.last_spin * ry, body.last_vy + body.last_spin * rx
    gain = mass * h * HAND_FREQUENCY / (1 + HAND_FREQUENCY * h) ** 2
    px = gain * (HAND_FREQUENCY * (to[0] - x) - 2 * vx)
    py = gain * (HAND_FREQUENCY * (to[1] - y) - 2 * vy)
    share = min(1.0, body.mass * HAND_STRENGTH * h / (math.hypot(px, py) + 1e-300))
    px, py = px * share, py * share
    moment = rx * py - ry * px - body.inertia * body.last_spin * min(HAND_SPIN_DAMPING * h, 1.0)
    apply_impulse(body, px, py, moment)
    return px, py, moment
