"""Ropes: beads joined by light rods, each pulling with its tension (College Physics 2e §4.5).

Passing corrections from link to link would take thousands of sweeps to carry a heavy end's weight
up a long rope. But each tension depends only on its two neighbours, so the equations for all of
them are tridiagonal, and one pass down the rope and one back solve them outright (the
Thomas algorithm).
"""

import math

import numpy as np

from chalklab.physics.collisions.balls.boundary_contacts import solve_moved
from chalklab.physics.collisions.broad_phase import cells_across
from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array

#: Strain per newton, for each kilogram of bead. Without a little, a rope with no slack would need
#: infinite tension to hold itself up (§4.5).
STRETCHINESS = 1e-7
#: How fast, per second, neighbouring beads come to move alike: the rope's inner friction. It is for
#: beads of the usual radius. Under gravity times go as √size, and it keeps pace with them.
INNER_FRICTION, USUAL_RADIUS = 60.0, 0.07


@inline
def _compliance(link: Row, a: Row, b: Row) -> float:
    """How far a link stretches for each newton: 1 / k in Hooke's law (§5.3)."""
    return STRETCHINESS * link.length * max(a.inverse_mass, b.inverse_mass)


@inline
def _pull(link: Row, a: Row, b: Row, impulse: float, move_for: float) -> None:
    for bead, sign in ((a, 1.0), (b, -1.0)):
        change = sign * impulse * bead.inverse_mass
        bead.vx, bead.vy = bead.vx + change * link.nx, bead.vy + change * link.ny
        bead.x += change * link.nx * move_for
        bead.y += change * link.ny * move_for


@kernel
def prepare(balls: Array, links: Array, h: float) -> None:
    """Note each link's direction, apply inner friction, and pull again with the last tension."""
    for link in links:
        a, b = balls[link.first], balls[link.second]
        distance = math.hypot(b.x - a.x, b.y - a.y) + 1e-30
        link.nx, link.ny = (b.x - a.x) / distance, (b.y - a.y) / distance
        rate = INNER_FRICTION * math.sqrt(USUAL_RADIUS / max(a.radius, b.radius))
        mass = (1 - math.exp(-rate * h)) / (a.inverse_mass + b.inverse_mass)
        jx, jy = (b.vx - a.vx) * mass, (b.vy - a.vy) * mass
        a.vx, a.vy = a.vx + jx * a.inverse_mass, a.vy + jy * a.inverse_mass
        b.vx, b.vy = b.vx - jx * b.inverse_mass, b.vy - jy * b.inverse_mass
    for link in links:
        _pull(link, balls[link.first], balls[link.second], link.tension * h, 0.0)


@kernel
def solve_tensions(balls: Array, links: Array, h: float, moved: bool) -> None:
    """One round of Newton's method on the tensions that give each link its length after the move.

    If the beads have `moved` already, their positions are corrected along with their velocities.
    """
    ahead = 0.0 if moved else h
    ratio, correction = np.zeros(len(links)), np.zeros(len(links))
    for k in range(len(links)):
        link = links[k]
        a, b = balls[link.first], balls[link.second]
        dx, dy = b.x - a.x + (b.vx - a.vx) * ahead, b.y - a.y + (b.vy - a.vy) * ahead
        compliance = _compliance(link, a, b)
        excess = (math.hypot(dx, dy) - link.length - compliance * link.tension) / (h * h)
        pivot = a.inverse_mass + b.inverse_mass + compliance / (h * h)
        if k > 0 and links[k - 1].second == link.first:
            coupling = -a.inverse_mass * (link.nx * links[k - 1].nx + link.ny * links[k - 1].ny)
            ratio[k - 1] *= coupling
            pivot -= coupling * ratio[k - 1]
            excess -= coupling * correction[k - 1]
        elif k > 0:
            ratio[k - 1] = 0.0
        ratio[k], correction[k] = 1 / pivot, excess / pivot
    for k in range(len(links) - 1, -1, -1):
        if k + 1 < len(links):
            correction[k] -= ratio[k] * correction[k + 1]
        link = links[k]
        link.tension += correction[k]
        _pull(link, balls[link.first], balls[link.second], correction[k] * h, h - ahead)


