"""A file name for each student."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST_STEM = 50


def file_stems(names: Iterable[str]) -> list[str]:
    """Safe on any system, and distinct even where letter case and accents are ignored.

    >>> file_stems(["Curie, Marie", "curie marie", "../x", "=cmd", "CON", "?"])
    ['Curie-Marie', 'curie-marie-2', 'x', 'cmd', 'CON-2', 'student']
    """
    stems, taken = [], set[str]()
    for name in names:
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
        stem = "-".join(kept.split())[:_LONGEST_STEM].rstrip("-") or "student"
        for number in count(1):
            tried = stem if number == 1 else f"{stem}-{number}"
            spelled = unicodedata.normalize("NFKD", tried).casefold()
            bare = "".join(letter for letter in spelled if not unicodedata.combining(letter))
            if bare not in taken and not _DEVICES.fullmatch(bare):
                break
        taken.add(bare)
        stems.append(tried)
    return stems
