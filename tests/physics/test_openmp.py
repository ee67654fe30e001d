"""Finding OpenMP on a Mac, with stand-ins for its loader and its tools."""

import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from chalklab.physics.compiled import openmp

WANTED, HOMEBREWS = b"@rpath/libomp.dylib\0", b"/opt/homebrew/opt/libomp/lib/libomp.dylib\0"


@pytest.fixture
def mac(monkeypatch, tmp_path):
    mac = SimpleNamespace(loaded=[], tools=[], conda=tmp_path / "lib" / "libomp.dylib")
    mac.brew = tmp_path / "opt" / "libomp" / "lib" / "libomp.dylib"

    def run(command, **_):
        mac.tools.append(tool := Path(command[0]).name)
        file = Path(command[-1])
        renames = tool == "install_name_tool"
        file.write_bytes(command[2].encode() + b"\0" if renames else file.read_bytes() + b"signed")

    def load(path):
        if b"Intel" in (contents := Path(path).read_bytes()):
            raise OSError("incompatible architecture")
        mac.loaded.append(contents)

    for library in (mac.conda, mac.brew):
        library.parent.mkdir(parents=True)
    for name in ("CONDA_PREFIX", "HOMEBREW_PREFIX"):
        monkeypatch.setenv(name, str(tmp_path))
    ours = [place for place in openmp.places() if tmp_path in place.parents]
    monkeypatch.setattr(openmp, "places", lambda: ours)
    monkeypatch.setattr(openmp, "cache_folder", lambda: tmp_path / "cache" / "kernels")
    monkeypatch.setattr(openmp, "ctypes", SimpleNamespace(CDLL=load))
    monkeypatch.setattr(openmp, "_numba_has_it", lambda: False)
    monkeypatch.setattr("threadpoolctl.threadpool_info", lambda: [{"user_api": "blas"}])
    monkeypatch.setattr(subprocess, "run", run)
    return mac


def test_condas_is_loaded_as_it_is(mac):
    mac.conda.write_bytes(WANTED)
    assert openmp.load_openmp() == mac.conda
    assert (mac.loaded, mac.tools) == ([WANTED], [])


def test_a_copy_of_homebrews_is_renamed_and_signed_once(mac):
    mac.conda.write_bytes(WANTED + b"Intel")
    mac.brew.write_bytes(HOMEBREWS)
    assert openmp.load_openmp() == openmp.load_openmp() == mac.brew
    assert mac.loaded == [WANTED + b"signed"] * 2
    assert mac.tools == ["install_name_tool", "codesign"]
    assert mac.brew.read_bytes() == HOMEBREWS


def test_nothing_is_loaded_or_kept_if_a_tool_fails(mac, monkeypatch, tmp_path):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, command)

    mac.brew.write_bytes(HOMEBREWS)
    monkeypatch.setattr(subprocess, "run", fail)
    assert openmp.load_openmp() is None
    assert not mac.loaded and not list((tmp_path / "cache").rglob("*.dylib"))


def test_a_second_openmp_is_never_loaded(mac, monkeypatch):
    mac.conda.write_bytes(WANTED)
    monkeypatch.setattr("threadpoolctl.threadpool_info", lambda: [{"user_api": "openmp"}])
    assert openmp.load_openmp() is None and not mac.loaded
