"""Marking in the app: answers are dropped in or pasted, and the marks are shown."""

from collections.abc import Iterator

from chalklab.classroom.marking import Marked, Marks, mark
from chalklab.formats.lab_keys import Key
from chalklab.formats.table_files import TableFile, pasted_table
from chalklab.presenter.nodes import Node
from chalklab.presenter.widgets import FILL, Table, Text, TextBox, Widget
from chalklab.text.messages import tr, tr_count

_MOST_REMARKS_SHOWN = 40
#: Of an answer, in the table. The saved marks have all of it.
_LONGEST_SHOWN = 24


class MarkForm:
    def __init__(self) -> None:
        self._files: list[TableFile] = []
        self._pasted = ""
        self._marked: tuple[Key, Marks] | None = None

    @property
    def has_answers(self) -> bool:
        return bool(self._files or self._pasted.strip())

    def take(self, tables: list[TableFile]) -> None:
        """A file that is dropped a second time is no repeat of the student's."""
        for table in tables:
            same = table.place, table.text
            self._files = [
                *(each for each in self._files if (each.place, each.text) != same),
                table,
            ]
        self._marked = None

    def paste(self, text: str) -> None:
        self._pasted, self._marked = text, None

    def clear(self) -> None:
        self._files = []
        self.paste("")

    def marks(self, key: Key) -> Marks:
        if not self._marked or self._marked[0] is not key:
            pasted = [pasted_table(tr("Pasted"), self._pasted)] if self._pasted.strip() else []
            self._marked = key, mark(key, [*self._files, *pasted])
        return self._marked[1]

    def box(self) -> Node:
        hint = tr("Paste students' codes or a form's table here, or drop their files")
        box = TextBox("pasted answers", hint, (self._pasted,), live=True, width=FILL, lines=3)
        return Node(box, set=self.paste)

    def results(self, key: Key) -> Iterator[Node | Widget]:
        marks = self.marks(key)
        words = tr(
            "Answers have come from {sent} of {count}.",
            sent=sum(each.score is not None for each in marks.students),
            count=len(marks.students),
        )
        if remarks := marks.remarks:
            words += " " + tr_count(
                "{count} thing below needs a look.",
                "{count} things below need a look.",
                len(remarks),
            )
        yield Text("marks summary", words)
        asked = [tr("Answer {number}", number=n + 1) for n in range(marks.out_of)]
        headings = tr("Student"), tr("Score"), *asked, tr("Trials")
        rows = tuple(_row(each, marks.out_of) for each in marks.students)
        yield Table("marks", tr("Marks"), headings, rows)
        for index, remark in enumerate(remarks[:_MOST_REMARKS_SHOWN]):
            yield Text(f"remark {index + 1}", remark.words, "caption", "warning")
        if remarks[_MOST_REMARKS_SHOWN:]:
            yield Text("more remarks", tr("The saved marks list them all."), "caption", "muted")


def _row(marked: Marked, out_of: int) -> tuple[str, ...]:
    if marked.score is None:
        return marked.student, tr("sent nothing"), *[""] * (out_of + 1)
    cells = []
    for each in marked.answers:
        typed = " ".join(each.typed.split())
        typed = typed if len(typed) <= _LONGEST_SHOWN else typed[:_LONGEST_SHOWN] + "…"
        if each.value is None:
            cells.append(tr("{answer} (unread)", answer=typed) if typed else "–")
        elif each.right:
            cells.append(tr("{answer} (right)", answer=typed))
        else:
            cells.append(tr("{answer} (wrong)", answer=typed))
    return marked.student, f"{marked.score} / {out_of}", *cells, str(len(marked.trials))
