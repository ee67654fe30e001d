"""Deciding what is pressed or lifted, taut or slack, and stuck or sliding.

We do as a student does (College Physics 2e §5.1): suppose that everything holds, solve, and look
for nonsense. A floor that pulls lets go. Friction past μₛ N slips. A body that sinks in is held
again. One supposition changes at a time, and none is tried twice. This is principal pivoting, for
what is known as a linear complementarity problem.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from chalklab.physics.mechanics.mechanism.reactions import (
    AT_LIMIT,
    SLIDING,
    STUCK,
    Answer,
    Choice,
    Grip,
    Problem,
    solve,
)
from chalklab.physics.vectors import Array

#: Less than this share of the usual acceleration, or of the largest force, may be rounding.
_OF_USUAL, _OF_LARGEST = 1e-8, 1e-11
#: Rows that repeat one another may disagree by this many times the leeway.
DISAGREEMENT = 1e3


class NoChoiceError(ArithmeticError):
    """No set of forces obeys every rule, among these rows."""

    def __init__(self, rows: Sequence[int]) -> None:
        self.rows = rows


class Leeway(NamedTuple):
    """For each row, the acceleration and the force that are too small to mean anything."""

    acceleration: Array
    force: Array


def leeway(problem: Problem, answer: Answer, usual: float) -> Leeway:
    lightness = np.maximum(problem.jacobian**2 @ (1 / problem.mass), 1 / problem.mass.max())
    largest = np.abs(answer.forces).max(initial=0)
    acceleration = _OF_USUAL * usual + _OF_LARGEST * largest * lightness + 1e-100
    return Leeway(acceleration, acceleration / lightness)


def choose(problem: Problem, usual: float, body: Array) -> Answer:
    """`usual` is the size of a typical acceleration, and `body` says whose each freedom is."""
    closed: frozenset[int] = frozenset()
    states: dict[Grip, int] = {}
    for island in _islands(problem, body):
        answer = _search(island, _all_holding(island), usual)
        choice = _broken_loose(island, answer, usual).choice
        closed |= choice.closed
        states |= dict(zip(island.grips, choice.grips, strict=True))
    return solve(problem, Choice(closed, tuple(states.get(each, STUCK) for each in problem.grips)))


def _islands(problem: Problem, body: Array) -> list[Problem]:
    """The groups of bodies that act on one another, as problems of their own."""
    groups: list[tuple[set[int], set[int]]] = []
    for row in (*problem.joints, *problem.limits):
        bodies, rows = set(body[problem.jacobian[row] != 0].tolist()), {row}
        for other in [group for group in groups if group[0] & bodies]:
            groups.remove(other)
            bodies, rows = bodies | other[0], rows | other[1]
        groups.append((bodies, rows))
    return [
        problem._replace(
            joints=[row for row in problem.joints if row in rows],
            limits=[row for row in problem.limits if row in rows],
            grips=[grip for grip in problem.grips if rows.intersection(grip.normals)],
        )
        for _, rows in groups
    ]


def _all_holding(problem: Problem) -> Choice:
    return Choice(frozenset(problem.limits), tuple(grip.slip for grip in problem.grips))


def _broken_loose(problem: Problem, answer: Answer, usual: float) -> Answer:
    """Where static friction could not hold, kinetic friction takes over."""
    for _ in problem.grips:
        slips = problem.jacobian @ answer.change + problem.bias
        least, (closed, before) = leeway(problem, answer, usual).acceleration, answer.choice
        states = tuple(
            state // 2
            if abs(state) == AT_LIMIT and abs(slips[grip.row]) > least[grip.row]
            else state
            for grip, state in zip(problem.grips, before, strict=True)
        )
        if states == before:
            break
        try:
            answer = _search(problem, Choice(closed, states), usual)
        except NoChoiceError:  # It starts to slip at the limit, and is then decided again.
            break
    return answer


def _search(problem: Problem, first: Choice, usual: float) -> Answer:
    waiting, tried = [first], set[Choice]()
    most = 60 + 20 * (len(problem.limits) + len(problem.grips))
    nearest: tuple[float, Answer | None] = DISAGREEMENT, None
    while waiting and len(tried) < most:
        if (choice := waiting.pop()) in tried:
            continue
        tried.add(choice)
        try:
            answer = solve(problem, choice)
        except np.linalg.LinAlgError:
            waiting += [choice._replace(closed=choice.closed - {row}) for row in choice.closed]
            continue
        if not (cures := sorted(_cures(problem, answer, usual), key=lambda cure: cure[:2])):
            return answer
        waiting += [cure for _, _, cure in cures]
        if (worst := max(size for _, size, _ in cures)) < nearest[0]:
            nearest = worst, answer
    if nearest[1]:  # Rows that all but repeat one another can leave a doubt that is only rounding.
        return nearest[1]
    raise NoChoiceError([*problem.joints, *problem.limits])


def _cures(problem: Problem, answer: Answer, usual: float) -> Iterator[tuple[int, float, Choice]]:
    """For each broken rule, its urgency, how badly it is broken, and a choice that mends it."""
    choice, small = answer.choice, leeway(problem, answer, usual)
    closed, forces = choice.closed, answer.forces.tolist()
    gaining = ((problem.jacobian @ answer.change + problem.bias) / small.acceleration).tolist()
    grip_of = {row: index for index, grip in enumerate(problem.grips) for row in grip.normals}

    def with_state(index: int, state: int, closed: frozenset[int] = closed) -> Choice:
        return Choice(closed, (*choice.grips[:index], state, *choice.grips[index + 1 :]))

    if any(abs(gaining[row]) > DISAGREEMENT for row in answer.held):
        yield 0, np.inf, choice  # The rows contradict one another, so this is no answer.
    for row in problem.limits:
        if row in closed and gaining[row] > DISAGREEMENT:
            yield 4, gaining[row], choice._replace(closed=closed - {row})
        elif row in closed and forces[row] < -small.force[row]:
            yield 3, -forces[row] / small.force[row], choice._replace(closed=closed - {row})
        elif row not in closed and gaining[row] < -1:
            grip = problem.grips[grip_of[row]] if row in grip_of else None
            if grip is None or grip.slip or closed.intersection(grip.normals):
                yield 2, -gaining[row], choice._replace(closed=closed | {row})
                continue
            way = AT_LIMIT if gaining[grip.row] > 0 else -AT_LIMIT
            for urgency, state in ((2, STUCK), (0, way), (-1, -way)):
                yield urgency, -gaining[row], with_state(grip_of[row], state, closed | {row})
    for index, (grip, state) in enumerate(zip(problem.grips, choice.grips, strict=True)):
        if grip.slip or not closed.intersection(grip.normals):
            continue
        friction, slip = forces[grip.row], gaining[grip.row]
        if state == STUCK and abs(slip) > DISAGREEMENT:
            yield 4, abs(slip), with_state(index, AT_LIMIT if slip > 0 else -AT_LIMIT)
        elif state == STUCK and (lack := -spare_friction(grip, forces) / small.force[grip.row]) > 1:
            way = -AT_LIMIT if friction > 0 else AT_LIMIT
            yield 1, lack, with_state(index, way)
            yield -1, lack, with_state(index, -way)
        elif state != STUCK and slip * (SLIDING if state > 0 else -SLIDING) < -1:
            yield 2, abs(slip), with_state(index, STUCK)
            yield -1, abs(slip), with_state(index, -state)


def spare_friction(grip: Grip, forces: Sequence[float]) -> float:
    """μₛ N − |f|"""
    return grip.static * max(sum(forces[row] for row in grip.normals), 0.0) - abs(forces[grip.row])
