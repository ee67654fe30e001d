"""Libraries that few visitors need, which the page fetches when a file first calls for one."""

import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder

from chalklab.errors import InputError
from chalklab.text.messages import tr

#: Each, and the files that it reads. `web.site.libraries` packs them.
READERS = {"trimesh": (".stl", ".glb", ".gltf"), "openpyxl": (".xlsx", ".xlsm")}


def are_wanted(names: Iterable[str]) -> bool:
    """Whether any of these files is read by a library that is not here."""
    return any(
        name.lower().endswith(suffixes) and not PathFinder.find_spec(library)
        for name in names
        for library, suffixes in READERS.items()
    )


def look_again() -> None:
    """The page has tried to fetch them. If it failed, importing one says so."""
    # Python remembers what each folder held. `invalidate_caches` needs modules that are not sent.
    sys.path_importer_cache.clear()
    if _Unfetched not in sys.meta_path:
        sys.meta_path.append(_Unfetched)


class _Unfetched:
    """The last place where Python looks for a module."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in READERS:
            problem = tr(
                "The reader for this kind of file could not be downloaded. "
                "Check the connection, reload the page, and open the file again."
            )
            raise InputError(problem)
