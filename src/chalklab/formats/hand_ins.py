"""What a student hands in: a JSON file, or the same as a code to paste."""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from chalklab.errors import InputError
from chalklab.formats.setups import check_format
from chalklab.formats.trials import Trial, checked_trial
from chalklab.text.messages import tr

FORMAT = 1
#: In bytes, once a code is unpacked.
_LARGEST = 4 << 20
# Letters and digits survive any chat or form, in either case. Mail may break its lines, and quote.
_CODE = re.compile(r"CHALK(\d{1,6})-((?:(?!CHALK\d{1,6}-)[A-Z\d\s>])*)(-\s*END)?", re.I | re.ASCII)


class HandIn(NamedTuple):
    student: str
    #: The mark of the student's own copy.
    lab: str
    #: When it was made, in UTC: "2027-01-31T09:30:00Z".
    made: str
    #: As they were typed, one for each question.
    answers: Sequence[str]
    trials: Sequence[Trial]


def _table(hand_in: HandIn) -> dict[str, Any]:
    return hand_in._asdict() | {"trials": [trial._asdict() for trial in hand_in.trials]}


def file_text(hand_in: HandIn) -> str:
    return json.dumps({"format": FORMAT, **_table(hand_in)}, indent=1) + "\n"


def code_of(hand_in: HandIn) -> str:
    """
    >>> sent = HandIn("Ann", "0a1b2c3d", "", ["3 m"], [])
    >>> codes_in(f"Here it is: {code_of(sent).lower()}, thanks.") == [(1, sent)]
    True
    """
    squeezed = zlib.compress(json.dumps(_table(hand_in), separators=(",", ":")).encode(), 9)
    letters = base64.b32encode(squeezed + zlib.crc32(squeezed).to_bytes(4)).decode().rstrip("=")
    return f"CHALK{FORMAT}-{letters}-END"


def from_file_text(text: str) -> HandIn:
    try:
        table = json.loads(text)
        if "answers" not in table:
            raise InputError(tr("It is not a file of answers that a student handed in."))
        check_format(table.pop("format", None), FORMAT)
        return _checked(table)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(tr("It is damaged or cut short. Ask for it again.")) from None


def codes_in(text: str) -> list[tuple[int, HandIn | InputError]]:
    """Each with its line, and as what it holds or else what is wrong with it."""
    found: list[tuple[int, HandIn | InputError]] = []
    line, counted = 1, 0
    for code in _CODE.finditer(text):
        line, counted = line + text.count("\n", counted, code.start()), code.start()
        try:
            found.append((line, _from_code(code)))
        except InputError as error:
            found.append((line, error))
    return found


def _from_code(code: re.Match[str]) -> HandIn:
    check_format(int(code[1]), FORMAT)
    letters = re.sub(r"[\s>]", "", code[2])
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        if zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise ValueError
        return _checked(json.loads(zlib.decompressobj().decompress(data[:-4], _LARGEST)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
        problem = tr("This code is cut short, or has a wrong letter. Ask for it again.")
        raise InputError(problem) from None


def _checked(table: dict[str, Any]) -> HandIn:
    hand_in = HandIn(**table)._replace(trials=[checked_trial(entry) for entry in table["trials"]])
    texts = [*hand_in[:3], *hand_in.answers]
    if not (isinstance(hand_in.answers, list) and all(isinstance(text, str) for text in texts)):
        raise TypeError
    json.dumps(hand_in, ensure_ascii=False).encode()  # Half of a letter could not be saved.
    return hand_in
