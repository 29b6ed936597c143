"""Basins, each raised, drained and eroded as a whole.

A basin is bounded, so it can be flooded as a finite map is, and its rivers can be as long as it is.
Its nodes are numbered in reading order within its square.
"""

import math

from playground.core.arrays import Field, Indices, Mask
from playground.core.compiling import inlined, subkernel
from playground.core.fading import ramp
from playground.core.random import Key, Stream, draw
from playground.generators.endless import model as m
from playground.generators.endless.continents import broad_noises, node_uplift, weather_at
from playground.generators.endless.drainage import (
    FLOOR,
    drain,
    fill_lakes,
    gather_flow,
    lay_courses,
    mark_outlets,
)
from playground.generators.endless.landforms import add_bulk
from playground.generators.endless.lattice import (
    COLUMN,
    FIRST_FREE,
    ROW,
    Lattice,
    basin_of,
    between,
    find_basins,
    lattice_over,
    place_of,
    point_of,
)
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.noise import fractal
from playground.generators.endless.slopes import roughen, soften, widen_valleys
from playground.generators.endless.units import BASIN_PITCH, BASIN_SIZE, NODE_LEVEL
from playground.generators.endless.views import as_grid
from playground.generators.endless.windows import Window
from playground.generators.terrain.erosion import cut_valleys

_ROUNDS, _POWER = 3, 0.3
# How much higher the land starts for each unit of erosion, so that it keeps its mean height.
_HEADROOM = 0.55
# The steepest rise from one node to the next that lasts: in units, and for each unit of uplift.
_LEAST_TALUS, _TALUS = 0.001, 0.2
# In nodes: the edge of its square that a basin stays out of.
_BORDER = 8
# The planes that a basin adds to its lattice. The broad noises take three.
_IS_NEAR, _BROAD, _RAIN = FIRST_FREE, FIRST_FREE + 1, FIRST_FREE + 4
# In nodes: the radius of the lake that a basin with no coast drains into.
_SINK = 11


@inlined
def square_start(basin: int) -> int:
    """The first node of a basin's square, along either axis."""
    return basin * BASIN_PITCH + (BASIN_PITCH - BASIN_SIZE) // 2


@subkernel
def kept_basin(settings: Settings, memory: Memory, column: int, row: int) -> int:
    """Its place in `memory.basins`. If it is not there, it replaces the one longest unused."""
    places, slot, now = memory.basins.places, 0, 0
    for at in range(len(places)):
        now, slot = max(now, places[at, 3]), at if places[at, 3] < places[slot, 3] else slot
    for at in range(len(places)):
        kept = places[at]
        if kept[3] and (kept[0], kept[1], kept[2]) == (column, row, settings.basin_key):
            kept[3] = now + 1
            return at
    _make_basin(settings, memory, column, row, slot)
    kept = places[slot]
    kept[0], kept[1], kept[2], kept[3] = column, row, settings.basin_key, now + 1
    return slot


