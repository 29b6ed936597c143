"""The coarsest window of a chunk, from which all its detail grows."""

import numpy as np

from playground.core.compiling import subkernel
from playground.core.random import Stream, draw
from playground.generators.endless import model as m
from playground.generators.endless.basins import kept_basin, square_start
from playground.generators.endless.continents import basin_at, uplift, weather_at
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.noise import fractal
from playground.generators.endless.units import BASIN_SIZE, NODE_LEVEL
from playground.generators.endless.windows import CUT, DAMP, LAND, WARM, WET, WOODS, Window

# The weather is smooth, so it is worked out at every so many samples and interpolated.
_WEATHER_STEP = 4


@subkernel
def make_overview(settings: Settings, memory: Memory, window: Window) -> None:
    """Above the nodes' level there are no valleys, and so no rivers or lakes."""
    carried, size, stride = memory.carried, window.size, 1 << window.level - NODE_LEVEL
    key, finest = settings.shapes.layout_key, 2.0 * stride
    damp_key = draw(settings.seed, Stream.MOISTURE.value)
    for at in range(size * size):
        x, y = float((window.left + at % size) * stride), float((window.top + at // size) * stride)
        column, row, to_rim = basin_at(key, x, y)
        carried[CUT, at], carried[WARM, at], carried[WET, at] = 0, column, row
        carried[LAND, at] = uplift(settings.shapes, x, y, to_rim, finest)[0]
        carried[DAMP, at] = 0.16 * fractal(damp_key, x, y, 32.0, finest, 0.8)
        carried[WOODS, at] = 0.4 * fractal(settings.forest_key, x, y, 32.0, finest, 0.85)
    if window.level == NODE_LEVEL:
        _copy_nodes(settings, memory, window)
    _fill_weather(settings, memory, window, stride)


@subkernel
def _copy_nodes(settings: Settings, memory: Memory, window: Window) -> None:
    """One basin at a time, so that none is made twice, however few are kept.

    Until the weather is filled in, its two fields hold each node's basin.
    """
    size, nodes, carried = window.size, memory.nodes, memory.carried
    columns, rows = carried[WARM], carried[WET]
    for first in range(size * size):
        if np.isnan(columns[first]):
            continue
        column, row = int(columns[first]), int(rows[first])
        slot = kept_basin(settings, memory, column, row)
        source, has_node = memory.basins.nodes[slot], memory.basins.has_node[slot]
        left, top = window.left - square_start(column), window.top - square_start(row)
        for at in range(first, size * size):
            if columns[at] != column or rows[at] != row:
                continue
            columns[at], across, down = np.nan, left + at % size, top + at // size
            node = down * BASIN_SIZE + across
            if min(across, down) >= 0 and max(across, down) < BASIN_SIZE and has_node[node]:
                for each in range(m.NODE_COLUMNS):
                    nodes[at, each] = source[node, each]
                carried[LAND, at] = nodes[at, m.GROUND]
            else:
                # A far tip of the basin, which keeps its height and has no streams.
                nodes[at, :] = 0
                nodes[at, m.GROUND] = nodes[at, m.SURFACE] = carried[LAND, at]
                nodes[at, m.RECEIVER] = nodes[at, m.DONOR] = m.NO_STEP


@subkernel
def _fill_weather(settings: Settings, memory: Memory, window: Window, stride: int) -> None:
    step, size = _WEATHER_STEP, window.size
    left, top, count = window.left // step, window.top // step, size // step + 3
    coarse = memory.floats[0], memory.floats[1]
    for at in range(count * count):
        x, y = (left + at % count) * step * stride, (top + at // count) * step * stride
        found = weather_at(settings.weather, settings.shapes.layout_key, float(x), float(y))
        coarse[0][at], coarse[1][at] = found
    for field, values in ((WARM, coarse[0]), (WET, coarse[1])):
        for at in range(size * size):
            column, across = divmod(window.left + at % size, step)
            row, down = divmod(window.top + at // size, step)
            north = values[(row - top) * count + column - left :]
            above = north[0] * (step - across) + north[1] * across
            below = north[count] * (step - across) + north[count + 1] * across
            memory.carried[field, at] = (above * (step - down) + below * down) / (step * step)
