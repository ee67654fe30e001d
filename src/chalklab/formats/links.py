"""Links, as they are written after the "#". docs/files.md describes both forms.

pendulum?preset=moon&length=2     a scene, with values as on the command line
z1.eNqrVipOLS….z?step=2           a version, then JSON and files, compressed
"""

import base64
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, unquote

from chalklab.errors import InputError, quoted
from chalklab.formats.setups import SetupData
from chalklab.text.messages import tr

FORMAT = 1
#: In characters, and in bytes once unpacked.
LONGEST, LARGEST = 200_000, 4 << 20
MOST_STEPS, MOST_FILES = 200, 200
# It ends in a letter, since mail programs take a last "-" or "_" for punctuation.
_PACKED = re.compile(r"z(\d{1,6})(?:\.([^.]*)(\.z)?)?", re.ASCII)
_ADDRESS = re.compile(r"https?://[^\s/?#\"'<>\\]+(/[^\s?#\"'<>\\]*)?", re.I)


class Parts(NamedTuple):
    """A scene's id or a packed text, and the values that follow the "?"."""

    head: str
    values: dict[str, str]

    @property
    def is_packed(self) -> bool:
        return bool(re.match(r"z\d*$|z\d+\.", self.head, re.ASCII))


@dataclass(frozen=True)
class Attachment:
    """A file that a parameter names. One that is left out has no `files`, and a `digest`."""

    name: str
    #: That file and then any that it needs, by relative paths.
    files: dict[str, bytes] = field(default_factory=dict)
    digest: str = ""


@dataclass(frozen=True)
class LinkedStep:
    setup: SetupData
    #: For each parameter that names a file, its place among the attachments.
    files: dict[str, int] = field(default_factory=dict)
    title: str = ""
    question: str = ""
    hide_results: bool = False


@dataclass(frozen=True)
class Packed:
    """One set-up, or the steps of a lesson if that has a `lesson_file`, which is only a name."""

    steps: Sequence[LinkedStep]
    attachments: Sequence[Attachment] = ()
    lesson_file: str = ""
    title: str = ""
    full_screen: bool = False
    large_type: bool = False


_Record = TypeVar("_Record", Attachment, LinkedStep, Packed)


def joined(head: str, values: Mapping[str, str]) -> str:
    """
    >>> joined("projectile", {"dt": "1/240", "height": "20 ft"})
    'projectile?dt=1/240&height=20%20ft'
    """
    query = "&".join(f"{quote(name)}={quote(value, safe='/,')}" for name, value in values.items())
    return f"{head}?{query}" if query else head


def site_address(typed: str) -> str:
    """What goes before the "#", from any link to a site. It is empty if nothing was typed."""
    site = re.split("[?#]", typed.strip())[0]
    if typed.strip() and not _ADDRESS.fullmatch(site):
        raise InputError(tr("A site's address starts with https:// and has no spaces in it."))
    return site


def split(link: str) -> Parts:
    """A "+" is a space only between a number and its unit, where a form would have put it.

    >>> split("#Projectile?speed=1e+1&amp;height=20+ft")
    Parts(head='Projectile', values={'speed': '1e+1', 'height': '20 ft'})
    """
    if len(link) > LONGEST:
        raise InputError(tr("This link is longer than {limit:,} characters.", limit=LONGEST))
    link = link.strip().removeprefix("#")
    if "?" not in link and "%3f" in link.lower():  # Some apps encode all that follows the "#".
        link = unquote(link)
    head, _, query = link.partition("?")
    values: dict[str, str] = {}
    for pair in filter(None, query.replace("&amp;", "&").split("&")):
        name, equals, value = pair.partition("=")
        name = unquote(name).strip().lower()
        if not (name and equals):
            problem = tr(
                "This link may be cut short: {text} should be name=value.", text=quoted(pair)
            )
            raise InputError(problem)
        if name in values:
            raise InputError(tr("{name} is given twice.", name=name))
        values[name] = unquote(re.sub(r"(?<=[\d.])\+(?=[^\W\d]|%)", " ", value))
    return Parts("".join(unquote(head).split()), values)


def pack(packed: Packed) -> str:
    steps = [_given(step) | {"setup": step.setup.table()} for step in packed.steps]
    index = _given(packed) | {"steps": steps}
    if packed.attachments:
        index["attachments"] = [
            _given(each) | {"files": {name: len(data) for name, data in each.files.items()}}
            for each in packed.attachments
        ]
    contents = [data for each in packed.attachments for data in each.files.values()]
    body = b"".join([json.dumps(index, separators=(",", ":")).encode(), b"\n", *contents])
    letters = base64.urlsafe_b64encode(zlib.compress(body)).decode().rstrip("=")
    # Room is left for the version and a step.
    if len(body) > LARGEST or len(letters) > LONGEST - 100 or len(steps) > MOST_STEPS:
        raise InputError(tr("This is too large for a link. Save it as a file, and share that."))
    return f"z{FORMAT}.{letters}.z"


def _given(record: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if value}


def unpack(head: str) -> Packed:
    text, _, contents = _inflated(head).partition(b"\n")
    try:
        index, attachments, start = json.loads(text), [], 0
        for entry in index.pop("attachments", ()):
            files = {}
            for name, size in entry.pop("files").items():
                if not 0 <= size <= len(contents) - start:
                    raise ValueError
                files[name], start = contents[start : start + size], start + size
            attachments.append(_checked(Attachment(files=files, **entry)))
        steps = [
            _checked(LinkedStep(SetupData.from_table(step.pop("setup")), **step))
            for step in index.pop("steps")
        ]
        packed = _checked(Packed(steps, attachments, **index))
        places = [place for step in steps for place in step.files.values()]
        if (
            not all(type(place) is int and 0 <= place < len(attachments) for place in places)
            or not 1 <= len(steps) <= (MOST_STEPS if packed.lesson_file else 1)
            or sum(len(each.files) or 1 for each in attachments) > MOST_FILES
        ):
            raise ValueError
        return packed
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise damaged() from None


def _checked(record: _Record) -> _Record:
    for each in fields(record):
        kind: Any = dict if each.name == "files" else each.type
        if kind in (str, bool, dict) and type(getattr(record, each.name)) is not kind:
            raise TypeError
    return record


def _inflated(head: str) -> bytes:
    parts = _PACKED.match(head)
    if parts and int(parts[1]) > FORMAT:
        problem = tr(
            "This link was made by a newer chalklab. Reload the page while online, or upgrade "
            "chalklab, to open it."
        )
        raise InputError(problem)
    if not (parts and parts[3]):
        raise InputError(tr("This link is cut short. Copy all of it, or ask for it again."))
    inflater = zlib.decompressobj()
    try:
        squeezed = base64.b64decode(parts[2] + "=" * (-len(parts[2]) % 4), "-_", validate=True)
        body = inflater.decompress(squeezed, LARGEST + 1)
    except (ValueError, zlib.error):
        raise damaged() from None
    if len(body) > LARGEST:
        problem = tr("This link unpacks past the limit of {size} MiB.", size=LARGEST >> 20)
        raise InputError(problem)
    if not inflater.eof or int(parts[1]) < 1:
        raise damaged()
    return body


def damaged() -> InputError:
    return InputError(tr("This link is damaged. Ask for it again."))
