"""The order in which rising water reaches each sample, from the outlets inward.

The order is that of a priority flood (Barnes and others, 2014). One queue over a large map would
miss the cache at every sample, so spill levels are found by merging basins, as in Borůvka's
algorithm, and a queue runs only inside each depression.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices, Mask, read_only
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands
from playground.generators.terrain.components import join
from playground.generators.terrain.heap import heap_pop, heap_push

Keys = NDArray[np.int64]
"""Sort keys: a sample's height in the high 32 bits and its index in the low, so none are equal."""

_OUTSIDE = 0
# The size of a hash table that finds the pass listed last for a pair of basins. A power of two.
_RECENT = 4096
_LOWEST, _HIGHEST = -(2**63), 2**63 - 1


def flood_order(heights: Field, is_outlet: Mask, wrap: bool) -> tuple[Keys, Indices]:
    """Each sample's spill level and rank. Samples are flooded in order of (level, rank).

    The level is the key of the highest sample on the lowest way out. The rank counts from 1 within
    a depression, and is 0 elsewhere. The map's edges must be among the outlets.
    """
    keys, columns = np.empty(heights.shape, np.int64), heights.shape[1]
    basins, below = np.empty((2, *heights.shape), np.int32)
    bits, is_outlet = read_only(heights).view(np.int32), read_only(is_outlet)
    in_bands(partial(_descend, bits, is_outlet, keys, below), *heights.shape)
    in_bands(partial(_jump_to_pits, below.ravel()), below.size, 1)
    count = _number_basins(below.ravel(), basins.ravel())

    def passes_in(first: int, stop: int) -> Keys:
        passes = np.empty((4 * (stop - first) * columns, 3), np.int64)
        recent = np.zeros(_RECENT, np.int32)
        is_border, borders = np.empty(columns, np.bool_), np.empty(columns + 1, np.int32)
        found = _find_passes(keys, basins, wrap, is_border, borders, recent, passes, first, stop)
        return passes[:found].copy()

    passes = np.concatenate(in_bands(passes_in, *heights.shape))
    spills, lowest = np.full((2, count), _LOWEST)
    groups, beyond = np.tile(np.arange(count, dtype=np.int32), (2, 1))
    _find_spills(passes, groups, beyond, lowest, spills)
    ranks, heap = np.zeros(heights.shape, np.int32), np.empty(heights.size, np.int64)
    _flood(keys.ravel(), basins.ravel(), spills, columns, wrap, heap, ranks.ravel())
    return keys, ranks


@inlined
def _steps(sample: int | np.integer, columns: int, wrap: bool) -> tuple[int, ...]:
    """Offsets to the eight neighbours. At the east or west edge, some stay in the same column."""
    column = np.uint32(sample) % np.uint32(columns)
    west = (columns - 1 if wrap else 0) if column == 0 else -1
    east = (1 - columns if wrap else 0) if column == columns - 1 else 1
    north, south = -columns, columns
    return north + west, north, north + east, west, east, south + west, south, south + east


@inlined
def _sortable(bits: np.int32) -> np.int32:
    """Flipping a negative float's other bits makes its integer sort as the float does."""
    return np.int32(bits ^ np.int32(bits >> 31 & 0x7FFFFFFF))


@kernel
def _descend(
    bits: Indices, is_outlet: Mask, keys: Keys, below: Indices, first: int, stop: int
) -> None:
    """Make the keys, and point each sample at the lowest of itself and its neighbours.

    Outlets point at sample 0, which is one. Other samples at the sides point at themselves, which
    only makes more basins.
    """
    rows, columns = bits.shape
    for row in range(first, stop):
        north, here, south = bits[max(row - 1, 0)], bits[row], bits[min(row + 1, rows - 1)]
        start, line, outlets = row * columns, below[row], is_outlet[row]
        for column in range(columns):
            keys[row, column] = np.int64(_sortable(here[column])) << 32 | start + column
        line[0], line[-1] = start, start + columns - 1
        for west in range(columns - 2):
            lowest, step = np.int32(2**31 - 1), np.int32(0)
            for down in range(3):
                for across in range(3):
                    height = _sortable((north, here, south)[down][west + across])
                    step = np.int32((down - 1) * columns + across) if height < lowest else step
                    lowest = min(height, lowest)
            line[west + 1] = start + west + step
        for column in range(columns):
            line[column] *= not outlets[column]


