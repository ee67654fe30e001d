"""Reading a model to collide with and to draw, from an OBJ, STL or glTF file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from chalklab.drawing.meshes import Array, Material, Surface
from chalklab.errors import InputError
from chalklab.formats import gltf_container
from chalklab.formats.faces import creased_normals, triangulate
from chalklab.formats.files import check_readable
from chalklab.formats.gltf import Gltf
from chalklab.formats.mtl import Finish, Library
from chalklab.formats.obj_text import Polygons, read_polygons
from chalklab.formats.referenced_files import Companions, Stamp, stamp
from chalklab.formats.stl import read_stl
from chalklab.text.messages import current_language, tr

SUFFIXES = (".obj", ".stl", *gltf_container.SUFFIXES)
_MOST_NOTES = 20


class Mesh:
    """A model, in its file's own units and axes. Its arrays are read-only.

    `vertices` are those that the faces use, in the file's order, and `triangles` index them.
    `notes` say what was left out, and `files` are the other files that were used.
    `up` is the axis that most files of its kind have upward.
    """

    def __init__(self, path: Path) -> None:
        companions = Companions(path.parent)
        model, finish = _read(path, companions)
        # STL is for printers, whose bed is the x-y plane.
        self.up = "z" if path.suffix.lower() == ".stl" else "y"
        cuts, faces = triangulate(model.points[:, :3], model.corners[:, 0], model.sides)
        if not len(cuts):
            raise InputError(tr("{path} has no faces with any area.", path=path))
        points = model.corners[cuts, 0]
        used = np.bincount(points.ravel().astype(np.intp), minlength=len(model.points)) > 0
        self.vertices: Array = _frozen(model.points[used, :3])
        self.triangles: Array = _frozen((np.cumsum(used) - 1)[points])
        self._colours = _vertex_colours(model.points[used, 3:])
        self._uv = _Indexed(model.uv, model.corners[cuts, 1].astype(np.int32))
        self._normals = _Indexed(model.normals, model.corners[cuts, 2].astype(np.int32))
        self._materials = model.materials[faces]

        self._finishes = [
            finish(model.material_names[place]) for place in np.unique(self._materials)
        ]
        self._watched = companions.watched
        self.files: list[Path] = companions.used
        self.notes: list[str] = list(dict.fromkeys(model.notes + companions.notes))
        if (more := len(self.notes) - _MOST_NOTES) > 1:
            self.notes[_MOST_NOTES:] = [tr("There are {count:,} more notes.", count=more)]

    @cached_property
    def parts(self) -> list[tuple[Surface, Material]]:
        """A surface to draw for each material, with vertices split at seams and creases."""
        normals = self._whole_normals()
        # Index -1, for a corner with no texture point, finds the row added here.
        uv = np.nan_to_num(np.vstack([self._uv.values, (0, 0)])).clip(-1e6, 1e6)
        order = np.argsort(self._materials, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(self._materials[order])) + 1)
        parts = []
        for rows, (material, scale, offset) in zip(groups, self._finishes, strict=True):
            point, spot, normal = (
                index[rows].ravel() for index in (self.triangles, self._uv.index, normals.index)
            )
            first, triangles = _distinct(point, spot + 1, normal)
            colours = None if self._colours is None else self._colours[point[first]]
            if colours is not None and np.isnan(colours).all():
                colours = None
            surface = Surface(
                _frozen(self.vertices[point[first]]),
                _frozen(triangles.reshape(-1, 3)),
                _frozen(normals.values[normal[first]]),
                _frozen(uv[spot[first]] * scale + offset) if spot.max() >= 0 else None,
                None if colours is None else _frozen(np.nan_to_num(colours, nan=1)),
            )
            if colours is not None and material.colour is None:
                material = replace(material, colour=(1.0, 1.0, 1.0))
            parts.append((surface, material))
        return parts

    def _whole_normals(self) -> "_Indexed":
        """The file's normals at unit length, and our own for triangles that lack a sound one."""
        values, index = np.vstack([self._normals.values, (0, 0, 0)]), self._normals.index
        with np.errstate(all="ignore"):
            values /= np.abs(values).max(axis=1, keepdims=True)
            values /= np.linalg.norm(values, axis=1, keepdims=True)
        lacking = np.isnan(values).any(axis=1)[index].any(axis=1)
        if lacking.any():
            ours, places = creased_normals(self.vertices, self.triangles[lacking])
            index = index.copy()
            index[lacking] = places + len(values)
            values = np.vstack([values, ours])
        return _Indexed(values, index)


@dataclass(frozen=True)
class _Indexed:
    """Rows of values, and the row for each corner of each triangle."""

    values: Array
    index: Array


def _read(path: Path, companions: Companions) -> tuple[Polygons, Callable[[str], Finish]]:
    """The faces, and what gives the material of each name. Any other suffix is taken for OBJ."""
    if path.suffix.lower() == ".stl":
        return read_stl(path), lambda name: Finish()
    if path.suffix.lower() in gltf_container.SUFFIXES:
        file = Gltf(path, companions)
        return file.polygons, file.finish
    model = read_polygons(path)
    return model, Library(path, model.libraries, companions).finish


def read_mesh(path: Path | str) -> Mesh:
    """The same Mesh comes back until the file, one that it names, or the language changes."""
    check_readable(path := Path(path))
    kept = _slot(path.absolute(), stamp(path), current_language())
    if not kept or any(stamp(file) != was for file, was in kept[0]._watched.items()):
        kept[:] = [Mesh(path.absolute())]
    return kept[0]


@lru_cache(maxsize=4)
def _slot(path: Path, version: Stamp, language: object) -> list[Mesh]:
    """Where one version of a file is kept, with its notes in one language, once it is read."""
    return []


def _frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _vertex_colours(levels: Array) -> Array | None:
    """From 0 to 1, though scanners write 0 to 255. NaN for a vertex that has none."""
    lacking = np.isnan(levels).any(axis=1)
    if lacking.all():
        return None
    levels[lacking] = np.nan
    return (levels / (255 if np.nanmax(levels) > 2 else 1)).clip(0, 1)


def _distinct(*columns: Array) -> tuple[Array, Array]:
    """Where each different row first comes, and which of those each row is."""
    kinds = columns[0].astype(np.int64)
    for column in columns[1:]:
        pairs = kinds * (int(column.max()) + 1) + column
        _, first, kinds = np.unique(pairs, return_index=True, return_inverse=True)
    return first, kinds
