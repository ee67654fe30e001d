import numpy as np
import pytest

from chalklab.errors import InputError
from chalklab.physics import quaternions

RANDOM = np.random.default_rng(3)
TURNS = [(RANDOM.normal(size=3), angle) for angle in (0, 1e-9, 0.7, -2.1, np.pi, 9.0)]


def rodrigues(axis, angle):
    crossing = np.cross(np.eye(3), axis / np.linalg.norm(axis))
    return np.eye(3) + np.sin(angle) * crossing + (1 - np.cos(angle)) * crossing @ crossing


@pytest.mark.parametrize(("axis", "angle"), TURNS)
@pytest.mark.parametrize("scale", [1, -1, 3.5])
def test_any_multiple_of_a_quaternion_turns_as_the_rotation_matrix_does(axis, angle, scale):
    q, expected, vector = scale * quaternions.about(axis, angle), rodrigues(axis, angle), (1, -2, 3)
    assert quaternions.matrix(q) == pytest.approx(expected, abs=1e-14)
    assert quaternions.rotate(q, vector) == pytest.approx(expected @ vector, abs=1e-14)
    assert quaternions.matrix(quaternions.inverse(q)) == pytest.approx(expected.T, abs=1e-14)


def test_products_compose_in_the_order_that_matrices_do():
    for second in TURNS:
        for first in TURNS:
            both = quaternions.product(quaternions.about(*second), quaternions.about(*first))
            expected = rodrigues(*second) @ rodrigues(*first)
            assert quaternions.matrix(both) == pytest.approx(expected, abs=1e-14)


def test_a_turn_needs_an_axis():
    with pytest.raises(InputError, match="axis"):
        quaternions.about((0, 0, 0), 1)


def test_plain_tuples_serve_and_a_table_of_vectors_turns_at_once():
    half_turn = (0, 0, 0, 1)
    assert quaternions.product(half_turn, quaternions.inverse(half_turn)).tolist() == [1, 0, 0, 0]
    assert quaternions.matrix(half_turn).diagonal().tolist() == [-1, -1, 1]
    turned = quaternions.rotate((1, 0, 0, 1), [(1, 2, 3), (1, 0, 0)])
    assert turned.tolist() == [[-2, 1, 3], [0, 1, 0]]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: quaternions.about((1, 0), 1), "axis must be 3"),
        (lambda: quaternions.inverse((1, 0, 0)), "four numbers"),
        (lambda: quaternions.rotate((1, 0, 0, 0), (1, 2)), "three components"),
    ],
)
def test_the_wrong_number_of_components_is_refused(slip, words):
    with pytest.raises(InputError, match=words):
        slip()
