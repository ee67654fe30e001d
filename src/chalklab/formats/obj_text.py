"""What an OBJ file's lines say: lists of points, and faces that index them.

The text is taken a block at a time. NumPy reads a block's numbers at once where they are regular.
Where they are not, they are read one by one, which is also how a fault finds its line.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from chalklab.drawing.meshes import Array
from chalklab.errors import InputError, located, quoted
from chalklab.formats.files import read_text
from chalklab.text.messages import tr, tr_later

MOST_TRIANGLES = 2_000_000
_BLOCK = 1 << 20
#: For each list of points: the numbers that one needs, and the numbers we keep.
_POINTS = {"v": (3, 6), "vt": (1, 2), "vn": (3, 3)}
_TOO_SHORT = {
    "v": tr_later("a vertex needs {needed} or more numbers, not {found}."),
    "vt": tr_later("a texture point needs {needed} or more numbers, not {found}."),
    "vn": tr_later("a normal needs {needed} or more numbers, not {found}."),
}
_PAST_THE_END = {
    "v": tr_later("there is no vertex {index}: the file has {total:,}, counted from 1."),
    "vt": tr_later("there is no texture point {index}: the file has {total:,}, counted from 1."),
    "vn": tr_later("there is no normal {index}: the file has {total:,}, counted from 1."),
}
_BEFORE_THE_START = {
    "v": tr_later("there is no vertex {index}: {total:,} come before this line."),
    "vt": tr_later("there is no texture point {index}: {total:,} come before this line."),
    "vn": tr_later("there is no normal {index}: {total:,} come before this line."),
}
_NOTES = {
    "no face": tr_later("points, lines and curved patches are left out; only faces are read."),
    "unknown": tr_later("lines such as {keyword} are not understood."),
    "few corners": tr_later("a face with under 3 corners is left out."),
    "infinite vt": tr_later("a texture point that is not finite is left out."),
    "infinite vn": tr_later("a normal that is not finite is left out."),
    "no vt": tr_later("faces use a texture point, but there are none."),
    "no vn": tr_later("faces use a normal, but there are none."),
}
#: Groups, smoothing groups and display hints change nothing that we draw.
_IGNORED = {"g", "o", "s", "mg", "vp", "usemap", "maplib", "lod", "bevel"}
#: Older Windows programs print a failed sum as 1.#IND or 1.#QNAN, which starts no comment.
_COMMENT = re.compile(r"(?<!\d\.)#.*")
_NOT_A_NUMBER = re.compile(r"[-+]?(1\.#\w+|nan\(\w*\))", re.IGNORECASE)


@dataclass
class Polygons:
    """A model, as an OBJ file lists it. Indices count from 0, and -1 means none."""

    #: x, y, z, red, green, blue. The colour is NaN where there is none.
    points: Array
    uv: Array
    normals: Array
    #: A row of (point, uv, normal) for each corner of each face in turn.
    corners: Array
    #: For each face, its number of corners, and its place in `material_names`.
    sides: Array
    materials: Array
    material_names: list[str]
    libraries: list[str]
    notes: list[str]

    @classmethod
    def of_triangles(cls, points: Array, triangles: Array) -> "Polygons":
        """With no uv, normals or materials."""
        corners = np.full((triangles.size, 3), -1, np.int64)
        corners[:, 0] = triangles.ravel()
        sides, uv, normals = np.full(len(triangles), 3), np.empty((0, 2)), np.empty((0, 3))
        return cls(_fitted(points, 6), uv, normals, corners, sides, 0 * sides, [""], [], [])


def check_triangle_count(path: Path, count: int) -> None:
    if count > MOST_TRIANGLES:
        problem = tr(
            "{path} has more than the limit of {limit:,} triangles. "
            "Simplify it in a modelling tool first.",
            path=path,
            limit=MOST_TRIANGLES,
        )
        raise InputError(problem)


def statements(text: str) -> Iterator[list[tuple[int, str, str]]]:
    """Blocks of (line number, keyword, the rest), with continued lines joined."""
    start = number = 0
    held: list[str] = []
    while start <= len(text):
        end = text.find("\n", start + _BLOCK)
        lines = text[start:end].split("\n") if end >= 0 else [*text[start:].split("\n"), ""]
        start = end + 1 if end >= 0 else len(text) + 1
        block = []
        for line in lines:
            number += 1
            if "\\" in line and "#" not in line and line.rstrip().endswith("\\"):
                held.append(line.rstrip()[:-1])
                continue
            first = number
            if held:
                first, line, held = number - len(held), " ".join([*held, line]), []
            words = line.split(None, 1)
            if words and words[0][0] != "#":
                block.append((first, words[0].lower(), words[1] if len(words) > 1 else ""))
        yield block


def number_in(word: str) -> float:
    """Programs that follow the computer's language write decimal commas."""
    if _NOT_A_NUMBER.fullmatch(word):
        return np.nan
    return float(word.replace(",", ".").replace("−", "-").replace("_", "?"))


