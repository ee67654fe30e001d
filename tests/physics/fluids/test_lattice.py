import numpy as np
import pytest

from chalklab.physics.fluids import lattice, profiles
from chalklab.physics.fluids.directions import ACROSS, equilibrium, links_into
from chalklab.physics.fluids.shedding import frequency
from chalklab.physics.fluids.tracers import Rake, carried, grid_wind
from chalklab.physics.fluids.tunnel import BURST, Tunnel, X, Y
from chalklab.physics.model import Step


def flow_after(f, solid, tau, steps):
    taus, flow = np.full(f.shape[2], tau, np.float32), np.empty((3, *solid.shape), np.float32)
    force = lattice.run(f, (~solid).astype(np.float32), links_into(solid), taus, steps // 2, False)
    lattice.measure(f, flow)
    return flow, force


@pytest.mark.parametrize("tau", [0.55, 0.8])
def test_an_eddy_spreads_at_the_rate_that_its_viscosity_sets(tau):
    """The stream function exp(-r²/a²) keeps its form, with a² growing by 4νt."""
    y, x = np.mgrid[-48:49, -48:49]

    def eddy(spread):
        return 10 / spread**2 * np.exp(-(x**2 + y**2) / spread) * np.array([-y, x])

    f = equilibrium(np.ones(x.shape), *eddy(100))
    flow, _ = flow_after(f, np.zeros(x.shape, bool), tau, 200)
    exact = eddy(100 + 4 * (tau - 0.5) / 3 * 200)
    assert np.abs(flow[1:] - exact).max() < 0.02 * exact.max()  # Second order: (2 cells / a)² / 2.


def test_a_closed_box_keeps_its_mass_and_takes_the_momentum_that_the_fluid_loses():
    solid = np.pad(np.zeros((20, 30), bool), 2, constant_values=True)
    f = equilibrium(np.ones(solid.shape), 0.05 * ~solid, np.zeros(solid.shape))
    _, force = flow_after(f, solid, 0.7, 40)
    amounts = f[:, ~solid].sum(axis=1, dtype=float)
    assert amounts.sum() == pytest.approx(600, rel=1e-5)
    assert 40 * force[0] == pytest.approx(600 * 0.05 - amounts @ ACROSS, rel=1e-4)


def test_any_number_of_threads_gives_the_same_bits():
    tunnel, ends = Tunnel(profiles.covers(0.1 * profiles.circle(), X, Y), 4e-5), []
    for threads in (1, 2):
        ends.append(tunnel.start())
        tunnel.advance(ends[-1], Step(0, 3 * BURST, "lattice", threads))
    np.testing.assert_equal(*ends)


def test_only_a_lasting_swing_has_a_frequency():
    time = np.arange(560) / 80
    swing = np.sin(2 * np.pi * 0.7 * time)
    assert frequency(2 + swing + 0.1 * np.sin(90 * time), 1 / 80, 0.01) == pytest.approx(0.7, 0.01)
    assert frequency(swing * np.exp(-0.15 * time), 1 / 80, 0.01) is None
    assert frequency(swing * 0.001, 1 / 80, 0.01) is None


def test_a_tracer_goes_round_a_whirl():
    y, x = np.mgrid[-9.5:10, -9.5:10]
    wind, speck = grid_wind(-y, x, (-10, -10), 1), np.array([(5.0, 0.0)])
    for _ in range(100):
        speck = carried(speck, wind, np.pi / 100)
    np.testing.assert_allclose(speck, [(-5, 0)], atol=5 * np.pi * (np.pi / 100) ** 2 / 5)


def test_a_wind_between_cells_has_numpys_bits_and_is_never_read_beyond_the_grid():
    random = np.random.default_rng(1)
    vx, vy = random.random((2, 2, 2), np.float32)
    wind, places = grid_wind(vx, vy, (0, 0), 1), 0.5 + 0.99 * random.random((200, 2))
    right, up = places.T - 0.5
    shares = (1 - right) * (1 - up), right * (1 - up), (1 - right) * up, right * up
    assert (wind(places)[:, 0] == sum(map(np.multiply, vx.flat, shares))).all()
    astray = np.array([(np.nan, np.nan), (-np.inf, -1e30), (np.inf, 1e30)])
    np.testing.assert_allclose(wind(astray)[:, 1], vy.flat[[0, 0, 3]], atol=0.002)


def test_smoke_stays_evenly_spaced_whatever_the_step():
    rake = Rake(np.zeros((1, 2)), interval=0.25, puffs=6)
    smoke = rake.start((2, 0))
    for tick in range(20):
        rake.advance(smoke, lambda places: places * 0 + (2, 0), tick * 0.1, 0.1)
    np.testing.assert_allclose(np.sort(smoke[:, 0, 0]), np.arange(6) / 2, atol=1e-12)
