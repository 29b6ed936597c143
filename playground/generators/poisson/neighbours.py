"""How far each point is from its nearest neighbour."""

import math

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Points
from playground.core.compiling import kernel


def nearest_distances(points: Points) -> Floats:
    """One distance for each of two or more points."""
    corner = points.min(axis=0)
    width, height = points.max(axis=0) - corner
    side = max(math.sqrt(width * height / len(points)), max(width, height) / len(points), 1e-300)
    columns = int(width / side) + 1
    in_cells = (points - corner) / side
    cells = in_cells[:, 1].astype(np.int64) * columns + in_cells[:, 0].astype(np.int64)
    order = np.argsort(cells, kind="stable")
    starts = np.searchsorted(cells[order], np.arange((int(height / side) + 1) * columns + 1))
    by_cell = np.empty(len(points))
    _search_outward(in_cells[order], starts, columns, by_cell)
    distances = np.empty(len(points))
    distances[order] = by_cell * side
    return distances


@kernel
def _search_outward(
    points: Points, starts: NDArray[np.int64], columns: int, distances: Floats
) -> None:
    """Double a window of cells around each point until nothing outside it could be nearer."""
    rows = (len(starts) - 1) // columns
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        nearest, reach = math.inf, 0
        while nearest > reach * reach:
            reach = max(2 * reach, 1)
            left, right = max(int(x) - reach, 0), min(int(x) + reach + 1, columns)
            for row in range(max(int(y) - reach, 0), min(int(y) + reach + 1, rows)):
                for other in range(starts[row * columns + left], starts[row * columns + right]):
                    if other != index:
                        east, south = points[other, 0] - x, points[other, 1] - y
                        nearest = min(nearest, east * east + south * south)
        distances[index] = math.sqrt(nearest)
