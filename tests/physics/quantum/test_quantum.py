"""Matter waves, the photocell and Bohr's atom."""

import numpy as np
import pytest
from pytest import approx
from scipy import constants

from chalklab.errors import InputError
from chalklab.physics.constants import ELECTRON_MASS as M
from chalklab.physics.constants import ELEMENTARY_CHARGE as EV
from chalklab.physics.model import Step
from chalklab.physics.numerics.tridiagonal import Tridiagonal
from chalklab.physics.quantum import bohr, landscapes
from chalklab.physics.quantum.photocell import Photocell
from chalklab.physics.quantum.schrodinger import HBAR, Packet, mean_and_spread, square_barrier

PACKET = Packet(M, EV, 1e-9)


def stepped(model, dt, ticks, method=None):
    state = model.start()
    for tick in range(ticks):
        model.advance(state, Step(tick * dt, dt, method or model.methods[0]))
    return state


@pytest.mark.parametrize("dt", [5e-17, 5e-15])
def test_crank_nicolson_keeps_the_norm_at_any_step_and_backward_euler_does_not(dt):
    box = landscapes.box(PACKET, 1e-8)
    assert box.chance(stepped(box, dt, 300)) == approx(1, abs=1e-10)
    assert box.chance(stepped(box, dt, 300, "backward-euler")) < 0.99


def test_the_wave_is_second_order_in_time():
    well = landscapes.harmonic(PACKET, 0.02)
    coarse, middle, fine = (stepped(well, 1e-14 / n, n)["wave"] for n in (40, 80, 160))
    assert np.linalg.norm(coarse - middle) / np.linalg.norm(middle - fine) == approx(4, rel=0.05)


def test_an_open_end_lets_everything_out_and_books_it():
    line = landscapes.open_line(PACKET, 22e-9)
    assert stepped(line, 2e-16, 600)["escaped"] == approx([0, 1], abs=1e-5)


def test_a_fresh_packet_is_as_certain_as_can_be():
    line = landscapes.open_line(PACKET, 22e-9)
    _, spread = mean_and_spread(*line.positions(line.start()))
    momentum, momentum_spread = mean_and_spread(*line.momenta(line.start()))
    assert spread * momentum_spread / HBAR == approx(0.5)
    assert momentum**2 / (2 * M) / EV == approx(1)


def test_the_barrier_formula_at_its_top_and_at_a_resonance():
    width = 1e-9
    clear = EV + (np.pi * HBAR / width) ** 2 / (2 * M)
    at_top = 1 / (1 + M * EV * width**2 / (2 * HBAR**2))
    assert square_barrier(np.array([EV, clear]), M, EV, width) == approx([at_top, 1])


def test_a_wave_too_fine_for_its_room_is_refused():
    with pytest.raises(InputError, match="limit is 40,000"):
        landscapes.open_line(Packet(M, 1e6 * EV, 1e-9), 22e-9)


@pytest.mark.parametrize(("part", "arriving"), [(-1, 1), (0.5, 0.5), (1.001, 0)])
@pytest.mark.parametrize("dt", [4e-10, 4e-8])
def test_the_current_is_that_of_electrons_with_enough_energy(part, arriving, dt):
    cutoff = Photocell(400e-9, 2.28 * EV).stopping_voltage
    cell = Photocell(400e-9, 2.28 * EV, part * cutoff)
    assert cell.current(stepped(cell, dt, 400)) / cell.emission == approx(arriving, rel=0.03)


def test_crawling_electrons_are_merged_without_losing_charge():
    cell = Photocell(400e-9, Photocell(400e-9, EV).photon_energy - 1e-6 * EV)
    bunches = stepped(cell, 4e-10, 1000)["bunches"]
    assert len(bunches) <= 6000
    assert bunches[:, 2].sum() / (cell.emission * 4e-7) == approx(1)


def test_the_spectroscopic_constants_are_codata_s():
    assert approx(constants.Rydberg, rel=1e-9) == bohr.RYDBERG
    assert bohr.BOHR_RADIUS / constants.value("Bohr radius") == approx(1, rel=1e-8)


def test_the_lamp_makes_the_same_lines_at_any_step():
    lamp = bohr.BohrAtom(3, 2, others=30, seed=4)
    few, many = (sorted(lamp.spectrum(stepped(lamp, 20.01 * lamp.wait / n, n))) for n in (3, 700))
    assert few == many
    assert [round(w * 1e9) for w, _ in few if 380e-9 < w < 750e-9] == [397, 410, 434, 486, 656]


@pytest.mark.parametrize("count", [1, 2, 7, 64, 301, 601, 602])
@pytest.mark.parametrize("hop", [0.01j, 3j, 1e5j])
def test_cyclic_reduction_agrees_with_elimination(count, hop):
    local, b = 1 + 1j * np.random.default_rng(count).normal(size=(2, count))
    below, diagonal, above = np.roll(local, 1) - hop, 10 * local + 2 * hop, np.roll(local, -1) - hop
    matrix = np.diag(diagonal) + np.diag(below[1:], -1) + np.diag(above[:-1], 1)
    assert Tridiagonal(below, diagonal, above).solve(b) == approx(np.linalg.solve(matrix, b), 1e-9)
