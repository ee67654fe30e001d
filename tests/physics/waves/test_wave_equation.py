import numpy as np
import pytest

from chalklab.errors import BlowUpError
from chalklab.physics.model import Step
from chalklab.physics.waves import tank_kernel
from chalklab.physics.waves.string import StretchedString
from chalklab.physics.waves.tank import Tank


def after(model, time):
    state = model.start()
    model.advance(state, Step(0, time, "leapfrog"))
    return state


@pytest.mark.parametrize("drive", ["pluck", "pulse"])
@pytest.mark.parametrize(("length", "tension", "density"), [(0.3, 900, 4e-4), (50, 2, 3)])
def test_the_fundamental_is_there_within_two_periods(drive, length, tension, density):
    string = StretchedString(length, tension, density, drive=drive)
    period = 2 * length / string.speed
    assert string.fundamental(after(string, 2 * period)) == pytest.approx(1 / period, rel=1e-4)


@pytest.mark.parametrize(("end", "echo"), [("fixed", -1), ("free", 1), ("absorbing", 0)])
def test_each_end_has_its_echo(end, echo):
    state = after(StretchedString(1, 1, 1, end, "pulse", amplitude=1), 1.65)
    assert state["y"][60] == pytest.approx(echo, abs=0.01)


@pytest.mark.parametrize("end", ["fixed", "free", "absorbing"])
def test_work_becomes_energy_and_heat(end):
    string = StretchedString(1, 1, 1, end, "shake", frequency=1.5, damping=0.5)
    kinetic, potential, heat, work = string.energy(after(string, 4), 4)
    assert kinetic + potential + heat == pytest.approx(work, rel=5e-3)


def test_the_string_holds_up_to_the_courant_limit():
    assert np.abs(after(StretchedString(1, 1, 1, courant=1), 6)["y"]).max() < 0.0101
    with pytest.raises(BlowUpError):
        after(StretchedString(1, 1, 1, courant=1.01), 3)


def channel(wall=False, **options):
    speeds, bars = np.ones((16, 100)), np.zeros((16, 100), bool)
    bars[:, 1], speeds[:, 90] = True, not wall
    return Tank(speeds, 1, 1 / 20, 1, bars=bars, **options)


def test_the_edges_send_no_echo():
    tank = channel()
    amplitudes = tank.amplitudes(after(tank, 400))[:, 5:]
    assert np.ptp(amplitudes) < 0.02
    assert amplitudes.mean() == pytest.approx(1, abs=0.02)


def test_a_wall_makes_a_standing_wave_and_lets_nothing_by():
    tank = channel(wall=True)
    amplitudes = tank.amplitudes(after(tank, 400))
    assert amplitudes[:, 5:90].max() == pytest.approx(2, abs=0.04)
    assert not amplitudes[:, 90:].any()


def test_the_tank_holds_up_to_the_courant_limit():
    def pond(courant):
        return Tank(np.ones((30, 30)), 1, 0.1, 1, [(10.2, 12.7)], courant=courant)

    assert np.abs(pond(0.86).heights(after(pond(0.86), 700))).max() < 10
    with pytest.raises(BlowUpError):
        after(pond(0.88), 300)


def uneven_pond():
    speeds = np.random.default_rng(1).choice([0, 0.7, 1], (23, 37), p=[0.05, 0.25, 0.7])
    return Tank(speeds, 1, 0.1, 1, [(10.2, 12.7), (30.5, 3.1)])


def test_the_tanks_kernel_takes_the_same_step_as_numpy(monkeypatch):
    expected = after(uneven_pond(), 60)
    monkeypatch.setattr("chalklab.physics.waves.tank.leapfrog", tank_kernel.leapfrog)
    found = after(uneven_pond(), 60)
    for name in ("hx", "hy", "qx", "qy"):
        assert np.abs(expected[name]).max() > 0.5
        np.testing.assert_allclose(found[name], expected[name], atol=1e-4)


@pytest.mark.parametrize("place", [(9.3, 14.8), (0, 0), (37, 23), (20.1, np.arange(24.0))])
def test_a_probe_reads_what_the_whole_grid_holds(place):
    tank = uneven_pond()
    state = after(tank, 60)
    assert np.all(tank.height_at(state, *place) == tank.sample(tank.heights(state), *place))
    assert np.all(tank.amplitude_at(state, *place) == tank.sample(tank.amplitudes(state), *place))
    x = np.tile(np.arange(37) + 0.5, (23, 1))
    assert tank.sample(x, *place) == pytest.approx(np.clip(place[0], 0.5, 36.5), abs=0.002)
