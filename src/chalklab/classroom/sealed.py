"""The [lab] table of a student's file: its words, and what it seals."""

from contextlib import suppress
from typing import Any, NamedTuple

from chalklab.classroom.instruments import Instrument
from chalklab.errors import InputError, choose
from chalklab.formats.labs import unseal
from chalklab.text.messages import tr

WORDS = ("title", "student", "instructions")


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

    def table(self) -> dict[str, Any]:
        """A lab that has no such build opens in earlier releases too."""
        return {k: v for k, v in self._asdict().items() if k != "in_parts" or v is not None}


def opened(entry: object) -> tuple[dict[str, str], Secret]:
    """A [lab] table under its proper names, and what it seals."""
    if isinstance(entry, dict) and all(isinstance(text, str) for text in entry.values()):
        entry = {choose("entry", key, (*WORDS, "sealed"), "[lab]"): v for key, v in entry.items()}
        sealed = unseal(entry.get("sealed"))
        with suppress(TypeError, AttributeError):
            secret = Secret(**sealed)
            tables = secret.values, secret.instruments, *secret.ends
            sizes = [size for each in secret.instruments.values() for size in Instrument(*each)]
            if (
                all(isinstance(table, dict) for table in tables)
                and all(isinstance(size, int | float) for size in sizes)
                and isinstance(secret.seed, int | None)
                and (secret.in_parts is None or (isinstance(secret.in_parts, list) and secret.ends))
                and secret.mark.isalnum()  # It goes into the name of the trials' file.
            ):
                return entry, secret
    raise InputError(tr("[lab] is not as `chalklab lab` wrote it. Ask for a fresh copy."))


def sealed_values(entry: object) -> list[dict[str, Any]]:
    """Each set of parameters that a [lab] table hides, to be checked and never shown."""
    if entry is None:
        return []
    secret = opened(entry)[1]
    return [secret.values, *secret.ends]
