"""Writing a class's files: all of them or none, or else so that another try can finish."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from chalklab.errors import InputError
from chalklab.formats.files import SCRATCH_PREFIX, read_text, replacing
from chalklab.runtime import interrupts
from chalklab.text.messages import tr

KEY = "key.csv"
#: It is written first and removed last, so it is found only where the program was killed.
UNFINISHED = "chalklab-unfinished.txt"


class File(NamedTuple):
    write: Callable[[Path, Any], None]
    contents: Any

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.contents).encode()).hexdigest()


class Attempt(NamedTuple):
    #: What the unknowns are drawn from.
    secret: str
    #: Of each file that it meant to write.
    digests: dict[str, str]


def unfinished_attempt(folder: Path) -> Attempt | None:
    with suppress(InputError, ValueError, LookupError, TypeError):
        noted = json.loads(read_text(folder / UNFINISHED))
        return Attempt(str(noted["secret"]), dict(noted["digests"]))
    return None


def write_folder(folder: Path, files: Mapping[str, File], secret: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        attempt = Attempt(secret, {name: file.digest for name, file in files.items()})
        earlier = unfinished_attempt(folder)
        _check_free(folder, attempt, earlier)
        with interrupts.held():
            _write(folder, files, attempt, earlier)
    except FileExistsError:
        problem = tr("Cannot write to {folder}: it is a file, not a folder.", folder=folder)
        raise InputError(problem) from None
    except UnicodeEncodeError:
        problem = tr("File names cannot have accents in this locale. Use a UTF-8 one.")
        raise InputError(problem) from None
    except OSError as error:
        problem = tr("Cannot write to {folder}: {reason}.", folder=folder, reason=error.strerror)
        raise InputError(problem) from None


def _check_free(folder: Path, attempt: Attempt, earlier: Attempt | None) -> None:
    """What an unfinished attempt wrote may have been handed out, so it has to stay right."""
    begun = earlier.digests if earlier else {}
    for name, digest in begun.items():
        if name != KEY and attempt.digests.get(name) != digest and (folder / name).exists():
            problem = tr(
                "{folder} has {file} from a lab that was cut short, with another plan, class list "
                "or seed. Nothing was written. Finish that lab, or choose another folder.",
                folder=folder,
                file=name,
            )
            raise InputError(problem)
    wanted, ours = (
        {name.split("/")[0].casefold() for name in names} for names in (attempt.digests, begun)
    )
    if there := sorted(p.name for p in folder.iterdir() if p.name.casefold() in wanted - ours):
        problem = tr(
            "{folder} has {file} already, which may be in use. Nothing was written. "
            "Choose another folder, or clear that one yourself.",
            folder=folder,
            file=KEY if KEY in there else there[0],
        )
        raise InputError(problem)


def _write(
    folder: Path, files: Mapping[str, File], attempt: Attempt, earlier: Attempt | None
) -> None:
    advice = tr("This lab is not all here. Run the same command again. Do not hand this file out.")
    with replacing(folder / UNFINISHED) as scratch:
        scratch.write_text(json.dumps({"advice": advice, **attempt._asdict()}, indent=1), "utf-8")
    made: list[Path] = []
    try:
        for name, file in files.items():
            interrupts.stop_if_asked()
            path = folder / name
            for parent in reversed(path.parents[: name.count("/")]):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            if name == KEY or not path.exists():
                made.append(path)
                file.write(path, file.contents)
    except BaseException:
        if not earlier:  # Half a class is no use.
            for path in reversed(made):
                with suppress(OSError, UnicodeEncodeError):
                    path.rmdir() if path.is_dir() else path.unlink()
            (folder / UNFINISHED).unlink()
        raise
    if earlier:  # The file that it was killed in may be a copy of the key.
        for parent in {(folder / name).parent for name in files}:
            for path in parent.glob(f"{SCRATCH_PREFIX}*"):
                path.unlink()
    (folder / UNFINISHED).unlink()
