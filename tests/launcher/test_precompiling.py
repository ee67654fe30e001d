"""The real background process, with a stand-in for the compiling that would take minutes."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import chalklab
from chalklab.launcher import precompiler, precompiling, window
from chalklab.physics import kernel_cache

STAND_IN = """
import os, pathlib, sys, time
from chalklab.launcher import precompiler

def rehearse(threads):
    folder = pathlib.Path(os.environ["NUMBA_CACHE_DIR"])
    print("noise"), print("noise", file=sys.stderr)
    priority = os.nice(0) if hasattr(os, "nice") else 19
    with (folder / "log").open("a") as log:
        print(threads, priority, "numpy" in sys.modules, file=log)
    while not (folder / "finish").exists():
        time.sleep(0.01)

precompiler.rehearse = rehearse
precompiler.main()
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("CHALKLAB_PRECOMPILE")
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(kernel_cache, "cache_folder", kernel_cache.cache_folder.__wrapped__)
    monkeypatch.setattr(precompiling, "COMMAND", [sys.executable, "-c", STAND_IN])
    return tmp_path


def log_of(cache, lines=1):
    deadline, log = time.monotonic() + 120, cache / "log"
    while not log.exists() or log.read_text().count("\n") < lines:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return log.read_text().splitlines()


def is_started(threads=None):
    with precompiling.precompiling(threads) as process:
        return process is not None


def test_it_works_once_in_silence_and_at_the_lowest_priority(cache, capfd):
    (cache / "finish").touch()
    with precompiling.precompiling(3) as process:
        assert process.wait(120) == 0
    assert log_of(cache) == ["3 19 False"]
    assert capfd.readouterr() == ("", "")
    assert not is_started(3)


def test_what_is_done_is_done_for_one_installation(cache, monkeypatch):
    (source := cache / "kernel.py").touch()
    (numba := cache / "numba.py").touch()
    monkeypatch.setattr(kernel_cache, "kernel_sources", lambda: [source])
    monkeypatch.setattr(precompiling, "find_spec", lambda _: SimpleNamespace(origin=str(numba)))
    markers = {precompiling.done_marker(threads) for threads in (None, None, 1)}
    for file in (source, numba):
        os.utime(file, (1e9, 1e9))
        markers.add(precompiling.done_marker(None))
    assert len(markers) == 4


def test_a_second_window_waits_and_takes_over_when_the_first_is_closed(cache):
    one = precompiling.precompiling(None)
    first = one.__enter__()
    try:
        log_of(cache)
        with precompiling.precompiling(None) as second:
            time.sleep(0.5)
            assert len(log_of(cache)) == 1
            one.__exit__(None, None, None)
            first.wait(120)
            assert not precompiling.done_marker(None).exists()
            log_of(cache, lines=2)
            (cache / "finish").touch()
            assert second.wait(120) == 0
    finally:
        first.kill()
    assert not is_started()


def test_it_ends_if_the_app_dies(cache):
    with precompiling.precompiling(None) as process:
        log_of(cache)
        process.stdin.close()  # All that the system does for an app that has crashed.
        assert process.wait(120) == 0
    assert not precompiling.done_marker(None).exists()


@pytest.mark.parametrize("setting", ["CHALKLAB_PRECOMPILE=0", "NUMBA_DISABLE_JIT=1"])
def test_it_can_be_turned_off(cache, monkeypatch, setting):
    assert is_started()
    monkeypatch.setenv(*setting.split("="))
    assert not is_started()


def test_with_nowhere_to_keep_the_result_nothing_starts(cache):
    (cache / "chalklab").write_text("A file is in the folder's way.")
    assert not is_started()


def test_an_open_window_has_it_running(cache):
    seen = []
    presenter = SimpleNamespace(shell=SimpleNamespace(host=SimpleNamespace(threads=2)))
    window.run_window(SimpleNamespace(run=lambda _: seen.extend(log_of(cache))), presenter)
    assert seen == ["2 19 False"]


def test_asking_whether_it_is_needed_does_not_import_numba():
    program = (
        "import sys; from chalklab.launcher.precompiling import done_marker; done_marker(None);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_balls_come_first_and_one_failure_stops_no_other(monkeypatch):
    tried = []

    def start(name, threads, **arguments):
        tried.append((name, arguments))
        raise RuntimeError

    monkeypatch.setattr(chalklab, "start", start)
    precompiler.rehearse(None)
    assert tried[0] == ("sandbox", {})
    assert ("solar-system", {"preset": "cloud"}) in tried
    assert ("sandbox", {"preset": "whip", "method": "verlet"}) in tried
    assert "pendulum" not in dict(tried)


def test_the_crowds_are_large_enough_to_be_shared_among_threads():
    from chalklab.opening import resolve
    from chalklab.physics.cloth.solver import WORTH_SHARING
    from chalklab.physics.collisions.balls.solver import FEWEST_FOR_THREADS

    balls, cloth = (
        resolve(name, {key: given[key] for key in given.keys() - {"preset"}}, given["preset"]).scene
        for name, given in precompiler.CROWDS
    )
    assert balls.count >= FEWEST_FOR_THREADS
    assert cloth.cloths * cloth.resolution**2 >= WORTH_SHARING
