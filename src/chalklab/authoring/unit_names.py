"""Units as textbooks and students spell them, put into Pint's words.

Some names have two meanings: lb is a mass or a force, and rpm an angular speed or a frequency. So
a text has several spellings, the likeliest first, and the caller takes the first of the right kind.
No two meanings of a name are of one kind.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any

_PREFIX = "([pnµumckMG]?|milli|micro|kilo|mega)"
_WORD = re.compile(r"((?:[^\W\d]|°)+)(\s*\^\s*(?:-?\d+|\(-?\d+\)))?")
_MOST_SPELLINGS = 16

#: Names with a space, a hyphen or a digit in them.
_PHRASES = {
    r"(?:°|(?<![^\W\d])[Dd]eg(?:rees?)?)\s*(C|F|K)(?:elsius|ahrenheit|elvin)?\b": r"°\1",
    r"(?:°|(?<![^\W\d])deg(?:rees?)?)\s+(celsius|fahrenheit|kelvin)\b": r"\1",
    r"(C|F)°(?![^\W\d])": r"delta_deg\1",
    r"(mm|cm|in)\s+(?:of\s+)?Hg\b": r"\1Hg",
    r"(?<![^\W\d])([mc]?)m\s*(?:of\s+)?H[2₂]O\b": r"\1meter_of_water",
    r"(light|electron|nautical|astronomical|metric)[ -](year|volt|mile|unit|ton)": r"\1_\2",
    r"fl\.? oz\b": "floz",
    r"kmh\b(?!\s*[-^])": "kph",
    r"\s+per\s+": "/",
}
#: Each meaning of the names that Pint refuses, misreads, or knows in only one sense.
_MEANINGS = {
    "AU": ["astronomical_unit"],
    "lyr": ["light_year"],
    "mils?": ["mil", "thou"],
    "[Kk]mph|KMPH": ["kph"],
    "Cals?|Calories?|[Kk]Cal": ["kilocalorie"],
    _PREFIX + "(?:G|[Gg]auss)": [r"\1gauss_in_tesla"],
    _PREFIX + "[Aa]mps": [r"\1ampere"],
    "kilohms?": ["kiloohm"],
    "megohms?": ["megaohm"],
    "D": ["dioptre", "debye"],
    "lbm": ["pound"],
    "lbs?|pounds?": ["pound", "force_pound"],
    "oz|ounces?": ["ounce", "force_ounce"],
    "tons?": ["ton", "force_ton"],
    "ftlbs?|lbft": ["foot_pound"],
    "([kM])T": [r"\1T", r"\1ton_TNT"],
    "(k|M|kilo|mega)tons?": [r"\1ton", r"\1ton_TNT"],
    "g": ["gram", "standard_gravity"],
    "gms?": ["gram"],
    "kgs": ["kilogram", "kilogram*second"],
    "([CF])": [r"\1", r"°\1"],
    "rpm|RPM": ["rpm", "count/minute"],
    "rps": ["rps", "count/second"],
    "revs?|revolutions?|turns?|cycles?": ["turn", "count"],
    "rotations?": ["turn", "count"],
    "decays?|disintegrations?|beats?": ["count"],
    "[bcd]pm": ["count/minute"],
    _PREFIX + "rad": [r"\1radian", r"\1rads"],
    "rads": ["rads", "radian", "radian*second"],
    _PREFIX + "R": [r"\1R", r"\1roentgen"],
    "Gy": ["gray", "gigayear"],
    "wks?": ["week"],
    "mo": ["month"],
    "decades?": ["decayear"],
    "([kMG]?)hz": [r"\1Hz"],
    "([kMG]?)ev": [r"\1eV"],
    "([kMG])pa": [r"\1Pa"],
    "([kMG])(?:wh|WH)": [r"\1Wh"],
    "kw": ["kW"],
    "kj": ["kJ"],
    "v": ["V"],
    "btu": ["Btu"],
    "HP": ["hp"],
    "PSI": ["psi"],
    "KG": ["kg"],
    "KM": ["km"],
    "CM|Cm": ["cm"],
}
#: Products that are written with nothing between: what may follow each unit. A power belongs to the
#: last, as in Nm^2 and ms^-1.
_RUN_TOGETHER = {
    "N": "m cm mm s m*s kg C",
    "J": "s kg K mol C",
    "V": "m s",
    "A": "m s hr",
    "W": "m s hr",
    "T": "m",
    "Pa": "s",
    "eV": "s",
    "Ω": "m cm",
    "ohm": "m cm",
    "g": "m cm s m*s K °C",
    "m": "s h K °C",
    "mol": "K",
}
#: Pint takes these for a count of yarn, and for the plural of Pa.
_PRODUCT_FIRST = re.compile(_PREFIX + "(?:Nms?|Pas)")


@cache
def registry() -> Any:
    import pint  # A quarter of a second, which most runs never need.

    units: Any = pint.UnitRegistry()
    units.define("@alias turn = rev")
    units.define("@alias year = y")
    units.define("dioptre = 1 / meter = _ = diopter")
    # Pint's own gauss is of the Gaussian system, and does not convert to tesla.
    units.define("gauss_in_tesla = 1e-4 * tesla")
    units.define("meter_of_water = 100 * centimeter_H2O")
    return units


def as_single_words(text: str) -> str:
    """
    >>> as_single_words("mm Hg"), as_single_words("degrees C per s")
    ('mmHg', '°C/s')
    """
    for phrase, word in _PHRASES.items():
        text = re.sub(phrase, word, text)
    return text


def spellings(text: str) -> Iterator[str]:
    """What the units in a text may mean. A word that is no unit is left as it is.

    >>> next(spellings("Nm^2/kg^2")), list(spellings("60 rpm"))
    ('(N*m^2)/kg^2', ['60 rpm', '60 (count/minute)'])
    """
    joined = re.sub(r"(?<=[^\W\d])[-.](?=[^\W\d]|°)", "*", text)  # ft-lb, N.m
    # Textbooks print J/kg·K for J/(kg·K).
    grouped = re.sub(r"^([^/]*)/([^/()]*[^/()\s][ *]+[^/()\d]+)$", r"\1/(\2)", joined)
    for form in dict.fromkeys([text, joined, grouped]):
        words = list(dict.fromkeys(word for word, _ in _WORD.findall(form)))
        for meanings in islice(product(*map(_meanings, words)), _MOST_SPELLINGS):
            yield _respelled(form, dict(zip(words, meanings, strict=True)))


def _respelled(text: str, meanings: dict[str, str]) -> str:
    def respell(found: re.Match[str]) -> str:
        meaning, power = meanings[found[1]], found[2] or ""
        if "*" in meaning:
            return f"({meaning}{power})"
        return f"({meaning}){power}" if "/" in meaning else meaning + power

    return _WORD.sub(respell, text)


@lru_cache(maxsize=512)
def _meanings(word: str) -> list[str]:
    if found := _known_meanings(word):
        return found
    # Volts, kOhm and Kg. No other prefix changes its case, since M is not m.
    plain = re.sub("^K", "k", word)
    if named := re.fullmatch(_PREFIX + "([A-Z][a-z]{2,})", plain):
        plain = named[1] + named[2].lower()
    return _known_meanings(plain) or [word]


def _known_meanings(word: str) -> list[str]:
    for names, meanings in _MEANINGS.items():
        if found := re.fullmatch(names, word):
            return [found.expand(meaning) for meaning in meanings]
    products = [
        f"{found[1]}{first}*{last}"
        for first, lasts in _RUN_TOGETHER.items()
        for last in lasts.split()
        if (found := re.fullmatch(_PREFIX + first + last.replace("*", ""), word))
    ]
    own = [word] if registry().parse_unit_name(word.replace("°", "degree")) else []
    return products + own if _PRODUCT_FIRST.fullmatch(word) else own + products
