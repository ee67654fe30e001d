"""From a plan and a pasted class list to a link for each student."""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from chalklab.classroom.handouts import Lab
from chalklab.errors import InputError
from chalklab.formats.class_lists import MOST_STUDENTS, names_in
from chalklab.formats.lab_keys import Key
from chalklab.formats.links import site_address
from chalklab.formats.table_files import pasted_table
from chalklab.presenter.nodes import Node
from chalklab.presenter.sharing import site_for_others
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import FILL, Text, TextBox, Widget
from chalklab.runtime.slow_work import Slices
from chalklab.text.messages import tr, tr_count

_MOST_NAMES_SHOWN = 60


class ClassForm:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._storage = shell, shell.host.storage
        self._site, self._asks = site_for_others(shell.host)
        self._pasted = self._problem = ""
        self.students: list[str] = []
        #: How many have their links so far.
        self.done = 0

    def parts(self) -> Iterator[Node | Widget]:
        hint = tr("Paste your class list: one name a line, or columns from a spreadsheet")
        box = TextBox("class list", hint, (self._pasted,), live=True, focus=1, width=FILL, lines=8)
        yield Node(box, set=self._paste)
        if students := self.students:
            names = "; ".join(students[:_MOST_NAMES_SHOWN])
            words = tr_count(
                "{count} student: {names}",
                "{count} students: {names}",
                len(students),
                names=names + "; …" * (len(students) > _MOST_NAMES_SHOWN),
            )
            yield Text("class names", words, "caption", "muted")
        elif self._problem:
            yield Text("class problem", self._problem, "caption", "warning")
        if self._asks:
            advice = tr("Give the address of a chalklab site that your students can reach.")
            yield Text("class why", advice, "caption", "muted")
            box = TextBox("class site", "https://…", (self._site,), live=True, width=FILL)
            yield Node(box, set=self._use_site)

    def _use_site(self, typed: str) -> None:
        self._site = typed

    def _paste(self, text: str) -> None:
        self._pasted, self._problem = text, ""
        table = pasted_table(tr("The list"), text)
        lines = [" ".join(line.split()) for line in table.text.split("\n") if line.strip()]
        try:
            self.students = names_in([table], table.place)
        except InputError:
            # The names are on show, so a plain list can be taken at its word.
            is_plain = not {*"\t;,"} & {*text} and len(lines) <= MOST_STUDENTS
            self.students = lines if is_plain else []
            self._problem = tr("Paste only the names, or put Name at the head of their column.")

    def take(self, path: Path) -> None:
        names = names_in(self._storage.tables(path), Path(path.name))
        self._pasted, self.students = "\n".join(["Name", *names]), names

    def make(self, lab: Lab) -> Slices[tuple[Key, list[str]]]:
        """The key, with the links; and anything that the teacher should be told."""
        if not self.students:
            raise InputError(tr("Paste the names of your class first."))
        if not (site := site_address(self._site)):
            raise InputError(tr("A link needs the address of a site."))
        if self._asks and site != self._shell.host.site:
            self._storage.remember("site", site)
        self.done = 0
        return self._links(lab, self.students, site)

    def _links(self, lab: Lab, students: Sequence[str], site: str) -> Slices[tuple[Key, list[str]]]:
        handouts, links, cautions = [], [], []
        for handout in lab.handouts(students, secrets.token_hex(16)):
            link = self._storage.link_to(lab.opened(handout))
            handouts.append(handout)
            links.append(f"{site}#{link.text}")
            if files := ", ".join(link.left_out):
                cautions = [tr("Too large for a link, so send it as well: {files}", files=files)]
            self.done += 1
            yield
        return lab.key(handouts, links), [*cautions, *lab.cautions(handouts)]
