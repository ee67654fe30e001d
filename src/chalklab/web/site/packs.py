"""Python as the browser gets it: gzipped packs, which `page/worker/packs.ts` unpacks."""

import gzip
import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from chalklab.web.engines.build import build_engines
from chalklab.web.site import fonts, gallery_index, libraries, modules
from chalklab.web.site.bytecode import compile_all
from chalklab.web.site.cache import PACKAGE, cached, digest, files_under
from chalklab.web.worker.extras import FEATURES


def python_packs(also: Sequence[str] = ()) -> dict[str, bytes]:
    """The "libraries", which seldom change, "chalklab", and two that few visits need.

    `also` names further modules to pack, with all that they import, for a test or a benchmark.
    """
    ours = package_files()
    return cached(("packs", ours, libraries.versions(), list(also)), lambda: _packs(ours, also))


def package_files() -> dict[str, bytes]:
    """All of chalklab that Python reads."""
    files = files_under(PACKAGE).items()
    apart = ("web/page/", "gallery_pictures/")
    return {f"chalklab/{path}": data for path, data in files if not path.startswith(apart)}


def _packs(ours: dict[str, bytes], also: Sequence[str]) -> dict[str, bytes]:
    with ThreadPoolExecutor() as pool:
        chosen = pool.submit(_needed, ours, also)
        engines = pool.submit(build_engines)
        made = gallery_index.worker_files() | fonts.worker_files() | engines.result()
        first, features, extras = chosen.result()
        files = first | made
    is_ours = {path: path.startswith("chalklab/") for path in files}
    return {
        "libraries": gzipped(pack({p: data for p, data in files.items() if not is_ours[p]})),
        "chalklab": gzipped(pack({p: data for p, data in files.items() if is_ours[p]})),
        "features": gzipped(pack(features)),
        "extras": gzipped(pack(extras)),
    }


def _needed(ours: dict[str, bytes], also: Sequence[str]) -> list[dict[str, bytes]]:
    """The files that every visit needs, those that our features add, and the extra libraries'."""
    files = {
        path: data
        for path, data in (libraries.library_files() | ours).items()
        if not modules.is_left_out(modules.module_of(path))
    }
    compiled = compile_all({path: data for path, data in files.items() if path.endswith(".py")})
    imports = {modules.module_of(path): each.imports for path, each in compiled.items()}
    imports |= {modules.module_of(path): [] for path in files if path.endswith(".so")}
    usual = {name: imports[name] for name in imports if name.split(".")[0] not in libraries.EXTRAS}
    first = modules.reachable(_without_features(usual), [*modules.ROOTS, *also])
    features = modules.reachable(usual, [*modules.ROOTS, *FEATURES]) - first
    extras = modules.reachable(_without_features(imports), [*modules.ROOTS, *libraries.EXTRAS])
    # Either of the last two may come without the other, so a module can be in both.
    members = first, features, extras - first
    needed: list[dict[str, bytes]] = [{}, {}, {}]
    for path, data in files.items():
        is_code = path.endswith((".py", ".so"))
        # Any other file goes if its package does.
        module = modules.module_of(path if is_code else path.rpartition("/")[0])
        entry = {f"{path}c": compiled[path].bytecode} if path in compiled else {path: data}
        for names, chosen in zip(members, needed, strict=True):
            if module in names:
                chosen |= entry
    return needed


def _without_features(imports: Mapping[str, list[str]]) -> dict[str, list[str]]:
    waiting = set(FEATURES)
    return {n: each for n, each in imports.items() if waiting.isdisjoint(modules.with_parents(n))}


def pack(files: Mapping[str, bytes]) -> bytes:
    """The length of the index, the index, and then each file."""
    paths = sorted(files)
    index = json.dumps([(path, len(files[path])) for path in paths]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def unpack(gzipped_pack: bytes) -> dict[str, bytes]:
    data = gzip.decompress(gzipped_pack)
    start = 4 + int.from_bytes(data[:4], "little")
    files = {}
    for path, size in json.loads(data[4:start]):
        files[path] = data[start : start + size]
        start += size
    return files


def gzipped(data: bytes) -> bytes:
    return cached(("gzip", digest(data)), lambda: gzip.compress(data, mtime=0))
