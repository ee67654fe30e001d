"""The declared signatures against the calls that Python makes. This needs no Node.js."""

from functools import cache
from importlib import metadata

import exercises
import numpy as np
import pytest
from numba import types
from numba.core.registry import CPUDispatcher
from numba.np.numpy_support import as_dtype

from chalklab.errors import UnavailableError
from chalklab.physics.numerics.banded import compiled_solver
from chalklab.physics.waves import tank_kernel
from chalklab.runtime.catalogue import all_scenes, find_scene
from chalklab.runtime.runner import Runner
from chalklab.runtime.setups import make
from chalklab.web.engines import build, gaps
from chalklab.web.engines.signatures import declared

NUMBERS = {types.float64: (float, int), types.int64: (int, np.integer), types.boolean: bool}
dtype_of = cache(as_dtype)


def fits(value, kind):
    if isinstance(kind, types.Array):
        like = (value.ndim, value.dtype) == (kind.ndim, dtype_of(kind.dtype))
        return like and value.flags.c_contiguous and value.flags.writeable
    if isinstance(kind, tuple | types.BaseTuple):
        return len(value) == len(kind) and all(map(fits, value, kind))
    return isinstance(value, NUMBERS[kind])


def full_name(kernel):
    return f"{kernel.__module__}.{kernel.__name__}"


def test_python_calls_kernels_just_as_they_are_declared(monkeypatch):
    signatures, used, strays = declared(), set(), set()
    call = CPUDispatcher.__call__

    def spy(kernel, *arguments):
        if kernel.__module__.startswith("chalklab"):
            fitting = [each for each in signatures.get(kernel, ()) if fits(arguments, each)]
            used.update((kernel, each) for each in fitting)
            if not fitting:
                strays.add(full_name(kernel))
        return call(kernel, *arguments)

    monkeypatch.setattr(CPUDispatcher, "__call__", spy)
    for kind in all_scenes():
        exercises.work_engine(kind)
    diagonal = np.arange(2)
    compiled_solver(diagonal, diagonal, np.ones(2), diagonal)(np.ones(2))
    monkeypatch.setattr("chalklab.physics.waves.tank.leapfrog", tank_kernel.leapfrog)
    Runner(make(find_scene("ripple-tank"), {})).step()
    Runner(make(find_scene("cloth"), {"resolution": 80, "cloths": 1}), threads=1).step()
    assert not strays
    unused = {full_name(k) for k in signatures for each in signatures[k] if (k, each) not in used}
    assert not unused


def test_the_build_finds_from_the_source_what_must_be_declared():
    packages = {name.rsplit(".", 2)[0] for name in gaps.kernel_names()}
    found = set().union(*map(gaps.called_from_python, packages))
    assert found == set(map(full_name, declared()))


def test_a_missing_compiler_is_named(monkeypatch):
    def version(name):
        if name == "ziglang":
            raise metadata.PackageNotFoundError(name)
        return "1"

    monkeypatch.setattr(metadata, "version", version)
    with pytest.raises(UnavailableError, match=r"needs ziglang.*\.\[web\]"):
        build.build_engines()