def read_polygons(path: Path) -> Polygons:
    reader = _Reader(path)
    for block in statements(read_text(path).replace("\ufeff", "")):
        reader.take(block)
    return reader.finish()


@dataclass
class _Rows:
    """The statements of one kind, in arrays of a block each."""

    values: list[Array] = field(default_factory=list)
    lines: list[Array] = field(default_factory=list)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows = {keyword: _Rows() for keyword in (*_POINTS, "f")}
        self.sides: list[Array] = []
        self.triangles = 0
        self.material_from_line = {0: ""}
        self.libraries: list[str] = []
        self.notes: dict[str, str] = {}

    def fault(self, line: int, problem: str) -> InputError:
        return InputError(located(self.path, problem, line))

    def note(self, line: int, kind: str, **places: str) -> None:
        """Only the first of each kind is kept."""
        if kind not in self.notes:
            self.notes[kind] = located(self.path.name, tr(_NOTES[kind], **places), line)

    def take(self, block: list[tuple[int, str, str]]) -> None:
        found: dict[str, tuple[list[int], list[str]]] = {key: ([], []) for key in self.rows}
        for line, keyword, rest in block:
            if keyword in found:
                lines, texts = found[keyword]
                lines.append(line)
                texts.append(_COMMENT.sub("", rest) if "#" in rest else rest)
            elif keyword == "usemtl":
                self.material_from_line[line] = rest.strip()
            elif keyword == "mtllib":
                self.libraries.append(rest.strip())
            elif keyword in ("l", "p", "curv", "curv2", "surf", "cstype"):
                self.note(line, "no face")
            elif keyword not in _IGNORED:
                self.note(line, "unknown", keyword=quoted(keyword))
        for keyword, (lines, texts) in found.items():
            if lines:
                rows = self.rows[keyword]
                rows.lines.append(np.array(lines))
                rows.values.append(
                    self.faces(lines, texts)
                    if keyword == "f"
                    else self.points(keyword, lines, texts)
                )

    def points(self, keyword: str, lines: list[int], texts: list[str]) -> Array:
        needed, kept = _POINTS[keyword]
        table = _table(texts, float)
        if table is None or table.shape[1] < needed or not np.isfinite(table).all():
            return np.array([self.point(keyword, *row) for row in zip(lines, texts, strict=True)])
        return _fitted(table, kept)

    def point(self, keyword: str, line: int, text: str) -> list[float]:
        needed, kept = _POINTS[keyword]
        numbers = []
        for word in text.split():
            try:
                numbers.append(number_in(word))
            except ValueError:
                raise self.fault(line, tr("{word} is not a number.", word=quoted(word))) from None
            if not -np.inf < numbers[-1] < np.inf:
                if keyword == "v":
                    raise self.fault(line, tr("{word} is not a finite number.", word=quoted(word)))
                # Modelling tools write these for faces with no area.
                self.note(line, f"infinite {keyword}")
                numbers[-1] = np.nan
        if len(numbers) < needed:
            raise self.fault(line, tr(_TOO_SHORT[keyword], needed=needed, found=len(numbers)))
        return (numbers + [np.nan] * kept)[:kept]

    def faces(self, lines: list[int], texts: list[str]) -> Array:
        """The corners as the file numbers them, with 0 for none."""
        sides = np.array([len(text.split()) for text in texts])
        self.sides.append(sides)
        self.triangles += int(np.maximum(sides - 2, 0).sum())
        check_triangle_count(self.path, self.triangles)
        if sides.min() < 3:
            self.note(lines[np.argmax(sides < 3)], "few corners")
        joined = " ".join(texts)
        table = _table(joined.replace("//", "/0/").split(), np.int64, "/")
        if table is not None and table.shape[1] <= 3:
            return np.pad(table, ((0, 0), (0, 3 - table.shape[1])))
        words = zip(np.repeat(lines, sides).tolist(), joined.split(), strict=True)
        return np.array([self.corner(*word) for word in words], np.int64).reshape(-1, 3)

    def corner(self, line: int, word: str) -> tuple[int, int, int]:
        point, uv, normal, *extra = [*word.replace("−", "-").split("/"), "", ""]
        try:
            corner = int(point), int(uv or 0), int(normal or 0)
            if len(extra) <= 2 and max(map(abs, corner)) < 2**62 and "_" not in word:
                return corner
        except ValueError:
            pass
        raise self.fault(
            line,
            tr("{word} is not a face's corner, such as 7, 7/2, 7//3 or 7/2/3.", word=quoted(word)),
        )

    def finish(self) -> Polygons:
        if not self.triangles:
            problem = tr(
                "{path} has no faces. An OBJ file lists them on lines such as 'f 1 2 3'; "
                "export the model as a polygon mesh.",
                path=self.path,
            )
            raise InputError(problem)
        faces, sides = self.rows["f"], np.concatenate(self.sides)
        corners, face_lines = np.concatenate(faces.values), np.concatenate(faces.lines)
        corner_lines = np.repeat(face_lines, sides)
        for column, keyword in enumerate(_POINTS):
            corners[:, column] = self.resolve(keyword, corners[:, column], corner_lines)
        points, uv, normals = (
            np.concatenate([np.empty((0, kept)), *self.rows[keyword].values])
            for keyword, (_, kept) in _POINTS.items()
        )
        places = {name: i for i, name in enumerate(dict.fromkeys(self.material_from_line.values()))}
        changes = np.array([places[name] for name in self.material_from_line.values()])
        materials = changes[np.searchsorted(list(self.material_from_line), face_lines) - 1]
        libraries, notes = list(dict.fromkeys(self.libraries)), list(self.notes.values())
        return Polygons(
            points, uv, normals, corners, sides, materials, list(places), libraries, notes
        )

    def resolve(self, keyword: str, written: Array, lines: Array) -> Array:
        """A positive index counts from the file's top, and a negative one back from its line."""
        listed = np.concatenate([np.empty(0, int), *self.rows[keyword].lines])
        if keyword != "v" and not len(listed):
            if written.any():
                self.note(lines[np.argmax(written != 0)], f"no {keyword}")
            return np.full(len(written), -1)
        index, back = written - 1, written < 0
        index[back] = written[back] + np.searchsorted(listed, lines[back])
        wrong = (index >= len(listed)) | ((index < 0) & (back | (keyword == "v")))
        if wrong.any():
            asked, line = written[wrong][0], lines[wrong][0]
            problem, total = _PAST_THE_END[keyword], len(listed)
            if asked < 0:
                problem, total = _BEFORE_THE_START[keyword], int(np.searchsorted(listed, line))
            raise self.fault(line, tr(problem, index=asked, total=total))
        return index


def _table(texts: list[str], kind: type, delimiter: str | None = None) -> Array | None:
    """Rows of numbers, if every row has the same number of them."""
    if not texts or not texts[0].strip():
        return None
    try:
        # Older versions of NumPy take "3.5" for the integer 3, with only a warning.
        with warnings.catch_warnings(action="error", category=DeprecationWarning):
            table: Array = np.loadtxt(texts, kind, comments=None, delimiter=delimiter, ndmin=2)
    except (ValueError, OverflowError):
        return None
    return table if len(table) == len(texts) else None


def _fitted(table: Array, columns: int) -> Array:
    """Cut to a width, or filled out to it with NaN."""
    missing = max(columns - table.shape[1], 0)
    return np.pad(table[:, :columns], ((0, 0), (0, missing)), constant_values=np.nan)
