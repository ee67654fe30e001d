"""Sweeps over the balls themselves: free flight, and the sums that the solver and ledger need."""

import math

import numpy as np

from chalklab.physics.compiled import Threaded, inline, kernel, one_at_a_time, prange
from chalklab.physics.vectors import Array


@kernel
def kick(balls: Array, h: float, gravity: float) -> None:
    """v' = v + g h (College Physics 2e §2.7)"""
    for ball in balls:
        one_at_a_time()
        ball.vy -= gravity * h * (ball.inverse_mass > 0)


@kernel
def drift(balls: Array, h: float) -> None:
    """x' = x + v' h"""
    for ball in balls:
        one_at_a_time()
        ball.x, ball.y = ball.x + ball.vx * h, ball.y + ball.vy * h


@kernel
def verlet_step(balls: Array, h: float, gravity: float) -> None:
    """Verlet's position form. Expand the position a step forward and a step back (Taylor):

        x(t + h) = x + v h + ½ a h² + ⅙ ȧ h³ + …
        x(t - h) = x - v h + ½ a h² - ⅙ ȧ h³ + …

    Add the two. The odd powers cancel, the velocity with them, leaving an error of order h⁴:

        x' = 2 x - x_prev + a h²

    We keep x_prev as the velocity (x - x_prev) / h, so that h may change and a bounce can edit it.
    """
    for ball in balls:
        one_at_a_time()
        if ball.inverse_mass > 0:
            previous_x, previous_y = ball.x - ball.vx * h, ball.y - ball.vy * h
            x, y = 2 * ball.x - previous_x, 2 * ball.y - previous_y - gravity * h * h
            ball.vx, ball.vy = (x - ball.x) / h, (y - ball.y) / h
            ball.x, ball.y = x, y


@kernel
def _survey_stripe(balls: Array, ahead: float, result: Array) -> None:
    twice_kinetic = upward = 0.0
    left = right = down = up = west = east = south = north = 0.0
    for ball in balls:
        one_at_a_time()
        vx, vy = ball.vx, ball.vy
        if ball.inverse_mass > 0:
            mass = 1 / ball.inverse_mass
            twice_kinetic += mass * (vx * vx + vy * vy)
            upward += mass * vy
        left, right, down, up = min(left, vx), max(right, vx), min(down, vy), max(up, vy)
        dx, dy = ball.x + vx * ahead - ball.home_x, ball.y + vy * ahead - ball.home_y
        west, east, south, north = min(west, dx), max(east, dx), min(south, dy), max(north, dy)
    for index, value in enumerate(
        (twice_kinetic / 2, upward, -left, right, -down, up, -west, east, -south, north)
    ):
        result[index] = value


@inline
def _combine_stripes(results: Array) -> tuple[float, float, float, float]:
    for stripe in range(1, len(results)):
        for index in range(10):
            so_far, found = results[0, index], results[stripe, index]
            results[0, index] = so_far + found if index < 2 else max(so_far, found)
    kinetic, upward, left, right, down, up, west, east, south, north = results[0]
    speed, distance = math.hypot(left + right, down + up), math.hypot(west + east, south + north)
    return kinetic, upward, speed, distance


@Threaded
def survey(balls: Array, stripes: Array, ahead: float) -> tuple[float, float, float, float]:
    """Σ ½ m v² and Σ m vy, and then two bounds that hold for every pair of things.

    They are how fast any two can be closing, and how far they can have closed since neighbours
    were listed, by a time `ahead` from now.
    """
    results = np.empty((len(stripes), 10))
    for index in prange(len(stripes)):
        part = balls[stripes[index].first_ball : stripes[index].end_ball]
        _survey_stripe(part, ahead, results[index])
    return _combine_stripes(results)


@kernel
def totals(balls: Array) -> tuple[float, float, float, float, float, float]:
    """Over the balls that can move: Σ m, Σ m y, Σ m vx, Σ m vy, Σ ½ m v² and Σ m r × v."""
    total = moment = px = py = kinetic = angular_momentum = 0.0
    for ball in balls:
        one_at_a_time()
        if ball.inverse_mass > 0:
            mass = 1 / ball.inverse_mass
            total, moment = total + mass, moment + mass * ball.y
            px, py = px + mass * ball.vx, py + mass * ball.vy
            kinetic += 0.5 * mass * (ball.vx * ball.vx + ball.vy * ball.vy)
            angular_momentum += mass * (ball.x * ball.vy - ball.y * ball.vx)
    return total, moment, px, py, kinetic, angular_momentum
