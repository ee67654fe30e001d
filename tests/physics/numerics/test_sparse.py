"""The sparse solver, and large circuits with it in the place of SciPy's."""

import sys
import tracemalloc

import numpy as np
import pytest
from pytest import approx

from chalklab.physics.circuits.elements import GROUND, MOST_ELEMENTS, Element
from chalklab.physics.circuits.nodal import IMPEDANCES, Equations, Graph
from chalklab.physics.numerics.sparse import Sparse, elimination_solver


def entries(matrix):
    rows, columns = np.nonzero(matrix)
    return Sparse(rows, columns, matrix[rows, columns])


def scattered(size, unit=1.0):
    """A few entries in each row, and next to none on the diagonal."""
    random = np.random.default_rng(size)
    matrix = random.uniform(-1, 1, (size, size)) * (random.random((size, size)) < 2 / size) * unit
    matrix[np.arange(size), random.permutation(size)] = 2
    return matrix


@pytest.mark.parametrize("size", [1, 50, 400])
@pytest.mark.parametrize("unit", [1.0, 1j])
def test_it_solves_as_a_dense_solver_does(size, unit):
    matrix, b = scattered(size, unit), np.sin(np.arange(size) + 1)
    assert elimination_solver(entries(matrix), size)(b) == approx(np.linalg.solve(matrix, b))


@pytest.mark.parametrize("rows", [slice(7, 8), slice(1, None)])
def test_a_singular_matrix_is_refused(rows):
    matrix = scattered(300)
    matrix[rows] = 0
    with pytest.raises(np.linalg.LinAlgError):
        elimination_solver(entries(matrix), 300)


def ladder():
    for k in range(MOST_ELEMENTS):
        yield from [(k, k + 1), (k + 1, -1)]


def mesh(side=50):
    yield side * side - 1, -1
    yield from ((k, k + 1) for k in range(side * side) if (k + 1) % side)
    yield from ((k, k + side) for k in range(side * (side - 1)))


def tangle():
    yield from ((k, k - 1) for k in range(2000))
    yield from np.random.default_rng(0).integers(2000, size=(MOST_ELEMENTS, 2)).tolist()


@pytest.mark.parametrize(("shape", "rate"), [(ladder, 1.0), (mesh, 3j), (tangle, 1.0)])
def test_the_largest_circuits_are_solved_in_little_memory_without_scipy(shape, rate, monkeypatch):
    kinds, random = ("resistor", "inductor", "resistor", "capacitor"), np.random.default_rng(1)
    parts = [Element("v", "voltage", "n0", GROUND, 1.0)]
    for k, ends in zip(range(MOST_ELEMENTS - 1), shape(), strict=False):
        nodes = (f"n{end}" if end >= 0 else GROUND for end in ends)
        parts.append(Element(f"p{k}", kinds[k % 4], *nodes, 10 ** random.uniform(-3, 3)))
    equations, drive = Equations(Graph(parts), IMPEDANCES), np.eye(1, len(parts))[0]
    expected = equations.factor(rate)(drive)
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    tracemalloc.start()
    try:
        found = equations.factor(rate)(drive)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100e6  # One dense matrix of 7,000 unknowns takes 392 MB.
    for ours, theirs in zip(found, expected, strict=True):
        assert ours == approx(theirs, rel=1e-7, abs=1e-12)
