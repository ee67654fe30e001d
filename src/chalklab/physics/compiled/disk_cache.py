"""Numba's cache, made safe to lose: whatever cannot be read is compiled again."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numba
from numba.core import caching, event

from chalklab.physics import kernel_cache


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Each file ends in a checksum, since damaged machine code would load, and then crash."""

    def save(self, key: Any, data: Any) -> None:
        # The index is written first, so after a full disk it can point to another entry's file.
        super().save(key, (self._identity(key), data))

    def load(self, key: Any) -> Any:
        identity, data = super().load(key) or (None, None)
        return data if identity == self._identity(key) else None

    def _identity(self, key: Any) -> tuple[Any, ...]:
        return key, numba.__version__, self._source_stamp

    def _load_index(self) -> Any:
        return super()._load_index() if kernel_cache.read_checked(Path(self._index_path)) else {}

    def _load_data(self, name: str) -> Any:
        is_whole = kernel_cache.read_checked(Path(self._data_path(name)))
        return super()._load_data(name) if is_whole else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BinaryIO]:
        yield (contents := io.BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(kernel_cache.with_checksum(contents.getvalue()))


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        # If our folder cannot be written, Numba picks one that is not named for the sources.
        stamp = self._impl.locator.get_source_stamp(), kernel_cache.cache_folder().name
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):  # What another installation saved can fail in any way.
            return super().load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def keep_on_disk(kernel: Any) -> None:
    """With nowhere to write, a kernel is compiled in each process."""
    # The setting is global, and other code in this process may have a cache of its own.
    theirs = numba.config.CACHE_DIR
    try:
        with suppress(OSError, RuntimeError):
            numba.config.CACHE_DIR = str(kernel_cache.cache_folder())
            kernel._cache = _OptionalCache(kernel.py_func)
    finally:
        numba.config.CACHE_DIR = theirs


class _CompilerWatch(event.Listener):  # type: ignore[misc]
    def on_start(self, _: Any) -> None:
        kernel_cache.compiling += 1

    def on_end(self, _: Any) -> None:
        kernel_cache.compiling -= 1


event.register("numba:compile", _CompilerWatch())
