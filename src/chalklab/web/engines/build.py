"""The engines as WebAssembly: one extension module for each folder of kernels."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from chalklab.errors import UnavailableError
from chalklab.physics.kernel_cache import cache_folder, kernel_sources, read_checked, with_checksum
from chalklab.text.messages import tr

_HERE = Path(__file__).parent
#: The folder that holds the `chalklab` package.
_ROOT = _HERE.parents[2]
_HAS_KERNEL = re.compile(rb"^@(kernel|Threaded)\b", re.MULTILINE)


def build_engines() -> dict[str, bytes]:
    """Files for the worker's Python, by their paths from the folder that holds `chalklab`."""
    kept = cache_folder().with_name(f"webassembly-{_fingerprint()}")
    sizes: dict[str, int] = {}
    for path in kernel_sources():
        if _HAS_KERNEL.search(source := path.read_bytes()):
            package = ".".join(path.parent.relative_to(_ROOT).parts)
            sizes[package] = sizes.get(package, 0) + len(source)
    # The longest jobs start first, so that the processes finish together.
    packages = sorted(sizes, key=sizes.__getitem__, reverse=True)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        built = pool.map(lambda package: _extension(package, kept), packages)
        paths = (f"{package.replace('.', '/')}/_kernels.so" for package in packages)
        return dict(sorted(zip(paths, built, strict=True)))


def _fingerprint() -> str:
    """It changes with the kernels, with the files of this folder, and with the compilers."""
    digest = hashlib.sha256(f"{cache_folder().name} {sys.version_info[:2]}".encode())
    for tool in ("numba", "llvmlite", "ziglang"):
        try:
            digest.update(metadata.version(tool).encode())
        except metadata.PackageNotFoundError:
            raise UnavailableError(
                tr(
                    "Building the engines for a browser needs {tool}. Install it with: {command}",
                    tool=tool,
                    command='pip install ".[web]"',
                )
            ) from None
    for path in sorted([*_HERE.glob("*.*"), _ROOT / "chalklab/physics/compiled/webassembly.py"]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _extension(package: str, kept: Path) -> bytes:
    path = kept / f"{package}.so"
    if built := read_checked(path):
        return built
    built = _compile(package)
    with suppress(OSError):  # With nowhere to write, it is built each time.
        kept.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(with_checksum(built))
        partial.replace(path)
    return built


def _compile(package: str) -> bytes:
    # Numba's settings for debugging would change the code.
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "kernels.so")
        command = [sys.executable, "-m", "chalklab.web.engines.compiler", package, str(output)]
        # Python looks first in the folder that it starts in, so this very chalklab is compiled.
        ended = subprocess.run(
            command, cwd=_ROOT, env=settings, capture_output=True, text=True, errors="replace"
        )
        if ended.returncode:
            raise UnavailableError(
                tr(
                    "The kernels of {package} could not be compiled for a browser: {reason}",
                    package=package,
                    reason=ended.stderr.strip()[-2000:],
                )
            )
        return output.read_bytes()
