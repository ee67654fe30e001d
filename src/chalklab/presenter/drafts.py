"""Keeping a scene's unsaved set-up as it changes, and offering it back on a later visit.

A draft is named for what it holds. So two windows never write over each other's, and a page that
is reloaded knows that the set-up in its address is the one that was kept.
"""

import hashlib
import json
import re
from functools import partial
from pathlib import Path
from typing import Any

from chalklab.authoring.params import Part, plain_data
from chalklab.presenter.nodes import Kept, Node, group
from chalklab.presenter.shell import Shell
from chalklab.presenter.widgets import Button, Text
from chalklab.runtime.frames import Frame
from chalklab.runtime.setups import Setup, changed_settings, changed_values
from chalklab.runtime.stand_in import StandIn
from chalklab.text.messages import tr, tr_count

#: A button's id is this, and then the name of the draft that it brings back.
RESTORE = "restore "
#: What was built by hand took long, and is never pushed out by a slider's new value.
_BUILT, _VALUES = "built", "values"
_MOST = {_BUILT: 10, _VALUES: 1}


class Drafts:
    def __init__(self, shell: Shell, opened: Setup) -> None:
        self._shell, self._scene = shell, opened.scene
        # A lab keeps its trials, and its values must not be offered to the scene that it hides.
        keeps = opened.scene.params and not isinstance(opened.scene, StandIn)
        self._shelf = shell.host.storage.drafts if keeps else None
        self._prefix = re.sub(r"[^\w-]", "_", opened.scene.id)[:80] + "."
        self._seen: tuple[object, ...] = opened, opened.scene
        #: The digest of what can be had again without a draft, as it was opened or saved.
        self._safe = _digest(opened) if self._shelf else ""
        #: The name of the draft that holds what is on show, if one does.
        self._own = next((name for name in self._ages() if name.endswith(self._safe)), "")
        self._safe = "" if self._own else self._safe
        self._offers: tuple[tuple[str, float], ...] = ()
        self._look_for_offers()
        self._warned = False
        self._node: Kept[Node | None] = Kept()

    def _ages(self) -> dict[str, float]:
        """The newest first."""
        ages = self._shelf.ages(self._prefix) if self._shelf else {}
        return dict(sorted(ages.items(), key=lambda entry: entry[1]))

    def _look_for_offers(self) -> None:
        self._offers = tuple(entry for entry in self._ages().items() if entry[0] != self._own)

    def follow(self, frame: Frame | None) -> None:
        """Keep what is on show, if it has changed."""
        shown = frame and frame.setup is self._seen[0] and frame.scene is self._seen[1]
        if shown or not (self._shelf and frame):
            return
        self._seen = frame.setup, frame.scene
        setup = frame.setup.afresh(scene=frame.scene)
        digest = _digest(setup)
        if self._own.endswith(digest):
            return
        changes = {} if digest == self._safe else changed_values(setup)
        if digest == self._safe or not (changes or changed_settings(setup).keys() - {"preset"}):
            self._replace_own("")
            return
        sort = _BUILT if any(map(_is_built, changes.values())) else _VALUES
        if self._shelf.keep(name := f"{self._prefix}{sort}.{digest}", setup):
            self._replace_own(name)
            others = [each for each in self._ages() if _sort_of(each) == sort and each != name]
            for oldest in others[_MOST[sort] - 1 :]:
                self._drop(oldest)
        elif sort == _BUILT and not self._warned:
            self._warned = True
            words = tr("Your changes cannot be kept here. Save them before you leave.")
            self._shell.say(words, "warning")

    def _replace_own(self, name: str) -> None:
        if self._own:
            self._drop(self._own)
        self._own = name
        self._offers = tuple(entry for entry in self._offers if entry[0] != name)

    def _drop(self, name: str) -> None:
        assert self._shelf
        self._shelf.drop(name)
        self._offers = tuple(entry for entry in self._offers if entry[0] != name)

    def set_aside(self) -> None:
        """What is on show is about to give way to a preset."""
        if _sort_of(self._own) == _BUILT:
            self._own = ""
            self._look_for_offers()

    def saved(self, setup: Setup) -> None:
        if self._shelf:
            self._safe = _digest(setup)
            if self._own.endswith(self._safe):
                self._replace_own("")

    @property
    def holds_building(self) -> bool:
        return _sort_of(self._own) == _BUILT

    def node(self) -> Node | None:
        return self._node.get(self._build, self._offers, self._shell.folded)

    def _build(self, offers: tuple[tuple[str, float], ...], _folded: object) -> Node | None:
        if not offers:
            return None
        rows = [row for name, age in offers for row in self._offer(name, age)]
        return self._shell.section("unsaved", tr("Unsaved work"), lambda: rows)

    def _offer(self, name: str, age: float) -> list[Node]:
        words = tr("Values that you set") if _sort_of(name) == _VALUES else tr("What you built")
        label = Text(f"unsaved {name}", tr("{what}, {when}", what=words, when=_ago(age)))
        restore = Button(RESTORE + name, tr("Bring it back"), primary=_sort_of(name) == _BUILT)
        buttons = [
            Node(restore, partial(self._restore, name)),
            Node(Button(f"discard {name}", tr("Discard")), partial(self._drop, name)),
        ]
        return [Node(label), group(f"offer {name}", "row", buttons)]

    def _restore(self, name: str) -> None:
        assert self._shelf
        setup = self._shelf.open(name, self._scene)
        _ = setup.model  # One that cannot be built leaves the scene as it is, and stays on offer.
        self._shell.open_scene(setup)


def _sort_of(name: str) -> str:
    return name.partition(".")[2].partition(".")[0]


def _is_built(value: Any) -> bool:
    """A list of parts, a track or a painting; and not a number, a word or one vector."""
    if isinstance(value, tuple):
        return len(value) > 3 or any(isinstance(item, tuple | Part) for item in value)
    return isinstance(value, str) and "\n" in value


def _digest(setup: Setup) -> str:
    scene = setup.scene
    # A file that came in a link is in another folder each time.
    values = {
        name: Path(value).name if scene.params[name].is_file(value) else value
        for name, value in plain_data(scene).items()
    }
    text = json.dumps([values, setup.method, setup.dt, scene.seed], default=repr)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _ago(seconds: float) -> str:
    """
    >>> _ago(20), _ago(61), _ago(9000), _ago(4e5)
    ('just now', '1 minute ago', '2 hours ago', '4 days ago')
    """
    if days := max(int(seconds // 86400), 0):
        return tr_count("{count} day ago", "{count} days ago", days)
    if hours := max(int(seconds // 3600), 0):
        return tr_count("{count} hour ago", "{count} hours ago", hours)
    if minutes := max(int(seconds // 60), 0):
        return tr_count("{count} minute ago", "{count} minutes ago", minutes)
    return tr("just now")
