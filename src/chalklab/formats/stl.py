"""STL files, text or binary: bare triangles, as CAD programs write them for a 3D printer."""

import re
import warnings
from contextlib import suppress
from io import BytesIO
from math import isfinite
from pathlib import Path

import numpy as np

from chalklab.drawing.meshes import Array
from chalklab.errors import InputError, located, quoted
from chalklab.formats.files import decoded
from chalklab.formats.obj_text import Polygons, check_triangle_count, number_in
from chalklab.text.messages import tr

#: In a binary file, the bytes of the header with its count, and those of each triangle.
_HEADER, _FACET = 84, 50
#: A solid's name and a comment may hold any word, even "vertex".
_NAMES_AND_COMMENTS = re.compile(r"^[ \t]*(?:end)?solid.*|#(?!ind|inf|qnan).*", re.MULTILINE)
_VERTEX = r"\s*vertex(?:[ \t]+\S+){3}[ \t]*\n"
_WHOLE_FACET = re.compile(rf"outer\s+loop(?:{_VERTEX}){{3}}\s*end\s?loop")


def read_stl(path: Path) -> Polygons:
    data = path.read_bytes()
    count = int.from_bytes(data[80:_HEADER], "little")
    # Its length tells a binary file, since many a header starts with "solid" as text does.
    if count and 0 <= len(data) - _HEADER - count * _FACET < _FACET:
        check_triangle_count(path, count)
        corners = _corners(data[: _HEADER + count * _FACET])
    else:
        corners = _from_text(path, data)
    if not np.isfinite(corners).all():
        raise InputError(tr("{path} has places that are not finite.", path=path))
    # Each triangle lists its own corners, so those at one place are made one vertex.
    _, first, same = np.unique(corners + 0.0, axis=0, return_index=True, return_inverse=True)
    return Polygons.of_triangles(corners, first[same.ravel()].reshape(-1, 3))


def _corners(data: bytes) -> Array:
    from trimesh.exchange.stl import load_stl

    return np.array(load_stl(BytesIO(data)).get("vertices", ()), float).reshape(-1, 3)


def _from_text(path: Path, data: bytes) -> Array:
    text = ""
    with suppress(InputError):
        text = decoded(data, path).lower().replace("\ufeff", "")
    body = _NAMES_AND_COMMENTS.sub("", text).replace(",", ".").replace("−", "-")
    body = body.replace("\N{NO-BREAK SPACE}", " ")
    if not (count := len(re.findall(r"outer\s+loop", body))):
        raise InputError(tr("{path} has no triangles: it is cut short, or is not STL.", path=path))
    check_triangle_count(path, count)
    # trimesh passes over what it cannot read, so all is counted before and after.
    corners = np.empty((0, 3))
    if len(_WHOLE_FACET.findall(body)) == count and body.count("vertex") == 3 * count:
        with suppress(ValueError), warnings.catch_warnings(action="ignore"):
            plain = re.sub("normal.*", "", body)
            corners = _corners(f"solid\n{plain}\nendsolid".encode("ascii", "replace"))
    if len(corners) != 3 * count or not np.isfinite(corners).all():
        raise _fault(path, _NAMES_AND_COMMENTS.sub("", text))
    if "endsolid" not in text.rpartition("endloop")[2].replace(" ", ""):
        raise InputError(tr("{path} is cut short: it has no endsolid.", path=path))
    return corners


def _fault(path: Path, text: str) -> InputError:
    """The first line that is not as it should be."""
    corners = number = 0
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        keyword, *words = line.split() or [""]
        if keyword == "vertex":
            corners += 1
            if len(words) != 3 or not all(map(_is_finite, words)):
                problem = tr("a vertex needs 3 numbers, not {text}.", text=quoted(" ".join(words)))
                return InputError(located(path, problem, number))
        elif keyword == "endloop":
            if corners != 3:
                break
            corners = 0
    problem = tr("a facet needs 3 vertices, each on a line, between 'outer loop' and 'endloop'.")
    return InputError(located(path, problem, number))


def _is_finite(word: str) -> bool:
    try:
        return isfinite(number_in(word))
    except ValueError:
        return False
