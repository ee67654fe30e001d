"""Optimises Numba's IR for wasm32 with 128-bit vectors, and makes an object file of it."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

TRIPLE = "wasm32-unknown-emscripten"

#: Safari 16.4, Chrome 112 and Firefox 115 have all of these.
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"

_TARGET_LINE = re.compile(r"^target (triple|datalayout).*$", re.MULTILINE)
#: An exception that Numba has pickled. It names a path on this machine, which no site should.
_PICKLE = re.compile(r'^(@"\.const\.picklebuf[^"]*" = [a-z_ ]+\{[^}]*\}).*$', re.MULTILINE)


def target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="generic", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )


def object_file(modules: list[str], entries: Collection[str]) -> tuple[bytes, set[str]]:
    """One object that offers the `entries`, and the names of the functions that it still needs."""
    machine = target_machine()
    whole = _parse("", machine)
    for text in modules:
        # The linker would drop a `linkonce` function that no earlier module has asked for.
        whole.link_in(_parse(text.replace("linkonce_odr", "weak_odr"), machine))
    # Numba's pass knows reference counting by its calls, so it goes before they are inlined.
    _optimise(whole, entries, machine, last=False)
    counting = Path(__file__).with_name("reference_counts.ll").read_text(encoding="utf-8")
    whole.link_in(_parse(counting, machine))
    _optimise(whole, entries, machine, last=True)
    for symbol in entries:
        whole.get_function(symbol).visibility = "hidden"
    needed = {function.name for function in whole.functions if function.is_declaration}
    return machine.emit_object(whole), {name for name in needed if not name.startswith("llvm.")}


def _parse(text: str, machine: Any) -> Any:
    text = _PICKLE.sub(r"\1 zeroinitializer", _TARGET_LINE.sub("", text))
    header = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    return llvm.parse_assembly(header + text)


def _optimise(module: Any, entries: Collection[str], machine: Any, last: bool) -> None:
    for value in (*module.functions, *module.global_variables):
        if not (value.is_declaration or value.name in entries or value.name.startswith("llvm.")):
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3 if last else 2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = last
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    if not last:
        passes.add_refprune_pass()
    passes.run(module, builder)
