"""Arithmetic on quantities as people type it: "10 km / (20 min)", "5 ft + 11 in".

Pint is asked only how large each unit is. The arithmetic is read here, where it can be bounded.
"""

import math
import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple, TypeVar

from chalklab.authoring.unit_names import as_single_words, registry, spellings
from chalklab.authoring.units import LONGEST, NUMBER, plain_signs
from chalklab.errors import InputError, quoted
from chalklab.physics.dimensions import BASES, Quantity, powers
from chalklab.text.messages import tr, tr_later

_TOKEN = re.compile(rf"({NUMBER})|((?:[^\W\d]|[°%])+)|\^\s*(-?\d{{1,2}})(?![\d.])|(\S)")
_PINT_BASES = ("kilogram", "meter", "second", "ampere", "kelvin", "mole", "candela", "radian")
T = TypeVar("T")


class Unit(NamedTuple):
    """How large it is, and what its zero is in SI, which matters only for temperatures."""

    one: Quantity
    zero: float = 0.0
    #: For a level, such as the decibel: how many times larger each one more makes it (§17.3).
    ratio: float | None = None

    def measure(self, quantity: Quantity) -> float:
        if self.ratio:
            size = quantity.size / self.zero
            return math.log(size, self.ratio) if size > 0 else math.nan
        return (quantity.size - self.zero) / self.one.size

    def times(self, number: float) -> Quantity:
        size = self.zero * self.ratio**number if self.ratio else number * self.one.size + self.zero
        return Quantity(size, self.one.powers)


class _Typed(NamedTuple):
    """A parameter's name, and what was typed for it."""

    name: str
    text: str

    def refusal(self, message: str, **places: object) -> InputError:
        return InputError(tr(message, name=self.name, text=quoted(self.text), **places))


def read_conversion(quantity: str, to: str) -> tuple[Quantity, Unit]:
    """Where a name has two meanings, those in which the two agree: 1 lb to N is a force.

    With nothing to convert to, the unit is the SI one.

    >>> given, unit = read_conversion("120 rpm", "Hz")
    >>> unit.measure(given)
    2.0
    """
    givens = _readings(_Typed("quantity", quantity), _quantity)
    units = (
        _readings(_Typed("to", to), _unit) if to.strip() else [Unit(Quantity(1, givens[0].powers))]
    )
    agreeing = (pair for pair in product(givens, units) if pair[0].powers == pair[1].one.powers)
    return next(agreeing, (givens[0], units[0]))


def read_quantity(text: str, name: str) -> Quantity:
    """
    >>> read_quantity("10 km / 20 min", "speed").size
    8.333333333333334
    """
    return _readings(_Typed(name, text), _quantity)[0]


def _readings(typed: _Typed, read: Callable[[str, _Typed], T]) -> list[T]:
    """The likeliest first. If there is none, the likeliest's fault is the one to tell."""
    if len(typed.text) > LONGEST:
        message = tr_later("{name} is longer than the {most} characters that a value may have.")
        raise typed.refusal(message, most=LONGEST)
    text = as_single_words(plain_signs(typed.text).strip())
    text = re.sub(r"(?<=[^\W\deE])(\d)\b", r"^\1", text)  # cm3
    found, faults = [], []
    for spelled in spellings(re.sub(r"\^\s*\((-?\d+)\)", r"^\1", text)):
        try:
            found.append(read(spelled, typed))
        except InputError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    return found


def _unit(spelled: str, typed: _Typed) -> Unit:
    if re.fullmatch(r"(?:[^\W\d]|°)+", spelled):
        return _unit_named(spelled, typed)
    unit = Unit(_quantity(spelled, typed))
    if not unit.one.size:
        raise typed.refusal(tr_later("{name} is {text}, and a unit cannot be zero."))
    return unit


def _quantity(spelled: str, typed: _Typed) -> Quantity:
    try:
        if lone := re.fullmatch(rf"([+-]?{NUMBER})\s*((?:[^\W\d]|°)+)", spelled):
            result = _unit_named(lone[2], typed).times(float(lone[1]))
        else:
            result = _Parser(spelled, typed).whole()
    except ZeroDivisionError:
        raise typed.refusal(tr_later("{name} is {text}, which divides by zero.")) from None
    except OverflowError:
        result = Quantity(math.inf)
    if not math.isfinite(result.size):
        raise typed.refusal(tr_later("{name} is {text}, which is too large to hold."))
    return result


