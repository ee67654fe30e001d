"""Several floats that a kernel treats as one, so that the vector unit works on them side by side.

The compiler does this by itself for a loop over plain arrays, but not for rows picked out by index.
Here `load` and `gather` give a value of several **lanes**. Arithmetic, `min`, `max` and `math.sqrt`
then act on each lane, and a comparison gives 1 or 0 in each. So a law that is written for floats,
and has no `if`, serves for lanes too. LLVM fits them to any processor, and to a browser.

As plain Python, these functions handle just one lane.
"""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from chalklab.physics.vectors import Array


def load(field: Array) -> float:
    """The lanes of a record's field that has a float for each."""
    return float(field[0])


def store(field: Array, value: float) -> None:
    field[0] = value


def gather(table: Array, rows: Array, x: str, y: str) -> tuple[float, float]:
    """Two float64 fields that lie side by side, from a row of the table for each lane."""
    return table[x][rows[0]], table[y][rows[0]]


def scatter(table: Array, rows: Array, x: str, y: str, values: tuple[float, float]) -> None:
    """The reverse of `gather`. Lanes that name the same row must hold the same values."""
    table[x][rows[0]], table[y][rows[0]] = values


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes({count})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.DoubleType(), kind.count))


def _declare(function: Callable[..., Any], result_of: Callable[..., Any]) -> None:
    """Tell Numba what type a function gives. `result_of` has None for types that it refuses."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, named: Any) -> Any:
            result = result_of(*arguments)
            return None if result is None else result(*arguments)

    infer_global(function)(Template)


def _shuffle(builder: Any, first: Any, second: Any, picks: Any) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), list(picks))
    return builder.shuffle_vector(first, second, mask)


# Arithmetic


def _lanes_among(*kinds: Any) -> Lanes | None:
    if all(isinstance(kind, Lanes | types.Float | types.Integer) for kind in kinds):
        return next((kind for kind in kinds if isinstance(kind, Lanes)), None)
    return None


def _in_every_lane(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    if kind == lanes:
        return value
    number = context.cast(builder, value, kind, types.float64)
    vector = builder.insert_element(context.get_value_type(lanes)(None), number, cgutils.int32_t(0))
    return _shuffle(builder, vector, vector, [0] * lanes.count)


def _lane_by_lane(function: Callable[..., Any], emit: Callable[..., Any], *counts: int) -> None:
    """Let a function of so many arguments take lanes for any of them."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given, lanes = zip(arguments, signature.args, strict=True), signature.return_type
        return emit(builder, *(_in_every_lane(context, builder, *each, lanes) for each in given))

    _declare(function, _lanes_among)
    for count in counts:
        for kinds in product((Lanes, types.Number), repeat=count):
            if Lanes in kinds:
                lower_builtin(function, *kinds)(lower)


def _compare(relation: str, builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(relation, a, b), a.type(1.0), a.type(0.0))


def _extreme(relation: str, builder: Any, *values: Any) -> Any:
    return reduce(lambda a, b: builder.select(builder.fcmp_ordered(relation, a, b), a, b), values)


def _square_root(builder: Any, value: Any) -> Any:
    kind, name = ir.FunctionType(value.type, [value.type]), f"llvm.sqrt.v{value.type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])


_lane_by_lane(operator.add, ir.IRBuilder.fadd, 2)
_lane_by_lane(operator.sub, ir.IRBuilder.fsub, 2)
_lane_by_lane(operator.mul, ir.IRBuilder.fmul, 2)
_lane_by_lane(operator.truediv, ir.IRBuilder.fdiv, 2)
_lane_by_lane(operator.neg, ir.IRBuilder.fneg, 1)
_lane_by_lane(operator.lt, partial(_compare, "<"), 2)
_lane_by_lane(operator.gt, partial(_compare, ">"), 2)
_lane_by_lane(operator.eq, partial(_compare, "=="), 2)
_lane_by_lane(min, partial(_extreme, "<"), 2, 3)
_lane_by_lane(max, partial(_extreme, ">"), 2, 3)
_lane_by_lane(math.sqrt, _square_root, 1)


