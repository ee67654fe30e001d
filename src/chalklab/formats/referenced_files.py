"""Finding the files that a model names, by paths that were right on someone else's computer."""

import os
import re
import unicodedata
from pathlib import Path

Stamp = tuple[int, int] | None
#: The most steps of a path that are followed.
_DEEPEST = 24
#: Folders of files that came from someone else, which may name nothing outside them.
_fenced: set[Path] = set()


def fence(folder: Path) -> None:
    _fenced.add(folder)


def stamp(path: Path) -> Stamp:
    """Its size and the time of its last change, if it is there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def folded(name: str) -> str:
    """Without the differences that one system or another ignores."""
    return unicodedata.normalize("NFC", name).casefold()


class Companions:
    """The materials, images and buffers of the model in `folder`, and what went wrong with them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._fence = next((f for f in (folder, *folder.parents) if f in _fenced), None)
        self.used: list[Path] = []
        self.notes: list[str] = []
        #: If any of these changes or appears, the materials are worth reading again.
        self.watched: dict[Path, Stamp] = {}
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, written: str, named_in: Path) -> Path | None:
        """The path as written, or else as much of its end as can be found near the model."""
        written = written.strip("\"'").replace("\\", "/")
        unrooted = re.sub(r"^([A-Za-z]:)?/+", "", written)
        steps = [step for step in unrooted.split("/") if step not in ("", ".")]
        if not steps:
            return None
        near = list(dict.fromkeys((named_in.parent, self.folder)))
        ends = [steps[start:] for start in range(len(steps) - 1)[-_DEEPEST:]]
        # A full path is sought in the nearest folder first, so a copied project uses its own files.
        folders = near if unrooted == written else [*near, *self.folder.parents]
        routes = [(folder, end) for folder in folders for end in ends]
        for end in (steps[-1:], ["textures", steps[-1]]):
            routes += [(folder, end) for folder in near]
        # It may be on another drive. Two slashes name another computer, which we leave alone.
        if Path(written).is_absolute() and not written.startswith("//"):
            routes.append((Path(Path(written).anchor), steps))
        found = next(filter(self._may_use, (self._follow(*route) for route in routes)), None)
        for path in filter(None, (found, self.folder / steps[-1], named_in.parent / unrooted)):
            self.watched[path] = stamp(path)
        return found

    def _may_use(self, path: Path | None) -> bool:
        return path is not None and (not self._fence or path.is_relative_to(self._fence))

    def _follow(self, place: Path, steps: list[str]) -> Path | None:
        try:
            for step in steps:
                if not (place / step).exists():
                    if place not in self._listings:
                        names = sorted(entry.name for entry in place.iterdir())
                        self._listings[place] = {folded(name): name for name in names}
                    step = self._listings[place][folded(step)]
                place /= step
            return Path(os.path.normpath(place)) if place.is_file() else None
        except (OSError, ValueError, KeyError):
            return None
