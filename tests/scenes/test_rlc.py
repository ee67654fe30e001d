import math

import numpy as np
import pytest
from pytest import approx

import chalklab
from chalklab.opening import resolve


@pytest.mark.parametrize(
    ("ohms", "henries", "farads", "hertz"),
    [
        (40, 3e-3, 5e-6, 1e4),
        (2.5, 1e-4, 8e-5, 1200),
        (1e3, 1.5e-4, 2.5e-8, 7500),
        (50, 1e-6, 2.5e-12, 1e8),
        (200, 0, 1e-6, 500),
        (40, 0.1, 1e9, 60),
        (0, 0, 5e-6, 60),
    ],
)
def test_homework(ohms, henries, farads, hertz):
    omega = math.tau * hertz
    impedance = math.hypot(ohms, omega * henries - 1 / (omega * farads))
    values = {"resistance": ohms, "inductance": henries, "capacitance": farads, "frequency": hertz}
    settled = 3 / hertz + 16 * henries / (ohms or 1)
    final = chalklab.run("rlc", rms_voltage=120, until=settled, **values).final
    assert final["rms_current"] == approx(120 / impedance, rel=1e-3)
    assert final["impedance"] == approx(impedance, rel=1e-3)


def test_with_no_resistance_resonance_grows_steadily():
    hertz = 1 / (math.tau * math.sqrt(3e-3 * 5e-6))
    final = chalklab.run("rlc", resistance=0, frequency=hertz, until=5 / hertz).final
    assert final["capacitor_voltage"] == approx(-10 * math.sqrt(2) * 5 * math.pi)


def test_tuning_by_hand_finds_the_peak_without_starting_again(drive):
    with drive("rlc") as hand:
        hand.wait(2)
        before = hand.readouts["time"]
        hand.drag(hand.scene.tuning, hand.scene.axes.place(1300, 0.05))
        assert hand.scene.frequency == approx(1300, rel=0.02)
        assert hand.readouts["time"] >= before
        hand.wait(9)
        assert hand.readouts["rms_current"] == approx(10 / 15, rel=0.01)
        assert abs(hand.readouts["energy_error"]) < 1e-6 * hand.readouts["heat"]
        hand.type("frequency", "1 MHz")
        assert hand.runner.dt == approx(1e-8)


AVERAGES = ("rms_current", "power", "impedance")


@pytest.mark.parametrize("ohms", [0, 0.01])
def test_averages_that_have_not_settled_are_withheld_with_the_reason(ohms):
    assert [chalklab.run("rlc", resistance=ohms).final[name] for name in AVERAGES] == [None] * 3
    (remark,) = resolve("rlc", {"resistance": ohms}).scene.remarks
    assert ("takes under 10 s" if ohms else "never dies away") in remark
    assert resolve("rlc").scene.remarks == []


@pytest.mark.parametrize(("ohms", "hertz"), [(4, 1000), (15, 300), (2 * 600**0.5, 2000), (90, 5e3)])
def test_an_average_is_right_whenever_it_is_given(ohms, hertz):
    omega = math.tau * hertz
    impedance = math.hypot(ohms, omega * 3e-3 - 1 / (omega * 5e-6))
    series = chalklab.run("rlc", resistance=ohms, frequency=hertz).series
    right = 10 / impedance, 100 * ohms / impedance**2, impedance
    for name, wanted in zip(AVERAGES, right, strict=True):
        given = series[name][~np.isnan(series[name])]
        assert len(given) and given == approx(wanted, rel=3e-3)


def test_an_edit_withholds_the_averages_until_they_settle_again(drive):
    with drive("rlc", preset="mains") as hand:
        hand.wait(10)
        assert hand.readouts["impedance"] == approx(531, abs=0.5)
        hand.type("resistance", "400")
        assert hand.readouts["impedance"] is None
        hand.wait(14)
        assert hand.readouts["impedance"] == approx(663.5, abs=0.5)
