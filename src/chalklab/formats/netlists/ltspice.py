"""What LTspice adds to a part: ratings, which change nothing, and losses, which are more parts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from chalklab.errors import InputError, quoted
from chalklab.formats.netlists.cards import Card
from chalklab.physics.circuits.elements import Element, Kind
from chalklab.text.messages import tr

_RATING = re.compile(r'(?<![^\s,])(?:tol|pwr|v|irms|ipk|mfg|pn|type)\s*=\s*(?:"[^"]*"|\S+)')
_SUFFIX_AS_POINT = re.compile(r"(?<![\w.])(\d+)(meg|[rkmunpµμ])(\d+)(?![\d.])")
#: Those that each kind of part may have.
PARASITICS = {
    "capacitor": ("rser", "lser", "rpar", "cpar"),
    "inductor": ("rser", "rpar", "cpar"),
    "voltage": ("rser", "cpar"),
    "current": ("rpar",),
}
_KINDS: dict[str, Kind] = {"r": "resistor", "l": "inductor", "c": "capacitor"}


def without_ratings(text: str) -> str:
    """
    >>> without_ratings('1u v=25 mfg="a maker, inc." rser=2').split()
    ['1u', 'rser=2']
    """
    return _RATING.sub("", text)


def is_from_ltspice(title: str, deck: Iterable[Card]) -> bool:
    """Its exports have the drawing's name for a title, and a directive of its own at the end."""
    return title.strip().lower().endswith(".asc") or any(card.head == ".backanno" for card in deck)


def with_decimal_points(card: Card) -> Card:
    """LTspice takes a suffix among the digits for the point. The names of nodes stay as they are.

    >>> with_decimal_points(Card(2, "r1 1k5 0 4k7")).text
    'r1 1k5 0 4.7k'
    """
    *names, rest = card.text.split(None, 1 if card.text[0] == "." else 3)
    if card.head in (".ic", ".print", ".plot", ".save", ".probe") or not names:
        return card
    rest = _SUFFIX_AS_POINT.sub(lambda m: f"{m[1]}.{m[3]}{m[2].strip('r')}", rest)
    return card._replace(text=" ".join([*names, rest]))


def with_parasitics(part: Element, given: Mapping[str, float]) -> list[Element]:
    """The part, then those in series with it, and then those across the whole of that.

    Each new one is named as `l1.rser`, and one in series starts at a node of its own name.
    """
    for key, size in given.items():
        if size < 0:
            raise InputError(tr("{word} cannot be negative", word=quoted(key)))
    parts, ends = [part], (part.first, part.second)
    for key in filter(given.get, given):  # Zero stands for none, even for a resistance across it.
        name = f"{part.name}.{key}"
        if key.endswith("ser"):
            parts[-1] = replace(parts[-1], second=name)
            parts.append(Element(name, _KINDS[key[0]], name, ends[1], given[key]))
        else:
            start = part.initial if key == "cpar" and part.kind == "capacitor" else None
            parts.append(Element(name, _KINDS[key[0]], *ends, given[key], initial=start))
    return parts
