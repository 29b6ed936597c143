"""Bridson's classic sampler: grow outward from a first point, trying candidates in a ring."""

import math

import numpy as np

from playground.core.arrays import Floats, Indices, Mask
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, derive, draw, uniform
from playground.generators.poisson import maximal
from playground.generators.poisson.grid import Grid, first_avoided, place


def fill(grid: Grid, cells: Indices, key: Key, tries: int) -> Floats:
    """Grow through the inside of every patch of the mask, then fill along the patches' edges.

    Growth cannot jump between patches, and stalls in anything thinner than the ring. Whatever
    it could miss lies along an edge, where the maximal sampler misses nothing.
    """
    inner = np.empty(len(cells), np.bool_)
    _mark_inner(grid, cells, inner)
    active = np.empty(len(cells), np.int32)
    _seed_and_grow(grid, cells[inner], derive(key, 0), tries, active)
    is_open = grid.open[cells[:, 0] + grid.margin, cells[:, 1] + grid.margin] != 0
    return maximal.fill(grid, cells[is_open & ~inner], derive(key, 1))


@kernel
def _mark_inner(grid: Grid, cells: Indices, inner: Mask) -> None:
    """A cell is inner if nothing within a radius of it is masked or avoided."""
    rows, columns = math.ceil(grid.height), math.ceil(grid.width)
    for index in range(len(cells)):
        row, column = cells[index, 0], cells[index, 1]
        inner[index] = True
        for other_row in range(max(row - 2, 0), min(row + 3, rows)):
            for step in range(column - 3, column + 4):
                other_column = step % columns if grid.wrap else min(max(step, 0), columns - 1)
                inner[index] &= grid.whole[other_row + grid.margin, other_column + grid.margin]
                inner[index] &= not first_avoided(grid, other_row, other_column)


@kernel
def _seed_and_grow(grid: Grid, cells: Indices, key: Key, tries: int, active: Indices) -> None:
    """Starting at a random cell, grow from each cell that has no point near it."""
    first = np.int64(draw(key, 0))
    for index in range(len(cells)):
        row, column = cells[(first + index) % len(cells)]
        if grid.open[row + grid.margin, column + grid.margin] and _is_isolated(grid, row, column):
            cell_key = draw(key, index + 1)
            x = column + (0.01 + 0.98 * uniform(cell_key, 0)) * min(grid.width - column, 1.0)
            y = row + (0.01 + 0.98 * uniform(cell_key, 1)) * min(grid.height - row, 1.0)
            active[0] = grid.used[0]
            if place(grid, x, y):
                _grow(grid, draw(cell_key, 2), tries, active)


@inlined
def _is_isolated(grid: Grid, row: int, column: int) -> bool:
    for other_row in range(row - 2, row + 3):
        for other_column in range(column - 2, column + 3):
            if grid.owner[other_row + grid.margin, other_column + grid.margin]:
                return False
    return True


@kernel
def _grow(grid: Grid, key: Key, tries: int, active: Indices) -> None:
    """Try candidates around the newest active point, and retire it when none lands."""
    stacked, draws = 1, 0
    while stacked:
        top = stacked - 1
        x, y, spacing = grid.disks[active[top]]
        reach = math.sqrt(spacing)
        for _ in range(tries):
            # Rejection sampling of the ring needs no sine or cosine, whose last bit differs between
            # machines.
            east = south = 0.0
            while not 1 <= east * east + south * south < 4:
                east = 4.0 * np.float64(uniform(key, draws)) - 2
                south = 4.0 * np.float64(uniform(key, draws + 1)) - 2
                draws += 2
            candidate = x + east * reach
            disk = grid.used[0]
            if place(grid, candidate % grid.width if grid.wrap else candidate, y + south * reach):
                active[stacked] = disk
                stacked += 1
        if stacked == top + 1:
            stacked = top
