"""One Poisson-disk pattern that repeats across the plane, so its spacing holds across any border.

It is a grid of cells half a spacing wide, each with one point or with NaN. A key shifts it.
"""

import math

import numpy as np

from playground.core.arrays import Floats
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw, uniform

PERIOD = 64
"""In spacings."""
CELLS = 2 * PERIOD
DENSITY = 0.66
"""Points in the square of a spacing."""
_DARTS = 60 * PERIOD * PERIOD


@subkernel
def throw_darts(cells: Floats) -> None:
    """Fills the cells, which start as NaN, with points spaced on a torus."""
    for dart in range(_DARTS):
        x, y = PERIOD * uniform(np.uint32(1), dart), PERIOD * uniform(np.uint32(2), dart)
        column, row, is_free = int(2 * x), int(2 * y), True
        for near in range(25):
            other = cells[(row + near // 5 - 2) % CELLS, (column + near % 5 - 2) % CELLS]
            across, down = abs(other[0] - x), abs(other[1] - y)
            across, down = min(across, PERIOD - across), min(down, PERIOD - down)
            is_free &= not across * across + down * down < 1
        if is_free:
            cells[row, column, 0], cells[row, column, 1] = x, y


@inlined
def _shift(key: Key, axis: int) -> float:
    return PERIOD * np.float64(uniform(key, axis))


@inlined
def cells_between(key: Key, spacing: float, axis: int, low: float, high: float) -> range:
    """The columns, or with `axis` 1 the rows, that hold all the points between two positions."""
    first, last = 2 * (low / spacing - _shift(key, axis)), 2 * (high / spacing - _shift(key, axis))
    return range(math.floor(first - 1e-6), math.floor(last + 1e-6) + 1)


@inlined
def spot_in(
    pattern: Floats, key: Key, spacing: float, column: int, row: int
) -> tuple[float, float]:
    """A cell's point, or NaN."""
    point = pattern[row % CELLS, column % CELLS]
    x = (column // CELLS * PERIOD + point[0] + _shift(key, 0)) * spacing
    return x, (row // CELLS * PERIOD + point[1] + _shift(key, 1)) * spacing


@inlined
def key_of(key: Key, column: int, row: int) -> Key:
    """A cell's own, which does not repeat."""
    return draw(draw(draw(key, 2), row), column)
