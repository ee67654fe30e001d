"""Set-up files: a scene and its values, in TOML, for people to type and share."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomli_w

from chalklab.errors import InputError, choose, located, quoted
from chalklab.formats.files import read_text, replacing
from chalklab.text.messages import tr

FORMAT = 1
_KEYS = ("format", "scene", "preset", "method", "dt", "seed", "scene_file", "params", "lab")
# TOML that is cut short is often still TOML, so a saved file says how it ends.
_OPENING = "# A chalklab set-up. Edit it freely, and keep the closing line."
_CLOSING = "# End of set-up."


class TomlError(InputError):
    #: Where the text stops being TOML, or 0 if that is not known.
    line = 0


@dataclass(frozen=True)
class SetupData:
    """A set-up as it was written, before any scene has looked at it."""

    scene: str
    preset: Any = None
    method: Any = None
    dt: Any = None
    seed: Any = None
    params: dict[str, Any] = field(default_factory=dict)
    #: In a student's file: its title and instructions, and the sealed unknowns.
    lab: Any = None
    #: The name of the user's file that the scene came from. It is only shown, and never run.
    scene_file: Any = None

    def table(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @classmethod
    def from_table(cls, table: dict[str, Any], header: str = "params") -> "SetupData":
        """`header` is what the file calls the table of parameters."""
        if is_plan(table):
            problem = tr(
                "It is a teacher's plan for a lab. "
                "Make the students' files with `chalklab lab`, and open one of those. "
                "In the app, open any scene, and choose Tools, Set a lab, Open a plan."
            )
            raise InputError(problem)
        entries: dict[str, Any] = {}
        for key, value in table.items():
            try:
                name = choose("entry", key, _KEYS)
            except InputError as error:
                hint = tr("A scene's own values go under [{table}].", table=header)
                raise InputError(f"{error} {hint}") from None
            if name in entries:
                raise InputError(tr("{name} is given twice.", name=name))
            entries[name] = value
        entries.pop("format", None)
        if not isinstance(entries.get("scene"), str):
            raise InputError(tr('It names no scene. Add a line such as: scene = "projectile"'))
        if not isinstance(entries.get("params", {}), dict):
            problem = tr(
                "params must be a table, with its values under the line [{table}].", table=header
            )
            raise InputError(problem)
        return cls(**entries)


def is_plan(table: dict[str, Any]) -> bool:
    """A lesson's step has a question too, but that is only text."""
    entries = {key.lower(): value for key, value in table.items()}
    has_tables = bool({"unknowns", "instruments", "givens"} & entries.keys())
    return has_tables or isinstance(entries.get("question"), list)


def check_format(version: object, newest: int) -> None:
    if version is None:
        problem = tr(
            "It does not give its format. It should start with: format = {newest}", newest=newest
        )
        raise InputError(problem)
    if type(version) is not int or version < 1:
        problem = tr(
            "format must be a whole number such as {newest}, not {value}.",
            newest=newest,
            value=quoted(version),
        )
        raise InputError(problem)
    if version > newest:
        problem = tr(
            "It is in format {version}, from a newer chalklab; this one reads up to format "
            "{newest}. Upgrade chalklab to open it.",
            version=version,
            newest=newest,
        )
        raise InputError(problem)


def read_setup(path: Path) -> SetupData:
    table = read_table(path)
    try:
        return SetupData.from_table(table)
    except InputError as error:
        raise InputError(located(path, error)) from None


def read_table(path: Path) -> dict[str, Any]:
    """A whole file, in a format that we read."""
    text = read_text(path)
    try:
        if not text.strip():
            raise InputError(tr("It is empty."))
        if _OPENING.startswith(text.split("\n")[0] or "?") and _CLOSING not in text:
            problem = tr(
                "It seems cut short: a saved set-up ends with the line '{closing}'. "
                "If nothing is missing, put that line back.",
                closing=_CLOSING,
            )
            raise InputError(problem)
        table = parse_toml(text)
        check_format(next((table[key] for key in table if key.lower() == "format"), None), FORMAT)
        return table
    except InputError as error:
        raise InputError(located(path, error)) from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        # tomllib gives the place only in its own message, which is always in English.
        hint = tr('Put text and values with units in straight quotes, as in "20 m", and write 9.8.')
        if "(at end of document)" in str(error):
            hint = tr("It may be cut short at line {line}.", line=text.count("\n") + 1)
        refusal = TomlError(tr("It is not valid TOML: {error}.", error=error) + " " + hint)
        if found := re.search(r"\(at line (\d+)", str(error)):
            refusal.line = int(found[1])
        raise refusal from None


def line_of(path: Path, name: str, table: str = "") -> int | None:
    """The line of a set-up on which a name is given its value: after `table` starts, if named."""
    pattern = re.compile(rf"""\s*(\[\[params\.)?["']?{re.escape(name)}["']?\s*[=\]]""", re.I)
    lines = enumerate(read_text(path).split("\n"), start=1)
    if table:
        next((line for _, line in lines if line.strip().lower().startswith(f"[{table}")), None)
    return next((number for number, line in lines if pattern.match(line)), None)


def write_setup(path: Path, setup: SetupData) -> None:
    body = tomli_w.dumps(
        {"format": FORMAT, **setup.table()}, multiline_strings=setup.lab is not None
    )
    with replacing(path) as scratch:
        scratch.write_text(f"{_OPENING}\n{body}\n{_CLOSING}\n", encoding="utf-8")
