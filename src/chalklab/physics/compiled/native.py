"""Numba, set up once for every engine.

Set NUMBA_DISABLE_JIT=1 to step through a kernel as plain Python.
"""

import os
from collections.abc import Callable
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload

from chalklab.physics.compiled.disk_cache import keep_on_disk

P = ParamSpec("P")
R = TypeVar("R")

prange = numba.prange

# GNU OpenMP's threads spin for milliseconds while they wait for each other. If another program has
# one of the cores, that makes two threads many times slower than one. This makes them sleep sooner.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")

# Only `lane_sum` lets a sum be reordered, and then within one thread, so results do not depend on
# how a loop is shared out.
OPTIONS: dict[str, Any] = {
    "nogil": True,
    "no_cfunc_wrapper": True,  # No kernel is passed to another, so that would only take time.
    "error_model": "numpy",
    "fastmath": {"contract", "nnan", "nsz"},
}
_INLINED = {"forceinline": True, "no_cpython_wrapper": True}


def _compile(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    compiled = numba.njit(**OPTIONS | options)(function)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(compiled)
    return compiled


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function on first use, and keep the result on disk."""
    return _compile(function)


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a small function into each kernel that calls it."""
    return _compile(function, **_INLINED)


def unfused(function: Callable[P, R]) -> Callable[P, R]:
    """As `inline`, but it rounds every product and allows for NaN, so it has NumPy's very bits."""
    return _compile(function, fastmath=False, **_INLINED)


def one_at_a_time() -> None:
    """Call this in a loop over records, to keep the compiler from vectorising it.

    It would gather each field from eight rows, which takes several times as long as a plain loop.
    """


@intrinsic  # type: ignore[untyped-decorator]
def _empty_assembly(typing_context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return numba.none(), emit


overload(one_at_a_time, inline="always")(lambda: lambda: _empty_assembly())


def lane_sum(total: float, term: float) -> float:
    """A step of a float64 sum that may be kept as several running totals, one to a vector lane.

    Its last bits then depend on the processor's vector width. Never sum over a `prange` with it.
    """
    return total + term


@intrinsic  # type: ignore[untyped-decorator]
def _regroupable_sum(typing_context: Any, total: Any, term: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(*arguments, flags=("reassoc", "contract"))

    return numba.float64(numba.float64, numba.float64), emit


overload(lane_sum, inline="always")(
    lambda total, term: lambda total, term: _regroupable_sum(total, term)
)


def use_widest_vectors() -> None:
    """Call this in a kernel: left alone, the compiler uses only half of the width of AVX-512."""


@intrinsic  # type: ignore[untyped-decorator]
def _width_preference(typing_context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # llvmlite's own `add` knows no attributes that have a value.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')
        return context.get_dummy_value()

    return numba.none(), emit


overload(use_widest_vectors, inline="always")(lambda: lambda: _width_preference())


class Threaded(Generic[P, R]):
    """A kernel with `prange` loops: `kernel[True](...)` shares them out, `[False]` does not."""

    def __init__(self, function: Callable[P, R]) -> None:
        # The cache tells functions apart by name, so the threaded one needs its own.
        twin = FunctionType(function.__code__, function.__globals__, function.__name__)
        twin.__qualname__ = f"{function.__qualname__}_threaded"
        self._forms = (_compile(function), _compile(cast(Callable[P, R], twin), parallel=True))
        self.__doc__ = function.__doc__

    def __getitem__(self, shared: bool) -> Callable[P, R]:
        return self._forms[shared]


def threading_layer() -> str:
    numba.get_num_threads()  # The layer is chosen when the pool starts.
    return str(numba.threading_layer())


def most_threads() -> int:
    return int(numba.config.NUMBA_NUM_THREADS)


def use_threads(threads: int | None) -> bool:
    """Set the calling thread's workers, and say whether sharing loops among them can pay."""
    count = min(threads or most_threads(), most_threads())
    # The fallback layer takes longer to start a loop than ours take to run.
    if count < 2 or threading_layer() == "workqueue":
        return False
    numba.set_num_threads(count)
    return True
