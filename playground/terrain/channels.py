"""How far each point of a grid is from a river."""

import bisect
import math

import numpy as np

from playground.core.arrays import Field, read_only
from playground.core.compiling import kernel
from playground.terrain.rivers import HALF_WIDTH, LEVEL, X, Y

Pair = tuple[float, float]

# In working cells: no segment is longer.
_LONGEST = 6


def nearest_channel(
    segments: Field,
    origin: Pair,
    step: Pair,
    shape: tuple[int, int],
    reach: float,
    least: float = 0,
) -> tuple[Field, Field]:
    """The distance beyond the nearest bank, negative in the water, and that river's level.

    Lengths are in working cells. Distances stop at `reach`, where the level is 0, and no river
    counts as narrower than `least` to each side.
    """
    beyond, level = np.full(shape, reach, np.float32), np.zeros(shape, np.float32)
    frame = np.array([*origin, *step, reach, least], np.float64)
    margin = reach + _LONGEST + float(segments[..., HALF_WIDTH].max(initial=0))
    top, bottom = origin[1] - margin, origin[1] + shape[0] * step[1] + margin
    first, stop = (bisect.bisect(segments[:, 0, Y], y) for y in (top, bottom))
    if first < stop:
        _measure(read_only(segments[first:stop]), frame, beyond, level)
    return beyond, level


@kernel
def _measure(segments: Field, frame: np.ndarray, beyond: Field, level: Field) -> None:
    left, top, across, down, reach, least = frame
    rows, columns = beyond.shape
    for segment in segments:
        start, end = segment[0], segment[1]
        margin = max(start[HALF_WIDTH], end[HALF_WIDTH], least) + reach
        first_row = max(math.ceil((min(start[Y], end[Y]) - margin - top) / down), 0)
        stop_row = min(math.ceil((max(start[Y], end[Y]) + margin - top) / down), rows)
        if first_row >= stop_row:
            continue
        first = max(math.ceil((min(start[X], end[X]) - margin - left) / across), 0)
        stop = min(math.ceil((max(start[X], end[X]) + margin - left) / across), columns)
        run, rise = end[X] - start[X], end[Y] - start[Y]
        per_length = 1 / (run * run + rise * rise + 1e-12)
        widening, fall = end[HALF_WIDTH] - start[HALF_WIDTH], end[LEVEL] - start[LEVEL]
        for row in range(first_row, stop_row):
            south = top + row * down - start[Y]
            for column in range(first, stop):
                east = left + column * across - start[X]
                along = min(max((east * run + south * rise) * per_length, 0), 1)
                distance = math.sqrt((east - along * run) ** 2 + (south - along * rise) ** 2)
                distance -= max(start[HALF_WIDTH] + along * widening, least)
                if distance < beyond[row, column]:
                    beyond[row, column], level[row, column] = distance, start[LEVEL] + along * fall
