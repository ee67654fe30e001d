"""Netlists as LTspice exports them, held to closed forms."""

import cmath
import math

import pytest
from pytest import approx

import chalklab
from chalklab.errors import InputError
from chalklab.formats.netlists import parse_netlist, read_netlist, write_netlist


@pytest.fixture
def final(tmp_path):
    def run(cards, encoding="cp1252", **settings):
        lines = [r"* C:\Users\Zoë\Draft1.asc", *cards.split(" | "), ".backanno", ".end", ""]
        (path := tmp_path / f"{len([*tmp_path.iterdir()])}.net").write_bytes(
            "\r\n".join(lines).encode(encoding)
        )
        return chalklab.run(path, **settings).final

    return run


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le"])
def test_ratings_change_nothing_and_a_source_has_its_resistance(final, encoding):
    cards = (
        "V1 N001 0 5 Rser=300 | R§load N001 out 4k7 tol=1 pwr=0.25 §pnba A)B | "
        'C1 out 0 0.2µ V=25 Irms=60m Lser=0 mfg="Würth; Co $ 1" pn="8 86//2" type="X5R" | '
        ".tran 2m uic"
    )
    assert final(cards, encoding)["v(out)"] == approx(5 * (1 - math.exp(-2)))


def test_each_loss_is_where_it_belongs(final):
    s = 2j * math.pi * 1000
    capacitor = 1 / (1 / (1 / (s * 1e-6) + 20 + s * 5e-3) + 1 / 300 + s * 2e-7)
    coil = 1 / (1 / (s * 0.02 + 30) + 1 / 500 + s * 3e-7)
    load = 1 / (1 / (coil + capacitor) + s * 4e-7)
    wanted = load / (load + 50) * capacitor / (coil + capacitor)
    got = final(
        "V1 a 0 SINE() AC 1 Cpar=400n Rser=50 | L1 a b 20m Ipk=1 Cpar=300n Rser=30 Rpar=500 | "
        "C1 b 0 1µ Rpar=300 Rser=20 Lser=5m Cpar=200n | .ac dec 10 1 10k",
        frequency=1000,
    )
    assert cmath.rect(got["v(b)"], math.radians(got["phase(b)"])) == approx(wanted)
    assert final("I1 0 a 2 Rpar=3 | L1 a 0 1 Rser=6 Rpar=0 | .op")["v(a)"] == approx(4)


@pytest.mark.parametrize("uic", ["", " uic"])
def test_an_inductor_starts_with_the_current_that_it_is_given(final, uic):
    got = final(f"V1 a 0 10 | R1 a b 4 | L1 b 0 10m Rser=1 | .ic I(L1)=-1 | .tran 2m{uic}")
    assert got["i(l1)"] == approx(2 - 3 * math.exp(-1))
    tank = final(f"L1 a 0 1m | C1 a 0 1m | .ic i(L1)=2 | .tran 1m{uic}")
    assert (tank["i(l1)"], tank["v(a)"]) == approx((2 * math.cos(1), -2 * math.sin(1)))


def test_a_capacitor_starts_steady_with_a_held_current(final):
    got = final("L1 0 a 1 | R1 a 0 3 | C1 a 0 1µ | .ic i(l1)=2 | .tran 1m", until=0)
    assert got["v(a)"] == approx(6)


def test_a_lossy_capacitor_starts_with_the_voltage_between_its_ends(final):
    got = final("C1 a b 1m Rser=1 | R1 a b 1 | R2 b 0 1 | .ic v(a)=5 v(b)=2 | .tran 2m uic")
    assert got["v(a)"] - got["v(b)"] == approx(1.5 * math.exp(-1))


def test_startup_turns_the_sources_on_in_20_microseconds(final):
    cards = "V1 a 0 5 | R1 a b 10 | C1 b 0 1µ | C2 a 0 1µ | .tran 0 50u 0 1u startup"
    rising = final(cards, until=10e-6)
    assert (rising["v(b)"], rising["i(c2)"]) == approx((2.5 * math.exp(-1), 0.25))
    assert final(cards)["v(b)"] == approx(5 - 2.5 * (math.exp(-3) - math.exp(-5)))


def test_a_wave_stops_after_its_count(final):
    """The capacitor adds up the area under each."""
    tail = " | C1 a 0 1m | .tran 20m uic"
    assert final("I1 0 a PULSE(0 1 1m 1u 1u 1m 3m 4)" + tail)["v(a)"] == approx(4 * 1.001)
    assert final("I1 0 a SINE(0 1 1k 1m 0 0 2.25)" + tail)["v(a)"] == approx(1 / math.tau, 1e-5)


def test_an_export_keeps_a_pulses_count_and_refuses_what_ngspice_lacks(tmp_path):
    pulsed = parse_netlist("T\nV1 a 0 PULSE(0 1 0 1u 1u 1m 2m 3)\nR1 a 0 1").circuit
    write_netlist(tmp_path / "a.cir", pulsed, stop=1)
    assert read_netlist(tmp_path / "a.cir").circuit == pulsed
    ramped = parse_netlist("T\nV1 a 0 1\nR1 a 0 1\n.tran 1 startup").circuit
    with pytest.raises(InputError, match="startup"):
        write_netlist(tmp_path / "a.cir", ramped, stop=1)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("C1 a 0 1u Rser=-1", "negative"),
        ("C1 a 0 1u Rser=1,5", "more than one value"),
        ("C1 a 0 1u RLshunt=1", "rlshunt"),
        ("V2 b 0 PULSE(0 1 0 0 0 1 2 1.5)", "whole number"),
        (".tran 1m steady", "steady"),
    ],
)
def test_what_would_change_the_answer_is_refused(card, words):
    with pytest.raises(InputError, match=f"Line 3.*{words}"):
        parse_netlist(f"T\nR1 a 0 1\n{card}")
