"""Drainage: depression filling, flow directions (D8) and flow accumulation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Scalar, read_only
from playground.core.compiling import kernel
from playground.core.lazy import cached_property
from playground.core.random import uniform
from playground.core.threads import banded, in_bands
from playground.generators.terrain.flooding import Keys, flood_order


@dataclass(frozen=True, eq=False)
class Drainage:
    """Samples are numbered in reading order."""

    heights: Field
    levels: Keys
    """For each sample, its spill level: the key of the highest sample on its lowest way out."""
    receivers: Indices
    """The sample that each one drains to. An outlet drains to itself."""
    order: Indices
    """The samples, each after its receiver."""
    flow: Indices
    """How many samples drain through each, itself included."""

    @cached_property
    def filled(self) -> Field:
        """The heights with every depression full to its brim."""
        return _heights_of(self.levels, heights=self.heights)


def drain(heights: Field, outlets: Mask | bool = False, wrap: bool = False) -> Drainage:
    """Route flow by a priority flood, inward from the map's edges and any other outlets.

    A depression is entered at its brim and followed down to its bottom, so a river crosses it
    along the low ground and not in a straight line. With `wrap` the first and last columns are
    neighbours, and only the north and south are rim.
    """
    heights = read_only(heights)
    is_outlet = _with_rim(np.full(heights.shape, outlets), wrap)
    levels, ranks = flood_order(heights, is_outlet, wrap)
    order, receivers, flow = (np.empty(heights.size, np.int32) for _ in range(3))

    def choose(first: int, stop: int) -> None:
        # The first and last rows are outlets. The others need a row on each side.
        first, stop = max(first, 1), min(stop, len(heights) - 1)
        rows = slice(first - 1, stop + 1)
        _choose_receivers(
            _padded(heights[rows]),
            _padded(levels[rows]),
            _padded(ranks[rows]),
            is_outlet,
            by_row,
            first,
            stop,
        )

    by_row = receivers.reshape(heights.shape)
    by_row[[0, -1]] = np.arange(heights.shape[1]) + np.array(
        [[0], [heights.size - heights.shape[1]]]
    )
    in_bands(choose, len(heights), heights.shape[1])
    _accumulate(receivers, np.zeros(heights.size, np.uint8), flow, order)
    return Drainage(heights, levels, receivers, order, flow)


def fill_depressions(heights: Field, outlets: Mask, wrap: bool) -> Field:
    """The same as `drain(...).filled`, in half the time."""
    levels, _ = flood_order(read_only(heights), _with_rim(outlets.copy(), wrap), wrap)
    return _heights_of(levels, heights=heights)


@banded
def _heights_of(keys: Keys, *, heights: Field) -> Field:
    return heights.take(keys & 0xFFFFFFFF)


def _with_rim(is_outlet: Mask, wrap: bool) -> Mask:
    is_outlet[[0, -1]] = True
    is_outlet[:, [0, -1]] |= not wrap
    return is_outlet


def accumulate_rain(drainage: Drainage, rain: Field) -> Floats:
    """Flow accumulation, with each sample weighted by its rain."""
    flow = rain.astype(np.float64).ravel()
    _carry_down(read_only(drainage.receivers), read_only(drainage.order), flow)
    return flow


@kernel
def _carry_down(receivers: Indices, order: Indices, flow: Floats) -> None:
    for index in range(len(order) - 1, -1, -1):
        sample = np.uint32(order[index])
        receiver = np.uint32(receivers[sample])
        if receiver != sample:
            flow[receiver] += flow[sample]


def _padded(grid: NDArray[Scalar]) -> NDArray[Scalar]:
    """With its last column again before the first, and its first after the last."""
    return np.concatenate([grid[:, -1:], grid, grid[:, :1]], axis=1)


@kernel
def _choose_receivers(
    heights: Field,
    levels: Keys,
    ranks: Indices,
    is_outlet: Mask,
    receivers: Indices,
    first: int,
    stop: int,
) -> None:
    """The steepest way down among the neighbours flooded earlier.

    The first three arrays hold only these rows, with a margin all round.
    """
    columns = receivers.shape[1]
    for north in range(stop - first):
        row = first + north
        line, outlets = receivers[row], is_outlet[row]
        for column in range(columns):
            sample = np.int32(row * columns + column)
            height, rank = heights[north + 1, column + 1], ranks[north + 1, column + 1]
            level = levels[north + 1, column + 1]
            # A diagonal's length is random (Rho8), or streams would keep to eight directions.
            diagonal = np.float32(1) / (np.float32(2) - uniform(np.uint32(0), sample))
            steepest, step = np.float32(-np.inf), np.int32(0)
            for down in range(3):
                other_row = north + down
                for across in range(3):
                    slope = height - heights[other_row, column + across]
                    slope *= diagonal if down != 1 and across != 1 else np.float32(1)
                    # On the same level, the lower rank was flooded earlier.
                    limit = level + (ranks[other_row, column + across] < rank)
                    better = (levels[other_row, column + across] < limit) & (slope > steepest)
                    steepest = slope if better else steepest
                    step = np.int32((down - 1) * 4 + across - 1) if better else step
            step = np.int32(0) if outlets[column] else step
            line[column] = step
        for column in range(columns):
            down = (line[column] + 2) >> 2
            other = column + line[column] - 4 * down
            other += columns * (int(other < 0) - int(other >= columns))
            line[column] = (row + down) * columns + other


@kernel
def _accumulate(
    receivers: Indices, donors: NDArray[np.uint8], flow: Indices, order: Indices
) -> None:
    """From each source, carry the flow down until a sample that waits for another donor.

    That also fills `order`, from its end. It has better memory locality than the flood's order.
    """
    first, last = 0, len(flow)
    for donor in range(len(flow)):
        flow[donor] = 1
        donors[np.uint32(receivers[donor])] += 1
        order[np.uint64(first)] = donor
        first += receivers[donor] == donor
    for source in range(len(flow)):
        sample = np.uint32(source)
        while donors[sample] == 0:
            donors[sample] = 255
            last -= 1
            order[np.uint64(last)] = sample
            receiver = np.uint32(receivers[sample])
            flow[receiver] += flow[sample]
            donors[receiver] -= 1
            sample = receiver
