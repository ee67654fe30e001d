"""Writing the files that -o names, so that what befalls one does not cost the others."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from pathlib import Path

from chalklab.cli import reports
from chalklab.errors import located
from chalklab.export.results import PICTURES
from chalklab.runtime import interrupts
from chalklab.text.messages import tr


def write_outputs(
    paths: Sequence[Path] | None, write: Callable[[Path], None], slow: Collection[str] = ()
) -> None:
    """Data, then stills, then movies. Ctrl-C gives up only those with a `slow` suffix.

    A second Ctrl-C gives up the rest. Either is raised at the end, or else the first failure is.
    """
    before = {path: _stamp(path) for path in sorted(paths or (), key=_turn)}
    written: list[Path] = []
    errors: list[Exception] = []
    try:
        with interrupts.held():
            for path in before:
                try:
                    with interrupts.not_held() if path.suffix.lower() in slow else nullcontext():
                        write(path)
                except Exception as error:
                    errors.append(error)
                else:
                    written.append(path)
                    reports.note(tr("Wrote {path}", path=path))
            interrupts.stop_if_asked()
    except KeyboardInterrupt:
        for failure in errors:
            reports.note(located("chalklab", failure))
        for path in (path for path in before if path not in written):
            if _stamp(path) == before[path]:
                reports.note(tr("Interrupted, so {path} was not written.", path=path))
            else:  # It was in place by then.
                reports.note(tr("Wrote {path}", path=path))
        raise
    if errors:
        for failure in errors[1:]:
            reports.note(located("chalklab", failure))
        if len(before) > 1:
            for path in (path for path in before if path not in written):
                reports.note(tr("{path} was not written.", path=path))
        raise errors[0]


def _turn(path: Path) -> int:
    suffix = path.suffix.lower()
    return PICTURES.index(suffix) if suffix in PICTURES else -1


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
