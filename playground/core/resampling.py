"""Bicubic (Catmull-Rom) resampling, which shades without the facets of bilinear."""

import numpy as np

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import kernel
from playground.core.threads import in_bands

# For each of the four taps, its weight as a polynomial in the fraction.
_CATMULL_ROM = np.array([[0, -1, 2, -1], [2, 0, -5, 3], [0, 1, 4, -3], [0, 0, -1, 1]]) / 2


def resampled(field: Field, x: Floats, y: Floats) -> Field:
    """The field at each of these rows and columns, which may lie between its own."""
    columns, across = _taps(x, field.shape[1])
    rows, down = _taps(y, field.shape[0])
    first_column = int(columns.min())
    columns -= first_column
    field, result = read_only(field), np.empty((len(y), len(x)), np.float32)

    def band(first: int, stop: int) -> None:
        line = np.empty(columns.max() + 1, np.float32)
        _resample_rows(
            field,
            first_column,
            rows[first:stop],
            down[first:stop],
            columns,
            across,
            line,
            result[first:stop],
        )

    in_bands(band, len(y), len(x))
    return result


def stretched(field: Field, shape: tuple[int, ...]) -> Field:
    """Resize the field, with its corners aligned and overshoot clipped to its own range."""
    if field.shape == shape:
        return field
    y, x = (np.linspace(0, old - 1, new) for old, new in zip(field.shape, shape, strict=True))
    return resampled(field, x, y).clip(field.min(), field.max())


def _taps(positions: Floats, samples: int) -> tuple[Indices, Field]:
    """The four samples around each position, and their weights."""
    indices = np.empty((len(positions), 4), np.int32)
    weights = np.empty(indices.shape, np.float32)
    _fill_taps(read_only(positions.astype(np.float64)), samples, indices, weights)
    return indices, weights


@kernel
def _fill_taps(positions: Floats, samples: int, indices: Indices, weights: Field) -> None:
    for at in range(len(positions)):
        before = np.floor(positions[at])
        along = positions[at] - before
        for tap in range(4):
            constant, linear, square, cubic = _CATMULL_ROM[tap]
            weights[at, tap] = constant + along * (linear + along * (square + along * cubic))
            indices[at, tap] = min(max(before + tap - 1, 0), samples - 1)


@kernel
def _resample_rows(
    field: Field,
    first_column: int,
    rows: Indices,
    down: Field,
    columns: Indices,
    across: Field,
    line: Field,
    result: Field,
) -> None:
    for row in range(len(rows)):
        for column in range(len(line)):
            line[column] = 0
        for tap in range(4):
            source, weight = field[rows[row, tap], first_column:], down[row, tap]
            for column in range(len(line)):
                line[column] += weight * source[column]
        for column in range(len(columns)):
            value = np.float32(0)
            for tap in range(4):
                value += across[column, tap] * line[np.uint32(columns[column, tap])]
            result[row, column] = value
