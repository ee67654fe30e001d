"""Writing surfaces as a Wavefront OBJ model."""

from dataclasses import replace
from pathlib import Path
from typing import TextIO

import numpy as np

from chalklab.drawing.meshes import Array, Surface
from chalklab.errors import InputError, quoted
from chalklab.formats.files import replacing
from chalklab.text.messages import tr


def y_up(surface: Surface) -> Surface:
    """One of ours, with z up, turned as modelling tools expect."""

    def turned(vectors: Array) -> Array:
        return vectors[:, [0, 2, 1]] * (1, 1, -1)

    normals = None if surface.normals is None else turned(surface.normals)
    return replace(surface, vertices=turned(surface.vertices), normals=normals)


def write_obj(path: Path | str, surfaces: dict[str, Surface]) -> None:
    """Each surface is a named object, with any normals, uv and vertex colours that it has."""
    for name, surface in surfaces.items():
        if not np.isfinite(surface.vertices).all():
            problem = tr(
                "Cannot write {path}: {name} has places that are not finite.",
                path=path,
                name=quoted(name),
            )
            raise InputError(problem)
    with (
        replacing(Path(path)) as scratch,
        scratch.open("w", encoding="utf-8", newline="\n") as file,
    ):
        file.write("# Written by chalklab\n")
        written = {"v": 0, "vt": 0, "vn": 0}
        for name, surface in surfaces.items():
            # A line break or a backslash would let the name run into the next statement.
            plain = "".join(c if c.isprintable() and c not in " \\#" else "_" for c in name)
            file.write(f"o {plain or 'surface'}\n")
            points = surface.vertices
            if surface.colours is not None:
                points = np.hstack([points, surface.colours])
            indices = []
            for keyword, rows in zip(written, (points, surface.uv, surface.normals), strict=True):
                if rows is not None:
                    _write_rows(file, keyword + " %r" * rows.shape[1], rows)
                    indices.append(surface.triangles.astype(np.int64) + written[keyword] + 1)
                    written[keyword] += len(rows)
            uv, normal = ("" if rows is None else "%d" for rows in (surface.uv, surface.normals))
            corner = f" %d/{uv}/{normal}".rstrip("/")
            _write_rows(file, "f" + corner * 3, np.stack(indices, axis=-1))


def _write_rows(file: TextIO, pattern: str, rows: Array) -> None:
    for start in range(0, len(rows), 10_000):
        block = rows[start : start + 10_000]
        file.write(f"{pattern}\n" * len(block) % tuple(block.ravel().tolist()))
