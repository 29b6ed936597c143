"""The exact Euclidean distance transform."""

import math

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, read_only
from playground.core.compiling import kernel
from playground.core.threads import in_bands
from playground.generators.terrain.smoothing import add_seam, drop_seam


def distances_to(sources: Mask, wrap: bool) -> Field:
    """In intervals between samples. Infinite if there is no source."""
    if not sources.any():
        return np.full(sources.shape, np.inf, np.float32)
    down: Indices = np.empty(sources.shape, np.int32)
    _down_columns(read_only(sources), down)
    if wrap:
        down[:, 0] = np.minimum(down[:, 0], down[:, -1])
    down = drop_seam(down, wrap)
    result, margin = np.empty(down.shape, np.float32), down.shape[1] // 2 * wrap

    def band(first: int, stop: int) -> None:
        around = (
            np.pad(down[first:stop], ((0, 0), (margin, margin)), "wrap")
            if wrap
            else down[first:stop]
        )
        nearest, kept = np.empty(around.shape[1], np.int32), np.empty((2, around.shape[1] + 1))
        _along_rows(around, margin, nearest, kept, result[first:stop])

    in_bands(band, len(down), 4 * down.shape[1])
    return add_seam(result, wrap)


@kernel
def _down_columns(sources: Mask, down: Indices) -> None:
    """A column with no source gets more than any true distance."""
    rows, columns = sources.shape
    for column in range(columns):
        down[0, column] = 0 if sources[0, column] else rows + columns
    for row in range(1, rows):
        line, above, is_source = down[row], down[row - 1], sources[row]
        for column in range(columns):
            line[column] = 0 if is_source[column] else above[column] + 1
    for row in range(rows - 2, -1, -1):
        line, below = down[row], down[row + 1]
        for column in range(columns):
            line[column] = min(line[column], below[column] + 1)


@kernel
def _along_rows(down: Indices, skipped: int, nearest: Indices, kept: Floats, result: Field) -> None:
    """The lower envelope of a parabola for each column (Felzenszwalb and Huttenlocher, 2012)."""
    starts, bases = kept[0], kept[1]
    for row in range(len(down)):
        line, last = down[row], 0
        nearest[0], starts[0], bases[0] = 0, -math.inf, float(line[0]) ** 2
        for column in range(1, len(line)):
            base = float(line[column]) ** 2 + float(column) ** 2
            while base - bases[last] <= 2 * (column - nearest[last]) * starts[last]:
                last -= 1
            start = (base - bases[last]) / (2 * (column - nearest[last]))
            last += 1
            nearest[last], starts[last], bases[last] = column, start, base
        starts[last + 1], at = math.inf, 0
        for column in range(skipped, skipped + result.shape[1]):
            while starts[at + 1] < column:
                at += 1
            squared = bases[at] + column * (column - 2.0 * nearest[at])
            result[row, column - skipped] = math.sqrt(squared)