# Memory


def _field_address(context: Any, builder: Any, kind: Any, field: Any) -> tuple[Any, Any]:
    """A pointer to all of a field's numbers, and their type as a vector."""
    vector = ir.VectorType(context.get_data_type(kind.dtype), kind.nitems)
    data = context.make_array(kind)(context, builder, field).data
    return builder.bitcast(data, vector.as_pointer()), vector


@lower_builtin(load, types.NestedArray)  # type: ignore[untyped-decorator]
def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, _ = _field_address(context, builder, signature.args[0], arguments[0])
    doubles = context.get_value_type(signature.return_type)
    return builder.fpext(builder.load(address, align=4), doubles)


@lower_builtin(store, types.NestedArray, Lanes)  # type: ignore[untyped-decorator]
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, vector = _field_address(context, builder, signature.args[0], arguments[0])
    builder.store(builder.fptrunc(arguments[1], vector), address, align=4)
    return context.get_dummy_value()


def _side_by_side(table: Any, x: Any, y: Any) -> bool:
    if table.layout != "C" or not all(isinstance(name, types.StringLiteral) for name in (x, y)):
        return False
    first, second = (table.dtype.fields[name.literal_value] for name in (x, y))
    return bool(first.type == second.type == types.float64 and second.offset == first.offset + 8)


def _pair_addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """For each lane, a pointer to the two fields in its row."""
    table, rows, x = signature.args[:3]
    start = context.make_array(table)(context, builder, arguments[0]).data
    indices = context.make_array(rows)(context, builder, arguments[1]).data
    pair, addresses = ir.VectorType(ir.DoubleType(), 2).as_pointer(), []
    offset = cgutils.intp_t(table.dtype.offset(x.literal_value))
    for lane in range(rows.nitems):
        index = builder.load(builder.gep(indices, [cgutils.intp_t(lane)]))
        row = builder.gep(start, [context.cast(builder, index, rows.dtype, types.intp)])
        field = builder.gep(builder.bitcast(row, cgutils.voidptr_t), [offset])
        addresses.append(builder.bitcast(field, pair))
    return addresses


def _joined(builder: Any, vectors: list[Any]) -> Any:
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    low, high = _joined(builder, vectors[:half]), _joined(builder, vectors[half:])
    return _shuffle(builder, low, high, range(2 * low.type.count))


def _interleaved(builder: Any, a: Any, b: Any) -> list[Any]:
    """(a₀ b₀ a₂ b₂ …) and (a₁ b₁ a₃ b₃ …), which is one instruction each, and undoes itself."""
    count = a.type.count
    evens = [lane + side for lane in range(0, count, 2) for side in (0, count)]
    return [_shuffle(builder, a, b, [pick + odd for pick in evens]) for odd in (0, 1)]


@lower_builtin(gather, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
def _gather(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    addresses = _pair_addresses(context, builder, signature, arguments)
    pairs = [builder.load(address, align=8) for address in addresses]
    values = _interleaved(builder, _joined(builder, pairs[::2]), _joined(builder, pairs[1::2]))
    return context.make_tuple(builder, signature.return_type, values)


@lower_builtin(scatter, types.VarArg(types.Any))  # type: ignore[untyped-decorator]
def _scatter(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    halves = _interleaved(builder, *cgutils.unpack_tuple(builder, arguments[-1]))
    for lane, address in enumerate(_pair_addresses(context, builder, signature, arguments)):
        half, at = halves[lane % 2], lane - lane % 2
        builder.store(_shuffle(builder, half, half, (at, at + 1)), address, align=8)
    return context.get_dummy_value()


_declare(load, lambda field: Lanes(field.nitems))
_declare(store, lambda field, value: types.none)
_declare(
    gather,
    lambda table, rows, x, y: (
        types.UniTuple(Lanes(rows.nitems), 2) if _side_by_side(table, x, y) else None
    ),
)
_declare(scatter, lambda table, rows, x, y, _: types.none if _side_by_side(table, x, y) else None)
