"""A formula over a table's columns, such as `period^2`, which carries units and errors through.

It is read by the few rules below, and no code is executed.

    sum = product (± product)…      product = signed (*/ signed)…      signed = [−] atom [^ signed]
    atom = column | number [unit] | pi | function(sum) | (sum)
"""

import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from chalklab.authoring.units import NUMBER, plain_signs
from chalklab.errors import InputError, choose, quoted
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr
from chalklab.text.numbers import FRIENDLY_UNITS, unit_text
from chalklab.text.unit_algebra import SYMBOLS, Unit

LONGEST = 120
_WORD = re.compile(r"[^\W\d]\w*|°")
#: Each function of a pure number, with its derivative.
_FUNCTIONS: dict[str, tuple[Callable[[Array], Array], Callable[[Array], Array]]] = {
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda x: -np.sin(x)),
    "tan": (np.tan, lambda x: np.cos(x) ** -2),
    "asin": (np.arcsin, lambda x: (1 - x * x) ** -0.5),
    "acos": (np.arccos, lambda x: -((1 - x * x) ** -0.5)),
    "atan": (np.arctan, lambda x: 1 / (1 + x * x)),
    "exp": (np.exp, np.exp),
    "ln": (np.log, lambda x: 1 / x),
    "log": (np.log10, lambda x: 1 / x / math.log(10)),
}


class Column(NamedTuple):
    """`doubts` says how far each value moves with one standard error of each measured column."""

    values: Array
    unit: Unit
    doubts: Mapping[str, Array] = {}

    @property
    def errors(self) -> Array:
        """Independent errors add as the sides of a right-angled triangle do."""
        return np.sqrt(sum((each**2 for each in self.doubts.values()), 0 * self.values))


def _derived(values: Array, unit: Unit, *sources: tuple[Column, Array | float]) -> Column:
    """Each source comes with how fast the values change with it."""
    doubts: dict[str, Array] = {}
    for source, slope in sources:
        for name, doubt in source.doubts.items():
            doubts[name] = doubts.get(name, 0) + slope * doubt
    return Column(values, unit, doubts)


def evaluate(formula: str, columns: Mapping[str, Column], rows: int) -> Column:
    """A row for which it has no value, such as 1/0, gets NaN.

    >>> squared = evaluate("period^2", {"period": Column(np.array([2.0, 3.0]), Unit("s"))}, 2)
    >>> squared.values.tolist(), str(squared.unit)
    ([4.0, 9.0], 's^2')
    """
    if len(formula) > LONGEST:
        raise InputError(tr("A formula may have {most} characters at most.", most=LONGEST))
    reader = _Reader(plain_signs(formula), columns, rows)
    with np.errstate(all="ignore"):
        result = reader.sum()
        reader.expect("")
    return result._replace(values=np.where(np.isfinite(result.values), result.values, np.nan))


