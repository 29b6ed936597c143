"""Judges of where a picture of open cells lets one go."""

import numpy as np
import shapely
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

# Each step, and the sets of cells beside it of which one must be open throughout.
STEPS = {
    (1, 0): [[]],
    (0, 1): [[]],
    **{(x, 1): [[(x, 0)], [(0, 1)]] for x in (-1, 1)},
    **{(2 * x, 1): [[(x, 0), (x, 1)]] for x in (-1, 1)},
    **{(x, 2): [[(0, 1), (x, 1)]] for x in (-1, 1)},
}


def open_ground(walkable, cell):
    rows, edges = np.nonzero(np.diff(walkable, axis=1, prepend=False, append=False))
    sides = np.array([edges[::2], rows[::2], edges[1::2], rows[::2] + 1]) * cell
    return shapely.union_all(shapely.box(*sides))


def shortest_way(walkable, cell, start, end):
    """In metres. With sixteen neighbours it is within 3% of a way at any angle."""
    (rows, columns), padded = walkable.shape, np.pad(walkable, 2)

    def open_at(*offsets):
        cuts = [padded[2 + y : 2 + y + rows, 2 + x : 2 + x + columns] for x, y in offsets]
        return np.all([walkable, *cuts], axis=0)

    graph = sparse.csr_array((walkable.size,) * 2)
    for (x, y), ways in STEPS.items():
        first = np.flatnonzero(np.any([open_at((x, y), *way) for way in ways], axis=0))
        links = np.full(len(first), np.hypot(x, y)), (first, first + y * columns + x)
        graph += sparse.csr_array(links, graph.shape)
    first, last = (np.array([start, end]) // cell).astype(int) @ (1, columns)
    return dijkstra(graph, directed=False, indices=first)[last] * cell
