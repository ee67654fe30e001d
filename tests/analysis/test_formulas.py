"""Formulas over columns: their values, units and errors, and what they refuse."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalklab import InputError
from chalklab.analysis.formulas import Column, evaluate
from chalklab.text.unit_algebra import Unit


def column(name, unit, value, error=0.0):
    return {name: Column(np.array([value], float), Unit(unit), {name: np.array([error])})}


COLUMNS = (
    column("period", "s", 2, 0.1)
    | column("length", "m", 4, 0.3)
    | column("ax(cart)", "m/s^2", 3)
    | column("cart.mass", "kg", 5)
    | column("angle", "deg", 30)
    | column("x", "m", 7)
    | column("x at landing", "m", 9)
    | column("current", "A", 2)
)


@pytest.mark.parametrize(
    ("formula", "value", "unit"),
    [
        ("period^2", 4, "s^2"),
        ("Period²", 4, "s^2"),
        ("4*pi^2*length/period**2", 4 * np.pi**2, "m/s^2"),
        ("-period^2", -4, "s^2"),
        ("2^3^2", 512, ""),
        ("length/period/period", 1, "m/s^2"),
        ("period^-1", 0.5, "1/s"),
        ("sqrt(length)", 2, "m^0.5"),
        ("sqrt(length/ax(cart)*3)", 2, "s"),
        ("length^(1/3)*length^(2/3)", 4, "m"),
        ("cart.mass × ax(cart)", 15, "N"),
        ("cart.mass*ax(cart)*x", 105, "J"),
        ("x at landing − x", 2, "m"),
        ("period - 200 ms", 1.8, "s"),
        ("cart.mass*(9.8 m/s^2 - ax(cart))", 34, "N"),
        ("2 m/period", 1, "m/s"),
        ("6 V/current", 3, "ohm"),
        ("sin(angle)", 0.5, ""),
        ("acos(0.5) + 10°", 70, "deg"),
        ("ln(length)/log(100)", np.log(2), ""),
        ("2^(length/1 m)", 16, ""),
        ("1/(x-x)", np.nan, "1/m"),
    ],
)
def test_a_formula_has_its_value_and_its_unit(formula, value, unit):
    result = evaluate(formula, COLUMNS, 1)
    assert result.values[0] == pytest.approx(value, nan_ok=True) and str(result.unit) == unit


def test_errors_are_carried_through_and_a_column_is_not_independent_of_itself():
    def error(formula):
        return evaluate(formula, COLUMNS, 1).errors[0]

    assert error("period^2") == error("period*period") == pytest.approx(0.4)
    assert error("length/period") == pytest.approx(2 * np.hypot(0.3 / 4, 0.1 / 2))
    assert error("period - period") == 0


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("perod^2", "Did you mean 'period'"),
        ("period + length", "cannot be added"),
        ("period - 1", "Give a number its unit"),
        ("sin(length)", "plain number"),
        ("length^period", "plain number"),
        ("(period", "stops short"),
        ("period length", "cannot be read from 'length'"),
        ("2 period", "cannot be read"),
        ("", "stops short"),
        ("__import__('os')", "Unknown column"),
        ("(" * 200, "120 characters"),
    ],
)
def test_a_slip_is_explained(formula, words):
    with pytest.raises(InputError, match=words):
        evaluate(formula, COLUMNS, 1)


PIECES = [*COLUMNS, *"+-*/^()", "sqrt(", "9", "1e308", "0", " m", " km", "ln(", "pi", "°", "99"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12))
def test_any_text_gives_a_column_or_a_plain_refusal(formula):
    try:
        result = evaluate(formula, COLUMNS, 1)
    except InputError as error:
        assert str(error)
    else:
        assert result.values.shape == (1,) and isinstance(str(result.unit), str)


@pytest.mark.parametrize(
    ("text", "plain"), [("J/(kg*K)", "J/kg/K"), ("N·m²", "N*m^2"), ("1/s", "1/s"), ("Ω", "ohm")]
)
def test_a_unit_is_read_as_an_axis_writes_it(text, plain):
    assert str(Unit(text)) == plain