def _unit_named(word: str, typed: _Typed) -> Unit:
    try:
        zero, one, two = (registry().Quantity(n, word).to_base_units() for n in (0.0, 1.0, 2.0))
        exponents = {base: power for base, power in one.unit_items() if base != "count"}
        if set(exponents) - set(_PINT_BASES) or any(power % 1 for power in exponents.values()):
            raise ValueError
    except Exception:  # Pint's parser raises many kinds of error.
        message = tr_later("{name} is {text}, and {word} is not a unit that we know.")
        raise typed.refusal(message, word=quoted(word)) from None
    found = {
        base: int(exponents.get(full, 0)) for base, full in zip(BASES, _PINT_BASES, strict=True)
    }
    even = math.isclose(two.magnitude + zero.magnitude, 2 * one.magnitude)
    ratio = None if even else one.magnitude / zero.magnitude
    return Unit(Quantity(one.magnitude - zero.magnitude, powers(**found)), zero.magnitude, ratio)


class _Parser:
    """Things side by side multiply first, so "10 km / 20 min" means what it looks like."""

    def __init__(self, text: str, typed: _Typed) -> None:
        self._typed = typed
        # A fraction before a unit is one number: "1/2 mi".
        text = re.sub(rf"^({NUMBER}\s*/\s*{NUMBER})(?![\d.]|[eE][+-]?\d|\s*\^)", r"(\1)", text)
        self._tokens = _TOKEN.findall(text)[::-1]

    def whole(self) -> Quantity:
        result = self._sum()
        if self._tokens:
            raise self._syntax_error()
        return result

    def _take(self, *signs: str) -> str:
        return self._tokens.pop()[3] if self._tokens and self._tokens[-1][3] in signs else ""

    def _syntax_error(self) -> InputError:
        if self._tokens:
            message = tr_later(
                "{name} is {text}, which cannot be read at {at}. Write it like {example}."
            )
        else:
            message = tr_later(
                "{name} is {text}, which cannot be read at its end. Write it like {example}."
            )
        at = quoted("".join(self._tokens[-1])) if self._tokens else ""
        return self._typed.refusal(message, at=at, example="9.8 m/s^2 * (3 s)")

    def _sum(self) -> Quantity:
        total = self._product()
        while sign := self._take("+", "-"):
            term = self._product() * Quantity(-1 if sign == "-" else 1)
            if term.powers != total.powers:
                message = tr_later("{name} is {text}, but {first} and {second} cannot be added.")
                raise self._typed.refusal(message, first=total.dimensions, second=term.dimensions)
            total += term
        return total

    def _product(self) -> Quantity:
        result = self._side_by_side()
        while sign := self._take("*", "/"):
            result = result * self._side_by_side() if sign == "*" else result / self._side_by_side()
        return result

    def _side_by_side(self) -> Quantity:
        result = Quantity(-1 if self._take("+", "-") == "-" else 1) * self._power()
        while self._tokens and (self._tokens[-1][1] or self._tokens[-1][3] == "("):
            result *= self._power()
        return result

    def _power(self) -> Quantity:
        if self._take("("):
            base = self._sum()
            if not self._take(")"):
                raise self._syntax_error()
        elif self._tokens and any(self._tokens[-1][:2]):
            figures, word, _, _ = self._tokens.pop()
            base = Quantity(float(figures)) if figures else self._factor(word)
        else:
            raise self._syntax_error()
        return base ** int(self._tokens.pop()[2]) if self._tokens and self._tokens[-1][2] else base

    def _factor(self, word: str) -> Quantity:
        """Inside a product a degree Celsius is a step, and its zero does not matter."""
        if (unit := _unit_named(word, self._typed)).ratio:
            message = tr_later("{name} is {text}, but {word} is a level, and must stand alone.")
            raise self._typed.refusal(message, word=quoted(word))
        return unit.one
