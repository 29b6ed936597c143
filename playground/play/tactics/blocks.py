"""A coarse grid over the working one."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Indices


@dataclass(frozen=True, eq=False)
class Blocks:
    """The rows and the columns of cells at which blocks begin, and the last ends."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]

    @classmethod
    def over(cls, shape: tuple[int, ...], across: int) -> Self:
        """As nearly square as fits, and no smaller than a cell."""
        across = min(across, shape[1])
        down = min(max(round(across * shape[0] / shape[1]), 1), shape[0])
        return cls(_edges(shape[0], down), _edges(shape[1], across))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows) - 1, len(self.columns) - 1

    def numbers_of(self, rows: np.ndarray, columns: np.ndarray) -> Indices:
        """The blocks that hold these cells, numbered in reading order."""
        at = (
            self.rows.searchsorted(rows, "right") - 1,
            self.columns.searchsorted(columns, "right") - 1,
        )
        return np.asarray(np.ravel_multi_index(at, self.shape), np.int32)

    def reduce(self, operation: np.ufunc, cells: np.ndarray) -> np.ndarray:
        """Combine each block's cells. They are the last two axes."""
        if cells.shape[-2:] == self.shape:
            return cells
        rows = operation.reduceat(cells, self.rows[:-1], axis=-2)
        return np.asarray(operation.reduceat(rows, self.columns[:-1], axis=-1))

    def spread(self, blocks: np.ndarray) -> np.ndarray:
        """For each cell, its block's value."""
        return blocks.repeat(np.diff(self.rows), axis=0).repeat(np.diff(self.columns), axis=1)


def _edges(cells: int, count: int) -> NDArray[np.intp]:
    """Rounded away from the middle, so that a symmetric map has symmetric blocks."""
    numbers = np.arange(count + 1)
    edges = numbers * cells // count
    return np.where(2 * numbers <= count, edges, cells - edges[::-1])
