"""Has Numba turn kernels into LLVM's intermediate representation (IR), and stop there.

Making this machine's code from it would take most of the time. Numba has no switch for that, so
parts of it are replaced, and a process that has done so can run no kernel.
"""

import re
from typing import Any

from numba.core import codegen, cpu, registry
from numba.core.runtime import rtsys

from chalklab.physics.compiled import native

_DEFINED = re.compile(r'^define [^@]*@"([^"]+)"', re.MULTILINE)
_DECLARED = re.compile(r'^declare [^@]*@"([^"]+)"', re.MULTILINE)


class Lowering:
    """Make one before any kernel is imported."""

    def __init__(self) -> None:
        #: The text of the module that defines each function.
        self._modules: dict[str, str] = {}
        rtsys.initialize(registry.cpu_target.target_context)
        library = codegen.CPUCodeLibrary
        library.add_ir_module = lambda _, module: self._keep(str(module))
        library.finalize = lambda library: setattr(library, "_finalized", True)
        # Any new built-in function will do: it is only a key, by which one kernel finds another.
        cpu.CPUContext.get_executable = lambda *_: [].copy
        # The cache holds no IR, and must not be given these empty libraries.
        vars(native)["keep_on_disk"] = lambda kernel: None

    def _keep(self, text: str) -> None:
        for symbol in _DEFINED.findall(text):
            self._modules.setdefault(symbol, text)

    def lower(self, kernel: Any, arguments: tuple[Any, ...]) -> tuple[str, Any]:
        """The symbol of a kernel for these types, and the type that it returns."""
        kernel.compile(arguments)
        result = kernel.overloads[arguments]
        return result.fndesc.mangled_name, result.signature.return_type

    def modules_for(self, symbols: list[str]) -> list[str]:
        """The IR of these functions, and of all that they call."""
        found: dict[str, None] = {}
        waiting = list(symbols)
        while waiting:
            text = self._modules.get(waiting.pop())
            if text is not None and text not in found:
                found[text] = None
                waiting += _DECLARED.findall(text)
        return list(found)
