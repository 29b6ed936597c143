"""Arrays of any shape inside memory that the caller gave. `reshape` would need Numba's runtime."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from playground.core.arrays import Scalar

Bytes = NDArray[np.uint8]
ALIGNMENT = 64


def as_grid(room: NDArray[Scalar], rows: int, columns: int) -> NDArray[Scalar]:
    """A view of the start of a flat array."""
    return room[: rows * columns].reshape(rows, columns)


def take(
    room: Bytes, at: int, kind: type[Scalar], shape: tuple[int, ...]
) -> tuple[NDArray[Scalar], int]:
    """An array that starts at this byte, and where the next may start.

    A kernel does not look at the room's length, so an empty room serves to measure one.
    """
    size = math.prod(shape) * np.dtype(kind).itemsize
    return room[at : at + size].view(kind).reshape(shape), at + size + -size % ALIGNMENT


def bytes_at(address: int, count: int) -> Bytes:
    """Memory that a caller in C has given. Only a kernel can make a view of it."""
    raise NotImplementedError


def _array(context: Any, builder: Any, kind: Any, data: Any, shape: list[Any]) -> tuple[Any, Any]:
    """It, and its size in bytes."""
    array = context.make_array(kind)(context, builder)
    item = size = context.get_constant(
        types.intp, kind.dtype.bitwidth // 8 if kind.dtype != types.boolean else 1
    )
    strides: list[Any] = []
    for length in reversed(shape):
        strides, size = [size, *strides], builder.mul(size, length)
    data = builder.bitcast(data, array.data.type)
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=item, meminfo=None
    )
    return array._getvalue(), size


def _wholes(context: Any, builder: Any, values: Any, kinds: Any) -> list[Any]:
    return [context.cast(builder, *pair, types.intp) for pair in zip(values, kinds, strict=True)]


@type_callable(as_grid)  # type: ignore[untyped-decorator]
def _grid_type(_context: Any) -> Callable[..., Any]:
    return lambda room, rows, columns: types.Array(room.dtype, 2, "C")


@lower_builtin(as_grid, types.Array, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower_grid(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    room = context.make_array(signature.args[0])(context, builder, arguments[0])
    shape = _wholes(context, builder, arguments[1:], signature.args[1:])
    return _array(context, builder, signature.return_type, room.data, shape)[0]


@type_callable(take)  # type: ignore[untyped-decorator]
def _taken_type(_context: Any) -> Callable[..., Any]:
    return lambda room, at, kind, shape: types.Tuple(
        [types.Array(kind.dtype, len(shape), "C"), types.intp]
    )


@lower_builtin(take, types.Array, types.Integer, types.NumberClass, types.BaseTuple)  # type: ignore[untyped-decorator]
def _lower_take(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    room = context.make_array(signature.args[0])(context, builder, arguments[0])
    (at,), lengths = (
        _wholes(context, builder, arguments[1:2], signature.args[1:2]),
        signature.args[3],
    )
    values = [builder.extract_value(arguments[3], axis) for axis in range(len(lengths))]
    shape = _wholes(context, builder, values, lengths)
    array, size = _array(
        context, builder, signature.return_type[0], builder.gep(room.data, [at]), shape
    )
    padding = builder.and_(builder.neg(size), size.type(ALIGNMENT - 1))
    return context.make_tuple(
        builder, signature.return_type, [array, builder.add(at, builder.add(size, padding))]
    )


@type_callable(bytes_at)  # type: ignore[untyped-decorator]
def _bytes_type(_context: Any) -> Callable[..., Any]:
    return lambda address, count: types.Array(types.uint8, 1, "C")


@lower_builtin(bytes_at, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower_bytes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, count = _wholes(context, builder, arguments, signature.args)
    data = builder.inttoptr(address, context.get_value_type(types.voidptr))
    return _array(context, builder, signature.return_type, data, [count])[0]
