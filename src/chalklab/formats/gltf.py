"""glTF models: the triangles of a file's scene, each where its node puts it, and their colours.

trimesh decodes the numbers and walks the nodes. It is handed a tree with only those in it, and
buffers that are already read, so it opens nothing itself.
"""

import json
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from chalklab.drawing.meshes import Array, Material
from chalklab.errors import InputError, quoted
from chalklab.formats.files import check_readable
from chalklab.formats.gltf_container import Container, as_gltf
from chalklab.formats.mtl import Finish, lifted
from chalklab.formats.obj_text import Polygons, check_triangle_count
from chalklab.formats.referenced_files import Companions
from chalklab.formats.textures import decode_texture
from chalklab.text.messages import tr

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
#: Extensions that a file may require and still be read, since they leave its shape as it is.
_HARMLESS = ("KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quant")
_COMPRESSIONS = {"draco": "Draco", "meshopt": "meshopt"}
_PLACING = ("children", "matrix", "translation", "rotation", "scale", "mesh")


class _Piece(NamedTuple):
    """A primitive, in its place. All but `triangles` have a row for each vertex."""

    points: Array
    uv: Array
    normals: Array
    triangles: Array
    material: int | None


class Gltf:
    """`polygons` names each material by its number, for `finish`."""

    def __init__(self, path: Path, companions: Companions) -> None:
        self._path, self._companions = path, companions
        self._images: dict[bytes, Array] = {}
        with as_gltf(path), np.errstate(all="ignore"):
            self._file = Container(path, path.read_bytes(), self._neighbour)
            self._tree = self._file.tree
            self._check_extensions()
            self.polygons = self._joined(self._pieces())

    def _neighbour(self, name: str) -> bytes | None:
        if (path := self._companions.find(name, self._path)) is None:
            return None
        check_readable(path)
        if path not in self._companions.used:
            self._companions.used.append(path)
        return path.read_bytes()

    def _check_extensions(self) -> None:
        for name in self._tree.get("extensionsRequired", ()):
            for word, method in _COMPRESSIONS.items():
                if word in name:
                    problem = tr(
                        "{path} is compressed with {method}, which is not read. "
                        "Export it again with compression turned off.",
                        path=self._path,
                        method=method,
                    )
                    raise InputError(problem)
            if not name.startswith(_HARMLESS):
                raise self._needs(name)
        if "EXT_mesh_gpu_instancing" in self._tree.get("extensionsUsed", ()):
            raise self._needs("EXT_mesh_gpu_instancing")

    def _needs(self, feature: str) -> InputError:
        problem = tr(
            "{path} uses glTF's {feature}, which is not read. Export it again without that.",
            path=self._path,
            feature=quoted(feature),
        )
        return InputError(problem)

    def _pieces(self) -> list[_Piece]:
        from trimesh.exchange.gltf import load_gltf

        tree, primitives = self._plain_tree()
        if not primitives:
            return []
        buffers = {each["uri"]: self._file.buffer(int(each["uri"])) for each in tree["buffers"]}
        stream = BytesIO(json.dumps(tree).encode())
        loaded = load_gltf(stream, resolver=buffers, skip_materials=True)
        shapes = dict(zip(loaded["geometry"], primitives, strict=True))
        places, pieces, count = {loaded["base_frame"]: np.eye(4)}, [], 0
        for edge in loaded["graph"]:  # A node comes after its parent.
            place = places[edge["frame_to"]] = places[edge["frame_from"]] @ edge["matrix"]
            if name := edge.get("geometry"):
                pieces.append(self._piece(shapes[name], loaded["geometry"][name], place))
                check_triangle_count(self._path, count := count + len(pieces[-1].triangles))
        return pieces

    def _plain_tree(self) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """The tree for trimesh, and the primitives in it, in order."""
        tree, accessors = self._tree, []

        def kept(index: int) -> int:
            accessor = tree["accessors"][index]
            if "sparse" in accessor:
                raise self._needs("sparse accessors")
            if tree["bufferViews"][accessor["bufferView"]].get("byteStride", 1) <= 0:
                raise ValueError
            accessors.append(accessor)
            return len(accessors) - 1

        meshes, primitives = [], []
        for mesh in tree.get("meshes", ()):
            faces = [each for each in mesh["primitives"] if each.get("mode", _TRIANGLES) >= 4]
            if len(faces) < len(mesh["primitives"]):
                self._companions.notes.append(tr("Points and lines are left out."))
            primitives += faces
            plain = []
            for each in faces:
                # Under names with an underscore, trimesh gives the numbers as they are. Any count
                # of vertices makes a strip, whose triangles are not used.
                given = {**each["attributes"], "INDEX": each.get("indices")}
                wanted = ("NORMAL", "COLOR_0", "INDEX", self._uv_name(each))
                raw = {f"_{key}": kept(given[key]) for key in wanted if given.get(key) is not None}
                plain.append(
                    {"mode": _STRIP, "attributes": raw | {"POSITION": kept(given["POSITION"])}}
                )
            meshes.append({"primitives": plain})
        nodes = [
            {key: node[key] for key in _PLACING if key in node} for node in tree.get("nodes", ())
        ]
        for node in nodes:
            if "mesh" in node and not meshes[node["mesh"]]["primitives"]:
                del node["mesh"]
        if tree.get("skins") or tree.get("animations"):
            self._companions.notes.append(tr("Skeletons and animations are left out."))
        nodes = nodes or [{"mesh": n} for n, mesh in enumerate(meshes) if mesh["primitives"]]
        children = {child for node in nodes for child in node.get("children", ())}
        scenes = tree.get("scenes") or [{"nodes": sorted({*range(len(nodes))} - children)}]
        return {
            "buffers": [{"uri": str(n)} for n in range(len(tree.get("buffers", ())))],
            "bufferViews": tree.get("bufferViews", []),
            "accessors": accessors,
            "meshes": meshes,
            "nodes": nodes,
            "scenes": [{"nodes": scenes[tree.get("scene", 0)].get("nodes", [])}],
        }, primitives

    def _texture_use(self, primitive: dict[str, Any]) -> dict[str, Any]:
        paint = self._file.paint(primitive["material"]) if "material" in primitive else {}
        use = paint.get("baseColorTexture", {})
        return use | use.get("extensions", {}).get("KHR_texture_transform", {})

    def _uv_name(self, primitive: dict[str, Any]) -> str:
        return f"TEXCOORD_{self._texture_use(primitive).get('texCoord', 0)}"

    def _piece(self, primitive: dict[str, Any], shape: dict[str, Any], place: Array) -> _Piece:
        raw = {"_POSITION": shape["vertices"], **shape.get("vertex_attributes", {})}
        count = len(shape["vertices"])

        def rows(name: str, columns: int) -> Array:
            if (values := raw.get(f"_{name}")) is None:
                return np.full((count, columns), np.nan)
            accessor = self._tree["accessors"][primitive["attributes"][name]]
            full = np.iinfo(values.dtype).max if accessor.get("normalized") else 1
            return (values[:, :columns].astype(float) / full).reshape(count, columns)

        index = np.ravel(raw.get("_INDEX", np.arange(count))).astype(np.int64)
        if ((index < 0) | (index >= count)).any():
            raise ValueError
        triangles, turn = _triangles(index, primitive.get("mode", _TRIANGLES)), place[:3, :3]
        points = rows("POSITION", 3) @ turn.T + place[:3, 3]
        if not np.isfinite(points).all():
            raise InputError(tr("{path} has places that are not finite.", path=self._path))
        # Normals turn by the cofactors. A mirror would turn them, and the winding, inside out.
        sign = -1 if np.linalg.det(turn) < 0 else 1
        normals = sign * rows("NORMAL", 3) @ np.cross(turn.T[[1, 2, 0]], turn.T[[2, 0, 1]])
        use = self._texture_use(primitive)
        uv = (rows(self._uv_name(primitive), 2) * use.get("scale", 1)) @ [1, 1j]
        uv = uv * np.exp(-1j * use.get("rotation", 0)) + complex(*use.get("offset", (0, 0)))
        return _Piece(
            np.hstack([points, _on_screen(rows("COLOR_0", 3))]),
            np.column_stack([uv.real, 1 - uv.imag]),  # glTF counts v from the top.
            normals,
            triangles[:, ::sign],
            primitive.get("material"),
        )

    def _joined(self, pieces: list[_Piece]) -> Polygons:
        if not pieces:
            raise InputError(tr("{path} has no faces with any area.", path=self._path))
        points, uv, normals, triangles, materials = zip(*pieces, strict=True)
        starts = np.cumsum([0, *map(len, points)])
        joined = np.vstack([each + start for each, start in zip(triangles, starts, strict=False)])
        model = Polygons.of_triangles(np.vstack(points), joined)
        model.uv, model.normals = np.vstack(uv), np.vstack(normals)
        corner = joined.ravel()
        model.corners[:, 1] = np.where(np.isnan(model.uv[corner, 0]), -1, corner)
        model.corners[:, 2] = corner
        places = {material: n for n, material in enumerate(dict.fromkeys(materials))}
        model.materials = np.repeat([places[each] for each in materials], [*map(len, triangles)])
        model.material_names = ["" if each is None else str(each) for each in places]
        return model

    def finish(self, name: str) -> Finish:
        """A model is of use without its image, so a fault in that is only a note."""
        if not name:
            return Finish()
        texture, used = None, list(self._companions.used)
        try:
            with as_gltf(self._path):
                if (image := self._file.image(int(name))) is not None:
                    if image not in self._images:
                        label = tr("An image of {file}", file=self._path.name)
                        self._images[image] = decode_texture(image, label)
                    texture = self._images[image]
        except InputError as error:
            self._companions.notes.append(str(error))
            self._companions.used[:] = used
        with as_gltf(self._path):
            paint = self._file.paint(int(name))
            factor = np.nan_to_num(np.array(paint.get("baseColorFactor", (1, 1, 1))[:3], float))
            red, green, blue = _on_screen(factor).tolist()
            colour = (red, green, blue) if texture is not None else lifted((red, green, blue))
            gloss = min(1.0, max(0.0, 1 - paint.get("roughnessFactor", 1)))
        return Finish(Material(colour=colour, texture=texture, gloss=gloss))


def _triangles(index: Array, mode: int) -> Array:
    if mode == _TRIANGLES:
        return index.reshape(-1, 3)
    n = np.arange(max(len(index) - 2, 0))
    corners = (0 * n, n + 1, n + 2) if mode == _FAN else (n, n + 1 + n % 2, n + 2 - n % 2)
    return index[np.stack(corners, axis=1)]


def _on_screen(levels: Array) -> Array:
    """glTF's colours are in proportion to the light, and ours are sRGB."""
    levels = levels.clip(0, 1)
    return np.where(levels < 0.0031308, 12.92 * levels, 1.055 * levels ** (1 / 2.4) - 0.055)
