"""Compiles one package's kernels: `python -m chalklab.web.engines.compiler PACKAGE FILE`.

It needs a process of its own, since it leaves Numba unable to run anything.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from chalklab.physics import compiled
from chalklab.physics.compiled.webassembly import entry_name
from chalklab.web.engines.gaps import called_from_python
from chalklab.web.engines.lowering import Lowering
from chalklab.web.engines.retargeting import TRIPLE, object_file
from chalklab.web.engines.wrappers import Form, extension_source, runtime_source

#: What a kernel may take from Pyodide's C library. A browser would miss others only when called.
_C_LIBRARY = re.compile(r"(a?(sin|cos|tan)h?|atan2|cbrt|exp2?|expm1|hypot|log(2|10|1p)?|pow)f?")


def compile_package(package: str, output: Path) -> None:
    lowering = Lowering()
    from chalklab.physics.compiled import native

    compiled.FOR_BROWSER = True
    # These would let this machine's Python and C call a kernel.
    native.OPTIONS.update(no_cpython_wrapper=True, no_cfunc_wrapper=True)
    from chalklab.web.engines.signatures import declared

    own = {
        kernel: signatures
        for kernel, signatures in declared().items()
        if kernel.__module__.rpartition(".")[0] == package
    }
    names = {f"{kernel.__module__}.{kernel.__name__}" for kernel in own}
    if missing := called_from_python(package) - names:
        sys.exit(f"web/engines/signatures.py must declare {', '.join(sorted(missing))}")
    kernels: dict[str, list[Form]] = {}
    for kernel, signatures in own.items():
        for arguments in signatures:
            symbol, result = lowering.lower(kernel, arguments)
            kernels.setdefault(entry_name(kernel), []).append(Form(symbol, arguments, result))
    symbols = [form.symbol for forms in kernels.values() for form in forms]
    code, needed = object_file(lowering.modules_for(symbols), symbols)
    needed -= set(re.findall(r"(\w+)\(", runtime_source()))
    if missing := {name for name in needed if not _C_LIBRARY.fullmatch(name)}:
        sys.exit(f"web/engines/runtime.c must define {', '.join(sorted(missing))}")
    output.write_bytes(_link(code, extension_source(kernels)))


def _link(code: bytes, source: str) -> bytes:
    """A side module, which is Emscripten's kind of shared library."""
    commands = (
        f"clang --target={TRIPLE} -nostdinc -fPIC -fvisibility=hidden -O2 -c wrappers.c",
        "wasm-ld -shared --experimental-pic --unresolved-symbols=import-dynamic --fatal-warnings "
        "--strip-all kernels.o wrappers.o -o linked.so",
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(code)
        Path(folder, "wrappers.c").write_text(source, encoding="utf-8")
        for command in commands:
            zig = [sys.executable, "-m", "ziglang", *command.split()]
            subprocess.run(zig, cwd=folder, check=True)
        return Path(folder, "linked.so").read_bytes()


if __name__ == "__main__":
    compile_package(sys.argv[1], Path(sys.argv[2]))
