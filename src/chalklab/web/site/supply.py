"""What the build needs from elsewhere: Node.js, the npm packages and NumPy for WebAssembly."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from chalklab.errors import UnavailableError
from chalklab.text.messages import tr
from chalklab.web.site.cache import PACKAGE, digest, folder

PAGE = PACKAGE / "web" / "page"
OLDEST_NODE = 20
_SIZES = "sizes.txt"

#: These go with the version of Pyodide in `page/package.json`.
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY_VERSION = "2.6.0rc1"
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"


def check_tools() -> None:
    """Say all that must be installed, before any work is done."""
    problems = []
    if not all(map(find_spec, ("ziglang", "fontTools", "pip"))):
        problems.append(
            tr(
                "Building the site needs the extra `web`. In chalklab's folder, run: {command}",
                command='pip install ".[web]"  (or: uv sync --extra web)',
            )
        )
    try:
        node()
        _npm()
    except UnavailableError as error:
        problems.append(str(error))
    if problems:
        raise UnavailableError("\n".join(problems))


def node() -> str:
    if not (program := shutil.which("node")):
        raise UnavailableError(
            tr(
                "Building the site needs Node.js {version} or later. Install it from {address}",
                version=OLDEST_NODE,
                address="https://nodejs.org",
            )
        )
    found = _version_of(program)
    major = found.lstrip("v").partition(".")[0]
    if not major.isdecimal() or int(major) < OLDEST_NODE:
        raise UnavailableError(
            tr(
                "Building the site needs Node.js {version} or later, and this is {found}. "
                "Install it from {address}",
                version=OLDEST_NODE,
                found=found or "?",
                address="https://nodejs.org",
            )
        )
    return program


@cache
def _version_of(program: str) -> str:
    return run([program, "--version"]).stdout.strip()


def _npm() -> str:
    if not (program := shutil.which("npm")):
        raise UnavailableError(
            tr(
                "Building the site needs npm. Install it with Node.js, from {address}",
                address="https://nodejs.org",
            )
        )
    return program


def run(command: Sequence[str | Path], cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def _download(what: str, command: Sequence[str | Path], cwd: Path) -> None:
    if (ran := run(command, cwd)).returncode:
        problem = tr(
            "Cannot download {what}. The first build needs the internet; check the connection, "
            "and try again.",
            what=what,
        )
        raise UnavailableError("\n".join([problem, *ran.stderr.strip().splitlines()[-8:]]))


def npm_folder() -> Path:
    """A folder with a `node_modules` that holds just what the lock file says."""
    lists = {name: (PAGE / name).read_bytes() for name in ("package.json", "package-lock.json")}
    home = folder("supply") / f"npm-{digest(lists, sys.platform)[:16]}"
    if home.is_dir() and not _is_whole(home):
        shutil.rmtree(home, ignore_errors=True)
    if not home.is_dir():
        with TemporaryDirectory(dir=home.parent) as scratch:
            (fresh := Path(scratch, "npm")).mkdir()
            for name, data in lists.items():
                (fresh / name).write_bytes(data)
            flags = ["--ignore-scripts", "--omit=dev", "--no-audit", "--no-fund"]
            _download(tr("the npm packages"), [_npm(), "ci", *flags], fresh)
            (fresh / _SIZES).write_text(_sizes(fresh), "utf-8")
            try:
                fresh.rename(home)
            except OSError:
                if not home.is_dir():  # Otherwise another build was quicker.
                    raise
    return home


def _sizes(home: Path) -> str:
    files = (path for path in (home / "node_modules").rglob("*") if path.is_file())
    return digest({path.relative_to(home).as_posix(): path.stat().st_size for path in files})


def _is_whole(home: Path) -> bool:
    """A crash can leave files empty, and a tool that clears caches takes some and not others."""
    try:
        return (home / _SIZES).read_bytes() == _sizes(home).encode()
    except OSError:  # The first releases kept no list.
        return (home / "node_modules" / "pyodide" / "pyodide.asm.wasm").is_file()


def pyodide_folder() -> Path:
    return npm_folder() / "node_modules" / "pyodide"


def numpy_wheel() -> Path:
    wheel = folder("supply") / f"numpy-{NUMPY_SHA256[:16]}.whl"
    if not (wheel.is_file() and hashlib.sha256(wheel.read_bytes()).hexdigest() == NUMPY_SHA256):
        with TemporaryDirectory(dir=wheel.parent) as scratch:
            wanted = Path(scratch, "requirements.txt")
            wanted.write_text(f"numpy=={NUMPY_VERSION} --hash=sha256:{NUMPY_SHA256}\n", "utf-8")
            command = [sys.executable, "-m", "pip", "download", "--require-hashes", "--no-deps"]
            target = ["--python-version", PYTHON_VERSION, "--platform", PLATFORM]
            flags = ["--only-binary=:all:", "--disable-pip-version-check", "--dest", scratch]
            _download("NumPy", [*command, *target, *flags, "-r", wanted], Path(scratch))
            next(Path(scratch).glob("*.whl")).replace(wheel)
    return wheel
