"""Grids of any size inside memory that the caller gave. `reshape` would need Numba's runtime."""

from collections.abc import Callable
from typing import Any

from numba.core import types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from playground.core.arrays import Scalar


def as_grid(room: NDArray[Scalar], rows: int, columns: int) -> NDArray[Scalar]:
    """A view of the start of a flat array."""
    return room[: rows * columns].reshape(rows, columns)


@type_callable(as_grid)  # type: ignore[untyped-decorator]
def _grid_type(_context: Any) -> Callable[..., Any]:
    return lambda room, rows, columns: types.Array(room.dtype, 2, "C")


@lower_builtin(as_grid, types.Array, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower_grid(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    room = context.make_array(signature.args[0])(context, builder, arguments[0])
    grid = context.make_array(signature.return_type)(context, builder)
    shape = [context.cast(builder, arguments[at], signature.args[at], types.intp) for at in (1, 2)]
    strides = [builder.mul(shape[1], room.itemsize), room.itemsize]
    context.populate_array(
        grid, data=room.data, shape=shape, strides=strides, itemsize=room.itemsize, meminfo=None
    )
    return grid._getvalue()
