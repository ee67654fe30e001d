"""The keys that the app remembers, so that a teacher can mark another day."""

from contextlib import suppress

from chalklab.errors import InputError
from chalklab.formats.lab_keys import Key, key_table, read_key
from chalklab.formats.table_files import pasted_table
from chalklab.formats.trials import spreadsheet_text
from chalklab.presenter.gallery import KEPT_KEY
from chalklab.presenter.host import Storage
from chalklab.text.messages import tr, tr_count


class KeptKeys:
    """Each is the text of its file, under a name that says when it came."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        #: The newest last.
        self.keys: dict[str, Key] = {}
        for name in sorted(storage.remembered(KEPT_KEY)):
            with suppress(InputError):
                self.keys[name] = read_key(pasted_table(name, storage.recall(name)))

    def keep(self, key: Key) -> str:
        """It takes the place of an earlier copy, whose tolerances may since have been edited."""
        mark = key.students[0].mark
        earlier = (name for name, kept in self.keys.items() if kept.students[0].mark == mark)
        name = next(earlier, f"{KEPT_KEY}{self._storage.timestamp()} {mark}")
        self.keys[name] = key
        self._storage.remember(name, spreadsheet_text(key_table(key), ","))
        return name

    def forget(self, name: str) -> None:
        del self.keys[name]
        self._storage.remember(name, "")

    def label(self, name: str) -> str:
        key = self.keys[name]
        return tr_count(
            "{title}, {date}, {count} student",
            "{title}, {date}, {count} students",
            len(key.students),
            title=key.title or tr("Lab"),
            date=name.removeprefix(KEPT_KEY)[:10],
        )
