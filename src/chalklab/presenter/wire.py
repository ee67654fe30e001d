"""Screens and Intents as bytes, for a front end in another process or language. No code crosses.

The bytes are the length of a JSON text (four, little-endian), that text, and then the contents of
the arrays, each starting at a multiple of 8. A record is an object with its `kind` and its fields.

>>> from_bytes(to_bytes((intents.Key("R"), intents.Open("a.toml", b"x = 1"))))
(Key(name='R', shift=False, control=False), Open(name='a.toml', contents=b'x = 1'))
"""

import json
import math
from collections.abc import Sequence
from dataclasses import fields
from types import ModuleType
from typing import Any

import numpy as np

from chalklab.drawing import marks
from chalklab.drawing.camera import Camera, Rect
from chalklab.drawing.meshes import Material, Surface
from chalklab.drawing.orbit import OrbitCamera
from chalklab.presenter import intents, screen, widgets

_KINDS: dict[str, Any] = {}
_FIELDS: dict[type, Sequence[str]] = {}


def records_of(module: ModuleType) -> list[Any]:
    """The named tuples that it declares."""
    kinds = vars(module).values()
    return [k for k in kinds if hasattr(k, "_fields") and k.__module__ == module.__name__]


def admit(*records: Any) -> None:
    """Let these named tuples or dataclasses cross too. Each goes by the name of its class."""
    for kind in records:
        assert _KINDS.setdefault(kind.__name__, kind) is kind, f"{kind.__name__} is taken."
        _FIELDS[kind] = getattr(kind, "_fields", None) or [field.name for field in fields(kind)]


admit(Camera, OrbitCamera, Rect, Surface, Material)
admit(*(kind for module in (marks, intents, screen, widgets) for kind in records_of(module)))


def to_bytes(value: object) -> bytes:
    blob = bytearray()

    def stored(contents: bytes) -> dict[str, int]:
        blob.extend(bytes(-len(blob) % 8))
        blob.extend(contents)
        return {"start": len(blob) - len(contents), "size": len(contents)}

    def plain(item: Any) -> Any:
        if isinstance(item, np.generic):
            item = item.item()
        if isinstance(item, float) and not math.isfinite(item):
            return {"kind": "float", "text": repr(item)}
        if item is None or isinstance(item, str | int | float):
            return item
        if names := _FIELDS.get(type(item)):
            return {"kind": type(item).__name__} | {n: plain(getattr(item, n)) for n in names}
        if type(item) in (tuple, list):
            return [plain(each) for each in item]
        if isinstance(item, bytes):
            return {"kind": "bytes"} | stored(item)
        if isinstance(item, np.ndarray) and item.dtype.kind in "biuf":
            array = {"kind": "array", "type": item.dtype.str, "shape": item.shape}
            return array | stored(item.tobytes())
        raise TypeError(f"{type(item).__name__} is not plain data.")

    text = json.dumps(plain(value), separators=(",", ":")).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return len(text).to_bytes(4, "little") + text + blob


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
