"""Cheapest paths over a grid of costs.

A search spreads as a ring, which on a wide grid would touch another page of memory in every row.
So it works on a copy that is cut into narrow strips. A cell's index in that copy is its *slot*.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Scalar, read_only, with_border
from playground.core.compiling import inlined, kernel
from playground.core.lazy import cached_property
from playground.core.threads import banded

NOWHERE = -1
MAX_COST = 1000
STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))
"""Rows and columns to each neighbour."""
Exits = NDArray[np.uint8]
"""For each cell, a bit for each of `STEPS` that may leave it."""

# A power of two, above the cost of any step.
_BUCKETS = 2048
_HALF_DIAGONAL = math.sqrt(0.5)
# The columns of a strip, and the most cells that are settled at once.
_STRIP, _BATCH = 32, 256
_UNTRACED = np.empty(0, np.int32)


class CostGrid:
    """Cells with eight neighbours. A step costs its length times the mean of its two cells' costs.

    Costs are from 1 to `MAX_COST`, or infinite where a cell is closed. No diagonal step passes
    between two closed cells. Cells are numbered in reading order.
    """

    def __init__(self, costs: Field, wrap: bool = False, exits: Exits | None = None) -> None:
        self.shape = rows, columns = costs.shape
        self._costs = _in_strips(costs)
        steps = _open_steps(with_border(np.isfinite(costs), wrap))
        self._exits = _in_strips(steps if exits is None else steps & exits)
        strip, within = np.divmod(np.arange(columns, dtype=np.int32), _STRIP)
        self._first_row = strip * rows * _STRIP + within
        beside = np.arange(columns)[:, None] + (-1, 1)
        ends = self._first_row.take(beside, mode="wrap" if wrap else "clip")
        self._sideways = ends - self._first_row[:, None]

    def paths_from(self, sources: Indices) -> "Paths":
        nearest, previous = np.full((2, len(self._costs)), NOWHERE, np.int32)
        return Paths(self, self._search(sources, nearest, previous), nearest, previous)

    def costs_from(self, cell: int) -> Floats:
        """The cost of each cell's cheapest path. It is quicker without the paths."""
        return self.by_cell(self._search(np.array([cell], np.int32), _UNTRACED, _UNTRACED))

    def times_from(self, sources: Indices, step: float) -> Field:
        """The same from the nearest of several cells, times `step`."""
        totals = self._search(sources, _UNTRACED, _UNTRACED)
        return self.by_cell(np.multiply(totals, step, out=np.empty(len(totals), np.float32)))

    def _search(self, sources: Indices, nearest: Indices, previous: Indices) -> Floats:
        totals = np.full(len(self._costs), np.inf)
        # The worst case: an entry for each source and each pair of neighbours. Few are touched.
        entries = np.empty((4 * len(totals) + len(sources) + 2, 2), np.uint32)
        _dijkstra(
            self._costs,
            self._exits,
            self.shape[0],
            self._sideways,
            read_only(self.slots_of(sources)),
            np.zeros(_BUCKETS, np.uint32),
            entries,
            np.empty(_BATCH, np.uint32),
            np.empty(len(STEPS) * _BATCH, np.uint64),
            totals,
            nearest,
            previous,
        )
        return totals

    def slots_of(self, cells: Indices) -> Indices:
        rows, columns = np.divmod(cells, self.shape[1])
        return np.asarray(self._first_row[columns] + rows * _STRIP, np.int32)

    def cells_of(self, slots: np.ndarray) -> np.ndarray:
        strips, rest = np.divmod(slots, self.shape[0] * _STRIP)
        return np.asarray(rest // _STRIP * self.shape[1] + strips * _STRIP + rest % _STRIP)

    def by_cell(self, by_slot: NDArray[Scalar]) -> NDArray[Scalar]:
        rows, columns = self.shape
        return _side_by_side(by_slot.reshape(-1, rows, _STRIP).swapaxes(0, 1), columns)


@dataclass(frozen=True, eq=False)
class Paths:
    """The cheapest path to each cell from any source."""

    _grid: CostGrid
    _totals: Floats
    _nearest: Indices
    _previous: Indices

    @cached_property
    def cost(self) -> Floats:
        return self._grid.by_cell(self._totals)

    @cached_property
    def source(self) -> Indices:
        """Which source that path starts from, or `NOWHERE` if there is none."""
        return self._grid.by_cell(self._nearest)

    def cost_at(self, cells: Indices) -> Floats:
        return self._totals.take(self._grid.slots_of(cells))

    def path_from(self, cell: int) -> list[int]:
        """The cells from this one back to its source."""
        path = self._grid.slots_of(np.array([cell], np.int32)).tolist()
        while (slot := self._previous.item(path[-1])) != NOWHERE:
            path.append(slot)
        return list(self._grid.cells_of(np.array(path)).tolist())


def cheapest_paths(
    costs: Field, sources: Indices, wrap: bool = False, exits: Exits | None = None
) -> Paths:
    """One search of a `CostGrid`."""
    return CostGrid(costs, wrap, exits).paths_from(sources)


@banded
def _open_steps(is_open: Mask) -> Exits:
    """All but the diagonal steps between two closed cells. `is_open` has a border."""
    west, east = is_open[1:-1, :-2], is_open[1:-1, 2:]
    north, south = is_open[:-2, 1:-1], is_open[2:, 1:-1]
    steps = np.full(west.shape, 0b1111, np.uint8)
    for bit, is_free in enumerate((north | west, north | east, south | west, south | east), 4):
        steps |= is_free.view(np.uint8) * np.uint8(1 << bit)
    return steps


def _in_strips(grid: NDArray[Scalar]) -> NDArray[Scalar]:
    if spare := -grid.shape[1] % _STRIP:
        grid = np.pad(grid, ((0, 0), (0, spare)))
    return read_only(grid.reshape(len(grid), -1, _STRIP).swapaxes(0, 1).ravel())


@banded
def _side_by_side(strips: NDArray[Scalar], columns: int) -> NDArray[Scalar]:
    return np.ascontiguousarray(strips.reshape(len(strips), -1)[:, :columns])


@kernel
def _dijkstra(
    costs: Field,
    exits: Exits,
    rows: int,
    sideways: Indices,
    sources: Indices,
    heads: NDArray[np.uint32],
    entries: NDArray[np.uint32],
    batch: NDArray[np.uint32],
    offers: NDArray[np.uint64],
    totals: Floats,
    nearest: Indices,
    previous: Indices,
) -> None:
    """Dijkstra with a bucket queue (Dial's algorithm).

    No step costs less than 1, so the cells of a bucket 1 wide can be settled together. The buckets
    form a ring. Each is a linked list of entries (slot, next entry), which ends at entry 0. When a
    cell's cost improves, its old entry stays behind and is skipped.

    Branches here could not be predicted. So each loop writes every result, and moves on in its
    list only past those that count.
    """
    ring, used = len(heads) - 1, 1
    for number in range(len(sources)):
        if totals[sources[number]]:
            totals[sources[number]] = 0
            if len(nearest):
                nearest[sources[number]] = number
            entries[used, 0], entries[used, 1], heads[0] = sources[number], heads[0], used
            used += 1
    distance, taken = 0, 1
    while taken < used:
        entry, count = heads[distance & ring], 0
        while entry and count < len(batch):
            batch[np.uint64(count)], entry = entries[entry, 0], entries[entry, 1]
            count += 1
        settled = offered = 0
        for at in range(count):
            batch[np.uint64(settled)] = slot = batch[at]
            settled += totals[slot] >= distance
        heads[distance & ring] = entry
        distance, taken = distance + (entry == 0), taken + count

        for at in range(settled):
            offered = _offer_steps(costs, exits, rows, sideways, totals, batch[at], offers, offered)
        for at in range(offered):
            other, slot = offers[at] >> np.uint64(32), np.uint32(offers[at]) >> np.uint32(1)
            half = (0.5, _HALF_DIAGONAL)[offers[at] & np.uint64(1)]
            total = totals[slot] + half * (np.float64(costs[slot]) + costs[other])
            old = totals[other]
            totals[other] = min(total, old)
            if len(nearest):
                previous[other] += (np.int32(slot) - previous[other]) * (total < old)
                nearest[other] += (nearest[slot] - nearest[other]) * (total < old)
            bucket, is_new_bucket = np.uint64(int(total) & ring), old >= np.floor(total) + 1
            entries[np.uint64(used), 0], entries[np.uint64(used), 1] = other, heads[bucket]
            heads[bucket] += (used - np.int64(heads[bucket])) * is_new_bucket
            used += is_new_bucket


@inlined
def _offer_steps(
    costs: Field,
    exits: Exits,
    rows: int,
    sideways: Indices,
    totals: Floats,
    slot: np.uint32,
    offers: NDArray[np.uint64],
    offered: int,
) -> int:
    """List the steps from a cell that improve a neighbour, and return the list's new length.

    An offer holds the neighbour's slot, then the cell's, then a bit that is set for a diagonal.
    """
    strip = np.int64(slot // np.uint32(rows * _STRIP))
    here = np.int64(slot)
    rest = here - strip * rows * _STRIP
    column = np.uint64(strip * _STRIP + (here & _STRIP - 1))
    # At the map's edge, a step stays where it is or repeats a shorter step.
    west, east = np.int64(sideways[column, 0]), np.int64(sideways[column, 1])
    north, south = -_STRIP * (rest >= _STRIP), _STRIP * (rest < (rows - 1) * _STRIP)
    steps = (west, east, north, south, north + west, north + east, south + west, south + east)
    so_far, own, allowed = totals[slot], np.float64(costs[slot]), exits[slot]
    for side in range(8):
        other = np.uint64(here + steps[side])
        total = so_far + (0.5 if side < 4 else _HALF_DIAGONAL) * (own + costs[other])
        improves = (total < totals[other]) & (allowed >> side & 1 != 0)
        offers[np.uint64(offered)] = other << np.uint64(32) | np.uint64(here << 1 | side >> 2)
        offered += improves
    return offered
