"""Finds the samples near a line or in an outline, in time proportional to their number."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Points, read_only
from playground.core.compiling import inlined, kernel

Samples = NDArray[np.intp]
"""Numbered in reading order."""

# A smooth line is simplified to segments whose length is this share of the reach.
_PIECE = 1 / 3
# A segment shorter than this share of the reach skips samples that are nearer to its neighbours.
_SHORT = 1 / 8


@dataclass(frozen=True, eq=False)
class Patch:
    samples: Samples
    distance: Field
    """From the line, in intervals. Inside an outline it is negative, down to minus the reach."""
    along: Field
    """The nearest position on the line, as a fractional index into its points."""

    def where(self, chosen: Mask) -> Self:
        return type(self)(self.samples[chosen], self.distance[chosen], self.along[chosen])

    def between(self, values: Floats) -> Field:
        """Interpolate values that are given at the line's points, for each sample."""
        found = np.empty_like(self.along)
        _interpolate(read_only(values), self.along, found)
        return found


class Lattice:
    """A grid of samples. If it wraps, it lacks the last column, which would repeat the first."""

    def __init__(self, shape: tuple[int, ...], wrap: bool) -> None:
        self.rows, self.columns = shape
        self.wrap = wrap
        self._nearest = np.full(shape, np.inf, np.float32)
        self._along = np.empty(shape, np.float32)
        self._found = np.empty(self._nearest.size, np.intp)

    def samples_at(self, points: Points) -> Samples:
        """The nearest sample to each point."""
        nearest = np.rint(points).astype(np.intp)
        return self._numbered(nearest[..., 1], nearest[..., 0])

    def around(self, samples: Samples) -> Samples:
        """Shape (3, 3, n): each one with its neighbours, by row and column."""
        (rows, columns), steps = np.divmod(samples, self.columns), np.arange(-1, 2)[:, None]
        return self._numbered((rows + steps)[:, None], columns + steps)

    def slopes(self, samples: Samples, values: Field, chosen: Mask) -> Field:
        """The gradient of `values` at the chosen samples, whose neighbours must be in `samples`."""
        self._along.ravel()[samples] = values
        near = self._along.take(self.around(samples[chosen]))
        return np.asarray(np.hypot(near[1, 2] - near[1, 0], near[2, 1] - near[0, 1]) / 2)

    def holds(self, points: Points) -> Mask:
        x, y = points.T
        is_across = self.wrap or (x >= 0) & (x <= self.columns - 1)
        return np.asarray(is_across & (y >= 0) & (y <= self.rows - 1))

    def near_line(self, points: Points, reach: float, is_smooth: bool = False) -> Patch:
        """The samples within reach. A smooth line, with points an interval apart, is simplified."""
        step = max(int(reach * _PIECE), 1) if is_smooth else 1
        numbers = np.arange(0, max(len(points) - 1, 1) + step, step)
        numbers[-1] = len(points) - 1
        line = np.concatenate([points.take(numbers, axis=0), numbers[:, None]], 1, dtype=float)
        return self._patch(self._measured(line, reach))

    def near_outline(self, corners: Points, reach: float) -> Patch:
        """The samples within reach of the outline, or inside it by the even-odd rule."""
        numbers = np.arange(len(corners) + 1)
        line = np.concatenate([corners[numbers % len(corners)], numbers[:, None]], 1, dtype=float)
        crossings, count = np.empty(len(corners)), self._measured(line, reach)
        line, nearest, along, found = read_only(line), self._nearest, self._along, self._found
        count = _fill(line, float(reach), self.wrap, count, crossings, nearest, along, found)
        return self._patch(count)

    def _measured(self, line: Floats, reach: float) -> int:
        return _measure(
            read_only(line), float(reach), self.wrap, self._nearest, self._along, self._found
        )

    def _patch(self, count: int) -> Patch:
        samples, distance = self._found[:count].copy(), np.empty(count, np.float32)
        _collect(samples, self._nearest.ravel(), distance)
        return Patch(samples, distance, self._along.take(samples))

    def _numbered(self, rows: Samples, columns: Samples) -> Samples:
        columns = columns % self.columns if self.wrap else columns
        return np.asarray(np.ravel_multi_index((rows, columns), self._along.shape, "clip"))


def falloff(distance: Field, start: float, length: float) -> Field:
    """1 up to `start`, and a smooth step down to 0 over the length beyond."""
    weights = np.empty_like(distance)
    _fade(distance, np.float32(start), np.float32(1 / length), weights)
    return weights


@kernel
def _fade(distance: Field, start: np.float32, rate: np.float32, weights: Field) -> None:
    for at in range(len(distance)):
        along = min(max((distance[at] - start) * rate, np.float32(0)), np.float32(1))
        weights[at] = 1 - along * along * (3 - 2 * along)


@kernel
def _interpolate(values: Floats, positions: Field, found: Field) -> None:
    for at, position in enumerate(positions):
        before = min(int(position), len(values) - 2)
        found[at] = values[before] + (values[before + 1] - values[before]) * (position - before)


