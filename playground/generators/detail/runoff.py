"""Local flow accumulation: rain that runs a short way downhill.

Each drop stops after so many steps, so the flow at a sample depends only on the ground near it.
Bands of rows can then be worked apart, and a small part of a map alone.
"""

import threading

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.random import draw, uniform
from playground.core.threads import in_bands

Drops = NDArray[np.uint8]
"""How much rain falls on each sample."""
Flow = NDArray[np.uint16]

_MIN_BAND_ROWS = 64


def flow_directions(heights: Field, key: np.uint32, rows: Indices, columns: Indices) -> Indices:
    """The flat offset from each sample to its steepest lower neighbour. Pits and edges have 0.

    `rows` and `columns` are the samples' indices on the whole map, which key the random numbers.
    """
    steps = np.zeros(heights.shape, np.int32)

    def band(first: int, stop: int) -> None:
        diagonals = np.empty(heights.shape[1], np.float32)
        choose_steps(heights, key, rows, columns, diagonals, steps, first, stop)

    in_bands(band, *heights.shape)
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
        run_down(steps[top:bottom].ravel(), reach, amounts, cells, totals.ravel())
        with lock:
            flow[top:bottom] += totals

    in_bands(band, len(steps), width, least=_MIN_BAND_ROWS)
    return flow


@kernel
def choose_steps(
    heights: Field,
    key: np.uint32,
    rows: Indices,
    columns: Indices,
    diagonals: Field,
    steps: Indices,
    first: int,
    stop: int,
) -> None:
    width = heights.shape[1]
    for row in range(max(first, 1), min(stop, len(heights) - 1)):
        around, line = (heights[row - 1], heights[row], heights[row + 1]), steps[row, 1:]
        row_key = draw(key, rows[row])
        # A diagonal's length is random (Rho8), or streams would keep to eight directions.
        for west in range(width - 2):
            diagonals[west] = np.float32(1) / (np.float32(2) - uniform(row_key, columns[west + 1]))
        for west in range(width - 2):
            steepest, step = np.float32(0), np.int32(0)
            for down in range(3):
                for across in range(3):
                    if down == across == 1:
                        continue
                    slope = around[1][west + 1] - around[down][west + across]
                    slope *= diagonals[west] if down != 1 and across != 1 else np.float32(1)
                    step = np.int32((down - 1) * width + across - 1) if slope > steepest else step
                    steepest = slope if slope > steepest else steepest
            line[west] = step


@kernel
def run_down(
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
