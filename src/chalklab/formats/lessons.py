"""Lesson files: set-ups in order, each with a title and a question, in TOML."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import tomli_w

from chalklab.errors import InputError, choose, located, quoted
from chalklab.formats.files import read_text, replacing
from chalklab.formats.setups import SetupData, TomlError, check_format, parse_toml
from chalklab.text.messages import tr, tr_later

FORMAT = 1
_OPENING = "# A chalklab lesson. Edit it freely, and keep the closing line."
_CLOSING = "# End of lesson."
#: The entries that a lesson and a step have of their own, with their defaults.
_OF_LESSON = {"title": "", "full_screen": False, "large_type": False}
_OF_STEP = {"title": "", "question": "", "hide_results": False}
_WRONG_TYPE: dict[type, str] = {
    str: tr_later("{name} must be text in quotes, not {value}."),
    bool: tr_later("{name} must be true or false, unquoted, not {value}."),
}
_STEP_HEADER = re.compile(r"""^[^\S\n]*\[\[?\s*["']?steps?["']?\s*\]""", re.I | re.M)


@dataclass(frozen=True)
class StepData:
    setup: SetupData
    title: str = ""
    question: str = ""
    hide_results: bool = False


@dataclass(frozen=True)
class Passage:
    """The lines of a file that hold one step, or that come before the first."""

    name: str
    first: int
    lines: list[str]

    def where(self, entry: str = "") -> str:
        """The start of a complaint about one entry, or about the whole passage."""
        key = rf"""\s*["']?{re.escape(entry)}["']?\s*[=\]]"""
        matches = (
            number
            for before in (r"\s*\[*", "[^#]*[.{,]")  # First at the start of a line, then inline.
            for number, line in enumerate(self.lines if entry else (), self.first)
            if re.match(before + key, line, re.I)
        )
        line = next(matches, self.first)
        return tr("{place}, line {line}", place=self.name, line=line) if self.lines else self.name


@dataclass(frozen=True)
class LessonData:
    steps: list[tuple[StepData, Passage]]
    title: str = ""
    full_screen: bool = False
    large_type: bool = False


def is_lesson(path: Path) -> bool:
    """Whether it is meant as one, even if it has mistakes."""
    if path.suffix.lower() != ".toml":
        return False
    text = read_text(path)
    with suppress(InputError):
        keys = {key.lower() for key in parse_toml(text)}
        if keys & {"step", "steps"}:
            return "scene" not in keys or bool(_STEP_HEADER.search(text))
    return text.startswith(_OPENING[:19]) or bool(_STEP_HEADER.search(text))


def read_lesson(path: Path) -> LessonData:
    text = read_text(path)
    lesson = _lesson(text, path)
    if not lesson.steps:
        problem = tr("{path}: It has no steps. Start each with the line [[step]].", path=path)
        raise InputError(problem)
    return lesson


def start_lesson(path: Path, title: str, full_screen: bool, large_type: bool) -> None:
    """A file with no steps yet."""
    own = zip(_OF_LESSON, (title, full_screen, large_type), strict=True)
    entries = tomli_w.dumps({"format": FORMAT} | {name: value for name, value in own if value})
    with replacing(path) as scratch:
        scratch.write_text(f"{_OPENING}\n{entries}\n{_CLOSING}\n", encoding="utf-8")


def add_step(path: Path, step: StepData) -> int:
    """Add to the text that is there, so that its comments stay. Returns the number of steps."""
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        text = f"{_OPENING}\nformat = {FORMAT}\n\n{_CLOSING}\n"
    elif not is_lesson(path) and re.search(r"^\s*scene\s*=", text, re.I | re.M):
        problem = tr("{name} is not a lesson. Pick a lesson, or type a new name.", name=path.name)
        raise InputError(problem)
    count = len(_lesson(text, path).steps)
    key = next((key for key in parse_toml(text) if key.lower() == "step"), "step")
    own = {name: getattr(step, name) for name in _OF_STEP if getattr(step, name)}
    entries = tomli_w.dumps({key: own | step.setup.table()}).partition("\n")[2]
    body, closing, rest = text.rpartition(f"\n{_CLOSING}")
    if not closing or re.search(r"^\s*[^#\s]", rest.partition("\n")[2], re.M):
        body, closing, rest = text, "", ""  # The last step may lie after the closing line.
    text = f"{body.rstrip()}\n\n[[{key}]]\n{entries}{closing}{rest}"
    try:
        _lesson(text, path)
    except InputError:
        problem = tr(
            "Cannot add to {name} as it is laid out. Start each step with the line [[step]].",
            name=path.name,
        )
        raise InputError(problem) from None
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return count + 1


def _lesson(text: str, path: Path) -> LessonData:
    lines = text.split("\n")
    starts = [n for n, line in enumerate(lines) if _STEP_HEADER.match(line)]
    try:
        if text.startswith(_OPENING[:19]) and _CLOSING not in text:
            problem = tr(
                "It seems cut short: a saved lesson ends with the line '{closing}'. "
                "If nothing is missing, put that line back.",
                closing=_CLOSING,
            )
            raise InputError(problem)
        table = parse_toml(text)
        check_format(next((table[key] for key in table if key.lower() == "format"), None), FORMAT)
    except InputError as error:
        line = error.line if isinstance(error, TomlError) else 0
        number = sum(start < line for start in starts)
        raise InputError(located(_step_name(path, number) if number else path, error)) from None
    whole = Passage(str(path), 1, lines)
    entries = _entries(table, _OF_LESSON, ["format", "step"], whole)
    steps = entries.get("step", [])
    if not (isinstance(steps, list) and all(isinstance(step, dict) for step in steps)):
        problem = tr("Start each step with [[step]], in two brackets.")
        raise InputError(located(whole.where("step"), problem))
    if len(starts) != len(steps):  # They are written inline, so their lines are not known.
        starts = [len(lines)] * len(steps)
    passages = [
        Passage(_step_name(path, number), start + 1, lines[start:end])
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=False), 1)
    ]
    return LessonData(
        [(_step(step, passage), passage) for step, passage in zip(steps, passages, strict=True)],
        **{name: entries[name] for name in _OF_LESSON},
    )


def _step_name(path: Path, number: int) -> str:
    return tr("{path}, step {number}", path=path, number=number)


def _step(table: dict[str, Any], passage: Passage) -> StepData:
    hint = " " + tr("A scene's own values go under [{table}].", table="step.params")
    entries = _entries(table, _OF_STEP, [field.name for field in fields(SetupData)], passage, hint)
    own = {name: entries.pop(name) for name in _OF_STEP}
    try:
        return StepData(SetupData.from_table(entries, "step.params"), **own)
    except InputError as error:
        raise InputError(located(passage.where(), error)) from None


def _entries(
    table: dict[str, Any],
    defaults: Mapping[str, Any],
    others: list[str],
    passage: Passage,
    hint: str = "",
) -> dict[str, Any]:
    """Under their proper names. Those that have defaults are checked, and filled in."""
    entries: dict[str, Any] = {}
    for key, value in table.items():
        try:
            if key.lower() == "params" and "params" not in others:
                raise InputError(tr("In a lesson, write [step.params] under each step."))
            try:
                name = choose("entry", key.replace("-", "_"), [*defaults, *others])
            except InputError as error:
                raise InputError(f"{error}{hint}") from None
            if name in entries:
                raise InputError(tr("{name} is given twice, or spelled in two ways.", name=name))
            if name in defaults and type(value) is not type(defaults[name]):
                refusal = _WRONG_TYPE[type(defaults[name])]
                raise InputError(tr(refusal, name=name, value=quoted(value)))
        except InputError as error:
            raise InputError(located(passage.where(key), error)) from None
        entries[name] = value
    return {**defaults, **entries}
