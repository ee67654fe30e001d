"""The narrow phase: where two convex shapes touch, by separating axes.

Two convex polygons are apart exactly when one has an edge with all of the other outside it. The
edge that comes nearest to doing so is the face of the contact. The other body's edge that faces
it, the incident edge, is clipped to the face's length. Its ends are the two points of contact.
"""

import math

import numpy as np

from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import inline, kernel, one_at_a_time
from chalklab.physics.vectors import Array

#: Two corners, in anticlockwise order.
Edge = tuple[Row, Row]


@kernel
def place_corners(bodies: Array, corners: Array) -> None:
    """Bring each body's corners, and the box round them, to where it is now."""
    for body in bodies:
        cos, sin = math.cos(body.angle), math.sin(body.angle)
        left, bottom, right, top = body.x, body.y, body.x, body.y
        for index in range(body.corners):
            one_at_a_time()
            corner = corners[np.uint64(body.first_corner + index)]
            x = body.x + cos * corner.own_x - sin * corner.own_y
            y = body.y + sin * corner.own_x + cos * corner.own_y
            corner.x, corner.y = x, y
            corner.nx = cos * corner.own_nx - sin * corner.own_ny
            corner.ny = sin * corner.own_nx + cos * corner.own_ny
            left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
        body.left, body.right = left - body.rounding, right + body.rounding
        body.bottom, body.top = bottom - body.rounding, top + body.rounding


@inline
def _separating_face(a: Row, b: Row, corners: Array) -> tuple[float, int]:
    """The edge of a that b's corners are farthest outside, and how far. A disc has none."""
    best, found = -1e300, 0
    for index in range(a.corners if a.corners > 1 else 0):
        face, nearest = corners[np.uint64(a.first_corner + index)], 1e300
        for other in range(b.corners):
            one_at_a_time()
            corner = corners[np.uint64(b.first_corner + other)]
            nearest = min(nearest, corner.x * face.nx + corner.y * face.ny)
        nearest -= face.x * face.nx + face.y * face.ny
        if nearest > best:
            best, found = nearest, index
    return best, found


@inline
def _two_faces(body: Row, corners: Array) -> tuple[Row, Row]:
    return corners[np.uint64(body.first_corner)], corners[np.uint64(body.first_corner + 1)]


@inline
def _half_width(face: Row) -> float:
    return face.own_x * face.own_nx + face.own_y * face.own_ny


@inline
def _separating_face_of_rectangles(a: Row, b: Row, corners: Array) -> tuple[float, int]:
    """The same, more quickly. A rectangle's third and fourth faces are opposite its first two.

    Along a normal n, one with half-widths w₁ and w₂ reaches out w₁ |n · n₁| + w₂ |n · n₂|.
    """
    (p, q), (r, s), dx, dy = _two_faces(a, corners), _two_faces(b, corners), b.x - a.x, b.y - a.y
    cos, sin = abs(p.nx * r.nx + p.ny * r.ny), abs(p.nx * s.nx + p.ny * s.ny)
    along_p, along_q = dx * p.nx + dy * p.ny, dx * q.nx + dy * q.ny
    apart_p = abs(along_p) - _half_width(p) - _half_width(r) * cos - _half_width(s) * sin
    apart_q = abs(along_q) - _half_width(q) - _half_width(r) * sin - _half_width(s) * cos
    face_p, face_q = 0 if along_p >= 0 else 2, 1 if along_q >= 0 else 3
    return max(apart_p, apart_q), face_p if apart_p >= apart_q else face_q


@inline
def _incident_edge(body: Row, corners: Array, nx: float, ny: float) -> int:
    least, found = 2.0, 0
    for index in range(body.corners):
        one_at_a_time()
        corner = corners[np.uint64(body.first_corner + index)]
        alignment = corner.nx * nx + corner.ny * ny
        if alignment < least:
            least, found = alignment, index
    return found


@inline
def _ends(body: Row, corners: Array, edge: int) -> Edge:
    first, following = body.first_corner, edge + 1 if edge + 1 < body.corners else 0
    return corners[np.uint64(first + edge)], corners[np.uint64(first + following)]


@inline
def _ends_are_nearest(p: Row, behind_p: Row, q: Row, behind_q: Row, least: float) -> bool:
    """Whether the nearest points of two edges are these ends, and more than `least` apart."""
    dx, dy = q.x - p.x, q.y - p.y
    if dx * (behind_p.x - p.x) + dy * (behind_p.y - p.y) > 0:
        return False
    return dx * (behind_q.x - q.x) + dy * (behind_q.y - q.y) >= 0 and math.hypot(dx, dy) > least


