"""The tiles as a graph, in which those that share an edge are joined.

Arrays have a value for each tile, and tiles are numbered in reading order.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, read_only
from playground.core.compiling import inlined, kernel
from playground.core.tiling import Tiling
from playground.generators.terrain.flooding import Keys
from playground.generators.terrain.heap import heap_pop, heap_push

NO_TILE = -1
# A map has at most 256 × 256 tiles.
_TILE_BITS = 0xFFFF
# The rows and columns to each neighbour. For hexes, from an even row and from an odd one.
_SQUARE_STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
_HEX_STEPS = np.array(
    [[(0, 1), (1, odd), (1, odd - 1), (0, -1), (-1, odd - 1), (-1, odd)] for odd in (0, 1)]
)


class Search(NamedTuple):
    totals: Floats
    """Infinite where it did not reach."""
    previous: Indices
    order: Indices
    """The tiles that it reached, in turn."""

    def path_to(self, tile: int) -> list[int]:
        path = [tile]
        while (before := int(self.previous[path[-1]])) != NO_TILE:
            path.append(before)
        return path[::-1]


class TileGraph:
    def __init__(self, tiling: Tiling) -> None:
        self.tiling, self.size = tiling, tiling.rows * tiling.columns
        steps = _HEX_STEPS if tiling.is_hex else np.array([_SQUARE_STEPS] * 2)
        self.neighbours = _stepped(tiling, steps, np.arange(self.size)[:, None])
        """Clockwise from the east. A tile stands in for any neighbour that is off the map."""

    def within(self, reach: int) -> Indices:
        """For each tile, those that `Tiling.within` gives. `size` stands for any off the map."""
        return _within(self.tiling, reach)

    def beside(self, tiles: Mask) -> Mask:
        """These tiles and their neighbours."""
        return np.asarray(tiles | tiles.take(self.neighbours.T).any(axis=0))

    def steps_from(self, tiles: Mask) -> Floats:
        return self.cheapest(np.flatnonzero(tiles), np.ones(self.size)).totals

    def cheapest(self, sources: np.ndarray, costs: Floats) -> Search:
        """Dijkstra's search. A step costs the mean of its two tiles. An infinite cost is closed."""
        return self._searched(sources, costs, is_flood=False)

    def flood(self, sources: np.ndarray, levels: Floats) -> Indices:
        """The tiles in the order in which a flood takes them: always the lowest that it touches."""
        return self._searched(sources, levels, is_flood=True).order

    def _searched(self, sources: np.ndarray, costs: Floats, is_flood: bool) -> Search:
        totals, previous = np.full(self.size, np.inf), np.full(self.size, NO_TILE, np.int32)
        order = np.empty(self.size, np.int32)
        heap = np.empty(self.neighbours.size + self.size, np.int64)
        starts, costs = np.unique(sources).astype(np.int32), read_only(costs.astype(np.float64))
        bits, is_settled = totals.view(np.int64), np.zeros(self.size, np.bool_)
        count = _search(
            self.neighbours,
            costs,
            starts,
            is_flood,
            heap,
            totals,
            bits,
            is_settled,
            previous,
            order,
        )
        return Search(totals, previous, order[:count])


graph_of = lru_cache(maxsize=4)(TileGraph)


@lru_cache(maxsize=4)
def _within(tiling: Tiling, reach: int) -> Indices:
    large, middle = Tiling(4 * reach + 2, 4 * reach + 2, tiling.is_hex, wrap=False), 2 * reach
    steps = [
        np.subtract(large.within(row, middle, reach), (row, middle)) for row in (middle, middle + 1)
    ]
    return _stepped(tiling, np.array(steps), tiling.rows * tiling.columns)


def _stepped(tiling: Tiling, steps: np.ndarray, off_map: np.ndarray | int) -> Indices:
    row, column = np.divmod(np.arange(tiling.rows * tiling.columns), tiling.columns)
    rows, columns = np.moveaxis(np.column_stack([row, column])[:, None] + steps[row & 1], 2, 0)
    columns = columns % tiling.columns if tiling.wrap else columns
    is_on_map = (rows >= 0) & (rows < tiling.rows) & (columns >= 0) & (columns < tiling.columns)
    return read_only(np.where(is_on_map, rows * tiling.columns + columns, off_map).astype(np.int32))


@kernel
def _search(
    neighbours: Indices,
    costs: Floats,
    sources: Indices,
    is_flood: bool,
    heap: Keys,
    totals: Floats,
    bits: Keys,
    is_settled: Mask,
    previous: Indices,
    order: Indices,
) -> int:
    size = count = 0
    for source in sources:
        totals[source] = costs[source] if is_flood else 0
        heap_push(heap, size, _key(bits, source))
        size += 1
    while size:
        size -= 1
        tile = heap_pop(heap, size) & _TILE_BITS
        if is_settled[tile]:
            continue
        order[count], is_settled[tile], count = tile, True, count + 1
        for other in neighbours[tile]:
            reached = costs[other] if is_flood else totals[tile] + (costs[tile] + costs[other]) / 2
            if reached < totals[other]:
                totals[other], previous[other] = reached, tile
                heap_push(heap, size, _key(bits, other))
                size += 1
    return count


@inlined
def _key(bits: Keys, tile: int) -> np.int64:
    """It sorts as the tile's total does. A negative float's other bits must be flipped for that."""
    return np.int64((bits[tile] ^ (bits[tile] >> 63 & 2**63 - 1)) & ~_TILE_BITS | tile)
