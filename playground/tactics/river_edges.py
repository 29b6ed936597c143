"""Rivers as a tile game has them: along the edges between tiles.

The tiles' corners are laid out as in a brick wall, which has the same joins as a hex grid. A corner
is (line, place): lines run between the rows, and places are tile widths, or half widths for hexes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from playground.core.arrays import Floats, Indices, Mask, Points
from playground.core.shapes import lengths
from playground.core.tiling import Tiling
from playground.terrain.noise import WORKING_SIZE
from playground.terrain.rivers import HALF_WIDTH, LEVEL, X, Y
from playground.terrain.waters import Waters

Corner = tuple[int, int]
Side = tuple[int, int, str]
"""A tile's row and column, and the bearing of one of its edges."""

SQUARE_SIDES = ("E", "S", "W", "N")
HEX_SIDES = ("E", "SE", "SW", "W", "NW", "NE")
"""In the order of their bits."""
# In tile widths.
_LONGEST_GAP = 2.0


def river_lines(waters: Waters, is_land: Mask, tiling: Tiling) -> Iterator[Points]:
    """In tile widths, each after the river that it flows into.

    A pond or a creek may be too small to make a tile of water. So a river that ends in one runs on
    to its outflow, or else to a tile of water nearby.
    """

    def is_wet(node: Floats) -> bool:
        # A drawn river may run on past the rim.
        row = min(max(round(node[Y]), 0), len(waters.wet) - 1)
        return bool(waters.wet[row, round(node[X]) % waters.wet.shape[1]])

    outflows = {each[0, LEVEL]: each[:1, :LEVEL] for each in waters.courses if is_wet(each[0])}
    sea_level = waters.level.min()
    # A river ends lower than its tributaries do, or on flat ground wider.
    for course in sorted(waters.courses, key=lambda each: (each[-1, LEVEL], -each[-1, HALF_WIDTH])):
        line, level = course[:, :LEVEL] / WORKING_SIZE, course[-1, LEVEL]
        if is_wet(course[-1]):
            if level in outflows and level > sea_level:
                goals = outflows[level] / WORKING_SIZE
            else:
                row, column = map(int, tiling.tile_at(*line[-1]))
                near = [tile for tile in tiling.within(row, column, 2) if not is_land[tile]]
                goals = tiling.centre(*np.array(near, np.int32).reshape(-1, 2).T)
            line = _carried_on(line, goals, tiling)
        yield line


def _carried_on(line: Points, goals: Points, tiling: Tiling) -> Points:
    offsets = tiling.offsets(line[-1], goals)
    distances = lengths(offsets)
    if distances.min(initial=np.inf) > _LONGEST_GAP:
        return line
    return np.vstack([line, line[-1] + offsets[distances.argmin()]])


def river_edges(rivers: Iterable[Points], is_land: Mask, tiling: Tiling) -> Indices:
    """For each tile, a bit for each edge that it shares with other land along a river.

    The rivers are in tile widths, and each comes after the one that it flows into.
    """
    wall, edges = _Wall(tiling), np.zeros(is_land.shape, np.int32)
    bearings = HEX_SIDES if tiling.is_hex else SQUARE_SIDES
    for start, end in _network(wall, rivers):
        sides = list(wall.sides(start, end))
        if len(sides) == 2 and all(is_land[row, column] for row, column, _ in sides):
            for row, column, bearing in sides:
                edges[row, column] |= 1 << bearings.index(bearing)
    return edges


@dataclass(frozen=True)
class _Wall:
    tiling: Tiling

    @property
    def _per_tile(self) -> int:
        return 2 if self.tiling.is_hex else 1

    def on_map(self, corner: Corner) -> Corner:
        line, place = corner
        return line, place % (self._per_tile * self.tiling.columns) if self.tiling.wrap else place

    def walk(self, points: Points) -> Iterator[Corner]:
        """Along edges, through the corner nearest each point."""
        lines = (points[:, 1] - self.tiling.first_row) / self.tiling.row_pitch + 0.5
        nearest = np.column_stack([lines, points[:, 0] * self._per_tile]).round().astype(int)
        line, place = nearest[0].tolist()
        yield line, place
        for to_line, to_place in nearest.tolist():
            while (line, place) != (to_line, to_place):
                row = line if to_line > line else line - 1
                if line != to_line and (place - self._shift(row)) % self._per_tile == 0:
                    line += 1 if to_line > line else -1
                else:
                    place += 1 if to_place >= place else -1
                yield line, place

    def sides(self, start: Corner, end: Corner) -> Iterator[Side]:
        """The tiles on the map that have the edge between these corners."""
        line, place = min(start, end)
        if start[0] != end[0]:
            beside = [(line, place - 1, "E"), (line, place, "W")]
        else:
            beside = [(line - 1, place, "S"), (line, place, "N")]
        for row, at, bearing in beside:
            column, half = divmod(at - self._shift(row), self._per_tile)
            if self.tiling.wrap:
                column %= self.tiling.columns
            if 0 <= row < self.tiling.rows and 0 <= column < self.tiling.columns:
                is_slanted = self.tiling.is_hex and bearing in "NS"
                yield row, column, bearing + "WE"[half] * is_slanted

    def _shift(self, row: int) -> int:
        return row % 2 * self.tiling.is_hex


def _network(wall: _Wall, rivers: Iterable[Points]) -> Iterator[tuple[Corner, Corner]]:
    """A corner drains the way that its first river last leaves it, so there are no loops."""
    drains: dict[Corner, tuple[Corner, Corner]] = {}
    reached: set[Corner] = set()
    drawn: set[Corner] = set()
    for points in rivers:
        path = []
        for corner in wall.walk(points):
            path.append(corner)
            if wall.on_map(corner) in reached:
                break
        own = {wall.on_map(edge[0]): edge for edge in pairwise(path)}
        own.pop(wall.on_map(path[-1]), None)
        drains |= own
        reached.update(map(wall.on_map, path))
        corner = wall.on_map(path[0])
        while corner in drains and corner not in drawn:
            drawn.add(corner)
            yield drains[corner]
            corner = wall.on_map(drains[corner][1])
