"""What few visitors need, which the page fetches when it is first wanted."""

import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path

from chalklab.errors import InputError
from chalklab.text.messages import tr

#: Each, and the files that it reads. `web.site.libraries` packs them.
READERS = {"trimesh": (".stl", ".glb", ".gltf"), "openpyxl": (".xlsx", ".xlsm")}
#: Our own modules that wait to be wanted, as does all that only they import. Import one inside a
#: function, and hand that function to `Host.with_features`.
FEATURES = (
    "chalklab.formats.measurements",
    "chalklab.presenter.measurements",
    "chalklab.formats.table_files",
    "chalklab.presenter.teacher.desk",
    # Add another here.
)


def are_wanted(names: Iterable[str]) -> bool:
    """Whether any of these files is read by a library that is not here."""
    return any(
        name.lower().endswith(suffixes) and not PathFinder.find_spec(library)
        for name in names
        for library, suffixes in READERS.items()
    )


def lack_features() -> bool:
    package = Path(__file__).parents[3]
    files = (package / name.replace(".", "/") for name in FEATURES)
    return not any(file.is_dir() or any(file.parent.glob(file.name + ".py*")) for file in files)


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
        if name in FEATURES:
            problem = tr("This tool could not be downloaded. Check the connection, and try again.")
            raise InputError(problem)
