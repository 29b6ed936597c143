"""Maximal sampling: throw darts at what is left open, then search out every remaining gap.

This is Ebeida's method with the quadtree's first three levels flattened into bits. A dart is
keyed by its cell, so a change to the mask moves only the points near the change.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from playground.core.arrays import Floats, Indices
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw
from playground.core.threads import in_parallel
from playground.generators.poisson.grid import (
    ALL_OPEN,
    Grid,
    copies_in_a_row,
    first_avoided,
    pixel_span,
    place,
    spacing_squared,
)

# The chance that a cell throws a dart, round by round. Cells take turns in reading order, so
# while the area is still empty few may throw, or that order would show in the pattern.
_CHANCES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 1, 1, 1, 1, 1)
_SMALLEST_BOX = 2.0**-24
_BAND_CELLS = 20_000


def fill(grid: Grid, cells: Indices, key: Key) -> Floats:
    """Add points in these open cells until none has room, and return all the disks in order.

    A round in one band of rows affects only the bands beside it. So each round follows two bands
    behind the last, and they run together with the result that they would have in turn.
    """
    bands = list(_bands(grid, cells))
    keys = [derive(key, number) for number in range(len(_CHANCES) + 1)]

    def play(turn: tuple[int, int]) -> None:
        number, band = turn
        bands[band].play_round(number, keys[number])

    for front in range(len(bands) + 2 * len(_CHANCES)):
        # The search for gaps takes longest, so it starts first.
        turns = ((number, front - 2 * number) for number in reversed(range(len(keys))))
        in_parallel(play, [turn for turn in turns if 0 <= turn[1] < len(bands)])
    placed = (band.placed[number] for number in range(len(keys)) for band in bands)
    return np.concatenate([grid.disks[1 : grid.used[0]], *placed])


@dataclass
class _Band:
    grid: Grid
    """It counts the rows of `disks` that are this band's own."""
    cells: Indices
    """Those that may still have room."""
    placed: list[Floats]
    """The disks of each round."""

    def play_round(self, number: int, key: Key) -> None:
        grid, first = self.grid, self.grid.used[0]
        if number < len(_CHANCES):
            chance, darts = int(_CHANCES[number] * 256), np.empty((1024, 3), np.uint32)
            self.cells = self.cells[: _throw_darts(grid, self.cells, key, chance, darts)]
        else:
            neighbours = np.empty(((2 * grid.margin + 1) ** 2 + len(grid.avoided), 3))
            _fill_gaps(grid, self.cells, key, neighbours, np.empty((64 + 3 * 25, 3)))
        self.placed.append(grid.disks[first : grid.used[0]])


