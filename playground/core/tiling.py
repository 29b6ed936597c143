"""Square and hex geometry. Lengths here are in tile widths, from the north-west corner.

Hexes are pointy-top, with odd rows shifted east ("odd-r" offset coordinates). Their rows are ⅞
apart, which is 1% off regular and puts every centre on a sample at any detail.
"""

import math
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Indices, Points

HEX_PITCH = 7 / 8
_HEX_TOP = 9 / 16


class Tiling(NamedTuple):
    columns: int
    rows: int
    is_hex: bool
    wrap: bool

    @property
    def width(self) -> float:
        return self.columns + (0.5 if self.is_hex and not self.wrap else 0)

    @property
    def height(self) -> float:
        return self.rows * HEX_PITCH + 1 / 4 if self.is_hex else self.rows

    @property
    def row_pitch(self) -> float:
        return HEX_PITCH if self.is_hex else 1.0

    @property
    def first_row(self) -> float:
        """The y of the first row's centres."""
        return _HEX_TOP if self.is_hex else 0.5

    def samples(self, tile_size: int) -> tuple[int, int]:
        """The shape of a heightmap at this detail."""
        return round(self.height * tile_size) + 1, round(self.width * tile_size) + 1

    def centre(self, row: Indices | int, column: Indices | int) -> Points:
        """The (x, y) of these tiles' centres."""
        x = column + 0.5 + 0.5 * self.is_hex * (row & 1)
        return np.stack(np.broadcast_arrays(x, self.first_row + row * self.row_pitch), axis=-1)

    def centres(self) -> Points:
        """Shape (rows, columns, 2)."""
        return self.centre(*np.indices((self.rows, self.columns), np.int32))

    def offsets(self, start: Points, end: Points) -> Points:
        """From start to end, which on a wrapped map is the short way round."""
        offsets = end - start
        if self.wrap:
            offsets[..., 0] -= self.width * (offsets[..., 0] / self.width).round()
        return offsets

    def tile_at(self, x: Floats, y: Floats) -> tuple[Indices, Indices]:
        """The row and column of the tile whose centre is nearest each position."""
        upper = np.floor((y - self.first_row) / self.row_pitch)
        choices = []
        for row in (np.clip(upper, 0, self.rows - 1), np.clip(upper + 1, 0, self.rows - 1)):
            across = x - 0.5 * (row % 2) if self.is_hex else x
            column = (
                np.floor(across) if self.wrap else np.clip(np.floor(across), 0, self.columns - 1)
            )
            distance = (across - column - 0.5) ** 2 + (
                y - self.first_row - row * self.row_pitch
            ) ** 2
            choices.append((distance, row.astype(np.int32), column.astype(np.int32) % self.columns))
        (above, *first), (below, *second) = choices
        row, column = (np.where(above < below, *pair) for pair in zip(first, second, strict=True))
        return row, column

    def within(self, row: int, column: int, reach: int) -> list[tuple[int, int]]:
        """The (row, column) of each tile within `reach`: a hexagon of hexes, a disc of squares.

        >>> Tiling(9, 9, is_hex=True, wrap=True).within(1, 8, 1)
        [(0, 8), (0, 0), (1, 7), (1, 8), (1, 0), (2, 8), (2, 0)]
        """
        tiles = []
        for other in range(max(row - reach, 0), min(row + reach + 1, self.rows)):
            rows_away = abs(other - row)
            if self.is_hex:
                first = column - reach + (rows_away + (row & 1)) // 2
                count = 2 * reach + 1 - rows_away
            else:
                half = math.isqrt(reach * (reach + 1) - rows_away**2)
                first, count = column - half, 2 * half + 1
            across = range(first, first + count)
            tiles += [
                (other, at % self.columns) for at in across if self.wrap or 0 <= at < self.columns
            ]
        return list(dict.fromkeys(tiles))

    def neighbours(self, row: int, column: int) -> list[tuple[int, int]]:
        """The tiles that share an edge with this one."""
        return [
            tile
            for tile in self.within(row, column, 1)
            if tile != (row, column) and (self.is_hex or tile[0] == row or tile[1] == column)
        ]