@kernel
def _collect(samples: Samples, nearest: Field, distance: Field) -> None:
    """Copy out the signed distances, and reset `nearest` for the next patch."""
    for at, sample in enumerate(samples):
        distance[at] = math.copysign(math.sqrt(abs(nearest[sample])), nearest[sample])
        nearest[sample] = np.inf


@kernel
def _measure(
    line: Floats, reach: float, wrap: bool, nearest: Field, along: Field, found: Samples
) -> int:
    """Write squared distances to `nearest`, list their samples in `found`, and count those."""
    (rows, columns), count = nearest.shape, 0
    for piece in range(len(line) - 1):
        x, y, number = line[piece, 0], line[piece, 1], line[piece, 2]
        run, rise = line[piece + 1, 0] - x, line[piece + 1, 1] - y
        steps = line[piece + 1, 2] - number
        per_square = 1 / (run * run + rise * rise + 1e-12)
        is_short = run * run + rise * rise < (_SHORT * reach) ** 2
        top, bottom = math.ceil(min(y, y + rise) - reach), math.floor(max(y, y + rise) + reach)
        for row in range(max(top, 0), min(bottom + 1, rows)):
            # Only the part of a slanted piece that lies within reach of this row.
            one, other = 0.0, 1.0
            if abs(rise) > reach:
                one = min(max((row - reach - y) / rise, 0.0), 1.0)
                other = min(max((row + reach - y) / rise, 0.0), 1.0)
            away = max(min(y, y + rise) - row, row - max(y, y + rise), 0.0)
            half_chord = math.sqrt(max(reach * reach - away * away, 0.0))
            first = math.ceil(x + min(one * run, other * run) - half_chord)
            stop = math.floor(x + max(one * run, other * run) + half_chord) + 1
            if not wrap:
                first, stop = max(first, 0), min(stop, columns)
            if is_short and piece > 0:
                ends = line[piece + 1], line[piece], line[piece - 1]
                first, stop = _trimmed(first, stop, row, ends, reach)
            if is_short and piece + 2 < len(line):
                ends = line[piece], line[piece + 1], line[piece + 2]
                first, stop = _trimmed(first, stop, row, ends, reach)
            south, column = row - y, first % columns
            for unwrapped in range(first, stop):
                east = unwrapped - x
                share = min(max((east * run + south * rise) * per_square, 0.0), 1.0)
                squared = (east - share * run) ** 2 + (south - share * rise) ** 2
                if squared <= reach * reach and squared < nearest[row, column]:
                    if nearest[row, column] == np.inf:
                        found[count] = row * columns + column
                        count += 1
                    nearest[row, column], along[row, column] = squared, number + share * steps
                column = column + 1 if column + 1 < columns else 0
    return count


@inlined
def _trimmed(
    first: int, stop: int, row: int, ends: tuple[Floats, Floats, Floats], reach: float
) -> tuple[int, int]:
    """Trim off the columns that lie past a segment's end and nearer to the line's next point.

    `ends` are the piece's other end, that end, and the next point.
    """
    other, end, onward = ends
    low, high, south = first - 1.0, float(stop), row - end[1]
    run, rise = onward[0] - end[0], onward[1] - end[1]
    # Near ties are left in, since rounding decides them.
    halfway = (run * run + rise * rise) / 2 + 1e-6 * reach * reach
    for across, down, least in ((end[0] - other[0], end[1] - other[1], 0.0), (run, rise, halfway)):
        needed = least - south * down
        if across > 0:
            low = max(low, end[0] + needed / across)
        elif across < 0:
            high = min(high, end[0] + needed / across)
        elif needed >= 0:
            return first, stop
    if low < first < high:
        return math.ceil(high), stop
    if low < stop - 1 < high:
        return first, math.floor(low) + 1
    return first, stop


@kernel
def _fill(
    line: Floats,
    reach: float,
    wrap: bool,
    count: int,
    crossings: Floats,
    nearest: Field,
    along: Field,
    found: Samples,
) -> int:
    """Scanline fill: negate the distances between each pair of the outline's crossings."""
    rows, columns = nearest.shape
    top = bottom = line[0, 1]
    for corner in range(len(line)):
        top, bottom = min(top, line[corner, 1]), max(bottom, line[corner, 1])
    for row in range(max(math.ceil(top), 0), min(math.floor(bottom) + 1, rows)):
        crossed = 0
        for side in range(len(line) - 1):
            start, end = line[side], line[side + 1]
            if (start[1] <= row) != (end[1] <= row):
                x = start[0] + (row - start[1]) / (end[1] - start[1]) * (end[0] - start[0])
                position = crossed
                while position and crossings[position - 1] > x:
                    crossings[position] = crossings[position - 1]
                    position -= 1
                crossings[position] = x
                crossed += 1
        for pair in range(0, crossed, 2):
            first, stop = math.ceil(crossings[pair]), math.ceil(crossings[pair + 1])
            first, stop = (
                (first, min(stop, first + columns)) if wrap else (max(first, 0), min(stop, columns))
            )
            for unwrapped in range(first, stop):
                column = unwrapped % columns
                if nearest[row, column] == np.inf:
                    found[count], along[row, column] = row * columns + column, 0
                    count += 1
                nearest[row, column] = -min(abs(nearest[row, column]), reach * reach)
    return count
