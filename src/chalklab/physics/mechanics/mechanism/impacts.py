"""Blows: bodies that meet, and strings that snap taut (College Physics 2e §8.2 to §8.5).

Each point that is closing gets the impulse that makes it part at e times that speed. Pins, rods and
whatever is already pressed together share in the blow, so a hinged bar rebounds in full. Points
that bounce and only touch wait for their own turn, which is how a blow runs along Newton's cradle.

An impulse J does the work J times the mean of the speeds before and after. That gives the heat.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from chalklab.physics.mechanics.mechanism.pivoting import NoChoiceError, choose
from chalklab.physics.mechanics.mechanism.reactions import Choice, Problem, solve
from chalklab.physics.vectors import Array


class Blow(NamedTuple):
    speeds: Array
    #: For each row.
    impulses: Array
    heat: float


def strike(problem: Problem, speeds: Array, restitution: Array, body: Array) -> Blow:
    """One blow, among the problem's rows. Its force and its bias are not used."""
    before = problem.jacobian @ speeds
    usual = float(np.abs(before[[*problem.joints, *problem.limits]]).max(initial=0))
    usual = max(usual / 100, 1e-5 * float(np.abs(speeds).max(initial=0)))
    grips = [
        grip._replace(slip=0, static=grip.kinetic) if grip.slip else grip for grip in problem.grips
    ]
    # With friction, or at several points, this law can make energy. It then gets less bounce.
    for share in (1, 0.9, 0.7, 0.5, 0.25, 0):
        wanted = before + share * restitution * np.minimum(before, 0)
        sudden = problem._replace(force=np.zeros(len(speeds)), bias=wanted, grips=grips)
        try:
            answer = choose(sudden, usual, body)
        except NoChoiceError:
            try:
                answer = choose(sudden._replace(grips=()), usual, body)
            except NoChoiceError:  # Something is wedged, and has no room to bounce.
                if share:
                    continue
                answer = solve(sudden._replace(grips=()), Choice(frozenset(sudden.limits)))
        works = answer.forces * (before + problem.jacobian @ answer.change / 2)
        scale = np.abs(answer.forces * before).sum()
        if (heat := -float(works.sum())) >= -1e-9 * scale:
            break
    return Blow(speeds + answer.change, answer.forces, heat)


def in_next_blow(
    limits: Sequence[int], speeds: Array, restitution: Array, pressed: Collection[int], slow: float
) -> list[int]:
    """Those that are closing, and any others that cannot bounce or are bearing a load."""
    bouncing = any(speeds[row] < -slow and restitution[row] for row in limits)
    return [
        row
        for row in limits
        if speeds[row] < -slow
        or ((not restitution[row] or row in pressed) and (speeds[row] <= slow or not bouncing))
    ]