@subkernel
def _make_basin(settings: Settings, memory: Memory, column: int, row: int, slot: int) -> None:
    nodes, is_own, sea = memory.basins.nodes[slot], memory.basins.has_node[slot], settings.sea_level
    heights, to_rim, rain = memory.floats[0], memory.floats[1], memory.floats[2]
    receivers, order, flow, own = memory.wholes
    left, top = square_start(column), square_start(row)
    key = draw(draw(draw(settings.seed, Stream.BASINS.value), row), column)
    own = own[: _raise(settings, memory, column, row, is_own)]
    if settings.area_count:
        square = Window(NODE_LEVEL, left, top, BASIN_SIZE)
        add_bulk(settings, memory, square, _HEADROOM * settings.erosion, heights)
    if not mark_outlets(own, heights, sea, receivers):
        _dig_sink(key, own, to_rim, sea, heights)
        mark_outlets(own, heights, sea, receivers)
    spare, talus = memory.floats[3], memory.floats[4]
    for node in own:
        talus[node] = _LEAST_TALUS + _TALUS * max(heights[node] - sea, 0.0)
        # The rim stays nearly as it is, since the next basin has the other side of it.
        talus[node] *= (4 - 3 * ramp(to_rim[node], 0, 5)) / (2 * settings.erosion + 1e-6)
    roughen(key, own, is_own, sea, heights, spare)
    for turn in range(_ROUNDS if settings.erosion else 1):
        flooded = order[: drain(draw(key, turn), own, heights, memory, receivers, order)]
        gather_flow(flooded, receivers, heights, sea, flow)
        cut_valleys(
            heights, receivers, flooded, flow, _POWER * settings.erosion, sea + FLOOR - 0.008
        )
        widen_valleys(flooded, receivers, flow, talus, sea, heights)
        soften(own, is_own, receivers, 0.3 * settings.erosion, heights, spare)
    for node in own:
        x, y = float(left + node % BASIN_SIZE), float(top + node // BASIN_SIZE)
        if heights[node] > sea and settings.lakes:
            hollow = fractal(draw(settings.shapes.relief_key, 1), x, y, 20.0, 5.0, 0.55)
            hollow = ramp(hollow, 0.85 - 0.65 * settings.lakes, 1.5) * ramp(to_rim[node], 4, 16)
            heights[node] -= 0.07 * hollow
        nodes[node, m.GROUND], nodes[node, m.SURFACE] = heights[node], sea
        nodes[node, m.FLOW] = nodes[node, m.PHASE] = nodes[node, m.EAST] = nodes[node, m.SOUTH] = 0
        nodes[node, m.RECEIVER] = nodes[node, m.DONOR] = m.NO_STEP
    flooded = order[: drain(draw(key, _ROUNDS), own, heights, memory, receivers, order)]
    fill_lakes(flooded, receivers, rain, sea, nodes)
    lay_courses(key, flooded, receivers, settings.least_flow, nodes)


@subkernel
def _raise(settings: Settings, memory: Memory, column: int, row: int, is_own: Mask) -> int:
    """Lists the basin's nodes, and gives them their first heights. Returns how many there are."""
    key, left, top = settings.shapes.layout_key, square_start(column), square_start(row)
    heights, to_rim, rain, planes = (
        memory.floats[0],
        memory.floats[1],
        memory.floats[2],
        memory.floats[3],
    )
    lattice, own = lattice_over(left, top, BASIN_SIZE), memory.wholes[3]
    _survey(settings, lattice, column, row, planes)
    is_own[:], count = False, 0
    for y in range(top + _BORDER, top + BASIN_SIZE - _BORDER):
        for x in range(left + _BORDER, left + BASIN_SIZE - _BORDER):
            if not planes[place_of(lattice, _IS_NEAR, x, y)]:
                continue
            found, node = basin_of(key, lattice, planes, x, y), (y - top) * BASIN_SIZE + x - left
            if found[:2] == (column, row):
                broad = (
                    between(planes, lattice, _BROAD, x, y),
                    between(planes, lattice, _BROAD + 1, x, y),
                    between(planes, lattice, _BROAD + 2, x, y),
                )
                height, rise = node_uplift(settings.shapes, float(x), float(y), found[2], broad)
                heights[node] = height + _HEADROOM * settings.erosion * rise
                is_own[node], to_rim[node] = True, found[2]
                rain[node] = planes[place_of(lattice, _RAIN, x, y)]
                own[count], count = node, count + 1
    return count


@subkernel
def _survey(settings: Settings, lattice: Lattice, column: int, row: int, planes: Field) -> None:
    """Marks the points from which a step to the south-east touches the basin, and fills them in."""
    key, size = settings.shapes.layout_key, lattice.size
    find_basins(key, lattice, planes)
    grid = as_grid(planes, _RAIN + 1, size * size)
    grid[_IS_NEAR] = 0
    for at in range(size + 1, size * (size - 2) - 2):
        if grid[COLUMN, at] == column and grid[ROW, at] == row:
            for near in range(9):
                grid[_IS_NEAR, at + (near // 3 - 1) * size + near % 3 - 1] = 1
    for at in range(size + 1, size * size):
        marks = grid[_IS_NEAR, at - size - 1 :]
        if marks[0] or marks[1] or marks[size] or marks[size + 1]:
            x, y = point_of(lattice, at)
            broad = broad_noises(key, float(x), float(y))
            grid[_BROAD, at], grid[_BROAD + 1, at], grid[_BROAD + 2, at] = broad
            grid[_RAIN, at] = weather_at(settings.weather, key, float(x), float(y))[1]


@subkernel
def _dig_sink(key: Key, own: Indices, to_rim: Field, sea: float, heights: Field) -> None:
    """An inland sea, on the lowest ground that is well inside the basin."""
    lowest, least = own[0], math.inf
    for each in own:
        score = heights[each] + max(3 * _SINK - to_rim[each], 0)
        lowest, least = each if score < least else lowest, min(score, least)
    for node in own:
        x, y = node % BASIN_SIZE - lowest % BASIN_SIZE, node // BASIN_SIZE - lowest // BASIN_SIZE
        away = math.sqrt(x * x + y * y) / _SINK
        if away < 5:
            away *= 1 + 0.55 * fractal(key, float(x), float(y), 16.0, 2.0, 0.55)
            floor = sea + 0.03 * (away - 1)
            heights[node] -= max(heights[node] - floor, 0.0) * (1 - ramp(away, 1, 2.6))
