"""Connected components of a grid."""

import numpy as np

from playground.core.arrays import Indices, Mask
from playground.core.compiling import kernel


def label_regions(passable: Mask, wrap: bool) -> Indices:
    """Cells that are joined by their sides share a number from 1. Closed ones have 0."""
    labels = -passable.astype(np.int32)
    _flood(labels, np.empty(labels.size, np.int32), wrap)
    return labels


@kernel
def _flood(labels: Indices, waiting: Indices, wrap: bool) -> None:
    """Cells that are still to be numbered hold −1."""
    (rows, columns), count = labels.shape, 0
    for first in range(labels.size):
        if labels[first // columns, first % columns] != -1:
            continue
        count, waiting[0], left = count + 1, first, 1
        labels[first // columns, first % columns] = count
        while left:
            left -= 1
            row, column = divmod(waiting[left], columns)
            west = column - 1 if column else (columns - 1) * wrap
            east = column + 1 if column + 1 < columns else column * (not wrap)
            north, south = max(row - 1, 0), min(row + 1, rows - 1)
            for down, across in ((north, column), (south, column), (row, west), (row, east)):
                if labels[down, across] == -1:
                    labels[down, across] = count
                    waiting[left], left = down * columns + across, left + 1
