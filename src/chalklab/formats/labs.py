"""A lab's files: the teacher's plan, and the sealed entry that a student's set-up gains."""

import base64
import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomli_w

from chalklab.errors import InputError, choose, located
from chalklab.formats.setups import FORMAT, SetupData, read_table
from chalklab.text.messages import tr

_TEXTS = ("title", "instructions")
#: Each table, and a line that it might have.
_TABLES = {
    "unknowns": "gravity = [3, 25]",
    "givens": "length = [0.5, 2]",
    "instruments": 'period = { noise = "20 ms" }',
}
_OWN = (*_TEXTS, "practice", *_TABLES, "question")
SALT_BYTES, _CHECK_BYTES = 12, 8
MOST_QUESTIONS = 50


@dataclass(frozen=True)
class Plan:
    """A teacher's file as it was written, before any scene has looked at it."""

    setup: SetupData
    unknowns: dict[str, Any] = field(default_factory=dict)
    instruments: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    instructions: str = ""
    givens: dict[str, Any] = field(default_factory=dict)
    questions: list[dict[str, Any]] = field(default_factory=list)
    practice: bool = False


def read_plan(path: Path) -> Plan:
    table = read_table(path)
    try:
        return plan_from_table(table)
    except InputError as error:
        raise InputError(located(path, error)) from None


def plan_from_table(table: dict[str, Any]) -> Plan:
    own: dict[str, Any] = {}
    shared = {}
    for key, value in table.items():
        name = choose("entry", key, ("format", *SetupData.__dataclass_fields__, *_OWN))
        if name in own:
            raise InputError(tr("{name} is given twice.", name=name))
        if name in _OWN:
            own[name] = value
        else:
            shared[key] = value
    setup = SetupData.from_table(shared)
    if setup.lab is not None:
        raise InputError(tr("It is a student's file. Give the teacher's, which has [unknowns]."))
    questions = own.pop("question", [])
    if not (isinstance(questions, list) and all(isinstance(each, dict) for each in questions)):
        raise InputError(tr("Start each question with the line [[question]], in double brackets."))
    if len(questions) > MOST_QUESTIONS:
        raise InputError(tr("A plan can have {limit} questions at most.", limit=MOST_QUESTIONS))
    needed = () if questions else ("givens" if own.get("givens") else "unknowns", "instruments")
    for name, example in _TABLES.items():
        if not isinstance(own.get(name, {}), dict) or (name in needed and not own.get(name)):
            problem = tr(
                "A lab needs [{name}], with a line under it such as: {example}",
                name=name,
                example=example,
            )
            advice = tr("Homework needs a [[question]] instead.")
            raise InputError(f"{problem} {advice}" if own.get("givens") and needed else problem)
    for name in _TEXTS:
        if not isinstance(own.get(name, ""), str):
            raise InputError(tr("{name} must be text, in quotes.", name=name))
    if not isinstance(own.get("practice", False), bool):
        raise InputError(tr("practice must be true or false, with no quotes."))
    return Plan(setup, questions=questions, **own)


def plan_text(plan: Plan) -> str:
    own = {name: vars(plan).get(name) for name in _OWN} | {"question": plan.questions}
    table = {"format": FORMAT, **plan.setup.table()} | {k: v for k, v in own.items() if v}
    return tomli_w.dumps(table, multiline_strings=True)


def seal(contents: dict[str, Any], salt: bytes) -> str:
    """Scramble it, so that it cannot be read or edited by eye. The salt is in the result.

    >>> unseal(seal({"gravity": 3.7}, bytes(SALT_BYTES)))
    {'gravity': 3.7}
    """
    body = salt + _scrambled(json.dumps(contents).encode(), salt)
    # Letters only, so that no run of digits in it can be taken for the answer.
    return base64.b32encode(body + _check(body)).decode().rstrip("=").translate(_LETTERS)


def unseal(sealed: object) -> Any:
    try:
        text = "".join(str(sealed).split()).translate(_DIGITS)
        data = base64.b32decode(text + "=" * (-len(text) % 8))
        body, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
        if check == _check(body):
            return json.loads(_scrambled(body[SALT_BYTES:], body[:SALT_BYTES]))
    except (ValueError, RecursionError):
        pass
    raise InputError(tr("Its sealed part has been changed or cut short. Ask for a fresh copy."))


_LETTERS, _DIGITS = str.maketrans("234567", "abcdef"), str.maketrans("abcdef", "234567")


def _scrambled(data: bytes, salt: bytes) -> bytes:
    """Doing it twice undoes it."""
    mask = hashlib.shake_256(salt).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))


def _check(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:_CHECK_BYTES]