class _Reader:
    def __init__(self, text: str, columns: Mapping[str, Column], rows: int) -> None:
        self._rest, self._columns, self._ones = text.strip(), columns, np.ones(rows)
        #: How many columns have been named so far.
        self._named = 0

    def _take(self, *signs: str) -> str:
        sign = next((each for each in signs if self._rest.startswith(each)), "")
        self._rest = self._rest[len(sign) :].lstrip()
        return sign

    def expect(self, sign: str) -> None:
        """With no sign, the end."""
        if not (self._take(sign) if sign else not self._rest):
            raise self._unreadable()

    def _unreadable(self) -> InputError:
        if not self._rest:
            return InputError(tr("The formula stops short. Is a bracket or a value missing?"))
        problem = tr(
            "The formula cannot be read from {rest}. Use + - * / ^ and brackets, as in 2*period^2.",
            rest=quoted(self._rest),
        )
        return InputError(problem)

    def sum(self) -> Column:
        a = self._product()
        while sign := self._take("+", "-"):
            b, way = self._product(), 1 if sign == "+" else -1
            if not a.unit.is_like(b.unit):
                one, other = (unit_text(str(each.unit)) or tr("no unit") for each in (a, b))
                problem = tr(
                    "Values in {one} and in {other} cannot be added or subtracted. "
                    "Give a number its unit, as in 0.2 s.",
                    one=one,
                    other=other,
                )
                raise InputError(problem)
            a = _derived(a.values + way * b.values, a.unit, (a, 1), (b, way))
        return a

    def _product(self) -> Column:
        a = self._signed()
        while sign := self._take("*", "/"):
            b = self._signed()
            b = b if sign == "*" else _raised(b, Fraction(-1))
            a = _derived(a.values * b.values, a.unit * b.unit, (a, b.values), (b, a.values))
        return a

    def _signed(self) -> Column:
        if self._take("-"):
            a = self._signed()
            return _derived(-a.values, a.unit, (a, -1))
        a = self._atom()
        if not self._take("^"):
            return a
        before, b = self._named, self._signed()
        if self._named == before and not b.unit.powers and len(b.values) and abs(b.values[0]) < 100:
            return _raised(a, Fraction(float(b.values[0])).limit_denominator(10**6))
        if a.unit.in_base_units() or b.unit.in_base_units():
            raise InputError(tr("Raise a value that has a unit to a plain number, as in period^2."))
        values = a.values**b.values
        return _derived(
            values, Unit(), (a, values * b.values / a.values), (b, values * np.log(a.values))
        )

    def _atom(self) -> Column:
        if name := self._column_ahead():
            self._rest, self._named = self._rest[len(name) :].lstrip(), self._named + 1
            return self._columns[name]
        if self._take("("):
            inside = self.sum()
            self.expect(")")
            return inside
        if number := re.match(NUMBER, self._rest, re.ASCII):
            self._take(number[0])
            size, unit = self._unit()
            return Column(float(number[0]) * size * self._ones, unit)
        if not (word := _WORD.match(self._rest)):
            raise self._unreadable()
        name = self._take(word[0]).lower()
        if name in ("pi", "π"):
            return Column(math.pi * self._ones, Unit())
        if name not in (*_FUNCTIONS, "sqrt", "abs"):
            choose("column", word[0], self._columns)
        self.expect("(")
        inside = self.sum()
        self.expect(")")
        return _applied(name, inside)

    def _column_ahead(self) -> str:
        """The longest name that fits, since one may have brackets or dots, as ax(cart) has."""
        text = self._rest
        fits = [
            name
            for name in self._columns
            if text.lower().startswith(name.lower())
            and not (name[-1:].isalnum() and re.match(r"\w", text[len(name) :]))
        ]
        return max(fits, key=lambda name: (len(name), text.startswith(name)), default="")

    def _unit(self) -> tuple[float, Unit]:
        """After a number: symbols such as m/s^2, for as far as they name no column."""
        size, unit, sign = 1.0, Unit(), ""
        while True:
            before, sign = self._rest, sign and self._take("*", "/")
            word = None if self._column_ahead() else _WORD.match(self._rest)
            symbol = word[0].replace("°", "deg").replace("Ω", "ohm") if word else ""
            if (
                not word
                or (symbol not in SYMBOLS and symbol not in FRIENDLY_UNITS)
                or not (sign or (size == 1 and not unit.powers))
            ):
                self._rest = before
                return size, unit
            self._take(word[0])
            raised = re.match(r"\^-?\d(?![\d.])", self._rest)
            power = (int(self._take(raised[0])[1:]) if raised else 1) * (-1 if sign == "/" else 1)
            name, each = (symbol, 1.0) if symbol in SYMBOLS else FRIENDLY_UNITS[symbol]
            size, unit, sign = size * each**power, unit * Unit(name) ** power, "*"


def _raised(a: Column, power: Fraction) -> Column:
    n = float(power)
    return _derived(a.values**n, a.unit**power, (a, n * a.values ** (n - 1)))


def _applied(name: str, a: Column) -> Column:
    """An angle may be in degrees. The logarithm of a value is that of its number in SI units."""
    if name == "sqrt":
        return _raised(a, Fraction(1, 2))
    if name == "abs":
        return _derived(np.abs(a.values), a.unit, (a, np.sign(a.values)))
    if name in ("sin", "cos", "tan") and str(a.unit) == "deg":
        a = _derived(np.radians(a.values), Unit(), (a, math.pi / 180))
    if a.unit.in_base_units() and name not in ("ln", "log"):
        problem = tr(
            "{function} needs a plain number, not one in {unit}.",
            function=name,
            unit=unit_text(str(a.unit)),
        )
        raise InputError(problem)
    function, derivative = _FUNCTIONS[name]
    size, unit = (180 / math.pi, "deg") if name in ("asin", "acos", "atan") else (1.0, "")
    return _derived(size * function(a.values), Unit(unit), (a, size * derivative(a.values)))
