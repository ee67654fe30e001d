"""Sweeps over the whole box, in stripes that threads share out.

Stripes have no ball in common, and how many there are does not depend on the threads, so the result
is the same on any number. A stripe is small enough to stay in the processor's cache, so it is given
as many sweeps in a row as the method allows. The seams between stripes are left to one thread.
"""

from chalklab.physics.collisions.balls import ball_contacts, flight
from chalklab.physics.collisions.records import Row
from chalklab.physics.compiled import Threaded, inline, prange
from chalklab.physics.vectors import Array


@inline
def _balls_of(stripe: Row, balls: Array) -> Array:
    return balls[stripe.first_ball : stripe.end_ball]


@inline
def _batches_of(stripe: Row, batches: Array) -> Array:
    return batches[stripe.first_batch : stripe.end_batch]


@inline
def _seams(batches: Array, stripes: Array) -> Array:
    return batches[stripes[0].first_seam :]


@Threaded
def bounce(
    balls: Array, batches: Array, stripes: Array, h: float, restitution: float, gravity: float
) -> None:
    for index in prange(len(stripes)):
        ball_contacts.bounce(balls, _batches_of(stripes[index], batches), h, restitution, gravity)
    ball_contacts.bounce(balls, _seams(batches, stripes), h, restitution, gravity)


@Threaded
def kick_and_solve(
    balls: Array, batches: Array, stripes: Array,
    h: float, gravity: float, recovery: float, softness: float,
) -> None:  # fmt: skip
    ball_contacts.warm_start(balls, _seams(batches, stripes), h)
    for index in prange(len(stripes)):
        within = _batches_of(stripes[index], batches)
        flight.kick(_balls_of(stripes[index], balls), h, gravity)
        ball_contacts.warm_start(balls, within, h)
        ball_contacts.solve(balls, within, h, recovery, softness)
    ball_contacts.solve(balls, _seams(batches, stripes), h, recovery, softness)


@Threaded
def drift_and_relax(balls: Array, batches: Array, stripes: Array, h: float) -> None:
    for index in prange(len(stripes)):
        flight.drift(_balls_of(stripes[index], balls), h)
        ball_contacts.relax(balls, _batches_of(stripes[index], batches), h)
    ball_contacts.relax(balls, _seams(batches, stripes), h)


@Threaded
def step_and_separate(
    balls: Array, batches: Array, stripes: Array, h: float, gravity: float
) -> None:
    for index in prange(len(stripes)):
        flight.verlet_step(_balls_of(stripes[index], balls), h, gravity)
        ball_contacts.separate(balls, _batches_of(stripes[index], batches), h)
    ball_contacts.separate(balls, _seams(batches, stripes), h)


@Threaded
def damp(balls: Array, batches: Array, stripes: Array) -> None:
    for index in prange(len(stripes)):
        ball_contacts.damp(balls, _batches_of(stripes[index], batches))
    ball_contacts.damp(balls, _seams(batches, stripes))
