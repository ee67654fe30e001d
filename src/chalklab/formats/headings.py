"""The parts of a column's heading: what was measured, its unit, and the run that it is from."""

import re
from typing import NamedTuple

_UNIT = (
    r"(?:[pnµμumckMG]?(?:m|s|g|N|J|W|V|A|C|K|T|F|H|L|G|Hz|Pa|eV|[Ω\u2126]|rad|mol|Wb|Bq|Ci|Nm|Ns)|"
    r"°[CF]?|[℃℉%-]|min|hr?|in|ft|yd|mi|lbs?|AU|ly|[mk]ph|rpm|revs?|atm|psi|mmHg|k?cal|Cal|mL|"
    r"(?i:deg(?:rees?)?(?: ?[CF])?|celsius|fahrenheit|inch(?:es)?|feet|millis|micros|"
    r"(?:nano|micro|milli|centi|kilo|[mk])?(?:sec|second|minute|hour|day|year|meter|metre|gram|"
    r"newton|joule|watt|volt|amp|ampere|ohm|kelvin|radian|pascal|hertz|tesla|gauss)s?))"
    r"(?:\^?[-−]?\d|[⁻¹²³]+)?"
)
_UNITS = re.compile(rf"(?:1/)?{_UNIT}(?:[*/·⋅ ]{_UNIT}){{0,5}}")
_HEADINGS = [
    re.compile(r"(.*?\S)\s*\[(?!\d+\])([^\[\]]*)\]"),
    re.compile(r"([^/]*?[^/\s])\s*/\s*\((.*)\)"),
    re.compile(r"(.*\S)\s+\(((?:[^()]|\([^()]*\))*)\)"),
    re.compile(r"([^/]*?[^/\s])\(((?:[^()]|\([^()]*\))*)\)"),
    re.compile(r"([^/]*?[^/\s])\s*(?:/|\sin\s)\s*(.+)"),
]
#: Not an index, as in momentum[1], nor a subscript, as in Tracker's v_{y}.
_BRACKET = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[(?!\d+\])([^\[\]]*)\]|(?<!_)\{([^{}]*)\}")
_RUN = r"(?i:latest|(?:monitor )?run|trial|(?:data ?)?set)(?: ?#? ?\d+)?"
_RUN_LABEL = re.compile(
    rf"^({_RUN})(?: ?[:,-] ?| )|[ ,:-]+({_RUN})(?=$| ?[(\[/])| ?[(\[]({_RUN})[)\]]"
)
_UNCERTAINTY = re.compile(r",? ?(?:±|\+/-) ?[\d.,]*\d")
_WIDE_BRACKETS = str.maketrans("\uff08\uff09\uff3b\uff3d", "()[]")
_LONGEST = 200


class Heading(NamedTuple):
    name: str
    #: All that stands where a unit would: in brackets, or after a slash.
    units: list[str]
    #: Words before a colon, or after the unit. A logger names the run there.
    label: str

    @property
    def names_a_run(self) -> bool:
        return bool(re.fullmatch(_RUN, self.label))


def _tidy(heading: str) -> str:
    return " ".join(heading.translate(_WIDE_BRACKETS).split())


def name_and_unit(heading: str) -> tuple[str, str]:
    """A heading that ends with its unit.

    >>> [name_and_unit(text) for text in ("Y (cm)", "v/m/s", "momentum[1] [N s]", "x[0]")]
    [('Y', 'cm'), ('v', 'm/s'), ('momentum[1]', 'N s'), ('x[0]', '')]
    """
    heading = _tidy(heading)
    for pattern in _HEADINGS if len(heading) < _LONGEST else ():
        if match := pattern.fullmatch(heading):
            return match[1], match[2].strip()
    return heading, ""


def parts_of(heading: str) -> Heading:
    """
    >>> parts_of("Position (cm) Run #1")
    Heading(name='Position', units=['cm'], label='Run #1')
    >>> parts_of("Cart: x / mm (±0.5)")
    Heading(name='x', units=['mm'], label='Cart')
    """
    text, labels, units = _UNCERTAINTY.sub("", _tidy(heading)[: 2 * _LONGEST]), [], []
    if run := _RUN_LABEL.search(text):
        labels.append("".join(run.groups("")))
        text = text[: run.start()] + text[run.end() :]
    if labelled := re.fullmatch(r"([^(\[]+):(.+)", text):
        before, after_colon = labelled[1], labelled[2].strip()
        if is_unit(after_colon):
            text, units = before, [after_colon]
        else:
            text, labels = after_colon, [*labels, before]
    # After a slash, a bracket that is joined to the unit is part of it: c / J/(kg K).
    if slashed := re.fullmatch(r"([^/(\[{]*[^/(\[{\s]) ?(?:/| in ) ?(.+?)((?: [(\[].*)?)", text):
        units.append(slashed[2])
        text = slashed[1] + slashed[3]
    # A circuit's v(out), before its unit.
    node = "".join(re.findall(r"^[viVI]\(\w+\)(?= ?[(\[])", text))
    text = text.removeprefix(node)
    name, *after = _BRACKET.split(text)[::4]
    units += ["".join(found.groups("")) for found in _BRACKET.finditer(text)]
    for words in (words.strip(" ,:-") for words in after):
        if slashed := re.fullmatch(r"(?:/|in ) ?(.+)", words):
            units.append(slashed[1])
        else:
            labels.append(words)
    return Heading(
        node + name.strip(" /"),
        [unit.strip().removeprefix("in ") for unit in units if unit.strip()],
        " ".join(" ".join(labels).split()),
    )


def is_unit(text: str) -> bool:
    """Whether it is plainly one, with no brackets to say so."""
    return bool(_UNITS.fullmatch(text))


def units_in_title(text: str) -> list[str]:
    """
    >>> units_in_title("Lengths in cm, taken in a lift. Unit: ms")
    ['cm', 'ms']
    """
    return list(filter(is_unit, re.findall(r"\b(?:in|[Uu]nits? ?[:=]?) \(?([^\s,;.)]+)", text)))


def bare_units(text: str) -> list[str]:
    """The words that may be a unit, though nothing marks them as one.

    >>> bare_units("speed_cm_per_s"), bare_units("timeMs"), bare_units("g")
    (['cm/s', 's'], ['ms'], [])
    """
    text = re.sub(r"(?<=[a-z])(?:[CMK]m|Ms|Deg|Rad)\b", lambda end: f" {end[0].lower()}", text)
    words = [
        word for word in re.split(r"[\s_,;:.()<>\[\]]+|-(?!\d)", text) if word not in ("", "per")
    ]
    words = [{"millis": "ms", "micros": "µs"}.get(word, word) for word in words[:20]]
    found = []
    for at, word in enumerate(words):
        # The first word names the quantity, as in "g" or "m 2", and "in" may lead to a unit.
        if (at or len(word) > 1) and is_unit(word) and (word != "in" or not words[at + 1 :]):
            if words[at + 1 :] and is_unit(after := words[at + 1]):
                found.append(f"{word} {after}" if word.startswith("deg") else f"{word}/{after}")
            else:
                found.append(word)
    return found
