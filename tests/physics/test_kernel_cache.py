"""The cache of kernels only saves time: whatever befalls it, a kernel gives its answer."""

import errno
import runpy
from types import SimpleNamespace

import numba
import pytest
from numba.core import caching

from chalklab.physics import kernel_cache
from chalklab.physics.compiled import kernel

SOURCE = """
from numba.extending import overload

def probe(): ...

@overload(probe)
def _while_compiling():
    watch()
    return lambda: None

def double(x):
    return 2 * x

def watched(x):
    probe()
    return x
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """`start` declares a kernel afresh, as a new process does."""
    (source := tmp_path / "tiny.py").write_text(SOURCE)
    cache = SimpleNamespace(folder=tmp_path / "cache" / "kernels-1", seen=[])
    names = {"watch": lambda: cache.seen.append(kernel_cache.compiling)}
    monkeypatch.setattr(kernel_cache, "cache_folder", lambda: cache.folder)
    monkeypatch.syspath_prepend(tmp_path)
    cache.start = lambda name="double": kernel(runpy.run_path(str(source), names, "numba")[name])
    return cache


def loads(cache, value=21):
    """Whether the right answer came from the cache."""
    double = cache.start()
    answer = double(value)
    assert (answer, type(answer)) == (2 * value, type(value))
    return bool(double.stats.cache_hits)


def flipped(data):
    middle = len(data) // 4
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_and_mended(cache, suffix):
    assert not loads(cache)
    (path,) = cache.folder.rglob(f"*.{suffix}")
    for damage in (lambda _: b"", lambda data: data[:-40], lambda data: data[::-1], flipped):
        path.write_bytes(damage(path.read_bytes()))
        assert not loads(cache)
        assert loads(cache)


def refuse(number):
    def fail(*_):
        raise OSError(number, "refused")

    return fail


def test_a_full_disk_leaves_no_entry_that_points_to_another_kernel(cache, monkeypatch):
    assert not loads(cache, 21)
    next(cache.folder.rglob("*.nbi")).unlink()
    with monkeypatch.context() as full:
        full.setattr(caching.IndexDataCacheFile, "_save_data", refuse(errno.ENOSPC))
        assert not loads(cache, 1.25)
    assert not loads(cache, 1.25)
    assert loads(cache, 1.25)


def test_a_kernel_runs_when_no_folder_can_be_written(cache, monkeypatch):
    monkeypatch.setattr(caching.tempfile, "TemporaryFile", lambda dir: refuse(errno.EROFS)())
    assert not loads(cache)
    assert not loads(cache)


def test_a_folder_that_turns_into_a_file_stops_nothing(cache):
    double = cache.start()
    (inner,) = cache.folder.iterdir()
    inner.rmdir()
    inner.write_text("in the way")
    assert double(4) == 8


def test_the_folder_that_serves_instead_notices_an_edit_to_any_kernel(cache):
    cache.folder.parent.write_text("in the way")
    assert not loads(cache)
    assert loads(cache)
    cache.folder = cache.folder.with_name("kernels-2")
    assert not loads(cache)


def test_compiling_is_told_apart_from_loading(cache):
    assert cache.start("watched")(1) == 1
    assert cache.seen and all(cache.seen) and kernel_cache.compiling == 0
    with pytest.raises(numba.TypingError):
        cache.start()({})
    assert kernel_cache.compiling == 0
    assert not loads(cache)
    with numba.core.event.install_recorder("numba:compile") as events:
        assert loads(cache)
    assert not events.buffer
