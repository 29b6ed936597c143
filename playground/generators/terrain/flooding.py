"""The order in which rising water reaches each sample, from the outlets inward.

The order is that of a priority flood (Barnes and others, 2014). One queue over a large map would
miss the cache at every sample, so spill levels are found by merging basins, as in Borůvka's
algorithm, and a queue runs only inside each depression.
"""

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices, Mask, read_only
from playground.core.compiling import inlined, kernel
from playground.generators.terrain.components import root

Keys = NDArray[np.int64]
"""Sort keys: a sample's height in the high 32 bits and its index in the low, so none are equal."""

_OUTSIDE, _UNKNOWN = 0, -1
_LOWEST, _HIGHEST = -(2**63), 2**63 - 1


def flood_order(heights: Field, is_outlet: Mask, wrap: bool) -> tuple[Keys, Indices]:
    """Each sample's spill level and rank. Samples are flooded in order of (level, rank).

    The level is the key of the highest sample on the lowest way out. The rank counts from 1 within
    a depression, and is 0 elsewhere. The map's edges must be among the outlets.
    """
    keys, columns = np.empty(heights.size, np.int64), heights.shape[1]
    basins, scratch = np.empty((2, heights.size), np.int32)
    _make_keys(read_only(heights).ravel().view(np.int32), keys)
    _descend(keys, read_only(is_outlet), scratch)
    count = _number_basins(scratch, basins)
    spills, passes = np.full((2, count), _LOWEST)
    groups, parents = np.tile(np.arange(count, dtype=np.int32), (2, 1))
    borders = scratch[
        : _find_borders(basins.reshape(heights.shape), np.empty(columns, np.bool_), scratch)
    ]
    _find_spills(keys, basins, columns, wrap, borders, groups, parents, passes, spills)
    ranks, heap = np.zeros(heights.size, np.int32), np.empty(heights.size, np.int64)
    _flood(keys, basins, spills, columns, wrap, heap, ranks)
    return keys.reshape(heights.shape), ranks.reshape(heights.shape)


@inlined
def _steps(sample: int | np.integer, columns: int, wrap: bool) -> tuple[int, ...]:
    """Offsets to the eight neighbours. At the east or west edge, some stay in the same column."""
    column = np.uint32(sample) % np.uint32(columns)
    west = (columns - 1 if wrap else 0) if column == 0 else -1
    east = (1 - columns if wrap else 0) if column == columns - 1 else 1
    north, south = -columns, columns
    return north + west, north, north + east, west, east, south + west, south, south + east


@kernel
def _make_keys(bits: Indices, keys: Keys) -> None:
    for sample in range(len(bits)):
        # Flipping a negative float's other bits makes its integer sort as the float does.
        keys[sample] = np.int64(bits[sample] ^ (bits[sample] >> 31 & 0x7FFFFFFF)) << 32 | sample


@kernel
def _descend(keys: Keys, is_outlet: Mask, below: Indices) -> None:
    """Point each sample at the lowest of itself and its neighbours. Outlets get `_UNKNOWN`."""
    rows, columns = is_outlet.shape
    for row in range(rows):
        line, here = below[row * columns :], keys[row * columns :]
        north, south = keys[max(row - 1, 0) * columns :], keys[min(row + 1, rows - 1) * columns :]
        last = columns - 1
        west = min(north[last], here[last], south[last])
        middle = first = min(north[0], here[0], south[0])
        for column in range(columns):
            ahead = np.uint64(column + 1)
            east = min(north[ahead], here[ahead], south[ahead]) if column < last else first
            line[column] = _UNKNOWN if is_outlet[row, column] else np.int32(min(west, middle, east))
            west, middle = middle, east


