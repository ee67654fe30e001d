"""Writes the page's TypeScript types from the presenter's records: `python tools/page_types.py`."""

import dataclasses
import types
import typing
from pathlib import Path
from typing import Any

import numpy as np

from chalklab.drawing.marks import Mark
from chalklab.presenter.intents import Intent
from chalklab.presenter.screen import Screen
from chalklab.presenter.widgets import Widget
from chalklab.web.worker.messages import Answer, Question

FILE = Path(__file__).parents[1] / "src/chalklab/web/page/records.ts"
_UNIONS = {"Widget": Widget, "Mark": Mark, "Intent": Intent, "Question": Question, "Answer": Answer}
_SENT = [*typing.get_args(Intent), *typing.get_args(Question)]
_ROOTS = list(dict.fromkeys([Screen, *_SENT, *typing.get_args(Answer)]))
_SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", bytes: "Uint8Array"}
_HEAD = """// Written by tools/page_types.py, from the Python records of the same names.

import type { NdArray } from "./wire";
"""


def _spelled(kind: Any, records: list[type]) -> str:
    """Each record that it mentions joins `records`."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if kind is type(None):
        return "null"
    if kind in _SCALARS:
        return _SCALARS[kind]
    if origin is typing.Literal:
        return " | ".join(f'"{word}"' for word in inner)
    if origin in (types.UnionType, typing.Union):
        members = dict.fromkeys(_spelled(each, records) for each in inner)
        return next((name for name in _UNIONS if _UNIONS[name] == kind), " | ".join(members))
    if origin is tuple and inner[-1] is Ellipsis:
        return f"Array<{_spelled(inner[0], records)}>"
    if origin is tuple:
        return f"[{', '.join(_spelled(each, records) for each in inner)}]"
    if origin is np.ndarray or getattr(origin, "__name__", "") == "NDArray":
        return "NdArray"
    if kind not in records:
        records.append(kind)
    return kind.__name__


def _interface(record: Any, records: list[type]) -> str:
    hints = typing.get_type_hints(record)
    names = getattr(record, "_fields", None) or [each.name for each in dataclasses.fields(record)]
    # The page may leave out of what it sends any field that has a default.
    optional = record._field_defaults if record in _SENT else ()
    lines = [f"  {n}{'?' * (n in optional)}: {_spelled(hints[n], records)};\n" for n in names]
    name = record.__name__
    return f'export interface {name} {{\n  kind: "{name}";\n{"".join(lines)}}}\n'


def source() -> str:
    records: list[type] = list(_ROOTS)
    parts = [_interface(record, records) for record in records]  # The list grows as it is read.
    for name, union in _UNIONS.items():
        members = "".join(f"\n  | {each.__name__}" for each in typing.get_args(union))
        parts.append(f"export type {name} ={members};\n")
    return "\n".join([_HEAD, *parts])


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8")
