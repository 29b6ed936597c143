"""How far each point of a grid is from a river."""

import bisect
import math

import numpy as np

from playground.core.arrays import Field, Floats, Indices, read_only
from playground.core.compiling import inlined, kernel, subkernel
from playground.core.threads import in_bands
from playground.generators.terrain.rivers import HALF_WIDTH, LEVEL, X, Y

Pair = tuple[float, float]
_Window = tuple[int, int, int, int]
"""The first and stop row, and the first and stop column."""
_Found = tuple[Field, Field, Indices]
"""For each point: the distance, the level and, unless that array is empty, the segment."""

# In working cells.
_LONGEST_SEGMENT = 6
# A block is not split if it has this few points, or this few segments overlap each on average.
_SMALLEST_BLOCK, _OVERLAP = 32, 6
# In working cells: a margin well above float32's error, so that culling never decides a tie.
_ROUNDING = 1e-3
# Each band goes through all the segments near it, so thin ones would not pay.
_LEAST_ROWS = 256


def nearest_channel(
    segments: Field,
    origin: Pair,
    step: Pair,
    shape: tuple[int, int],
    reach: float,
    min_half_width: float = 0,
    nearest: Indices | None = None,
) -> tuple[Field, Field]:
    """The distance beyond the nearest bank, negative in the water, and that river's level.

    Lengths are in working cells. Distances are capped at `reach`, where the level is 0. Narrower
    rivers are widened to `min_half_width`. `nearest` is given the number of each segment found.
    """
    distances, level = np.full(shape, reach, np.float32), np.zeros(shape, np.float32)
    grid = np.array([*origin, *step, reach, min_half_width], np.float64)
    margin = reach + _LONGEST_SEGMENT + float(segments[..., HALF_WIDTH].max(initial=0))
    found = distances, level, np.empty((0, 0), np.int32) if nearest is None else nearest
    depth = sum(side.bit_length() for side in shape) + 1

    def band(top: int, bottom: int) -> None:
        north, south = origin[1] + top * step[1] - margin, origin[1] + bottom * step[1] + margin
        first, stop = (bisect.bisect(segments[:, 0, Y], y) for y in (north, south))
        if first < stop:
            candidates = np.empty((depth, stop - first), np.int32)
            blocks = np.empty((depth, 6), np.int64)
            candidates[0], blocks[0] = (
                np.arange(first, stop),
                (top, bottom, 0, shape[1], 0, stop - first),
            )
            _measure(read_only(segments), grid, candidates, blocks, found)

    in_bands(band, *shape, least=_LEAST_ROWS)
    return distances, level


@kernel
def _measure(
    segments: Field, grid: Floats, candidates: Indices, blocks: np.ndarray, found: _Found
) -> None:
    """Where many segments overlap, split the grid in two and cull them for each half.

    `blocks` is a stack of windows, each with its row of `candidates` and their number. It starts
    with one.
    """
    stacked = 1
    while stacked:
        stacked -= 1
        top, bottom, left, right, depth, count = blocks[stacked]
        block, own = (top, bottom, left, right), candidates[depth]
        if depth:
            count = _cull(segments, candidates[depth - 1, :count], grid, block, own)
        work, area = 0, (bottom - top) * (right - left)
        for at in range(count):
            first_row, stop_row, first, stop = _window(segments[own[at]], grid, block)
            work += max(stop_row - first_row, 0) * max(stop - first, 0)
        if area <= _SMALLEST_BLOCK or work <= _OVERLAP * area:
            for at in range(count):
                _measure_one(segments[own[at]], own[at], grid, block, found)
            continue
        if bottom - top > right - left:
            middle = (top + bottom) // 2
            one, other = (top, middle, left, right), (middle, bottom, left, right)
        else:
            middle = (left + right) // 2
            one, other = (top, bottom, left, middle), (top, bottom, middle, right)
        _push(blocks[stacked], one, depth + 1, count)
        _push(blocks[stacked + 1], other, depth + 1, count)
        stacked += 2