@kernel
def elastic_energy(balls: Array, links: Array) -> float:
    """Σ ½ k x², which is Σ ½ T² / k (§7.4). A jerked rope stores it, and gives it back."""
    total = 0.0
    for link in links:
        total += 0.5 * _compliance(link, balls[link.first], balls[link.second]) * link.tension**2
    return total


@kernel
def quickest_wave(balls: Array, links: Array) -> float:
    """How many links a second a sideways wave crosses: its speed is √(T / μ)."""
    quickest = 0.0
    for link in links:
        lightest = max(balls[link.first].inverse_mass, balls[link.second].inverse_mass)
        quickest = max(quickest, abs(link.tension) * lightest / link.length)
    return math.sqrt(quickest)


@inline
def _measure_gap(contact: Row, ball: Row, a: Row, b: Row) -> None:
    """A ball meets the whole link, as thick as its beads, so none can slip between two of them."""
    lx, ly, dx, dy = b.x - a.x, b.y - a.y, ball.x - a.x, ball.y - a.y
    along = min(max((dx * lx + dy * ly) / (lx * lx + ly * ly + 1e-30), 0.0), 1.0)
    dx, dy = dx - along * lx, dy - along * ly + 1e-30
    distance = math.sqrt(dx * dx + dy * dy)
    contact.nx, contact.ny = dx / distance, dy / distance
    contact.gap = distance - ball.radius - (a.radius + (b.radius - a.radius) * along)
    contact.first_share, contact.second_share = 1 - along, along
    link_inverse = (1 - along) ** 2 * a.inverse_mass + along**2 * b.inverse_mass
    contact.mass = 1 / (ball.inverse_mass + link_inverse)


@inline
def _meets_bead(earlier: Row, bead: Row) -> bool:
    """Whether two beads of one rope can collide: they are not neighbours, and one can move."""
    apart = earlier.rope == bead.rope and earlier.number < bead.number - 1
    return apart and earlier.inverse_mass + bead.inverse_mass > 0


@kernel
def find_contacts(
    balls: Array, links: Array, contacts: Array, starts: Array, skin: float,
    left: float, bottom: float, cell: float, columns: int, rows: int,
) -> int:  # fmt: skip
    """List the free balls near each link, and the rope's own beads that are near its far bead.

    Returns how many, which may be more than would fit.
    """
    count = 0
    for other in range(len(links)):
        link = links[other]
        a, b = balls[link.first], balls[link.second]
        first_column, end_column = cells_across(
            min(a.x, b.x) - cell, max(a.x, b.x) + cell, left, cell, columns
        )
        low, high = cells_across(min(a.y, b.y) - cell, max(a.y, b.y) + cell, bottom, cell, rows)
        for column in range(first_column, end_column):
            for index in range(starts[column * rows + low], starts[column * rows + high]):
                ball = balls[index]
                if ball.rope == 0 or _meets_bead(ball, b):
                    contact = contacts[min(count, len(contacts) - 1)]
                    contact.ball, contact.other, contact.second = index, other, link.second
                    contact.first = link.first if ball.rope == 0 else link.second
                    _measure_gap(contact, ball, balls[contact.first], b)
                    count += contact.gap < skin
    return count


@kernel
def measure_gaps(balls: Array, contacts: Array) -> None:
    for contact in contacts:
        _measure_gap(contact, balls[contact.ball], balls[contact.first], balls[contact.second])


@kernel
def separate(balls: Array, contacts: Array, h: float, recovery: float, softness: float) -> None:
    for contact in contacts:
        ball, a, b = balls[contact.ball], balls[contact.first], balls[contact.second]
        _measure_gap(contact, ball, a, b)
        solve_moved(contact, ball, a, b, h, recovery, softness)
