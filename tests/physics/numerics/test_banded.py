"""The banded solver, and conduction with it in the place of SciPy's."""

import sys

import numpy as np
import pytest
from pytest import approx

import chalklab
from chalklab.physics.numerics import banded


@pytest.mark.parametrize(("size", "band"), [(3, 1), (100, 1), (96, 32), (333, 45)])
@pytest.mark.parametrize("solver", [banded.banded_solver, banded.compiled_solver])
def test_it_solves_a_shuffled_band_as_a_dense_solver_does(size, band, solver):
    random = np.random.default_rng(size)
    matrix = np.triu(np.tril(random.uniform(-1, 1, (size, size)), band), -band)
    matrix += np.diag(1 + np.abs(matrix).sum(axis=1))
    order, b = random.permutation(size), random.normal(size=size)
    shuffled = np.empty_like(matrix)
    shuffled[np.ix_(order, order)] = matrix
    rows, columns = np.nonzero(shuffled)
    solve = solver(rows, columns, shuffled[rows, columns], order)
    assert solve(b) == approx(np.linalg.solve(shuffled, b), abs=1e-13)


@pytest.mark.parametrize(
    "values",
    [{}, {"cells": 3}, {"preset": "plate"}, {"preset": "heater"}, {"preset": "plate", "dt": 100}],
    ids=str,
)
def test_conduction_is_the_same_without_scipy(values, monkeypatch):
    built, solver = [], banded.banded_solver
    monkeypatch.setattr(banded, "banded_solver", lambda *given: built.append(1) or solver(*given))
    until = 10 * values.get("dt", 0.2)
    with_scipy = chalklab.run("conduction", **values, until=until)
    assert not built
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    without = chalklab.run("conduction", **values, until=until)
    assert built
    assert without.state["temperature"] == approx(with_scipy.state["temperature"], rel=1e-12)
    assert without.final["heat_in"] == approx(with_scipy.final["heat_in"], rel=1e-10)
