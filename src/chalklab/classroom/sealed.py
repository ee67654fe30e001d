"""The [lab] table of a student's file: its words, and what it seals."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from chalklab.classroom.answers import Asked, Solution
from chalklab.classroom.givens import Given
from chalklab.classroom.instruments import Instrument
from chalklab.errors import InputError, choose
from chalklab.formats.labs import unseal
from chalklab.formats.setups import check_format
from chalklab.text.messages import tr

WORDS = ("title", "student", "instructions")
#: Of what is sealed. One with no givens and no questions is in format 1, and does not say so.
FORMAT = 2


class Secret(NamedTuple):
    """What is sealed in a student's file."""

    scene: str
    #: The hidden parameters: as they are, and with every unknown at the low and the high end.
    values: dict[str, Any]
    ends: list[dict[str, Any]]
    instruments: dict[str, Any]
    #: For anything random in the scene itself. With none, each trial has its own.
    seed: int | None
    #: Tells this student's lab from any other.
    mark: str
    #: If `values` has a build of named parts, the addresses of the unknowns in it.
    in_parts: list[str] | None = None

    givens: Sequence[Given] = ()
    #: The words of each are a line of the table's `questions`, where anyone can read them.
    questions: Sequence[Asked] = ()
    #: The student's parameters as they were handed out, if a question depends on them.
    start: dict[str, Any] | None = None

    def table(self) -> dict[str, Any]:
        """A lab that needs no newer entry opens in earlier releases too."""
        usual = self._field_defaults
        table = {k: v for k, v in self._asdict().items() if k not in usual or v != usual[k]}
        return table | ({"format": FORMAT} if self.givens or self.questions else {})


def opened(entry: object) -> tuple[dict[str, str], Secret]:
    """A [lab] table under its proper names, and what it seals."""
    if isinstance(entry, dict) and all(isinstance(text, str) for text in entry.values()):
        known = (*WORDS, "questions", "sealed")
        entry = {choose("entry", key, known, "[lab]"): value for key, value in entry.items()}
        sealed = unseal(entry.get("sealed"))
        with suppress(TypeError, AttributeError):
            check_format(sealed.pop("format", 1), FORMAT)
            secret = Secret(**sealed)
            secret = secret._replace(
                givens=tuple(Given(*each) for each in secret.givens),
                questions=tuple(Asked(*each) for each in secret.questions),
            )
            tables = secret.values, secret.instruments, *secret.ends
            sizes = [size for each in secret.instruments.values() for size in Instrument(*each)]
            if (
                all(isinstance(table, dict) for table in tables)
                and all(isinstance(size, int | float) for size in sizes)
                and isinstance(secret.seed, int | None)
                and (secret.in_parts is None or (isinstance(secret.in_parts, list) and secret.ends))
                and _has_sound_questions(secret, asks_in(entry))
                and secret.mark.isalnum()  # It goes into the name of the trials' file.
            ):
                return entry, secret
    raise InputError(tr("[lab] is not as `chalklab lab` wrote it. Ask for a fresh copy."))


def asks_in(entry: dict[str, str]) -> list[str]:
    return [line.strip() for line in entry.get("questions", "").split("\n") if line.strip()]


def _has_sound_questions(secret: Secret, asks: list[str]) -> bool:
    texts = [text for each in secret.givens for text in (*each[:2], *each[3:])]
    numbers = [each.value for each in secret.givens]
    for each in secret.questions:
        texts += each[:3]
        numbers += [*Solution(*each.solution or (0, 0)), each.time or 0]
    return (
        len(asks) == len(secret.questions)
        and all(isinstance(text, str) for text in texts)
        and all(isinstance(number, int | float) for number in numbers)
        and isinstance(secret.start, dict | None)
    )


def sealed_values(entry: object) -> list[dict[str, Any]]:
    """Each set of parameters that a [lab] table hides, to be checked and never shown."""
    if entry is None:
        return []
    secret = opened(entry)[1]
    return [secret.values, *secret.ends, *filter(None, [secret.start])]
