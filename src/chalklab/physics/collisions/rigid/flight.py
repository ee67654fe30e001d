"""How rigid bodies move between their contacts: a kick to the velocity, and then a drift."""

import math

from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array


@kernel
def kick(bodies: Array, h: float, gravity: float) -> None:
    """Add gravity, and the contact forces of the last substep as a guess at those of this one."""
    for body in bodies:
        one_at_a_time()
        body.last_vx, body.last_vy, body.last_spin = body.vx, body.vy, body.spin
        body.vy -= gravity * h * (body.inverse_mass > 0)
        body.free_vx, body.free_vy, body.free_spin = body.vx, body.vy, body.spin
        body.vx += body.contact_ax * h
        body.vy += body.contact_ay * h
        body.spin += body.contact_alpha * h


@inline
def apply_impulse(body: Row, x: float, y: float, moment: float) -> None:
    """Give a body an impulse that comes from no contact, and so makes no heat."""
    vx, vy, spin = x * body.inverse_mass, y * body.inverse_mass, moment * body.inverse_inertia
    body.vx, body.vy, body.spin = body.vx + vx, body.vy + vy, body.spin + spin
    body.free_vx, body.free_vy = body.free_vx + vx, body.free_vy + vy
    body.free_spin += spin


@inline
def point_ahead(body: Row, x: float, y: float, ahead: float) -> tuple[float, float]:
    """Where a point of a body will be, a time `ahead`."""
    angle = body.angle + body.spin * ahead
    cos, sin = math.cos(angle), math.sin(angle)
    centre_x, centre_y = body.x + body.vx * ahead, body.y + body.vy * ahead
    return centre_x + cos * x - sin * y, centre_y + sin * x + cos * y


@inline
def drift(bodies: Array, h: float) -> None:
    for body in bodies:
        one_at_a_time()
        body.moved_x, body.moved_y, body.turned = body.vx * h, body.vy * h, body.spin * h
        body.x, body.y = body.x + body.moved_x, body.y + body.moved_y
        body.angle += body.turned


@inline
def _faster(body: Row, straight: float, turning: float) -> tuple[float, float]:
    """The greatest v² and ω r so far. A disc's outline does not move as it spins."""
    return (
        max(straight, body.vx * body.vx + body.vy * body.vy),
        max(turning, abs(body.spin) * (body.reach - body.rounding)),
    )


@kernel
def top_speed(bodies: Array) -> float:
    """No outline moves faster than this."""
    straight = turning = 0.0
    for body in bodies:
        one_at_a_time()
        straight, turning = _faster(body, straight, turning)
    return math.sqrt(straight) + turning


@kernel
def work_and_speed(bodies: Array, h: float) -> tuple[float, float]:
    """Note what the contacts did to each body. Returns their work, and the new `top_speed`.

    W = F · v h + τ ω h, with the mean velocities of the substep (College Physics 2e §10.4).
    """
    power, straight, turning, inverse_h = 0.0, 0.0, 0.0, 1 / h
    for body in bodies:
        one_at_a_time()
        ax, ay = (body.vx - body.free_vx) * inverse_h, (body.vy - body.free_vy) * inverse_h
        alpha = (body.spin - body.free_spin) * inverse_h
        body.contact_ax, body.contact_ay, body.contact_alpha = ax, ay, alpha
        linear = body.mass * (ax * (body.vx + body.last_vx) + ay * (body.vy + body.last_vy))
        power += linear + body.inertia * alpha * (body.spin + body.last_spin)
        straight, turning = _faster(body, straight, turning)
    return power * h / 2, math.sqrt(straight) + turning


@kernel
def energies(bodies: Array, joints: Array, gravity: float) -> tuple[float, float, float]:
    """The kinetic energy, the potential energy of weights and stretched joints, and the mass."""
    twice = moment = mass = elastic = 0.0
    for body in bodies:
        one_at_a_time()
        twice += body.mass * (body.vx**2 + body.vy**2) + body.inertia * body.spin**2
        moment, mass = moment + body.mass * body.y, mass + body.mass
    for row in joints:
        elastic += row.stiffness * (row.stretch - row.rest) ** 2 / 2
    return twice / 2, gravity * moment + elastic, mass
