"""The classic method: diamond-square in each tile, with that tile type's numbers."""

from functools import partial

import numpy as np

from playground.core.arrays import Field, Tiles, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, Stream, derive, draw, uniform
from playground.core.threads import in_bands
from playground.generators.terrain.smoothing import smooth_by_tile
from playground.recipe.sections.land import PLAIN_HEIGHT
from playground.recipe.sections.terrain import Terrain

_COLUMNS = (
    "centre",
    "quarter",
    "offset_low",
    "offset_high",
    "factor",
    "border_low",
    "border_high",
    "border_factor",
)
CENTRE, QUARTER, LOW, HIGH, FACTOR, BORDER_LOW, BORDER_HIGH, BORDER_FACTOR = range(8)


def classic_heights(tiles: Tiles, terrain: Terrain, size: int, wrap: bool, seed: int) -> Field:
    """Run the schedule of Set and Smooth.

    Only the first Set draws the borders. Later ones keep them as Smooth left them, so each
    border creeps toward the heights on either side of it.
    """
    tiles, table = read_only(tiles), _table(terrain)
    rows, columns = tiles.shape
    heights = np.full((rows * size + 1, columns * size + 1), PLAIN_HEIGHT, np.float32)
    _set_borders(heights, tiles, table, size, wrap, derive(seed, Stream.BORDERS))
    if wrap:
        heights[:, -1] = heights[:, 0]
    for cycle, reach in enumerate(terrain.schedule):
        key = derive(seed, Stream.RELIEF, cycle)
        in_bands(partial(_set_interiors, heights, tiles, table, size, key), rows, columns * size**2)
        heights = smooth_by_tile(heights, reach, size, wrap)
    return heights


def _table(terrain: Terrain) -> Field:
    """A row per tile type, scaled by the sliders. Roughness is neutral at one half."""
    rows = [[getattr(params, name) for name in _COLUMNS] for _, params in terrain.types]
    table = np.array(rows, np.float32)
    table[:, [LOW, HIGH, BORDER_LOW, BORDER_HIGH]] *= np.float32(terrain.amplitude)
    factors = table[:, [FACTOR, BORDER_FACTOR]] * np.float32(2 * terrain.roughness)
    table[:, [FACTOR, BORDER_FACTOR]] = np.minimum(factors, 1)
    return table


@kernel
def _set_borders(
    heights: Field, tiles: Tiles, table: Field, size: int, wrap: bool, key: Key
) -> None:
    """A border belongs to whichever of its two tiles' types comes first. The rim stays level."""
    for row in range(tiles.shape[0]):
        for column in range(tiles.shape[1]):
            tile_key = draw(draw(key, row), column)
            top, left = row * size, column * size
            if row > 0:
                params = table[min(tiles[row, column], tiles[row - 1, column])]
                _displace_line(heights[top, left : left + size + 1], params, draw(tile_key, 0))
            if column > 0 or wrap:
                params = table[min(tiles[row, column], tiles[row, column - 1])]
                _displace_line(heights[top : top + size + 1, left], params, draw(tile_key, 1))


@inlined
def _displace_line(line: Field, params: Field, key: Key) -> None:
    low, span = params[BORDER_LOW], params[BORDER_HIGH] - params[BORDER_LOW]
    half, midpoints = len(line) // 2, 1
    while half:
        low *= params[BORDER_FACTOR]
        span *= params[BORDER_FACTOR]
        for index in range(midpoints):
            at = half * (2 * index + 1)
            mean = (line[at - half] + line[at + half]) * np.float32(0.5)
            line[at] = mean + (low + span * uniform(key, midpoints + index))
        half, midpoints = half // 2, midpoints * 2


@kernel
def _set_interiors(
    heights: Field, tiles: Tiles, table: Field, size: int, key: Key, first: int, stop: int
) -> None:
    for row in range(first, stop):
        for column in range(tiles.shape[1]):
            tile_key = draw(draw(key, row), column)
            _set_tile(
                heights[row * size :], column * size, size, table[tiles[row, column]], tile_key
            )


@inlined
def _set_tile(heights: Field, left: int, size: int, params: Field, key: Key) -> None:
    """Fix the centre and the quarter points, and displace every other inner sample.

    Random numbers are keyed by level and by position in that level's lattice, so that more detail
    keeps the same land. Indices are unsigned to skip Numba's check for negative ones.
    """
    heights[size // 2, left + size // 2] = params[CENTRE]
    low, span = params[LOW], params[HIGH] - params[LOW]
    intervals = 4
    while intervals <= size:
        low *= params[FACTOR]
        span *= params[FACTOR]
        level_key, step = draw(key, intervals), size // intervals
        for is_square in (True, False):
            for row in range(1, intervals, 2 if is_square else 1):
                above, below = heights[(row - 1) * step], heights[(row + 1) * step]
                line = heights[row * step]
                for column in range(1 if is_square else 1 + row % 2, intervals, 2):
                    at = np.uint64(left + column * step)
                    west, east = at - np.uint64(step), at + np.uint64(step)
                    if is_square:
                        total = (above[west] + above[east]) + (below[west] + below[east])
                    else:
                        total = (line[west] + line[east]) + (above[at] + below[at])
                    offset = low + span * uniform(level_key, row * intervals + column)
                    is_fixed = is_square and intervals == 4
                    line[at] = params[QUARTER] if is_fixed else total * np.float32(0.25) + offset
        intervals *= 2