@inlined
def _push(entry: np.ndarray, block: _Window, depth: int, count: int) -> None:
    entry[0], entry[1], entry[2], entry[3] = block
    entry[4], entry[5] = depth, count


@subkernel
def _cull(segments: Field, given: Indices, grid: Floats, block: _Window, kept: Indices) -> int:
    """Keep, in order, the segments that may be the nearest somewhere in the block."""
    left, top, across, down, reach, min_half_width = grid
    x, y = left + (block[2] + block[3] - 1) / 2 * across, top + (block[0] + block[1] - 1) / 2 * down
    radius = math.hypot((block[3] - block[2] - 1) * across, (block[1] - block[0] - 1) * down) / 2
    best, best_away = math.inf, (0.0, 0.0, 0.0)
    for number in given:
        segment = segments[number]
        away = _direction_and_distance(segment, x, y)
        most = away[2] - max(min(segment[0, HALF_WIDTH], segment[1, HALF_WIDTH]), min_half_width)
        if most < best:
            best, best_away = most, away
    count, bulge = 0, radius * radius / (2 * best_away[2] + 1e-12)
    for number in given:
        segment = segments[number]
        east, south, distance = _direction_and_distance(segment, x, y)
        half_width = max(segment[0, HALF_WIDTH], segment[1, HALF_WIDTH], min_half_width)
        gap = distance - half_width - _ROUNDING
        # Distances that grow in much the same direction keep their order over a wide block.
        turn = math.sqrt((east - best_away[0]) ** 2 + (south - best_away[1]) ** 2)
        if gap - radius < reach and gap - best < min(2 * radius, turn * radius + bulge):
            kept[count] = number
            count += 1
    return count


@inlined
def _direction_and_distance(segment: Field, x: float, y: float) -> tuple[float, float, float]:
    """The unit vector and the distance from the segment's nearest point to (x, y)."""
    east, south = x - segment[0, X], y - segment[0, Y]
    run, rise = segment[1, X] - segment[0, X], segment[1, Y] - segment[0, Y]
    along = min(max((east * run + south * rise) / (run * run + rise * rise + 1e-12), 0), 1)
    east, south = east - along * run, south - along * rise
    distance = math.sqrt(east * east + south * south)
    return east / (distance + 1e-12), south / (distance + 1e-12), distance


@inlined
def _window(segment: Field, grid: Floats, block: _Window) -> _Window:
    """The part of the block that the segment may reach."""
    left, top, across, down, reach, min_half_width = grid
    start, end = segment[0], segment[1]
    margin = max(start[HALF_WIDTH], end[HALF_WIDTH], min_half_width) + reach
    return (
        max(math.ceil((min(start[Y], end[Y]) - margin - top) / down), block[0]),
        min(math.ceil((max(start[Y], end[Y]) + margin - top) / down), block[1]),
        max(math.ceil((min(start[X], end[X]) - margin - left) / across), block[2]),
        min(math.ceil((max(start[X], end[X]) + margin - left) / across), block[3]),
    )


@inlined
def _measure_one(segment: Field, number: int, grid: Floats, block: _Window, found: _Found) -> None:
    distances, level, nearest = found
    left, top, across, down, _, min_half_width = grid
    first_row, stop_row, first, stop = _window(segment, grid, block)
    start, end = segment[0], segment[1]
    run, rise = end[X] - start[X], end[Y] - start[Y]
    per_length = 1 / (run * run + rise * rise + 1e-12)
    widening, fall = end[HALF_WIDTH] - start[HALF_WIDTH], end[LEVEL] - start[LEVEL]
    for row in range(first_row, stop_row):
        south = top + row * down - start[Y]
        for column in range(first, stop):
            east = left + column * across - start[X]
            along = min(max((east * run + south * rise) * per_length, 0), 1)
            distance = math.sqrt((east - along * run) ** 2 + (south - along * rise) ** 2)
            distance -= max(start[HALF_WIDTH] + along * widening, min_half_width)
            if distance < distances[row, column]:
                distances[row, column], level[row, column] = distance, start[LEVEL] + along * fall
                if len(nearest):
                    nearest[row, column] = number
