"""Storage in a browser: files come and go as bytes, and lie in Pyodide's own file system."""

import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from chalklab.authoring.scene import Scene
from chalklab.classroom.lessons import Lesson, Step
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import Logbook
from chalklab.drawing.colours import Theme
from chalklab.drawing.labels import Measure
from chalklab.drawing.layout import Panes
from chalklab.errors import InputError, UnavailableError
from chalklab.formats.files import read_text
from chalklab.formats.lessons import StepData, add_step, is_lesson, read_lesson, start_lesson
from chalklab.formats.setups import SetupData, read_setup, write_setup
from chalklab.formats.trials import Value
from chalklab.presenter.differences import Differences
from chalklab.presenter.host import Destination, GalleryEntry
from chalklab.presenter.nodes import group
from chalklab.presenter.pictures import picture_of
from chalklab.presenter.screen import ROOT
from chalklab.runtime import attachments
from chalklab.runtime.attachments import safe_name
from chalklab.runtime.catalogue import find_scene
from chalklab.runtime.reloading import Choices
from chalklab.runtime.session import Session
from chalklab.runtime.setups import NeedsSceneError, Setup, make
from chalklab.storage.disk import Disk
from chalklab.text.messages import tr
from chalklab.web.worker.keeping import BrowserDrafts, BrowserLogbook, Keeping, ShelvedFiles
from chalklab.web.worker.messages import Named, Photograph

if TYPE_CHECKING:
    from chalklab.formats.table_files import TableFile

#: The site's build writes it, with `web.site.gallery_index`.
INDEX = Path(__file__).with_name("gallery.json")
LESSONS = "lesson/"
_SCRATCH = re.compile(re.escape(str(Path(tempfile.gettempdir(), "chalklab-"))) + r"\w+[/\\]")


def without_folders(text: str) -> str:
    """The scratch folders mean nothing to someone who knows a file only by its name."""
    return _SCRATCH.sub("", text)


