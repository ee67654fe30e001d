"""Run files: a zip of JSON and .npy arrays. Reading one needs no solver, and runs no code."""

import io
import json
import math
import zipfile
import zlib
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalklab.errors import InputError, located
from chalklab.formats.files import LARGEST, check_readable, replacing
from chalklab.formats.setups import SetupData, check_format
from chalklab.text.messages import tr

FORMAT = 1
_INDEX = "run.json"
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError
_MALFORMED = KeyError, TypeError, ValueError, AttributeError, OverflowError


class Event(NamedTuple):
    name: str
    time: float


class Command(NamedTuple):
    """One thing that the user did, once `tick` ticks had run: an input, or else a live edit.

    An input is a key or a mouse action by name, with the pointer `at` a place in the world.
    A `legacy` one is from a file with no count of "legacy_commands", and edits by the rules of the
    releases that wrote such files. New input cuts off the future, so those come first in any log.
    """

    tick: int
    input: str | None = None
    at: tuple[float, ...] = (0.0, 0.0)
    changes: dict[str, Any] | None = None
    legacy: bool = False


@dataclass(frozen=True)
class RunData:
    setup: SetupData
    commands: list[Command]
    events: list[Event]
    units: dict[str, str]
    final: dict[str, Any]
    series: dict[str, NDArray[Any]]
    state: dict[str, NDArray[Any]]
    failure: str | None
    #: For each parameter that names a file: that file and then any it needs, by relative paths.
    files: dict[str, dict[str, bytes]] = field(default_factory=dict)
    #: The event that ended it, if one did.
    stopped_by: str | None = None


def json_ready(value: Any) -> Any:
    """JSON has no arrays, and no NaN."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {name: json_ready(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def write_run(path: Path, run: RunData) -> None:
    index = {
        "format": FORMAT,
        "setup": run.setup.table(),
        "commands": [
            {"tick": each.tick, "input": each.input, "at": each.at, "changes": each.changes}
            for each in run.commands
        ],
        "legacy_commands": sum(command.legacy for command in run.commands),
        "events": [event._asdict() for event in run.events],
        "units": run.units,
        "final": run.final,
        "series": list(run.series),
        "state": list(run.state),
        "failure": run.failure,
        "stopped_by": run.stopped_by,
        "files": {param: list(named) for param, named in run.files.items()},
    }
    text = json.dumps(json_ready(index), indent=1)
    arrays = [*run.series.values(), *run.state.values()]
    contents = [data for named in run.files.values() for data in named.values()]
    if len(text) + sum(map(len, contents)) + sum(a.nbytes + 256 for a in arrays) > LARGEST:
        problem = tr("{path} would unpack past the limit of 1 GiB. Record fewer rows.", path=path)
        raise InputError(problem)
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, text)
        for number, data in enumerate(contents):
            archive.writestr(f"files/{number}", data)
        for group, named in (("series", run.series), ("state", run.state)):
            # By number, since a readout's name need not be a safe file name.
            for number, array in enumerate(named.values()):
                with archive.open(f"{group}/{number}.npy", "w") as member:
                    np.save(member, np.ascontiguousarray(array), allow_pickle=False)


def read_run(path: Path) -> RunData:
    check_readable(path)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                raise InputError(tr("It unpacks past the limit of 1 GiB."))
            return _unpack(archive)
    except InputError as error:
        raise InputError(located(path, error)) from None
    except _DAMAGE as error:
        raise InputError(
            tr("{path} is damaged or cut short, or is not a run ({error}).", path=path, error=error)
        ) from None
    except _MALFORMED as error:
        problem = tr(
            "{path} is damaged: a part is missing or malformed ({error}).", path=path, error=error
        )
        raise InputError(problem) from None


def attached_files(run: BinaryIO) -> list[dict[str, bytes]]:
    """Only its meshes and such, if they can be read. `read_run` says what is wrong with it."""
    try:
        with zipfile.ZipFile(run) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST:
                return []
            return list(_files(archive, json.loads(_member(archive, _INDEX))).values())
    except (*_DAMAGE, *_MALFORMED):
        return []


def _files(archive: zipfile.ZipFile, index: dict[str, Any]) -> dict[str, dict[str, bytes]]:
    numbers = count()
    return {
        str(param): {str(name): _member(archive, f"files/{next(numbers)}") for name in names}
        for param, names in index.get("files", {}).items()
    }


def _unpack(archive: zipfile.ZipFile) -> RunData:
    index = json.loads(_member(archive, _INDEX))
    check_format(index.get("format"), FORMAT)
    series, state = (
        {
            str(name): _array(_member(archive, f"{group}/{number}.npy"))
            for number, name in enumerate(index[group])
        }
        for group in ("series", "state")
    )
    rows = len(series["time"])
    if any(len(column) != rows for column in series.values()):
        raise ValueError(tr("its columns differ in length"))
    final = {
        name: np.array(value, float) if isinstance(value, list) else value
        for name, value in index["final"].items()
    }
    if not 0 <= final["time"] < math.inf:
        raise ValueError(tr("its end time is impossible"))
    legacy = index.get("legacy_commands", math.inf)
    return RunData(
        files=_files(archive, index),
        setup=SetupData.from_table(index["setup"]),
        commands=[_command(n < legacy, **entry) for n, entry in enumerate(index["commands"])],
        events=[Event(str(entry["name"]), float(entry["time"])) for entry in index["events"]],
        units={name: str(index["units"][name]) for name in (*series, *final)},
        final=final,
        series=series,
        state=state,
        failure=index["failure"] and str(index["failure"]),
        stopped_by=index.get("stopped_by") and str(index["stopped_by"]),
    )


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # Never more than it claims to hold.
        return member.read(archive.getinfo(name).file_size + 1)


def _command(legacy: bool, tick: Any, input: Any, at: Any, changes: Any) -> Command:
    place = tuple(map(float, at))
    if len(place) not in (2, 3) or not all(map(math.isfinite, place)):
        raise ValueError(tr("a command has no place"))
    return Command(int(tick), input and str(input), place, changes and dict(changes), legacy)


def _array(data: bytes) -> NDArray[Any]:
    """Unlike `np.load`, this believes the bytes that are there and not the size in the header."""
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, by_column, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.kind not in "biufU":
        raise ValueError(tr("it holds something other than numbers and text"))
    flat = np.frombuffer(data, dtype, offset=stream.tell())
    return flat.reshape(shape, order="F" if by_column else "C").copy()
