"""The width of a label, from a table that the site's build makes, since there is no Pillow here."""

import json
from functools import cache
from importlib.resources import files

from chalklab.drawing.lettering import measurer

TABLE = "advances.json"


@cache
def _advances() -> dict[str, float]:
    """The table lists, for each advance, the characters that have it."""
    table = json.loads(files("chalklab.web.worker").joinpath(TABLE).read_bytes())
    return {letter: advance for advance, letters in table for letter in letters}


def _advance(letter: str) -> float:
    # What neither font has is drawn in one of the system's, and is taken to be square.
    return _advances().get(letter, 1.0)


text_width = measurer(_advance)