@kernel
def _jump_to_pits(below: Indices, first: int, stop: int) -> None:
    """Pointer jumping, forward and back until nothing moves.

    Another thread may be doing the same to the next band, which only shortens the way.
    """
    own, changes = below[first:stop], 1
    while changes:
        for sample in range(len(own)):
            own[sample] = below[np.uint32(own[sample])]
        changes = 0
        for back in range(len(own)):
            at = np.uint64(len(own) - 1 - back)
            old = own[at]
            own[at] = new = below[np.uint32(old)]
            changes |= old ^ new


@kernel
def _number_basins(below: Indices, basins: Indices) -> int:
    """Label samples by their pits. Returns the last label plus one."""
    count = 0
    for sample in range(len(below)):
        basins[sample] = count
        count += below[sample] == sample
    for sample in range(len(below)):
        basins[sample] = basins[np.uint32(below[sample])]
    return count


@kernel
def _find_passes(
    keys: Keys,
    basins: Indices,
    wrap: bool,
    is_border: Mask,
    borders: Indices,
    recent: Indices,
    passes: Keys,
    first: int,
    stop: int,
) -> int:
    """List two basins that touch and the key of the lowest pass between them, and return the count.

    A pair may be listed again with a higher pass.
    """
    (rows, columns), count = basins.shape, 0
    for row in range(first, min(stop, rows - 1)):
        line, south, found = basins[row], basins[row + 1], 0
        is_border[0] = is_border[-1] = True
        for west in range(columns - 2):
            own = line[west + 1]
            differs = (own ^ south[west]) | (own ^ south[west + 1]) | (own ^ south[west + 2])
            is_border[west + 1] = differs | (own ^ line[west + 2]) != 0
        for column in range(columns):
            borders[np.uint64(found)] = column
            found += is_border[column]
        for column in borders[:found]:
            west = column - 1 if column else (columns - 1) * wrap
            east = column + 1 if column + 1 < columns else column * (not wrap)
            for down, across in ((0, east), (1, west), (1, np.int64(column)), (1, east)):
                at = np.uint64(row + down), np.uint64(across)
                one, other = min(line[column], basins[at]), max(line[column], basins[at])
                if one == other:
                    continue
                key = max(keys[row, column], keys[at])
                slot = np.uint64(61 * one + other & _RECENT - 1)
                known = passes[np.uint32(recent[slot])]
                if count and known[0] == one and known[1] == other:
                    known[2] = min(known[2], key)
                else:
                    passes[count, 0], passes[count, 1], passes[count, 2] = one, other, key
                    recent[slot], count = count, count + 1
    return count


@kernel
def _find_spills(
    passes: Keys, groups: Indices, beyond: Indices, lowest: Keys, spills: Keys
) -> None:
    """Join each group of basins to the one beyond its lowest pass, until all have a way out.

    A basin spills at the highest pass that any of its groups had to take.
    """
    count = len(passes)
    while count:
        lowest[:], kept = _HIGHEST, 0
        for at in range(count):
            one, other, key = groups[passes[at, 0]], groups[passes[at, 1]], passes[at, 2]
            if one != other:
                passes[kept, 0], passes[kept, 1], passes[kept, 2] = one, other, key
                kept += 1
                for group, neighbour in ((one, other), (other, one)):
                    if key < lowest[group]:
                        lowest[group], beyond[group] = key, neighbour
        for basin in range(len(groups)):
            if groups[basin] != _OUTSIDE:
                spills[basin] = max(spills[basin], lowest[groups[basin]])
        _merge(groups, beyond)
        count = kept


@inlined
def _merge(groups: Indices, beyond: Indices) -> None:
    """Join each group to the one beyond it, and point every basin straight at its root."""
    for group in range(1, len(groups)):
        if beyond[group] != group:
            join(groups, group, beyond[group])
            beyond[group] = group
    for basin in range(len(groups)):
        groups[basin] = groups[groups[basin]]


@kernel
def _flood(
    keys: Keys, basins: Indices, spills: Keys, columns: int, wrap: bool, heap: Keys, ranks: Indices
) -> None:
    """Flood each depression from its spill point, lowest sample first, and raise its keys."""
    for first in range(len(keys)):
        level = spills[np.uint32(basins[first])]
        if keys[first] >= level:
            continue
        heap[0], size, rank = level, 1, 0
        while size:
            size -= 1
            sample = np.int64(np.uint32(heap_pop(heap, size)))
            ranks[sample], rank = rank, rank + 1
            for step in _steps(sample, columns, wrap):
                other = np.uint64(sample + step)
                is_below = other < len(keys) and keys[other] < level
                if is_below and spills[np.uint32(basins[other])] == level:
                    heap_push(heap, size, keys[other])
                    keys[other], size = level, size + 1
