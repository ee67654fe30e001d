"""Opening and saving for the presenter. `presenter.host.Storage` says what each method does."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from chalklab.authoring.scene import Scene
from chalklab.classroom.lessons import Lesson, Step, add_to_lesson, load_lesson
from chalklab.classroom.student_scene import StudentScene
from chalklab.classroom.trials import Logbook
from chalklab.drawing.colours import Theme
from chalklab.drawing.layout import Panes
from chalklab.errors import InputError
from chalklab.formats.files import replacing, write_bytes
from chalklab.formats.labs import Plan, read_plan
from chalklab.formats.lessons import is_lesson
from chalklab.formats.trials import Value, write_spreadsheet
from chalklab.opening import from_file, resolve
from chalklab.presenter.host import Destination, DraftShelf, GalleryEntry, Link
from chalklab.presenter.shell import OPENS
from chalklab.runtime import reloading
from chalklab.runtime.attachments import beside, save_setup, unpack
from chalklab.runtime.catalogue import file_of, scene_taking
from chalklab.runtime.scene_errors import mistake_in, worded
from chalklab.runtime.session import Session
from chalklab.runtime.setups import NeedsSceneError, Setup
from chalklab.storage import card_index, links
from chalklab.storage.drafts import DraftFolder
from chalklab.storage.linked_files import LinkedFiles
from chalklab.storage.settings import read_settings, write_setting
from chalklab.text.messages import tr

if TYPE_CHECKING:  # Exports are imported when they are asked for, so that the app starts sooner.
    from chalklab.export.results import Run
    from chalklab.formats.measurements import Measurements
    from chalklab.formats.table_files import TableFile


class Disk:
    def __init__(
        self, photograph: Callable[[Path, Panes, Theme], None], settings: Path | None = None
    ) -> None:
        """`photograph` writes a PNG file, which takes a front end's painter.

        With no file of `settings`, choices are remembered only until the program ends, and unsaved
        set-ups are not kept.
        """
        self._photograph, self._settings = photograph, settings
        self._choices = read_settings(settings) if settings else {}
        self.files = LinkedFiles()
        self.drafts: DraftShelf | None = None
        if settings:
            self.drafts = DraftFolder(settings.with_name("unsaved"))

    def can_write(self, suffix: str) -> bool:
        return True

    def recall(self, choice: str) -> str:
        return self._choices.get(choice, "")

    def remember(self, choice: str, value: str) -> None:
        self._choices[choice] = value
        if self._settings:
            write_setting(self._settings, choice, value)

    def timestamp(self) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())

    def remembered(self, prefix: str) -> list[str]:
        return [name for name, text in self._choices.items() if text and name.startswith(prefix)]

    def link_to(self, opened: Setup | Lesson, step: int = 0) -> Link:
        return links.link_to(opened, step, self.files)

    def follow(self, link: str) -> Destination:
        return links.follow(link, self.files)

    def gallery(self) -> list[GalleryEntry]:
        return card_index.entries()

    def keep(self, name: str, contents: bytes) -> Path:
        return unpack({name: contents})

    def open(self, path: Path, own: type[Scene] | None) -> Setup | Lesson:
        if path.suffix.lower() not in OPENS and not scene_taking(path):
            raise InputError(
                tr("{file} is not a set-up (.toml) or a run (.chalk).", file=path.name)
            )
        if is_lesson(path):
            return load_lesson(path)
        try:
            return resolve(path)
        except NeedsSceneError as error:
            if not own or error.scene != own.id:
                raise
        try:
            return from_file(path, own)
        except Exception as error:  # Its values may lead the scene's code astray.
            raise InputError(str(mistake_in(error) or worded(error))) from None

    def contents(self, path: Path) -> bytes:
        try:
            return path.read_bytes()
        except OSError:
            return b""

    def measurements(self, path: Path) -> "list[Measurements]":
        from chalklab.formats.measurements import read_all_measurements

        return read_all_measurements(path)

    def reload(self, path: Path, choices: reloading.Choices) -> Setup:
        return reloading.reloaded(path, choices)

    def save(self, path: Path, session: Session) -> None:
        scene, suffix = session.runner.scene, path.suffix.lower()
        if suffix in scene.exports:
            scene.export(session.runner.view(), path)
        elif suffix == ".toml":
            save_setup(path, session.setup.afresh(scene=scene).data())
        else:
            _run_so_far(session).save(path)

    def save_picture(self, path: Path, panes: Panes, theme: Theme) -> None:
        from chalklab.export.results import check_output

        check_output(path)
        if path.suffix.lower() == ".png":
            with replacing(path) as scratch:
                self._photograph(scratch, panes, theme)
        else:
            from chalklab.export.pictures import save_figure

            save_figure(path, panes)

    def film(self, path: Path, session: Session, done: Callable[[str | None], None]) -> None:
        from chalklab.export.results import check_output
        from chalklab.storage.films import start_film

        check_output(path)
        methods = [each.runner.method for each in session.method_runs]
        start_film(_run_so_far(session), methods, file_of(session.runner.scene), path, done)

    def as_python(self, setup: Setup) -> str:
        from chalklab.export.snippets import as_python

        return as_python(setup)

    def add_to_lesson(self, path: Path, step: Step) -> int:
        return add_to_lesson(path, step)

    def is_same_file(self, one: Path, other: Path) -> bool:
        return one.resolve() == other.resolve()

    def logbook(self, scene: StudentScene) -> Logbook:
        return Logbook(scene)

    def save_trials(self, path: Path, table: Sequence[Sequence[Value]], commas: bool) -> None:
        write_spreadsheet(path, table, commas)

    def save_text(self, path: Path, text: str) -> None:
        write_bytes(path, text.encode())

    def plan(self, path: Path) -> Plan:
        plan = read_plan(path)
        return replace(plan, setup=beside(plan.setup, path))

    def tables(self, path: Path) -> "list[TableFile]":
        from chalklab.formats.table_files import tables_among

        return tables_among([path])


def _run_so_far(session: Session) -> "Run":
    from chalklab.export.results import finished_run

    rows, commands = session.tick - session.first + 1, session.log.up_to(session.tick)
    return finished_run(session.setup, session.method_runs[0], commands, rows)
