"""Signs that a name was not read in the encoding that it was written in."""

import re

_ACCENTED = "[À-ÖØ-öø-ÿŒœŠšŽžŸ]"
#: Windows-1252 has signs where other code pages have letters, as with ³ for ł, and accented letters
#: where they have a whole alphabet. The last are Czech's ř and ě.
_MISREAD = re.compile(
    rf"[¡-¬®-³µ-¶¸-¿×÷€‚ƒ„…†‡ˆ‰‹•˜™›]|{_ACCENTED}{{4}}|^{_ACCENTED}+$|[a-zß-ÿ][À-Þ]\b"
    r"|[a-z][À-ÞŠŽŸŒ]|[a-z][–—][a-z]|ø[áí]|ì[a-z]"
)
#: A program has put ? for what it could not save, or has saved UTF-8 that it took for Windows-1252.
_LOST = re.compile(r"\ufffd|\?[\w?]|[ÂÃÄÅ][\xa1-\xbf‚„†‡ˆ‰‹˜™›€]")


def is_misread(text: str) -> bool:
    """Of a name that was taken for Windows-1252.

    >>> is_misread("Sk³odowska"), is_misread("Conceição Sørensen")
    (True, False)
    """
    return bool(_MISREAD.search(text.replace("Mª", "M")))  # Short for María.


def has_lost_letters(text: str) -> bool:
    return bool(_LOST.search(text))
