"""What outlasts a reload. The page holds it, in the browser's database, and is told of changes."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from chalklab.authoring.scene import Scene
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import Logbook
from chalklab.errors import InputError
from chalklab.formats.trials import Trial, checked_trial
from chalklab.presenter import wire
from chalklab.runtime.attachments import unpack
from chalklab.runtime.setups import Setup
from chalklab.storage import links
from chalklab.storage.linked_files import LinkedFiles
from chalklab.text.messages import tr
from chalklab.web.worker.messages import Named

#: The most bytes that the shelf holds.
SHELF_SIZE = 128 << 20


class Keeping:
    """Notes are small, and come at the start. What is on the shelf comes when it is asked for."""

    def __init__(self, notes: Iterable[Named], works: bool) -> None:
        self.notes = {name: data.decode(errors="replace") for name, data in notes if data}
        #: Whether every note so far has been kept.
        self.works = works
        #: What the page has yet to be told.
        self.new_notes: list[Named] = []
        self.new_on_shelf: list[Named] = []

    def note(self, name: str, text: str) -> None:
        """With no text, it is struck out."""
        if self.notes.get(name, "") != text:
            self.notes[name] = text
            self.new_notes.append(Named(name, text.encode() or None))

    def shelve(self, name: str, contents: bytes) -> None:
        if len(contents) <= SHELF_SIZE:
            self.new_on_shelf.append(Named(name, contents))


class ShelvedFiles(LinkedFiles):
    """What is left out of a link goes on the shelf, so that the link opens after a reload."""

    PREFIX = "files/"

    def __init__(self, keeping: Keeping) -> None:
        super().__init__()
        self._keeping = keeping

    def hold(self, digest: str, path: Path, files: dict[str, bytes]) -> None:
        if self.held.get(digest) != path:
            self._keeping.shelve(self.PREFIX + digest, wire.to_bytes(list(files.items())))
        super().hold(digest, path, files)

    def take_back(self, digest: str, shelved: bytes) -> dict[str, bytes]:
        with suppress(InputError, ValueError, TypeError, KeyError, IndexError):
            files = dict(wire.from_bytes(shelved))
            self.held[digest] = unpack(files)
            return files
        return {}


class BrowserLogbook(Logbook):
    """Each trial is a note of its own, so that two tabs never write over each other's."""

    def __init__(self, scene: StudentScene, keeping: Keeping) -> None:
        self._keeping, self._prefix = keeping, f"trial/{scene.mark}/"
        #: When each was first recorded, which gives their order. Deleted ones stay, for Undelete.
        self._times: dict[str, float] = {}
        super().__init__(scene)

    @property
    def problem(self) -> str:
        if self._keeping.works:
            return ""
        return tr("This browser cannot keep your trials. Copy or export them before you leave.")

    @property
    def place(self) -> str:
        return tr("In this browser. Export them to hand in, or to use on another computer.")

    def _name(self, trial: Trial) -> str:
        return self._prefix + hashlib.sha256(json.dumps(trial).encode()).hexdigest()[:16]

    def _load(self) -> None:
        found = []
        for name, text in self._keeping.notes.items():
            if name.startswith(self._prefix):
                with suppress(ValueError, TypeError, AttributeError):
                    recorded, entry = json.loads(text)
                    trial = checked_trial(entry)
                    self._times[self._name(trial)] = float(recorded)
                    found.append(trial)
        self.trials = sorted(found, key=lambda trial: self._times[self._name(trial)])

    def _edit(self, change: Callable[[list[Trial]], None]) -> None:
        self._load()
        before = set(map(self._name, self.trials))
        change(self.trials)
        after = {self._name(trial): trial for trial in self.trials}
        for name in before - after.keys():
            self._keeping.note(name, "")
        for name in after.keys() - before:
            latest = max(self._times.values(), default=0.0)
            recorded = self._times.setdefault(name, max(time.time(), latest + 1e-3))
            self._keeping.note(name, json.dumps([recorded, after[name]._asdict()]))


class BrowserDrafts:
    """Each unsaved set-up is a note, which holds when it was kept and its link."""

    PREFIX = "unsaved/"

    def __init__(self, keeping: Keeping, files: LinkedFiles) -> None:
        self._keeping, self._files = keeping, files

    def ages(self, prefix: str) -> dict[str, float]:
        ages = {}
        for name, text in self._keeping.notes.items():
            if name.startswith(self.PREFIX + prefix):
                with suppress(ValueError):
                    ages[name.removeprefix(self.PREFIX)] = time.time() - float(text.split(" ")[0])
        return ages

    def keep(self, name: str, setup: Setup) -> bool:
        try:
            link = links.link_to(setup, 0, self._files).text
        except InputError:
            return False
        self._keeping.note(self.PREFIX + name, f"{time.time()!r} {link}")
        return self._keeping.works

    def link(self, name: str) -> str:
        return self._keeping.notes.get(self.PREFIX + name, "").partition(" ")[2]

    def open(self, name: str, like: Scene) -> Setup:
        opened = links.follow(self.link(name), self._files).opened
        assert isinstance(opened, Setup)
        return opened

    def drop(self, name: str) -> None:
        self._keeping.note(self.PREFIX + name, "")
