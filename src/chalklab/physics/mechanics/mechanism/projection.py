"""Putting a mechanism in order after a step, without changing what touches or sticks."""

import math

import numpy as np

from chalklab.physics.mechanics.mechanism.balance import Balance
from chalklab.physics.mechanics.mechanism.reactions import Choice, solve

#: A sag of fewer radians than this is none.
_STRAIGHT = 1e-4


def tidied(now: Balance) -> Balance:
    """Put the bodies back on their constraints, from which any step strays a little.

    The shift is the least that will do, with heavy bodies counting for more. It is part of the
    method, so any energy that it takes or gives shows as numerical error.
    """
    if now.coordinates.shape[1] > 3:  # A quaternion's length strays too.
        now = now.shifted(np.zeros(len(now.speeds)))
    worst = math.inf
    for _ in range(8):
        problem, gaps = now.equations.problem, now.equations.gaps
        if not now.skin / 100 < (largest := np.abs(gaps).max(initial=0)) < worst:
            break
        still = problem._replace(force=0 * problem.force, bias=gaps, grips=())
        now, worst = now.shifted(solve(still, Choice(frozenset(problem.limits))).change), largest
    problem = now.equations.problem
    grips = [grip._replace(static=0.0, kinetic=0.0) for grip in problem.grips]
    smooth = problem._replace(force=0 * problem.force, bias=now.row_speeds, grips=grips)
    answer = solve(smooth, now.choice)
    return now.moving_at(now.speeds + answer.change).in_mode(now.mode._replace(rank=answer.rank))


def pulled_straight(now: Balance) -> list[int]:
    """The parts, if any, that hold a load up only by a sag too slight to tell from none.

    Their equations all but repeat one another, and T = w / (2 sin θ) has no bound (§4.5).
    """
    (_, sources, problem), forces = now.equations, now.answer.forces
    rows = [row for row in now.answer.held if sources[row].kind in ("joint", "limit")]
    great = now.usual_acceleration * problem.mass.min() / _STRAIGHT
    if np.abs(forces[rows]).max(initial=0) <= great:
        return []
    mixes, sizes, _ = np.linalg.svd(problem.jacobian[rows], full_matrices=False)
    for mix in mixes.T[sizes < _STRAIGHT]:
        if abs(mix @ forces[rows]) > max(great, np.abs(mix * forces[rows]).sum() / 2):
            return sorted({sources[row].parts[0] for row in np.array(rows)[np.abs(mix) > 1e-3]})
    return []


def stilled(now: Balance) -> Balance:
    """If all that moves is rounding, it is stopped, and then costs nothing to step."""
    if np.abs(now.speeds).max() > 1e-4 * now.slow:
        return now
    if np.abs(now.answer.change).max() > 1e-12 * now.usual_acceleration:
        return now
    return now.moving_at(0 * now.speeds).in_mode(now.mode._replace(still=True))


def with_switches(now: Balance) -> Balance:
    signs = (load.switches(now.pose, now.time) for load in now.assembly.loads)
    switches = tuple(tuple(value >= 0 for value in values) for values in signs)
    return now.in_mode(now.mode._replace(switches=switches, still=False))
