"""A mesh's textures, which the page decodes before Python opens the mesh."""

import hashlib
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np

from chalklab.drawing.meshes import Array
from chalklab.errors import InputError
from chalklab.formats import gltf_container, textures
from chalklab.formats.files import decoded
from chalklab.formats.referenced_files import folded
from chalklab.web.worker.messages import Decoded, Named


class Images:
    """They go by their contents, since the same one is unpacked to many places."""

    def __init__(self) -> None:
        self._found: dict[str, Array | str] = {}

    def undecoded(self, files: Mapping[str, bytes]) -> list[Named]:
        """Of files that came together, those that a material file mentions, and a glTF's."""
        libraries = ""
        for name, contents in files.items():
            if b"newmtl" in contents[:100_000].replace(b"\0", b"").lower():
                with suppress(InputError):
                    libraries += folded(decoded(contents, name))
        images = {
            _digest(contents): _as_stored(contents)
            for name, contents in files.items()
            if folded(PurePosixPath(name).name) in libraries
            and not name.lower().endswith((".obj", ".mtl"))
        }
        images |= {_digest(image): _as_stored(image) for image in _of_gltf(files)}
        return [Named(*image) for image in images.items() if image[0] not in self._found]

    def take(self, images: Iterable[Decoded]) -> None:
        for name, width, pixels, fault in images:
            self._found[name] = fault or _rows(pixels, width)

    def read(self, contents: bytes, name: str) -> Array:
        found = self._found.get(_digest(contents), "damaged")
        if isinstance(found, str):
            raise (textures.too_large if found == "too large" else textures.damaged)(name)
        return found


def _of_gltf(files: Mapping[str, bytes]) -> Iterator[bytes]:
    """Opening the model will say what is wrong with it."""
    by_name = {_last_step(name): contents for name, contents in files.items()}

    def neighbour(model: str, name: str) -> bytes | None:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(model), name))
        return files.get(beside, by_name.get(_last_step(name)))

    for name, contents in files.items():
        if name.lower().endswith(gltf_container.SUFFIXES):
            with suppress(InputError), gltf_container.as_gltf(path := Path(name)):
                file = gltf_container.Container(path, contents, partial(neighbour, name))
                for material in range(len(file.tree.get("materials", ()))):
                    with suppress(InputError):
                        yield from filter(None, [file.image(material)])


def _last_step(name: str) -> str:
    return folded(name.replace("\\", "/").rpartition("/")[2])


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _as_stored(image: bytes) -> bytes:
    """A browser would turn a photograph upright, and a mesh's uv are for the rows as they lie."""
    is_jpeg = image.startswith(b"\xff\xd8")
    return image.replace(b"Exif\0\0", b"Skip\0\0", 1) if is_jpeg else image


def _rows(pixels: bytes, width: int) -> Array:
    return np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)[..., :3].copy()
