"""Levels of detail from the working grid to the finest, each twice as fine as the last."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.random import Key
from playground.core.threads import in_bands
from playground.generators.terrain.noise import WORKING_SIZE


@dataclass(frozen=True)
class Level:
    """The samples of a map, or of a part of it, at one detail."""

    size: int
    """Intervals in a tile."""
    tile_steepness: float
    """Turns a step in height across a tile into a gradient."""
    key: Key
    wrap: bool = False
    top: int = 0
    left: int = 0

    @property
    def steepness(self) -> np.float32:
        return np.float32(self.tile_steepness * self.size)

    @property
    def number(self) -> int:
        """Doublings from the working grid."""
        return (self.size // WORKING_SIZE).bit_length() - 1

    def doubled(self) -> Self:
        return replace(self, size=2 * self.size, top=2 * self.top, left=2 * self.left)

    def places(self, shape: tuple[int, ...], margin: int = 0) -> tuple[Indices, Indices]:
        """Its rows and columns, as the whole map numbers them.

        A margin adds that many columns on each side, which wrap around the map.
        """
        rows, columns = (np.arange(side, dtype=np.int32) for side in shape)
        if margin:
            columns = np.arange(-margin, shape[1] + margin, dtype=np.int32) % (shape[1] - 1)
        return rows + np.int32(self.top), columns + np.int32(self.left)


def doubled_to(field: Field, rows: int) -> Field:
    while len(field) < rows:
        field = doubled(field)
    return field


def doubled(field: Field) -> Field:
    """Double the resolution bilinearly, which never overshoots."""
    fine = np.empty((2 * len(field) - 1, 2 * field.shape[1] - 1), np.float32)
    in_bands(partial(double_rows, field, fine), *fine.shape)
    return fine


@kernel
def double_rows(field: Field, fine: Field, first: int, stop: int) -> None:
    for row in range(first, stop):
        north, south, line = field[row >> 1], field[(row + 1) >> 1], fine[row]
        for column in range(len(north) - 1):
            west, east = north[column] + south[column], north[column + 1] + south[column + 1]
            line[2 * column] = west * np.float32(0.5)
            line[2 * column + 1] = (west + east) * np.float32(0.25)
        line[-1] = (north[-1] + south[-1]) * np.float32(0.5)
