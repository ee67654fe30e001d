"""A made-up language that knows just the messages that translators are given.

Its words have no ASCII letter, so any English that is left on a screen was not translated.
"""

import re
import string
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations

from messages import template

from chalklab.text.messages import use_language
from chalklab.text.numbers import FRIENDLY_UNITS

_ACCENTED = str.maketrans(
    string.ascii_letters, "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)
#: The same in every language: units, and the names of functions.
_UNIVERSAL = {*"sin cos tan log ln exp rad mol rms Hz Pa Bq Wb eV Mpc dB".split()}  # noqa: SIM905
_UNIVERSAL |= {*re.findall("[A-Za-z]+", " ".join(FRIENDLY_UNITS))} - {"day", "year"}
_UNIVERSAL |= {p + unit for p in "fpnmkMGT" for unit in (*"msgJNWVACFHT", *_UNIVERSAL)}


@cache
def known_messages():
    found = set()
    for message in template():
        found.update([message.id] if isinstance(message.id, str) else message.id)
    return found


class Pseudo(NullTranslations):
    def gettext(self, message):
        if message not in known_messages():
            return message
        parts = re.split(r"(\{[^{}]*\})", message)
        return "".join(part if n % 2 else part.translate(_ACCENTED) for n, part in enumerate(parts))

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


@contextmanager
def pseudo_language():
    known_messages()  # They are gathered in English.
    use_language(Pseudo())
    try:
        yield
    finally:
        use_language(None)


def english_in(text):
    """Its words of English. Symbols are not words: F_net, mg, RC, 5 kPa, 3e−5."""
    words = re.findall(r"(?<![\w\\])[A-Za-z]{2,}(?![A-Za-z_])", text)
    short = {"of", "to", "at", "in", "on", "by", "is", "it", "or", "no", "up", "vs", "if", "as"}
    return [
        word
        for word in words
        if word not in _UNIVERSAL and (word.lower() in short or re.search("[a-z]{2}", word[1:]))
    ]


def without_typed(text, scene):
    """The units scene echoes what the user typed, which is nobody's to translate."""
    if scene.id == "workbench":  # Nor are the names of a build's parts, which readouts go by.
        lists = [each for preset in scene.presets.values() for each in preset.values()]
        names = [p["name"] for each in lists if isinstance(each, list) for p in each if "name" in p]
        names += [name.replace(" ", "")[:8] for name in names]
        for name in sorted(names, key=len, reverse=True):
            text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?!\w)", "", text)
    if scene.id == "units":
        for typed in filter(None, (scene.quantity, scene.to)):
            text = re.sub(rf"(?<!\w){re.escape(typed.replace('*', '×'))}(?!\w)", "", text)
    return text
