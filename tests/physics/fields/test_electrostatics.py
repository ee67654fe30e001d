import math

import numpy as np
import pytest

from chalklab.errors import InputError
from chalklab.physics import CoulombForce, Particles, World
from chalklab.physics.constants import COULOMB_CONSTANT, VACUUM_PERMITTIVITY
from chalklab.physics.fields.conductors import Bar, Ring
from chalklab.physics.fields.laplace import Conductors
from chalklab.physics.mechanics.gravity.gravitation import NewtonianGravity


def disc(x, radius):
    return Bar((x, 0), 0, 0, radius, radius)


def plate(x, y=0, angle=math.pi / 2):
    return Bar((x, y), 6, angle, 0.1, 0.1)


def test_like_charges_thrown_together_stop_where_their_energy_runs_out():
    pair = Particles([(-1, 0), (1, 0)], [(2, 0), (-2, 0)], mass=0.5)
    flight = World(pair, [CoulombForce([1e-5, 2e-5])]).run(until=0.8, dt=0.002, method="rk4")
    strength = COULOMB_CONSTANT * 2e-10
    closest = (flight.position[:, 1, 0] - flight.position[:, 0, 0]).min()
    assert closest == pytest.approx(strength / (2 + strength / 2), rel=1e-4)
    assert np.abs(flight.energy_error).max() < 1e-8


def test_the_wrong_number_of_charges_is_explained():
    with pytest.raises(InputError, match="2 particles"):
        World(Particles([(0, 0), (1, 0)]), [CoulombForce([1, 2, 3])]).run(1, 1)


def test_gravity_is_a_field_too():
    field = NewtonianGravity(2).field(np.zeros((1, 2)), np.array([8.0]))
    assert field.at(np.array([(0.0, 2)])).tolist() == [[0, -4]]
    assert field.potential(np.array([(0.0, 2)])).tolist() == [-8]


@pytest.mark.parametrize("scale", [1e-8, 1, 1e4])
def test_two_wires_have_the_capacitance_that_images_give(scale):
    wires = Conductors([disc(-2 * scale, scale), disc(2 * scale, scale)], [7, -5])
    capacitance = math.pi * VACUUM_PERMITTIVITY / math.acosh(2)
    assert wires.charges[wires.charges > 0].sum() / (12 * capacitance) == pytest.approx(1, rel=1e-3)


def test_between_the_solved_points_the_surface_is_at_its_voltage_too():
    shapes = [plate(-4), plate(-4, 3, 0.3), Bar((3, 0), 4, 3, 1, 0.1), Ring((0, -4), 1, 0.2)]
    metal = Conductors(shapes, [0, 0, 100, 30])
    assert metal.short is None
    for shape, voltage in zip(shapes, metal.voltages, strict=True):
        places = shape.surface(fineness=3).places
        assert np.abs(shape.clearance(places)).max() < 1e-12
        bare = places[metal.clearance(places) > -1e-12]
        assert np.abs(metal.outside.potential(bare) - voltage).max() < 0.5


def test_a_ring_shields_its_inside_and_a_tip_gathers_the_field():
    cage = Conductors([plate(-4), plate(4), Ring((0, 0), 2, 0.36)], [0, 100, 30])
    inside, outside = cage.strength(np.array([(0.5, 0.7), (3, 0)]))
    assert inside < 1e-5 * outside
    # The blunt end is as near to the ring as the tip is.
    point = Conductors([Bar((0.45, 0), 4, 0, 1, 0.1), Ring((0, 0), 8, 1)], [1, 0])
    tip, blunt = point.strength(np.array([(2.5501, 0), (-2.5501, 0)]))
    assert tip > 2 * blunt


def test_conductors_on_one_spot_are_one_or_a_short():
    once = Conductors([disc(-2, 1), disc(2, 1)], [1, 0])
    twice = Conductors([disc(-2, 1), disc(-2, 1), disc(2, 1)], [1, 1, 0])
    np.testing.assert_allclose(twice.charges, once.charges)
    shorted = Conductors([disc(0, 1), disc(0, 1)], [1, 0])
    assert shorted.short == (0, 1) and np.isfinite(shorted.charges).all()
    assert not Conductors([disc(-2, 1), disc(2, 1)], [5, 5]).surface_field.any()
