"""Balls against fixed shapes. The walls of the box are obstacles too."""

import math

from chalklab.physics.collisions.balls.boundary_contacts import separate_one, solve_moved
from chalklab.physics.collisions.broad_phase import cells_across
from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import inline, kernel
from chalklab.physics.vectors import Array


@inline
def _nearest(obstacle: Row, x: float, y: float) -> tuple[float, float, float]:
    """A point's distance from an obstacle, negative inside, and the shortest way out."""
    dx, dy = x - obstacle.x, y - obstacle.y
    along, across = dx * obstacle.cos + dy * obstacle.sin, dy * obstacle.cos - dx * obstacle.sin
    past_x, past_y = abs(along) - obstacle.half_x, abs(across) - obstacle.half_y
    if past_x > 0 and past_y > 0:
        distance = math.sqrt(past_x * past_x + past_y * past_y)
        out_x, out_y = past_x / distance, past_y / distance
    elif past_x > past_y:
        distance, out_x, out_y = past_x, 1.0, 0.0
    else:
        distance, out_x, out_y = past_y, 0.0, 1.0
    out_x, out_y = math.copysign(out_x, along), math.copysign(out_y, across)
    return (
        distance - obstacle.radius,
        out_x * obstacle.cos - out_y * obstacle.sin,
        out_x * obstacle.sin + out_y * obstacle.cos,
    )


@inline
def _measure_gap(contact: Row, ball: Row, obstacle: Row) -> None:
    distance, contact.nx, contact.ny = _nearest(obstacle, ball.x, ball.y)
    contact.gap = distance - ball.radius


@kernel
def find_contacts(
    balls: Array, obstacles: Array, contacts: Array, starts: Array, skin: float,
    left: float, bottom: float, cell: float, columns: int, rows: int,
) -> int:  # fmt: skip
    """List the balls near each obstacle. Returns how many, which may be more than would fit."""
    count = 0
    for other in range(len(obstacles)):
        box = obstacles[other]
        wide = abs(box.half_x * box.cos) + abs(box.half_y * box.sin) + box.radius + cell
        tall = abs(box.half_x * box.sin) + abs(box.half_y * box.cos) + box.radius + cell
        first_column, end_column = cells_across(box.x - wide, box.x + wide, left, cell, columns)
        low, high = cells_across(box.y - tall, box.y + tall, bottom, cell, rows)
        for column in range(first_column, end_column):
            for index in range(starts[column * rows + low], starts[column * rows + high]):
                ball, contact = balls[index], contacts[min(count, len(contacts) - 1)]
                _measure_gap(contact, ball, box)
                if contact.gap < skin and ball.inverse_mass > 0:
                    contact.ball = contact.first = contact.second = index
                    contact.other, contact.mass = other, 1 / ball.inverse_mass
                    count += 1
    return count


@kernel
def measure_gaps(balls: Array, obstacles: Array, contacts: Array) -> None:
    """Bring gaps up to date, and let no ball sink past half its radius, whatever presses on it."""
    for contact in contacts:
        ball = balls[contact.ball]
        _measure_gap(contact, ball, obstacles[contact.other])
        excess = -contact.gap - ball.radius / 2
        if excess > 0:
            ball.x, ball.y = ball.x + excess * contact.nx, ball.y + excess * contact.ny
            contact.gap += excess


@kernel
def separate(
    balls: Array, obstacles: Array, contacts: Array, h: float, recovery: float, softness: float
) -> None:
    for contact in contacts:
        ball = balls[contact.ball]
        _measure_gap(contact, ball, obstacles[contact.other])
        if ball.rope:
            solve_moved(contact, ball, ball, ball, h, recovery, softness)
        else:
            separate_one(contact, ball, h)


@kernel
def clearances(obstacles: Array, points: Array, distances: Array) -> None:
    """How far each point is from the nearest obstacle."""
    for index in range(len(points)):
        for obstacle in obstacles:
            distance = _nearest(obstacle, points[index, 0], points[index, 1])[0]
            distances[index] = min(distances[index], distance)
