"""Cheapest paths over a grid of costs."""

import math
from dataclasses import dataclass

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import kernel

NOWHERE = -1
MAX_COST = 1000
STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))
"""Rows and columns to each neighbour."""
# A power of two, above the cost of any step.
_BUCKETS = 2048
_HALF_DIAGONAL = math.sqrt(0.5)


@dataclass(frozen=True, eq=False)
class Paths:
    """The cheapest path to each cell from any source. Cells are numbered in reading order."""

    cost: Floats
    source: Indices
    """Which source that path starts from, or `NOWHERE` if there is none."""
    previous: Indices

    def path_from(self, cell: int) -> list[int]:
        """The cells from this one back to its source."""
        path = [cell]
        while (cell := int(self.previous.flat[cell])) != NOWHERE:
            path.append(cell)
        return path


def cheapest_paths(
    costs: Field, sources: Indices, wrap: bool = False, exits: NDArray[np.uint8] | None = None
) -> Paths:
    """Dijkstra over eight neighbours. A step costs its length times the mean of its two cells'.

    Costs are from 1 to `MAX_COST`, or infinite where a cell is closed. No diagonal step passes
    between two closed cells. `exits` has for each cell a bit for each of `STEPS` that may leave it.
    """
    totals, shape = np.full(costs.size, np.inf), costs.shape
    nearest, previous = np.full((2, costs.size), NOWHERE, np.int32)
    heads = np.full(_BUCKETS, NOWHERE, np.int32)
    # The worst case: an entry for each source and each pair of neighbours. Few are touched.
    entries = np.empty((4 * costs.size + len(sources), 2), np.int32)
    exits = read_only(np.empty(0, np.uint8) if exits is None else exits.ravel())
    costs, sources = read_only(costs.ravel()), read_only(sources)
    _dijkstra(costs, exits, shape[1], wrap, sources, heads, entries, totals, nearest, previous)
    return Paths(totals.reshape(shape), nearest.reshape(shape), previous.reshape(shape))


@kernel
def _dijkstra(
    costs: Field,
    exits: NDArray[np.uint8],
    columns: int,
    wrap: bool,
    sources: Indices,
    heads: Indices,
    entries: Indices,
    totals: Floats,
    nearest: Indices,
    previous: Indices,
) -> None:
    """Dijkstra with a bucket queue (Dial's algorithm).

    No step costs less than 1, so the cells of a bucket 1 wide can be settled in any order. The
    buckets form a ring. Each is a linked list of entries (cell, next entry), as is the free list.
    When a cell's cost improves, its old entry stays behind and is skipped.
    """
    ring, used, free = len(heads) - 1, 0, NOWHERE
    for number, source in enumerate(sources):
        if nearest[source] == NOWHERE:
            totals[source], nearest[source] = 0, number
            entries[used, 0], entries[used, 1], heads[0] = source, heads[0], used
            used += 1
    distance, queued = 0, used
    while queued:
        entry = heads[np.uint64(distance & ring)]
        if entry == NOWHERE:
            distance += 1
            continue
        cell = entries[np.uint32(entry), 0]
        heads[np.uint64(distance & ring)] = entries[np.uint32(entry), 1]
        entries[np.uint32(entry), 1], free, queued = free, entry, queued - 1
        so_far, own = totals[np.uint32(cell)], np.float64(costs[np.uint32(cell)])
        if so_far < distance:
            continue

        # At the map's edge, a step stays where it is or repeats a shorter step.
        column = np.uint32(cell) % np.uint32(columns)
        west = (columns - 1 if wrap else 0) if column == 0 else -1
        east = (1 - columns if wrap else 0) if column == columns - 1 else 1
        north = -columns if cell >= columns else 0
        south = columns if cell + columns < len(costs) else 0
        steps = (west, east, north, south, north + west, north + east, south + west, south + east)
        # Gathering the improved neighbours as bits leaves one unpredictable branch, not eight.
        improved = np.uint64(0)
        for side in range(8):
            other = np.uint64(cell + steps[side])
            total = so_far + (0.5 if side < 4 else _HALF_DIAGONAL) * (own + costs[other])
            improved |= np.uint64(total < totals[other]) << np.uint64(side)
        if len(exits):
            improved &= np.uint64(exits[np.uint32(cell)])
        while improved:
            step = trailing_zeros(improved)
            improved &= improved - np.uint64(1)
            other = np.uint64(cell + steps[step])
            total = so_far + (0.5 if step < 4 else _HALF_DIAGONAL) * (own + costs[other])
            if total >= totals[other]:
                continue
            if step >= 4:
                beside = costs[np.uint64(cell + steps[step & np.uint64(1)])]
                if min(beside, costs[np.uint64(cell + steps[step >> np.uint64(1)])]) == np.inf:
                    continue
            is_new_bucket = totals[other] >= int(total) + 1
            totals[other], nearest[other], previous[other] = total, nearest[np.uint32(cell)], cell
            if is_new_bucket:
                entry, bucket = used, np.uint64(int(total) & ring)
                if free == NOWHERE:
                    used += 1
                else:
                    entry, free = free, int(entries[np.uint32(free), 1])
                entries[np.uint32(entry), 0], entries[np.uint32(entry), 1] = other, heads[bucket]
                heads[bucket], queued = entry, queued + 1
