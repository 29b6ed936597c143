"""The corners of the tiles, and the edges between them.

They are laid out like a brick wall, which has the same topology as a hex grid. A corner is (line,
place): lines run between the rows, and places count tile widths, or half widths for hexes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Points
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling

Corner = tuple[int, int]
Edge = tuple[Corner, Corner]
Side = tuple[int, int, str]
"""A tile's row and column, and the bearing of one of its edges."""


@dataclass(frozen=True)
class Corners:
    tiling: Tiling
    symmetry: Symmetry
    """In tile widths."""

    @property
    def _per_tile(self) -> int:
        return 2 if self.tiling.is_hex else 1

    def on_map(self, corner: Corner) -> Corner:
        line, place = corner
        return line, place % (self._per_tile * self.tiling.columns) if self.tiling.wrap else place

    def position(self, corner: Corner) -> tuple[float, float]:
        """In tile widths."""
        line, place = corner
        return place / self._per_tile, self.tiling.first_row + (line - 0.5) * self.tiling.row_pitch

    def images(self, edge: Edge) -> Iterator[Edge]:
        """The edge, then its twins."""
        return zip(*map(self._images, edge), strict=True)

    def key(self, corner: Corner) -> Corner:
        """The same for a corner, its twins, and their copies past a wrapped map's edges."""
        return min(map(self.on_map, self._images(corner)))

    def _images(self, corner: Corner) -> list[Corner]:
        if not self.symmetry:
            return [corner]
        (line, place), (x, y), tiling = corner, self.position(corner), self.tiling
        # A hex's corners lie a little above and below their line, in turn.
        y += tiling.is_hex * tiling.row_pitch / 6 * (-1 if (place - self._shift(line)) % 2 else 1)
        images = (self.symmetry.image(copy, x, y) for copy in range(self.symmetry.copies))
        return [
            (round((y - tiling.first_row) / tiling.row_pitch + 0.5), round(x * self._per_tile))
            for x, y in images
        ]

    def neighbours(self, corner: Corner) -> list[Corner]:
        line, place = corner
        rows = [row for row in (line - 1, line) if (place - self._shift(row)) % self._per_tile == 0]
        vertical = [(2 * row - line + 1, place) for row in rows]
        return [(line, place - 1), (line, place + 1), *vertical]

    def walk(self, points: Points) -> Iterator[Corner]:
        """Along edges, through the corner nearest each point."""
        lines = (points[:, 1] - self.tiling.first_row) / self.tiling.row_pitch + 0.5
        nearest = np.column_stack([lines, points[:, 0] * self._per_tile]).round().astype(int)
        line, place = nearest[0].tolist()
        yield line, place
        for to_line, to_place in nearest[1:][np.diff(nearest, axis=0).any(axis=1)].tolist():
            while (line, place) != (to_line, to_place):
                row = line if to_line > line else line - 1
                if line != to_line and (place - self._shift(row)) % self._per_tile == 0:
                    line += 1 if to_line > line else -1
                else:
                    place += 1 if to_place >= place else -1
                yield line, place

    def sides(self, edge: Edge) -> Iterator[Side]:
        """The tiles on the map that have this edge."""
        line, place = min(edge)
        if edge[0][0] != edge[1][0]:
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
