"""Files that a scene's parameters name: found beside a set-up, and carried inside a run."""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.formats.files import check_readable, check_writable, replacing, typed_path
from chalklab.formats.referenced_files import fence, stamp
from chalklab.formats.runs import RunData
from chalklab.formats.setups import SetupData, write_setup
from chalklab.runtime.catalogue import find_scene
from chalklab.text.messages import tr

#: The most folders, one inside another, that a run may unpack.
_DEEPEST = 64
_UNSAFE = re.compile(r'[/\\:*?"<>|\x00-\x1f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
#: The scratch folders that runs have been unpacked into. They go when the program ends.
_scratch: set[Path] = set()


def is_unpacked(file: Path) -> bool:
    """Whether it came out of a run, and will be gone when the program ends."""
    return not _scratch.isdisjoint(file.parents)


def named_files(data: SetupData) -> dict[str, str]:
    """The entries of a set-up that name a file."""
    with suppress(InputError):  # An unknown scene is reported where its line is known.
        params = find_scene(data.scene).params
        return {
            name: value
            for name, value in data.params.items()
            if name.lower() in params and params[name.lower()].is_file(value)
        }
    return {}


def beside(data: SetupData, path: Path) -> SetupData:
    """A path in a set-up is relative to the set-up, and may have been typed on Windows.

    Files that are downloaded or mailed lose their folders, so one is also sought by its name alone.
    """
    found = {}
    for name, value in named_files(data).items():
        written = path.parent / typed_path(value.replace("\\", "/"))
        nearby = path.parent / written.name
        found[name] = str(nearby if not stamp(written) and stamp(nearby) else written)
    return replace(data, params=data.params | found)


def save_setup(path: Path, data: SetupData) -> None:
    write_setup(path, portable(data, path))


def portable(data: SetupData, path: Path) -> SetupData:
    """Files in or under the folder of `path` are named from there, so the folder can be shared."""
    folder = Path(os.path.normpath(path.absolute())).parent
    check_writable(path)
    lasting = {name: _kept(Path(value), path) for name, value in named_files(data).items()}
    data = replace(data, params=data.params | lasting)
    nearby = {
        name: file.relative_to(folder).as_posix()
        for name, value in named_files(data).items()
        if (file := Path(os.path.normpath(Path(value).absolute()))).is_relative_to(folder)
    }
    return replace(data, params=data.params | nearby)


def _kept(file: Path, setup: Path) -> str:
    """A file that came out of a run is copied beside the set-up, with those that it refers to."""
    if not (root := next((folder for folder in file.parents if folder in _scratch), None)):
        return str(file)
    sources = sorted(source for source in root.rglob("*") if source.is_file())
    contents = {source.relative_to(root): source.read_bytes() for source in sources}
    # Named for what it holds, so that another run's files are never taken for these.
    digest = hashlib.sha256(b"".join(contents.values())).hexdigest()
    folder = setup.absolute().with_name(f"{setup.stem}-files-{digest[:6]}")
    for name, data in contents.items():
        if not (copy := folder / name).exists():
            try:
                copy.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                problem = tr(
                    "Cannot write {folder}: {reason}.", folder=copy.parent, reason=error.strerror
                )
                raise InputError(problem) from None
            with replacing(copy) as scratch:
                scratch.write_bytes(data)
    return str(folder / file.relative_to(root))


def gather(scene: Scene) -> dict[str, dict[str, bytes]]:
    named = [name for name, value in scene.values().items() if scene.params[name].is_file(value)]
    return {name: files_of(scene, name) for name in named}


def files_of(scene: Scene, param: str) -> dict[str, bytes]:
    """The file that a parameter names, and then any that it needs, by relative paths."""
    paths = [Path(getattr(scene, param)), *scene._referenced_files(param)]
    for path in paths:
        check_readable(path)
    return dict(zip(_layout(paths), map(Path.read_bytes, paths), strict=True))


def _layout(paths: list[Path]) -> list[str]:
    """Names under which files still find each other, as "model/a.obj" and "model/maps/a.png".

    The folder that holds them all is kept, since a full path is matched by its last few steps.
    """
    if len(paths) == 1:
        return [paths[0].name]
    steps = [Path(os.path.normpath(path.absolute())).parts[1:] for path in paths]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*steps, strict=False))))
    return ["/".join(each[max(shared - 1, 0) :]) for each in steps]


def safe_name(step: str) -> str:
    """A name from a file is never allowed to lead out of its folder, or to read backward."""
    return _UNSAFE.sub("_", step).rstrip(". ")[-120:] or "_"


def unpacked(run: RunData) -> SetupData:
    """A run's set-up, pointed at copies of its files in a scratch folder."""
    copies = {param: str(unpack(named)) for param, named in run.files.items() if named}
    return replace(run.setup, params=run.setup.params | copies)


def scratch_folder() -> Path:
    """It goes when the program ends. A model in it can use no file outside it."""
    folder = Path(tempfile.mkdtemp(prefix="chalklab-"))
    fence(folder)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def unpack(named: dict[str, bytes]) -> Path:
    """Write files to a scratch folder, and return the path of the first."""
    _scratch.add(folder := scratch_folder())
    return place(folder, named)[0]


def place(folder: Path, named: dict[str, bytes]) -> list[Path]:
    paths = [folder.joinpath(*map(safe_name, name.split("/")[-_DEEPEST:])) for name in named]
    for path, data in zip(paths, named.values(), strict=True):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except (OSError, ValueError) as error:
            raise InputError(tr("Cannot unpack a file: {error}", error=error)) from None
    return paths