class BrowserStorage(Disk):
    """A path to write to is only a name. What is written waits in `downloads` and `photographs`."""

    def __init__(self, keeping: Keeping, measure: Measure) -> None:
        super().__init__(self._photograph_for_page)
        self.files: ShelvedFiles = ShelvedFiles(keeping)
        self.drafts: BrowserDrafts = BrowserDrafts(keeping, self.files)
        self.downloads: list[Named] = []
        self.photographs: list[Photograph] = []
        #: The text of each lesson that can be added to, by its file's name.
        self.lessons: dict[str, bytes] = {}
        self._keeping, self._measure = keeping, measure
        self._linked_lesson: Lesson | None = None
        #: The meshes and netlists that have been opened or downloaded, by name.
        self._users: dict[str, Path] = {}

    @cached_property
    def _index(self) -> tuple[list[GalleryEntry], dict[str, tuple[str, str]]]:
        """The cards; and for a suffix, the scene that takes it and the parameter that does."""
        rows, takers = json.loads(INDEX.read_bytes())
        return [GalleryEntry(*row) for row in rows], takers

    @cached_property
    def _outbox(self) -> Path:
        return attachments.scratch_folder()

    def gallery(self) -> list[GalleryEntry]:
        return self._index[0]

    def can_write(self, suffix: str) -> bool:
        return suffix.lower() not in (".svg", ".pdf", ".gif", ".mp4")

    def recall(self, choice: str) -> str:
        return self._keeping.notes.get(f"choice/{choice}", "")

    def remember(self, choice: str, value: str) -> None:
        self._keeping.note(f"choice/{choice}", value)

    def remembered(self, prefix: str) -> list[str]:
        notes, start = self._keeping.notes.items(), f"choice/{prefix}"
        return [n.removeprefix("choice/") for n, text in notes if text and n.startswith(start)]

    def logbook(self, scene: StudentScene) -> Logbook:
        return BrowserLogbook(scene, self._keeping)

    def follow(self, link: str) -> Destination:
        destination = super().follow(link)
        if isinstance(destination.opened, Lesson):
            self._linked_lesson = destination.opened
        return destination

    def keep(self, name: str, contents: bytes) -> Path:
        return self.receive({name: contents})

    def receive(self, files: Mapping[str, bytes]) -> Path:
        """Put files that came together in one folder, and return the one to open."""
        folder = attachments.scratch_folder()
        paths = attachments.place(folder, {safe_name(name): files[name] for name in files})
        takers = self._index[1]
        self._users |= {path.name: path for path in paths if path.suffix.lower() in takers}
        for suffixes in ((".chalk", ".toml"), takers):
            if found := [path for path in paths if path.suffix.lower() in suffixes]:
                return found[0]
        return next((path for path in paths if path.suffix.lower() == ".py"), paths[0])

    def open(self, path: Path, own: type[Scene] | None) -> Setup | Lesson:
        suffix = path.suffix.lower()
        if taker := self._index[1].get(suffix):
            setup = make(find_scene(taker[0]), {taker[1]: path})
            _ = setup.model  # A file that cannot be read leaves the present scene as it is.
            return setup
        if suffix == ".py":
            raise _runs_no_code()
        if suffix not in (".toml", ".chalk"):
            problem = tr(
                "{file} is not a set-up or a lesson (.toml), a run (.chalk), a netlist (.cir) or "
                "a mesh (.obj, .stl, .glb, .gltf). Choose a mesh's other files together with it.",
                file=path.name,
            )
            raise InputError(problem)
        if suffix == ".toml":
            self._fetch_named_files(path)
        try:
            opened = super().open(path, None)
        except NeedsSceneError:
            raise _runs_no_code() from None
        if isinstance(opened, Lesson):
            self._linked_lesson = None
            self._keep_lesson(path)
        return opened

    def _fetch_named_files(self, path: Path) -> None:
        """A page is given no folder, so what a file names must come with it, or have come first."""
        steps = [step.setup for step, _ in read_lesson(path).steps] if is_lesson(path) else None
        for data in steps or [read_setup(path)]:
            for value in attachments.named_files(attachments.beside(data, path)).values():
                wanted = Path(value)
                if wanted.is_file():
                    continue
                if not (earlier := self._users.get(wanted.name)):
                    problem = tr(
                        "{file} needs {other}. Choose or drop both together.",
                        file=path.name,
                        other=wanted.name,
                    )
                    raise InputError(problem)
                folder = filter(Path.is_file, earlier.parent.rglob("*"))
                absent = [each for each in folder if not path.with_name(each.name).exists()]
                attachments.place(path.parent, {each.name: each.read_bytes() for each in absent})

    def reload(self, path: Path, choices: Choices) -> Setup:
        raise _runs_no_code()

    def save(self, path: Path, session: Session) -> None:
        path = self._outgoing(path)
        if path.suffix.lower() == ".toml":
            setup = session.setup.afresh(scene=session.runner.scene)
            write_setup(path, self._by_name(setup))
            self._download(path)
            self._download_named_files(setup.scene)
        else:
            super().save(path, session)
            self._download(path)

    def save_picture(self, path: Path, panes: Panes, theme: Theme) -> None:
        self._photograph_for_page(self._outgoing(path), panes, theme)

    def _photograph_for_page(self, path: Path, panes: Panes, theme: Theme) -> None:
        pictures = [picture_of(*pane, theme, self._measure) for pane in panes]
        screen = Differences().screen(group(ROOT, "scene", ()), pictures)
        self.photographs.append(
            Photograph(path.name, screen.panes or (), screen.assets, theme.name)
        )

    def film(self, path: Path, session: Session, done: Callable[[str | None], None]) -> None:
        raise _cannot_write(path)

    def save_trials(self, path: Path, table: Sequence[Sequence[Value]], commas: bool) -> None:
        super().save_trials(path := self._outgoing(path), table, commas)
        self._download(path)

    def save_text(self, path: Path, text: str) -> None:
        super().save_text(path := self._outgoing(path), text)
        self._download(path)

    def tables(self, path: Path) -> "list[TableFile]":
        """Files that came together have a folder to themselves."""
        found = super().tables(path.parent if _SCRATCH.match(str(path)) else path)
        return [table._replace(place=Path(without_folders(str(table.place)))) for table in found]

    def as_python(self, setup: Setup) -> str:
        return without_folders(super().as_python(setup))

    def add_to_lesson(self, path: Path, step: Step) -> int:
        """The lesson of that name grows, if there is one, and all of it is downloaded."""
        path, linked = self._outgoing(path), self._linked_lesson
        if linked and linked.path.name == path.name:
            look = linked.title, linked.full_screen, linked.large_type
            start_lesson(path, *look)
            for each in linked.steps:
                self._add_step(path, each)
            self._linked_lesson = None
        elif path.name in self.lessons:
            path.write_bytes(self.lessons[path.name])
        number = self._add_step(path, step)
        self._keep_lesson(path)
        self._download(path)
        self._download_named_files(step.setup.scene)
        return number

    def _add_step(self, path: Path, step: Step) -> int:
        return add_step(path, StepData(self._by_name(step.setup), *step[1:]))

    def _keep_lesson(self, path: Path) -> None:
        self.lessons[path.name] = contents = read_text(path).encode()
        self._keeping.shelve(LESSONS + path.name, contents)

    def is_same_file(self, one: Path, other: Path) -> bool:
        return safe_name(one.name) == safe_name(other.name)

    def _by_name(self, setup: Setup) -> SetupData:
        """Downloads all land in one folder."""
        data = setup.data()
        names = {name: Path(value).name for name, value in attachments.named_files(data).items()}
        return replace(data, params=data.params | names)

    def _download_named_files(self, scene: Scene) -> None:
        """Those that came inside a run or a link, which the user does not have as files."""
        for param, files in attachments.gather(scene).items():
            path = Path(getattr(scene, param))
            if attachments.is_unpacked(path) and self._users.get(path.name) != path:
                self.downloads += [Named(safe_name(Path(n).name), files[n]) for n in files]
                self._users[path.name] = path

    def _outgoing(self, path: Path) -> Path:
        if not self.can_write(path.suffix):
            raise _cannot_write(path)
        path = self._outbox / safe_name(path.name)
        with suppress(FileNotFoundError):  # A save that failed may have left one.
            path.unlink()
        return path

    def _download(self, path: Path) -> None:
        self.downloads.append(Named(path.name, path.read_bytes()))
        path.unlink()


def _runs_no_code() -> InputError:
    return InputError(tr("A scene from a .py file is code, which only the desktop app runs."))


def _cannot_write(path: Path) -> UnavailableError:
    problem = tr(
        "A browser cannot make a {suffix} file. Save the run, and export it from the desktop app.",
        suffix=path.suffix,
    )
    return UnavailableError(problem)
