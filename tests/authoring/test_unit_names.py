"""The units of an introductory textbook, as parameters and in the scene that converts them."""

from math import pi

import pytest

import chalklab
from chalklab import InputError
from chalklab.authoring.units import to_number

POUND, DAY = 4.448222, 86400
SIZES = {
    "m": {"AU": 1.495979e11, "ly": 9.46073e15, "light-years": 9.46073e15, "\u212b": 1e-10}
    | {"Km": 1e3, "Meters": 1, "\u00b5m": 1e-6, "\u03bcm": 1e-6, "mil": 2.54e-5, "Tm": 1e12},
    "kg": {"u": 1.660539e-27, "lb": 0.4535924, "Kg": 1, "kgs": 1, "gm": 1e-3, "g": 1e-3},
    "s": {"ms": 1e-3, "wk": 7 * DAY, "decade": 3652.5 * DAY, "Gy": 365.25e9 * DAY, "Seconds": 1},
    "m/s": dict.fromkeys(["kph", "kmph", "kmh", "kmh^-1", "km per hr"], 1 / 3.6)
    | {"mph": 0.44704, "ms^-1": 1, "cms⁻¹": 0.01},
    "m/s^2": {"ms⁻²": 1, "g": 9.80665, "Nkg^-1": 1, "m/s/s": 1},
    "N": {"kN": 1e3, "KN": 1e3, "lb": POUND, "Newtons": 1, "ton": 2000 * POUND},
    "N*m": {"Nm": 1, "kNm": 1e3, "mNm": 1e-3, "Ncm": 0.01, "N-m": 1, "N.m": 1, "N∙m": 1},
    "N/m": {"Nm^-1": 1, "lb/in": POUND / 0.0254},
    "kg*m/s": {"Ns": 1, "kgm/s": 1, "kgms^-1": 1},
    "kg*m^2": {"kgm^2": 1, "gcm²": 1e-7},
    "N*m^2/kg^2": {"Nm^2/kg^2": 1, "Nm²/kg²": 1, "Nm2/kg2": 1},
    "J": {"Cal": 4184, "Calories": 4184, "cal": 4.184, "kWh": 3.6e6, "kwh": 3.6e6, "Wh": 3600}
    | dict.fromkeys(["ft-lb", "ft·lb", "ftlb"], 0.3048 * POUND)
    | {"kW·h": 3.6e6, "Mev": 1.602177e-13, "MT": 4.184e15},
    "J*s": {"Js": 1, "eVs": 1.602177e-19},
    "W": {"hp": 745.6999, "HP": 745.6999, "KW": 1e3},
    "Pa": {"mmHg": 133.3224, "mm Hg": 133.3224, "Torr": 133.3224, "cm H2O": 98.0665}
    | {"lb/in^2": 6894.757, "KPa": 1e3},
    "Pa*s": {"Pas": 1, "mPas": 1e-3, "Ns/m^2": 1, "cP": 1e-3},
    "m^3": {"cc": 1e-6, "fl oz": 2.957353e-5},
    "J/(kg*K)": {"J/kg·°C": 1, "J/kgK": 1, "J/kg K": 1, "cal/g°C": 4184, "J/(kg·C°)": 1},
    "W/(m*K)": {"W/mK": 1, "W/m·K": 1, "J/(s·m·°C)": 1},
    "K": dict.fromkeys(["°C", "℃", "deg C", "degrees Celsius", "Celsius", "C"], 274.15)
    | {"mK": 1e-3, "\u212a": 1},
    "ohm": {"k\u2126": 1e3, "k\u03a9": 1e3, "MOhm": 1e6, "mOhm": 1e-3, "Ohms": 1, "megohm": 1e6},
    "A": {"amps": 1, "Amps": 1, "milliamps": 1e-3},
    "C": {"mAh": 3.6, "As": 1, "C": 1},
    "T": {"G": 1e-4, "mG": 1e-7, "kG": 0.1, "Gauss": 1e-4},
    "T*m/A": {"Tm/A": 1},
    "1/m": {"D": 1},
    "Hz": {"rpm": 1 / 60, "rev/min": 1 / 60, "rps": 1, "cycles/s": 1, "bpm": 1 / 60, "Mhz": 1e6},
    "rad/s": {"rpm": pi / 30, "RPM": pi / 30, "rev/s": 2 * pi, "rads^-1": 1, "rads/s": 1},
    "Bq": {"Ci": 3.7e10, "µCi": 3.7e4, "decays/min": 1 / 60, "1/s": 1},
    "1/s": {"kBq": 1e3},
    "Gy": {"rad": 0.01, "mrad": 1e-5, "J/kg": 1},
    "Sv": {"rem": 0.01, "mrem": 1e-5},
}  # fmt: skip


def converted(quantity, to=""):
    return chalklab.run("units", quantity=quantity, to=to).final


@pytest.mark.parametrize("unit", SIZES)
def test_sizes(unit):
    sizes = pytest.approx(SIZES[unit], rel=1e-6, abs=0)
    assert {name: to_number(f"1 {name}", unit, "x") for name in SIZES[unit]} == sizes
    quantities = {name: "1" + f" {name}".removeprefix(" 1") for name in SIZES[unit]}
    assert {name: converted(text, unit)["result"] for name, text in quantities.items()} == sizes


@pytest.mark.parametrize(
    ("quantity", "to", "result", "dimensions"),
    [
        ("5 Nm", "", 5, "M L² T⁻²"),
        ("2 G", "", 2e-4, "M T⁻² I⁻¹"),
        ("1 uCi", "", 3.7e4, "T⁻¹"),
        ("1 lb", "", 0.4535924, "M"),
        ("1 lb", "oz", 16, "M"),
        ("10 N", "lb", 10 / POUND, "M L T⁻²"),
        ("1 N + 1 lb", "", 1 + POUND, "M L T⁻²"),
        ("2 Hz", "rpm", 120, "T⁻¹"),
        ("5 m-cm", "", 4.99, "L"),
        ("6 J / 2 kg * 3 K", "", 9, "L² T⁻² Θ"),
    ],
)
def test_the_scene_takes_the_meaning_that_converts(quantity, to, result, dimensions):
    final = converted(quantity, to)
    assert (final["result"], final["dimensions"]) == (pytest.approx(result), dimensions)


@pytest.mark.parametrize(
    ("text", "unit"),
    [("1 Hz", "rad/s"), ("1 rad/s", "Hz"), ("1 mm", "m^2"), ("1 Ns", "s"), ("1 Nm", "m")]
    + [("1 kg", "N"), ("1 mhz", "Hz"), ("1 MOHM", "ohm"), ("60 dB", "W/m^2")],
)
def test_no_meaning_is_stretched_to_fit(text, unit):
    with pytest.raises(InputError):
        to_number(text, unit, "x")
    with pytest.raises(InputError):
        converted(text, unit)


def test_decibels_are_no_factor():
    assert converted("60 dB")["result"] == pytest.approx(1e6)
    assert converted("2", "dB")["result"] == pytest.approx(3.0103, abs=1e-4)
    with pytest.raises(InputError, match="'dB' is a level"):
        converted("60 dB / m")
