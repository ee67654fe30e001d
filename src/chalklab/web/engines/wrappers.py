"""Writes the C that lets Python call kernels. It hands them NumPy's own memory, with no copy.

Numba's functions take a place for the result, a place for an exception, and then their arguments
laid flat: a tuple as its items, and an array as its owner, parent, item count, item size, data,
shape and strides.
"""

from pathlib import Path
from typing import Any, NamedTuple

from numba import types
from numba.np.numpy_support import as_dtype

from chalklab.physics.compiled.webassembly import EXTENSION


class Form(NamedTuple):
    """A kernel, compiled for one signature."""

    symbol: str
    arguments: tuple[Any, ...]
    result: Any


#: For each kind of number: its type in C, what reads it from Python, and its `Py_BuildValue` code.
_NUMBERS = {
    types.float64: ("double", "PyFloat_AsDouble", "d"),
    types.int64: ("int64", "PyLong_AsLongLong", "L"),
    types.boolean: ("signed char", "PyObject_IsTrue", None),
}


def runtime_source() -> str:
    return Path(__file__).with_name("runtime.c").read_text(encoding="utf-8")


def extension_source(kernels: dict[str, list[Form]]) -> str:
    """A whole extension module, with a function of each name."""
    parts, methods = [runtime_source()], []
    for number, (name, forms) in enumerate(kernels.items()):
        calls = [_Call(f"kernel_{number}_{index}", form) for index, form in enumerate(forms)]
        parts += [call.prototype() for call in calls]
        parts.append(f"static Object *call_{number}(Object *module, Object **given, long count) {{")
        parts += [call.attempt(name) for call in calls]
        parts.append(f'  return no_signature("{name}");\n}}')
        methods.append(f'{{"{name}", call_{number}, FAST_CALL}}')
    parts += [
        f"static Method methods[] = {{{', '.join(methods)}, {{NULL}}}};",
        f'static Module module = {{{{1}}, .name = "{EXTENSION}", .methods = methods}};',
        '__attribute__((visibility("default")))',
        f"Object *PyInit_{EXTENSION}(void) {{ return start_module(&module); }}",
    ]
    return "\n".join(parts)


class _Call:
    """Reads Python's arguments for one form, and calls it if they fit."""

    def __init__(self, function: str, form: Form) -> None:
        self._function, self._form = function, form
        self._steps = [f"if (count != {len(form.arguments)}) break;"]
        #: The C type and the value of each flat argument.
        self._flat = [("void *", "&result"), ("void *", "&exception")]
        for index, kind in enumerate(form.arguments):
            self._read(kind, f"given[{index}]")

    def _read(self, kind: Any, source: str) -> None:
        name = f"value_{len(self._steps)}"
        if isinstance(kind, types.Array):
            dtype = _dtype(kind)
            self._steps += [
                f"Array *{name} = (Array *){source};",
                f"if (!is_array(&{name}->head, {kind.ndim}, '{dtype.kind}', {dtype.itemsize}))",
                "  break;",
            ]
            self._flat += [("void *", "NULL"), ("void *", "NULL"), ("int64", f"item_count({name})")]
            self._flat += [("int64", str(dtype.itemsize)), ("void *", f"{name}->data")]
            for field in ("shape", "strides"):
                self._flat += [("int64", f"{name}->{field}[{axis}]") for axis in range(kind.ndim)]
        elif isinstance(kind, types.BaseTuple):
            self._steps.append(f"if (PyTuple_Size({source}) != {len(kind)}) break;")
            for index, item in enumerate(kind):
                self._read(item, f"PyTuple_GetItem({source}, {index})")
        else:
            c_type, reader, _ = _NUMBERS[kind]
            self._steps += [
                f"{c_type} {name} = {reader}({source});",
                f"if ({name} == -1 && PyErr_Occurred()) break;",
            ]
            self._flat.append((c_type, name))

    def prototype(self) -> str:
        c_types = ", ".join(c_type for c_type, _ in self._flat)
        return f'int {self._function}({c_types}) __asm__("{self._form.symbol}");'

    def attempt(self, name: str) -> str:
        values = ", ".join(value for _, value in self._flat)
        steps = [
            *self._steps,
            f"{_c_type(self._form.result)} result;",
            "void *exception;",
            f'if (failed({self._function}({values}), "{name}")) return NULL;',
            f"return {_to_python(self._form.result, 'result')};",
        ]
        return "\n    ".join(["  do {", *steps]) + "\n  } while (0);\n  PyErr_Clear();"


def _dtype(array: Any) -> Any:
    if array.layout != "C":
        raise TypeError(f"Only contiguous arrays can pass between Python and a kernel: {array}")
    return as_dtype(array.dtype)


def _c_type(kind: Any) -> str:
    if isinstance(kind, types.Array):
        head = "Block *block; void *parent; int64 count, size; void *data;"
        return f"struct {{ {head} int64 shape[{kind.ndim}], strides[{kind.ndim}]; }}"
    if isinstance(kind, types.BaseTuple):
        fields = " ".join(f"{_c_type(item)} item_{index};" for index, item in enumerate(kind))
        return f"struct {{ {fields} }}"
    return "void *" if kind == types.none else _NUMBERS[types.unliteral(kind)][0]


def _to_python(kind: Any, value: str) -> str:
    if isinstance(kind, types.Array):
        shape = _tuple([_to_python(types.int64, f"{value}.shape[{n}]") for n in range(kind.ndim)])
        memory = f"{value}.block, {value}.data, {value}.count * {value}.size"
        return f'new_array({memory}, {shape}, "{_dtype(kind).str}")'
    if isinstance(kind, types.BaseTuple):
        items = _tuple([_to_python(item, f"{value}.item_{n}") for n, item in enumerate(kind)])
        if not isinstance(kind, types.BaseNamedTuple):
            return items
        named = kind.instance_class
        return f'new_named_tuple("{named.__module__}", "{named.__name__}", {items})'
    if kind == types.none:
        return 'Py_BuildValue("")'
    code = _NUMBERS[types.unliteral(kind)][2]
    return f'Py_BuildValue("{code}", {value})' if code else f"PyBool_FromLong({value})"


def _tuple(items: list[str]) -> str:
    return f'Py_BuildValue("({"N" * len(items)})", {", ".join(items)})'