@kernel
def _number_basins(below: Indices, basins: Indices) -> int:
    """Label samples by the pit that they descend to. Returns the last label plus one."""
    count = 1
    for each in range(len(below)):
        is_pit = below[each] == each
        basins[each] = count if is_pit else _OUTSIDE if below[each] == _UNKNOWN else _UNKNOWN
        count += is_pit
    for first in range(len(below)):
        sample = end = np.uint32(first)
        while basins[end] == _UNKNOWN:
            end = np.uint32(below[end])
        while sample != end:
            basins[sample], sample = basins[end], np.uint32(below[sample])
    return count


@kernel
def _find_borders(basins: Indices, is_border: Mask, borders: Indices) -> int:
    """List the samples that may touch another basin, and return their count."""
    rows, columns = basins.shape
    count = 0
    for row in range(1, rows - 1):
        north, line, south = basins[row - 1], basins[row], basins[row + 1]
        is_border[0], is_border[-1] = line[0] != _OUTSIDE, line[-1] != _OUTSIDE
        for west in range(columns - 2):
            own, differs = line[west + 1], np.int32(0)
            for across in range(3):
                at = west + across
                differs |= (north[at] ^ own) | (line[at] ^ own) | (south[at] ^ own)
            is_border[west + 1] = (differs != 0) & (own != _OUTSIDE)
        for column in range(columns):
            borders[np.uint64(count)] = row * columns + column
            count += is_border[column]
    return count


@kernel
def _find_spills(
    keys: Keys,
    basins: Indices,
    columns: int,
    wrap: bool,
    borders: Indices,
    groups: Indices,
    parents: Indices,
    passes: Keys,
    spills: Keys,
) -> None:
    """Join each group of basins to the one beyond its lowest pass, until all have a way out.

    A basin spills at the highest pass that any of its groups had to take.
    """
    count = len(borders)
    while count:
        passes[:], kept = _HIGHEST, 0
        for sample in borders[:count]:
            group = groups[np.uint32(basins[np.uint32(sample)])]
            if group == _OUTSIDE:
                continue
            lowest, beyond = _HIGHEST, group
            for step in _steps(sample, columns, wrap):
                other = np.uint64(sample + step)
                other_group = groups[np.uint32(basins[other])]
                key = keys[other] if other_group != group else _HIGHEST
                lowest, beyond = min(key, lowest), other_group if key < lowest else beyond
            borders[np.uint64(kept)] = sample
            kept += beyond != group
            height = max(lowest, keys[np.uint32(sample)])
            if height < passes[np.uint32(group)]:
                passes[np.uint32(group)], parents[np.uint32(group)] = height, beyond
        for basin in range(len(groups)):
            if groups[basin] != _OUTSIDE:
                spills[basin] = max(spills[basin], passes[groups[basin]])
        _merge(groups, parents)
        count = kept


@inlined
def _merge(groups: Indices, beyond: Indices) -> None:
    """Union-find, with the lowest index as each group's root."""
    for group in range(1, len(groups)):
        if beyond[group] != group:
            one, other = root(groups, group), root(groups, beyond[group])
            groups[max(one, other)], beyond[group] = min(one, other), group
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
            sample = np.int64(np.uint32(_pop(heap, size)))
            ranks[sample], rank = rank, rank + 1
            for step in _steps(sample, columns, wrap):
                other = np.uint64(sample + step)
                is_below = other < len(keys) and keys[other] < level
                if is_below and spills[np.uint32(basins[other])] == level:
                    _push(heap, size, keys[other])
                    keys[other], size = level, size + 1


@inlined
def _push(heap: Keys, at: int, key: np.int64) -> None:
    while at and heap[np.uint64((at - 1) >> 1)] > key:
        heap[np.uint64(at)], at = heap[np.uint64((at - 1) >> 1)], (at - 1) >> 1
    heap[np.uint64(at)] = key


@inlined
def _pop(heap: Keys, size: int) -> np.int64:
    """`size` is how many will be left."""
    least, at = heap[0], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += heap[np.uint64(child + 1)] < heap[np.uint64(child)]
        heap[np.uint64(at)], at = heap[np.uint64(child)], child
    _push(heap, at, heap[size])
    return np.int64(least)
