"""Solving Newton's laws and the constraints together.

With a row of J for each constraint, and its force λ, the unknowns a and λ obey

    m a = F + Jᵀ λ        J a + bias = 0

Sliding friction has no unknown of its own: f = μ N (§5.1), so it joins the normal force's column.

Some rows may only repeat others, as for a plank on three supports. Statics cannot then decide the
forces. We take those with the least sum of squares, which is how equally stiff supports share a
load.

The same equations, with impulses for forces and changes of velocity for accelerations, give a blow.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from chalklab.physics.vectors import Array

#: Rows that differ from a mix of the others by less than this are repeats.
_REPEAT = 1e-6
#: With more unknowns than this, it pays to make the sums smaller.
_MANY = 12
#: The states of a `Grip`. The last two are signed by the direction of slip. At the limit it has all
#: the static friction that it can, and is held by something else.
STUCK, SLIDING, AT_LIMIT = 0, 1, 2


class Grip(NamedTuple):
    """The friction between two shapes: its row, and those of the normal forces that limit it."""

    row: int
    normals: tuple[int, ...]
    static: float
    kinetic: float
    #: Which way it is already sliding, if it is.
    slip: int = 0


class Problem(NamedTuple):
    mass: Array
    force: Array
    jacobian: Array
    bias: Array
    #: The rows that always hold, and those that hold only while their force is positive.
    joints: Sequence[int]
    limits: Sequence[int] = ()
    grips: Sequence[Grip] = ()


class Choice(NamedTuple):
    """Which limits are closed, and the state of each grip."""

    closed: frozenset[int] = frozenset()
    grips: tuple[int, ...] = ()


class Answer(NamedTuple):
    choice: Choice
    #: The acceleration along each freedom.
    change: Array
    #: For each row.
    forces: Array
    #: The rows that were solved for, and how many of them are not repeats.
    held: list[int]
    rank: int


def solve(problem: Problem, choice: Choice, rank: int | None = None) -> Answer:
    """Within a step the bodies are a little off their constraints, where repeats no longer look
    like repeats. So an integrator passes the `rank` that was found at the step's start.
    """
    jacobian = sharing = problem.jacobian
    held, sliding = [*problem.joints, *sorted(choice.closed)], []
    for grip, state in zip(problem.grips, choice.grips, strict=True):
        if not (pressed := [row for row in grip.normals if row in choice.closed]):
            continue
        if state == STUCK:
            held.append(grip.row)
            continue
        drag = -state * grip.kinetic if abs(state) == SLIDING else -state / 2 * grip.static
        sharing = jacobian.copy() if sharing is jacobian else sharing
        sharing[pressed] += drag * jacobian[grip.row]
        sliding.append((grip.row, pressed, drag))
    change, forces = problem.force / problem.mass, np.zeros(len(jacobian))
    if not held:
        return Answer(choice, change, forces, held, 0)
    rows, columns, bias = jacobian[held], sharing[held], problem.bias[held]
    basis = None if rank == len(held) else _independent_mixes(rows, rank)
    if basis is not None:
        rows, columns, bias = basis @ rows, basis @ columns, basis @ bias
    used = (
        np.flatnonzero(rows.any(axis=0) | columns.any(axis=0))
        if len(change) > _MANY
        else slice(None)
    )
    change[used], found = _solve_together(
        problem.mass[used], problem.force[used], rows[:, used], columns[:, used], bias
    )
    forces[held] = found if basis is None else found @ basis
    for row, pressed, drag in sliding:
        forces[row] = drag * forces[pressed].sum()
    return Answer(choice, change, forces, held, len(rows))


def _independent_mixes(rows: Array, rank: int | None) -> Array | None:
    """None, if no row is a repeat."""
    rows = rows[:, rows.any(axis=0)]
    if (
        rank and _MANY < rank <= rows.shape[1]
    ):  # This is several times quicker, but has half the digits.
        squares, directions = np.linalg.eigh(rows.T @ rows)
        if squares[-rank] > _REPEAT:
            return (rows @ directions[:, -rank:] / np.sqrt(squares[-rank:])).T
    mixes, sizes, _ = np.linalg.svd(rows, full_matrices=False)
    rank = int(np.count_nonzero(sizes > _REPEAT)) if rank is None else min(rank, len(sizes))
    return None if rank == len(rows) else mixes[:, :rank].T


def _solve_together(
    mass: Array, force: Array, rows: Array, columns: Array, bias: Array
) -> tuple[Array, Array]:
    """Eliminating a first would be quicker, but would lose a digit for each tenfold in mass."""
    count = len(mass)
    if not len(rows):
        return force / mass, bias
    unit = mass.max()
    matrix = np.zeros((count + len(rows),) * 2)
    matrix.flat[: count * (len(matrix) + 1) : len(matrix) + 1] = mass / unit
    matrix[:count, count:], matrix[count:, :count] = -columns.T, rows
    both = np.linalg.solve(matrix, known := np.concatenate((force / unit, -bias)))
    if mass.min() < 1e-6 * unit:  # Solving again for what is left over finds the smallest forces.
        both += np.linalg.solve(matrix, known - matrix @ both)
    return both[:count], both[count:] * unit
