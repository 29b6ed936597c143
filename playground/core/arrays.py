"""The array types that the package passes around, and ways to read them."""

from dataclasses import is_dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]
"""A number per sample, indexed [row, column] with row 0 in the north."""

Mask = NDArray[np.bool_]
Indices = NDArray[np.int32]
Floats = NDArray[np.float64]

Points = NDArray[np.float64]
"""Shape (n, 2): x east and y south of the north-west corner."""

Tiles = NDArray[np.uint8]
"""A tile type per tile, indexed [row, column]."""

Picture = NDArray[np.uint8]
"""Shape (rows, columns, 4): red, green, blue and alpha."""

Packed = NDArray[np.uint32]
"""RGBA, one number a pixel."""

Scalar = TypeVar("Scalar", bound=np.generic)


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """A contiguous view that cannot be written.

    Numba compiles anew for each layout and writability, so kernels take their inputs this way.
    """
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


def frozen(value: Any) -> Any:
    """Make every array in the value permanently read-only, also inside tuples and dataclasses.

    An array that owns its memory can be made writable again, but a view of a read-only one cannot.
    """
    if isinstance(value, np.ndarray):
        if isinstance(value.base, np.ndarray):
            value.base.flags.writeable = False
        value.flags.writeable = False
        return value.view() if value.base is None else value
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(frozen, value))
    if is_dataclass(value):
        vars(value).update({name: frozen(part) for name, part in vars(value).items()})
    return value


def with_border(grid: NDArray[Scalar], wrap: bool) -> NDArray[Scalar]:
    """One more cell on each side, which repeats the edge, or wraps from east to west."""
    around = np.empty((len(grid) + 2, grid.shape[1] + 2), grid.dtype)
    around[1:-1, 1:-1] = grid
    around[1:-1, 0], around[1:-1, -1] = grid[:, -1 if wrap else 0], grid[:, 0 if wrap else -1]
    around[0], around[-1] = around[1], around[-2]
    return around


def runs_of(mask: Mask) -> NDArray[np.intp]:
    """The first and the stop of each run of true values.

    >>> runs_of(np.array([True, False, True, True])).tolist()
    [[0, 1], [2, 4]]
    """
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
