"""Disks that the samplers must leave empty, listed under each cell that they reach into."""

import math

import numpy as np

from playground.core.arrays import Floats, Indices, Points
from playground.core.compiling import kernel
from playground.generators.poisson.grid import Grid


def avoiding(grid: Grid, points: Points, radii: Floats) -> Grid:
    """The grid with a disk around each point closed to samples. Lengths are in cells."""
    disks = np.column_stack([points, radii * radii])
    if grid.wrap:
        x = disks[:, 0] = disks[:, 0] % grid.width
        shift = np.array([grid.width, 0, 0])
        disks = np.vstack([disks, disks[x < radii] + shift, disks[x > grid.width - radii] - shift])
    heads = np.zeros(grid.open.shape, np.int32)
    # Small disks need no more entries than this. Large ones are counted, and then listed again.
    entries = np.empty((4 * len(disks) + 1, 2), np.int32)
    while (count := _list_disks(grid, disks, heads, entries)) > len(entries):
        heads, entries = np.zeros_like(heads), np.empty((count, 2), np.int32)
    return grid._replace(avoided=disks, first_avoided=heads, next_avoided=entries[:count])


@kernel
def _list_disks(grid: Grid, disks: Floats, heads: Indices, entries: Indices) -> int:
    """Returns how many entries are needed. Each is a disk and the cell's next entry, or 0."""
    count = 1
    for disk in range(len(disks)):
        x, y, squared = disks[disk, 0], disks[disk, 1], disks[disk, 2]
        reach = math.sqrt(squared)
        top, bottom = min(max(y - reach, 0), grid.height), max(min(y + reach, grid.height), -1)
        left, right = min(max(x - reach, 0), grid.width), max(min(x + reach, grid.width), -1)
        for row in range(int(top), int(bottom) + 1):
            south = abs(row + 0.5 - y)
            for column in range(int(left), int(right) + 1):
                cell, east = (row + grid.margin, column + grid.margin), abs(column + 0.5 - x)
                if not grid.open[cell]:
                    continue
                if (east + 0.5) ** 2 + (south + 0.5) ** 2 < squared:
                    grid.open[cell], grid.whole[cell] = 0, False
                elif max(east - 0.5, 0) ** 2 + max(south - 0.5, 0) ** 2 < squared:
                    if count < len(entries):
                        entries[count, 0], entries[count, 1], heads[cell] = disk, heads[cell], count
                    count += 1
    return count
