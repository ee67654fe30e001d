"""What a .gltf or .glb file holds or names: a tree of JSON, buffers of numbers, and images."""

import json
import re
import struct
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from chalklab.errors import InputError, UnavailableError, quoted
from chalklab.formats.files import decoded
from chalklab.text.messages import tr

SUFFIXES = (".glb", ".gltf")
_BUFFERS = (".bin", ".glbin", ".glbuf")
#: Such as "https://". One letter before the colon is a drive.
_ADDRESS = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+://|//|\\\\", re.IGNORECASE)


class Container:
    """`neighbour` gives the contents of a file that the model names, or None. No other is read."""

    def __init__(self, path: Path, data: bytes, neighbour: Callable[[str], bytes | None]) -> None:
        self._path, self._neighbour, self._binary = path, neighbour, b""
        if data.startswith(b"glTF"):
            version, total, length = struct.unpack_from("<3I", data, 4)
            self._check_version(version)
            if len(data) < total:
                raise InputError(tr("{path} is cut short.", path=path))
            data, self._binary = data[20 : 20 + length].rstrip(b"\0"), data[28 + length : total]
        self.tree: dict[str, Any] = json.loads(decoded(data, path))
        self._check_version(self.tree["asset"]["version"])
        self.buffer = cache(self._buffer)

    def _check_version(self, version: object) -> None:
        if str(version).partition(".")[0] != "2":
            problem = tr(
                "{path} is glTF {version}, and only glTF 2 is read. Export it again.",
                path=self._path,
                version=quoted(version),
            )
            raise InputError(problem)

    def _buffer(self, index: int) -> bytes:
        uri = self.tree["buffers"][index].get("uri")
        if uri is None:
            return self._binary
        # Any file would pass for a buffer, and would then travel inside a saved run or a link.
        if not (uri.startswith("data:") or _ADDRESS.match(uri) or uri.lower().endswith(_BUFFERS)):
            problem = tr(
                "{file} takes its numbers from {other}, which is not a .bin file.",
                file=self._path.name,
                other=quoted(uri),
            )
            raise InputError(problem)
        return self._contents(uri)

    def _contents(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return b64decode(uri.partition(",")[2])
        if _ADDRESS.match(name := unquote(uri)):
            problem = tr(
                "{file} names {address}, and nothing is fetched from a network. "
                "Export the model as one .glb file.",
                file=self._path.name,
                address=quoted(uri),
            )
            raise InputError(problem)
        # Some programs write a name with a % in it as it is.
        for each in (re.sub("(?i)^file:/*", "/", name), uri):
            if (contents := self._neighbour(each)) is not None:
                return contents
        problem = tr(
            "{file} needs {other}, which was not found. Keep the two together.",
            file=self._path.name,
            other=quoted(name),
        )
        raise InputError(problem)

    def paint(self, material: int) -> dict[str, Any]:
        """Its base colour, the texture for that, and its roughness."""
        return self.tree["materials"][material].get("pbrMetallicRoughness", {})

    def image(self, material: int) -> bytes | None:
        """The one that colours a material, still as PNG or JPEG."""
        if not (use := self.paint(material).get("baseColorTexture")):
            return None
        texture = self.tree["textures"][use["index"]]
        choices = [texture, *texture.get("extensions", {}).values()]
        image = self.tree["images"][next(each["source"] for each in choices if "source" in each)]
        if "uri" in image:
            return self._contents(image["uri"])
        view = self.tree["bufferViews"][image["bufferView"]]
        start = view.get("byteOffset", 0)
        return self.buffer(view["buffer"])[start : start + view["byteLength"]]


@contextmanager
def as_gltf(path: Path) -> Iterator[None]:
    """A tree may lack anything, or have the wrong kind of thing anywhere."""
    try:
        yield
    except (InputError, UnavailableError, ImportError, MemoryError):
        raise
    except Exception:
        raise InputError(tr("{path} is damaged, or is not a glTF model.", path=path)) from None