@inline
def _set_points(
    contact: Row, a: Row, b: Row, points: int, nx: float, ny: float,
    level: float, along_1: float, gap_1: float, along_2: float, gap_2: float,
) -> None:  # fmt: skip
    """Fill in a contact from its points' coordinates: `level` along n, and the others along t."""
    a_along, b_along = a.y * nx - a.x * ny, b.y * nx - b.x * ny
    contact.points, contact.nx, contact.ny = points, nx, ny
    contact.gap_1, contact.gap_2 = gap_1, gap_2
    contact.arm_a1, contact.arm_b1 = a_along - along_1, b_along - along_1
    contact.arm_a2, contact.arm_b2 = a_along - along_2, b_along - along_2
    contact.lever_a, contact.lever_b = level - a.x * nx - a.y * ny, level - b.x * nx - b.y * ny
    if points == 1:
        contact.force_1, contact.force_2 = contact.force_1 + contact.force_2, 0.0


@inline
def _corner_contact(contact: Row, a: Row, b: Row, p: Row, q: Row) -> None:
    # The nudge gives a direction to two discs on the very same spot.
    dx, dy = q.x - p.x, q.y - p.y + 1e-30
    distance = math.hypot(dx, dy)
    nx, ny, gap = dx / distance, dy / distance, distance - a.rounding - b.rounding
    level, along = p.x * nx + p.y * ny + a.rounding + gap / 2, p.y * nx - p.x * ny
    _set_points(contact, a, b, 1, nx, ny, level, along, gap, along, gap)


@inline
def _round_end_contact(
    contact: Row, a: Row, b: Row, face: Edge, incident: Edge, flipped: bool, least: float
) -> None:
    for p, behind_p in (face, (face[1], face[0])):
        for q, behind_q in (incident, (incident[1], incident[0])):
            if _ends_are_nearest(p, behind_p, q, behind_q, least):
                _corner_contact(contact, a, b, q if flipped else p, p if flipped else q)


@inline
def _face_contact(
    contact: Row, a: Row, b: Row, edge: Edge, incident: Edge, flipped: bool, slop: float
) -> None:
    (p1, p2), (q1, q2), rounding = edge, incident, a.rounding + b.rounding
    owner, sign = (b, -1.0) if flipped else (a, 1.0)
    # The incident edge runs against the face, so q2 comes first along it.
    nx, ny = p1.nx, p1.ny
    start, end = q2.y * nx - q2.x * ny, q1.y * nx - q1.x * ny
    low, high = max(start, p1.y * nx - p1.x * ny), min(end, p2.y * nx - p2.x * ny)
    # Corners that barely graze must pass, or a box would trip on the seams of a level floor.
    if high - low < (-slop if rounding > 0 else min(slop, (end - start) / 2)):
        return
    face = p1.x * nx + p1.y * ny
    height_2, height_1 = q2.x * nx + q2.y * ny - face, q1.x * nx + q1.y * ny - face
    if end - start > 1e-3 * slop:
        rise = (height_1 - height_2) / (end - start)
        points, gap_low = 2, height_2 + rise * (low - start) - rounding
        gap_high = height_2 + rise * (high - start) - rounding
    else:
        points, gap_low = 1, min(height_1, height_2) - rounding
        gap_high = gap_low
    level = face + owner.rounding + min(gap_low, gap_high) / 2
    if flipped:
        low, gap_low, high, gap_high = -high, gap_high, -low, gap_low
    _set_points(
        contact, a, b, points, sign * nx, sign * ny, sign * level, low, gap_low, high, gap_high
    )


@kernel
def measure_contacts(
    bodies: Array, corners: Array, contacts: Array, margin: float, slop: float
) -> bool:
    """Measure each pair that is within `margin`. A length under `slop` is too small to matter.

    Returns whether any pair has come within it, or left it.
    """
    changed = False
    for contact in contacts:
        a, b, was_far = bodies[contact.first], bodies[contact.second], contact.points == 0
        if a.is_rectangle and b.is_rectangle:
            apart_a, face_a = _separating_face_of_rectangles(a, b, corners)
            apart_b, face_b = _separating_face_of_rectangles(b, a, corners)
        else:
            apart_a, face_a = _separating_face(a, b, corners)
            apart_b, face_b = _separating_face(b, a, corners)
        contact.points, apart, rounding = 0, max(apart_a, apart_b), a.rounding + b.rounding
        if apart - rounding < margin:
            # Favouring one body keeps two flush faces from trading places at every step.
            flipped = apart_b > apart_a + 0.01 * slop
            owner, other = (b, a) if flipped else (a, b)
            face = _ends(owner, corners, face_b if flipped else face_a)
            incident = _ends(other, corners, _incident_edge(other, corners, face[0].nx, face[0].ny))
            if rounding > 0:
                _round_end_contact(contact, a, b, face, incident, flipped, apart + 0.01 * slop)
            if contact.points == 0:
                _face_contact(contact, a, b, face, incident, flipped, slop)
            if contact.points == 0 and rounding > 0 and apart > 0:
                # Just past a face's end, a round body is hardly farther from the corner.
                _round_end_contact(contact, a, b, face, incident, flipped, 0.0)
            # No face tells how far apart two round ends are.
            contact.points *= contact.points > 1 or contact.gap_1 < margin
        if contact.points == 0:
            contact.force_1 = contact.force_2 = contact.friction = 0.0
        changed |= was_far != (contact.points == 0)
    return changed
