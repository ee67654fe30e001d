"""The files that links name. A small one goes in the link, and a large one is known by a digest."""

import hashlib
import zlib
from pathlib import Path

from chalklab.authoring.scene import Scene
from chalklab.errors import InputError
from chalklab.formats.links import Attachment
from chalklab.formats.referenced_files import Stamp, stamp
from chalklab.runtime.attachments import files_of, safe_name, unpack
from chalklab.text.messages import tr

#: The most that one parameter's files may add to a link: bytes once compressed, and files.
SMALL, _FEW = 16_000, 20
#: Nothing larger is worth trying to compress.
_HOPELESS = 25 * SMALL


class LinkedFiles:
    def __init__(self) -> None:
        #: A link is made after every edit, so a file is read again only when it has changed.
        self._attached: dict[tuple[tuple[Path, Stamp], ...], Attachment] = {}
        self._unpacked: dict[tuple[tuple[str, bytes], ...], Path] = {}
        #: What has been left out of links here, by its digest.
        self.held: dict[str, Path] = {}

    def attach(self, scene: Scene, param: str) -> Attachment:
        path = Path(getattr(scene, param))
        stamps = tuple((each, stamp(each)) for each in (path, *scene._referenced_files(param)))
        if stamps not in self._attached:
            files = files_of(scene, param)
            if _is_small(files):
                self._attached[stamps] = Attachment(path.name, files)
            else:
                # Of the one file alone, so that it is found whatever was opened along with it.
                digest = hashlib.sha256(next(iter(files.values()))).hexdigest()[:16]
                self._attached[stamps] = Attachment(path.name, digest=digest)
                self.hold(digest, path, files)
        return self._attached[stamps]

    def hold(self, digest: str, path: Path, files: dict[str, bytes]) -> None:
        self.held[digest] = path

    def find(self, attachment: Attachment) -> Path:
        if contents := tuple(attachment.files.items()):
            if contents not in self._unpacked:
                self._unpacked[contents] = unpack(attachment.files)
            return self._unpacked[contents]
        if (path := self.held.get(attachment.digest)) and path.is_file():
            return path
        problem = tr(
            "This link needs {file}, which was too large to go in it. "
            "Open that file here, and then follow the link again.",
            file=safe_name(attachment.name),
        )
        raise InputError(problem)


def _is_small(files: dict[str, bytes]) -> bool:
    if len(files) > _FEW or sum(map(len, files.values())) > _HOPELESS:
        return False
    return len(zlib.compress(b"".join(files.values()))) <= SMALL
