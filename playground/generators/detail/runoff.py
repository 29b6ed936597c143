"""Local flow accumulation: rain that runs a short way downhill.

Each drop stops after so many steps, so the flow at a sample depends only on the ground near it.
Bands of rows can then be worked apart, and a small part of a map alone.
"""

import threading
from functools import partial

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices
from playground.core.compiling import inlined, kernel
from playground.core.random import draw, uniform
from playground.core.threads import in_bands

Drops = NDArray[np.uint8]
"""How much rain falls on each sample."""
Flow = NDArray[np.uint16]
_Step = tuple[np.float32, int | np.int32]
"""A slope, and the offset to the neighbour that it leads to."""

_MIN_BAND_ROWS = 64


def flow_directions(heights: Field, key: np.uint32, rows: Indices, columns: Indices) -> Indices:
    """The flat offset from each sample to its steepest lower neighbour. Pits and edges have 0.

    `rows` and `columns` are the samples' indices on the whole map, which key the random numbers.
    """
    steps = np.zeros(heights.shape, np.int32)
    in_bands(partial(_choose_steps, heights, key, rows, columns, steps), *heights.shape)
    return steps


def accumulate_flow(steps: Indices, rain: Drops, reach: int) -> Flow:
    """The rain that passes each sample within `reach` steps of where it fell.

    All the rain on a square of 2 × `reach` samples must fit in 16 bits.
    """
    flow, width, lock = np.zeros(steps.shape, np.uint16), steps.shape[1], threading.Lock()

    def band(first: int, stop: int) -> None:
        top, bottom = max(first - reach, 0), min(stop + reach, len(steps))
        totals = np.zeros((bottom - top, width), np.uint16)
        amounts = np.zeros((2, totals.size), np.uint16)
        amounts[0, (first - top) * width : (stop - top) * width] = rain[first:stop].ravel()
        cells = np.empty((stop - first) * width + 1, np.uint32)
        _run_down(steps[top:bottom].ravel(), reach, amounts, cells, totals.ravel())
        with lock:
            flow[top:bottom] += totals

    in_bands(band, len(steps), width, least=_MIN_BAND_ROWS)
    return flow


@kernel
def _choose_steps(
    heights: Field,
    key: np.uint32,
    rows: Indices,
    columns: Indices,
    steps: Indices,
    first: int,
    stop: int,
) -> None:
    width = heights.shape[1]
    for row in range(max(first, 1), min(stop, len(heights) - 1)):
        north, here, south, line = heights[row - 1], heights[row], heights[row + 1], steps[row, 1:]
        row_key = draw(key, rows[row])
        for west in range(width - 2):
            # A diagonal's length is random (Rho8), or streams would keep to eight directions.
            diagonal = np.float32(1) / (np.float32(2) - uniform(row_key, columns[west + 1]))
            height, up, down = here[west + 1], np.int32(-width), np.int32(width)
            # In pairs, so that the comparisons need not wait for one another.
            above = _steeper(
                _steeper(
                    ((height - north[west]) * diagonal, up - 1), (height - north[west + 1], up)
                ),
                _steeper(
                    ((height - north[west + 2]) * diagonal, up + 1), (height - here[west], -1)
                ),
            )
            below = _steeper(
                _steeper(
                    (height - here[west + 2], 1), ((height - south[west]) * diagonal, down - 1)
                ),
                _steeper(
                    (height - south[west + 1], down),
                    ((height - south[west + 2]) * diagonal, down + 1),
                ),
            )
            slope, step = _steeper(above, below)
            line[west] = step if slope > 0 else np.int32(0)


@inlined
def _steeper(one: _Step, other: _Step) -> _Step:
    """The first, if they are as steep."""
    is_other = other[0] > one[0]
    return other[0] if is_other else one[0], np.int32(other[1]) if is_other else np.int32(one[1])


@kernel
def _run_down(
    steps: Indices, reach: int, amounts: Flow, cells: NDArray[np.uint32], totals: Flow
) -> None:
    """All drops step together, and those that meet merge, so there are soon few left.

    `amounts` holds the water on each sample before and after a step, and `cells` lists where it is.
    """
    count, here, there = 0, amounts[0], amounts[1]
    for sample in range(len(here)):
        cells[np.uint64(count)] = sample
        count += here[sample] > 0
    for _ in range(reach):
        moving = 0
        for drop in range(count):
            cell = cells[drop]
            amount, below, is_moving = here[cell], np.uint32(cell + steps[cell]), steps[cell] != 0
            here[cell], earlier = 0, there[below]
            totals[cell] += amount
            there[below], cells[np.uint64(moving)] = earlier + amount * is_moving, below
            moving += is_moving & (earlier == 0)
        count, here, there = moving, there, here
