"""Unsaved set-ups on a disk. Each is an ordinary set-up file, which opens anywhere."""

import time
from contextlib import suppress
from pathlib import Path

from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.opening import from_file
from chalklab.runtime.attachments import save_setup
from chalklab.runtime.catalogue import file_of
from chalklab.runtime.setups import Setup


class DraftFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.toml"

    def ages(self, prefix: str) -> dict[str, float]:
        ages = {}
        with suppress(OSError):
            for file in self._folder.iterdir():
                if file.name.startswith(prefix) and file.suffix == ".toml":
                    with suppress(OSError):  # Another window may have just dropped it.
                        ages[file.stem] = time.time() - file.stat().st_mtime
        return ages

    def keep(self, name: str, setup: Setup) -> bool:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            save_setup(self._file(name), setup.data())
        except (OSError, InputError):
            return False
        return True

    def open(self, name: str, like: Scene) -> Setup:
        return from_file(self._file(name), type(like) if file_of(like) else None)

    def drop(self, name: str) -> None:
        with suppress(OSError):
            self._file(name).unlink()
