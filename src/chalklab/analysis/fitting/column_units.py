"""The unit of a column, wherever its heading has it. What may be one is never passed over."""

import re
from contextlib import suppress

from chalklab.analysis.fitting.table import Table
from chalklab.authoring.units import plain_signs, to_number
from chalklab.errors import InputError, located, quoted
from chalklab.formats.headings import bare_units, is_unit, parts_of
from chalklab.physics.vectors import Array
from chalklab.text.messages import tr

#: Pint would take them for a web page's, of which 96 make an inch.
_PIXELS = re.compile(r"(?<![a-z])(?:px|pixels?)(?![a-z])|pixel[xy]", re.IGNORECASE)


def in_unit(wanted: str, unit: str, table: Table, n: int) -> Array:
    """A column in the unit wanted."""
    values = table.numbers(n)
    zero, step = _scale(wanted, unit, table, n)
    return zero + values * step


def unit_in_heading(wanted: str, table: Table, n: int, name: str) -> tuple[str, list[str]]:
    """The unit of the column that holds `name`, and notes of what was a guess."""
    heading = table.headings[n]
    # The brackets of v(out) hold no unit, nor does a part's name, though it be "cart in front".
    spelling = r"\s*".join(re.escape(piece) for piece in re.findall(r"\w+|\S", name))
    is_named = "(" in name or "." in name
    text = re.sub(spelling, "v", heading, count=1, flags=re.I) if is_named else heading
    parts = parts_of(text)
    advice = tr(
        'Correct the heading, or give the unit, as in --column "{heading}={name} ({unit})".',
        heading=heading,
        name=name,
        unit=wanted or "1",
    )
    if wanted and _PIXELS.search(text):
        problem = tr("{heading} is in pixels, which have no one size.", heading=quoted(heading))
        raise InputError(located(table.title, f"{problem} {advice}"))
    scales, faults = {}, {}
    for unit in parts.units:
        try:
            scales[unit] = _scale(wanted, unit, table, n)
        except InputError as fault:
            faults[unit] = fault
    loose = [] if scales else bare_units(parts.name) + bare_units(f"x {parts.label}")
    for unit in loose if parts.name.lower() != name.lower() or parts.label else ():
        with suppress(InputError):
            scales[unit] = _scale(wanted, unit, table, n)
    # Beside the unit, a bracket may be a remark. A number there may be a factor.
    doubtful = [unit for unit in faults if not scales or is_unit(unit) or _is_factor(unit)]
    if doubtful:
        raise InputError(f"{faults[doubtful[0]]} {advice}")
    if len(set(scales.values())) > 1 or _is_factor(parts.label):
        problem = tr("we cannot tell the unit of {heading}.", heading=quoted(heading))
        raise InputError(located(table.title, f"{problem} {advice}"))
    unit = next(iter(scales), "")
    # We know the names of units only in the Latin alphabet.
    is_guess = faults or loose if unit else wanted and re.search(r"[^\W\0-\u024f]{2}", text)
    note = tr("{heading} was read in {unit}.", heading=quoted(heading), unit=unit or wanted)
    return unit, [note] if is_guess else []


def _is_factor(text: str) -> bool:
    return bool(re.search(r"10\^|\de[-+]?\d|(?:^| )[x*/] ?10|^10+\b", plain_signs(text), re.I))


def _scale(wanted: str, unit: str, table: Table, n: int) -> tuple[float, float]:
    """What 0 is in the unit wanted, and a step of 1. Two values settle even degrees Celsius."""
    if unit in ("", "1", "-", wanted):
        return 0.0, 1.0
    name = located(table.title, tr("one step of {column}", column=quoted(table.headings[n])))
    if tens := re.match(r"[x*]? ?(10 ?\^.*)", plain_signs(unit)):  # y / 10⁻³ m
        unit = f"× {tens[1]}"
    try:
        one = to_number(f"1 {unit}", wanted, name)
    except InputError:
        if not unit.isupper():
            raise
        one = to_number(f"1 {(unit := unit.lower())}", wanted, name)
    zero = to_number(f"0 {unit}", wanted, name)
    return zero, one - zero
