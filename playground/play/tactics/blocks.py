"""A coarse grid over the working one."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import kernel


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

    def sums(self, cells: np.ndarray) -> Floats:
        """Of each block's cells, which must hold whole numbers up to 2²⁴."""
        return self._combined(cells.astype(np.float32, copy=False), False)

    def minima(self, cells: Field) -> Field:
        return self._combined(cells, True).astype(np.float32)

    def _combined(self, cells: Field, takes_least: bool) -> Floats:
        if cells.shape == self.shape:
            return cells.astype(np.float64)
        blocks, line = np.empty(self.shape), np.empty(cells.shape[1])
        rows, columns = read_only(self.rows), read_only(self.columns)
        _combine(read_only(cells), rows, columns, takes_least, line, blocks)
        return blocks

    def spread(self, blocks: np.ndarray) -> np.ndarray:
        """For each cell, its block's value."""
        return blocks.repeat(np.diff(self.rows), axis=0).repeat(np.diff(self.columns), axis=1)


def _edges(cells: int, count: int) -> NDArray[np.intp]:
    """Rounded away from the middle, so that a symmetric map has symmetric blocks."""
    numbers = np.arange(count + 1)
    edges = numbers * cells // count
    return np.where(2 * numbers <= count, edges, cells - edges[::-1])


@kernel
def _combine(
    cells: Field,
    rows: NDArray[np.intp],
    columns: NDArray[np.intp],
    takes_least: bool,
    line: Floats,
    blocks: Floats,
) -> None:
    """Down each row of blocks into `line`, and then along it."""
    neutral = np.inf if takes_least else 0.0
    for row in range(len(blocks)):
        for at in range(len(line)):
            line[at] = neutral
        for own in cells[rows[row] : rows[row + 1]]:
            for at in range(len(line)):
                line[at] = min(line[at], own[at]) if takes_least else line[at] + own[at]
        for column in range(blocks.shape[1]):
            value = neutral
            for at in range(np.uint64(columns[column]), np.uint64(columns[column + 1])):
                value = min(value, line[at]) if takes_least else value + line[at]
            blocks[row, column] = value
