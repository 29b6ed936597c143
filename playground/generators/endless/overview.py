"""The coarsest window of a chunk, from which all its detail grows."""

import numpy as np

from playground.core.compiling import subkernel
from playground.core.random import Stream, draw
from playground.generators.endless import model as m
from playground.generators.endless.basins import kept_basin, square_start
from playground.generators.endless.continents import uplift_at, weather_at
from playground.generators.endless.lattice import (
    basin_of,
    between,
    find_basins,
    lattice_over,
    point_of,
)
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.noise import fractal
from playground.generators.endless.units import BASIN_SIZE, NODE_LEVEL
from playground.generators.endless.windows import CUT, DAMP, LAND, WARM, WET, WOODS, Window

# In nodes. Without the octaves down to this, the farthest levels would have no continents.
_COARSEST_NOISE = 96.0


@subkernel
def make_overview(settings: Settings, memory: Memory, window: Window) -> None:
    """Above the nodes' level there are no valleys, and so no rivers or lakes."""
    carried, size, stride = memory.carried, window.size, 1 << window.level - NODE_LEVEL
    damp_key, finest = (
        draw(settings.seed, Stream.MOISTURE.value),
        min(2.0 * stride, _COARSEST_NOISE),
    )
    for at in range(size * size):
        x, y = float((window.left + at % size) * stride), float((window.top + at // size) * stride)
        if window.level > NODE_LEVEL:
            carried[LAND, at] = uplift_at(settings.shapes, x, y, finest)[0]
        carried[CUT, at] = 0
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
    key, lattice = settings.shapes.layout_key, lattice_over(window.left, window.top, size)
    find_basins(key, lattice, memory.floats[0])
    for at in range(size * size):
        x, y = window.left + at % size, window.top + at // size
        columns[at], rows[at], _ = basin_of(key, lattice, memory.floats[0], x, y)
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
                x, y = window.left + at % size, window.top + at // size
                carried[LAND, at] = uplift_at(settings.shapes, float(x), float(y), 2.0)[0]
                nodes[at, :] = 0
                nodes[at, m.GROUND] = nodes[at, m.SURFACE] = carried[LAND, at]
                nodes[at, m.RECEIVER] = nodes[at, m.DONOR] = m.NO_STEP


@subkernel
def _fill_weather(settings: Settings, memory: Memory, window: Window, stride: int) -> None:
    """Its lattice is of the window's own samples."""
    size, planes = window.size, memory.floats[0]
    lattice = lattice_over(window.left, window.top, size)
    count = lattice.size * lattice.size
    for at in range(count):
        x, y = point_of(lattice, at)
        place = float(x * stride), float(y * stride)
        found = weather_at(settings.weather, settings.shapes.layout_key, place[0], place[1])
        planes[at], planes[count + at] = found
    for at in range(size * size):
        x, y = window.left + at % size, window.top + at // size
        memory.carried[WARM, at] = between(planes, lattice, 0, x, y)
        memory.carried[WET, at] = between(planes, lattice, 1, x, y)
