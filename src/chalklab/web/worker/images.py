"""A mesh's textures, which the page decodes before Python opens the mesh."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

import numpy as np

from chalklab.drawing.meshes import Array
from chalklab.errors import InputError
from chalklab.formats import textures
from chalklab.formats.files import decoded
from chalklab.formats.referenced_files import folded
from chalklab.web.worker.messages import Decoded, Named


class Images:
    """They go by their contents, since the same one is unpacked to many places."""

    def __init__(self) -> None:
        self._found: dict[str, Array | str] = {}

    def undecoded(self, files: Mapping[str, bytes]) -> list[Named]:
        """Of files that came together, those that a material file among them mentions."""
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
        return [Named(*image) for image in images.items() if image[0] not in self._found]

    def take(self, images: Iterable[Decoded]) -> None:
        for name, width, pixels, fault in images:
            self._found[name] = fault or _rows(pixels, width)

    def read(self, path: Path) -> Array:
        found = self._found.get(_digest(path.read_bytes()), "damaged")
        if isinstance(found, str):
            raise (textures.too_large if found == "too large" else textures.damaged)(path)
        return found


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def _as_stored(image: bytes) -> bytes:
    """A browser would turn a photograph upright, and a mesh's uv are for the rows as they lie."""
    is_jpeg = image.startswith(b"\xff\xd8")
    return image.replace(b"Exif\0\0", b"Skip\0\0", 1) if is_jpeg else image


def _rows(pixels: bytes, width: int) -> Array:
    return np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)[..., :3].copy()
