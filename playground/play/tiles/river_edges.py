"""Rivers as a tile game has them: along the edges between tiles."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from playground.core.arrays import Field, Indices, Mask, Points
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL
from playground.generators.terrain.waters import Waters
from playground.play.tiles.corners import Corner, Corners, Edge

SQUARE_SIDES = ("E", "S", "W", "N")
HEX_SIDES = ("E", "SE", "SW", "W", "NW", "NE")
"""In the order of their bits."""
# In units of height: a climb that counts as much as a step.
_STEP_UP = 0.004


def river_lines(waters: Waters, symmetry: Symmetry) -> Iterator[Points]:
    """In tile widths, each after the river that it flows into. Twins give the same line."""
    # A river ends lower than its tributaries do, or on flat ground wider.
    for course in sorted(waters.courses, key=lambda each: (each[-1, LEVEL], -each[-1, HALF_WIDTH])):
        line = course[:, :LEVEL] / WORKING_SIZE
        yield min(symmetry.repeated(line[None]).round(9), key=lambda each: each[0].tolist())


def river_edges(
    rivers: Iterable[Points], is_land: Mask, surface: Field, tiling: Tiling, symmetry: Symmetry
) -> Indices:
    """For each tile, a bit for each edge that it shares with other land along a river.

    The rivers are in tile widths, and each comes after the one that it flows into. A pond or a
    creek may be too small to make a tile of water, so one that ends inland runs on over the lowest
    of the `surface`, on the working grid, until it meets water, a river or the rim.
    """
    corners, edges = Corners(tiling, symmetry), np.zeros(is_land.shape, np.int32)
    bearings = HEX_SIDES if tiling.is_hex else SQUARE_SIDES

    def is_inland(edge: Edge) -> bool:
        sides = list(corners.sides(edge))
        return len(sides) == 2 and all(is_land[row, column] for row, column, _ in sides)

    def height(corner: Corner) -> float:
        x, y = corners.position(corners.on_map(corner))
        row = min(max(round(y * WORKING_SIZE), 0), len(surface) - 1)
        return float(surface[row, round(x * WORKING_SIZE) % surface.shape[1]])

    for edge in filter(is_inland, _network(corners, rivers, is_inland, height)):
        for row, column, bearing in corners.sides(edge):
            edges[row, column] |= 1 << bearings.index(bearing)
    return edges


def _network(
    corners: Corners,
    rivers: Iterable[Points],
    is_inland: Callable[[Edge], bool],
    height: Callable[[Corner], float],
) -> Iterator[Edge]:
    """Each corner drains along the edge by which its first river last left it, so none loops."""
    drains: dict[Corner, Edge] = {}
    reached: set[Corner] = set()
    drawn: set[Corner] = set()

    def is_outlet(corner: Corner) -> bool:
        edges = ((corner, other) for other in corners.neighbours(corner))
        return corners.key(corner) in reached or not all(map(is_inland, edges))

    for points in rivers:
        path = []
        for corner in corners.walk(points):
            path.append(corner)
            if corners.key(corner) in reached:
                break
        path += _way_out(corners, path[-1], is_outlet, height)
        own = {corners.key(edge[0]): edge for edge in pairwise(path)}
        own.pop(corners.key(path[-1]), None)
        drains |= own
        reached.update(map(corners.key, path))
        corner = corners.key(path[0])
        while corner in drains and corner not in drawn:
            drawn.add(corner)
            yield from corners.images(drains[corner])
            corner = corners.key(drains[corner][1])


def _way_out(
    corners: Corners,
    start: Corner,
    is_outlet: Callable[[Corner], bool],
    height: Callable[[Corner], float],
) -> list[Corner]:
    """Dijkstra from this corner to an outlet, with a cost for climbing. Leaves out the start."""
    level, seen, queue = height(start), set(), [(0.0, start, list[Corner]())]
    while not is_outlet((entry := heapq.heappop(queue))[1]):
        cost, corner, path = entry
        for other in corners.neighbours(corner):
            if corners.on_map(other) not in seen:
                seen.add(corners.on_map(other))
                step = 1 + max(height(other) - level, 0) / _STEP_UP
                heapq.heappush(queue, (cost + step, other, [*path, other]))
    return entry[2]
