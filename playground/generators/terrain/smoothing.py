"""Box blur by running sums, at a cost that does not depend on its range."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core import checks
from playground.core.arrays import Field, Floats, Scalar, read_only
from playground.core.compiling import inlined, kernel
from playground.core.text import tr
from playground.core.threads import banded, in_bands

MAX_RANGE = 16_384


def smooth(heights: ArrayLike, range: int) -> Field:
    """A new float32 array: the mean over a centred square of 2 × range + 1, edges repeated.

    >>> smooth([[0, 0, 9, 0, 0]], 1)
    array([[0., 3., 3., 3., 0.]], dtype=float32)
    """
    source = checks.grid("heights", heights)
    return _smoothed(source, checks.whole_number("range", range, 0, MAX_RANGE))


def _smoothed(source: Field, reach: int) -> Field:
    source = read_only(source)
    rows, columns = source.shape
    result = np.empty((rows, columns), np.float32)

    def band(first: int, stop: int) -> None:
        sums = np.zeros(columns)
        totals = np.empty(columns + 2 * reach + 1)
        _smooth_rows(source, result, reach, sums, totals, first, stop)
        # A sample that is not finite spoils its column's sum for good, so this sees them all.
        if not np.isfinite(sums).all():
            raise ValueError(tr("heights holds NaN or infinity, but must be finite throughout."))

    # Each band first sums a whole window, so it must be several windows high to be worth it.
    in_bands(band, rows, columns, least=max(128, 8 * reach))
    return result


def smooth_by_tile(heights: Field, sixty_fourths: int, tile_size: int, wrap: bool) -> Field:
    """Smooth over a range given in 64ths of a tile, whatever the detail.

    At low detail that falls between two whole ranges, whose results are then mixed.
    """
    reach, remainder = divmod(sixty_fourths * tile_size, 64)
    narrow = _box_mean(heights, reach, wrap)
    if remainder == 0:
        return narrow
    return _mixed(narrow, _box_mean(heights, reach + 1, wrap), remainder / 64)


def blur(field: Field, reach: int, wrap: bool) -> Field:
    """Two box blurs, which together leave no square artefacts."""
    return _box_mean(_box_mean(field, reach, wrap), reach, wrap)


def soften(field: Field, wrap: bool) -> Field:
    """Just enough blur to round off the steps of a line drawn sample by sample."""
    return _mixed(field, _box_mean(field, 1, wrap), 0.7)


@banded
def _mixed(one: Field, other: Field, share: float) -> Field:
    return one + (other - one) * np.float32(share)


@inlined
def smoothstep(value: np.float32, low: float, high: float) -> np.float32:
    """0 up to `low`, 1 from `high`, and a cubic between."""
    along = (value - np.float32(low)) * np.float32(1 / (high - low))
    along = min(max(along, np.float32(0)), np.float32(1))
    return np.float32(along * along * (np.float32(3) - np.float32(2) * along))


def drop_seam(field: NDArray[Scalar], wrap: bool) -> NDArray[Scalar]:
    """A wrapped field without its seam: the last column, which repeats the first."""
    return np.ascontiguousarray(field[:, :-1]) if wrap else field


def add_seam(field: NDArray[Scalar], wrap: bool) -> NDArray[Scalar]:
    """Append a wrapped field's seam: its first column again, as its last."""
    return np.hstack([field, field[:, :1]]) if wrap else field


def _box_mean(field: Field, reach: int, wrap: bool) -> Field:
    if not reach:
        return field
    if not wrap:
        return _smoothed(field, reach)
    around = np.pad(field[:, :-1], ((0, 0), (reach, reach)), "wrap")
    return add_seam(_smoothed(around, reach)[:, reach:-reach], wrap)


@kernel
def _smooth_rows(
    source: Field, result: Field, reach: int, sums: Floats, totals: Floats, first: int, stop: int
) -> None:
    """Slide a window's column sums down the rows; along a row, take differences of their totals."""
    rows, columns = source.shape
    window = 2 * reach + 1
    scale = 1.0 / (window * window)
    for row in range(first - reach, first + reach + 1):
        line = source[min(max(row, 0), rows - 1)]
        for column in range(columns):
            sums[column] += line[column]

    inside, beyond, ahead = totals[reach + 1 :], totals[reach + 1 + columns :], totals[window:]
    for row in range(first, stop):
        for column in range(reach + 1):
            totals[column] = column * sums[0]
        total = totals[reach]
        # Four columns a step shortens the chain of additions that must wait for one another.
        for group in range(columns // 4):
            at = 4 * group
            one, three = sums[at], sums[at + 2]
            first_pair, second_pair = one + sums[at + 1], three + sums[at + 3]
            halfway = total + first_pair
            inside[at], inside[at + 1], inside[at + 2] = total + one, halfway, halfway + three
            total += first_pair + second_pair
            inside[at + 3] = total
        for column in range(columns - columns % 4, columns):
            total += sums[column]
            inside[column] = total
        for column in range(reach):
            beyond[column] = total + (column + 1) * sums[columns - 1]

        line = result[row]
        entering, leaving = source[min(row + reach + 1, rows - 1)], source[max(row - reach, 0)]
        for column in range(columns):
            line[column] = (ahead[column] - totals[column]) * scale
            sums[column] += np.float64(entering[column]) - np.float64(leaving[column])
