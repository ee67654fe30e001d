"""Kernels in a browser, where they come ready made, and there is one thread.

Each folder of kernels has an extension module beside them, which `chalklab.web.engines` builds. A
kernel's Python is never run in its place, since a tick would take most of a minute.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

#: The name of the extension module in each folder.
EXTENSION = "_kernels"


def entry_name(function: Callable[..., Any]) -> str:
    """What the extension module calls a kernel, such as `ropes.prepare`."""
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


def _for_kernels_only(*arguments: Any, **named: Any) -> NoReturn:
    raise TypeError("Only kernels can call this, unless web.engines.signatures declares it.")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    extension = import_module(f"{function.__module__.rpartition('.')[0]}.{EXTENSION}")
    return getattr(extension, entry_name(function), _for_kernels_only)


def inline(function: Callable[P, R]) -> Callable[P, R]:
    return _for_kernels_only


unfused = inline
prange = one_at_a_time = lane_sum = use_widest_vectors = _for_kernels_only
gather = load = scatter = store = _for_kernels_only


class Threaded(Generic[P, R]):
    def __init__(self, function: Callable[P, R]) -> None:
        self._kernel = kernel(function)

    def __getitem__(self, shared: bool) -> Callable[P, R]:
        return self._kernel


def threading_layer() -> str:
    return "none"


def most_threads() -> int:
    return 1


def use_threads(threads: int | None) -> bool:
    return False
