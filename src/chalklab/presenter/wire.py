"""Screens and Intents as bytes, for a front end in another process or language. No code crosses.

The bytes are the length of a JSON text (four, little-endian), that text, and then the contents of
the arrays, each starting at a multiple of 8. A record is an object with its `kind` and its fields.

>>> from_bytes(to_bytes((intents.Key("R"), intents.Open("a.toml", b"x = 1"))))
(Key(name='R', shift=False, control=False), Open(name='a.toml', contents=b'x = 1'))
"""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import lru_cache
from json.encoder import encode_basestring_ascii
from types import ModuleType
from typing import Any

import numpy as np

from chalklab.drawing import marks
from chalklab.drawing.camera import Camera, Rect
from chalklab.drawing.meshes import Material, Surface
from chalklab.drawing.orbit import OrbitCamera
from chalklab.drawing.shapes import Array
from chalklab.presenter import intents, screen, widgets

_KINDS: dict[str, Any] = {}
_FIELDS: dict[type, Sequence[str]] = {}
#: Each record's JSON, with a gap for the value of each field.
_TEMPLATES: dict[type, str] = {}
_FLOATS = frozenset((float, np.float64))


def records_of(module: ModuleType) -> list[Any]:
    """The named tuples that it declares."""
    kinds = vars(module).values()
    return [k for k in kinds if hasattr(k, "_fields") and k.__module__ == module.__name__]


def admit(*records: Any) -> None:
    """Let these named tuples or dataclasses cross too. Each goes by the name of its class."""
    for kind in records:
        assert _KINDS.setdefault(kind.__name__, kind) is kind, f"{kind.__name__} is taken."
        _FIELDS[kind] = getattr(kind, "_fields", None) or [field.name for field in fields(kind)]
        gaps = "".join(f',"{name}":%s' for name in _FIELDS[kind])
        _TEMPLATES[kind] = f'{{"kind":"{kind.__name__}"{gaps}}}'


admit(Camera, OrbitCamera, Rect, Surface, Material)
admit(*(kind for module in (marks, intents, screen, widgets) for kind in records_of(module)))


@lru_cache(maxsize=4096)
def _float(number: float) -> str:
    """Digits are slow to find, and colours and most places are the same from frame to frame."""
    text = repr(float(number) + 0.0)  # Zero loses its sign, which a cache cannot tell.
    return text if math.isfinite(number) else f'{{"kind":"float","text":"{text}"}}'


@lru_cache(maxsize=4096)
def _floats(*numbers: float) -> str:
    return f"[{','.join(map(_float, numbers))}]"


@lru_cache(maxsize=1024)
def _array_head(kind: np.dtype[Any], shape: tuple[int, ...]) -> str:
    if kind.kind not in "biuf":
        raise TypeError(f"An array of {kind} is not plain data.")
    size = kind.itemsize * math.prod(shape)
    return f'{{"kind":"array","type":"{kind.str}","shape":{list(shape)},"size":{size},"start":'


@lru_cache(maxsize=512)
def _label(label: marks.Label) -> str:
    """Most of a picture's words stay where they were."""
    corner, text, size, colour = label
    parts = _floats(*corner), encode_basestring_ascii(text), _float(size), _floats(*colour)
    return _TEMPLATES[marks.Label] % parts


class _Writers(dict[type, Callable[[Any], str]]):
    """What turns each type into JSON. Looking it up is far quicker than a chain of `isinstance`."""

    def __missing__(self, kind: type) -> Callable[[Any], str]:
        if issubclass(kind, np.generic) and np.dtype(kind).kind in "biufU":
            return lambda item: self[type(item.item())](item.item())
        for base in (str, int, float, bytes, np.ndarray):
            if issubclass(kind, base) and base in self:
                return self[base]
        raise TypeError(f"{kind.__name__} is not plain data.")


_SCALARS = _Writers(
    {
        str: encode_basestring_ascii,
        int: int.__repr__,
        float: _float,
        np.float64: _float,
        bool: {True: "true", False: "false"}.__getitem__,
        type(None): {None: "null"}.__getitem__,
    }
)


def to_bytes(value: object) -> bytes:
    """It runs on hundreds of small records in every frame, so it writes their JSON directly."""
    blob = bytearray()

    def store(contents: bytes) -> int:
        start = len(blob)
        blob.extend(contents)
        if over := len(contents) % 8:
            blob.extend(bytes(8 - over))
        return start

    def array(item: Array) -> str:
        if item.dtype.char == "e":  # Older browsers have no arrays of half precision.
            item = item.astype(np.float32)
        return f"{_array_head(item.dtype, item.shape)}{store(item.tobytes())}}}"

    def sequence(items: Sequence[Any]) -> str:
        if 1 < len(items) <= 4 and _FLOATS.issuperset(map(type, items)):
            return _floats(*items)
        return f"[{','.join([writers[type(each)](each) for each in items])}]"

    def record(item: Any) -> str:
        values = (
            item if isinstance(item, tuple) else [getattr(item, n) for n in _FIELDS[type(item)]]
        )
        return _TEMPLATES[type(item)] % tuple([writers[type(each)](each) for each in values])

    writers = _Writers(dict.fromkeys(_FIELDS, record) | _SCALARS)
    writers |= {tuple: sequence, list: sequence, np.ndarray: array, marks.Label: _label}
    writers[bytes] = lambda item: f'{{"kind":"bytes","size":{len(item)},"start":{store(item)}}}'
    try:
        text = writers[type(value)](value).encode()
    finally:
        writers.clear()  # They refer to one another, and would keep the blob until a collection.
    text += b" " * (-(len(text) + 4) % 8)
    return b"".join([len(text).to_bytes(4, "little"), text, blob])


def from_bytes(data: bytes) -> Any:
    """Lists come back as tuples."""
    end = 4 + int.from_bytes(data[:4], "little")
    blob = memoryview(data)[end:]

    def built(item: Any) -> Any:
        if isinstance(item, list):
            return tuple(map(built, item))
        if not isinstance(item, dict):
            return item
        kind = item.pop("kind")
        if kind == "float":
            return float(item["text"])
        if kind not in ("bytes", "array"):
            return _KINDS[kind](**{name: built(each) for name, each in item.items()})
        contents = blob[item["start"] : item["start"] + item["size"]]
        if kind == "bytes":
            return bytes(contents)
        return np.frombuffer(contents, item["type"]).reshape(item["shape"])

    return built(json.loads(data[4:end]))
