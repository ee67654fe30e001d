"""SPICE's spelling: a netlist is a deck of cards, one to a part or directive, made of words."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from chalklab.errors import InputError, quoted
from chalklab.text.messages import tr

_SCALES = {
    "t": "1e12",
    "g": "1e9",
    "meg": "1e6",
    "k": "1e3",
    "mil": "25.4e-6",
    "m": "1e-3",
    "u": "1e-6",
    "\N{MICRO SIGN}": "1e-6",
    "\N{GREEK SMALL LETTER MU}": "1e-6",
    "n": "1e-9",
    "p": "1e-12",
    "f": "1e-15",
}
_NUMBER = re.compile(
    rf"([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]{{1,3}})?)({'|'.join(_SCALES)})?[^\W\d_]*"
)
#: LTspice puts notes of its own after a §, and a § in a name that lacks its kind's letter.
_COMMENT = re.compile(r";|//|(?<!\S)[$§]|^[*#]")
#: A maker's name or a part's number may hold what would start a comment.
_QUOTED = re.compile(r'(?<==)\s*"[^"]*"')
_LONGEST_NUMBER = 100


class Card(NamedTuple):
    """One statement in lower case, and the line on which it starts."""

    line: int
    text: str

    @property
    def head(self) -> str:
        return re.split(r"[\s,(]", self.text, maxsplit=1)[0]


def cards(lines: list[str], first: int) -> list[Card]:
    """The statements in lines numbered from `first`, with no comments and continued lines joined.

    >>> cards(["R1 a b ; the load", "* of", "+ 1K"], first=2)
    [Card(line=2, text='r1 a b 1k')]
    """
    deck: list[tuple[int, list[str]]] = []
    continued = False
    for line, typed in enumerate(lines, first):
        text = _COMMENT.split(_QUOTED.sub('""', typed).strip(), maxsplit=1)[0].strip().lower()
        if not text:
            continue
        piece = text.removeprefix("+").rstrip("\\").replace("\N{MINUS SIGN}", "-").strip()
        if deck and (continued or text[0] == "+"):
            deck[-1][1].append(piece)
        else:
            deck.append((line, [piece]))
        continued = text.endswith("\\")
    return [Card(line, " ".join(pieces).strip()) for line, pieces in deck if any(pieces)]


def one_line(text: str) -> str:
    """Without line breaks or other control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def words(text: str) -> list[str]:
    """Brackets, commas and equals signs only separate words, but a {formula} stays whole."""
    return re.findall(r"\{[^{}]*\}|'[^']*'|[^\s(),=]+", text)


def is_value(word: str) -> bool:
    """Whether it is meant as a number, however badly."""
    return word[0] in "0123456789+-.{'"


def value(word: str, parameters: Mapping[str, str]) -> float:
    """Letters after the suffix are a unit, and are ignored. `M` is milli, and `F` is femto.

    >>> [value(word, {"load": "2k"}) for word in ("4.7uf", "1meg", "1m", "9v", "{load}")]
    [4.7e-06, 1000000.0, 0.001, 9.0, 2000.0]
    """
    bare = word.strip("{}' ")
    bare = parameters.get(bare, bare).strip("{}' ")
    if len(bare) <= _LONGEST_NUMBER and (match := _NUMBER.fullmatch(bare)):
        number = float(Decimal(match[1]) * Decimal(_SCALES.get(match[2], 1)))
        if number and not 1e-100 < abs(number) < 1e100:
            raise InputError(tr("{word} is out of range", word=quoted(word)))
        return number
    if match := re.fullmatch(r"(\d{1,9})(meg|[rkmunp])(\d{1,9})[a-z]*", bare):
        meant = f"{match[1]}.{match[3]}{match[2].strip('r')}"
        raise InputError(
            tr("SPICE programs disagree on {word}: write {meant}", word=quoted(word), meant=meant)
        )
    if word[0] in "{'":
        raise InputError(
            tr("formulas such as {word} are not worked out: write the number", word=quoted(word))
        )
    raise InputError(tr("{word} is not a number", word=quoted(word)))
