"""Local flow accumulation: rain that runs a short way downhill.

Each drop stops after so many steps, so the flow at a sample depends only on the ground near it.
Bands of rows can then be worked apart, and a small part of a map alone.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices
from playground.core.compiling import kernel
from playground.core.random import draw, uniform
from playground.core.threads import in_bands

Drops = NDArray[np.uint8]
"""How much rain falls on each sample."""

_MIN_BAND_ROWS = 128


def flow_directions(heights: Field, key: np.uint32, rows: Indices, columns: Indices) -> Indices:
    """The flat offset from each sample to its steepest lower neighbour. Pits and edges have 0.

    `rows` and `columns` are the samples' indices on the whole map, which key the random numbers.
    """
    steps = np.zeros(heights.shape, np.int32)
    in_bands(partial(_choose_steps, heights, key, rows, columns, steps), *heights.shape)
    return steps


def accumulate_flow(steps: Indices, rain: Drops, reach: int) -> Indices:
    """The rain that passes each sample within `reach` steps of where it fell."""
    flow, width = np.empty(steps.shape, np.int32), steps.shape[1]

    def band(first: int, stop: int) -> None:
        top, bottom = max(first - reach, 0), min(stop + reach, len(steps))
        totals = np.zeros((bottom - top, width), np.int32)
        own = steps[top:bottom].copy()
        own[[0, -1]] = 0
        cells, amounts = np.empty((2, width), np.int32)
        _run_down(own.ravel(), rain[top:bottom].ravel(), reach, cells, amounts, totals.ravel())
        flow[first:stop] = totals[first - top : stop - top]

    in_bands(band, len(steps), width, least=max(_MIN_BAND_ROWS, 8 * reach))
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
        around, line = (heights[row - 1], heights[row], heights[row + 1]), steps[row, 1:]
        row_key = draw(key, rows[row])
        for west in range(width - 2):
            # A diagonal's length is random (Rho8), or streams would keep to eight directions.
            diagonal = np.float32(1) / (np.float32(2) - uniform(row_key, columns[west + 1]))
            steepest, step = np.float32(0), np.int32(0)
            for down in range(3):
                for across in range(3):
                    slope = around[1][west + 1] - around[down][west + across]
                    slope *= diagonal if down != 1 and across != 1 else np.float32(1)
                    step = np.int32((down - 1) * width + across - 1) if slope > steepest else step
                    steepest = slope if slope > steepest else steepest
            line[west] = step


@kernel
def _run_down(
    steps: Indices, rain: Drops, reach: int, cells: Indices, amounts: Indices, totals: Indices
) -> None:
    """A row's drops advance together, so that the processor can overlap their memory reads."""
    for start in range(0, len(steps), len(cells)):
        count = 0
        for sample in range(start, start + len(cells)):
            cells[np.uint64(count)], amounts[np.uint64(count)] = sample, rain[np.uint64(sample)]
            count += rain[np.uint64(sample)] > 0
        for _ in range(reach):
            moving = 0
            for drop in range(count):
                cell, amount = np.uint32(cells[drop]), amounts[drop]
                totals[cell] += amount
                cells[np.uint64(moving)], amounts[np.uint64(moving)] = cell + steps[cell], amount
                moving += steps[cell] != 0
            count = moving
