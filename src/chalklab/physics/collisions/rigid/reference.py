"""One substep of a stack of boxes, in plain NumPy. A test holds the engine to it.

A box has q = (x, y, θ), v = (vx, vy, ω) and w = (1/m, 1/m, 1/I). Its contact with the box below has
three forces F: a normal one at each lower corner, and friction. A force along d, at r from the
centre, has the row J = (d, r × d), with the opposite sign for the box below. Then

    velocity along it u = J · v        Δv = w J F h        mass that it feels m = 1 / (J · w J)

(College Physics 2e §10.3). Normal forces are corrected as in `balls.reference`. Friction is what
stops the sliding, up to μ N (§5.1). The engine adds other shapes, bounces and joints.
"""

import numpy as np

from chalklab.physics.vectors import Array, Transform, cross, perpendicular, polar


def contact(q: Array, size: Array, box: int) -> tuple[Array, Array]:
    """The three rows J, each (boxes, 3), and the gaps at the two corners."""
    tangent = polar(1, q[box - 1, 2])
    normal = perpendicular(tangent)
    corners = Transform(tuple(q[box, :2]), q[box, 2]).apply(size[box] / 2 * [(-1, -1), (1, -1)])
    gaps = (corners - q[box - 1, :2]) @ normal - size[box - 1, 1] / 2
    points = np.array([*corners, corners[gaps.argmin()] - normal * gaps.min() / 2])
    d, rows = np.array([normal, normal, tangent]), np.zeros((3, *q.shape))
    for body, sign in ((box, 1), (box - 1, -1)):
        rows[:, body] = sign * np.column_stack([d, cross(points - q[body, :2], d)])
    return rows, gaps


def substep(
    q: Array, v: Array, w: Array, size: Array, forces: Array,
    h: float, gravity: float, friction: float, recovery: float, softness: float,
) -> None:  # fmt: skip
    """Change q, v and the `forces` under each box in place. Box 0 is the floor, and has no w."""
    contacts = [(forces[box], *contact(q, size, box)) for box in range(len(q) - 1, 0, -1)]

    def correct(force: Array, rows: Array, gaps: Array, recovery: float, softness: float) -> None:
        # The corners take turns until they agree. The engine solves for both outright.
        for k in [0, 1] * 50 + [2]:
            u, mass = np.vdot(rows[k], v), 1 / np.vdot(rows[k], w * rows[k])
            if k < 2:
                target = -gaps[k] * (recovery if gaps[k] < 0 else 1 / h)
                rigid = force[k] + mass * (target - u) / h
                new = max(rigid * (1 - softness if gaps[k] < 0 else 1), 0)
            else:
                limit = friction * (force[0] + force[1])
                new = np.clip(force[k] - mass * u / h, -limit, limit)
            v[:] += w * rows[k] * (new - force[k]) * h
            force[k] = new

    v[1:, 1] -= gravity * h
    for force, rows, _ in contacts:  # Warm start: guess that the forces are as they were.
        v += w * np.tensordot(force, rows, 1) * h
    for force, rows, gaps in contacts:
        correct(force, rows, gaps, recovery, softness)
    move = v * h
    q += move
    for force, rows, gaps in contacts:  # Relax: take back the speed that undid an overlap.
        if force.any():
            correct(force, rows, gaps + np.tensordot(rows[:2], move), recovery=0, softness=0)


def direct_substep(
    q: Array, v: Array, w: Array, size: Array, forces: Array,
    h: float, gravity: float, friction: float,
) -> None:  # fmt: skip
    """The same for a stack that the engine solves directly. Its contacts do not give at all.

    Here they take turns until they all agree. The engine gets there by Newton's method.
    """
    contacts = [(forces[box], *contact(q, size, box)) for box in range(1, len(q))]
    v[1:, 1] -= gravity * h
    for force, rows, _ in contacts:
        v += w * np.tensordot(force, rows, 1) * h
    before = np.full_like(forces, np.inf)
    while np.abs(forces - before).max() > 1e-9 * np.abs(forces).max():
        before = forces.copy()
        for force, rows, gaps in contacts:
            for k in range(3):
                u, mass = np.vdot(rows[k], v), 1 / np.vdot(rows[k], w * rows[k])
                if k < 2:
                    new = max(force[k] - mass * (u + max(gaps[k], 0) / h) / h, 0)
                else:
                    limit = friction * (force[0] + force[1])
                    new = np.clip(force[k] - mass * u / h, -limit, limit)
                v += w * rows[k] * (new - force[k]) * h
                force[k] = new
    q += v * h