def _bands(grid: Grid, cells: Indices) -> Iterator[_Band]:
    rows = len(grid.open)
    height = max(rows * _BAND_CELLS // max(len(cells), 1), 2 * grid.margin + 2)
    tops = range(0, rows, height)
    edges = [bisect_left(cells[:, 0], top) for top in tops]
    for top, (first, stop) in zip(tops, pairwise([*edges, len(cells)]), strict=True):
        used = np.array([grid.used[0] + first + top * copies_in_a_row(grid)], np.int64)
        yield _Band(grid._replace(used=used), cells[first:stop], [])


@inlined
def _fractions(bits: Key) -> tuple[float, float]:
    """Two numbers strictly between 0 and 1."""
    return ((bits & np.uint32(0xFFFF)) + 0.5) / 65536, ((bits >> np.uint32(16)) + 0.5) / 65536


@kernel
def _throw_darts(
    grid: Grid, cells: Indices, key: Key, chance: int, darts: NDArray[np.uint32]
) -> int:
    """Aim at one random subcell of each cell, and keep only the cells that were still open.

    Darts that land on an open subcell are gathered in batches, which takes no branch.
    """
    kept = 0
    for first in range(0, len(cells), len(darts)):
        landed = 0
        for index in range(first, min(first + len(darts), len(cells))):
            row, column = cells[np.uint64(index), 0], cells[np.uint64(index), 1]
            still_open = grid.open[np.uint32(row + grid.margin), np.uint32(column + grid.margin)]
            bits = draw(draw(key, row), column)
            cells[np.uint64(kept), 0], cells[np.uint64(kept), 1] = row, column
            kept += still_open != 0
            dart = darts[np.uint64(landed)]
            dart[0], dart[1], dart[2] = row, column, bits
            is_open = still_open >> np.uint64(bits & np.uint32(63)) & np.uint64(1) != 0
            landed += is_open & (bits >> np.uint32(24) < chance)
        for row, column, bits in darts[:landed]:
            across, down = _fractions(draw(bits, 0))
            x = column + ((bits & np.uint32(7)) + across) / 8
            y = row + ((bits >> np.uint32(3) & np.uint32(7)) + down) / 8
            place(grid, x, y)
    return kept


@kernel
def _fill_gaps(grid: Grid, cells: Indices, key: Key, neighbours: Floats, boxes: Floats) -> None:
    """Give each cell a point, or prove that disks cover all that the mask allows of it."""
    for row, column in cells:
        if grid.open[row + grid.margin, column + grid.margin]:
            near = neighbours[: _gather(grid, row, column, neighbours)]
            _search(grid, row, column, near, boxes, draw(draw(key, row), column))


@inlined
def _gather(grid: Grid, row: int, column: int, neighbours: Floats) -> int:
    """Copy out the disks that reach into a cell.

    An avoided disk's size is negated, since no point's own smaller spacing shrinks it.
    """
    widest = spacing_squared(grid.densities[row + grid.margin, column + grid.margin, 0])
    reach = math.ceil(math.sqrt(widest))
    top, left = row + grid.margin - reach, column + grid.margin - reach
    found = np.uint64(0)
    for other_row in range(top, top + 2 * reach + 1):
        for other_column in range(left, left + 2 * reach + 1):
            disk = grid.disks[np.uint32(grid.owner[np.uint64(other_row), np.uint64(other_column)])]
            x, y, spacing = disk[0], disk[1], disk[2]
            east = max(abs(x - (column + 0.5)) - 0.5, 0.0)
            south = max(abs(y - (row + 0.5)) - 0.5, 0.0)
            neighbours[found, 0], neighbours[found, 1], neighbours[found, 2] = x, y, spacing
            found += np.uint64(east * east + south * south < min(spacing, widest))
    entry = first_avoided(grid, row, column)
    while entry:
        disk, entry = grid.avoided[grid.next_avoided[entry, 0]], grid.next_avoided[entry, 1]
        neighbours[found, 0] = disk[0]
        neighbours[found, 1] = disk[1]
        neighbours[found, 2] = -disk[2]
        found += np.uint64(1)
    return int(found)


@inlined
def _search(grid: Grid, row: int, column: int, near: Floats, boxes: Floats, key: Key) -> None:
    """Throw a dart at a box that no one disk covers, and on a miss quarter the box.

    `boxes` is a stack of (left, top, side).
    """
    lowest, highest = grid.densities[row + grid.margin, column + grid.margin]
    is_uniform = lowest == highest and grid.whole[row + grid.margin, column + grid.margin]
    least_spacing = spacing_squared(highest)
    stacked = _stack_subcells(grid, row, column, near, least_spacing, boxes, key)
    while stacked:
        stacked -= 1
        left, top, side = boxes[stacked, 0], boxes[stacked, 1], boxes[stacked, 2]
        right, bottom = min(left + side, grid.width), min(top + side, grid.height)
        if left >= right or top >= bottom:
            continue
        key = draw(key, 0)
        across, down = _fractions(key)
        if is_uniform:
            spacing = least_spacing
            x, y = left + (right - left) * across, top + (bottom - top) * down
        else:
            # Aiming at an allowed pixel finds it at once, however small a part of the box it is.
            density, pixel_row, pixel_column = _densest_pixel(grid, left, top, right, bottom)
            spacing = spacing_squared(density)
            if density == 0 or _covered(near, left, top, side, spacing):
                continue
            x = _within_pixel(left, right, pixel_column, grid.pixels_across, across)
            y = _within_pixel(top, bottom, pixel_row, grid.pixels_down, down)
        if not _covered(near, x, y, 0.0, spacing) and place(grid, x, y):
            return
        if side > _SMALLEST_BOX:
            half = side / 2
            for quarter in range(4):
                x, y = left + (quarter & 1) * half, top + (quarter >> 1) * half
                boxes[stacked, 0], boxes[stacked, 1], boxes[stacked, 2] = x, y, half
                stacked += not _covered(near, x, y, half, spacing)


@inlined
def _stack_subcells(
    grid: Grid, row: int, column: int, near: Floats, spacing: float, boxes: Floats, key: Key
) -> int:
    """Stack the open subcells, a random one on top: any fixed order would show in the pattern."""
    subcells = grid.open[row + grid.margin, column + grid.margin]
    if subcells == ALL_OPEN:
        boxes[0, 0], boxes[0, 1], boxes[0, 2] = column, row, 1.0
        return int(not _covered(near, column, row, 1.0, spacing))
    stacked = 0
    while subcells:
        subcell = np.int64(trailing_zeros(subcells))
        subcells &= subcells - np.uint64(1)
        left, top = column + (subcell & 7) / 8, row + (subcell >> 3) / 8
        boxes[stacked, 0], boxes[stacked, 1], boxes[stacked, 2] = left, top, 1 / 8
        stacked += not _covered(near, left, top, 1 / 8, spacing)
    if stacked:
        chosen, last = boxes[np.int64(key) * stacked >> 32], boxes[stacked - 1]
        chosen[0], chosen[1], last[0], last[1] = last[0], last[1], chosen[0], chosen[1]
    return stacked


@inlined
def _densest_pixel(
    grid: Grid, left: float, top: float, right: float, bottom: float
) -> tuple[float, int, int]:
    first_row, stop_row = pixel_span(top, bottom, grid.pixels_down, grid.mask.shape[0])
    first_column, stop_column = pixel_span(left, right, grid.pixels_across, grid.mask.shape[1])
    highest = (0.0, first_row, first_column)
    for row in range(first_row, stop_row):
        for column in range(first_column, stop_column):
            if grid.mask[row, column] > highest[0]:
                highest = (np.float64(grid.mask[row, column]), row, column)
                if highest[0] == 1:
                    return highest
    return highest


@inlined
def _within_pixel(low: float, high: float, pixel: int, per_cell: float, fraction: float) -> float:
    low, high = max(low, pixel / per_cell), min(high, (pixel + 1) / per_cell)
    return low + (high - low) * fraction


@inlined
def _covered(near: Floats, left: float, top: float, side: float, spacing: float) -> bool:
    """Does one disk hold the whole box?"""
    half = side / 2
    x, y = left + half, top + half
    covered = False
    for index in range(len(near)):
        east, south = abs(near[index, 0] - x) + half, abs(near[index, 1] - y) + half
        distance = east * east + south * south
        covered |= distance < max(min(spacing, near[index, 2]), -near[index, 2])
    return covered
