"""The few choices that are remembered between visits, in a JSON file."""

import json
from contextlib import suppress
from pathlib import Path

from chalklab.errors import InputError
from chalklab.formats.files import read_text, replacing


def settings_file() -> Path:
    """In the user's own folder for such things. It may not exist yet."""
    from platformdirs import user_config_path

    return user_config_path("chalklab", appauthor=False) / "settings.json"


def read_settings(path: Path) -> dict[str, str]:
    """One that is missing or damaged has none, since every choice has a default."""
    with suppress(InputError, ValueError, AttributeError, RecursionError):
        entries = json.loads(read_text(path)).items()
        return {choice: value for choice, value in entries if isinstance(value, str)}
    return {}


def write_setting(path: Path, choice: str, value: str) -> None:
    """The others are read afresh, since another window may have changed them."""
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            text = json.dumps(read_settings(path) | {choice: value}, indent=1)
            scratch.write_text(text + "\n", encoding="utf-8")
