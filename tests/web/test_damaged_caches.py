"""What the site's build keeps is made again if it is damaged, and done without if it cannot be."""

import subprocess

import pytest

from chalklab.web.engines import build
from chalklab.web.site import cache, supply


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_damaged_engine_is_built_again(tmp_path, monkeypatch):
    builds = iter([b"first", b"second"])
    monkeypatch.setattr(build, "_compile", lambda _: next(builds))
    assert build._extension("a", tmp_path) == build._extension("a", tmp_path) == b"first"
    (tmp_path / "a.so").write_bytes(b"fir")
    assert build._extension("a", tmp_path) == b"second"


def test_a_stage_needs_nowhere_to_be_kept(home):
    home.write_text("A file is in the way.")
    assert cache.cached([1], lambda: "made") == "made"
    cache.forget_unused()


def test_damaged_packages_are_fetched_again(home, monkeypatch):
    fetched = []

    def install(command, folder):
        (package := folder / "node_modules" / "pyodide").mkdir(parents=True)
        (package / "pyodide.asm.wasm").write_text("whole")
        fetched.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(supply, "_npm", lambda: "npm")
    monkeypatch.setattr(supply, "run", install)
    (supply.pyodide_folder() / "pyodide.asm.wasm").write_text("")
    for _ in range(2):
        assert (supply.pyodide_folder() / "pyodide.asm.wasm").read_text() == "whole"
    assert len(fetched) == 2
