"""Connected components of a grid."""

import numpy as np

from playground.core.arrays import Indices, Mask
from playground.core.compiling import kernel


def label_regions(passable: Mask, wrap: bool) -> Indices:
    """Label 4-connected regions from 1, by flood fill. Impassable cells get 0."""
    labels = -passable.astype(np.int32)
    _flood_fill(labels, np.empty(labels.size, np.int32), wrap)
    return labels


@kernel
def _flood_fill(labels: Indices, stack: Indices, wrap: bool) -> None:
    """Cells that are still to be numbered hold −1."""
    (rows, columns), count = labels.shape, 0
    for first in range(labels.size):
        if labels[first // columns, first % columns] != -1:
            continue
        count, stack[0], stacked = count + 1, first, 1
        labels[first // columns, first % columns] = count
        while stacked:
            stacked -= 1
            row, column = divmod(stack[stacked], columns)
            west = column - 1 if column else (columns - 1) * wrap
            east = column + 1 if column + 1 < columns else column * (not wrap)
            north, south = max(row - 1, 0), min(row + 1, rows - 1)
            for down, across in ((north, column), (south, column), (row, west), (row, east)):
                if labels[down, across] == -1:
                    labels[down, across] = count
                    stack[stacked], stacked = down * columns + across, stacked + 1
