"""Keeping the linear algebra library to one thread."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@cache
def _libraries(with_scipy: bool) -> list[Any]:
    """Looked for again once SciPy is loaded, since it brings a library of its own."""
    if sys.platform == "emscripten":  # A browser's Python has no threads.
        return []
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_algebra_thread() -> Iterator[None]:
    """The linear algebra library's threads would change the last bits, and fight ours."""
    # This is done every tick, and threadpoolctl's `limit` describes every library each time.
    libraries = _libraries("scipy.linalg" in sys.modules)
    threaded = [(each, count) for each in libraries if (count := each.num_threads) != 1]
    try:
        for library, _ in threaded:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in threaded:
            library.set_num_threads(count)
