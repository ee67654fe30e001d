"""Multiplying and dividing units, so that a slope, an area or a formula has the right one."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Self

#: In base units. Any other symbol is left as it is.
_MEANINGS = {
    "N": "kg*m/s^2",
    "J": "kg*m^2/s^2",
    "W": "kg*m^2/s^3",
    "Pa": "kg/m/s^2",
    "C": "A*s",
    "V": "kg*m^2/s^3/A",
    "ohm": "kg*m^2/s^3/A^2",
    "F": "A^2*s^4/kg/m^2",
    "H": "kg*m^2/s^2/A^2",
    "T": "kg/s^2/A",
    "Wb": "kg*m^2/s^2/A",
}
_RECIPROCALS = {"Hz": "1/s", "Bq": "1/s", "rad": "1"}
SYMBOLS = frozenset({"m", "kg", "s", "A", "K", "mol", "deg", *_MEANINGS, *_RECIPROCALS})
_TYPED = str.maketrans({"²": "^2", "³": "^3", "·": "*", "Ω": "ohm", "°": "deg"})
_FACTOR = re.compile(
    r"([*/]?)\s*(\(?)([^*/^() ]+)(?:\^\(?(-?\d+(?:\.\d+)?|-?\d+/\d+(?=\)))\)?)?(\)?)"
)


class Unit:
    """A product of symbols, each to some power.

    >>> str(Unit("s") ** 2 / Unit("m")), str(Unit("m/s^2") * Unit("kg"))
    ('s^2/m', 'N')
    """

    def __init__(self, text: str | Mapping[str, Fraction] = "") -> None:
        powers = dict(text) if isinstance(text, Mapping) else _powers(text)
        self.powers = {symbol: power for symbol, power in powers.items() if power}

    def __mul__(self, other: "Unit") -> "Unit":
        symbols = dict.fromkeys([*self.powers, *other.powers])
        zero = Fraction(0)
        return Unit(
            {s: self.powers.get(s, zero) + other.powers.get(s, zero) for s in symbols}
        )._tidied()

    def __pow__(self, power: Fraction | int) -> "Unit":
        return Unit({symbol: each * power for symbol, each in self.powers.items()})

    def __truediv__(self, other: "Unit") -> "Unit":
        return self * other**-1

    def in_base_units(self) -> dict[str, Fraction]:
        found: dict[str, Fraction] = {}
        for symbol, power in self.powers.items():
            for base, each in _powers((_MEANINGS | _RECIPROCALS).get(symbol, symbol)).items():
                found[base] = found.get(base, Fraction(0)) + each * power
        return {base: power for base, power in found.items() if power}

    def is_like(self, other: "Unit") -> bool:
        return self.in_base_units() == other.in_base_units()

    def _tidied(self: Self) -> "Unit":
        """By a name of its own, or in base units, if that is shorter."""
        if len(self.powers) < 2:
            return self
        base = self.in_base_units()
        named = (Unit(name) for name, meaning in _MEANINGS.items() if _powers(meaning) == base)
        return next(
            named, Unit(base) if len(base) < len(self.powers) and "rad" not in self.powers else self
        )

    def __str__(self) -> str:
        def raised(symbol: str, power: Fraction) -> str:
            return symbol if power == 1 else f"{symbol}^{float(power):g}"

        above = "*".join(raised(s, p) for s, p in self.powers.items() if p > 0)
        below = "".join(f"/{raised(s, -p)}" for s, p in self.powers.items() if p < 0)
        return (above or "1" * bool(below)) + below


def _powers(text: str) -> dict[str, Fraction]:
    powers: dict[str, Fraction] = {}
    bracket = 1
    typed = text.replace("°C", "℃").translate(_TYPED)
    for sign, opens, symbol, power, closes in _FACTOR.findall(typed):
        way = bracket * (-1 if sign == "/" else 1)
        if symbol != "1":
            powers[symbol] = powers.get(symbol, Fraction(0)) + way * Fraction(power or 1)
        bracket = 1 if closes else way if opens else bracket
    return powers
