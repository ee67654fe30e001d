import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import constants as codata

from chalklab.errors import InputError
from chalklab.physics import constants
from chalklab.physics.vectors import (
    Transform,
    cross,
    dot,
    length,
    perpendicular,
    polar,
    rotate,
    unit,
)

sizes = st.floats(-100, 100)
points = st.tuples(sizes, sizes)
moves = st.builds(Transform, points, sizes)


def test_products():
    a, b = np.array([1.0, 2.0]), np.array([3.0, -4.0])
    assert (dot(a, b), cross(a, b), length(b)) == (-5, -10, 5)
    assert cross(np.eye(3)[0], np.eye(3)[1]).tolist() == [0, 0, 1]


def test_the_zero_vector_has_no_direction():
    assert unit(np.array([[0.0, 0.0], [0.0, -3.0]])).tolist() == [[0, 0], [0, -1]]


def test_turns_are_anticlockwise():
    assert (
        rotate((1, 0), math.pi / 2).tolist() == perpendicular(np.array([1, 0])).tolist() == [0, 1]
    )
    assert polar(2, math.pi / 6) == pytest.approx([math.sqrt(3), 1])


@given(points, points, moves)
def test_a_transform_keeps_distances_and_can_be_undone(a, b, move):
    assert math.dist(move.apply(a), move.apply(b)) == pytest.approx(math.dist(a, b), abs=1e-9)
    assert move.inverse().apply(move.apply(a)) == pytest.approx(a, abs=1e-9)


@given(points, moves, moves)
def test_transforms_compose(point, first, second):
    assert (second @ first).apply(point) == pytest.approx(
        second.apply(first.apply(point)), abs=1e-9
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("SPEED_OF_LIGHT", "c"),
        ("PLANCK", "h"),
        ("ELEMENTARY_CHARGE", "e"),
        ("BOLTZMANN", "k"),
        ("AVOGADRO", "N_A"),
        ("GRAVITATIONAL_CONSTANT", "G"),
        ("VACUUM_PERMITTIVITY", "epsilon_0"),
        ("VACUUM_PERMEABILITY", "mu_0"),
        ("ELECTRON_MASS", "m_e"),
        ("PROTON_MASS", "m_p"),
        ("NEUTRON_MASS", "m_n"),
        ("ATOMIC_MASS_UNIT", "m_u"),
        ("STANDARD_GRAVITY", "g"),
        ("ASTRONOMICAL_UNIT", "au"),
    ],
)
def test_constants_match_codata(ours, theirs):
    assert getattr(constants, ours) == pytest.approx(getattr(codata, theirs), rel=1e-8, abs=0)


def test_plain_tuples_and_lists_serve_as_vectors():
    assert (dot((1, 2), [3, 4]), cross((1, 2), [3, 4]), length((3, 4))) == (11, -2, 5)
    assert cross((1, 0, 0), [(0, 1, 0), (0, 0, 1)]).tolist() == [[0, 0, 1], [0, -1, 0]]
    assert (unit((0, 2)).tolist(), perpendicular((3, 4)).tolist()) == ([0, 1], [-4, 3])


@pytest.mark.parametrize(
    "slip",
    [
        lambda: cross((1, 0), (0, 1, 0)),
        lambda: cross(1, 2),
        lambda: perpendicular((1, 2, 3)),
        lambda: rotate((1, 2, 3), 1),
    ],
)
def test_the_wrong_number_of_components_is_refused(slip):
    with pytest.raises(InputError, match="in the plane"):
        slip()
