"""Reading a field between its samples."""

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.threads import in_bands

# For each of the four taps, its weight as a polynomial in the fraction.
_CATMULL_ROM = np.array([[0, -1, 2, -1], [2, 0, -5, 3], [0, 1, 4, -3], [0, 0, -1, 1]]) / 2
# In rows of the field. Below this step it pays to take the passes in the other order.
_ENLARGING = 0.7


def resampled(field: Field, x: Floats, y: Floats) -> Field:
    """The field at each of these rows and columns, which may lie between its own.

    It is bicubic (Catmull-Rom), which shades without the facets of bilinear. Maps depend on its
    last bits, and so on the order of its two passes.
    """
    columns, across = _taps(x, field.shape[1])
    rows, down = _taps(y, field.shape[0])
    first_column, width = int(columns.min()), int(np.ptp(columns)) + 1
    columns -= first_column
    field, result = read_only(field), np.empty((len(y), len(x)), np.float32)

    def band(first: int, stop: int) -> None:
        lines = np.empty((stop - first, width), np.float32)
        _mix_rows(field, first_column, rows[first:stop], down[first:stop], lines)
        _mix_columns(read_only(lines), columns, across, result[first:stop])

    in_bands(band, len(y), max(len(x), width))
    return result


def magnified(field: Field, x: Floats, y: Floats) -> Field:
    """As `resampled` but for the last bits, and up to three times as quick where it enlarges."""
    if len(y) < 2 or abs(y[1] - y[0]) > _ENLARGING:
        return resampled(field, x, y)
    columns, across = _taps(x, field.shape[1])
    rows, down = _taps(y, field.shape[0])
    field, result = read_only(field), np.empty((len(y), len(x)), np.float32)

    def band(first: int, stop: int) -> None:
        # Only the pass between rows vectorises, so the other one goes first, on few rows.
        top, bottom = rows[first:stop].min(), rows[first:stop].max() + 1
        lines = np.empty((bottom - top, len(x)), np.float32)
        _mix_columns(field[top:bottom], columns, across, lines)
        _mix_rows(read_only(lines), 0, rows[first:stop] - top, down[first:stop], result[first:stop])

    in_bands(band, len(y), len(x))
    return result


def stretched(field: Field, shape: tuple[int, ...]) -> Field:
    """Resize the field, with its corners aligned and overshoot clipped to its own range."""
    if field.shape == shape:
        return field
    y, x = (np.linspace(0, old - 1, new) for old, new in zip(field.shape, shape, strict=True))
    return resampled(field, x, y).clip(field.min(), field.max())


def bilinear(field: Field, at: Points) -> Floats:
    """Bilinear interpolation at (column, row) positions, which are clamped to the edges.

    >>> bilinear(np.array([[0, 2], [4, 6]], np.float32), np.array([[0.5, 0.25]]))
    array([2.])
    """
    values, at = np.empty(np.shape(at)[:-1]), read_only(np.asarray(at, np.float64))
    _interpolate(read_only(field), at.reshape(values.size, 2), values.reshape(-1))
    return values


@kernel
def _interpolate(field: Field, at: Points, values: Floats) -> None:
    for number in range(len(values)):
        values[number] = bilinear_at(field, at[number, 0], at[number, 1])


@inlined
def bilinear_at(field: Field | Floats, x: float, y: float) -> float:
    rows, columns = field.shape
    x, y = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
    # Written so that NaN gives 0, and reads nothing outside the field.
    column, row = min(int(x), columns - 2) if x > 0 else 0, min(int(y), rows - 2) if y > 0 else 0
    east, south = x - column, y - row
    upper = field[row, column] * (1 - east) + field[row, column + 1] * east
    lower = field[row + 1, column] * (1 - east) + field[row + 1, column + 1] * east
    return float(upper * (1 - south) + lower * south)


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
def _mix_rows(field: Field, left: int, rows: Indices, weights: Field, result: Field) -> None:
    for row in range(len(rows)):
        first, second = field[rows[row, 0], left:], field[rows[row, 1], left:]
        third, fourth = field[rows[row, 2], left:], field[rows[row, 3], left:]
        line, (a, b, c, d) = result[row], weights[row]
        for at in range(len(line)):
            line[at] = a * first[at] + b * second[at] + c * third[at] + d * fourth[at]


@kernel
def _mix_columns(field: Field, columns: Indices, weights: Field, result: Field) -> None:
    for row in range(len(field)):
        line = field[row]
        for column in range(len(columns)):
            value = np.float32(0)
            for tap in range(4):
                value += weights[column, tap] * line[np.uint32(columns[column, tap])]
            result[row, column] = value
